//! The grammar of `grammar/bowling.bnf`. It never fails: what it cannot read becomes an unknown mark.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::{anychar, char, one_of, satisfy};
use nom::combinator::{not, opt, recognize, verify};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded, terminated};

use super::ast::{Mark, Marks, Spacing, Symbol, fields, span_of};
use crate::syntax::tokens::{is_letter, is_space};
use crate::syntax::{Parsed, Slice, Span, fail};

/// With one field a frame, and the tenth's three balls apart, a game has this many fields.
const MOST_FRAME_FIELDS: usize = 12;

/// `<rolls> ::= <separators> <mark> | <rolls> <separators> <mark>`
pub(super) fn rolls(source: Slice<'_>, marks: &mut Marks) -> Spacing {
    read_marks(source, marks);
    // A byte for each mark leaves none for a separator.
    if marks.len() == source.text.len() && marks.len() > 2 {
        return Spacing::Balls;
    }
    let spacing = spacing(source, marks);
    if spacing == Spacing::Counts {
        *marks = fields(marks).map(|field| count(source, field)).collect();
    }
    spacing
}

/// Every mark of `source`, with no view yet on what its separators mean.
pub(super) fn read_marks(source: Slice<'_>, marks: &mut Marks) {
    let mut input = source.text;
    let mut starts_field = true;
    let mut any_unknown = false;
    while !input.is_empty() {
        if let Ok((rest, run)) = plain_run(input) {
            marks.extend(run_marks(source.part(run), starts_field));
            (input, starts_field) = (rest, false);
        } else if let Some(rest) = input.strip_prefix(" ") {
            (input, starts_field) = (rest, true);
        } else if let Ok((rest, (symbol, split))) = mark(input) {
            marks.push(Mark { symbol, split, starts_field, span: source.between(input, rest) });
            (input, starts_field) = (rest, false);
        } else if let Ok((rest, ())) = separator(input) {
            (input, starts_field) = (rest, true);
        } else if let Ok((rest, text)) = unknown(input) {
            marks.push(Mark { symbol: Symbol::UNKNOWN, split: false, starts_field, span: source.span_of(text) });
            (input, starts_field, any_unknown) = (rest, false, true);
        }
    }
    if any_unknown {
        join_words(source, marks);
    }
}

/// What each byte stands for by itself: one look-up in place of an `alt`.
static PLAIN: [Symbol; 256] = {
    let (mut symbols, mut byte) = ([Symbol::UNKNOWN; 256], 0u8);
    while byte.is_ascii() {
        symbols[byte as usize] = match byte.to_ascii_uppercase() {
            b'0'..=b'9' => Symbol(byte - b'0'),
            b'-' | b'G' => Symbol(0),
            b'X' => Symbol::STRIKE,
            b'/' => Symbol::SPARE,
            b'F' => Symbol::FOUL,
            _ => Symbol::UNKNOWN,
        };
        byte += 1;
    }
    symbols
};

/// `<plain> ::= <pins> | "0" | "-" | "G" | "X" | "/" | "F"`
fn plain(input: &str) -> Parsed<'_, Symbol> {
    anychar.map_opt(|c| PLAIN.get(c as usize).copied().filter(|&symbol| symbol != Symbol::UNKNOWN)).parse(input)
}

/// `<plain-run> ::= <plain> [<plain-run>]`, which most games are. A mark before `*` is left for [`split`].
#[inline]
pub(super) fn plain_run(input: &str) -> Parsed<'_, &str> {
    let length = match input.bytes().position(|byte| PLAIN[usize::from(byte)] == Symbol::UNKNOWN) {
        Some(end) => end.saturating_sub(usize::from(input.as_bytes()[end] == b'*')),
        None => input.len(),
    };
    if length == 0 { fail(input) } else { Ok((&input[length..], &input[..length])) }
}

/// The marks of a [`plain_run`].
#[inline]
pub(super) fn run_marks(run: Slice<'_>, starts_field: bool) -> impl Iterator<Item = Mark> {
    let start = run.span().start();
    run.text.bytes().enumerate().map(move |(at, byte)| Mark {
        symbol: PLAIN[usize::from(byte)],
        split: false,
        starts_field: starts_field & (at == 0),
        span: Span::new(start + at, start + at + 1),
    })
}

/// `<mark> ::= <split> | <plain> | "–" | "—" | "−"`, with whether it is a split.
fn mark(input: &str) -> Parsed<'_, (Symbol, bool)> {
    let no_split = alt((plain, one_of("–—−").map(|_| Symbol(0))));
    alt((split.map(|pins| (Symbol(pins), true)), no_split.map(|symbol| (symbol, false)))).parse(input)
}

/// `<split> ::= <pins> "*" | "S" <pins> | "(" <pins> ")" | <circled>`
fn split(input: &str) -> Parsed<'_, u8> {
    let circled = satisfy(|c| ('①'..='⑨').contains(&c)).map(|c| (u32::from(c) - u32::from('①')) as u8 + 1);
    alt((terminated(pins, char('*')), preceded(one_of("Ss"), pins), delimited(char('('), pins, char(')')), circled))
        .parse(input)
}

/// `<pins> ::= "1" | … | "9"`
fn pins(input: &str) -> Parsed<'_, u8> {
    satisfy(|c| ('1'..='9').contains(&c)).map(|c| c as u8 - b'0').parse(input)
}

/// `<separator> ::= <space> | "," | ";" | "|" | <remark>`
fn separator(input: &str) -> Parsed<'_, ()> {
    alt((satisfy(|c| is_space(c) || matches!(c, ',' | ';' | '|' | '\n')).map(drop), remark.map(drop))).parse(input)
}

/// `<remark> ::= "(" <words> ")"`. Marks in parentheses are no remark: skipping them would change the score.
fn remark(input: &str) -> Parsed<'_, &str> {
    let has_word = |text: &str| text.split(|c| !is_letter(c)).any(|word| word.chars().count() > 1 && !is_marks(word));
    delimited(char('('), verify(take_till(|c| c == '(' || c == ')'), has_word), char(')')).parse(input)
}

/// Recovery: at least one character, up to the next mark or separator. Parentheses are taken with what they hold.
fn unknown(input: &str) -> Parsed<'_, &str> {
    let bracketed = recognize((char('('), take_while(|c| c != '(' && c != ')'), char(')')));
    let run = recognize((anychar, many0_count((not(mark), not(separator), anychar))));
    // A decimal point is taken with its digit, which is no ball.
    let decimal = recognize((char('.'), opt(char('0'))));
    alt((bracketed, decimal, run)).parse(input)
}

/// Makes one unknown mark of each stretch of words, whose `g`, `f` and `x` are not balls.
fn join_words(source: Slice<'_>, marks: &mut Marks) {
    let is_word = |field: &[Mark]| {
        let text = source.at(span_of(field)).text;
        text.chars().filter(|&c| is_letter(c) && look_alike(c).is_none() && !"xXfFgG".contains(c)).count() > 1
            && !text.contains(|c: char| c.is_ascii_digit() || c == '/')
    };
    let mut joined = Marks::new();
    let mut after_word = false;
    for field in fields(marks) {
        let word = is_word(field);
        match joined.last_mut() {
            Some(last) if word && after_word => last.span = last.span.to(span_of(field)),
            _ if word => joined.push(Mark { symbol: Symbol::UNKNOWN, span: span_of(field), ..field[0] }),
            _ => joined.extend_from_slice(field),
        }
        after_word = word;
    }
    *marks = joined;
}

/// Tells pin counts from marks, and separated balls from separated frames.
fn spacing(source: Slice<'_>, marks: &[Mark]) -> Spacing {
    let (mut all, mut not_numbers, mut tens, mut longer) = (0, 0, 0, 0);
    let mut last_is_longer = false;
    for field in fields(marks) {
        let text = source.at(field[0].span.to(field[field.len() - 1].span)).text;
        last_is_longer = field.len() > 1 && text != "10";
        all += 1;
        tens += usize::from(text == "10");
        longer += usize::from(last_is_longer);
        not_numbers += usize::from(!text.bytes().all(|byte| byte.is_ascii_digit()) && !matches!(text, "F" | "f"));
    }
    // So many fields can only be balls, even if one of them is damaged or the fill balls are joined.
    let many = all > MOST_FRAME_FIELDS;
    match (not_numbers, longer) {
        (0, 0) => Spacing::Counts,
        (0, _) | (1, 1) if many && !(not_numbers == 1 && last_is_longer) => Spacing::Counts,
        (_, 0) if many && tens > 0 => Spacing::Counts,
        (_, 0) if tens == 0 => Spacing::Balls,
        (_, 1) if many && last_is_longer && tens == 0 => Spacing::Balls,
        _ if all == 1 => Spacing::Balls,
        _ => Spacing::Frames,
    }
}

/// `<count> ::= <digits> | <mark>`: a whole field as one ball.
pub(super) fn count(source: Slice<'_>, field: &[Mark]) -> Mark {
    if let [only] = field {
        return *only;
    }
    let span = span_of(field);
    let text = source.at(span).text;
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
    let symbol = if is_number {
        text.parse().ok().filter(|&pins| pins <= 10).map_or(Symbol::TOO_MANY, Symbol)
    } else {
        Symbol::UNKNOWN
    };
    Mark { symbol, split: false, starts_field: true, span }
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

/// Whether `text` is marks and separators alone, with at least one mark.
pub(crate) fn is_marks(mut text: &str) -> bool {
    let mut any = false;
    loop {
        if let Ok((rest, _)) = mark(text) {
            (text, any) = (rest, true);
        } else if let Ok((rest, ())) = separator(text) {
            text = rest;
        } else {
            return any && text.is_empty();
        }
    }
}

/// How many characters of `text` are marks, or look like one. Letters within ordinary words do not count.
pub(crate) fn marks_in(text: &str) -> usize {
    let source = Slice::new(text);
    let mut marks = Marks::new();
    read_marks(source, &mut marks);
    let explained = |mark: &Mark| {
        let characters = source.at(mark.span).text.chars();
        characters.filter(|&c| mark.symbol != Symbol::UNKNOWN || look_alike(c).is_some()).count()
    };
    let in_field = |field: &[Mark]| {
        let written = source.at(span_of(field)).text;
        let is_word = written.chars().all(|c| is_letter(c) && c != 'X' && look_alike(c) != Some('X'));
        let has_unknown = field.iter().any(|mark| mark.symbol == Symbol::UNKNOWN);
        if is_word && has_unknown && !written.contains("xx") { 0 } else { field.iter().map(explained).sum() }
    };
    fields(&marks).map(in_field).sum()
}
