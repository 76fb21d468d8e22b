//! Turns a parser's error into a message for the user.

use super::error::{FoundText, ScriptError};
use super::parse::TRIPLE;
use super::syntax_hint::SyntaxHint;
use crate::diagnostic::{Limit, Problem};
use crate::syntax::{Expected, Slice, Span, SyntaxError};

pub(super) fn syntax_problem(source: Slice<'_>, error: SyntaxError<'_>) -> Problem {
    let token = error.found();
    let before = source.text[..source.span_of(token).start()].trim_end();
    // Past the end of the script there is nothing to show, so point just after what was written.
    let span = source.span_of(if error.at.is_empty() { &before[before.len()..] } else { token });
    let found = match token {
        "" if error.at.is_empty() => FoundText::EndOfScript,
        "" => FoundText::EndOfLine,
        token => FoundText::Token(token.to_owned()),
    };
    match error.expected {
        Expected::LessNesting => Limit::Nesting.at(span).into(),
        Expected::ClosingTripleQuote => {
            ScriptError::UnclosedLongText { span: Span::new(span.start(), span.start() + TRIPLE.len()) }.into()
        }
        expected @ Expected::ClosingQuote => ScriptError::UnclosedText { expected, span }.into(),
        expected => ScriptError::Syntax { expected, found, hint: SyntaxHint::of(error, before), span }.into(),
    }
}
