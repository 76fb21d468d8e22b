//! What to say of text that has columns, but no header that is understood and no line that reads as an entry.

use super::lines::Survey;
use crate::letters;
use crate::sheet::entry::GameKind;
use crate::sheet::error::Refusal;
use crate::sheet::layout::{Columns, Notation};
use crate::sheet::likeness::looks_like_entry;
use crate::sheet::options::Options;
use crate::sheet::unit::Unit;
use crate::syntax::tokens::{is_letter, is_space, starts_comment};

pub(super) fn unknown_headers(mut headers: Vec<String>, offer: Option<String>, options: &Options) -> Refusal {
    let are_all_there = Columns::propose(options.columns.as_ref(), &headers).is_some();
    headers.retain(|header| !header.is_empty());
    match &options.columns {
        Some(Columns::ByHeader(pairs)) if !are_all_there => {
            Refusal::MissingHeaders { wanted: pairs.iter().map(|(_, header)| header.clone()).collect(), headers }
        }
        _ => Refusal::UnknownHeaders { headers, offer },
    }
}

/// The refusal for `rows`, and the one that it is about. `survey` is of the same text as lines.
pub(super) fn of_rows<'a>(rows: &'a [Unit], survey: &Survey, options: &Options) -> Option<(&'a Unit, Refusal)> {
    let rows: Vec<_> = rows.iter().filter(|row| !starts_comment(row.text().trim().text)).collect();
    let with_cells: Vec<_> = rows.iter().copied().filter(|row| row.filled().nth(1).is_some()).collect();
    if let Some(Columns::ByHeader(_)) = options.columns {
        let header = *with_cells.first().or(rows.first())?;
        return Some((header, unknown_headers(header.texts(), None, options)));
    }
    if survey.notation(options) != Notation::Entries {
        return None;
    }
    let tile_rows: Vec<_> = rows.iter().copied().filter(|row| is_tile_row(row.text().text)).collect();
    let is_table = match options.game {
        Some(game) => game == GameKind::Table,
        None => tile_rows.len() > 1 && !survey.has_complete_entry(),
    };
    if is_table && 2 * tile_rows.len() > rows.len() {
        return Some((tile_rows[0], Refusal::UnnamedNumbers));
    }
    let reads_as_lines = match survey.game(options) {
        Ok(GameKind::Words) => false,
        Ok(GameKind::Table) => survey.has_complete_entry() || survey.has_table_line(),
        _ => survey.has_complete_entry(),
    };
    let [header, next, ..] = with_cells[..] else { return None };
    let is_wordy = header.filled().filter(|(_, cell)| cell.text.contains(is_letter)).count() > 1
        && !looks_like_entry(header.text().text);
    let is_sentence = header.width() == 2 && header.shown.contains(", ");
    let is_grid = 2 * with_cells.len() > rows.len() && is_wordy && !is_sentence && next.width() == header.width();
    (is_grid && !reads_as_lines).then(|| (header, unknown_headers(header.texts(), None, options)))
}

/// A letter, perhaps again in the other case, and then two or more numbers.
fn is_tile_row(row: &str) -> bool {
    let fields: Vec<_> =
        row.split(|c| is_space(c) || ",;|".contains(c)).filter(|field| !field.is_empty()).take(16).collect();
    let letters = fields.iter().take_while(|field| letters::is_tile(field)).count();
    let is_name = |field: &str| field.starts_with(char::is_uppercase) && field.contains(char::is_lowercase);
    let numbers = &fields[letters..];
    (1..=2).contains(&letters)
        && !is_name(fields[0])
        && numbers.len() >= 2
        && numbers.iter().all(|field| field.parse::<u16>().is_ok())
}
