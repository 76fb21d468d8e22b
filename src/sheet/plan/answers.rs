//! The columns of a table of test cases. `input` names no game and `result` may be `W` or `L`, so the values must tell.

use super::evidence::Evidence;
use super::values::Sample;
use crate::sheet::entry::{GameKind, Scored};
use crate::sheet::judge::{self, Verdict};
use crate::sheet::layout::{Basis, Body, Layout, Role};
use crate::sheet::likeness::{may_be_entry, resembles, spells_likely_score};
use crate::sheet::line::is_error_word;
use crate::sheet::unit::Unit;
use crate::syntax::{Slice, number};
use crate::{bowling, poker};

/// Gives `input` the game of its values, unless another column holds the entries.
pub(super) fn find_input(evidence: &mut Evidence<'_>) {
    for column in 0..evidence.columns.len() {
        if evidence.columns[column].role != Role::Input {
            continue;
        }
        match game_of(column, evidence.sample).filter(|_| !evidence.has(Role::is_body)) {
            Some(game) => evidence.set(column, Role::Entry(game, 1), Basis::Confirmed),
            None => evidence.set(column, Role::Unknown, Basis::Contradicted),
        }
    }
}

/// Test cases may be mostly illegal, so one whole entry is enough.
fn game_of(column: usize, sample: &Sample<'_>) -> Option<GameKind> {
    let options = sample.options;
    let whole_entries = |game| {
        let is_whole = |value: &Slice<'_>| judge::fit(value.unwrap_from(&[('[', ']')]), game, options).is_whole();
        sample.values(column).filter(|value| may_be_entry(value.text)).filter(is_whole).count()
    };
    match (options.game, whole_entries(GameKind::Bowling), whole_entries(GameKind::Poker)) {
        (Some(GameKind::Table), ..) => None,
        (Some(game), ..) => Some(game),
        _ if options.table.is_some() && sample.holds_text(column) => Some(GameKind::Words),
        (None, 0, 0) => game_of_illegal(column, sample),
        (None, games, hands) => Some(if games >= hands { GameKind::Bowling } else { GameKind::Poker }),
    }
}

/// The game that the cases come nearest to, if every one is said to be illegal.
fn game_of_illegal(column: usize, sample: &Sample<'_>) -> Option<GameKind> {
    let is_illegal = |row: &&Unit| row.filled().any(|(_, cell)| is_error_word(cell.text));
    let explained =
        |likeness: fn(&str) -> usize| sample.values(column).map(|value| likeness(value.text)).sum::<usize>();
    let game =
        if explained(bowling::likeness) >= explained(poker::likeness) { GameKind::Bowling } else { GameKind::Poker };
    (sample.rows.iter().all(is_illegal) && sample.mostly(column, resembles)).then_some(game)
}

/// Takes the answers out of the planner's way until there are entries to compare them with, and gives their roles.
pub(super) fn set_aside(evidence: &mut Evidence<'_>) -> Vec<(usize, Role)> {
    let columns = evidence.guessed(Role::is_answer).into_iter();
    let answers: Vec<_> = columns.map(|column| (column, evidence.columns[column].role)).collect();
    for &(column, _) in &answers {
        // A winner's name is not the player's.
        let role = if evidence.sample.holds_text(column) { Role::Other } else { Role::Unknown };
        evidence.set(column, role, Basis::Contradicted);
    }
    answers
}

/// Makes a claim of each of the `answers` whose values are about the entries of `layout`.
pub(super) fn confirm(evidence: &mut Evidence<'_>, answers: &[(usize, Role)], layout: &Layout) {
    if !matches!(layout.body, Body::Frames(_) | Body::Entry(_)) {
        return;
    }
    let sample = evidence.sample;
    for &(column, role) in answers.iter().filter(|(column, _)| !layout.uses(*column)) {
        let telling = sample.rows.iter().filter(|row| is_answer(row, column, layout, sample)).count();
        let is_claim = match role {
            Role::Expected => telling > 0 || sample.values(column).all(|value| number(value.text).is_some()),
            _ => telling > 0 && 2 * telling >= sample.values(column).count(),
        };
        if is_claim {
            evidence.set(column, role, Basis::Confirmed);
        }
    }
}

/// Whether a cell is about its row's entry, and not a rank, a prize or the outcome of a match.
fn is_answer(row: &Unit, column: usize, layout: &Layout, sample: &Sample<'_>) -> bool {
    let text = row.cell(column).text;
    let Verdict::Entries(entries) = judge::row(row, layout, sample.options) else { return false };
    // 1 is the score of most hands, and any flag.
    let is_score = |score: u64| score != 1 && number(text) == Some(score);
    let may_be_score = layout.score.is_none() && layout.handicap.is_none() && spells_likely_score(text, sample.options);
    match entries.list.first().and_then(|judged| judged.scored.as_ref()) {
        _ if is_error_word(text) => true,
        Some(Scored::Showdown(showdown)) => poker::is_about(text, showdown),
        Some(scored) if is_score(scored.score()) => true,
        _ if layout.game == GameKind::Poker => poker::is_category(text),
        _ => layout.game == GameKind::Bowling && may_be_score,
    }
}
