//! What each column of totals makes of the handicap. A column keeps one meaning down the sheet.

use super::evidence::Evidence;
use crate::sheet::judge::{self, Verdict};
use crate::sheet::layout::{Basis, Body, Layout, Role, Totalling};
use crate::sheet::sum::Sum;
use crate::sheet::unit::Unit;
use crate::syntax::{grouped_number, number};

/// Gives each total beside a handicap the meaning that most of its rows bear out.
pub(super) fn find(evidence: &mut Evidence<'_>, layout: &Layout) {
    let Some(handicaps) = layout.handicap.filter(|_| layout.night_handicaps.is_empty()) else { return };
    let sample = evidence.sample;
    // Without a handicap, a row bears out every meaning.
    let telling = |&row| {
        let handicap = number(Unit::cell(row, handicaps).text).filter(|&pins| pins > 0)?;
        let Verdict::Entries(entries) = judge::row(row, layout, sample.options) else { return None };
        let mut games = Sum::default();
        entries.list.iter().for_each(|judged| games.add(judged.score(), None));
        games.is_known().then_some((row, games, handicap))
    };
    let rows: Vec<_> = sample.rows.iter().filter_map(telling).collect();
    let has_several_games = matches!(layout.body, Body::Games(_)) && layout.lone_score().is_none();
    for column in (0..evidence.columns.len()).filter(|&column| !layout.is_in_body(column)) {
        let role = evidence.columns[column].role;
        let is_spare = !layout.uses(column) && (role.is_score() || matches!(role, Role::Pinfall | Role::Unknown));
        let is_claim = has_several_games && layout.claims().any(|claim| claim == column);
        if !(is_spare || is_claim || role == Role::HandicapTotal) {
            continue;
        }
        let written: Vec<_> =
            rows.iter().filter_map(|row| Some((grouped_number(row.0.cell(column).text)?, row))).collect();
        let agreeing = |totalling| {
            written
                .iter()
                .filter(|(total, (_, games, handicap))| games.totalled(totalling, *handicap).value() == *total)
                .count()
        };
        // The last of equals is taken, so the likeliest stands last.
        let meanings = match role {
            Role::HandicapTotal => [Totalling::HandicapAlone, Totalling::HandicapOnce, Totalling::HandicapEachGame],
            _ => [Totalling::HandicapOnce, Totalling::HandicapEachGame, Totalling::Scratch],
        };
        let Some(best) = meanings.into_iter().max_by_key(|&totalling| agreeing(totalling)) else { continue };
        let is_shown = 2 * agreeing(best) >= written.len() && agreeing(best) > usize::from(role == Role::Unknown);
        if is_spare && is_shown && best != Totalling::Scratch && !evidence.has(|role| role == Role::HandicapTotal) {
            evidence.set(column, Role::HandicapTotal, Basis::Confirmed);
        }
        evidence.columns[column].totalling = Some(best).filter(|&best| agreeing(best) > 0);
    }
}
