//! A league's standings sheet as text, CSV, JSON or a page.

mod content;
mod data;
mod highs;
mod html;
mod tables;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use content::Wall;
pub(crate) use data::{write_csv, write_json};
pub(crate) use html::write_html;
pub(crate) use text::write_text;
