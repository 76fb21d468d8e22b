//! Headers propose, and values confirm: each function here changes roles where the values give a reason.

use super::values::Sample;
use crate::sheet::absence::{Absence, Tick};
use crate::sheet::entry::GameKind;
use crate::sheet::layout::{Basis, Column, Role, near_meanings, words};
use crate::sheet::likeness::resembles;
use crate::sheet::unit::Unit;
use crate::syntax::number;
use crate::syntax::tokens::width;
use crate::{bowling, poker};

pub(super) struct Evidence<'a> {
    pub(super) columns: Vec<Column>,
    pub(super) headers: &'a [String],
    pub(super) sample: &'a Sample<'a>,
}

impl Evidence<'_> {
    pub(super) fn check_headers(&mut self) {
        self.find_pockets();
        self.doubt_headers();
        self.correct_spellings();
        self.join_names();
        self.find_entries();
        self.find_status();
    }

    /// The columns whose role passes the test, and was not given by an option.
    pub(super) fn guessed(&self, test: impl Fn(Role) -> bool) -> Vec<usize> {
        let is_guess = |column: &Column| column.basis != Basis::Option && test(column.role);
        (0..self.columns.len()).filter(|&index| is_guess(&self.columns[index])).collect()
    }

    pub(super) fn has(&self, test: impl Fn(Role) -> bool) -> bool {
        self.columns.iter().any(|column| test(column.role))
    }

    pub(super) fn set(&mut self, column: usize, role: Role, basis: Basis) {
        self.columns[column] = Column::new(role, basis);
    }

    /// Beside a board, each player's cards may stand under their name.
    fn find_pockets(&mut self) {
        if !self.has(|role| role == Role::Board) || self.has(|role| matches!(role, Role::Entry(GameKind::Poker, _))) {
            return;
        }
        let is_pocket = |text: &str| text.len() > 3 && poker::is_pocket(text) && poker::likeness(text) == width(text);
        let mut pockets = self.guessed(|role| role != Role::Board);
        pockets.retain(|&column| !self.sample.is_empty(column) && !self.sample.mostly(column, |text| !is_pocket(text)));
        for (column, seat) in pockets.into_iter().zip(1..) {
            self.set(column, Role::Entry(GameKind::Poker, seat), Basis::Values);
        }
    }

    /// `Bowler #` holds no names, `Hand` may say left or right, and `Category` junior or senior.
    fn doubt_headers(&mut self) {
        let sample = self.sample;
        let has_written_names = self.guessed(Role::is_name).into_iter().any(|column| sample.holds_text(column));
        let has_other_body =
            |own| self.guessed(|role| role.is_score() || role.is_body()).into_iter().any(|column| column != own);
        let has_whole_games =
            self.guessed(Role::is_body).into_iter().take(3).any(|column| sample.game_of_entries(column).is_some());
        let is_contradicted = |&column: &usize| match self.columns[column].role {
            _ if sample.is_empty(column) => false,
            Role::Name => has_written_names && sample.holds_numbers(column),
            Role::FirstName | Role::LastName => sample.holds_numbers(column),
            Role::Category => !sample.values(column).any(|value| poker::is_claim(value.text)),
            // Beside whole hands it is a note of what they were made of, and on a lane a place to stand.
            Role::Board => {
                let holds_pockets =
                    |hand| sample.mostly(hand, |text| poker::is_pocket(text) || poker::is_showdown(text));
                let is_needed = |hand| holds_pockets(hand) && sample.game_of_entries(hand).is_none();
                !self.guessed(|role| matches!(role, Role::Entry(GameKind::Poker, _))).into_iter().any(is_needed)
            }
            Role::FrameNumber => !sample.holds_numbers(column) || has_whole_games,
            Role::Roll(_) => self.has(|role| role == Role::FrameNumber) && sample.counts_balls(column),
            Role::Team => {
                sample.holds_numbers(column)
                    && self.guessed(|role| role == Role::Team).into_iter().any(|other| sample.holds_text(other))
            }
            // `A` is for active, where most have it and nobody is plainly absent.
            Role::Status => {
                sample.rows.len() > 1
                    && sample.in_most_rows(|row| row.cell(column).text.eq_ignore_ascii_case("a"))
                    && !self.says_absent(column)
                    && !self.has(|role| role == Role::Game(2))
            }
            Role::Absent => sample.mostly(column, |text| Tick::read(text) == Tick::Unclear && number(text).is_some()),
            Role::Entry(GameKind::Words, _) => false,
            Role::Entry(GameKind::Bowling, _) if self.has(|role| role == Role::FrameNumber) => false,
            // A count of frames would do for marks, and `R` for a card.
            Role::Entry(..) => {
                let is_entry = |text: &str| (text.len() > 3 || sample.options.partial) && resembles(text);
                let is_beside_board = self.has(|role| role == Role::Board) && sample.mostly(column, poker::is_pocket);
                has_other_body(column) && !is_beside_board && !sample.values(column).any(|value| is_entry(value.text))
            }
            _ => false,
        };
        let contradicted: Vec<_> = self.guessed(Role::is_known).into_iter().filter(is_contradicted).collect();
        for column in contradicted {
            self.set(column, Role::Other, Basis::Contradicted);
        }
    }

    fn says_absent(&self, column: usize) -> bool {
        self.sample.values(column).any(|value| {
            Absence::of_name(value.text).is_some_and(|(absence, name)| absence == Absence::Blind && name.is_empty())
        })
    }

    /// `blind` under `Notes`, or any other header.
    fn find_status(&mut self) {
        let has_games = self.has(|role| matches!(role, Role::Game(_) | Role::Score)) && self.has(Role::is_name);
        let beside_games = self.guessed(|role| role == Role::Other || role == Role::Unknown);
        let mut found = beside_games
            .into_iter()
            .filter(|&column| self.says_absent(column) && self.sample.typical_score(column).is_none());
        if let Some(column) = found.next().filter(|_| has_games && !self.has(|role| role == Role::Status)) {
            self.set(column, Role::Status, Basis::Values);
        }
    }

    /// `Gmae 2`, `Nmae` or `Socre`, if no other column has that role and the values suit it.
    fn correct_spellings(&mut self) {
        for column in self.guessed(|role| matches!(role, Role::Unknown | Role::Other)) {
            let is_known = self.columns[column].role == Role::Other;
            let is_wanted = |&role: &Role| match role {
                Role::Name => !self.has(Role::is_name) && self.sample.holds_text(column),
                _ if is_known || (self.has(|other| other == role) && role != Role::Statistic) => false,
                _ => self.suits(role, column),
            };
            if let Some(role) = near_meanings(&self.headers[column]).into_iter().find(is_wanted) {
                self.set(column, role, Basis::NearSpelling);
            }
        }
    }

    fn suits(&self, role: Role, column: usize) -> bool {
        let sample = self.sample;
        match role {
            Role::FirstName | Role::LastName | Role::Letter | Role::Letters => sample.holds_text(column),
            Role::Game(_) | Role::NumberedScore(_) => sample.is_empty(column) || sample.typical_score(column).is_some(),
            Role::Score | Role::Total | Role::Series | Role::Points => {
                !self.has(Role::is_score) && sample.holds_numbers(column)
            }
            Role::Entry(GameKind::Words, _) => {
                sample.options.table.is_some() && !self.has(Role::is_body) && sample.holds_text(column)
            }
            Role::Entry(game, _) => sample.mostly(column, |text| {
                let is_number = game == GameKind::Poker && text.bytes().all(|byte| byte.is_ascii_digit());
                text.len() > 3 && resembles(text) && !is_number
            }),
            Role::Category => sample.mostly(column, poker::is_category),
            Role::RunningTotal(_) | Role::Handicap | Role::Week | Role::Count => sample.holds_numbers(column),
            Role::Average | Role::EnteringAverage => sample.may_hold_scores(column),
            // `Term` and `Line` are words of their own.
            Role::Team | Role::Lane => {
                strsim::levenshtein(&role.to_string(), &words(&self.headers[column]).concat()) == 2
            }
            Role::Opponent => sample.holds_text(column),
            Role::Status | Role::Absent => sample.values(column).any(|value| Absence::of_status(value.text).is_some()),
            // These only matter beside a lone total.
            Role::OtherAverage | Role::Statistic | Role::Money => {
                !self.has(Role::is_body) && sample.holds_numbers(column)
            }
            _ => false,
        }
    }

    /// Beside `Prénom`, `Nom` is the last name; and beside `Surname`, `Name` is the first.
    fn join_names(&mut self) {
        let [name] = self.guessed(|role| role == Role::Name)[..] else { return };
        let [other] = self.guessed(|role| matches!(role, Role::FirstName | Role::LastName))[..] else { return };
        let is_vague = matches!(words(&self.headers[name]).concat().as_str(), "name" | "nom");
        let has_other = |row: &&Unit| row.cell(name).text.split([' ', ',']).any(|word| word == row.cell(other).text);
        if is_vague && !self.sample.rows.iter().any(has_other) {
            let role = if self.columns[other].role == Role::FirstName { Role::LastName } else { Role::FirstName };
            self.set(name, role, Basis::Header);
        }
    }

    /// Marks or cards under a header that says nothing, where scores would else be taken on trust.
    fn find_entries(&mut self) {
        if self.has(|role| role == Role::FrameNumber) {
            return self.find_frame_marks();
        }
        let has_body = self.has(|role| role.is_body() || matches!(role, Role::NumberedScore(_)));
        if has_body || !self.has(|role| role.is_name() || role.is_score()) {
            return;
        }
        let mut candidates =
            self.guessed(|role| !role.is_known() || matches!(role, Role::Other | Role::Statistic)).into_iter();
        if let Some((column, game)) = candidates.find_map(|column| Some((column, self.sample.game_of_entries(column)?)))
        {
            self.set(column, Role::Entry(game, 1), Basis::Values);
        }
    }

    /// Beside a frame's number, the marks of that frame.
    fn find_frame_marks(&mut self) {
        let sample = self.sample;
        let holds_marks = |&column: &usize| {
            sample.mostly(column, bowling::is_marks)
                && sample.values(column).any(|value| value.text.contains(['X', '/', '-']))
        };
        let mut found = self.guessed(|role| !role.is_known() || role == Role::Claim);
        found.retain(holds_marks);
        // Whole frames side by side are several bowlers', and no balls of one.
        let holds_frames = |&column: &usize| sample.mostly(column, |text| text.len() > 1 && text != "10");
        let are_bowlers = found.len() > 1 && found.iter().any(holds_frames);
        if !are_bowlers && !self.has(|role| matches!(role, Role::Roll(_) | Role::Entry(..))) {
            for (column, ball) in found.into_iter().zip(1..) {
                self.set(column, Role::Roll(ball), Basis::Values);
            }
        }
    }

    pub(super) fn find_names_and_date(&mut self) {
        let is_name = |text: &str| text.starts_with(char::is_uppercase) && text.chars().skip(1).any(char::is_lowercase);
        let holds_names = |&column: &usize| self.sample.holds_text(column) && self.sample.mostly(column, is_name);
        let has_scores =
            self.has(|role| role == Role::Score || role == Role::FrameNumber || (role.is_body() && !role.is_letters()));
        let names = self.guessed(|role| !role.is_known()).into_iter().find(holds_names);
        if let Some(column) = names.filter(|_| has_scores && !self.has(|role| role.is_name() || role.is_letters())) {
            self.set(column, Role::Name, Basis::Values);
        }
        let may_be_dates = self.guessed(|role| !role.is_known() || role == Role::Week);
        let dates = may_be_dates.into_iter().find(|&column| self.sample.holds_dates(column));
        if let Some(column) = dates.filter(|_| !self.has(|role| role == Role::Date)) {
            self.set(column, Role::Date, Basis::Values);
        }
    }
}
