//! Bowling that is not written a game a line: scores alone, or a ball a line.

use std::collections::HashMap;

use crate::bowling::FRAMES;
use crate::sheet::entry::GameKind;
use crate::sheet::judge::{self, scores_of};
use crate::sheet::layout::Tail;
use crate::sheet::likeness::spells_likely_score;
use crate::sheet::line::Parts;
use crate::sheet::options::Options;
use crate::sheet::typed;
use crate::syntax::Slice;

/// How some lines read in each of these notations.
#[derive(Debug, Default)]
pub(super) struct Notations {
    /// Lines that nothing but scores would explain, and others that may be scores.
    sure_scores: usize,
    possible_scores: usize,
    /// For each tail, the lines that end in it and those that do not.
    tails: [(usize, usize); Tail::TRIED.len()],
    ball_lines: usize,
    /// Each bowler's balls, up to the end of their first game.
    balls: HashMap<String, String>,
    has_game_of_balls: bool,
}

impl Notations {
    /// Tries one line. True if it is scores, even if it would also do for frames of three balls.
    pub(super) fn add(&mut self, parts: &Parts<'_>, options: &Options) -> bool {
        self.add_ball(parts, options);
        let typed = scores_of(parts).filter(|typed| typed.is_introduced(parts, options));
        if let Some(typed) = &typed {
            if typed.may_be_frames(options) {
                self.possible_scores += 1;
            } else {
                self.sure_scores += 1;
            }
            for (tail, (fits, misfits)) in Tail::TRIED.into_iter().zip(&mut self.tails) {
                let fit = typed.ends_in(tail, options);
                *fits += usize::from(fit == Some(true));
                *misfits += usize::from(fit == Some(false));
            }
        }
        typed.is_some_and(|typed| typed.scores.iter().all(|score| spells_likely_score(score.text, options)))
    }

    fn add_ball(&mut self, parts: &Parts<'_>, options: &Options) {
        let Some((name, ball)) = typed::ball(parts) else { return };
        self.ball_lines += 1;
        let balls = self.balls.entry(name.map_or("", |name| name.text).to_owned()).or_default();
        if !self.has_game_of_balls && balls.len() < 8 * FRAMES {
            balls.extend([ball.text, " "]);
            self.has_game_of_balls =
                judge::fit(Slice::new(balls), GameKind::Bowling, options).is_complete && balls.len() >= 2 * FRAMES;
        }
    }

    pub(super) fn score_lines(&self) -> usize {
        if self.sure_scores > 0 { self.sure_scores + self.possible_scores } else { 0 }
    }

    pub(super) fn tail(&self) -> Tail {
        let leading =
            Tail::TRIED.into_iter().zip(self.tails).find(|&(tail, (fits, misfits))| tail.is_shown(fits, misfits));
        leading.map_or(Tail::Nothing, |(tail, _)| tail)
    }

    /// The lines that are one ball each, if somebody's make a game.
    pub(super) fn ball_lines(&self) -> usize {
        if self.has_game_of_balls { self.ball_lines } else { 0 }
    }
}
