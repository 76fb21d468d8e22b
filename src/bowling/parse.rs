//! The grammar of `grammar/bowling.bnf`. It never fails: what it cannot read becomes an unknown mark.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while};
use nom::character::complete::{anychar, char, satisfy};
use nom::combinator::{consumed, eof, iterator, not, opt, peek, recognize, value, verify};
use nom::multi::many1_count;
use nom::sequence::{delimited, preceded, terminated};

use super::ast::Spacing;
use super::ast::{Letter, Mark, Marks, Rolls, Symbol, has};
use super::rules::{MOST_BALLS, Pins, Rules};
use super::spacing::{self};
use super::unknown;
use crate::syntax::leaves::{ascii_table, looked_up};
use crate::syntax::text::{is_letter, is_space};
use crate::syntax::tokens::digits;
use crate::syntax::{Parsed, Slice, fail};

/// `<game> ::= <marks> | <counts>`
pub(crate) fn game(source: Slice<'_>, rules: Rules) -> Rolls<'_> {
    let written = marks(source, rules.book().pins);
    let spacing = Spacing::of(&written, rules.book());
    Rolls { source, marks: if spacing == Spacing::Counts { spacing::counts(&written) } else { written }, spacing }
}

/// Every mark of `source`, before it is decided what the separators mean.
pub(super) fn marks(source: Slice<'_>, pins: Pins) -> Marks {
    let mut marks = Marks::with_capacity(source.text.len().min(MOST_BALLS));
    for (starts_field, (text, symbol)) in rolls(source.text, pins) {
        marks.push(Mark { symbol, starts_field, span: source.span_of(text) });
    }
    if let Some(first) = marks.first_mut() {
        first.starts_field = true;
    }
    unknown::joined(marks, source, pins)
}

/// Whether `text` is marks and separators alone, with at least one mark.
pub(super) fn is_marks(text: &str, pins: Pins) -> bool {
    let marks = marks(Slice::new(text), pins);
    !marks.is_empty() && !has(&marks, Symbol::Unknown)
}

/// `<marks> ::= { <separators> <mark> } <separators>`
fn rolls(input: &str, pins: Pins) -> impl Iterator<Item = (bool, (&str, Symbol))> {
    iterator(input, (terminated(separators, not(eof)), consumed(alt((mark(pins), unknown)))))
}

/// `<mark> ::= <five-pin-mark> | <split-after> | <plain> | <split>`
fn mark(pins: Pins) -> impl Fn(&str) -> Parsed<'_, Symbol> {
    move |input| {
        alt((five_pin_mark(pins), split_after(pins).map(Symbol::Split), plain, split.map(Symbol::Split))).parse(input)
    }
}

/// `<five-pin-mark> ::= <five-pin-letter> | <teen>`, under those rules.
fn five_pin_mark(pins: Pins) -> impl Fn(&str) -> Parsed<'_, Symbol> {
    move |input| match pins {
        Pins::Ten => fail(input),
        Pins::Five => alt((letter.map(Symbol::Letter), teen.map(Symbol::Pins))).parse(input),
    }
}

/// `<five-pin-letter> ::= /[HSCALRhscalr]/`
fn letter(input: &str) -> Parsed<'_, Letter> {
    looked_up(|c| Letter::ALL.into_iter().find(|letter| letter.glyph().eq_ignore_ascii_case(&c))).parse(input)
}

/// `<teen> ::= "1" /[0-5]/`. No pin of five-pin is worth 1, so these are never two balls.
fn teen(input: &str) -> Parsed<'_, u8> {
    preceded(char('1'), satisfy(|c| ('0'..='5').contains(&c))).map(|c| 10 + c as u8 - b'0').parse(input)
}

/// `<plain> ::= <digit> | <strike> | "/" | <dash> | <gutter> | <foul>`
fn plain(input: &str) -> Parsed<'_, Symbol> {
    // The CPU cannot predict the next mark, so a table is faster than a branch.
    static ASCII: [Option<Symbol>; 128] = ascii_table!(symbol);
    looked_up(|c| ASCII.get(c as usize).map_or_else(|| symbol(c), |&known| known)).parse(input)
}

const fn symbol(c: char) -> Option<Symbol> {
    match c {
        '0'..='9' => Some(Symbol::Pins(c as u8 - b'0')),
        'X' | 'x' => Some(Symbol::Strike),
        '/' => Some(Symbol::Spare),
        '-' | '–' | '—' | '−' => Some(Symbol::Miss),
        'G' | 'g' => Some(Symbol::Gutter),
        'F' | 'f' => Some(Symbol::Foul),
        _ => None,
    }
}

/// `<split-after> ::= <pins> ( "*" | "S" | "s" )`
///
/// Before a digit, `S` starts the next mark, and in five-pin it is a mark by itself.
fn split_after(rules: Pins) -> impl Fn(&str) -> Parsed<'_, u8> {
    move |input| {
        let letter = verify(terminated(satisfy(|c| matches!(c, 'S' | 's')), not(digits)), |_| rules == Pins::Ten);
        // The `*` or `S` is checked before the digit, because it is rare and so rules out most marks quickly.
        terminated(anychar, alt((char('*'), letter))).map_opt(pins_in).parse(input)
    }
}

/// `<split> ::= ( "S" | "s" ) <pins> | "(" <pins> ")" | <circled>`
fn split(input: &str) -> Parsed<'_, u8> {
    alt((preceded(satisfy(|c| matches!(c, 'S' | 's')), pins), delimited(char('('), pins, char(')')), circled))
        .parse(input)
}

/// `<pins> ::= /[1-9]/`
fn pins(input: &str) -> Parsed<'_, u8> {
    looked_up(pins_in).parse(input)
}

fn pins_in(c: char) -> Option<u8> {
    ('1'..='9').contains(&c).then(|| c as u8 - b'0')
}

/// `<circled> ::= /[①-⑨]/`
fn circled(input: &str) -> Parsed<'_, u8> {
    satisfy(|c| ('①'..='⑨').contains(&c)).map(|c| (u32::from(c) - u32::from('①')) as u8 + 1).parse(input)
}

/// `<separators> ::= { <separator> }`. Gives whether there are any.
fn separators(input: &str) -> Parsed<'_, bool> {
    let signs = || take_while(is_separator);
    let remarks = preceded(peek(char('(')), many1_count((remark, signs())));
    (signs(), opt(remarks)).map(|(signs, remarks): (&str, _)| !signs.is_empty() || remarks.is_some()).parse(input)
}

pub(super) fn is_separator(c: char) -> bool {
    static ASCII: [bool; 128] = ascii_table!(separates);
    ASCII.get(c as usize).copied().unwrap_or_else(|| separates(c))
}

const fn separates(c: char) -> bool {
    is_space(c) || matches!(c, ',' | ';' | '|' | '\n')
}

/// `<remark> ::= "(" <text> <word> <text> ")"`
///
/// Marks in parentheses are not a remark: skipping them would change the score.
pub(super) fn remark(input: &str) -> Parsed<'_, &str> {
    verify(parenthesized, has_word).parse(input)
}

fn has_word(text: &str) -> bool {
    text.split(|c| !is_letter(c)).any(|word| word.chars().count() > 1 && !is_marks(word, Pins::Ten))
}

fn parenthesized(input: &str) -> Parsed<'_, &str> {
    delimited(char('('), take_till(|c| c == '(' || c == ')'), char(')')).parse(input)
}

/// `<unknown>`: recovery from anything else.
fn unknown(input: &str) -> Parsed<'_, Symbol> {
    // `.0` is taken as one unknown mark, so that its zero is not read as a ball.
    value(Symbol::Unknown, alt((parenthesized, tag(".0"), recognize(anychar)))).parse(input)
}

#[cfg(test)]
mod tests {
    use super::Symbol::{Foul, Gutter, Miss, Spare, Split, Strike};
    use super::*;
    use crate::bowling::ast::{fields, span_of, symbols};
    use crate::syntax::whole;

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
        for text in ["8*", "8S", "S8", "s8", "(8)", "⑧"] {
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
    fn an_s_belongs_to_the_digit_after_it_if_there_is_one() {
        let read = |text, pins| symbols(&marks(Slice::new(text), pins)).collect::<Vec<_>>();
        assert_eq!(read("7S/", Pins::Ten), [Split(7), Spare]);
        assert_eq!(read("7S8", Pins::Ten), [Symbol::Pins(7), Split(8)]);
        assert_eq!(read("2S", Pins::Five), [Symbol::Pins(2), Symbol::Letter(Letter::Split)]);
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
