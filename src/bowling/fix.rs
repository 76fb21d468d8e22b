//! Automatic fixes. One is offered only if it removes every finding, and no other repair is as likely.

use super::ast::Spacing;
use super::ast::{Symbol, fields, has, symbols};
use super::audit::games_one_mark_away;
use super::blame::BlamedPart;
use super::claim::Claims;
use super::diagnose::Diagnosis;
use super::error::BowlingError;
use super::score::Game;
use super::shape::GameShape;
use crate::syntax::{Slice, Span};

/// An edit: replace `span` with `text`.
pub(super) struct Fix {
    pub(super) span: Span,
    pub(super) text: String,
}

/// A game with all that is needed to try a fix on it.
pub(super) struct FixTrial<'t, 'a> {
    pub(super) diagnosis: &'t Diagnosis<'a>,
    pub(super) shape: &'t GameShape<'a>,
    pub(super) claims: &'t Claims<'a>,
    pub(super) partial: bool,
}

impl FixTrial<'_, '_> {
    /// The fix for the game's only mistake. With several mistakes, one edit cannot fix the game.
    pub(super) fn fix(&self) -> Option<Fix> {
        let [error] = &self.diagnosis.errors[..] else { return None };
        match error {
            BowlingError::LookAlike { span, meant, .. } => self.of_marks(*span, meant),
            BowlingError::MisplacedStrike { span, .. } if !self.may_lack_ball_before(*span) => {
                self.of_marks(*span, "/")
            }
            BowlingError::LateStrike { span, standing, .. } if !self.may_lack_ball_before(*span) => {
                self.of_marks(*span, &standing.to_string())
            }
            BowlingError::UnmarkedSpare { second, .. } if !self.may_be_open_frame() => self.of_marks(*second, "/"),
            BowlingError::WrongRunningTotal { blame: BlamedPart::Mark(changes), .. } if changes.len() == 1 => {
                self.of_marks(changes[0].written.span(), &changes[0].spelling())
            }
            BowlingError::WrongRunningTotal { blame: BlamedPart::Addition(..), span, right, .. } => {
                self.of_total(*span, *right)
            }
            BowlingError::WrongClaim { span, written, right, .. } if !self.is_one_mark_from(*written) => {
                self.of_total(*span, i64::from(*right))
            }
            _ => None,
        }
    }

    /// Whether the `X` at `strike` could also begin the next frame, after a ball that was left out.
    fn may_lack_ball_before(&self, strike: Span) -> bool {
        let Diagnosis { marks, game, .. } = self.diagnosis;
        let is_separated = fields(marks).count() > 1 && Spacing::of(marks, game.rules.book()) == Spacing::Frames;
        if is_separated || !matches!(self.shape, GameShape::Line) {
            return false;
        }
        let (before, after) = marks.split_at(marks.partition_point(|mark| mark.span < strike));
        let with_ball = Game::of(symbols(before).chain([Symbol::Miss]).chain(symbols(after)), game.rules);
        with_ball.is_some_and(|game| self.partial || game.is_complete())
    }

    /// Whether an unmarked spare may be a mistyped open frame: other spares have a `/`, and no score is claimed.
    fn may_be_open_frame(&self) -> bool {
        has(&self.diagnosis.marks, Symbol::Spare) && self.claims.score().is_none()
    }

    /// Whether one mistyped mark would explain a claim of `score`.
    fn is_one_mark_from(&self, score: u64) -> bool {
        games_one_mark_away(self.diagnosis).any(|(_, _, game)| u64::from(game.score()) == score)
    }

    /// The fix that writes `right` for the total at `span`, if all the other claims are right.
    fn of_total(&self, span: Span, right: i64) -> Option<Fix> {
        let is_clean = self.claims.are_true_of(&self.diagnosis.game, Some(span));
        is_clean.then(|| Fix { span, text: right.to_string() })
    }

    /// The fix that writes `text` for the marks at `span`, if the game then has no findings.
    fn of_marks(&self, span: Span, text: &str) -> Option<Fix> {
        let source = self.diagnosis.source;
        let origin = source.span().start();
        let edited = [&source.text[..span.start() - origin], text, &source.text[span.end() - origin..]].concat();
        let edited = Slice::new(&edited);
        let moved =
            |offset: usize| if offset < span.end() { offset } else { offset - span.len() + text.len() } - origin;
        let shape = self.shape.map(|part| edited.at(Span::new(moved(part.span().start()), moved(part.span().end()))));
        let again = shape.diagnose(edited, self.diagnosis.game.rules, self.partial);
        let is_clean = again.errors.is_empty() && self.claims.are_true_of(&again.game, None);
        is_clean.then(|| Fix { span, text: text.to_owned() })
    }
}
