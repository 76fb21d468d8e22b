//! Judges a line of a sheet that has scores typed in, and few marks or none.

use super::entry::on_trust;
use super::line::text_line;
use super::summary::{Naming, naming};
use super::verdict::{Entries, Figure, Judged, Verdict};
use crate::bowling::{self, FRAMES};
use crate::sheet::entry::GameKind;
use crate::sheet::error::Skip;
use crate::sheet::layout::{LastNumber, header_word, is_numbering};
use crate::sheet::likeness::{is_likely_score, is_small};
use crate::sheet::line::{self, Line, Parts};
use crate::sheet::options::Options;
use crate::sheet::sum::Sum;
use crate::sheet::typed::{self, Typed};
use crate::syntax::{Slice, number};

/// A score with a digit too many is no higher.
const MISTYPED_SCORES: u64 = 9_999;

pub(super) fn line(text: Slice<'_>, last: LastNumber, options: &Options) -> Verdict {
    let as_marks = || text_line(text, GameKind::Bowling, options);
    let parts = match line::parse(text) {
        Line::Entry(parts) => parts,
        Line::Total(total) => return column_totals(total, last).map_or_else(as_marks, Verdict::Totals),
        _ => return as_marks(),
    };
    let Some(mut typed) = scores_of(&parts) else { return as_marks() };
    let name = typed.name.and_then(line::name).map(|name| name.text);
    match name.map_or(Naming::Plain, naming) {
        Naming::Total => Verdict::Totals(figures(&typed, last)),
        Naming::Handicap => Verdict::Handicaps(figures(&typed, LastNumber::Game)),
        Naming::Figures => Verdict::Skipped(Skip::Figures, parts.whole.span()),
        Naming::LikeFigures => Verdict::Skipped(Skip::LikeFigures, parts.whole.span()),
        naming => {
            let figures = figures(&typed, last);
            if typed.total.is_none() && ends_in_total(&typed, last, options) {
                typed.total = typed.scores.pop();
            }
            let stamp = typed.date.or(parts.stamp).map(Slice::span);
            Verdict::Entries(Entries { naming, figures, stamp, ..entries(&typed, name, options) })
        }
    }
}

/// `300 320` after `Total` is the sums of two games, where `1 320` is one number in thousands.
fn column_totals(total: Slice<'_>, last: LastNumber) -> Option<Vec<Figure>> {
    let typed = typed::scores(&Parts::of_body(total))?;
    let [first, _, ..] = typed.scores[..] else { return None };
    (!is_small(number(first.text)?)).then(|| figures(&typed, last))
}

/// The line's scores, unless it is a title, or as likely a game of open frames.
pub(crate) fn scores_of<'a>(parts: &Parts<'a>) -> Option<Typed<'a>> {
    let typed = typed::scores(parts)?;
    let numbers: Vec<_> = typed.scores.iter().filter_map(|score| number(score.text)).collect();
    let is_mostly =
        |test: fn(u64) -> bool| 2 * numbers.iter().filter(|&&number| test(number)).count() > typed.scores.len();
    let has_marks = typed.scores.iter().any(|score| score.text.contains(['X', 'x', '/', '-']));
    let is_game = has_marks || (3 * typed.scores.len() > 2 * FRAMES && is_mostly(|number| number < 100));
    let last_word = typed.name.and_then(|name| name.text.rsplit(' ').next());
    let is_title = last_word.is_some_and(|word| {
        is_numbering(word)
            || header_word(word).is_some_and(|role| !role.is_score() && naming(word) == Naming::MayBeFigures)
    });
    let is_year = matches!(numbers[..], [1900..2100]);
    let has_small_scores = is_mostly(is_small) && (parts.label.is_none() || numbers.len() > 1);
    let is_other_number = is_year || has_small_scores || numbers.iter().any(|&number| number > MISTYPED_SCORES);
    (!is_game && !is_title && !is_other_number).then_some(typed)
}

impl Typed<'_> {
    /// Whether something says that these numbers are scores, since bare ones may be anything.
    pub(crate) fn is_introduced(&self, parts: &Parts<'_>, options: &Options) -> bool {
        let is_name = |name: Slice<'_>| name.text.chars().count() > 1 && naming(name.text) != Naming::Figures;
        let has_score =
            self.scores.iter().filter_map(|score| number(score.text)).any(|score| is_likely_score(score, options));
        let is_dated = self.date.or(parts.stamp).is_some();
        has_score && (self.name.is_some_and(is_name) || is_dated || self.is_joined || options.game.is_some())
    }

    /// `81 72` is a game begun, too.
    pub(crate) fn may_be_frames(&self, options: &Options) -> bool {
        self.scores
            .iter()
            .all(|score| score.text.len() <= 2 && bowling::read(*score, options.rules, true).errors() == 0)
    }

    /// Whether its last number is the sum of the others. `None` if it has too few to tell.
    pub(crate) fn adds_up(&self, options: &Options) -> Option<bool> {
        let numbers: Vec<_> = self.scores.iter().filter_map(|score| number(score.text)).collect();
        let (&last, others) = numbers.split_last().filter(|(_, others)| others.len() > 1 && self.total.is_none())?;
        Some(last == others.iter().sum::<u64>() || !bowling::is_possible_score(last, options.rules))
    }
}

fn ends_in_total(typed: &Typed<'_>, last: LastNumber, options: &Options) -> bool {
    let is_too_high =
        |score: &Slice<'_>| number(score.text).is_some_and(|score| !bowling::is_possible_score(score, options.rules));
    match &typed.scores[..] {
        [_, _, .., total] => last == LastNumber::Total || is_too_high(total),
        [only, total] => last == LastNumber::Total && only.text == total.text,
        _ => false,
    }
}

/// The numbers of a line that sums up others. One alone is about all games.
fn figures(typed: &Typed<'_>, last: LastNumber) -> Vec<Figure> {
    let has_overall = typed.scores.len() == 1 || (last == LastNumber::Total && typed.total.is_none());
    let games = typed.scores.len() - usize::from(has_overall);
    let figure = |(index, score): (usize, &Slice<'_>)| Figure {
        game_column: Some(index).filter(|&index| index < games),
        span: score.span(),
    };
    typed.scores.iter().chain(&typed.total).enumerate().map(figure).collect()
}

fn entries(typed: &Typed<'_>, name: Option<&str>, options: &Options) -> Entries {
    let mut entries = Entries::new(GameKind::Bowling, name);
    let mut sum = Sum::default();
    for (index, &score) in typed.scores.iter().enumerate() {
        let judged = on_trust(score, GameKind::Bowling, options);
        sum.add(judged.score(), None);
        entries.list.push(Judged { game_column: Some(index), ..judged });
    }
    entries.shares_row = typed.scores.len() > 1;
    entries.problems.extend(typed.total.and_then(|total| sum.check(total, &[])));
    entries
}
