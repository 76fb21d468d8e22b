//! How an input is read, as plain data: the plan of each table, and what became of its rows.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::entry::GameKind;
use super::formats::Piece;
use super::layout::{Basis, Layout, Plan, Role, Rows};
use super::plan::Format;
use super::reader::{Reader, Witness};
use super::tally::Fate;
use super::unit::{Shape, Unit};
use crate::sheet::entry::Item;

#[derive(Debug, Default)]
pub(crate) struct Inspection {
    /// `None` if no reading was found.
    pub(crate) format: Option<Format>,
    pub(crate) encoding: Option<&'static str>,
    pub(crate) parts: Vec<Part>,
    worksheet: Option<String>,
}

/// A table, or a run of lines.
#[derive(Debug)]
pub(crate) struct Part {
    pub(crate) worksheet: Option<String>,
    pub(crate) first_line: Option<u64>,
    pub(crate) fates: BTreeMap<Fate, u64>,
    plan: Rc<Plan>,
}

#[derive(Debug)]
pub(crate) struct InspectedColumn {
    pub(crate) index: usize,
    /// `None` if it is not read.
    pub(crate) role: Option<Role>,
    pub(crate) why: String,
}

impl Reader<'_> {
    /// Reads to the end, and gives `take` each item.
    pub(crate) fn inspect<E>(mut self, mut take: impl FnMut(Item) -> Result<(), E>) -> Result<Inspection, E> {
        let mut inspection = Inspection::default();
        while self.advance(&mut inspection) {
            while let Some(item) = self.tally.next_item() {
                take(item)?;
            }
        }
        Ok(inspection)
    }
}

impl Inspection {
    /// The games of which something was scored or rejected, each once.
    pub(crate) fn games(&self) -> Vec<GameKind> {
        let is_read = |game: &GameKind| self.parts.iter().any(|part| part.game() == Some(*game));
        GameKind::ALL.into_iter().filter(is_read).collect()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn fates(&self) -> BTreeMap<Fate, u64> {
        let mut all = BTreeMap::new();
        for (&fate, rows) in self.parts.iter().flat_map(|part| &part.fates) {
            *all.entry(fate).or_default() += rows;
        }
        all
    }

    fn count(&mut self, line: u64, fate: Option<Fate>) {
        if self.parts.is_empty() {
            self.planned(&Rc::new(Plan { rows: Rows::Skipped, ..Plan::lines(GameKind::Bowling) }));
        }
        let Some(part) = self.parts.last_mut() else { return };
        part.first_line.get_or_insert(line);
        if let Some(fate) = fate {
            *part.fates.entry(fate).or_default() += 1;
        }
    }
}

impl Witness for Inspection {
    fn opened(&mut self, format: Format, encoding: Option<&'static str>) {
        self.format = Some(format);
        self.encoding = encoding;
    }

    fn planned(&mut self, plan: &Rc<Plan>) {
        self.parts.push(Part {
            worksheet: self.worksheet.clone(),
            first_line: None,
            fates: BTreeMap::new(),
            plan: plan.clone(),
        });
    }

    fn passed(&mut self, piece: &Piece) {
        match piece {
            Piece::Section(section) => self.worksheet = section.name.as_deref().map(str::to_owned),
            Piece::GuessedEncoding(_) => self.encoding = Some(encoding_rs::WINDOWS_1252.name()),
            Piece::Unreadable(finding) => self.count(finding.place()[0].0, Some(Fate::Rejected)),
            Piece::Unit(_) | Piece::Remark(_) => {}
        }
    }

    fn judged(&mut self, unit: &Unit, fate: Fate) {
        self.count(unit.line, Some(fate).filter(|_| unit.shape != Shape::Keys));
        if unit.shape == Shape::Line {
            // A showdown may have a line for each player.
            (unit.line..unit.last_line).for_each(|line| self.count(line + 1, Some(Fate::Checked)));
        } else if unit.has_second_row() {
            self.count(unit.last_line, Some(if fate == Fate::Header { fate } else { Fate::Checked }));
        }
    }
}

impl Part {
    /// `None` if nothing in it is an entry.
    pub(crate) fn game(&self) -> Option<GameKind> {
        let has_entries = [Fate::Scored, Fate::Rejected].iter().any(|fate| self.fates.contains_key(fate));
        match self.plan.rows {
            Rows::Skipped => None,
            Rows::AsLines if !has_entries && !self.fates.is_empty() => None,
            _ => Some(self.plan.game),
        }
    }

    pub(crate) fn headers(&self) -> &[String] {
        &self.plan.headers
    }

    /// Empty unless it is a table that is read.
    pub(crate) fn columns(&self) -> Vec<InspectedColumn> {
        let column = |index| {
            let layout = match &self.plan.rows {
                Rows::Blocks(blocks) => blocks.iter().find(|(block, _)| block.has(index))?.1.layout()?,
                _ => self.plan.layout()?,
            };
            let role = layout.role_in_use(index);
            Some(InspectedColumn { index, role, why: why(layout, index) })
        };
        (0..self.plan.headers.len()).filter_map(column).collect()
    }

    /// The value of `--columns` that gives the same. None says that tables stand side by side.
    #[cfg(feature = "cli")]
    pub(crate) fn columns_option(&self) -> Option<String> {
        Some(self.plan.layout()?.as_option(&self.plan.headers)).filter(|option| !option.is_empty())
    }
}

fn why(layout: &Layout, index: usize) -> String {
    let column = &layout.columns[index];
    match (column.role, column.basis) {
        (Role::Blank, _) if layout.uses(index) => "the header before it is merged over it".to_owned(),
        (_, basis) if layout.uses(index) || matches!(basis, Basis::Option | Basis::Contradicted) => basis.to_string(),
        (Role::Unknown | Role::Blank, _) => "neither its header nor its values give it a role".to_owned(),
        (Role::OtherAverage | Role::Statistic | Role::Money | Role::Other, _) => {
            "its header says that it holds no scores".to_owned()
        }
        _ => "this layout has no use for it".to_owned(),
    }
}
