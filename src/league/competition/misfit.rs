//! Many slips of one kind have one cause: the league plays by another rule. Rules are tried before they are offered.

use std::collections::HashSet;

use super::audit::Audit;
use super::average::Average;
use super::cause::{Misfit, Working};
use super::error::{Figure, SeasonError};
use super::points::Points;
use super::rules::{Blind, Handicapping, MOST_GAMES, Rules};
use super::schedule::Schedule;
use crate::league::Handicap;

/// Fewer slips than this may agree by chance.
const FEWEST: usize = 3;
/// So many slips are enough to guess a rule from.
const SAMPLE: usize = 20;
/// With this, no average is ever established.
const NEVER: u64 = MOST_GAMES;

/// Leaves one slip for all those that other rules would mend, and has it name those rules.
pub(super) fn explain(audit: &mut Audit, schedule: &Schedule, rules: &Rules) {
    for figure in [Figure::Average, Figure::Handicap, Figure::Blind, Figure::Points] {
        let wrong = |audit: &Audit| audit.slips.iter().filter(|(_, slip)| slip.figure() == Some(figure)).count();
        if wrong(audit) < FEWEST {
            continue;
        }
        let slips: Vec<_> = audit
            .slips
            .iter()
            .map(|(_, slip)| slip)
            .filter(|slip| slip.figure() == Some(figure))
            .take(SAMPLE)
            .collect();
        let tried = candidates(figure, &slips, schedule, rules)
            .into_iter()
            .map(|(options, rules)| (Audit::of(schedule, &rules).1, options, rules.establish == NEVER));
        // Taking all on trust mends every slip, and so comes last.
        let mending =
            tried.filter(|(other, ..)| 4 * wrong(other) <= wrong(audit) && other.slips.len() < audit.slips.len());
        let Some((other, options, is_on_trust)) =
            mending.min_by_key(|(other, _, is_on_trust)| (*is_on_trust, wrong(other)))
        else {
            continue;
        };

        let remaining: HashSet<_> = other.slips.iter().map(|(row, _)| *row).collect();
        let is_mended = |(row, slip): &(usize, SeasonError)| slip.figure().is_some() && !remaining.contains(row);
        let Some(first) = audit.slips.iter().position(|slip| is_mended(slip) && slip.1.figure() == Some(figure)) else {
            continue;
        };
        let (row, mut slip) = audit.slips.remove(first);
        let others = audit.slips.extract_if(.., |slip| is_mended(slip)).count();
        if let Some(diagnosis) = slip.diagnosis() {
            diagnosis.misfit = Some(Misfit { options, others, is_on_trust });
        }
        audit.slips.push((row, slip));
    }
}

/// Other rules for a figure, each with the options that give it.
fn candidates(figure: Figure, slips: &[&SeasonError], schedule: &Schedule, rules: &Rules) -> Vec<(String, Rules)> {
    let same = || rules.clone();
    match figure {
        Figure::Average => {
            let lacks_weeks = schedule.nights.iter().zip(1..).any(|(night, week)| night.week != week);
            let is_mostly_wrong =
                2 * slips.len() > schedule.lines().take(2 * SAMPLE).filter(|line| line.average.is_some()).count();
            let never = (lacks_weeks || is_mostly_wrong && schedule.nights.len() < 3).then_some(NEVER);
            let games = [3, 4, 6, 8, 9, 12, 15, 18, 21].into_iter().chain(never);
            games.map(|establish| (format!("--establish {establish}"), Rules { establish, ..same() })).collect()
        }
        Figure::Handicap => {
            let all = (50..=100)
                .step_by(5)
                .flat_map(|percent| (150..=300).step_by(5).map(move |base| Handicap { percent, base }));
            let gives = |rule: &Handicap, slip: &SeasonError| match slip {
                SeasonError::WrongHandicap { written, working: Working::Handicap(_, average), .. } => {
                    rule.at(average.value()) == *written
                }
                _ => false,
            };
            let fitting = all.filter(|rule| 2 * slips.iter().filter(|slip| gives(rule, slip)).count() > slips.len());
            fitting
                .take(FEWEST)
                .map(|rule| {
                    (
                        format!("--handicap {} --base {}", rule.percent, rule.base),
                        Rules { handicap: Handicapping::Percent(rule), ..same() },
                    )
                })
                .collect()
        }
        Figure::Blind => {
            let rule = |slip: &&SeasonError| match **slip {
                SeasonError::WrongBlind {
                    written: vacancy, working: Working::Blind(_, Average::Vacancy(_)), ..
                } => Some((format!("--vacancy {vacancy}"), Rules { vacancy, ..same() })),
                SeasonError::WrongBlind { written, working: Working::Blind(_, average), .. } => {
                    let pins = average.value().checked_sub(written)?;
                    Some((format!("--blind {pins}"), Rules { blind: Blind::AverageLess(pins), ..same() }))
                }
                _ => None,
            };
            slips.iter().take(FEWEST).filter_map(rule).collect()
        }
        Figure::Points => {
            let all = (1..=5).flat_map(|game| (0..=5).map(move |series| (game, series)));
            all.map(|(game, series)| {
                (
                    format!("--points {game},{series}"),
                    Rules { game_points: Points::whole(game), series_points: Points::whole(series), ..same() },
                )
            })
            .collect()
        }
    }
}
