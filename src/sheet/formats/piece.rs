//! What a format yields.

use std::sync::Arc;

use crate::diagnostic::Finding;
use crate::sheet::unit::Unit;

pub(crate) type Pieces<'r> = Box<dyn Iterator<Item = Piece> + 'r>;

/// Blank lines and rows are left out.
#[derive(Debug)]
pub(crate) enum Piece {
    Section(Section),
    Unit(Unit),
    /// Something that could not be made a unit, and why.
    Unreadable(Finding),
    /// A note or a warning.
    Remark(Finding),
    /// The first line that was not UTF-8. This warning only matters where letters are scored.
    GuessedEncoding(Finding),
}

/// The start of a worksheet, or of one of a document's lists. Each is planned and summed by itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Section {
    pub(crate) name: Option<Arc<str>>,
    /// Whether other sections hold something.
    pub(crate) has_siblings: bool,
}
