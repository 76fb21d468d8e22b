//! A table's columns, sorted into blocks, groups and games. Every shape of grid is read through this model.
//!
//! Columns with the same block, bowler and night are a group, and each row gives one record for each group.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::uses::{ColumnUse, Keys};
use crate::bowling::FRAMES;
use crate::sheet::cell::{Fact, Header};
use crate::sheet::entry::GameKind;
use crate::sheet::error::Incomplete;
use crate::sheet::layout::{Key, Role};

/// The columns of each frame: one for the whole frame, or one for each ball.
pub(crate) type FrameColumns = [SmallVec<[usize; 3]>; FRAMES];

/// How one table's columns are read, once its layout has been applied to a header.
#[derive(Debug)]
pub(crate) struct Columns {
    /// Its place among the layout's tables. `None` for typed lines, which have no table.
    pub(crate) table: Option<usize>,
    /// Empty where there is no header.
    pub(crate) headers: Vec<String>,
    pub(crate) uses: Vec<ColumnUse>,
    pub(crate) game: GameKind,
    pub(crate) rows: RowsHold,
    pub(crate) blocks: Vec<Block>,
    /// The columns that entries keep for scripts, and their headers.
    pub(super) fields: Vec<usize>,
    pub(super) field_names: Arc<[String]>,
    /// For each column that is read, its index in `uses`.
    places: HashMap<usize, usize>,
}

/// What each row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowsHold {
    Games,
    /// A frame or a ball.
    Parts,
    /// A line of a text sheet, in this column.
    Lines(usize),
    Tiles,
    /// A bowler of a roster, a team of the standings, or a week of a schedule.
    Listed,
    Skipped,
}

/// One of the tables that stand side by side, or the only one. Each has its own names and totals.
#[derive(Debug, Default)]
pub(crate) struct Block {
    /// The range of its columns. If it is the only block, this covers all columns.
    pub(super) span: Range<usize>,
    pub(crate) groups: Vec<Group>,
    /// The columns that apply to all its groups.
    pub(super) shared: Vec<(Role, usize)>,
    /// The totals that cover several groups, each with the keys that select those groups.
    pub(crate) wide_totals: Vec<(Role, usize, Keys)>,
    /// The columns that hold its games, from left to right.
    pub(crate) body: Vec<usize>,
    /// How many cells a row must have. Trailing cells that may be empty may also be left off.
    pub(super) width: usize,
    /// Whether its games come in the order of their columns.
    is_in_order: bool,
}

/// The columns of a block that have the same bowler and night.
#[derive(Debug, Default)]
pub(crate) struct Group {
    pub(crate) keys: Keys,
    pub(crate) games: Vec<GameColumns>,
    /// The columns that apply to this group, but not to the whole block.
    pub(super) own: Vec<(Role, usize)>,
}

/// The columns that hold one game.
#[derive(Debug, Default)]
pub(crate) struct GameColumns {
    /// Its index among the games of its block. `None` if it is the only game and has marks.
    pub(crate) position: Option<usize>,
    /// The columns of its entry; the first filled one is read. If each row is a frame they are its balls, and if there
    /// is a board they are the hands.
    pub(super) entries: Vec<usize>,
    /// Whether `entries` are its balls, numbered through the game.
    pub(super) are_balls: bool,
    pub(super) frames: Option<Box<FrameColumns>>,
    pub(crate) scores: Vec<usize>,
    pub(super) running_totals: [Option<usize>; FRAMES],
    /// The columns of its marks, or else that of its score.
    cells: Vec<usize>,
}

impl Columns {
    /// `game` is the game that the options or the layout ask for, if any.
    pub(crate) fn new(
        table: Option<usize>,
        headers: Vec<String>,
        mut uses: Vec<ColumnUse>,
        game: Option<GameKind>,
    ) -> Result<Self, Incomplete> {
        uses.retain(|own| own.role != Role::Skipped);
        let find = |is_wanted: fn(Role) -> bool| uses.iter().find(|own| is_wanted(own.role));
        let of_entries = uses.iter().find_map(|own| if let Role::Entry(game) = own.role { Some(game) } else { None });
        let rows = if let Some(line) = find(|role| role == Role::Line) {
            RowsHold::Lines(line.column)
        } else if find(|role| matches!(role, Role::Letter | Role::Letters)).is_some() {
            find(|role| matches!(role, Role::Points | Role::Score | Role::Count)).ok_or(Incomplete::NoPoints)?;
            RowsHold::Tiles
        } else if find(|role| role == Role::Key(Key::Frame) || role == Role::Key(Key::Ball)).is_some() {
            of_entries.ok_or(Incomplete::NoBalls)?;
            RowsHold::Parts
        } else if find(is_body).is_some() {
            RowsHold::Games
        } else if is_list(&uses) {
            RowsHold::Listed
        } else if uses.is_empty() {
            RowsHold::Skipped
        } else {
            return Err(Incomplete::NothingToScore);
        };
        let game =
            if rows == RowsHold::Tiles { GameKind::Table } else { game.or(of_entries).unwrap_or(GameKind::Bowling) };
        let is_one_entry = rows == RowsHold::Parts || find(|role| role == Role::Board).is_some();
        let blocks = blocks(&uses, is_one_entry)?;
        if rows == RowsHold::Parts && blocks.iter().flat_map(|block| &block.groups).any(|group| group.games.len() > 1) {
            return Err(Incomplete::SeveralGames);
        }
        let of_blocks =
            blocks.iter().flat_map(|block| block.shared.iter().chain(block.groups.iter().flat_map(|group| &group.own)));
        let placed: HashSet<_> = of_blocks.map(|&(_, column)| column).collect();
        if let Some(name) = uses.iter().find(|own| own.role.is_name() && !placed.contains(&own.column)) {
            return Err(Incomplete::NameOfNothing(name.column));
        }
        let places = uses.iter().enumerate().map(|(place, own)| (own.column, place)).collect();
        let fields = fields(&headers, &uses);
        let field_names = fields.iter().map(|&column| headers[column].clone()).collect();
        Ok(Self { table, headers, uses, game, rows, blocks, fields, field_names, places })
    }

    pub(crate) fn use_of(&self, column: usize) -> Option<&ColumnUse> {
        Some(&self.uses[*self.places.get(&column)?])
    }
}

/// Whether columns with no games say something about bowlers or teams.
fn is_list(uses: &[ColumnUse]) -> bool {
    let has = |is_wanted: fn(Role) -> bool| uses.iter().any(|own| is_wanted(own.role));
    let (has_name, has_team) = (has(Role::is_name), has(|role| role == Role::Key(Key::Team)));
    has(|role| role == Role::Fact(Fact::Match))
        || (has_name && has_team)
        || ((has_name || has_team) && has(Role::is_fact))
}

fn is_body(role: Role) -> bool {
    matches!(role, Role::Score | Role::Entry(_) | Role::RunningTotal | Role::Line | Role::Letter | Role::Letters)
}

/// The columns that are kept for scripts: all with a header, except parts of the entry whose header is a known word.
fn fields(headers: &[String], uses: &[ColumnUse]) -> Vec<usize> {
    let has_score = uses.iter().any(|own| own.role == Role::Score && own.keys.get(Key::Game).is_none());
    let has_entry = uses.iter().any(|own| matches!(own.role, Role::Entry(_)));
    let is_claim = |role: Role| role.is_total() && role != Role::HandicapTotal && !(has_score && has_entry);
    let claim = uses.iter().position(|own| is_claim(own.role) || (own.role == Role::Points && has_entry && !has_score));
    let mut is_field: Vec<_> = headers.iter().map(|header| !header.is_empty()).collect();
    for (place, own) in uses.iter().enumerate().filter(|(_, own)| own.column < headers.len()) {
        if is_body(own.role) || own.role == Role::Key(Key::Bowler) || Some(place) == claim {
            let header = Header::read(&headers[own.column]);
            is_field[own.column] &= (!header.meaning().is_known() || header.meaning().is_answer())
                && header.night.is_none()
                && own.role != Role::Line;
        }
    }
    (0..headers.len()).filter(|&column| is_field[column]).collect()
}

/// Groups items by a key, in the order in which the keys first appear.
fn grouped_by<T, K: std::hash::Hash + Eq + Clone>(
    items: impl Iterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let (mut sorted, mut places): (Vec<(K, Vec<T>)>, _) = (Vec::new(), HashMap::new());
    for item in items {
        let own = key(&item);
        let place = *places.entry(own.clone()).or_insert(sorted.len());
        if place == sorted.len() {
            sorted.push((own, Vec::new()));
        }
        sorted[place].1.push(item);
    }
    sorted
}

fn blocks(uses: &[ColumnUse], is_one_entry: bool) -> Result<Vec<Block>, Incomplete> {
    // The hands that share a board have their players' names as headers, but make one showdown.
    let identity = |own: &ColumnUse| {
        let is_hand = is_one_entry && own.role == Role::Entry(GameKind::Poker);
        own.keys.only(|key| key < Key::Game && !(is_hand && key == Key::Bowler))
    };
    let (body, others): (Vec<_>, Vec<_>) = uses.iter().partition(|own| is_body(own.role));
    let mut by_block = grouped_by(body.into_iter(), |own| own.keys.get(Key::Block).cloned());
    if by_block.is_empty() {
        by_block.push((None, Vec::new()));
    }
    let is_alone = by_block.len() == 1;
    let block = |(name, body): (Option<_>, Vec<&ColumnUse>)| {
        let is_in = |own: &&&ColumnUse| own.keys.get(Key::Block).is_none_or(|own| Some(own) == name.as_ref());
        let others: Vec<&ColumnUse> = others.iter().filter(is_in).copied().collect();
        let own =
            body.iter().chain(others.iter().filter(|own| own.keys.get(Key::Block).is_some())).map(|own| own.column);
        let span = if is_alone { 0..usize::MAX } else { own.clone().min().unwrap_or(0)..own.max().unwrap_or(0) + 1 };
        let group = |(keys, uses): (Keys, Vec<&ColumnUse>)| {
            Ok(Group { keys, games: games(&uses, is_one_entry)?, own: Vec::new() })
        };
        let groups =
            grouped_by(body.iter().copied(), |own| identity(own)).into_iter().map(group).collect::<Result<_, _>>()?;
        let mut block = Block { span, groups, body: body.iter().map(|own| own.column).collect(), ..Block::default() };
        block.add_others(grouped_by(others.into_iter(), |own| identity(own)));
        block.measure();
        Ok(block)
    };
    by_block.into_iter().map(block).collect()
}

/// The games of one group. Columns with no `game` of their own are successive games, and a score follows its marks.
fn games(uses: &[&ColumnUse], is_one_entry: bool) -> Result<Vec<GameColumns>, Incomplete> {
    let frame_of = |own: &ColumnUse| own.keys.number(Key::Frame).filter(|frame| (1..=FRAMES).contains(frame));
    let (mut entries, mut scores) = (0_usize, 0);
    let mut numbered = Vec::new();
    for &own in uses {
        let next = match own.role {
            Role::Entry(_) if frame_of(own).is_none() && !is_one_entry && own.keys.get(Key::Ball).is_none() => {
                &mut entries
            }
            Role::Score if frame_of(own).is_none() => &mut scores,
            _ => &mut 0,
        };
        *next = own.keys.number(Key::Game).unwrap_or(next.saturating_add(1));
        numbered.push((*next, own));
    }
    let mut with_marks = numbered.iter().filter(|(_, own)| matches!(own.role, Role::Entry(_))).map(|&(game, _)| game);
    if let Some(only) = with_marks.next().filter(|&first| with_marks.all(|game| game == first)) {
        numbered.iter_mut().filter(|(_, own)| own.keys.get(Key::Game).is_none()).for_each(|(game, _)| *game = only);
    }
    numbered.sort_by_key(|&(game, own)| (game, own.keys.number(Key::Ball)));
    let game = |uses: &[(usize, &ColumnUse)]| {
        let mut game = GameColumns::default();
        for &(_, own) in uses {
            match (own.role, frame_of(own)) {
                (Role::Entry(_), Some(frame)) => game.frames.get_or_insert_default()[frame - 1].push(own.column),
                (Role::Score | Role::RunningTotal, Some(frame)) => game.running_totals[frame - 1] = Some(own.column),
                (Role::Score | Role::RunningTotal, None) => game.scores.push(own.column),
                _ => game.entries.push(own.column),
            }
        }
        if let ([_, second, ..], false) = (&game.scores[..], game.has_marks()) {
            return Err(Incomplete::SameGame(*second));
        }
        let frames = game.frames.iter().flat_map(|frames| frames.iter().flatten());
        let score = game.scores.first().filter(|_| !game.has_marks());
        game.cells = frames.chain(&game.entries).chain(score).copied().collect();
        game.are_balls = uses.iter().any(|(_, own)| own.keys.get(Key::Ball).is_some());
        if let Some(pair) =
            game.entries.windows(2).find(|pair| game.are_balls && !is_one_entry && pair[0] + 1 != pair[1])
        {
            return Err(Incomplete::BallsApart(pair[1]));
        }
        let is_missing = |frame: &usize| game.frames.as_ref().is_some_and(|frames| frames[frame - 1].is_empty());
        match (1..=FRAMES).filter(is_missing).collect::<Vec<_>>() {
            missing if missing.is_empty() => Ok(game),
            missing => Err(Incomplete::MissingFrames(missing)),
        }
    };
    numbered.chunk_by(|one, other| one.0 == other.0).map(game).collect()
}

impl Block {
    /// Assigns each column that holds no games to the groups that match its keys.
    fn add_others(&mut self, by_keys: Vec<(Keys, Vec<&ColumnUse>)>) {
        let places: HashMap<_, _> =
            self.groups.iter().enumerate().map(|(at, group)| (group.keys.clone(), at)).collect();
        for (keys, uses) in by_keys {
            let agreeing = || (0..self.groups.len()).filter(|&at| keys.agree_with(&self.groups[at].keys)).collect();
            let groups: Vec<_> =
                places.get(&keys).filter(|_| keys != Keys::default()).map_or_else(agreeing, |&at| vec![at]);
            for own in uses {
                if own.role.is_total() && groups.len() > 1 {
                    self.wide_totals.push((own.role, own.column, keys.clone()));
                } else if keys == Keys::default() {
                    self.shared.push((own.role, own.column));
                } else {
                    groups.iter().for_each(|&at| self.groups[at].own.push((own.role, own.column)));
                }
            }
        }
        self.shared.sort_by_key(|&(role, _)| (role != Role::FirstName, role == Role::LastName));
    }

    fn measure(&mut self) {
        self.body.sort_unstable();
        let mut games: Vec<_> = self.groups.iter_mut().flat_map(|group| &mut group.games).collect();
        self.is_in_order = games.iter().map(|game| game.cells().next()).is_sorted();
        let last_needed = match &games[..] {
            [game] if game.has_marks() => match &game.frames {
                Some(frames) => frames.iter().flat_map(|frame| frame.iter().take(2)).copied().max(),
                None => game.entries.first().copied(),
            },
            _ => {
                games.iter_mut().enumerate().for_each(|(position, game)| game.position = Some(position));
                self.body.first().copied()
            }
        };
        self.width = last_needed.filter(|_| self.span.end == usize::MAX).map_or(0, |last| last + 1);
    }

    /// At most how many of its games or groups a row of this width can have cells for. This makes short rows quick to
    /// read.
    pub(super) fn reach(&self, width: usize) -> usize {
        if self.is_in_order { width } else { usize::MAX }
    }

    pub(crate) fn column(&self, wanted: Role) -> Option<usize> {
        self.shared.iter().find(|&&(role, _)| role == wanted).map(|&(_, column)| column)
    }

    /// The columns that are joined to make a name.
    pub(crate) fn names(&self) -> impl Iterator<Item = usize> + Clone {
        self.shared.iter().filter(|(role, _)| role.is_name()).map(|&(_, column)| column)
    }

    pub(crate) fn games(&self) -> impl Iterator<Item = &GameColumns> + Clone {
        self.groups.iter().flat_map(|group| &group.games)
    }

    /// Its game, if it has only one and that game has marks, cards or a word.
    pub(super) fn lone_entry(&self) -> Option<&GameColumns> {
        self.games().next().filter(|game| game.position.is_none())
    }

    pub(crate) fn has_nights(&self) -> bool {
        self.groups.first().is_some_and(|group| group.keys.has_night())
    }
}

impl Group {
    pub(crate) fn column(&self, wanted: Role) -> Option<usize> {
        self.own.iter().find(|&&(role, _)| role == wanted).map(|&(_, column)| column)
    }
}

impl GameColumns {
    pub(crate) fn has_marks(&self) -> bool {
        self.frames.is_some() || !self.entries.is_empty()
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.cells.iter().copied()
    }
}
