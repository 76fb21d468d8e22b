//! Chooses which columns are read, and in what role, once each column has a meaning.

use std::collections::HashSet;

use super::guess::{Guess, Guesses, Reason};
use crate::bowling::{self, FRAMES, Rules};
use crate::sheet::cell::{Fact, HeaderNight, Meaning};
use crate::sheet::entry::GameKind;
use crate::sheet::error::Incomplete;
use crate::sheet::layout::{Key, Role};
use crate::sheet::read::{ColumnUse, Keys};

/// How a table's entries are arranged in its columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TableShape {
    /// One game, hand or word in each row.
    Entry,
    /// A frame or a ball in each row.
    Parts,
    /// A column for each game.
    Games,
    /// One column of scores, under a header such as `Score` or `Total`.
    LoneScore,
    Tiles,
    /// A roster, standings or a schedule.
    List,
}

/// The other columns that are read together with bowling games.
const EXTRA_COLUMNS: [Meaning; 12] = [
    Meaning::Lane,
    Meaning::Opponent,
    Meaning::Status,
    Meaning::Absent,
    Meaning::Present,
    Meaning::Deleted,
    Meaning::Finished,
    Meaning::Unfinished,
    Meaning::Average,
    Meaning::EnteringAverage,
    Meaning::HandicapTotal,
    Meaning::GameNumber,
];

impl Guesses<'_> {
    pub(super) fn use_of(&self, column: usize) -> ColumnUse {
        self.use_as(column, self.columns.get(column).map_or(Meaning::Blank, |own| own.meaning))
    }

    pub(super) fn use_as(&self, column: usize, meaning: Meaning) -> ColumnUse {
        let (role, numbers) = Role::of(meaning);
        let mut keys = Keys::default();
        numbers.into_iter().for_each(|(key, number)| keys.set(key, number));
        match self.columns.get(column).and_then(|own| own.night.as_ref()) {
            Some(HeaderNight::Week(week)) => keys.set(Key::Week, week),
            Some(HeaderNight::Date(date)) => keys.set(Key::Date, date),
            None => {}
        }
        ColumnUse { column, role, keys }
    }

    /// The first table shape that the meanings fit, and all the columns that are read with it.
    pub(super) fn select(&self, has_siblings: bool) -> Result<(TableShape, Vec<ColumnUse>), Incomplete> {
        let (body, mut uses) = self.body(has_siblings)?;
        let of_entries = uses.iter().find_map(|own| if let Role::Entry(game) = own.role { Some(game) } else { None });
        let game = self.sample.options.game.or(of_entries);
        let taken: HashSet<_> = uses.iter().map(|own| own.column).collect();
        let is_free = |column: &usize| !taken.contains(column) && self.columns[*column].night.is_none();
        let all = |test: &dyn Fn(Meaning) -> bool| self.all(test).into_iter().filter(is_free).collect::<Vec<_>>();
        let best = |wanted| all(&|own| own == wanted).first().copied();
        let mut others = self.names();
        let is_bowling = body != TableShape::Tiles && game.is_none_or(|game| game == GameKind::Bowling);
        let beside: &[_] = if body == TableShape::Tiles {
            &[Meaning::Count, Meaning::Language]
        } else {
            &[Meaning::Date, Meaning::Week, Meaning::Team, Meaning::Handicap]
        };
        others.extend(beside.iter().chain(EXTRA_COLUMNS.iter().filter(|_| is_bowling)).copied().filter_map(best));
        others.extend(self.stated_facts().filter(|_| is_bowling));
        if game == Some(GameKind::Poker) {
            others.extend([Meaning::Board, Meaning::Category].into_iter().filter_map(best));
        }
        let has_marks = body == TableShape::Entry && is_bowling;
        let running_total = |frame| {
            let column = best(Meaning::RunningTotal(frame)).or(best(Meaning::NumberedScore(frame)))?;
            Some(self.use_as(column, Meaning::RunningTotal(frame)))
        };
        uses.extend((1..=FRAMES).filter(|_| has_marks).filter_map(running_total));
        // Points are not a score if they are a team's, or too low for a game.
        let points = best(Meaning::Points);
        let is_claim = |&points: &usize| {
            !is_bowling || self.columns[points].reason == Reason::Option || self.sample.may_hold_scores(points)
        };
        let score = all(&Meaning::is_score).first().copied();
        match body {
            TableShape::Entry | TableShape::Parts => {
                uses.extend(score.or(points.filter(is_claim)).map(|column| self.use_as(column, Meaning::Score)))
            }
            TableShape::Games => uses.extend(score.map(|column| self.use_as(column, Meaning::Total))),
            TableShape::LoneScore | TableShape::Tiles | TableShape::List => {}
        }
        let is_used = |column: &usize| uses.iter().any(|own| own.column == *column);
        let is_of_match = |&points: &usize| {
            best(Meaning::Team).is_some()
                || (body != TableShape::Entry && body != TableShape::Parts && !is_claim(&points))
        };
        others.extend(points.filter(|points| is_bowling && is_of_match(points) && !is_used(points)));
        let is_stated = |&column: &usize| {
            self.columns[column].meaning == Meaning::Claim || self.columns[column].reason == Reason::Option
        };
        others.extend(all(&|own| own == Meaning::Claim || own.is_answer()).into_iter().filter(is_stated));
        let of_night = |own: &Guess| {
            own.night.is_some() && matches!(own.meaning, Meaning::Total | Meaning::Handicap | Meaning::Lane)
        };
        others.extend((0..self.columns.len()).filter(|&column| of_night(&self.columns[column])));
        let (names, others): (Vec<_>, Vec<_>) =
            others.into_iter().map(|column| self.use_of(column)).partition(|own| own.role.is_name());
        let numbers = self.team_numbers().filter(|_| is_bowling);
        uses.extend(numbers.map(|column| self.use_as(column, Meaning::Fact(Fact::TeamNumber))));
        Ok((body, [names, uses, others].concat()))
    }

    /// The column of names, or else those of first and last names.
    pub(super) fn names(&self) -> Vec<usize> {
        match self.all(Meaning::is_name).first() {
            Some(&column) if self.columns[column].meaning == Meaning::Name => vec![column],
            _ => [Meaning::FirstName, Meaning::LastName].into_iter().filter_map(|part| self.find(part)).collect(),
        }
    }

    fn body(&self, has_siblings: bool) -> Result<(TableShape, Vec<ColumnUse>), Incomplete> {
        let options = self.sample.options;
        let tiles = self.tiles(has_siblings).map(|uses| (TableShape::Tiles, uses));
        if options.game == Some(GameKind::Table) {
            return tiles.ok_or(Incomplete::NothingToScore);
        }
        let lack = match self.frames(options.rules) {
            Ok(uses) => return Ok((TableShape::Entry, uses)),
            Err(lack) => lack,
        };
        if let Some(found) = self.parts().or_else(|| self.entries()).or(tiles) {
            return Ok(found);
        }
        let score = self.all(Meaning::is_score).into_iter().find(|&column| self.columns[column].night.is_none());
        let games = self.games()?;
        let is_given = |column: usize| self.columns[column].reason == Reason::Option;
        let are_scores_given = games.iter().map(|own| own.column).chain(score).any(is_given);
        let has_name = self.has(Meaning::is_name);
        // Reading only the scores would leave the marks unchecked, though the sheet gives them to be checked.
        if lack != Incomplete::NothingToScore && (has_name || score.is_some()) && !are_scores_given {
            return Err(lack);
        }
        let is_log = self.has(|own| matches!(own, Meaning::Date | Meaning::Week | Meaning::GameNumber));
        let is_list = games.iter().any(|own| self.columns[own.column].reason == Reason::Values);
        let is_asked_for = is_list || options.game.is_some() || (0..self.columns.len()).any(is_given);
        match score {
            _ if !(has_name || games.len() > 1 || is_log || is_asked_for) => Err(Incomplete::NothingToScore),
            _ if !games.is_empty() => Ok((TableShape::Games, games)),
            Some(score) => Ok((TableShape::LoneScore, vec![self.use_as(score, Meaning::Score)])),
            None => Err(Incomplete::NothingToScore),
        }
    }

    fn parts(&self) -> Option<(TableShape, Vec<ColumnUse>)> {
        let frame = self.find(Meaning::FrameNumber)?;
        let mut balls = self.all(|own| matches!(own, Meaning::Roll(_)));
        if balls.is_empty() {
            balls
                .push(*self.all(|own| matches!(own, Meaning::Entry(GameKind::Bowling, _) | Meaning::Pinfall)).first()?);
        }
        let balls = balls.into_iter().map(|column| self.use_as(column, Meaning::Entry(GameKind::Bowling, 1)));
        Some((TableShape::Parts, [self.use_of(frame)].into_iter().chain(balls).collect()))
    }

    /// A table with only counts is read only if the input has another table, which may have the points.
    fn tiles(&self, has_siblings: bool) -> Option<Vec<ColumnUse>> {
        let letters = *self.all(Meaning::is_letters).first()?;
        let mut points = self.all(|own| own == Meaning::Points);
        let is_language = |&column: &usize| {
            crate::letters::names_language(&self.headers[column]) && self.columns[column].reason != Reason::Option
        };
        if !points.iter().all(is_language) {
            points.truncate(1);
        }
        if points.is_empty() {
            points.extend(self.all(Meaning::is_score).first());
        }
        let points = points.into_iter().map(|column| self.use_as(column, Meaning::Points));
        let uses: Vec<_> = [self.use_of(letters)].into_iter().chain(points).collect();
        (uses.len() > 1 || (has_siblings && self.find(Meaning::Count).is_some())).then_some(uses)
    }

    fn entries(&self) -> Option<(TableShape, Vec<ColumnUse>)> {
        let game_of = |own| if let Meaning::Entry(game, _) = own { Some(game) } else { None };
        let wanted = self.all(|own| game_of(own).is_some() && game_of(own) == self.sample.options.game);
        let first = *wanted.first().or(self.all(|own| game_of(own).is_some()).first())?;
        let mut columns = self.all(|own| game_of(own) == game_of(self.columns[first].meaning));
        // A second column for the same entry is not read. It either repeats the first or gets a warning.
        let is_one = columns.iter().all(|&column| self.columns[column].meaning == self.columns[first].meaning);
        if is_one {
            columns.retain(|&column| column == first || (self.sample.is_empty(first) && !self.sample.is_empty(column)));
            columns.drain(..columns.len() - 1);
        }
        columns.sort_unstable();
        let mut uses: Vec<_> = columns.into_iter().map(|column| self.use_of(column)).collect();
        if uses[0].role != Role::Entry(GameKind::Poker) || self.find(Meaning::Board).is_none() {
            if uses.len() > 1 && uses.iter().all(|own| self.is_headed_by_bowler(own.column)) {
                uses.iter_mut().for_each(|own| own.keys.set(Key::Bowler, &self.headers[own.column]));
            }
            return Some((if uses.len() == 1 { TableShape::Entry } else { TableShape::Games }, uses));
        }
        let is_named = |own: &&mut ColumnUse| {
            self.columns[own.column].reason == Reason::Values && !self.headers[own.column].is_empty()
        };
        uses.iter_mut().filter(is_named).for_each(|own| own.keys.set(Key::Bowler, &self.headers[own.column]));
        Some((TableShape::Entry, uses))
    }

    fn games(&self) -> Result<Vec<ColumnUse>, Incomplete> {
        let mut games = self.all(|own| matches!(own, Meaning::Game(_)));
        if games.is_empty() {
            games = self.all(|own| matches!(own, Meaning::NumberedScore(_)));
        }
        games.sort_unstable();
        let mut uses: Vec<_> = games.into_iter().map(|column| self.use_of(column)).collect();
        let mut seen = HashSet::new();
        if let Some(repeated) = uses.iter().rev().find(|own| !seen.insert(own.keys.clone())) {
            return Err(Incomplete::Repeated(repeated.column));
        }
        let written: Vec<_> = uses.iter().filter_map(|own| own.keys.number(Key::Game)).collect();
        // If the numbers do not run from 1, they may be mistyped, so the order of the columns is used instead.
        let is_shuffled =
            !written.is_sorted() && (1..=written.len().min(FRAMES + 1)).all(|number| written.contains(&number));
        for own in uses.iter_mut().filter(|own| !is_shuffled || own.keys.has_night()) {
            own.keys = own.keys.only(|key| key != Key::Game);
        }
        Ok(uses)
    }

    fn frames(&self, rules: Rules) -> Result<Vec<ColumnUse>, Incomplete> {
        // A score card has a box for every ball of the usual rules, even if the chosen rules allow fewer balls.
        let most_balls = |frame| bowling::most_balls(frame, rules).max(bowling::most_balls(frame, Rules::default()));
        let balls_of = |frame| {
            (1..=most_balls(frame)).map_while(|ball| self.find(Meaning::Ball { frame, ball })).collect::<Vec<_>>()
        };
        let count = |test: fn(Meaning) -> bool| self.columns.iter().filter(|own| test(own.meaning)).count();
        let (has_balls, has_frames) =
            (count(|own| matches!(own, Meaning::Ball { .. })) >= 3, count(|own| matches!(own, Meaning::Frame(_))) >= 3);
        let balls: Vec<_> = (1..=FRAMES).filter(|_| has_balls).map(balls_of).collect();
        let firsts: Vec<_> =
            (1..=FRAMES).filter(|_| has_frames).map(|frame| self.find(Meaning::Frame(frame))).collect();
        let is_blank = |column: &usize| self.columns.get(*column).is_none_or(|own| own.meaning == Meaning::Blank);
        let missing = |is_missing: &dyn Fn(usize) -> bool| (1..=FRAMES).filter(|frame| is_missing(frame - 1)).collect();
        let frames = match firsts.iter().copied().collect::<Option<Vec<_>>>().filter(|_| has_frames) {
            _ if has_balls && balls.iter().all(|frame| frame.len() >= 2) => balls,
            // A header that is merged over its frame's balls leaves the cells after it blank.
            Some(firsts) => {
                let rest = |index: usize| firsts[index] + 1..firsts[index] + most_balls(index + 1);
                let is_filled =
                    |index: usize| firsts[index + 1] == rest(index).end && rest(index).all(|at| is_blank(&at));
                let is_merged = (0..FRAMES - 1).all(is_filled);
                let merged = |index| rest(index).take_while(|at| is_merged && is_blank(at));
                (0..FRAMES).map(|index| [firsts[index]].into_iter().chain(merged(index)).collect()).collect()
            }
            None if has_balls => return Err(Incomplete::MissingBalls(missing(&|index| balls[index].len() < 2))),
            None if has_frames => return Err(Incomplete::MissingFrames(missing(&|index| firsts[index].is_none()))),
            None if self.find(Meaning::FrameNumber).is_some() => return Err(Incomplete::NoBalls),
            None if count(|own| matches!(own, Meaning::Roll(_))) >= 3 => return Err(Incomplete::NumberedRolls),
            None => return Err(Incomplete::NothingToScore),
        };
        let is_repeated =
            |&&column: &&usize| !is_blank(&column) && self.all(|own| own == self.columns[column].meaning).len() > 1;
        if let Some(&column) = frames.iter().flatten().find(is_repeated) {
            return Err(Incomplete::Repeated(column));
        }
        let of_frame = |(columns, frame): (Vec<usize>, usize)| {
            columns.into_iter().map(move |column| self.use_as(column, Meaning::Frame(frame)))
        };
        Ok(frames.into_iter().zip(1..).flat_map(of_frame).collect())
    }
}
