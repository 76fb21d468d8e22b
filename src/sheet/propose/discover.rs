//! Finds the meaning of a column whose header does not say it: by a near spelling, or by its values.

use crate::bowling;
use crate::letters::{self, TileField};
use crate::poker;
use crate::sheet::cell::{self, Absence, Header, Meaning, RowLabel, is_small, near_meanings, words};
use crate::sheet::entry::GameKind;
use crate::sheet::formats::Unit;
use crate::syntax::number;

use super::guess::{Guess, Guesses, MOST_BY_VALUES, Reason, may_be_game};

impl Guesses<'_> {
    /// `Gmae 2`, `Nmae` or `Socre`, if no other column has that meaning and the values suit it.
    pub(super) fn near_spelling(&self, column: usize, header: &Header) -> Option<Guess> {
        let sample = self.sample;
        let own = &self.columns[column];
        let is_taken = |meaning| own.meaning == Meaning::Other || self.has(|other| other == meaning);
        let is_entry = |text: &str| text.len() > 3 && cell::resembles_entry(text) && number(text).is_none();
        let (are_names, are_numbers) = (|| sample.holds_names(column), || sample.holds_numbers(column));
        let suits = |meaning: Meaning| match meaning {
            Meaning::Name => !self.has(Meaning::is_name) && are_names(),
            _ if is_taken(meaning) && (meaning != Meaning::Statistic || own.meaning == Meaning::Other) => false,
            Meaning::FirstName | Meaning::LastName | Meaning::Letter | Meaning::Letters => are_names(),
            Meaning::Opponent => self.headers[column].len() > 3 && are_names(),
            Meaning::Game(_) | Meaning::NumberedScore(_) => {
                sample.is_empty(column) || sample.typical_score(column).is_some()
            }
            _ if meaning.is_score() || meaning == Meaning::Points => !self.has(Meaning::is_score) && are_numbers(),
            Meaning::Entry(GameKind::Words, _) => {
                sample.options.table.is_some() && !self.has(Meaning::is_body) && are_names()
            }
            Meaning::Entry(..) => sample.mostly(column, is_entry),
            Meaning::Category => sample.mostly(column, poker::is_category),
            Meaning::RunningTotal(_) | Meaning::Handicap | Meaning::Count => are_numbers(),
            Meaning::Week => are_numbers() && !sample.may_hold_scores(column),
            Meaning::Average | Meaning::EnteringAverage => are_numbers() && sample.may_hold_scores(column),
            // `Term` and `Line` are real words, not misspellings of `Team` and `Lane`.
            Meaning::Team | Meaning::Lane => {
                strsim::levenshtein(&meaning.to_string(), &cell::folded(&self.headers[column])) == 2
            }
            Meaning::Status | Meaning::Absent => sample.any(column, |text| Absence::of_status(text).is_some()),
            // These matter only if the table has a score or a total, but no games.
            Meaning::OtherAverage | Meaning::Statistic | Meaning::Money => {
                self.has(Meaning::is_score) && !self.has(Meaning::is_body) && are_numbers()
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
    pub(super) fn by_values(&self, column: usize) -> Option<Guess> {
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
            // Columns of whole frames belong to different bowlers. They are not the balls of one frame.
            let holds_frames = |at| sample.mostly(at, |text| text.len() > 1 && text != "10" && bowling::is_marks(text));
            let are_bowlers =
                || holds_frames(column) && self.has_other(column, |other, own| !own.is_known() && holds_frames(other));
            ((is_open || own.is_answer()) && holds_marks && !has_stated(is_ball) && !are_bowlers())
                .then(|| Meaning::Roll(count(is_ball) + 1))?
        } else if let Some(game) = self.missing_game(column) {
            return Some(Guess::new(game, Reason::AmongGames));
        } else if !is_open {
            return None;
        } else if (!self.has(|own| own.is_body() || matches!(own, Meaning::NumberedScore(_)))
            || (self.is_headed_by_bowler(column) && !has_stated(Meaning::is_body)))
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
    pub(super) fn is_headed_by_bowler(&self, column: usize) -> bool {
        let may_hold_names =
            |other: usize, own: Meaning| own.is_name() || (!own.is_known() && self.sample.holds_names(other));
        self.sample.game_of_entries(column) == Some(GameKind::Bowling)
            && cell::is_persons_name(&self.headers[column])
            && !self.has_other(column, may_hold_names)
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
        let as_letters = |at: usize| match TileField::named_by(&self.headers[at])? {
            TileField::Letter if sample.mostly(at, |text| text.split([',', ' ']).all(letters::is_tile)) => {
                Some(Meaning::Letter)
            }
            TileField::Letters | TileField::Tiles if sample.holds_names(at) || sample.mostly(at, letters::is_tile) => {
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
        // `No` is Norwegian only if another column is a language too. Otherwise it numbers the rows.
        let is_by_language = is_language(column)
            && (!header.eq_ignore_ascii_case("no") || self.has_other(column, |at, _| is_language(at)));
        match TileField::named_by(header) {
            _ if is_by_language && !has_points => Some(Meaning::Points),
            Some(TileField::Points) if is_numeric && !has_points => Some(Meaning::Points),
            Some(TileField::Language) => Some(Meaning::Language),
            Some(TileField::Count | TileField::Tiles) if is_numeric && !self.has(|own| own == Meaning::Count) => {
                Some(Meaning::Count)
            }
            _ => None,
        }
    }

    /// Which game a column is, if the numbers of its neighbours or their total show that a game is missing.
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
            let has_no_number = !header.contains(char::is_numeric);
            let is_headed_so =
                header.is_empty() || (says_game() && has_no_number) || words(header).contains(&next.to_string());
            is_headed_so
                && sample.is_like(column, &games)
                && !sample.is_derived_from(column, &games)
                && (totals.is_empty() || !header.is_empty())
        };
        let game = match neighbours {
            (_, Some((kind, next @ 2..))) => kind.numbered(next - 1),
            (Some((kind, last)), None) if is_in_total || is_next(last + 1) => kind.numbered(last + 1),
            _ => return None,
        };
        (!self.has(|own| own == game)).then_some(game)
    }

    /// Finds a column of names and a column of dates by their values, if no header gave them.
    pub(super) fn name_and_date(&mut self) {
        let sample = self.sample;
        let open = self.guessed(|own| !own.is_known() || own == Meaning::Week);
        let dates = open.into_iter().find(|&at| sample.mostly(at, cell::is_date));
        if let Some(column) = dates.filter(|_| !self.has(|own| own == Meaning::Date)) {
            self.set(column, Meaning::Date, Reason::Values);
        }
        // If there is a `Prénom` column, `Nom` is the last name. If there is a `Surname` column, `Name` is the first.
        let parts = self.guessed(|own| own.is_name() && own != Meaning::Name);
        if let (&[name], &[other]) = (&self.guessed(|own| own == Meaning::Name)[..], &parts[..]) {
            let has_other =
                |row: &&Unit| row.cell(name).text.split([' ', ',']).any(|word| word == row.cell(other).text);
            if cell::is_vague_name(&self.headers[name]) && !sample.rows.iter().any(has_other) {
                let is_last = self.columns[other].meaning == Meaning::FirstName;
                self.set(name, if is_last { Meaning::LastName } else { Meaning::FirstName }, Reason::Header);
            }
        }
        let is_scored = |own: Meaning| {
            own.is_score() || own.is_body() || matches!(own, Meaning::FrameNumber | Meaning::NumberedScore(_))
        };
        let first_score = self.columns.iter().position(|own| is_scored(own.meaning)).unwrap_or(usize::MAX);
        // After the scores, words in lower case are more often remarks.
        let is_capitalised = |column| sample.mostly(column, |text| !text.starts_with(char::is_lowercase));
        // A remark in a later row, a comment in some code, or `Game 1` is not a name.
        let starts_as_name = |text: &str| text.starts_with(|c: char| c.is_alphanumeric() || "#@".contains(c));
        let is_header =
            |text: &str| cell::header_word(text).is_some_and(|own| !own.is_name()) || RowLabel::of(text).is_summary();
        let mut names = self.guessed(|own| !own.is_known());
        names.retain(|&column| sample.holds_names(column) && !sample.mostly(column, is_header));
        names.retain(|&column| sample.rows.first().is_some_and(|row| starts_as_name(row.cell(column).text)));
        names.retain(|&column| column < first_score || is_capitalised(column));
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
