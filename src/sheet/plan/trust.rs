//! Whether numbers that have nothing to check them are games, or sum games or money up.

use super::games::may_be_game;
use super::values::Sample;
use crate::bowling;
use crate::sheet::judge::terms;
use crate::sheet::layout::{Basis, Body, Layout, Role, Term, is_also_name, words};
use crate::sheet::unit::Unit;
use crate::syntax::number;

/// What stands around a table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Setting<'a> {
    /// Its worksheet's name, and the title above it.
    pub(super) titles: [&'a str; 2],
    /// Whether the input holds something else.
    pub(super) has_siblings: bool,
    /// Whether a table with a column for each game came before it.
    pub(super) follows_games: bool,
}

pub(super) enum Trust {
    Games,
    Summary,
    /// Read as games, with a warning at this column.
    Doubtful(usize),
    /// Other columns seem to hold the games.
    Misread,
}

/// What a title says about the numbers under it, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Title {
    Nothing,
    /// `Week 1 standings`, `Money league`.
    MaySumUp,
    /// `Standings`, `Dues 2026`.
    SumsUp,
    /// `High series`, whose games were all counted elsewhere.
    Repeats,
}

impl Title {
    pub(super) fn of(title: &str) -> Self {
        let mut words = words(title);
        words.retain(|word| number(word).is_none());
        let terms = terms(&words);
        // `Scratch` and `Handicap` name divisions of a league, too.
        let is_telling = |term: &Term| matches!(term, Term::Average | Term::Standing | Term::Money);
        let sums_up = terms.iter().flatten().any(is_telling) || words.iter().any(|word| word.starts_with("total"));
        if words.iter().all(|word| is_also_name(word)) {
            Self::Nothing
        } else if terms.contains(&None) {
            if sums_up { Self::MaySumUp } else { Self::Nothing }
        } else if terms.contains(&Some(Term::Best)) {
            Self::Repeats
        } else if sums_up {
            Self::SumsUp
        } else {
            Self::Nothing
        }
    }
}

impl Setting<'_> {
    /// The title of an input's only table is that of the whole, and so says nothing.
    pub(super) fn title(&self) -> Title {
        self.titles.into_iter().filter(|_| self.has_siblings).map(Title::of).max().unwrap_or(Title::Nothing)
    }
}

pub(super) fn trust(layout: &Layout, sample: &Sample<'_>, setting: Setting<'_>) -> Trust {
    if matches!(layout.body, Body::Roster) && has_unknown_scores(layout, sample) {
        return Trust::Misread;
    }
    let Body::Games(games) = &layout.body else { return Trust::Games };
    let is_proved =
        |&game: &usize| layout.columns[game].basis == Basis::Option || sample.game_of_entries(game).is_some();
    if games.iter().any(is_proved) {
        return Trust::Games;
    }
    match (layout.lone_score(), setting.title()) {
        (_, Title::Repeats) | (Some(_), Title::SumsUp) => Trust::Summary,
        (Some(column), title) => lone_score(column, layout, sample, setting, title),
        (None, Title::SumsUp) if setting.follows_games => Trust::Doubtful(games[0]),
        (None, _) => Trust::Games,
    }
}

/// Whether several columns hold scores under headers that say nothing.
fn has_unknown_scores(layout: &Layout, sample: &Sample<'_>) -> bool {
    let columns = (0..layout.columns.len()).filter(|&column| may_be_game(layout.columns[column].role));
    columns.filter(|&column| sample.may_hold_scores(column)).count() > 1
}

fn lone_score(column: usize, layout: &Layout, sample: &Sample<'_>, setting: Setting<'_>, title: Title) -> Trust {
    let is_sum = layout.columns[column].role != Role::Score;
    let has_figures = |is_wanted: fn(Role) -> bool| {
        (0..layout.columns.len()).any(|other| is_wanted(layout.columns[other].role) && !sample.holds_text(other))
    };
    let is_possible =
        |text: &str| number(text).is_some_and(|score| bowling::is_possible_score(score, sample.options.rules));
    let is_too_high = !sample.is_empty(column) && !sample.mostly(column, is_possible);
    let sums_others = sums_other_columns(column, layout, sample);
    let is_tally = has_figures(|role| matches!(role, Role::Money | Role::Statistic));
    let is_standing = has_figures(Role::is_average) || is_too_high;
    if sums_others && (setting.has_siblings || is_too_high) {
        Trust::Misread
    } else if is_sum && (is_tally || (setting.has_siblings && is_standing)) {
        Trust::Summary
    } else if sums_others
        || title == Title::MaySumUp
        || setting.follows_games
        || (is_sum && has_figures(Role::is_average))
    {
        Trust::Doubtful(column)
    } else {
        Trust::Games
    }
}

/// Whether a column is the sum of those whose headers say nothing.
fn sums_other_columns(column: usize, layout: &Layout, sample: &Sample<'_>) -> bool {
    let is_open = |&other: &usize| may_be_game(layout.columns[other].role) && sample.holds_numbers(other);
    let others: Vec<_> = (0..layout.columns.len()).filter(is_open).collect();
    let is_sum = |row: &Unit| number(row.cell(column).text) == Some(Sample::sum(row, &others));
    others.len() > 1 && sample.in_most_rows(is_sum)
}
