//! How an input is read, as plain data: the columns of each table, and the status of each row.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::rc::Rc;

use super::cell::{Meaning, meaning};
use super::entry::{GameKind, Item};
use super::formats::{Format, Shape};
use super::layout::{Key, Named, Role};
use super::line::Judged;
use super::propose::{Proposer, TableNotes};
use super::read::{ColumnUse, Columns, Holds, Record, Row, RowsHold};
use super::reader::Reader;
use crate::diagnostic::Finding;

/// A description of how one input was read.
#[derive(Debug, Default)]
pub(crate) struct Inspection {
    /// `None` if no reading was found.
    pub(crate) format: Option<Format>,
    pub(crate) encoding: Option<&'static str>,
    /// The name of the saved layout, if one was used.
    pub(crate) layout: Option<String>,
    /// The layout that was used, whether saved or proposed.
    #[cfg(feature = "web")]
    pub(super) used: super::layout::Layout,
    pub(crate) absences: u64,
    pub(crate) parts: Vec<InspectedPart>,
    worksheet: Option<String>,
    /// The last line that has a status. A row that is refused has a finding and a record, but only one status.
    last_line: u64,
}

/// A table, or a run of lines.
#[derive(Debug, Default)]
pub(crate) struct InspectedPart {
    pub(crate) worksheet: Option<String>,
    pub(crate) first_line: Option<u64>,
    pub(crate) statuses: BTreeMap<RowStatus, u64>,
    game: Option<GameKind>,
    pub(super) table: Option<Rc<Columns>>,
    /// The proposer's notes on this table.
    notes: Option<Rc<TableNotes>>,
}

/// How a column was read, and why.
#[derive(Debug)]
pub(crate) struct InspectedColumn {
    pub(crate) index: usize,
    /// `None` if it is not read.
    pub(crate) role: Option<Meaning>,
    pub(crate) why: String,
}

/// What happened to a line or row that is not empty. Each has exactly one status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RowStatus {
    Scored,
    Rejected,
    /// A total, a row of running totals, a further line of a showdown, games that were not bowled, or an illegal entry
    /// that the sheet says is illegal.
    Checked,
    Skipped,
    Header,
    Comment,
    Markup,
}

impl Display for RowStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["scored", "rejected", "checked", "skipped", "header", "comment", "markup"][*self as usize])
    }
}

impl RowStatus {
    fn of(row: &Row) -> Self {
        let is_unscored = |judged: &Judged| judged.is_illegal_as_claimed || judged.unbowled.is_some();
        match &row.holds {
            Holds::Games(games) if games.slots.iter().all(|slot| is_unscored(&slot.judged)) => Self::Checked,
            Holds::Games(games)
                if games.slots.iter().any(|slot| slot.judged.is_rejected() && slot.corrected.is_none()) =>
            {
                Self::Rejected
            }
            Holds::Games(_) | Holds::Part => Self::Scored,
            Holds::Summary(..) => Self::Checked,
            Holds::Header | Holds::Title => Self::Header,
            Holds::Listed(_) | Holds::NoGames(_) | Holds::Skipped(_) | Holds::Uncovered(_) | Holds::LeftOut => {
                Self::Skipped
            }
            Holds::Comment => Self::Comment,
            Holds::Markup => Self::Markup,
        }
    }
}

impl Reader<'_> {
    /// Reads to the end, and gives `take` each item.
    pub(crate) fn inspect<E>(mut self, mut take: impl FnMut(Item) -> Result<(), E>) -> Result<Inspection, E> {
        let mut inspection = Inspection::default();
        while let Some(record) = self.records.next() {
            inspection.add(&record, self.records.proposer.as_deref(), self.records.format.is_some());
            self.add(record).drain(..).try_for_each(&mut take)?;
        }
        let absences = self.absences();
        let records = self.records;
        Ok(Inspection {
            format: records.format,
            encoding: records.encoding.filter(|_| records.format.is_some()),
            layout: records.saved,
            #[cfg(feature = "web")]
            used: records.layout,
            absences,
            ..inspection
        })
    }
}

impl Inspection {
    /// The games of which something was scored or rejected, each once.
    pub(crate) fn games(&self) -> Vec<GameKind> {
        let is_read = |game: &GameKind| self.parts.iter().any(|part| part.game() == Some(*game));
        GameKind::ALL.into_iter().filter(is_read).collect()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn statuses(&self) -> BTreeMap<RowStatus, u64> {
        let mut all = BTreeMap::new();
        for (&status, rows) in self.parts.iter().flat_map(|part| &part.statuses) {
            *all.entry(status).or_default() += rows;
        }
        all
    }

    fn add(&mut self, record: &Record, proposer: Option<&Proposer>, is_open: bool) {
        match record {
            Record::Section(section) => {
                (self.worksheet, self.last_line) = (section.name.as_deref().map(str::to_owned), 0)
            }
            Record::Row(row) if row.is_first => self.add_row(row, proposer),
            Record::Table(_) if self.parts.last().is_none_or(|part| part.game.is_none()) => {
                self.part(None, false).game = Some(GameKind::Table)
            }
            Record::Unreadable(finding) if is_open && let Some(line) = self.new_row_of(finding) => {
                let table = self.parts.last().and_then(|part| part.table.clone());
                self.last_line = line;
                self.part(table, false).count(line, RowStatus::Rejected);
            }
            _ => {}
        }
    }

    /// The row that a finding is about, unless it has a status already. A finding about the whole input has no row.
    fn new_row_of(&self, finding: &Finding) -> Option<u64> {
        let (line, _) = finding.labels().first()?.start();
        let worksheet = finding.cell().and_then(|cell| cell.rsplit_once('!')).map(|(worksheet, _)| worksheet);
        let is_here = worksheet.is_none() || worksheet == self.worksheet.as_deref();
        (is_here && line > self.last_line).then_some(line)
    }

    /// The last part, or a new one if the table or the worksheet has changed. Records in one part may have different
    /// keys.
    fn part(&mut self, table: Option<Rc<Columns>>, is_record: bool) -> &mut InspectedPart {
        let is_same = |part: &InspectedPart| match (part.table.as_deref(), table.as_deref()) {
            (Some(one), Some(other)) => one.table == other.table && (one.headers == other.headers || is_record),
            (one, other) => one.is_none() && other.is_none(),
        };
        if !self.parts.last().is_some_and(|part| part.worksheet == self.worksheet && is_same(part)) {
            let game = table.as_ref().filter(|table| table.rows != RowsHold::Skipped).map(|table| table.game);
            self.parts.push(InspectedPart {
                worksheet: self.worksheet.clone(),
                game,
                table,
                ..InspectedPart::default()
            });
        }
        let last = self.parts.len() - 1;
        &mut self.parts[last]
    }

    fn add_row(&mut self, row: &Row, proposer: Option<&Proposer>) {
        let (unit, status) = (&row.unit, RowStatus::of(row));
        let is_in_table =
            |columns: &Rc<Columns>| columns.table.is_some() && !matches!(columns.rows, RowsHold::Lines(_));
        let table = match row.columns.clone() {
            None if matches!(status, RowStatus::Markup | RowStatus::Skipped)
                && !matches!(row.holds, Holds::Skipped(_)) =>
            {
                self.parts.last().filter(|part| part.worksheet == self.worksheet).and_then(|part| part.table.clone())
            }
            columns => columns.filter(is_in_table),
        };
        let is_counted = std::mem::replace(&mut self.last_line, unit.line) == unit.line && unit.shape != Shape::Record;
        let part = self.part(table, unit.shape == Shape::Record);
        if let Some((table, proposer)) = part.table.as_ref().zip(proposer).filter(|_| part.notes.is_none()) {
            part.notes = proposer.notes_of(table.table, &table.headers).cloned();
        }
        part.game = part
            .game
            .or(row.games().map(|games| games.game))
            .or(matches!(row.holds, Holds::Part).then_some(GameKind::Bowling).filter(|_| row.columns.is_some()));
        if !is_counted {
            part.count(unit.line, status);
        }
        if unit.shape == Shape::Line {
            // A showdown may have a line for each player.
            (unit.line..unit.last_line).for_each(|line| part.count(line + 1, RowStatus::Checked));
        } else if unit.has_second_row() {
            part.count(unit.last_line, RowStatus::Checked);
        }
    }
}

impl InspectedPart {
    fn count(&mut self, line: u64, status: RowStatus) {
        self.first_line.get_or_insert(line);
        *self.statuses.entry(status).or_default() += 1;
    }

    /// `None` if nothing in it is an entry.
    pub(crate) fn game(&self) -> Option<GameKind> {
        self.game
    }

    pub(crate) fn headers(&self) -> &[String] {
        self.table.as_ref().map_or(&[], |table| &table.headers)
    }

    /// Empty for a column past the header, which a layout may name by its letter.
    #[cfg(feature = "cli")]
    pub(crate) fn header(&self, column: usize) -> &str {
        self.headers().get(column).map_or("", String::as_str)
    }

    /// Empty unless it is a table that is read.
    pub(crate) fn columns(&self) -> Vec<InspectedColumn> {
        let Some(table) = self.table.as_ref().filter(|table| table.rows != RowsHold::Skipped) else {
            return Vec::new();
        };
        let notes = self.notes.as_ref().filter(|notes| notes.header.texts() == table.headers);
        let column = |index| match (notes.and_then(|notes| notes.columns.get(index)), table.use_of(index)) {
            (Some(notes), _) => InspectedColumn { index, role: notes.meaning, why: notes.why.clone() },
            (None, Some(own)) => {
                InspectedColumn { index, role: Some(meaning_of(own)), why: "the layout says so".to_owned() }
            }
            (None, None) => InspectedColumn { index, role: None, why: "the layout does not name it".to_owned() },
        };
        (0..table.uses.iter().map(|own| own.column + 1).fold(table.headers.len(), usize::max)).map(column).collect()
    }

    /// The value of `--columns` that gives the same reading, if there is one.
    #[cfg(feature = "cli")]
    pub(crate) fn columns_option(&self) -> Option<String> {
        self.notes.as_ref()?.option.clone().filter(|option| !option.is_empty())
    }
}

/// The nearest role of `--columns`.
fn meaning_of(own: &ColumnUse) -> Meaning {
    let [game, frame, ball] = [Key::Game, Key::Frame, Key::Ball].map(|key| own.keys.number(key));
    match (own.role, game, frame, ball) {
        (Role::RunningTotal, _, frame, _) => Meaning::RunningTotal(frame.unwrap_or(1)),
        (Role::Entry(_), _, Some(frame), Some(ball)) => Meaning::Ball { frame, ball },
        (Role::Entry(_), _, Some(frame), _) => Meaning::Frame(frame),
        (Role::Entry(game), ..) => Meaning::Entry(game, 1),
        (Role::Line, ..) => Meaning::Input,
        (Role::Score, Some(game), ..) => Meaning::Game(game),
        (Role::ScratchTotal, ..) => Meaning::Total,
        (Role::LikelyClaim, ..) => Meaning::Claim,
        (Role::Fact(fact), ..) => Meaning::Fact(fact),
        (Role::SeriesHandicap, ..) => Meaning::Handicap,
        (role, ..) => meaning(role.name()),
    }
}
