//! Rows that hold no entry: rules, headers and titles.

use super::columns::Columns;
use super::layout::{Body, Header};
use super::role::Role;
use super::{Row, cell};
use crate::sheet::ledger::Ledger;
use crate::sheet::{GameKind, claim, looks_like_entry};
use crate::syntax::tokens::is_letter;

/// A row of dashes under a header, or between two parts of a grid.
pub(super) fn is_rule(row: &Row, is_expected: bool) -> bool {
    let is_dashes = |text: &str| text.chars().all(|c| "-=_:+─".contains(c)) && (is_expected || text.len() >= 3);
    row.filled().all(|(_, cell)| is_dashes(cell.text))
        && (is_expected || row.filled().count() > 1 || !row.text.contains('-') || row.text.trim().len() != 20)
}

/// Whether a row under a header is worth trying as a new one, as when two weeks are pasted together.
pub(super) fn may_be_header(row: &Row, header: &Header, ledger: &Ledger) -> bool {
    let repeats =
        |column: usize| header.names.get(column).is_some_and(|name| name.eq_ignore_ascii_case(row.cell(column).text));
    let is_named = || {
        row.filled().take(3).filter(|(_, cell)| cell.text.len() <= 12 && cell.text.starts_with(is_letter)).any(
            |(_, cell)| {
                ["player", "bowler", "name", "joueur", "nom", "letter", "letters"]
                    .iter()
                    .any(|word| word.eq_ignore_ascii_case(cell.text))
            },
        )
    };
    !matches!(ledger.options.columns, Some(Columns::InOrder(_)))
        && header.names.len() > 1
        && (header.layout.label.is_some_and(repeats)
            || row.filled().take(2).filter(|&(column, _)| repeats(column)).count() == 2
            || is_named())
}

/// Whether the first row under `--columns` is the file's own header: words, where numbers or marks should be.
pub(super) fn is_own_header(row: &Row, header: &Header) -> bool {
    let is_word = |column: usize| {
        let text = row.cell(column).text;
        text.chars().filter(|&c| is_letter(c)).count() > 1 && !looks_like_entry(text) && claim::number(text).is_none()
    };
    match &header.layout.body {
        Body::Table { points, .. } => is_word(*points),
        Body::Entry(column, GameKind::Words) => {
            header.layout.claim.is_some_and(is_word) || Role::of(row.cell(*column).text) == Role::of("word")
        }
        Body::Frames(frames) => {
            frames.iter().flatten().all(|&column| Role::of(row.cell(column).text) != Role::Other)
                && row.cell(frames[9][0]).text.contains("10")
                && row.cell(frames[8][0]).text.contains('9')
                && row.cell(frames[7][0]).text.contains('8')
        }
        _ => header.layout.body_columns().into_iter().all(is_word),
    }
}

/// Whether a row has nothing where its entry and its score should be, or only a heading.
pub(super) fn is_title(row: &Row, header: &Header) -> bool {
    let layout = &header.layout;
    let is_empty = |column: usize| match layout.body {
        Body::Scores(_) => cell::score(row.cell(column)).is_empty(),
        Body::Entry(_, GameKind::Words) | Body::Table { .. } => row.cell(column).is_empty(),
        _ => cell::value(row.cell(column)).is_empty(),
    };
    if let (Some((_, only)), None) = (row.filled().next(), row.filled().nth(1)) {
        let is_entry = match layout.body {
            Body::Entry(_, GameKind::Words) => !only.text.contains(' '),
            Body::Table { .. } => only.text.chars().count() <= 3,
            Body::Scores(_) => only.text.starts_with(|c: char| c.is_ascii_digit()),
            _ => looks_like_entry(only.text),
        };
        let is_in_place = || !layout.body_columns().into_iter().chain(layout.claim).all(is_empty);
        return !is_entry || (!is_in_place() && (row.cells.len() >= layout.width() || !looks_like_entry(only.text)));
    }
    let no_score =
        layout.claim.into_iter().chain(layout.totals[9]).all(|column| cell::score(row.cell(column)).is_empty());
    row.cells.len() >= layout.width() && no_score && layout.body_columns().into_iter().all(is_empty)
}
