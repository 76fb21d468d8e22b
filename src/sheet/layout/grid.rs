//! Which columns of a grid are used for what, given the role of each.

use std::collections::HashMap;
use std::sync::Arc;

use compact_str::CompactString;
use smallvec::SmallVec;
use thiserror::Error;

use super::role::{Basis, Column, Night, Role};
use super::roles::Roles;
use super::vocabulary::words;
use crate::bowling::{FRAMES, Rules};
use crate::diagnostic::join_with;
use crate::sheet::entry::GameKind;

/// The columns of each frame: one, or one a ball.
pub(crate) type FrameColumns = [SmallVec<[usize; 3]>; FRAMES];

/// The columns that hold the entries themselves.
#[derive(Clone, Debug)]
pub(crate) enum Body {
    Frames(Box<FrameColumns>),
    /// One entry, in the first of these columns that is filled. Records need not agree on a key.
    Entry(Vec<usize>),
    /// A column a game, each with a score or a whole entry.
    Games(Vec<usize>),
    /// A row a frame, or a row a ball.
    Spread(SpreadColumns),
    Tiles(TileColumns),
    /// No games, but the averages that bowlers join a league with.
    Roster,
}

#[derive(Clone, Debug)]
pub(crate) struct SpreadColumns {
    pub(crate) frame: usize,
    pub(crate) balls: Vec<usize>,
}

/// What a bowling league's sheet has beside its games.
#[derive(Clone, Debug, Default)]
pub(crate) struct LeagueColumns {
    pub(crate) lane: Option<usize>,
    pub(crate) opponent: Option<usize>,
    pub(crate) status: Option<usize>,
    pub(crate) absent: Option<usize>,
    pub(crate) present: Option<usize>,
    pub(crate) average: Option<usize>,
    pub(crate) entering_average: Option<usize>,
    pub(crate) handicap_total: Option<usize>,
    /// The team's, for the night.
    pub(crate) points: Option<usize>,
    /// Which game of the night a row is about.
    pub(crate) game_number: Option<usize>,
}

impl LeagueColumns {
    fn all(&self) -> [Option<usize>; 9] {
        let Self { lane, opponent, status, absent, present, average, entering_average, handicap_total, points, .. } =
            *self;
        [lane, opponent, status, absent, present, average, entering_average, handicap_total, points]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TileColumns {
    pub(crate) letters: usize,
    /// In a table of counts alone, this is the column of those too.
    pub(crate) points: usize,
    pub(crate) count: Option<usize>,
    pub(crate) language: Option<usize>,
    /// Whether the header says that a cell may hold several letters.
    pub(crate) is_plural: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) columns: Vec<Column>,
    pub(crate) game: GameKind,
    pub(crate) body: Body,
    /// The body's columns, from left to right.
    body_columns: Vec<usize>,
    width: usize,
    /// The columns that are joined to make a name.
    pub(crate) name: SmallVec<[usize; 2]>,
    /// The main claim, which also stands in for a missing entry.
    pub(crate) score: Option<usize>,
    pub(crate) other_claims: Vec<usize>,
    /// The column that sums up each night, where a row has several.
    pub(crate) night_totals: HashMap<Night, usize>,
    pub(crate) night_handicaps: HashMap<Night, usize>,
    pub(crate) running_totals: [Option<usize>; FRAMES],
    pub(crate) board: Option<usize>,
    /// The columns beside a board that are headed by a player's name.
    pub(crate) players: HashMap<usize, CompactString>,
    pub(crate) handicap: Option<usize>,
    pub(crate) date: Option<usize>,
    pub(crate) week: Option<usize>,
    pub(crate) team: Option<usize>,
    pub(crate) league: LeagueColumns,
    /// What stands over the names, if that is no header word. On a recap sheet it is the team.
    pub(crate) unknown_name_header: Option<CompactString>,
    /// The columns that entries keep as fields, and their headers.
    pub(crate) fields: Vec<usize>,
    pub(crate) field_names: Arc<[String]>,
}

/// Why some roles make no layout.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub(crate) enum Misfit {
    #[error("no column holds anything to score")]
    NothingToScore,
    #[error("there is a column a ball, but not for both balls of frame {}", join_with("and", .0))]
    MissingBalls(Vec<usize>),
    #[error("there is a column a frame, but none for frame {}", join_with("and", .0))]
    MissingFrames(Vec<usize>),
    #[error("balls are numbered through the game, which does not say which frame each is in")]
    NumberedRolls,
    #[error("each row is one frame, but no column holds its balls")]
    RowAFrame,
    #[error("column {} has the same header as a later one", .0 + 1)]
    Repeated(usize),
}

impl Body {
    fn columns(&self) -> Vec<usize> {
        let mut columns = match self {
            Self::Frames(frames) => frames.iter().flatten().copied().collect(),
            Self::Entry(columns) | Self::Games(columns) => columns.clone(),
            Self::Spread(spread) => spread.balls.iter().copied().chain([spread.frame]).collect(),
            Self::Tiles(tiles) => [tiles.letters, tiles.points].into_iter().chain(tiles.count).collect(),
            Self::Roster => Vec::new(),
        };
        columns.sort_unstable();
        columns
    }

    fn width(&self) -> usize {
        let last = match self {
            Self::Frames(frames) => frames.iter().flat_map(|frame| frame.iter().take(2)).copied().max(),
            Self::Entry(columns) => columns.first().copied(),
            Self::Games(_) => self.columns().first().copied(),
            Self::Spread(spread) => Some(spread.frame.max(spread.balls[0])),
            Self::Tiles(_) => self.columns().last().copied(),
            Self::Roster => None,
        };
        last.map_or(0, |last| last + 1)
    }
}

impl Layout {
    /// The first layout that fits. `game` is the one that was asked for.
    pub(crate) fn of(
        columns: &[Column],
        headers: &[String],
        game: Option<GameKind>,
        rules: Rules,
    ) -> Result<Self, Misfit> {
        let roles = Roles(columns);
        let game_number = headers.iter().position(|header| is_game_number(header));
        let (body, own_game) = roles.body(game_number, game, rules)?;
        let game = if matches!(body, Body::Tiles(_)) { GameKind::Table } else { game.unwrap_or(own_game) };
        let score = match &body {
            Body::Tiles(_) | Body::Roster => None,
            Body::Games(games) => roles.best(Role::is_score).filter(|score| !games.contains(score)),
            _ => roles.best(Role::is_score).or(roles.find(Role::Points)),
        };
        let is_other_claim =
            |role: Role| role == Role::Claim || role.is_answer() || (role == Role::Category && game == GameKind::Poker);
        let has_marks = game == GameKind::Bowling && matches!(body, Body::Frames(_) | Body::Entry(_));
        let running_total = |frame| roles.find(Role::RunningTotal(frame)).or(roles.find(Role::NumberedScore(frame)));
        let league = match game {
            GameKind::Bowling => roles.league(score, game_number),
            _ => LeagueColumns::default(),
        };
        let mut layout = Self {
            columns: columns.to_vec(),
            game,
            body_columns: body.columns(),
            width: body.width(),
            body,
            name: roles.name(),
            score,
            other_claims: roles.all(is_other_claim),
            night_totals: roles.by_night(Role::NightTotal),
            night_handicaps: roles.by_night(Role::Handicap),
            running_totals: std::array::from_fn(|index| running_total(index + 1).filter(|_| has_marks)),
            board: roles.find(Role::Board).filter(|_| game == GameKind::Poker),
            players: (0..headers.len())
                .filter(|&column| columns[column].basis == Basis::Values && !headers[column].is_empty())
                .filter(|&column| matches!(columns[column].role, Role::Entry(GameKind::Poker, _)))
                .map(|column| (column, CompactString::new(&headers[column])))
                .collect(),
            handicap: roles.find(Role::Handicap),
            date: roles.find(Role::Date),
            week: roles.find(Role::Week),
            team: roles.find(Role::Team),
            league,
            unknown_name_header: roles
                .find(Role::Name)
                .filter(|&name| columns[name].basis == Basis::Values)
                .and_then(|name| headers.get(name))
                .filter(|header| !header.is_empty())
                .map(CompactString::new),
            fields: Vec::new(),
            field_names: Arc::default(),
        };
        layout.refuse_repeats()?;
        layout.fields =
            (0..headers.len()).filter(|&column| !headers[column].is_empty() && layout.is_field(column)).collect();
        layout.field_names = layout.fields.iter().map(|&column| headers[column].clone()).collect();
        Ok(layout)
    }

    fn refuse_repeats(&self) -> Result<(), Misfit> {
        let last: HashMap<_, _> =
            self.columns.iter().enumerate().map(|(index, column)| ((column.role, &column.night), index)).collect();
        let is_repeated = |&&index: &&usize| {
            self.columns
                .get(index)
                .is_some_and(|column| column.role != Role::Blank && last[&(column.role, &column.night)] > index)
        };
        match self.body_columns.iter().find(is_repeated) {
            Some(&column) if !matches!(self.body, Body::Entry(_) | Body::Spread(_)) => Err(Misfit::Repeated(column)),
            _ => Ok(()),
        }
    }

    /// A column stays a field unless it is plainly part of the entry, so that a guess takes none from a script.
    fn is_field(&self, column: usize) -> bool {
        let is_plain = matches!(self.columns[column].basis, Basis::Option | Basis::Header);
        let is_name = self.name.contains(&column) && self.columns[column].role == Role::Name;
        let is_claim = self.score.or(self.other_claims.first().copied()) == Some(column);
        let is_body = match &self.body {
            Body::Entry(columns) => columns[0] == column,
            _ => self.is_in_body(column),
        };
        !(is_plain && (is_name || is_claim || is_body || self.running_totals.contains(&Some(column))))
    }

    pub(crate) fn body_columns(&self) -> &[usize] {
        &self.body_columns
    }

    /// Those that a row of this `width` reaches, so that a short row under a wide header is quickly read.
    pub(crate) fn body_within(&self, width: usize) -> &[usize] {
        &self.body_columns[..self.body_columns.partition_point(|&column| column < width)]
    }

    pub(crate) fn is_in_body(&self, column: usize) -> bool {
        self.body_columns.binary_search(&column).is_ok()
    }

    /// The game columns that a row of this `width` reaches, in the order played, each with its place in that order.
    pub(crate) fn games_within(&self, width: usize) -> impl Iterator<Item = (usize, usize)> {
        let games = if let Body::Games(games) = &self.body { &games[..] } else { &[] };
        let reached = games.iter().copied().enumerate().filter(move |&(_, column)| column < width);
        reached.take(self.body_within(width).len())
    }

    /// The night of one of the games, by its place among them.
    pub(crate) fn night_of(&self, game: usize) -> Option<&Night> {
        let Body::Games(games) = &self.body else { return None };
        self.columns[*games.get(game)?].night.as_ref()
    }

    pub(crate) fn claims(&self) -> impl Iterator<Item = usize> {
        self.score.into_iter().chain(self.other_claims.iter().copied())
    }

    /// Whether anything is read from this column, other than as a field.
    pub(crate) fn uses(&self, column: usize) -> bool {
        let language = if let Body::Tiles(tiles) = self.body { tiles.language } else { None };
        let singles = [self.handicap, self.date, self.week, self.team, self.board, language]
            .into_iter()
            .chain(self.running_totals);
        let mut used = singles.chain(self.league.all()).flatten().chain(self.claims()).chain(self.name.iter().copied());
        self.columns.get(column).is_some_and(|column| column.role == Role::NightTotal)
            || used.any(|used| used == column)
            || self.is_in_body(column)
    }

    /// How many cells a row must have. Trailing cells that may be empty may also be left off.
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// The column of scores, if there is nothing but that.
    pub(crate) fn lone_score(&self) -> Option<usize> {
        match &self.body {
            Body::Games(games) => games.first().copied().filter(|&column| self.columns[column].role.is_score()),
            _ => None,
        }
    }
}

/// `Game`, `Game #` or `game_id`.
fn is_game_number(header: &str) -> bool {
    matches!(words(header).concat().as_str(), "game" | "gameno" | "gamenumber" | "gameid" | "partie")
}
