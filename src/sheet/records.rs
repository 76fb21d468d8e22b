//! From bytes to [`Record`]s, using the saved layout or, if there is none, a layout that is proposed while reading.

use std::collections::VecDeque;
use std::io::Read;
use std::rc::Rc;

use super::audit::Audit;
use super::entry::GameKind;
use super::error::SheetError;
use super::formats::{self, Document, FileContents, Format, Input, Piece, Pieces, TextInput};
use super::layout::{Layout, SavedLayout};
use super::options::Options;
use super::propose::{Proposer, is_letter_table};
use super::read::document::{DocumentRow, document_rows};
use super::read::{self, Record, RowReader};
use crate::diagnostic::{Finding, Problem, Source};
use crate::letters::{self, TableEvaluation};
use crate::syntax::Slice;

/// Reads an input, and yields its audited records.
pub(crate) struct Records<'r> {
    file: Rc<str>,
    pub(super) options: Rc<Options>,
    state: ReadingState<'r>,
    pub(super) layout: Layout,
    /// The name of the saved layout that is used.
    pub(super) saved: Option<String>,
    pub(super) proposer: Option<Box<Proposer>>,
    rows: RowReader,
    audit: Audit,
    /// The records of one row, before the audit.
    row: Vec<Record>,
    /// `None` until it is found.
    pub(super) format: Option<Format>,
    pub(super) encoding: Option<&'static str>,
    /// The start of a text.
    pub(super) head: String,
    /// The warning that the encoding was guessed. It is reported only if letters are scored.
    guessed_encoding: Option<Finding>,
    has_letters: bool,
}

/// How far the reading of an input has got.
enum ReadingState<'r> {
    Unopened(Box<dyn Read + 'r>),
    /// Also holds the current document, if any, and its rows that are still to be read.
    Rows(Input<'r>, Option<(Document, VecDeque<DocumentRow>)>),
    /// Letter tables that have been read. Their findings are located one by one, since there may be millions.
    Tables(Box<dyn Iterator<Item = Record>>),
    Ending,
    Done,
}

impl<'r> Records<'r> {
    pub(crate) fn new(name: &str, input: impl Read + 'r, options: Options) -> Self {
        Self::in_state(&name.into(), ReadingState::Unopened(Box::new(input)), options)
    }

    fn in_state(file: &Rc<str>, state: ReadingState<'r>, mut options: Options) -> Self {
        let saved = options.layout.as_deref();
        let layout = saved.map(|saved| saved.layout.clone()).unwrap_or_default();
        let saved = saved.map(|saved| saved.name.clone());
        options.game = options.game.or(layout.game());
        let options = Rc::new(options);
        Self {
            file: file.clone(),
            state,
            saved,
            proposer: (!layout.is_complete()).then(|| Box::new(Proposer::new(file, &options))),
            rows: RowReader::new(file, &options),
            audit: Audit::new(&options, layout.is_complete()),
            layout,
            options,
            row: Vec::new(),
            format: None,
            encoding: None,
            head: String::new(),
            guessed_encoding: None,
            has_letters: false,
        }
    }

    /// Takes one step, which may give any number of records.
    fn step(&mut self) {
        match std::mem::replace(&mut self.state, ReadingState::Ending) {
            ReadingState::Unopened(input) => match self.open(input) {
                Ok(state) => self.state = state,
                Err(finding) => self.row.push(Record::Unreadable(finding)),
            },
            ReadingState::Rows(mut input, mut document) => {
                if let Some((document, pick)) = document
                    .as_mut()
                    .and_then(|(document, document_rows)| Some((&*document, document_rows.pop_front()?)))
                {
                    let place = || document.source.position(pick.span().start());
                    self.read_row(&mut input, place, |rows, _, layout, out| {
                        rows.read_document_row(&pick, document, layout, out)
                    });
                } else if let Some(piece) = input.next() {
                    document = self.take(piece, &mut input);
                } else {
                    return;
                }
                self.state = ReadingState::Rows(input, document);
            }
            ReadingState::Tables(mut records) => {
                if let Some(record) = records.next() {
                    self.row.push(record);
                    self.state = ReadingState::Tables(records);
                }
            }
            ReadingState::Ending | ReadingState::Done => return self.finish(),
        }
        self.audit.add(&mut self.row);
    }

    fn open(&mut self, input: Box<dyn Read + 'r>) -> Result<ReadingState<'r>, Finding> {
        if let Some((last, others)) = self.options.layout.as_ref().and_then(|saved| saved.mistakes.split_last()) {
            self.row.extend(others.iter().cloned().map(Record::Finding));
            return Err(last.clone());
        }
        let contents = formats::open(&self.file, input, self.layout.encoding())?;
        if self.options.game == Some(GameKind::Words) && self.options.table.is_none() {
            return Err(Source::whole_input(&self.file, SheetError::NoTiles { file: self.file.to_string() }));
        }
        match contents {
            FileContents::Workbook(bytes) => {
                if self.proposer.is_none() {
                    let pieces = formats::open_workbook(&self.file, bytes.clone(), None)?;
                    self.check_layout_match(read::match_rows(pieces, &self.layout, &self.file).map_err(Problem::from))?;
                }
                self.format = Some(Format::Workbook);
                Ok(ReadingState::Rows(Input::new(self.workbook(bytes)?), None))
            }
            FileContents::Text(text) => self.open_text(text),
        }
    }

    /// A layout that does not match is an error, unless it is the folder's layout, which is then ignored.
    fn check_layout_match(&mut self, matches: Result<(), Problem>) -> Result<(), Finding> {
        match (matches, self.options.layout.clone().as_deref()) {
            (Err(problem), Some(saved @ SavedLayout { is_for_folder: false, .. })) => return Err(saved.locate(problem)),
            (Err(_), saved) => {
                let game = self.options.game.filter(|_| saved.is_none_or(|saved| saved.layout.game().is_none()));
                let options = Options { layout: None, game, ..Options::clone(&self.options) };
                *self = Self { encoding: self.encoding, ..Self::in_state(&self.file, ReadingState::Ending, options) };
            }
            (Ok(()), _) => {}
        }
        Ok(())
    }

    /// Opens a workbook. `--sheet` names a worksheet, or else one of several letter tables in the worksheets.
    fn workbook(&self, bytes: Vec<u8>) -> Result<Pieces<'static>, Finding> {
        let open = |bytes, wanted| formats::open_workbook(&self.file, bytes, wanted);
        let Some(name) = self.options.worksheet.as_deref() else { return open(bytes, None) };
        open(bytes.clone(), Some(name)).or_else(|finding| {
            let state = ReadingState::Rows(Input::new(open(bytes.clone(), None)?), None);
            let (mut has_tiles, mut has_name) = (false, false);
            for record in Self::in_state(&self.file, state, Options::clone(&self.options)) {
                has_tiles |= matches!(record, Record::Table(_));
                has_name |= matches!(&record, Record::Section(section) if section.name.as_ref().is_some_and(|own| letters::is_called(own, name)));
                has_name |= matches!(record, Record::Row(row) if row.unit.filled().any(|(_, cell)| letters::is_called(cell.text, name)));
            }
            if has_tiles && has_name { open(bytes, None) } else { Err(finding) }
        })
    }

    fn open_text(&mut self, mut text: TextInput<'r>) -> Result<ReadingState<'r>, Finding> {
        let head = std::mem::take(&mut text.head);
        self.encoding = Some(text.encoding.name());
        let mut format = read::format_for(&head, &self.layout);
        if self.proposer.is_none() && format != Format::Document {
            let matches = match format {
                Format::JsonLines => read::match_documents(&format.documents(&head), &self.layout, &self.file),
                _ => read::match_rows(format.units(&head).map(Piece::Unit), &self.layout, &self.file),
            };
            self.check_layout_match(matches.map_err(Problem::from))?;
        }
        self.head.clone_from(&head);
        if let Some(proposer) = &mut self.proposer {
            format = proposer.start(&head, &mut self.layout)?;
        }
        self.format = Some(format);
        if format != Format::Document && !(format == Format::Lines && is_letter_table(&self.layout)) {
            return Ok(ReadingState::Rows(Input::new(format.pieces(text.lines())), None));
        }
        let (text, guess) = text.whole()?;
        self.add_guess(guess);
        let source = Rc::new(Source::new(self.file.to_string(), text, 1));
        if format == Format::Document {
            let document = Document::parse(&source);
            if self.proposer.is_none() {
                self.check_layout_match(
                    read::match_documents(&[document.clone()?], &self.layout, &self.file).map_err(Problem::from),
                )?;
                self.format = Some(format);
            }
            let (parsed, layout) = (document.as_ref().ok(), &mut self.layout);
            if !self.proposer.as_mut().is_some_and(|proposer| proposer.find_letter_table(&head, parsed, layout)) {
                return Ok(ReadingState::Rows(Input::new(Box::new([Piece::Document(document?)].into_iter())), None));
            }
        }
        self.row.extend(self.guessed_encoding.take().map(Record::Finding));
        let evaluations = letters::read_all(Slice::new(source.text()), self.options.table_request());
        let records = move |evaluation: TableEvaluation| {
            let (source, table) = (source.clone(), evaluation.is_table().then_some(Record::Table(evaluation.table)));
            evaluation.problems.into_iter().map(move |problem| Record::Finding(source.locate(problem))).chain(table)
        };
        Ok(ReadingState::Tables(Box::new(evaluations.into_iter().flat_map(records))))
    }

    fn add_guess(&mut self, warning: Option<Finding>) {
        if warning.is_some() {
            (self.guessed_encoding, self.encoding) = (warning, Some(encoding_rs::WINDOWS_1252.name()));
        }
    }

    /// Reads a piece. For a document, it returns the document and its rows instead, to be read one by one.
    fn take(&mut self, piece: Piece, input: &mut Input<'r>) -> Option<(Document, VecDeque<DocumentRow>)> {
        match piece {
            Piece::Section(section) => {
                self.proposer.iter_mut().for_each(|proposer| proposer.start_section(&mut self.row));
                self.rows.start_section(section, &mut self.row);
            }
            Piece::Unit(unit) => {
                self.proposer
                    .iter_mut()
                    .for_each(|proposer| proposer.look_at_row(&unit, input, &self.rows, &mut self.layout));
                let unit = self.rows.take(unit, input, &self.layout);
                self.read_row(
                    input,
                    || (unit.last_line, u64::MAX),
                    |rows, input, layout, out| rows.read(&unit, input, layout, out),
                );
            }
            Piece::Document(document) => {
                self.proposer
                    .iter_mut()
                    .for_each(|proposer| proposer.look_at_document(&document, input, &mut self.layout));
                let document_rows = document_rows(&document, &self.layout).into();
                return Some((document, document_rows));
            }
            Piece::Unreadable(finding) => {
                self.rows.lose_row();
                self.row.push(Record::Unreadable(finding));
            }
            Piece::Remark(finding) => self.row.push(Record::Finding(finding)),
            Piece::GuessedEncoding(finding) => self.add_guess(Some(finding)),
        }
        None
    }

    /// Reads the row at `place` (a line and a column). Reads it again if the proposer then adds a rule for it.
    fn read_row(
        &mut self,
        input: &mut Input<'r>,
        place: impl FnOnce() -> (u64, u64),
        read: impl Fn(&mut RowReader, &mut Input<'r>, &Layout, &mut Vec<Record>),
    ) {
        read(&mut self.rows, input, &self.layout, &mut self.row);
        let last =
            self.row.iter().rev().find_map(|record| if let Record::Row(row) = record { Some(row) } else { None });
        let Some(last) = last else { return };
        self.has_letters |= last.games().is_some_and(|games| games.game == GameKind::Words);
        let Some(proposer) = &mut self.proposer else { return };
        if proposer.review(&self.row, &self.audit, input, &mut self.layout) {
            self.row.clear();
            read(&mut self.rows, input, &self.layout, &mut self.row);
        }
        if proposer.has_pending() {
            proposer.release(place(), &mut self.row);
        }
    }

    fn finish(&mut self) {
        self.state = ReadingState::Done;
        self.rows.finish(&mut self.row);
        self.has_letters |= self.row.iter().any(|record| matches!(record, Record::Table(_)));
        self.row.splice(..0, self.guessed_encoding.take().filter(|_| self.has_letters).map(Record::Finding));
        self.proposer.iter_mut().for_each(|proposer| proposer.release((u64::MAX, 0), &mut self.row));
        self.audit.add(&mut self.row);
        self.audit.finish();
        let refusal = self.proposer.as_mut().and_then(|proposer| proposer.take_refusal());
        let empty = SheetError::Empty { file: self.file.to_string(), layout: self.saved.clone() };
        let empty = || Record::Finding(Source::whole_input(&self.file, empty));
        if !self.audit.has_content {
            self.row.extend(refusal.map(Record::Unreadable).or_else(|| (!self.audit.has_other_rows).then(empty)));
            self.audit.add(&mut self.row);
        }
    }

    /// Records of this input that ignore any saved layout. The input must not have been opened yet.
    pub(super) fn without_layout(self) -> Self {
        Self::in_state(&self.file, self.state, Options { layout: None, ..Options::clone(&self.options) })
    }

    pub(super) fn file(&self) -> &str {
        &self.file
    }
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        loop {
            match self.audit.take() {
                None if !matches!(self.state, ReadingState::Done) => self.step(),
                record => return record,
            }
        }
    }
}
