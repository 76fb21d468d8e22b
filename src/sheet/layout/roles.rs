//! Finds the columns that have some role, and the body that they make together.

use std::collections::HashMap;

use smallvec::SmallVec;

use super::grid::{Body, FrameColumns, LeagueColumns, Misfit, SpreadColumns, TileColumns};
use super::role::{Basis, Column, Night, Role};
use crate::bowling::{self, FRAMES, Rules};
use crate::sheet::entry::GameKind;

/// A card has a box for every ball of the usual rules, even where these allow fewer.
fn most_balls(frame: usize, rules: Rules) -> usize {
    bowling::most_balls(frame, rules).max(bowling::most_balls(frame, Rules::default()))
}

pub(super) struct Roles<'a>(pub(super) &'a [Column]);

impl Roles<'_> {
    pub(super) fn find(&self, wanted: Role) -> Option<usize> {
        self.best(|role| role == wanted)
    }

    pub(super) fn best(&self, is_wanted: impl Fn(Role) -> bool) -> Option<usize> {
        self.all(is_wanted).first().copied()
    }

    /// The columns with a role that is wanted, the likeliest first.
    pub(super) fn all(&self, is_wanted: impl Fn(Role) -> bool) -> Vec<usize> {
        let mut columns: Vec<_> = (0..self.0.len()).filter(|&column| is_wanted(self.0[column].role)).collect();
        columns.sort_by_key(|&column| (self.0[column].basis != Basis::Option, self.0[column].rank));
        columns
    }

    pub(super) fn by_night(&self, wanted: Role) -> HashMap<Night, usize> {
        let columns = self.all(|role| role == wanted).into_iter();
        columns.filter_map(|column| Some((self.0[column].night.clone()?, column))).collect()
    }

    pub(super) fn name(&self) -> SmallVec<[usize; 2]> {
        match self.find(Role::Name) {
            Some(name) => [name].into_iter().collect(),
            None => self.find(Role::FirstName).into_iter().chain(self.find(Role::LastName)).collect(),
        }
    }

    pub(super) fn league(&self, score: Option<usize>, game_number: Option<usize>) -> LeagueColumns {
        LeagueColumns {
            lane: self.find(Role::Lane),
            opponent: self.find(Role::Opponent),
            status: self.find(Role::Status),
            absent: self.find(Role::Absent),
            present: self.find(Role::Present),
            average: self.find(Role::Average),
            entering_average: self.find(Role::EnteringAverage),
            handicap_total: self.find(Role::HandicapTotal),
            points: self.find(Role::Points).filter(|&points| Some(points) != score && self.find(Role::Team).is_some()),
            game_number,
        }
    }

    /// The body, and the game that its headers speak of.
    pub(super) fn body(
        &self,
        game_number: Option<usize>,
        game: Option<GameKind>,
        rules: Rules,
    ) -> Result<(Body, GameKind), Misfit> {
        let tiles = self.tiles().map(|tiles| (Body::Tiles(tiles), GameKind::Table));
        if game == Some(GameKind::Table) {
            return tiles.ok_or(Misfit::NothingToScore);
        }
        let misfit = match self.frames(rules) {
            Ok(frames) => return Ok((Body::Frames(frames), GameKind::Bowling)),
            Err(misfit) => misfit,
        };
        if let Some(found) = self.spread().or_else(|| self.entries(game)).or(tiles) {
            return Ok(found);
        }
        let score = self.best(Role::is_score);
        let is_given = |column: &usize| self.0[*column].basis == Basis::Option;
        let games = self.games();
        let has_name = self.best(Role::is_name).is_some();
        let are_scores_given = games.iter().chain(&score).any(is_given);
        // Taking the scores on trust would leave marks unchecked that were meant to be checked.
        if misfit != Misfit::NothingToScore && (has_name || score.is_some()) && !are_scores_given {
            return Err(misfit);
        }
        let has_games = !games.is_empty() || are_scores_given || self.find(Role::Score).is_some();
        if has_name && !has_games && self.find(Role::EnteringAverage).is_some() {
            return Ok((Body::Roster, GameKind::Bowling));
        }
        let is_log = game_number.is_some() || self.best(|role| matches!(role, Role::Date | Role::Week)).is_some();
        let is_asked_for = game.is_some() || self.0.iter().any(|column| column.basis == Basis::Option);
        let has_evidence = has_name || games.len() > 1 || is_log || is_asked_for;
        let columns = if games.is_empty() { Vec::from_iter(score) } else { games };
        if columns.is_empty() || !has_evidence {
            return Err(Misfit::NothingToScore);
        }
        Ok((Body::Games(columns), GameKind::Bowling))
    }

    fn spread(&self) -> Option<(Body, GameKind)> {
        let frame = self.find(Role::FrameNumber)?;
        let mut balls = self.all(|role| matches!(role, Role::Roll(_)));
        if balls.is_empty() {
            balls.push(self.best(|role| matches!(role, Role::Entry(GameKind::Bowling, _) | Role::Pinfall))?);
        }
        Some((Body::Spread(SpreadColumns { frame, balls }), GameKind::Bowling))
    }

    fn tiles(&self) -> Option<TileColumns> {
        let letters = self.best(Role::is_letters)?;
        let count = self.find(Role::Count);
        let count_alone = count.filter(|&count| self.0[count].basis == Basis::BesidePoints);
        Some(TileColumns {
            letters,
            points: self.find(Role::Points).or(self.best(Role::is_score)).or(count_alone)?,
            count,
            language: self.find(Role::Language),
            is_plural: self.0[letters].role == Role::Letters,
        })
    }

    fn entries(&self, wanted: Option<GameKind>) -> Option<(Body, GameKind)> {
        let game_of = |role| if let Role::Entry(game, _) = role { Some(game) } else { None };
        let best = self.best(|role| game_of(role).is_some() && game_of(role) == wanted);
        let game = game_of(self.0[best.or(self.best(|role| game_of(role).is_some()))?].role)?;
        let mut columns = self.all(|role| game_of(role) == Some(game));
        if columns.iter().all(|&column| self.0[column].role == self.0[columns[0]].role) {
            return Some((Body::Entry(columns), game));
        }
        columns.sort_unstable();
        if game == GameKind::Poker && self.find(Role::Board).is_some() {
            return Some((Body::Entry(columns), game));
        }
        Some((Body::Games(columns), game))
    }

    fn games(&self) -> Vec<usize> {
        let mut games = self.all(|role| matches!(role, Role::Game(_)));
        if games.is_empty() {
            games = self.all(|role| matches!(role, Role::NumberedScore(_)));
        }
        let number = |&column: &usize| match self.0[column].role {
            Role::Game(number) | Role::NumberedScore(number) => number,
            _ => 0,
        };
        games.sort_by_key(number);
        // Numbers that do not run from 1 may be mistyped, and then the order of the columns is the better guide.
        if !games.iter().map(number).eq(1..=games.len()) {
            games.sort_unstable();
        }
        games
    }

    fn frames(&self, rules: Rules) -> Result<Box<FrameColumns>, Misfit> {
        let balls_of =
            |frame| (1..=most_balls(frame, rules)).map_while(move |ball| self.find(Role::Ball { frame, ball }));
        let balls: FrameColumns = std::array::from_fn(|index| balls_of(index + 1).collect());
        let frames: FrameColumns = std::array::from_fn(|index| self.find(Role::Frame(index + 1)).into_iter().collect());
        let lacking =
            |columns: &FrameColumns, least| (1..=FRAMES).filter(|frame| columns[frame - 1].len() < least).collect();
        let has_several = |is_wanted: fn(Role) -> bool| self.all(is_wanted).len() >= 3;
        if balls.iter().all(|frame| frame.len() >= 2) {
            Ok(Box::new(balls))
        } else if frames.iter().all(|frame| !frame.is_empty()) {
            Ok(Box::new(self.with_merged_cells(frames, rules)))
        } else if has_several(|role| matches!(role, Role::Ball { .. })) {
            Err(Misfit::MissingBalls(lacking(&balls, 2)))
        } else if has_several(|role| matches!(role, Role::Frame(_))) {
            Err(Misfit::MissingFrames(lacking(&frames, 1)))
        } else if self.find(Role::FrameNumber).is_some() {
            Err(Misfit::RowAFrame)
        } else if has_several(|role| matches!(role, Role::Roll(_))) {
            Err(Misfit::NumberedRolls)
        } else {
            Err(Misfit::NothingToScore)
        }
    }

    /// A header that is merged over its frame's balls leaves the cells after it blank.
    fn with_merged_cells(&self, mut frames: FrameColumns, rules: Rules) -> FrameColumns {
        let is_blank = |column: &usize| self.0.get(*column).is_none_or(|column| column.role == Role::Blank);
        let rest = |index: usize, first: usize| first + 1..first + most_balls(index + 1, rules);
        let is_merged = |index: usize| {
            let rest = rest(index, frames[index][0]);
            frames[index + 1][0] == rest.end && rest.into_iter().all(|column| is_blank(&column))
        };
        if (0..FRAMES - 1).all(is_merged) {
            for (index, frame) in frames.iter_mut().enumerate() {
                frame.extend(rest(index, frame[0]).take_while(is_blank));
            }
        }
        frames
    }
}
