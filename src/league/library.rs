//! A league's standings, for programs.

use std::io::Read;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::Handicap;
use super::competition::{self, BowlerStanding, Choices, LeagueRules, Points, Results, TeamStanding};
use crate::sheet::{GameKind, Options, Outcome, Reader, Record};

/// A league's rules and sheets, which give its [`Standings`] as `kata league` does.
///
/// ```
/// let night = "Team,Lane,Bowler,Game 1,Game 2\nOwls,1,Ana,150,160\nFoxes,2,Bo,140,165\n";
/// let league = kata::League::new(kata::Options::default()).points(2.0, 1.0).sheet("week1.csv", night.as_bytes());
/// let standings = league.standings().into_value()?;
/// assert_eq!((standings.teams()[0].name(), standings.teams()[0].won()), ("Owls", 3.0));
/// # Ok::<(), kata::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct League {
    options: Options,
    choices: Choices,
    records: Vec<Record>,
}

macro_rules! whole_rules {
    ($($name:ident $doc:literal)*) => {$(
        #[doc = $doc]
        pub fn $name(mut self, number: u16) -> Self {
            self.choices.$name = Some(number.into());
            self
        }
    )*};
}

impl League {
    /// A league with the usual rules, whose sheets are read with these options.
    pub fn new(options: Options) -> Self {
        let options = Options { is_for_league: true, without_fields: true, ..options.game(GameKind::Bowling) };
        Self { options, choices: Choices::default(), records: Vec::new() }
    }

    /// Reads a sheet, a roster or a schedule. Its `name` may give its week or its date.
    pub fn sheet(mut self, name: &str, input: impl Read) -> Self {
        self.records.extend(Reader::new(name, input, self.options.clone()).into_records());
        self
    }

    /// Gives each bowler this `percent` of the amount by which their average is below `base`.
    pub fn handicap(mut self, percent: u16, base: u16) -> Self {
        self.choices.handicap = Some(Handicap { percent: percent.into(), base: base.into() });
        self
    }

    /// What a team wins with each game, and with the series. Both are rounded to hundredths, and are at least 0.
    pub fn points(mut self, game: f64, series: f64) -> Self {
        self.choices.points = [game, series].map(|points| Some(Points::nearest(points)));
        self
    }

    /// What a bowler wins with each game, and with the series. They are rounded as in [`points`](Self::points).
    pub fn bowler_points(mut self, game: f64, series: f64) -> Self {
        self.choices.bowler_points = [game, series].map(|points| Some(Points::nearest(points)));
        self
    }

    whole_rules! {
        establish "After how many games a bowler's own average is used."
        blind "How many pins below their average an absentee scores."
        vacancy "What a vacant place scores."
        lineup "A team with fewer bowlers present forfeits."
        bye "How many pins below their averages the bowlers of a team with no opponent may be."
        first_week "Counts points from this week on."
        last_week "Counts nothing after this week."
    }

    /// Plays the season with the true figures, and checks those that are written.
    ///
    /// There is no value if no game was bowled, or if some of the input could not be scored.
    pub fn standings(self) -> Outcome<Standings> {
        let rules = self.choices.over(LeagueRules::usual(self.options.rules));
        let competition::SeasonOutcome { results, findings, unreadable, .. } =
            competition::reckon(self.records, &rules);
        let is_whole =
            unreadable == 0 && findings.iter().all(|finding| !finding.is_error() || finding.is_entry_error());
        Outcome { value: results.filter(|_| is_whole).map(Standings), findings }
    }
}

/// The results of a season.
#[derive(Debug)]
pub struct Standings(Results);

impl Standings {
    /// The last week that is counted.
    pub fn week(&self) -> u64 {
        self.0.week
    }

    /// The leader first. There are none if the sheets name no teams.
    pub fn teams(&self) -> &[TeamStanding] {
        &self.0.teams
    }

    /// The best average first.
    pub fn bowlers(&self) -> &[BowlerStanding] {
        &self.0.bowlers
    }
}

/// Defines each figure both as a method and as a field of the JSON.
macro_rules! figures {
    ($name:ident $this:ident { $($doc:literal $figure:ident: $kind:ty = $value:expr;)* }) => {
        impl $name {
            $(#[doc = $doc]
            pub fn $figure(&self) -> $kind {
                let $this = self;
                $value
            })*
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut record = serializer.serialize_struct(stringify!($name), [$($doc),*].len())?;
                $(record.serialize_field(stringify!($figure), &self.$figure())?;)*
                record.end()
            }
        }
    };
}

figures!(TeamStanding team {
    "Its name." name: &str = &team.name;
    "From 1. Teams that are level share a place." place: usize = team.place;
    "The points that it has won." won: f64 = team.counted.won.as_f64();
    "The points that it has lost." lost: f64 = team.counted.lost.as_f64();
    "Its pins, without handicap." pins: u64 = team.season().pins;
    "Its pins, with handicap." handicap_pins: u64 = team.season().handicap_pins;
});

figures!(BowlerStanding bowler {
    "Their name." name: &str = &bowler.name;
    "The team that they bowled for most." team: Option<&str> = bowler.team.as_deref();
    "How many games they bowled." games: u64 = bowler.games;
    "The pins of those games." pinfall: u64 = bowler.pinfall;
    "Of those games or, with none, the current average." average: u64 = bowler.average;
    "For the next night, if it is known." handicap: Option<u64> = bowler.handicap;
    "Their best game." high_game: Option<u64> = bowler.highs.game;
    "Their best series." high_series: Option<u64> = bowler.highs.series;
    "The points that they won for themselves." points: f64 = bowler.points.as_f64();
});
