use std::collections::VecDeque;
use std::io::Read;

use super::entry::{Entry, Item, Provenance};
use super::options::Options;
use super::read::{Holds, Record, Row};
use super::records::Records;
use crate::diagnostic::Problem;
use crate::syntax::Span;

/// Reads a sheet of any shape and encoding: text, a pasted list, CSV, Markdown, JSON or a workbook.
///
/// Text, CSV and JSON Lines are streamed, so memory does not grow with their length. An input that cannot be read
/// yields a finding, like any other problem.
///
/// ```
/// use kata::{Item, Options, Reader};
///
/// let sheet = "player,rolls\nAna,XXXXXXXXXXXX\nBo,9-9-9-9-9-9-9-9-9-9-\n";
/// let scores = Reader::new("week3.csv", sheet.as_bytes(), Options::default()).filter_map(|item| match item {
///     Item::Entry(entry) => Some(entry.score()),
///     _ => None,
/// });
/// assert_eq!(scores.collect::<Vec<_>>(), [300, 90]);
/// ```
pub struct Reader<'r> {
    pub(super) records: Records<'r>,
    items: VecDeque<Item>,
    /// How many records of games there have been.
    rows: u64,
    absences: u64,
}

impl<'r> Reader<'r> {
    /// A reader of `input`, whose findings call it `name`.
    pub fn new(name: &str, input: impl Read + 'r, options: Options) -> Self {
        Self { records: Records::new(name, input, options), items: VecDeque::new(), rows: 0, absences: 0 }
    }

    /// How many games have been left out so far, because they were not bowled.
    pub(crate) fn absences(&self) -> u64 {
        self.absences
    }

    /// Reads to the end, for a league.
    pub(crate) fn into_records(self) -> Vec<Record> {
        self.records.collect()
    }

    /// The layout that kata proposes, or a draft of one. Fails if the input cannot even be opened.
    pub(crate) fn proposal(self) -> Result<String, crate::diagnostic::Finding> {
        let mut records = self.records.without_layout();
        let unreadable = |record| if let Record::Unreadable(finding) = record { Some(finding) } else { None };
        let first = records.by_ref().filter_map(unreadable).reduce(|first, _| first);
        match first.filter(|_| records.encoding.is_none() && records.format.is_none()) {
            Some(finding) => Err(finding),
            None => {
                Ok(records.proposer.map(|proposer| proposer.print(&records.layout, &records.head)).unwrap_or_default())
            }
        }
    }

    /// Makes items of a record, and gives all that are ready.
    pub(super) fn add(&mut self, record: Record) -> &mut VecDeque<Item> {
        match record {
            Record::Section(_) => {}
            Record::Row(mut row) => self.add_row(&mut row),
            Record::Table(table) => self.items.push_back(table.map_or(Item::Rejected, Item::Table)),
            Record::Finding(finding) => self.items.push_back(Item::Finding(finding)),
            Record::Unreadable(finding) => self.items.extend([Item::Finding(finding), Item::Rejected]),
        }
        &mut self.items
    }

    fn add_row(&mut self, row: &mut Row) {
        let problems = std::mem::take(&mut row.problems);
        if let Holds::Games(games) = std::mem::replace(&mut row.holds, Holds::Markup) {
            self.rows += 1;
            let options = &self.records.options;
            // A corrected slot with no span is an empty cell that the totals show should be a game. It gives no entry.
            let is_written = |slot: &super::read::Slot| slot.corrected.is_none() || slot.judged.span.is_some();
            for mut judged in games.slots.into_iter().filter(is_written).map(|slot| slot.judged) {
                if judged.is_illegal_as_claimed {
                    continue;
                } else if options.ignores_wrong_claims {
                    judged.drop_claim_problems();
                }
                let has_error = judged.errors() > 0;
                add_findings(&mut self.items, row, judged.problems);
                let text_at = |span: Option<Span>| Some(row.at(span?).text);
                match judged.scored {
                    _ if judged.unbowled.is_some() => self.absences += 1,
                    None => self.items.push_back(Item::Rejected),
                    Some(scored) => self.items.push_back(Item::Entry(Entry {
                        line: row.unit.line,
                        game: games.game,
                        score: judged.score.unwrap_or_default(),
                        has_error,
                        label: games.name.clone(),
                        scored,
                        fields: games.fields.clone(),
                        provenance: options
                            .is_for_script
                            .then(|| Provenance::new(text_at(judged.text), text_at(judged.claim))),
                        context: row.context.clone(),
                        shared_row: games.is_series.then_some(self.rows),
                    })),
                }
            }
        }
        add_findings(&mut self.items, row, problems);
    }
}

fn add_findings(items: &mut VecDeque<Item>, row: &Row, problems: Vec<Problem>) {
    if !problems.is_empty() {
        items.extend(row.locate_all(problems).into_iter().map(Item::Finding));
    }
}

impl Iterator for Reader<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while self.items.is_empty() {
            let record = self.records.next()?;
            self.add(record);
        }
        self.items.pop_front()
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("name", &self.records.file()).finish_non_exhaustive()
    }
}
