//! Bowling. The grammar parses marks, the lane turns them into balls by the rules, and claims are checked against the
//! score.

mod ast;
mod audit;
mod blame;
mod cells;
mod claim;
mod counts;
mod diagnose;
mod error;
mod evaluation;
mod fix;
mod frame;
mod lane;
mod likeness;
mod line;
mod look_alike;
mod parse;
mod recover;
mod rules;
mod score;
mod shape;
mod slashes;
mod spacing;
mod tens;
mod tree;
mod unknown;

pub(crate) use ast::Rolls;
pub use ast::{Letter, Symbol};
pub(crate) use cells::FrameCells;
pub(crate) use claim::{is_claim, is_possible_score, on_trust};
pub(crate) use counts::GameCounts;
pub(crate) use evaluation::{GameEvaluation, evaluate, read, read_cells, read_frames};
pub use frame::{Frame, FrameKind};
pub(crate) use likeness::is_marks_in;
pub(crate) use likeness::{
    are_running_totals, holds_game, is_last_frame, is_marks, is_part, likeness, may_be_frame, may_be_one_ball,
    resembles,
};
pub(crate) use look_alike::digits_meant;
pub(crate) use parse::game as parse;
pub use rules::Rules;
pub(crate) use rules::{FRAMES, most_balls};
pub use score::Game;
