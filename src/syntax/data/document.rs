//! The text around the values of a pasted file, such as assignments and semicolons.

use nom::Parser;
use nom::bytes::complete::{tag, take_till, take_while, take_while1};
use nom::character::complete::char;
use nom::combinator::{eof, not, opt, verify};
use nom::multi::{fold_many_m_n, many0};
use nom::sequence::{delimited, preceded, terminated};

use super::brackets::opening;
use super::collection::value;
use super::node::{DataKind, DataNode};
use crate::syntax::text::skip_gaps;
use crate::syntax::tokens::{digits, gap, spaces, spaces1};
use crate::syntax::{Expected, Parsed, SyntaxError, expect};

/// `<document> ::= <gap> { [ <assignment> ] <value> <end> }`, giving the values. None is a bare word or number.
pub(crate) fn document(text: &str) -> Result<Vec<DataNode<'_>>, nom::Err<SyntaxError<'_>>> {
    let top = expect(Expected::ListOrRecord, verify(value, |node| node.kind != DataKind::Bare));
    let statement = delimited((not(eof), opt(assignment)), top, end_of_statement);
    preceded(gap, many0(statement)).parse(text).map(|(_, nodes)| nodes)
}

/// Whether `head`, which may be cut short, starts a document.
pub(crate) fn starts_document(head: &str) -> bool {
    match (gap, opt(assignment), opening).parse(head) {
        // Unquoted cards or balls in brackets are an ordinary line, and not a document.
        Ok((inside, (_, None, ']'))) => {
            let is_closed_on_its_line = inside.lines().next().is_some_and(|line| line.contains(']'));
            !is_closed_on_its_line || skip_gaps(inside).starts_with(['"', '\'', '“', '‘', '[', '{', ']'])
        }
        Ok((inside, (.., '}'))) => inside.contains([':', '=']) || skip_gaps(inside).starts_with(['"', '}']),
        other => other.is_ok(),
    }
}

/// Skips an assignment, for callers that do not need its name.
pub(crate) fn assignment(input: &str) -> Parsed<'_, ()> {
    assigned_name.map(drop).parse(input)
}

/// `<assignment> ::= [ "<?php " ] [ <name> " " [ <name> " " ] ] <name> [ ":" <type> ] <spaces> "=" <gap>`, giving the
/// last name.
pub(crate) fn assigned_name(input: &str) -> Parsed<'_, &str> {
    let (rest, first) = preceded((opt((tag("<?php"), gap)), not(digits)), name).parse(input)?;
    let last = fold_many_m_n(0, 2, preceded(spaces1, name), || first, |_, next| next);
    let annotation = opt((spaces, char(':'), take_till(|c| c == '=' || c == '\n')));
    terminated(last, (annotation, spaces, char('='), not(char('>')), gap)).parse(rest)
}

/// `<name> ::= /[\p{L}_$@.][\p{L}0-9_$@.]*/`
fn name(input: &str) -> Parsed<'_, &str> {
    take_while1(|c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '@' | '.')).parse(input)
}

/// `<end> ::= <gap> { ";" | "," } <gap> [ "?>" ] <gap>`
pub(crate) fn end_of_statement(input: &str) -> Parsed<'_, ()> {
    (gap, take_while(|c| c == ';' || c == ','), gap, opt(tag("?>")), gap).map(drop).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_assignment_is_known_by_its_last_name() {
        for text in ["hands = [", "export const hands: string[] =\n[", "<?php\nhands=["] {
            assert_eq!(assigned_name(text), Ok(("[", "hands")));
        }
        for text in ["1 = [", "a => [", "one two three four = ["] {
            assert!(assignment(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_document_is_its_values() {
        let texts = |text| document(text).map(|nodes| nodes.iter().map(|node| node.text).collect::<Vec<_>>());
        assert_eq!(texts("<?php $a = [1]; // one\n$b = array(2); ?>\n"), Ok(vec!["[1]", "array(2)"]));
        assert_eq!(texts("```json\n{},\n[]\n```"), Ok(vec!["{}", "[]"]));
        assert_eq!(texts("\n"), Ok(vec![]));
        assert_eq!(texts("[1] and more"), Err(SyntaxError::failure("and more", Expected::ListOrRecord)));
    }

    #[test]
    fn an_entry_in_brackets_is_no_document() {
        for head in ["[\"As Kd\"", "[[10], [7, 3", "[\n10,", "rolls = [10, 7]", "{a: 1", "array(1"] {
            assert!(starts_document(head), "{head}");
        }
        for head in ["[As Kd 7h 7c 2s]", "[10, 7, 3]", "{X 7/}", "(1 point)-A", "Ana: X"] {
            assert!(!starts_document(head), "{head}");
        }
    }
}
