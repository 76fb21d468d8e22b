//! Text that has no node in the tree, read with the grammar's leaf parsers: the keywords, operators and comments
//! between the nodes, and all of a broken statement.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::char;
use nom::combinator::{recognize, value};

use super::expression::{additive, comparator, lambda_head, multiplicative};
use super::primary::number;
use super::recover::after_text;
use super::token::{KEYWORDS, is_reserved, keyword, name, word};
use crate::sheet::GameKind;
use crate::syntax::text::skip_spaces;
use crate::syntax::tokens::spaces;
use crate::syntax::{Parsed, Slice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::script) enum TextPiece {
    Keyword,
    Operator,
    Comment,
    Number,
    Text,
    /// The quoted part of `bowling "…"`.
    Literal,
    Name,
    /// After `let`, `fn` or `for`.
    NewName,
    Parameter,
    Field,
}

/// The pieces of `source`, in order. Brackets, commas and strange characters are left out.
pub(in crate::script) fn pieces(source: Slice<'_>) -> impl Iterator<Item = (Slice<'_>, TextPiece)> {
    let mut input = source.text;
    // The last piece, or the last character that is not a piece.
    let mut previous = "";
    let mut parameters_end = 0;
    std::iter::from_fn(move || {
        loop {
            input = input.trim_start();
            let first = input.chars().next()?;
            let start = source.span_of(input).start();
            if start >= parameters_end
                && let Ok((_, head)) = alt((recognize(lambda_head), function_head)).parse(input)
            {
                parameters_end = start + head.len();
            }
            let (rest, piece) = match piece(input, previous) {
                Some((rest, TextPiece::Name)) if start < parameters_end => (rest, Some(TextPiece::Parameter)),
                Some((rest, piece)) => (rest, Some(piece)),
                None => (&input[first.len_utf8()..], None),
            };
            previous = &input[..input.len() - rest.len()];
            input = rest;
            if let Some(piece) = piece {
                return Some((source.part(previous), piece));
            }
        }
    })
}

/// `"fn " <name> "(" <names>`
fn function_head(input: &str) -> Parsed<'_, &str> {
    recognize((keyword("fn"), spaces, name, spaces, char('('), take_till(|c| ")(={\n".contains(c)))).parse(input)
}

fn piece<'a>(input: &'a str, previous: &str) -> Option<(&'a str, TextPiece)> {
    if input.starts_with('"') {
        return Some((after_text(input), if starts_literal(previous) { TextPiece::Literal } else { TextPiece::Text }));
    }
    if let Ok((rest, word)) = word(input) {
        return Some((rest, word_piece(previous, word, rest)));
    }
    let comment = (char('#'), take_till(|c| c == '\n'));
    let operator = alt((tag("=>"), recognize(alt((comparator, additive, multiplicative))), tag("=")));
    alt((value(TextPiece::Comment, comment), value(TextPiece::Number, number), value(TextPiece::Operator, operator)))
        .parse(input)
        .ok()
}

fn word_piece(previous: &str, word: &str, rest: &str) -> TextPiece {
    let next = skip_spaces(rest);
    match previous {
        "." if rest.starts_with('(') => TextPiece::Name,
        "." => TextPiece::Field,
        "{" | "," if next.starts_with(':') => TextPiece::Field,
        _ if KEYWORDS.contains(&word) || is_reserved(word) => TextPiece::Keyword,
        _ if starts_literal(word) && next.starts_with('"') => TextPiece::Keyword,
        "let" | "fn" | "for" => TextPiece::NewName,
        _ => TextPiece::Name,
    }
}

fn starts_literal(word: &str) -> bool {
    GameKind::ALL.into_iter().any(|game| game != GameKind::Words && game.name() == word)
}
