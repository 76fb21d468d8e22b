//! The last stage: from verdicts, in order, to items. It keeps what one unit needs of those before it.

mod book;
mod carry;
mod fate;
mod kind;
mod running;
mod side;
mod spread;
mod sums;
mod tiles;

#[cfg(feature = "frontend")]
pub(crate) use book::Summary;
pub(super) use book::Tally;
pub(super) use carry::composed;
pub(crate) use fate::Fate;
