//! The grammar of `grammar/bowling.bnf`. It never fails: what it cannot read becomes an unknown mark.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::character::complete::{anychar, char, none_of, one_of, satisfy};
use nom::combinator::{consumed, eof, not, opt, peek, recognize, value, verify};
use nom::multi::{fold_many0, fold_many1, many0_count, many1_count};
use nom::sequence::{delimited, preceded, terminated};
use smallvec::smallvec;

use super::ast::{Letter, Mark, Marks, Symbol};
use super::rules::Pins;
use crate::syntax::tokens::{is_letter, is_space};
use crate::syntax::{Parsed, Slice, whole};

/// Every mark of `source`, with no view yet on what its separators mean.
pub(super) fn marks(source: Slice<'_>, pins: Pins) -> Marks {
    rolls(source, pins, source.text).map(|(_, marks)| marks).unwrap_or_default()
}

/// Whether `text` is marks and separators alone, with at least one mark.
pub(super) fn is_marks(text: &str, pins: Pins) -> bool {
    whole(preceded(separators, many1_count((mark(pins), separators))), text).is_some()
}

/// `<rolls> ::= <separators> ( <field> <separators> )*`
fn rolls<'a>(source: Slice<'a>, pins: Pins, input: &'a str) -> Parsed<'a, Marks> {
    let append = |mut marks: Marks, field: Marks| {
        marks.extend_from_slice(&field);
        marks
    };
    let field = |input| field(source, pins, input);
    preceded(separators, fold_many0(terminated(field, separators), Marks::new, append)).parse(input)
}

/// `<field> ::= <prose> | ( <mark> | <unknown> )+`
fn field<'a>(source: Slice<'a>, pins: Pins, input: &'a str) -> Parsed<'a, Marks> {
    let one_unknown =
        |text| smallvec![Mark { symbol: Symbol::Unknown, starts_field: true, span: source.span_of(text) }];
    let push = |mut marks: Marks, (text, symbol)| {
        marks.push(Mark { symbol, starts_field: marks.is_empty(), span: source.span_of(text) });
        marks
    };
    let marks = fold_many1(consumed(alt((mark(pins), unknown(pins)))), Marks::new, push);
    alt((prose(pins).map(one_unknown), marks)).parse(input)
}

/// `<mark> ::= <split> | <plain>`, and `<five-pin-mark> ::= <letter> | <teen> | <split> | <plain>`
fn mark(pins: Pins) -> impl Fn(&str) -> Parsed<'_, Symbol> {
    move |input| match pins {
        Pins::Ten => alt((split.map(Symbol::Split), plain)).parse(input),
        Pins::Five => {
            alt((letter.map(Symbol::Letter), teen.map(Symbol::Pins), split.map(Symbol::Split), plain)).parse(input)
        }
    }
}

/// `<letter> ::= "H" | "S" | "C" | "A" | "L" | "R"`, in any case.
fn letter(input: &str) -> Parsed<'_, Letter> {
    anychar.map_opt(|c| Letter::ALL.into_iter().find(|letter| letter.glyph().eq_ignore_ascii_case(&c))).parse(input)
}

/// `<teen> ::= "10" | … | "15"`. No pin of five-pin is worth 1, so these are never two balls.
fn teen(input: &str) -> Parsed<'_, u8> {
    preceded(char('1'), one_of("012345")).map(|c| 10 + c as u8 - b'0').parse(input)
}

/// `<plain> ::= <digit> | <strike> | "/" | <dash> | <gutter> | <foul>`
fn plain(input: &str) -> Parsed<'_, Symbol> {
    let symbol = |c| match c {
        '0'..='9' => Some(Symbol::Pins(c as u8 - b'0')),
        'X' | 'x' => Some(Symbol::Strike),
        '/' => Some(Symbol::Spare),
        '-' | '–' | '—' | '−' => Some(Symbol::Miss),
        'G' | 'g' => Some(Symbol::Gutter),
        'F' | 'f' => Some(Symbol::Foul),
        _ => None,
    };
    anychar.map_opt(symbol).parse(input)
}

/// `<split> ::= <pins> "*" | "S" <pins> | "(" <pins> ")" | <circled>`
fn split(input: &str) -> Parsed<'_, u8> {
    alt((terminated(pins, char('*')), preceded(one_of("Ss"), pins), delimited(char('('), pins, char(')')), circled))
        .parse(input)
}

/// `<pins> ::= "1" | … | "9"`
fn pins(input: &str) -> Parsed<'_, u8> {
    satisfy(|c| ('1'..='9').contains(&c)).map(|c| c as u8 - b'0').parse(input)
}

/// `<circled> ::= "①" | … | "⑨"`
fn circled(input: &str) -> Parsed<'_, u8> {
    satisfy(|c| ('①'..='⑨').contains(&c)).map(|c| (u32::from(c) - u32::from('①')) as u8 + 1).parse(input)
}

/// `<separators> ::= <separator>*`
fn separators(input: &str) -> Parsed<'_, usize> {
    many0_count(separator).parse(input)
}

/// `<separator> ::= <space> | "," | ";" | "|" | <remark>`
fn separator(input: &str) -> Parsed<'_, &str> {
    alt((recognize(satisfy(|c| is_space(c) || matches!(c, ',' | ';' | '|' | '\n'))), remark)).parse(input)
}

/// `<remark> ::= "(" <text> <word> <text> ")"`
///
/// Marks in parentheses are no remark: skipping them would change the score.
fn remark(input: &str) -> Parsed<'_, &str> {
    let has_word =
        |text: &str| text.split(|c| !is_letter(c)).any(|word| word.chars().count() > 1 && !is_marks(word, Pins::Ten));
    verify(parenthesized, has_word).parse(input)
}

fn parenthesized(input: &str) -> Parsed<'_, &str> {
    delimited(char('('), take_till(|c| c == '(' || c == ')'), char(')')).parse(input)
}

/// `<prose> ::= <prose-field> ( <separators> <prose-field> )*`: recovery from words, whose `g`, `f` and `x` are not balls.
fn prose(pins: Pins) -> impl Fn(&str) -> Parsed<'_, &str> {
    move |input| recognize((prose_field(pins), many0_count((separators, prose_field(pins))))).parse(input)
}

/// `<prose-field>`: a whole field with no digit or `/`, and with two letters that are nothing like a mark.
fn prose_field(pins: Pins) -> impl Fn(&str) -> Parsed<'_, &str> {
    let own = if pins == Pins::Five { "xXfFgGHSCALR" } else { "xXfFgG" };
    let is_foreign = move |&c: &char| is_letter(c) && !own.contains(c) && look_alike(c).is_none();
    move |input| {
        let characters = recognize(many1_count((not(separator), none_of("0123456789/"))));
        let whole_field = terminated(characters, peek(alt((eof, separator))));
        verify(whole_field, |text: &str| text.chars().filter(is_foreign).count() > 1).parse(input)
    }
}

/// `<unknown>`: recovery from anything else, up to the next mark or separator.
fn unknown(pins: Pins) -> impl Fn(&str) -> Parsed<'_, Symbol> {
    move |input| {
        // A decimal point is taken with its zero, which is no ball.
        let decimal = recognize((char('.'), opt(char('0'))));
        let run = recognize(many1_count((not(mark(pins)), not(separator), anychar)));
        value(Symbol::Unknown, preceded(not(separator), alt((parenthesized, decimal, run)))).parse(input)
    }
}

/// The mark that `c` is easily mistaken for.
pub(super) fn look_alike(c: char) -> Option<char> {
    match c {
        'O' | 'o' | 'О' | 'о' | 'Ο' | 'ο' => Some('0'),
        'l' | 'I' | 'І' => Some('1'),
        '×' | '✕' | '✖' | '✗' | '╳' | 'Х' | 'х' | 'Χ' | 'χ' | 'Ｘ' | 'ｘ' => Some('X'),
        '\\' | '⁄' | '∕' | '／' => Some('/'),
        '_' | '‐' | '‑' | '‒' | '－' => Some('-'),
        '０'..='９' => char::from_digit(u32::from(c) - u32::from('０'), 10),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::Symbol::{Foul, Gutter, Miss, Spare, Split, Strike};
    use super::*;
    use crate::bowling::ast::{fields, span_of, symbols};

    fn unknowns(text: &str) -> Vec<&str> {
        marks(Slice::new(text), Pins::Ten)
            .iter()
            .filter(|mark| mark.is_unknown())
            .map(|mark| &text[mark.span.range()])
            .collect()
    }

    #[test]
    fn each_spelling_of_a_mark() {
        let read: Vec<_> = symbols(&marks(Slice::new("xX/07-–—−gGfF"), Pins::Ten)).collect();
        assert_eq!(
            read,
            [
                Strike,
                Strike,
                Spare,
                Symbol::Pins(0),
                Symbol::Pins(7),
                Miss,
                Miss,
                Miss,
                Miss,
                Gutter,
                Gutter,
                Foul,
                Foul
            ]
        );
        for text in ["8*", "S8", "s8", "(8)", "⑧"] {
            assert_eq!(whole(mark(Pins::Ten), text), Some(Split(8)), "{text}");
        }
    }

    #[test]
    fn five_pin_has_letters_and_teens() {
        let read: Vec<_> = symbols(&marks(Slice::new("S2h132"), Pins::Five)).collect();
        let [split, headpin] = [Letter::Split, Letter::Headpin].map(Symbol::Letter);
        assert_eq!(read, [split, Symbol::Pins(2), headpin, Symbol::Pins(13), Symbol::Pins(2)]);
    }

    #[test]
    fn what_is_no_mark() {
        for text in ["", "S", "S0", "0*", "X*", "(0)", "(10)", "(8", "⑩", "O", "10", " "] {
            assert_eq!(whole(mark(Pins::Ten), text), None, "{text}");
        }
    }

    #[test]
    fn separators_part_fields() {
        let text = " X,7/ ;| 9-(so close)S8/\t";
        let marks = marks(Slice::new(text), Pins::Ten);
        let written: Vec<_> = fields(&marks).map(|field| &text[span_of(field).range()]).collect();
        assert_eq!(written, ["X", "7/", "9-", "S8/"]);
    }

    #[test]
    fn marks_in_parentheses_are_no_remark() {
        assert_eq!(unknowns("X (left the 7-10) (XX) (7 2) ()"), ["(XX)", "(7 2)", "()"]);
    }

    #[test]
    fn what_cannot_be_read_is_kept_in_its_place() {
        assert_eq!(unknowns("9O 7?!/ 9.0 (8"), ["O", "?!", ".0", "("]);
        assert_eq!(unknowns("X great game, fox cub 7/ flag"), ["great game", "o", "cub", "la"]);
    }

    #[test]
    fn marks_alone() {
        assert_eq!(
            ["X 7/", " (8), ", "", " ,", "X?"].map(|text| is_marks(text, Pins::Ten)),
            [true, true, false, false, false]
        );
    }
}
