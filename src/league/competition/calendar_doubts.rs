//! Warnings about the order of the nights, and about weeks that are missing or are there twice.

use std::collections::HashMap;

use super::draft::NightDraft;
use super::league::SortedSeason;
use super::lineup::Lineup;
use super::placing::PlacedRow;
use super::row::Remarks;
use super::row::{LeagueRow, RowId};
use super::rules::LeagueRules;
use super::warning::MatchWarning;
use crate::diagnostic::Problem;
use crate::league::calendar::OrderDoubt;
use crate::league::page::{PageId, SeasonPage};
use crate::sheet::week_in_name;

pub(super) fn order(
    doubt: OrderDoubt,
    pages: &[SeasonPage],
    placed: &[PlacedRow],
    rows: &[LeagueRow],
) -> Option<(RowId, Problem)> {
    let (OrderDoubt::DayOrMonth([_, page])
    | OrderDoubt::FarApart([_, page])
    | OrderDoubt::NoDate(page)
    | OrderDoubt::SameWeek(page, _)) = doubt;
    let row = placed.iter().position(|own| own.page == Some(page))?;
    let (date, span) = (|page: usize| pages[page].date.clone().unwrap_or_default(), rows[row].span());
    let warning = match doubt {
        OrderDoubt::DayOrMonth(both) => MatchWarning::DayOrMonth { dates: both.map(date), span },
        OrderDoubt::FarApart(both) => MatchWarning::FarApart { dates: both.map(date), span },
        OrderDoubt::NoDate(page) => MatchWarning::NoDate { date: date(page), span },
        OrderDoubt::SameWeek(_, week) => MatchWarning::SameWeek { week, span },
    };
    Some((row, warning.into()))
}

/// Warns of each run of weeks with no rows between two weeks with games.
/// Scheduled weeks are reported as matches instead.
pub(super) fn missing_weeks(drafts: &[NightDraft], league: &SortedSeason, rules: &LeagueRules) -> Remarks {
    let mut remarks = Remarks::new();
    let (mut last, mut last_day, mut explained) = (None, None, Vec::new());
    for draft in drafts.iter().take_while(|draft| rules.last_week.is_none_or(|last| draft.night.week <= last)) {
        let week = draft.night.week;
        if !draft.night.is_bowled() {
            let has_matches = !draft.fixtures.is_empty()
                || draft.night.lineups.iter().filter(|lineup| lineup.is_placed()).count() > 1;
            explained.extend((draft.is_free || has_matches).then_some(week));
            continue;
        }
        let mut missing = (last.replace(week).unwrap_or(week) + 1..week).filter(|week| !explained.contains(week));
        if let Some(first) = missing.next().filter(|_| draft.is_numbered) {
            let (row, last) = (draft.night.lineups[0].first_row, missing.next_back().unwrap_or(first));
            remarks.push((row, MatchWarning::MissingWeeks { first, last, span: league.rows[row].span() }.into()));
        }
        // A schedule with no dates cannot say whether a gap between two dates is one of its weeks.
        let days = draft.day.zip(
            last_day.replace((draft.day, week)).and_then(|(day, before)| Some(day? + 7 * week.abs_diff(before) as i64)),
        );
        let needs_schedule = !draft.fixtures.is_empty() && !draft.night.lineups.iter().any(|lineup| lineup.is_placed());
        if !draft.is_numbered && needs_schedule && days.is_some_and(|(day, due)| day - due > 4) {
            let row = draft.night.lineups[0].first_row;
            remarks.push((row, MatchWarning::DateGap { week, span: league.rows[row].span() }.into()));
        }
        explained.clear();
    }
    remarks
}

/// Warns of a team's second match in one week, if other nights lie between the two or its sheet is named after another
/// week. That happens when a copied sheet keeps its title, or a second half counts from 1 again.
pub(super) fn week_twice(
    drafts: &[NightDraft],
    league: &SortedSeason,
    placed: &[PlacedRow],
    pages: &[SeasonPage],
    night_of: &HashMap<PageId, usize>,
) -> Option<(RowId, Problem)> {
    let page = |lineup: &Lineup| placed[lineup.first_row].page.map(|page| &pages[page]);
    drafts.iter().enumerate().filter(|(_, draft)| draft.is_numbered).find_map(|(index, draft)| {
        let mut firsts = HashMap::new();
        let mut bowled = draft.night.lineups.iter().filter(|lineup| lineup.has_bowled());
        let (first, second) = bowled.find_map(|own| Some((firsts.insert(own.team?, own)?, own)))?;
        let [one, other] = [page(first)?, page(second)?];
        let is_named_otherwise = |page: &SeasonPage| {
            let sheet = &page.place.sheet;
            week_in_name(sheet.worksheet.as_deref().unwrap_or(&sheet.file_stem()))
                .is_some_and(|week| week != draft.night.week)
        };
        let is_of_other_night = |own: &PlacedRow| {
            own.bowler.and(own.page).and_then(|page| night_of.get(&page)).is_some_and(|&night| night != index)
        };
        let is_settled = (one.day.is_some() && one.day == other.day) || draft.times_scheduled(first.team?) > 1;
        let is_apart = || placed[first.first_row..second.first_row].iter().any(is_of_other_night);
        let (row, place) = (second.first_row, league.rows[first.first_row].place().to_string());
        let warning = MatchWarning::WeekTwice {
            team: league.team_name(first),
            week: draft.night.week,
            place,
            span: league.rows[row].span(),
        };
        (!is_settled && (is_named_otherwise(one) || is_named_otherwise(other) || is_apart()))
            .then(|| (row, warning.into()))
    })
}
