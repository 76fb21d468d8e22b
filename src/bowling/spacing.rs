//! Finds what the separators of a line separate, which decides whether `10` is one ball or two.

use super::ast::{Mark, Marks, Spacing, Symbol, fields, span_of};
use super::rules::{FRAMES, Rulebook};

/// The most fields in a game written frame by frame: nine frames, and the tenth's three balls written separately.
const MOST_FRAME_FIELDS: usize = FRAMES + 2;

impl Spacing {
    pub(super) fn of(marks: &[Mark], book: &Rulebook) -> Self {
        // The field has something other than digits or a foul.
        let is_marked =
            |field: &[Mark]| number(field).is_none() && !matches!(field, [Mark { symbol: Symbol::Foul, .. }]);
        // The field is two digits that one ball can knock down.
        let is_ten =
            |field: &[Mark]| field.len() == 2 && number(field).is_some_and(|pins| (10..=book.rack).contains(&pins));
        // The field has several marks that are not one count.
        let is_joined = |field: &[Mark]| field.len() > 1 && !is_ten(field);
        let all = marks.iter().filter(|mark| mark.starts_field).count();
        if all <= MOST_FRAME_FIELDS {
            let has_joined = fields(marks).any(is_joined);
            return if !has_joined && !fields(marks).any(is_marked) {
                Self::Counts
            } else if all > 1 && (has_joined || fields(marks).any(is_ten)) {
                Self::Frames
            } else {
                Self::Balls
            };
        }
        let count = |test: &dyn Fn(&[Mark]) -> bool| fields(marks).filter(|field| test(field)).count();
        let last_is_joined = fields(marks).last().is_some_and(is_joined);
        // With this many fields, each is probably one ball, even if one of them is damaged or the fill balls are
        // joined.
        match (count(&is_marked), count(&is_joined), count(&is_ten)) {
            (0, _, _) | (_, 0, 1..) => Self::Counts,
            (1, 1, _) if !last_is_joined => Self::Counts,
            (_, 0, 0) => Self::Balls,
            (_, 1, 0) if last_is_joined => Self::Balls,
            _ => Self::Frames,
        }
    }
}

/// Reads each field as one ball.
pub(super) fn counts(marks: &[Mark]) -> Marks {
    fields(marks).map(count).collect()
}

/// Reads some marks as one ball. Several marks must spell a number, or the ball is unknown.
pub(super) fn count(marks: &[Mark]) -> Mark {
    match marks {
        [only] => *only,
        _ => Mark {
            symbol: number(marks).filter(|_| fields(marks).count() == 1).map_or(Symbol::Unknown, Symbol::Pins),
            starts_field: true,
            span: span_of(marks),
        },
    }
}

/// The number that some marks spell, if they are digits. It is capped at 255, which is more than any rack.
fn number(marks: &[Mark]) -> Option<u8> {
    marks.iter().try_fold(0u8, |number, mark| match mark.symbol {
        Symbol::Pins(digit) => Some(number.saturating_mul(10).saturating_add(digit)),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bowling::parse;
    use crate::bowling::rules::{Pins, Rules};
    use crate::syntax::Slice;

    #[test]
    fn what_separators_stand_between() {
        for (text, spacing) in [
            ("X7/9-", Spacing::Balls),
            ("X 7 / 9 -", Spacing::Balls),
            ("X 7 / 9 - X - 8 8 / - 6 X X X 81", Spacing::Balls),
            ("X 7/ 9-", Spacing::Frames),
            ("10 12 12", Spacing::Frames),
            ("10 7 3 F 0", Spacing::Counts),
            ("12,7,3,9,0,10,0,8,8,2,0,6,10,10,10,8,1", Spacing::Counts),
            ("10,7,3,9,-1,10,0,8,8,2,0,6,10,10,10,8,1", Spacing::Counts),
        ] {
            assert_eq!(
                Spacing::of(&parse::marks(Slice::new(text), Pins::Ten), Rules::TenPin.book()),
                spacing,
                "{text}"
            );
        }
    }
}
