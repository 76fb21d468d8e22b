//! The grammar of layouts, as `grammar/layout.bnf` gives it. Each line is read by itself, so all mistakes are found.

use std::cell::RefCell;

use encoding_rs::Encoding;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_while1};
use nom::character::complete::{anychar, char, one_of};
use nom::combinator::{consumed, eof, opt, recognize, rest, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::{fold_many0, many0, separated_list1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{Err, IResult, Parser};

use super::ast::{ColumnName, ColumnStatement, KeySource, Layout, LayoutTable, QuotedText, Range, Rule};
use super::error::{LayoutError, WantedText};
use super::role::{Key, Named, Role};
use crate::sheet::cell::{Meaning, header_word};
use crate::sheet::formats::Format;
use crate::syntax::text::{is_space, skip_spaces, taken};
use crate::syntax::{Kind, Slice, Span};

/// Where a parser stopped, and what it wanted there.
struct LayoutStop<'a> {
    at: &'a str,
    wanted: WantedText,
}

type LayoutParsed<'a, T> = IResult<&'a str, T, LayoutStop<'a>>;

impl<'a> ParseError<&'a str> for LayoutStop<'a> {
    fn from_error_kind(at: &'a str, _: ErrorKind) -> Self {
        Self { at, wanted: WantedText::Statement }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

/// One parsed line of a layout.
enum LayoutStatement {
    Rule(Rule),
    Table(LayoutTable),
    Columns(ColumnStatement),
    Key(Key, KeySource),
}

/// `<layout> ::= { [ <rule> ] <end> } { <table> }`. A rule may also stand among the tables.
pub(crate) fn parse(text: &str) -> (Layout, Vec<LayoutError>) {
    layout(LayoutGrammar(Slice::new(text), &RefCell::default()))
}

/// The nodes of a layout's tree, parents before their children.
pub(crate) fn nodes(text: &str) -> Vec<(Kind, Span)> {
    let (source, nodes) = (Slice::new(text), RefCell::default());
    layout(LayoutGrammar(source, &nodes));
    let mut tables: Vec<(Kind, Span)> = Vec::new();
    for &(kind, span) in nodes.borrow().iter() {
        match (kind, tables.last_mut()) {
            (Kind::TableStart, _) => tables.push((Kind::Table, span)),
            (Kind::Columns | Kind::TableKey, Some((_, table))) => *table = table.to(span),
            _ => {}
        }
    }
    tables.into_iter().chain(nodes.into_inner()).collect()
}

fn layout(grammar: LayoutGrammar<'_, '_>) -> (Layout, Vec<LayoutError>) {
    let text = grammar.0.text;
    let (mut layout, mut errors) = (Layout::default(), Vec::new());
    for line in text.lines().map(skip_spaces) {
        match (grammar.line(line), layout.tables.last_mut()) {
            (Ok((_, None)), _) | (Err(Err::Incomplete(_)), _) => {}
            (Ok((_, Some(LayoutStatement::Rule(rule)))), _) => layout.rules.push(rule),
            (Ok((_, Some(LayoutStatement::Table(table)))), _) => layout.tables.push(table),
            (Ok((_, Some(LayoutStatement::Columns(columns)))), Some(table)) => {
                let span = grammar.0.span_of(line);
                table.columns.push(columns);
                if table.is_without_header && table.headers().next().is_some() {
                    table.columns.pop();
                    errors.push(LayoutError::HeaderWithoutHeader { span });
                }
            }
            (Ok((_, Some(LayoutStatement::Key(key, source)))), Some(table)) => table.keys.push((key, source)),
            (Ok(_), None) => {
                // Report this only once, since the lines below it would all have the same mistake.
                errors.extend(errors.is_empty().then(|| LayoutError::OutsideTable { span: grammar.0.span_of(line) }));
                layout.tables.push(LayoutTable::default());
            }
            (Err(Err::Error(stop) | Err::Failure(stop)), _) => {
                grammar.1.borrow_mut().push((Kind::Unknown, grammar.0.part(line).trim().span()));
                errors.push(LayoutError::syntax(grammar.0.part(stop.at), stop.wanted));
            }
        }
    }
    (layout, errors)
}

/// The parsers' state: the whole text, from which spans are calculated, and the nodes read so far.
#[derive(Clone, Copy)]
struct LayoutGrammar<'g, 'a>(Slice<'a>, &'g RefCell<Vec<(Kind, Span)>>);

impl<'a> LayoutGrammar<'_, 'a> {
    /// Makes a node of what `parser` reads. If it fails, the nodes inside are dropped.
    fn node<T>(
        self,
        kind: Kind,
        mut parser: impl Parser<&'a str, Output = T, Error = LayoutStop<'a>>,
    ) -> impl FnMut(&'a str) -> LayoutParsed<'a, T> {
        move |input| {
            let place = self.1.borrow().len();
            let parsed = parser.parse(input);
            match parsed {
                Ok((rest, _)) => {
                    self.1.borrow_mut().insert(place, (kind, self.0.part(taken(input, rest)).trim().span()))
                }
                Err(_) => self.1.borrow_mut().truncate(place),
            }
            parsed
        }
    }

    /// `<line> ::= [ <columns> | <table-key> | <rule> ] <end>`
    fn line(self, input: &'a str) -> LayoutParsed<'a, Option<LayoutStatement>> {
        let given = verify((named, |input| self.value(input)), |(key, value)| *key != Key::Game || is_number(value));
        let statement = alt((
            self.node(Kind::TableKey, alt(((named, from_source), given)))
                .map(|(key, source)| LayoutStatement::Key(key, source)),
            self.node(Kind::Rule, |input| self.rule(input)).map(LayoutStatement::Rule),
            self.node(Kind::TableStart, |input| self.table_start(input)).map(LayoutStatement::Table),
            self.node(Kind::Columns, |input| self.columns(input)).map(LayoutStatement::Columns),
        ));
        let end = || alt((eof, self.node(Kind::Comment, comment)));
        let statement = terminated(expect(WantedText::Statement, statement), expect(WantedText::End, end()));
        let place = self.1.borrow().len();
        alt((end().map(|_| None), statement.map(Some)))
            .parse(input)
            .inspect_err(|_| self.1.borrow_mut().truncate(place))
    }

    /// `<rule> ::= <format-rule> | <list> <texts> | "row" <texts> "is" <row-role> | <lines-rule>`
    fn rule(self, input: &'a str) -> LayoutParsed<'a, Rule> {
        let text = || move |input| self.text(input);
        let texts = || move |input| self.texts(input);
        let separator = alt((
            phrase("aligned").map(|()| Format::Aligned),
            text().map_opt(|text| Format::with_separator(&text.value)),
        ));
        let encoding = text().map_opt(|label| Encoding::for_label_no_replacement(label.value.as_bytes()));
        let sheets = opt(preceded(phrase("in sheet"), texts())).map(Option::unwrap_or_default);
        alt((
            preceded(phrase("game"), one_named()).map(Rule::Game),
            preceded(phrase("separator"), expect(WantedText::Separator, separator)).map(Rule::Separator),
            preceded(phrase("encoding"), expect(WantedText::Encoding, encoding)).map(Rule::Encoding),
            (named, texts()).map(|(list, texts)| Rule::List(list, texts)),
            (phrase("row"), texts(), word("is"), one_named()).map(|(_, labels, _, role)| Rule::Row(labels, role)),
            (phrase("lines take"), word("bowler from title")).map(|_| Rule::NamedLines),
            (phrase("lines"), sheets, word("hold"), one_named())
                .map(|(_, sheets, _, lines)| Rule::Lines(sheets, lines)),
        ))
        .parse(input)
    }

    /// `<table-start> ::= "table" [ "in sheet" <texts> ] [ "of" <text> ] [ "without header" | "with" <texts> ]`
    fn table_start(self, input: &'a str) -> LayoutParsed<'a, LayoutTable> {
        let texts_after = |words| opt(preceded(phrase(words), move |input| self.texts(input)));
        let path = opt(preceded(phrase("of"), expect(WantedText::Text, |input| self.text(input))));
        let (rest, (_, sheets, path, without, with)) =
            (phrase("table"), texts_after("in sheet"), path, opt(phrase("without header")), texts_after("with"))
                .parse(input)?;
        let (sheets, with) = (sheets.unwrap_or_default(), with.unwrap_or_default());
        Ok((rest, LayoutTable { sheets, path, with, is_without_header: without.is_some(), ..LayoutTable::default() }))
    }

    /// `<columns> ::= <range> { "," <range> } "is" <role> { "," <binding> }`
    fn columns(self, input: &'a str) -> LayoutParsed<'a, ColumnStatement> {
        let range = |input| self.node(Kind::Range, |input| self.range(input))(input);
        let (input, first) = range(input)?;
        let (input, others) = many0(preceded(sign(","), expect(WantedText::Column, range))).parse(input)?;
        let (input, (role, numbers)) =
            preceded(word("is"), expect(WantedText::Role, self.node(Kind::Role, role))).parse(input)?;
        let (input, bound) =
            many0(preceded(sign(","), self.node(Kind::Binding, |input| self.binding(input)))).parse(input)?;
        let keys = numbers.into_iter().map(|(key, number)| (key, KeySource::Given(number.to_string()))).chain(bound);
        Ok((input, ColumnStatement { ranges: [first].into_iter().chain(others).collect(), role, keys: keys.collect() }))
    }

    /// `<range> ::= <column> [ ".." [ <column> ] ]`
    fn range(self, input: &'a str) -> LayoutParsed<'a, Range> {
        let column = || {
            alt((
                (move |input| self.text(input)).map(ColumnName::Header),
                self.node(Kind::Letters, letters).map(ColumnName::Letters),
            ))
        };
        let range = |(first, last)| match last {
            Some(last) => Range::Between(first, last),
            None => Range::One(first),
        };
        (column(), opt(preceded(sign(".."), opt(column())))).map(range).parse(input)
    }

    /// `<binding> ::= <key> ( "from" <source> | <value> )`
    fn binding(self, input: &'a str) -> LayoutParsed<'a, (Key, KeySource)> {
        (one_named(), expect(WantedText::Value, alt((from_source, |input| self.value(input))))).parse(input)
    }

    /// `<value> ::= <number> | <text>`
    fn value(self, input: &'a str) -> LayoutParsed<'a, KeySource> {
        let number = self.node(Kind::Number, token(take_while1(|c: char| c.is_ascii_digit()))).map(str::to_owned);
        alt((number, (|input| self.text(input)).map(|text| text.value))).map(KeySource::Given).parse(input)
    }

    /// `<texts> ::= <text> { "," <text> }`
    fn texts(self, input: &'a str) -> LayoutParsed<'a, Vec<QuotedText>> {
        separated_list1(sign(","), expect(WantedText::Text, |input| self.text(input))).parse(input)
    }

    /// `<text> ::= ( '"' | "“" ) { /[^"”\\\n\r\x00]/ | /\\[^\n\r\x00]/ } ( '"' | "”" )`
    fn text(self, input: &'a str) -> LayoutParsed<'a, QuotedText> {
        let escape = preceded(char('\\'), recognize(anychar)).map(|escaped| match escaped {
            "t" => "\t",
            "n" => "\n",
            other => other,
        });
        let content = fold_many0(alt((is_not("\"”\\"), escape)), String::new, |text, part| text + part);
        let (rest, (written, value)) = consumed(preceded(one_of("\"“"), content)).parse(input)?;
        let unclosed =
            |_: Err<LayoutStop<'_>>| Err::Failure(LayoutStop { at: input, wanted: WantedText::ClosingQuote });
        let (rest, quote) = token(recognize(one_of("\"”"))).parse(rest).map_err(unclosed)?;
        let span = self.0.span_of(written).to(self.0.span_of(quote));
        self.1.borrow_mut().push((Kind::Text, span));
        Ok((rest, QuotedText { value, span }))
    }
}

/// Whether a value is a number. `game 3` gives a key, but `game "bowling"` is a mistyped `game bowling` rule.
fn is_number(value: &KeySource) -> bool {
    matches!(value, KeySource::Given(value) if value.parse::<u64>().is_ok())
}

/// `"from" <source>`
fn from_source(input: &str) -> LayoutParsed<'_, KeySource> {
    preceded(phrase("from"), one_named()).parse(input)
}

/// `<role> ::= <key> | <game-role> | <sum-role> | <league-role> | <list-role> | <card-role> | <tile-role> | "skipped"`,
/// or a role as `--columns` spells it.
fn role(input: &str) -> LayoutParsed<'_, (Role, Vec<(Key, usize)>)> {
    let of_option = name.map_opt(|name| if name == "_" { Some(Meaning::Other) } else { header_word(name) });
    alt((named.map(|role| (role, Vec::new())), of_option.map(Role::of))).parse(input)
}

/// `<letters> ::= /[A-Z]{1,3}/`, as a spreadsheet names its columns.
fn letters(input: &str) -> LayoutParsed<'_, usize> {
    let capitals = verify(name, |name: &str| name.len() <= 3 && name.bytes().all(|byte| byte.is_ascii_uppercase()));
    capitals.map(|name| name.bytes().fold(0, |sum, byte| sum * 26 + usize::from(byte - b'A') + 1) - 1).parse(input)
}

/// `<comment> ::= "#" /[^\n\r\x00]*/`
fn comment(input: &str) -> LayoutParsed<'_, &str> {
    preceded(char('#'), rest).parse(input)
}

/// One of the phrases that spell a `T`.
fn named<T: Named>(input: &str) -> LayoutParsed<'_, T> {
    let found = T::NAMES.iter().find_map(|(words, value)| Some((phrase(words)(input).ok()?.0, value.clone())));
    found.ok_or(Err::Error(LayoutStop::from_error_kind(input, ErrorKind::Alt)))
}

/// Like [`named`], but if no phrase matches, that is an error which lists them.
fn one_named<'a, T: Named>() -> impl Parser<&'a str, Output = T, Error = LayoutStop<'a>> {
    expect(WantedText::OneOf(|| T::NAMES.iter().map(|(name, _)| *name).collect()), named)
}

fn word<'a>(wanted: &'static str) -> impl Parser<&'a str, Output = (), Error = LayoutStop<'a>> {
    expect(WantedText::Word(wanted), phrase(wanted))
}

/// These words, in any case and spacing.
fn phrase<'a>(words: &'static str) -> impl Fn(&'a str) -> LayoutParsed<'a, ()> {
    move |input| {
        let next =
            |(input, ()), word| verify(name, |name: &str| name.eq_ignore_ascii_case(word)).map(drop).parse(input);
        words.split(' ').try_fold((input, ()), next)
    }
}

fn name(input: &str) -> LayoutParsed<'_, &str> {
    token(take_while1(|c: char| c.is_alphanumeric() || c == '-' || c == '_')).parse(input)
}

fn sign<'a>(wanted: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = LayoutStop<'a>> {
    token(tag(wanted))
}

/// `parser`, and the spaces around it.
fn token<'a, T>(
    parser: impl Parser<&'a str, Output = T, Error = LayoutStop<'a>>,
) -> impl Parser<&'a str, Output = T, Error = LayoutStop<'a>> {
    let spaces = || opt(take_while1(is_space));
    delimited(spaces(), parser, spaces())
}

/// Commits to `parser`, and names what was expected if it does not match.
fn expect<'a, T>(
    wanted: WantedText,
    mut parser: impl Parser<&'a str, Output = T, Error = LayoutStop<'a>>,
) -> impl FnMut(&'a str) -> LayoutParsed<'a, T> {
    move |at| match parser.parse(at) {
        Err(Err::Error(_)) => Err(Err::Failure(LayoutStop { at, wanted })),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Problem;

    const EVERYTHING: &str = r#"game bowling
separator "\t"
encoding "windows-1251"
skip sheet "Dues", "Say \"hi\""
read sheet "Week 1"
skip under "High games"
skip key "meta"
absent "DNB"
row "Overall", "" is total
lines in sheet "Notes" hold scores then total
lines take bowler from title

table in sheet "Week 2" with "Lane"
  "Bowler" is bowler
  "G1".."G3", AB.. is score, week from title, block 2, team "Owls"
  team from title
  game from file

table of "sessions.games"
  "throws" is marks

table without header
  A, B is letter
"#;

    #[test]
    fn a_layout_prints_as_it_was_written() {
        let (layout, errors) = parse(EVERYTHING);
        assert!(errors.is_empty(), "{errors:?}");
        assert_eq!(layout.to_string(), EVERYTHING);
    }

    #[test]
    fn case_spacing_comments_and_the_roles_of_the_option_are_allowed() {
        let (loose, errors) = parse("# mine\nTABLE  # all\n\t“Who”  is player\nB .. C is game2,block  1\n");
        assert!(errors.is_empty(), "{errors:?}");
        assert_eq!(loose, parse("table\n\"Who\" is bowler\nB..C is score, game 2, block 1").0);
    }

    #[test]
    fn each_mistake_is_found_where_it_stands() {
        for (text, place, help) in [
            ("table\n\"Name\" is bolwer", "bolwer", "did you mean `bowler`?"),
            ("tabel\nA is score", "tabel", "did you mean `table`?"),
            ("table\nName is bowler", "Name", "put a header in quotes"),
            ("table\n\"Name is bowler", "\"", "with `\"`"),
            ("table\nA is score, week from tilte", "tilte", "did you mean `title`?"),
            ("table\nA is score week 1", "week", "comma"),
            ("table without header\n\"A\" is score", "\"A\" is score", "letter"),
            ("A is score\nB is score", "A is score", "`table`"),
            ("encoding \"klingon\"", "\"klingon\"", "windows-1251"),
        ] {
            let [error] = parse(text).1.try_into().unwrap_or_else(|errors| panic!("{text}: {errors:?}"));
            let problem = Problem::from(error);
            assert_eq!(&text[problem.labels[0].span.range()], place);
            assert!(problem.help.as_ref().unwrap().contains(help), "{text}: {:?}", problem.help);
        }
    }
}
