//! Decides whether a row of unchecked scores is a bowler's or a summary, from its label and the scores above it.

use compact_str::CompactString;
use foldhash::HashSet;

use super::Proposer;
use crate::bowling::{self, Rules};
use crate::diagnostic::Problem;
use crate::sheet::audit::{Audit, Sum, Sums, is_typo};
use crate::sheet::cell::{RowLabel, folded, is_persons_name, is_small, names_points};
use crate::sheet::entry::GameKind;
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::formats::{Input, Piece, Shape};
use crate::sheet::layout::{Layout, QuotedText, RowRole, Rule};
use crate::sheet::read::{BlockCells, Figure, Games, Holds, Record, Row};
use crate::syntax::grouped_number;

/// The most labels that are remembered. After that, kata assumes that every label was scored, and adds no more rules
/// for them.
const MOST_LABELS: usize = 20_000;
const MOST_RULES: usize = 1000;

/// What is remembered of earlier rows, for judging the next one.
#[derive(Default)]
pub(super) struct RowsSeen {
    /// The labels of the rows that were scored, both as written and folded. A rule for one would change those rows.
    scored: HashSet<CompactString>,
    /// The labels that the layout skips because of a guess.
    skipped: HashSet<CompactString>,
    /// How many rows of games this section has had, and the fewest games in any.
    rows: usize,
    fewest_games: usize,
    last_line: u64,
    has_low_number: bool,
    /// Whether a row with a name such as `Team A` has been scored.
    has_team_names: bool,
    /// Whether a record had a name but nothing to score, and no record with games has followed it yet.
    has_name_without_scores: bool,
}

impl RowsSeen {
    pub(super) fn start_block(&mut self) {
        self.rows = 0;
    }

    pub(super) fn has_games(&self) -> bool {
        self.rows > 0
    }

    fn was_scored(&self, label: &str) -> bool {
        self.scored.contains(label) || self.scored.contains(&folded(label)) || self.scored.len() >= MOST_LABELS
    }
}

/// What a row of unchecked scores seems to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RowGuess {
    Scores,
    /// Scored, with a warning.
    MayBeSummary,
    Total,
    /// Read as a total because of its numbers alone.
    UnnamedTotal,
    /// Named like a total or an average, but its numbers are not sums of the rows above.
    NoSum,
    /// Averages, highs or points.
    Figures,
}

/// How a row's game columns, or else its only figure, compare with the rows above.
#[derive(Default)]
struct Comparison {
    figures: usize,
    /// How many figures equal the sum of their column, and how many are one typo away from it.
    equal: usize,
    near: usize,
    /// Those that are the average of their column, and those that are its best or worst.
    averages: usize,
    extremes: usize,
    small: usize,
    /// Whether some figure is not a possible score for one game.
    is_too_high: bool,
}

impl Comparison {
    fn of(row: &Row, figures: &[Figure], label: RowLabel, sums: &Sums, rules: Rules) -> Self {
        let mut comparison = Self::default();
        for figure in figures.iter().filter(|figure| figure.position.is_some() || figures.len() == 1) {
            comparison.figures += 1;
            let Some(written) = grouped_number(row.at(figure.span).text) else { continue };
            let mut claimable = sums.claimable(figure.position);
            claimable.retain(|sum| sum.entries() > 1 || (label == RowLabel::LikeSummary && sum.entries() > 0));
            let is_near = |sum: u64| written.abs_diff(sum) < sum / 2 && is_typo(written, sum);
            // If an absentee has no score, the sum is unknown, so any higher number may be the sum.
            let is_no_game = label == RowLabel::LikeSummary || !bowling::is_possible_score(written, rules);
            let may_be = |sum: &Sum| !sum.is_known() && written > sum.value() && is_no_game;
            if claimable.iter().any(|sum| sum.value() == written || may_be(sum)) {
                comparison.equal += 1;
            } else if claimable.iter().any(|sum| is_near(sum.value())) {
                comparison.near += 1;
            }
            comparison.averages += usize::from(claimable.iter().any(|sum| sum.has_average(written)));
            comparison.extremes += usize::from(claimable.iter().any(|sum| sum.has_extreme(written)));
            comparison.small += usize::from(is_small(written));
            comparison.is_too_high |= !bowling::is_possible_score(written, rules);
        }
        comparison
    }

    fn is_all(&self, count: usize) -> bool {
        count > 0 && count == self.figures
    }

    fn kind(&self, name: &str, label: RowLabel, was_scored: bool, sums: &Sums) -> RowGuess {
        let is_sum = self.is_all(self.equal);
        let is_nearly_sum = self.is_all(self.equal + self.near);
        let has_several = self.figures > 1;
        // One number may equal the sum of the rows above by chance. That is unlikely for two numbers, or for one that
        // is too high for a game.
        let is_sure =
            (is_sum && (has_several || self.is_too_high)) || (is_nearly_sum && has_several && self.is_too_high);
        let is_likely = is_nearly_sum && has_several && self.equal > 0;
        let is_extreme = self.is_all(self.extremes);
        let is_statistic = is_extreme || self.is_all(self.averages);
        match label {
            _ if was_scored && (is_sure || is_likely || (is_sum && name.is_empty() && label != RowLabel::Name)) => {
                RowGuess::MayBeSummary
            }
            _ if was_scored || self.figures == 0 => RowGuess::Scores,
            RowLabel::LikeSummary if is_sum || is_sure || is_likely => RowGuess::Total,
            RowLabel::LikeSummary => RowGuess::NoSum,
            _ if is_sure => RowGuess::UnnamedTotal,
            RowLabel::LikeTeam if is_sum || is_likely => RowGuess::UnnamedTotal,
            RowLabel::LikeTeam if is_nearly_sum || self.equal > 0 => RowGuess::MayBeSummary,
            RowLabel::LikeTeam if name.is_empty() && is_statistic && has_several => RowGuess::Figures,
            RowLabel::MayBeFigures if is_statistic && has_several => RowGuess::Figures,
            RowLabel::MayBeFigures if self.is_all(self.small) && sums.has_large_scores() => RowGuess::Figures,
            // `Max` is a common name, and a single score often equals the best by chance.
            RowLabel::MayBeFigures if name == "Max" && !has_several => RowGuess::Scores,
            RowLabel::MayBeFigures if is_extreme || self.is_all(self.small) => RowGuess::MayBeSummary,
            _ if is_likely => RowGuess::MayBeSummary,
            _ => RowGuess::Scores,
        }
    }
}

impl Proposer {
    /// Looks at the records of one row. True if it added a rule, so that the row must be read again.
    pub(crate) fn review(
        &mut self,
        records: &[Record],
        audit: &Audit,
        input: &mut Input<'_>,
        layout: &mut Layout,
    ) -> bool {
        let rules = layout.rules.len();
        let mut block = None;
        for record in records {
            let Record::Row(row) = record else { continue };
            if matches!(row.holds, Holds::Header | Holds::Title) {
                self.rows.fewest_games = 0;
            }
            self.check_name(row);
            // A rule skips every row with the same label, so warn about each one that may be a bowler's.
            if matches!(row.holds, Holds::LeftOut)
                && row.columns.is_some()
                && self.rows.skipped.contains(&folded(row.label()))
                && self.kind_of(row, audit, input, layout) != RowGuess::Figures
            {
                self.report(&row.unit, Skip::LikeSummary(row.label().to_owned()).at(row.span()));
            }
            let Some(games) = row.games().filter(|games| games.game == GameKind::Bowling || row.columns.is_some())
            else {
                continue;
            };
            let label = row.label();
            if block.replace(row.block) == Some(row.block) || layout.row(label).is_some() {
                continue;
            }
            let role =
                self.role_of(row, games, audit, input, layout).or_else(|| self.role_of_unnamed(row, games, input));
            match role.filter(|_| layout.rules.len() < MOST_RULES) {
                Some(role) => layout.rules.push(Rule::Row(vec![QuotedText::new(label)], role)),
                None => self.count(row, label, games),
            }
        }
        layout.rules.len() > rules
    }

    /// Warns if a name is in one record and the scores in a later one. Records of JSON Lines do not inherit from each
    /// other.
    fn check_name(&mut self, row: &Row) {
        if row.unit.shape != Shape::Record {
            return;
        }
        match row.games() {
            Some(games) if std::mem::take(&mut self.rows.has_name_without_scores) && games.name.is_none() => {
                self.report(&row.unit, Skip::Names.at(row.span()));
            }
            None if matches!(row.holds, Holds::Skipped(_)) => {
                self.rows.has_name_without_scores |= row.unit.filled().any(|(_, cell)| is_persons_name(cell.text))
            }
            _ => {}
        }
    }

    fn kind_of(&self, row: &Row, audit: &Audit, input: &mut Input<'_>, layout: &Layout) -> RowGuess {
        let (name, options) = (row.label(), &*self.options);
        let has_names = row.place().is_some_and(|(block, _)| block.names().next().is_some());
        let needs_no_name = name.is_empty() && (!has_names || row.unit.shape == Shape::Record);
        let label = match if needs_no_name { RowLabel::Name } else { RowLabel::of(name) } {
            RowLabel::LikeTeam if self.rows.has_team_names && !name.is_empty() => RowLabel::Name,
            label => label,
        };
        let slots = row.games().into_iter().flat_map(|games| &games.slots);
        let figures = match (&row.columns, row.place()) {
            (Some(columns), Some((block, _))) => {
                BlockCells { unit: &row.unit, columns, block, layout, options }.figures()
            }
            _ => slots.map(|slot| Figure { position: None, span: slot.span }).collect(),
        };
        let none = Sums::default();
        let sums = audit.sums(row.block).unwrap_or(&none);
        let comparison = Comparison::of(row, &figures, label, sums, options.rules);
        match comparison.kind(name, label, self.rows.was_scored(name), sums) {
            RowGuess::UnnamedTotal | RowGuess::Figures if !comparison.is_too_high && comes_again(row, input) => {
                RowGuess::MayBeSummary
            }
            kind => kind,
        }
    }

    /// The role of a row, if it is not a bowler's row.
    fn role_of(
        &mut self,
        row: &Row,
        games: &Games,
        audit: &Audit,
        input: &mut Input<'_>,
        layout: &Layout,
    ) -> Option<RowRole> {
        let kind = games.is_on_trust().then(|| self.kind_of(row, audit, input, layout))?;
        let (name, span, label) = (row.label(), row.span(), row.label().to_owned());
        let (role, problem): (_, Problem) = match kind {
            RowGuess::Total => return Some(RowRole::Total),
            RowGuess::Figures if names_points(name) => return Some(RowRole::Points),
            RowGuess::Scores => (None, self.why_unlike_others(row, games)?),
            RowGuess::MayBeSummary => (None, SheetError::ScoresOrTotal { label, span }.into()),
            RowGuess::UnnamedTotal => (Some(RowRole::Total), Skip::UnnamedTotal.at(span)),
            RowGuess::NoSum => (Some(RowRole::Skipped), Skip::LikeSummary(label).at(span)),
            RowGuess::Figures => (Some(RowRole::Skipped), Skip::Figures.at(span)),
        };
        self.report(&row.unit, problem);
        if role == Some(RowRole::Skipped) && self.rows.skipped.len() < MOST_RULES {
            self.rows.skipped.insert(folded(name));
        }
        role
    }

    /// A warning if an unchecked score is unlike the others: it stands apart from them, or is much lower.
    fn why_unlike_others(&mut self, row: &Row, games: &Games) -> Option<Problem> {
        let state = &mut self.rows;
        let is_apart = row.unit.line > state.last_line + 1 && row.unit.shape != Shape::Record;
        let is_unlike = state.rows > 1 && state.fewest_games > 1 && games.slots.len() == 1;
        if is_apart && is_unlike && !state.was_scored(row.label()) {
            return Some(SheetError::StandsApart { label: row.label().to_owned(), span: row.span() }.into());
        }
        let is_typed = row.columns.is_some() && !row.is_in_table();
        let [first, others @ ..] = &games.slots[..] else { return None };
        let may_be_lane = is_typed && others.len() > 1 && !state.has_low_number;
        let score = first.judged.score().filter(|&score| may_be_lane && is_small(score))?;
        state.has_low_number = others.iter().all(|slot| slot.judged.score().is_some_and(|other| other > 3 * score));
        state.has_low_number.then(|| SheetError::LowNumber { score, span: first.span }.into())
    }

    /// Reports an empty name and stops it repeating the one above, unless later rows leave names out in the same way.
    fn role_of_unnamed(&mut self, row: &Row, games: &Games, input: &mut Input<'_>) -> Option<RowRole> {
        if !row.is_in_table() || !row.label().is_empty() || self.rows.was_scored("") || games.slots.is_empty() {
            return None;
        }
        let column = row.place()?.0.names().next().filter(|&column| !row.unit.repeats(column))?;
        let above = games.name.as_deref().filter(|_| row.unit.cell(column).is_empty())?;
        let rows: Vec<_> = input.sample().filter_map(Piece::as_unit).filter(|unit| !unit.is_one_cell()).collect();
        if rows.windows(2).any(|pair| !pair[0].cell(column).is_empty() && pair[1].cell(column).is_empty()) {
            return None;
        }
        self.report(&row.unit, SheetError::NoName { above: above.to_owned(), span: row.span() });
        Some(RowRole::Bowler)
    }

    fn count(&mut self, row: &Row, label: &str, games: &Games) {
        let state = &mut self.rows;
        if !state.was_scored(label) {
            state.scored.extend([label.into(), folded(label)]);
            state.has_team_names |= !label.is_empty() && RowLabel::of(label) == RowLabel::LikeTeam;
        }
        state.fewest_games =
            if state.rows == 0 { games.slots.len() } else { state.fewest_games.min(games.slots.len()) };
        (state.rows, state.last_line) = (state.rows + 1, row.unit.last_line);
    }
}

/// Whether the next row has the same name. A bowler's name may repeat, but a summary's label does not.
fn comes_again(row: &Row, input: &mut Input<'_>) -> bool {
    let column = row.place().and_then(|(block, _)| block.names().next()).filter(|_| !row.label().is_empty());
    column.zip(input.peek(0)).is_some_and(|(column, next)| next.cell(column).text == row.label())
}
