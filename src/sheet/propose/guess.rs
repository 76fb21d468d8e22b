//! Guesses each column's meaning: from its header if its values agree, or else from its values alone.

use std::fmt::{self, Display};
use std::mem::discriminant;

use super::values::Sample;
use crate::sheet::cell::{Header, HeaderNight, Meaning};

/// The meaning chosen for one column, and the reason for it.
#[derive(Clone, Debug)]
pub(super) struct Guess {
    pub(super) meaning: Meaning,
    pub(super) reason: Reason,
    /// If two columns have the same meaning, the one with the lower rank is used.
    pub(super) rank: usize,
    pub(super) night: Option<HeaderNight>,
}

/// Why a column has its meaning. It displays as the reason that `kata inspect` and `kata layout` give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Option,
    Header,
    /// Its header alone is not enough, but its values agree with it.
    Confirmed,
    NearSpelling,
    AmongGames,
    Values,
    /// Its header suggested a meaning that its values do not support.
    Contradicted,
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Option => "--columns says so",
            Self::Header => "its header says so",
            Self::Confirmed => "its header suggests it, and its values agree",
            Self::NearSpelling => "its header is almost this word, and its values fit",
            Self::AmongGames => "it stands among the games, with values like theirs",
            Self::Values => "its values show it",
            Self::Contradicted => "its values do not fit its header",
        })
    }
}

impl Guess {
    pub(super) fn new(meaning: Meaning, reason: Reason) -> Self {
        Self { meaning, reason, rank: 0, night: None }
    }
}

/// The guesses for the columns of one table.
pub(super) struct Guesses<'a> {
    pub(super) columns: Vec<Guess>,
    pub(super) headers: &'a [String],
    pub(super) sample: &'a Sample<'a>,
}

impl<'a> Guesses<'a> {
    /// The `given` columns keep their meanings. A meaning from `--columns` also removes any guess that conflicts with
    /// it.
    pub(super) fn new(headers: &'a [String], given: &[(usize, Guess)], sample: &'a Sample<'a>) -> Self {
        let read: Vec<_> = headers.iter().map(|header| Header::read(header)).collect();
        let first =
            |header: &Header| Guess { rank: header.meanings[0].0, ..Guess::new(on_night(header), Reason::Header) };
        let mut guesses = Self { columns: read.iter().map(first).collect(), headers, sample };
        for (column, guess) in given {
            let rivals = guesses.guessed(|own| guess.reason == Reason::Option && conflicts_with(guess.meaning, own));
            rivals.into_iter().for_each(|rival| guesses.columns[rival].meaning = Meaning::Other);
            guesses.columns[*column] = guess.clone();
        }
        let is_open = |column: &usize| given.iter().all(|(own, _)| own != column);
        let open: Vec<_> = (0..headers.len()).filter(is_open).collect();
        let confirmed: Vec<_> = open.iter().map(|&column| guesses.confirmed(column, &read[column])).collect();
        open.iter().zip(confirmed).for_each(|(&column, guess)| guesses.columns[column] = guess);
        guesses.resolve_numbered_columns();
        for column in open.into_iter().take(MOST_BY_VALUES) {
            if let Some(guess) = guesses.near_spelling(column, &read[column]).or_else(|| guesses.by_values(column)) {
                guesses.columns[column] = guess;
            }
        }
        guesses.name_and_date();
        guesses
    }

    /// The columns whose meaning passes the test, the likeliest first.
    pub(super) fn all(&self, test: impl Fn(Meaning) -> bool) -> Vec<usize> {
        let mut columns: Vec<_> =
            (0..self.columns.len()).filter(|&column| test(self.columns[column].meaning)).collect();
        columns.sort_by_key(|&column| (self.columns[column].reason != Reason::Option, self.columns[column].rank));
        columns
    }

    /// The columns whose meaning passes the test, from left to right, except those that `--columns` gave.
    pub(super) fn guessed(&self, test: impl Fn(Meaning) -> bool) -> Vec<usize> {
        let is_guess = |own: &Guess| own.reason != Reason::Option && test(own.meaning);
        (0..self.columns.len()).filter(|&column| is_guess(&self.columns[column])).collect()
    }

    pub(super) fn find(&self, wanted: Meaning) -> Option<usize> {
        self.all(|own| own == wanted).first().copied()
    }

    pub(super) fn has(&self, test: impl Fn(Meaning) -> bool) -> bool {
        self.columns.iter().any(|own| test(own.meaning))
    }

    pub(super) fn has_other(&self, column: usize, test: impl Fn(usize, Meaning) -> bool) -> bool {
        let mut others = self.columns.iter().enumerate().take(MOST_BY_VALUES);
        others.any(|(other, own)| other != column && test(other, own.meaning))
    }

    pub(super) fn set(&mut self, column: usize, meaning: Meaning, reason: Reason) {
        self.columns[column] = Guess::new(meaning, reason);
    }

    /// Gives another meaning to each guessed column that passes the test.
    pub(super) fn replace(&mut self, test: impl Fn(Meaning) -> bool, meaning: Meaning, reason: Reason) {
        self.guessed(test).into_iter().for_each(|column| self.set(column, meaning, reason));
    }
}

/// No more columns than this are compared with each other, so that a wide table is quickly read.
pub(super) const MOST_BY_VALUES: usize = 128;

/// A header's meaning. If it also names a night (a week or a date), its meaning within that night.
fn on_night(header: &Header) -> Meaning {
    match header.meaning() {
        own if header.night.is_none() => own,
        Meaning::Blank => Meaning::Score,
        Meaning::Frame(game) | Meaning::NumberedScore(game) => Meaning::Game(game),
        Meaning::Pinfall | Meaning::Series => Meaning::Total,
        own @ (Meaning::Game(_) | Meaning::Score | Meaning::Total) => own,
        own @ (Meaning::Handicap | Meaning::Lane | Meaning::Unknown) => own,
        _ => Meaning::Other,
    }
}

/// Whether a column with this meaning could still be a game.
pub(super) fn may_be_game(meaning: Meaning) -> bool {
    !meaning.is_known() || matches!(meaning, Meaning::Frame(_) | Meaning::NumberedScore(_) | Meaning::Roll(_))
}

/// Whether a `given` meaning conflicts with one that another header suggested, and so replaces it.
fn conflicts_with(given: Meaning, other: Meaning) -> bool {
    let is_other_body = given.is_body() && other.is_body() && discriminant(&given) != discriminant(&other);
    let is_other_game = matches!((given, other), (Meaning::Entry(one, _), Meaning::Entry(two, _)) if one != two);
    let is_rival = (given.is_name() && other.is_name() && (given == Meaning::Name || other == Meaning::Name))
        || (given.is_score() && other.is_score());
    given == other || is_rival || is_other_body || is_other_game
}
