//! Bowling: marks become an AST, the lane frames them, and the audit checks written totals against the result.

mod ast;
mod audit;
mod ball;
mod cells;
mod error;
mod frames;
mod game;
mod lane;
mod parse;
mod rack;
mod recover;
mod rules;
mod standings;

pub(crate) use audit::{WrittenTotal, audit};
pub(crate) use cells::{FrameCells, read_cells};
pub(crate) use error::BowlingError;
pub(crate) use frames::{Reading, plain_game, read};
pub(crate) use game::Counts;
pub use game::Game;
pub(crate) use parse::{is_marks, marks_in};
pub use rules::Rules;
pub(crate) use standings::{Handicap, Played, Standing, Standings};

/// Frames in a game.
pub(crate) const FRAMES: usize = 10;
/// The score of a perfect game.
pub(crate) const PERFECT: u64 = 300;
