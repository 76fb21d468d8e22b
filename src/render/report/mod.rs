//! Standings as text, CSV, JSON or a page.

mod chart;
mod columns;
mod content;
mod data;
mod html;
#[cfg(feature = "cli")]
mod json;
#[cfg(feature = "cli")]
mod text;

pub(crate) use content::Report;
#[cfg(feature = "web")]
pub(crate) use data::csv_headers;
pub(crate) use data::write_csv;
pub(crate) use html::write_html;
#[cfg(feature = "cli")]
pub(crate) use json::write_json;
#[cfg(feature = "cli")]
pub(crate) use text::write_text;
