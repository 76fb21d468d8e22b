//! What a standings sheet says in words, in any form.

use crate::diagnostic::count;
use crate::league::competition::{HandicapSource, Match, Results};
use crate::render::omissions::Omissions;

pub(crate) struct Wall<'a> {
    pub(crate) title: &'a str,
    pub(crate) results: &'a Results,
    pub(crate) omissions: Omissions,
}

impl Wall<'_> {
    pub(super) fn games(&self) -> u64 {
        self.results.bowlers.iter().map(|bowler| bowler.games).sum()
    }

    pub(super) fn has_handicap(&self) -> bool {
        self.results.handicap != HandicapSource::Scratch
    }

    pub(super) fn has_points(&self) -> bool {
        !self.results.matches.is_empty()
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

    /// What `--skip-bad` passed over, a sentence each.
    pub(super) fn cautions(&self) -> Vec<String> {
        let Omissions { entries, errors } = self.omissions;
        let passed = format!("{} passed over, and the true figures used.", count(errors, "error"));
        let unread = format!("{} could not be read, and counted as not bowled.", count(entries, "game"));
        [(errors > 0).then_some(passed), (entries > 0).then_some(unread)].into_iter().flatten().collect()
    }

    /// The rules in force, and what is taken on trust, a sentence each.
    pub(super) fn notes(&self) -> Vec<String> {
        let unverified = self.results.unverified;
        let trust = (unverified > 0)
            .then(|| format!("Taken on trust, without marks: {unverified} of {}.", count(self.games(), "game")));
        [Some(self.handicap_rule()), self.points_rule(), self.lone_team_rule(), trust].into_iter().flatten().collect()
    }

    fn handicap_rule(&self) -> String {
        match self.results.handicap {
            HandicapSource::Scratch => "Scratch: there is no handicap.".to_owned(),
            HandicapSource::Written => "Handicap: as written in the sheets, taken on trust.".to_owned(),
            HandicapSource::Percent { percent, base } => format!("Handicap: {percent}% of {base} less the average."),
            HandicapSource::HouseRules => "Handicap: by the house rules.".to_owned(),
        }
    }

    fn points_rule(&self) -> Option<String> {
        let [game, series] = self.results.points;
        let pins = if self.has_handicap() { ", on pins with handicap" } else { "" };
        self.has_points().then(|| format!("Points: {game} for each game and {series} for the series{pins}."))
    }

    fn lone_team_rule(&self) -> Option<String> {
        let rule = "A team with no opponent bowls against its own averages, on scratch pins.";
        self.last_matches().any(|played| played.sides.len() == 1).then(|| rule.to_owned())
    }
}
