//! Goes through the nights with the true figures: each bowler's average and handicap, each team's pins and points.

use super::average::{Average, AverageHistory, Pinfall};
use super::contest::{self, Performance, Places};
use super::league::{LeagueMember, LeagueNight, SeasonTally, SortedSeason};
use super::lineup::{BowlerLine, Lineup, LineupGame};
use super::points::Points;
use super::row::Remarks;
use super::rules::{Handicapping, LeagueRules};
use super::warning::BowlerWarning;
use crate::sheet::{Absence, Holds, Play, SummaryKind};
use crate::syntax::grouped_number;

pub(super) struct PlayedSeason<'a> {
    pub(super) nights: Vec<PlayedNight<'a>>,
    /// After the last night, by the id of the bowler's name.
    pub(super) histories: Vec<AverageHistory>,
    /// Whether any handicap was taken from the sheets.
    pub(super) has_written_handicaps: bool,
    pub(super) remarks: Remarks,
}

pub(super) struct PlayedNight<'a> {
    pub(super) night: &'a LeagueNight,
    /// One for each of its lineups.
    pub(super) teams: Vec<PlayedTeam<'a>>,
}

pub(super) struct PlayedTeam<'a> {
    pub(super) lineup: &'a Lineup,
    pub(super) lines: Vec<PlayedLine<'a>>,
    /// For each game, and then for the series. The next two fields have the same order.
    pub(super) performances: Vec<Performance>,
    /// What the team won, and what its bowlers won. Both are empty if it was in no meeting.
    pub(super) points: Vec<Points>,
    pub(super) bowler_points: Vec<Points>,
    pub(super) opponent: Option<usize>,
    /// What the night adds to its standing.
    pub(super) tally: SeasonTally,
}

pub(super) struct PlayedLine<'a> {
    pub(super) line: &'a BowlerLine,
    pub(super) before: AverageHistory,
    pub(super) average: Average,
    /// `None` if it should be written, and is not.
    pub(super) handicap: Option<u64>,
    pub(super) points: Points,
}

impl PlayedLine<'_> {
    /// The average that is used for one of its games.
    pub(super) fn average_in(&self, game: &LineupGame, rules: &LeagueRules) -> Average {
        match game.play.absence() {
            Some(Absence::Vacancy) => Average::Vacancy(rules.vacancy.or(game.written()).unwrap_or(0)),
            Some(_) if self.lacks_average() => game.written().map_or(self.average, Average::Vacancy),
            _ => self.average,
        }
    }

    /// What one of its games adds to the team's pins.
    pub(super) fn pins_in(&self, game: &LineupGame, rules: &LeagueRules) -> u64 {
        match (game.play, self.average_in(game, rules)) {
            (Play::Bowled { score, .. }, _) | (_, Average::Vacancy(score)) => score,
            (_, average) => rules.blind.at(average.value()),
        }
    }

    pub(super) fn performance_in(&self, game: &LineupGame, rules: &LeagueRules) -> Performance {
        let average = self.average_in(game, rules).value();
        Performance {
            pins: self.pins_in(game, rules),
            handicap: rules.handicap.at(average, self.before.entering).or(self.handicap).unwrap_or(0),
            target: average.saturating_sub(rules.bye),
            is_out: game.play.absence().is_some(),
        }
    }

    /// Whether it is an absentee who has no average to take a score from.
    pub(super) fn lacks_average(&self) -> bool {
        let is_blind = |game: &LineupGame| game.play.absence() == Some(Absence::Blind);
        matches!(self.average, Average::Vacancy(_)) && self.line.games.iter().any(is_blind)
    }
}

impl PlayedTeam<'_> {
    pub(super) fn games(&self) -> usize {
        self.lineup.games.len()
    }

    /// The index in its figures of a game, given the sheet's number for it. With no `game`, the index of the series.
    pub(super) fn index(&self, game: Option<usize>) -> Option<usize> {
        game.map_or(Some(self.games()), |game| self.lineup.games.binary_search(&game).ok())
    }

    /// The places of each game, in the order of the rows that have it, and last those of the series.
    fn places(&self, rules: &LeagueRules) -> Vec<Places> {
        let mut games: Vec<_> = self
            .lines
            .iter()
            .zip(0..)
            .flat_map(|(line, at)| line.line.games.iter().map(move |game| (game, at)))
            .collect();
        games.sort_by_key(|(game, _)| game.row);
        let mut places = vec![Places::new(); self.games()];
        games
            .into_iter()
            .for_each(|(game, at)| places[game.number].push((at, self.lines[at].performance_in(game, rules))));
        places.push(contest::series_places(&places));
        for (places, team) in places.iter_mut().zip(&self.performances) {
            places.iter_mut().for_each(|(_, own)| own.is_out |= team.is_out);
        }
        places
    }

    /// Works out its points against the `efforts` and the `places` of its opponent, which are empty for a bye.
    fn award_points(&mut self, performances: &[Performance], places: &[Places], rules: &LeagueRules) {
        let (mut at_stake, mut unearned) = (Points::ZERO, Points::ZERO);
        let mut award_points = |own: Performance, other: Option<Performance>, stake: Points| {
            let award = own.against(other.unwrap_or(Performance::NONE), stake);
            at_stake += stake;
            unearned += award.unearned;
            award.won
        };
        let stakes = contest::stakes(self.games(), rules.points).zip(0..);
        self.points = stakes
            .map(|(stake, index)| award_points(self.performances[index], performances.get(index).copied(), stake))
            .collect();
        let stakes = contest::stakes(self.games(), rules.bowler_points);
        for ((own, stake), index) in self.places(rules).into_iter().zip(stakes).zip(0..) {
            let others = places.get(index).map_or(&[][..], Vec::as_slice);
            let mut won = Points::ZERO;
            for place in 0..own.len().max(others.len()) {
                let points = award_points(
                    own.get(place).map_or(Performance::NONE, |own| own.1),
                    others.get(place).map(|other| other.1),
                    stake,
                );
                own.get(place).into_iter().for_each(|&(line, _)| self.lines[line].points += points);
                won += points;
            }
            self.bowler_points.push(won);
        }
        let won = self.points.iter().chain(&self.bowler_points).copied().sum();
        self.tally = SeasonTally { won, lost: at_stake - won, unearned, ..self.tally };
    }
}

/// Plays the season. `trusts_averages` is false if the written averages are not the ones that applied on each night.
pub(super) fn play<'a>(league: &'a SortedSeason, rules: &LeagueRules, trusts_averages: bool) -> PlayedSeason<'a> {
    let start = |member: &LeagueMember| AverageHistory {
        entering: member.entering_average.map(|average| average.value),
        bowled: member.entering,
        ..AverageHistory::default()
    };
    let has_written_handicaps =
        matches!(rules.handicap, Handicapping::Written) && league.lines().any(|line| line.handicap().is_some());
    let histories = league.members.iter().map(start).collect();
    let season = PlayedSeason { nights: Vec::new(), histories, has_written_handicaps, remarks: Remarks::new() };
    let mut player = SeasonPlayer {
        league,
        rules,
        trusts_averages,
        has_own_handicaps: has_written_handicaps,
        lacks_vacancy: false,
        season,
    };
    league.nights.iter().for_each(|night| player.night(night));
    player.season
}

struct SeasonPlayer<'a, 'r> {
    league: &'a SortedSeason,
    rules: &'r LeagueRules,
    trusts_averages: bool,
    /// Whether the sheets give the bowlers' own handicaps, and those are used.
    has_own_handicaps: bool,
    /// Whether an error says that a vacancy has no score.
    lacks_vacancy: bool,
    season: PlayedSeason<'a>,
}

impl<'a> SeasonPlayer<'a, '_> {
    fn night(&mut self, night: &'a LeagueNight) {
        let mut teams: Vec<_> = night.lineups.iter().map(|lineup| self.team(lineup)).collect();
        for meeting in &night.meetings {
            for &own in meeting.lineups() {
                let opponent = meeting.lineups().iter().copied().find(|&other| other != own);
                let (performances, places) = opponent
                    .map(|other| (teams[other].performances.clone(), teams[other].places(self.rules)))
                    .unwrap_or_default();
                teams[own].award_points(&performances, &places, self.rules);
                teams[own].opponent = opponent;
            }
        }
        night.waiting.iter().flatten().for_each(|&team| teams[team].tally = SeasonTally::default());
        teams.iter().flat_map(|team| &team.lines).for_each(|line| self.remember(line));
        self.season.nights.push(PlayedNight { night, teams });
    }

    fn team(&mut self, lineup: &'a Lineup) -> PlayedTeam<'a> {
        let lines: Vec<_> = lineup.lines.iter().map(|line| self.line(line, lineup)).collect();
        let mut performances = vec![Performance::NONE; lineup.games.len()];
        for line in &lines {
            for game in &line.line.games {
                performances[game.number] = performances[game.number].and(line.performance_in(game, self.rules));
            }
        }
        if matches!(self.rules.handicap, Handicapping::Written)
            && lineup.lines.iter().all(|line| line.handicap().is_none())
        {
            self.take_team_handicap(lineup, &mut performances);
        }
        let forfeits = lineup.forfeits(self.rules.lineup);
        performances.iter_mut().zip(&forfeits).for_each(|(effort, &is_out)| effort.is_out = is_out);
        // A game that is forfeited has no pins.
        let counted = performances
            .iter()
            .filter(|effort| !effort.is_out && lineup.has_bowled())
            .fold(Performance::NONE, |sum, &own| sum.and(own));
        let tally =
            SeasonTally { pins: counted.pins, handicap_pins: counted.with_handicap(), ..SeasonTally::default() };
        performances.push(Performance {
            is_out: forfeits.contains(&true),
            ..performances.iter().copied().fold(Performance::NONE, Performance::and)
        });
        PlayedTeam { lineup, lines, performances, points: Vec::new(), bowler_points: Vec::new(), opponent: None, tally }
    }

    /// Accepts a team's row of handicaps without checking it. A single figure applies to all the games.
    fn take_team_handicap(&mut self, lineup: &Lineup, performances: &mut [Performance]) {
        for row in lineup.summaries.iter().map(|&row| &self.league.rows[row]) {
            let Holds::Summary(SummaryKind::Handicaps, figures) = &row.holds else { continue };
            let pins = |game| {
                grouped_number(row.at(figures.iter().find(|figure| figure.position == game)?.span).text)
                    .filter(|&pins| pins <= u16::MAX.into())
            };
            let shared = pins(Some(0)).or(pins(None).map(|series| series / performances.len() as u64));
            for (&game, effort) in lineup.games.iter().zip(performances.iter_mut()) {
                effort.handicap = pins(Some(game)).or(shared).unwrap_or(0);
            }
            self.season.has_written_handicaps = true;
        }
    }

    fn line(&mut self, line: &'a BowlerLine, lineup: &Lineup) -> PlayedLine<'a> {
        let rules = self.rules;
        let before = line.bowler.map(|bowler| self.season.histories[bowler]).unwrap_or_default();
        let is_vacancy = line.games.iter().all(|game| game.play.absence() == Some(Absence::Vacancy));
        let written = line.average.map(|average| average.value).filter(|_| self.trusts_averages && !is_vacancy);
        let given = line.games.iter().find_map(LineupGame::written);
        let stand_in = if is_vacancy { rules.vacancy.or(given) } else { given.or(rules.vacancy) };
        let average = before.current_average(rules.establish, written, Pinfall::of(line.scores()));
        let average = average.unwrap_or(Average::Vacancy(stand_in.unwrap_or(0)));
        let handicap =
            rules.handicap.at(average.value(), before.entering).or_else(|| self.written_handicap(line, &before));
        let played = PlayedLine { line, before, average, handicap, points: Points::ZERO };
        // The scores of a team that did not bowl decide nothing.
        if let Some(game) = line.games.first().filter(|_| lineup.has_bowled() && !lineup.is_bye) {
            self.warn_of_gaps(&played, game, stand_in.is_some(), given.is_some());
        }
        played
    }

    /// Warns if a line lacks a figure that is needed for its team's pins. `game` is the line's first game.
    fn warn_of_gaps(&mut self, played: &PlayedLine<'_>, game: &LineupGame, has_stand_in: bool, is_given: bool) {
        let (line, span) = (played.line, game.span);
        let name = || line.bowler.map_or("this absentee".into(), |_| self.league.bowler_name(line));
        let has_rule = !matches!(self.rules.handicap, Handicapping::Written);
        let is_vacant = line.games.iter().any(|game| game.play.absence() == Some(Absence::Vacancy));
        let warning = if (is_vacant || played.lacks_average()) && !has_stand_in {
            (!std::mem::replace(&mut self.lacks_vacancy, true)).then_some(BowlerWarning::NoVacancyScore { span })
        } else if played.lacks_average() && (has_rule || !is_given) {
            Some(BowlerWarning::NoAverage { name: name(), score: played.average.value(), is_given, span })
        } else {
            None
        };
        self.season.remarks.extend(warning.map(|warning| (game.row, warning.into())));
        let row = &self.league.rows[line.rows[0]];
        if self.has_own_handicaps
            && played.handicap.is_none()
            && row.handicap().is_none()
            && played.before.last_handicap != Some(0)
            && !played.before.lacked_handicap
        {
            let warning = BowlerWarning::NoHandicap { name: self.league.bowler_name(line), span: row.name_span() };
            self.season.remarks.push((line.rows[0], warning.into()));
        }
    }

    /// An absentee with no written handicap keeps their previous one.
    fn written_handicap(&self, line: &BowlerLine, before: &AverageHistory) -> Option<u64> {
        let games =
            if self.league.rows[line.rows[0]].has_series_handicap() { line.games.len().max(1) as u64 } else { 1 };
        line.handicap()
            .map(|written| written.value / games)
            .or(before.last_handicap.filter(|_| line.scores().next().is_none()))
    }

    fn remember(&mut self, played: &PlayedLine<'_>) {
        let Some(bowler) = played.line.bowler else { return };
        let history = &mut self.season.histories[bowler];
        let unbowled = played.line.games.iter().filter(|game| game.play.absence().is_some());
        history.bowled = history.bowled.and(Pinfall::of(played.line.scores()));
        history.blinds = history.blinds.and(Pinfall::of(unbowled.map(|game| played.pins_in(game, self.rules))));
        history.last_average = Some(played.average.value());
        if let Average::OnTrust(average) = played.average {
            history.last_written_average = Some(average);
        }
        history.last_handicap = played.handicap.or(history.last_handicap);
        history.lacked_handicap = played.handicap.is_none();
        history.excess = history.excess.saturating_add(played.line.excess);
        history.unread += played.line.games.iter().filter(|game| game.play == Play::Unreadable).count() as u64;
    }
}
