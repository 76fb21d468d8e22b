//! A row's cells by what its layout says they hold, and the entries in them.

use compact_str::CompactString;
use smallvec::SmallVec;

use super::entry::{self, About};
use super::summary::Naming;
use super::verdict::{Entries, Figure, Judged};
use crate::bowling::{self, FRAMES, FrameCells};
use crate::diagnostic::{Problem, Severity};
use crate::sheet::cell;
use crate::sheet::entry::GameKind;
use crate::sheet::error::SheetError;
use crate::sheet::layout::{Basis, Body, Columns, FrameColumns, Layout, Night, Role};
use crate::sheet::likeness::may_be_entry;
use crate::sheet::options::Options;
use crate::sheet::sum::Sum;
use crate::sheet::unit::{Stored, Unit};
use crate::syntax::{Slice, number};

#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub(super) unit: &'a Unit,
    pub(super) layout: &'a Layout,
    pub(super) options: &'a Options,
}

impl<'a> Cells<'a> {
    /// The name as it is written in this row.
    pub(super) fn name(&self) -> Option<CompactString> {
        let mut parts = self
            .layout
            .name
            .iter()
            .map(|&column| self.unit.cell(column).text)
            .filter(|part| !part.is_empty() && !cell::is_ditto(part));
        let first = CompactString::new(parts.next()?);
        Some(parts.fold(first, |name, part| name + " " + part))
    }

    /// The name or, in a row that has none, the word that stands first.
    pub(super) fn summary_name(&self) -> &'a str {
        let is_word = |column| self.layout.game == GameKind::Words && self.layout.is_in_body(column);
        let is_context = |column| [self.layout.date, self.layout.week].contains(&Some(column));
        let named =
            self.layout.name.iter().map(|&column| (column, self.unit.cell(column))).find(|(_, name)| !name.is_empty());
        let first = self.unit.filled().next().filter(|&(column, cell)| {
            !is_word(column)
                && cell.text.starts_with(char::is_alphabetic)
                && !(is_context(column) && cell.text.contains(|c: char| c.is_ascii_digit()))
        });
        named.or(first).map_or("", |(_, name)| name.text)
    }

    fn body(&self) -> impl Iterator<Item = usize> {
        self.layout.body_within(self.unit.width()).iter().copied()
    }

    pub(super) fn score(&self, column: usize) -> Option<Slice<'a>> {
        Some(cell::score(self.unit.cell(column))).filter(|score| !score.is_empty())
    }

    pub(super) fn has_empty_body(&self) -> bool {
        self.body().all(|column| match (&self.layout.body, self.layout.game) {
            (Body::Games(_), _) => self.score(column).is_none(),
            (_, GameKind::Words | GameKind::Table) => self.unit.cell(column).is_empty(),
            _ => cell::value(self.unit.cell(column)).is_empty(),
        })
    }

    /// Whether it has no marks, cards or word, so that it may be a summary.
    pub(super) fn has_only_numbers(&self) -> bool {
        let is_figure = |cell: Slice<'_>| {
            // An average has any number of places, and a mistyped total is still one.
            let whole = cell.text.split('.').next().unwrap_or_default();
            whole.starts_with(|c: char| c.is_ascii_digit()) && !whole.contains(['X', '/', '-']) && !may_be_entry(whole)
        };
        let is_number = |column: usize| {
            let holds_name = column == 0 && self.layout.name.is_empty() && self.layout.game != GameKind::Words;
            holds_name || self.unit.stored(column) == Stored::Uncomputed || self.score(column).is_none_or(is_figure)
        };
        self.body().all(is_number)
    }

    /// The numbers of a row that sums up others.
    pub(super) fn figures(&self) -> Vec<Figure> {
        // With no column for scores, the total stands wherever there is a number.
        let is_pair = !matches!(self.layout.body, Body::Games(_)) && self.unit.filled().count() == 2;
        let anywhere = self.unit.filled().nth(1).filter(|_| is_pair).map(|(column, _)| column);
        let overall = self.layout.score.or(anywhere).map(|column| (None, column));
        let games = self.layout.games_within(self.unit.width()).map(|(index, column)| (Some(index), column));
        let is_name = |column: usize| column == 0 && self.unit.cell(column).text == self.summary_name();
        let figure = |(game_column, column)| Some(Figure { game_column, span: self.score(column)?.span() });
        games.chain(overall).filter(|&(_, column)| !is_name(column)).filter_map(figure).collect()
    }

    pub(super) fn entries(&self, naming: Naming) -> Entries {
        let name = self.name();
        let mut entries = Entries::new(self.layout.game, name.as_deref());
        let claims: SmallVec<[Slice<'a>; 2]> = self.layout.claims().filter_map(|column| self.claim(column)).collect();
        let running_totals = self.running_totals();
        let about = About {
            name: name.as_deref(),
            claims: &claims,
            running_totals: Some(&running_totals),
            groups: &self.unit.groups,
        };
        match &self.layout.body {
            Body::Games(games) => {
                entries.shares_row = games.len() > 1;
                self.games(about, &mut entries);
            }
            Body::Frames(frames) => entries.list.push(self.unreadable().unwrap_or_else(|| self.frames(frames, about))),
            Body::Entry(columns) => entries.list.push(self.unreadable().unwrap_or_else(|| self.entry(columns, about))),
            Body::Spread(_) | Body::Tiles(_) => {}
        }
        let has_scores_alone = self.has_empty_body() || matches!(self.layout.body, Body::Games(_));
        if has_scores_alone && entries.list.iter().all(|judged| !judged.is_complete) {
            let needs_no_name = self.layout.name.iter().all(|&column| self.unit.repeats(column));
            entries.naming = if naming == Naming::Unnamed && needs_no_name { Naming::Plain } else { naming };
            entries.figures = self.figures();
        }
        self.add_row_problems(&mut entries);
        entries
    }

    fn claim(&self, column: usize) -> Option<Slice<'a>> {
        let written = self.score(column).or_else(|| self.below(column));
        written.filter(|_| self.unit.stored(column) != Stored::Uncomputed)
    }

    fn below(&self, column: usize) -> Option<Slice<'a>> {
        Some(cell::score(self.unit.below(column))).filter(|total| !total.is_empty())
    }

    fn running_totals(&self) -> [Option<Slice<'a>>; FRAMES] {
        let under_marks = |index: usize| match &self.layout.body {
            Body::Frames(frames) if self.unit.has_second_row() => {
                frames[index].iter().find_map(|&column| self.below(column))
            }
            _ => None,
        };
        std::array::from_fn(|index| {
            self.layout.running_totals[index].and_then(|column| self.claim(column)).or_else(|| under_marks(index))
        })
    }

    /// The rejection of an entry that a spreadsheet has lost.
    fn unreadable(&self) -> Option<Judged> {
        let problems: Vec<_> = self.body().filter_map(|column| self.lost(column)).collect();
        (!problems.is_empty()).then(|| Judged::rejected(problems))
    }

    fn lost(&self, column: usize) -> Option<Problem> {
        let written = self.unit.cell(column);
        let stored = self.unit.stored(column);
        if stored == Stored::Uncomputed {
            return Some(SheetError::NoStoredValue { span: written.span() }.into());
        }
        let is_date = match self.layout.body {
            // Only a short cell can be told by its text.
            Body::Frames(_) => stored == Stored::Date || cell::is_mangled_date(cell::marks(written).text),
            Body::Entry(_) => stored == Stored::Date,
            _ => false,
        };
        is_date.then(|| SheetError::DateInCell { text: written.text.to_owned(), span: written.span() }.into())
    }

    fn frames(&self, columns: &FrameColumns, about: About<'a, '_>) -> Judged {
        let last_total = about.running_totals.and_then(|totals| totals[FRAMES - 1]);
        if let Some(score) = about.claims.first().copied().or(last_total).filter(|_| self.has_empty_body()) {
            return entry::on_trust(score, GameKind::Bowling, self.options);
        }
        let cells = frame_cells(self.unit, columns);
        entry::marks(bowling::read_cells(self.unit.text(), &cells, self.options.rules, self.options.partial), about)
    }

    fn entry(&self, columns: &[usize], about: About<'a, '_>) -> Judged {
        let is_spare =
            |column: &usize| self.unit.cell(columns[0]).is_empty() && may_be_entry(self.unit.cell(*column).text);
        let written = self.unit.cell(columns[1..].iter().copied().find(is_spare).unwrap_or(columns[0]));
        let body =
            if self.layout.game == GameKind::Words { written } else { cell::value(written).unwrap_from(&[('[', ']')]) };
        entry::entry(body, about, self.layout.game, self.options)
    }

    /// Each game of the row, and then the claims about their sum.
    fn games(&self, about: About<'a, '_>, entries: &mut Entries) {
        let mut sum = Sum::default();
        let mut nights: Vec<(&Night, Sum)> = Vec::new();
        let unclaimed = About { claims: &[], running_totals: None, ..about };
        for (index, column) in self.layout.games_within(self.unit.width()) {
            let Some(written) = self.score(column) else { continue };
            let is_entry = matches!(self.layout.columns[column].role, Role::Entry(..)) || may_be_entry(written.text);
            let judged = match self.lost(column) {
                Some(problem) => Judged::rejected(vec![problem]),
                None if is_entry => entry::entry(written, unclaimed, self.layout.game, self.options),
                None => entry::on_trust(written, self.layout.game, self.options),
            };
            sum.add(judged.score(), None);
            if let Some(night) = &self.layout.columns[column].night {
                if nights.last().is_none_or(|(last, _)| *last != night) {
                    nights.push((night, Sum::default()));
                }
                nights.last_mut().into_iter().for_each(|(_, sum)| sum.add(judged.score(), None));
            }
            entries.list.push(Judged { game_column: Some(index), ..judged });
        }
        let handicap = |night: Option<&Night>| {
            let own = night.and_then(|night| self.layout.night_handicaps.get(night).copied());
            number(self.score(own.or(self.layout.handicap)?)?.text)
        };
        let mut handicaps = [0_u64; 2];
        for (night, sum) in nights {
            let total = self.layout.night_totals.get(night).and_then(|&column| self.claim(column));
            let pins = handicap(Some(night)).unwrap_or(0);
            entries.problems.extend(total.and_then(|total| sum.check_with_handicap(total, Some(pins))));
            handicaps =
                [handicaps[0].saturating_add(pins), handicaps[1].saturating_add(pins.saturating_mul(sum.entries()))];
        }
        let check = |&total| match self.layout.night_handicaps.is_empty() {
            true => sum.check_with_handicap(total, handicap(None)),
            false => sum.check(total, &handicaps),
        };
        // A slip in one night shows again in the sum of all.
        if entries.problems.is_empty() {
            entries.problems.extend(about.claims.iter().find_map(check));
        }
    }

    fn add_row_problems(&self, entries: &mut Entries) {
        // A claim that only its values showed to be one may be something else.
        let is_guess = |column: &usize| {
            self.layout.columns[*column].role == Role::Claim && self.layout.columns[*column].basis == Basis::Values
        };
        for guess in
            self.layout.other_claims.iter().copied().filter(is_guess).map(|column| self.unit.cell(column).span())
        {
            let all = entries.list.iter_mut().flat_map(|judged| &mut judged.problems).chain(&mut entries.problems);
            for problem in all.filter(|problem| problem.labels.first().is_some_and(|label| guess.contains(label.span)))
            {
                problem.severity = Severity::Warning;
                problem.fix = None;
            }
        }
        let Some(long_row) = self.long_row() else { return };
        match &mut entries.list[..] {
            // The cells have shifted, and what else looks wrong only follows from that.
            [judged] if judged.scored.is_none() && judged.game_column.is_none() => {
                judged.problems = vec![long_row.with_severity(Severity::Error)]
            }
            [first, ..] => first.problems.push(long_row),
            [] => entries.problems.push(long_row),
        }
    }

    /// A warning for cells past the header, which an unquoted delimiter leaves there.
    pub(super) fn long_row(&self) -> Option<Problem> {
        let headers = self.layout.columns.len();
        let is_extra = |&column: &usize| !self.unit.cell(column).is_empty() && !self.layout.is_in_body(column);
        let extra = (headers..self.unit.width()).find(is_extra)?;
        let error = SheetError::LongRow {
            found: self.unit.filled().last()?.0 + 1,
            headers,
            span: self.unit.cell(extra).span(),
        };
        (!matches!(self.options.columns, Some(Columns::InOrder(_)))).then(|| error.into())
    }
}

pub(super) fn frame_cells<'a>(unit: &'a Unit, columns: &FrameColumns) -> [FrameCells<'a>; FRAMES] {
    std::array::from_fn(|index| {
        let frame = &columns[index];
        let undone = if frame.len() > 1 { cell::single } else { cell::marks };
        frame.iter().filter(|&&column| column < unit.width()).map(|&column| undone(unit.cell(column))).collect()
    })
}
