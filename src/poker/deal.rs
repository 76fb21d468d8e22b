//! The evaluator: checks written cards against the deck and the variant, and makes hands of them.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::ast::{Cards, Deal, Face, Labels, Seat, Seating, Suits, WrittenCard};
use super::card::{Card, DECK, HAND, Rank};
use super::error::{PokerError, SizeRule};
use super::hand::Hand;
use super::odds::Draw;
use super::parse::is_range;
use super::showdown::Showdown;
use super::strength::Straights;
use super::variant::{BOARD, POCKET, PokerRules, Variant};
use super::{label, typo};
use crate::syntax::{Slice, Span};

/// At most this many bad cards are reported. With more, the whole entry is wrong, and listing them would not help.
const MOST_REPORTED: usize = 10;

/// The result of an entry: one hand, or a showdown.
#[derive(Debug)]
pub(crate) enum PokerOutcome {
    Hand(Hand),
    Showdown(Showdown),
}

/// Checks one entry's cards, and collects the errors.
#[derive(Debug)]
pub(super) struct Dealer<'a> {
    /// The text that the entry was parsed from.
    pub(super) source: Slice<'a>,
    pub(super) rules: PokerRules,
    pub(super) errors: Vec<PokerError<'a>>,
    /// Whether every card was read and their number is right, though the deck may not allow them.
    pub(super) is_complete: bool,
}

/// A card that is written twice, with both positions.
struct Repeat {
    card: Card,
    first: Span,
    again: Span,
}

impl<'a> Dealer<'a> {
    pub(super) fn new(source: Slice<'a>, rules: PokerRules) -> Self {
        Self { source, rules, errors: Vec::new(), is_complete: true }
    }

    /// `None` if there are errors.
    pub(super) fn deal(&mut self, deal: &Deal<'a>) -> Option<PokerOutcome> {
        if let Some(range) =
            deal.runs().find(|cards| !cards.list.iter().all(WrittenCard::is_known) && is_range(cards.text))
        {
            self.errors.push(PokerError::Range { span: self.source.span_of(range.text) });
            self.is_complete = false;
            return None;
        }
        match deal {
            Deal::Hand(cards) if is_two_hands(cards) => self.showdown(&self.halves(cards)).map(PokerOutcome::Showdown),
            Deal::Hand(cards) => self.hand(cards).map(PokerOutcome::Hand),
            Deal::OnBoard(cards) => self.on_board(cards).map(PokerOutcome::Hand),
            Deal::Showdown(table) => self.showdown(table).map(PokerOutcome::Showdown),
        }
    }

    fn halves(&self, cards: &Cards<'a>) -> Seating<'a> {
        let seat = |half: &[WrittenCard<'a>]| {
            let text = self.source.at(self.span(&half[0]).to(self.span(&half[HAND - 1]))).text;
            Seat { labels: Labels::new(), cards: Cards { text, list: half.into() }, claim: None }
        };
        Seating { seats: cards.list.chunks_exact(HAND).map(seat).collect(), ..Seating::default() }
    }

    fn hand(&mut self, cards: &Cards<'a>) -> Option<Hand> {
        let suits = Suits::of(&cards.list);
        if self.is_miscounted(cards, self.rules.variant.hand_size(suits)) {
            self.report_size(cards, self.rule_for_hand(cards, suits));
        }
        self.check_suits(&cards.list);
        self.check_deck(&cards.list, suits);
        if !self.errors.is_empty() {
            return None;
        }
        Some(whole_hand(cards, suits))
    }

    fn on_board(&mut self, [held, board]: &[Cards<'a>; 2]) -> Option<Hand> {
        let all: Vec<_> = held.list.iter().chain(&board.list).copied().collect();
        let suits = Suits::of(&all);
        let pocket = self.rules.variant.pocket_size();
        if self.is_miscounted(held, pocket..=pocket) {
            self.report_size(held, SizeRule::Pocket(pocket));
        }
        self.check_suits(&all);
        self.check_board(board);
        self.check_deck(&all, suits);
        if !self.errors.is_empty() {
            return None;
        }
        self.warn_of_flushes(board, suits);
        self.rules.variant.play(&faces(&held.list, suits), &faces(&board.list, suits))
    }

    fn warn_of_flushes(&mut self, cards: &Cards<'a>, suits: Suits) {
        if suits == Suits::Omitted {
            self.errors.push(PokerError::NoSuits { span: self.source.span_of(cards.text) });
        }
    }

    /// What a single hand of the wrong size was probably meant to be.
    fn rule_for_hand(&self, cards: &Cards<'a>, suits: Suits) -> SizeRule {
        let found = cards.list.len();
        let suits_holdem = Variant::Holdem.hand_size(Suits::Written).contains(&found);
        match (self.rules.variant, suits) {
            _ if cards.list.iter().any(|card| card.text.eq_ignore_ascii_case("vs")) => SizeRule::NeedsLowerCase,
            _ if found == 2 * HAND => SizeRule::NeedsVersus,
            (Variant::FiveCard, Suits::Written) if suits_holdem => SizeRule::NeedsHoldem,
            (Variant::Omaha, _) => SizeRule::NeedsBoard(Variant::Omaha.pocket_size()),
            (Variant::Holdem, Suits::Omitted) if suits_holdem => SizeRule::NeedsSuits,
            (Variant::Holdem, Suits::Written) => SizeRule::FiveToSeven,
            _ if found == POCKET => SizeRule::NeedsBoardLine,
            _ => SizeRule::Five,
        }
    }

    fn showdown(&mut self, table: &Seating<'a>) -> Option<Showdown> {
        let all = table.cards();
        let suits = Suits::of(&all);
        let has_pockets = self.has_pockets(table);
        self.check_seats(table, suits);
        self.check_suits(&all);
        if let Some(board) = &table.board {
            self.check_board(board);
        }
        if has_pockets {
            self.check_deck(&all, suits);
            self.check_deck_has_enough_cards(table);
        } else {
            // Whole hands may come from several decks.
            table.seats.iter().for_each(|seat| self.check_deck(&seat.cards.list, suits));
        }
        self.errors.truncate(MOST_REPORTED);
        if let Some(error) = self.run_together(table, suits) {
            // The other errors are caused by this one, so drop them.
            self.errors = vec![error];
        }
        if !self.errors.is_empty() {
            return None;
        }

        let name = |seat: &Seat<'a>| label::name(self.source, &seat.labels).map(|name| name.text.into());
        let labels = table.seats.iter().map(name).collect();
        let PokerRules { variant, has_odds } = self.rules;
        if !has_pockets {
            self.check_shared(&all, suits);
            let hands = table.seats.iter().map(|seat| whole_hand(&seat.cards, suits)).collect();
            return Some(Showdown::new(hands, labels, &[], None, has_odds));
        }
        self.warn_of_flushes(table.board.as_deref().unwrap_or(&table.seats[0].cards), suits);
        let dealt = faces(&all, suits);
        let (pockets, board) = dealt.split_at(table.seats.len() * variant.pocket_size());
        let hands =
            pockets.chunks(variant.pocket_size()).map(|pocket| variant.play(pocket, board)).collect::<Option<_>>()?;
        let draw = (board.len() < *BOARD.end()).then(|| Draw { variant, pockets: pockets.into(), board: board.into() });
        Some(Showdown::new(hands, labels, board, draw, has_odds))
    }

    /// Whether each player holds only pocket cards and shares a board. With odds, the board need not be dealt yet.
    fn has_pockets(&self, table: &Seating<'a>) -> bool {
        let is_pocket = |seat: &Seat<'a>| [POCKET, Variant::Omaha.pocket_size()].contains(&seat.cards.list.len());
        let are_all_short = || table.seats.iter().all(|seat| seat.cards.list.len() < HAND);
        table.board.is_some() || (self.rules.has_odds && table.seats.iter().any(is_pocket) && are_all_short())
    }

    fn check_seats(&mut self, table: &Seating<'a>, suits: Suits) {
        let variant = self.rules.variant;
        let pocket = variant.pocket_size();
        // If every player has pocket cards and there is no board, report that once, and not for each player.
        let all_hold = |size| table.seats.iter().all(|seat| seat.cards.list.len() == size);
        let lacks_board = all_hold(pocket) || all_hold(Variant::Omaha.pocket_size());
        let (sizes, rule) = match variant.hand_size(suits) {
            _ if self.has_pockets(table) => (pocket..=pocket, SizeRule::Pocket(pocket)),
            sizes if all_hold(pocket) => (sizes, SizeRule::NeedsBoardOrOdds),
            sizes if lacks_board => (sizes, SizeRule::NeedsOmaha),
            sizes if *sizes.end() > HAND => (sizes, SizeRule::FiveToSeven),
            sizes => (sizes, SizeRule::NeedsBoard(pocket)),
        };
        let mut is_reported = false;
        for seat in &table.seats {
            if self.is_miscounted(&seat.cards, sizes.clone()) && !is_reported {
                self.report_size(&seat.cards, rule);
                is_reported = lacks_board;
            }
        }
    }

    fn check_deck_has_enough_cards(&mut self, table: &Seating<'a>) {
        let most_seats = (DECK - BOARD.end()) / self.rules.variant.pocket_size();
        if let Some(seat) = table.seats.get(most_seats).filter(|_| self.errors.is_empty()) {
            self.errors.push(PokerError::DeckRunsOut { span: self.source.span_of(seat.cards.text) });
        }
    }

    fn check_board(&mut self, board: &Cards<'a>) {
        if self.is_miscounted(board, BOARD) {
            self.errors.push(PokerError::BoardSize { found: board.list.len(), span: self.source.span_of(board.text) });
        }
    }

    /// Finds a hand or a second showdown that would otherwise be read as part of the first showdown.
    fn run_together(&self, table: &Seating<'a>, suits: Suits) -> Option<PokerError<'a>> {
        let held = if self.has_pockets(table) { self.rules.variant.pocket_size() } else { HAND };
        if let Some(label) = label::with_cards(table, held, suits) {
            return Some(PokerError::CardsInLabel { span: self.source.span_of(label) });
        }
        let second = table.excess.or_else(|| label::second_round(table))?;
        Some(PokerError::SecondShowdown { span: self.source.span_of(second) })
    }

    /// Reports unreadable cards. Returns true if the number of cards is wrong, and the unreadable ones do not explain
    /// that.
    fn is_miscounted(&mut self, cards: &Cards<'a>, allowed: RangeInclusive<usize>) -> bool {
        let unknown = || cards.list.iter().filter(|card| !card.is_known());
        let found = cards.list.len();
        let unread = unknown().count();
        for card in unknown().take(MOST_REPORTED) {
            self.errors.push(PokerError::UnknownCard { text: card.text, repair: None, span: self.span(card) });
        }
        self.is_complete &= unread == 0 && allowed.contains(&found);
        if found < *allowed.start() {
            // A word that is not a misspelled rank may be several cards with their gaps left out.
            unknown().all(|card| typo::is_near_rank_word(card.text))
        } else {
            found - unread > *allowed.end()
        }
    }

    fn report_size(&mut self, cards: &Cards<'a>, rule: SizeRule) {
        self.errors.push(PokerError::HandSize { found: cards.list.len(), rule, span: self.source.span_of(cards.text) });
    }

    fn check_suits(&mut self, cards: &[WrittenCard<'a>]) {
        let suited = || cards.iter().filter(|card| card.has_suit());
        let bare = || cards.iter().filter(|card| matches!(card.face, Face::Card(card) if !card.has_suit()));
        let Some((with, without)) = suited().next().zip(bare().next()) else { return };
        // Blame the less common style, which is more likely the typo.
        self.errors.push(if suited().count() < bare().count() {
            PokerError::StraySuit { span: self.span(with), other: self.span(without) }
        } else {
            PokerError::MissingSuit { span: self.span(without), other: self.span(with) }
        });
    }

    /// One deck has each card once, and four of each rank.
    fn check_deck(&mut self, cards: &[WrittenCard<'a>], suits: Suits) {
        if suits == Suits::Omitted {
            return self.check_ranks(cards);
        }
        // Where some suits are missing, `as` may be any ace.
        let is_mixed = cards.iter().any(|card| card.is_known() && !card.fits(suits));
        for Repeat { card, first, again } in self.repeats(cards, if is_mixed { Suits::Omitted } else { suits }) {
            self.errors.push(PokerError::DuplicateCard { card, first, span: again });
        }
    }

    fn check_ranks(&mut self, cards: &[WrittenCard<'a>]) {
        let mut seen = [0usize; Rank::ACE.0 as usize + 1];
        for written in cards {
            let Some(rank) = written.card(Suits::Omitted).map(Card::rank) else { continue };
            seen[usize::from(rank.0)] += 1;
            if seen[usize::from(rank.0)] == HAND {
                self.errors.push(PokerError::FiveOfAKind { rank, span: self.span(written) });
            }
        }
    }

    fn check_shared(&mut self, cards: &[WrittenCard<'a>], suits: Suits) {
        if let [Repeat { card, first, again }, ref others @ ..] = self.repeats(cards, suits)[..] {
            let others = others.iter().map(|repeat| repeat.again).collect();
            self.errors.push(PokerError::SharedCard { card, first, span: again, others });
        }
    }

    /// The first few cards with a suit that are written more than once.
    fn repeats(&self, cards: &[WrittenCard<'a>], suits: Suits) -> Vec<Repeat> {
        let mut seen = 0;
        let mut repeats = Vec::new();
        for written in cards {
            let Some(card) = written.card(suits) else { continue };
            if seen & card.bit() != 0 && repeats.len() < MOST_REPORTED {
                let first = cards.iter().find(|earlier| earlier.card(suits) == Some(card)).unwrap_or(written);
                repeats.push(Repeat { card, first: self.span(first), again: self.span(written) });
            }
            seen |= card.bit();
        }
        repeats
    }

    fn span(&self, card: &WrittenCard<'a>) -> Span {
        self.source.span_of(card.text)
    }
}

/// Ten cards with suits are a showdown without its `vs`.
pub(super) fn is_two_hands(cards: &Cards<'_>) -> bool {
    cards.list.len() == 2 * HAND && Suits::of(&cards.list) == Suits::Written
}

/// The best hand that can be made from `cards` alone, with no board.
fn whole_hand(cards: &Cards<'_>, suits: Suits) -> Hand {
    let cards = faces(&cards.list, suits);
    Hand::best_of(&cards, Straights::of_hand(cards[0]))
}

fn faces(written: &[WrittenCard<'_>], suits: Suits) -> SmallVec<[Card; 16]> {
    written.iter().filter_map(|card| card.card(suits)).collect()
}
