//! What the separators of a line stand between, which decides whether `10` is one ball or two.

use super::ast::{Mark, Marks, Symbol, fields, span_of};
use super::rules::{FRAMES, Rulebook};

/// With one field a frame, and the tenth's three balls apart, a game has this many fields.
const MOST_FRAME_FIELDS: usize = FRAMES + 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spacing {
    /// Nothing, or every ball: they say nothing about frames.
    Balls,
    /// Frames: none before the tenth is split.
    Frames,
    /// Pin counts, where `10` is one ball and a spare needs no `/`.
    Counts,
}

/// How many fields of each kind a line has.
#[derive(Default)]
struct Census {
    all: usize,
    /// With something other than digits or a foul.
    marked: usize,
    /// Two digits that one ball can knock down.
    tens: usize,
    /// With several marks that are not one count.
    joined: usize,
    last_is_joined: bool,
}

impl Census {
    fn of(marks: &[Mark], book: &Rulebook) -> Self {
        let mut census = Self::default();
        for field in fields(marks) {
            let pins = number(field);
            let is_ten = field.len() == 2 && pins.is_some_and(|pins| (10..=book.rack).contains(&pins));
            let is_foul = matches!(field, [Mark { symbol: Symbol::Foul, .. }]);
            census.all += 1;
            census.marked += usize::from(pins.is_none() && !is_foul);
            census.tens += usize::from(is_ten);
            census.last_is_joined = field.len() > 1 && !is_ten;
            census.joined += usize::from(census.last_is_joined);
        }
        census
    }
}

impl Spacing {
    pub(super) fn of(marks: &[Mark], book: &Rulebook) -> Self {
        let Census { all, marked, tens, joined, last_is_joined } = Census::of(marks, book);
        if all <= MOST_FRAME_FIELDS {
            return match (marked, joined, tens) {
                (0, 0, _) => Self::Counts,
                (_, 0, 0) => Self::Balls,
                _ if all == 1 => Self::Balls,
                _ => Self::Frames,
            };
        }
        // So many fields can only be balls, even if one of them is damaged or the fill balls are joined.
        match (marked, joined, tens) {
            (0, _, _) | (_, 0, 1..) => Self::Counts,
            (1, 1, _) if !last_is_joined => Self::Counts,
            (_, 0, 0) => Self::Balls,
            (_, 1, 0) if last_is_joined => Self::Balls,
            _ => Self::Frames,
        }
    }
}

/// Each field as one ball.
pub(super) fn counts(marks: &[Mark]) -> Marks {
    fields(marks).map(count).collect()
}

/// Some marks as one ball: a number, or else unknown.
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

/// The number that some marks spell, if they are digits. No rack has 255 pins, so it stops there.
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
