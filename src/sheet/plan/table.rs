//! From a header and the rows under it to a layout, or to the reason why there is none.

use super::evidence::Evidence;
use super::games::may_be_game;
use super::trust::{Setting, Title, Trust, trust};
use super::values::Sample;
use super::{answers, claims, doubts, games, tiles};
use crate::diagnostic::Problem;
use crate::sheet::entry::GameKind;
use crate::sheet::error::{Doubt, Refusal};
use crate::sheet::layout::{Columns, Layout, Misfit, Role};
use crate::sheet::options::Options;
use crate::sheet::unit::Unit;

pub(super) struct Table {
    pub(super) layout: Layout,
    /// What was guessed or left unread, for the header's row.
    pub(super) remarks: Vec<Problem>,
    /// The unread columns of which the sample shows nothing.
    pub(super) unseen: Vec<usize>,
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
    answers::find_input(&mut evidence);
    let answers = answers::set_aside(&mut evidence);
    evidence.check_headers();
    tiles::find(&mut evidence, setting);
    games::find_missing(&mut evidence);
    evidence.find_names_and_date();
    let draft = layout(&evidence, setting)?;
    answers::confirm(&mut evidence, &answers, &draft);
    claims::find(&mut evidence, &draft);
    let layout = layout(&evidence, setting)?;
    let columns = 0..headers.len();
    let mut doubts: Vec<_> =
        columns.clone().filter_map(|column| Some((column, doubts::about(column, &layout, header, &sample)?))).collect();
    match trust(&layout, &sample, setting) {
        Trust::Games => {}
        Trust::Summary => return Err(NoTable::Summary),
        Trust::Misread => return Err(NoTable::Unknown { may_hold_scores: true }),
        Trust::Doubtful(column) => doubts.push((column, Doubt::MayBeSums)),
    }
    let remark = |(column, doubt): (usize, Doubt)| doubts::remark(doubt, &headers[column], header.cell(column).span());
    let unseen = columns.filter(|&column| !layout.uses(column) && sample.is_empty(column)).collect();
    Ok(Table { remarks: doubts.into_iter().map(remark).collect(), layout, unseen })
}

/// The layout for `--columns` in order, which nothing second-guesses.
pub(super) fn given(names: &[String], options: &Options) -> Result<Layout, NoTable> {
    let columns = Columns::propose(options.columns.as_ref(), names).unwrap_or_default();
    let layout = Layout::of(&columns, names, options.game, options.rules);
    with_tiles(layout.map_err(|misfit| NoTable::Unusable(Refusal::Misfit(misfit)))?, options)
}

fn layout(evidence: &Evidence<'_>, setting: Setting<'_>) -> Result<Layout, NoTable> {
    let options = evidence.sample.options;
    match Layout::of(&evidence.columns, evidence.headers, options.game, options.rules) {
        Ok(layout) => with_tiles(layout, options),
        Err(Misfit::NothingToScore) => Err(NoTable::Unknown { may_hold_scores: may_hold_scores(evidence, setting) }),
        Err(misfit) => Err(NoTable::Unusable(Refusal::Misfit(misfit))),
    }
}

fn may_hold_scores(evidence: &Evidence<'_>, setting: Setting<'_>) -> bool {
    let is_summary = evidence.has(|role| role == Role::Money) || setting.title() >= Title::SumsUp;
    let is_open = |column: &usize| {
        let role = evidence.columns.get(*column).map_or(Role::Blank, |column| column.role);
        may_be_game(role) || role.is_score() || role.is_body()
    };
    !is_summary && (0..evidence.sample.width).filter(is_open).any(|column| evidence.sample.may_hold_scores(column))
}

fn with_tiles(layout: Layout, options: &Options) -> Result<Layout, NoTable> {
    if layout.game == GameKind::Words && options.table.is_none() { Err(NoTable::NoTiles) } else { Ok(layout) }
}
