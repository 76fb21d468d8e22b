//! Finds the strength of the best five of up to seven cards. No other code ranks hands. It uses bit sets of ranks.

use super::card::{Card, HAND, Rank};
use super::category::Category;

/// A set of ranks, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Ranks(u16);

/// Some cards, in no order.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Holding {
    /// The ranks that it has at least once, twice, three times and four times: four sets of 16 bits.
    times: u64,
    /// The [`Card::bit`] of each.
    suited: u64,
    /// How many cards each suit has, one byte for each suit. The lowest byte counts cards with no suit.
    sizes: u64,
}

/// Whether straights count. They do not for five cards with no suits and no board, as in the Tainix exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Straights {
    Count,
    DoNotCount,
}

/// A hand's strength, ordered as hands are. Of two equal-sized rank sets, the greater has the higher card where they
/// first differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Strength {
    pub(super) category: Category,
    /// The ranks that make the category. Of a straight, only the highest.
    main: Ranks,
    /// The kickers, or a full house's pair.
    rest: Ranks,
}

impl Straights {
    /// The setting for a hand that has no board and contains `card`.
    pub(super) fn of_hand(card: Card) -> Self {
        if card.has_suit() { Self::Count } else { Self::DoNotCount }
    }
}

impl Ranks {
    const NONE: Self = Self(0);

    fn of(rank: Rank) -> Self {
        Self(1 << rank.0)
    }

    /// The set at `index` among the four that are packed in `sets`.
    fn within(sets: u64, index: usize) -> Self {
        Self((sets >> (16 * index)) as u16)
    }

    fn has(self, rank: Rank) -> bool {
        self.0 & Self::of(rank).0 != 0
    }

    fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    fn highest(self, count: usize) -> Self {
        let without_lowest = |ranks: u16, _| ranks & (ranks - 1);
        Self((count..self.len()).fold(self.0, without_lowest))
    }

    fn descending(self) -> impl Iterator<Item = Rank> {
        Rank::all().rev().filter(move |&rank| self.has(rank))
    }

    /// The top rank of the highest straight. An ace also counts as the rank below the two.
    fn straight(self) -> Option<Self> {
        let all = self.0 | u16::from(self.has(Rank::ACE)) << 1;
        let tops = all & all << 1 & all << 2 & all << 3 & all << 4;
        (tops != 0).then(|| Self(tops).highest(1))
    }
}

impl Holding {
    pub(super) fn of(cards: &[Card]) -> Self {
        Self::default().with_all(cards)
    }

    pub(super) fn with_all(self, cards: &[Card]) -> Self {
        cards.iter().fold(self, |holding, &card| holding.with(card))
    }

    pub(super) fn with(mut self, card: Card) -> Self {
        let rank = Ranks::of(card.rank()).0;
        // Add the rank to the first set, and to each set whose previous set already had it.
        let in_each_set = u64::from(rank) * 0x0001_0001_0001_0001;
        self.times |= in_each_set & (self.times << 16 | u64::from(rank));
        self.suited |= card.bit();
        self.sizes += 1 << (8 * card.suit_number());
        self
    }

    /// The suit that it has five of, with their ranks.
    fn flush(&self) -> Option<(u8, Ranks)> {
        let suit = (1..=4).find(|&suit| usize::from(self.sizes.to_le_bytes()[suit]) >= HAND)?;
        Some((suit as u8, Ranks::within(self.suited, suit - 1)))
    }

    pub(super) fn flush_suit(&self) -> Option<u8> {
        self.flush().map(|(suit, _)| suit)
    }

    pub(super) fn strength(&self, straights: Straights) -> Strength {
        let at_least = |times: usize| Ranks::within(self.times, times - 1);
        let (all, pairs, triples, fours) = (at_least(1), at_least(2), at_least(3), at_least(4));
        let alone = |category, main| Strength { category, main, rest: Ranks::NONE };
        let with_kickers = |category, main, count| Strength { category, main, rest: all.without(main).highest(count) };
        // Seven cards that contain a flush cannot also contain a full house or four of a kind.
        if let Some((_, suited)) = self.flush() {
            let flush = alone(Category::Flush, suited.highest(HAND));
            return suited.straight().map_or(flush, |top| alone(Category::StraightFlush, top));
        }
        if fours != Ranks::NONE {
            with_kickers(Category::FourOfAKind, fours, 1)
        } else if triples != Ranks::NONE && pairs.has_several() {
            let main = triples.highest(1);
            Strength { category: Category::FullHouse, main, rest: pairs.without(main).highest(1) }
        } else if let Some(top) = all.straight().filter(|_| straights == Straights::Count) {
            alone(Category::Straight, top)
        } else if triples != Ranks::NONE {
            with_kickers(Category::ThreeOfAKind, triples, 2)
        } else if pairs == Ranks::NONE {
            alone(Category::HighCard, all.highest(HAND))
        } else if pairs.has_several() {
            with_kickers(Category::TwoPair, pairs.highest(2), 1)
        } else {
            with_kickers(Category::Pair, pairs, 3)
        }
    }
}

impl Strength {
    /// The ranks that decide between two hands of a category, the most important first.
    pub(super) fn ranks(self) -> impl Iterator<Item = Rank> {
        self.main.descending().chain(self.rest.descending())
    }

    /// How many cards of `rank` are played.
    pub(super) fn cards_of(self, rank: Rank) -> usize {
        let (of_main, of_rest) = match self.category {
            Category::Straight | Category::StraightFlush => {
                let is_below_top = |place: u8| self.main.0 >> place & 0b11111 != 0;
                return usize::from(is_below_top(rank.0) || (rank == Rank::ACE && is_below_top(1)));
            }
            Category::HighCard | Category::Flush => (1, 1),
            Category::Pair | Category::TwoPair => (2, 1),
            Category::ThreeOfAKind => (3, 1),
            Category::FullHouse => (3, 2),
            Category::FourOfAKind => (4, 1),
        };
        of_main * usize::from(self.main.has(rank)) + of_rest * usize::from(self.rest.has(rank))
    }
}
