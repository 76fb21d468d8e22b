//! One entry or one table at a time: for library users, and for the literals of scripts.

use super::entry::{Entry, GameKind, Item, Provenance, Scored};
use super::error::{Refusal, SheetError};
use super::formats::unify_line_ends;
use super::line::{Judged, Labelled, entry_line};
use super::options::Options;
use super::read::composed;
use super::reader::Reader;
use crate::bowling::Game;
use crate::diagnostic::{Error, Finding, Limit, Problem, Source};
use crate::letters::{self, Table, Word};
use crate::poker::{Hand, Showdown};
use crate::syntax::{Slice, Span};

/// What findings call text that comes from no file.
pub(crate) const NAME: &str = "<text>";

/// A value, unless it cannot be scored, and the problems that were found.
pub(crate) type ValueAndFindings<T> = (Option<T>, Vec<Problem>);

/// The result of reading one piece of text: a value unless it cannot be scored, and every finding.
///
/// There may be both: a game with a wrong claim still has its true score.
#[derive(Clone, Debug)]
#[must_use]
pub struct Outcome<T> {
    pub(crate) value: Option<T>,
    pub(crate) findings: Vec<Finding>,
}

impl<T> Outcome<T> {
    /// The value, if there is one.
    pub fn value(&self) -> Option<&T> {
        self.value.as_ref()
    }

    /// Errors, warnings and notes, in the order of the text.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The value, or all the findings if any is an error.
    pub fn into_result(self) -> Result<T, Vec<Finding>> {
        self.value.filter(|_| !self.findings.iter().any(Finding::is_error)).ok_or(self.findings)
    }

    /// Like [`into_result`](Self::into_result), but with an [`Error`] that `?` can pass on.
    pub fn into_value(self) -> Result<T, Error> {
        let empty = || Source::whole_input(NAME, SheetError::Empty { file: NAME.to_owned(), layout: None }).into();
        Error::among(self.findings).map_or_else(|| self.value.ok_or_else(empty), Err)
    }

    /// An outcome whose findings are the `problems`, located in `text`.
    pub(crate) fn located(text: &str, value: Option<T>, problems: Vec<Problem>) -> Self {
        // A carriage return would show in the report. Replacing it with a space keeps every offset.
        let source = Source::new(NAME, text.replace('\r', " "), 1);
        Self { value, findings: problems.into_iter().map(|problem| source.locate(problem)).collect() }
    }
}

/// Scores a bowling game, written as a line of a sheet is.
///
/// ```
/// let outcome = kata::bowling("X 7/ 9- X -8 8/ -6 X X X81", &kata::Options::default());
/// assert_eq!(outcome.value().map(|game| game.score()), Some(167));
/// ```
pub fn bowling(text: &str, options: &Options) -> Outcome<Game> {
    one(text, GameKind::Bowling, options, Scored::into_game)
}

/// Ranks a poker hand, written as a line of a sheet is. For several hands, use [`showdown`].
pub fn poker(text: &str, options: &Options) -> Outcome<Hand> {
    one(text, GameKind::Poker, options, Scored::into_hand)
}

/// Plays a showdown. It needs no board, so that its odds can be asked for at any point.
///
/// ```
/// let showdown = kata::showdown("Ana: AhKh vs Bo: QsQd on 2h 7h Jc", &kata::Options::default()).into_value()?;
/// assert_eq!(showdown.winners(), [1]);
/// assert!(showdown.equity()[0] > 0.5);
/// # Ok::<(), kata::Error>(())
/// ```
pub fn showdown(text: &str, options: &Options) -> Outcome<Showdown> {
    one(text, GameKind::Poker, &options.clone().odds(true), Scored::into_showdown)
}

/// Scores a word by a table.
pub fn word(text: &str, table: &Table) -> Outcome<Word> {
    located(text, |source| match letters::read_word(source.trim(), table, None) {
        Ok(word) => (Some(word), Vec::new()),
        Err(errors) => (None, errors.into_iter().map(Problem::from).collect()),
    })
}

/// Reads a letter table in any of its forms.
pub fn table(text: &str, options: &Options) -> Outcome<Table> {
    let mut outcome = Outcome { value: None, findings: Vec::new() };
    for item in Reader::new(NAME, text.as_bytes(), options.clone().game(GameKind::Table)) {
        match item {
            Item::Table(table) => outcome.value = Some(table),
            Item::Finding(finding) => outcome.findings.push(finding),
            _ => {}
        }
    }
    outcome
}

fn one<T>(text: &str, game: GameKind, options: &Options, pick: fn(Scored) -> Option<T>) -> Outcome<T> {
    located(text, |source| picked(read_entry(source, 1, game, options), source, pick))
}

/// The value that `pick` takes from an entry. Adds a problem if the entry is of another kind.
pub(crate) fn picked<T>(
    (entry, mut problems): ValueAndFindings<Entry>,
    text: Slice<'_>,
    pick: fn(Scored) -> Option<T>,
) -> ValueAndFindings<T> {
    let value = entry.and_then(|entry| {
        let found = entry.scored.kind();
        pick(entry.scored).or_else(|| {
            problems.push(Refusal::OtherKind(found).at(text.span()));
            None
        })
    });
    (value, problems)
}

pub(super) fn located<T>(text: &str, read: impl FnOnce(Slice<'_>) -> ValueAndFindings<T>) -> Outcome<T> {
    if let Err(limit) = Limit::Line.check(text.len()) {
        return Outcome::located("", None, vec![limit.at(None).into()]);
    }
    let text = unify_line_ends(text);
    let (value, problems) = read(Slice::new(&text));
    Outcome::located(&text, value, problems)
}

/// Reads `text` as one entry of `game`. If no entry is returned, the problems say why.
pub(crate) fn read_entry(
    text: Slice<'_>,
    line: u64,
    game: GameKind,
    options: &Options,
) -> (Option<Entry>, Vec<Problem>) {
    if let Err(limit) = Limit::Line.check(text.text.len()) {
        return (None, vec![limit.at(text.span()).into()]);
    }
    entry_of(entry_line(text, game, options), text, line, game, options)
}

pub(crate) fn entry_of(
    labelled: Labelled,
    text: Slice<'_>,
    line: u64,
    game: GameKind,
    options: &Options,
) -> ValueAndFindings<Entry> {
    let Labelled { label, mut judged, .. } = labelled;
    if options.ignores_wrong_claims {
        judged.drop_claim_problems();
    }
    let Judged { scored, mut problems, claim, unbowled, text: body, .. } = judged;
    if unbowled.is_some() {
        problems.push(Refusal::Unbowled.at(text.span()));
    }
    let text_at = |span: Option<Span>| Some(text.at(span?).text);
    let provenance = Some(Provenance::new(text_at(body), text_at(claim)));
    problems.sort_by_key(Problem::start);
    (scored.map(|scored| Entry { label: label.map(composed), provenance, ..Entry::new(line, game, scored) }), problems)
}

/// Reads `text` as a table, with positions in the unit that it is part of.
pub(crate) fn read_table(text: Slice<'_>, options: &Options) -> (Option<Table>, Vec<Problem>) {
    table_of(letters::read(text, options.table_request()), text)
}

pub(crate) fn table_of(
    letters::TableEvaluation { table, mut problems }: letters::TableEvaluation,
    text: Slice<'_>,
) -> ValueAndFindings<Table> {
    if table.is_none() && !problems.iter().any(Problem::is_error) {
        problems = vec![letters::no_tiles(text.span())];
    }
    (table, problems)
}
