//! The plan for a sample of units: the first table among them, or else the game of their lines.

use super::header::{
    gives_lane, has_no_games, has_values, is_any_header, is_comment, is_legal_entry, is_plain_header, is_wordy_header,
    repeats,
};
use super::lines::Survey;
use super::refusal::unknown_headers;
use super::table::{self, Candidate, Holds, NoTable, Table};
use super::trust::{Setting, Title};
use super::two_rows;
use crate::diagnostic::Severity;
use crate::sheet::entry::GameKind;
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::formats::Section;
use crate::sheet::heading::Heading;
use crate::sheet::judge::{self, Verdict};
use crate::sheet::layout::{
    Body, Columns, Layout, Notation, PickedRole, Plan, Rows, header_word, is_numbering, is_persons_name, meaning,
};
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
    /// How many rows that header has.
    pub(super) height: usize,
    /// The unread columns of which the sample shows nothing.
    pub(super) unseen: Vec<usize>,
}

impl Proposal {
    fn new(plan: Plan, first: Option<Verdict>) -> Self {
        Self { above: None, plan, first, height: 1, unseen: Vec::new() }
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
            Ok(layout) => Proposal::new(Plan::grid(layout, names.clone()), None),
            Err(no_table) => planner.without_table(0, no_table),
        };
    }
    let Some(Found { index, height, rows, table }) = planner.first_table() else {
        return planner.as_lines(units).unwrap_or_else(|| planner.without_header());
    };
    let proposal = match table {
        Ok(table) => planner.with_table(units[index], table),
        Err(no_table @ NoTable::Unknown(_)) => {
            let are_entries = |lines: &Proposal| lines.first.is_none() && lines.plan.notation == Notation::Entries;
            match planner.as_lines(&rows).filter(|lines| are_entries(lines) && units[index].shape != Shape::Keys) {
                Some(lines) => Proposal { first: Some(Verdict::Skipped(Skip::Title, units[index].span())), ..lines },
                None => planner.without_table(index, no_table),
            }
        }
        Err(no_table) => planner.without_table(index, no_table),
    };
    Proposal { above: (index > 0).then(|| planner.above(index, &proposal.plan)), height, ..proposal }
}

/// A header, by its place and its height in rows, with the rows under it and what they make.
struct Found<'a> {
    index: usize,
    height: usize,
    rows: Vec<&'a Unit>,
    table: Result<Table, NoTable>,
}

impl<'a> Planner<'a> {
    fn first_table(&self) -> Option<Found<'a>> {
        let is_row = |unit: &Unit| matches!(unit.shape, Shape::Row | Shape::Header | Shape::Keys) && !is_comment(unit);
        let rows = (0..self.units.len()).filter(|&index| is_row(self.units[index]));
        let mut found =
            rows.take(TITLE_ROWS).filter_map(|index| self.under_two_rows(index).or_else(|| self.under_one_row(index)));
        found.find(|found| !is_legal_entry(self.units[found.index], self.options))
    }

    fn try_header(&self, index: usize, height: usize, headers: &[String]) -> Found<'a> {
        let rows = self.rows_under(index + height - 1);
        let candidate = Candidate {
            header: self.units[index],
            headers,
            rows: &rows,
            setting: self.setting(index),
            options: self.options,
        };
        Found { index, height, table: candidate.plan(), rows }
    }

    fn under_two_rows(&self, index: usize) -> Option<Found<'a>> {
        let headers = two_rows::combined(self.units[index], self.units.get(index + 1)?)?;
        Some(self.try_header(index, 2, &headers)).filter(|found| found.table.is_ok())
    }

    fn under_one_row(&self, index: usize) -> Option<Found<'a>> {
        let header = self.units[index];
        let is_declared = header.shape != Shape::Row;
        let is_wordy = || self.units.get(index + 1).is_some_and(|next| is_wordy_header(header, next));
        let is_above_header = || self.units.get(index + 1).is_some_and(|next| is_any_header(next));
        let is_team_title = || gives_lane(header, self.options) && is_above_header();
        if !is_declared
            && (self.is_word_in_list(index) || is_team_title() || !(self.has_known_word(header) || is_wordy()))
        {
            return None;
        }
        let found = self.try_header(index, 1, &header.texts());
        let is_header = match &found.table {
            Err(NoTable::Unknown(Holds::Scores(Some(_)))) => is_declared || !has_values(header),
            Err(NoTable::Unknown(Holds::Scores(None))) if is_wordy() => true,
            Err(NoTable::Unknown(_)) => is_declared || (is_plain_header(header) && !found.rows.is_empty()),
            _ => true,
        };
        is_header.then_some(found)
    }

    fn with_table(&self, header: &Unit, Table { mut plan, mut remarks, unseen }: Table) -> Proposal {
        if plan.game == GameKind::Words && header.is_one_cell() && header.shape == Shape::Row {
            remarks.push(Skip::WordHeader.at(header.span()));
        }
        if plan.layout().is_some_and(|layout| matches!(layout.body, Body::Roster)) && !self.options.is_for_league {
            remarks.push(Skip::Roster.at(header.span()));
        }
        let section = self.surroundings.section;
        let has_no_names = plan.layout().is_some_and(|layout| layout.name.is_empty() && layout.game != GameKind::Table);
        if let Some(name) =
            section.name.as_deref().filter(|name| has_no_names && section.has_siblings && is_persons_name(name))
        {
            plan.label = Some(name.into());
            remarks.push(SheetError::NamedByWorksheet { name: name.to_owned(), span: header.span() }.into());
        }
        Proposal { unseen, ..Proposal::new(plan, Some(Verdict::Header(remarks))) }
    }

    fn has_known_word(&self, row: &Unit) -> bool {
        let is_asked_for = matches!(self.options.columns, Some(Columns::ByHeader(_)));
        let is_picked = |(column, header, _): &PickedRole| !header.is_empty() && row.cell(*column).text == header;
        is_asked_for
            || self.options.picked_roles.iter().any(is_picked)
            || row.filled().any(|(_, cell)| meaning(cell.text).role.is_known())
            || super::tiles::is_header(row)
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
        // Beside other tables, bare numbers may be anything.
        let is_alone = !self.surroundings.section.has_siblings && !self.surroundings.has_entries;
        let typed = survey.plan(options).ok().filter(|plan| plan.notation != Notation::Entries && has_rows && is_alone);
        if let Some(plan) = typed.filter(|_| options.columns.is_none()) {
            return Some(Proposal::new(plan, None));
        }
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
        let proposal = self.without_table(
            index,
            NoTable::Unknown(if has_data && !is_summary { Holds::Scores(None) } else { Holds::NoScores }),
        );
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
            NoTable::Unknown(holds) => self.unknown(index, holds, name),
        };
        self.skipped(verdict, header.texts())
    }

    fn unknown(&self, index: usize, holds: Holds, worksheet: Option<String>) -> Verdict {
        let header = self.units[index];
        let (excuse, offer) = match holds {
            Holds::NoScores => (Skip::NoEntries(worksheet), None),
            Holds::Scores(offer) => {
                let worksheet = worksheet.filter(|_| header.worksheet.is_some());
                (Skip::UnknownTable { worksheet, offer: offer.clone() }, offer)
            }
        };
        let has_offer = offer.is_some();
        let error = Box::new(unknown_headers(header.texts(), offer, self.options).at(header.span()));
        match self.setting(index).has_siblings {
            true => Verdict::Unknown { error, excuse: Some(Box::new(excuse.at(header.span()))) },
            false if has_offer => Verdict::Unusable(error),
            false => Verdict::Unknown { error, excuse: None },
        }
    }

    fn skipped(&self, verdict: Verdict, headers: Vec<String>) -> Proposal {
        let plan = Plan { rows: Rows::Skipped, headers, ..Plan::lines(self.options.game.unwrap_or(GameKind::Bowling)) };
        Proposal::new(plan, Some(verdict))
    }

    /// What stands above a header is a title, unless it is a whole entry or would be one under the header.
    fn above(&self, index: usize, below: &Plan) -> (Plan, Vec<Verdict>) {
        let units = &self.units[..index];
        let survey = Survey::of(units.iter().map(|unit| unit.text().text), self.options);
        let game = survey.game(self.options).ok().filter(|_| survey.has_complete_entry()).unwrap_or(below.game);
        let plan = Plan::lines(game);
        let is_recap = below.game == GameKind::Bowling && units.iter().any(|unit| gives_lane(unit, self.options));
        let is_heading = |unit: &Unit| {
            let heading = Heading::read(unit.text().text);
            let gives_night = heading.week.is_some() || heading.date.is_some();
            gives_lane(unit, self.options)
                || (gives_night && (is_recap || self.options.is_for_league) && has_no_games(unit, self.options))
        };
        let verdict = |unit: &&Unit| match judge::unit(unit, &plan, self.options) {
            verdict if unit.shape == Shape::Item || (verdict.is_whole_entry() && game != GameKind::Words) => verdict,
            verdict @ (Verdict::Comment | Verdict::Markup) => verdict,
            _ if below.game == GameKind::Bowling && is_heading(unit) => Verdict::Heading,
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
