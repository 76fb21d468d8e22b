use miette::Diagnostic;
use thiserror::Error;

use super::parse::is_reserved;
use crate::diagnostic::{IntoProblem, Limit, Problem, quote};
use crate::syntax::{Expected, Slice, Span, SyntaxError};

#[derive(Debug, Error, Diagnostic)]
pub(super) enum ScriptError {
    #[error("expected {expected}{found}")]
    #[diagnostic(code(script::syntax), help("{help}"))]
    Syntax {
        expected: Expected,
        found: String,
        help: String,
        #[label(primary, "here")]
        span: Span,
    },

    /// `{a: 1, a: 2}`, `fn f(a, a)`
    #[error("{} is given twice", quote(name))]
    #[diagnostic(code(script::syntax), help("remove or rename one of them"))]
    Repeated {
        name: String,
        #[label("first here")]
        first: Span,
        #[label(primary, "again here")]
        span: Span,
    },

    #[error("there is no {} here", quote(name))]
    #[diagnostic(
        code(script::unknown_name),
        help("{}", closest.as_ref().map_or("define it above, with `let` or `fn`".to_owned(), |name| format!("did you mean `{name}`?")))
    )]
    UnknownName {
        name: String,
        closest: Option<String>,
        #[label(primary, "unknown name")]
        span: Span,
    },

    /// A function that is called above a `let` that it uses.
    #[error("this name has no value yet")]
    #[diagnostic(code(script::unknown_name), help("move its `let` above the call"))]
    NotYetSet {
        #[label(primary, "used before its `let` has run")]
        span: Span,
    },

    #[error("{function} takes {takes}, but is given {given}")]
    #[diagnostic(code(script::arity), help("{help}"))]
    Arity {
        function: String,
        takes: String,
        given: usize,
        help: String,
        #[label(primary, "given {given}")]
        span: Span,
    },

    #[error("{needer} needs {wanted}, but this is {found}")]
    #[diagnostic(code("script::type"), help("{help}"))]
    Type {
        needer: String,
        wanted: &'static str,
        found: &'static str,
        help: String,
        #[label(primary, "{found}")]
        span: Span,
    },

    #[error("{operation} does not work on {left} and {right}")]
    #[diagnostic(code("script::type"), help("{help}"))]
    Operands {
        operation: String,
        left: &'static str,
        right: &'static str,
        help: &'static str,
        #[label("{left}")]
        left_span: Span,
        #[label(primary, "{right}")]
        span: Span,
    },

    /// A value of the right type that still makes no sense, such as an unknown field, option or language.
    #[error("{message}")]
    #[diagnostic(code("script::type"), help("{help}"))]
    Unfit {
        message: String,
        help: String,
        #[label(primary, "here")]
        span: Span,
    },

    #[error("{message}")]
    #[diagnostic(code(script::index), help("{help}"))]
    Index {
        message: String,
        help: String,
        #[label(primary, "no such item")]
        span: Span,
    },

    #[error("{trouble}")]
    #[diagnostic(code(script::arithmetic), help("{}", trouble.help()))]
    Arithmetic {
        trouble: super::number::Trouble,
        #[label(primary, "this")]
        span: Span,
    },

    #[error("{message}")]
    #[diagnostic(code(script::assertion), help("{help}"))]
    Assertion {
        message: String,
        help: String,
        left: String,
        right: String,
        #[label(primary, "{left}")]
        span: Span,
        #[label("{right}")]
        right_span: Option<Span>,
    },

    /// Only lends its place to a finding about a text that was parsed at run time.
    #[error("the text has a mistake")]
    InText {
        #[label(primary, "in this text")]
        span: Span,
    },

    /// `5/5/5/5/5/5/5/5/5/5/5` in the REPL.
    #[error("this was read as {read_as}, but it is also an expression")]
    #[diagnostic(code(script::also_expression), severity(Advice), help("put `print` before it to evaluate it"))]
    AlsoExpression {
        read_as: &'static str,
        #[label(primary, "{read_as}")]
        span: Span,
    },
}

impl IntoProblem for ScriptError {
    fn fix(&self) -> Option<(Span, String)> {
        match self {
            Self::UnknownName { closest, span, .. } => Some((*span, closest.clone()?)),
            _ => None,
        }
    }
}

/// Puts a parser's stop into the user's words.
pub(super) fn syntax_problem(source: Slice<'_>, stuck: SyntaxError<'_>) -> Problem {
    let (expected, found) = (stuck.expected, stuck.found());
    let before = source.text[..source.span_of(found).start()].trim_end();
    // Past the end of the script there is nothing to show, so point just after what was written.
    let span = source.span_of(if stuck.at.is_empty() { &before[before.len()..] } else { found });
    if expected == Expected::LessNesting {
        return Limit::Nesting.at(span).into();
    }
    let is_unclosed = matches!(expected, Expected::ClosingQuote | Expected::ClosingTripleQuote);
    let help = match found {
        _ if is_unclosed => "a text ends on its line; for several lines, use three quotes".to_owned(),
        _ if is_reserved(found) => {
            format!("`{found}` is reserved for later; a loop is `for`, and a block's value is its last line")
        }
        _ if stuck.at.starts_with("//") => "a comment starts with `#`".to_owned(),
        _ if expected == Expected::AndBetweenComparisons => "write `a < b and b < c`".to_owned(),
        "=" => "`let name = value` gives a name, and `==` compares; values never change".to_owned(),
        "&" | "|" | "!" => "write `and`, `or` and `not`".to_owned(),
        "'" | "“" => "text goes in straight double quotes".to_owned(),
        _ if expected == Expected::EndOfStatement => {
            "put an operator between values, or `;` between statements".to_owned()
        }
        _ if expected == Expected::FunctionValue => {
            "a function is `fn name(a, b) = value`, and the value may be a block".to_owned()
        }
        _ => format!("write {expected} here, or look for a slip just before"),
    };
    let found = match found {
        _ if is_unclosed => String::new(),
        "" if stuck.at.is_empty() => ", but the script ends".to_owned(),
        "" => ", but the line ends".to_owned(),
        found => format!(", but found {}", quote(found)),
    };
    ScriptError::Syntax { expected, found, help, span }.into()
}
