//! The teams and bowlers of a standings sheet as records, and those as one CSV table.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use super::content::WallSheet;
use crate::league::competition::{Points, Results};
use crate::render::csv;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum LeagueRecord<'a> {
    Team {
        name: &'a str,
        won: Points,
        lost: Points,
        pins: u64,
        handicap_pins: u64,
        place: usize,
        unearned: Points,
    },
    Bowler {
        name: &'a str,
        team: Option<&'a str>,
        games: u64,
        pinfall: u64,
        average: u64,
        handicap: Option<u64>,
        high_game: Option<u64>,
        high_series: Option<u64>,
        substitute: bool,
        points: Points,
    },
}

/// The fields of a team and of a bowler.
pub(crate) const CSV_COLUMNS: [&str; 17] = [
    "type",
    "name",
    "team",
    "won",
    "lost",
    "pins",
    "handicap_pins",
    "games",
    "pinfall",
    "average",
    "handicap",
    "high_game",
    "high_series",
    "substitute",
    "place",
    "unearned",
    "points",
];

pub(crate) fn write_csv(out: &mut impl Write, wall: &WallSheet<'_>) -> io::Result<()> {
    csv::write_row(out, CSV_COLUMNS)?;
    for record in teams(wall.results).chain(bowlers(wall.results)) {
        let fields = serde_json::to_value(record)?;
        let cells = CSV_COLUMNS.map(|key| match &fields[key] {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            figure => figure.to_string(),
        });
        csv::write_row(out, cells)?;
    }
    Ok(())
}

pub(super) fn teams(results: &Results) -> impl Iterator<Item = LeagueRecord<'_>> {
    results.teams.iter().map(|team| LeagueRecord::Team {
        name: &team.name,
        won: team.counted.won,
        lost: team.counted.lost,
        pins: team.season().pins,
        handicap_pins: team.season().handicap_pins,
        place: team.place,
        unearned: team.counted.unearned,
    })
}

pub(super) fn bowlers(results: &Results) -> impl Iterator<Item = LeagueRecord<'_>> {
    results.bowlers.iter().filter(|bowler| bowler.games > 0).map(|bowler| LeagueRecord::Bowler {
        name: &bowler.name,
        team: bowler.team.as_deref(),
        games: bowler.games,
        pinfall: bowler.pinfall,
        average: bowler.average,
        handicap: bowler.handicap,
        high_game: bowler.highs.game,
        high_series: bowler.highs.series,
        substitute: bowler.is_substitute,
        points: bowler.points,
    })
}
