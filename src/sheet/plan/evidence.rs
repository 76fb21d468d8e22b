//! Headers propose, and values confirm: each function here changes roles where the values give a reason.

use super::values::Sample;
use crate::poker;
use crate::sheet::entry::GameKind;
use crate::sheet::judge::{self, resembles};
use crate::sheet::layout::{Basis, Body, Column, Layout, Role, near_meanings, words};
use crate::sheet::sum::is_slip;
use crate::sheet::unit::Unit;
use crate::syntax::{grouped_number, number};

pub(super) struct Evidence<'a> {
    pub(super) columns: Vec<Column>,
    pub(super) headers: &'a [String],
    pub(super) sample: &'a Sample<'a>,
}

impl Evidence<'_> {
    /// All that can be told before there is a layout.
    pub(super) fn weigh(&mut self) {
        self.doubt_headers();
        self.correct_spellings();
        self.join_names();
        self.find_entries();
        self.find_games();
        self.find_names();
        self.find_date();
    }

    /// The columns whose role passes the test, and was not given by an option.
    fn guessed(&self, test: impl Fn(Role) -> bool) -> Vec<usize> {
        let is_guess = |column: &Column| column.basis != Basis::Option && test(column.role);
        (0..self.columns.len()).filter(|&index| is_guess(&self.columns[index])).collect()
    }

    fn has(&self, test: impl Fn(Role) -> bool) -> bool {
        self.columns.iter().any(|column| test(column.role))
    }

    fn set(&mut self, column: usize, role: Role, basis: Basis) {
        self.columns[column] = Column::new(role, basis);
    }

    /// `Bowler #` holds no names, `Hand` may say left or right, and `Category` junior or senior.
    fn doubt_headers(&mut self) {
        let sample = self.sample;
        let has_written_names = self.guessed(Role::is_name).into_iter().any(|column| sample.holds_text(column));
        let has_other_body =
            |own| self.guessed(|role| role.is_score() || role.is_body()).into_iter().any(|column| column != own);
        let is_contradicted = |&column: &usize| match self.columns[column].role {
            _ if sample.is_empty(column) => false,
            Role::Name => has_written_names && sample.holds_numbers(column),
            Role::FirstName => sample.holds_numbers(column),
            Role::Category => !sample.values(column).any(|value| poker::is_claim(value.text)),
            Role::Entry(GameKind::Words, _) => false,
            Role::Entry(..) => {
                let is_count = |text: &str| text.len() <= 3 && number(text).is_some();
                has_other_body(column)
                    && !sample.values(column).any(|value| !is_count(value.text) && resembles(value.text))
            }
            _ => false,
        };
        let contradicted: Vec<_> = self.guessed(Role::is_known).into_iter().filter(is_contradicted).collect();
        for column in contradicted {
            self.set(column, Role::Other, Basis::Contradicted);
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
            Role::Entry(..) => sample.mostly(column, |text| text.len() > 3 && resembles(text)),
            Role::Category => sample.mostly(column, poker::is_category),
            Role::RunningTotal(_) | Role::Handicap | Role::Week | Role::Count => sample.holds_numbers(column),
            Role::Average | Role::Statistic | Role::Money => sample.holds_numbers(column),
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

    /// A column with values like the games', where their numbers or their total show that one is missing.
    fn find_games(&mut self) {
        let kind: fn(usize) -> Role =
            if self.has(|role| matches!(role, Role::Game(_))) { Role::Game } else { Role::NumberedScore };
        if self.has(|role| matches!(role, Role::Entry(..) | Role::Ball { .. }))
            || self.guessed(|role| matches!(role, Role::Frame(_))).len() >= 3
        {
            return;
        }
        let number_of = |column: &Column| match column.role {
            Role::Game(number) | Role::NumberedScore(number) if column.role == kind(number) => Some(number),
            _ => None,
        };
        for column in self.guessed(may_be_game) {
            let before = column.checked_sub(1).and_then(|before| number_of(&self.columns[before]));
            let after = self.columns.get(column + 1).and_then(number_of);
            let number = match (before, after) {
                _ if number_of(&self.columns[column]).is_some() => continue,
                (_, Some(next @ 2..)) => next - 1,
                (Some(last), None) if self.continues_games(column, last + 1) => last + 1,
                _ => continue,
            };
            let games: Vec<_> =
                (0..self.columns.len()).filter(|&game| number_of(&self.columns[game]).is_some()).collect();
            if !self.has(|role| role == kind(number)) && is_like_games(self.sample, column, &games) {
                self.set(column, kind(number), Basis::AmongGames);
            }
        }
    }

    /// Whether the column after the last game is game `number`: by the total, or else by what its header has left.
    fn continues_games(&self, column: usize, number: usize) -> bool {
        let games = self.guessed(|role| matches!(role, Role::Game(_) | Role::NumberedScore(_)));
        let sum = |row: &Unit, columns: &[usize]| {
            columns.iter().filter_map(|&column| grouped_number(row.cell(column).text)).sum::<u64>()
        };
        let is_mostly = |test: &dyn Fn(&Unit) -> bool| {
            2 * self.sample.rows.iter().filter(|row| test(row)).count() > self.sample.rows.len()
        };
        let totals = self.guessed(Role::is_score);
        let is_in_total =
            totals.iter().any(|&total| is_mostly(&|row| sum(row, &[total]) == sum(row, &games) + sum(row, &[column])));
        let is_their_sum = games.len() > 1 && is_mostly(&|row| sum(row, &[column]) == sum(row, &games));
        let header = &self.headers[column];
        let is_numbered = words(header).contains(&number.to_string());
        !is_their_sum
            && (is_in_total
                || is_numbered
                || (header.is_empty() && totals.is_empty() && !is_worked_out(self.sample, column, &games)))
    }

    /// Beside a lone `Score`, a column of names shows that the scores are somebody's.
    fn find_names(&mut self) {
        if self.has(|role| role.is_name() || role.is_body()) || !self.has(|role| role == Role::Score) {
            return;
        }
        let is_name = |text: &str| text.starts_with(char::is_uppercase) && text.ends_with(char::is_lowercase);
        let mut candidates = self.guessed(|role| !role.is_known()).into_iter();
        if let Some(column) = candidates.find(|&column| self.sample.mostly(column, is_name)) {
            self.set(column, Role::Name, Basis::Values);
        }
    }

    fn find_date(&mut self) {
        let mut candidates = self.guessed(|role| !role.is_known() || role == Role::Week).into_iter();
        if let Some(column) =
            candidates.find(|&column| self.sample.holds_dates(column)).filter(|_| !self.has(|role| role == Role::Date))
        {
            self.set(column, Role::Date, Basis::Values);
        }
    }

    /// Makes a claim of each column that mostly equals the true score, and of no `Series` that does not.
    pub(super) fn find_claims(&mut self, layout: &Layout) {
        if layout.lone_score().is_some() || layout.game == GameKind::Table {
            return;
        }
        let is_one_entry = !matches!(layout.body, Body::Games(_));
        let true_score = |row: &&Unit| {
            let verdict = judge::row(row, layout, self.sample.options);
            verdict.score().filter(|_| !is_one_entry || verdict.is_whole_entry())
        };
        let scores: Vec<_> = self.sample.rows.iter().map(true_score).collect();
        let may_be_claim = |role: Role| {
            !role.is_known() || role.is_score() || matches!(role, Role::Pinfall | Role::Points | Role::NumberedScore(_))
        };
        for column in self.guessed(may_be_claim) {
            let role = self.columns[column].role;
            let written = self.sample.rows.iter().map(|row| grouped_number(row.cell(column).text));
            let pairs: Vec<_> = written.zip(&scores).filter_map(|(written, &score)| written.zip(score)).collect();
            let agreeing: Vec<_> = pairs.iter().filter(|(written, score)| written == score).collect();
            let is_mostly_right = 2 * agreeing.len() > pairs.len();
            let is_nearly_right =
                2 * pairs.iter().filter(|&&(written, score)| written == score || is_slip(written, score)).count()
                    > pairs.len();
            // A column of ones agrees with any run of poor hands.
            let is_telling = agreeing.iter().any(|pair| pair != &agreeing[0]);
            let is_claim = if role == Role::Pinfall { is_nearly_right } else { is_mostly_right && is_telling };
            if layout.score == Some(column) && role == Role::Series && is_one_entry && !is_nearly_right {
                self.set(column, Role::Other, Basis::Contradicted);
            } else if is_claim && !layout.uses(column) && (layout.handicap.is_none() || !is_one_entry) {
                self.set(column, Role::Claim, Basis::Values);
            }
        }
    }
}

/// Whether a header leaves it open that its column is a game.
pub(super) fn may_be_game(role: Role) -> bool {
    !role.is_known() || matches!(role, Role::Frame(_) | Role::NumberedScore(_) | Role::Roll)
}

/// Whether a column's scores are at least half those of the `games`, as lanes and points are not.
pub(super) fn is_like_games(sample: &Sample<'_>, column: usize, games: &[usize]) -> bool {
    let lowest = games.iter().filter_map(|&game| sample.typical_score(game)).min();
    sample.typical_score(column).is_some_and(|score| 2 * score >= lowest.unwrap_or(0) || score > judge::LARGEST_DAY)
}

/// Whether a column is, in each row, the sum, the average, the best or the worst of the `games`.
pub(super) fn is_worked_out(sample: &Sample<'_>, column: usize, games: &[usize]) -> bool {
    let figures = |row: &Unit| {
        let scores: Vec<_> = games.iter().filter_map(|&game| number(row.cell(game).text)).collect();
        let sum: u64 = scores.iter().sum();
        let count = scores.len() as u64;
        let rounded = (2 * sum + count).checked_div(2 * count);
        [Some(sum), sum.checked_div(count), rounded, scores.iter().max().copied(), scores.iter().min().copied()]
    };
    let holds_in =
        |row: &Unit| figures(row).map(|figure| row.cell(column).is_empty() || number(row.cell(column).text) == figure);
    let in_all = sample
        .rows
        .iter()
        .map(|row| holds_in(row))
        .reduce(|all, row| std::array::from_fn(|index| all[index] && row[index]));
    // In a row or two, a game may equal one of these by chance.
    sample.rows.len() > 2 && in_all.is_some_and(|figures| figures.contains(&true))
}
