//! What can be wrong with cards, and with the claims about them.

use miette::Diagnostic;
use thiserror::Error;

use super::card::{Card, Rank};
use super::hand::Hand;
use super::showdown::Showdown;
use super::typo::Typo;
use crate::diagnostic::{Advice, IntoProblem, Setting, count, quote, whose};
use crate::syntax::Span;

/// A mistake in the cards. Most variants are documented by an input that causes them.
#[derive(Debug, Error, Diagnostic)]
pub(super) enum PokerError<'a> {
    /// `valt`
    #[error("{} is not a card", quote(text))]
    #[diagnostic(code(poker::unknown_card), help("{}", Typo::of(text)))]
    UnknownCard {
        text: &'a str,
        repair: Option<String>,
        #[label(primary, "not a card")]
        span: Span,
    },

    /// `3 4 5 6`
    #[error("this hand has {}", count(*found, "card"))]
    #[diagnostic(code(poker::card_count))]
    HandSize {
        found: usize,
        #[help]
        rule: SizeRule,
        #[label(primary, "{}", count(*found, "card"))]
        span: Span,
    },

    /// `As Kd vs Qs Qd on 2c 3c`
    #[error("this board has {}", count(*found, "card"))]
    #[diagnostic(code(poker::card_count), help("a board has 3, 4 or 5 cards"))]
    BoardSize {
        found: usize,
        #[label(primary, "{}", count(*found, "card"))]
        span: Span,
    },

    /// Twelve hands of Omaha, and no board.
    #[error("these hands leave too few cards for the board")]
    #[diagnostic(code(poker::card_count), help("a deck has 52 cards, and the board takes 5"))]
    DeckRunsOut {
        #[label(primary, "one hand too many")]
        span: Span,
    },

    /// `roi roi roi roi roi`
    #[error("there are five {}", rank.plural())]
    #[diagnostic(code(poker::five_of_a_kind), help("a deck has four of each rank; one of these is another card"))]
    FiveOfAKind {
        rank: Rank,
        #[label(primary, "the fifth")]
        span: Span,
    },

    /// `Qc 10c 7c 6c Qc`
    #[error("{card} is dealt twice")]
    #[diagnostic(code(poker::duplicate_card), help("a deck has each card once; check the rank and suit of both"))]
    DuplicateCard {
        card: Card,
        #[label("one is here")]
        first: Span,
        #[label(primary, "the other is here")]
        span: Span,
    },

    /// The same card in two whole hands, which takes two decks.
    #[error("{card} is in two hands")]
    #[diagnostic(code(poker::shared_card), severity(Warning), help("that is only right with several decks"))]
    SharedCard {
        card: Card,
        #[label("one is here")]
        first: Span,
        #[label(primary, "the other is here")]
        span: Span,
        #[label(collection, "also shared")]
        others: Vec<Span>,
    },

    /// `AK vs QQ on J T Q 2 3`
    #[error("without suits, kata cannot see a flush")]
    #[diagnostic(
        code(poker::no_suits),
        severity(Warning),
        help("straights count, and nobody is given a flush; add the suits to be sure")
    )]
    NoSuits {
        #[label(primary, "no suits")]
        span: Span,
    },

    /// `Kd Qs 7h 7c 2`
    #[error("some cards have a suit and some do not")]
    #[diagnostic(code(poker::mixed_suits), help("give every card a suit (`s`, `h`, `d`, `c` or ♠♥♦♣), or none"))]
    MissingSuit {
        #[label(primary, "this has no suit")]
        span: Span,
        #[label("this has one")]
        other: Span,
    },

    /// `Kd Q 7 7 2`
    #[error("some cards have a suit and some do not")]
    #[diagnostic(code(poker::mixed_suits), help("give every card a suit (`s`, `h`, `d`, `c` or ♠♥♦♣), or none"))]
    StraySuit {
        #[label(primary, "this has a suit")]
        span: Span,
        #[label("this has none")]
        other: Span,
    },

    /// `Ana: As Kd vs Bo: Ks Qh Cy: 2s 2d on …`
    #[error("there are cards in this label")]
    #[diagnostic(code(poker::run_together), help("put `vs` between hands, and give each showdown a line of its own"))]
    CardsInLabel {
        #[label(primary, "read as a name")]
        span: Span,
    },

    /// `AKs vs QQ+`
    #[error("ranges are not supported")]
    #[diagnostic(code(poker::unsupported), help("give each player's exact cards, such as `Ah Kh` for `AKs`"))]
    Range {
        #[label(primary, "a range of hands")]
        span: Span,
    },

    #[error("{file} is a poker hand history, and those are not supported")]
    #[diagnostic(
        code(poker::unsupported),
        help("write each showdown on a line, such as `Ana: Ah Kh vs Bo: Qs Qd on 2h 7h Jc`")
    )]
    HandHistory { file: &'a str },

    /// `AK vs QQ on 2 3 4 vs JJ`, `Black: … White: … Black: … White: …`
    #[error("there seem to be two showdowns on this line")]
    #[diagnostic(code(poker::run_together), help("give each showdown a line of its own, with its board last"))]
    SecondShowdown {
        #[label(primary, "the first has ended before this")]
        span: Span,
    },
}

/// Why a hand has the wrong number of cards. It displays as advice.
#[derive(Clone, Copy, Debug, Error)]
pub(super) enum SizeRule {
    #[error("a hand has five cards")]
    Five,
    #[error(
        "a hand has five cards; two cards need a line `Board: …` with the players' lines, and no empty line between"
    )]
    NeedsBoardLine,
    #[error("a hand has five cards, or six or seven to choose from")]
    FiveToSeven,
    #[error("a hand has five cards")]
    NeedsHoldem,
    #[error("to choose the best five, each card needs a suit")]
    NeedsSuits,
    #[error("a hand has five cards; put `vs` between two hands")]
    NeedsVersus,
    #[error(
        "for a showdown give each player as many cards, or write `vs` in lower case; `Vs` may be the jack of spades"
    )]
    NeedsLowerCase,
    #[error("each hand has five cards, or {0} with a board after `on`, as in `… on 2c 7d Jh`")]
    NeedsBoard(usize),
    #[error("add the board, as in `… on 2c 7d Jh`")]
    NeedsBoardOrOdds,
    #[error("four cards each are Omaha, which needs a board")]
    NeedsOmaha,
    #[error("with a board, each player holds {}", count(*.0, "card"))]
    Pocket(usize),
}

impl PokerError<'_> {
    pub(super) fn is_warning(&self) -> bool {
        self.severity() == Some(miette::Severity::Warning)
    }
}

impl IntoProblem for PokerError<'_> {
    fn advice(&self) -> Vec<Advice> {
        let odds = Advice::new("for each hand's chance before the board", [Setting::Odds]);
        match self {
            Self::HandSize { rule: SizeRule::NeedsHoldem, .. } => {
                vec![Advice::new("to play the best five of these", [Setting::Rules("holdem")])]
            }
            Self::HandSize { rule: SizeRule::NeedsBoardOrOdds, .. } => vec![odds],
            Self::HandSize { rule: SizeRule::NeedsOmaha, .. } => {
                vec![Advice::new("to play it", [Setting::Rules("omaha")]), odds]
            }
            _ => Vec::new(),
        }
    }

    fn fix(&self) -> Option<(Span, String)> {
        match self {
            Self::UnknownCard { span, repair, .. } => Some((*span, repair.clone()?)),
            _ => None,
        }
    }
}

/// Whether to offer the true value in place of a wrong claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ClaimBlame {
    /// The claim is the likeliest mistake, so a fix is offered.
    Claim,
    ClaimOrCards,
}

/// A claim about a hand or a showdown that is wrong or unreadable.
#[derive(Debug, Error, Diagnostic)]
pub(super) enum HandClaimError<'a> {
    /// `3 3 3 roi roi = 20`
    #[error("{} score is written as {written}, but the cards give {} ({})", whose(*name), hand.score(), hand.name())]
    #[diagnostic(code(sheet::wrong_claim), help("correct the score, or check the cards"))]
    Points {
        name: Option<&'a str>,
        written: u64,
        hand: Hand,
        blame: ClaimBlame,
        #[label(primary, "should be {}", hand.score())]
        span: Span,
    },

    /// `3 3 3 roi roi = pair`
    #[error("{} hand is written as {}, but the cards give {}", whose(*name), quote(written), hand.name())]
    #[diagnostic(code(sheet::wrong_claim), help("correct the category, or check the cards"))]
    Category {
        name: Option<&'a str>,
        written: &'a str,
        hand: Hand,
        blame: ClaimBlame,
        #[label(primary, "should be {}", hand.category().words())]
        span: Span,
    },

    /// `2 3 4 5 6 = straight`
    #[error("{} hand is written as {}, but the cards give {}", whose(*name), quote(written), hand.name())]
    #[diagnostic(code(sheet::wrong_claim), help("without suits there are no flushes, and straights only on a board"))]
    NoSuits {
        name: Option<&'a str>,
        written: &'a str,
        hand: Hand,
        #[label(primary, "should be {}", hand.category().words())]
        span: Span,
    },

    /// `Ana: AK vs Bo: QQ on 2 3 4 = Ana`
    #[error("the winner is written as {}, but {showdown}", quote(written))]
    #[diagnostic(code(sheet::wrong_claim), help("write the winner's name or position, or `tie`; or check the cards"))]
    Winner {
        written: &'a str,
        showdown: &'a Showdown,
        #[label(primary, "should be {}", showdown.result())]
        span: Span,
    },

    /// `3 3 3 roi roi (lucky)`
    #[error("{} is not a score or a category", quote(written))]
    #[diagnostic(
        code(sheet::wrong_claim),
        help("write points, or a category such as `two pair` or `brelan`; a comment goes after `#`")
    )]
    Unreadable {
        written: &'a str,
        #[label(primary, "not a score or a category")]
        span: Span,
    },

    #[error("{} is not a category", quote(written))]
    #[diagnostic(code(sheet::wrong_claim), help("write one such as `two pair` or `brelan`"))]
    NoCategory {
        written: &'a str,
        #[label(primary, "this")]
        span: Span,
    },

    /// `Ana: = 5O`
    #[error("{} is not a score", quote(written))]
    #[diagnostic(code(sheet::wrong_claim), help("a score is a whole number; leave it empty if no hand was played"))]
    NotAScore {
        written: &'a str,
        #[label(primary, "not a score")]
        span: Span,
    },
}

impl IntoProblem for HandClaimError<'_> {
    fn right_value(&self) -> Option<String> {
        match self {
            Self::Points { hand, .. } => Some(hand.score().to_string()),
            Self::Category { hand, .. } | Self::NoSuits { hand, .. } => Some(hand.category().words()),
            _ => None,
        }
    }

    fn fix(&self) -> Option<(Span, String)> {
        match self {
            Self::Points { blame: ClaimBlame::Claim, hand, span, .. } => Some((*span, hand.score().to_string())),
            Self::Category { blame: ClaimBlame::Claim, hand, span, .. } => Some((*span, hand.category().words())),
            _ => None,
        }
    }
}
