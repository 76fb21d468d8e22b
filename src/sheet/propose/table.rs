//! Finds the use of each column from a header and the rows under it, or the reason why they are not a table.

use super::body::TableShape;
use super::guess::{Guess, Guesses, MOST_BY_VALUES, Reason};
use super::trial::SampleTrial;
use super::values::Sample;
use crate::sheet::cell::{self, Meaning, Topic, words};
use crate::sheet::entry::GameKind;
use crate::sheet::error::{ColumnDoubt, Incomplete};
use crate::sheet::formats::Unit;
use crate::sheet::layout::{GivenColumns, Key, Role};
use crate::sheet::options::Options;
use crate::sheet::read::ColumnUse;

/// The most tables side by side. No real page has more, and each costs a pass over the sample.
const MOST_BLOCKS: usize = 32;

/// The file, worksheet and title that a table is in, and what else the input has.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TableSurroundings<'a> {
    /// The file's name, without its folders.
    pub(super) file: &'a str,
    pub(super) sheet: &'a str,
    pub(super) title: &'a str,
    /// Whether the input has other tables or worksheets.
    pub(super) has_siblings: bool,
    /// Whether a table with a column for each game came before it.
    pub(super) follows_games: bool,
}

impl TableSurroundings<'_> {
    /// What its title and worksheet say it is about. With only one table, they describe the whole input and are
    /// ignored.
    pub(super) fn topic(&self) -> Topic {
        if self.has_siblings { Topic::of(self.sheet).max(Topic::of(self.title)) } else { Topic::Nothing }
    }
}

/// Headers that may start a table, with their rows and their surroundings.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    /// A row's cells or, for a header of two rows, the joined cells of both.
    pub(super) headers: &'a [String],
    pub(super) rows: &'a [&'a Unit],
    pub(super) setting: TableSurroundings<'a>,
    /// The columns whose meaning is already decided, such as by the shape of a document.
    pub(super) known: &'a [(usize, Meaning)],
    pub(super) options: &'a Options,
}

/// A way to read a table: its shape, the use of each column, and any doubts.
pub(super) struct ProposedTable {
    pub(super) body: TableShape,
    pub(super) uses: Vec<ColumnUse>,
    pub(super) guesses: Vec<Guess>,
    pub(super) doubts: Vec<(usize, ColumnDoubt)>,
    /// How many rows of the sample it scores.
    pub(super) scored: usize,
}

/// Why some headers make no table that can be scored.
pub(super) enum NoTable {
    /// The headers say too little, and no column under them could hold scores.
    NoScores,
    /// Some column could hold scores. Has the likeliest reading, if any, and a value for `--columns` that gives it.
    Unknown(Vec<ColumnUse>, Option<String>),
    /// The cells are clearly headers, and this is what their table lacks.
    Incomplete(Incomplete),
    /// Its numbers are standings, highs or money.
    Summary,
    NoTiles,
}

impl ProposedTable {
    pub(super) fn use_of(&self, column: usize) -> Option<&ColumnUse> {
        self.uses.iter().find(|own| own.column == column)
    }
}

impl NoTable {
    /// The likeliest reading of a table that may hold scores.
    pub(super) fn draft(&self) -> Option<&[ColumnUse]> {
        if let Self::Unknown(uses, _) = self { Some(uses) } else { None }
    }
}

impl Candidate<'_> {
    pub(super) fn propose(self) -> Result<ProposedTable, NoTable> {
        self.side_by_side().map_or_else(|| self.one_table(), Ok)
    }

    /// Tables side by side, each with its own column of names. Columns to the left of the first table apply to all.
    fn side_by_side(self) -> Option<ProposedTable> {
        let headers = self.headers;
        let meaning = |column: usize| cell::meaning(&headers[column]);
        let mut names: Vec<_> =
            (0..headers.len()).filter(|&at| meaning(at) == Meaning::Name).take(MOST_BLOCKS + 1).collect();
        if names.is_empty() {
            // A team's name, or `Home`, may be written in place of the header `Bowler`.
            let comes_twice = |at: usize| headers.iter().filter(|own| **own == headers[at]).nth(1).is_some();
            let is_first =
                |&at: &usize| meaning(at) == Meaning::Unknown && meaning(at + 1).is_known() && comes_twice(at + 1);
            names.extend((0..headers.len().min(MOST_BY_VALUES).saturating_sub(1)).filter(is_first));
        }
        let [first, second, ..] = names[..] else { return None };
        if names.len() > MOST_BLOCKS || self.options.columns.is_some() || !self.known.is_empty() {
            return None;
        }
        // A block may start before its names, with a lane or a team.
        let is_repeated =
            |back: &usize| !headers[first - back].is_empty() && headers[first - back] == headers[second - back];
        let lead = (1..=first.min(second - first - 1)).take_while(is_repeated).count();
        let starts: Vec<_> = names.iter().map(|name| name - lead).chain([headers.len()]).collect();
        let mut all: Option<ProposedTable> = None;
        for (own, block) in starts.windows(2).map(|pair| pair[0]..pair[1].max(pair[0])).zip(1_usize..) {
            let others = (starts[0]..headers.len()).filter(|column| !own.contains(column));
            let known: Vec<_> = others.map(|column| (column, Meaning::Other)).collect();
            let mut found = Candidate { known: &known, ..self }.one_table().ok()?;
            found.uses.retain(|used| own.contains(&used.column) || (block == 1 && used.column < starts[0]));
            for used in found.uses.iter_mut().filter(|used| own.contains(&used.column)) {
                used.keys.set(Key::Block, block);
            }
            found.uses.iter().find(|used| used.role.is_name() && own.contains(&used.column))?;
            let Some(all) = &mut all else {
                all = Some(found);
                continue;
            };
            all.guesses[own.clone()].clone_from_slice(&found.guesses[own.clone()]);
            all.uses.extend(found.uses);
            all.doubts.extend(found.doubts.into_iter().filter(|(column, _)| own.contains(column)));
        }
        all
    }

    pub(super) fn one_table(self) -> Result<ProposedTable, NoTable> {
        let sample = Sample::new(self.rows, self.options);
        let mut guesses = Guesses::new(self.headers, &self.given().ok_or(NoTable::NoScores)?, &sample);
        if let Some(uses) = guesses.list(self.setting) {
            let scored = sample.rows.len();
            return Ok(ProposedTable {
                body: TableShape::List,
                uses,
                guesses: guesses.columns,
                doubts: Vec::new(),
                scored,
            });
        }
        let has_siblings = self.setting.has_siblings;
        let (body, mut uses) = match guesses.select(has_siblings) {
            Err(Incomplete::NothingToScore) if self.may_guess() && guesses.find_card() => guesses.select(has_siblings),
            Err(Incomplete::NothingToScore) => return Err(self.unknown(guesses)),
            selected => selected,
        }
        .map_err(NoTable::Incomplete)?;
        let is_of_words = |own: &ColumnUse| {
            self.options.game.map_or(own.role == Role::Entry(GameKind::Words), |game| game == GameKind::Words)
        };
        if uses.iter().any(is_of_words) && self.options.table.is_none() {
            return Err(NoTable::NoTiles);
        }
        let trial =
            SampleTrial::new(if matches!(body, TableShape::Parts | TableShape::Tiles) { &[] } else { &uses }, &sample);
        if !matches!(self.options.columns, Some(GivenColumns::InOrder(_))) {
            guesses.add_claims(body, &mut uses, &trial);
        }
        let mut doubts = guesses.doubts(body, &uses, &trial);
        match guesses.check_scores_are_games(body, &uses, self.setting) {
            Ok(doubt) => doubts.extend(doubt),
            Err(NoTable::Unknown(..)) => return Err(self.unknown(guesses)),
            Err(other) => return Err(other),
        }
        let scored = if trial.rows.is_empty() { sample.rows.len() } else { trial.scored() };
        Ok(ProposedTable { body, uses, guesses: guesses.columns, doubts, scored })
    }

    /// The meanings that options give. `None` if one names a header that is not there.
    fn given(self) -> Option<Vec<(usize, Guess)>> {
        let reason = |meaning| if matches!(meaning, Meaning::Game(_)) { Reason::Values } else { Reason::Header };
        let mut given: Vec<_> =
            self.known.iter().map(|&(column, own)| (column, Guess::new(own, reason(own)))).collect();
        let mut add = |column: usize, meaning| given.push((column, Guess::new(meaning, Reason::Option)));
        match &self.options.columns {
            Some(GivenColumns::InOrder(names)) if names == self.headers => {
                let meaning =
                    |name: &str| Some(cell::meaning(name)).filter(|own| own.is_known()).unwrap_or(Meaning::Other);
                names.iter().enumerate().for_each(|(column, name)| add(column, meaning(name)));
            }
            Some(GivenColumns::ByHeader(pairs)) => {
                for (meaning, header) in pairs {
                    let column = position(self.headers, header)?;
                    // A list of scores has a column for each, under one key.
                    if !self.known.iter().any(|&(known, _)| known == column) {
                        add(column, *meaning);
                    }
                }
            }
            _ => {}
        }
        Some(given)
    }

    pub(super) fn may_guess(self) -> bool {
        !matches!(self.options.game, Some(GameKind::Table | GameKind::Words)) && self.options.columns.is_none()
    }
}

pub(super) fn position(headers: &[String], wanted: &str) -> Option<usize> {
    let letters = words(wanted).concat();
    let is_alike = |header: &String| !letters.is_empty() && words(header).concat() == letters;
    headers.iter().position(|header| header == wanted).or_else(|| headers.iter().position(is_alike))
}
