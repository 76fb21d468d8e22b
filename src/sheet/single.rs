//! One entry or one table at a time: for library users, and for the literals of scripts.

use super::entry::{Entry, GameKind, Item, Provenance, Scored};
use super::error::Refusal;
use super::formats::unify_line_ends;
use super::line::{Judged, Labelled, entry_line};
use super::options::Options;
use super::read::composed;
use super::reader::Reader;
use crate::bowling::Game;
use crate::diagnostic::{Finding, Limit, Problem, Source};
use crate::letters::{self, Table, Word};
use crate::poker::Hand;
use crate::syntax::Slice;

/// What findings call text that comes from no file.
const NAME: &str = "<text>";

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
}

/// Scores a bowling game, written as a line of a sheet is.
///
/// ```
/// let outcome = kata::bowling("X 7/ 9- X -8 8/ -6 X X X81", &kata::Options::default());
/// assert_eq!(outcome.value().map(|game| game.score()), Some(167));
/// ```
pub fn bowling(text: &str, options: &Options) -> Outcome<Game> {
    one(text, GameKind::Bowling, options, |scored| if let Scored::Game(game) = scored { Some(game) } else { None })
}

/// Ranks a poker hand, written as a line of a sheet is. For a showdown, use a [`Reader`].
pub fn poker(text: &str, options: &Options) -> Outcome<Hand> {
    one(text, GameKind::Poker, options, |scored| if let Scored::Hand(hand) = scored { Some(hand) } else { None })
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
    located(text, |source| {
        let (entry, mut problems) = read_entry(source, 1, game, options);
        let value = entry.map(|entry| pick(entry.scored));
        if let Some(None) = value {
            problems.push(Refusal::NotSingle.at(source.span()));
        }
        (value.flatten(), problems)
    })
}

fn located<T>(text: &str, read: impl FnOnce(Slice<'_>) -> (Option<T>, Vec<Problem>)) -> Outcome<T> {
    if let Err(limit) = Limit::Line.check(text.len()) {
        return Outcome { value: None, findings: vec![Source::whole_input(NAME, limit.at(None))] };
    }
    let source = Source::new(NAME, unify_line_ends(text), 1);
    let (value, problems) = read(Slice::new(source.text()));
    Outcome { value, findings: problems.into_iter().map(|problem| source.locate(problem)).collect() }
}

/// Reads `text` as one entry of `game`. Without an entry, there is an error among the problems.
pub(crate) fn read_entry(
    text: Slice<'_>,
    line: u64,
    game: GameKind,
    options: &Options,
) -> (Option<Entry>, Vec<Problem>) {
    if let Err(limit) = Limit::Line.check(text.text.len()) {
        return (None, vec![limit.at(text.span()).into()]);
    }
    let Labelled { label, mut judged, .. } = entry_line(text, game, options);
    if options.leaves_claims {
        judged.leave_claims();
    }
    let Judged { scored, mut problems, claim, unbowled, .. } = judged;
    if unbowled.is_some() {
        problems.push(Refusal::Unbowled.at(text.span()));
    }
    let provenance = claim.map(|claim| Provenance::of_claim(text.at(claim).text));
    problems.sort_by_key(Problem::start);
    (scored.map(|scored| Entry { label: label.map(composed), provenance, ..Entry::new(line, game, scored) }), problems)
}

/// Reads `text` as a table, with positions in the unit that it is part of.
pub(crate) fn read_table(text: Slice<'_>, options: &Options) -> (Option<Table>, Vec<Problem>) {
    let letters::Evaluation { table, mut problems } = letters::read(text, options.table_request());
    if table.is_none() && !problems.iter().any(Problem::is_error) {
        problems = vec![letters::no_tiles(text.span())];
    }
    (table, problems)
}
