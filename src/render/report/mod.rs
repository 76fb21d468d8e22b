//! Standings as text, CSV, JSON or a page.

mod chart;
mod columns;
mod content;
mod data;
mod html;
mod text;

pub(crate) use content::Report;
pub(crate) use data::{write_csv, write_json};
pub(crate) use html::write_html;
pub(crate) use text::write_text;
