//! The grammar of `grammar/table.bnf`. It always gives a [`TableText`], with what it could not read.

mod brackets;
pub(super) mod line;
mod lines;
mod mapping;
mod page;
mod program;
mod records;
mod rows;
pub(super) mod shape;
pub(super) mod tiles;

pub(crate) use mapping::starts_mapping;
pub(super) use mapping::starts_table_data;
pub(crate) use program::is_code;
pub(super) use rows::grids;
pub(crate) use rows::{TableRow, TileGrid};

use crate::letters::ast::TableText;
use crate::syntax::text::skip_gaps;
use crate::syntax::{Expected, SyntaxError, data};
use program::Strictness;

/// In a program, it takes more lines such as `n = 1` than this to make a table.
const MOST_STRAY_GROUPS: usize = 4;

/// `<table> ::= <lines> | <mappings> | <program>`
pub(crate) fn table(text: &str) -> TableText<'_> {
    if starts_table_data(text) {
        let in_program = may_be_program(text).then(|| program::literals(text, Strictness::AnyLiteral));
        return in_program.flatten().unwrap_or_else(|| mapping::mappings(text));
    }
    program::literals(text, Strictness::TablesOnly).unwrap_or_else(|| lines_unless_code(text))
}

/// Whether `head`, which may be cut short, has a table among other statements or text.
pub(crate) fn holds_literal(head: &str) -> bool {
    may_be_program(head) && program::literals(head, Strictness::TablesOnly).is_some()
}

/// Data is not a program, even if it is assigned to a name, unless something follows it.
fn may_be_program(text: &str) -> bool {
    match data::assignment(skip_gaps(text)) {
        Ok((value, ())) => match data::lenient_value(value) {
            Ok((rest, (_, errors))) => !errors.is_empty() && is_code(text) || !is_at_end(rest),
            Err(_) => true,
        },
        Err(_) => !data::starts_document(text) && !starts_table_data(text),
    }
}

fn is_at_end(text: &str) -> bool {
    matches!(data::end_of_statement(text), Ok(("", ())))
}

/// Reads the lines as a table unless they are a program, whose lines should not each get a finding.
fn lines_unless_code(text: &str) -> TableText<'_> {
    let document = lines::lines(text);
    if document.tiles().count() > MOST_STRAY_GROUPS || document.states_points() || !is_code(text) {
        return document;
    }
    let error = SyntaxError { at: skip_gaps(text), expected: Expected::TableLiteral };
    TableText { errors: vec![error], ..TableText::default() }
}
