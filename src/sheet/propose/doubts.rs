//! Finds doubtful columns: those that are read on a guess, and those that could be scores but are not read.

use std::collections::HashSet;

use super::body::TableShape;
use super::guess::{Guesses, Reason, may_be_game};
use super::table::{NoTable, TableSurroundings};
use super::trial::SampleTrial;
use crate::sheet::cell::{self, Meaning, Topic};
use crate::sheet::entry::GameKind;
use crate::sheet::error::ColumnDoubt;
use crate::sheet::formats::Unit;
use crate::sheet::layout::Role;
use crate::sheet::line;
use crate::sheet::read::ColumnUse;
use crate::syntax::{Slice, number};
use crate::{bowling, letters};

const GAMES: [GameKind; 2] = [GameKind::Bowling, GameKind::Poker];

fn columns_of(uses: &[ColumnUse], is_wanted: impl Fn(Role) -> bool) -> Vec<usize> {
    uses.iter().filter(|own| is_wanted(own.role)).map(|own| own.column).collect()
}

impl Guesses<'_> {
    pub(super) fn doubts(
        &self,
        body: TableShape,
        uses: &[ColumnUse],
        trial: &SampleTrial<'_>,
    ) -> Vec<(usize, ColumnDoubt)> {
        let sample = self.sample;
        let used: HashSet<_> = uses.iter().map(|own| own.column).collect();
        let scores = columns_of(uses, |role| role == Role::Score);
        // If a total agrees with the games, no other column is a game.
        let is_right =
            |own: &ColumnUse| own.role == Role::HandicapTotal || (own.role.is_total() && trial.is_total(own.column));
        let may_lack_games = matches!(body, TableShape::Games | TableShape::LoneScore) && !uses.iter().any(is_right);
        let mut has_third_ball = false;
        let mut doubt = |column: usize| {
            let (guess, is_used) = (&self.columns[column], used.contains(&column));
            let is_open =
                if body == TableShape::LoneScore { !guess.meaning.is_known() } else { may_be_game(guess.meaning) };
            // `Last` above scores is not a surname.
            let is_open = is_open || guess.reason == Reason::Contradicted;
            let is_entry = guess.meaning.is_body() || matches!(guess.meaning, Meaning::Roll(_));
            Some(match (guess.reason, guess.meaning) {
                (Reason::Option, _) => return None,
                (Reason::NearSpelling, own) if is_used => ColumnDoubt::NearlySpells(own),
                (Reason::AmongGames, own) => ColumnDoubt::AmongGames(own),
                // One note is enough for all the columns of a score card.
                (Reason::Values, Meaning::Frame(2..)) => return None,
                (Reason::Values, Meaning::Ball { frame, ball }) if frame > 1 || ball > 1 => return None,
                (Reason::Values, own) if is_used && (is_entry || own.is_name()) => ColumnDoubt::Holds(own),
                _ if sample.is_empty(column) => {
                    self.is_entry_in_header(column).then_some(ColumnDoubt::EntryInHeader)?
                }
                _ if is_used => return None,
                (_, own) if body == TableShape::Tiles => {
                    let has_tiles =
                        (own == Meaning::Blank || own.is_letters()) && sample.mostly(column, letters::is_tile);
                    has_tiles.then_some(ColumnDoubt::HoldsEntries(Meaning::Letter))?
                }
                _ if may_lack_games && is_open && self.is_unread_game(column, &scores) => {
                    ColumnDoubt::LikeGames(Meaning::Game(scores.len() + 1))
                }
                (_, Meaning::Ball { ball: 3, .. }) if self.holds_balls(column) => {
                    (!std::mem::replace(&mut has_third_ball, true)).then_some(ColumnDoubt::ThirdBall)?
                }
                _ => self.unread_entries(column, body, uses, trial)?,
            })
        };
        let mut doubts: Vec<_> = (0..self.columns.len()).filter_map(|column| Some((column, doubt(column)?))).collect();
        // One warning is enough for all the columns that are left out.
        let mut is_first = true;
        let asks_about_each = self.sample.options.asks_about_each_column;
        doubts.retain(|(_, doubt)| {
            !matches!(doubt, ColumnDoubt::LikeGames(_)) || asks_about_each || std::mem::take(&mut is_first)
        });
        doubts
    }

    fn is_unread_game(&self, column: usize, games: &[usize]) -> bool {
        self.sample.has_numbers_like(column, games)
            && !self.sample.is_derived_from(column, games)
            && !self.sample.counts_up(column)
    }

    fn holds_balls(&self, column: usize) -> bool {
        self.sample.mostly(column, |text| bowling::may_be_one_ball(text, self.sample.options.rules))
            && self.sample.any(column, |ball| ball != "0")
    }

    fn is_entry_in_header(&self, column: usize) -> bool {
        let header = &self.headers[column];
        let is_entry = |game| self.sample.entry_score(Slice::new(header), game).is_some();
        cell::is_likely_score(header, self.sample.options.rules) || GAMES.into_iter().any(is_entry)
    }

    /// A doubt for an unread column that holds a whole entry, unless it only repeats the row's entry.
    fn unread_entries(
        &self,
        column: usize,
        body: TableShape,
        uses: &[ColumnUse],
        trial: &SampleTrial<'_>,
    ) -> Option<ColumnDoubt> {
        // Many hands have the same score, so hands are compared by their cards.
        let cards = |row: &Unit, column: usize| {
            let mut signs: Vec<_> = row.cell(column).text.chars().filter(|c| c.is_alphanumeric()).collect();
            signs.sort_unstable();
            signs
        };
        let hands = columns_of(uses, |role| role == Role::Entry(GameKind::Poker));
        let is_other = |row: &Unit, games: &[line::Judged], score| {
            let has_other_cards = !hands.is_empty() && hands.iter().all(|&own| cards(row, own) != cards(row, column));
            body == TableShape::LoneScore
                || has_other_cards
                || SampleTrial::sum(games).is_none_or(|sum| sum.value() != score)
        };
        let is_unread = |&game: &GameKind| {
            trial.rows.iter().any(|(row, games)| {
                self.sample.entry_score(row.cell(column), game).is_some_and(|score| is_other(row, games, score))
            })
        };
        let game = GAMES.into_iter().find(is_unread)?;
        Some(ColumnDoubt::HoldsEntries(Meaning::Entry(game, if body == TableShape::Entry { 2 } else { 1 })))
    }

    /// Decides whether unchecked numbers are games, perhaps with a doubt. Fails if they are sums of games or money.
    pub(super) fn check_scores_are_games(
        &self,
        body: TableShape,
        uses: &[ColumnUse],
        setting: TableSurroundings<'_>,
    ) -> Result<Option<(usize, ColumnDoubt)>, NoTable> {
        let sample = self.sample;
        let games = columns_of(uses, |role| role == Role::Score);
        let is_proved =
            |&game: &usize| self.columns[game].reason == Reason::Option || sample.game_of_entries(game).is_some();
        let (Some(&column), TableShape::Games | TableShape::LoneScore) = (games.first(), body) else {
            return Ok(None);
        };
        let is_doubtful = match (body, setting.topic()) {
            _ if games.iter().take(32).any(is_proved) || uses.iter().any(|own| matches!(own.role, Role::Entry(_))) => {
                false
            }
            (_, Topic::NoGames) | (TableShape::LoneScore, Topic::SumsUp) => return Err(NoTable::Summary),
            (TableShape::Games, topic) => topic == Topic::SumsUp && setting.follows_games,
            (_, topic) => self.may_be_sums(column, setting)? || topic == Topic::MaySumUp || setting.follows_games,
        };
        Ok(is_doubtful.then_some((column, ColumnDoubt::MayBeSums)))
    }

    /// Whether a table's only scores may be sums of games. Fails if they surely are.
    fn may_be_sums(&self, column: usize, setting: TableSurroundings<'_>) -> Result<bool, NoTable> {
        let sample = self.sample;
        let holds_figures =
            |other| sample.is_empty(other) || sample.mostly(other, |text| text.contains(char::is_numeric));
        let has_figures = |test: fn(Meaning) -> bool| self.all(test).into_iter().any(holds_figures);
        let is_possible =
            |text: &str| number(text).is_some_and(|score| bowling::is_possible_score(score, sample.options.rules));
        let is_too_high = sample.holds_numbers(column) && !sample.mostly(column, is_possible);
        let is_sum = self.columns[column].meaning != Meaning::Score || is_too_high;
        let others: Vec<_> = self.all(may_be_game).into_iter().filter(|&other| sample.holds_numbers(other)).collect();
        let sums_others = sample.is_sum(column, &others);
        let is_tally = has_figures(|own| matches!(own, Meaning::Money | Meaning::Statistic));
        let has_averages = has_figures(Meaning::is_average);
        match () {
            _ if sums_others && (setting.has_siblings || is_too_high) => Err(NoTable::Unknown(Vec::new(), None)),
            _ if is_sum && (is_tally || (setting.has_siblings && (has_averages || is_too_high))) => {
                Err(NoTable::Summary)
            }
            _ if is_too_high && sample.rows.len() > 2 => Err(NoTable::Unknown(Vec::new(), None)),
            _ => Ok(sums_others || (is_sum && has_averages)),
        }
    }
}
