//! Recognises bowling that is not written as one game of marks per line: bare scores, or one ball per line.

use std::collections::HashMap;

use crate::bowling::{self, FRAMES};
use crate::sheet::cell::{RowLabel, is_likely_score};
use crate::sheet::entry::GameKind;
use crate::sheet::layout::Tail;
use crate::sheet::line::typed::{self, TypedScores};
use crate::sheet::line::{self, LineParts};
use crate::sheet::options::Options;
use crate::syntax::Slice;

/// The tails to try, those that explain most first.
const TAILS: [Tail; 4] = [Tail::TotalAndAverage, Tail::HandicapAndTotal, Tail::Total, Tail::Average];

/// The result of reading some lines in each of these notations.
#[derive(Debug, Default)]
pub(super) struct Notations {
    /// Lines that can only be scores, and lines that may be scores.
    sure_scores: usize,
    possible_scores: usize,
    /// Those of them with a word between two numbers.
    with_words: usize,
    /// For each tail, how many lines end in it and how many do not.
    tails: [(usize, usize); TAILS.len()],
    ball_lines: usize,
    /// Each bowler's balls, up to the end of their first game.
    balls: HashMap<String, String>,
    has_game_of_balls: bool,
}

impl Notations {
    /// Tries one line. True if it holds scores, even if they could also be read as frames of three balls.
    pub(super) fn add(&mut self, parts: &LineParts<'_>, options: &Options) -> bool {
        self.add_ball(parts, options);
        let typed = typed::likely_scores(parts).filter(|typed| is_introduced(typed, parts, options));
        if let Some(typed) = &typed {
            self.with_words += usize::from(typed.word_among_scores().is_some());
            // `81 72` could also be the start of a game.
            if typed
                .games()
                .all(|score| score.text.len() <= 2 && bowling::read(score, options.rules, true).errors() == 0)
            {
                self.possible_scores += 1;
            } else {
                self.sure_scores += 1;
            }
            for (tail, (fits, mismatches)) in TAILS.into_iter().zip(&mut self.tails) {
                let fit = tail.ends(&typed.numbers(), options.rules).filter(|_| typed.total.is_none());
                *fits += usize::from(fit == Some(true));
                *mismatches += usize::from(fit == Some(false));
            }
        }
        typed.is_some_and(|typed| typed.games().all(|score| is_likely_score(score.text, options.rules)))
    }

    fn add_ball(&mut self, parts: &LineParts<'_>, options: &Options) {
        let Some((name, ball)) = typed::ball(parts) else { return };
        self.ball_lines += 1;
        let balls = self.balls.entry(name.map_or("", |name| name.text).to_owned()).or_default();
        if !self.has_game_of_balls && balls.len() < 8 * FRAMES {
            balls.extend([ball.text, " "]);
            self.has_game_of_balls =
                line::fit(Slice::new(balls), GameKind::Bowling, options).is_complete && balls.len() >= 2 * FRAMES;
        }
    }

    pub(super) fn score_lines(&self) -> usize {
        if self.sure_scores > 0 { self.sure_scores + self.possible_scores } else { 0 }
    }

    pub(super) fn has_words_among_scores(&self) -> bool {
        self.with_words > 1 && 2 * self.with_words > self.score_lines()
    }

    pub(super) fn tail(&self) -> Tail {
        let leading =
            TAILS.into_iter().zip(self.tails).find(|&(tail, (fits, mismatches))| is_shown(tail, fits, mismatches));
        leading.map_or(Tail::Nothing, |(tail, _)| tail)
    }

    /// How many lines are one ball each, or 0 if no bowler's balls make a game.
    pub(super) fn ball_lines(&self) -> usize {
        if self.has_game_of_balls { self.ball_lines } else { 0 }
    }
}

/// Whether something says that these numbers are scores, since bare ones may be anything.
fn is_introduced(typed: &TypedScores<'_>, parts: &LineParts<'_>, options: &Options) -> bool {
    let is_name = |name: Slice<'_>| {
        name.text.chars().count() > 1 && !matches!(RowLabel::of(name.text), RowLabel::Figures | RowLabel::Points)
    };
    let has_score = typed.numbers().into_iter().any(|score| is_likely_score(&score.to_string(), options.rules));
    let is_dated = typed.date.or(parts.stamp).is_some();
    has_score && (typed.name.is_some_and(is_name) || is_dated || typed.is_joined || options.game.is_some())
}

/// Whether a sheet has this tail, given how many lines end in it and how many do not.
fn is_shown(tail: Tail, fits: usize, mismatches: usize) -> bool {
    match tail {
        // A game is almost never the sum of the others, so the lines that differ are probably mistakes.
        Tail::Total => fits >= mismatches.max(1),
        // A game may equal the average of the others by chance, so more evidence is needed.
        Tail::Average => fits > mismatches.max(1),
        _ => fits > mismatches,
    }
}
