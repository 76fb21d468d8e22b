//! A row with a column for each game: its games, bowled or not, and the totals beside them.

use super::cells::Cells;
use super::entry::{self, About};
use super::verdict::{Entries, Judged};
use crate::diagnostic::Problem;
use crate::sheet::absence::{Absence, Tick, Unbowled};
use crate::sheet::entry::GameKind;
use crate::sheet::error::SheetError;
use crate::sheet::layout::{Night, Role, Totalling};
use crate::sheet::likeness::may_be_entry;
use crate::sheet::sum::{Sum, excess};
use crate::syntax::{Slice, grouped_number, number};

/// Adds a game to its row's sum. An absentee's own total may leave the blind scores out.
pub(super) fn add_game(sum: &mut Sum, judged: &Judged) {
    sum.add(judged.pins(), judged.unbowled.map(|_| 0));
}

impl<'a> Cells<'a> {
    /// What the row's status or its name says of all its games.
    pub(super) fn absence(&self) -> Option<Absence> {
        let columns = &self.layout.league;
        let by_name = || {
            let first = self.unit.cell(*self.layout.name.first().filter(|_| self.layout.game == GameKind::Bowling)?);
            Some(Absence::of_name(first.text)?.0)
        };
        // One letter may stand for anything, but blind scores are all alike.
        let by_status = || {
            let status = self.unit.cell(columns.status?).text;
            Absence::of_status(status).filter(|_| status.len() > 1 || self.has_level_scores())
        };
        let is_missed = |column| Tick::read(self.unit.cell(column).text) == Tick::No;
        let by_presence = columns
            .present
            .filter(|&column| is_missed(column) || Absence::of_status(self.unit.cell(column).text).is_some())
            .map(|_| Absence::Blind);
        let by_tick = || match Tick::read(self.unit.cell(columns.absent?).text) {
            Tick::Yes(absence) => Some(absence),
            Tick::No | Tick::Silent | Tick::Unclear => None,
        };
        by_name().or_else(by_status).or_else(by_tick).or(by_presence)
    }

    fn has_level_scores(&self) -> bool {
        let mut scores = self.layout.games_within(self.unit.width()).filter_map(|(_, column)| self.score(column));
        scores.next().is_none_or(|first| scores.all(|score| score.text == first.text))
    }

    pub(super) fn unclear_absence(&self) -> Option<Problem> {
        let cell = self.score(self.layout.league.absent?).filter(|cell| Tick::read(cell.text) == Tick::Unclear)?;
        Some(SheetError::UnclearAbsence { text: cell.text.to_owned(), span: cell.span() }.into())
    }

    /// Each game of the row, and then the claims about their sum.
    pub(super) fn games(&self, about: About<'a, '_>, entries: &mut Entries) {
        let unclaimed = About { claims: &[], running_totals: None, ..about };
        let absence = self.absence();
        for (index, column) in self.layout.games_within(self.unit.width()) {
            let Some(written) = self.score(column) else { continue };
            let judged = self.game(column, written, unclaimed);
            let judged = if let Some(absence) = absence { judged.not_bowled(absence) } else { judged };
            entries.list.push(Judged { game_column: Some(index), ..judged });
        }
        self.fill_absence(absence, &mut entries.list);
        self.check_totals(entries);
    }

    fn game(&self, column: usize, written: Slice<'a>, about: About<'a, '_>) -> Judged {
        let is_entry = matches!(self.layout.columns[column].role, Role::Entry(..)) || may_be_entry(written.text);
        match self.lost(column) {
            Some(problem) => Judged::rejected(vec![problem]),
            None if is_entry && self.unbowled(written).is_none() => {
                entry::entry(written, about, self.layout.game, self.options)
            }
            None => entry::on_trust(written, self.layout.game, self.options),
        }
    }

    pub(super) fn unbowled(&self, cell: Slice<'_>) -> Option<Unbowled> {
        Unbowled::read(cell.text).filter(|_| self.layout.game == GameKind::Bowling)
    }

    /// People write `absent` once, for a whole night.
    fn fill_absence(&self, status: Option<Absence>, games: &mut Vec<Judged>) {
        if status.is_none() && games.iter().all(|judged| judged.unbowled.is_none()) {
            return;
        }
        let all: Vec<_> = self.layout.games_within(usize::MAX).collect();
        let mut written = std::mem::take(games).into_iter().peekable();
        for night in all.chunk_by(|one, other| self.layout.night_of(one.0) == self.layout.night_of(other.0)) {
            let last = night[night.len() - 1].0;
            let start = games.len();
            games.extend(std::iter::from_fn(|| written.next_if(|judged| judged.game_column <= Some(last))));
            let own = &games[start..];
            let is_away = own.iter().all(|judged| judged.unbowled.is_some());
            // Where nights go across the page, the empty ones are still to come.
            let status = status.filter(|_| night.len() == all.len());
            let absence = own.first().and_then(|first| first.unbowled).map(|unbowled| unbowled.absence).or(status);
            let Some(absence) = absence.filter(|_| is_away) else { continue };
            for &(index, column) in night.iter().filter(|&&(_, column)| self.score(column).is_none()) {
                let judged = Judged::unbowled(Unbowled { absence, score: None }, self.unit.cell(column).span());
                games.push(Judged { game_column: Some(index), ..judged });
            }
            games[start..].sort_by_key(|judged| judged.game_column);
        }
    }

    fn handicap(&self, night: Option<&Night>) -> Option<u64> {
        let own = night.and_then(|night| self.layout.night_handicaps.get(night).copied());
        number(self.score(own.or(self.layout.handicap)?)?.text)
    }

    /// A total that is a number, or meant as one. An absentee's may be `a450`, or just `abs`.
    fn total(&self, column: usize) -> Option<Slice<'a>> {
        self.claim(column).filter(|&total| self.unbowled(total).is_none())
    }

    fn check_totals(&self, entries: &mut Entries) {
        let night_of = |judged: &Judged| self.layout.night_of(judged.game_column?);
        let mut sum = Sum::default();
        // The nights' handicaps, once each and for each game.
        let mut handicaps = [0_u64; 2];
        for games in entries.list.chunk_by(|one, other| night_of(one) == night_of(other)) {
            let mut own = Sum::default();
            games.iter().for_each(|judged| add_game(&mut own, judged));
            sum.merge(own);
            let Some(night) = night_of(&games[0]) else { continue };
            let total = self.layout.night_totals.get(night).and_then(|&column| self.total(column));
            let pins = self.handicap(Some(night)).unwrap_or(0);
            entries.problems.extend(total.and_then(|total| own.check_with_handicap(total, Some(pins), None)));
            handicaps[0] = handicaps[0].saturating_add(pins);
            handicaps[1] = handicaps[1].saturating_add(pins.saturating_mul(own.entries()));
        }
        // A slip in one night shows again in the sum of all.
        if !entries.problems.is_empty() {
            return;
        }
        if self.layout.night_handicaps.is_empty() {
            self.check_row_totals(self.layout.claims(), sum, entries);
        } else {
            entries.problems.extend(self.layout.claims().find_map(|column| sum.check(self.total(column)?, &handicaps)));
        }
    }

    /// Checks each of `claims` and then the total with handicap, up to the first that is wrong.
    pub(super) fn check_row_totals(&self, claims: impl Iterator<Item = usize>, sum: Sum, entries: &mut Entries) {
        let handicap = self.handicap(None);
        let is_away = entries.list.iter().all(|judged| judged.unbowled.is_some());
        // An empty handicap is 0, but an absentee's may just be left out.
        let is_handicap_known =
            handicap.is_some() || self.layout.handicap.is_some_and(|column| self.score(column).is_none() && !is_away);
        let with_handicap = self.layout.league.handicap_total;
        let mut is_scratch_proved = false;
        for column in claims.chain(with_handicap) {
            let is_headed_so = Some(column) == with_handicap;
            let totalling =
                self.layout.columns[column].totalling.or(is_headed_so.then_some(Totalling::HandicapEachGame));
            let adds_handicap = totalling.is_some_and(|totalling| totalling != Totalling::Scratch);
            let Some(total) = self.total(column).filter(|total| !(is_away && total.text == "0")) else { continue };
            if adds_handicap && !is_handicap_known {
                continue;
            }
            let Some(problem) = sum.check_with_handicap(total, handicap, totalling) else {
                is_scratch_proved |= !adds_handicap;
                continue;
            };
            entries.problems.push(problem);
            let right = sum.totalled(totalling.unwrap_or(Totalling::Scratch), handicap.unwrap_or(0));
            let excess = grouped_number(total.text).map_or(0, |written| excess(written, right.value()));
            let games = sum.entries().max(1) as i64;
            entries.excess.total = if is_scratch_proved { 0 } else { excess };
            entries.excess.handicap = if adds_handicap && excess % games == 0 { excess / games } else { 0 };
            return;
        }
    }
}
