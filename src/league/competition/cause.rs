//! The likely cause of a wrong figure, and the calculation of the right one.

use std::fmt::{self, Display};

use thiserror::Error;

use super::average::{Average, AverageHistory, Hundredths, Pinfall};
use super::rules::{Blind, Handicapping};
use crate::diagnostic::{Advice, LeagueSetting, Setting, count, join_with};

#[derive(Clone, Copy, Debug, Error, PartialEq)]
pub(crate) enum FigureCause {
    #[error("it looks rounded up")]
    RoundedUp,
    #[error("it looks like last week's figure")]
    LastWeek,
    #[error("two digits look swapped")]
    Swapped,
    #[error("a blind score seems to have been counted in the average")]
    BlindCounted,
    #[error("missed games seem to have been counted as 0")]
    ZeroCounted,
    #[error("this night's games seem to have been counted already")]
    TonightCounted,
    #[error("the entering average seems to have been used for too long")]
    StillEntering,
    #[error("the entering average seems to have been replaced too soon")]
    TooSoon,
    #[error("it seems to have been worked out from the blind score, and not from the average")]
    OfBlindScore,
    #[error("nothing seems to have been taken off the average")]
    NoPenalty,
    #[error("the handicap seems to have been left out")]
    Scratch,
    #[error("it looks like the opponent's")]
    Opponents,
    #[error("a tie splits the points")]
    Tie,
}

/// The likely causes of a mistake, and what would fix it. It displays as the end of a help message.
#[derive(Clone, Debug, Default)]
pub(crate) struct CauseAdvice {
    pub(super) causes: Vec<FigureCause>,
    /// How many later averages are wrong by the same number of pins.
    pub(super) repeats: usize,
    pub(super) other_rules: Option<OtherRules>,
}

/// Other rules, under which many of the mistakes would be right.
#[derive(Clone, Debug)]
pub(super) struct OtherRules {
    pub(super) setting: LeagueSetting,
    pub(super) others: usize,
    /// Whether these rules accept the written averages unchecked, as is needed when weeks are missing.
    pub(super) accepts_written_averages: bool,
}

impl OtherRules {
    pub(super) fn advice(&self) -> Advice {
        let purpose = match self.others {
            _ if self.accepts_written_averages => "to take the written averages on trust".to_owned(),
            0 => "if it is right".to_owned(),
            others => format!("if this and {} are right", count(others, "more figure")),
        };
        Advice::new(purpose, [Setting::League(self.setting.clone())])
    }
}

impl CauseAdvice {
    /// Keeps the first two causes that fit, since more would not help.
    pub(super) fn of(tried: impl IntoIterator<Item = (FigureCause, bool)>) -> Self {
        let causes = tried.into_iter().filter(|&(_, fits)| fits).map(|(cause, _)| cause).take(2).collect();
        Self { causes, ..Self::default() }
    }
}

impl Display for CauseAdvice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.other_rules {
            Some(OtherRules { others, accepts_written_averages: true, .. }) => {
                return write!(
                    f,
                    "; {} differ too, as if weeks were missing: add those",
                    count(*others, "more figure")
                );
            }
            Some(_) => return Ok(()),
            None => {}
        }
        if !self.causes.is_empty() {
            write!(f, "; {}", join_with("or", &self.causes))?;
        }
        if self.repeats > 0 {
            write!(
                f,
                "; the difference in pins is the same in {}, so an earlier game may be mistyped or missing",
                count(self.repeats, "later week")
            )?;
        }
        Ok(())
    }
}

/// The averages that a secretary may have used instead of the current one, each with its cause.
pub(super) fn other_averages(before: &AverageHistory, tonight: Pinfall) -> impl Iterator<Item = (FigureCause, u64)> {
    let if_absent = |games: Pinfall| games.average().filter(|_| before.blinds.games > 0);
    let is_entering_over = before.last_average.is_some();
    let averages = [
        (FigureCause::BlindCounted, if_absent(before.bowled.and(before.blinds))),
        (FigureCause::LastWeek, before.last_average),
        (
            FigureCause::StillEntering,
            before.entering.filter(|_| is_entering_over && before.entering != before.last_average),
        ),
        (FigureCause::TooSoon, before.entering.and(before.bowled.average())),
        (FigureCause::ZeroCounted, if_absent(before.bowled.and(Pinfall { pins: 0, ..before.blinds }))),
        (FigureCause::TonightCounted, before.bowled.and(tonight).average().filter(|_| tonight.games > 0)),
    ];
    averages.into_iter().filter_map(|(cause, average)| Some((cause, average?)))
}

/// Whether two neighbouring digits have changed places, as in 54 and 45, or 60 and 6.
pub(super) fn is_swap(written: u64, right: u64) -> bool {
    let width = written.max(right).to_string().len();
    let [written, right] = [written, right].map(|number| format!("{number:0width$}"));
    strsim::osa_distance(&written, &right) == 1 && strsim::levenshtein(&written, &right) == 2
}

/// How a handicap or a blind score comes from an average. It displays as that calculation.
#[derive(Clone, Debug)]
pub(crate) enum HandicapWorking {
    /// With the entering average.
    Handicap(Handicapping, Average, Option<u64>),
    Blind(Blind, Average),
    /// The bowlers' handicaps.
    Team(Vec<u64>),
}

impl Display for HandicapWorking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Handicap(Handicapping::Percent(rule), average, _) if average.value() >= rule.base => {
                write!(f, "an average of {} reaches the base of {}, and gets none", average.value(), rule.base)
            }
            Self::Handicap(Handicapping::Percent(rule), average, _) => {
                let exact = Hundredths(rule.hundredths_at(average.value()));
                write!(f, "{}% of ({} - {}) is {exact}", rule.percent, rule.base, average.value())
            }
            Self::Handicap(rule, average, entering) => {
                write!(
                    f,
                    "the house rules give {} for an average of {}",
                    rule.at(average.value(), *entering).unwrap_or(0),
                    average.value()
                )
            }
            Self::Blind(_, Average::Vacancy(score)) => write!(f, "a vacancy scores {score}"),
            Self::Blind(rule @ Blind::AverageLess(pins), average) => {
                write!(f, "the average of {} less {pins} is {}", average.value(), rule.at(average.value()))
            }
            Self::Blind(rule, average) => {
                write!(f, "the house rules give {} for an average of {}", rule.at(average.value()), average.value())
            }
            Self::Team(handicaps) => write!(f, "the bowlers' handicaps are {}", join_with("and", handicaps)),
        }
    }
}
