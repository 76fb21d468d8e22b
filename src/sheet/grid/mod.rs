//! Grids: spreadsheets and exports. Each format only makes [`Row`]s; one [`Grid`](scoring::Grid) reads them all.

mod cell;
mod columns;
mod delimited;
mod entries;
mod layout;
mod non_entries;
mod records;
mod role;
mod row;
mod scoring;
mod sniff;
mod tables;
mod totals;
mod workbook;
#[cfg(feature = "xlsx")]
mod xlsx;

pub(crate) use columns::Columns;
pub(super) use delimited::Delimited;
pub(super) use records::{JsonLines, Records};
pub(crate) use role::is_label_header;
pub(super) use row::Row;
pub(super) use sniff::{delimiter, unknown_layout};
pub(super) use workbook::{is_workbook, open_workbook};
