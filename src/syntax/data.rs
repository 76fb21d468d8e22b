//! Data as programs print it: JSON, and the arrays of PHP, JavaScript, Python and Ruby. See `grammar/data.bnf`.
//!
//! A [`Node`] is only its text, and finds its children by parsing that again. So a document of any size needs no
//! tree, and every value keeps its position.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while, take_while1};
use nom::character::complete::{char, one_of};
use nom::combinator::{eof, not, opt, verify};
use nom::multi::{many_m_n, many0};
use nom::sequence::{delimited, preceded};

use super::tokens::{digits, is_space, skip_gaps, spaces, spaces1, taken};
use super::{Expected, MAX_NESTING, Parsed, SyntaxError, expect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    List,
    Record,
    Quoted,
    /// A number, `null`, or another word.
    Bare,
}

/// A value that parsed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<'a> {
    pub(crate) kind: Kind,
    pub(crate) text: &'a str,
}

impl<'a> Node<'a> {
    pub(crate) fn is_scalar(self) -> bool {
        matches!(self.kind, Kind::Quoted | Kind::Bare)
    }

    /// A list's items, or a record's values with their keys.
    pub(crate) fn children(self) -> impl Iterator<Item = (Option<Self>, Self)> {
        let mut input = if self.is_scalar() { "" } else { opening(self.text).map_or("", |(rest, _)| rest) };
        std::iter::from_fn(move || {
            let (rest, child) = member(skip_gaps(input), 0).ok()?;
            input = skip_gaps(rest).trim_start_matches(',');
            Some(child)
        })
    }

    /// A scalar as it stands in the document, without its quotes.
    pub(crate) fn written(self) -> &'a str {
        let mut characters = self.text.chars();
        if self.kind == Kind::Quoted {
            characters.next();
            characters.next_back();
        }
        characters.as_str()
    }

    /// What a scalar says: no escapes, and nothing for `null`.
    pub(crate) fn content(self) -> Cow<'a, str> {
        match self.written() {
            "null" | "None" | "nil" | "undefined" if self.kind == Kind::Bare => Cow::Borrowed(""),
            written if self.kind == Kind::Quoted && written.contains('\\') => serde_json::from_str(self.text)
                .map_or_else(|_| written.replace("\\'", "'").replace("\\/", "/").into(), Cow::Owned),
            written => Cow::Borrowed(written),
        }
    }
}

/// `<assignment> ::= [ "const " | "let " | "var " ] [ "$" ] <name> " = "`, with any type between.
pub(crate) fn assignment(input: &str) -> Parsed<'_, ()> {
    let name = || take_while1(|c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '@' | '.'));
    let php = opt((tag("<?php"), gap));
    let annotation = opt((spaces, char(':'), take_till(|c| c == '=' || c == '\n')));
    (php, not(digits), name(), many_m_n(0, 2, (spaces1, name())), annotation, spaces, char('='), not(char('>')), gap)
        .map(drop)
        .parse(input)
}

/// The lists and records at the top of a document.
pub(crate) fn document(text: &str) -> Result<Vec<Node<'_>>, nom::Err<SyntaxError<'_>>> {
    let top = expect(Expected::ListOrRecord, verify(value, |node| node.kind != Kind::Bare));
    let end = (gap, take_while(|c| c == ';' || c == ','), opt(tag("?>")), gap);
    let statement = delimited((not(eof), opt(assignment)), top, end);
    preceded(gap, many0(statement)).parse(text).map(|(_, nodes)| nodes)
}

/// Whether `head`, which may be cut short, starts a document.
pub(crate) fn starts_document(head: &str) -> bool {
    match (gap, opt(assignment), opening).parse(head) {
        // Bare cards or balls in brackets are a line like any other.
        Ok((inside, (_, None, ']'))) => {
            let is_closed_on_its_line = inside.lines().next().is_some_and(|line| line.contains(']'));
            !is_closed_on_its_line || skip_gaps(inside).starts_with(['"', '\'', '“', '‘', '[', '{', ']'])
        }
        Ok((inside, (.., '}'))) => inside.contains([':', '=']) || skip_gaps(inside).starts_with(['"', '}']),
        other => other.is_ok(),
    }
}

fn gap(input: &str) -> Parsed<'_, ()> {
    Ok((skip_gaps(input), ()))
}

/// `<value> ::= <list> | <record> | <quoted> | <bare>`
pub(crate) fn value(input: &str) -> Parsed<'_, Node<'_>> {
    nested(input, 0)
}

/// An opening bracket, giving the one that closes it.
pub(crate) fn opening(input: &str) -> Parsed<'_, char> {
    alt((char('[').map(|_| ']'), char('{').map(|_| '}'), tag("array(").map(|_| ')'))).parse(input)
}

fn nested(input: &str, depth: usize) -> Parsed<'_, Node<'_>> {
    let Ok((mut rest, closing)) = opening(input) else { return scalar(input) };
    if depth >= MAX_NESTING {
        return Err(SyntaxError::failure(input, Expected::LessNesting));
    }
    let mut kind = if closing == '}' { Kind::Record } else { Kind::List };
    loop {
        rest = skip_gaps(rest);
        if let Some(rest) = rest.strip_prefix(closing) {
            return Ok((rest, Node { kind, text: taken(input, rest) }));
        }
        let (after, (key, _)) =
            expect(Expected::ValueOrClosingBracket, |input| member(input, depth + 1)).parse(rest)?;
        match key {
            Some(_) => kind = Kind::Record,
            None if closing == '}' => return Err(SyntaxError::failure(skip_gaps(after), Expected::Symbol(":"))),
            None => {}
        }
        rest = skip_gaps(after);
        if !rest.starts_with(closing) {
            (rest, _) = expect(Expected::CommaOrClosingBracket, char(',')).parse(rest)?;
        }
    }
}

/// `<member> ::= <value> | <scalar> ( ":" | "=>" ) <value>`
fn member(input: &str, depth: usize) -> Parsed<'_, (Option<Node<'_>>, Node<'_>)> {
    let (rest, first) = nested(input, depth)?;
    match alt((tag::<_, _, SyntaxError<'_>>(":"), tag("=>"))).parse(skip_gaps(rest)) {
        Ok((rest, _)) if first.is_scalar() => expect(Expected::Value, |input| nested(input, depth))
            .map(|value| (Some(first), value))
            .parse(skip_gaps(rest)),
        _ => Ok((rest, (None, first))),
    }
}

fn scalar(input: &str) -> Parsed<'_, Node<'_>> {
    let bare = take_while1(|c: char| !is_space(c) && !"\n,:=[]{}()\"'#;".contains(c));
    alt((quoted.map(|text| Node { kind: Kind::Quoted, text }), bare.map(|text| Node { kind: Kind::Bare, text })))
        .parse(input)
}

/// `<quoted> ::= '"' <text> '"' | "'" <text> "'"`, on one line, where `\` escapes a character.
fn quoted(input: &str) -> Parsed<'_, &str> {
    let (inside, opening) = one_of("\"'“‘").parse(input)?;
    let closing = match opening {
        '“' => '”',
        '‘' => '’',
        straight => straight,
    };
    let mut characters = inside.chars();
    while let Some(c) = characters.next().filter(|&c| c != '\n') {
        if c == closing {
            return Ok((characters.as_str(), taken(input, characters.as_str())));
        } else if c == '\\' {
            characters.next();
        }
    }
    Err(SyntaxError::failure(input, Expected::ClosingQuote))
}
