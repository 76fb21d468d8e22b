//! Tables with no games that a league reads: a roster, a list of teams, its own standings, or a schedule.

use super::guess::{Guess, Guesses, Reason, may_be_game};
use super::table::TableSurroundings;
use crate::bowling::FRAMES;
use crate::sheet::cell::{self, Fact, KnownWord, Meaning, Topic, words};
use crate::sheet::entry::GameKind;
use crate::sheet::formats::Shape;
use crate::sheet::layout::Key;
use crate::sheet::read::ColumnUse;
use crate::syntax::number;

/// The most columns that a schedule may have in addition to its pairs of lanes.
const MOST_BESIDE_LANES: usize = 4;

impl Guesses<'_> {
    /// The columns to read, if the table is such a list. Also updates their meanings to match.
    pub(super) fn list(&mut self, setting: TableSurroundings<'_>) -> Option<Vec<ColumnUse>> {
        if self.sample.options.game.is_some_and(|game| game != GameKind::Bowling) {
            return None;
        }
        self.schedule().or_else(|| self.roster(setting))
    }

    fn schedule(&mut self) -> Option<Vec<ColumnUse>> {
        let lanes = |column: usize| Some((column, cell::pair_of_lanes(&self.headers[column])?));
        let pairs: Vec<_> = (0..self.headers.len()).filter_map(lanes).collect();
        let has_two_sides = |text: &str| text.len() > 2 && number(text).is_none();
        let others = self.headers.iter().filter(|header| !header.is_empty()).count() - pairs.len();
        if others > MOST_BESIDE_LANES || !pairs.iter().any(|&(column, _)| self.sample.mostly(column, has_two_sides)) {
            return None;
        }
        let is_week = |text: &str| number(text).is_some() || cell::Heading::read(text).week.is_some();
        let unnamed = Some(0).filter(|_| pairs[0].0 > 0 && self.sample.mostly(0, is_week));
        let nights = [(self.find(Meaning::Week).or(unnamed), Meaning::Week), (self.find(Meaning::Date), Meaning::Date)];
        let nights = nights.into_iter().filter_map(|(column, meaning)| Some((column?, meaning)));
        let nights: Vec<_> = nights.collect();
        // `Lanes 11-12` is also a title above typed scores.
        let is_night = |text: &str| is_week(text) || text.contains(|c: char| c.is_ascii_digit());
        if !nights.iter().any(|&(column, _)| self.sample.mostly(column, is_night)) && (others > 0 || pairs.len() < 2) {
            return None;
        }
        let columns: Vec<_> =
            nights.into_iter().chain(pairs.iter().map(|&(column, _)| (column, Meaning::Fact(Fact::Match)))).collect();
        let mut uses = self.read_as(&columns);
        uses.iter_mut().rev().zip(pairs.iter().rev()).for_each(|(own, (_, lane))| own.keys.set(Key::Lane, lane));
        Some(uses)
    }

    fn roster(&mut self, setting: TableSurroundings<'_>) -> Option<Vec<ColumnUse>> {
        let holds_games = |own: &Guess| {
            let is_part = matches!(own.meaning, Meaning::NumberedScore(_) | Meaning::FrameNumber | Meaning::Roll(_));
            let is_score = own.meaning == Meaning::Score || (own.meaning.is_score() && own.reason == Reason::Option);
            own.night.is_some() || own.meaning.is_body() || is_part || is_score
        };
        if self.columns.iter().any(holds_games) {
            return None;
        }
        let mut columns = self.facts(setting);
        let has = |wanted| columns.iter().any(|&(_, own)| own == wanted);
        let has_sums = has(Meaning::Fact(Fact::Won)) || has(Meaning::Fact(Fact::Pins));
        let is_entering = has(Meaning::EnteringAverage) || has(Meaning::Fact(Fact::EnteringPins));
        let is_read = |column: &usize| columns.iter().any(|(own, _)| own == column);
        let unread = |test: fn(Meaning) -> bool| self.all(test).into_iter().filter(|column| !is_read(column));
        let scores = unread(may_be_game).filter(|&column| self.sample.may_hold_scores(column)).count();
        let names = self.names();
        let team = self.find(Meaning::Team);
        let is_list = if is_entering && !names.is_empty() {
            scores < 2
        } else {
            let is_night = |own| matches!(own, Meaning::Week | Meaning::Lane | Meaning::Opponent | Meaning::GameNumber);
            let is_figure =
                |own: Meaning| own.is_score() || matches!(own, Meaning::Pinfall | Meaning::Points | Meaning::Statistic);
            let is_named = names.iter().any(|&name| self.columns[name].reason != Reason::Values);
            let has_facts = columns.iter().any(|(_, own)| matches!(own, Meaning::Fact(_)));
            let is_plain = scores == 0
                && unread(is_figure).all(|column| self.sample.is_empty(column))
                && setting.topic() < Topic::NoGames;
            // A document has many lists, and skipped ones must be reported, so only a league reads them as rosters.
            let may_be_list = self
                .sample
                .rows
                .first()
                .is_some_and(|row| row.shape != Shape::Record || self.sample.options.is_for_league);
            may_be_list
                && !self.has(is_night)
                && unread(may_be_game).filter(|&column| !self.sample.is_empty(column)).count() < FRAMES
                && if has_sums {
                    (is_named || team.is_some()) && !self.has(|own| own == Meaning::Date)
                } else {
                    is_plain && ((is_named && team.is_some()) || (has_facts && (is_named || team.is_some())))
                }
        };
        if !is_list {
            return None;
        }
        // A table of the best averages has teams too, but may not list all their bowlers, so its teams are not read.
        let team = team.filter(|_| names.is_empty() || is_entering || setting.topic() < Topic::NoGames);
        let others = names.into_iter().chain(team).chain(self.find(Meaning::Status));
        columns.splice(..0, others.map(|column| (column, self.columns[column].meaning)));
        Some(self.read_as(&columns))
    }

    /// The columns that are about a whole season, each with its meaning in a list.
    fn facts(&self, setting: TableSurroundings<'_>) -> Vec<(usize, Meaning)> {
        let listed = |fact| {
            let is_headed_so = |&column: &usize| KnownWord::Listed(fact).has(&words(&self.headers[column]).concat());
            (0..self.headers.len())
                .filter(is_headed_so)
                .find(|&column| self.sample.mostly(column, |text| text.starts_with(char::is_numeric)))
        };
        let is_of_teams = self.names().is_empty() || !self.has(|own| own == Meaning::Team);
        // If there is a column of points, the won and lost columns count games or matches, so the points are used.
        let points = self.find(Meaning::Points).filter(|_| self.names().is_empty());
        let won = points.or(listed(Fact::Won)).filter(|_| is_of_teams);
        let lost = listed(Fact::Lost).filter(|_| won.is_some() && (points.is_none() || listed(Fact::Won).is_none()));
        let is_sum = |own| matches!(own, Meaning::Pinfall | Meaning::Total | Meaning::HandicapTotal);
        let games = listed(Fact::Games).filter(|_| !self.names().is_empty());
        let pins = self.all(is_sum).into_iter().filter(|_| won.or(games).is_some());
        let by_place = || listed(Fact::TeamNumber).or(self.headers.iter().position(|header| header == "#"));
        let number = self.team_numbers().or_else(|| by_place().filter(|_| self.names().is_empty() && won.is_none()));
        let found = [(won, Fact::Won), (lost, Fact::Lost), (games, Fact::Games), (number, Fact::TeamNumber)];
        let found = found.into_iter().filter_map(|(column, fact)| Some((column?, fact)));
        let mut columns: Vec<_> = found
            .chain(pins.map(|column| (column, Fact::Pins)))
            .map(|(column, fact)| (column, Meaning::Fact(fact)))
            .collect();
        columns.extend(self.stated_facts().map(|column| (column, self.columns[column].meaning)));
        // If the worksheet, title or file is called a roster, a plain average is the entering average.
        let is_roster = [setting.sheet, setting.title, setting.file]
            .into_iter()
            .flat_map(words)
            .any(|word| KnownWord::Roster.has(&word));
        let average = self.find(Meaning::Average).filter(|_| won.or(games).is_none());
        match self.find(Meaning::EnteringAverage).or(average.filter(|_| is_roster)) {
            Some(column) => columns.push((column, Meaning::EnteringAverage)),
            None => columns.extend(average.map(|column| (column, Meaning::Average))),
        }
        columns
    }

    /// The best column for each fact that a header gives by itself.
    pub(super) fn stated_facts(&self) -> impl Iterator<Item = usize> {
        let columns = self.all(|own| matches!(own, Meaning::Fact(_)));
        columns.into_iter().filter(|&column| self.find(self.columns[column].meaning) == Some(column))
    }

    /// A column such as `Team No`, if there is also a column of team names.
    pub(super) fn team_numbers(&self) -> Option<usize> {
        let names = self.find(Meaning::Team)?;
        let is_number = |&column: &usize| {
            self.columns[column].reason == Reason::Contradicted && cell::meaning(&self.headers[column]) == Meaning::Team
        };
        (0..self.headers.len()).filter(|&column| column != names).find(is_number)
    }

    fn read_as(&mut self, columns: &[(usize, Meaning)]) -> Vec<ColumnUse> {
        for &(column, meaning) in columns {
            if self.columns[column].meaning != meaning {
                self.set(column, meaning, Reason::Header);
            }
        }
        columns.iter().map(|&(column, _)| self.use_of(column)).collect()
    }
}
