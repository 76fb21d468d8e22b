//! The advice under an error, where that depends on what the script wrote or held.

use thiserror::Error;

use crate::diagnostic::{join_with, quote};

/// For a name that is not defined.
#[derive(Debug, Error)]
pub(super) enum NameHint {
    #[error("did you mean `{0}`?")]
    Closest(String),
    #[error("{advice}")]
    ForeignName { advice: &'static str, replacement: Option<&'static str> },
    #[error("define it above, with `let` or `fn`")]
    Define,
    #[error("define it above, with `let` or `fn`; or, if a function is meant, {0}")]
    DefineOrHabit(&'static str),
}

impl NameHint {
    pub(super) fn replacement(&self) -> Option<&str> {
        match self {
            Self::Closest(name) => Some(name),
            Self::ForeignName { replacement, .. } => *replacement,
            Self::Define | Self::DefineOrHabit(_) => None,
        }
    }
}

/// For a value that is thrown away.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub(super) enum UnusedHint {
    #[error("values never change, so name the result with `let`, or `print` it; `let _ = …` drops it on purpose")]
    Keep,
    #[error("to check it, put `assert` before it; to give a name, write `let name = value`")]
    Assert,
    #[error("a line that starts with `-` is a new statement; to continue a line, end it with the `-`")]
    ContinueLine,
    #[error("the next line starts with `-`, so it is a new statement; to continue a line, end it with the `-`")]
    CutShort,
    #[error("the lines after an `if` still run; `print` the value, or put those lines in an `else`")]
    NoEarlyReturn,
}

/// For a value of the wrong type. A `String` is that value in brief.
#[derive(Debug, Error)]
pub(super) enum TypeHint {
    #[error("it is {0}; `number(text)` reads a number from a text")]
    ReadNumber(String),
    #[error("its `.score` is a number")]
    TakeScore,
    #[error("a missing key, a missing label and an `if` without `else` give `none`")]
    SourcesOfNone,
    #[error("a name of the script's own hides the built-in `{0}`; rename it")]
    HidesBuiltin(&'static str),
    #[error("it is {0}")]
    Value(String),
}

#[derive(Debug, Error)]
pub(super) enum OperandHint {
    #[error("take the `.score` of a game, a hand or a word to get a number")]
    TakeScore,
    #[error(r#"put a value into a text as "{{value}}", or read a number from one with `number(text)`"#)]
    ConvertText,
    #[error("both sides must be numbers, texts, hands or lists of them")]
    Comparison,
    #[error("arithmetic takes numbers; `+` also joins two texts, two lists or two records")]
    Arithmetic,
}

/// For a field that a value lacks. A `String` is the name that was asked for.
#[derive(Debug, Error)]
pub(super) enum FieldHint {
    #[error("did you mean `{0}`?")]
    Closest(&'static str),
    #[error("columns are under `.fields.{0}`")]
    Column(String),
    #[error("`{0}` is a function: write `.{0}()`")]
    Function(String),
    #[error("{0}")]
    ForeignName(&'static str),
    #[error("it has {}", join_with("and", .0.iter().map(|field| quote(field))))]
    Fields(Vec<&'static str>),
    #[error("for that of each item, write `.map(x => x.{0})`")]
    Map(String),
    #[error("only records, tables, games, hands and words have fields")]
    NoFields,
}
