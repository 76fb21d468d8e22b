//! Weeks across the page: headers such as `Wk2 G1`.

use std::collections::HashMap;

use super::evidence::Evidence;
use crate::sheet::cell::is_day;
use crate::sheet::layout::{Basis, Column, Night, Role, header_word, meaning, words};
use crate::sheet::unit::Unit;
use crate::syntax::number;

/// The week or date that a header starts with, and the rest of it.
pub(super) fn split(header: &str) -> Option<(Night, String)> {
    if let [week, count, rest @ ..] = &words(header)[..]
        && (week == "w" || header_word(week) == Some(Role::Week))
        && number(count).is_some()
    {
        return Some((Night::Week(count.into()), rest.join(" ")));
    }
    let ends = header.match_indices(' ').map(|(at, _)| at).take(3).chain([header.len()]);
    let is_rest = |text: &str| text.trim().is_empty() || meaning(text.trim()).role.is_known();
    let (date, rest) = ends.map(|end| header.split_at(end)).find(|(date, rest)| is_day(date) && is_rest(rest))?;
    Some((Night::Date(date.into()), rest.trim().to_owned()))
}

/// Gives each column that is headed by a night its role on that night.
pub(super) fn find(evidence: &mut Evidence<'_>) {
    let mut found = Vec::new();
    for column in evidence.guessed(|role| !role.is_name() && !role.is_score() && role != Role::Blank) {
        let Some((night, rest)) = split(&evidence.headers[column]) else { continue };
        let role = match meaning(&rest).role {
            Role::Blank => Role::Score,
            Role::Frame(number) | Role::NumberedScore(number) => Role::Game(number),
            Role::Pinfall => Role::Total,
            role @ (Role::Game(_) | Role::Score | Role::Total | Role::Series | Role::Handicap) => role,
            // It is warned of if its values are like the games'.
            Role::Unknown => Role::Unknown,
            _ => Role::Other,
        };
        found.push((column, night, role));
    }
    let mut has_games = HashMap::new();
    for (_, night, role) in &found {
        *has_games.entry(night.clone()).or_insert(false) |= matches!(role, Role::Game(_));
    }
    let sample = evidence.sample;
    let holds_scores = |column| sample.is_empty(column) || sample.typical_score(column).is_some();
    let is_game = |(_, night, role): &&(usize, Night, Role)| {
        matches!(role, Role::Game(_)) || (*role == Role::Score && !has_games[night])
    };
    let are_scores = found.iter().filter(is_game).any(|&(column, ..)| sample.may_hold_scores(column));
    // In a short sheet, one slip or absence is half of its column.
    let (sound, others): (Vec<_>, Vec<_>) =
        found.iter().filter(is_game).partition(|&&(column, ..)| holds_scores(column));
    if !are_scores || sound.len() < others.len() {
        return;
    }
    for (column, night, role) in found {
        let role = match role {
            Role::Score if !has_games[&night] => Role::Game(1),
            _ if role.is_score() => Role::NightTotal,
            _ => role,
        };
        evidence.columns[column] = Column { night: Some(night), ..Column::new(role, Basis::Header) };
    }
}

/// Whether a row names several nights, and has no values.
pub(super) fn heads_nights(row: &Unit) -> bool {
    let is_worded = |text: &str| text.len() > 3 || text.starts_with(char::is_alphabetic);
    let is_heading = |text: &str| split(text).is_some() || meaning(text).role.is_known();
    row.filled().all(|(_, cell)| number(cell.text).is_none())
        && row.filled().all(|(_, cell)| is_heading(cell.text))
        && row.filled().filter(|(_, cell)| is_worded(cell.text) && split(cell.text).is_some()).count() > 1
}
