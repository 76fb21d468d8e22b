//! How much some text looks like poker, for a reader that does not know yet what it has.

use super::ast::{CardList, Cards, WrittenCard};
use super::card::HAND;
use super::error::PokerError;
use super::parse::{self, cards_within, field_cards, fields, is_gap, is_joined_hand, is_name, joined, label_fields};
use super::typo::{self, SHORT_CARD, Typo};
use crate::diagnostic::Problem;
use crate::syntax::dates::undated;
use crate::syntax::text::{trim, width};
use crate::syntax::whole;

/// With this many cards, a text is meant as a hand, whatever else it contains.
const NEARLY_A_HAND: usize = HAND - 1;
/// In a text with fewer words than this, a short word with a digit is a number, as in `Game 1`, and not a mistyped
/// card.
const FEWEST_WORDS_FOR_TYPO: usize = 3;
/// Column numbers on a page. Most of them could be read as cards.
const RULER: &str = "1 2 3 4 5 6 7 8 9 10";

/// A hand history shows the deal within this many lines.
const HISTORY_LINES: usize = 40;

/// Whether `entry`, with its labels, has the shape of a showdown.
pub(crate) fn is_showdown(entry: &str) -> bool {
    may_be_showdown(entry) && parse::showdown(entry).is_ok()
}

/// A quick check for what every showdown has. False for an entry in quotes, which the caller must remove first.
pub(crate) fn may_be_showdown(entry: &str) -> bool {
    parse::two_seats(entry).is_ok() && !entry.ends_with(['"', '\'', '”', '»', '`'])
}

/// Whether `body` is one player's cards on a board.
pub(crate) fn is_on_board(body: &str) -> bool {
    parse::is_on_board(body)
}

/// Whether `body` is five cards or more, and nothing else.
pub(crate) fn is_hand(body: &str) -> bool {
    let cards = cards(body);
    cards.len() >= HAND && cards.iter().all(WrittenCard::is_known)
}

/// Whether `body` is a player's pocket cards, allowing for a wrong count, a typo or a remark.
pub(crate) fn is_pocket(body: &str) -> bool {
    let held = parse::hand(body).map(|(_, held)| held.list).unwrap_or_default();
    let known = held.iter().filter(|card| card.is_known()).count();
    held.len() < HAND && 2 * known >= held.len().max(1)
}

/// How many characters of `text` are cards, or near misses of them.
pub(crate) fn likeness(text: &str) -> usize {
    if is_plainly_poker(text) {
        return width(text);
    }
    let cards = cards(text);
    let has_card = cards.iter().any(WrittenCard::is_known);
    let is_near_miss = |text: &str| {
        let is_misspelled =
            cards.len() >= NEARLY_A_HAND && (typo::has_french_suit(text) || typo::is_near_rank_word(text));
        let is_mistyped =
            cards.len() >= FEWEST_WORDS_FOR_TYPO && is_short_symbol(text) && (has_card || text.parse::<u16>().is_err());
        is_mistyped || is_misspelled
    };
    let explained = cards.iter().filter(|card| card.is_known() || is_near_miss(card.text));
    explained.map(|card| card.text.chars().filter(|&c| !is_gap(c)).count()).sum()
}

fn is_plainly_poker(text: &str) -> bool {
    text.rsplit(':').next().is_some_and(is_like_range) || is_like_showdown(text)
}

/// Whether `text` is a range of hands. Digits alone are more likely scores or marks.
pub(crate) fn is_like_range(text: &str) -> bool {
    parse::is_range(text) && text.contains(|c: char| c.is_alphabetic() || c == '+')
}

/// Whether `entry` can only be meant as a showdown, as `AK vs 77` can. `AJ vs TJ` may be names, and `88 vs 99` scores.
pub(crate) fn is_like_showdown(entry: &str) -> bool {
    let Ok((_, table)) = parse::showdown(entry) else { return false };
    let held = || table.seats.iter().map(|seat| &seat.cards);
    let is_cards = |cards: &Cards<'_>| cards.list.iter().all(WrittenCard::is_known) || parse::is_range(cards.text);
    let has = |test: fn(char) -> bool| held().any(|cards| cards.text.contains(test));
    held().any(|cards| is_like_range(cards.text))
        || (held().all(is_cards) && has(char::is_alphabetic) && has(char::is_numeric))
}

/// Whether `text`, with or without its label, is a hand, perhaps damaged, rather than prose or a dated title.
pub(crate) fn resembles(text: &str) -> bool {
    let explained = |text: &str| likeness(&undated(text).replace([':', '"'], " "));
    if undated(text).contains(RULER) {
        return false;
    }
    if is_plainly_poker(text) {
        return true;
    }
    if 2 * explained(text) >= width(text).max(1) || text.contains(" contient \"") {
        return true;
    }
    // A long name or remark must not turn a hand into prose.
    let body = text.rsplit(':').next().unwrap_or(text);
    let bare = trim(body.split('(').next().unwrap_or(body));
    let is_mostly_cards = explained(bare) >= NEARLY_A_HAND.max((3 * width(bare)).div_ceil(4));
    let leading_cards = cards(bare).iter().take_while(|card| card.is_known()).count();
    let is_dealt = || cards(bare).first().is_some_and(WrittenCard::has_suit) && leading_cards > 1 && is_showdown(text);
    is_mostly_cards || (leading_cards >= NEARLY_A_HAND && bare.contains(' ')) || is_dealt()
}

/// Whether a label contains a whole hand, perhaps with a typo, as happens when two entries are on one line.
pub(crate) fn holds_hand(label: &str) -> bool {
    if is_spelled_as_name(label) {
        return false;
    }
    let label = undated(label);
    let words = || label_fields(&label);
    let known: Vec<_> = words().flat_map(field_cards).map(|card| card.is_known()).collect();
    let is_hand = |five: &[bool]| five.iter().filter(|&&is_known| is_known).count() >= NEARLY_A_HAND;
    // Five digits are a number, unless the label also has a colon, as in `Ana: 33322 Bo`.
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit()) && !label.contains(':');
    let is_ranks = |word: &str| !is_name(word) && whole(joined, word).is_some_and(|cards| cards.len() == HAND);
    let has_spaced_hand = known.windows(known.len().clamp(1, HAND)).any(is_hand);
    let has_joined_hand = words().any(|word| is_joined_hand(word) && !is_number(word));
    let has_opponent = words().zip(words().skip(1)).any(|(word, next)| next == "vs" && is_ranks(word));
    let has_damaged_hand = words().any(|word| cards_within(word) >= NEARLY_A_HAND);
    parse::ends_before_board(&label) || has_spaced_hand || has_joined_hand || has_damaged_hand || has_opponent
}

/// Whether it is like `Ana Li` or `Player 12`: no word starts in lower case, and there are too few capitals and digits
/// for a hand.
fn is_spelled_as_name(label: &str) -> bool {
    let mut starts = 0;
    let mut is_in_word = false;
    for byte in label.bytes() {
        if byte.is_ascii_lowercase() && !is_in_word {
            return false;
        }
        starts += usize::from(byte.is_ascii_uppercase() || byte.is_ascii_digit());
        is_in_word = byte.is_ascii_alphabetic();
    }
    starts < NEARLY_A_HAND
}

/// Whether a word is a card or a near typo for one, rather than a name. `Dave` is a name, though `dave` may be `dame`.
pub(crate) fn may_be_card(word: &str) -> bool {
    if parse::is_card(word) || ends_seat(word) {
        return true;
    }
    let is_cards = || field_cards(word).iter().all(WrittenCard::is_known) || is_joined_hand(word);
    let is_typo = || !matches!(Typo::of(word), Typo::Other | Typo::ForeignLetter(_) | Typo::FrenchSuit);
    let is_wrong_suit = || parse::rank(word).is_ok() && is_short_symbol(word);
    !is_name(word) && (is_cards() || is_wrong_suit() || is_typo())
}

/// Whether `word` is a name although it spells a rank. For example, `Jack` is a name before cards that have suits,
/// but not in `Jack of spades`.
pub(crate) fn is_name_before(word: &str, rest: &str) -> bool {
    let has_own_suit = || cards(&format!("{word} {rest}")).first().is_some_and(WrittenCard::has_suit);
    is_name(word) && parse::is_card(word) && cards(rest).iter().any(WrittenCard::has_suit) && !has_own_suit()
}

/// The error for a file that starts with `head`, if it is a poker site's hand history.
pub(crate) fn hand_history(file: &str, head: &str) -> Option<Problem> {
    let is_stage = |line: &str| {
        let stage = line.trim_start_matches(['*', ' ']).split('*').next().unwrap_or_default().trim_end();
        line.starts_with("**") && ["hole cards", "dealing down cards"].iter().any(|own| stage.eq_ignore_ascii_case(own))
    };
    let is_header = |line: &str| {
        (line.contains("Hand #") || line.contains("Game #"))
            && (line.contains("PokerStars") || line.contains(" Limit ("))
    };
    let mut lines = head.lines().filter(|line| !line.is_empty()).take(HISTORY_LINES).map(trim);
    lines.any(|line| is_stage(line) || is_header(line)).then(|| PokerError::HandHistory { file }.into())
}

/// Whether `word` is `vs`, perhaps joined to a hand. If `vs` were read as a name, a mistyped hand before it would
/// become part of that name.
fn ends_seat(word: &str) -> bool {
    parse::is_versus(word) || word.strip_suffix("vs").is_some_and(is_joined_hand)
}

/// Whether an item of a list is one card, and so only part of an entry.
pub(crate) fn is_part(text: &str) -> bool {
    parse::is_card(trim(text))
}

/// Reads all of `text` as cards. A remark's words are read in the same way, so only real cards in it count.
fn cards(text: &str) -> CardList<'_> {
    match parse::hand(text) {
        Ok((remark, hand)) => hand.list.into_iter().chain(fields(remark).flat_map(field_cards)).collect(),
        Err(_) => CardList::new(),
    }
}

/// Whether `text` is as short as a card, and has a digit or a symbol in it.
fn is_short_symbol(text: &str) -> bool {
    let is_symbol = |c: char| c.is_ascii_digit() || !c.is_ascii();
    text.chars().nth(SHORT_CARD).is_none() && text.contains(is_symbol) && !text.chars().all(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_tells(test: fn(&str) -> bool, yes: &[&str], no: &[&str]) {
        let wrong: Vec<_> = yes.iter().filter(|text| !test(text)).chain(no.iter().filter(|text| test(text))).collect();
        assert!(wrong.is_empty(), "{wrong:?}");
    }

    #[test]
    fn cards_and_near_misses_are_explained() {
        assert_eq!(["As Kd, 10", "valt 3 4 5 11", "Game 1", "11 12 13"].map(likeness), [6, 9, 0, 0]);
    }

    #[test]
    fn a_damaged_hand_is_no_prose() {
        assert_tells(
            resembles,
            &["rio dmae valte as as", "Maximiliana Featherstone: roi 3 4 (well played)", "7 as dame 9 oops oops oops"],
            &["", "Poker night 2026-03-04", "Owls vs Foxes", "Week 3", "1 2 3 4 5 6 7 8 9 10"],
        );
    }

    #[test]
    fn scores_and_initials_are_no_ranges_or_showdowns() {
        assert_tells(is_like_range, &["22-JJ", "22+"], &["22-55", "88, 99"]);
        assert_tells(
            is_like_showdown,
            &["AK vs 77", "22-55 vs AK", "Ana: AKs VS Bo: QQ"],
            &["AJ vs TJ", "Ana: 88 vs Bo: 99", "Ana vs Bo 99", "AJ 99, 88"],
        );
    }

    #[test]
    fn a_label_may_hold_a_hand() {
        assert_tells(
            holds_hand,
            &[
                "Ana: 3 3 3 K K Bo",
                "3 3 x K K Bo",
                "AsKd7h7c2s Bo",
                "AsKd7x7c2s Bo",
                "AK772 Bo",
                "AKQJT vs Bo",
                "Ana: 33322 Bo",
            ],
            &["", "Jack King", "Table 2 seat 3", "3-4-10 9:10", "Ticket 23456", "Tadra"],
        );
    }

    #[test]
    fn a_word_may_be_a_card() {
        assert_tells(
            may_be_card,
            &["Kd", "Jack", "valt", "11", "7x", "AsKd", "vs", "JA476vs"],
            &["Ana", "Dave", "Thad", "Bo", "Zoë", "AJ"],
        );
    }

    #[test]
    fn a_showdown_has_two_seats() {
        assert_tells(
            is_showdown,
            &["AK vs QQ on 2 3 4", "Black: 2H 3D 5S 9C KD  White: 2D 3H 5C 9S KH"],
            &["Ana vs Bo: 2 3 4 5 6", "19:30 Ana: 2 3 4 5 6", "Ana: \"AK vs QQ on 2 3 4\""],
        );
    }
}
