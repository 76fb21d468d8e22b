//! A bowler's written average, handicap and blind scores.

use std::ops::RangeInclusive;

use super::Auditor;
use crate::league::competition::average::{Average, Pinfall};
use crate::league::competition::cause::{Cause, Diagnosis, Working, is_swap, other_averages};
use crate::league::competition::error::SeasonError;
use crate::league::competition::play::{PlayedLine, Season};
use crate::league::competition::rules::Handicapping;
use crate::league::competition::schedule::RowId;
use crate::league::competition::written::Written;
use crate::sheet::{Play, Unbowled};

/// What the sheets mean by `Avg`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum AverageColumn {
    InForce,
    Tonight,
    ToDate,
}

impl AverageColumn {
    /// The meaning that most averages bear out, where more than half do. One more may be a slip.
    pub(super) fn of(season: &Season<'_>) -> Self {
        let telling: Vec<_> = lines(season)
            .filter(|line| {
                line.line.average.is_some() && !matches!(line.average, Average::OnTrust(_) | Average::Vacancy(_))
            })
            .collect();
        let agreeing = |column: Self| {
            let agrees =
                |line: &&&PlayedLine<'_>| line.line.average.is_some_and(|written| column.allows(line, written.value));
            telling.iter().filter(agrees).count()
        };
        let best = [Self::ToDate, Self::Tonight, Self::InForce].into_iter().max_by_key(|&column| agreeing(column));
        best.filter(|&best| agreeing(best) > agreeing(Self::InForce) + 1 && 2 * agreeing(best) > telling.len())
            .unwrap_or(Self::InForce)
    }

    fn average(self, line: &PlayedLine<'_>) -> Average {
        let tonight = Pinfall::of(line.line.scores());
        match self {
            Self::InForce => line.average,
            Self::Tonight => Average::Tonight(tonight),
            Self::ToDate => Average::ToDate(line.before.bowled.and(tonight)),
        }
    }

    /// An average that no handicap comes from may be rounded either way.
    fn allows(self, line: &PlayedLine<'_>, written: u64) -> bool {
        let average = self.average(line);
        let games = average.pinfall().filter(|_| self != Self::InForce);
        written == average.value() || games.is_some_and(|games| games.rounded_up().is_none_or(|up| up == written))
    }
}

pub(super) fn has_series_handicaps(season: &Season<'_>) -> bool {
    let telling = || {
        lines(season)
            .filter(|line| line.handicap > 0 && line.line.games.len() > 1)
            .filter_map(|line| Some((line, line.line.handicap?.value)))
    };
    let for_series = telling().filter(|(line, written)| *written == line.handicap * line.line.games.len() as u64);
    2 * for_series.count() > telling().count().max(2)
}

fn lines<'s, 'a>(season: &'s Season<'a>) -> impl Iterator<Item = &'s PlayedLine<'a>> {
    season.nights.iter().flat_map(|night| &night.teams).flat_map(|team| &team.lines)
}

/// A bowler's averages that are all out by the same pins, as after one mistyped game.
pub(super) struct Drift {
    pins: RangeInclusive<i64>,
    /// The slip that told of the first, by its place among all.
    slip: usize,
}

/// What a figure of a row comes to.
enum Check {
    Right,
    /// Wrong through a slip that has been told.
    Follows,
    Wrong(RowId, Box<SeasonError>),
}

impl Check {
    fn and_then(self, next: impl FnOnce() -> Self) -> Self {
        if matches!(self, Self::Right) { next() } else { self }
    }
}

impl Auditor<'_> {
    /// False if a figure of the line is wrong, or cannot be known.
    pub(super) fn bowler(&mut self, line: &PlayedLine<'_>) -> bool {
        if line.before.has_gap || line.lacks_average() {
            return false;
        }
        match self.average(line).and_then(|| self.handicap(line)).and_then(|| self.blind(line)) {
            Check::Right => return true,
            Check::Follows => {}
            Check::Wrong(row, slip) => {
                self.audit.slips.push((row, *slip));
                if line.line.games.iter().all(|game| game.play != Play::Unreadable) {
                    self.audit.explained.insert(row);
                }
            }
        }
        false
    }

    fn average(&mut self, line: &PlayedLine<'_>) -> Check {
        let Some((bowler, Written { value: written, row, span })) = line.line.bowler.zip(line.line.average) else {
            return Check::Right;
        };
        if self.averages.allows(line, written) {
            return Check::Right;
        }
        if as_totalled(line) == Some(written) {
            return Check::Follows;
        }
        let average = self.averages.average(line);
        let pins = average.pinfall().map(|games| {
            let lowest = (written * games.games) as i64 - games.pins as i64;
            lowest..=lowest + games.games as i64 - 1
        });
        if let Some((drift, pins)) = self.drifts.get_mut(&bowler).zip(pins.as_ref()) {
            drift.pins = *drift.pins.start().max(pins.start())..=*drift.pins.end().min(pins.end());
            if let Some(diagnosis) = self.audit.slips[drift.slip].1.diagnosis().filter(|_| !drift.pins.is_empty()) {
                diagnosis.repeats += 1;
                return Check::Follows;
            }
        }
        let is_rounded = average.pinfall().and_then(Pinfall::rounded_up) == Some(written);
        let diagnosis = diagnose(line, written, average.value(), Some, [(Cause::RoundedUp, is_rounded)]);
        match pins.filter(|_| diagnosis.causes.is_empty()) {
            Some(pins) => self.drifts.insert(bowler, Drift { pins, slip: self.audit.slips.len() }),
            None => self.drifts.remove(&bowler),
        };
        Check::Wrong(
            row,
            Box::new(SeasonError::WrongAverage {
                name: self.schedule.bowler_name(line.line),
                written,
                average,
                diagnosis,
                span,
            }),
        )
    }

    fn handicap(&self, line: &PlayedLine<'_>) -> Check {
        let rule = &self.rules.handicap;
        let games = if self.has_series_handicaps { line.line.games.len() as u64 } else { 1 };
        let at = |average| Some(rule.at(average)? * games);
        let Some((right, Written { value: written, row, span })) = at(line.average.value()).zip(line.line.handicap)
        else {
            return Check::Right;
        };
        if written == right {
            return Check::Right;
        }
        if as_totalled(line).and_then(at) == Some(written) {
            return Check::Follows;
        }
        let has_fraction = matches!(rule, Handicapping::Percent(rule) if rule.base.saturating_sub(line.average.value()) * rule.percent % 100 > 0);
        let of_rounded = line.average.pinfall().and_then(Pinfall::rounded_up).and_then(at);
        let of_blind = at(self.rules.blind.at(line.average.value())).filter(|_| line.line.scores().next().is_none());
        let own_causes = [
            (Cause::RoundedUp, (has_fraction && written == right + games) || of_rounded == Some(written)),
            (Cause::OfBlindScore, of_blind == Some(written)),
        ];
        let diagnosis = diagnose(line, written, right, at, own_causes);
        let working = Working::Handicap(rule.clone(), line.average);
        Check::Wrong(
            row,
            Box::new(SeasonError::WrongHandicap {
                name: self.schedule.bowler_name(line.line),
                written,
                right,
                working,
                diagnosis,
                span,
            }),
        )
    }

    fn blind(&self, line: &PlayedLine<'_>) -> Check {
        let rule = &self.rules.blind;
        for game in &line.line.games {
            let Play::Unbowled(Unbowled { score: Some(written), .. }) = game.play else { continue };
            let (right, average) = (line.pins_in(game, self.rules), line.average_in(game, self.rules));
            if written == right {
                continue;
            }
            if as_totalled(line).map(|average| rule.at(average)) == Some(written) {
                return Check::Follows;
            }
            let diagnosis = diagnose(
                line,
                written,
                right,
                |average| Some(rule.at(average)),
                [(Cause::NoPenalty, written == average.value())],
            );
            let (name, working) = (self.schedule.bowler_name(line.line), Working::Blind(rule.clone(), average));
            return Check::Wrong(
                game.row,
                Box::new(SeasonError::WrongBlind { name, written, right, working, diagnosis, span: game.span }),
            );
        }
        Check::Right
    }
}

/// The average by the totals that the sheets have, if one of those was wrong.
fn as_totalled(line: &PlayedLine<'_>) -> Option<u64> {
    let Average::Earlier(games) = line.average else { return None };
    Pinfall { pins: games.pins.checked_add_signed(line.before.excess).filter(|_| line.before.excess != 0)?, ..games }
        .average()
}

/// The causes of a figure that comes `from` an average: its `own`, or that it was taken from another average.
fn diagnose<const N: usize>(
    line: &PlayedLine<'_>,
    written: u64,
    right: u64,
    from: impl Fn(u64) -> Option<u64>,
    own: [(Cause, bool); N],
) -> Diagnosis {
    let others = other_averages(&line.before, Pinfall::of(line.line.scores()))
        .map(|(cause, average)| (cause, from(average) == Some(written)));
    Diagnosis::of([(Cause::Swapped, is_swap(written, right))].into_iter().chain(own).chain(others))
}
