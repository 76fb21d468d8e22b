//! A schedule's rows: who is to meet whom, on which lanes.

use std::collections::BTreeSet;

use nom::Parser;
use nom::combinator::opt;

use super::placing::Placing;
use super::row::Remarks;
use super::row::{LeagueRow, RowId};
use super::teams::{self, team_number};
use super::warning::MatchWarning;
use crate::diagnostic::{Problem, Severity, closest};
use crate::league::names::NameId;
use crate::league::page::{PageId, PageKind};
use crate::sheet::{Context, Fact, Key, Role, words};
use crate::syntax::tokens::{keyword, spaces, whole_number};
use crate::syntax::{Slice, Span, whole};

/// The separators between two teams, the most reliable first.
const BETWEEN: [&str; 11] = [" - ", " – ", " vs ", " vs. ", " v ", " v. ", " @ ", " & ", "-", "–", "/"];
/// How many of the first separators leave no doubt that both sides are teams.
const RELIABLE_SEPARATORS: usize = 7;
/// The longest text of a match, in bytes.
const LONGEST: usize = 200;
/// No league has more teams than this.
const MOST_TEAMS: usize = 200;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fixture {
    pub(super) page: PageId,
    pub(super) row: RowId,
    pub(super) span: Span,
    /// The lane of the first team. The second team has the next lane.
    pub(super) lane: Option<u64>,
    pub(super) sides: [Entrant; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Entrant {
    Team(NameId),
    /// The team in this place of the standings, from 0.
    Place(usize),
    Bye,
    /// A number that no team is known to have.
    Unknown(u64),
}

pub(super) fn read(rows: &[LeagueRow], placing: &mut Placing, remarks: &mut Remarks) -> Vec<Fixture> {
    let mut fixtures = Vec::new();
    for (id, row) in rows.iter().enumerate() {
        let uses =
            row.columns.iter().flat_map(|columns| &columns.uses).filter(|own| own.role == Role::Fact(Fact::Match));
        let mut cells: Vec<_> =
            uses.map(|own| (own.keys.number(Key::Lane).map(|lane| lane as u64), row.unit.cell(own.column))).collect();
        cells.sort_by_key(|&(lane, _)| lane);
        if cells.iter().all(|(_, cell)| cell.is_empty()) {
            continue;
        }
        let mut matches: Vec<_> = cells.iter().map(|(_, cell)| sides(cell.text, row, placing)).collect();
        if matches.iter().all(Option::is_none) && words(row.unit.text().text).iter().any(|word| word == "position") {
            matches =
                (0..cells.len()).map(|pair| Some([Entrant::Place(2 * pair), Entrant::Place(2 * pair + 1)])).collect();
        }
        // A row with no match and no sign of one is a holiday.
        let is_meant = |cell: &Slice<'_>| {
            BETWEEN[..RELIABLE_SEPARATORS].iter().any(|sign| cell.text.contains(sign))
                && cells.iter().all(|(_, cell)| !cell.is_empty())
        };
        let has_matches = matches.iter().any(Option::is_some) || cells.iter().any(|(_, cell)| is_meant(cell));
        let [week, date] = [Key::Week, Key::Date].map(|key| row.written(Role::Key(key)).map(|cell| cell.text.into()));
        let place = placing.place(row);
        let calendar = &mut placing.season.calendar;
        let kind = if has_matches { PageKind::Matches } else { PageKind::NoMatches };
        let page = calendar.plan(&place, Context { week, date, ..Context::default() }, kind);
        let teams = |sides: &[Entrant; 2]| {
            if let [Entrant::Team(one), Entrant::Team(other)] = *sides { Some([one, other]) } else { None }
        };
        calendar.pages[page].matches.extend(matches.iter().flatten().filter_map(teams));
        for (&(lane, cell), sides) in cells.iter().zip(matches).filter(|_| has_matches) {
            match sides {
                Some(sides) => fixtures.push(Fixture { page, row: id, span: cell.span(), lane, sides }),
                None if teams::may_be_bye(cell.text) => {}
                None => {
                    remarks.push((id, MatchWarning::NoMatch { text: cell.text.to_owned(), span: cell.span() }.into()))
                }
            }
        }
    }
    settle_numbers(&mut fixtures, rows, placing, remarks);
    fixtures
}

/// With an odd number of teams, the one number that has no team is the bye.
/// Matches with other unknown numbers are dropped.
fn settle_numbers(fixtures: &mut Vec<Fixture>, rows: &[LeagueRow], placing: &Placing, remarks: &mut Remarks) {
    let number = |side: &Entrant| if let Entrant::Unknown(number) = side { Some(*number) } else { None };
    let unknown: BTreeSet<_> = fixtures.iter().flat_map(|fixture| &fixture.sides).filter_map(number).collect();
    let uses = fixtures.iter().flat_map(|fixture| &fixture.sides).filter_map(number).count();
    if unknown.len() == 1 && uses > 1 && placing.numbers.has_all(&placing.season.teams) {
        let sides = fixtures.iter_mut().flat_map(|fixture| &mut fixture.sides);
        return sides.filter(|side| number(side).is_some()).for_each(|side| *side = Entrant::Bye);
    }
    let mut unread = fixtures.extract_if(.., |fixture| fixture.sides.iter().any(|side| number(side).is_some()));
    if let Some(Fixture { row, span, sides, .. }) = unread.next() {
        let problem =
            Problem::from(MatchWarning::UnknownNumber { number: sides.iter().find_map(number).unwrap_or(0), span });
        let has_lanes = rows
            .iter()
            .filter(|row| row.games().is_some())
            .all(|row| row.side().is_some_and(|side| side.lane.is_some()));
        remarks.push((row, if has_lanes { problem.with_severity(Severity::Note) } else { problem }));
    }
    unread.for_each(drop);
}

/// The two sides of `1 - 2`, `Owls - Foxes` or `1st - 2nd`. A name may have a dash in it too.
fn sides(text: &str, row: &LeagueRow, placing: &mut Placing) -> Option<[Entrant; 2]> {
    let lower = Some(text).filter(|text| text.len() <= LONGEST)?.to_ascii_lowercase();
    let cuts = |signs: &'static [&str]| {
        let places = signs.iter().flat_map(|sign| lower.match_indices(sign));
        places
            .map(|(at, sign)| [text[..at].trim(), text[at + sign.len()..].trim()])
            .filter(|sides| !sides.contains(&""))
    };
    let both = |[one, other]: [&str; 2]| Some([known(one, placing)?, known(other, placing)?]);
    let alone = || Some([Entrant::Team(placing.numbers.find(text, &placing.season.teams)?), Entrant::Bye]);
    if let Some(sides) = cuts(&BETWEEN).find_map(both).or_else(alone) {
        return Some(sides).filter(|[one, other]| one != other);
    }
    // A team may have no games yet. A name that is nearly another's is more likely a mistake.
    let names = cuts(&BETWEEN[..RELIABLE_SEPARATORS]).next()?;
    let is_typo = |name: &&str| {
        known(name, placing).is_none()
            && closest(
                name,
                placing
                    .season
                    .teams
                    .names()
                    .iter()
                    .take(MOST_TEAMS)
                    .filter(|own| own.games() > 0)
                    .map(|own| &*own.spelling),
            )
            .is_some()
    };
    let is_remark =
        || names.iter().all(|name| known(name, placing).is_none()) && row.unit.filled().count() < row.headers().len();
    if names.iter().any(is_typo) || is_remark() {
        return None;
    }
    let place = placing.place(row);
    Some(
        names.map(|name| {
            known(name, placing).unwrap_or_else(|| Entrant::Team(placing.season.teams.enrol(name, &place)))
        }),
    )
}

fn known(text: &str, placing: &Placing) -> Option<Entrant> {
    let team = placing
        .numbers
        .find(text, &placing.season.teams)
        .filter(|&team| !teams::is_bye(placing.season.teams.spelling(team)));
    let ordinal = (whole_number, keyword(&["st", "nd", "rd", "th"]), opt((spaces, keyword(&["place"]))));
    let place = || whole(ordinal.map(|(place, ..)| place), text)?.checked_sub(1)?.try_into().ok();
    team.map(Entrant::Team)
        .or_else(|| teams::may_be_bye(text).then_some(Entrant::Bye))
        .or_else(|| place().map(Entrant::Place))
        .or_else(|| {
            team_number(text).map(|number| {
                placing.numbers.find(text, &placing.season.teams).map_or(Entrant::Unknown(number), |_| Entrant::Bye)
            })
        })
}
