//! Rows that sum up the rows above them. Scoring one as an entry would double the total.

use super::layout::{Body, Header};
use super::{Row, cell};
use crate::sheet::ledger::{Ledger, Locate, Tally};
use crate::sheet::line::total_word;
use crate::sheet::{GameKind, claim};
use crate::syntax::tokens::plain;
use crate::syntax::whole;

pub(super) enum Kind {
    Entry,
    Total,
    /// An average or a handicap.
    Statistic,
    /// Named like a total, as `Total Recall` is, but no sum of anything.
    Doubtful,
}

pub(super) fn kind_of(row: &Row, header: &Header, tallies: &[Tally], ledger: &Ledger) -> Kind {
    let layout = &header.layout;
    let is_figure = |column: usize| {
        let cell = cell::score(row.cell(column));
        cell.is_empty()
            || cell.text.starts_with(|c: char| c.is_ascii_digit()) && !cell.text.contains(['X', '/', '-', ' '])
    };
    let is_table = matches!(layout.body, Body::Table { .. });
    if !is_table
        && !layout.body_columns().into_iter().all(|column| is_figure(column) || column == 0 && layout.label.is_none())
    {
        return Kind::Entry;
    }
    // The word may stand in the first column, even if names stand in another.
    let is_word = |column| matches!(layout.body, Body::Entry(own, GameKind::Words) if own == column);
    let first = row.filled().next().filter(|&(column, _)| !is_word(column)).map(|(_, cell)| cell);
    let label = layout.label.map(|column| row.cell(column)).filter(|label| !label.is_empty());
    let name = plain(label.or(first).map_or("", |label| label.text.trim_end_matches([':', '.', ' '])));
    let has = |words: &[&str]| name.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word));
    let is_sum = || {
        let sums = match &layout.body {
            Body::Scores(columns) => columns.iter().map(|&column| (column, tallies[column].recent)).collect(),
            _ => Vec::from_iter(layout.claim.map(|column| (column, ledger.tally.recent))),
        };
        let mut written = sums.into_iter().filter(|(column, _)| !row.cell(*column).is_empty()).peekable();
        written.peek().is_some()
            && written.all(|(column, sum)| {
                sum.entries() > 1 && claim::grouped_number(row.cell(column).text) == Some(sum.value())
            })
    };
    let is_named_total = has(&["total", "totals", "totaux", "sum", "somme"]);
    let has_no_balls = matches!(layout.body, Body::Scores(_))
        || layout.body_columns().into_iter().all(|column| row.cell(column).is_empty());
    let may_be_total =
        is_named_total || (label.is_none() && layout.label.is_some()) || has(&["team", "scratch", "equipe"]);
    if is_statistic(&name) || (is_table && is_named_total) {
        Kind::Statistic
    } else if is_table {
        Kind::Entry
    } else if whole(total_word, &name).is_some() || (has_no_balls && may_be_total && is_sum()) {
        Kind::Total
    } else if has_no_balls && is_named_total {
        Kind::Doubtful
    } else {
        Kind::Entry
    }
}

/// `Team average` is one, and `Average Joes` is a team.
fn is_statistic(name: &str) -> bool {
    const FIGURES: [&str; 8] = ["average", "averages", "avg", "moyenne", "moyennes", "handicap", "hdcp", "hcp"];
    const AROUND: [&str; 10] =
        ["team", "league", "total", "with", "scratch", "game", "pins", "score", "avec", "equipe"];
    let words = || name.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1);
    words().any(|word| FIGURES.contains(&word)) && words().all(|word| FIGURES.contains(&word) || AROUND.contains(&word))
}

/// A row labelled total claims the sum of each column of scores, and of all of them.
pub(super) fn check_totals(row: &Row, header: &Header, tallies: &mut [Tally], ledger: &mut Ledger, locate: Locate<'_>) {
    let layout = &header.layout;
    let mut claims = Vec::new();
    let overall = ledger.tally.close();
    match &layout.body {
        Body::Scores(columns) => claims.extend(columns.iter().map(|&column| (column, tallies[column].close()))),
        // With no column for scores, the total stands wherever there is a number.
        _ if layout.claim.is_none() && row.filled().count() == 2 => {
            claims.extend(row.filled().last().map(|(column, _)| (column, overall)))
        }
        _ => {}
    }
    let handicaps = layout.handicap.map(|column| tallies[column].close().value());
    claims.extend(layout.claim.map(|column| (column, overall)));
    let written = claims
        .into_iter()
        .map(|(column, sum)| (cell::score(row.cell(column)), sum))
        .filter(|(total, _)| !total.is_empty());
    let games = layout.body_columns().len() as u64;
    let extras: Vec<_> =
        handicaps.into_iter().flat_map(|handicap| [handicap, handicap.saturating_mul(games)]).collect();
    for problem in written.filter_map(|(total, sum)| sum.check(total, &extras)) {
        ledger.report(locate(problem));
    }
}
