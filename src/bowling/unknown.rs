//! Groups the text that the grammar could not read into the pieces that a person would point at.

use super::ast::{Mark, Marks, Symbol, fields, has, span_of};
use super::look_alike::look_alike;
use super::rules::Pins;
use crate::syntax::Slice;
use crate::syntax::text::is_letter;

/// Merges each run of unknown marks into one mark. A run of words also becomes one unknown mark, because the `g` and
/// `x` in words are not balls.
pub(super) fn joined(marks: Marks, source: Slice<'_>, pins: Pins) -> Marks {
    if !has(&marks, Symbol::Unknown) {
        return marks;
    }
    let mut joined = Marks::new();
    let mut follows_word = false;
    for field in fields(&marks) {
        let span = span_of(field);
        let is_word = is_word(source.at(span).text, pins);
        match joined.last_mut() {
            Some(words) if is_word && follows_word => words.span = words.span.to(span),
            _ if is_word => joined.push(Mark { symbol: Symbol::Unknown, starts_field: true, span }),
            _ => {
                let runs = field.chunk_by(|mark, next| mark.is_unknown() && next.is_unknown());
                joined.extend(runs.map(|run| Mark { span: span_of(run), ..run[0] }));
            }
        }
        follows_word = is_word;
    }
    joined
}

/// Whether a field has no digit or `/`, and two letters that are nothing like a mark.
fn is_word(field: &str, pins: Pins) -> bool {
    let own = if pins == Pins::Five { "xXfFgGHSCALR" } else { "xXfFgG" };
    let is_foreign = |&c: &char| is_letter(c) && !own.contains(c) && look_alike(c).is_none();
    !field.contains(|c: char| c.is_ascii_digit() || c == '/') && field.chars().filter(is_foreign).count() > 1
}
