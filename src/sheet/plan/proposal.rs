//! The plan for a sample of units: the first table among them, or else the game of their lines.

use super::header::{is_any_header, is_comment, is_legal_entry, is_plain_header, repeats};
use super::lines::Survey;
use super::refusal::unknown_headers;
use super::table::{self, NoTable, Table};
use super::trust::{Setting, Title};
use crate::diagnostic::Severity;
use crate::sheet::entry::GameKind;
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::formats::Section;
use crate::sheet::judge::{self, Verdict};
use crate::sheet::layout::{Body, Columns, Layout, Plan, Rows, header_word, is_numbering, meaning};
use crate::sheet::likeness::{may_be_entry, spells_likely_score};
use crate::sheet::options::Options;
use crate::sheet::unit::{Shape, Unit};
use crate::syntax::number;

/// A header is looked for among this many rows.
pub(super) const TITLE_ROWS: usize = 50;

/// What came before the sample.
pub(super) struct Surroundings<'a> {
    pub(super) file: &'a str,
    pub(super) section: &'a Section,
    pub(super) title: &'a str,
    pub(super) has_entries: bool,
    pub(super) follows_games: bool,
}

pub(super) struct Proposal {
    /// For the units above the header, if there are any: how they were read, and what each came to.
    pub(super) above: Option<(Plan, Vec<Verdict>)>,
    pub(super) plan: Plan,
    /// The verdict on the first unit of the plan, if that is a header.
    pub(super) first: Option<Verdict>,
    /// The unread columns of which the sample shows nothing.
    pub(super) unseen: Vec<usize>,
}

impl Proposal {
    fn new(plan: Plan, first: Option<Verdict>) -> Self {
        Self { above: None, plan, first, unseen: Vec::new() }
    }
}

struct Planner<'a> {
    units: &'a [&'a Unit],
    surroundings: &'a Surroundings<'a>,
    options: &'a Options,
    /// The index of the last header in the sample.
    last_header: Option<usize>,
}

/// `units` must not be empty.
pub(super) fn propose(units: &[&Unit], surroundings: &Surroundings<'_>, options: &Options) -> Proposal {
    let last_header = units.iter().rposition(|unit| unit.shape != Shape::Keys && is_any_header(unit));
    let planner = Planner { units, surroundings, options, last_header };
    if let Some(Columns::InOrder(names)) = &options.columns
        && !matches!(units[0].shape, Shape::Keys | Shape::Item)
    {
        return match table::given(names, options) {
            Ok(layout) => Proposal::new(grid(layout, names.clone()), None),
            Err(no_table) => planner.without_table(0, no_table),
        };
    }
    let Some((index, rows, table)) = planner.first_table() else {
        return planner.as_lines(units).unwrap_or_else(|| planner.without_header());
    };
    let proposal = match table {
        Ok(Table { layout, mut remarks, unseen }) => {
            let header = units[index];
            if layout.game == GameKind::Words && header.filled().count() == 1 && header.shape == Shape::Row {
                remarks.push(Skip::WordHeader.at(header.span()));
            }
            Proposal { unseen, ..Proposal::new(grid(layout, header.texts()), Some(Verdict::Header(remarks))) }
        }
        Err(no_table @ NoTable::Unknown { .. }) => {
            match planner.as_lines(&rows).filter(|lines| lines.first.is_none() && units[index].shape != Shape::Keys) {
                Some(lines) => Proposal { first: Some(Verdict::Skipped(Skip::Title, units[index].span())), ..lines },
                None => planner.without_table(index, no_table),
            }
        }
        Err(no_table) => planner.without_table(index, no_table),
    };
    Proposal { above: (index > 0).then(|| planner.above(index, &proposal.plan)), ..proposal }
}

fn grid(layout: Layout, headers: Vec<String>) -> Plan {
    Plan { game: layout.game, rows: Rows::Grid(Box::new(layout)), headers }
}

impl<'a> Planner<'a> {
    /// The index of the first header, the rows under it, and what they make.
    fn first_table(&self) -> Option<(usize, Vec<&'a Unit>, Result<Table, NoTable>)> {
        let rows =
            self.units.iter().enumerate().filter(|(_, unit)| {
                matches!(unit.shape, Shape::Row | Shape::Header | Shape::Keys) && !is_comment(unit)
            });
        rows.take(TITLE_ROWS).find_map(|(index, &header)| {
            let is_declared = header.shape != Shape::Row;
            if !is_declared && (self.is_word_in_list(index) || !self.has_known_word(header)) {
                return None;
            }
            let rows = self.rows_under(index);
            let table = table::plan(header, &rows, self.setting(index), self.options);
            let is_header = match table {
                Err(NoTable::Unknown { .. }) => is_declared || (is_plain_header(header) && !rows.is_empty()),
                _ => true,
            };
            (is_header && !is_legal_entry(header, self.options)).then_some((index, rows, table))
        })
    }

    fn has_known_word(&self, row: &Unit) -> bool {
        let is_asked_for = matches!(self.options.columns, Some(Columns::ByHeader(_)));
        is_asked_for || row.filled().any(|(_, cell)| meaning(cell.text).role.is_known()) || super::tiles::is_header(row)
    }

    /// With tiles at hand, `hand` or `word` further down is a word to score.
    fn is_word_in_list(&self, index: usize) -> bool {
        self.options.table.is_some() && index > 0 && self.units[index].is_one_cell()
    }

    /// The rows down to the next table, passing over repeats of their own header.
    fn rows_under(&self, index: usize) -> Vec<&'a Unit> {
        let headers = self.units[index].texts();
        let below = self.units[index + 1..].iter().copied().filter(|unit| !repeats(unit, &headers));
        let in_table = below.take_while(|unit| !is_any_header(unit));
        in_table.filter(|unit| matches!(unit.shape, Shape::Row | Shape::Record)).collect()
    }

    fn setting(&self, index: usize) -> Setting<'a> {
        let Surroundings { section, has_entries, follows_games, .. } = *self.surroundings;
        let title = match index.checked_sub(1).map(|above| self.units[above]) {
            Some(above) if above.is_one_cell() => above.text().text,
            Some(_) => "",
            None => self.surroundings.title,
        };
        let has_siblings = section.has_siblings || has_entries || self.last_header > Some(index);
        Setting { titles: [section.name.as_deref().unwrap_or_default(), title], has_siblings, follows_games }
    }

    /// Units that are entries by themselves.
    fn as_lines(&self, units: &[&Unit]) -> Option<Proposal> {
        let options = self.options;
        let survey = Survey::of(units.iter().map(|unit| unit.text().text), options);
        let has_rows = units.iter().any(|unit| matches!(unit.shape, Shape::Row | Shape::Header));
        let are_words = options.table.is_some() && units.iter().all(|unit| unit.is_one_cell());
        if units.is_empty() || (has_rows && (options.columns.is_some() || !(survey.has_complete_entry() || are_words)))
        {
            return None;
        }
        Some(match survey.game(options) {
            // A list of single letters is no table, for it has no points.
            Ok(GameKind::Table) if options.game.is_none() => {
                lines(options.table.as_ref().map_or(GameKind::Poker, |_| GameKind::Words))
            }
            Ok(game) => lines(game),
            Err(undecided) => self
                .skipped(Verdict::Unknown { error: Box::new(undecided.at(units[0].span())), excuse: None }, Vec::new()),
        })
    }

    /// Rows with no header and no entries. The finding is at the likeliest header.
    fn without_header(&self) -> Proposal {
        let index = self.units.iter().position(|unit| unit.filled().nth(1).is_some()).unwrap_or(0);
        let is_data = |text| spells_likely_score(text, self.options) || may_be_entry(text);
        let has_data = self.units.iter().any(|unit| unit.filled().any(|(_, cell)| is_data(cell.text)));
        let is_summary = self.setting(index).title() >= Title::SumsUp;
        let proposal = self.without_table(index, NoTable::Unknown { may_hold_scores: has_data && !is_summary });
        let passed_over = || (0..index).map(|_| Verdict::InSkippedTable).collect();
        Proposal { above: (index > 0).then(|| (proposal.plan.clone(), passed_over())), ..proposal }
    }

    fn without_table(&self, index: usize, no_table: NoTable) -> Proposal {
        let header = self.units[index];
        let span = header.span();
        let name = self.surroundings.section.name.as_deref().map(str::to_owned);
        let verdict = match no_table {
            // Where it is all there is, the user will want to know why nothing was scored.
            NoTable::Summary if !self.setting(index).has_siblings => {
                Verdict::Summary(Box::new(Skip::Summary(name).at(span).with_severity(Severity::Warning)))
            }
            NoTable::Summary => Verdict::Summary(Box::new(Skip::Summary(name).at(span))),
            NoTable::NoTiles => {
                Verdict::Unusable(Box::new(SheetError::NoTiles { file: self.surroundings.file.to_owned() }.into()))
            }
            NoTable::Unusable(refusal) => Verdict::Unusable(Box::new(refusal.at(span))),
            NoTable::Unknown { may_hold_scores } => {
                let excuse = if may_hold_scores { Skip::UnknownTable(name) } else { Skip::NoEntries(name) };
                let error = Box::new(unknown_headers(header.texts(), self.options).at(span));
                Verdict::Unknown { error, excuse: self.setting(index).has_siblings.then(|| Box::new(excuse.at(span))) }
            }
        };
        self.skipped(verdict, header.texts())
    }

    fn skipped(&self, verdict: Verdict, headers: Vec<String>) -> Proposal {
        let plan = Plan { game: self.options.game.unwrap_or(GameKind::Bowling), rows: Rows::Skipped, headers };
        Proposal::new(plan, Some(verdict))
    }

    /// What stands above a header is a title, unless it is a whole entry or would be one under the header.
    fn above(&self, index: usize, below: &Plan) -> (Plan, Vec<Verdict>) {
        let units = &self.units[..index];
        let survey = Survey::of(units.iter().map(|unit| unit.text().text), self.options);
        let game = survey.game(self.options).ok().filter(|_| survey.has_complete_entry()).unwrap_or(below.game);
        let plan = Plan::lines(game);
        let verdict = |unit: &&Unit| match judge::unit(unit, &plan, self.options) {
            verdict if unit.shape == Shape::Item || (verdict.is_whole_entry() && game != GameKind::Words) => verdict,
            verdict @ (Verdict::Comment | Verdict::Markup) => verdict,
            _ if below.layout().is_some_and(|layout| self.fits(unit, layout)) => {
                Verdict::Skipped(Skip::EntryAboveHeader, unit.span())
            }
            Verdict::Entries(_) if unit.shape == Shape::Line && game != GameKind::Words => {
                Verdict::Skipped(Skip::LikeEntry, unit.span())
            }
            verdict @ Verdict::Skipped(Skip::LikeScore | Skip::LikeEntry, _) => verdict,
            _ => Verdict::Skipped(Skip::AboveHeader(1), unit.span()),
        };
        let verdicts = units.iter().map(verdict).collect();
        (plan, verdicts)
    }

    /// Whether a row would be scored under a layout. `Week,3` would, but is a title all the same.
    fn fits(&self, unit: &Unit, layout: &Layout) -> bool {
        let is_caption = unit.filled().next().is_none_or(|(_, first)| {
            is_numbering(first.text) || (first.text.contains(char::is_alphabetic) && header_word(first.text).is_some())
        });
        let has_name = layout.name.iter().all(|&column| !unit.cell(column).is_empty());
        let is_scored = match (&layout.body, judge::row(unit, layout, self.options)) {
            (Body::Tiles(tiles), Verdict::Tiles(_)) => number(unit.cell(tiles.points).text).is_some(),
            (_, verdict) => verdict.score().is_some() && unit.filled().nth(1).is_some(),
        };
        unit.shape == Shape::Row && !is_caption && has_name && is_scored
    }
}

fn lines(game: GameKind) -> Proposal {
    Proposal::new(Plan::lines(game), None)
}
