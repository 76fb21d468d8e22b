//! What became of each match: it was bowled, forfeited or a bye, or it is still to be bowled.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::draft::NightDraft;
use super::league::{LeagueNight, Meeting, SortedSeason};
use super::pairing::Pairing;
use super::row::Remarks;
use super::rules::LeagueRules;
use super::schedule::Entrant;
use super::teams::TeamNumbers;
use super::warning::MatchWarning;
use super::{play, standings};
use crate::league::names::NameId;

/// A team that has missed this many nights, and has not come back, has left the league.
pub(super) const NIGHTS_TO_LEAVE: usize = 3;

/// Fills in the league's nights up to the last one that is counted, and the night after it.
pub(super) fn build_nights(
    league: &mut SortedSeason,
    drafts: Vec<NightDraft>,
    numbers: &TeamNumbers,
    rules: &LeagueRules,
) -> Remarks {
    let latest = drafts.iter().rposition(|draft| draft.night.is_bowled());
    let is_counted =
        |draft: &NightDraft| draft.night.is_bowled() && rules.last_week.is_none_or(|last| draft.night.week <= last);
    let counted = drafts.iter().rposition(is_counted).map_or(0, |last| last + 1);
    let left = departures(&drafts);
    let teams_of = |night: &LeagueNight| -> HashSet<_> {
        night.lineups.iter().filter(|lineup| !lineup.is_bye).filter_map(|lineup| lineup.team).collect()
    };
    let mut usual = drafts.get(1).map(|draft| teams_of(&draft.night)).unwrap_or_default();
    let mut games = vec![0];
    let (mut remarks, mut told, mut said) = (Remarks::new(), HashSet::new(), HashSet::new());
    for (index, NightDraft { mut night, fixtures, rows, .. }) in drafts.into_iter().enumerate() {
        if index >= counted && rules.last_week.is_some_and(|last| night.week > last) {
            league.later.extend(rows);
        }
        if league.next.is_some() {
            continue;
        }
        let has_left = |team: NameId| left.get(&team).is_some_and(|&first| first <= index);
        let is_by_place =
            fixtures.iter().flat_map(|fixture| fixture.sides).any(|side| matches!(side, Entrant::Place(_)));
        let mut ranking = if is_by_place {
            standings::ranking(league, &play::play(league, rules, true), rules, night.week)
        } else {
            Vec::new()
        };
        ranking.retain(|&team| !has_left(team));
        let of_pairing = Pairing::new(league, &mut night).pair(numbers, &fixtures, &ranking, &usual);
        for lineup in night.lineups.iter_mut().filter(|lineup| lineup.team.is_some_and(has_left)) {
            lineup.is_bye = true;
            if index < counted && told.insert(lineup.team) {
                let (team, span) = (league.team_name(lineup), league.rows[lineup.first_row].span());
                remarks.push((lineup.first_row, MatchWarning::Left { team, week: night.week, span }.into()));
            }
        }
        take_out_byes(&mut night);
        if index >= counted {
            league.next = Some(night).filter(|night| !night.pairs.is_empty());
            continue;
        }
        // A team with two names would get the same warning every week, so report it once.
        remarks.extend(of_pairing.into_iter().filter(|(_, problem)| said.insert(problem.message.clone())));
        fit_games(&mut night, &mut games);
        decide(&mut night, Some(index) == latest, league, &mut remarks);
        usual = if night.is_bowled() { teams_of(&night) } else { usual };
        league.nights.push(night);
    }
    remarks
}

/// Each team that has left, with the index of the first night that it missed.
fn departures(drafts: &[NightDraft]) -> HashMap<NameId, usize> {
    let mut missed: HashMap<NameId, Vec<usize>> = HashMap::new();
    for (index, draft) in drafts.iter().enumerate().filter(|(_, draft)| draft.night.is_bowled()) {
        let matches = draft.fixtures.iter().map(|fixture| fixture.sides);
        let (byes, matches): (Vec<_>, Vec<_>) = matches.partition(|sides| sides.contains(&Entrant::Bye));
        let team = |side: Entrant| if let Entrant::Team(team) = side { Some(team) } else { None };
        let lineups = || draft.night.lineups.iter().filter(|lineup| !lineup.is_bye);
        let mut expected: HashSet<_> =
            matches.into_iter().flatten().filter_map(team).chain(lineups().filter_map(|lineup| lineup.team)).collect();
        if draft.fixtures.iter().any(|fixture| matches!(fixture.sides[0], Entrant::Place(_))) {
            expected.extend(missed.keys());
        }
        byes.into_iter().flatten().filter_map(team).for_each(|team| _ = expected.remove(&team));
        expected.into_iter().for_each(|team| missed.entry(team).or_default().push(index));
        for team in lineups().filter(|lineup| !lineup.is_empty()).filter_map(|lineup| lineup.team) {
            missed.insert(team, Vec::new());
        }
    }
    missed
        .into_iter()
        .filter(|(_, nights)| nights.len() >= NIGHTS_TO_LEAVE)
        .map(|(team, nights)| (team, nights[0]))
        .collect()
}

fn take_out_byes(night: &mut LeagueNight) {
    let without_bye = |meeting: &Meeting| {
        let real: Vec<_> = meeting.lineups().iter().copied().filter(|&team| !night.lineups[team].is_bye).collect();
        match real[..] {
            [] => None,
            [one] if meeting.lineups().len() == 2 => Some(Meeting::Bye(one)),
            _ => Some(*meeting),
        }
    };
    night.pairs = night.pairs.iter().filter_map(without_bye).collect();
}

/// Gives each meeting the games that either side bowled.
/// If there are none, it gets the night's, or else the `usual` ones.
fn fit_games(night: &mut LeagueNight, usual: &mut Vec<usize>) {
    let bowled = |lineups: &[usize]| -> Vec<_> {
        let games: BTreeSet<_> = lineups.iter().flat_map(|&lineup| night.lineups[lineup].games_bowled()).collect();
        games.into_iter().collect()
    };
    let all: Vec<_> = (0..night.lineups.len()).collect();
    if night.is_bowled() {
        *usual = bowled(&all);
    }
    let mut games: Vec<_> = all.iter().map(|&lineup| bowled(&[lineup])).collect();
    for meeting in &night.pairs {
        meeting.lineups().iter().for_each(|&team| games[team] = bowled(meeting.lineups()));
    }
    for (lineup, games) in night.lineups.iter_mut().zip(games) {
        lineup.fit(if games.is_empty() { usual } else { &games });
    }
}

fn decide(night: &mut LeagueNight, is_latest: bool, league: &SortedSeason, remarks: &mut Remarks) {
    let is_bowled = night.is_bowled();
    let mut postponed = Vec::new();
    for meeting in night.pairs.clone() {
        let lineups = &night.lineups;
        let is_settled = |&team: &usize| lineups[team].has_bowled() || lineups[team].has_forfeited;
        let empty = meeting.lineups().iter().copied().find(|&team| lineups[team].is_empty());
        match (meeting, empty) {
            (Meeting::Match(teams), _) if !teams.iter().any(is_settled) => {
                night.waiting.push(teams);
                postponed.push(teams);
            }
            (Meeting::Match(teams), Some(_)) if is_latest => night.waiting.push(teams),
            (Meeting::Match(teams), Some(empty)) => {
                let (row, opponent) = (lineups[empty].first_row, teams[usize::from(teams[0] == empty)]);
                let teams = [empty, opponent].map(|team| league.team_name(&lineups[team]));
                remarks.push((
                    row,
                    MatchWarning::NoShow { teams, week: night.week, span: league.rows[row].span() }.into(),
                ));
                night.meetings.push(meeting);
            }
            // A team need not bowl its bye.
            (_, Some(_)) => {}
            (_, None) if !is_bowled && !meeting.lineups().iter().any(is_settled) => {}
            (_, None) => night.meetings.push(meeting),
        }
    }
    let told = if is_latest { &night.waiting } else { &postponed };
    if let Some(&[one, other]) = told.first() {
        let row = night.lineups[if night.lineups[one].has_bowled() { other } else { one }].first_row;
        let matches =
            told.iter().take(8).map(|teams| teams.map(|team| league.team_name(&night.lineups[team]))).collect();
        let problem = crate::diagnostic::Problem::from(MatchWarning::NotBowled {
            matches,
            week: night.week,
            span: league.rows[row].span(),
        });
        remarks.push((row, if is_latest { problem.with_severity(crate::diagnostic::Severity::Note) } else { problem }));
    }
    for &team in night.meetings.iter().flat_map(Meeting::lineups) {
        let lineup = &mut night.lineups[team];
        lineup.has_forfeited |= !lineup.has_bowled();
    }
}
