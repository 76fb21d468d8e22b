//! The brackets of a program, with the names that they are assigned to. Nothing else of its language is parsed.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_until, take_while1};
use nom::character::complete::{anychar, char, multispace0, one_of};
use nom::combinator::{opt, peek, recognize, rest, value};
use nom::sequence::terminated;

use crate::syntax::text::taken;
use crate::syntax::{MAX_NESTING, Parsed, data};

/// How many brackets around a literal may give it a name.
const LONGEST_PATH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CodeToken<'a> {
    Opening,
    Closing,
    /// A name or a string.
    Word(&'a str),
    Equals,
    Link,
    Comma,
    Semicolon,
    LineEnd,
    Other,
}

/// `<token> ::= <program-comment> | <data.opening> | <data.closing> | <data.quoted> | <data.name> | <character> | "␤"`
fn token(input: &str) -> Parsed<'_, CodeToken<'_>> {
    let name = take_while1(|c: char| c.is_alphanumeric() || c == '_');
    let before_value = || opt((multispace0, peek(data::any_opening)));
    alt((
        value(CodeToken::Other, alt((comment, recognize((char('\\'), anychar)), tag("=="), tag("::")))),
        value(CodeToken::Opening, data::any_opening),
        value(CodeToken::Closing, one_of(")]}")),
        alt((data::quoted.map(data::DataNode::written), name)).map(CodeToken::Word),
        value(CodeToken::Link, terminated(alt((tag("=>"), tag(":"))), before_value())),
        value(CodeToken::Equals, terminated(char('='), before_value())),
        value(CodeToken::Comma, char(',')),
        value(CodeToken::Semicolon, char(';')),
        value(CodeToken::LineEnd, char('\n')),
        value(CodeToken::Other, anychar),
    ))
    .parse(input)
}

/// `<program-comment> ::= <comment> | '"""' { <character> | "␤" } '"""' | "'''" { <character> | "␤" } "'''"`
fn comment(input: &str) -> Parsed<'_, &str> {
    let block =
        |opening, closing| recognize((tag(opening), alt((terminated(take_until(closing), tag(closing)), rest))));
    let line = recognize((alt((tag("#"), tag("//"))), take_till(|c| c == '\n')));
    alt((line, block("/*", "*/"), block("\"\"\"", "\"\"\""), block("'''", "'''"))).parse(input)
}

/// What a scan finds.
pub(super) enum ScanResult<'s, 'a> {
    /// Brackets that have just closed. The last of those that are `open` is their own.
    Brackets { text: &'a str, open: &'s [OpenBracket<'a>] },
    /// A line that starts outside any comment.
    Line(&'a str),
}

#[derive(Clone, Copy)]
pub(super) struct OpenBracket<'a> {
    /// The program from its opening on.
    pub(super) from: &'a str,
    pub(super) name: Option<BracketName<'a>>,
    /// How many levels of brackets it has, counting itself.
    pub(super) depth: usize,
    /// The name declared by the surrounding statement, which is restored when the bracket closes.
    declared: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub(super) enum BracketName<'a> {
    Variable(&'a str),
    Key(&'a str),
}

/// The brackets that name the innermost one, from its variable inwards.
pub(super) fn path<'s, 'a>(open: &'s [OpenBracket<'a>]) -> &'s [OpenBracket<'a>] {
    let near = &open[open.len().saturating_sub(LONGEST_PATH)..];
    let variable = near.iter().rposition(|open| matches!(open.name, Some(BracketName::Variable(_))));
    let first_key = || near.iter().position(|open| open.name.is_some());
    &near[variable.or_else(first_key).unwrap_or(near.len() - 1)..]
}

/// Goes through `program` once, and calls `visit` for inner brackets before outer ones.
pub(super) fn scan<'a>(program: &'a str, mut visit: impl FnMut(ScanResult<'_, 'a>)) {
    let first_line = |text: &'a str| text.split('\n').next().unwrap_or_default();
    let mut open: Vec<OpenBracket<'a>> = Vec::new();
    let mut statement = StatementSoFar::default();
    let mut input = program;
    visit(ScanResult::Line(first_line(input)));
    while let Ok((rest, token)) = token(input) {
        match token {
            CodeToken::Opening => {
                // No program nests so deep: these were never closed.
                if open.len() > MAX_NESTING {
                    open.clear();
                }
                let StatementSoFar { name, declared, .. } = std::mem::take(&mut statement);
                open.push(OpenBracket { from: input, name, depth: 1, declared });
            }
            CodeToken::Closing => {
                if let Some(&OpenBracket { from, depth, declared, .. }) = open.last() {
                    visit(ScanResult::Brackets { text: taken(from, rest), open: &open });
                    open.pop();
                    open.last_mut().into_iter().for_each(|outer| outer.depth = outer.depth.max(depth + 1));
                    statement = StatementSoFar { declared, ..StatementSoFar::default() };
                }
            }
            CodeToken::LineEnd => {
                visit(ScanResult::Line(first_line(rest)));
                statement = StatementSoFar::default();
            }
            other => statement.add(other),
        }
        input = rest;
    }
}

/// What has been read of a statement, as far as it names the next bracket.
#[derive(Default)]
struct StatementSoFar<'a> {
    word: Option<&'a str>,
    /// The word before the first colon, which is the variable in `points: Table = {`.
    declared: Option<&'a str>,
    name: Option<BracketName<'a>>,
}

impl<'a> StatementSoFar<'a> {
    fn add(&mut self, token: CodeToken<'a>) {
        match token {
            CodeToken::Word(word) => self.word = Some(word),
            CodeToken::Equals => self.name = self.declared.or(self.word).map(BracketName::Variable),
            CodeToken::Link => {
                self.name = self.word.map(BracketName::Key);
                self.declared = self.declared.or(self.word);
            }
            // `define("POINTS", [`
            CodeToken::Comma => self.name = self.word.filter(|_| self.declared.is_none()).map(BracketName::Key),
            CodeToken::Semicolon => *self = Self::default(),
            CodeToken::Opening | CodeToken::Closing | CodeToken::LineEnd | CodeToken::Other => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names on the path to each `{1}`.
    fn paths(program: &str) -> Vec<String> {
        let mut paths = Vec::new();
        scan(program, |found| {
            if let ScanResult::Brackets { text: "{1}", open } = found {
                let names = path(open).iter().filter_map(|open| open.name);
                paths.push(
                    names
                        .map(|(BracketName::Variable(name) | BracketName::Key(name))| name)
                        .collect::<Vec<_>>()
                        .join("."),
                );
            }
        });
        paths
    }

    #[test]
    fn a_literal_is_named_by_its_variable_and_its_keys() {
        for program in [
            "T = {1}",
            "T: Dict[str, int] = {1}",
            "export const T: Record<string, number> = Object.freeze({1});",
            "class A { static readonly T: { [key: string]: number } =\n{1} }",
            "<?php $n = 2; private static $T = {1};",
            "define('T', {1});",
        ] {
            assert_eq!(paths(program), ["T"], "{program}");
        }
        assert_eq!(paths("T = { 'en' => { points: {1} }, :no => {1} }"), ["T.en.points", "T.no"]);
    }

    #[test]
    fn comments_and_strings_hold_no_literals() {
        assert_eq!(paths("# {1}\n// {1}\n/* \n{1} */ s = '{1}'\n'''\n{1}\n''' it's {1} /* {1}").len(), 1);
    }
}
