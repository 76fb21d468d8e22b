//! What spreadsheets do to cells, and what can be undone.

use crate::syntax::tokens::plain;
use crate::syntax::{Slice, number};

/// `6 Jan` or `01-06`, in bytes.
pub(super) const SHORTEST_DATE: usize = 5;

/// The cell without the guards that keep it text (`'5/5`, `="5/5"`). Empty if it stands for a missing value.
#[inline]
pub(super) fn value(cell: Slice<'_>) -> Slice<'_> {
    if matches!(cell.text.as_bytes(), [b'=' | b'\'' | b'n' | b'N', ..]) { unguarded(cell) } else { cell }
}

#[inline(never)]
fn unguarded(cell: Slice<'_>) -> Slice<'_> {
    let guarded = cell.text.strip_prefix("=\"").and_then(|text| text.strip_suffix('"'));
    let text = guarded.or(cell.text.strip_prefix('\'')).unwrap_or(cell.text);
    let is_missing = ["na", "n/a", "nan", "null", "none"].iter().any(|word| word.eq_ignore_ascii_case(text));
    cell.part(if is_missing { &text[..0] } else { text })
}

/// The same, for a score, where a dash also means none.
pub(super) fn score(cell: Slice<'_>) -> Slice<'_> {
    let cell = value(cell);
    if matches!(cell.text, "-" | "–" | "—") { cell.part(&cell.text[..0]) } else { cell }
}

/// Marks that were taken for a number: `9.0` is `9`.
#[inline]
pub(super) fn marks(cell: Slice<'_>) -> Slice<'_> {
    without_zero_fraction(value(cell), &['.'])
}

/// A cell that holds one number or mark, so that `9,0` is `9` too.
pub(super) fn single(cell: Slice<'_>) -> Slice<'_> {
    without_zero_fraction(value(cell), &['.', ','])
}

#[inline]
fn without_zero_fraction<'a>(cell: Slice<'a>, points: &[char]) -> Slice<'a> {
    let without_zeros = cell.text.strip_suffix("00").or(cell.text.strip_suffix('0'));
    match without_zeros.and_then(|text| text.strip_suffix(points)) {
        Some(whole) if whole.parse::<i16>().is_ok() => cell.part(whole),
        _ => cell,
    }
}

/// Whether a cell says "as above".
pub(super) fn is_ditto(text: &str) -> bool {
    ["\"", "''", "”", "“", "〃", "″", "-\"-", "ditto", "idem"].iter().any(|mark| mark.eq_ignore_ascii_case(text))
}

/// Whether the text of a frame's or a ball's cell is a date, or what a spreadsheet keeps of one.
#[inline]
pub(super) fn is_mangled_date(text: &str) -> bool {
    /// The serial numbers of the days from 1982 to 2064.
    const SERIALS: std::ops::Range<u32> = 30_000..60_000;
    let is_padded_pair = || text.split_once(['-', '/', '.']).is_some_and(|(a, b)| is_padded(a) && is_padded(b));
    text.len() >= SHORTEST_DATE
        && (is_padded_pair() || is_date(text) || text.parse().is_ok_and(|serial| SERIALS.contains(&serial)))
}

/// `2026-01-06`, `6/1/26`, `6 Jan` or `Tue, January 6, 2026`, perhaps with a time of day.
pub(super) fn is_date(text: &str) -> bool {
    if !(SHORTEST_DATE..=40).contains(&text.len()) {
        return false;
    }
    let text = plain(text);
    let is_numeric = |word: &str| match word.split(['-', '/', '.']).collect::<Vec<_>>()[..] {
        [first, middle, last] => {
            let is_part = |part: &str| (1..=2).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
            is_part(middle) && ((is_year(first) && is_part(last)) || (is_part(first) && is_padded(last)))
        }
        _ => false,
    };
    text.split([' ', 't', ',']).any(is_numeric) || is_spelled_date(&text)
}

/// A date, or `1/13` where marks cannot stand.
pub(super) fn is_day(text: &str) -> bool {
    let is_part = |part| number(part).is_some_and(|part| (1..=31).contains(&part));
    is_date(text) || text.split_once('/').is_some_and(|(one, other)| is_part(one) && is_part(other))
}

/// A weekday, or another word that stands beside a day and a month.
pub(super) fn is_date_word(word: &str) -> bool {
    const OTHERS: &str = "st nd rd th er am pm a p m h at of le mon tue tues wed thu thur thurs fri sat sun lundi mardi \
        mercredi jeudi vendredi samedi dimanche";
    word.ends_with("day") || OTHERS.split(' ').any(|other| other.eq_ignore_ascii_case(word))
}

/// A month's name and a day or a year, with nothing else but a weekday or a time.
fn is_spelled_date(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
    let has_day =
        numbers.clone().next().is_some_and(|first| is_year(first) || first.parse().is_ok_and(|day: u8| day <= 31));
    has_day
        && words.clone().any(is_month)
        && words.clone().all(|word| is_month(word) || is_date_word(word))
        && numbers.clone().all(|number| number.len() <= 2 || is_year(number))
}

/// Two digits, or a year.
fn is_padded(part: &str) -> bool {
    is_year(part) || (part.len() == 2 && part.bytes().all(|byte| byte.is_ascii_digit()))
}

fn is_year(part: &str) -> bool {
    part.parse().is_ok_and(|year: u16| (1900..2100).contains(&year))
}

/// A month's name, or a short form of it.
fn is_month(word: &str) -> bool {
    const MONTHS: &str = "january february march april may june july august september october november december \
        janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre";
    let is_short_form = word.len() == 3 || ["sept", "janv", "fevr", "juil"].contains(&word);
    MONTHS.split(' ').any(|month| month == word || (is_short_form && month.starts_with(word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_told_from_marks_and_names() {
        for date in ["2026-01-06", "2026-01-06T19:01", "6/1/26", "06.01.2026 19:01", "6 Jan", "5-May", "Tue, août 6"] {
            assert!(is_date(date), "{date}");
        }
        for other in
            ["5/5/5", "9-9-9-9-", "7-10", "Marc 2", "Jan 150", "Jan: X 7/ 9-", "19:01", "150", "1.2.3", "555-12-1234"]
        {
            assert!(!is_date(other), "{other}");
        }
    }
}
