//! Which team a row is for: by its own cells, or else by the title or the row above it.

use std::ops::Range;

use compact_str::CompactString;

use crate::sheet::entry::Side;
use crate::sheet::heading::Heading;
use crate::sheet::layout::Layout;
use crate::sheet::unit::{Shape, Unit};

/// So many titles above a block may be about it.
const MOST_TITLES: usize = 3;

/// The titles that stand above the current block of rows.
#[derive(Default)]
pub(super) struct Titles {
    rows: Vec<Unit>,
    /// Counts the blocks, so that each is given its titles once.
    pub(super) block: u64,
    has_rows_below: bool,
}

/// How likely a title is to be the team's, the least first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Sureness {
    /// `Captain: Ana`, or `Thursday trios, week 3`.
    Remark,
    Plain,
    /// With a lane, or after `Team:`.
    Said,
}

impl Sureness {
    fn of(heading: &Heading<'_>, title: &str) -> Self {
        if heading.lane.is_some() || heading.is_captioned {
            Self::Said
        } else if title.contains(':') || heading.week.is_some() || heading.date.is_some() {
            Self::Remark
        } else {
            Self::Plain
        }
    }
}

impl Titles {
    /// A header or a title starts a block, unless one has just started.
    pub(super) fn start_block(&mut self) {
        if std::mem::take(&mut self.has_rows_below) || self.block == 0 {
            self.rows.clear();
            self.block += 1;
        }
    }

    pub(super) fn add(&mut self, title: &Unit) {
        self.start_block();
        if self.rows.len() == MOST_TITLES {
            self.rows.remove(0);
        }
        self.rows.push(title.clone());
    }

    pub(super) fn end(&mut self) {
        self.has_rows_below = true;
    }

    /// The side that their cells in these `columns` give, below the side `above`.
    pub(super) fn side(&self, columns: &Range<usize>, above: &Side, layout: Option<&Layout>) -> Side {
        let has_team_column = layout.is_some_and(|layout| layout.team.is_some());
        let mut side = if has_team_column { above.clone() } else { Side { lane: above.lane, ..Side::default() } };
        let mut surest = Sureness::Remark;
        for title in &self.rows {
            let cells: Vec<_> =
                title.filled().filter(|(column, _)| columns.contains(column)).map(|(_, cell)| cell.text).collect();
            let text = if title.width() == 0 { title.text().text.to_owned() } else { cells.join("\t") };
            let heading = Heading::read(&text);
            if heading.lane.is_some() {
                side.lane = heading.lane;
                side.is_own_lane = true;
            }
            if !has_team_column && heading.team.is_some() && Sureness::of(&heading, &text) >= surest {
                surest = Sureness::of(&heading, &text);
                side.team = heading.team.map(CompactString::new);
                side.is_titled = true;
                side.opponent = heading.opponent.map(CompactString::new);
            }
        }
        let in_header = layout.and_then(|layout| layout.unknown_name_header.clone());
        if !has_team_column && surest == Sureness::Remark && in_header.is_some() {
            side.team = in_header;
            side.is_titled = true;
        }
        side
    }
}

impl Side {
    /// The side of `row`, below a row of this one. An empty team or lane is the one above.
    pub(super) fn below(&self, row: &Unit, layout: &Layout) -> Self {
        let written = |column: Option<usize>| {
            column
                .filter(|&column| !row.repeats(column))
                .map(|column| row.cell(column).text)
                .filter(|text| !text.is_empty())
        };
        // A record says all that there is to say of it.
        let mut side = if row.shape == Shape::Record { Self::default() } else { self.clone() };
        if let Some(team) = written(layout.team).filter(|&team| side.team.as_deref() != Some(team)) {
            let is_first = side.team.is_none();
            side = Self {
                team: Some(team.into()),
                lane: side.lane,
                is_own_lane: is_first && side.is_own_lane,
                ..Self::default()
            };
        }
        if let Some(lane) = written(layout.league.lane) {
            side.lane = lane.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok());
            side.is_own_lane = true;
        }
        if layout.league.opponent.is_some_and(|column| !row.repeats(column)) {
            side.opponent = written(layout.league.opponent).map(CompactString::new);
        }
        side
    }
}
