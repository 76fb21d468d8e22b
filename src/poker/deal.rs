//! The evaluator: checks written cards against the deck, and makes hands of them.

use smallvec::SmallVec;

use super::ast::{Cards, Face, Seat, Table, WrittenCard};
use super::card::Card;
use super::error::PokerError;
use super::{HAND, Hand, Showdown, parse, seats};
use crate::syntax::{Slice, Span, whole};

/// A line with more bad cards than this is wrong as a whole, and the rest add nothing.
const MOST_REPORTED: usize = 10;

#[derive(Debug)]
pub(crate) enum Outcome {
    Hand(Hand),
    Showdown(Showdown),
}

/// What a line of cards came to.
#[derive(Debug)]
pub(crate) struct Reading<'a> {
    pub(crate) outcome: Option<Outcome>,
    pub(crate) errors: Vec<PokerError>,
    /// The entry's label. In a showdown, the text before the first colon may belong to a hand instead.
    pub(crate) label: Option<Slice<'a>>,
    /// Claims written in the notation's own ways.
    pub(crate) claims: SmallVec<[Slice<'a>; 2]>,
    /// Whether every card was read and their number is right, though the deck may not allow them.
    pub(crate) is_complete: bool,
}

/// The hand, if `text` is five right cards and nothing else. Most lines are, and this spares looking for a label.
#[inline]
pub(crate) fn plain_hand(text: &str) -> Option<Hand> {
    let (mut packed, mut deck, mut with_suit, mut ambiguous) = (0u64, 0u64, 0, 0);
    let add = |face: Face| {
        let card = face.card(true).unwrap_or(Card(0));
        packed = packed >> 8 | u64::from(card.0) << 32;
        deck |= 1 << (card.0 % 64);
        with_suit += usize::from(face.has_suit());
        ambiguous += usize::from(face == Face::As);
    };
    parse::hand(text, add).ok().filter(|(rest, ())| rest.is_empty())?;
    if with_suit == 0 {
        // No other card has a suit, so `as` is no spade.
        packed &= u64::from_le_bytes([Card::RANK_BITS; 8]);
    } else if with_suit + ambiguous < HAND || deck.count_ones() as usize != HAND {
        return None;
    }
    Hand::new(std::array::from_fn(|index| Card(packed.to_le_bytes()[index])))
}

/// Reads a hand or a showdown. With `holdem`, six or seven suited cards are one hand.
pub(crate) fn read<'a>(unit: Slice<'a>, label: Option<Slice<'a>>, body: Slice<'a>, holdem: bool) -> Reading<'a> {
    let mut reading = Reading { outcome: None, errors: Vec::new(), label, claims: SmallVec::new(), is_complete: true };
    let body = if let Some((hand, claims)) = whole(seats::working, body.text.trim_start_matches(['-', ' '])) {
        reading.claims.extend(claims.map(|claim| body.part(claim.trim_end_matches('.')).trim()));
        body.part(hand)
    } else {
        let (cards, claim) = seats::trailing_claim(body);
        reading.claims.extend(claim);
        cards
    };
    let is_adjacent = |label: &Slice<'_>| {
        let between =
            unit.text.get(label.span().end() - unit.span().start()..body.span().start() - unit.span().start());
        between.is_some_and(|between| crate::syntax::tokens::trim(between) == ":")
    };
    let line = label.filter(is_adjacent).map_or(body, |label| unit.at(label.span().to(body.span())));
    if let Some(table) = seats::showdown(line) {
        reading.label = table.label.or(label.filter(|_| line.span() == body.span()));
        reading.showdown(unit, &table, holdem);
        return reading;
    }
    let written = parse::cards(body);
    let suited = written.cards.iter().any(|card| card.face.has_suit());
    if written.cards.len() == 2 * HAND && suited {
        let seat = |cards: &[WrittenCard]| Seat {
            label: None,
            cards: Cards { cards: cards.into(), span: cards[0].span.to(cards[HAND - 1].span) },
        };
        reading.showdown(
            unit,
            &Table { label, seats: written.cards.chunks(HAND).map(seat).collect(), board: None },
            holdem,
        );
    } else {
        reading.hand(unit, &written, holdem, suited);
    }
    reading
}

impl Reading<'_> {
    fn hand(&mut self, unit: Slice<'_>, written: &Cards, holdem: bool, suited: bool) {
        let most = if holdem && suited { 7 } else { HAND };
        let help = match written.cards.len() {
            _ if written.cards.iter().any(|card| unit.at(card.span).text.eq_ignore_ascii_case("vs")) => {
                "for a showdown write `vs` in lower case; `Vs` is the jack of spades"
            }
            6 | 7 if suited => "a hand has five cards; to play the best five of these, pass --rules holdem",
            6 | 7 if holdem => "--rules holdem needs a suit on every card",
            10 => "a hand has five cards; put `vs` between two hands",
            _ if most > HAND => "a hand has five cards, or six or seven to choose from",
            _ => "a hand has five cards",
        };
        self.check_cards(unit, written, HAND..=most, "hand", help);
        self.check_suits(&written.cards);
        self.check_deck(&written.cards, suited);
        if self.errors.is_empty() {
            self.outcome = best_hand(&written.cards, suited).map(Outcome::Hand);
        }
    }

    fn showdown(&mut self, unit: Slice<'_>, table: &Table<'_>, holdem: bool) {
        let groups = || table.seats.iter().map(|seat| &seat.cards).chain(&table.board);
        let all: Vec<_> = groups().flat_map(|group| &group.cards).copied().collect();
        let suited = all.iter().any(|card| card.face.has_suit());
        let (sizes, help) = match table.board {
            Some(_) => (2..=2, "with a board, each player holds two cards"),
            None if holdem && suited => (HAND..=7, "each hand has five cards, or six or seven to choose from"),
            None => (HAND..=HAND, "each hand has five cards, or two with a board: `As Kd vs Qh Qc on 2c 7d Jh`"),
        };
        for seat in &table.seats {
            self.check_cards(unit, &seat.cards, sizes.clone(), "hand", help);
        }
        // Two cards each and no board are one mistake.
        if table.seats.iter().all(|seat| seat.cards.cards.len() == 2) {
            self.errors.dedup_by(|a, b| matches!((a, b), (PokerError::CardCount { .. }, PokerError::CardCount { .. })));
        }
        self.check_suits(&all);
        match &table.board {
            Some(board) => {
                self.check_cards(unit, board, 3..=HAND, "board", "a board has 3, 4 or 5 cards");
                self.check_deck(&all, suited);
            }
            None => table.seats.iter().for_each(|seat| self.check_deck(&seat.cards.cards, suited)),
        }
        self.errors.truncate(MOST_REPORTED);
        if !self.errors.is_empty() {
            return;
        }
        if let Some(((card, first, span), others)) = repeats(&all, suited).split_first() {
            let others = others.iter().map(|&(_, _, again)| again).collect();
            self.errors.push(PokerError::SharedCard { card: card.to_string(), first: *first, span: *span, others });
        }
        let board = table.board.as_ref().map_or(&[][..], |board| &board.cards);
        let hands = table.seats.iter().map(|seat| best_hand(&[&seat.cards.cards, board].concat(), suited));
        let labels = table.seats.iter().map(|seat| seat.label.map(|label| label.text.to_owned())).collect();
        self.outcome = hands.collect::<Option<_>>().map(|hands| Outcome::Showdown(Showdown { hands, labels }));
    }

    /// Reports cards that could not be read, and a wrong number of cards unless those explain it.
    fn check_cards(
        &mut self,
        unit: Slice<'_>,
        group: &Cards,
        allowed: std::ops::RangeInclusive<usize>,
        what: &'static str,
        help: &'static str,
    ) {
        let unknown = || group.cards.iter().filter(|card| card.face == Face::Unknown).map(|card| unit.at(card.span));
        let (found, unread) = (group.cards.len(), unknown().count());
        let may_be_joined = unknown().any(|text| parse::near_rank_word(text.text).is_none());
        let is_explained = if found < *allowed.start() { may_be_joined } else { found - unread <= *allowed.end() };
        self.errors.extend(unknown().take(MOST_REPORTED).map(PokerError::unknown_card));
        if !is_explained {
            self.errors.push(PokerError::CardCount { what, found, help, span: group.span });
        }
        self.is_complete &= unread == 0 && allowed.contains(&found);
    }

    fn check_suits(&mut self, cards: &[WrittenCard]) {
        let (with, without): (Vec<&WrittenCard>, _) =
            cards.iter().filter(|card| matches!(card.face, Face::Card(_))).partition(|card| card.face.has_suit());
        let (Some(suited), Some(bare)) = (with.first(), without.first()) else { return };
        // The odd one out is the likelier slip.
        self.errors.push(match with.len() < without.len() {
            true => PokerError::MixedSuits { span: suited.span, has: "a suit", other: bare.span, other_has: "none" },
            false => PokerError::MixedSuits { span: bare.span, has: "no suit", other: suited.span, other_has: "one" },
        });
    }

    /// One deck has each card once, and four of each rank.
    fn check_deck(&mut self, cards: &[WrittenCard], suited: bool) {
        let is_mixed = cards.iter().any(|card| card.face.card(suited).is_some_and(|card| !card.has_suit()));
        for (card, first, span) in repeats(cards, suited && !is_mixed) {
            self.errors.push(PokerError::DuplicateCard { card: card.to_string(), first, span });
        }
        let mut seen = [0usize; 15];
        for written in cards.iter().filter(|_| !suited) {
            let Some(rank) = written.face.card(false).map(Card::rank) else { continue };
            seen[usize::from(rank.0)] += 1;
            if seen[usize::from(rank.0)] == HAND {
                self.errors.push(PokerError::FiveOfAKind { rank: rank.plural(), span: written.span });
            }
        }
    }
}

fn best_hand(written: &[WrittenCard], suited: bool) -> Option<Hand> {
    Hand::best_of(&written.iter().map(|card| card.face.card(suited)).collect::<Option<SmallVec<[_; 7]>>>()?)
}

/// The first few suited cards that come again: each with where it first stood, and where it stands again.
fn repeats(cards: &[WrittenCard], suited: bool) -> Vec<(Card, Span, Span)> {
    let mut seen: SmallVec<[(Card, Span); 10]> = SmallVec::new();
    let again = cards.iter().filter_map(|written| {
        let card = written.face.card(suited).filter(|card| card.has_suit())?;
        let first = seen.iter().find(|(known, _)| *known == card).map(|&(_, first)| (card, first, written.span));
        seen.extend(first.is_none().then_some((card, written.span)));
        first
    });
    again.take(MOST_REPORTED).collect()
}
