//! The games in one group's cells: marks, cards, a word or a score, bowled or not.

use compact_str::CompactString;
use smallvec::SmallVec;

use super::cells::BlockCells;
use super::columns::{FrameColumns, GameColumns, Group};
use super::record::Slot;
use crate::bowling::{self, FRAMES, FrameCells};
use crate::diagnostic::{Problem, Severity};
use crate::sheet::cell::{self, Absence, KnownWord, Tick, Unbowled};
use crate::sheet::entry::GameKind;
use crate::sheet::error::SheetError;
use crate::sheet::formats::{Stored, Unit};
use crate::sheet::layout::{Key, List, Role};
use crate::sheet::line::entry::{self, AboutEntry};
use crate::sheet::line::{Judged, Splice, board};
use crate::syntax::{Slice, number};

/// The most games in one night.
const MOST_GAMES: u64 = 24;

impl<'a> BlockCells<'a> {
    /// The name as it is written in this row.
    pub(super) fn name(&self) -> Option<CompactString> {
        let parts = self.block.names().map(|column| self.unit.cell(column).text);
        let mut parts = parts.filter(|part| !part.is_empty() && !cell::is_ditto(part));
        let first = CompactString::new(parts.next()?);
        Some(parts.fold(first, |name, part| name + " " + part))
    }

    fn text(&self, group: Option<&Group>, role: Role) -> Option<Slice<'a>> {
        let column = group.and_then(|group| group.column(role)).or_else(|| self.block.column(role))?;
        Some(self.unit.cell(column))
    }

    /// Each game of a group that has something in it.
    pub(crate) fn slots(&self, group: &Group, name: Option<&str>) -> Vec<Slot> {
        let absence = self.absence(Some(group));
        let written = self.text(Some(group), Role::Key(Key::Game)).and_then(|cell| game_index(cell.text));
        let slot = |index: usize, game: &GameColumns, judged: Judged| Slot {
            game: if self.is_series(group) { Some(index) } else { written },
            position: game.position,
            ..Slot::lone(judged, self.unit)
        };
        let games = group.games.iter().enumerate();
        let read = |(index, game)| Some(slot(index, game, self.game(game, name, absence)?));
        let mut slots: Vec<_> = games.clone().take(self.block.reach(self.unit.width())).filter_map(read).collect();
        // People write `absent` once for a whole night. But if each night has its own columns, empty ones are future
        // nights.
        let in_cells = slots.first().and_then(|first| first.judged.unbowled).map(|unbowled| unbowled.absence);
        let absence = in_cells.or(absence.filter(|_| !group.keys.has_night()));
        if let Some(absence) = absence.filter(|_| slots.iter().all(|slot| slot.judged.unbowled.is_some())) {
            for (index, game) in games.filter(|(_, game)| game.position.is_some() && self.is_empty(game)) {
                let span = self.unit.cell(game.cells().next().unwrap_or_default()).span();
                slots.push(slot(index, game, Judged::unbowled(Unbowled { absence, score: None }, span)));
            }
            slots.sort_by_key(|slot| slot.position);
        }
        slots
    }

    pub(super) fn is_series(&self, group: &Group) -> bool {
        group.games.len() > 1 || (group.keys.has_night() && self.block.groups.len() > 1)
    }

    fn is_empty(&self, game: &GameColumns) -> bool {
        game.cells().chain(game.scores.iter().copied()).all(|column| self.score(column).is_none())
    }

    /// Reads one game. `None` if it is one of several, and empty.
    fn game(&self, game: &GameColumns, name: Option<&str>, absence: Option<Absence>) -> Option<Judged> {
        if game.position.is_some() && self.is_empty(game) {
            return None;
        }
        let lost: Vec<_> = game.cells().filter_map(|column| self.lost(column, game)).collect();
        if !lost.is_empty() {
            return Some(Judged::rejected(lost));
        }
        if game.has_marks() {
            return Some(self.entry(game, name, absence));
        }
        let written = game.scores.iter().find_map(|&column| self.score(column))?;
        let is_short = written.text.starts_with(char::is_alphabetic) && KnownWord::ShortForfeit.has(written.text);
        let judged =
            match self.unbowled(written).or(is_short.then_some(Unbowled { absence: Absence::Forfeit, score: None })) {
                Some(unbowled) => Judged::unbowled(unbowled, written.span()),
                None if cell::may_be_entry(written.text) => {
                    entry::entry(written, AboutEntry { name, ..AboutEntry::default() }, self.columns.game, self.options)
                }
                None => entry::on_trust(written, self.columns.game, self.options),
            };
        Some(if let Some(absence) = absence { judged.not_bowled(absence) } else { judged })
    }

    fn entry(&self, game: &GameColumns, name: Option<&str>, absence: Option<Absence>) -> Judged {
        let claims = self.claims(game);
        let running_totals = self.running_totals(game);
        let about =
            AboutEntry { name, claims: &claims, running_totals: Some(&running_totals), groups: &self.unit.groups };
        let mut judged = match (self.not_bowled(game, about, absence), &game.frames) {
            (Some(judged), _) => judged,
            (None, Some(frames)) => self.frames(game, frames, about),
            (None, None) => self.whole_entry(game, about),
        };
        for &(_, column) in self.block.shared.iter().filter(|(role, _)| *role == Role::LikelyClaim) {
            let cell = self.unit.cell(column).span();
            let is_about_it =
                |problem: &&mut Problem| problem.labels.first().is_some_and(|label| cell.contains(label.span));
            for problem in judged.problems.iter_mut().filter(is_about_it) {
                (problem.severity, problem.fix) = (Severity::Warning, None);
            }
        }
        judged
    }

    /// The cells that claim a game's score, the main one first. The row's totals count only if it is the row's only
    /// entry.
    fn claims(&self, game: &GameColumns) -> SmallVec<[Slice<'a>; 2]> {
        let is_claim = |role: Role| (role.is_total() && role != Role::HandicapTotal) || role == Role::Category;
        let others = self.block.shared.iter().filter(|&&(role, _)| is_claim(role) && game.position.is_none());
        let has_number = !game.scores.is_empty() || others.clone().any(|&(role, _)| role == Role::Total);
        let points = self.points_as_claim().filter(|_| game.position.is_none() && !has_number);
        let columns = game.scores.iter().copied().chain(points).chain(others.map(|&(_, column)| column));
        columns.filter_map(|column| self.claim(column)).collect()
    }

    fn claim(&self, column: usize) -> Option<Slice<'a>> {
        self.score(column).or_else(|| self.below(column)).filter(|_| self.unit.stored(column) != Stored::Uncomputed)
    }

    fn below(&self, column: usize) -> Option<Slice<'a>> {
        Some(cell::score(self.unit.below(column))).filter(|total| !total.is_empty())
    }

    fn running_totals(&self, game: &GameColumns) -> [Option<Slice<'a>>; FRAMES] {
        let frames = game.frames.as_ref().filter(|_| self.unit.has_second_row());
        let under_marks = |index: usize| frames?[index].iter().find_map(|&column| self.below(column));
        std::array::from_fn(|index| {
            game.running_totals[index].and_then(|column| self.claim(column)).or_else(|| under_marks(index))
        })
    }

    /// An error if a spreadsheet has lost what was typed in a cell: it became a date, or is a formula with no value.
    fn lost(&self, column: usize, game: &GameColumns) -> Option<Problem> {
        let written = self.unit.cell(column);
        let is_date = match self.unit.stored(column) {
            Stored::Uncomputed => return Some(SheetError::NoStoredValue { span: written.span() }.into()),
            Stored::Date => game.has_marks(),
            // Otherwise a date is recognised by its text, but only in the cell of a frame or a ball.
            _ => {
                game.frames.is_some()
                    && cell::is_mangled_date(cell::marks(written).text)
                    && !bowling::is_last_frame(cell::marks(written), self.options.rules)
            }
        };
        is_date.then(|| SheetError::DateInCell { text: written.text.to_owned(), span: written.span() }.into())
    }

    fn frames(&self, game: &GameColumns, frames: &FrameColumns, about: AboutEntry<'a, '_>) -> Judged {
        let last_total = about.running_totals.and_then(|totals| totals[FRAMES - 1]);
        let is_blank = || game.cells().all(|column| cell::value(self.unit.cell(column)).is_empty());
        if let Some(score) = about.claims.first().copied().or(last_total).filter(|_| is_blank()) {
            return entry::on_trust(score, GameKind::Bowling, self.options);
        }
        let read = |unit: &Unit| {
            let cells = frame_cells(unit, frames);
            entry::marks(bowling::read_cells(unit.text(), cells, self.options.rules, self.options.partial), about)
        };
        let judged = read(self.unit);
        if self.unit.worksheet.is_some() { self.with_typed_dashes(judged, game, read) } else { judged }
    }

    /// LibreOffice stores a typed `9-` as -9, which is also a valid frame. A written total may show which was meant.
    fn with_typed_dashes(&self, mut judged: Judged, game: &GameColumns, read: impl Fn(&Unit) -> Judged) -> Judged {
        let is_negative = |&column: &usize| {
            self.unit.stored(column) == Stored::Number && matches!(self.unit.cell(column).text.as_bytes(), [b'-', _])
        };
        let changes_score =
            |&column: &usize| read(&self.unit.with_swapped([column].into_iter())).score() != judged.score();
        let unsure: Vec<_> = game.cells().filter(is_negative).filter(changes_score).take(FRAMES).collect();
        let Some(&first) = unsure.first().filter(|_| judged.score().is_some()) else { return judged };
        let chosen =
            |choice: usize| unsure.iter().enumerate().filter(move |(at, _)| choice >> at & 1 == 1).map(|(_, &at)| at);
        let mut others = (1..1 << unsure.len()).rev().map(|choice| read(&self.unit.with_swapped(chosen(choice))));
        if judged.claim.is_some() {
            return if judged.errors() == 0 {
                judged
            } else {
                others.find(|other| other.errors() == 0).unwrap_or(judged)
            };
        }
        if let Some(other_score) = others.next().and_then(|other| other.score()) {
            let cell = self.unit.cell(first);
            judged
                .problems
                .push(SheetError::TypedDash { pins: cell.text[1..].to_owned(), other_score, span: cell.span() }.into());
        }
        judged
    }

    fn whole_entry(&self, game: &GameColumns, about: AboutEntry<'a, '_>) -> Judged {
        let columns = &game.entries;
        if let Some(board) = self.block.column(Role::Board).filter(|_| self.columns.game == GameKind::Poker) {
            return self.showdown(columns, cell::value(self.unit.cell(board)), about);
        }
        let mut cells = columns.iter().map(|&column| self.unit.cell(column));
        let first = cells.find(|cell| !cell.is_empty()).unwrap_or(self.unit.cell(columns[0]));
        let last = cells.rfind(|cell| game.are_balls && !cell.is_empty()).unwrap_or(first);
        let written = self.unit.text().at(first.span().to(last.span()));
        let is_word = self.columns.game == GameKind::Words;
        let body = if is_word { written } else { cell::value(written).unwrap_from(&[('[', ']')]) };
        entry::entry(body, about, self.columns.game, self.options)
    }

    /// The hands in `columns` play each other, except those that were folded.
    fn showdown(&self, columns: &[usize], board: Slice<'a>, about: AboutEntry<'a, '_>) -> Judged {
        let hands = columns.iter().filter_map(|&column| Some((column, self.score(column)?)));
        let hands: Vec<_> = hands.filter(|(_, hand)| !KnownWord::Folded.has(hand.text)).collect();
        let mut splice = Splice::default();
        for (seat, &(column, hand)) in hands.iter().enumerate() {
            splice.push_link(if seat == 0 { "" } else { " vs " });
            if let Some(name) =
                self.columns.use_of(column).and_then(|own| own.keys.get(Key::Bowler)).filter(|_| hands.len() > 1)
            {
                splice.push_link(&format!("{name}: "));
            }
            splice.push("", hand);
        }
        board::on_board(splice, [board], about, self.options)
    }

    pub(super) fn unbowled(&self, cell: Slice<'_>) -> Option<Unbowled> {
        let stated =
            || self.layout.lists(List::Absent, cell.text).then_some(Unbowled { absence: Absence::Blind, score: None });
        stated().or_else(|| Unbowled::read(cell.text)).filter(|_| self.columns.game == GameKind::Bowling)
    }

    /// The result for a game with columns for marks, if its cells or its row say that it was not bowled.
    fn not_bowled(&self, game: &GameColumns, about: AboutEntry<'a, '_>, absence: Option<Absence>) -> Option<Judged> {
        let cells = game.cells().map(|column| cell::value(self.unit.cell(column))).filter(|cell| !cell.is_empty());
        // In a frame's cell, `(8)` is a split and `v` a mistake.
        let is_plain = |cell: &Slice<'_>| cell.text.contains(char::is_alphabetic) || cell.text.len() > 4;
        let read = |cell| Some((self.unbowled(Some(cell).filter(is_plain)?)?, cell));
        let in_cells = cells.map(read).collect::<Option<Vec<_>>>()?;
        let absence = in_cells.first().map(|(unbowled, _)| unbowled.absence).or(absence)?;
        let with_score = in_cells.iter().find(|(unbowled, _)| unbowled.score.is_some()).map(|&(_, cell)| cell);
        Some(match with_score.or(about.claims.first().copied()) {
            Some(score) => entry::on_trust(score, GameKind::Bowling, self.options).not_bowled(absence),
            None => Judged::unbowled(Unbowled { absence, score: None }, self.unit.span()),
        })
    }

    /// The absence that the row's name, status or attendance column gives to all its games.
    pub(super) fn absence(&self, group: Option<&Group>) -> Option<Absence> {
        let text = |role| Some(self.text(group, role)?.text);
        let by_name = || Some(Absence::of_name(self.unit.cell(self.block.names().next()?).text)?.0);
        let by_status = || {
            let status = self.text(group, Role::Status)?;
            let stated = || self.layout.lists(List::Absent, status.text).then_some(Absence::Blind);
            stated().or_else(|| {
                Absence::of_status(status.text).filter(|_| status.text.len() > 1 || self.has_blind_scores())
            })
        };
        let by_tick = || if let Tick::Yes(absence) = Tick::read(text(Role::Absent)?) { Some(absence) } else { None };
        let is_missed = |text: &&str| Tick::read(text) == Tick::No || Absence::of_status(text).is_some();
        let by_presence = || text(Role::Present).filter(is_missed).map(|_| Absence::Blind);
        (self.columns.game == GameKind::Bowling)
            .then(|| by_name().or_else(by_status).or_else(by_tick).or_else(by_presence))?
    }

    /// Whether the scores look like an absentee's: none, or several that are equal. A status of one letter needs this
    /// proof.
    fn has_blind_scores(&self) -> bool {
        let scores: Vec<_> = self.body().filter_map(|column| self.score(column)).map(|score| score.text).collect();
        scores.len() != 1 && scores.iter().all(|score| *score == scores[0])
    }

    /// A warning for a cell that may or may not say that the bowler was absent.
    pub(super) fn unclear_absence(&self) -> Option<Problem> {
        let tick = self.text(None, Role::Absent).filter(|cell| Tick::read(cell::score(*cell).text) == Tick::Unclear);
        let is_lone_score =
            || self.body().filter_map(|column| self.score(column)).count() == 1 && self.has_only_numbers();
        let is_letter = |cell: &Slice<'_>| cell.text.len() == 1 && Absence::of_status(cell.text).is_some();
        let letter = || {
            self.text(None, Role::Status)
                .filter(|cell| is_letter(cell) && is_lone_score() && self.absence(None).is_none())
        };
        let cell = tick.or_else(letter)?;
        Some(SheetError::UnclearAbsence { text: cell.text.to_owned(), span: cell.span() }.into())
    }
}

pub(super) fn frame_cells<'a>(unit: &'a Unit, columns: &FrameColumns) -> [FrameCells<'a>; FRAMES] {
    std::array::from_fn(|index| {
        let frame = &columns[index];
        let cells = frame.iter().filter(|&&column| column < unit.width()).map(|&column| unit.cell(column));
        cells.map(|cell| if frame.len() > 1 { cell::single(cell) } else { cell::marks(cell) }).collect()
    })
}

/// Which game of the night a number is, from 0.
pub(super) fn game_index(text: &str) -> Option<usize> {
    number(text).filter(|game| (1..=MOST_GAMES).contains(game)).map(|game| game as usize - 1)
}
