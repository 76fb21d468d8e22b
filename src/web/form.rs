//! The league's rules, as they are typed into the page's form.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::league::Handicap;
use crate::league::competition::{Choices, LeagueRules, Points, USUAL_BLIND};
use crate::render::USUAL_TITLE;

/// Each as it was typed. An empty one is left to the house rules, or else to the default.
#[derive(Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub(super) struct LeagueForm {
    pub(super) title: String,
    pub(super) handicap: String,
    pub(super) base: String,
    pub(super) establish: String,
    pub(super) blind: String,
    pub(super) vacancy: String,
    pub(super) game_points: String,
    pub(super) series_points: String,
    pub(super) bowler_game_points: String,
    pub(super) bowler_series_points: String,
    pub(super) lineup: String,
    pub(super) bye: String,
    pub(super) min_games: String,
    pub(super) from_week: String,
    pub(super) week: String,
}

/// What is wrong with each field.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "Partial<Record<string, string>>"))]
pub(super) struct Faults(BTreeMap<&'static str, String>);

impl LeagueForm {
    pub(super) fn usual() -> Self {
        let rules = LeagueRules::usual(crate::bowling::Rules::default());
        Self {
            title: USUAL_TITLE.to_owned(),
            establish: rules.establish.to_string(),
            blind: USUAL_BLIND.to_string(),
            vacancy: rules.vacancy.map(|score| score.to_string()).unwrap_or_default(),
            game_points: rules.points[0].to_string(),
            series_points: rules.points[1].to_string(),
            bowler_game_points: rules.bowler_points[0].to_string(),
            bowler_series_points: rules.bowler_points[1].to_string(),
            bye: rules.bye.to_string(),
            min_games: rules.min_games.to_string(),
            ..Self::default()
        }
    }

    /// The fields that are filled in, by name.
    fn filled(&self) -> BTreeMap<String, String> {
        let mut fields: BTreeMap<String, String> =
            serde_json::to_value(self).and_then(serde_json::from_value).unwrap_or_default();
        fields.retain(|_, text| !text.trim().is_empty());
        fields
    }

    /// Whether every field that `other` fills in is empty here.
    pub(super) fn leaves_open(&self, other: &Self) -> bool {
        let own = self.filled();
        other.filled().keys().all(|field| !own.contains_key(field))
    }

    /// Only the fields that `other` fills in.
    pub(super) fn within(&self, other: &Self) -> Self {
        let (mut own, other) = (self.filled(), other.filled());
        own.retain(|field, _| other.contains_key(field));
        serde_json::to_value(own).and_then(serde_json::from_value).unwrap_or_default()
    }

    /// Reads the valid fields, and says what is wrong with the others.
    pub(super) fn read(&self) -> (Choices, Faults) {
        let whole = |text: &str| text.parse().map_err(|_| "give a whole number".to_owned());
        let points = |text: &str| Points::read(text).ok_or_else(|| "give a number, such as 2 or 0.5".to_owned());
        let mut faults = Faults::default();
        let percent = faults.field("handicap", &self.handicap, Choices::read_percent);
        let base = faults.field("base", &self.base, Choices::read_pins);
        match (percent, base) {
            (Some(_), None) => faults.add("base", "a handicap needs its base too, such as 220"),
            (None, Some(_)) => faults.add("handicap", "a base needs its percentage too, such as 90"),
            _ => {}
        }
        let choices = Choices {
            handicap: percent.zip(base).map(|(percent, base)| Handicap { percent, base }),
            establish: faults.field("establish", &self.establish, whole),
            blind: faults.field("blind", &self.blind, Choices::read_pins),
            vacancy: faults.field("vacancy", &self.vacancy, Choices::read_pins),
            lineup: faults.field("lineup", &self.lineup, whole),
            bye: faults.field("bye", &self.bye, Choices::read_pins),
            points: [
                faults.field("game_points", &self.game_points, points),
                faults.field("series_points", &self.series_points, points),
            ],
            bowler_points: [
                faults.field("bowler_game_points", &self.bowler_game_points, points),
                faults.field("bowler_series_points", &self.bowler_series_points, points),
            ],
            min_games: faults.field("min_games", &self.min_games, whole),
            first_week: faults.field("from_week", &self.from_week, whole),
            last_week: faults.field("week", &self.week, whole),
        };
        if let Some((_, last)) = choices.crossed_weeks() {
            faults.add("from_week", &format!("this is after week {last}, where the standings stop"));
        }
        (choices, faults)
    }
}

impl Faults {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A field keeps its first fault.
    pub(super) fn add(&mut self, field: &'static str, fault: &str) {
        self.0.entry(field).or_insert_with(|| fault.to_owned());
    }

    pub(super) fn field<T>(
        &mut self,
        field: &'static str,
        text: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Option<T> {
        let text = Some(text.trim()).filter(|text| !text.is_empty())?;
        read(text).map_err(|fault| self.add(field, &fault)).ok()
    }
}
