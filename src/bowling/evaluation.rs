//! The entry points: read a game, check what is claimed about it, and take the result.

use super::ast::Rolls;
use super::audit::Total;
use super::cells::FrameCells;
use super::claim::{Claims, is_possible_score};
use super::diagnose::Diagnosis;
use super::error::BowlingError;
use super::fix::{Fix, FixTrial};
use super::rules::{FRAMES, Rules};
use super::score::Game;
use super::shape::GameShape;
use super::{line, parse};
use crate::diagnostic::{Note, Problem, suggest_other_rules};
use crate::syntax::Slice;

/// Reads marks or pin counts. With `partial`, a game may stop early.
pub(crate) fn read(marks: Slice<'_>, rules: Rules, partial: bool) -> GameEvaluation<'_> {
    evaluate(parse::game(marks, rules), rules, partial)
}

/// Evaluates a game's syntax tree.
pub(crate) fn evaluate(rolls: Rolls<'_>, rules: Rules, partial: bool) -> GameEvaluation<'_> {
    let diagnosis = line::diagnose(rolls, rules, partial);
    GameEvaluation { diagnosis, shape: GameShape::Line, claims: Claims::default(), partial }
}

/// Reads a game from its cells, which are all parts of `row`.
pub(crate) fn read_cells<'a>(
    row: Slice<'a>,
    cells: [FrameCells<'a>; FRAMES],
    rules: Rules,
    partial: bool,
) -> GameEvaluation<'a> {
    GameEvaluation::new(row, GameShape::Cells(Box::new(cells)), rules, partial)
}

/// Reads a game from one part of `row` for each frame, with a space between its balls.
///
/// A strike may be followed by a 0 as padding. Fill balls may be in the tenth frame or in extra frames.
pub(crate) fn read_frames<'a>(row: Slice<'a>, frames: &[Slice<'a>], rules: Rules, partial: bool) -> GameEvaluation<'a> {
    GameEvaluation::new(row, GameShape::Lists(frames.to_vec()), rules, partial)
}

/// A game as it was read. No message is built until [`finish`](Self::finish), so it is cheap to try and discard.
#[derive(Debug)]
pub(crate) struct GameEvaluation<'a> {
    diagnosis: Diagnosis<'a>,
    shape: GameShape<'a>,
    claims: Claims<'a>,
    partial: bool,
}

impl<'a> GameEvaluation<'a> {
    fn new(source: Slice<'a>, shape: GameShape<'a>, rules: Rules, partial: bool) -> Self {
        Self { diagnosis: shape.diagnose(source, rules, partial), shape, claims: Claims::default(), partial }
    }

    /// Whether it has all its balls, even if with errors.
    pub(crate) fn is_complete(&self) -> bool {
        self.diagnosis.is_over
    }

    pub(crate) fn errors(&self) -> usize {
        self.diagnosis.errors.len() - self.warnings()
    }

    pub(crate) fn warnings(&self) -> usize {
        self.diagnosis.errors.iter().filter(|error| error.is_warning()).count()
    }

    /// The game, unless an error in its marks leaves it without a score.
    pub(crate) fn game(&self) -> Option<&Game> {
        if self.diagnosis.is_damaged { None } else { Some(&self.diagnosis.game) }
    }

    /// The score of [`game`](Self::game).
    pub(crate) fn score(&self) -> Option<u64> {
        self.diagnosis.score().map(u64::from)
    }

    /// For text after a name: if it is not a valid game but a number such as `167`, reports a score that lacks its `=`.
    pub(crate) fn report_score_without_equals(&mut self) {
        let Diagnosis { source, is_damaged, ref game, .. } = self.diagnosis;
        let score = source.text.parse().ok().filter(|&score| is_possible_score(score, game.rules));
        if is_damaged
            && source.text.len() > 1
            && let Some(score) = score
        {
            self.diagnosis.errors = vec![BowlingError::ScoreForMarks { score, span: source.span() }];
        }
    }

    /// Audits the running totals written for the bowler called `name`.
    pub(crate) fn check_totals(&mut self, totals: &[Option<Slice<'a>>; FRAMES], name: Option<&str>) {
        self.claims.check_running(&mut self.diagnosis, totals.map(|total| total.map(Total::new)), name);
    }

    /// Checks a total, or running totals. A mistake that shows in several claims is one finding.
    pub(crate) fn check_claim(&mut self, claim: Slice<'a>, name: Option<&str>) {
        self.claims.check(&mut self.diagnosis, claim, name);
    }

    /// The score that the sheet claims. A sum that uses a wrong claim is then not reported as a second mistake.
    pub(crate) fn claimed(&self) -> Option<u64> {
        self.claims.score()
    }

    /// The game if it has a score, and all its problems with their messages.
    pub(crate) fn finish(self) -> (Option<Game>, Vec<Problem>) {
        let is_scored = self.game().is_some();
        if self.diagnosis.errors.is_empty() {
            return (is_scored.then_some(self.diagnosis.game), Vec::new());
        }
        let other_rules = self.other_rules();
        let Self { diagnosis, shape, claims, partial } = self;
        let fix = FixTrial { diagnosis: &diagnosis, shape: &shape, claims: &claims, partial }.fix();
        let mut problems: Vec<_> = diagnosis.errors.into_iter().map(Problem::from).collect();
        if let (Some(Fix { span, text }), [problem]) = (fix, &mut problems[..]) {
            problem.fix = Some(Note { span, text, cell: None });
        }
        suggest_other_rules(&mut problems, &other_rules);
        (is_scored.then_some(diagnosis.game), problems)
    }

    /// The names of other rules under which this illegal game has no errors. If one typo could explain the errors, the
    /// claims must also be true under those rules.
    fn other_rules(&self) -> Vec<&'static str> {
        let Diagnosis { source, ref marks, ref game, is_damaged, .. } = self.diagnosis;
        if !is_damaged || marks.len() < FRAMES {
            return Vec::new();
        }
        let is_one_typo = self.shape.diagnose(source, game.rules, self.partial).errors.len() <= 2;
        let is_clean = |&rules: &Rules| {
            let again = self.shape.diagnose(source, rules, false);
            again.errors.is_empty() && (!is_one_typo || self.claims.are_true_of(&again.game, None))
        };
        let others = Rules::ALL.into_iter().filter(|&rules| rules != game.rules).filter(is_clean);
        match others.collect::<Vec<_>>()[..] {
            // Many ten-pin games are also legal in its variants, so suggest only ten-pin.
            [Rules::TenPin, ..] => vec![Rules::TenPin.name()],
            ref others => others.iter().map(|rules| rules.name()).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The codes of the findings, and then the score.
    fn digest(evaluation: GameEvaluation<'_>) -> String {
        let (game, problems) = evaluation.finish();
        let codes = problems.iter().filter_map(|problem| Some(problem.code.as_str().split_once("::")?.1.to_owned()));
        codes.chain(game.map(|game| game.score().to_string())).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn lists_keep_their_frames() {
        for (first, last, expected) in [
            ("10 0", "10 8 1", "47"),
            ("10", "10 0|8 1", "47"),
            ("10", "10 0|10 0|10 0", "58"),
            ("10", "10|10 0", "48"),
            ("10", "7 3|5 0|", "43"),
            ("7/", "X|81", "46"),
            ("10 3", "1", "extra_balls unfinished"),
            ("3", "1 1", "short_frame"),
            ("", "1 1", "missing_frame"),
            ("11", "1 1", "too_many_pins"),
            ("-1", "1 1", "unknown_mark"),
            ("10", "3|4", "short_frame"),
            ("10", "3 4|5", "extra_balls"),
            ("10", "10 10 0|5", "extra_balls"),
        ] {
            let text = format!("{first}|{}{last}", "1 1|".repeat(8));
            let row = Slice::new(&text);
            let frames: Vec<_> = text.split('|').map(|frame| row.part(frame)).collect();
            assert_eq!(digest(read_frames(row, &frames, Rules::TenPin, false)), expected, "{text}");
        }
    }

    #[test]
    fn a_game_with_errors_may_have_all_its_balls() {
        let evaluation = read(Slice::new("X 7/ 87 X 82 8/ -6 X X X81"), Rules::TenPin, false);
        assert_eq!((evaluation.is_complete(), evaluation.errors(), evaluation.warnings()), (true, 1, 1));
        assert!(evaluation.game().is_none());
        assert!(!read(Slice::new("X 7/ 9-"), Rules::TenPin, true).is_complete());
    }

    #[test]
    fn a_mistake_in_several_claims_is_one_finding() {
        for (claims, expected) in [
            ("91=91", "wrong_claim 90"),
            ("91=92", "wrong_claim wrong_claim 90"),
            ("9 18 27 36 45 54 63 72 82 91=91", "wrong_running_total 90"),
            ("91=9 18 27 36 45 54 63 72 82 91", "wrong_running_total 90"),
            ("9 18 27 36 45 54 63 72 82 91=9 18 27 36 45 54 63 72 82 91", "wrong_running_total 90"),
            ("9 81 27 36 45 54 63 72 81 90=91", "wrong_running_total wrong_claim 90"),
        ] {
            let text = format!("9-9-9-9-9-9-9-9-9-9-={claims}");
            let mut parts = text.split('=').map(|part| Slice::new(&text).part(part));
            let mut evaluation = read(parts.next().unwrap(), Rules::TenPin, false);
            parts.for_each(|claim| evaluation.check_claim(claim, None));
            assert_eq!(digest(evaluation), expected, "{claims}");
        }
    }
}
