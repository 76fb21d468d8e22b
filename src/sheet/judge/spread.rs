//! Judges a game that is spread over rows or lines: each as a part, and then all together.

use compact_str::CompactString;

use super::cells::Cells;
use super::entry::{self, About};
use super::line::text_line;
use super::verdict::{Entries, GamePart, Judged, Verdict};
use crate::bowling::{self, FRAMES, FrameCells, Game};
use crate::sheet::entry::GameKind;
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::layout::SpreadColumns;
use crate::sheet::line::{self, Line};
use crate::sheet::options::Options;
use crate::sheet::unit::Unit;
use crate::sheet::{cell, typed};
use crate::syntax::{Slice, Span, number};

/// A line such as `Ana⇥7`.
pub(super) fn ball_line(text: Slice<'_>, options: &Options) -> Verdict {
    let ball = if let Line::Entry(parts) = line::parse(text) { typed::ball(&parts) } else { None };
    match ball {
        Some((name, ball)) => {
            let name = name.map(|name| CompactString::new(name.text));
            Verdict::Part(GamePart {
                name,
                game: CompactString::default(),
                frame: None,
                balls: vec![ball.span()],
                total: None,
            })
        }
        None => text_line(text, GameKind::Bowling, options),
    }
}

/// A row with a frame's number, and some or all of its balls.
pub(super) fn frame_row(row: &Cells<'_>, columns: &SpreadColumns) -> Verdict {
    let unit = row.unit;
    let written = cell::single(unit.cell(columns.frame));
    // Some keep the fill balls as frames of their own.
    let frame = number(written.text).map(|frame| frame as usize).filter(|frame| (1..=FRAMES + 2).contains(frame));
    let Some(frame) = frame else {
        let error = SheetError::NoFrameNumber { text: written.text.to_owned(), span: written.span() };
        return Verdict::Entries(Entries::one(GameKind::Bowling, None, Judged::rejected(vec![error.into()])));
    };
    let mut balls: Vec<_> = columns.balls.iter().map(|&column| cell::marks(unit.cell(column))).collect();
    if frame > FRAMES && balls.iter().all(|ball| ball.is_empty()) {
        return Verdict::Markup;
    }
    // With two cells a row, the fill balls have rows of their own, which are padded as any frame's is.
    if let [first, second] = balls[..]
        && frame >= FRAMES
        && ["0", "-"].contains(&second.text)
        && (["10", "X", "x"].contains(&first.text) || frame == FRAMES + 2)
    {
        balls[1] = second.part(&second.text[..0]);
    }
    Verdict::Part(GamePart {
        name: row.name(),
        game: row.layout.league.game_number.map_or("", |column| unit.cell(column).text).into(),
        frame: Some(frame.min(FRAMES)),
        balls: balls.into_iter().map(Slice::span).collect(),
        total: row.layout.score.and_then(|column| row.score(column)).map(Slice::span),
    })
}

/// The parts of one game that have been gathered, as spans of one unit.
#[derive(Debug, Default)]
pub(crate) struct Spread {
    pub(crate) unit: Unit,
    /// Empty where the balls do not say which frame they are in.
    frames: Vec<Vec<Span>>,
    totals: [Option<Span>; FRAMES],
}

impl Spread {
    pub(crate) fn add(&mut self, row: &Unit, part: &GamePart) {
        let excerpt = row.excerpt(part.balls.iter().copied().chain(part.total));
        let offset = self.unit.append(&excerpt);
        let Some(frame) = part.frame else { return };
        let cell = |index: usize| excerpt.cell(index).span().shifted(offset);
        self.frames.resize(FRAMES, Vec::new());
        let balls = &mut self.frames[frame - 1];
        // The empty cells of a row that the same frame goes on from are no missing balls.
        balls.retain(|ball| ball.len() > 0);
        balls.extend((0..part.balls.len()).map(cell));
        if part.total.is_some() {
            self.totals[frame - 1] = Some(cell(part.balls.len()));
        }
    }

    fn evaluate(&self, partial: bool, options: &Options) -> bowling::Evaluation<'_> {
        let text = self.unit.text();
        if self.frames.is_empty() {
            return bowling::read(text, options.rules, partial);
        }
        let cells = |index: usize| -> FrameCells<'_> {
            let mut balls: FrameCells<'_> = self.frames[index].iter().map(|&ball| text.at(ball)).collect();
            // Every row has a cell for the tenth frame's third ball.
            while balls.len() > bowling::most_balls(index + 1, options.rules) && balls[balls.len() - 1].is_empty() {
                balls.pop();
            }
            balls
        };
        bowling::read_cells(text, std::array::from_fn(cells), options.rules, partial)
    }

    /// Whether it has all its balls.
    pub(crate) fn is_over(&self, options: &Options) -> bool {
        let may_be_over = self.frames.last().map_or(self.unit.width() >= FRAMES, |tenth| !tenth.is_empty());
        may_be_over && self.long_balls(options).next().is_none() && self.evaluate(true, options).is_complete()
    }

    /// Among single balls, `72` is a slip. Read with the others, it would pass for a frame.
    fn long_balls(&self, options: &Options) -> impl Iterator<Item = Slice<'_>> {
        let balls = self.unit.filled().map(|(_, ball)| ball).filter(|_| self.frames.is_empty());
        balls.filter(|ball| !bowling::may_be_one_ball(ball.text, options.rules))
    }

    pub(crate) fn judge(&self, name: Option<&str>, options: &Options) -> Entries {
        let slip = |ball: Slice<'_>| SheetError::NotOneBall { text: ball.text.to_owned(), span: ball.span() }.into();
        let slips: Vec<_> = self.long_balls(options).map(slip).collect();
        if !slips.is_empty() {
            return Entries::one(GameKind::Bowling, name, Judged::rejected(slips));
        }
        let totals = self.totals.map(|total| total.map(|total| self.unit.text().at(total)));
        let numbers: Vec<_> = totals.iter().flatten().filter_map(|total| number(total.text)).collect();
        let last: Vec<_> = totals.iter().flatten().copied().next_back().into_iter().collect();
        let about = About { name, ..About::default() };
        let evaluation = self.evaluate(options.partial, options);
        let judged = if numbers.iter().all(|&number| number == numbers[0]) {
            // The game's score, written once or in every row.
            entry::marks(evaluation, About { claims: &last, ..about })
        } else if are_frame_scores(&numbers, evaluation.game(), options) {
            let mut judged = entry::marks(evaluation, about);
            judged.problems.extend(last.first().map(|last| Skip::FrameScores.at(last.span())));
            judged
        } else {
            entry::marks(evaluation, About { running_totals: Some(&totals), ..about })
        };
        Entries::one(GameKind::Bowling, name, judged)
    }
}

/// Whether some numbers are what each frame scored by itself, and no running totals.
fn are_frame_scores(numbers: &[u64], game: Option<&Game>, options: &Options) -> bool {
    let fit_a_frame = numbers.iter().all(|&number| bowling::is_possible_score(number * FRAMES as u64, options.rules));
    fit_a_frame && game.is_none_or(|game| numbers.last() != Some(&game.score().into()))
}
