//! Games that are spread over rows, and not yet over. Bowlers take turns, so several are open at once.

use std::collections::VecDeque;
use std::sync::Arc;

use compact_str::CompactString;

use crate::sheet::entry::{Context, Fields};
use crate::sheet::judge::{GamePart, Spread};
use crate::sheet::options::Options;
use crate::sheet::unit::Unit;

/// No house has more bowlers on its lanes. Past this many, the oldest game is closed, so that memory stays bounded.
const MOST_OPEN: usize = 512;
/// A game that has this many rows and is not over never will be.
const MOST_ROWS: usize = 40;

pub(super) struct OpenGame {
    pub(super) name: Option<CompactString>,
    pub(super) spread: Spread,
    /// Those of its first row.
    pub(super) context: Option<Arc<Context>>,
    pub(super) fields: Option<Arc<Fields>>,
    number: CompactString,
    last_frame: Option<usize>,
    rows: usize,
}

#[derive(Default)]
pub(super) struct OpenGames(VecDeque<OpenGame>);

impl OpenGame {
    pub(super) fn new(name: Option<CompactString>, context: Option<Arc<Context>>, fields: Option<Arc<Fields>>) -> Self {
        Self {
            name,
            spread: Spread::default(),
            context,
            fields,
            number: CompactString::default(),
            last_frame: None,
            rows: 0,
        }
    }

    /// Whether a part is of this game, and not of the next. An empty name or number is the one above.
    fn goes_on_with(&self, part: &GamePart) -> bool {
        self.rows < MOST_ROWS && part.frame >= self.last_frame && (part.game.is_empty() || part.game == self.number)
    }
}

impl OpenGames {
    /// Adds a part to its game, or else to `fresh`. Gives the games that this closes.
    pub(super) fn add(&mut self, row: &Unit, part: &GamePart, fresh: OpenGame, options: &Options) -> Vec<OpenGame> {
        let is_own = |game: &OpenGame| match fresh.name {
            Some(_) => game.name == fresh.name,
            None => game.goes_on_with(part) || (game.name.is_none() && part.game.is_empty()),
        };
        let mut closed = Vec::new();
        let mut game = match self.0.iter().rposition(is_own).and_then(|index| self.0.remove(index)) {
            Some(game) if game.goes_on_with(part) => game,
            earlier => {
                closed.extend(earlier);
                OpenGame { number: part.game.clone(), ..fresh }
            }
        };
        game.spread.add(row, part);
        game.last_frame = part.frame;
        game.rows += 1;
        if game.spread.is_over(options) {
            closed.push(game);
        } else {
            self.0.push_back(game);
        }
        if self.0.len() > MOST_OPEN {
            closed.extend(self.0.pop_front());
        }
        closed
    }

    pub(super) fn close_all(&mut self) -> Vec<OpenGame> {
        let mut games = Vec::from(std::mem::take(&mut self.0));
        games.sort_by_key(|game| game.spread.unit.line);
        games
    }
}
