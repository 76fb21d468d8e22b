//! The feeds for text sheets, which stream, and for tables, which are read whole.

use super::decode::{Input, Trouble};
use super::ledger::{Ledger, table_problems};
use super::reader::Feed;
use super::{GameKind, Item};
use crate::diagnostic::{Problem, Source};
use crate::letters::{self, Table};
use crate::syntax::Slice;

/// Lines read in one step: enough to spread its cost, and few enough for the items to stay in the cache.
const BATCH: usize = 64;

pub(super) struct Lines<'r> {
    pub(super) input: Input<'r>,
    pub(super) game: GameKind,
}

impl Feed for Lines<'_> {
    fn step(&mut self, ledger: &mut Ledger) -> bool {
        let file = ledger.file.clone();
        for _ in 0..BATCH {
            let (number, line) = match self.input.next_line() {
                Ok(Some(line)) => line,
                Ok(None) => {
                    ledger.check_encoding(&mut self.input, Some(self.game));
                    return false;
                }
                Err(trouble) => return book_trouble(trouble, ledger),
            };
            ledger.add_line(Slice::new(line), number, self.game, true, &|problem| {
                Source::new(&*file, line, number).locate(problem)
            });
        }
        true
    }
}

/// Reports why a line could not be had. True if reading can go on.
pub(super) fn book_trouble(trouble: Trouble, ledger: &mut Ledger) -> bool {
    let can_go_on = matches!(trouble, Trouble::LongLine(..));
    ledger.reject(trouble.finding(&ledger.file));
    can_go_on
}

/// A table that has been read. Its findings are located one by one, since there may be millions.
pub(super) struct TableFeed {
    source: Source<'static>,
    problems: std::vec::IntoIter<Problem>,
    outcome: Option<Item>,
}

impl TableFeed {
    pub(super) fn new(source: Source<'static>, ledger: &Ledger) -> Self {
        let mut reading = letters::read(Slice::new(source.text()), ledger.options.language);
        let problems = table_problems(&mut reading);
        Self { outcome: table_outcome(reading.table, &problems), problems: problems.into_iter(), source }
    }
}

/// The table, or its rejection; nothing if there were no tiles at all.
pub(super) fn table_outcome(table: Option<Table>, problems: &[Problem]) -> Option<Item> {
    table.map(Item::Table).or(problems.iter().any(Problem::is_error).then_some(Item::Rejected))
}

impl Feed for TableFeed {
    fn step(&mut self, ledger: &mut Ledger) -> bool {
        let Some(problem) = self.problems.next() else {
            ledger.has_content |= self.outcome.is_some();
            ledger.items.extend(self.outcome.take());
            return false;
        };
        ledger.report(self.source.locate(problem));
        true
    }
}
