//! Averages and handicaps as secretaries write them.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::one_of;
use nom::combinator::{opt, rest, verify};

use super::error::SeasonError;
use super::row::Remarks;
use super::row::RowId;
use super::rules::HIGHEST_SCORE;
use crate::syntax::tokens::{digits, keyword};
use crate::syntax::{Parsed, Slice, Span, whole};

/// A number on a sheet, and its position.
#[derive(Clone, Copy, Debug)]
pub(super) struct WrittenNumber {
    pub(super) value: u64,
    pub(super) row: RowId,
    pub(super) span: Span,
}

/// A cell that was meant to hold a number.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Unreadable;

/// An average of 0 stands for none.
pub(super) fn average(cell: Option<Slice<'_>>, row: RowId, remarks: &mut Remarks) -> Option<WrittenNumber> {
    let cell = cell?;
    match read(cell, row) {
        Ok(written) if written.is_none_or(|own| own.value <= HIGHEST_SCORE) => written.filter(|own| own.value > 0),
        _ => {
            remarks
                .push((row, SeasonError::UnreadableAverage { text: cell.text.to_owned(), span: cell.span() }.into()));
            None
        }
    }
}

pub(super) fn handicap(cell: Option<Slice<'_>>, row: RowId, remarks: &mut Remarks) -> Option<WrittenNumber> {
    let cell = cell?;
    let error = || (row, SeasonError::UnreadableHandicap { text: cell.text.to_owned(), span: cell.span() }.into());
    read(cell, row).inspect_err(|_| remarks.push(error())).ok()?
}

/// The number in a cell, with its fraction dropped. `None` for a word such as `new`.
fn read(cell: Slice<'_>, row: RowId) -> Result<Option<WrittenNumber>, Unreadable> {
    let value = whole(alt((figure.map(Some), no_figure.map(|_| None))), cell.text).ok_or(Unreadable)?;
    Ok(value.map(|value| WrittenNumber { value, row, span: cell.span() }))
}

/// `<figure> ::= <mark> <score> [ ( "." | "," ) <digits> ] <mark>`
fn figure(input: &str) -> Parsed<'_, u64> {
    let units = verify(digits, |units: &str| units.len() <= 3).map_opt(|units| units.parse().ok());
    (mark, units, opt((one_of(".,"), digits)), mark).map(|(_, units, ..)| units).parse(input)
}

/// `<mark> ::= /[ *+()]*/ [ "b" | "bk" | "book" | "e" | "ent" | "a" | "v" ] /[ *+()]*/`, as set beside a book average
/// or an absentee's.
fn mark(input: &str) -> Parsed<'_, ()> {
    let signs = || take_while(|c| " *+()".contains(c));
    (signs(), opt(keyword(&["b", "bk", "book", "e", "ent", "a", "v"])), signs()).map(drop).parse(input)
}

/// Text with no digit, or a spreadsheet's `#DIV/0!` for a bowler with no games.
fn no_figure(input: &str) -> Parsed<'_, &str> {
    verify(rest, |text: &str| text.starts_with('#') || !text.contains(|c: char| c.is_ascii_digit())).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Result<Option<u64>, Unreadable> {
        Ok(read(Slice::new(text), 0)?.map(|written| written.value))
    }

    #[test]
    fn marks_and_fractions_are_dropped() {
        for text in ["160", "160.67", "160,3", "bk160", "160*", "(160)", "+160"] {
            assert_eq!(value(text), Ok(Some(160)), "{text}");
        }
    }

    #[test]
    fn a_word_is_no_figure_and_a_mistake_is_unreadable() {
        assert_eq!(["new", "#DIV/0!"].map(value), [Ok(None); 2]);
        assert_eq!(["16O", "1600", "-9"].map(value), [Err(Unreadable); 3]);
    }
}
