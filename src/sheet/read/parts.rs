//! Games that are spread over rows, with a frame or a ball in each. Bowlers take turns, so several games are open at
//! once.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use compact_str::CompactString;

use super::RowReader;
use super::columns::Columns;
use super::record::{Games, Holds, Record, Row, Slot};
use super::row::BlockRow;
use crate::bowling::{self, FRAMES, FrameCells, Game};
use crate::sheet::cell;
use crate::sheet::entry::{Context, Fields, GameKind};
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::formats::Unit;
use crate::sheet::layout::{Key, Role};
use crate::sheet::line::Judged;
use crate::sheet::line::entry::{self, AboutEntry};
use crate::sheet::options::Options;
use crate::syntax::{Slice, Span, number};

/// The most open games, which is more than any bowling centre has bowlers. Past this many, the oldest game is closed,
/// so that memory stays bounded.
const MOST_OPEN: usize = 512;
/// The most rows in one game. After this many, the next row starts a new game.
const MOST_ROWS: usize = 40;

/// The games that are still waiting for more rows.
#[derive(Default)]
pub(super) struct OpenGames(VecDeque<OpenGame>);

/// The parts of one game that have been read so far, as spans of one unit.
#[derive(Default)]
struct OpenGame {
    name: Option<CompactString>,
    /// This and the next four fields come from its first row.
    number: CompactString,
    position: Option<usize>,
    context: Option<Arc<Context>>,
    fields: Option<Arc<Fields>>,
    headers: Option<Rc<Columns>>,
    unit: Unit,
    /// Empty where the balls do not say which frame they are in.
    frames: Vec<Vec<Span>>,
    totals: [Option<Span>; FRAMES],
    last_frame: Option<usize>,
    rows: usize,
}

impl RowReader {
    /// Adds a row's balls to the games that they are part of, and gives the games that this closes.
    pub(super) fn part(&mut self, at: &BlockRow<'_>, out: &mut Vec<Record>) {
        let BlockRow { ref cells, index: block, unit, columns } = *at;
        let written = cells.block.column(Role::Key(Key::Frame)).map(|column| cell::single(unit.cell(column)));
        // Some sheets write the fill balls as frames 11 and 12.
        let frame = written.and_then(|cell| cell.text.parse().ok()).filter(|frame| (1..=FRAMES + 2).contains(frame));
        if let (Some(cell), None) = (written, frame) {
            let error = SheetError::NoFrameNumber { text: cell.text.to_owned(), span: cell.span() };
            let judged = Judged::rejected(vec![error.into()]);
            let games = Games::new(GameKind::Bowling, None, vec![Slot::lone(judged, unit)]);
            return out.push(Record::Row(self.row(unit, Holds::Games(games), columns, block)));
        }
        out.push(Record::Row(self.row(unit, Holds::Part, columns, block)));
        let keys = [Key::Game, Key::Block].into_iter().filter_map(|key| cells.block.column(Role::Key(key)));
        let number: CompactString = keys.map(|column| unit.cell(column).text).collect();
        for (group, game) in cells.block.groups.iter().filter_map(|group| Some((group, group.games.first()?))) {
            let mut balls: Vec<_> = game.entries.iter().map(|&column| cell::marks(unit.cell(column))).collect();
            if (frame > Some(FRAMES) || cells.block.groups.len() > 1) && balls.iter().all(|ball| ball.is_empty()) {
                continue;
            }
            // With two balls in each row, the fill balls have rows of their own. There a `0` or `-` may only be
            // padding.
            if let [first, second] = balls[..]
                && frame >= Some(FRAMES)
                && ["0", "-"].contains(&second.text)
                && (["10", "X", "x"].contains(&first.text) || frame == Some(FRAMES + 2))
            {
                balls[1] = second.part(&second.text[..0]);
            }
            let total =
                game.scores.first().copied().or(cells.block.column(Role::Total)).and_then(|column| cells.score(column));
            let (name, context) = self.carries[block].of_group(unit, Some(group));
            let fields = self.carries[block].fields(cells);
            let (number, headers) = (number.clone(), Some(columns.clone()));
            let fresh =
                OpenGame { name, number, position: game.position, context, fields, headers, ..OpenGame::default() };
            let frame = frame.map(|frame| frame.min(FRAMES));
            let (mut game, earlier) = self.open_games.take(fresh, frame);
            game.add(unit, frame, &balls, total);
            let over = if game.is_over(&self.options) { Some(game) } else { self.open_games.keep(game) };
            out.extend(earlier.into_iter().chain(over).map(|game| self.close(game)));
        }
    }

    pub(super) fn close_games(&mut self, out: &mut Vec<Record>) {
        let mut games = Vec::from(std::mem::take(&mut self.open_games.0));
        games.sort_by_key(|game| game.unit.line);
        out.extend(games.into_iter().map(|game| self.close(game)));
    }

    fn close(&self, game: OpenGame) -> Record {
        let slot = Slot::lone(game.judge(&self.options), &game.unit);
        let number = super::games::game_index(&game.number);
        let games =
            Games::new(GameKind::Bowling, game.name, vec![Slot { game: number, position: game.position, ..slot }]);
        let mut row = Row::new(&self.file, &Rc::new(game.unit), Holds::Games(Games { fields: game.fields, ..games }));
        (row.context, row.is_first, row.named_by) = (game.context, false, game.headers);
        Record::Row(row)
    }
}

impl OpenGames {
    /// Takes the game that a row of this `frame` belongs to: an open game, or else the `fresh` one. Also returns the
    /// bowler's earlier game, if this row ends it.
    fn take(&mut self, fresh: OpenGame, frame: Option<usize>) -> (OpenGame, Option<OpenGame>) {
        // An empty name or game number repeats the one above.
        let goes_on = |game: &OpenGame| {
            game.rows < MOST_ROWS
                && frame >= game.last_frame
                && (fresh.number.is_empty() || fresh.number == game.number)
        };
        let is_own = |game: &OpenGame| match fresh.name {
            Some(_) => game.name == fresh.name,
            None => goes_on(game) || (game.name.is_none() && fresh.number.is_empty()),
        };
        match self.0.iter().rposition(is_own).and_then(|index| self.0.remove(index)) {
            Some(game) if goes_on(&game) => (game, None),
            earlier => (fresh, earlier),
        }
    }

    /// Keeps a game open. Gives the oldest, if there are too many.
    fn keep(&mut self, game: OpenGame) -> Option<OpenGame> {
        self.0.push_back(game);
        if self.0.len() > MOST_OPEN { self.0.pop_front() } else { None }
    }
}

impl OpenGame {
    fn add(&mut self, row: &Unit, frame: Option<usize>, balls: &[Slice<'_>], total: Option<Slice<'_>>) {
        let excerpt = row.excerpt(balls.iter().copied().chain(total.filter(|_| frame.is_some())).map(Slice::span));
        let offset = self.unit.append(&excerpt);
        (self.last_frame, self.rows) = (frame, self.rows + 1);
        let Some(frame) = frame else { return };
        let cell = |index: usize| excerpt.cell(index).span().shifted(offset);
        self.frames.resize(FRAMES, Vec::new());
        let own = &mut self.frames[frame - 1];
        // If a frame continues in this row, the empty cells of its earlier rows are not missing balls.
        own.retain(|ball| ball.len() > 0);
        own.extend((0..balls.len()).map(cell));
        if total.is_some() {
            self.totals[frame - 1] = Some(cell(balls.len()));
        }
    }

    fn evaluate(&self, partial: bool, options: &Options) -> bowling::GameEvaluation<'_> {
        let text = self.unit.text();
        if self.frames.is_empty() {
            return bowling::read(text, options.rules, partial);
        }
        let has_row_a_ball = self.rows > self.frames.iter().filter(|balls| !balls.is_empty()).count() + 2;
        let has_counts = has_row_a_ball || self.unit.filled().any(|(_, cell)| cell.text.contains(' '));
        let cells = |index: usize| -> FrameCells<'_> {
            let mut balls: FrameCells<'_> = self.frames[index].iter().map(|&ball| text.at(ball)).collect();
            // Where each ball has its own count, `10` is a strike, and not a 1 and a miss.
            if let [ball] = balls[..]
                && has_counts
                && ball.text == "10"
            {
                balls.push(ball.part(&ball.text[2..]));
            }
            // Every row may have a cell for a third ball, which only the tenth frame needs, so drop extra empty cells.
            while balls.len() > bowling::most_balls(index + 1, options.rules) && balls[balls.len() - 1].is_empty() {
                balls.pop();
            }
            balls
        };
        bowling::read_cells(text, std::array::from_fn(cells), options.rules, partial)
    }

    /// Whether it has all its balls.
    fn is_over(&self, options: &Options) -> bool {
        let may_be_over = self.frames.last().map_or(self.unit.width() >= FRAMES, |tenth| !tenth.is_empty());
        may_be_over && self.long_balls(options).next().is_none() && self.evaluate(true, options).is_complete()
    }

    /// The cells that cannot be one ball. `72` is a mistake here, but would be read as a frame if joined with the
    /// others.
    fn long_balls(&self, options: &Options) -> impl Iterator<Item = Slice<'_>> {
        let balls = self.unit.filled().map(|(_, ball)| ball).filter(|_| self.frames.is_empty());
        balls.filter(|ball| !bowling::may_be_one_ball(ball.text, options.rules))
    }

    fn judge(&self, options: &Options) -> Judged {
        let mistake = |ball: Slice<'_>| SheetError::NotOneBall { text: ball.text.to_owned(), span: ball.span() }.into();
        let mistakes: Vec<_> = self.long_balls(options).map(mistake).collect();
        if !mistakes.is_empty() {
            return Judged::rejected(mistakes);
        }
        let totals = self.totals.map(|total| total.map(|total| self.unit.text().at(total)));
        let numbers: Vec<_> = totals.iter().flatten().filter_map(|total| number(total.text)).collect();
        let last: Vec<_> = totals.iter().flatten().copied().next_back().into_iter().collect();
        let about = AboutEntry { name: self.name.as_deref(), ..AboutEntry::default() };
        let evaluation = self.evaluate(options.partial, options);
        if numbers.iter().all(|&number| number == numbers[0]) {
            // The game's score, written once or in every row.
            entry::marks(evaluation, AboutEntry { claims: &last, ..about })
        } else if are_frame_scores(&numbers, evaluation.game(), options) {
            let mut judged = entry::marks(evaluation, about);
            judged.problems.extend(last.first().map(|last| Skip::FrameScores.at(last.span())));
            judged
        } else {
            entry::marks(evaluation, AboutEntry { running_totals: Some(&totals), ..about })
        }
    }
}

/// Whether some numbers are each frame's own score, and not running totals.
fn are_frame_scores(numbers: &[u64], game: Option<&Game>, options: &Options) -> bool {
    let fit_a_frame = numbers.iter().all(|&number| bowling::is_possible_score(number * FRAMES as u64, options.rules));
    fit_a_frame && game.is_none_or(|game| numbers.last() != Some(&game.score().into()))
}
