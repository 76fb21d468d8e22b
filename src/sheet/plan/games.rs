//! Columns that hold games though their headers do not say so.

use super::evidence::Evidence;
use super::values::Sample;
use crate::bowling::FRAMES;
use crate::sheet::layout::{Basis, Column, Role, words};
use crate::sheet::likeness::is_small;
use crate::sheet::unit::Unit;
use crate::syntax::number;

/// Whether a header leaves it open that its column is a game.
pub(super) fn may_be_game(role: Role) -> bool {
    !role.is_known() || matches!(role, Role::Frame(_) | Role::NumberedScore(_) | Role::Roll(_))
}

/// `1,2,3`, `1st` or `-1-` head frames, unless the values under them are scores.
pub(super) fn find_numbered(evidence: &mut Evidence<'_>) {
    let has_names = evidence.has(Role::is_name);
    let number_of = |header: &str| match &words(header)[..] {
        // For `partie`, unless the columns may be players.
        [letter, count] if letter == "p" && has_names => count.parse().ok(),
        [count] => count.parse::<usize>().ok(),
        [count, ordinal] if ["st", "nd", "rd", "th", "er", "ere", "e", "eme"].contains(&ordinal.as_str()) => {
            count.parse().ok()
        }
        _ => None,
    };
    let open = evidence.guessed(may_be_game).into_iter();
    let numbered: Vec<_> = open.filter_map(|column| Some((column, number_of(&evidence.headers[column])?))).collect();
    let sample = evidence.sample;
    let typical = |&(column, _): &(usize, usize)| sample.typical_score(column);
    let are_numbers = 2 * numbered.iter().filter(|entry| sample.is_empty(entry.0) || typical(entry).is_some()).count()
        >= numbered.len();
    let has_marks =
        numbered.iter().any(|&(column, _)| sample.values(column).any(|value| value.text.contains(['X', '/'])));
    // A whole card of open frames is all numbers too, but of two digits.
    let is_score = |score: u64| if numbered.len() == FRAMES { score >= 100 } else { !is_small(score) };
    let starts_with_score = numbered.iter().find_map(typical).is_some_and(|first| !is_small(first));
    let has_scores = starts_with_score && numbered.iter().take(FRAMES - 1).filter_map(typical).any(is_score);
    if has_scores && are_numbers && !has_marks && numbered.iter().map(|&(_, number)| number).eq(1..=numbered.len()) {
        for (column, number) in numbered {
            evidence.set(column, Role::Game(number), Basis::Header);
        }
    }
}

/// Finds a column with values like the games', where their numbers or their total show that one is missing.
pub(super) fn find_missing(evidence: &mut Evidence<'_>) {
    let has_marks = evidence.has(|role| matches!(role, Role::Entry(..) | Role::Ball { .. }));
    if has_marks || evidence.guessed(|role| matches!(role, Role::Frame(_))).len() > 2 {
        return;
    }
    let kind: fn(usize) -> Role =
        if evidence.has(|role| matches!(role, Role::Game(_))) { Role::Game } else { Role::NumberedScore };
    let number_of = |column: &Column| match column.role {
        Role::Game(number) | Role::NumberedScore(number) if column.role == kind(number) => Some(number),
        _ => None,
    };
    for column in evidence.guessed(|role| may_be_game(role) || role == Role::Statistic) {
        let columns = &evidence.columns;
        let is_open = may_be_game(columns[column].role) || says_game(&evidence.headers[column]);
        let is_score = evidence.sample.typical_score(column).is_some_and(|score| !is_small(score));
        if !is_open || !is_score || number_of(&columns[column]).is_some() {
            continue;
        }
        let before = column.checked_sub(1).and_then(|before| number_of(&columns[before]));
        let number = match (before, columns.get(column + 1).and_then(number_of)) {
            (_, Some(next @ 2..)) => next - 1,
            (Some(last), None) if continues_games(evidence, column, last + 1) => last + 1,
            _ => continue,
        };
        if !evidence.has(|role| role == kind(number)) {
            evidence.set(column, kind(number), Basis::AmongGames);
        }
    }
}

/// `Games` or `Game 4 (no avg)`, but not `Games played`.
fn says_game(header: &str) -> bool {
    let words = words(header);
    words.first().is_some_and(|word| word.starts_with("game")) && words.get(1).is_none_or(|next| number(next).is_some())
}

/// Whether the column after the last game is game `number`: by the total, or else by what its header has left.
fn continues_games(evidence: &Evidence<'_>, column: usize, number: usize) -> bool {
    let sample = evidence.sample;
    let games = evidence.guessed(|role| matches!(role, Role::Game(_) | Role::NumberedScore(_)));
    let totals = evidence.guessed(Role::is_score);
    let sum = Sample::sum;
    let is_in_total =
        |&total: &usize| sample.in_most_rows(|row| sum(row, &[total]) == sum(row, &games) + sum(row, &[column]));
    let header = &evidence.headers[column];
    let is_headed_like_one = header.is_empty() || says_game(header) || words(header).contains(&number.to_string());
    let is_like_one = is_like_games(sample, column, &games) && !is_worked_out(sample, column, &games);
    totals.iter().any(is_in_total) || (is_headed_like_one && is_like_one && (totals.is_empty() || !header.is_empty()))
}

/// Whether a column's scores are at least half those of the `games`, as lanes and lockers are not.
pub(super) fn is_like_games(sample: &Sample<'_>, column: usize, games: &[usize]) -> bool {
    let lowest = || games.iter().filter_map(|&game| sample.typical_score(game)).min().unwrap_or(0);
    sample.typical_score(column).is_some_and(|score| 2 * score >= lowest())
}

/// Whether a column is the sum of the `games` or, in each row, their average, their best or their worst.
pub(super) fn is_worked_out(sample: &Sample<'_>, column: usize, games: &[usize]) -> bool {
    let holds_in = |row: &Unit| {
        let scores: Vec<_> = games.iter().filter_map(|&game| number(row.cell(game).text)).collect();
        let sum: u64 = scores.iter().sum();
        let count = scores.len() as u64;
        let rounded = (2 * sum + count).checked_div(2 * count);
        let figures = [sum.checked_div(count), rounded, scores.iter().max().copied(), scores.iter().min().copied()];
        figures.map(|figure| row.cell(column).is_empty() || number(row.cell(column).text) == figure)
    };
    let in_all = sample
        .rows
        .iter()
        .map(|row| holds_in(row))
        .reduce(|all, row| std::array::from_fn(|index| all[index] && row[index]));
    let is_sum = games.len() > 1 && sample.in_most_rows(|row| Sample::sum(row, &[column]) == Sample::sum(row, games));
    // In a row or two, a game may equal one of these by chance.
    is_sum || (sample.rows.len() > 2 && in_all.is_some_and(|figures| figures.contains(&true)))
}
