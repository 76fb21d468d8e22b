//! The labels of a showdown. A label may be any text, so a missing `vs` or line end would hide cards in one.

use std::iter::{once, repeat};

use smallvec::SmallVec;

use super::ast::{CardList, Seating, Suits};
use super::likeness::holds_hand;
use super::parse::{cards_within, field_cards, is_card, is_name, joined, label_fields};
use super::variant::BOARD;
use crate::syntax::text::QUOTES;
use crate::syntax::{Slice, whole};

/// Joins consecutive labels in `source` into one name, without its quotes.
pub(super) fn name<'a>(source: Slice<'a>, labels: &[&'a str]) -> Option<Slice<'a>> {
    let span = source.span_of(labels.first()?).to(source.span_of(labels.last()?));
    Some(source.at(span).unwrap_from(QUOTES)).filter(|name| !name.is_empty())
}

/// Where a label is on its line. That decides how likely it is that ranks without suits at its start are cards.
#[derive(Clone, Copy)]
enum LabelPlace {
    StartOfLine,
    AfterColon,
    AfterCards,
}

/// The first label that has cards in it, where each player has `held` cards.
pub(super) fn with_cards<'a>(table: &Seating<'a>, held: usize, suits: Suits) -> Option<&'a str> {
    let (first, others) = table.seats.split_first()?;
    let opening = placed(table.titles.iter().chain(&first.labels), LabelPlace::StartOfLine);
    let mut labels = opening.chain(others.iter().flat_map(|seat| placed(seat.labels.iter(), LabelPlace::AfterCards)));
    let has_cards = |&(label, place): &(&str, LabelPlace)| {
        // The other tests all need two words.
        if label.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return holds_hand(label);
        }
        let words: SmallVec<[_; 4]> = label_fields(label).collect();
        let has_seat = match suits {
            Suits::Written => has_suited_cards(&words),
            Suits::Omitted => starts_with_ranks(&words, held, place),
        };
        has_seat || has_board(&words) || holds_hand(label)
    };
    labels.find(has_cards).map(|(label, _)| label)
}

/// Pairs each label with its place: `first` for the first one, and after a colon for the others.
fn placed<'a: 'b, 'b>(
    labels: impl Iterator<Item = &'b &'a str>,
    first: LabelPlace,
) -> impl Iterator<Item = (&'a str, LabelPlace)> {
    labels.copied().zip(once(first).chain(repeat(LabelPlace::AfterColon)))
}

/// The label at which the first two players are named again, as in `Black: … White: … Black: … White: …`.
pub(super) fn second_round<'a>(table: &Seating<'a>) -> Option<&'a str> {
    let mut pairs = table.seats.windows(2).map(|pair| pair[0].labels.last().zip(pair[1].labels.last()));
    let first = pairs.next()??;
    pairs.skip(1).flatten().find(|&pair| pair == first).map(|(&label, _)| label)
}

/// Whether a label has two cards in a row, or one before the name. A label of one word is always a name.
fn has_suited_cards(words: &[&str]) -> bool {
    let [first, _, ..] = words else { return false };
    let cards_in = |word: &&str| count(word, field_cards(word), Suits::Written);
    // `JD Smith`, `2C Tigers` and `Ad Jansen` are names.
    let may_start_name = first.starts_with('A') || first.ends_with(char::is_uppercase);
    let has_pair = words.windows(2).any(|pair| pair.iter().map(cards_in).sum::<usize>() >= 2);
    let has_damaged_pair = words.iter().any(|word| cards_within(word) >= 2);
    has_pair || has_damaged_pair || (cards_in(first) > 0 && !may_start_name)
}

/// Whether a label is a player's cards without suits, followed by a name.
fn starts_with_ranks(words: &[&str], held: usize, place: LabelPlace) -> bool {
    let [first, .., _] = words else { return false };
    let may_be_name = match place {
        // `23 March` may be a title at the start of a line, but in `AK vs Bo` the ranks are a player's cards.
        LabelPlace::StartOfLine => !words.contains(&"vs"),
        LabelPlace::AfterColon => false,
        // `AJ Smith`
        LabelPlace::AfterCards => first.len() == held && first.chars().all(char::is_uppercase),
    };
    !may_be_name && leading_cards(&words[..words.len() - 1]) >= held
}

/// Whether a label has cards, then `on`, then a board.
fn has_board(words: &[&str]) -> bool {
    let is_board_at = |at: usize| {
        let board = &words[at + 1..words.len().min(at + 1 + BOARD.start())];
        leading_cards(&words[at - 1..at]) > 0 && leading_cards(board) >= *BOARD.start()
    };
    (1..words.len()).filter(|&at| words[at].eq_ignore_ascii_case("on")).any(is_board_at)
}

/// How many cards without suits `words` start with, joined or not.
fn leading_cards(words: &[&str]) -> usize {
    let cards_in = |word: &&str| count(word, whole(joined, word).unwrap_or_else(|| field_cards(word)), Suits::Omitted);
    words.iter().take_while(|word| !is_abbreviation(word)).map(cards_in).take_while(|&cards| cards > 0).sum()
}

/// Whether a word is like `Dr` or `Jr`. Their letters are ranks, but joined ranks never mix upper and lower case.
fn is_abbreviation(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase) && !is_card(word)
}

/// The number of `cards` that `word` was parsed into. It is 0 if the word is a name, or if the cards do not fit
/// `suits`.
fn count(word: &str, cards: CardList<'_>, suits: Suits) -> usize {
    if !is_name(word) && cards.iter().all(|card| card.fits(suits)) { cards.len() } else { 0 }
}
