//! Match points, which may be fractions.

use std::fmt::{self, Display};
use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub};

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::one_of;
use nom::combinator::opt;
use nom::sequence::{preceded, terminated};
use serde::{Serialize, Serializer};

use crate::syntax::tokens::{points_unit, spaces};
use crate::syntax::{Parsed, whole};

/// Stored in thousandths, so that half of any figure with two decimal places is exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Points(u64);

const ONE: u64 = 1000;

impl Points {
    pub(crate) const ZERO: Self = Self(0);

    pub(crate) const fn whole(points: u64) -> Self {
        Self(points * ONE)
    }

    /// `2`, `2.5`, `2,5` or `2½`.
    pub(crate) fn read(text: &str) -> Option<Self> {
        whole(points, text.trim())
    }

    /// Rounds to hundredths, as a sheet writes points, and limits them to a realistic range.
    pub(crate) fn nearest(points: f64) -> Self {
        Self((points.clamp(0.0, 1e6) * 100.0).round() as u64 * (ONE / 100))
    }

    pub(crate) fn as_f64(self) -> f64 {
        self.0 as f64 / ONE as f64
    }

    pub(super) fn half(self) -> Self {
        Self(self.0 / 2)
    }
}

/// `<points> ::= ( [ <digits> ] <fraction> | <digits> ) [ <spaces> <unit> ]`
fn points(input: &str) -> Parsed<'_, Points> {
    let units = take_while_m_n(1, 6, |c: char| c.is_ascii_digit()).map_opt(|units: &str| units.parse::<u64>().ok());
    let value = |(units, fraction): (Option<u64>, Option<u64>)| {
        units.or(fraction).map(|_| Points(units.unwrap_or(0) * ONE + fraction.unwrap_or(0)))
    };
    let parts = alt((fraction.map(|fraction| (None, Some(fraction))), (opt(units), opt(fraction))));
    terminated(parts, opt((spaces, points_unit))).map_opt(value).parse(input)
}

/// `<fraction> ::= ( "." | "," ) <digit> [ <digit> ] | <spaces> ( "½" | "1/2" )`, in thousandths.
fn fraction(input: &str) -> Parsed<'_, u64> {
    let places = take_while_m_n(1, 2, |c: char| c.is_ascii_digit());
    let decimal = preceded(one_of(".,"), places).map_opt(|places| format!("{places:0<3}").parse().ok());
    alt((decimal, (spaces, alt((tag("½"), tag("1/2")))).map(|_| ONE / 2))).parse(input)
}

impl Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all_places = format!("{}.{:03}", self.0 / ONE, self.0 % ONE);
        f.pad(all_places.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % ONE {
            0 => serializer.serialize_u64(self.0 / ONE),
            _ => serializer.serialize_f64(self.0 as f64 / ONE as f64),
        }
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_half_is_read_however_it_is_written() {
        for text in ["2.5", "2,50", "2½", "2 1/2", "2.5 pts"] {
            assert_eq!(Points::read(text), Some(Points::whole(5).half()), "{text}");
        }
        assert_eq!(["", "-1", "2.125", "W"].map(Points::read), [None; 4]);
    }

    #[test]
    fn only_the_places_that_matter_are_shown() {
        let shown = ["0", "10", "1/2", "2.25"].map(|text| Points::read(text).unwrap().to_string());
        assert_eq!(shown, ["0", "10", "0.5", "2.25"]);
    }
}
