//! The grammar of `grammar/script.bnf`. Each parser takes the gap before it, and leaves the one after.
//!
//! Each alternative is known by its start, and then committed to: an `alt` that retried nested expressions would take
//! exponential time.

mod expression;
mod pieces;
mod primary;
mod recover;
mod statement;
mod text;
mod token;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use super::ast::Script;
use crate::syntax::with_stack;
use crate::syntax::{Expected, MAX_NESTING, Parsed, Slice, Span, SyntaxError};

pub(super) use pieces::{TextPiece, pieces};
pub(super) use text::TRIPLE;
pub(crate) use token::KEYWORDS;
pub(super) use token::{DECLARERS, FUNCTION_WORDS, is_name, is_reserved};

/// What the parsers share. It is copied into each, so a change lasts until that parser returns.
#[derive(Clone, Copy)]
struct ScriptGrammar<'g, 'a> {
    source: Slice<'a>,
    errors: &'g RefCell<Vec<SyntaxError<'a>>>,
    /// By where they start, since a gap may be skipped more than once.
    comments: &'g RefCell<BTreeMap<usize, Span>>,
    /// Whether a colon follows the text at each place. Without this cache, nested texts would take exponential time.
    quoted_keys: &'g RefCell<HashMap<usize, bool>>,
    depth: usize,
    /// Inside brackets, a line end does not end the statement.
    in_brackets: bool,
}

/// One of the grammar's methods.
type Production<'g, 'a, T> = fn(ScriptGrammar<'g, 'a>, &'a str) -> Parsed<'a, T>;

/// Every statement of a script, and where it could not be read.
pub(super) fn script(source: Slice<'_>) -> Script<'_> {
    let script = read(source);
    let is_unclosed =
        |script: &Script<'_>| script.errors.iter().any(|error| error.expected == Expected::ClosingTripleQuote);
    if !is_unclosed(&script) {
        return script;
    }
    // The unclosed quotes may be earlier ones, which were wrongly closed by the opening quotes of the next text.
    let earlier = recover::before_false_closing(source.text).map(|text| read(source.part(text)));
    let mut script = earlier.filter(is_unclosed).unwrap_or(script);
    // The blocks around the text are unclosed only because it is.
    script.errors.retain(|error| !error.at.is_empty());
    script
}

fn read(source: Slice<'_>) -> Script<'_> {
    let (errors, comments, quoted_keys) = Default::default();
    let grammar = ScriptGrammar {
        source,
        errors: &errors,
        comments: &comments,
        quoted_keys: &quoted_keys,
        depth: 0,
        in_brackets: false,
    };
    let statements = grammar.statements(source.text).map(|(_, statements)| statements).unwrap_or_default();
    let mut errors = errors.into_inner();
    // Every block that is still open at the end of the script stops at the same place.
    errors.dedup_by_key(|error| error.at.len());
    Script { statements, comments: comments.into_inner().into_values().collect(), errors }
}

impl<'a> ScriptGrammar<'_, 'a> {
    /// Runs `parser` one level deeper.
    fn deeper<T>(
        self,
        in_brackets: bool,
        parser: impl Fn(Self, &'a str) -> Parsed<'a, T>,
    ) -> impl FnMut(&'a str) -> Parsed<'a, T> {
        move |input| {
            if self.depth >= MAX_NESTING {
                return Err(SyntaxError::failure(input, Expected::LessNesting));
            }
            with_stack(|| parser(Self { depth: self.depth + 1, in_brackets, ..self }, input))
        }
    }
}
