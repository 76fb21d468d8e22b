//! What a header row looks like. [`search`](super::search) uses this to find one in a sheet with no layout.

use std::collections::HashSet;
use std::mem::discriminant;

use crate::bowling::{self, FRAMES};
use crate::letters::{self, TileField};
use crate::sheet::cell::{self, Header, Heading, Meaning, header_word, meaning};
use crate::sheet::entry::GameKind;
use crate::sheet::formats::{Shape, Unit};
use crate::sheet::line;
use crate::sheet::options::Options;
use crate::syntax::number;
use crate::syntax::text::{is_letter, starts_comment};

/// This many cells cover a whole score card, and are enough to decide whether a row is a header.
const CELL_SAMPLE: usize = 4 * FRAMES;

fn cells(row: &Unit) -> impl Iterator<Item = &str> + Clone {
    row.filled().take(CELL_SAMPLE).map(|(_, cell)| cell.text)
}

/// The likeliest header among some rows, whatever its words mean: the first that is too wide for a title.
pub(crate) fn likeliest(rows: &[&Unit]) -> usize {
    if let Some(ruled) = rows.iter().position(|row| row.shape == Shape::Header) {
        return ruled;
    }
    let usual = |measure: fn(&Unit) -> usize| {
        let mut all: Vec<_> = rows.iter().filter(|row| !row.is_one_cell()).map(|row| measure(row)).collect();
        all.sort_unstable();
        all.get(all.len() / 2).copied().unwrap_or(1)
    };
    let (usual_filled, usual_extent) = (usual(|row| row.filled().count()), usual(Unit::extent));
    let is_title = |row: &Unit| {
        let is_labelled = cells(row).next().is_some_and(|first| first.ends_with(':'));
        let is_remark = row.is_one_cell() && row.cell(0).text.starts_with("# ");
        is_remark || (row.extent() < usual_extent && (is_labelled || 2 * row.filled().count() <= usual_filled))
    };
    let first = rows.iter().position(|row| !is_title(row)).unwrap_or(0);
    // A row of words just above numbers is their header, even if it leaves most columns unnamed.
    let heads_numbers =
        |&above: &usize| !rows[above].is_one_cell() && !has_values(rows[above]) && has_values(rows[first]);
    first.checked_sub(1).filter(heads_numbers).unwrap_or(first)
}

/// Whether a row is a whole game or hand. If so, it is not a header, whatever its cells would mean as headers.
pub(super) fn is_legal_entry(row: &Unit, options: &Options) -> bool {
    let is_whole = |game| line::text_line(row.text(), game, options).is_whole_entry();
    [GameKind::Poker, GameKind::Bowling].into_iter().any(is_whole) && !has_dates(row)
}

/// Whether a row has dates after its first cell. Their digits and dashes could be read as a game.
pub(super) fn has_dates(row: &Unit) -> bool {
    cells(row).skip(1).any(cell::is_date)
}

pub(super) fn is_comment(row: &Unit) -> bool {
    row.is_one_cell() && starts_comment(row.text().trim().text)
}

/// Whether a row has marks, cards, or numbers other than the column numbers 1, 2, 3 and so on.
pub(crate) fn has_values(row: &Unit) -> bool {
    let numbers = cells(row).filter_map(number);
    let counted = numbers.zip(1..).try_fold(0, |_, (number, count)| Some(count).filter(|_| number == count));
    let is_entry = |text: &str| {
        (text.contains(['X', '/']) && bowling::is_marks(text) && !cell::is_day(text)) || cell::may_be_entry(text)
    };
    // In `1,2,Owls` the numbers are a week and a lane.
    let lead_to_name = || {
        cells(row).take(2).all(|text| number(text).is_some())
            && cells(row).nth(2).is_some_and(|text| header_word(text).is_none())
    };
    counted.is_none_or(|columns| columns == 1 || (columns == 2 && lead_to_name())) || cells(row).any(is_entry)
}

/// Whether a row is a title such as `Owls,,,Lane 3`.
pub(super) fn gives_lane(row: &Unit, options: &Options) -> bool {
    !cells(row).any(|text| cell::is_played(text, options.rules))
        && row.filled().nth(3).is_none()
        && Heading::read(row.text().text).lane.is_some()
}

/// Whether a row is plainly a header: words that kata knows, and no values.
pub(super) fn is_plain(row: &Unit) -> bool {
    if row.shape == Shape::Header || heads_matches(row) {
        return true;
    }
    if row.shape != Shape::Row || row.is_one_cell() || has_values(row) || Heading::read(row.text().text).lane.is_some()
    {
        return false;
    }
    // `Max`, `paid`, `absent` and `Team A` mean something as headers, but are values more often.
    let is_heading = |own: Meaning| {
        !own.is_average()
            && !matches!(
                own,
                Meaning::Absent | Meaning::Present | Meaning::Deleted | Meaning::Finished | Meaning::Unfinished
            )
    };
    let words = cells(row).filter(|text| text.contains(is_letter) && header_word(text).is_some_and(is_heading));
    let nights = cells(row)
        .filter(|text| Header::read(text).night.is_some() && (text.len() > 3 || text.starts_with(is_letter)))
        .count();
    let known = cells(row).filter(|text| meaning(text).is_known()).count() + nights;
    let starts_with_word = cells(row).next().is_some_and(|text| header_word(text).is_some());
    let has_names = cells(row).any(|text| header_word(text).is_some_and(Meaning::is_name));
    (has_names && (known > 1 || cells(row).count() > 2))
        || (2 * known > cells(row).count() && (words.collect::<HashSet<_>>().len() > 1 || starts_with_word))
        || (nights > 1 && known >= cells(row).count())
        || heads_tiles(row)
}

/// Whether a row has a week or a date, and then pairs of lanes.
pub(super) fn heads_matches(row: &Unit) -> bool {
    let is_night = |text| matches!(meaning(text), Meaning::Week | Meaning::Date);
    // This runs on every row, so frames and scores are ruled out quickly: they are too short, or are only digits.
    let may_be_pair = |text: &&str| text.len() > 2 && !text.bytes().all(|byte| byte.is_ascii_digit());
    cells(row).skip(1).filter(may_be_pair).any(|text| cell::pair_of_lanes(text).is_some())
        && cells(row).next().is_some_and(is_night)
}

/// Whether a row is the header of a letter table: it names letters and their points or counts, and has no digits.
pub(super) fn heads_tiles(row: &Unit) -> bool {
    let is_letters =
        |text| matches!(TileField::named_by(text), Some(TileField::Letter | TileField::Letters | TileField::Tiles));
    let is_number = |text| {
        matches!(TileField::named_by(text), Some(TileField::Points | TileField::Count)) || letters::names_language(text)
    };
    !cells(row).any(|text| text.contains(|c: char| c.is_ascii_digit()))
        && cells(row).any(is_letters)
        && cells(row).any(is_number)
}

/// Whether a row has words, in any language, above a row of as many cells with values in it.
pub(super) fn is_wordy(row: &Unit, next: &Unit) -> bool {
    let is_sentence = row.width() == 2 && row.shown.contains(", ");
    let is_as_wide = row.worksheet.is_some() || next.width() == row.width();
    let words = cells(row).filter(|text| text.contains(is_letter)).count();
    words > 1 && !is_sentence && is_as_wide && !next.is_one_cell() && !has_values(row) && has_values(next)
}

pub(super) fn repeats(row: &Unit, headers: &[String]) -> bool {
    let is_same = |(column, header): (usize, &String)| header.eq_ignore_ascii_case(row.cell(column).text);
    !headers.is_empty() && row.extent() <= headers.len() && headers.iter().enumerate().all(is_same)
}

/// Joins a header of two rows, where a cell of the upper row is merged over several cells of the lower row.
pub(super) fn combined(upper: &Unit, lower: &Unit) -> Option<Vec<String>> {
    let title = Heading::read(upper.text().text);
    let is_title = title.lane.is_some() || (title.is_captioned && upper.filled().count() == 2);
    if [upper, lower].iter().any(|row| row.shape != Shape::Row || row.is_one_cell()) || !is_lower(lower) || is_title {
        return None;
    }
    let is_night = |text: &str| Header::read(text).night.is_some();
    // `Week 3,1/20/2026` is the title of one night.
    let nights: Vec<_> = cells(upper).filter_map(|text| Header::read(text).night).collect();
    let are_alike = nights.windows(2).any(|pair| discriminant(&pair[0]) == discriminant(&pair[1]));
    let has_nights = are_alike || (nights.len() > 1 && !is_night(upper.cell(0).text));
    let starts: Vec<_> = upper.filled().collect();
    let mut headers = lower.texts();
    headers.resize(upper.width().max(lower.width()), String::new());
    let (mut is_combined, mut last_night) = (false, None);
    for (index, &(start, cell)) in starts.iter().enumerate() {
        let length = starts.get(index + 1).map_or(headers.len(), |&(next, _)| next) - start;
        // The last week gets no more columns than the week before, so that it does not include the season's total.
        let length =
            last_night.filter(|_| is_night(cell.text) && index + 1 == starts.len()).unwrap_or(length).min(length);
        last_night = Some(length).filter(|_| is_night(cell.text));
        for (column, header) in headers.iter_mut().enumerate().skip(start).take(length) {
            let both = format!("{} {header}", cell.text);
            if header.is_empty() {
                header.push_str(upper.cell(column).text);
            } else if is_night(cell.text) && meaning(header).is_name() {
                continue;
            } else if (has_nights && last_night.is_some()) || header_word(&both).is_some_and(|own| !own.is_score()) {
                (*header, is_combined) = (both, true);
            } else {
                // `Score` over `Game 1` and `Game 2` adds no meaning, so those headers stay as they are.
                is_combined |= column > start && header_word(cell.text).is_some_and(Meaning::is_score);
            }
        }
    }
    is_combined.then_some(headers)
}

/// Whether a row may be the lower of two header rows: mostly known words, or counts that start again from 1.
fn is_lower(row: &Unit) -> bool {
    let counts: Vec<_> = row.filled().filter_map(|(_, cell)| number(cell.text)).collect();
    let count_up =
        counts.iter().zip([0].iter().chain(&counts)).all(|(&count, &before)| count == 1 || count == before + 1);
    let is_word = |text: &str| meaning(text).is_known() || ["a", "b", "c"].contains(&text);
    let is_mostly_words = || 2 * cells(row).filter(|text| is_word(text)).count() > cells(row).count();
    (if counts.is_empty() { !has_values(row) } else { count_up && counts.contains(&2) }) && is_mostly_words()
}
