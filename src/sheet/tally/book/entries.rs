//! Books the verdicts that hold entries, or parts of them.

use std::sync::Arc;

use compact_str::CompactString;

use super::Tally;
use super::totals::{Suspect, SuspectGame};
use crate::diagnostic::{Finding, Problem};
use crate::sheet::entry::{Context, Entry, Fields, Item, Provenance};
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::judge::{Entries, GamePart, Judged, names_points};
use crate::sheet::tally::carry::composed;
use crate::sheet::tally::fate::Fate;
use crate::sheet::tally::kind::{RowKind, kind_of};
use crate::sheet::tally::spread::OpenGame;
use crate::sheet::tally::sums::OwnHandicap;
use crate::sheet::unit::{Stored, Unit};
use crate::syntax::number;

/// What the entries of one row have in common.
pub(super) struct Shared {
    pub(super) label: Option<CompactString>,
    fields: Option<Arc<Fields>>,
    pub(super) context: Option<Arc<Context>>,
}

impl Tally {
    pub(super) fn add_entries(&mut self, unit: &Unit, entries: &mut Entries) -> Fate {
        let kind = kind_of(unit, entries, &self.sums, self.options.rules);
        let span = unit.span();
        if kind == RowKind::Figures && entries.label.as_deref().is_some_and(names_points) {
            return self.add_points(unit, &entries.figures);
        }
        match kind {
            RowKind::Scores | RowKind::Total => {}
            RowKind::MayBeSummary => self.remark(unit, SheetError::ScoresOrTotal { span }),
            RowKind::UnnamedTotal => self.remark(unit, Skip::UnnamedTotal.at(span)),
            RowKind::NoSum => self.remark(unit, Skip::LikeTotal.at(span)),
            RowKind::Figures => self.remark(unit, Skip::Figures.at(span)),
        }
        match kind {
            RowKind::Scores | RowKind::MayBeSummary => self.add_scores(unit, entries),
            RowKind::Total | RowKind::UnnamedTotal => self.add_totals(unit, &entries.figures),
            RowKind::NoSum | RowKind::Figures => Fate::Skipped,
        }
    }

    /// Takes in what a row says beside its entries, and gives what they all share. A line has its own `label`.
    fn add_row(&mut self, row: &Unit, label: Option<CompactString>) -> Shared {
        let plan = self.plan.clone();
        let Some(layout) = plan.layout().filter(|_| row.width() > 0) else {
            self.carry.enter_block(None);
            return Shared { label: label.map(composed), fields: None, context: self.carry.context() };
        };
        self.carry.add_row(row, layout);
        let mut others =
            layout.claims().chain(layout.name.iter().copied()).chain(layout.running_totals.into_iter().flatten());
        let uncomputed = others.find(|&column| row.stored(column) == Stored::Uncomputed);
        self.add_uncomputed(row, uncomputed.map(|column| row.cell(column).span()));
        Shared {
            label: self.carry.name(layout).or_else(|| plan.label.clone()).map(composed),
            fields: if self.options.without_fields { None } else { self.carry.fields(row, layout) },
            context: self.carry.context(),
        }
    }

    fn add_scores(&mut self, unit: &Unit, entries: &mut Entries) -> Fate {
        if let Some(stamp) = entries.stamp {
            self.carry.add_stamp(unit.text().at(stamp).text);
        }
        let shared = self.add_row(unit, entries.label.take());
        let fate = fate_of(&entries.list);
        self.yield_entries(unit, entries, shared);
        fate
    }

    pub(super) fn add_part(&mut self, row: &Unit, part: &GamePart) -> Fate {
        let Shared { label, fields, context } = self.add_row(row, part.name.clone());
        let closed = self.open_games.add(row, part, OpenGame::new(label, context, fields), &self.options);
        closed.into_iter().for_each(|game| self.add_spread(game));
        Fate::Scored
    }

    pub(super) fn close_games(&mut self) {
        self.open_games.close_all().into_iter().for_each(|game| self.add_spread(game));
    }

    fn add_spread(&mut self, OpenGame { name, spread, context, fields, .. }: OpenGame) {
        let mut entries = spread.judge(name.as_deref(), &self.options);
        self.yield_entries(&spread.unit, &mut entries, Shared { label: name, fields, context });
    }

    pub(super) fn add_member(&mut self, row: &Unit) -> Fate {
        self.has_summary = true;
        if let Some(name) = self.add_row(row, None).label {
            self.tell(|clerk, tally| clerk.open_member(tally, row, name));
        }
        Fate::Skipped
    }

    fn yield_entries(&mut self, unit: &Unit, entries: &mut Entries, mut shared: Shared) {
        let plan = self.plan.clone();
        let file = self.file.clone();
        let locate = unit.locator(&plan.headers, &file);
        self.has_content |= !entries.list.is_empty();
        let handicap = OwnHandicap {
            pins: entries.handicap.and_then(|span| number(unit.text().at(span).text)),
            excess: entries.excess,
        };
        let mut suspects = Vec::new();
        let mut last_night = None;
        for judged in std::mem::take(&mut entries.list).iter_mut().filter(|judged| !judged.is_illegal_as_claimed) {
            // Each night across the page is as a row of its own.
            let night = plan.layout().and_then(|layout| layout.night_of(judged.game_column?));
            if last_night.replace(night) != Some(night) {
                if let Some(night) = night {
                    self.carry.add_night(night);
                    shared.context = self.carry.context();
                }
                self.rows += 1;
                self.tell(|clerk, tally| clerk.open_games(tally, unit, entries, &shared, night));
            }
            self.sums.add(judged, handicap);
            self.tell(|clerk, tally| clerk.add_game(tally, unit, entries, judged));
            let suspect = judged.span.zip(judged.pins()).filter(|_| entries.excess.total != 0);
            let game_column = judged.game_column;
            let entry = self.yield_entry(judged, unit, entries, &shared, &locate);
            suspects.extend(suspect.map(|(span, score)| SuspectGame { game_column, score, span, entry }));
            self.tell(|clerk, tally| clerk.close(tally));
        }
        self.sums.add_row(entries.naming, handicap);
        if !suspects.is_empty() && entries.problems.len() == 1 {
            let finding = self.items.len();
            let columns = plan.layout().into_iter().flat_map(|layout| layout.games_within(unit.width()));
            let empty = columns.filter(|&(_, column)| unit.cell(column).is_empty());
            suspects.extend(empty.map(|(game, column)| SuspectGame {
                game_column: Some(game),
                score: 0,
                span: unit.cell(column).span(),
                entry: None,
            }));
            self.suspects.push(Suspect {
                row: unit.clone(),
                plan: plan.clone(),
                excess: entries.excess.total,
                games: suspects,
                finding,
            });
        }
        self.add_findings(std::mem::take(&mut entries.problems), &locate);
        if last_night.is_some() {
            self.tell(|clerk, tally| clerk.close(tally));
        }
    }

    /// Yields a game's findings, and then its entry. Gives the place of that among the items, unless it was not bowled.
    fn yield_entry(
        &mut self,
        judged: &mut Judged,
        unit: &Unit,
        entries: &Entries,
        shared: &Shared,
        locate: impl Fn(Problem) -> Finding,
    ) -> Option<usize> {
        if self.options.leaves_claims {
            judged.leave_claims();
        }
        let has_error = judged.errors() > 0;
        let claim = judged.claim.filter(|_| !self.options.without_fields);
        self.add_findings(std::mem::take(&mut judged.problems), locate);
        if judged.unbowled.is_some() {
            return None;
        }
        self.push(match judged.scored.take() {
            None => Item::Rejected,
            Some(scored) => Item::Entry(Entry {
                line: unit.line,
                game: entries.game,
                score: judged.score().unwrap_or_default(),
                has_error,
                label: shared.label.clone(),
                scored,
                fields: shared.fields.clone(),
                provenance: claim.map(|claim| Provenance::of_claim(unit.text().at(claim).text)),
                context: shared.context.clone(),
                shared_row: entries.shares_row.then_some(self.rows),
            }),
        });
        Some(self.items.len() - 1)
    }
}

fn fate_of(entries: &[Judged]) -> Fate {
    if entries.iter().all(|judged| judged.is_illegal_as_claimed || judged.unbowled.is_some()) {
        Fate::Checked
    } else if !entries.iter().any(Judged::is_rejected) {
        Fate::Scored
    } else {
        Fate::Rejected
    }
}
