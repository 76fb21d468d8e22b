//! The tables of a standings sheet, shared by the text and the HTML forms.

use std::collections::HashMap;
use std::iter::repeat_with;

use super::content::WallSheet;
use crate::league::competition::{
    BowlerStanding, HandicapSource, MatchSide, PlannedMatch, Points, SeasonTally, TeamStanding,
};

pub(super) struct WallSection<'a> {
    pub(super) heading: &'static str,
    pub(super) remark: Option<String>,
    pub(super) tables: Vec<WallTable<'a>>,
}

pub(super) struct WallTable<'a> {
    /// The heading above the names.
    pub(super) name: &'a str,
    /// The headings above the figures.
    pub(super) headings: Vec<String>,
    /// The column that a reader looks for first.
    pub(super) lead: usize,
    /// Rows that belong together, as the two sides of a match do.
    pub(super) groups: Vec<Vec<WallRow<'a>>>,
}

pub(super) struct WallRow<'a> {
    pub(super) place: Option<usize>,
    pub(super) name: &'a str,
    pub(super) figures: Vec<WallFigure>,
}

pub(super) struct WallFigure {
    pub(super) text: String,
    pub(super) took_points: bool,
}

impl WallFigure {
    fn of(value: impl ToString) -> Self {
        Self { text: value.to_string(), took_points: false }
    }

    fn record(tally: SeasonTally) -> Self {
        Self::of(format!("{}–{}", tally.won, tally.lost))
    }

    fn or_dash(value: Option<u64>) -> Self {
        value.map_or_else(|| Self::of('–'), Self::of)
    }
}

/// A heading, and the figure under it.
type WallColumn<T> = (&'static str, fn(&T) -> WallFigure);

const TEAM_POINTS: [WallColumn<TeamStanding>; 2] =
    [("Won", |team| WallFigure::of(team.counted.won)), ("Lost", |team| WallFigure::of(team.counted.lost))];
/// A second half's pins, which break its ties, and then the points of the first half and of the season.
const TEAM_HALVES: [WallColumn<TeamStanding>; 3] = [
    ("Half's pins", |team| WallFigure::of(team.counted.handicap_pins)),
    ("1st half", |team| WallFigure::record(team.first_half)),
    ("Season", |team| WallFigure::record(team.season())),
];
const TEAM_PINS: WallColumn<TeamStanding> = ("Pins", |team| WallFigure::of(team.season().pins));
const TEAM_HANDICAP_PINS: WallColumn<TeamStanding> = ("With hdcp", |team| WallFigure::of(team.season().handicap_pins));

const BOWLER_SCORES: [WallColumn<BowlerStanding>; 5] = [
    ("Games", |bowler| WallFigure::of(bowler.games)),
    ("Pins", |bowler| WallFigure::of(bowler.pinfall)),
    ("High", |bowler| WallFigure::or_dash(bowler.highs.game)),
    ("Series", |bowler| WallFigure::or_dash(bowler.highs.series)),
    ("Avg", |bowler| WallFigure::of(bowler.average)),
];
const BOWLER_HANDICAP: WallColumn<BowlerStanding> =
    ("Hdcp", |bowler| WallFigure::of(bowler.handicap.map(|pins| pins.to_string()).unwrap_or_default()));
const BOWLER_POINTS: WallColumn<BowlerStanding> = ("Pts", |bowler| WallFigure::of(bowler.points));

fn headings<T>(columns: &[WallColumn<T>]) -> Vec<String> {
    columns.iter().map(|&(heading, _)| heading.to_owned()).collect()
}

fn figures<T>(columns: &[WallColumn<T>], of: &T) -> Vec<WallFigure> {
    columns.iter().map(|(_, figure)| figure(of)).collect()
}

pub(super) fn standings<'a>(wall: &WallSheet<'a>) -> Option<WallSection<'a>> {
    let teams = &wall.results.teams;
    if teams.is_empty() {
        return None;
    }
    let mut columns = if wall.has_points() { TEAM_POINTS.to_vec() } else { Vec::new() };
    let from_week = wall.results.from_week.filter(|_| wall.has_points());
    columns.extend(TEAM_HALVES.into_iter().filter(|_| from_week.is_some()));
    columns.push(TEAM_PINS);
    columns.extend(wall.has_handicap().then_some(TEAM_HANDICAP_PINS));
    let rows = teams
        .iter()
        .map(|team| WallRow { place: Some(team.place), name: &team.name, figures: figures(&columns, team) })
        .collect();
    let lead = if wall.has_points() { 0 } else { columns.len() - 1 };
    Some(WallSection {
        heading: "Teams",
        remark: from_week.map(|week| format!("second half, from week {week}")),
        tables: vec![WallTable { name: "Team", headings: headings(&columns), lead, groups: vec![rows] }],
    })
}

pub(super) fn matches<'a>(wall: &'a WallSheet<'_>) -> Option<WallSection<'a>> {
    let sides = || wall.last_matches().flat_map(|played| &played.sides);
    let games = sides().map(|side| side.pins.len() - 1).max()?;
    let has_lanes = sides().any(|side| side.lane.is_some());
    let mut headings = Vec::from_iter(has_lanes.then(|| "Lane".to_owned()));
    headings.extend((1..=games).map(|game| format!("G{game}")));
    headings.extend(["Series", "Won"].map(str::to_owned));
    let row = |side: &'a MatchSide| {
        let mut figures = Vec::from_iter(has_lanes.then(|| WallFigure::or_dash(side.lane)));
        figures.extend(match_figures(side, games));
        WallRow { place: None, name: &side.team, figures }
    };
    let groups = wall.last_matches().map(|played| played.sides.iter().map(row).collect()).collect();
    Some(WallSection {
        heading: "Matches",
        remark: Some(format!("week {}{}", wall.results.week, if wall.has_handicap() { ", with handicap" } else { "" })),
        tables: vec![WallTable { name: "Team", lead: headings.len() - 1, headings, groups }],
    })
}

/// The figures for this many `games`, then the series and the points.
fn match_figures(side: &MatchSide, games: usize) -> impl Iterator<Item = WallFigure> {
    let series = side.pins.len() - 1;
    let pins = move |index: usize| WallFigure {
        took_points: side.points[index] > Points::ZERO,
        ..WallFigure::or_dash(side.pins[index])
    };
    let whole = if side.pins[series].is_some() { pins(series) } else { WallFigure::of("forfeit") };
    (0..series)
        .map(pins)
        .chain(repeat_with(|| WallFigure::or_dash(None)))
        .take(games)
        .chain([whole, WallFigure::of(side.won)])
}

/// A heading, and each pair of lanes with its teams.
pub(super) fn next_lanes(wall: &WallSheet<'_>) -> Option<(String, Vec<(String, String)>)> {
    let results = wall.results;
    let date = results.next_date.as_ref().map(|date| format!(", {date}")).unwrap_or_default();
    let heading = format!("Lanes for week {}{date}", results.next.first()?.week);
    let row = |plan: &PlannedMatch| {
        let lanes = plan.lane.map(|lane| format!("{lane}-{}", lane.saturating_add(1))).unwrap_or_default();
        (lanes, format!("{} - {}", plan.teams[0], plan.teams.get(1).map_or("BYE", |team| team)))
    };
    Some((heading, results.next.iter().map(row).collect()))
}

/// A table for each team in the order of the standings, then those of no team, then the substitutes.
pub(super) fn bowlers<'a>(wall: &WallSheet<'a>) -> Option<WallSection<'a>> {
    let teams = &wall.results.teams;
    let mut columns = BOWLER_SCORES.to_vec();
    columns.extend(wall.has_handicap().then_some(BOWLER_HANDICAP));
    let lead = columns.len() - 1;
    columns.extend(wall.has_bowler_points().then_some(BOWLER_POINTS));
    let team_names = || teams.iter().map(|team| team.name.as_str());
    let positions: HashMap<&str, usize> = team_names().zip(0..).collect();
    let others = [if teams.is_empty() { "Bowler" } else { "No team" }, "Substitutes"];
    let mut squads: Vec<_> = team_names().chain(others).map(|name| (name, Vec::new())).collect();
    for bowler in &wall.results.bowlers {
        let team = bowler.team.as_deref().and_then(|team| positions.get(team).copied());
        let squad = if bowler.is_substitute { teams.len() + 1 } else { team.unwrap_or(teams.len()) };
        squads[squad].1.push(WallRow { place: None, name: &bowler.name, figures: figures(&columns, bowler) });
    }
    squads.retain(|(_, rows)| !rows.is_empty());
    let table = |(name, rows)| WallTable { name, headings: headings(&columns), lead, groups: vec![rows] };
    let remark = match wall.results.handicap {
        HandicapSource::Scratch => None,
        HandicapSource::Written => Some("with the handicap last written"),
        HandicapSource::Percent { .. } | HandicapSource::HouseRules => Some("with next week's handicap"),
    };
    (!squads.is_empty()).then(|| WallSection {
        heading: "Bowlers",
        remark: remark.map(str::to_owned),
        tables: squads.into_iter().map(table).collect(),
    })
}
