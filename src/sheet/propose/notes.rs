//! What the proposer knows of a table beyond what the layout says, for `kata inspect` and `kata layout`.

use std::sync::Arc;

use super::body::TableShape;
use super::guess::Reason;
use super::table::ProposedTable;
use super::unknown::{as_option, meaning_in_use};
use crate::sheet::cell::Meaning;
use crate::sheet::formats::Unit;
use crate::sheet::layout::LayoutTable;

/// The most values that are shown for a column that is not read.
const MOST_VALUES: usize = 3;
/// The most columns that get notes.
const MOST_COLUMNS: usize = 1000;

/// How a table's columns are read, and why.
#[derive(Debug)]
pub(crate) struct TableNotes {
    /// Its place in the layout, unless a rule skips it.
    pub(super) table: Option<usize>,
    pub(super) sheet: Option<Arc<str>>,
    pub(crate) header: Unit,
    pub(crate) columns: Vec<ColumnNotes>,
    /// The value of `--columns` that gives the same reading, if there is one.
    pub(crate) option: Option<String>,
    /// The likeliest reading of a table that is not read.
    pub(super) draft: Option<LayoutTable>,
}

/// How one column is read and why or, if it is not read, a few of its values.
#[derive(Debug)]
pub(crate) struct ColumnNotes {
    /// `None` if it is not read.
    pub(crate) meaning: Option<Meaning>,
    pub(crate) why: String,
    /// Whether its meaning comes from something other than its header alone.
    pub(super) is_guessed: bool,
    pub(super) values: Vec<String>,
}

impl TableNotes {
    pub(super) fn new(header: &Unit, rows: &[&Unit], found: Option<&ProposedTable>) -> Self {
        let width = rows.iter().map(|row| row.extent()).fold(header.width(), usize::max).min(MOST_COLUMNS);
        let column = |column: usize| {
            let guess = found.and_then(|found| found.guesses.get(column));
            let used = found.and_then(|found| Some((found, found.use_of(column)?)));
            let meaning = used.map(|(found, own)| meaning_in_use(own, &found.guesses, &found.uses));
            let (own, reason) = guess.map_or((Meaning::Unknown, Reason::Header), |guess| (guess.meaning, guess.reason));
            let why = match (own, reason) {
                (Meaning::Blank, _) if used.is_some() => "the header before it is merged over it".to_owned(),
                _ if used.is_some() || matches!(reason, Reason::Option | Reason::Contradicted) => reason.to_string(),
                (Meaning::Unknown | Meaning::Blank, _) => "neither its header nor its values give it a role".to_owned(),
                (Meaning::OtherAverage | Meaning::Statistic | Meaning::Money | Meaning::Other, _) => {
                    "its header says that it holds no scores".to_owned()
                }
                _ => "this layout has no use for it".to_owned(),
            };
            let values = rows.iter().map(|row| row.cell(column).text).filter(|text| !text.is_empty());
            let values =
                values.take(if used.is_some() { 0 } else { MOST_VALUES }).map(crate::diagnostic::quote).collect();
            ColumnNotes { meaning, why, is_guessed: reason != Reason::Header, values }
        };
        let has_blocks = |found: &&ProposedTable| {
            found.uses.iter().any(|own| own.keys.get(crate::sheet::layout::Key::Block).is_some())
        };
        let option = found
            .filter(|found| !has_blocks(found) && found.body != TableShape::List)
            .map(|found| as_option(&header.texts(), &found.guesses, &found.uses));
        let columns = (0..width).map(column).collect();
        Self { table: None, sheet: header.worksheet.clone(), header: header.clone(), columns, option, draft: None }
    }
}
