//! Test cases for the conversion of letter tables: a table on each line, with what it is said to convert to.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_while, take_while1};
use nom::character::complete::char;
use nom::combinator::{opt, recognize, rest};
use nom::sequence::{delimited, preceded};

use super::parse::{is_error_word, is_fence};
use crate::diagnostic::Problem;
use crate::letters::{self, TableEvaluation};
use crate::sheet::cell::{Meaning, header_word};
use crate::sheet::error::SheetError;
use crate::sheet::options::Options;
use crate::syntax::text::{is_space, starts_comment, trim};
use crate::syntax::tokens::{letters, spaces};
use crate::syntax::{Parsed, Slice, whole};

/// A table, and its answer.
type ConversionCase<'a> = (&'a str, Option<&'a str>);

/// `<conversion> ::= <record> | <mapping> [ ( <link> | "␉" ) <answer> ]`. Between cells, the link is a tab.
fn case(input: &str) -> Parsed<'_, ConversionCase<'_>> {
    let link = take_while1(|c| is_space(c) || "=->→⇒".contains(c));
    alt((record, (mapping, opt(preceded(link, rest))))).parse(input)
}

/// `<record> ::= "{" ( <input> [ "," <output> ] | <output> "," <input> ) "}"`, with its keys in either order.
fn record(input: &str) -> Parsed<'_, ConversionCase<'_>> {
    let key = |name| (take_while(|c| is_space(c) || c == ','), tag(name), spaces, char(':'), spaces);
    let table = || preceded(key("\"input\""), mapping);
    let answer = || preceded(key("\"expected\""), alt((mapping, is_not(",}"))));
    let reversed = (answer(), table()).map(|(answer, table)| (table, Some(answer)));
    delimited(char('{'), alt(((table(), opt(answer())), reversed)), (spaces, char('}'))).parse(input)
}

/// `<mapping> ::= "{" /[^{}]*/ "}"`. The grammar of letter tables parses its contents.
fn mapping(input: &str) -> Parsed<'_, &str> {
    recognize((char('{'), opt(is_not("{}")), char('}'))).parse(input)
}

pub(crate) fn is_comment(line: &str) -> bool {
    starts_comment(line) || is_fence(line)
}

pub(crate) fn is_header(line: &str) -> bool {
    letters(line).is_ok_and(|(_, first)| header_word(first) == Some(Meaning::Input))
}

/// Whether these lines start such test cases. A table with no answer counts as a case only under a header.
pub(crate) fn starts_cases<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut lines = lines.map(trim).filter(|line| !is_comment(line)).peekable();
    let has_header = lines.next_if(|line| is_header(line)).is_some();
    lines
        .next()
        .and_then(|line| Some((line, whole(case, line)?)))
        .is_some_and(|(line, (table, _))| letters::starts_table(table) && (has_header || table != line))
}

pub(crate) fn evaluate(text: Slice<'_>, options: &Options) -> TableEvaluation {
    let (table, answer) = whole(case, text.text).unwrap_or((text.text, None));
    let TableEvaluation { table, mut problems } = letters::read(text.part(table), options.table_request());
    if table.is_none() && !problems.iter().any(Problem::is_error) {
        problems.push(letters::no_tiles(text.span()));
    }
    match (&table, answer.map(|answer| text.part(answer).trim()).filter(|answer| !answer.is_empty())) {
        (None, Some(answer)) if is_error_word(answer.text) => {
            return TableEvaluation { table, problems: Vec::new() };
        }
        (Some(_), Some(answer)) if is_error_word(answer.text) => {
            problems.push(SheetError::NotIllegal { span: answer.span() }.into());
        }
        (Some(table), Some(answer)) => problems.extend(letters::check_conversion(table, answer)),
        (Some(_), None) if answer.is_some() => problems.push(SheetError::MissingClaim { span: text.span() }.into()),
        _ => {}
    }
    TableEvaluation { table, problems }
}
