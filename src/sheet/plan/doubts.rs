//! The columns that are read on a guess, or left unread though they may hold scores.

use super::games::{is_like_games, is_worked_out, may_be_game};
use super::values::Sample;
use crate::diagnostic::{Problem, Severity};
use crate::sheet::entry::GameKind;
use crate::sheet::error::{Doubt, SheetError};
use crate::sheet::judge;
use crate::sheet::layout::{Basis, Body, Layout, Role};
use crate::sheet::likeness::spells_likely_score;
use crate::sheet::unit::Unit;
use crate::syntax::Span;
use crate::{bowling, letters};

const GAMES: [GameKind; 2] = [GameKind::Bowling, GameKind::Poker];

/// A guess that changes no score, or that marks prove, is only a note.
pub(super) fn remark(doubt: Doubt, header: &str, span: Span) -> Problem {
    let is_harmless = match doubt {
        Doubt::Holds(_) => true,
        Doubt::NearlySpells(role) => {
            role.is_name() || role.is_average() || matches!(role, Role::Week | Role::Team | Role::Lane | Role::Opponent)
        }
        _ => false,
    };
    let problem = Problem::from(SheetError::DoubtfulColumn { header: header.to_owned(), doubt, span });
    problem.with_severity(if is_harmless { Severity::Note } else { Severity::Warning })
}

pub(super) fn about(column: usize, layout: &Layout, header: &Unit, sample: &Sample<'_>) -> Option<Doubt> {
    let role = layout.columns[column].role;
    match layout.columns[column].basis {
        Basis::Option => None,
        Basis::NearSpelling if layout.uses(column) => Some(Doubt::NearlySpells(role)),
        Basis::AmongGames => Some(Doubt::AmongGames(role)),
        // One note does for a whole card.
        Basis::Values
            if matches!(role, Role::Frame(2..) | Role::Ball { frame: 2.., .. } | Role::Ball { ball: 2.., .. }) =>
        {
            None
        }
        Basis::Values if role.is_body() || role.is_name() || matches!(role, Role::Roll(_)) => Some(Doubt::Holds(role)),
        _ if sample.is_empty(column) => is_entry_in_header(header, column, sample).then_some(Doubt::EntryInHeader),
        _ => unread(column, layout, sample),
    }
}

/// What is lost by not reading a column.
pub(super) fn unread(column: usize, layout: &Layout, sample: &Sample<'_>) -> Option<Doubt> {
    let is_spare = matches!(&layout.body, Body::Entry(columns) if columns[1..].contains(&column));
    if layout.uses(column) && !is_spare {
        return None;
    }
    let role = layout.columns[column].role;
    match &layout.body {
        Body::Tiles(_) => {
            let holds_tiles = (role == Role::Blank || role.is_letters()) && sample.mostly(column, letters::is_tile);
            holds_tiles.then_some(Doubt::HoldsEntries(Role::Letter))
        }
        Body::Games(games) if is_unread_game(column, games, layout, sample) => {
            Some(Doubt::LikeGames(Role::Game(games.len() + 1)))
        }
        Body::Frames(_) if holds_third_ball(column, layout, sample) => {
            // One warning does for a whole card.
            (!(0..column).any(|earlier| holds_third_ball(earlier, layout, sample))).then_some(Doubt::ThirdBall)
        }
        _ => unread_entries(column, layout, sample),
    }
}

/// Whether a column that is not read has balls in it, and not running totals.
fn holds_third_ball(column: usize, layout: &Layout, sample: &Sample<'_>) -> bool {
    matches!(layout.columns[column].role, Role::Ball { ball: 3, .. })
        && !layout.uses(column)
        && sample.mostly(column, |text| bowling::may_be_one_ball(text, sample.options.rules))
        && sample.values(column).any(|ball| !matches!(ball.text, "0"))
}

fn is_entry_in_header(header: &Unit, column: usize, sample: &Sample<'_>) -> bool {
    let written = header.cell(column);
    spells_likely_score(written.text, sample.options)
        || GAMES.into_iter().any(|game| sample.entry_score(written, game).is_some())
}

/// A whole entry, unless it only repeats the row's.
fn unread_entries(column: usize, layout: &Layout, sample: &Sample<'_>) -> Option<Doubt> {
    // Many hands have one score, so they are told apart by their cards.
    let has_other_cards = |row: &Unit| {
        let cards = |column: usize| {
            let mut signs: Vec<_> = row.cell(column).text.chars().filter(|c| c.is_alphanumeric()).collect();
            signs.sort_unstable();
            signs
        };
        layout.game == GameKind::Poker && layout.body_columns().iter().all(|&own| cards(own) != cards(column))
    };
    let is_other = |row: &Unit, score| {
        layout.lone_score().is_some()
            || has_other_cards(row)
            || judge::row(row, layout, sample.options).score() != Some(score)
    };
    let is_unread = |&game: &GameKind| {
        sample
            .rows
            .iter()
            .any(|row| sample.entry_score(row.cell(column), game).is_some_and(|score| is_other(row, score)))
    };
    let number = if matches!(layout.body, Body::Entry(_)) { 2 } else { 1 };
    GAMES.into_iter().find(is_unread).map(|game| Doubt::HoldsEntries(Role::Entry(game, number)))
}

/// A column between the games, or just after the last, that has values like theirs and is not worked out from them.
fn is_unread_game(column: usize, games: &[usize], layout: &Layout, sample: &Sample<'_>) -> bool {
    let role = layout.columns[column].role;
    // Beside one score, another number is as likely the same with a handicap.
    let is_open = if layout.lone_score().is_some() { role == Role::Blank } else { may_be_game(role) };
    let in_order = layout.body_columns();
    let last = in_order[in_order.len() - 1];
    let is_among = in_order[0] < column && (column < last || (column == last + 1 && layout.score.is_none()));
    is_open && is_among && is_like_games(sample, column, games) && !is_worked_out(sample, column, games)
}
