//! The advice under a syntax error, which is most often a habit from another language.

use thiserror::Error;

use super::parse::{DECLARERS, FUNCTION_WORDS, is_name, is_reserved};
use crate::syntax::text::skip_spaces;
use crate::syntax::{Expected, SyntaxError};

#[derive(Debug, Error)]
pub(super) enum SyntaxHint {
    #[error("`return` is reserved for later; a block's value is its last line, and `if … else` chooses between values")]
    Return,
    #[error(
        "`{0}` is reserved for later; a loop is `for x in list {{ … }}`, and `find`, `filter` and `fold` do the rest"
    )]
    Loop(String),
    #[error("`{0}` is reserved for later")]
    Reserved(String),
    #[error(r#"write `import "file.kata"` on a line of its own, outside any block"#)]
    Import,
    #[error("a comment starts with `#`")]
    Comment,
    #[error("a comment starts with `#`, and `floor(a / b)` divides to a whole number")]
    CommentOrDivision,
    #[error("write `a < b and b < c`")]
    ChainedComparison,
    #[error("`let name = value` gives a name, and `==` compares; values never change")]
    Assignment,
    #[error(
        "names never change: `let {0} = …` gives a new one, and `list.fold(0, ({0}, item) => {0} + item)` builds up a value"
    )]
    Reassignment(String),
    #[error("write `let name = value`; names never change, and `fold` builds up a value")]
    Declaration,
    #[error("write `==` or `!=`")]
    Equality,
    #[error("write `and`, `or` and `not`")]
    Logic,
    #[error("text goes in straight double quotes")]
    Quotes,
    #[error(r#"every text may hold values, as in "{{x}}": leave out the `f`"#)]
    TextPrefix,
    #[error(
        r#"a value in a text cannot have a format: write "{{fixed(x, 2)}}" for places, or "{{pad(x, 8)}}" for a width"#
    )]
    Format,
    #[error("put an operator between values, or `;` between statements")]
    Operator,
    #[error("a function is `fn name(a, b) = value`, and the value may be a block")]
    Function,
    #[error("a function without a name is `x => x + 1`, or `(a, b) => a + b`")]
    Lambda,
    #[error("write `else if`")]
    ElseIf,
    #[error("a choice is `if test {{ a }} else {{ b }}`")]
    Choice,
    #[error("a body goes in braces: `if test {{ … }}`, `for x in list {{ … }}`")]
    Braces,
    #[error("`range(0, 10)` counts from 0 to 9")]
    Range,
    #[error("`list.drop(1).take(2)` gives a part of a list")]
    Slice,
    #[error("write `list.contains(x)`")]
    Membership,
    #[error("write {0} here, or look for a mistake just before")]
    Write(Expected),
}

/// `text` without the word at its end, and that word.
fn split_last_word(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len())
}

impl SyntaxHint {
    /// `before` is the script up to the error, without the spaces at its end.
    pub(super) fn of(error: SyntaxError<'_>, before: &str) -> Self {
        Self::of_word(error, before).unwrap_or_else(|| Self::of_sign(error, before))
    }

    /// Another language's keyword reads as a name, so the error may come just after it.
    fn of_word(error: SyntaxError<'_>, before: &str) -> Option<Self> {
        let (_, last) = split_last_word(before);
        let found = error.found();
        let is_misplaced_word = is_name(found) && error.expected != Expected::Name;
        let names_function = is_name(skip_spaces(&error.at[found.len()..]).split(['(', '\n']).next()?);
        Some(match (last, found) {
            ("import", _) | (_, "import") => Self::Import,
            (_, "return") => Self::Return,
            (_, "while" | "break" | "continue") => Self::Loop(found.to_owned()),
            _ if is_reserved(found) => Self::Reserved(found.to_owned()),
            ("elif" | "elsif" | "elseif", _) | (_, "elif" | "elsif" | "elseif") => Self::ElseIf,
            ("lambda", _) if is_misplaced_word || found == ":" => Self::Lambda,
            ("fn", "(") => Self::Lambda,
            (_, "fn") if !names_function => Self::Lambda,
            _ if is_misplaced_word && FUNCTION_WORDS.contains(&last) => Self::Function,
            (_, "{") if is_anonymous_function(before) => Self::Lambda,
            _ if is_misplaced_word && (DECLARERS.contains(&last) || last == "mut") => Self::Declaration,
            ("f", "\"") => Self::TextPrefix,
            (_, "in") if error.expected != Expected::Name => Self::Membership,
            (_, "if") if error.expected != Expected::Name => Self::Choice,
            _ => return None,
        })
    }

    fn of_sign(error: SyntaxError<'_>, before: &str) -> Self {
        let next = &error.at[error.found().len()..];
        match (error.found(), error.expected) {
            _ if let Some(name) = changed_name(error, before) => Self::Reassignment(name.to_owned()),
            ("/", Expected::Value) if next.starts_with(['/', '*']) => Self::Comment,
            ("/", _) if next.starts_with('/') => Self::CommentOrDivision,
            ("*", _) if before.ends_with('/') => Self::Comment,
            (_, Expected::AndBetweenComparisons) => Self::ChainedComparison,
            ("=", _) if before.ends_with("==") || before.ends_with("!=") => Self::Equality,
            (">", _) if before.ends_with('<') => Self::Equality,
            (">", _) if before.ends_with('-') => Self::Lambda,
            ("|" | "\\", Expected::Value) if before.ends_with(['(', ',', '=']) || !next.starts_with('|') => {
                Self::Lambda
            }
            ("=", _) => Self::Assignment,
            ("&" | "|" | "!", _) => Self::Logic,
            ("'" | "“" | "‘" | "`", _) => Self::Quotes,
            (":", Expected::EndOfHole) if next.starts_with(|c: char| c.is_ascii_digit() || ".,<>^".contains(c)) => {
                Self::Format
            }
            (":" | "then" | "do", Expected::Symbol("{")) => Self::Braces,
            (":", Expected::Symbol("]")) => Self::Slice,
            ("?", _) if next.starts_with(' ') => Self::Choice,
            (".", Expected::FieldOrFunction) => Self::Range,
            (_, Expected::EndOfStatement) => Self::Operator,
            (_, Expected::FunctionValue) => Self::Function,
            (_, expected) => Self::Write(expected),
        }
    }
}

/// Whether `before` ends with `function(a, b)`.
fn is_anonymous_function(before: &str) -> bool {
    let head = before.strip_suffix(')').and_then(|call| call.rsplit_once('('));
    head.is_some_and(|(head, _)| FUNCTION_WORDS.contains(&split_last_word(head.trim_end()).1))
}

/// The `t` in `t = t + 1`, `t += 1` and `t++`.
fn changed_name<'a>(error: SyntaxError<'_>, before: &'a str) -> Option<&'a str> {
    let (target, is_plain) = match (error.found(), before.strip_suffix(['+', '-', '*', '/', '%'])) {
        ("=", Some(target)) => (target, false),
        ("+", Some(target)) if before.ends_with('+') => (target, false),
        ("=", None) if error.expected == Expected::EndOfStatement => (before, true),
        _ => return None,
    };
    let (earlier, name) = split_last_word(target.trim_end());
    let earlier = earlier.trim_end_matches([' ', '\t']);
    let starts_statement = earlier.is_empty() || earlier.ends_with(['\n', ';', '{']);
    // `x = 5` may just as well be missing a `let`.
    let value = error.at.lines().next().unwrap_or_default();
    let reads_itself = || value.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name);
    (is_name(name) && starts_statement && (!is_plain || reads_itself())).then_some(name)
}
