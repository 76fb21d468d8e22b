//! What every grammar shares: spans, the nom error type and a few tokens.

pub(crate) mod data;
pub(crate) mod dates;
mod error;
mod expected;
mod kind;
pub(crate) mod leaves;
mod number;
mod span;
mod stops;
pub(crate) mod text;
pub(crate) mod tokens;

pub(crate) use error::{Parsed, SyntaxError, expect, fail, whole};
pub(crate) use expected::Expected;
pub use kind::Kind;
pub(crate) use number::{grouped_number, number};
pub(crate) use span::{Slice, Span};
pub(crate) use stops::Stops;

/// How deep brackets may nest in a document, a script or a value. nom has no limit of its own.
pub(crate) const MAX_NESTING: usize = 128;

/// Runs `work` with room on the stack for one more level of nesting. Otherwise a small stack, such as a thread's, could
/// overflow before the nesting limit is reached.
pub(crate) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, work)
}
