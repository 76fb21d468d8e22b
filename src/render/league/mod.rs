//! A league's standings sheet as text, CSV, JSON or a page.

mod content;
mod data;
mod highs;
mod html;
#[cfg(feature = "cli")]
mod json;
mod tables;
#[cfg(all(test, feature = "cli"))]
mod tests;
#[cfg(feature = "cli")]
mod text;

pub(crate) use content::WallSheet;
#[cfg(feature = "web")]
pub(crate) use data::CSV_COLUMNS;
pub(crate) use data::write_csv;
pub(crate) use html::write_html;
#[cfg(feature = "cli")]
pub(crate) use json::write_json;
#[cfg(feature = "cli")]
pub(crate) use text::write_text;
