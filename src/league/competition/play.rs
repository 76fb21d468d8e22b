//! Goes through the nights with the true figures: each bowler's average and handicap, each team's pins and points.

use std::cmp::Ordering;

use super::average::{Average, History, Pinfall};
use super::error::{Remarks, SeasonError};
use super::lineup::{Game, Line, Lineup};
use super::pairing::Meeting;
use super::points::Points;
use super::rules::{Handicapping, Rules};
use super::schedule::{Member, Night, Schedule};
use crate::sheet::{Absence, Holds, Play, Summary, Unbowled};
use crate::syntax::grouped_number;

pub(super) struct Season<'a> {
    pub(super) nights: Vec<PlayedNight<'a>>,
    /// After the last night, by the id of the bowler's name.
    pub(super) histories: Vec<History>,
    /// Whether any handicap was taken from the sheets.
    pub(super) has_written_handicaps: bool,
    pub(super) remarks: Remarks,
}

pub(super) struct PlayedNight<'a> {
    pub(super) night: &'a Night,
    /// One for each of its lineups.
    pub(super) teams: Vec<PlayedTeam<'a>>,
}

pub(super) struct PlayedTeam<'a> {
    pub(super) lineup: &'a Lineup,
    pub(super) lines: Vec<PlayedLine<'a>>,
    /// In each game, and last in the series; so are the next three.
    pub(super) pins: Vec<u64>,
    pub(super) handicaps: Vec<u64>,
    /// What it has to reach with no opponent.
    pub(super) targets: Vec<u64>,
    /// Empty if it was in no meeting.
    pub(super) points: Vec<Points>,
    pub(super) opponent: Option<usize>,
}

pub(super) struct PlayedLine<'a> {
    pub(super) line: &'a Line,
    pub(super) before: History,
    pub(super) average: Average,
    pub(super) handicap: u64,
}

impl PlayedLine<'_> {
    /// The average that one of its games goes by.
    pub(super) fn average_in(&self, game: &Game, rules: &Rules) -> Average {
        match game.play {
            Play::Unbowled(unbowled) if unbowled.absence == Absence::Vacancy => Average::Vacancy(rules.vacancy),
            _ => self.average,
        }
    }

    /// What one of its games adds to the team's pins.
    pub(super) fn pins_in(&self, game: &Game, rules: &Rules) -> u64 {
        match (game.play, self.average_in(game, rules)) {
            (Play::Bowled { score, .. }, _) | (_, Average::Vacancy(score)) => score,
            (_, average) => rules.blind.at(average.value()),
        }
    }

    /// Whether it is an absentee who scores as a vacancy, for want of an average.
    pub(super) fn lacks_average(&self) -> bool {
        let is_blind = |game: &Game| game.play.absence() == Some(Absence::Blind);
        matches!(self.average, Average::Vacancy(_)) && self.line.games.iter().any(is_blind)
    }
}

impl PlayedTeam<'_> {
    pub(super) fn games(&self) -> usize {
        self.lineup.games.len()
    }

    /// The place among its figures of a game as the sheet numbers it, or else of the series.
    pub(super) fn index(&self, game: Option<usize>) -> Option<usize> {
        game.map_or(Some(self.games()), |game| self.lineup.games.binary_search(&game).ok())
    }

    pub(super) fn with_handicap(&self) -> Vec<u64> {
        self.pins.iter().zip(&self.handicaps).map(|(pins, handicap)| pins + handicap).collect()
    }
}

/// `trusts_averages` is false where the written averages are not those in force.
pub(super) fn play<'a>(schedule: &'a Schedule, rules: &Rules, trusts_averages: bool) -> Season<'a> {
    let start = |member: &Member| History {
        entering: member.entering_average.map(|average| average.value),
        ..History::default()
    };
    let has_written_handicaps =
        matches!(rules.handicap, Handicapping::Written) && schedule.lines().any(|line| line.handicap().is_some());
    let season = Season {
        nights: Vec::new(),
        histories: schedule.members.iter().map(start).collect(),
        has_written_handicaps,
        remarks: Remarks::new(),
    };
    let mut player = Player { schedule, rules, trusts_averages, has_own_handicaps: has_written_handicaps, season };
    schedule.nights.iter().for_each(|night| player.night(night));
    player.season
}

struct Player<'a, 'r> {
    schedule: &'a Schedule,
    rules: &'r Rules,
    trusts_averages: bool,
    /// Whether the sheets write the bowlers' own handicaps, and those are taken.
    has_own_handicaps: bool,
    season: Season<'a>,
}

impl<'a> Player<'a, '_> {
    fn night(&mut self, night: &'a Night) {
        let mut teams: Vec<_> = night.lineups.iter().map(|lineup| self.team(lineup)).collect();
        for &meeting in &night.meetings {
            match meeting {
                Meeting::Match([one, other]) => {
                    for (own, opponent) in [(one, other), (other, one)] {
                        teams[own].points =
                            points(&teams[own].with_handicap(), &teams[opponent].with_handicap(), self.rules);
                        teams[own].opponent = Some(opponent);
                    }
                }
                Meeting::Alone(team) => {
                    let reached =
                        teams[team].pins.iter().zip(&teams[team].targets).map(|(pins, target)| pins >= target);
                    teams[team].points = reached
                        .zip(stakes(teams[team].games(), self.rules))
                        .map(|(is_won, stake)| if is_won { stake } else { Points::ZERO })
                        .collect();
                }
            }
        }
        teams.iter().flat_map(|team| &team.lines).for_each(|line| self.remember(line));
        self.season.nights.push(PlayedNight { night, teams });
    }

    fn team(&mut self, lineup: &'a Lineup) -> PlayedTeam<'a> {
        let games = lineup.games.len();
        let lines: Vec<_> = lineup.lines.iter().map(|line| self.line(line)).collect();
        let [mut pins, mut handicaps, mut targets] = [(); 3].map(|()| vec![0; games]);
        for line in &lines {
            for game in &line.line.games {
                let average = line.average_in(game, self.rules).value();
                pins[game.number] += line.pins_in(game, self.rules);
                handicaps[game.number] += self.rules.handicap.at(average).unwrap_or(line.handicap);
                targets[game.number] += self.rules.blind.at(average);
            }
        }
        if matches!(self.rules.handicap, Handicapping::Written)
            && lineup.lines.iter().all(|line| line.handicap().is_none())
        {
            self.take_team_handicap(lineup, &mut handicaps);
        }
        for figures in [&mut pins, &mut handicaps, &mut targets] {
            figures.push(figures.iter().sum());
        }
        PlayedTeam { lineup, lines, pins, handicaps, targets, points: Vec::new(), opponent: None }
    }

    /// Takes a team's row of handicaps on trust. One figure does for all the games.
    fn take_team_handicap(&mut self, lineup: &Lineup, handicaps: &mut [u64]) {
        for row in lineup.summaries.iter().map(|&row| &self.schedule.rows[row]) {
            let Holds::Summary(Summary::Handicaps, figures) = &row.holds else { continue };
            let pins = |game| {
                grouped_number(row.at(figures.iter().find(|figure| figure.position == game)?.span).text)
                    .filter(|&pins| pins <= u16::MAX.into())
            };
            let shared = pins(Some(0)).or(pins(None).map(|series| series / handicaps.len() as u64));
            for (&game, handicap) in lineup.games.iter().zip(handicaps.iter_mut()) {
                *handicap = pins(Some(game)).or(shared).unwrap_or(0);
            }
            self.season.has_written_handicaps = true;
        }
    }

    fn line(&mut self, line: &'a Line) -> PlayedLine<'a> {
        let before = line.bowler.map(|bowler| self.season.histories[bowler]).unwrap_or_default();
        let is_vacancy = line.games.iter().all(|game| game.play.absence() == Some(Absence::Vacancy));
        let written = line.average.map(|average| average.value).filter(|_| self.trusts_averages && !is_vacancy);
        let average = before
            .in_force(self.rules.establish, written, Pinfall::of(line.scores()))
            .unwrap_or(Average::Vacancy(self.rules.vacancy));
        let handicap = self.rules.handicap.at(average.value()).unwrap_or_else(|| self.written_handicap(line, &before));
        let played = PlayedLine { line, before, average, handicap };
        if let Some(&Game { row, span, play: Play::Unbowled(Unbowled { score: written, .. }), .. }) =
            line.games.first().filter(|_| played.lacks_average())
        {
            let name = line.bowler.map_or("this absentee".into(), |_| self.schedule.bowler_name(line));
            self.season.remarks.push((
                row,
                SeasonError::NoAverage {
                    name,
                    score: self.rules.vacancy,
                    written: written.filter(|&pins| pins != self.rules.vacancy),
                    span,
                },
            ));
        }
        played
    }

    /// An empty handicap is 0, but an absentee keeps the last.
    fn written_handicap(&mut self, line: &Line, before: &History) -> u64 {
        let (id, row) = (line.rows[0], &self.schedule.rows[line.rows[0]]);
        if let Some(written) = line.handicap() {
            return if row.has_series_handicap() {
                written.value / line.games.len().max(1) as u64
            } else {
                written.value
            };
        }
        let handicap = before.last_handicap.filter(|_| line.scores().next().is_none()).unwrap_or(0);
        if self.has_own_handicaps && handicap == 0 && before.last_handicap != Some(0) && row.handicap().is_none() {
            self.season
                .remarks
                .push((id, SeasonError::NoHandicap { name: self.schedule.bowler_name(line), span: row.name_span() }));
        }
        handicap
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
        history.last_handicap = Some(played.handicap);
        history.excess = history.excess.saturating_add(played.line.excess);
        history.unread += played.line.games.iter().filter(|game| game.play == Play::Unreadable).count() as u64;
    }
}

/// What each of a night's `games` is worth, and last the series.
pub(super) fn stakes(games: usize, rules: &Rules) -> impl Iterator<Item = Points> {
    std::iter::repeat_n(rules.game_points, games).chain([rules.series_points])
}

/// What a team wins with its `own` pins in each game and in the series.
pub(super) fn points(own: &[u64], opponent: &[u64], rules: &Rules) -> Vec<Points> {
    let share = |((own, opponent), stake): ((&u64, &u64), Points)| match own.cmp(opponent) {
        Ordering::Greater => stake,
        Ordering::Equal => stake.half(),
        Ordering::Less => Points::ZERO,
    };
    own.iter().zip(opponent).zip(stakes(own.len() - 1, rules)).map(share).collect()
}
