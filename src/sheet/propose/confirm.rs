//! Checks what a header suggests against the values under it.

use crate::bowling::{self, FRAMES};
use crate::poker;
use crate::sheet::cell::{self, Absence, Header, KnownWord, Meaning, Tick, is_small, words};
use crate::sheet::entry::GameKind;
use crate::sheet::line::{self, is_error_word};
use crate::syntax::text::width;
use crate::syntax::{Slice, number};

use super::guess::{Guess, Guesses, Reason, may_be_game};

const WEEKS_IN_YEAR: u64 = 53;

impl Guesses<'_> {
    /// The first of a header's meanings that the values support.
    pub(super) fn confirmed(&self, column: usize, header: &Header) -> Guess {
        let first = &self.columns[column];
        if header.night.is_some() {
            return Guess { night: header.night.clone(), ..first.clone() };
        }
        let others = header.meanings.iter().skip(1).copied();
        let suiting = [(first.rank, first.meaning)].into_iter().chain(others).find_map(|(rank, suggested)| {
            let meaning = self.as_values_show(suggested, column)?;
            let reason = if meaning == suggested { Reason::Header } else { Reason::Confirmed };
            Some(Guess { rank, ..Guess::new(meaning, reason) })
        });
        let is_vague = match first.meaning {
            Meaning::Input | Meaning::MayBeScore | Meaning::Date | Meaning::Week | Meaning::GameNumber => true,
            own => own == Meaning::Name && self.headers[column].contains(char::is_numeric),
        };
        suiting.unwrap_or(Guess::new(if is_vague { Meaning::Unknown } else { Meaning::Other }, Reason::Contradicted))
    }

    /// Checks a meaning against the values, and may change it. `Bowler #` holds no names; `Hand` may say left or right.
    fn as_values_show(&self, meaning: Meaning, column: usize) -> Option<Meaning> {
        let sample = self.sample;
        let has = |wanted| self.has(|own| own == wanted);
        let has_other_body = || self.has_other(column, |_, own| own.is_score() || own.is_body());
        let holds_pockets = |column| sample.mostly(column, |text| poker::is_pocket(text) || poker::is_showdown(text));
        let is_valid = match meaning {
            Meaning::Input if self.has(Meaning::is_body) => false,
            Meaning::Input => return self.game_of_cases(column).map(|game| Meaning::Entry(game, 1)),
            Meaning::MayBeScore => {
                return (!has_other_body() && sample.may_hold_scores(column)).then_some(Meaning::Score);
            }
            // If the table also has a game number, a handicap or a total, `Pins` is the game's score.
            Meaning::Pinfall if KnownWord::Pins.has(&self.headers[column]) && !has(Meaning::FrameNumber) => {
                let is_of_game = [Meaning::GameNumber, Meaning::Handicap, Meaning::Total].into_iter().any(has);
                let is_score = is_of_game && !self.has(|own| own.is_body() || own == Meaning::Score);
                return Some(if is_score && sample.may_hold_scores(column) { Meaning::Score } else { meaning });
            }
            _ if sample.is_empty(column) => true,
            Meaning::Name if self.headers[column].contains(char::is_numeric) && sample.may_hold_scores(column) => false,
            Meaning::Name if sample.holds_numbers(column) => {
                !self.has_other(column, |other, own| own.is_letters() || (own.is_name() && sample.holds_names(other)))
            }
            Meaning::Name if has(Meaning::Board) => !holds_pockets(column),
            Meaning::Name => {
                sample.game_of_entries(column).is_none()
                    && !sample
                        .mostly(column, |text| text.len() > 3 && (KnownWord::Yes.has(text) || KnownWord::No.has(text)))
            }
            Meaning::FirstName | Meaning::LastName => !sample.holds_numbers(column),
            Meaning::Date | Meaning::GameNumber => {
                sample.game_of_entries(column).is_none()
                    && !sample
                        .mostly(column, |text| !text.contains(char::is_numeric) && !KnownWord::BesideDate.has(text))
            }
            Meaning::Week => sample.typical_score(column).is_none_or(|week| week <= WEEKS_IN_YEAR),
            Meaning::Category => sample.any(column, poker::is_claim),
            // A board needs a column of pocket cards. With whole hands it is only a note, and in bowling it is a place
            // on the lane.
            Meaning::Board => {
                self.has_other(column, |hand, _| holds_pockets(hand) && sample.game_of_entries(hand).is_none())
                    || self.has_other(column, |other, _| self.holds_pockets(other))
            }
            Meaning::FrameNumber => {
                sample.holds_numbers(column)
                    && !self.has_other(column, |other, own| own.is_body() && sample.game_of_entries(other).is_some())
            }
            // If the table has a column of frame numbers, `Roll` may only number the balls of each frame.
            Meaning::Roll(_) | Meaning::Entry(GameKind::Bowling, _) if has(Meaning::FrameNumber) => {
                !(sample.counts_up(column) && sample.rows.len() > FRAMES)
            }
            Meaning::Team => {
                !sample.holds_numbers(column)
                    || !self.has_other(column, |other, own| own == meaning && sample.holds_names(other))
            }
            // `A` means active, not absent, if most rows have it and no row clearly says absent.
            Meaning::Status => {
                let is_active =
                    sample.rows.len() > 1 && sample.in_most_rows(|row| row.cell(column).text.eq_ignore_ascii_case("a"));
                !is_active || self.says_absent(column) || has(Meaning::Game(2))
            }
            // `Completed` may also be a count of games.
            Meaning::Deleted | Meaning::Finished | Meaning::Unfinished => {
                !sample.any(column, |text| number(text).is_some_and(|count| count > 1 && count < 1000))
            }
            Meaning::Absent => {
                !sample.mostly(column, |text| Tick::read(text) == Tick::Unclear && number(text).is_some())
            }
            Meaning::Entry(GameKind::Poker, _) if has_other_body() && sample.mostly(column, poker::is_category) => {
                return Some(Meaning::Category);
            }
            Meaning::Entry(GameKind::Words, _) => true,
            // `main` is French for a hand, but in data about a program it is a file name.
            Meaning::Entry(GameKind::Poker, _) if sample.mostly(column, |text| text.contains('.')) => false,
            // A count of frames could be read as marks, and `R` as a card.
            Meaning::Entry(..) => {
                let is_entry = |text: &str| (text.len() > 3 || sample.options.partial) && cell::resembles_entry(text);
                !has_other_body() || sample.any(column, is_entry) || (has(Meaning::Board) && holds_pockets(column))
            }
            _ => true,
        };
        is_valid.then_some(meaning)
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

    /// Whether some rows of a column hold two or four cards, and at least half hold such cards or say "folded".
    pub(super) fn holds_pockets(&self, column: usize) -> bool {
        let is_pocket = |text: &str| text.len() > 3 && poker::is_pocket(text) && poker::likeness(text) == width(text);
        self.sample.any(column, is_pocket)
            && !self.sample.mostly(column, |text| !is_pocket(text) && !KnownWord::Folded.has(text))
    }

    pub(super) fn says_absent(&self, column: usize) -> bool {
        self.sample.any(column, |text| matches!(Absence::of_name(text), Some((Absence::Blind | Absence::Forfeit, ""))))
    }

    /// Columns whose headers differ only by a number, or by a night, choose their meaning together.
    pub(super) fn resolve_numbered_columns(&mut self) {
        let sample = self.sample;
        let holds_scores = |column: usize| sample.is_empty(column) || sample.typical_score(column).is_some();
        // `1,2,3`, `1st` and `-1-` are headers of frames, unless the values under them are scores.
        let number_of = |column: usize| match &words(&self.headers[column])[..] {
            // `P1` is short for the French `partie 1` (game 1). With no column of names it may mean player 1.
            [letter, count] if letter == "p" && self.has(Meaning::is_name) => count.parse::<usize>().ok(),
            [count] => count.parse().ok(),
            [count, ordinal] if KnownWord::Ordinal.has(ordinal) => count.parse().ok(),
            _ => None,
        };
        let numbered: Vec<_> =
            self.guessed(may_be_game).into_iter().filter_map(|at| Some((at, number_of(at)?))).collect();
        let mut typical =
            numbered.iter().take(FRAMES - 1).filter_map(|&(column, _)| sample.typical_score(column)).peekable();
        // Ten open frames are all numbers too, but none of them has three digits.
        let are_scores = typical.peek().is_some_and(|&first| !is_small(first))
            && typical.any(|score| numbered.len() != FRAMES || score >= 100);
        let has_marks = numbered.iter().any(|&(column, _)| sample.any(column, |text| text.contains(['X', '/'])));
        let are_numbers = 2 * numbered.iter().filter(|&&(column, _)| holds_scores(column)).count() >= numbered.len();
        if are_scores && are_numbers && !has_marks && numbered.iter().map(|&(_, number)| number).eq(1..=numbered.len())
        {
            numbered.into_iter().for_each(|(column, number)| self.set(column, Meaning::Game(number), Reason::Header));
        }
        // If a night has game columns, its `Score` is their total. If not, `Score` is its only game.
        let by_night: Vec<_> = (0..self.columns.len()).filter(|&column| self.columns[column].night.is_some()).collect();
        let is_game = |own: &&Guess| matches!(own.meaning, Meaning::Game(_));
        let with_games: std::collections::HashSet<_> =
            self.columns.iter().filter(is_game).map(|own| own.night.clone()).collect();
        for own in self.columns.iter_mut().filter(|own| own.night.is_some() && own.meaning == Meaning::Score) {
            own.meaning = if with_games.contains(&own.night) { Meaning::Total } else { Meaning::Game(1) };
        }
        let games: Vec<_> = by_night.iter().copied().filter(|&column| is_game(&&self.columns[column])).collect();
        // Only half of the columns need to hold scores, since in a short sheet one mistake or absence can be half a
        // column.
        let are_valid = 2 * games.iter().filter(|&&column| holds_scores(column)).count() >= games.len();
        if !are_valid || !games.iter().any(|&column| sample.may_hold_scores(column)) {
            by_night.into_iter().for_each(|column| self.set(column, Meaning::Unknown, Reason::Contradicted));
        }
    }
}
