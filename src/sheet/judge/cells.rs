//! A row's cells by what its layout says they hold, and the entries in them.

use compact_str::CompactString;
use smallvec::SmallVec;

use super::board;
use super::entry::{self, About};
use super::splice::Splice;
use super::summary::{Naming, names_outcomes, names_points};
use super::verdict::{Entries, Figure, Judged};
use crate::bowling::{self, FRAMES, FrameCells};
use crate::diagnostic::{Problem, Severity};
use crate::sheet::absence::Unbowled;
use crate::sheet::cell;
use crate::sheet::entry::GameKind;
use crate::sheet::error::SheetError;
use crate::sheet::layout::{Basis, Body, Columns, FrameColumns, Layout, Role};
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

    pub(super) fn summary_name(&self) -> &'a str {
        summary_name(self.unit, self.layout)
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

    /// Whether it is a row of points by its name and its games together, as `W/L,W,L,W` is.
    pub(super) fn has_outcomes(&self) -> bool {
        let games = || self.layout.games_within(self.unit.width()).filter_map(|(_, column)| self.score(column));
        let has_letters = games().any(|cell| cell.text.chars().count() <= 5 && number(cell.text).is_none());
        let is_full = || games().count() > 1 && games().count() == self.layout.body_columns().len();
        let name = self.summary_name();
        let is_telling = || has_letters || (name.contains(['P', 'p']) && is_full());
        (has_letters && names_points(name)) || (is_telling() && names_outcomes(name))
    }

    /// The figures of a row of points: under the games, and anywhere else after its name.
    pub(super) fn points(&self) -> Vec<Figure> {
        let games: Vec<_> =
            self.layout.games_within(self.unit.width()).filter(|_| self.layout.lone_score().is_none()).collect();
        let after_name = self.unit.filled().skip_while(|(_, cell)| cell.text != self.summary_name()).skip(1);
        let is_context = |column| {
            [self.layout.date, self.layout.week, self.layout.team, self.layout.league.lane].contains(&Some(column))
        };
        let figure = |(column, cell): (usize, Slice<'_>)| Figure {
            game_column: games.iter().find(|&&(_, own)| own == column).map(|&(index, _)| index),
            span: cell.span(),
        };
        let is_remark = |figure: &Figure| {
            let text = self.unit.text().at(figure.span).text;
            figure.game_column.is_none() && text.len() > "lost".len() && text.starts_with(char::is_alphabetic)
        };
        after_name
            .filter(|&(column, _)| !is_context(column) && self.score(column).is_some())
            .map(figure)
            .filter(|figure| !is_remark(figure))
            .collect()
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
            Body::Frames(frames) => self.one(about, || self.frames(frames, about), &mut entries),
            Body::Entry(columns) => self.one(about, || self.entry(columns, about), &mut entries),
            Body::Spread(_) | Body::Tiles(_) | Body::Roster => {}
        }
        entries.handicap = self.layout.handicap.and_then(|column| self.score(column)).map(Slice::span);
        entries.problems.extend(self.unclear_absence());
        let has_scores_alone = self.has_empty_body() || matches!(self.layout.body, Body::Games(_));
        if has_scores_alone && entries.list.iter().all(|judged| !judged.is_complete && judged.unbowled.is_none()) {
            let needs_no_name = self.layout.name.iter().all(|&column| self.unit.repeats(column));
            entries.naming = if naming == Naming::Unnamed && needs_no_name { Naming::Plain } else { naming };
            entries.figures = self.figures();
        }
        self.add_row_problems(&mut entries);
        entries
    }

    /// The row's only entry, which `read` gives unless it is lost or was not bowled.
    fn one(&self, about: About<'a, '_>, read: impl FnOnce() -> Judged, entries: &mut Entries) {
        let judged = self.unreadable().or_else(|| self.lone_absence(about)).unwrap_or_else(read);
        let mut sum = Sum::default();
        sum.add(judged.pins(), judged.claimed);
        entries.list = vec![judged];
        self.check_row_totals(std::iter::empty(), sum, entries);
    }

    pub(super) fn claim(&self, column: usize) -> Option<Slice<'a>> {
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

    #[inline]
    pub(super) fn lost(&self, column: usize) -> Option<Problem> {
        let written = self.unit.cell(column);
        let stored = self.unit.stored(column);
        if stored == Stored::Uncomputed {
            return Some(SheetError::NoStoredValue { span: written.span() }.into());
        }
        let is_date = match self.layout.body {
            // Only a short cell can be told by its text.
            Body::Frames(_) => stored == Stored::Date || self.spells_date(written),
            Body::Entry(_) => stored == Stored::Date,
            _ => false,
        };
        is_date.then(|| SheetError::DateInCell { text: written.text.to_owned(), span: written.span() }.into())
    }

    fn spells_date(&self, frame: Slice<'_>) -> bool {
        let marks = || cell::marks(frame);
        frame.text.len() >= cell::SHORTEST_DATE
            && cell::is_mangled_date(marks().text)
            && !bowling::is_last_frame(marks(), self.options.rules)
    }

    fn frames(&self, columns: &FrameColumns, about: About<'a, '_>) -> Judged {
        let last_total = about.running_totals.and_then(|totals| totals[FRAMES - 1]);
        if let Some(score) = about.claims.first().copied().or(last_total).filter(|_| self.has_empty_body()) {
            return entry::on_trust(score, GameKind::Bowling, self.options);
        }
        let cells = frame_cells(self.unit, columns);
        entry::marks(bowling::read_cells(self.unit.text(), cells, self.options.rules, self.options.partial), about)
    }

    fn entry(&self, columns: &[usize], about: About<'a, '_>) -> Judged {
        if let Some(board) = self.layout.board {
            return self.on_board(columns, cell::value(self.unit.cell(board)), about);
        }
        let is_spare =
            |column: &usize| self.unit.cell(columns[0]).is_empty() && may_be_entry(self.unit.cell(*column).text);
        let written = self.unit.cell(columns[1..].iter().copied().find(is_spare).unwrap_or(columns[0]));
        let body =
            if self.layout.game == GameKind::Words { written } else { cell::value(written).unwrap_from(&[('[', ']')]) };
        entry::entry(body, about, self.layout.game, self.options)
    }

    /// The hands in `columns` play each other.
    fn on_board(&self, columns: &[usize], board: Slice<'a>, about: About<'a, '_>) -> Judged {
        let hands = columns.iter().map(|&column| (column, cell::value(self.unit.cell(column))));
        let hands: Vec<_> = hands.filter(|(_, hand)| !hand.is_empty()).collect();
        let mut splice = Splice::default();
        for (seat, &(column, hand)) in hands.iter().enumerate() {
            splice.push_link(if seat == 0 { "" } else { " vs " });
            if let Some(name) = self.layout.players.get(&column).filter(|_| hands.len() > 1) {
                splice.push_link(&format!("{name}: "));
            }
            splice.push("", hand);
        }
        board::on_board(splice, [board], about, self.options)
    }

    /// The row's one game, if it says that this was not bowled.
    fn lone_absence(&self, about: About<'a, '_>) -> Option<Judged> {
        let cells = || {
            self.body().filter_map(|column| Some(cell::value(self.unit.cell(column))).filter(|cell| !cell.is_empty()))
        };
        // In a frame's cell, `(8)` is a split and `v` a slip.
        let is_plain = |cell: Slice<'_>| cell.text.contains(char::is_alphabetic) || cell.text.len() > 4;
        let in_body = cells()
            .map(|cell| Some((self.unbowled(cell).filter(|_| is_plain(cell))?, cell)))
            .collect::<Option<Vec<_>>>()?;
        let claim = about.claims.first().copied();
        let absence = in_body.first().map(|(unbowled, _)| unbowled.absence).or_else(|| self.absence())?;
        let written = in_body.iter().find(|(unbowled, _)| unbowled.score.is_some()).map(|&(_, cell)| cell).or(claim);
        Some(match written {
            Some(score) => entry::on_trust(score, GameKind::Bowling, self.options).not_bowled(absence),
            None => Judged::unbowled(Unbowled { absence, score: None }, self.unit.span()),
        })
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
            [judged] if judged.is_rejected() && judged.game_column.is_none() => {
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
        let mut cells = FrameCells::new();
        for cell in frame.iter().filter(|&&column| column < unit.width()).map(|&column| unit.cell(column)) {
            cells.push(if frame.len() > 1 { cell::single(cell) } else { cell::marks(cell) });
        }
        cells
    })
}

/// The name or, in a row that has none, the word that stands first.
pub(crate) fn summary_name<'a>(row: &'a Unit, layout: &Layout) -> &'a str {
    let is_word = |column| layout.game == GameKind::Words && layout.is_in_body(column);
    let is_context = |column| [layout.date, layout.week].contains(&Some(column));
    let is_count = |column, cell: Slice<'_>| {
        (is_context(column) || Some(column) == layout.league.lane) && !cell.text.starts_with(char::is_alphabetic)
    };
    let named = layout.name.iter().map(|&column| (column, row.cell(column))).find(|(_, name)| !name.is_empty());
    let first = row.filled().find(|&(column, cell)| !(layout.team.is_some() && is_count(column, cell))).filter(
        |&(column, cell)| {
            !is_word(column)
                && cell.text.starts_with(char::is_alphabetic)
                && !(is_context(column) && cell.text.contains(|c: char| c.is_ascii_digit()))
        },
    );
    named.or(first).map_or("", |(_, name)| name.text)
}
