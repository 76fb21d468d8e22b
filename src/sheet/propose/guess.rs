//! A meaning for each column: the one that its header suggests and its values confirm, or else one that they show.

use std::fmt::{self, Display};
use std::mem::discriminant;

use super::values::Sample;
use crate::bowling::{self, FRAMES};
use crate::letters::{self, Field};
use crate::poker;
use crate::sheet::cell::{self, Absence, Header, Meaning, Night, Tick, Word, is_small, near_meanings, words};
use crate::sheet::entry::GameKind;
use crate::sheet::line::{self, is_error_word};
use crate::syntax::tokens::width;
use crate::syntax::{Slice, number};

#[derive(Clone, Debug)]
pub(super) struct Guess {
    pub(super) meaning: Meaning,
    pub(super) reason: Reason,
    /// Of two columns for one purpose, that of the lower rank is used.
    pub(super) rank: usize,
    pub(super) night: Option<Night>,
}

/// Why a column has its meaning. It displays as the reason that `kata inspect` and `kata layout` give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Option,
    Header,
    /// Its header alone would not do.
    Confirmed,
    NearSpelling,
    AmongGames,
    Values,
    /// Its header suggested a meaning that its values do not bear out.
    Contradicted,
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Option => "--columns says so",
            Self::Header => "its header says so",
            Self::Confirmed => "its header suggests it, and its values agree",
            Self::NearSpelling => "its header nearly spells it, and its values agree",
            Self::AmongGames => "it stands among the games, with values like theirs",
            Self::Values => "its values show it",
            Self::Contradicted => "its values do not bear its header out",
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
    /// The `given` columns keep their meanings, and no other column is their rival.
    pub(super) fn new(headers: &'a [String], given: &[(usize, Guess)], sample: &'a Sample<'a>) -> Self {
        let read: Vec<_> = headers.iter().map(|header| Header::read(header)).collect();
        let first =
            |header: &Header| Guess { rank: header.meanings[0].0, ..Guess::new(on_night(header), Reason::Header) };
        let mut guesses = Self { columns: read.iter().map(first).collect(), headers, sample };
        for (column, guess) in given {
            let rivals = guesses.guessed(|own| guess.reason == Reason::Option && outranks(guess.meaning, own));
            rivals.into_iter().for_each(|rival| guesses.columns[rival].meaning = Meaning::Other);
            guesses.columns[*column] = guess.clone();
        }
        let is_open = |column: &usize| given.iter().all(|(own, _)| own != column);
        let open: Vec<_> = (0..headers.len()).filter(is_open).collect();
        let confirmed: Vec<_> = open.iter().map(|&column| guesses.confirmed(column, &read[column])).collect();
        open.iter().zip(confirmed).for_each(|(&column, guess)| guesses.columns[column] = guess);
        guesses.settle_families();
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

    /// The same from left to right, without those that an option gave.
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

    fn has_other(&self, column: usize, test: impl Fn(usize, Meaning) -> bool) -> bool {
        self.columns
            .iter()
            .enumerate()
            .take(MOST_BY_VALUES)
            .any(|(other, own)| other != column && test(other, own.meaning))
    }

    pub(super) fn set(&mut self, column: usize, meaning: Meaning, reason: Reason) {
        self.columns[column] = Guess::new(meaning, reason);
    }

    /// The first of a header's meanings that the values bear out.
    fn confirmed(&self, column: usize, header: &Header) -> Guess {
        let first = &self.columns[column];
        if header.night.is_some() {
            return Guess { night: header.night.clone(), ..first.clone() };
        }
        let others = header
            .meanings
            .iter()
            .skip(1)
            .map(|&(rank, meaning)| Guess { rank, ..Guess::new(meaning, Reason::Header) });
        let suiting = [first.clone()].into_iter().chain(others).find_map(|guess| {
            let meaning = self.borne_out(guess.meaning, column)?;
            Some(Guess {
                meaning,
                reason: if meaning == guess.meaning { guess.reason } else { Reason::Confirmed },
                ..guess
            })
        });
        let is_vague =
            matches!(first.meaning, Meaning::Input | Meaning::MayBeScore | Meaning::Date | Meaning::GameNumber)
                || (first.meaning == Meaning::Name && self.headers[column].contains(char::is_numeric));
        suiting.unwrap_or(Guess::new(if is_vague { Meaning::Unknown } else { Meaning::Other }, Reason::Contradicted))
    }

    /// What a meaning comes to, given the values. `Bowler #` holds no names, and `Hand` may say left or right.
    fn borne_out(&self, meaning: Meaning, column: usize) -> Option<Meaning> {
        let sample = self.sample;
        let has = |wanted| self.has(|own| own == wanted);
        let has_other_body = || self.has_other(column, |_, own| own.is_score() || own.is_body());
        let holds_pockets = |column| sample.mostly(column, |text| poker::is_pocket(text) || poker::is_showdown(text));
        let is_sound = match meaning {
            Meaning::Input => {
                return self
                    .game_of_cases(column)
                    .filter(|_| !self.has(Meaning::is_body))
                    .map(|game| Meaning::Entry(game, 1));
            }
            Meaning::MayBeScore => {
                return (!has_other_body() && sample.may_hold_scores(column)).then_some(Meaning::Score);
            }
            _ if sample.is_empty(column) => true,
            Meaning::Name if self.headers[column].contains(char::is_numeric) && sample.may_hold_scores(column) => false,
            Meaning::Name if sample.holds_numbers(column) => {
                !self.has_other(column, |other, own| own.is_letters() || (own.is_name() && sample.holds_names(other)))
            }
            Meaning::Name if has(Meaning::Board) => !holds_pockets(column),
            Meaning::Name => {
                sample.game_of_entries(column).is_none()
                    && !sample.mostly(column, |text| text.len() > 3 && (Word::Yes.has(text) || Word::No.has(text)))
            }
            Meaning::FirstName | Meaning::LastName => !sample.holds_numbers(column),
            Meaning::Date | Meaning::GameNumber => {
                sample.game_of_entries(column).is_none()
                    && !sample.mostly(column, |text| !text.contains(char::is_numeric) && !Word::BesideDate.has(text))
            }
            Meaning::Category => sample.any(column, poker::is_claim),
            // Beside whole hands it is a note of what they were made of, and on a lane a place to stand.
            Meaning::Board => {
                self.has_other(column, |hand, _| holds_pockets(hand) && sample.game_of_entries(hand).is_none())
                    || self.has_other(column, |other, _| self.holds_pockets(other))
            }
            Meaning::FrameNumber => {
                sample.holds_numbers(column)
                    && !self.has_other(column, |other, own| own.is_body() && sample.game_of_entries(other).is_some())
            }
            // Beside the frame's number, `Roll` may only number its balls.
            Meaning::Roll(_) | Meaning::Entry(GameKind::Bowling, _) if has(Meaning::FrameNumber) => {
                !(sample.counts_up(column) && sample.rows.len() > FRAMES)
            }
            Meaning::Team => {
                !sample.holds_numbers(column)
                    || !self.has_other(column, |other, own| own == meaning && sample.holds_names(other))
            }
            // `A` is for active, where most have it and nobody is plainly absent.
            Meaning::Status => {
                let is_active =
                    sample.rows.len() > 1 && sample.in_most_rows(|row| row.cell(column).text.eq_ignore_ascii_case("a"));
                !is_active || self.says_absent(column) || has(Meaning::Game(2))
            }
            Meaning::Absent => {
                !sample.mostly(column, |text| Tick::read(text) == Tick::Unclear && number(text).is_some())
            }
            Meaning::Entry(GameKind::Poker, _) if has_other_body() && sample.mostly(column, poker::is_category) => {
                return Some(Meaning::Category);
            }
            Meaning::Entry(GameKind::Words, _) => true,
            // A count of frames would do for marks, and `R` for a card.
            Meaning::Entry(..) => {
                let is_entry = |text: &str| (text.len() > 3 || sample.options.partial) && cell::resembles_entry(text);
                !has_other_body() || sample.any(column, is_entry) || (has(Meaning::Board) && holds_pockets(column))
            }
            _ => true,
        };
        is_sound.then_some(meaning)
    }

    /// The game of some test cases. They may be mostly illegal, so one whole entry is enough.
    fn game_of_cases(&self, column: usize) -> Option<GameKind> {
        let sample = self.sample;
        let whole = |game| {
            let is_whole =
                |value: &Slice<'_>| line::fit(value.unwrap_from(&[('[', ']')]), game, sample.options).is_whole();
            sample.values(column).filter(|value| cell::may_be_entry(value.text)).filter(is_whole).count()
        };
        let explained =
            |likeness: fn(&str) -> usize| sample.values(column).map(|value| likeness(value.text)).sum::<usize>();
        let are_illegal = sample.rows.iter().all(|row| row.filled().any(|(_, cell)| is_error_word(cell.text)));
        let (games, hands) = match (sample.options.game, whole(GameKind::Bowling), whole(GameKind::Poker)) {
            (Some(game), ..) => return Some(game).filter(|&game| game != GameKind::Table),
            _ if sample.options.table.is_some() && sample.holds_names(column) => return Some(GameKind::Words),
            (None, 0, 0) if are_illegal && sample.mostly(column, cell::resembles_entry) => {
                (explained(bowling::likeness), explained(poker::likeness))
            }
            (None, 0, 0) => return None,
            (None, games, hands) => (games, hands),
        };
        Some(if games >= hands { GameKind::Bowling } else { GameKind::Poker })
    }

    /// Whether a column holds two cards or four in some rows, and else says that they were folded.
    fn holds_pockets(&self, column: usize) -> bool {
        let is_pocket = |text: &str| text.len() > 3 && poker::is_pocket(text) && poker::likeness(text) == width(text);
        self.sample.any(column, is_pocket)
            && !self.sample.mostly(column, |text| !is_pocket(text) && !Word::Folded.has(text))
    }

    fn says_absent(&self, column: usize) -> bool {
        self.sample.any(column, |text| Absence::of_name(text) == Some((Absence::Blind, "")))
    }

    /// Columns whose headers differ only by a number, or by a night, choose their meaning together.
    fn settle_families(&mut self) {
        let sample = self.sample;
        let holds_scores = |column: usize| sample.is_empty(column) || sample.typical_score(column).is_some();
        // `1,2,3`, `1st` or `-1-` head frames, unless the values under them are scores.
        let number_of = |column: usize| match &words(&self.headers[column])[..] {
            // For `partie`, unless the columns may be players.
            [letter, count] if letter == "p" && self.has(Meaning::is_name) => count.parse::<usize>().ok(),
            [count] => count.parse().ok(),
            [count, ordinal] if Word::Ordinal.has(ordinal) => count.parse().ok(),
            _ => None,
        };
        let numbered: Vec<_> =
            self.guessed(may_be_game).into_iter().filter_map(|at| Some((at, number_of(at)?))).collect();
        let mut typical =
            numbered.iter().take(FRAMES - 1).filter_map(|&(column, _)| sample.typical_score(column)).peekable();
        // A whole card of open frames is all numbers too, but of two digits.
        let are_scores = typical.peek().is_some_and(|&first| !is_small(first))
            && typical.any(|score| numbered.len() != FRAMES || score >= 100);
        let has_marks = numbered.iter().any(|&(column, _)| sample.any(column, |text| text.contains(['X', '/'])));
        let are_numbers = 2 * numbered.iter().filter(|&&(column, _)| holds_scores(column)).count() >= numbered.len();
        if are_scores && are_numbers && !has_marks && numbered.iter().map(|&(_, number)| number).eq(1..=numbered.len())
        {
            numbered.into_iter().for_each(|(column, number)| self.set(column, Meaning::Game(number), Reason::Header));
        }
        // A night with games of its own is summed by its `Score`, and one without is that score.
        let by_night: Vec<_> = (0..self.columns.len()).filter(|&column| self.columns[column].night.is_some()).collect();
        let is_game = |own: &&Guess| matches!(own.meaning, Meaning::Game(_));
        let with_games: std::collections::HashSet<_> =
            self.columns.iter().filter(is_game).map(|own| own.night.clone()).collect();
        for own in self.columns.iter_mut().filter(|own| own.night.is_some() && own.meaning == Meaning::Score) {
            own.meaning = if with_games.contains(&own.night) { Meaning::Total } else { Meaning::Game(1) };
        }
        let games: Vec<_> = by_night.iter().copied().filter(|&column| is_game(&&self.columns[column])).collect();
        // In a short sheet, one slip or absence is half of its column.
        let are_sound = 2 * games.iter().filter(|&&column| holds_scores(column)).count() >= games.len();
        if !are_sound || !games.iter().any(|&column| sample.may_hold_scores(column)) {
            by_night.into_iter().for_each(|column| self.set(column, Meaning::Unknown, Reason::Contradicted));
        }
    }

    /// `Gmae 2`, `Nmae` or `Socre`, if no other column has that meaning and the values suit it.
    fn near_spelling(&self, column: usize, header: &Header) -> Option<Guess> {
        let sample = self.sample;
        let own = &self.columns[column];
        let suits = |meaning: Meaning| match meaning {
            Meaning::Name => !self.has(Meaning::is_name) && sample.holds_names(column),
            _ if own.meaning == Meaning::Other
                || (self.has(|other| other == meaning) && meaning != Meaning::Statistic) =>
            {
                false
            }
            Meaning::FirstName | Meaning::LastName | Meaning::Letter | Meaning::Letters | Meaning::Opponent => {
                sample.holds_names(column)
            }
            Meaning::Game(_) | Meaning::NumberedScore(_) => {
                sample.is_empty(column) || sample.typical_score(column).is_some()
            }
            Meaning::Score | Meaning::Total | Meaning::Series | Meaning::Points => {
                !self.has(Meaning::is_score) && sample.holds_numbers(column)
            }
            Meaning::Entry(GameKind::Words, _) => {
                sample.options.table.is_some() && !self.has(Meaning::is_body) && sample.holds_names(column)
            }
            Meaning::Entry(..) => {
                sample.mostly(column, |text| text.len() > 3 && cell::resembles_entry(text) && number(text).is_none())
            }
            Meaning::Category => sample.mostly(column, poker::is_category),
            Meaning::RunningTotal(_) | Meaning::Handicap | Meaning::Count => sample.holds_numbers(column),
            Meaning::Week => sample.holds_numbers(column) && !sample.may_hold_scores(column),
            Meaning::Average | Meaning::EnteringAverage => {
                sample.holds_numbers(column) && sample.may_hold_scores(column)
            }
            // `Term` and `Line` are words of their own.
            Meaning::Team | Meaning::Lane => {
                strsim::levenshtein(&meaning.to_string(), &cell::folded(&self.headers[column])) == 2
            }
            Meaning::Status | Meaning::Absent => sample.any(column, |text| Absence::of_status(text).is_some()),
            // These only matter beside a lone total.
            Meaning::OtherAverage | Meaning::Statistic | Meaning::Money => {
                self.has(Meaning::is_score) && !self.has(Meaning::is_body) && sample.holds_numbers(column)
            }
            _ => false,
        };
        let is_open = header.night.is_none()
            && matches!(own.meaning, Meaning::Unknown | Meaning::Other)
            && own.reason == Reason::Header;
        let near = if is_open { near_meanings(&self.headers[column]) } else { Vec::new() };
        near.into_iter().find(|&meaning| suits(meaning)).map(|meaning| Guess::new(meaning, Reason::NearSpelling))
    }

    /// What a column holds, where its header does not say: cards, marks, tiles, absences or one more game.
    fn by_values(&self, column: usize) -> Option<Guess> {
        let sample = self.sample;
        let own = self.columns[column].meaning;
        let is_open = !own.is_known() || matches!(own, Meaning::Other | Meaning::Statistic);
        let count = |test: fn(Meaning) -> bool| self.columns.iter().filter(|own| test(own.meaning)).count();
        let has_stated = |test: fn(Meaning) -> bool| {
            self.columns.iter().any(|own| test(own.meaning) && own.reason != Reason::Values)
        };
        let is_hand = |own| matches!(own, Meaning::Entry(GameKind::Poker, _));
        let found = if self.find(Meaning::Board).is_some_and(|board| board != column)
            && !has_stated(is_hand)
            && self.holds_pockets(column)
        {
            Meaning::Entry(GameKind::Poker, count(is_hand) + 1)
        } else if let Some(meaning) = self.of_tiles(column) {
            return Some(Guess::new(meaning, Reason::Header));
        } else if self.has(|own| own == Meaning::FrameNumber) {
            let is_ball = |own| matches!(own, Meaning::Roll(_) | Meaning::Entry(..));
            let holds_marks =
                sample.mostly(column, bowling::is_marks) && sample.any(column, |text| text.contains(['X', '/', '-']));
            // Whole frames side by side are several bowlers', and no balls of one.
            let holds_frames = |at| sample.mostly(at, |text| text.len() > 1 && text != "10" && bowling::is_marks(text));
            let are_bowlers =
                || holds_frames(column) && self.has_other(column, |other, own| !own.is_known() && holds_frames(other));
            (is_open && holds_marks && !has_stated(is_ball) && !are_bowlers())
                .then(|| Meaning::Roll(count(is_ball) + 1))?
        } else if let Some(game) = self.missing_game(column) {
            return Some(Guess::new(game, Reason::AmongGames));
        } else if !is_open {
            return None;
        } else if (!self.has(|own| own.is_body() || matches!(own, Meaning::NumberedScore(_)))
            || (self.is_bowlers(column) && !has_stated(Meaning::is_body)))
            && let Some(game) = sample.game_of_entries(column)
        {
            Meaning::Entry(game, count(Meaning::is_body) + 1)
        } else {
            let has_games =
                self.has(|own| matches!(own, Meaning::Game(_) | Meaning::Score)) && self.has(Meaning::is_name);
            let is_status = self.says_absent(column) && sample.typical_score(column).is_none();
            (has_games && is_status && !self.has(|own| own == Meaning::Status)).then_some(Meaning::Status)?
        };
        Some(Guess::new(found, Reason::Values))
    }

    /// Whether a column is headed by somebody's name, in a table that has no column of names.
    pub(super) fn is_bowlers(&self, column: usize) -> bool {
        let may_hold_names =
            |other: usize, own: Meaning| own.is_name() || (!own.is_known() && self.sample.holds_names(other));
        cell::is_persons_name(&self.headers[column]) && !self.has_other(column, may_hold_names)
    }

    /// The meaning of a column in a letter table, whose headers may be in any of the languages that tables come in.
    fn of_tiles(&self, column: usize) -> Option<Meaning> {
        let (sample, header) = (self.sample, &self.headers[column]);
        let has_other_body = self.has(|own| own.is_name() || (own.is_body() && !own.is_letters()));
        if sample.options.game.map_or(has_other_body, |game| game != GameKind::Table)
            || self.columns[column].meaning.is_letters()
        {
            return None;
        }
        let as_letters = |at: usize| match Field::named_by(&self.headers[at])? {
            Field::Letter if sample.mostly(at, |text| text.split([',', ' ']).all(letters::is_tile)) => {
                Some(Meaning::Letter)
            }
            Field::Letters | Field::Tiles if sample.holds_names(at) || sample.mostly(at, letters::is_tile) => {
                Some(Meaning::Letters)
            }
            _ => None,
        };
        if !self.has(Meaning::is_letters) {
            if let Some(letters) = as_letters(column) {
                return Some(letters);
            }
            (column + 1..self.headers.len().min(MOST_BY_VALUES)).find_map(as_letters)?;
        }
        let is_numeric = sample.mostly(column, |text| text.trim_start_matches('×').starts_with(char::is_numeric));
        let is_language = |at: usize| letters::names_language(&self.headers[at]);
        let has_points =
            self.has_other(column, |other, own| (own == Meaning::Points || own.is_score()) && !is_language(other));
        // Alone, `No` numbers the rows.
        let is_by_language = is_language(column)
            && (!header.eq_ignore_ascii_case("no") || self.has_other(column, |at, _| is_language(at)));
        match Field::named_by(header) {
            _ if is_by_language && !has_points => Some(Meaning::Points),
            Some(Field::Points) if is_numeric && !has_points => Some(Meaning::Points),
            Some(Field::Language) => Some(Meaning::Language),
            Some(Field::Count | Field::Tiles) if is_numeric && !self.has(|own| own == Meaning::Count) => {
                Some(Meaning::Count)
            }
            _ => None,
        }
    }

    /// The game that a column is, where the numbers of its neighbours or their total show that one is missing.
    fn missing_game(&self, column: usize) -> Option<Meaning> {
        let (sample, header) = (self.sample, &self.headers[column]);
        let numbered = |at: Option<usize>| match self.columns.get(at?)? {
            Guess { meaning: own @ (Meaning::Game(number) | Meaning::NumberedScore(number)), night: None, .. } => {
                Some((*own, *number))
            }
            _ => None,
        };
        // `Games` or `Game 4 (no avg)`, but not `Games played`.
        let says_game = || matches!(&words(header)[..], [first, rest @ ..] if first.starts_with("game") && rest.first().is_none_or(|next| number(next).is_some()));
        let own = self.columns[column].meaning;
        let is_open = (may_be_game(own) || says_game() || self.columns[column].reason == Reason::Contradicted)
            && numbered(Some(column)).is_none()
            && self.columns[column].night.is_none();
        let neighbours = (numbered(column.checked_sub(1)), numbered(Some(column + 1)));
        if !is_open
            || neighbours == (None, None)
            || sample.typical_score(column).is_none_or(is_small)
            || self.has(|own| matches!(own, Meaning::Entry(..) | Meaning::Ball { .. }))
        {
            return None;
        }
        let games = self.guessed(|own| matches!(own, Meaning::Game(_) | Meaning::NumberedScore(_)));
        let totals = self.guessed(Meaning::is_score);
        let is_in_total = totals.iter().any(|&total| sample.is_sum(total, &[&games[..], &[column]].concat()));
        let is_next = |next: usize| {
            let is_headed_so = header.is_empty() || says_game() || words(header).contains(&next.to_string());
            is_headed_so
                && sample.is_like(column, &games)
                && !sample.is_worked_out(column, &games)
                && (totals.is_empty() || !header.is_empty())
        };
        let game = match neighbours {
            (_, Some((kind, next @ 2..))) => kind.numbered(next - 1),
            (Some((kind, last)), None) if is_in_total || is_next(last + 1) => kind.numbered(last + 1),
            _ => return None,
        };
        (!self.has(|own| own == game)).then_some(game)
    }

    /// Scores are not left without a name or a date while a column offers one.
    pub(super) fn name_and_date(&mut self) {
        let sample = self.sample;
        let dates = self
            .guessed(|own| !own.is_known() || own == Meaning::Week)
            .into_iter()
            .find(|&at| sample.mostly(at, cell::is_date));
        if let Some(column) = dates.filter(|_| !self.has(|own| own == Meaning::Date)) {
            self.set(column, Meaning::Date, Reason::Values);
        }
        // Beside `Prénom`, `Nom` is the last name; and beside `Surname`, `Name` is the first.
        if let ([name], [other]) = (
            &self.guessed(|own| own == Meaning::Name)[..],
            &self.guessed(|own| own.is_name() && own != Meaning::Name)[..],
        ) {
            let has_other = sample
                .rows
                .iter()
                .any(|row| row.cell(*name).text.split([' ', ',']).any(|word| word == row.cell(*other).text));
            if cell::is_vague_name(&self.headers[*name]) && !has_other {
                let own = if self.columns[*other].meaning == Meaning::FirstName {
                    Meaning::LastName
                } else {
                    Meaning::FirstName
                };
                self.set(*name, own, Reason::Header);
            }
        }
        let is_scored = |own: Meaning| {
            own.is_score() || own.is_body() || matches!(own, Meaning::FrameNumber | Meaning::NumberedScore(_))
        };
        let first_score = self.columns.iter().position(|own| is_scored(own.meaning)).unwrap_or(usize::MAX);
        // After the scores, words in lower case are more often remarks.
        let is_capitalised = |column| sample.mostly(column, |text| !text.starts_with(char::is_lowercase));
        let mut names = self.guessed(|own| !own.is_known());
        // A remark in a later row, or a comment in some code, is no name.
        let starts_with_name = |column| {
            sample
                .rows
                .first()
                .is_some_and(|row| row.cell(column).text.starts_with(|c: char| c.is_alphanumeric() || "#@".contains(c)))
        };
        names.retain(|&column| {
            sample.holds_names(column) && starts_with_name(column) && (column < first_score || is_capitalised(column))
        });
        let is_plain = |&&column: &&usize| {
            is_capitalised(column) && sample.mostly(column, |text| !text.contains(char::is_numeric))
        };
        if let Some(&column) =
            names.iter().find(is_plain).or(names.first()).filter(|_| !self.has(|own| own.is_name() || own.is_letters()))
        {
            self.set(column, Meaning::Name, Reason::Values);
        }
    }
}

/// No more columns than this are compared with each other, so that a wide table is quickly read.
const MOST_BY_VALUES: usize = 128;

/// What a header means within its night, if it has one.
fn on_night(header: &Header) -> Meaning {
    match header.meaning() {
        own if header.night.is_none() => own,
        Meaning::Blank => Meaning::Score,
        Meaning::Frame(game) | Meaning::NumberedScore(game) => Meaning::Game(game),
        Meaning::Pinfall | Meaning::Series => Meaning::Total,
        own @ (Meaning::Game(_)
        | Meaning::Score
        | Meaning::Total
        | Meaning::Handicap
        | Meaning::Lane
        | Meaning::Unknown) => own,
        _ => Meaning::Other,
    }
}

/// Whether a header leaves it open that its column is a game.
pub(super) fn may_be_game(meaning: Meaning) -> bool {
    !meaning.is_known() || matches!(meaning, Meaning::Frame(_) | Meaning::NumberedScore(_) | Meaning::Roll(_))
}

/// Whether a meaning that was `given` leaves no place for one that another header suggested.
fn outranks(given: Meaning, other: Meaning) -> bool {
    let is_other_body = given.is_body() && other.is_body() && discriminant(&given) != discriminant(&other);
    let is_other_game = matches!((given, other), (Meaning::Entry(one, _), Meaning::Entry(two, _)) if one != two);
    let is_rival = (given.is_name() && other.is_name() && (given == Meaning::Name || other == Meaning::Name))
        || (given.is_score() && other.is_score());
    given == other || is_rival || is_other_body || is_other_game
}
