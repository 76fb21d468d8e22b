//! A header of two rows, where a cell of the upper one is merged over several of the lower one's.

use super::header::has_values;
use super::nights::{heads_nights, split};
use crate::sheet::heading::Heading;
use crate::sheet::layout::{header_word, meaning};
use crate::sheet::unit::{Shape, Unit};
use crate::syntax::number;

/// The headers that two rows make together, unless the upper is only a title or the lower is data.
pub(super) fn combined(upper: &Unit, lower: &Unit) -> Option<Vec<String>> {
    if [upper, lower].iter().any(|row| row.shape != Shape::Row || row.is_one_cell()) || !is_lower_header(lower) {
        return None;
    }
    let title = Heading::read(upper.text().text);
    if title.lane.is_some() || (title.is_captioned && upper.filled().count() == 2) {
        return None;
    }
    let has_nights = heads_nights(upper);
    let mut is_combined = false;
    let mut header = |(column, above): (usize, &str)| {
        let below = lower.cell(column).text;
        let both = format!("{above} {below}");
        let is_night = has_nights && split(above).is_some();
        if below.is_empty() {
            upper.cell(column).text.to_owned()
        } else if !above.is_empty() && (is_night || header_word(&both).is_some_and(|role| !role.is_score())) {
            is_combined = true;
            both
        } else {
            // `Score` over `Game 1` and `Game 2` says no more than they do.
            is_combined |= upper.cell(column).is_empty() && header_word(above).is_some_and(|role| role.is_score());
            below.to_owned()
        }
    };
    let headers = spans(upper, upper.width().max(lower.width())).into_iter().enumerate().map(&mut header).collect();
    is_combined.then_some(headers)
}

/// Known words, or counts that start again under each cell above.
fn is_lower_header(row: &Unit) -> bool {
    let counts: Vec<_> = row.filled().filter_map(|(_, cell)| number(cell.text)).collect();
    let count_up =
        counts.iter().zip([0].iter().chain(&counts)).all(|(&count, &before)| count == 1 || count == before + 1);
    let is_word = |text: &str| meaning(text).role.is_known() || ["a", "b", "c"].contains(&text);
    let is_mostly_words = 2 * row.filled().filter(|(_, cell)| is_word(cell.text)).count() > row.filled().count();
    is_mostly_words && if counts.is_empty() { !has_values(row) } else { count_up && counts.contains(&2) }
}

/// For each column, the cell of `row` that reaches over it.
fn spans(row: &Unit, width: usize) -> Vec<&str> {
    let starts: Vec<_> = row.filled().collect();
    let mut spans = vec![""; width];
    let mut last_night = None;
    for (index, &(start, cell)) in starts.iter().enumerate() {
        let end = starts.get(index + 1).map_or(width, |&(next, _)| next);
        let is_night = split(cell.text).is_some();
        // The last week is no wider than the one before, and so leaves out the season's total.
        let length = last_night.filter(|_| is_night && end == width).unwrap_or(end - start).min(end - start);
        last_night = Some(length).filter(|_| is_night);
        spans[start..start + length].fill(cell.text);
    }
    spans
}
