//! What a standings sheet says in words, in any form.

use crate::diagnostic::{count, visible};
use crate::league::competition::{HandicapSource, Match, PlannedMatch, Points, Results};
use crate::render::omissions::Omissions;

pub(crate) struct WallSheet<'a> {
    pub(crate) title: &'a str,
    pub(crate) results: &'a Results,
    pub(crate) omissions: Omissions,
    pub(crate) warnings: u64,
}

impl WallSheet<'_> {
    pub(super) fn has_handicap(&self) -> bool {
        self.results.handicap != HandicapSource::Scratch
    }

    pub(super) fn has_points(&self) -> bool {
        !self.results.matches.is_empty()
    }

    pub(super) fn has_bowler_points(&self) -> bool {
        self.has_points() && self.results.bowler_points != [Points::ZERO; 2]
    }

    pub(super) fn last_matches(&self) -> impl Iterator<Item = &Match> {
        self.results.matches.iter().filter(|played| played.week == self.results.week)
    }

    pub(super) fn subtitle(&self) -> String {
        match &self.results.date {
            Some(date) => format!("After week {}, {date}", self.results.week),
            None => format!("After week {}", self.results.week),
        }
    }

    /// Why the standings may still change, a sentence each.
    pub(super) fn cautions(&self) -> Vec<String> {
        let Omissions { entries, errors } = self.omissions;
        let passed = format!("{} ignored, and the true figures used.", count(errors, "error"));
        let unread = format!("{} could not be read, and counted as not bowled.", count(entries, "game"));
        let verb = if self.warnings == 1 { "remains" } else { "remain" };
        let warned =
            format!("{} about the score sheets {verb}, so these figures may change.", count(self.warnings, "warning"));
        let cautions =
            [(errors > 0).then_some(passed), (entries > 0).then_some(unread), (self.warnings > 0).then_some(warned)];
        cautions.into_iter().chain([self.still_to_bowl()]).flatten().collect()
    }

    fn still_to_bowl(&self) -> Option<String> {
        /// More would fill the page.
        const MOST_NAMED: usize = 6;
        let waiting = &self.results.waiting;
        let named = |plan: &PlannedMatch| format!("{} (week {})", visible(&plan.teams.join(" - ")), plan.week);
        let others = waiting
            .len()
            .checked_sub(MOST_NAMED)
            .filter(|&others| others > 0)
            .map(|others| format!("and {others} more"));
        let all: Vec<_> = waiting.iter().take(MOST_NAMED).map(named).chain(others).collect();
        (!all.is_empty()).then(|| format!("Still to be bowled: {}.", all.join(", ")))
    }

    /// The rules that were used, a sentence each.
    pub(super) fn notes(&self) -> Vec<String> {
        let min_games = self.results.min_games;
        let highs = (min_games > 0).then(|| format!("Season highs need {}.", count(min_games, "game")));
        let [game, series] = self.results.bowler_points;
        let own = self
            .has_bowler_points()
            .then(|| format!("Each bowler can add {game} for each game and {series} for the series."));
        [Some(self.handicap_rule()), self.points_rule(), own, self.lone_team_rule(), highs]
            .into_iter()
            .flatten()
            .collect()
    }

    fn handicap_rule(&self) -> String {
        match self.results.handicap {
            HandicapSource::Scratch => "Scratch: there is no handicap.".to_owned(),
            HandicapSource::Written => "Handicap: as written in the score sheets.".to_owned(),
            HandicapSource::Percent { percent, base } => format!("Handicap: {percent}% of {base} minus the average."),
            HandicapSource::HouseRules => "Handicap: by the house rules.".to_owned(),
        }
    }

    fn points_rule(&self) -> Option<String> {
        let [game, series] = self.results.points;
        let pins = if self.has_handicap() { ", on pins with handicap" } else { "" };
        self.has_points().then(|| format!("Points: {game} for each game and {series} for the series{pins}."))
    }

    fn lone_team_rule(&self) -> Option<String> {
        let is_unopposed =
            |played: &Match| played.sides.len() == 1 || played.sides.iter().any(|side| side.pins.contains(&None));
        let bye = self.results.bye;
        let rule = || {
            format!(
                "Against a bye or a forfeit, a team has to reach its averages less {bye} a bowler, on scratch pins."
            )
        };
        self.last_matches().any(is_unopposed).then(rule)
    }
}
