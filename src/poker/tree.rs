//! The nodes of an entry's tree.

use super::ast::{Cards, Deal, PokerEntry, Suits, WrittenCard};
use super::card::{Card, HAND};
use super::deal::is_two_hands;
use super::parse;
use crate::syntax::{Kind, Span};

impl PokerEntry<'_> {
    pub(crate) fn is_showdown(&self) -> bool {
        match &self.deal {
            Deal::Hand(cards) => is_two_hands(cards),
            Deal::OnBoard(_) => false,
            Deal::Showdown(_) => true,
        }
    }

    /// The nodes, parents before their children. A card's node has its value.
    pub(crate) fn nodes(&self) -> Vec<(Kind, Span, Option<Card>)> {
        let source = self.source;
        let mut outer = Vec::new();
        let mut add = |kind, text| outer.push((kind, source.part(text).trim().span()));
        if self.is_showdown() {
            add(Kind::Showdown, source.text);
        }
        match &self.deal {
            Deal::Hand(cards) if is_two_hands(cards) => {
                for half in cards.list.chunks_exact(HAND) {
                    let text = source.at(source.span_of(half[0].text).to(source.span_of(half[HAND - 1].text))).text;
                    [Kind::Seat, Kind::Hand].into_iter().for_each(|kind| add(kind, text));
                }
            }
            Deal::Hand(cards) => add(Kind::Hand, cards.text),
            Deal::OnBoard(cards) => {
                [Kind::Hand, Kind::Board].into_iter().zip(&**cards).for_each(|(kind, cards)| add(kind, cards.text))
            }
            Deal::Showdown(table) => {
                table.titles.iter().for_each(|title| add(Kind::Title, title));
                for seat in &table.seats {
                    let parts = seat.labels.iter().chain(&seat.claim).map(|part| source.span_of(part));
                    add(Kind::Seat, source.at(parts.fold(source.span_of(seat.cards.text), Span::to)).text);
                    seat.labels.iter().for_each(|label| add(Kind::Label, label));
                    add(Kind::Hand, seat.cards.text);
                    seat.claim.into_iter().for_each(|claim| add(Kind::Claim, claim));
                }
                table.board.iter().for_each(|board| add(Kind::Board, board.text));
                table.excess.into_iter().for_each(|excess| add(Kind::Unknown, excess));
            }
        }
        for claim in &self.claims {
            let is_read = self.is_showdown() || parse::claim(claim).is_some();
            add(if is_read { Kind::Claim } else { Kind::Unknown }, claim);
        }

        let cards: Vec<WrittenCard<'_>> = self.deal.runs().flat_map(|Cards { list, .. }| list).copied().collect();
        let suits = Suits::of(&cards);
        let cards = cards.iter().map(|written| {
            let card = written.card(suits);
            (if card.is_some() { Kind::Card } else { Kind::Unknown }, source.span_of(written.text), card)
        });
        outer.into_iter().map(|(kind, span)| (kind, span, None)).chain(cards).collect()
    }
}
