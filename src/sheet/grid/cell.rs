//! What spreadsheets do to cells, and what can be undone.

use crate::syntax::Slice;
use crate::syntax::tokens::plain;

/// The cell without the guards that keep it text (`'5/5`, `="5/5"`). Empty if it stands for a missing value.
pub(super) fn value(cell: Slice<'_>) -> Slice<'_> {
    let text = cell.text;
    let text =
        text.strip_prefix("=\"").and_then(|text| text.strip_suffix('"')).or(text.strip_prefix('\'')).unwrap_or(text);
    let is_missing = text.starts_with(['n', 'N'])
        && ["na", "n/a", "nan", "null", "none"].iter().any(|word| word.eq_ignore_ascii_case(text));
    cell.part(if is_missing { &text[..0] } else { text })
}

/// The same, for a score, where a dash also means none.
pub(super) fn score(cell: Slice<'_>) -> Slice<'_> {
    let cell = value(cell);
    if matches!(cell.text, "-" | "–" | "—") { cell.part(&cell.text[..0]) } else { cell }
}

/// Marks that were taken for a number: `9.0` is `9`. In one ball's cell, so is `9,0`.
pub(super) fn marks(cell: Slice<'_>, is_one_ball: bool) -> Slice<'_> {
    let cell = value(cell);
    let whole = cell
        .text
        .split_once(|c| c == '.' || (c == ',' && is_one_ball))
        .filter(|(_, fraction)| matches!(*fraction, "0" | "00"));
    whole.filter(|(whole, _)| whole.parse::<i16>().is_ok()).map_or(cell, |(whole, _)| cell.part(whole))
}

/// Whether the text of a frame's or a ball's cell is a date: `5-May`, `05/05/2026`, or a date's serial number.
pub(super) fn is_date(text: &str) -> bool {
    const MONTHS: [&str; 17] = [
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "fev", "avr", "mai", "jui",
        "aou",
    ];
    if text.len() < 5 {
        return false;
    }
    let text = plain(text);
    let groups: Vec<_> = text.split(['-', '/', '.', ' ']).filter(|group| !group.is_empty()).take(5).collect();
    let numbers: Vec<u32> = groups.iter().filter_map(|group| group.parse().ok()).collect();
    let has_month = groups.iter().any(|group| MONTHS.iter().any(|month| group.starts_with(month)));
    let is_padded = |group: &&str| group.len() == 2 || group.len() == 4;
    match numbers[..] {
        [] => false,
        _ if has_month => true,
        [serial] => groups.len() == 1 && (30_000..60_000).contains(&serial),
        [_, _] => groups.iter().all(is_padded) && !text.contains(' '),
        _ => groups[..3].iter().any(is_padded) && text.matches(['-', '/', '.']).count() >= 2,
    }
}
