//! The rows of one sheet that have the same week and date.

use std::collections::HashSet;

use compact_str::CompactString;

use super::dates::Day;
use super::names::NameId;
use super::place::{EntryPlace, Sitting};

/// A page's index in its calendar.
pub(super) type PageId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum PageKind {
    /// Games, or rows that are ready for them.
    Games,
    /// A row of a schedule.
    Matches,
    /// A row of a schedule that is a holiday.
    NoMatches,
}

#[derive(Debug)]
pub(super) struct SeasonPage {
    /// The place of its first row.
    pub(super) place: EntryPlace,
    pub(super) kind: PageKind,
    pub(super) sitting: Sitting,
    pub(super) week: Option<u64>,
    pub(super) day: Option<Day>,
    /// As it is written, without a time.
    pub(super) date: Option<CompactString>,
    pub(super) has_games: bool,
    /// Its first games, each with its bowler.
    pub(super) scores: Vec<(NameId, u64)>,
    /// The teams that bowled those.
    pub(super) sides: Vec<PageSide>,
    /// The teams that are to meet, if it is a row of a schedule.
    pub(super) matches: Vec<[NameId; 2]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PageSide {
    pub(super) team: NameId,
    pub(super) pair_of_lanes: Option<u64>,
    pub(super) opponent: Option<CompactString>,
}

impl SeasonPage {
    pub(super) fn new(place: EntryPlace, kind: PageKind, sitting: Sitting) -> Self {
        Self {
            place,
            kind,
            sitting,
            week: None,
            day: None,
            date: None,
            has_games: false,
            scores: Vec::new(),
            sides: Vec::new(),
            matches: Vec::new(),
        }
    }

    pub(super) fn teams(&self) -> impl Iterator<Item = NameId> {
        self.sides.iter().map(|side| side.team)
    }

    pub(super) fn bowlers(&self) -> HashSet<NameId> {
        self.scores.iter().map(|&(bowler, _)| bowler).collect()
    }
}

/// Whether most bowlers of some page are on an earlier one too, which shows that the pages are from different nights.
pub(super) fn share_bowlers<'a>(pages: impl Iterator<Item = &'a SeasonPage>) -> bool {
    let mut earlier = HashSet::new();
    pages.map(SeasonPage::bowlers).any(|own| {
        let are_shared = 2 * own.intersection(&earlier).count() > own.len();
        earlier.extend(own);
        are_shared
    })
}

/// Lanes 1 and 2 are a pair, and so on.
pub(super) fn pair_of(lane: u64) -> u64 {
    lane.div_ceil(2)
}
