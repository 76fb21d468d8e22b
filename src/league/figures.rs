//! The figures that `kata report` gives for each bowler or group.

use std::cmp::Ordering;
use std::collections::{HashMap, VecDeque};

use arrayvec::ArrayVec;
use compact_str::CompactString;

use super::calendar::Nights;
use super::handicap::Handicap;
use super::names::{MergedNames, Name, NameId};
use super::page::PageId;
use super::place::Sitting;
use crate::bowling::{Game, GameCounts};
use crate::sheet::{Entry, Scored};

/// Games in a series.
const SERIES: usize = 3;
/// A row keeps the scorecards of this many of its latest games.
const MOST_CARDS: usize = 200;

/// A row of the standings.
#[derive(Debug, Default)]
pub(crate) struct Standing {
    pub(crate) name: CompactString,
    pub(crate) games: u64,
    pub(crate) pinfall: u64,
    pub(crate) high_game: u64,
    pub(crate) high_series: Option<u64>,
    /// How many games have marks. `counts` covers only those games.
    pub(crate) marked_games: u64,
    pub(crate) counts: GameCounts,
    pub(crate) handicap: Option<u64>,
    pub(crate) handicap_pinfall: Option<u64>,
    history: Option<Box<BowlerHistory>>,
}

#[derive(Debug)]
struct BowlerHistory {
    scores: Vec<Score>,
    cards: VecDeque<MarkedGame>,
}

impl Default for BowlerHistory {
    /// With room for one game, where the first push would make room for four.
    fn default() -> Self {
        Self { scores: Vec::with_capacity(1), cards: VecDeque::with_capacity(1) }
    }
}

#[derive(Debug)]
pub(super) struct Score {
    pub(super) pins: u64,
    /// Its place among all games of the season.
    order: u64,
    page: PageId,
    /// Its night's index in the season and its date or week, if the nights have names and their order is certain.
    pub(super) night: Option<(usize, CompactString)>,
}

/// A game that has marks, and what distinguishes it from the others in its row.
#[derive(Debug)]
pub(crate) struct MarkedGame {
    /// Its number among its row's games, from 1.
    pub(crate) number: u64,
    order: u64,
    /// Only in a group's row.
    pub(crate) bowler: Option<CompactString>,
    pub(crate) date: Option<CompactString>,
    pub(crate) game: Game,
}

impl Standing {
    /// With the fraction dropped.
    pub(crate) fn average(&self) -> u64 {
        self.pinfall / self.games.max(1)
    }

    pub(crate) fn strike_rate(&self) -> Option<f64> {
        ratio(self.counts.strikes, self.counts.first_balls)
    }

    pub(crate) fn spare_rate(&self) -> Option<f64> {
        ratio(self.counts.spares, self.counts.second_balls)
    }

    pub(crate) fn first_ball_average(&self) -> Option<f64> {
        ratio(self.counts.first_ball_pins, self.counts.first_balls)
    }

    /// The `count`, or `None` if no game has marks.
    pub(crate) fn counted(&self, count: u64) -> Option<u64> {
        (self.marked_games > 0).then_some(count)
    }

    /// Each game's score in order, if the season kept its history.
    pub(super) fn scores(&self) -> &[Score] {
        self.history.as_ref().map_or(&[], |history| &history.scores)
    }

    /// The latest scorecards, if the season kept its history.
    pub(crate) fn cards(&self) -> impl Iterator<Item = &MarkedGame> {
        self.history.iter().flat_map(|history| &history.cards)
    }

    fn add(&mut self, entry: &Entry) {
        self.games += 1;
        self.pinfall += entry.score();
        self.high_game = self.high_game.max(entry.score());
        if let Scored::Game(game) = entry.scored() {
            self.marked_games += 1;
            self.counts += game.counts();
        }
    }

    /// Keeps the game that was just added.
    pub(super) fn keep(&mut self, entry: &Entry, order: u64, page: PageId, bowler: Option<&str>, date: Option<&str>) {
        let history = self.history.get_or_insert_default();
        history.scores.push(Score { pins: entry.score(), order, page, night: None });
        let Scored::Game(game) = entry.scored() else { return };
        if history.cards.len() == MOST_CARDS {
            history.cards.pop_front();
        }
        let [bowler, date] = [bowler, date].map(|text| text.map(CompactString::new));
        history.cards.push_back(MarkedGame { number: self.games, order, bowler, date, game: game.clone() });
    }

    /// Adds the games that the same bowler had in another team.
    fn absorb(&mut self, other: Self) {
        self.games += other.games;
        self.pinfall += other.pinfall;
        self.high_game = self.high_game.max(other.high_game);
        self.high_series = self.high_series.max(other.high_series);
        self.marked_games += other.marked_games;
        self.counts += other.counts;
        let Some(other) = other.history else { return };
        let BowlerHistory { scores, cards } = &mut **self.history.get_or_insert_default();
        scores.extend(other.scores);
        scores.sort_by_key(|score| score.order);
        cards.extend(other.cards);
        cards.make_contiguous().sort_by_key(|card| card.order);
        cards.drain(..cards.len().saturating_sub(MOST_CARDS));
        cards
            .iter_mut()
            .for_each(|card| card.number = scores.partition_point(|score| score.order <= card.order) as u64);
    }

    /// The better average first, by its exact value.
    fn rank(&self, other: &Self) -> Ordering {
        let scaled = |row: &Self, by: &Self| u128::from(row.pinfall) * u128::from(by.games);
        scaled(other, self).cmp(&scaled(self, other)).then_with(|| self.name.cmp(&other.name))
    }
}

fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

#[derive(Clone, Copy, Debug, Default)]
struct Totals {
    games: u64,
    pinfall: u64,
}

/// What the games of a series have in common.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct SeriesKey {
    pub(super) sitting: Sitting,
    pub(super) block: SeriesBlock,
}

/// The part of the input that must contain a whole series, by its number in the season.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum SeriesBlock {
    /// A row that has several games.
    Row(u64),
    Worksheet(u64),
    /// No restriction: a night may continue, even into the next file.
    #[default]
    Anywhere,
}

/// A bowler's games within one row of the standings.
#[derive(Debug, Default)]
struct RowMember {
    totals: Totals,
    stretch: SeriesKey,
    /// The latest scores of that stretch.
    latest: ArrayVec<u64, SERIES>,
}

impl RowMember {
    /// Adds a game, and returns the total of the series that it ends, if any.
    fn add(&mut self, score: u64, stretch: SeriesKey) -> Option<u64> {
        self.totals.games += 1;
        self.totals.pinfall += score;
        if self.stretch != stretch {
            self.stretch = stretch;
            self.latest.clear();
        }
        if self.latest.is_full() {
            self.latest.remove(0);
        }
        self.latest.push(score);
        self.latest.is_full().then(|| self.latest.iter().sum())
    }
}

#[derive(Debug, Default)]
pub(super) struct ReportStandings {
    /// By the id of the row's name.
    rows: Vec<Standing>,
    /// By the ids of the row's name and of the bowler's.
    members: HashMap<(NameId, NameId), RowMember>,
}

impl ReportStandings {
    /// Counts a game, and gives the row that it counted for.
    pub(super) fn add(&mut self, entry: &Entry, row: NameId, bowler: NameId, stretch: SeriesKey) -> &mut Standing {
        if self.rows.len() <= row {
            self.rows.resize_with(row + 1, Standing::default);
        }
        let series = self.members.entry((row, bowler)).or_default().add(entry.score(), stretch);
        let row = &mut self.rows[row];
        row.add(entry);
        row.high_series = row.high_series.max(series);
        row
    }

    /// Merges the bowlers who turned out to be the same person, and their rows too if the rows `are_bowlers`.
    pub(super) fn merge(&mut self, bowlers: &MergedNames, are_bowlers: bool) {
        let merged: Vec<_> = self.members.extract_if(|&(_, bowler), _| bowlers.id(bowler) != bowler).collect();
        for ((row, bowler), RowMember { totals, .. }) in merged {
            let own_row = if are_bowlers { bowlers.id(row) } else { row };
            let member = self.members.entry((own_row, bowlers.id(bowler))).or_default();
            member.totals.games += totals.games;
            member.totals.pinfall += totals.pinfall;
            if own_row != row {
                let other = std::mem::take(&mut self.rows[row]);
                self.rows[own_row].absorb(other);
            }
        }
    }

    /// Gives each kept score its night.
    pub(super) fn date(&mut self, nights: &Nights) {
        let (places, is_sure) = (nights.by_page(), nights.doubt.is_none());
        let scores = self.rows.iter_mut().flat_map(|row| &mut row.history).flat_map(|history| &mut history.scores);
        for score in scores.filter(|_| is_sure) {
            score.night = places.get(&score.page).and_then(|&place| {
                let night = &nights.list[place];
                Some((place, night.date.clone().or(night.is_numbered.then(|| night.week.to_string().into()))?))
            });
        }
    }

    /// The rows under their `names`, best average first.
    pub(super) fn finish(mut self, names: Vec<Name>, handicap: Option<Handicap>) -> Vec<Standing> {
        if let Some(handicap) = handicap {
            self.give_handicaps(handicap);
        }
        for (row, name) in self.rows.iter_mut().zip(names) {
            row.name = name.spelling;
        }
        self.rows.retain(|row| row.games > 0);
        self.rows.sort_unstable_by(Standing::rank);
        self.rows
    }

    /// A bowler's handicap comes from all their games, whichever rows those count for.
    fn give_handicaps(&mut self, handicap: Handicap) {
        let mut seasons: HashMap<NameId, Totals> = HashMap::new();
        for (&(_, bowler), member) in &self.members {
            let season = seasons.entry(bowler).or_default();
            season.games += member.totals.games;
            season.pinfall += member.totals.pinfall;
        }
        for ((row, bowler), RowMember { totals, .. }) in &self.members {
            let season = seasons[bowler];
            let pins = handicap.at(season.pinfall / season.games);
            let row = &mut self.rows[*row];
            *row.handicap.get_or_insert(0) += pins;
            *row.handicap_pinfall.get_or_insert(0) += totals.pinfall + totals.games * pins;
        }
    }
}
