//! How results and findings are laid out. It takes plain values, and knows no arguments, files or terminal.
//!
//! Users' text is never executed: [`csv`] escapes formulas, and [`workflow`] escapes commands in a build's log.

mod aligned;
#[cfg(feature = "cli")]
pub(crate) mod cases;
pub(crate) mod csv;
pub(crate) mod entry;
pub(crate) mod explain;
#[cfg(feature = "cli")]
pub(crate) mod finding;
#[cfg(feature = "cli")]
pub(crate) mod inspection;
#[cfg(feature = "cli")]
pub(crate) mod json;
pub(crate) mod league;
#[cfg(any(feature = "lsp", feature = "web"))]
pub(crate) mod margin;
#[cfg(feature = "cli")]
pub(crate) mod marks;
pub(crate) mod omissions;
#[cfg(feature = "cli")]
pub(crate) mod one_line;
mod page;
#[cfg(feature = "cli")]
pub(crate) mod record;
pub(crate) mod report;
pub(crate) mod schedule;
pub(crate) mod scorecard;
#[cfg(feature = "cli")]
pub(crate) mod scores;
#[cfg(feature = "cli")]
pub(crate) mod summary;
pub(crate) mod table;
#[cfg(feature = "cli")]
mod wins;
pub(crate) mod workflow;

/// The title of a page for which none is given.
pub(crate) const USUAL_TITLE: &str = "Standings";

/// What `write` writes. Writing to memory cannot fail.
pub(crate) fn text_of<T>(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<T>) -> String {
    let mut bytes = Vec::new();
    let _ = write(&mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}
