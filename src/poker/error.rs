use miette::Diagnostic;
use thiserror::Error;

use super::parse::{near_rank_word, rank};
use crate::diagnostic::{IntoProblem, character_name, count, quote};
use crate::syntax::{Slice, Span};

#[derive(Debug, Error, Diagnostic)]
pub(crate) enum PokerError {
    /// `valt`
    #[error("{} is not a card", quote(text))]
    #[diagnostic(code(poker::unknown_card), help("{help}"))]
    UnknownCard {
        text: String,
        help: String,
        fix: Option<String>,
        #[label(primary, "not a card")]
        span: Span,
    },

    /// `3 4 5 6`
    #[error("this {what} has {}", count(*found, "card"))]
    #[diagnostic(code(poker::card_count), help("{help}"))]
    CardCount {
        what: &'static str,
        found: usize,
        help: &'static str,
        #[label(primary, "{}", count(*found, "card"))]
        span: Span,
    },

    /// `roi roi roi roi roi`
    #[error("there are five {rank}")]
    #[diagnostic(code(poker::five_of_a_kind), help("a deck has four of each rank; one of these is another card"))]
    FiveOfAKind {
        rank: String,
        #[label(primary, "the fifth")]
        span: Span,
    },

    /// `Qc 10c 7c 6c Qc`
    #[error("{card} is dealt twice")]
    #[diagnostic(code(poker::duplicate_card), help("a deck has each card once; check the rank and suit of both"))]
    DuplicateCard {
        card: String,
        #[label("first here")]
        first: Span,
        #[label(primary, "again here")]
        span: Span,
    },

    /// The same card in two whole hands, which takes two decks.
    #[error("{card} is in two hands")]
    #[diagnostic(code(poker::shared_card), severity(Warning), help("that is only right with several decks"))]
    SharedCard {
        card: String,
        #[label("first here")]
        first: Span,
        #[label(primary, "again here")]
        span: Span,
        #[label(collection, "also shared")]
        others: Vec<Span>,
    },

    /// `Kd Qs 7h 7c 2`
    #[error("some cards have a suit and some do not")]
    #[diagnostic(code(poker::mixed_suits), help("give every card a suit (`s`, `h`, `d`, `c` or ♠♥♦♣), or none"))]
    MixedSuits {
        has: &'static str,
        other_has: &'static str,
        #[label(primary, "this has {has}")]
        span: Span,
        #[label("this has {other_has}")]
        other: Span,
    },
}

impl PokerError {
    pub(super) fn unknown_card(written: Slice<'_>) -> Self {
        let text = written.text;
        let suggest = |card: &str| (format!("did you mean `{card}`?"), Some(card.to_owned()));
        let after_rank = rank(text).map_or("", |(rest, _)| rest);
        let foreign = text.chars().find(|&c| c.is_alphabetic() && !c.is_ascii() && text.chars().count() <= 3);
        let (help, fix) = match (text, near_rank_word(text), foreign) {
            (_, Some(word), _) => suggest(word),
            ("1" | "14", ..) => ("the ace is `A` or `as`".to_owned(), None),
            ("11" | "12" | "13", ..) => {
                ("above `10` come `J`, `Q` and `K`, or `valet`, `dame` and `roi`".to_owned(), None)
            }
            ("1O" | "1o" | "lO" | "l0" | "I0", ..) => suggest("10"),
            (.., Some(c)) => {
                let fix: Option<String> = text.chars().map(latin_twin).collect();
                let advice = fix.as_ref().map_or(String::new(), |fix| format!("; write `{fix}`"));
                (format!("`{c}` is {}{advice}", character_name(c)), fix)
            }
            _ if matches!(after_rank, "p" | "P" | "t" | "T" | "k" | "K" | "co" | "ca") => {
                // No fix: whoever writes French suits also means something else by `c`.
                (
                    "suit letters are English: `s` for pique, `h` for cœur, `d` for carreau, `c` for trèfle".to_owned(),
                    None,
                )
            }
            _ => (
                "a card is `2` to `10`, `J Q K A` or `valet dame roi as`, then perhaps a suit: `s h d c` or ♠♥♦♣"
                    .to_owned(),
                None,
            ),
        };
        Self::UnknownCard { text: text.to_owned(), help, fix, span: written.span() }
    }
}

/// The ASCII character that `c` looks like.
fn latin_twin(c: char) -> Option<char> {
    match c {
        'с' | 'С' => Some('c'),
        'ѕ' | 'Ѕ' => Some('s'),
        'А' | 'а' | 'Α' => Some('A'),
        'К' | 'к' | 'Κ' | '\u{212a}' => Some('K'),
        'Т' | 'Τ' => Some('T'),
        'Н' | 'Η' => Some('h'),
        _ => c.is_ascii().then_some(c),
    }
}

impl IntoProblem for PokerError {
    fn fix(&self) -> Option<(Span, String)> {
        match self {
            Self::UnknownCard { span, fix, .. } => Some((*span, fix.clone()?)),
            _ => None,
        }
    }
}
