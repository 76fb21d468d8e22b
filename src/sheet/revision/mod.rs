//! Changes to a sheet's layout, as the web page's menus and buttons make them.

mod line;

pub(crate) use self::line::{LayoutLine, role_text};
use super::cell::{Meaning, is_same, may_be_entry};
use super::error::ColumnDoubt;
use super::formats::{Format, Unit};
use super::inspection::Inspection;
use super::layout::{
    ColumnName, ColumnStatement, GivenColumns, KeySource, Layout, LayoutTable, List, QuotedText, Range, Role, Rule,
};
use super::options::Options;
use super::propose::{draft, header};
use super::read::{self, AroundHeader};
use super::spreadsheet::Grid;
use crate::diagnostic::Finding;

/// The likeliest use of a table's columns is judged by this many rows.
const SAMPLE: usize = 100;

/// A sheet's layout, and the tables that were found by it.
#[derive(Default)]
pub(crate) struct Revision {
    layout: Layout,
    /// In the sheet's order.
    pub(crate) tables: Vec<SheetTable>,
}

/// A table that was found in the sheet, and how its columns are read.
pub(crate) struct SheetTable {
    pub(crate) worksheet: Option<String>,
    /// Where it starts.
    pub(crate) line: u64,
    /// Empty if it has no header.
    pub(crate) headers: Vec<String>,
    /// Each column's role as a layout writes it, and the reason for it. Empty if the table is not read.
    pub(crate) columns: Vec<(String, String)>,
    /// Its place in the layout, if it has one.
    index: Option<usize>,
}

/// A sheet that is being revised.
#[derive(Clone, Copy)]
pub(crate) struct RevisedSheet<'a> {
    pub(crate) name: &'a str,
    pub(crate) bytes: &'a [u8],
    pub(crate) grid: Option<Grid>,
    pub(crate) options: &'a Options,
}

impl Revision {
    /// A worksheet or a grid in which no table was read still gets a [`SheetTable`], so that its columns can be given
    /// roles.
    pub(crate) fn new(sheet: RevisedSheet<'_>, inspection: &Inspection) -> Self {
        let found = inspection.parts.iter().filter_map(|part| {
            let table = part.table.as_ref()?;
            let column = |own: super::inspection::InspectedColumn| (role_text(table.use_of(own.index)), own.why);
            Some(SheetTable {
                worksheet: part.worksheet.clone().filter(|_| inspection.format == Some(Format::Workbook)),
                line: part.first_line.unwrap_or(1),
                headers: trimmed(&table.headers),
                columns: part.columns().into_iter().map(column).collect(),
                index: table.table,
            })
        });
        let mut tables: Vec<_> = found.collect();
        let is_all_read = !tables.is_empty() && tables.iter().all(|table| !table.columns.is_empty());
        let grid = sheet.grid.filter(|grid| !is_all_read || grid.0 == Format::Workbook);
        let mut above: Option<Unit> = None;
        for row in grid.into_iter().flat_map(|grid| grid.units(sheet.name, sheet.bytes)) {
            let worksheet = row.worksheet.as_deref();
            // A header that was refused is not counted as part of its table.
            let refused = tables.iter_mut().find(|table| {
                table.columns.is_empty() && table.line == row.line && table.worksheet.as_deref() == worksheet
            });
            if let Some((table, above)) = refused
                .zip(above.replace(row.clone()))
                .filter(|(table, above)| table.has_headers(&trimmed(&above.texts())))
            {
                table.line = above.line.min(table.line);
            }
            if !row.is_one_cell() && !tables.iter().any(|table| table.worksheet.as_deref() == worksheet) {
                let is_header = !header::has_values(&row) && !row.filled().any(|(_, cell)| may_be_entry(cell.text));
                let headers = if is_header { trimmed(&row.texts()) } else { Vec::new() };
                let worksheet = worksheet.map(str::to_owned);
                tables.push(SheetTable { worksheet, line: row.line, headers, columns: Vec::new(), index: None });
            }
        }
        Self { layout: inspection.used.clone(), tables }
    }

    /// The layout as text.
    pub(crate) fn text(&self) -> String {
        self.layout.to_string()
    }

    /// Takes out the rule that this line states.
    pub(crate) fn remove_rule(&mut self, line: &str) {
        let Some(LayoutLine::Rule(unwanted)) = LayoutLine::read(line) else { return };
        for rule in &mut self.layout.rules {
            if let (Rule::Row(labels, role), Rule::Row(others, other)) = (rule, &unwanted.0) {
                labels.retain(|label| role != other || !others.contains(label));
            }
        }
        self.layout.rules.retain(|rule| !matches!(rule, Rule::Row(labels, _) if labels.is_empty()));
    }

    /// Gives roles to some columns of a table. If it was not read before, there is a question for each other column
    /// that looks like scores.
    pub(crate) fn set_roles(&mut self, sheet: RevisedSheet<'_>, table: usize, roles: &[(usize, &str)]) -> Vec<Finding> {
        // If these rows were read as lines, keep reading their scores, and do not ask about them.
        let takes_scores =
            self.layout.lines(self.tables[table].worksheet.as_deref()).is_some() && self.tables[table].index.is_none();
        let index = self.tables[table].index.unwrap_or_else(|| self.add_table(sheet, table));
        let own = &mut self.tables[table];
        let mut questions = Vec::new();
        if own.columns.is_empty() {
            let rows = own.rows(sheet);
            let (first, below) = (rows.first(), &rows[usize::from(!own.headers.is_empty()).min(rows.len())..]);
            let mut headers = own.headers.clone();
            headers.resize(rows.iter().map(Unit::extent).fold(headers.len(), usize::max), String::new());
            let guesses = draft::likeliest(&headers, &below.iter().collect::<Vec<_>>(), sheet.options);
            for guess in guesses.iter().filter(|guess| roles.iter().all(|&(column, _)| column != guess.column)) {
                if takes_scores || !guess.role.is_measure() {
                    own.set_role(
                        &mut self.layout.tables[index],
                        guess.column,
                        &role_text(Some(guess)),
                        "its values suggest this",
                    );
                } else if let Some(row) = first.filter(|_| guess.role == Role::Score) {
                    let doubt = ColumnDoubt::LikeGames(Meaning::Score).at(row, &headers[guess.column], guess.column);
                    questions.push(row.locate(doubt, &[], sheet.name));
                }
            }
        }
        for &(column, role) in roles {
            own.set_role(&mut self.layout.tables[index], column, role, "you chose this");
        }
        questions
    }

    /// Adds a table that the layout does not have yet, and returns its index in the layout.
    fn add_table(&mut self, sheet: RevisedSheet<'_>, table: usize) -> usize {
        let SheetTable { worksheet, headers, .. } = &self.tables[table];
        let sheets = Vec::from_iter(worksheet.as_deref().map(QuotedText::new));
        self.layout.rules.retain_mut(|rule| match rule {
            Rule::Lines(names, _) | Rule::List(List::SkipSheet, names) => {
                names.retain(|name| !sheets.contains(name));
                !names.is_empty()
            }
            Rule::Separator(_) | Rule::NamedLines => false,
            _ => true,
        });
        self.layout
            .rules
            .extend(sheet.grid.filter(|grid| grid.0 != Format::Workbook).map(|grid| Rule::Separator(grid.0)));
        if let Some(name) = worksheet {
            self.layout.add_to(List::ReadSheet, name);
        }
        let with = headers.iter().filter(|header| !header.is_empty()).map(|header| QuotedText::new(header)).collect();
        self.layout.tables.push(LayoutTable {
            sheets,
            with,
            is_without_header: headers.is_empty(),
            ..LayoutTable::default()
        });
        self.layout.tables.len() - 1
    }
}

impl SheetTable {
    pub(crate) fn has_headers(&self, others: &[String]) -> bool {
        self.headers.len() == others.len() && self.headers.iter().zip(others).all(|(own, other)| is_same(own, other))
    }

    /// Whether the user's answers about `headers` apply to this table. A table that kata could not read may have extra
    /// headers.
    pub(crate) fn is_known_by(&self, headers: &[String]) -> bool {
        let has = |header: &String| self.headers.iter().filter(|own| is_same(own, header)).count() == 1;
        self.has_headers(headers) || (self.columns.is_empty() && !headers.is_empty() && headers.iter().all(has))
    }

    pub(crate) fn column_headed(&self, header: &str) -> Option<usize> {
        self.headers.iter().position(|own| is_same(own, header))
    }

    pub(crate) fn has_names(&self) -> bool {
        self.columns.iter().any(
            |(role, _)| matches!(LayoutLine::read(&format!("A is {role}")), Some(LayoutLine::Role(_, own)) if own.0.role.is_name()),
        )
    }

    pub(crate) fn header(&self, column: usize) -> &str {
        self.headers.get(column).map_or("", String::as_str)
    }

    /// The roles that a value of `--columns` gives its columns.
    pub(crate) fn roles_in(&self, option: &str) -> Option<Vec<(usize, String)>> {
        let named = |role: &str| if role.is_empty() { "_".to_owned() } else { role.to_owned() };
        match GivenColumns::parse(option).ok()? {
            GivenColumns::InOrder(roles) => Some(roles.iter().map(|role| named(role)).enumerate().collect()),
            GivenColumns::ByHeader(pairs) => {
                let column = |wanted: &str| self.headers.iter().position(|header| header == wanted);
                pairs.iter().map(|(role, header)| Some((column(header)?, role.to_string()))).collect()
            }
        }
    }

    /// Its first rows, from its header on.
    fn rows(&self, sheet: RevisedSheet<'_>) -> Vec<Unit> {
        let all = sheet.grid.into_iter().flat_map(|grid| grid.units(sheet.name, sheet.bytes));
        let own = all.filter(|row| row.worksheet.as_deref() == self.worksheet.as_deref() && row.line >= self.line);
        own.take(SAMPLE).collect()
    }

    /// A column is named by its header if that is unique, and otherwise by its letters.
    fn name_of(&self, column: usize) -> ColumnName {
        let header = self.header(column);
        let is_unique = !header.is_empty() && self.headers.iter().filter(|other| is_same(other, header)).count() == 1;
        if is_unique { ColumnName::Header(QuotedText::new(header)) } else { ColumnName::Letters(column) }
    }

    fn set_role(&mut self, table: &mut LayoutTable, column: usize, role: &str, why: &str) {
        let Some(LayoutLine::Role(_, mut said)) = LayoutLine::read(&format!("A is {role}")) else { return };
        let named = Range::One(self.name_of(column));
        table.columns.iter_mut().for_each(|statement| statement.ranges.retain(|range| *range != named));
        table.columns.retain(|statement| !statement.ranges.is_empty());
        self.columns
            .resize(self.columns.len().max(column + 1), (role_text(None), "it has not been given a role".to_owned()));
        said.0.ranges = vec![named];
        if said.0.role == Role::Score {
            self.join_scores(table, &mut said.0, column);
        }
        self.columns[column] = (said.text(), why.to_owned());
        table.columns.push(said.0);
    }

    /// Adds a column of scores. Games are read in the order in which the layout names them, so the columns are sorted
    /// again.
    fn join_scores(&self, table: &mut LayoutTable, new: &mut ColumnStatement, column: usize) {
        let is_shared =
            |own: &&ColumnStatement| own.keys.iter().all(|(_, source)| !matches!(source, KeySource::Given(_)));
        let first = table.columns.iter().find(|own| own.role == Role::Score).filter(is_shared);
        if let Some(first) = first.filter(|_| new.keys.is_empty()) {
            new.keys = first.keys.clone();
        }
        let width = self.columns.len().max(self.headers.len());
        let scores = |table: &LayoutTable| -> Vec<_> {
            let uses = read::uses(table, &self.headers, width, AroundHeader::default());
            uses.into_iter().filter(|own| own.role == Role::Score).map(|own| own.column).collect()
        };
        let mut columns = scores(table);
        table.columns.retain(|own| own.role != Role::Score || own.keys != new.keys);
        let others = scores(table);
        columns.retain(|own| !others.contains(own) && *own != column);
        columns.push(column);
        columns.sort_unstable();
        new.ranges = columns.into_iter().map(|own| Range::One(self.name_of(own))).collect();
    }
}

/// The headers, without the empty ones at the end.
fn trimmed(headers: &[String]) -> Vec<String> {
    headers[..headers.iter().rposition(|header| !header.is_empty()).map_or(0, |last| last + 1)].to_vec()
}
