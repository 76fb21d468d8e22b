//! Finds the week of the schedule for games that have only a date.

use std::collections::{HashMap, HashSet};

use super::dates::{DayNumber, DayReading, WEEK};
use super::names::NameId;
use super::page::{PageKind, SeasonPage};

/// No schedule has more rows than this.
const MOST_PLANS: usize = 200;

/// Gives each row of a schedule a week, and then gives that week to the games that match the row.
pub(super) fn number(pages: &mut [SeasonPage], days: &DayReading) {
    let mut week = 0;
    for page in pages.iter_mut().filter(|page| page.kind == PageKind::Matches) {
        week = *page.week.get_or_insert(week + 1);
    }
    let numbered = pages.iter().zip(days).rev().filter(|(page, _)| page.kind != PageKind::NoMatches);
    let weeks: HashMap<_, _> = numbered.filter_map(|(page, day)| day.zip(page.week)).collect();
    let mut have_bowled = HashSet::new();
    for (page, day) in pages.iter_mut().zip(days).filter(|(page, _)| page.kind == PageKind::Games) {
        page.week = page.week.or_else(|| weeks.get(day.as_ref()?).copied());
        have_bowled.extend(page.teams().map(|team| (page.week, team)));
    }
    let plans = (0..pages.len()).filter(|&page| pages[page].kind == PageKind::Matches);
    let plans: Vec<_> = plans.filter_map(|page| Some((page, days[page]?))).take(MOST_PLANS).collect();
    for id in 0..pages.len() {
        let Some(day) = days[id].filter(|_| pages[id].kind == PageKind::Games && pages[id].week.is_none()) else {
            continue;
        };
        let teams: HashSet<_> = pages[id].teams().collect();
        let is_open = |plan: &SeasonPage| teams.iter().all(|&team| !have_bowled.contains(&(plan.week, team)));
        let open = plans.iter().map(|&(plan, own)| (&pages[plan], own)).filter(|(plan, _)| is_open(plan));
        let best = open.filter_map(|(plan, own)| Some((fit(plan, &teams, day - own)?, plan.week))).min();
        pages[id].week = best.and_then(|(_, week)| week);
        have_bowled.extend(teams.into_iter().map(|team| (pages[id].week, team)));
    }
}

/// How badly a plan fits some `teams` that bowled `late` days after it. `None` if it does not fit at all.
///
/// Teams that were to meet each other may bowl their match at any time. A team alone must bowl within about a week.
fn fit(plan: &SeasonPage, teams: &HashSet<NameId>, late: DayNumber) -> Option<(bool, bool, u64)> {
    let paired = plan.matches.iter().filter(|both| both.iter().all(|team| teams.contains(team))).flatten();
    let were_to_meet = !teams.is_empty() && paired.collect::<HashSet<_>>().len() == teams.len();
    let (days, is_whole_night) = (late.unsigned_abs(), teams.len() >= 2 * plan.matches.len());
    let reach = if teams.is_empty() { WEEK / 2 + 1 } else { WEEK };
    let is_make_up = were_to_meet && !is_whole_night;
    (is_make_up || days < reach).then_some((!were_to_meet, days >= WEEK && late < 0, days))
}
