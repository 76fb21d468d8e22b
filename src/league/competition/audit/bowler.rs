//! A bowler's written average, handicap and blind scores.

use std::ops::RangeInclusive;

use super::Auditor;
use crate::league::competition::average::{Average, AverageHistory, Pinfall};
use crate::league::competition::cause::{CauseAdvice, FigureCause, HandicapWorking, is_swap, other_averages};
use crate::league::competition::error::SeasonError;
use crate::league::competition::play::{PlayedLine, PlayedSeason};
use crate::league::competition::row::RowId;
use crate::league::competition::rules::Handicapping;
use crate::league::competition::written::WrittenNumber;
use crate::league::names::NameId;
use crate::sheet::{Absence, Play};

/// What the sheets mean by `Avg`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum AverageColumn {
    Current,
    Tonight,
    ToDate,
}

impl AverageColumn {
    /// The meaning that fits more than half of the averages. It must fit at least two more than `InForce` does,
    /// since one could be a mistake.
    pub(super) fn of(season: &PlayedSeason<'_>) -> Self {
        let convincing: Vec<_> = lines(season)
            .filter(|line| {
                line.line.average.is_some() && !matches!(line.average, Average::OnTrust(_) | Average::Vacancy(_))
            })
            .collect();
        let agreeing = |column: Self| {
            let agrees =
                |line: &&&PlayedLine<'_>| line.line.average.is_some_and(|written| column.allows(line, written.value));
            convincing.iter().filter(agrees).count()
        };
        let best = [Self::ToDate, Self::Tonight, Self::Current].into_iter().max_by_key(|&column| agreeing(column));
        best.filter(|&best| agreeing(best) > agreeing(Self::Current) + 1 && 2 * agreeing(best) > convincing.len())
            .unwrap_or(Self::Current)
    }

    fn average(self, line: &PlayedLine<'_>) -> Average {
        let tonight = Pinfall::of(line.line.scores());
        match self {
            Self::Current => line.average,
            Self::Tonight => Average::Tonight(tonight),
            Self::ToDate => Average::ToDate(line.before.bowled.and(tonight)),
        }
    }

    /// Whether `written` is acceptable. An average that is not used for a handicap may be rounded up or down.
    fn allows(self, line: &PlayedLine<'_>, written: u64) -> bool {
        let average = self.average(line);
        let games = average.pinfall().filter(|_| self != Self::Current);
        written == average.value() || games.is_some_and(|games| games.rounded_up().is_none_or(|up| up == written))
    }
}

pub(super) fn has_series_handicaps(season: &PlayedSeason<'_>) -> bool {
    let convincing = || {
        lines(season)
            .filter(|line| line.handicap > Some(0) && line.line.games.len() > 1)
            .filter_map(|line| Some((line, line.line.handicap()?.value)))
    };
    let for_series =
        convincing().filter(|(line, written)| *written == line.handicap.unwrap_or(0) * line.line.games.len() as u64);
    2 * for_series.count() > convincing().count().max(2)
}

fn lines<'s, 'a>(season: &'s PlayedSeason<'a>) -> impl Iterator<Item = &'s PlayedLine<'a>> {
    season.nights.iter().flat_map(|night| &night.teams).flat_map(|team| &team.lines)
}

/// A run of one bowler's averages that are all wrong by the same number of pins, as after one mistyped game.
pub(super) struct Drift {
    pins: RangeInclusive<i64>,
    /// The index of the finding that reported the first one.
    mistake: usize,
}

/// The result of checking one figure of a row.
enum Check {
    Right,
    /// Wrong because of a mistake that is already reported.
    CausedByEarlierMistake,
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
        let is_known = line.before.unread == 0 || line.line.average.is_some();
        if !is_known || line.lacks_average() {
            return false;
        }
        match self.average(line).and_then(|| self.handicap(line)).and_then(|| self.blind(line)) {
            Check::Right => return line.before.unread == 0,
            Check::CausedByEarlierMistake => {}
            Check::Wrong(row, mistake) => {
                self.audit.mistakes.push((row, *mistake));
                if line.line.games.iter().all(|game| game.play != Play::Unreadable) {
                    self.audit.explained.insert(row);
                }
            }
        }
        false
    }

    fn average(&mut self, line: &PlayedLine<'_>) -> Check {
        let Some((bowler, figure @ WrittenNumber { value: written, row, span })) =
            line.line.bowler.zip(line.line.average)
        else {
            return Check::Right;
        };
        let average = self.averages.average(line);
        let pins = average.pinfall().map(|games| {
            let lowest = (written * games.games) as i64 - games.pins as i64;
            lowest..=lowest + games.games as i64 - 1
        });
        let drift = self.narrow_drift(bowler, pins.as_ref());
        if self.averages.allows(line, written) {
            return Check::Right;
        }
        if self.excused_averages(line).any(|average| average == written) {
            return Check::CausedByEarlierMistake;
        }
        if let Some(diagnosis) = drift.and_then(|mistake| self.audit.mistakes[mistake].1.diagnosis()) {
            diagnosis.repeats += 1;
            return Check::CausedByEarlierMistake;
        }
        let is_rounded = average.pinfall().and_then(Pinfall::rounded_up) == Some(written);
        let diagnosis = diagnose(line, written, average.value(), Some, [(FigureCause::RoundedUp, is_rounded)]);
        match pins.filter(|_| diagnosis.causes.is_empty()) {
            Some(pins) => self.drifts.insert(bowler, Drift { pins, mistake: self.audit.mistakes.len() }),
            None => self.drifts.remove(&bowler),
        };
        Check::Wrong(
            row,
            Box::new(SeasonError::WrongAverage {
                name: self.league.bowler_name(line.line),
                written: self.league.text(figure),
                average,
                diagnosis,
                span,
            }),
        )
    }

    /// The finding that reported a bowler's drift, if an average that is wrong by these `pins` fits that drift too.
    fn narrow_drift(&mut self, bowler: NameId, pins: Option<&RangeInclusive<i64>>) -> Option<usize> {
        let (drift, pins) = self.drifts.get_mut(&bowler).zip(pins)?;
        drift.pins = *drift.pins.start().max(pins.start())..=*drift.pins.end().min(pins.end());
        (!drift.pins.is_empty()).then_some(drift.mistake)
    }

    /// The averages that follow from a mistake that has been reported: a wrong total, or a name that is misspelt.
    fn excused_averages(&self, line: &PlayedLine<'_>) -> impl Iterator<Item = u64> {
        let AverageHistory { bowled, excess, .. } = line.before;
        let as_totalled =
            bowled.pins.checked_add_signed(excess).filter(|_| excess != 0).map(|pins| Pinfall { pins, ..bowled });
        let twin = line.line.bowler.and_then(|bowler| self.league.other_spellings.get(&bowler));
        let as_one = twin.map(|&twin| bowled.and(self.bowled[twin]));
        as_totalled.into_iter().chain(as_one).filter_map(Pinfall::average)
    }

    fn handicap(&self, line: &PlayedLine<'_>) -> Check {
        let rule = &self.rules.handicap;
        let games = if self.has_series_handicaps { line.line.games.len() as u64 } else { 1 };
        let at = |average| Some(rule.at(average, line.before.entering)? * games);
        let Some(right) = at(line.average.value()) else { return Check::Right };
        let Some(&figure @ WrittenNumber { value: written, row, span }) =
            line.line.handicaps.iter().find(|written| written.value != right)
        else {
            return Check::Right;
        };
        if self.excused_averages(line).any(|average| at(average) == Some(written)) {
            return Check::CausedByEarlierMistake;
        }
        let has_fraction = match rule {
            Handicapping::Percent(rule) => !rule.hundredths_at(line.average.value()).is_multiple_of(100),
            _ => false,
        };
        let of_rounded = line.average.pinfall().and_then(Pinfall::rounded_up).and_then(at);
        let of_blind = at(self.rules.blind.at(line.average.value())).filter(|_| line.line.scores().next().is_none());
        let own_causes = [
            (FigureCause::RoundedUp, (has_fraction && written == right + games) || of_rounded == Some(written)),
            (FigureCause::OfBlindScore, of_blind == Some(written)),
        ];
        let diagnosis = diagnose(line, written, right, at, own_causes);
        let working = HandicapWorking::Handicap(rule.clone(), line.average, line.before.entering);
        Check::Wrong(
            row,
            Box::new(SeasonError::WrongHandicap {
                name: self.league.bowler_name(line.line),
                written: self.league.text(figure),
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
            let Some(written) = game.written().filter(|_| game.play.absence() != Some(Absence::Forfeit)) else {
                continue;
            };
            let (right, average) = (line.pins_in(game, self.rules), line.average_in(game, self.rules));
            if written == right {
                continue;
            }
            if self.excused_averages(line).any(|average| rule.at(average) == written) {
                return Check::CausedByEarlierMistake;
            }
            let diagnosis = diagnose(
                line,
                written,
                right,
                |average| Some(rule.at(average)),
                [(FigureCause::NoPenalty, written == average.value())],
            );
            let (name, working) = (self.league.bowler_name(line.line), HandicapWorking::Blind(rule.clone(), average));
            return Check::Wrong(
                game.row,
                Box::new(SeasonError::WrongBlind { name, written, right, working, diagnosis, span: game.span }),
            );
        }
        Check::Right
    }
}

/// The likely causes of a wrong figure that comes `from` an average: its `own` causes, or use of the wrong average.
fn diagnose<const N: usize>(
    line: &PlayedLine<'_>,
    written: u64,
    right: u64,
    from: impl Fn(u64) -> Option<u64>,
    own: [(FigureCause, bool); N],
) -> CauseAdvice {
    let others = other_averages(&line.before, Pinfall::of(line.line.scores()))
        .map(|(cause, average)| (cause, from(average) == Some(written)));
    CauseAdvice::of([(FigureCause::Swapped, is_swap(written, right))].into_iter().chain(own).chain(others))
}
