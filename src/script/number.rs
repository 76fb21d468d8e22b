//! Exact numbers.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::rc::Rc;

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedMul, CheckedSub};
use thiserror::Error;

type Exact = Ratio<i128>;

/// The bound on a numerator or a denominator. It leaves `i128` room for rounding and printing.
const LARGEST: i128 = 10i128.pow(36);
const PRINTED_PLACES: u32 = 6;

/// A whole number or a fraction. Each value has one form, so the derived equality is right.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Number {
    Small(i64),
    Other(Rc<Exact>),
}

#[derive(Clone, Copy, Debug, Error)]
pub(super) enum ArithmeticError {
    #[error("the number is too large to keep exact")]
    Overflow,
    #[error("division by zero")]
    DivisionByZero,
    #[error("an empty list has no mean")]
    EmptyMean,
}

impl ArithmeticError {
    pub(super) fn help(self) -> &'static str {
        match self {
            Self::Overflow => {
                "a whole number, and each part of a fraction, has at most 36 digits; `round` shortens a fraction"
            }
            Self::DivisionByZero => "test the divisor first, with `if`",
            Self::EmptyMean => "test its `len` first, with `if`",
        }
    }
}

type Checked = Result<Number, ArithmeticError>;

impl From<Ratio<u64>> for Number {
    fn from(ratio: Ratio<u64>) -> Self {
        Self::of(Exact::new((*ratio.numer()).into(), (*ratio.denom()).into()))
    }
}

impl Number {
    /// Reads `12`, `-0.5` or `1_000`. `None` if it is not a number.
    pub(super) fn parse(text: &str) -> Option<Checked> {
        let (sign, text) =
            text.strip_prefix('-').map_or((1, text.strip_prefix('+').unwrap_or(text)), |text| (-1, text));
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let fraction = fraction.trim_end_matches('0');
        let digits = format!("0{}{fraction}", whole.replace('_', ""));
        let is_number = digits.bytes().all(|byte| byte.is_ascii_digit()) && text.contains(|c: char| c.is_ascii_digit());
        let parts = || digits.parse::<i128>().ok().zip(10i128.checked_pow(fraction.len() as u32));
        is_number.then(|| Self::new(parts().map(|(digits, scale)| Exact::new(sign * digits, scale))))
    }

    fn new(exact: Option<Exact>) -> Checked {
        let exact = exact.filter(|exact| exact.numer().unsigned_abs() < LARGEST as u128 && *exact.denom() < LARGEST);
        exact.map(Self::of).ok_or(ArithmeticError::Overflow)
    }

    fn of(exact: Exact) -> Self {
        let small = i64::try_from(*exact.numer()).ok().filter(|_| exact.is_integer());
        small.map_or_else(|| Self::Other(Rc::new(exact)), Self::Small)
    }

    fn exact(&self) -> Exact {
        match self {
            Self::Small(small) => Exact::from_integer((*small).into()),
            Self::Other(exact) => **exact,
        }
    }

    /// The number, if it is whole. One that is too large for an index or a count is clamped.
    pub(super) fn whole(&self) -> Option<i64> {
        match self {
            Self::Small(small) => Some(*small),
            Self::Other(exact) => exact.is_integer().then_some(if *exact.numer() < 0 { i64::MIN } else { i64::MAX }),
        }
    }

    /// Small whole numbers, which most are, skip the fractions.
    fn combine(
        &self,
        other: &Self,
        small: fn(i64, i64) -> Option<i64>,
        exact: fn(&Exact, &Exact) -> Option<Exact>,
    ) -> Checked {
        if let (Self::Small(a), Self::Small(b)) = (self, other)
            && let Some(result) = small(*a, *b)
        {
            return Ok(Self::Small(result));
        }
        Self::new(exact(&self.exact(), &other.exact()))
    }

    pub(super) fn add(&self, other: &Self) -> Checked {
        self.combine(other, i64::checked_add, Exact::checked_add)
    }

    pub(super) fn subtract(&self, other: &Self) -> Checked {
        self.combine(other, i64::checked_sub, Exact::checked_sub)
    }

    pub(super) fn multiply(&self, other: &Self) -> Checked {
        self.combine(other, i64::checked_mul, Exact::checked_mul)
    }

    pub(super) fn divide(&self, other: &Self) -> Checked {
        if *other == Self::Small(0) {
            return Err(ArithmeticError::DivisionByZero);
        }
        Self::new(self.exact().checked_mul(&other.exact().recip()))
    }

    /// The remainder, which has the divisor's sign.
    pub(super) fn remainder(&self, other: &Self) -> Checked {
        if let (Self::Small(a), Self::Small(b @ 1..)) = (self, other) {
            return Ok(Self::Small(a.rem_euclid(*b)));
        }
        self.subtract(&other.multiply(&self.divide(other)?.floor()?)?)
    }

    pub(super) fn negate(&self) -> Checked {
        Self::Small(0).subtract(self)
    }

    pub(super) fn floor(&self) -> Checked {
        Self::new(Some(self.exact().floor()))
    }

    /// A decimal with this many `places`, and whether it is exact.
    pub(super) fn fixed(&self, places: u32) -> (String, bool) {
        let exact = self.exact();
        let (numerator, denominator) = (exact.numer().abs(), *exact.denom());
        let (mut digits, mut remainder) = (0, numerator % denominator);
        // Long division, because scaling first could overflow.
        for _ in 0..places {
            (digits, remainder) = (digits * 10 + remainder * 10 / denominator, remainder * 10 % denominator);
        }
        let (scale, rounded) = (10i128.pow(places), digits + i128::from(2 * remainder >= denominator));
        let (whole, digits) = (numerator / denominator + rounded / scale, rounded % scale);
        let sign = if *exact.numer() < 0 && (whole, digits) != (0, 0) { "-" } else { "" };
        let fraction = if places == 0 { String::new() } else { format!(".{digits:0width$}", width = places as usize) };
        (format!("{sign}{whole}{fraction}"), remainder == 0)
    }

    /// Halves go away from zero. Negative `places` round to tens, hundreds and so on.
    pub(super) fn round(&self, places: i64) -> Checked {
        let power = u32::try_from(places.unsigned_abs()).ok().and_then(|places| 10i128.checked_pow(places));
        let scale = Self::new(power.map(|power| if places < 0 { Exact::new(1, power) } else { power.into() }))?;
        Self::new(Some(self.multiply(&scale)?.exact().round()))?.divide(&scale)
    }
}

impl From<u64> for Number {
    fn from(number: u64) -> Self {
        i64::try_from(number).map_or_else(|_| Self::Other(Rc::new(Exact::from_integer(number.into()))), Self::Small)
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) => a.cmp(b),
            _ => self.exact().cmp(&other.exact()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A decimal of at most six places. The alternate form, `{:#}`, adds the fraction if the decimal is not exact.
impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exact = match self {
            Self::Small(small) => return write!(f, "{small}"),
            Self::Other(exact) => exact,
        };
        let (text, is_exact) = self.fixed(PRINTED_PLACES);
        f.write_str(text.trim_end_matches('0').trim_end_matches('.'))?;
        if f.alternate() && !is_exact { write!(f, " ({exact})") } else { Ok(()) }
    }
}
