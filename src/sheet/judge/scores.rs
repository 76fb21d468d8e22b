//! Judges a line of a sheet that has scores typed in, and few marks or none.

use super::entry::on_trust;
use super::games::add_game;
use super::line::text_line;
use super::summary::{Naming, naming};
use super::verdict::{Entries, Figure, Judged, Verdict};
use crate::bowling::{self, FRAMES};
use crate::diagnostic::Problem;
use crate::sheet::absence::{Absence, Unbowled};
use crate::sheet::entry::GameKind;
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::layout::{Tail, header_word, is_numbering};
use crate::sheet::likeness::{is_likely_score, is_small, may_be_entry};
use crate::sheet::line::{self, Line, Parts};
use crate::sheet::options::Options;
use crate::sheet::sum::Sum;
use crate::sheet::typed::{self, Typed};
use crate::syntax::{Slice, number};

/// A score with a digit too many is no higher.
const MISTYPED_SCORES: u64 = 9_999;

pub(super) fn line(text: Slice<'_>, tail: Tail, options: &Options) -> Verdict {
    let as_marks = || text_line(text, GameKind::Bowling, options);
    let parts = match line::parse(text) {
        Line::Entry(parts) => parts,
        Line::Total(total) => return column_totals(total, tail, options).map_or_else(as_marks, Verdict::Totals),
        _ => return as_marks(),
    };
    let Some(mut typed) = scores_of(&parts) else { return as_marks() };
    let name = typed.name.and_then(line::name).map(|name| name.text);
    if let Some(other) = typed.second_name() {
        let error = SheetError::TwoEntries { span: other.span() };
        return Verdict::Entries(Entries::one(GameKind::Bowling, None, Judged::rejected(vec![error.into()])));
    }
    match name.map_or(Naming::Plain, naming) {
        Naming::Total => Verdict::Totals(totals(typed, tail, options)),
        Naming::Handicap => Verdict::Handicaps(figures(&typed)),
        Naming::Points => Verdict::Points(figures(&typed)),
        Naming::Figures => Verdict::Skipped(Skip::Figures, parts.whole.span()),
        Naming::LikeFigures => Verdict::Skipped(Skip::LikeFigures, parts.whole.span()),
        naming => {
            let doubt = typed.cut(tail);
            let figures = figures(&typed);
            if typed.ends_too_high(options) {
                typed.cut(Tail::Total);
            }
            let mut entries = entries(&typed, name, options);
            entries.problems.extend(doubt);
            Verdict::Entries(Entries { naming, figures, stamp: typed.date.or(parts.stamp).map(Slice::span), ..entries })
        }
    }
}

/// `Bo: absent`, among games that have their marks.
pub(super) fn absentee(parts: &Parts<'_>, options: &Options) -> Option<Entries> {
    let typed = typed::scores(parts).filter(|typed| typed.name.is_some())?;
    // `Ana: a` may be a card, and `Ana: (8)` is a split.
    let is_plain = |score: &Slice<'_>| score.text.len() > 1 && score.text.contains(char::is_alphabetic);
    let entries = entries(&typed, typed.name.and_then(line::name).map(|name| name.text), options);
    (typed.scores.iter().any(is_plain) && entries.list.iter().all(|judged| judged.unbowled.is_some()))
        .then_some(entries)
}

/// `300 320` after `Total` is the sums of two games, where `1 320` is one number in thousands.
fn column_totals(total: Slice<'_>, tail: Tail, options: &Options) -> Option<Vec<Figure>> {
    let typed = typed::scores(&Parts::of_body(total))?;
    let [first, _, ..] = typed.scores[..] else { return None };
    (!is_small(number(first.text)?)).then(|| totals(typed, tail, options))
}

/// A line of totals need not have the averages or the handicaps that the lines above it end in.
fn totals(mut typed: Typed<'_>, tail: Tail, options: &Options) -> Vec<Figure> {
    typed.cut(match tail {
        _ if typed.ends_in(tail, options) == Some(true) => tail,
        Tail::Nothing | Tail::Average => Tail::Nothing,
        _ => Tail::Total,
    });
    figures(&typed)
}

/// The line's scores, unless it is a title, or as likely a game of open frames.
pub(crate) fn scores_of<'a>(parts: &Parts<'a>) -> Option<Typed<'a>> {
    let typed = typed::scores(parts)?;
    let numbers = typed.numbers();
    let is_mostly =
        |test: fn(u64) -> bool| 2 * numbers.iter().filter(|&&number| test(number)).count() > typed.scores.len();
    let has_marks = typed.scores.iter().any(|score| score.text.contains(['X', 'x', '/', '-']));
    let starts_with_marks =
        parts.label.is_none() && typed.name.is_some_and(|name| bowling::is_marks(name.text) || may_be_entry(name.text));
    let is_game =
        has_marks || starts_with_marks || (3 * typed.scores.len() > 2 * FRAMES && is_mostly(|number| number < 100));
    let last_word = typed.name.and_then(|name| name.text.rsplit(' ').next());
    let is_title = last_word.is_some_and(|word| {
        (is_numbering(word) && (numbers.len() < 2 || naming(word) != Naming::Total))
            || header_word(word).is_some_and(|role| !role.is_score() && naming(word) == Naming::MayBeFigures)
    });
    let name_of_points = typed.name.filter(|name| naming(name.text) == Naming::Points);
    let is_year = matches!(numbers[..], [1900..2100]);
    let has_small_scores = name_of_points.is_none()
        && is_mostly(is_small)
        && (parts.label.is_none() || parts.stamp.is_some() || numbers.len() > 1);
    let is_other_number = is_year || has_small_scores || numbers.iter().any(|&number| number > MISTYPED_SCORES);
    (!is_game && !is_title && !is_other_number).then_some(typed)
}

impl Typed<'_> {
    /// Whether something says that these numbers are scores, since bare ones may be anything.
    pub(crate) fn is_introduced(&self, parts: &Parts<'_>, options: &Options) -> bool {
        let is_name = |name: Slice<'_>| {
            name.text.chars().count() > 1 && !matches!(naming(name.text), Naming::Figures | Naming::Points)
        };
        let has_score = self.numbers().into_iter().any(|score| is_likely_score(score, options));
        let is_dated = self.date.or(parts.stamp).is_some();
        has_score && (self.name.is_some_and(is_name) || is_dated || self.is_joined || options.game.is_some())
    }

    /// `81 72` is a game begun, too.
    pub(crate) fn may_be_frames(&self, options: &Options) -> bool {
        self.scores
            .iter()
            .all(|score| score.text.len() <= 2 && bowling::read(*score, options.rules, true).errors() == 0)
    }

    fn numbers(&self) -> Vec<u64> {
        self.scores
            .iter()
            .filter_map(|score| number(score.text).or_else(|| Unbowled::read(score.text)?.score))
            .collect()
    }

    pub(crate) fn ends_in(&self, tail: Tail, options: &Options) -> Option<bool> {
        tail.fits(&self.numbers(), options.rules).filter(|_| self.total.is_none())
    }

    fn ends_too_high(&self, options: &Options) -> bool {
        let last = self.scores.last().and_then(|last| number(last.text));
        self.scores.len() > 2 && last.is_some_and(|last| !bowling::is_possible_score(last, options.rules))
    }

    /// Takes the tail off the scores. Gives a warning where that drops a number which may be a game.
    fn cut(&mut self, tail: Tail) -> Option<Problem> {
        // The total and the average of one game are that game again.
        let is_one_game = self.scores.iter().all(|score| score.text == self.scores[0].text);
        let games = self.scores.len().checked_sub(tail.length())?;
        let ends_unbowled = self.scores[games..].iter().any(|score| Unbowled::read(score.text).is_some());
        if self.total.is_some() || ends_unbowled || games < if is_one_game { 1 } else { 2 } {
            return None;
        }
        let figures = self.scores.split_off(games);
        let mut sum = Sum::default();
        self.scores.iter().for_each(|score| sum.add(number(score.text), None));
        match (tail, &figures[..]) {
            (Tail::Total | Tail::TotalAndAverage, &[total, ..]) => self.total = Some(total),
            (Tail::HandicapAndTotal, &[pins, total]) => {
                (self.handicap, self.total) = (Some(pins), Some(total));
                let may_be_game = number(total.text) == number(pins.text).map(|pins| sum.value() + pins);
                return may_be_game.then(|| Skip::MayBeGame("a handicap").at(pins.span()));
            }
            (Tail::Average, &[average]) if !number(average.text).is_some_and(|average| sum.has_average(average)) => {
                return Some(Skip::LikeAverage.at(average.span()));
            }
            _ => {}
        }
        figures
            .first()
            .filter(|_| games == 1)
            .map(|figure| Skip::MayBeGame("the total or average of one game").at(figure.span()))
    }

    /// `Bo` in `Ana 150, Bo 120`.
    fn second_name(&self) -> Option<Slice<'_>> {
        let is_name = |word: &Slice<'_>| {
            word.text.starts_with(char::is_uppercase) && word.text.chars().skip(1).all(char::is_lowercase)
        };
        let between = self.scores.get(1..self.scores.len() - 1)?;
        between.iter().copied().find(|word| word.text.len() > 1 && is_name(word) && Unbowled::read(word.text).is_none())
    }
}

/// The numbers of a line that sums up others. One alone is about all games.
fn figures(typed: &Typed<'_>) -> Vec<Figure> {
    let games = if typed.scores.len() > 1 { typed.scores.len() } else { 0 };
    let figure = |(index, score): (usize, &Slice<'_>)| Figure {
        game_column: Some(index).filter(|&index| index < games),
        span: score.span(),
    };
    typed.scores.iter().chain(&typed.total).enumerate().map(figure).collect()
}

fn entries(typed: &Typed<'_>, name: Option<&str>, options: &Options) -> Entries {
    let mut entries = Entries::new(GameKind::Bowling, name);
    let mut sum = Sum::default();
    let absence = typed.absence.or_else(|| Some(Absence::of_name(name?)?.0));
    for (index, &score) in typed.scores.iter().enumerate() {
        let judged = on_trust(score, GameKind::Bowling, options);
        let judged = if let Some(absence) = absence { judged.not_bowled(absence) } else { judged };
        add_game(&mut sum, &judged);
        entries.list.push(Judged { game_column: Some(index), ..judged });
    }
    entries.shares_row = typed.scores.len() > 1;
    entries.handicap = typed.handicap.map(Slice::span);
    let handicap = typed.handicap.and_then(|pins| number(pins.text));
    entries.problems.extend(typed.total.and_then(|total| sum.check_with_handicap(total, handicap, None)));
    let is_average = |total: &&Slice<'_>| number(total.text).is_some_and(|average| sum.has_average(average));
    let others = typed.other_totals.iter().filter(|total| !is_average(total));
    entries.problems.extend(others.filter_map(|&total| sum.check_with_handicap(total, handicap, None)));
    entries
}
