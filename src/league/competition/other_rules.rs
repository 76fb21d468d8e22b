//! Many mistakes of one kind often mean that the league plays by another rule. A rule is tested before it is suggested.

use std::collections::HashSet;

use super::audit::SeasonAudit;
use super::average::Average;
use super::cause::{HandicapWorking, OtherRules};
use super::error::{LeagueFigure, SeasonError};
use super::league::SortedSeason;
use super::points::Points;
use super::rules::{Blind, Handicapping, LeagueRules, MOST_GAMES, USUAL_POINTS};
use crate::diagnostic::LeagueSetting;
use crate::league::Handicap;

/// Fewer mistakes than this may agree by chance.
const FEWEST: usize = 3;
/// This many mistakes are enough to guess a rule from.
const SAMPLE: usize = 20;
/// If this many games are required, no average is ever established.
const NEVER: u64 = MOST_GAMES;

/// Replaces all the mistakes that other rules would fix with a single one, which names those rules.
pub(super) fn explain(audit: &mut SeasonAudit, league: &SortedSeason, rules: &LeagueRules) {
    let lacks_rule = rules.bowler_points == [Points::ZERO; 2];
    for figure in [
        LeagueFigure::Average,
        LeagueFigure::Handicap,
        LeagueFigure::Blind,
        LeagueFigure::OwnPoints,
        LeagueFigure::Points,
    ] {
        let wrong =
            |audit: &SeasonAudit| audit.mistakes.iter().filter(|(_, mistake)| mistake.figure() == Some(figure)).count();
        let fewest = match figure {
            LeagueFigure::OwnPoints if lacks_rule => 1,
            // A first night may have only one match.
            LeagueFigure::Points
                if rules.points == USUAL_POINTS
                    && audit.mistakes.iter().any(|(_, mistake)| is_greater_win(mistake)) =>
            {
                1
            }
            _ => FEWEST,
        };
        if wrong(audit) < fewest {
            continue;
        }
        let mistakes: Vec<_> = audit
            .mistakes
            .iter()
            .map(|(_, mistake)| mistake)
            .filter(|mistake| mistake.figure() == Some(figure))
            .take(SAMPLE)
            .collect();
        let tried = candidates(figure, &mistakes, league, rules)
            .into_iter()
            .map(|(setting, rules)| (SeasonAudit::of(league, &rules).1, setting, rules.establish == NEVER));
        // Accepting all written figures fixes every mistake, so it is the last choice.
        let mending =
            tried.filter(|(other, ..)| 4 * wrong(other) <= wrong(audit) && other.mistakes.len() < audit.mistakes.len());
        let Some((other, setting, accepts_written_averages)) =
            mending.min_by_key(|(other, _, accepts_written_averages)| (*accepts_written_averages, wrong(other)))
        else {
            continue;
        };

        let remaining: HashSet<_> = other.mistakes.iter().map(|(row, _)| *row).collect();
        let is_mended = |(row, mistake): &(usize, SeasonError)| mistake.figure().is_some() && !remaining.contains(row);
        let Some(first) =
            audit.mistakes.iter().position(|mistake| is_mended(mistake) && mistake.1.figure() == Some(figure))
        else {
            continue;
        };
        let (row, mut mistake) = audit.mistakes.remove(first);
        let others = audit.mistakes.extract_if(.., |mistake| is_mended(mistake)).count();
        if let Some(diagnosis) = mistake.diagnosis() {
            diagnosis.other_rules = Some(OtherRules { setting, others, accepts_written_averages });
        }
        audit.mistakes.push((row, mistake));
    }
    if lacks_rule {
        ask_for_own_points(audit);
    }
}

/// Whether a win is written as more points than the rules give for it.
fn is_greater_win(mistake: &SeasonError) -> bool {
    matches!(mistake, SeasonError::WrongPoints { written, right, .. } if written > right && *right > Points::ZERO)
}

/// If no rule gives bowlers points, merges the mistakes in them into one finding, which names the rule or asks for it.
fn ask_for_own_points(audit: &mut SeasonAudit) {
    let mut mistakes: Vec<_> =
        audit.mistakes.extract_if(.., |(_, mistake)| mistake.figure() == Some(LeagueFigure::OwnPoints)).collect();
    let names_rule =
        mistakes.last_mut().and_then(|(_, mistake)| mistake.diagnosis()).is_some_and(|own| own.other_rules.is_some());
    match mistakes.first() {
        _ if names_rule => audit.mistakes.extend(mistakes.pop()),
        Some(&(row, SeasonError::WrongOwnPoints { span, .. })) => {
            audit.mistakes.push((row, SeasonError::OwnPoints { span }))
        }
        _ => {}
    }
}

/// Other rules for a figure, each with the setting that gives it.
fn candidates(
    figure: LeagueFigure,
    mistakes: &[&SeasonError],
    league: &SortedSeason,
    rules: &LeagueRules,
) -> Vec<(LeagueSetting, LeagueRules)> {
    let same = || rules.clone();
    match figure {
        LeagueFigure::Average => {
            let lacks_weeks = league.nights.iter().zip(1..).any(|(night, week)| night.week != week);
            let is_mostly_wrong =
                2 * mistakes.len() > league.lines().take(2 * SAMPLE).filter(|line| line.average.is_some()).count();
            let never = (lacks_weeks || is_mostly_wrong && league.nights.len() < 3).then_some(NEVER);
            let games = [3, 4, 6, 8, 9, 12, 15, 18, 21].into_iter().chain(never);
            games.map(|establish| (LeagueSetting::Establish(establish), LeagueRules { establish, ..same() })).collect()
        }
        LeagueFigure::Handicap => {
            let all = (50..=100)
                .step_by(5)
                .flat_map(|percent| (150..=300).step_by(5).map(move |base| Handicap { percent, base }));
            let gives = |rule: &Handicap, mistake: &SeasonError| match mistake {
                SeasonError::WrongHandicap { written, working: HandicapWorking::Handicap(_, average, _), .. } => {
                    written.split(['.', ',']).next().and_then(|whole| whole.parse().ok())
                        == Some(rule.at(average.value()))
                }
                _ => false,
            };
            let fitting =
                all.filter(|rule| 2 * mistakes.iter().filter(|mistake| gives(rule, mistake)).count() > mistakes.len());
            fitting
                .take(FEWEST)
                .map(|rule| {
                    (
                        LeagueSetting::Handicap(Some([rule.percent, rule.base])),
                        LeagueRules { handicap: Handicapping::Percent(rule), ..same() },
                    )
                })
                .collect()
        }
        LeagueFigure::Blind => {
            let rule = |mistake: &&SeasonError| match **mistake {
                SeasonError::WrongBlind {
                    written: vacancy,
                    working: HandicapWorking::Blind(_, Average::Vacancy(_)),
                    ..
                } => Some((LeagueSetting::Vacancy(Some(vacancy)), LeagueRules { vacancy: Some(vacancy), ..same() })),
                SeasonError::WrongBlind { written, working: HandicapWorking::Blind(_, average), .. } => {
                    let pins = average.value().checked_sub(written)?;
                    Some((LeagueSetting::Blind(pins), LeagueRules { blind: Blind::AverageLess(pins), ..same() }))
                }
                _ => None,
            };
            mistakes.iter().take(FEWEST).filter_map(rule).collect()
        }
        LeagueFigure::OwnPoints => own_points(rules).collect(),
        LeagueFigure::Points => {
            let all = (1..=5).flat_map(|game| (0..=5).map(move |series| [game, series].map(Points::whole)));
            let of_teams = all.map(|points| {
                (LeagueSetting::Points(points.map(|own| own.to_string())), LeagueRules { points, ..same() })
            });
            let byes = [0, 5, 15, 20].map(|bye| (LeagueSetting::Bye(bye), LeagueRules { bye, ..same() }));
            of_teams.chain(own_points(rules)).chain(byes).collect()
        }
    }
}

fn own_points(rules: &LeagueRules) -> impl Iterator<Item = (LeagueSetting, LeagueRules)> {
    let stakes = [Points::ZERO, Points::whole(1), Points::whole(2), Points::whole(3), Points::whole(1).half()];
    let all = stakes.into_iter().flat_map(move |game| stakes.map(|series| [game, series])).skip(1);
    all.map(|points| {
        (
            LeagueSetting::BowlerPoints(Some(points.map(|own| own.to_string()))),
            LeagueRules { bowler_points: points, ..rules.clone() },
        )
    })
}
