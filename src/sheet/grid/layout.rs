//! Which columns hold what, given the role of each.

use std::sync::Arc;

use smallvec::SmallVec;

use super::columns::{self, Columns};
use super::role::Role;
use crate::bowling::FRAMES;
use crate::diagnostic::join_with;
use crate::sheet::{GameKind, Options};

/// The columns of each frame: one, or one a ball.
pub(super) type FrameColumns = [SmallVec<[usize; 3]>; FRAMES];

#[derive(Clone, Debug)]
pub(super) enum Body {
    Frames(Box<FrameColumns>),
    Entry(usize, GameKind),
    Table {
        letters: usize,
        points: usize,
        count: Option<usize>,
        plural: bool,
    },
    /// Scores alone: one column, or one a game.
    Scores(Vec<usize>),
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) body: Body,
    pub(super) label: Option<usize>,
    pub(super) claim: Option<usize>,
    pub(super) handicap: Option<usize>,
    pub(super) totals: [Option<usize>; FRAMES],
}

/// Why some headers make no layout.
#[derive(Debug)]
pub(super) enum Refusal {
    NoHeader,
    /// They are plainly headers, and this is what is wrong with them.
    Partly(String),
}

/// A layout with the names of its columns.
#[derive(Clone, Debug)]
pub(super) struct Header {
    pub(super) layout: Layout,
    pub(super) names: Vec<String>,
    /// The columns without a role, which entries keep as fields.
    pub(super) others: Vec<usize>,
    pub(super) other_names: Arc<[String]>,
}

impl Header {
    pub(super) fn new(names: Vec<String>, options: &Options) -> Result<Self, Refusal> {
        let mut roles = columns::roles(&names, options.columns.as_ref()).ok_or(Refusal::NoHeader)?;
        if let Some(Columns::InOrder(_)) = options.columns {
            roles.iter_mut().filter(|role| **role == Role::Blank).for_each(|role| *role = Role::Other);
        }
        let layout = Layout::of(&roles, options.game, options.columns.is_some())?;
        let used = layout.columns();
        let others: Vec<_> =
            (0..names.len()).filter(|column| !used.contains(column) && !names[*column].is_empty()).collect();
        Ok(Self { other_names: others.iter().map(|&column| names[column].clone()).collect(), others, layout, names })
    }
}

impl Layout {
    /// The first layout that fits. Roles that the user has `given` are not second-guessed.
    pub(super) fn of(roles: &[Role], game: Option<GameKind>, given: bool) -> Result<Self, Refusal> {
        let find = |wanted: Role| roles.iter().position(|&role| role == wanted);
        let best = |rank: &dyn Fn(Role) -> Option<u8>| {
            roles
                .iter()
                .enumerate()
                .filter_map(|(column, &role)| Some((rank(role)?, column)))
                .min()
                .map(|(_, column)| column)
        };
        let label = best(&|role| if let Role::Label { rank } = role { Some(rank) } else { None });
        let score = best(&|role| if let Role::Claim { rank } = role { Some(rank) } else { None });
        let entry = best(&|role| match role {
            Role::Entry { game: own, rank } => Some(rank + 10 * u8::from(game.is_some_and(|game| game != own))),
            _ => None,
        });
        let letters = best(&|role| matches!(role, Role::Letters { .. }).then_some(0));
        let mut games: Vec<_> = (0..roles.len()).filter(|&column| matches!(roles[column], Role::Game(_))).collect();
        if games.is_empty() {
            games.extend((0..roles.len()).filter(|&column| matches!(roles[column], Role::NumberedScore(_))));
        }
        games.sort_by_key(|&column| {
            if let Role::Game(number) | Role::NumberedScore(number) = roles[column] { number } else { 0 }
        });

        let frames = frame_columns(roles);
        let mut claim = score.or(find(Role::Points)).or(find(Role::Category));
        let body = match (frames, entry, letters.zip(find(Role::Points).or(score))) {
            (_, _, Some((letters, points))) if game == Some(GameKind::Table) => table(roles, letters, points),
            _ if game == Some(GameKind::Table) => return Err(Refusal::NoHeader),
            (Ok(frames), ..) => Body::Frames(frames),
            (_, Some(column), _) => match roles[column] {
                Role::Entry { game: own, .. } => Body::Entry(column, game.unwrap_or(own)),
                _ => return Err(Refusal::NoHeader),
            },
            (_, _, Some((letters, points))) => table(roles, letters, points),
            // Taking the scores on trust would leave marks unchecked that were meant to be checked.
            (Err(Refusal::Partly(reason)), ..)
                if (label.is_some() || score.is_some()) && !(given && score.is_some()) =>
            {
                return Err(Refusal::Partly(reason));
            }
            _ if label.is_none() && !given && games.len() < 2 => return Err(Refusal::NoHeader),
            _ if !games.is_empty() => {
                claim = score;
                Body::Scores(games)
            }
            _ => {
                claim = None;
                Body::Scores(vec![score.ok_or(Refusal::NoHeader)?])
            }
        };
        let has_totals = matches!(body, Body::Frames(_) | Body::Entry(_, GameKind::Bowling));
        let total = |index: usize| {
            find(Role::RunningTotal(index + 1)).or(find(Role::NumberedScore(index + 1))).filter(|_| has_totals)
        };
        let layout = Self { body, label, claim, handicap: find(Role::Handicap), totals: std::array::from_fn(total) };
        match layout
            .body_columns()
            .into_iter()
            .find(|&column| roles[column] != Role::Blank && roles[column + 1..].contains(&roles[column]))
        {
            Some(column) => Err(Refusal::Partly(format!("column {} has the same header as a later one", column + 1))),
            None => Ok(layout),
        }
    }

    /// The columns that hold the entries themselves.
    pub(super) fn body_columns(&self) -> SmallVec<[usize; 24]> {
        match &self.body {
            Body::Frames(frames) => frames.iter().flatten().copied().collect(),
            Body::Entry(column, _) => [*column].into_iter().collect(),
            Body::Table { letters, points, count, .. } => [*letters, *points].into_iter().chain(*count).collect(),
            Body::Scores(columns) => columns.iter().copied().collect(),
        }
    }

    /// How many cells a row must have. Trailing cells that may be empty may also be left off.
    pub(super) fn width(&self) -> usize {
        1 + match &self.body {
            Body::Frames(frames) => frames.iter().flat_map(|frame| frame.iter().take(2)).copied().max().unwrap_or(0),
            Body::Scores(columns) => columns.iter().copied().min().unwrap_or(0),
            _ => self.body_columns().into_iter().max().unwrap_or(0),
        }
    }

    fn columns(&self) -> Vec<usize> {
        self.body_columns()
            .into_iter()
            .chain([self.label, self.claim].into_iter().chain(self.totals).flatten())
            .collect()
    }
}

fn table(roles: &[Role], letters: usize, points: usize) -> Body {
    let count = roles.iter().position(|&role| role == Role::Count);
    Body::Table { letters, points, count, plural: roles[letters] == Role::Letters { plural: true } }
}

fn frame_columns(roles: &[Role]) -> Result<Box<FrameColumns>, Refusal> {
    let find = |wanted: Role| roles.iter().position(|&role| role == wanted);
    let balls: FrameColumns = std::array::from_fn(|index| {
        (1..=2 + usize::from(index + 1 == FRAMES))
            .map_while(|ball| find(Role::Ball { frame: index + 1, ball }))
            .collect()
    });
    if balls.iter().all(|frame| frame.len() >= 2) {
        return Ok(Box::new(balls));
    }
    let mut frames: FrameColumns = std::array::from_fn(|index| find(Role::Frame(index + 1)).into_iter().collect());
    if frames.iter().all(|frame| !frame.is_empty()) {
        // A header merged over its frame's balls leaves the cells after it blank.
        if frames.windows(2).all(|pair| pair[1][0] == pair[0][0] + 2 && roles[pair[0][0] + 1] == Role::Blank) {
            for (index, frame) in frames.iter_mut().enumerate() {
                let blank = (frame[0] + 1..).take(1 + usize::from(index + 1 == FRAMES));
                frame.extend(blank.take_while(|&column| roles.get(column).is_none_or(|&role| role == Role::Blank)));
            }
        }
        return Ok(Box::new(frames));
    }
    let count = |test: fn(&Role) -> bool| roles.iter().filter(|role| test(role)).count();
    let lacking =
        |columns: &FrameColumns, least| join_with("and", (1..=FRAMES).filter(|frame| columns[frame - 1].len() < least));
    Err(if count(|role| matches!(role, Role::Ball { .. })) >= 3 {
        Refusal::Partly(format!("there is a column a ball, but not for both balls of frame {}", lacking(&balls, 2)))
    } else if count(|role| matches!(role, Role::Frame(_))) >= 3 {
        Refusal::Partly(format!("there is a column a frame, but none for frame {}", lacking(&frames, 1)))
    } else if count(|role| *role == Role::Roll) >= 3 {
        Refusal::Partly("balls are numbered through the game, which does not say which frame each is in".to_owned())
    } else {
        Refusal::NoHeader
    })
}
