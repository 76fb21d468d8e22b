//! The records that a league reads, and the figures that it looks for beside their games.

use std::ops::Deref;
use std::rc::Rc;

use crate::diagnostic::Finding;
use crate::sheet::{self, Holds, Key, Record, Role, Side};
use crate::syntax::{Slice, Span};

/// A row or, where nights go across the page, one night of it.
#[derive(Debug)]
pub(crate) struct Row {
    record: Box<sheet::Row>,
    /// What any command would say of it.
    pub(super) findings: Vec<Finding>,
}

/// The rows of games, members and summaries; and the other findings, each with the number of rows before it.
pub(super) fn gather(records: Vec<Record>) -> (Vec<Row>, Vec<(usize, Finding)>) {
    let (mut rows, mut loose) = (Vec::new(), Vec::new());
    for record in records {
        match record {
            Record::Row(mut record) => {
                let mut problems = Vec::new();
                if let Holds::Games(games) = &mut record.holds {
                    games.slots.retain(|slot| !slot.judged.is_illegal_as_claimed);
                    problems.extend(games.slots.iter_mut().map(|slot| std::mem::take(&mut slot.judged.problems)));
                }
                problems.push(std::mem::take(&mut record.problems));
                let findings: Vec<_> = problems.into_iter().flat_map(|own| record.locate_all(own)).collect();
                match &record.holds {
                    Holds::Member(_) | Holds::Summary(..) => rows.push(Row { record, findings }),
                    Holds::Games(games) if !games.slots.is_empty() => rows.push(Row { record, findings }),
                    _ => loose.extend(findings.into_iter().map(|finding| (rows.len(), finding))),
                }
            }
            Record::Finding(finding) | Record::Unreadable(finding) => loose.push((rows.len(), finding)),
            Record::Section(_) | Record::Table(_) => {}
        }
    }
    (rows, loose)
}

impl Deref for Row {
    type Target = sheet::Row;

    fn deref(&self) -> &sheet::Row {
        &self.record
    }
}

impl Row {
    pub(super) fn file(&self) -> &Rc<str> {
        &self.record.file
    }

    pub(super) fn worksheet(&self) -> Option<&str> {
        self.unit.worksheet.as_deref()
    }

    pub(super) fn line(&self) -> u64 {
        self.unit.line
    }

    pub(super) fn week(&self) -> Option<&str> {
        self.context.as_ref()?.week.as_deref()
    }

    pub(super) fn date(&self) -> Option<&str> {
        self.context.as_ref()?.date.as_deref()
    }

    pub(super) fn side(&self) -> Option<&Side> {
        Some(&self.context.as_ref()?.side)
    }

    /// Whether its date is its own, where its week is only a title's.
    pub(super) fn goes_by_date(&self) -> bool {
        let has = |key| self.is_bound(key) || (self.column(Role::Key(key)).is_some() && self.is_in_table());
        has(Key::Date) && !has(Key::Week)
    }

    fn is_one_of_several_nights(&self) -> bool {
        self.is_bound(Key::Week) || self.is_bound(Key::Date)
    }

    fn written(&self, role: Role) -> Option<Slice<'_>> {
        self.cell(self.column(role)?)
    }

    /// The name, or else all of the row.
    pub(super) fn name_span(&self) -> Span {
        let mut roles = [Role::Key(Key::Bowler), Role::FirstName, Role::LastName].into_iter();
        roles.find_map(|role| self.written(role)).map_or(self.span(), Slice::span)
    }

    pub(super) fn status(&self) -> Option<&str> {
        Some(self.written(Role::Status)?.text)
    }

    pub(super) fn entering_average(&self) -> Option<Slice<'_>> {
        self.written(Role::EnteringAverage)
    }

    /// Beside several nights, one average is the season's.
    pub(super) fn average(&self) -> Option<Slice<'_>> {
        self.written(Role::Average).filter(|_| !self.is_one_of_several_nights())
    }

    /// Beside several nights, so is one handicap.
    pub(super) fn handicap(&self) -> Option<Slice<'_>> {
        let column = self.handicap_column().filter(|_| self.games().is_some())?;
        self.cell(column).filter(|_| !self.is_one_of_several_nights() || self.is_own(column))
    }

    pub(super) fn has_series_handicap(&self) -> bool {
        self.column(Role::SeriesHandicap).is_some()
    }

    pub(super) fn points(&self) -> Option<Slice<'_>> {
        self.written(Role::Points).filter(|_| !self.is_one_of_several_nights())
    }
}
