//! What a text may be: a number, a score, a date, marks, cards, an absence, a name or a known word.
//!
//! No other code decides any of these. It sees one text at a time, and knows nothing of rows or tables.

mod absence;
mod date;
mod header;
mod heading;
mod label;
mod meaning;
mod night;
mod words;

use compact_str::CompactString;

pub(crate) use self::absence::{Absence, Tick, Unbowled};
pub(crate) use self::date::{date, date_within, is_date, is_day, is_mangled_date};
pub(crate) use self::header::{Header, HeaderNight, header_word, meaning, near_meanings};
pub(crate) use self::heading::{Heading, pair_of_lanes};
pub(crate) use self::label::{
    HandicapInTotal, RowLabel, Topic, after_bowler_caption, bowler_of_line, is_persons_name, is_wholly_known,
    may_title_bowler, names_nobody, names_outcomes, names_points,
};
pub(crate) use self::meaning::{Fact, Meaning};
pub(crate) use self::night::{WrittenDate, date_in_name, week_in_name};
pub(crate) use self::words::{KnownWord, Term, counted, is_also_name, is_numbering, words};
use crate::bowling::{self, Rules};
use crate::poker;
use crate::syntax::text::{is_letter, plain};
use crate::syntax::{Slice, number};

/// Numbers up to this one are common in titles and other columns, as days, weeks and lanes.
const LARGEST_DAY: u64 = 31;
/// Every whole game or spaced hand has at least this many characters, and every score has fewer.
pub(crate) const SHORTEST_ENTRY: usize = 9;

/// The cell without the quoting that makes a spreadsheet keep it as text (`'5/5`, `="5/5"`). Empty for a missing value.
pub(crate) fn value(cell: Slice<'_>) -> Slice<'_> {
    if matches!(cell.text.as_bytes(), [b'=' | b'\'' | b'n' | b'N', ..]) { unguarded(cell) } else { cell }
}

fn unguarded(cell: Slice<'_>) -> Slice<'_> {
    let guarded = cell.text.strip_prefix("=\"").and_then(|text| text.strip_suffix('"'));
    let text = guarded.or(cell.text.strip_prefix('\'')).unwrap_or(cell.text);
    let is_missing = KnownWord::Missing.has(text);
    cell.part(if is_missing { &text[..0] } else { text })
}

/// Like [`value`], for a score, where a dash also means that there is none.
pub(crate) fn score(cell: Slice<'_>) -> Slice<'_> {
    let cell = value(cell);
    if matches!(cell.text, "-" | "–" | "—") { cell.part(&cell.text[..0]) } else { cell }
}

/// Like [`value`], for marks that a spreadsheet stored as a number: `9.0` is `9`.
pub(crate) fn marks(cell: Slice<'_>) -> Slice<'_> {
    without_zero_fraction(value(cell), &['.'])
}

/// Like [`marks`], for a cell that holds one number or mark, so that `9,0` is `9` too.
pub(crate) fn single(cell: Slice<'_>) -> Slice<'_> {
    without_zero_fraction(value(cell), &['.', ','])
}

fn without_zero_fraction<'a>(cell: Slice<'a>, points: &[char]) -> Slice<'a> {
    let without_zeros = cell.text.strip_suffix("00").or(cell.text.strip_suffix('0'));
    match without_zeros.and_then(|text| text.strip_suffix(points)) {
        Some(whole) if whole.parse::<i16>().is_ok() => cell.part(whole),
        _ => cell,
    }
}

/// Whether a cell says "as above".
pub(crate) fn is_ditto(text: &str) -> bool {
    ["\"", "''", "”", "“", "〃", "″", "-\"-", "ditto", "idem"].iter().any(|mark| mark.eq_ignore_ascii_case(text))
}

pub(crate) fn is_small(number: u64) -> bool {
    number <= LARGEST_DAY
}

/// Whether a text is a number that is more likely a game's score than anything else.
pub(crate) fn is_likely_score(text: &str, rules: Rules) -> bool {
    number(text).is_some_and(|number| !is_small(number) && bowling::is_possible_score(number, rules))
}

/// Whether `text` is mostly marks or mostly cards.
pub(crate) fn resembles_entry(text: &str) -> bool {
    bowling::resembles(text) || poker::resembles(text)
}

/// Like [`resembles_entry`], but stricter, for a cell that could also hold a score, a date or a word.
pub(crate) fn may_be_entry(text: &str) -> bool {
    text.len() >= SHORTEST_ENTRY && resembles_entry(text) && !is_date(text)
}

/// Whether a cell may be a game: a likely score, marks or cards.
pub(crate) fn may_be_game(text: &str, rules: Rules) -> bool {
    is_likely_score(text, rules) || may_be_entry(text)
}

/// Whether a cell is a game, bowled or not, so that its row is not a title. A title may say `forfeit`.
pub(crate) fn is_played(text: &str, rules: Rules) -> bool {
    is_likely_score(text, rules)
        || (may_be_entry(text) && !is_persons_name(text))
        || Unbowled::read(text).is_some_and(|unbowled| unbowled.absence != Absence::Forfeit)
}

/// Whether a text may be somebody's name, in any case and script.
pub(crate) fn is_name(text: &str) -> bool {
    text.contains(is_letter)
        && !is_date(text)
        && !may_be_entry(text)
        && !KnownWord::Yes.has(text)
        && !KnownWord::No.has(text)
}

/// Whether a cell that should hold a game has a word instead, as a header does.
pub(crate) fn is_word(text: &str) -> bool {
    is_name(text) && !resembles_entry(text) && Unbowled::read(text).is_none()
}

/// Whether a header could also name a league, a team or a game. `name` could, but `player` could not.
pub(crate) fn is_vague_name(header: &str) -> bool {
    KnownWord::AnyName.has(header)
}

/// Whether two texts are the same in any case and spacing, and with or without accents.
pub(crate) fn is_same(one: &str, other: &str) -> bool {
    // Every cell is compared with a header, and most differ in their first letter.
    let first = |text: &str| text.bytes().next().filter(u8::is_ascii_graphic).map(|byte| byte.to_ascii_lowercase());
    first(one).zip(first(other)).is_none_or(|(one, other)| one == other) && folded(one) == folded(other)
}

/// The normalized form of `text`, which is equal for texts that are [the same](is_same).
pub(crate) fn folded(text: &str) -> CompactString {
    let mut folded = plain(text);
    let mut is_first = true;
    folded.retain(|c| (std::mem::take(&mut is_first) || c != '_') && !c.is_whitespace());
    folded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_any_word_that_is_nothing_else() {
        assert!(["Ana", "ANA", "bo", "田中", "p1", "Lois Lane"].into_iter().all(is_name));
        assert!(!["150", "False", "yes", "6 Jan", "XXXXXXXXXXXX", ""].into_iter().any(is_name));
    }

    #[test]
    fn case_spacing_and_accents_make_no_difference() {
        assert!(is_same("Game 1", "GAME_1") && is_same("Siège", "sie\u{300}ge"));
        assert!(!is_same("Bowler", "Bowler #") && !is_same("Game 1", "Game 11"));
    }
}
