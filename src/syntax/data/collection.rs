//! Values, which nest. One grammar reads them strictly, for a sheet, or leniently, for what was typed by hand.

use std::cell::RefCell;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, one_of};
use nom::combinator::{cond, eof, not, opt, peek};
use nom::multi::{fold_many0, many0_count};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::brackets::{any_opening, starts_pairs, starts_set};
use super::node::{DataKind, DataNode};
use super::scalar::{link, scalar};
use crate::syntax::text::{skip_spaces, taken};
use crate::syntax::tokens::{gap, spaces};
use crate::syntax::{Expected, MAX_NESTING, Parsed, SyntaxError, expect, with_stack};

/// A value, with its key if it has one.
type DataMember<'a> = (Option<DataNode<'a>>, DataNode<'a>);

/// `<value> ::= <collection> | <scalar>`, up to its first mistake.
pub(crate) fn value(input: &str) -> Parsed<'_, DataNode<'_>> {
    DataGrammar::new(Mode::Strict).value(input)
}

/// A value as far as it can be read, and its mistakes. Its parts are its [`DataNode::lenient_children`].
pub(crate) fn lenient_value(input: &str) -> Parsed<'_, (DataNode<'_>, Vec<SyntaxError<'_>>)> {
    let errors = RefCell::new(Vec::new());
    let (rest, node) = DataGrammar::new(Mode::Lenient(&errors)).value(input)?;
    Ok((rest, (node, errors.into_inner())))
}

impl<'a> DataNode<'a> {
    /// A list's items, or a record's values with their keys.
    pub(crate) fn children(self) -> impl Iterator<Item = DataMember<'a>> {
        let grammar = DataGrammar::new(Mode::Strict).deeper();
        let mut unread = if self.is_scalar() { None } else { DataGrammar::new(Mode::Strict).opening(self.text).ok() };
        std::iter::from_fn(move || {
            let (input, brackets) = unread?;
            let (rest, member) = grammar.item(brackets, input).ok()?;
            unread = Some((rest, brackets));
            member
        })
    }

    /// Like [`Self::children`], for a node from [`lenient_value`]. Bad pairs are left out. Either all the members have
    /// a key, or none has.
    pub(crate) fn lenient_children(self) -> Vec<DataMember<'a>> {
        let errors = RefCell::default();
        let grammar = DataGrammar::new(Mode::Lenient(&errors));
        let contents = match self.kind {
            DataKind::Record => ItemKind::Pairs,
            DataKind::List => ItemKind::Values,
            DataKind::Quoted | DataKind::Bare => return Vec::new(),
        };
        let Ok((inside, OpenCollection { closing, .. })) = grammar.opening(self.text) else { return Vec::new() };
        let item = |input| grammar.deeper().item(OpenCollection { closing, contents }, input);
        nom::combinator::iterator(inside, item).flatten().collect()
    }
}

/// The state that the parsers share. Each gets a copy, so a change lasts only until that parser returns.
#[derive(Clone, Copy)]
struct DataGrammar<'g, 'a> {
    mode: Mode<'g, 'a>,
    depth: usize,
}

/// Whether parsing stops at the first mistake, or recovers from it.
#[derive(Clone, Copy)]
enum Mode<'g, 'a> {
    Strict,
    /// Commas may be left out, and braces may hold a set. A bad pair is recorded, and reading goes on at the next.
    Lenient(&'g RefCell<Vec<SyntaxError<'a>>>),
}

/// A list or a record that has been opened.
#[derive(Clone, Copy)]
struct OpenCollection {
    closing: char,
    contents: ItemKind,
}

/// What the items of a collection may be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ItemKind {
    Values,
    Pairs,
    /// Either, in any order, as in a PHP array.
    Mixed,
}

impl<'g, 'a> DataGrammar<'g, 'a> {
    fn new(mode: Mode<'g, 'a>) -> Self {
        Self { mode, depth: 0 }
    }

    fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }

    /// `<value> ::= <collection> | <scalar>`
    fn value(self, input: &'a str) -> Parsed<'a, DataNode<'a>> {
        alt((|input| self.collection(input), scalar)).parse(input)
    }

    /// `<collection> ::= <opening> <gap> [ <item> { <separator> <item> } [ <separator> ] ] <gap> <closing>`. It is a
    /// record if it has keys.
    fn collection(self, input: &'a str) -> Parsed<'a, DataNode<'a>> {
        let (inside, brackets) = self.opening(input)?;
        if self.depth >= MAX_NESTING {
            return Err(SyntaxError::failure(input, Expected::LessNesting));
        }
        let items = fold_many0(
            |input| self.deeper().item(brackets, input),
            || if brackets.contents == ItemKind::Pairs { DataKind::Record } else { DataKind::List },
            |kind, member| if let Some((Some(_key), _)) = member { DataKind::Record } else { kind },
        );
        let (rest, kind) = with_stack(|| terminated(items, |input| self.closing(brackets, input)).parse(inside))?;
        Ok((rest, DataNode { kind, text: taken(input, rest) }))
    }

    /// `<opening> <gap>`
    fn opening(self, input: &'a str) -> Parsed<'a, OpenCollection> {
        let (inside, closing) = any_opening(input)?;
        let contents = match self.mode {
            Mode::Strict if closing == '}' => ItemKind::Pairs,
            Mode::Strict => ItemKind::Mixed,
            // The outermost braces are never a set, so a first key with no `:` or other link is a mistake there.
            Mode::Lenient(_) if self.depth > 0 && starts_set(input) => ItemKind::Values,
            Mode::Lenient(_) if starts_pairs(input) => ItemKind::Pairs,
            Mode::Lenient(_) => ItemKind::Values,
        };
        let lead = if let Mode::Strict = self.mode { gap } else { commas };
        lead.map(|()| OpenCollection { closing, contents }).parse(inside)
    }

    /// `<closing> ::= "]" | "}" | ")"`. The items stop only at this bracket or at the end of the input.
    fn closing(self, brackets: OpenCollection, input: &'a str) -> Parsed<'a, ()> {
        match self.mode {
            Mode::Lenient(errors) if input.is_empty() => {
                // After another mistake, recovery may have skipped the bracket.
                if errors.borrow().is_empty() {
                    errors.borrow_mut().push(SyntaxError { at: input, expected: Expected::ClosingBracket });
                }
                Ok((input, ()))
            }
            _ => expect(Expected::ValueOrClosingBracket, char(brackets.closing)).map(drop).parse(input),
        }
    }

    /// `<item> ::= <member> | <pair>`. It gives nothing for a pair that was skipped.
    fn item(self, brackets: OpenCollection, input: &'a str) -> Parsed<'a, Option<DataMember<'a>>> {
        let goes_on = (not(eof), not(char(brackets.closing)));
        let member = |input| match brackets.contents {
            ItemKind::Values => self.lone_value(input),
            ItemKind::Pairs => self.pair(input),
            ItemKind::Mixed => self.member(input),
        };
        let member = expect(Expected::ValueOrClosingBracket, member);
        match (delimited(goes_on, member, |input| self.separator(brackets, input)).parse(input), self.mode) {
            (Err(nom::Err::Failure(error)), Mode::Lenient(errors))
                if brackets.contents == ItemKind::Pairs && error.expected != Expected::LessNesting =>
            {
                errors.borrow_mut().push(error);
                Ok((next_pair(error.at, input), None))
            }
            (parsed, _) => parsed.map(|(rest, member)| (rest, Some(member))),
        }
    }

    /// `<separator> ::= <gap> "," <gap>`, where the last item needs no comma.
    fn separator(self, brackets: OpenCollection, input: &'a str) -> Parsed<'a, ()> {
        let comma = expect(Expected::CommaOrClosingBracket, alt((char(','), peek(char(brackets.closing)))));
        match self.mode {
            Mode::Strict => (gap, comma, gap).map(drop).parse(input),
            Mode::Lenient(_) => commas(input),
        }
    }

    /// `<member> ::= <value> | <scalar> <gap> <link> <gap> <value>`
    fn member(self, input: &'a str) -> Parsed<'a, DataMember<'a>> {
        let (rest, first) = self.value(input)?;
        let linked = preceded((gap, link, gap), expect(Expected::Value, |input| self.value(input)));
        let member = |second: Option<_>| second.flatten().map_or((None, first), |value| (Some(first), value));
        cond(first.is_scalar(), opt(linked)).map(member).parse(rest)
    }

    /// A value with no key. If a key is found here, it belongs to the enclosing record, so this list was never closed.
    fn lone_value(self, input: &'a str) -> Parsed<'a, DataMember<'a>> {
        let (rest, value) = self.value(input)?;
        if value.is_scalar() && (gap, link).parse(rest).is_ok() {
            return Err(SyntaxError::failure(input, Expected::ClosingBracket));
        }
        Ok((rest, (None, value)))
    }

    /// `<pair> ::= ( <scalar> | <keys> ) <gap> <link> <gap> <value> | "(" <gap> <scalar> <separator> <value> <gap>
    /// ")"`. Only a lenient one has `<keys>`.
    fn pair(self, input: &'a str) -> Parsed<'a, DataMember<'a>> {
        let key = || expect(Expected::Key, scalar);
        let value = || expect(Expected::Value, move |input| self.value(input));
        let linked = separated_pair(key(), (gap, expect(Expected::Symbol(":"), link), gap), value());
        let parts = separated_pair(key(), (gap, expect(Expected::Symbol(","), char(',')), gap), value());
        let tuple = delimited((char('('), gap), parts, (gap, expect(Expected::Symbol(")"), char(')'))));
        let is_lenient = matches!(self.mode, Mode::Lenient(_));
        let shared = separated_pair(cond(is_lenient, keys).map_opt(|keys| keys), (gap, link, gap), value());
        alt((shared, tuple, linked)).map(|(key, value)| (Some(key), value)).parse(input)
    }
}

/// `<keys> ::= <opening> <gap> { <scalar> <commas> } <closing>`: several keys with one value, as in `{("A", "E"): 1}`.
fn keys(input: &str) -> Parsed<'_, DataNode<'_>> {
    let (inside, closing) = any_opening(input)?;
    let (rest, _) = (gap, many0_count((scalar, commas)), char(closing)).parse(inside)?;
    Ok((rest, DataNode { kind: DataKind::List, text: taken(input, rest) }))
}

/// `<commas> ::= <gap> { ( "," | ";" ) <gap> }`
fn commas(input: &str) -> Parsed<'_, ()> {
    (gap, many0_count((one_of(",;"), gap))).map(drop).parse(input)
}

/// Recovery: finds the next pair at or after the mistake `at`, and after the start of the `failed` pair.
fn next_pair<'a>(at: &'a str, failed: &'a str) -> &'a str {
    let starts_pair = |text: &'a str| {
        let tuple = (char('('), spaces, scalar, spaces, char(','));
        alt((tuple.map(drop), (scalar, spaces, link).map(drop))).parse(text).is_ok()
    };
    let after_breaks = at.match_indices([',', '\n']).map(|(index, _)| skip_spaces(&at[index + 1..]));
    let mut places = std::iter::once(at).chain(after_breaks).filter(|text| text.len() < failed.len());
    places.find(|text| starts_pair(text)).unwrap_or(&at[at.len()..])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::whole;

    /// The tree under `node`, in one spelling.
    fn show<'a>(node: DataNode<'a>, children: fn(DataNode<'a>) -> Vec<DataMember<'a>>) -> String {
        let member = |(key, value): DataMember<'a>| match key {
            Some(key) => format!("{}:{}", key.written(), show(value, children)),
            None => show(value, children),
        };
        let inside = children(node).into_iter().map(member).collect::<Vec<_>>().join(" ");
        match node.kind {
            DataKind::List => format!("[{inside}]"),
            DataKind::Record => format!("{{{inside}}}"),
            DataKind::Quoted | DataKind::Bare => node.written().to_owned(),
        }
    }

    fn strictly(text: &str) -> String {
        show(whole(value, text).unwrap(), |node| node.children().collect())
    }

    fn leniently(text: &str) -> (String, Vec<(&str, Expected)>) {
        let (node, errors) = whole(lenient_value, text).unwrap();
        (show(node, DataNode::lenient_children), errors.iter().map(|error| (error.found(), error.expected)).collect())
    }

    #[test]
    fn every_language_gives_the_same_tree() {
        for text in [
            r#"{"a": [1, 2], "b": {"c": null}}"#,
            "{a: (1, 2,), 'b': {c: null},}",
            "array('a' => array(1, 2), // two\n 'b' => ['c' => null])",
            "%{:a => vec![1, 2], # two\n b = {c -> null}}",
        ] {
            assert_eq!(strictly(text), "{a:[1 2] b:{c:null}}");
            assert_eq!(leniently(text), ("{a:[1 2] b:{c:null}}".to_owned(), Vec::new()));
        }
        assert_eq!(strictly("[[], {}, [a, k => v]]"), "[[] {} {a k:v}]");
    }

    #[test]
    fn a_strict_reading_stops_at_the_first_mistake() {
        for (text, at, expected) in [
            ("[1 2]", "2]", Expected::CommaOrClosingBracket),
            ("[1, 2", "", Expected::CommaOrClosingBracket),
            ("[1, 2}", "}", Expected::CommaOrClosingBracket),
            ("[1,", "", Expected::ValueOrClosingBracket),
            ("[1,, 2]", ", 2]", Expected::ValueOrClosingBracket),
            ("{a, b}", ", b}", Expected::Symbol(":")),
            ("{a: }", "}", Expected::Value),
            ("{[a]: 1}", "[a]: 1}", Expected::Key),
            ("['a]", "'a]", Expected::ClosingQuote),
        ] {
            assert_eq!(value(text).unwrap_err(), SyntaxError::failure(at, expected), "{text}");
        }
    }

    #[test]
    fn a_lenient_reading_needs_no_commas() {
        assert_eq!(leniently("{1: %w[A E]\n 2: {D; G},, 3: {}}"), ("{1:[A E] 2:[D G] 3:[]}".to_owned(), Vec::new()));
        assert_eq!(leniently("fromList [(1, 'AE') (2, 'D')]"), ("{1:AE 2:D}".to_owned(), Vec::new()));
    }

    #[test]
    fn a_lenient_reading_goes_on_at_the_next_pair() {
        for (text, tree, found, expected) in [
            ("{1 [A], 2: [D]}", "{2:[D]}", "[", Expected::Symbol(":")),
            ("{1: [A, 2: [D]}", "{2:[D]}", "2", Expected::ClosingBracket),
            ("{1: ['A],\n 2: [D]}", "{2:[D]}", "'", Expected::ClosingQuote),
            ("{t: {1: , 2: [D]}}", "{t:{2:[D]}}", ",", Expected::Value),
            ("[(1 A), (2, D)]", "{2:D}", "A", Expected::Symbol(",")),
            ("{1: [A], 2: [D}", "{1:[A]}", "}", Expected::ValueOrClosingBracket),
            ("{1: [A], 2: [D", "{1:[A] 2:[D]}", "", Expected::ClosingBracket),
        ] {
            assert_eq!(leniently(text), (tree.to_owned(), vec![(found, expected)]), "{text}");
        }
    }

    #[test]
    fn nesting_is_limited() {
        let nested = |depth| "{a: ".repeat(depth) + "1" + &"}".repeat(depth);
        assert!(value(&nested(MAX_NESTING)).is_ok());
        let text = nested(MAX_NESTING + 1);
        for error in [value(&text).unwrap_err(), lenient_value(&text).unwrap_err()] {
            assert_eq!(SyntaxError::inside(error, &text).expected, Expected::LessNesting);
        }
    }
}
