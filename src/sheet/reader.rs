use std::cell::RefCell;
use std::io::Read;
use std::rc::Rc;

use super::entry::{GameKind, Item};
use super::formats::Piece;
use super::judge::Verdict;
use super::layout::Plan;
use super::options::Options;
use super::plan::{self, BlockPart, Follower, Format, Memory, Opened, Reading, Walk};
use super::tally::{Fate, Tally};
use super::unit::Unit;
use crate::diagnostic::{Problem, Source};
use crate::letters::{self, Table};
use crate::syntax::Slice;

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
    file: Rc<str>,
    options: Rc<Options>,
    state: State<'r>,
    memory: Option<Rc<RefCell<Memory>>>,
    pub(super) tally: Tally,
}

enum State<'r> {
    Unopened(Box<dyn Read + 'r>),
    Units(Box<Walk<'r>>),
    Table(Box<WholeTable>),
    Done,
}

/// A letter table that has been read. Its findings are located one by one, since there may be millions.
struct WholeTable {
    source: Source<'static>,
    problems: std::vec::IntoIter<Problem>,
    table: Option<Table>,
    has_error: bool,
}

/// Is told how an input is read, as it is read. `()` keeps none of it.
pub(super) trait Witness {
    fn opened(&mut self, _format: Format, _encoding: Option<&'static str>) {}
    fn planned(&mut self, _plan: &Rc<Plan>) {}
    fn passed(&mut self, _piece: &Piece) {}
    fn judged(&mut self, _unit: &Unit, _fate: Fate) {}
}

impl Witness for () {}

/// Books what a walk comes to.
struct Booking<'b, W> {
    tally: &'b mut Tally,
    witness: &'b mut W,
}

impl<W: Witness> Follower for Booking<'_, W> {
    fn planned(&mut self, plan: Rc<Plan>) {
        self.witness.planned(&plan);
        self.tally.follow(plan);
    }

    fn judged(&mut self, unit: &Unit, verdict: Verdict) {
        let fate = self.tally.add(unit, verdict);
        self.witness.judged(unit, fate);
    }

    fn judged_in_block(&mut self, part: BlockPart, verdict: Verdict) {
        let fate = self.tally.add_in_block(part.index, part.plan, &part.unit, verdict);
        if part.is_first {
            self.witness.judged(&part.unit, fate);
        }
    }

    fn passed(&mut self, piece: Piece) {
        self.witness.passed(&piece);
        self.tally.pass(piece);
    }
}

impl<'r> Reader<'r> {
    /// A reader of `input`, whose findings call it `name`.
    pub fn new(name: &str, input: impl Read + 'r, options: Options) -> Self {
        let file = name.into();
        let options = Rc::new(options);
        Self {
            tally: Tally::new(&file, &options),
            file,
            options,
            memory: None,
            state: State::Unopened(Box::new(input)),
        }
    }

    /// Judges only what `memory` has not seen in the last reading.
    #[cfg(feature = "lsp")]
    pub(crate) fn remembering(self, memory: &Rc<RefCell<Memory>>) -> Self {
        memory.borrow_mut().turn();
        Self { memory: Some(memory.clone()), ..self }
    }

    /// Takes one step, which may book any number of items. False when the input is at its end.
    pub(super) fn advance(&mut self, witness: &mut impl Witness) -> bool {
        let next = match std::mem::replace(&mut self.state, State::Done) {
            State::Unopened(input) => self.open(input, witness),
            State::Units(mut walk) => {
                let goes_on = walk.advance(&mut Booking { tally: &mut self.tally, witness });
                goes_on.then_some(State::Units(walk))
            }
            State::Table(table) => self.book_table(table),
            State::Done => return false,
        };
        match next {
            Some(state) => self.state = state,
            None => self.tally.finish(),
        }
        true
    }

    fn open(&mut self, input: Box<dyn Read + 'r>, witness: &mut impl Witness) -> Option<State<'r>> {
        let opened = plan::open(&self.file, input, &self.options);
        let Opened { format, encoding, reading } = opened.map_err(|finding| self.tally.reject(finding)).ok()?;
        witness.opened(format, encoding);
        let (source, guess) = match reading {
            Reading::Units(mut walk) => {
                walk.memory = self.memory.take();
                return Some(State::Units(walk));
            }
            Reading::Table(source, guess) => (source, guess),
        };
        let mut booking = Booking { tally: &mut self.tally, witness };
        booking.planned(Rc::new(Plan::lines(GameKind::Table)));
        if let Some(warning) = guess {
            booking.passed(Piece::GuessedEncoding(warning));
        }
        let letters::Evaluation { table, problems } =
            letters::read(Slice::new(source.text()), self.options.table_request());
        let has_error = problems.iter().any(Problem::is_error);
        Some(State::Table(Box::new(WholeTable { source, problems: problems.into_iter(), table, has_error })))
    }

    fn book_table(&mut self, mut whole: Box<WholeTable>) -> Option<State<'r>> {
        let Some(problem) = whole.problems.next() else {
            self.tally.add_table(whole.table, whole.has_error);
            return None;
        };
        self.tally.report(whole.source.locate(problem));
        Some(State::Table(whole))
    }
}

impl Iterator for Reader<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while !self.tally.has_item() && self.advance(&mut ()) {}
        self.tally.next_item()
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("name", &self.file).finish_non_exhaustive()
    }
}
