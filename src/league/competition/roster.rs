//! What rosters, and the columns beside the games, say of a bowler or a team for the whole season.

use std::collections::{HashMap, HashSet};

use super::average::Pinfall;
use super::error::SeasonError;
use super::league::{LeagueMember, SeasonTally, SortedSeason, Who};
use super::placing::PlacedRow;
use super::points::Points;
use super::row::Remarks;
use super::row::{LeagueRow, RowId};
use super::rules::{HIGHEST_SCORE, MOST_GAMES};
use super::teams::may_be_bye;
use super::warning::{BowlerWarning, MatchWarning};
use super::written::{self, WrittenNumber};
use crate::diagnostic::{Problem, closest};
use crate::league::names::{MergedNames, NameId};
use crate::league::spelling::misspelt;
use crate::sheet::{Fact, Holds, Role};
use crate::syntax::grouped_number;

/// Fills in the league's members, and the figures that its teams had before the first sheet.
pub(super) fn read(league: &mut SortedSeason, rows: &[LeagueRow], placed: &[PlacedRow], remarks: &mut Remarks) {
    league.members = vec![LeagueMember::default(); league.bowlers.names().len()];
    let mut has_asked = false;
    for (id, (row, placed)) in rows.iter().zip(placed).enumerate() {
        let is_listed = matches!(row.holds, Holds::Listed(_));
        if let Some(bowler) = placed.bowler {
            add_average(league, bowler, id, rows, remarks);
            let entering = entering_games(row).unwrap_or_else(|warning| {
                remarks.extend((!std::mem::replace(&mut has_asked, true)).then_some((id, warning.into())));
                None
            });
            let member = &mut league.members[bowler];
            member.entering = entering.filter(|_| member.entering.games == 0).unwrap_or(member.entering);
            member.division = member.division.take().or(row.fact(Fact::Division).map(|cell| cell.text.into()));
            member.is_substitute |= placed.is_substitute;
            member.is_on_roster |= is_listed;
            member.team = member.team.or(placed.team.filter(|_| is_listed));
            let unread = row.written(Role::Average).filter(|_| is_listed && member.entering_average.is_none());
            if let Some(cell) = unread.filter(|_| !std::mem::replace(&mut has_asked, true)) {
                remarks.push((id, BowlerWarning::WhichAverage { span: cell.span() }.into()));
            }
        }
        if let Some(team) = placed.team {
            add_entering_points(league, team, row, placed.bowler.is_none());
        }
        let who = placed.bowler.map(Who::Bowler).or(placed.team.map(Who::Team));
        league.listed.extend(who.filter(|_| is_listed).map(|who| (id, who)));
        let unreadable = [Fact::EnteringWon, Fact::EnteringLost]
            .into_iter()
            .filter_map(|fact| row.fact(fact))
            .find(|cell| Points::read(cell.text).is_none());
        remarks.extend(unreadable.map(|cell| (id, SeasonError::unreadable_points(cell).into())));
    }
}

fn add_average(league: &mut SortedSeason, bowler: NameId, row: RowId, rows: &[LeagueRow], remarks: &mut Remarks) {
    let average = written::average(rows[row].written(Role::EnteringAverage), row, remarks);
    match (league.members[bowler].entering_average, average) {
        (None, _) => league.members[bowler].entering_average = average,
        (Some(first), Some(WrittenNumber { value: written, span, .. })) if first.value != written => {
            let (name, place) = (league.bowlers.spelling(bowler).into(), rows[first.row].place().to_string());
            remarks.push((row, BowlerWarning::TwoAverages { name, written, first: first.value, place, span }.into()));
        }
        _ => {}
    }
}

fn entering_games(row: &LeagueRow) -> Result<Option<Pinfall>, BowlerWarning> {
    let cells = [Fact::EnteringGames, Fact::EnteringPins].map(|fact| row.fact(fact).filter(|cell| cell.text != "0"));
    let Some(written) = cells.iter().flatten().next() else { return Ok(None) };
    match cells.map(|cell| grouped_number(cell?.text)) {
        [Some(games @ ..=MOST_GAMES), Some(pins)] if pins <= games * HIGHEST_SCORE => Ok(Some(Pinfall { pins, games })),
        _ => Err(BowlerWarning::EnteringGames { span: written.span() }),
    }
}

/// A team's figures may be repeated in the row of each of its bowlers. The first ones are used.
fn add_entering_points(league: &mut SortedSeason, team: NameId, row: &LeagueRow, is_teams_row: bool) {
    let [won, lost] = [Fact::EnteringWon, Fact::EnteringLost].map(|fact| Points::read(row.fact(fact)?.text));
    let pins = row.fact(Fact::EnteringPins).filter(|_| is_teams_row).and_then(|cell| grouped_number(cell.text));
    if won.or(lost).is_some() || pins.is_some() {
        let pins = pins.unwrap_or(0).min(u32::MAX.into());
        let (won, lost) = (won.unwrap_or_default(), lost.unwrap_or_default());
        league.entering.entry(team).or_insert(SeasonTally {
            won,
            lost,
            pins,
            handicap_pins: pins,
            ..SeasonTally::default()
        });
    }
}

/// Warns of names that are not on the roster, that may be misspelt, or that two bowlers seem to have.
pub(super) fn check_names(
    league: &mut SortedSeason,
    rows: &[LeagueRow],
    placed: &[PlacedRow],
    settled: &MergedNames,
    remarks: &mut Remarks,
) {
    let (mut bowler_rows, mut team_rows) = (HashMap::new(), HashMap::new());
    for (row, placed) in placed.iter().enumerate().rev() {
        bowler_rows.extend(placed.bowler.map(|bowler| (bowler, row)));
        team_rows.extend(placed.team.map(|team| (team, row)));
    }
    for pair in &settled.namesakes {
        let is_second = |own: &PlacedRow| own.bowler == Some(pair.bowlers[1]) && own.sitting == Some(pair.sitting);
        if let Some(row) = placed.iter().position(is_second) {
            let (name, teams) = (pair.name.clone(), pair.teams.clone());
            remarks.push((row, BowlerWarning::TwoTeams { name, teams, span: rows[row].name_span() }.into()));
        }
    }
    let mut usual_of = misspelt(league.bowlers.names());
    // Two names that are both on a roster are two bowlers. If only one is on it, that one is the right spelling.
    let is_listed = |bowler: NameId| league.members[bowler].is_on_roster;
    usual_of = usual_of
        .into_iter()
        .filter(|&(rare, usual)| !is_listed(rare) || !is_listed(usual))
        .map(|(rare, usual)| if is_listed(rare) { (usual, rare) } else { (rare, usual) })
        .collect();
    league.other_spellings.extend(usual_of.iter().flat_map(|(&rare, &usual)| [(rare, usual), (usual, rare)]));
    let with_roster: HashSet<_> = league.members.iter().filter_map(|member| member.team).collect();
    let mut strangers = HashSet::new();
    for (row, own) in placed.iter().enumerate() {
        let is_covered = own.team.map_or(!with_roster.is_empty(), |team| with_roster.contains(&team));
        let is_stranger = |&bowler: &NameId| is_covered && !is_listed(bowler) && !league.members[bowler].is_substitute;
        let Some(bowler) = own.bowler.filter(is_stranger).filter(|&bowler| strangers.insert(bowler)) else { continue };
        let name = league.bowlers.spelling(bowler);
        let usual =
            usual_of.remove(&bowler).filter(|&usual| is_listed(usual)).map(|usual| league.bowlers.spelling(usual));
        let nearest = usual.or_else(|| nearest_on_roster(league, name, own.team)).map(Into::into);
        remarks
            .push((row, BowlerWarning::NotOnRoster { name: name.into(), nearest, span: rows[row].name_span() }.into()));
    }
    let usual_teams = misspelt(league.teams.names());
    remarks.extend(unlisted_team(league, rows, placed).filter(|_| usual_teams.is_empty()));
    for (names, first_rows, usual_of, span) in [
        (&league.bowlers, &bowler_rows, usual_of, LeagueRow::name_span as fn(&LeagueRow) -> _),
        (&league.teams, &team_rows, usual_teams, |row| row.span()),
    ] {
        for (rare, usual) in usual_of {
            let Some(&row) = first_rows.get(&rare) else { continue };
            let [name, usual] = [rare, usual].map(|id| names.spelling(id).into());
            remarks.push((row, BowlerWarning::SimilarNames { name, usual, span: span(&rows[row]) }.into()));
        }
    }
}

/// If an unlisted team has games and a listed team has none, they are probably one team with two names.
fn unlisted_team(league: &SortedSeason, rows: &[LeagueRow], placed: &[PlacedRow]) -> Option<(RowId, Problem)> {
    let teams = |is_listed: bool| {
        placed
            .iter()
            .zip(0..)
            .filter(move |(own, _)| own.page.is_none() == is_listed)
            .filter_map(|(own, row)| Some((own.team?, row)))
    };
    let [listed, playing]: [HashSet<_>; 2] =
        [true, false].map(|is_listed| teams(is_listed).map(|(team, _)| team).collect());
    let is_real = |team: NameId| !may_be_bye(league.teams.spelling(team));
    let (stranger, row) = teams(false)
        .find(|&(team, row): &(_, usize)| !listed.contains(&team) && is_real(team) && rows[row].games().is_some())?;
    let (idle, _) = teams(true).find(|&(team, _)| !playing.contains(&team) && is_real(team))?;
    let teams = [stranger, idle].map(|team| league.teams.spelling(team).into());
    Some((row, MatchWarning::NotListed { teams, span: rows[row].span() }.into()))
}

/// A name on the roster with nearly the same spelling, or else the most similar name in the same team.
fn nearest_on_roster<'a>(league: &'a SortedSeason, name: &str, team: Option<NameId>) -> Option<&'a str> {
    /// The limit on the length of a roster, and of a name.
    const MOST: usize = 500;
    let listed = || league.members.iter().zip(0..).take(MOST).filter(|(member, _)| member.is_on_roster);
    let spelling = |(_, id)| league.bowlers.spelling(id);
    let mates = listed().filter(|(member, _)| team.is_none() || member.team == team).map(spelling);
    let likest =
        || mates.filter(|own| own.len().max(name.len()) < MOST).min_by_key(|own| strsim::osa_distance(own, name));
    closest(name, listed().map(spelling)).or_else(likest)
}
