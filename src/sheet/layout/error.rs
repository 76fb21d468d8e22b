//! Mistakes in a layout.

use miette::Diagnostic;
use thiserror::Error;

use super::ast::List;
use super::role::{Key, Named, Role};
use crate::diagnostic::{IntoProblem, closest, join_with, quote};
use crate::syntax::{Slice, Span};

#[derive(Debug, Error, Diagnostic)]
pub(crate) enum LayoutError {
    #[error("expected {wanted}{}", if found.is_empty() { " at the end of the line".to_owned() } else { format!(", but found {}", quote(found)) })]
    #[diagnostic(code(layout::syntax), help("{}", wanted.advice(found)))]
    Syntax {
        wanted: WantedText,
        found: String,
        #[label(primary, "here")]
        span: Span,
    },

    #[error("this line describes a table, but none has been started")]
    #[diagnostic(code(layout::syntax), help("write `table` on a line above it"))]
    OutsideTable {
        #[label(primary, "outside any table")]
        span: Span,
    },

    #[error("this line quotes a header, but its table has none")]
    #[diagnostic(code(layout::syntax), help("name the column by its letter, such as A, or remove `without header`"))]
    HeaderWithoutHeader {
        #[label(primary, "here")]
        span: Span,
    },

    #[error("{sheet} has no {what} {}", quote(wanted))]
    #[diagnostic(code(layout::no_match), help("{}", nearest(wanted, found, sheet)))]
    NoMatch {
        sheet: String,
        what: MissingPart,
        wanted: String,
        /// The names that the sheet has instead.
        found: Vec<String>,
        #[label(primary, "not found")]
        span: Span,
    },
}

/// What a layout names, and a sheet may lack.
#[derive(Clone, Copy, Debug, Error)]
pub(crate) enum MissingPart {
    #[error("row with all this table's headers: the nearest lacks")]
    Header,
    #[error("worksheet")]
    Sheet,
    #[error("records at")]
    Path,
    #[error("record here with the key")]
    Key,
}

/// What the grammar wanted. It displays as the words after "expected".
#[derive(Clone, Copy, Debug, Error)]
pub(crate) enum WantedText {
    #[error("a rule, `table` or a column")]
    Statement,
    #[error("the end of the line")]
    End,
    #[error("`{0}`")]
    Word(&'static str),
    #[error("{}", join_with("or", .0().into_iter().map(quote)))]
    OneOf(fn() -> Vec<&'static str>),
    #[error("a role")]
    Role,
    #[error("a column")]
    Column,
    #[error("a text in quotes")]
    Text,
    #[error("a closing quote for this one")]
    ClosingQuote,
    #[error("`from`, a number or a text in quotes")]
    Value,
    #[error("a separator")]
    Separator,
    #[error("the name of an encoding")]
    Encoding,
}

impl IntoProblem for LayoutError {}

impl LayoutError {
    /// `rest` is the line from where the grammar stopped.
    pub(super) fn syntax(rest: Slice<'_>, wanted: WantedText) -> Self {
        let text = rest.text;
        let length = match text.strip_prefix('"').and_then(|inside| inside.find('"')) {
            Some(inside) => inside + 2,
            None => text.find(|c: char| !c.is_alphanumeric() && c != '-').unwrap_or(text.len()),
        };
        let found = &text[..length.max(text.ceil_char_boundary(1))];
        Self::Syntax { wanted, found: found.to_owned(), span: rest.span_of(found) }
    }
}

fn names<T: Named>() -> impl Iterator<Item = &'static str> {
    T::NAMES.iter().map(|(name, _)| *name)
}

impl WantedText {
    fn advice(self, found: &str) -> String {
        let words: Vec<_> = match self {
            Self::Statement => {
                ["table", "separator", "encoding", "row", "lines"].into_iter().chain(names::<Key>()).collect()
            }
            Self::End => vec!["without header", "in sheet", "with"],
            Self::Word(word) => vec![word],
            Self::OneOf(names) => names(),
            Self::Role => names::<Role>().collect(),
            Self::Value => vec!["from"],
            _ => Vec::new(),
        };
        let first_words = words.iter().filter_map(|words| words.split(' ').next());
        let lists: Vec<_> = names::<List>().filter(|list| closest(found, list.split(' ').next()).is_some()).collect();
        // `Name is bowler` is a header without its quotes, so do not suggest `game` for `Name`.
        let is_header = matches!(self, Self::Statement) && found.starts_with(char::is_uppercase);
        match (self, closest(found, first_words).filter(|word| !is_header || word.eq_ignore_ascii_case(found))) {
            (Self::Statement, _) if !lists.is_empty() => {
                format!("did you mean {}?", join_with("or", lists.into_iter().map(quote)))
            }
            (_, Some(word)) if word != found => format!("did you mean `{word}`?"),
            (Self::Role, _) => format!("the roles are {}", join_with("and", words)),
            (Self::Statement | Self::Column, _) => {
                "put a header in quotes, as in `\"Name\" is bowler`, or give a column's letter, as in `B is score`"
                    .into()
            }
            (Self::End, _) => {
                "write one statement on each line, with a comma before each key, and `#` before a remark".into()
            }
            (Self::Word(_) | Self::OneOf(_), _) => "check the spelling and the order of the words".into(),
            (Self::Text | Self::ClosingQuote, _) => "start and end the text with `\"`".into(),
            (Self::Value, _) => "write it as in `week from header` or `week 3`".into(),
            (Self::Separator, _) => r#"write one sign in quotes, such as ";", "\t" or " "; or write `aligned`"#.into(),
            (Self::Encoding, _) => r#"write its name in quotes, such as "windows-1251" or "shift_jis""#.into(),
        }
    }
}

fn nearest(wanted: &str, found: &[String], sheet: &str) -> String {
    const MOST: usize = 12;
    match closest(wanted, found.iter().map(String::as_str)) {
        Some(near) => format!("did you mean {}?", quote(near)),
        None if found.is_empty() => format!("check that this layout is meant for {sheet}"),
        None => format!("it has {}", join_with("and", found.iter().take(MOST).map(|text| quote(text)))),
    }
}
