//! Tables whose headers are not understood. Valid marks are read anyway; for bare numbers, a reading is only suggested.

use std::collections::HashMap;

use super::guess::{Guess, Guesses, Reason, may_be_game};
use super::table::{Candidate, NoTable};
use super::trial::SampleTrial;
use super::values::Sample;
use crate::bowling::{self, FRAMES};
use crate::sheet::cell::{Fact, Meaning, Topic, is_likely_score, near_meanings, words};
use crate::sheet::layout::{GivenColumns, Key, Role};
use crate::sheet::line::Judged;
use crate::sheet::read::ColumnUse;
use crate::syntax::number;

/// The most columns that are searched for a score card or for scores.
const MOST_COLUMNS: usize = 64;
/// The most games in one night. Nobody bowls more.
const MOST_GAMES: usize = 12;

impl Guesses<'_> {
    /// Looks for a run of columns that are the balls or the frames of whole games, and gives them that meaning.
    pub(super) fn find_card(&mut self) -> bool {
        let rules = self.sample.options.rules;
        let balls_of = |frame| (1..=bowling::most_balls(frame, rules)).map(move |ball| Meaning::Ball { frame, ball });
        let cards: [Vec<_>; 2] =
            [(1..=FRAMES).flat_map(balls_of).collect(), (1..=FRAMES).map(Meaning::Frame).collect()];
        let width = self.columns.len().min(MOST_COLUMNS);
        let mut placed =
            cards.iter().flat_map(|card| (0..(width + 1).saturating_sub(card.len())).map(move |first| (first, card)));
        let whole = |at| Some((at, vec![Meaning::Entry(self.sample.game_of_entries(at)?, 1)]));
        let whole = self.guessed(|own| !own.is_name()).into_iter().find_map(whole);
        let card =
            || placed.find(|&(first, card)| self.is_card(first, card)).map(|(first, card)| (first, card.clone()));
        let Some((first, card)) = whole.or_else(card) else { return false };
        self.replace(Meaning::is_body, Meaning::Unknown, Reason::Header);
        card.into_iter().zip(first..).for_each(|(meaning, column)| self.set(column, meaning, Reason::Values));
        self.name_and_date();
        true
    }

    /// Whether most rows are whole games, with some strike or spare. Other numbers do not look like that.
    fn is_card(&self, first: usize, card: &[Meaning]) -> bool {
        let sample = self.sample;
        let columns = first..first + card.len();
        let clears = |column| sample.any(column, |text| text.contains(['X', 'x', '/']) || text == "10");
        if !columns.clone().all(|at| sample.is_empty(at) || sample.mostly(at, bowling::is_part))
            || !columns.clone().any(clears)
        {
            return false;
        }
        let uses: Vec<_> = columns.zip(card).map(|(column, &meaning)| self.use_as(column, meaning)).collect();
        let trial = SampleTrial::new(&uses, sample);
        2 * trial.rows.iter().filter(|(_, games)| games.iter().any(Judged::is_whole)).count() > trial.rows.len()
    }

    /// Whether a column is the same in all the rows of each name, as an average is and a score is not.
    fn is_fixed_for_name(&self, column: usize) -> bool {
        let Some(&name) = self.all(Meaning::is_name).first() else { return false };
        let mut by_name = HashMap::new();
        let mut pairs = self.sample.rows.iter().map(|row| (row.cell(name).text, row.cell(column).text));
        let is_same = pairs.all(|(name, value)| *by_name.entry(name).or_insert(value) == value);
        is_same && by_name.len() < self.sample.rows.len()
    }

    /// Chooses the games among `scores`: a run of columns that adds up to a total, or else columns with similar
    /// headers.
    fn likeliest(&self, scores: &[usize], numbers: &[usize]) -> Option<(Vec<usize>, Option<usize>)> {
        let mut runs = (2..=scores.len().min(MOST_GAMES)).rev().flat_map(|length| scores.windows(length));
        let with_total = |games: &[usize]| {
            let total = numbers.iter().find(|&total| !games.contains(total) && self.sample.is_sum(*total, games))?;
            Some((games.to_vec(), Some(*total)))
        };
        let stem = |column: usize| {
            words(&self.headers[column]).into_iter().filter(|word| number(word).is_none()).collect::<String>()
        };
        let alike = scores.chunk_by(|&one, &other| stem(one) == stem(other));
        let rank =
            |games: &&[usize]| (games.len(), !self.is_fixed_for_name(games[0]), self.sample.typical_score(games[0]));
        runs.find_map(with_total).or_else(|| Some((alike.max_by_key(rank)?.to_vec(), None)))
    }
}

impl Candidate<'_> {
    /// Why these headers make no table, with a suggested reading if there is one.
    pub(super) fn unknown(self, mut guesses: Guesses<'_>) -> NoTable {
        let sample = guesses.sample;
        let is_figure = |own| matches!(own, Meaning::Pinfall | Meaning::Points | Meaning::GameNumber);
        let is_open = |own: Meaning| may_be_game(own) || own.is_score() || own.is_body() || is_figure(own);
        let meaning = |column: usize| guesses.columns.get(column).map_or(Meaning::Blank, |own| own.meaning);
        // `Store` is a real word, but may also be a typo for `Score`.
        let is_typo = |column: usize| {
            self.headers.get(column).is_some_and(|header| near_meanings(header).into_iter().any(Meaning::is_score))
        };
        let has_scores = (0..sample.width)
            .any(|column| (is_open(meaning(column)) || is_typo(column)) && sample.may_hold_scores(column));
        let is_too_high = guesses.all(Meaning::is_score).into_iter().any(|column| sample.holds_numbers(column));
        let sums_up = guesses.has(|own| own == Meaning::Money) || self.setting.topic() >= Topic::SumsUp;
        if !(has_scores || is_too_high) || sums_up {
            return NoTable::NoScores;
        }
        let mut numbers = guesses.guessed(is_open);
        // If the table has games won and lost, its points are league points.
        let is_standing = |column| meaning(column) == Meaning::Points && guesses.has(|own| own == Meaning::Statistic);
        // A bowler may have missed most nights.
        let has_few_scores =
            |at| !sample.holds_numbers(at) && sample.any(at, |text| is_likely_score(text, self.options.rules));
        numbers.retain(|&column| (sample.holds_numbers(column) || has_few_scores(column)) && !is_standing(column));
        numbers.truncate(MOST_COLUMNS);
        let scores: Vec<_> = numbers
            .iter()
            .copied()
            .filter(|&at| has_few_scores(at) || (sample.may_hold_scores(at) && !sample.counts_up(at)))
            .collect();
        let Some((games, total)) = guesses.likeliest(&scores, &numbers).filter(|_| self.may_guess()) else {
            return NoTable::Unknown(Vec::new(), None);
        };
        let is_explained =
            |column: &usize| games.contains(column) || total.is_some() || guesses.is_fixed_for_name(*column);
        let fixed: Vec<_> =
            scores.iter().copied().filter(|column| !games.contains(column) && total.is_none()).collect();
        let leaves_scores = !scores.iter().all(is_explained);
        // If no column has names, each column of scores may belong to one bowler.
        let is_by_bowler = leaves_scores && !guesses.has(Meaning::is_name);
        guesses.replace(|own| own.is_body() || own.is_score(), Meaning::Other, Reason::Values);
        let games = if leaves_scores { scores } else { games };
        for (&column, game) in games.iter().zip(1..) {
            guesses.columns[column] =
                Guess::new(if games.len() > 1 { Meaning::Game(game) } else { Meaning::Score }, Reason::Option);
        }
        total.into_iter().for_each(|column| guesses.set(column, Meaning::Total, Reason::Values));
        let mut uses = guesses.select(false).map(|(_, uses)| uses).unwrap_or_default();
        let is_headed_by_bowler =
            |own: &&mut ColumnUse| is_by_bowler && own.role == Role::Score && !self.headers[own.column].is_empty();
        uses.iter_mut()
            .filter(is_headed_by_bowler)
            .for_each(|own| own.keys.set(Key::Bowler, &self.headers[own.column]));
        let mut offer = as_option(self.headers, &guesses.columns, &uses);
        if offer.contains('=') {
            offer.extend(fixed.into_iter().map(|column| format!(",_={}", self.headers[column])));
        }
        let offer = Some(offer).filter(|offer| !leaves_scores && self.works(offer));
        NoTable::Unknown(uses, offer)
    }

    /// Whether most rows of the sample are scored under this value of `--columns`.
    fn works(self, offer: &str) -> bool {
        let Ok(options) = self.options.set("columns", offer) else { return false };
        let headers = match &options.columns {
            Some(GivenColumns::InOrder(names)) => names,
            _ => self.headers,
        };
        let rows = Sample::new(self.rows, &options).rows.len();
        Candidate { headers, options: &options, ..self }.one_table().is_ok_and(|found| 2 * found.scored > rows)
    }
}

/// The meaning in which a column is read, as `--columns` spells it.
pub(super) fn meaning_in_use(own: &ColumnUse, guesses: &[Guess], uses: &[ColumnUse]) -> Meaning {
    let frame = own.keys.number(Key::Frame).filter(|_| own.role != Role::RunningTotal);
    let balls = || uses.iter().filter(|other| other.role == own.role && other.keys == own.keys);
    match (guesses.get(own.column).map_or(Meaning::Blank, |guess| guess.meaning), frame) {
        // The cells under a merged header have no meaning of their own.
        (_, Some(frame)) if balls().nth(1).is_some() => {
            Meaning::Ball { frame, ball: balls().take_while(|ball| *ball != own).count() + 1 }
        }
        (Meaning::Pinfall, _) if matches!(own.role, Role::Entry(_)) => Meaning::Roll(1),
        (meaning, _) => meaning,
    }
}

/// The value of `--columns` that gives these uses: by header, or in order if the headers cannot identify the columns.
pub(super) fn as_option(headers: &[String], guesses: &[Guess], uses: &[ColumnUse]) -> String {
    let width = uses.iter().map(|own| own.column + 1).fold(headers.len(), usize::max);
    let mut meanings = vec![None; width];
    // `--columns` cannot name a night, so those columns keep the meaning of their headers.
    uses.iter()
        .filter(|own| !own.keys.has_night() && own.role != Role::Fact(Fact::TeamNumber))
        .for_each(|own| meanings[own.column] = Some(meaning_in_use(own, guesses, uses)));
    let pair = |(column, meaning): (usize, &Option<Meaning>)| {
        let meaning = (*meaning)?;
        let header = headers.get(column).filter(|header| !header.is_empty() && !header.contains([',', '\n', '`']));
        let is_first = |header: &&String| headers.iter().position(|other| other == *header) == Some(column);
        Some(header.filter(is_first).map(|header| format!("{meaning}={header}")))
    };
    let by_header: Option<Vec<_>> = meanings.iter().enumerate().filter_map(pair).collect();
    by_header
        .unwrap_or_else(|| meanings.iter().map(|own| own.unwrap_or(Meaning::Other).to_string()).collect())
        .join(",")
}
