//! A standings sheet as JSON Lines.

use std::io::{self, Write};

use serde::Serialize;

use super::content::WallSheet;
use super::data::{bowlers, teams};
use crate::league::competition::Points;
use crate::render::json::{self, GamesSummary};

#[derive(Serialize)]
#[serde(tag = "type", rename = "match")]
struct MatchRecord<'a> {
    week: u64,
    teams: Vec<&'a str>,
    points: Vec<Points>,
}

pub(crate) fn write_json(out: &mut impl Write, wall: &WallSheet<'_>) -> io::Result<()> {
    let results = wall.results;
    for record in teams(results).chain(bowlers(results)) {
        json::write_line(out, &record)?;
    }
    for played in &results.matches {
        let teams = played.sides.iter().map(|side| side.team.as_str()).collect();
        let points = played.sides.iter().map(|side| side.won).collect();
        json::write_line(out, &MatchRecord { week: played.week, teams, points })?;
    }
    let summary = GamesSummary {
        entries: results.bowlers.iter().map(|bowler| bowler.games).sum(),
        rejected: wall.omissions.entries,
        unverified: results.unverified,
    };
    json::write_line(out, &summary)
}
