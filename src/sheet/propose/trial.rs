//! Scores the sample under a draft, and finds the columns that agree with the scores: claims, answers and totals.

use super::body::TableShape;
use super::guess::{Guesses, Reason};
use super::values::Sample;
use crate::poker;
use crate::sheet::audit::{Sum, Totalling, is_typo};
use crate::sheet::cell::{self, Meaning, is_small};
use crate::sheet::entry::{GameKind, Scored};
use crate::sheet::formats::Unit;
use crate::sheet::layout::{Layout, Role};
use crate::sheet::line::{Judged, is_error_word};
use crate::sheet::read::{BlockCells, ColumnUse, Columns, Keys};
use crate::syntax::{grouped_number, number};

/// The result of scoring each row of a sample.
pub(super) struct SampleTrial<'a> {
    pub(super) rows: Vec<(&'a Unit, Vec<Judged>)>,
}

impl<'a> SampleTrial<'a> {
    pub(super) fn new(uses: &[ColumnUse], sample: &Sample<'a>) -> Self {
        let (layout, options) = (&Layout::default(), sample.options);
        let Ok(columns) = Columns::new(None, Vec::new(), uses.to_vec(), options.game) else {
            return Self { rows: Vec::new() };
        };
        let read = |&unit: &&'a Unit| {
            let block = &columns.blocks[0];
            let cells = BlockCells { unit, columns: &columns, block, layout, options };
            let slots = block.groups.iter().take(unit.width()).flat_map(|group| cells.slots(group, None));
            (unit, slots.map(|slot| slot.judged).collect())
        };
        Self { rows: sample.rows.iter().map(read).collect() }
    }

    /// The sum of a row's games, if it has some and all are scored.
    pub(super) fn sum(games: &[Judged]) -> Option<Sum> {
        let scores: Option<Vec<_>> = games.iter().filter(|game| game.unbowled.is_none()).map(Judged::score).collect();
        scores.filter(|scores| !scores.is_empty()).map(Sum::of_scores)
    }

    pub(super) fn scored(&self) -> usize {
        self.rows.iter().filter(|(_, games)| Self::sum(games).is_some()).count()
    }

    /// Whether a column is the sum of its row's games, in most rows.
    pub(super) fn is_total(&self, column: usize) -> bool {
        2 * self.pairs(column).filter(|(written, sum, _)| *written == sum.value()).count() > self.rows.len()
    }

    /// Each number in a column, with the sum of its row's games.
    fn pairs(&self, column: usize) -> impl Iterator<Item = (u64, Sum, &'a Unit)> {
        let pair = move |(row, games): &(&'a Unit, Vec<Judged>)| {
            Some((grouped_number(row.cell(column).text)?, Self::sum(games)?, *row))
        };
        self.rows.iter().filter_map(pair)
    }
}

impl Guesses<'_> {
    /// Adds the claims that the scores support to `uses`, and decides how each total includes the handicap.
    pub(super) fn add_claims(&mut self, body: TableShape, uses: &mut Vec<ColumnUse>, trial: &SampleTrial<'_>) {
        let has_nights = uses.iter().any(|own| own.role == Role::Handicap && own.keys.has_night());
        let handicap = uses.iter().find(|own| own.role == Role::Handicap && !has_nights).map(|own| own.column);
        let may_be_claim = |own: Meaning| {
            let is_number =
                matches!(own, Meaning::Pinfall | Meaning::Points | Meaning::NumberedScore(_) | Meaning::HandicapTotal);
            !own.is_known() || own.is_score() || own.is_answer() || is_number
        };
        let mut columns = self.all(may_be_claim);
        columns.retain(|&column| self.columns[column].night.is_none() && !self.sample.is_empty(column));
        columns.sort_by_key(|&column| (!uses.iter().any(|own| own.column == column), column));
        for column in columns.into_iter().take(64) {
            let place = uses.iter().position(|own| own.column == column);
            let (meaning, is_given) = (self.columns[column].meaning, self.columns[column].reason == Reason::Option);
            let totalling = handicap.and_then(|handicap| totalling(column, handicap, meaning, trial));
            let has_handicap_total = uses.iter().any(|own| own.role == Role::HandicapTotal);
            let adds_handicap = totalling.is_some_and(|way| way != Totalling::Scratch);
            // If each row has one entry, a series is the sum of several rows.
            let is_series = meaning == Meaning::Series && body == TableShape::Entry && !is_given;
            let may_be_claimed = matches!(body, TableShape::Entry | TableShape::Games);
            let role = match place.map(|place| uses[place].role) {
                Some(Role::Total) if totalling == Some(Totalling::Scratch) => Role::ScratchTotal,
                Some(Role::Total | Role::HandicapTotal) if adds_handicap => Role::HandicapTotal,
                // The column is the handicap for all the games, without their pins.
                Some(Role::HandicapTotal) if handicap.is_some() && is_less_than_pins(column, trial) => Role::Skipped,
                Some(Role::Score) if is_series && !agrees(column, trial, true) => Role::Skipped,
                Some(_) => continue,
                None if meaning.is_answer() && body == TableShape::Entry && self.are_answers(column, uses, trial) => {
                    Role::Claim
                }
                None if adds_handicap && !has_handicap_total => Role::HandicapTotal,
                None if may_be_claimed && agrees(column, trial, meaning == Meaning::Pinfall) => Role::LikelyClaim,
                None => continue,
            };
            match (place, role) {
                (Some(place), Role::Skipped) => {
                    uses.remove(place);
                    self.set(column, Meaning::Other, Reason::Contradicted);
                }
                (Some(place), _) => uses[place].role = role,
                (None, Role::Claim) => self.columns[column].reason = Reason::Confirmed,
                (None, Role::HandicapTotal) => self.set(column, Meaning::HandicapTotal, Reason::Confirmed),
                (None, _) => self.set(column, Meaning::Claim, Reason::Values),
            }
            uses.extend(place.is_none().then(|| ColumnUse { column, role, keys: Keys::default() }));
            if role == Role::HandicapTotal && totalling == Some(Totalling::HandicapOnce) {
                let handicaps = uses.iter_mut().filter(|own| own.role == Role::Handicap);
                handicaps.for_each(|own| own.role = Role::SeriesHandicap);
            }
        }
    }

    /// Whether a column is about its rows' entries, and not a rank, a prize or the outcome of a match.
    fn are_answers(&self, column: usize, uses: &[ColumnUse], trial: &SampleTrial<'_>) -> bool {
        let sample = self.sample;
        let has = |wanted: &[Role]| uses.iter().any(|own| wanted.contains(&own.role));
        let is_answer = |(row, games): &&(&Unit, Vec<Judged>)| {
            let text = row.cell(column).text;
            match games.first().and_then(|game| game.scored.as_ref()) {
                _ if is_error_word(text) => true,
                Some(Scored::Showdown(showdown)) => poker::is_about(text, showdown),
                // A 1 proves nothing: it is the score of most hands, and also a common value of a flag.
                Some(scored) if scored.score() != 1 && number(text) == Some(scored.score()) => true,
                _ if has(&[Role::Entry(GameKind::Poker)]) => poker::is_category(text),
                _ if has(&[Role::Score, Role::Handicap, Role::Entry(GameKind::Words)]) => false,
                _ => cell::is_likely_score(text, sample.options.rules),
            }
        };
        let convincing = trial.rows.iter().filter(is_answer).count();
        match self.columns[column].meaning {
            Meaning::Expected => convincing > 0 || sample.values(column).all(|value| number(value.text).is_some()),
            _ => convincing > 0 && 2 * convincing >= sample.values(column).count(),
        }
    }
}

/// Whether a column mostly equals the true scores. With `nearly`, a typo counts as equal. Without it, one row or one
/// repeated small number is not enough, since that may agree by chance.
fn agrees(column: usize, trial: &SampleTrial<'_>, nearly: bool) -> bool {
    let pairs: Vec<_> = trial.pairs(column).map(|(written, sum, _)| (written, sum.value())).collect();
    let equal: Vec<_> =
        pairs.iter().filter(|(written, score)| written == score || (nearly && is_typo(*written, *score))).collect();
    let is_convincing = equal.len() > 1 && equal.iter().any(|(_, score)| *score != equal[0].1 || !is_small(*score));
    2 * equal.len() > pairs.len() && (nearly || is_convincing)
}

fn is_less_than_pins(column: usize, trial: &SampleTrial<'_>) -> bool {
    2 * trial.pairs(column).filter(|(written, sum, _)| *written < sum.value()).count() > trial.pairs(column).count()
}

/// How a column of totals includes the handicap, judged by most rows. It is the same for the whole sheet.
fn totalling(column: usize, handicap: usize, meaning: Meaning, trial: &SampleTrial<'_>) -> Option<Totalling> {
    // A row with no handicap agrees with every way of totalling, so it is not counted.
    let convincing = |(written, sum, row): (u64, Sum, &Unit)| {
        Some((written, sum, number(row.cell(handicap).text).filter(|&pins| pins > 0)?))
    };
    let rows: Vec<_> = trial.pairs(column).filter_map(convincing).collect();
    let agreeing =
        |way| rows.iter().filter(|(written, sum, pins)| sum.totalled(way, *pins).value() == *written).count();
    // `max_by_key` takes the last in a tie, so the likeliest is listed last.
    let best = [Totalling::HandicapOnce, Totalling::HandicapEachGame, Totalling::Scratch]
        .into_iter()
        .max_by_key(|&way| agreeing(way))?;
    let is_shown =
        if meaning.is_known() { agreeing(best) > 0 } else { agreeing(best) > 1 && 2 * agreeing(best) >= rows.len() };
    is_shown.then_some(best)
}
