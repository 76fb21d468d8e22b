//! Which format an input has. Workbooks and documents say so themselves; lines and grids are tried on its start.

use std::fmt::{self, Display};
use std::io::Read;
use std::rc::Rc;

use super::document::{self, Holds, starts_document};
use super::header::{has_values, is_plain_header, is_wordy_header};
use super::lines::Survey;
use super::proposal::TITLE_ROWS;
use super::refusal;
use super::trial::{self, Explained};
use super::walk::Walk;
use crate::diagnostic::{Finding, Source};
use crate::letters;
use crate::sheet::entry::GameKind;
use crate::sheet::error::SheetError;
use crate::sheet::formats::{
    self, Aligned, Contents, Delimited, Delimiter, Document, Lines, Markdown, Piece, Pieces, Text,
};
use crate::sheet::judge::conversion::starts_cases;
use crate::sheet::layout::{Columns, Notation, Plan, Role, header_word, meaning};
use crate::sheet::options::Options;
use crate::sheet::unit::{Shape, Unit};
use crate::syntax::Slice;
use crate::syntax::tokens::{starts_comment, trim};

/// Each format is tried on this many lines: room for titles, and as many rows again.
const TRIAL_LINES: usize = 2 * TITLE_ROWS;

/// The grids that text may be, each with the character that it needs. Of two that read as well, the first is kept.
const GRIDS: [(char, Format); 4] = [
    ('\t', Format::Delimited(Delimiter::Byte(b'\t'))),
    (';', Format::Delimited(Delimiter::Byte(b';'))),
    (',', Format::Delimited(Delimiter::Byte(b','))),
    ('|', Format::Markdown),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Lines,
    Delimited(Delimiter),
    Aligned,
    Markdown,
    JsonLines,
    Document,
    Workbook,
}

#[cfg(feature = "cli")]
impl Format {
    /// Its name for programs.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Lines => "text",
            Self::Delimited(_) => "csv",
            Self::Aligned => "aligned",
            Self::Markdown => "markdown",
            Self::JsonLines => "json-lines",
            Self::Document => "json",
            Self::Workbook => "workbook",
        }
    }

    pub(crate) fn delimiter(self) -> Option<char> {
        match self {
            Self::Delimited(Delimiter::Byte(byte)) => Some(byte.into()),
            Self::Delimited(Delimiter::Spaces) => Some(' '),
            _ => None,
        }
    }
}

impl Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lines => f.write_str("text"),
            Self::Delimited(Delimiter::None) => f.write_str("one column"),
            Self::Delimited(delimiter) => write!(f, "cells parted by {delimiter}"),
            Self::Aligned => f.write_str("columns aligned with spaces"),
            Self::Markdown => f.write_str("Markdown"),
            Self::JsonLines => f.write_str("JSON Lines"),
            Self::Document => f.write_str("JSON or pasted data"),
            Self::Workbook => f.write_str("workbook"),
        }
    }
}

/// An input that is ready to be read.
pub(crate) struct Opened<'r> {
    pub(crate) format: Format,
    /// `None` for a workbook.
    pub(crate) encoding: Option<&'static str>,
    pub(crate) reading: Reading<'r>,
}

pub(crate) enum Reading<'r> {
    Units(Box<Walk<'r>>),
    /// A letter table in a notation of its own, which is read whole. With the warning for a guessed encoding.
    Table(Source<'static>, Option<Finding>),
}

pub(crate) fn open<'r>(file: &Rc<str>, input: impl Read + 'r, options: &Rc<Options>) -> Result<Opened<'r>, Finding> {
    let chooser = Chooser { file, options };
    let contents = formats::open(file, input)?;
    if options.game == Some(GameKind::Words) && options.table.is_none() {
        return Err(Source::whole_input(file, SheetError::NoTiles { file: file.to_string() }));
    }
    match contents {
        Contents::Workbook(bytes) => {
            let pieces = chooser.workbook(bytes)?;
            Ok(Opened { format: Format::Workbook, encoding: None, reading: chooser.units(pieces, None) })
        }
        Contents::Text(text) => {
            let encoding = Some(text.encoding.name());
            let (format, reading) = chooser.text(text)?;
            Ok(Opened { format, encoding, reading })
        }
    }
}

struct Chooser<'a> {
    file: &'a Rc<str>,
    options: &'a Rc<Options>,
}

impl Chooser<'_> {
    fn units<'r>(&self, pieces: Pieces<'r>, plan: Option<Plan>) -> Reading<'r> {
        Reading::Units(Box::new(Walk::new(pieces, plan, self.file, self.options)))
    }

    /// `--sheet` names a worksheet, or else one of several letter tables in them.
    fn workbook(&self, bytes: Vec<u8>) -> Result<Pieces<'static>, Finding> {
        let open = |bytes, wanted| formats::open_workbook(self.file, bytes, wanted);
        let Some(name) = self.options.worksheet.as_deref() else { return open(bytes, None) };
        open(bytes.clone(), Some(name)).or_else(|finding| match open(bytes.clone(), None) {
            Ok(pieces) => {
                let is_table = trial::has_table_called(name, Walk::new(pieces, None, self.file, self.options));
                if is_table { open(bytes, None) } else { Err(finding) }
            }
            Err(_) => Err(finding),
        })
    }

    fn text<'r>(&self, mut text: Text<'r>) -> Result<(Format, Reading<'r>), Finding> {
        let head = std::mem::take(&mut text.head);
        let is_asked_for = self.options.game == Some(GameKind::Table);
        // Whoever asks for a table wants one, and not the last of many.
        if let Some(format) = self.conversions(&head).filter(|_| !is_asked_for) {
            let plan = Plan { notation: Notation::Conversions, ..Plan::lines(GameKind::Table) };
            return Ok((format, self.units(pieces(format, text.lines()), Some(plan))));
        }
        let starts_table = if is_asked_for { letters::may_start_table } else { letters::starts_table };
        if formats::starts_json_lines(&head) && !starts_table(&head) {
            return Ok((
                Format::JsonLines,
                self.units(Box::new(document::json_lines(text.lines(), self.options)), None),
            ));
        }
        if starts_document(&head) {
            return Ok((Format::Document, self.document(text, &head)?));
        }
        let survey = Survey::of(head.lines(), self.options);
        let may_be_table = self.options.game.map_or(!survey.has_complete_entry(), |game| game == GameKind::Table);
        let has_literal = may_be_table && self.options.columns.is_none() && letters::holds_literal(&head);
        // Code is full of commas, and of words that would do for headers.
        let is_program = has_literal && letters::is_code(&head);
        if !is_program && let Some(format) = self.grid(&head, &survey) {
            return Ok((format, self.units(pieces(format, text.lines()), None)));
        }
        let plan = if has_literal { Plan::lines(GameKind::Table) } else { self.plan_of_lines(&head, &survey)? };
        Ok(match plan {
            Plan { game: GameKind::Table, .. } => {
                let (text, guess) = text.whole()?;
                (Format::Lines, Reading::Table(Source::new(self.file.to_string(), text, 1), guess))
            }
            plan => (Format::Lines, self.units(pieces(Format::Lines, text.lines()), Some(plan))),
        })
    }

    /// The format in which the head is a list of tables to convert, if it is one.
    fn conversions(&self, head: &str) -> Option<Format> {
        let start = Some(start_of(head)).filter(|start| start.contains('{') && self.options.worksheet.is_none())?;
        let holds_cases = |&format: &Format| starts_cases(self.rows(start, format).iter().map(|row| row.text().text));
        [Format::Lines, Format::Delimited(Delimiter::Byte(b','))].into_iter().find(holds_cases)
    }

    fn document<'r>(&self, text: Text<'r>, head: &str) -> Result<Reading<'r>, Finding> {
        let (text, guess) = text.whole()?;
        let source = Source::new(self.file.to_string(), text, 1);
        match document::holds(Slice::new(source.text()), head, self.options)
            .map_err(|problem| source.locate(problem))?
        {
            Holds::Table => Ok(Reading::Table(source, guess)),
            Holds::Entries(picks) => {
                let pieces = guess.map(Piece::GuessedEncoding).into_iter().chain(Document::new(source, picks));
                Ok(self.units(Box::new(pieces), None))
            }
        }
    }

    /// The grid that explains the head best, unless its lines explain more.
    fn grid(&self, head: &str, survey: &Survey) -> Option<Format> {
        if let Some(delimiter) = Delimiter::declared_in(head) {
            return Some(Format::Delimited(delimiter));
        }
        let start = start_of(head);
        match &self.options.columns {
            Some(Columns::InOrder(names)) if names.len() == 1 => return Some(Format::Delimited(Delimiter::None)),
            Some(Columns::InOrder(_)) => return commonest(start).or(Some(Format::Delimited(Delimiter::Spaces))),
            _ => {}
        }
        let has_lone_header = self.options.columns.is_some() || start.lines().any(|line| meaning(line).role.is_body());
        let candidates = GRIDS.into_iter().filter(|&(needed, _)| start.contains(needed)).map(|(_, format)| format);
        let candidates = candidates.chain(has_lone_header.then_some(Format::Delimited(Delimiter::None))).rev();
        let trials = candidates.filter_map(|format| Some((self.trial(start, format, None)?, format)));
        let best = trials.max_by_key(|&(explained, _)| explained);
        if best.is_none() && matches!(survey.notation(self.options), Notation::Scores(_)) {
            let mut grids = commonest(start).into_iter().chain([Format::Aligned]);
            if let Some(format) = grids.find(|&format| self.is_headed(start, format)) {
                return Some(format);
            }
        }
        let aligned = || self.trial(start, Format::Aligned, None).map(|explained| (explained, Format::Aligned));
        let (explained, format) =
            best.or_else(|| start.lines().take(TITLE_ROWS).any(has_header_word).then(aligned)?)?;
        let plan = survey.plan(self.options).ok().filter(|_| self.options.columns.is_none());
        let has_entries = plan.as_ref().is_none_or(|plan| plan.notation == Notation::Entries);
        let sound_lines =
            plan.and_then(|plan| self.trial(start, Format::Lines, Some(plan))).map_or(0, |lines| lines.sound);
        // Any row of numbers is a damaged game, so lines only win by those that they score.
        let wins = match format {
            // Any title has spaces in it, so only the rows under this header count for it.
            Format::Aligned if has_entries => {
                explained.sound > sound_lines + 1 && survey.game(self.options).ok() != Some(GameKind::Table)
            }
            _ => explained >= Explained { recognised: sound_lines, sound: sound_lines },
        };
        wins.then_some(format)
    }

    /// Whether a word stands over each column of the first numbers. Only that header can then make them scores.
    fn is_headed(&self, start: &str, format: Format) -> bool {
        let rows = self.rows(start, format);
        let Some(first @ 1..) = rows.iter().position(has_values) else { return false };
        let header = &rows[first - 1];
        let is_parted = format != Format::Aligned || trim(&header.shown).contains("  ");
        is_wordy_header(header, &rows[first]) && (is_parted || is_plain_header(header))
    }

    fn rows(&self, start: &str, format: Format) -> Vec<Unit> {
        let units = pieces(format, Lines::new(self.file, start.as_bytes()));
        units.filter_map(|piece| if let Piece::Unit(unit) = piece { Some(unit) } else { None }).collect()
    }

    /// Reads `start` in one format. A grid that has no header explains nothing.
    fn trial(&self, start: &str, format: Format, plan: Option<Plan>) -> Option<Explained> {
        let pieces = pieces(format, Lines::new(self.file, start.as_bytes()));
        trial::explained(plan.is_some(), Walk::new(pieces, plan, self.file, self.options))
    }

    /// The plan for text that is no grid, or the one finding that says why it has none.
    fn plan_of_lines(&self, head: &str, survey: &Survey) -> Result<Plan, Finding> {
        let start = start_of(head);
        let rows = self.rows(start, commonest(start).unwrap_or(Format::Delimited(Delimiter::None)));
        if let Some((row, refusal)) = refusal::of_rows(&rows, survey, self.options) {
            return Err(row.locate(refusal.at(row.span()), &[], self.file));
        }
        survey.plan(self.options).map_err(|undecided| {
            let index = survey.first_entry().unwrap_or(0);
            let first =
                Unit::verbatim(Shape::Line, index as u64 + 1, head.lines().nth(index).unwrap_or_default().to_owned());
            first.locate(undecided.at(first.span()), &[], self.file)
        })
    }
}

/// Whether a line may head columns that are aligned with spaces.
fn has_header_word(line: &str) -> bool {
    let mut roles = line.split_whitespace().take(TRIAL_LINES).filter_map(header_word);
    roles.any(|role| role.is_name() || role.is_score() || role.is_body() || role == Role::Date)
}

pub(crate) fn pieces<'r>(format: Format, lines: Lines<'r>) -> Pieces<'r> {
    match format {
        Format::Delimited(delimiter) => Box::new(Delimited::new(lines, delimiter)),
        Format::Aligned => Box::new(Aligned::new(lines)),
        Format::Markdown => Box::new(Markdown::new(lines)),
        _ => Box::new(lines.pieces()),
    }
}

/// The first [`TRIAL_LINES`] lines that hold something.
fn start_of(head: &str) -> &str {
    let next = head.lines().filter(|line| !trim(line).is_empty()).nth(TRIAL_LINES);
    next.map_or(head, |line| &head[..Slice::new(head).span_of(line).start()])
}

/// The grid whose delimiter most lines have.
pub(crate) fn commonest(start: &str) -> Option<Format> {
    let rows = || start.lines().map(trim).filter(|line| !line.is_empty() && !starts_comment(line));
    let counted =
        GRIDS.into_iter().rev().map(|(needed, format)| (rows().filter(|line| line.contains(needed)).count(), format));
    counted.max_by_key(|&(count, _)| count).filter(|&(count, _)| 2 * count > rows().count()).map(|(_, format)| format)
}
