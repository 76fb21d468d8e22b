//! Sorts the rows of a season's sheets into a schedule.

use std::collections::HashMap;
use std::rc::Rc;

use super::error::{Figure, Remarks, SeasonError};
use super::lineup::Lineup;
use super::nights::{self, NightRows};
use super::row::{self, Row};
use super::rules::HIGHEST_SCORE;
use super::schedule::{Member, Night, RowId, Schedule};
use super::written::{self, Written};
use super::{oddities, pairing};
use crate::league::calendar;
use crate::league::place::{Place, Sheet};
use crate::league::roster::NameId;
use crate::league::season::NO_NAME;
use crate::league::spelling::misspelt;
use crate::sheet::{Absence, Games, Holds, Play, Record, Side};
use crate::syntax::Slice;
use crate::syntax::tokens::plain;

/// The schedule up to `last_week`, and what is odd in it.
pub(super) fn sort(records: Vec<Record>, last_week: Option<u64>) -> (Schedule, Remarks) {
    let (rows, loose) = row::gather(records);
    let mut schedule = Schedule { loose, ..Schedule::default() };
    let (nights, later): (Vec<_>, Vec<_>) =
        nights::sort(&rows).into_iter().partition(|night| last_week.is_none_or(|last| night.week <= last));
    schedule.later = later.into_iter().flat_map(|night| night.rows).collect();
    let has_titled_teams = nights.iter().any(|night| has_several_teams(night, &rows));
    let remarks = nights::doubt(&nights, &rows).into_iter().collect();
    let mut sorter = Sorter { rows: &rows, schedule, has_titled_teams, first_rows: Default::default(), remarks };
    sorter.add_roster();
    nights.into_iter().for_each(|night| sorter.add_night(night));
    sorter.check_spellings();
    let Sorter { mut schedule, mut remarks, .. } = sorter;
    schedule.rows = rows;
    remarks.extend(pairing::pair(&mut schedule));
    remarks.extend(oddities::find(&mut schedule));
    (schedule, remarks)
}

/// A title over all of a night's games is the league's name, and no team's.
fn has_several_teams(night: &NightRows, rows: &[Row]) -> bool {
    let mut teams = night.rows.iter().filter_map(|&row| rows[row].side()?.team.as_ref());
    let first = teams.next();
    teams.any(|team| Some(team) != first)
}

struct Sorter<'a> {
    rows: &'a [Row],
    schedule: Schedule,
    has_titled_teams: bool,
    /// Where each bowler is first named, and each team.
    first_rows: [Vec<RowId>; 2],
    remarks: Remarks,
}

impl Sorter<'_> {
    fn add_roster(&mut self) {
        for (id, row) in self.rows.iter().enumerate() {
            let Holds::Member(name) = &row.holds else { continue };
            if Absence::of_name(name).is_some() {
                continue;
            }
            let (name, is_substitute) = without_status(name, row);
            let bowler = self.schedule.bowlers.enrol(name, &place(row));
            self.add_member(bowler, id, is_substitute);
            let team = row.side().and_then(|side| side.team.clone());
            let member = &mut self.schedule.members[bowler];
            member.is_substitute |= team.as_deref().is_some_and(says_substitute);
            member.team = team.filter(|_| !member.is_substitute && row.side().is_some_and(|side| !side.is_titled));
        }
    }

    fn check_spellings(&mut self) {
        let Schedule { bowlers, teams, twins, .. } = &mut self.schedule;
        for ((names, first_rows), are_bowlers) in
            [&*bowlers, &*teams].into_iter().zip(&self.first_rows).zip([true, false])
        {
            for (rare, usual) in misspelt(names.names()) {
                let row = &self.rows[first_rows[rare]];
                let span = if are_bowlers { row.name_span() } else { row.span() };
                self.remarks.push((
                    first_rows[rare],
                    SeasonError::SimilarNames {
                        name: names.spelling(rare).into(),
                        usual: names.spelling(usual).into(),
                        span,
                    },
                ));
                if are_bowlers {
                    twins.extend([(rare, usual), (usual, rare)]);
                }
            }
        }
    }

    /// Takes what a row says of its bowler for the whole season.
    fn add_member(&mut self, bowler: NameId, row: RowId, is_substitute: bool) {
        let average = self.figure(self.rows[row].entering_average(), row, Figure::Average);
        let members = &mut self.schedule.members;
        members.resize(members.len().max(bowler + 1), Member::default());
        self.first_rows[0].resize(members.len(), row);
        let member = &mut members[bowler];
        member.is_substitute |= is_substitute;
        match (member.entering_average, average) {
            (None, _) => member.entering_average = average,
            (Some(first), Some(Written { value: written, span, .. })) if first.value != written => {
                let name = self.schedule.bowlers.spelling(bowler).into();
                let error = SeasonError::TwoAverages {
                    name,
                    written,
                    first: first.value,
                    place: place(&self.rows[first.row]).to_string(),
                    span,
                };
                self.remarks.push((row, error));
            }
            _ => {}
        }
    }

    /// An average of 0 stands for none.
    fn figure(&mut self, cell: Option<Slice<'_>>, row: RowId, figure: Figure) -> Option<Written> {
        let cell = cell?;
        match written::read(cell, row) {
            Ok(written) if figure == Figure::Handicap => written,
            Ok(written) if written.is_none_or(|average| average.value <= HIGHEST_SCORE) => {
                written.filter(|average| average.value > 0)
            }
            _ => {
                self.remarks.push((row, SeasonError::unreadable(figure, cell)));
                None
            }
        }
    }

    fn add_night(&mut self, NightRows { week, date, rows, .. }: NightRows) {
        let mut night = Night { week, date, lineups: Vec::new(), meetings: Vec::new(), is_doubtful: false };
        let mut by_team: HashMap<_, usize> = HashMap::new();
        let mut teams_of = HashMap::new();
        for id in rows {
            let row = &self.rows[id];
            let side = row.side().cloned().unwrap_or_default();
            let Holds::Games(games) = &row.holds else {
                let team = self.team_in(&side).and_then(|team| self.schedule.teams.find(team));
                if let Some(&lineup) = by_team.get(&team) {
                    night.lineups[lineup].summaries.push(id);
                }
                continue;
            };
            let bowler = self.bowler(id, games);
            let on_roster = bowler.and_then(|bowler| self.schedule.members[bowler].team.clone());
            let number = calendar::Night(self.schedule.nights.len());
            let team = self
                .team_in(&side)
                .or(on_roster.as_deref())
                .map(|team| self.schedule.teams.add(team, &place(row), number));
            self.first_rows[1].resize(self.schedule.teams.names().len(), id);
            let lineup = *by_team.entry(team).or_insert_with(|| {
                night.lineups.push(Lineup::new(team));
                night.lineups.len() - 1
            });
            if let Some((bowler, team)) = bowler.zip(team) {
                self.check_team(id, bowler, team, *teams_of.entry(bowler).or_insert(team), week);
            }
            self.add_side(id, side, &mut night.lineups[lineup]);
            self.add_line(id, bowler, games, &mut night.lineups[lineup], week);
        }
        // A night of absences alone is a page that is made ready for the next.
        if night.lineups.iter().any(|lineup| lineup.games_bowled().next().is_some()) {
            self.schedule.nights.push(night);
        }
    }

    fn team_in<'s>(&self, side: &'s Side) -> Option<&'s str> {
        side.team.as_deref().filter(|_| !side.is_titled || self.has_titled_teams)
    }

    /// `None` for a vacancy, or an absentee with no name.
    fn bowler(&mut self, id: RowId, games: &Games) -> Option<NameId> {
        let row = &self.rows[id];
        let is_vacant = |play: Play| play.absence() == Some(Absence::Vacancy);
        let written = games.name.as_deref().unwrap_or(NO_NAME);
        let name = Absence::of_name(written).map_or(written, |(_, name)| name);
        if name.is_empty() || games.slots.iter().all(|slot| is_vacant(slot.play())) {
            return None;
        }
        let (name, is_substitute) = without_status(name, row);
        let bowler = self.schedule.bowlers.add(name, &place(row), calendar::Night(self.schedule.nights.len()));
        self.add_member(bowler, id, is_substitute);
        Some(bowler)
    }

    fn check_team(&mut self, row: RowId, bowler: NameId, team: NameId, first: NameId, week: u64) {
        if team != first {
            let name = self.schedule.bowlers.spelling(bowler).into();
            let teams = [first, team].map(|team| self.schedule.teams.spelling(team).into());
            self.remarks.push((row, SeasonError::TwoTeams { name, teams, week, span: self.rows[row].name_span() }));
        }
    }

    /// A team's lane and opponent are the first that are written for it.
    fn add_side(&mut self, row: RowId, side: Side, lineup: &mut Lineup) {
        let known = &mut lineup.side;
        match (known.lane.filter(|_| known.is_own_lane), side.lane) {
            (None, _) => (known.lane, known.is_own_lane) = (side.lane, side.is_own_lane),
            (Some(first), Some(lane))
                if side.is_own_lane && pairing::pair_of(first) != pairing::pair_of(lane) && lineup.team.is_some() =>
            {
                let error = SeasonError::TwoLanes {
                    team: self.schedule.team_name(lineup),
                    lanes: [first, lane],
                    span: self.rows[row].span(),
                };
                if !matches!(self.remarks.last(), Some((above, SeasonError::TwoLanes { .. })) if *above >= lineup.first_row())
                {
                    self.remarks.push((row, error));
                }
            }
            _ => {}
        }
        lineup.side.opponent = lineup.side.opponent.take().or(side.opponent);
    }

    fn add_line(&mut self, id: RowId, bowler: Option<NameId>, games: &Games, lineup: &mut Lineup, week: u64) {
        let row = &self.rows[id];
        let average = self.figure(row.average(), id, Figure::Average);
        let handicap = self.figure(row.handicap(), id, Figure::Handicap);
        let has_team = lineup.team.is_some();
        let Some(earlier) = lineup.add(id, bowler, games, [average, handicap]) else { return };
        // Outside a team, a bowler may well bowl a second series.
        let is_copy = earlier.games.iter().map(|game| game.play).eq(games.slots.iter().map(|slot| slot.play()));
        if bowler.is_some() && (has_team || is_copy) {
            let (name, place) = (self.schedule.bowler_name(earlier), place(&self.rows[earlier.rows[0]]).to_string());
            self.remarks.push((id, SeasonError::Twice { name, week, place, span: row.name_span() }));
        }
    }
}

fn place(row: &Row) -> Place {
    Place {
        sheet: Rc::new(Sheet { file: row.file().to_string(), worksheet: row.worksheet().map(str::to_owned) }),
        line: row.line(),
    }
}

/// A name without its `(sub)` or its star, and whether that or its row's status says so.
fn without_status<'a>(name: &'a str, row: &Row) -> (&'a str, bool) {
    match name.strip_suffix(')').and_then(|name| name.rsplit_once('(')) {
        Some((name, status)) if says_substitute(status) && !name.is_empty() => (name.trim_end(), true),
        _ => (name.trim_end_matches(['*', ' ']), row.status().is_some_and(says_substitute)),
    }
}

fn says_substitute(text: &str) -> bool {
    ["sub", "substitute", "spare", "remplacant", "remplacante"].contains(&plain(text).trim_end_matches(['.', 's']))
}
