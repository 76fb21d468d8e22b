use std::io::Read;

use super::error::SheetError;
use super::ledger::Ledger;
use super::{Item, Options, shape};
use crate::diagnostic::Source;

/// Reads one shape of input, a little at a time.
pub(super) trait Feed {
    /// Books the next line, row or batch of them. False when there is no more.
    fn step(&mut self, ledger: &mut Ledger) -> bool;
}

/// Reads a sheet of any shape and encoding: text, a pasted list, CSV, Markdown, JSON or a workbook.
///
/// Text, CSV and JSON Lines are streamed, so memory does not grow with their length. An input that cannot be read
/// yields a finding, as any other trouble does.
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
    ledger: Ledger,
    state: State<'r>,
}

enum State<'r> {
    Unopened(Box<dyn Read + 'r>),
    Reading(Box<dyn Feed + 'r>),
    Done,
}

impl<'r> Reader<'r> {
    /// A reader of `input`, whose findings call it `name`.
    pub fn new(name: &str, input: impl Read + 'r, options: Options) -> Self {
        Self { ledger: Ledger::new(name, options), state: State::Unopened(Box::new(input)) }
    }

    /// Shows each item to `visitor` where it lies, which is faster than moving them out one by one.
    pub(crate) fn visit<E>(&mut self, mut visitor: impl FnMut(&Item) -> Result<(), E>) -> Result<(), E> {
        while self.advance() {
            self.ledger.items.iter().try_for_each(&mut visitor)?;
            self.ledger.items.clear();
        }
        Ok(())
    }

    /// Books more items. False when the input is at its end.
    fn advance(&mut self) -> bool {
        let feed = match std::mem::replace(&mut self.state, State::Done) {
            State::Unopened(input) => shape::open(input, &mut self.ledger),
            State::Reading(mut feed) => feed.step(&mut self.ledger).then_some(feed),
            State::Done => return false,
        };
        match feed {
            Some(feed) => self.state = State::Reading(feed),
            None if self.ledger.has_content => {}
            None => {
                let file = self.ledger.file.clone();
                self.ledger.report(Source::whole_input(&file, SheetError::Empty { file: file.to_string() }));
            }
        }
        true
    }
}

impl Iterator for Reader<'_> {
    type Item = Item;

    #[inline]
    fn next(&mut self) -> Option<Item> {
        while self.ledger.items.is_empty() && self.advance() {}
        self.ledger.items.pop_front()
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("name", &self.ledger.file).finish_non_exhaustive()
    }
}
