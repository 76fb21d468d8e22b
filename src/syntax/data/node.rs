//! A parsed value, and the content of a scalar.

use std::borrow::Cow;

use nom::Parser;
use nom::character::complete::{char, one_of};
use nom::combinator::{opt, recognize};
use nom::sequence::preceded;

use crate::syntax::tokens::digits;
use crate::syntax::whole;

/// The most digits that a `u64` has. The limit keeps `1e999999999` from being written out in full.
const MOST_DIGITS: usize = 20;

/// The kind of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DataKind {
    List,
    Record,
    Quoted,
    /// A number, `null`, or another word.
    Bare,
}

/// A value that parsed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DataNode<'a> {
    pub(crate) kind: DataKind,
    pub(crate) text: &'a str,
}

impl<'a> DataNode<'a> {
    pub(crate) fn is_scalar(self) -> bool {
        matches!(self.kind, DataKind::Quoted | DataKind::Bare)
    }

    /// Its first character, which is the bracket of a list or a record.
    pub(crate) fn opening(self) -> &'a str {
        &self.text[..self.text.ceil_char_boundary(1)]
    }

    /// A scalar as it is written in the document, without its quotes.
    pub(crate) fn written(self) -> &'a str {
        let mut characters = self.text.chars();
        if self.kind == DataKind::Quoted {
            characters.next();
            characters.next_back();
        }
        characters.as_str()
    }

    /// A scalar's value: escapes are decoded, `null` is empty, and a whole number is in plain digits.
    pub(crate) fn content(self) -> Cow<'a, str> {
        match (self.kind, self.written()) {
            (DataKind::Bare, "null" | "None" | "nil" | "undefined") => Cow::Borrowed(""),
            (DataKind::Bare, written) => whole_float(written).map_or(Cow::Borrowed(written), Cow::Owned),
            (DataKind::Quoted, written) if written.contains('\\') => {
                let not_json = |_| written.replace("\\'", "'").replace("\\/", "/");
                Cow::Owned(serde_json::from_str(self.text).unwrap_or_else(not_json))
            }
            (_, written) => Cow::Borrowed(written),
        }
    }
}

/// `<float> ::= [ "-" ] <digits> [ "." <digits> ] [ /[eE][+-]?/ <digits> ]` in plain digits, if it is exactly a whole
/// number.
fn whole_float(text: &str) -> Option<String> {
    if !text.contains(['.', 'e', 'E']) {
        return None;
    }
    let exponent =
        preceded(one_of("eE"), recognize((opt(one_of("+-")), digits))).map_opt(|power: &str| power.parse().ok());
    let float = (recognize(opt(char('-'))), digits, opt(preceded(char('.'), digits)), opt(exponent));
    let (sign, integer, fraction, exponent) = whole(float, text)?;
    let point = integer.len().checked_add_signed(exponent.unwrap_or(0)).filter(|&point| point <= MOST_DIGITS)?;
    let padded = format!("{:0<point$}", [integer, fraction.unwrap_or_default()].concat());
    let (before, after) = padded.split_at(point);
    let number: u64 = before.parse().ok()?;
    after.bytes().all(|digit| digit == b'0').then(|| format!("{sign}{number}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn content(kind: DataKind, text: &str) -> Cow<'_, str> {
        DataNode { kind, text }.content()
    }

    #[test]
    fn a_bare_number_is_plain_where_that_is_exact() {
        for (text, plain) in [("1.5e2", "150"), ("10.0", "10"), ("1500E-1", "150"), ("0.3e+3", "300"), ("-2.0", "-2")] {
            assert_eq!(content(DataKind::Bare, text), plain);
        }
        for text in ["150", "007", "150.5", "1.55e1", "1e-1", "1e-9", "1e999999999999", "9.", "e5", "1.0.0"] {
            assert_eq!(content(DataKind::Bare, text), text);
        }
    }

    #[test]
    fn only_what_is_bare_is_a_number_or_nothing() {
        assert_eq!(content(DataKind::Bare, "null"), "");
        assert_eq!(content(DataKind::Quoted, "'null'"), "null");
        assert_eq!(content(DataKind::Quoted, "'10.0'"), "10.0");
    }

    #[test]
    fn escapes_are_undone() {
        assert_eq!(content(DataKind::Quoted, r#""\u00e9 7\/""#), "é 7/");
        assert_eq!(content(DataKind::Quoted, r"'O\'Neil'"), "O'Neil");
    }
}
