//! From a header and the rows under it to a plan, or to the reason why there is none.

use std::rc::Rc;

use super::evidence::Evidence;
use super::games::may_be_game;
use super::trust::{Setting, Title, Trust, trust};
use super::values::Sample;
use super::{answers, blocks, claims, doubts, games, nights, tiles, totals, unknown};
use crate::diagnostic::Problem;
use crate::sheet::entry::GameKind;
use crate::sheet::error::{Doubt, Refusal};
use crate::sheet::judge;
use crate::sheet::layout::{Basis, Columns, Layout, Misfit, Plan, Role, Rows, apply_picked_roles, words};
use crate::sheet::options::Options;
use crate::sheet::unit::{Shape, Unit};

pub(super) struct Table {
    pub(super) plan: Plan,
    /// What was guessed or left unread, for the header's row.
    pub(super) remarks: Vec<Problem>,
    /// The unread columns of which the sample shows nothing.
    pub(super) unseen: Vec<usize>,
}

/// Why a row heads no table that can be scored.
#[derive(Clone, Debug)]
pub(super) enum NoTable {
    /// Its words say nothing, or too little.
    Unknown(Holds),
    /// It is plainly meant as a header, and this is what is wrong with it.
    Unusable(Refusal),
    /// Its numbers are standings, highs or money.
    Summary,
    NoTiles,
}

/// What the values under unknown headers seem to be.
#[derive(Clone, Debug)]
pub(super) enum Holds {
    NoScores,
    /// With a value for `--columns` that reads them, if one was found.
    Scores(Option<String>),
}

/// A row that may be a header, with what stands under and around it.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub(super) header: &'a Unit,
    /// Its cells, or what they make together with the next row's.
    pub(super) headers: &'a [String],
    pub(super) rows: &'a [&'a Unit],
    pub(super) setting: Setting<'a>,
    pub(super) options: &'a Options,
}

impl Candidate<'_> {
    pub(super) fn plan(self) -> Result<Table, NoTable> {
        self.side_by_side().map_or_else(|| self.one_table(), Ok)
    }

    fn side_by_side(self) -> Option<Table> {
        let mut plans = Vec::new();
        let mut remarks = Vec::new();
        for block in blocks::cut(self.headers).into_iter().filter(|_| self.options.columns.is_none()) {
            let own =
                |(column, header): (usize, &String)| if block.has(column) { header.clone() } else { String::new() };
            let headers: Vec<_> = self.headers.iter().enumerate().map(own).collect();
            let rows: Vec<_> = self.rows.iter().filter_map(|row| block.part_of(row)).collect();
            let table =
                Candidate { headers: &headers, rows: &rows.iter().collect::<Vec<_>>(), ..self }.one_table().ok()?;
            remarks.extend(table.remarks);
            plans.push((block, Rc::new(table.plan)));
        }
        let game = plans.first()?.1.game;
        let plan = Plan { rows: Rows::Blocks(plans), headers: self.headers.to_vec(), ..Plan::lines(game) };
        Some(Table { plan, remarks, unseen: Vec::new() })
    }

    fn one_table(self) -> Result<Table, NoTable> {
        let sample = Sample::new(self.rows, self.header.filled().count(), self.options);
        let mut columns =
            Columns::propose(self.options.columns.as_ref(), self.headers).ok_or(NoTable::Unknown(Holds::NoScores))?;
        apply_picked_roles(&self.options.picked_roles, self.headers, &mut columns);
        let mut evidence = Evidence { columns, headers: self.headers, sample: &sample };
        answers::find_input(&mut evidence);
        let answers = answers::set_aside(&mut evidence);
        nights::find(&mut evidence);
        games::find_numbered(&mut evidence);
        evidence.check_headers();
        tiles::find(&mut evidence, self.setting);
        games::find_missing(&mut evidence);
        evidence.find_names_and_date();
        self.find_entering_average(&mut evidence);
        let draft = match layout(&evidence) {
            Err(NoTable::Unknown(_)) if self.may_guess() && unknown::find_entries(&mut evidence) => layout(&evidence)?,
            Err(NoTable::Unknown(_)) => return Err(NoTable::Unknown(self.holds(evidence))),
            draft => draft?,
        };
        answers::confirm(&mut evidence, &answers, &draft);
        claims::find(&mut evidence, &draft);
        let draft = layout(&evidence)?;
        totals::find(&mut evidence, &draft);
        let layout = layout(&evidence)?;
        let columns = 0..self.headers.len();
        let doubt = |column| Some((column, doubts::about(column, &layout, self.header, &sample)?));
        let mut doubts: Vec<_> = columns.clone().filter_map(doubt).collect();
        match trust(&layout, &sample, self.setting) {
            Trust::Games => {}
            Trust::Summary => return Err(NoTable::Summary),
            Trust::Misread => return Err(NoTable::Unknown(Holds::Scores(self.offer(evidence)))),
            Trust::Doubtful(column) => doubts.push((column, Doubt::MayBeSums)),
        }
        let remark = |(column, doubt): (usize, Doubt)| {
            doubts::remark(doubt, &self.headers[column], self.header.cell(column).span())
        };
        let unseen = columns.filter(|&column| !layout.uses(column) && sample.is_empty(column)).collect();
        Ok(Table {
            remarks: doubts.into_iter().map(remark).collect(),
            plan: Plan::grid(layout, self.headers.to_vec()),
            unseen,
        })
    }

    /// Under the title `Roster`, a plain average is the entering one.
    fn find_entering_average(self, evidence: &mut Evidence<'_>) {
        let is_roster =
            self.setting.titles.iter().flat_map(|title| words(title)).any(|word| word.starts_with("roster"));
        let has_more = evidence.has(|role| role == Role::EnteringAverage || role.is_body() || role.is_score());
        if let Some(&column) = evidence.guessed(|role| role == Role::Average).first().filter(|_| is_roster && !has_more)
        {
            evidence.set(column, Role::EnteringAverage, Basis::Confirmed);
        }
    }

    fn may_guess(self) -> bool {
        // One cell of words is as likely a sentence above some entries.
        let is_header = self.header.shape != Shape::Row || !self.header.is_one_cell();
        let is_guessable = !matches!(self.options.game, Some(GameKind::Table | GameKind::Words));
        is_header && is_guessable && self.options.columns.is_none()
    }

    fn holds(self, evidence: Evidence<'_>) -> Holds {
        let is_summary = evidence.has(|role| role == Role::Money) || self.setting.title() >= Title::SumsUp;
        let is_open = |column: &usize| {
            let role = evidence.columns.get(*column).map_or(Role::Blank, |column| column.role);
            may_be_game(role) || role.is_score() || role.is_body() || matches!(role, Role::Pinfall | Role::Points)
        };
        let has_scores =
            (0..evidence.sample.width).filter(is_open).any(|column| evidence.sample.may_hold_scores(column));
        if has_scores && !is_summary { Holds::Scores(self.offer(evidence)) } else { Holds::NoScores }
    }

    /// A value for `--columns` under which most rows of the sample are scored.
    fn offer(self, mut evidence: Evidence<'_>) -> Option<String> {
        if !self.may_guess() || !unknown::guess_scores(&mut evidence) {
            return None;
        }
        let offer = layout(&evidence).ok()?.as_option(self.headers);
        let options = self.options.set("columns", &offer).ok()?;
        let layout = match &options.columns {
            Some(Columns::InOrder(names)) => given(names, &options).ok()?,
            _ => Candidate { options: &options, ..self }.one_table().ok()?.plan.layout()?.clone(),
        };
        evidence.sample.in_most_rows(|row| judge::row(row, &layout, &options).score().is_some()).then_some(offer)
    }
}

/// The layout for `--columns` in order, which nothing second-guesses.
pub(super) fn given(names: &[String], options: &Options) -> Result<Layout, NoTable> {
    let columns = Columns::propose(options.columns.as_ref(), names).unwrap_or_default();
    let layout = Layout::of(&columns, names, options.game, options.rules);
    with_tiles(layout.map_err(|misfit| NoTable::Unusable(Refusal::Misfit(misfit)))?, options)
}

fn layout(evidence: &Evidence<'_>) -> Result<Layout, NoTable> {
    let options = evidence.sample.options;
    match Layout::of(&evidence.columns, evidence.headers, options.game, options.rules) {
        Ok(layout) => with_tiles(layout, options),
        Err(Misfit::NothingToScore) => Err(NoTable::Unknown(Holds::NoScores)),
        Err(misfit) => Err(NoTable::Unusable(Refusal::Misfit(misfit))),
    }
}

fn with_tiles(layout: Layout, options: &Options) -> Result<Layout, NoTable> {
    if layout.game == GameKind::Words && options.table.is_none() { Err(NoTable::NoTiles) } else { Ok(layout) }
}
