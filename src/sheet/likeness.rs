//! What a cell or a line looks like, before any game has read it.

use super::line::{self, Line, Parts};
use super::options::Options;
use crate::syntax::tokens::is_space;
use crate::syntax::{Slice, number};
use crate::{bowling, poker};

/// Numbers up to this one are common in titles and other columns, as days, weeks and lanes.
const LARGEST_DAY: u64 = 31;
/// No whole game or spaced hand is written with fewer characters, and no score with as many.
const SHORTEST_ENTRY: usize = 9;

pub(super) fn is_small(number: u64) -> bool {
    number <= LARGEST_DAY
}

/// Whether a number is more likely a game's score than anything else.
pub(super) fn is_likely_score(number: u64, options: &Options) -> bool {
    !is_small(number) && bowling::is_possible_score(number, options.rules)
}

pub(super) fn spells_likely_score(text: &str, options: &Options) -> bool {
    number(text).is_some_and(|number| is_likely_score(number, options))
}

/// Whether `text` is mostly marks or mostly cards.
pub(super) fn resembles(text: &str) -> bool {
    bowling::resembles(text) || poker::resembles(text)
}

/// The same, for a cell that might as well hold a score, a date or a word.
pub(super) fn may_be_entry(text: &str) -> bool {
    text.len() >= SHORTEST_ENTRY && resembles(text)
}

/// Whether a line that follows so many of prose is part of that page, though it spells a frame, a card or a number.
pub(super) fn is_stray_word(line: &str, prose_above: u64) -> bool {
    /// So many lines of prose in a row are more than a title.
    const PAGE: u64 = 3;
    let is_number = || line.len() < SHORTEST_ENTRY && number(line).is_some();
    let is_frame = || bowling::is_part(line) && !line.contains(is_space);
    prose_above >= PAGE && (is_frame() || poker::is_part(line) || is_number())
}

/// Whether a line is an entry of any game, perhaps a damaged one, rather than prose.
pub(crate) fn looks_like_entry(line: &str) -> bool {
    matches!(line::parse(Slice::new(line)), Line::Entry(parts) if is_like_entry(&parts))
}

pub(super) fn is_like_entry(parts: &Parts<'_>) -> bool {
    let is_claimed = parts.claim.is_some_and(|claim| number(claim.text).is_some());
    let is_scored = parts.label.is_some() && is_claimed && (parts.body.is_empty() || !parts.has_arrow());
    // A long name must not turn a game into prose. A number after one is no game, though.
    let has_body = parts.label.is_some() && number(parts.body.text).is_none_or(|_| parts.body.text.len() > 3);
    is_scored
        || resembles(parts.entry.text)
        || (has_body && resembles(parts.body.text))
        || poker::is_on_board(parts.body.text)
}

/// Whether a line is plainly meant as cards, whatever else has strayed into it.
pub(crate) fn looks_like_poker(line: &str) -> bool {
    /// So many cards are meant as a hand.
    const NEARLY_A_HAND: usize = 4;
    let Line::Entry(parts) = line::parse(Slice::new(line)) else { return false };
    let body = if parts.label.is_some() { parts.body.unwrap_from(line::QUOTES) } else { parts.body }.text;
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
    let is_showdown = words.contains(&"vs") && poker::is_showdown(parts.entry.text);
    has_spaced_hand || is_joined_hand || is_showdown || poker::is_on_board(body)
}

/// `XXXXXXXXXXX = error`
pub(crate) fn is_said_to_be_illegal(line: &str) -> bool {
    let is_error = |claim: Slice<'_>| line::is_error_word(claim.text);
    matches!(line::parse(Slice::new(line)), Line::Entry(parts) if parts.claim.is_some_and(is_error))
}
