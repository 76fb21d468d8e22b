//! How results and findings are laid out. It takes plain values, and knows no arguments, files or terminal.
//!
//! Users' text stays text in every form: [`csv`] disarms formulas, and [`workflow`] the commands of a build's log.

mod aligned;
pub(crate) mod csv;
pub(crate) mod entry;
pub(crate) mod explain;
pub(crate) mod finding;
pub(crate) mod inspection;
pub(crate) mod json;
pub(crate) mod league;
pub(crate) mod omissions;
mod page;
mod record;
pub(crate) mod report;
mod scorecard;
pub(crate) mod scores;
pub(crate) mod summary;
pub(crate) mod workflow;
