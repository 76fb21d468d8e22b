//! Finds a row's label, and the kind of row that the label shows.

use super::columns::{Block, Columns};
use crate::sheet::cell::{self, RowLabel, Term};
use crate::sheet::entry::GameKind;
use crate::sheet::formats::Unit;
use crate::sheet::layout::{Key, Layout, Role, RowRole, Rule};
use crate::sheet::line::{self, Line};
use crate::syntax::Slice;

/// What a summary row holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SummaryKind {
    Totals,
    /// The totals of a team with an absentee whose score the sheet does not give.
    UncheckedTotals,
    Handicaps,
    Points,
}

/// Whether a row is a bowler's, is a summary, or is skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RowKind {
    Bowler,
    Summary(SummaryKind),
    /// Averages or highs.
    Figures,
    LeftOut,
}

/// What the layout says of a label.
pub(super) fn stated(label: &str, layout: &Layout) -> Option<RowKind> {
    Some(match layout.row(label)? {
        RowRole::Total => RowKind::Summary(SummaryKind::Totals),
        RowRole::Handicap => RowKind::Summary(SummaryKind::Handicaps),
        RowRole::Points => RowKind::Summary(SummaryKind::Points),
        RowRole::Bowler => RowKind::Bowler,
        RowRole::Skipped => RowKind::LeftOut,
    })
}

/// The kind of a row that has only numbers, judged by its label. It is a summary only if all the words are known.
pub(super) fn known(label: &str) -> RowKind {
    match RowLabel::of(label) {
        RowLabel::Total => RowKind::Summary(SummaryKind::Totals),
        RowLabel::Handicap => RowKind::Summary(SummaryKind::Handicaps),
        RowLabel::Points => RowKind::Summary(SummaryKind::Points),
        RowLabel::Figures => RowKind::Figures,
        _ => RowKind::Bowler,
    }
}

/// Whether the layout skips a line or a row that is not an entry, by the words that it starts with.
pub(super) fn is_left_out(unit: &Unit, layout: &Layout) -> bool {
    let after_stamp = if let Line::Entry(parts) = line::parse(unit.text()) { parts.whole } else { unit.text() };
    let starts_with = |label: &str| {
        let starts = |text: Slice<'_>| cell::folded(text.text).starts_with(cell::folded(label).as_str());
        !label.is_empty() && (starts(unit.text()) || starts(after_stamp))
    };
    let skips = |rule: &Rule| matches!(rule, Rule::Row(labels, RowRole::Skipped) if labels.iter().any(|label| starts_with(&label.value)));
    layout.rules.iter().any(skips)
}

/// A row's label: its name or, if it has none, its first cell if that is a word.
pub(super) fn of_row<'a>(row: &'a Unit, columns: &Columns, block: &Block) -> &'a str {
    // In `Ana,Total,250`, the label is in the column for the game's number, the date or the week.
    let nights = [Key::Game, Key::Date, Key::Week].into_iter().filter_map(|key| block.column(Role::Key(key)));
    let is_summary =
        |text: &&str| text.len() > 2 && !text.contains(char::is_numeric) && RowLabel::of(text).is_summary();
    if let Some(summary) = nights.map(|column| row.cell(column).text).find(is_summary) {
        return summary;
    }
    if let Some(name) = block.names().map(|column| row.cell(column)).find(|name| !name.is_empty()) {
        return name.text;
    }
    let is_key = |column, keys: &[Key]| keys.iter().any(|&key| block.column(Role::Key(key)) == Some(column));
    let has_team = block.column(Role::Key(Key::Team)).is_some();
    let is_count = |&(column, cell): &(usize, Slice<'_>)| {
        has_team && is_key(column, &[Key::Date, Key::Week, Key::Lane]) && !cell.text.starts_with(char::is_alphabetic)
    };
    let is_label = |&(column, cell): &(usize, Slice<'_>)| {
        let is_word = columns.game == GameKind::Words && block.body.contains(&column);
        let is_night = is_key(column, &[Key::Date, Key::Week]) && cell.text.contains(|c: char| c.is_ascii_digit());
        // To the right of the names, `Team` may be the kind of event, so it is not a label.
        let is_aside =
            block.names().any(|name| name < column) && Term::of(&cell::folded(cell.text)) == Some(Term::Team);
        cell.text.starts_with(char::is_alphabetic) && !is_word && !is_night && !is_aside
    };
    let mut cells = row.filled().filter(|(column, _)| block.span.contains(column));
    cells.find(|cell| !is_count(cell)).filter(is_label).map_or("", |(_, label)| label.text)
}
