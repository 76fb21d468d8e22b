//! The rules that a secretary gives one by one, on the command line or in a form. They override the house rules.

use super::points::Points;
use super::rules::{Blind, HIGHEST_SCORE, Handicapping, LeagueRules};
use crate::league::Handicap;

/// No league gives a higher percentage.
const MOST_PERCENT: u64 = 200;
/// The limit for a handicap base, a blind and a vacancy score.
const MOST_PINS: u64 = HIGHEST_SCORE;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Choices {
    pub(crate) handicap: Option<Handicap>,
    pub(crate) establish: Option<u64>,
    pub(crate) blind: Option<u64>,
    pub(crate) vacancy: Option<u64>,
    pub(crate) lineup: Option<u64>,
    pub(crate) bye: Option<u64>,
    /// The points for each game and for the series. `bowler_points` has the same form.
    pub(crate) points: [Option<Points>; 2],
    pub(crate) bowler_points: [Option<Points>; 2],
    pub(crate) min_games: Option<u64>,
    pub(crate) first_week: Option<u64>,
    pub(crate) last_week: Option<u64>,
}

impl Choices {
    /// The first week and the last, if the first is after the last.
    pub(crate) fn crossed_weeks(&self) -> Option<(u64, u64)> {
        self.first_week.zip(self.last_week).filter(|(first, last)| first > last)
    }

    pub(crate) fn over(self, rules: LeagueRules) -> LeagueRules {
        LeagueRules {
            handicap: self.handicap.map_or(rules.handicap, Handicapping::Percent),
            establish: self.establish.unwrap_or(rules.establish),
            blind: self.blind.map_or(rules.blind, Blind::AverageLess),
            vacancy: self.vacancy.or(rules.vacancy),
            lineup: self.lineup.or(rules.lineup),
            bye: self.bye.unwrap_or(rules.bye),
            points: [0, 1].map(|at| self.points[at].unwrap_or(rules.points[at])),
            bowler_points: [0, 1].map(|at| self.bowler_points[at].unwrap_or(rules.bowler_points[at])),
            min_games: self.min_games.unwrap_or(rules.min_games),
            first_week: self.first_week,
            last_week: self.last_week,
        }
    }

    pub(crate) fn read_percent(text: &str) -> Result<u64, String> {
        let percent = text.trim_end_matches(['%', ' ']).parse().ok().filter(|&percent| percent <= MOST_PERCENT);
        percent.ok_or(format!("give a whole percentage up to {MOST_PERCENT}, such as 90 or 90%"))
    }

    pub(crate) fn read_pins(text: &str) -> Result<u64, String> {
        let pins = text.parse().ok().filter(|&pins| pins <= MOST_PINS);
        pins.ok_or(format!("give a whole number of pins up to {MOST_PINS}"))
    }
}
