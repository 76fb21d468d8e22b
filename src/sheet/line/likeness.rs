//! What a line looks like, before any game has read it.

use super::parse::{self, Line, LineParts};
use crate::sheet::cell::{SHORTEST_ENTRY, resembles_entry};
use crate::syntax::text::{QUOTES, is_space};
use crate::syntax::{Slice, number};
use crate::{bowling, poker};

/// Whether a line that looks like a frame, a card or a number is really prose. `prose_above` is the number of lines of
/// prose just above it.
pub(crate) fn is_stray_word(line: &str, prose_above: u64) -> bool {
    /// This many lines of prose in a row are more than a title.
    const PAGE: u64 = 3;
    let is_number = || line.len() < SHORTEST_ENTRY && number(line).is_some();
    let is_frame = || bowling::is_part(line) && !line.contains(is_space);
    prose_above >= PAGE && (is_frame() || poker::is_part(line) || is_number())
}

/// Whether a line is an entry of any game, perhaps a damaged one, rather than prose.
pub(crate) fn looks_like_entry(line: &str) -> bool {
    matches!(parse::parse(Slice::new(line)), Line::Entry(parts) if is_like_entry(&parts))
}

pub(crate) fn is_like_entry(parts: &LineParts<'_>) -> bool {
    let is_claimed = parts.claim.is_some_and(|claim| number(claim.text).is_some());
    let is_scored = parts.label.is_some() && is_claimed && (parts.body.is_empty() || !parts.has_arrow());
    // A long name must not make a game look like prose. But a short number after a name is not a game.
    let has_body = parts.label.is_some() && number(parts.body.text).is_none_or(|_| parts.body.text.len() > 3);
    is_scored
        || resembles_entry(parts.entry.text)
        || (has_body && resembles_entry(parts.body.text))
        || poker::is_on_board(parts.body.text)
}

/// Whether a line is clearly meant as cards, even if it has other text in it.
pub(crate) fn looks_like_poker(line: &str) -> bool {
    /// With this many cards, a line is meant as a hand.
    const NEARLY_A_HAND: usize = 4;
    let Line::Entry(parts) = parse::parse(Slice::new(line)) else { return false };
    let body = if parts.label.is_some() { parts.body.unwrap_from(QUOTES) } else { parts.body }.text;
    if body.contains('"') {
        return false;
    }
    let words: Vec<_> = body.split_whitespace().collect();
    let cards: Vec<_> = words.iter().filter(|word| poker::is_part(word)).collect();
    let has_spaced_hand = cards.len() >= NEARLY_A_HAND
        && 3 * cards.len() >= 2 * words.len()
        && cards.iter().any(|card| card.contains(char::is_alphabetic));
    let is_joined_hand = body.chars().all(|c| c.is_ascii_alphanumeric())
        && body.contains(|c: char| c.is_ascii_digit())
        && body.contains(['s', 'h', 'd', 'c'])
        && poker::holds_hand(body);
    let is_showdown = words.iter().any(|word| word.eq_ignore_ascii_case("vs")) && poker::is_showdown(parts.entry.text);
    has_spaced_hand || is_joined_hand || is_showdown || poker::is_on_board(body) || poker::is_like_range(body)
}

/// Whether a line claims that its entry is illegal, as `XXXXXXXXXXX = error` does.
pub(crate) fn is_said_to_be_illegal(line: &str) -> bool {
    let is_error = |claim: Slice<'_>| parse::is_error_word(claim.text);
    matches!(parse::parse(Slice::new(line)), Line::Entry(parts) if parts.claim.is_some_and(is_error))
}
