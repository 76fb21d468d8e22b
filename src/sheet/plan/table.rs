//! From a header and the rows under it to a layout, or to the reason why there is none.

use super::evidence::{Evidence, is_like_games, is_worked_out, may_be_game};
use super::values::Sample;
use crate::bowling;
use crate::diagnostic::{Problem, Severity};
use crate::sheet::entry::GameKind;
use crate::sheet::error::{Doubt, Refusal, SheetError};
use crate::sheet::judge::{self, terms};
use crate::sheet::layout::{Basis, Body, Columns, Layout, Misfit, Role, Term, words};
use crate::sheet::options::Options;
use crate::sheet::unit::Unit;
use crate::syntax::number;

/// What stands around a table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Setting<'a> {
    /// Its worksheet's name, and the title above it.
    pub(super) titles: [&'a str; 2],
    /// Whether the input holds something else.
    pub(super) has_siblings: bool,
}

pub(super) struct Table {
    pub(super) layout: Layout,
    /// What was guessed or left unread, for the header's row.
    pub(super) remarks: Vec<Problem>,
}

/// Why a row heads no table that can be scored.
#[derive(Clone, Debug)]
pub(super) enum NoTable {
    /// Its words say nothing, or too little. True if its values may be scores all the same.
    Unknown {
        may_hold_scores: bool,
    },
    /// It is plainly meant as a header, and this is what is wrong with it.
    Unusable(Refusal),
    /// Its numbers are standings, highs or money.
    Summary,
    NoTiles,
}

pub(super) fn plan(header: &Unit, rows: &[&Unit], setting: Setting<'_>, options: &Options) -> Result<Table, NoTable> {
    let headers = header.texts();
    let sample = Sample::new(rows, header.filled().count(), options);
    let Some(columns) = Columns::propose(options.columns.as_ref(), &headers) else {
        return Err(NoTable::Unknown { may_hold_scores: false });
    };
    let mut evidence = Evidence { columns, headers: &headers, sample: &sample };
    evidence.weigh();
    let draft = layout(&evidence, setting)?;
    evidence.find_claims(&draft);
    let layout = layout(&evidence, setting)?;
    let mut doubts = doubts(&layout, header, &sample);
    match trust(&layout, &sample, setting) {
        Trust::Games => {}
        Trust::Summary => return Err(NoTable::Summary),
        Trust::Doubtful(_) if setting.has_siblings => return Err(NoTable::Unknown { may_hold_scores: true }),
        Trust::Doubtful(column) => doubts.push((column, Doubt::MayBeSums)),
    }
    let remark = |(column, doubt): (usize, Doubt)| {
        let is_harmless = matches!(
            doubt,
            Doubt::Holds(_) | Doubt::NearlySpells(Role::Name | Role::FirstName | Role::LastName | Role::Week)
        );
        let error =
            SheetError::DoubtfulColumn { header: headers[column].clone(), doubt, span: header.cell(column).span() };
        Problem::from(error).with_severity(if is_harmless { Severity::Note } else { Severity::Warning })
    };
    Ok(Table { layout, remarks: doubts.into_iter().map(remark).collect() })
}

/// The layout for `--columns` in order, which nothing second-guesses.
pub(super) fn given(names: &[String], options: &Options) -> Result<Layout, NoTable> {
    let columns = Columns::propose(options.columns.as_ref(), names).unwrap_or_default();
    let layout = Layout::of(&columns, names, options.game, options.rules);
    with_tiles(layout.map_err(|misfit| NoTable::Unusable(Refusal::Misfit(misfit)))?, options)
}

fn layout(evidence: &Evidence<'_>, setting: Setting<'_>) -> Result<Layout, NoTable> {
    let Evidence { columns, headers, sample } = evidence;
    match Layout::of(columns, headers, sample.options.game, sample.options.rules) {
        Ok(layout) => with_tiles(layout, sample.options),
        Err(Misfit::NothingToScore) => {
            let is_open = |column: &usize| {
                columns
                    .get(*column)
                    .is_none_or(|column| may_be_game(column.role) || column.role.is_score() || column.role.is_body())
            };
            let width = sample.rows.iter().map(|row| row.width()).max().unwrap_or(0);
            let has_money = columns.iter().any(|column| column.role == Role::Money);
            let is_summary = has_money || setting.titles.into_iter().any(|title| summary_terms(title).is_some());
            Err(NoTable::Unknown {
                may_hold_scores: !is_summary && (0..width).filter(is_open).any(|column| sample.may_hold_scores(column)),
            })
        }
        Err(misfit) => Err(NoTable::Unusable(Refusal::Misfit(misfit))),
    }
}

fn with_tiles(layout: Layout, options: &Options) -> Result<Layout, NoTable> {
    if layout.game == GameKind::Words && options.table.is_none() { Err(NoTable::NoTiles) } else { Ok(layout) }
}

/// Whether numbers with nothing to check them are games.
enum Trust {
    Games,
    Summary,
    /// The column that may hold either.
    Doubtful(usize),
}

fn trust(layout: &Layout, sample: &Sample<'_>, setting: Setting<'_>) -> Trust {
    let Body::Games(games) = &layout.body else { return Trust::Games };
    if games.iter().any(|&game| layout.columns[game].basis == Basis::Option || sample.game_of_entries(game).is_some()) {
        return Trust::Games;
    }
    let mut titles = setting.titles.into_iter().filter(|_| setting.has_siblings).filter_map(summary_terms);
    let Some(column) = layout.lone_score() else {
        let repeats_games = titles.any(|terms| terms.contains(&Term::Best));
        return if repeats_games { Trust::Summary } else { Trust::Games };
    };
    let has = |role| layout.columns.iter().any(|column| column.role == role);
    let is_sum = layout.columns[column].role != Role::Score;
    if titles.next().is_some() || (is_sum && (has(Role::Money) || has(Role::Statistic))) {
        return Trust::Summary;
    }
    let others: Vec<_> = (0..layout.columns.len())
        .filter(|&other| may_be_game(layout.columns[other].role) && sample.holds_numbers(other))
        .collect();
    let sums_others = |row: &&Unit| {
        number(row.cell(column).text) == Some(others.iter().filter_map(|&other| number(row.cell(other).text)).sum())
    };
    let is_too_high = || {
        !sample.mostly(column, |text| {
            number(text).is_some_and(|score| bowling::is_possible_score(score, sample.options.rules))
        })
    };
    if is_sum && setting.has_siblings && (has(Role::Average) || is_too_high()) {
        Trust::Summary
    } else if (is_sum && has(Role::Average)) || (others.len() > 1 && sample.rows.iter().all(sums_others)) {
        Trust::Doubtful(column)
    } else {
        Trust::Games
    }
}

/// The terms of a title such as `High games` or `Dues 2026`, which says nothing but that it sums up.
pub(super) fn summary_terms(title: &str) -> Option<Vec<Term>> {
    let mut words = words(title);
    words.retain(|word| number(word).is_none());
    let terms: Vec<_> = terms(&words).into_iter().collect::<Option<_>>()?;
    // `Scratch` and `Handicap` name divisions of a league, too.
    let is_telling = |term: &Term| matches!(term, Term::Average | Term::Best | Term::Standing | Term::Money);
    (terms.iter().any(is_telling) || title.to_lowercase().contains("total")).then_some(terms)
}

/// Each column that is read on a guess, or left unread though it may hold scores.
fn doubts(layout: &Layout, header: &Unit, sample: &Sample<'_>) -> Vec<(usize, Doubt)> {
    let doubt = |column: usize| {
        let role = layout.columns[column].role;
        match layout.columns[column].basis {
            Basis::Option => None,
            Basis::NearSpelling if layout.uses(column) => Some(Doubt::NearlySpells(role)),
            Basis::AmongGames => Some(Doubt::AmongGames(role)),
            Basis::Values if role.is_body() || role.is_name() => Some(Doubt::Holds(role)),
            _ if is_entry_in_header(header, column, sample) => Some(Doubt::EntryInHeader),
            _ => unread_entries(layout, column, sample).or_else(|| unread_game(layout, column, sample)),
        }
    };
    (0..layout.columns.len()).filter_map(|column| Some((column, doubt(column)?))).collect()
}

fn is_entry_in_header(header: &Unit, column: usize, sample: &Sample<'_>) -> bool {
    let written = header.cell(column);
    let is_score = number(written.text)
        .is_some_and(|score| score > judge::LARGEST_DAY && bowling::is_possible_score(score, sample.options.rules));
    let is_entry =
        [GameKind::Bowling, GameKind::Poker].into_iter().any(|game| sample.entry_score(written, game).is_some());
    (is_score || is_entry) && sample.is_empty(column)
}

/// A whole entry in a column that is not read, unless it only repeats the row's.
fn unread_entries(layout: &Layout, column: usize, sample: &Sample<'_>) -> Option<Doubt> {
    let is_spare = matches!(&layout.body, Body::Entry(columns) if columns[1..].contains(&column));
    if layout.uses(column) && !is_spare {
        return None;
    }
    let is_unread = |game| {
        let is_other = |row: &Unit, score| {
            judge::row(row, layout, sample.options).score().is_none_or(|own| own != score)
                || layout.lone_score().is_some()
        };
        sample
            .rows
            .iter()
            .any(|row| sample.entry_score(row.cell(column), game).is_some_and(|score| is_other(row, score)))
    };
    let game = [GameKind::Bowling, GameKind::Poker].into_iter().find(|&game| is_unread(game))?;
    Some(Doubt::HoldsEntries(Role::Entry(game, if matches!(layout.body, Body::Entry(_)) { 2 } else { 1 })))
}

/// A column between the games, or just after the last, that has values like theirs and is not worked out from them.
fn unread_game(layout: &Layout, column: usize, sample: &Sample<'_>) -> Option<Doubt> {
    let Body::Games(games) = &layout.body else { return None };
    let is_among = games.iter().any(|&game| game < column) && games.iter().any(|&game| game + 1 >= column);
    let is_checked = layout.score.is_some() && games.iter().all(|&game| game < column);
    let is_open = may_be_game(layout.columns[column].role) && !layout.uses(column) && layout.lone_score().is_none();
    let is_doubtful = is_among
        && is_open
        && !is_checked
        && is_like_games(sample, column, games)
        && !is_worked_out(sample, column, games);
    is_doubtful.then_some(Doubt::LikeGames(Role::Game(games.len() + 1)))
}
