//! A line outside any table: an entry, typed scores, a ball, or a table to convert.

use std::rc::Rc;

use super::RowReader;
use super::carry::composed;
use super::columns::Columns;
use super::label::SummaryKind;
use super::label::{self, RowKind};
use super::record::{Figure, Games, Holds, Record, Row, Slot};
use super::row::BlockRow;
use super::uses::{AroundHeader, ColumnUse, Keys};
use crate::bowling;
use crate::diagnostic::Problem;
use crate::letters::{self, TableEvaluation};
use crate::sheet::audit::Sum;
use crate::sheet::cell::{
    Heading, RowLabel, Unbowled, bowler_of_line, is_date, is_played, is_small, may_be_entry, names_nobody,
};
use crate::sheet::entry::GameKind;
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::formats::{Input, Shape, Unit};
use crate::sheet::layout::{Key, Layout, LineKind, Role, Rule, Tail};
use crate::sheet::line::board::{ShowdownLine, is_board};
use crate::sheet::line::typed::{self, TypedScores};
use crate::sheet::line::{self, Judged, Labelled, Line, LineContent, LineParts, conversion};
use crate::syntax::{Slice, Span, number};

/// The most lines in one showdown. A deck has cards for only a board and 23 players.
const MOST_SHOWDOWN_LINES: usize = 30;
/// The roles of the first columns when a line of typed scores becomes a row. The scores come after these.
const TYPED: [Role; 6] =
    [Role::Key(Key::Bowler), Role::Key(Key::Date), Role::Status, Role::Handicap, Role::Total, Role::Claim];

impl RowReader {
    fn lines(&self, layout: &Layout) -> Option<LineKind> {
        layout.lines(self.section.name.as_deref())
    }

    pub(super) fn outside_table(
        &mut self,
        unit: &Rc<Unit>,
        input: &mut Input<'_>,
        layout: &Layout,
        out: &mut Vec<Record>,
    ) {
        let Some(lines) = self.lines(layout) else { return self.uncovered(unit, layout, out) };
        if layout.rules.contains(&Rule::NamedLines)
            && let Some(name) = bowler_of_line(unit.text().trim().text)
        {
            self.carries[0].titled_name = Some(name.into());
            return out.push(Record::Row(Row::new(&self.file, unit, Holds::Header)));
        }
        let parsed = matches!(lines, LineKind::Scores(_) | LineKind::Balls).then(|| line::parse(unit.text()));
        match (lines, parsed) {
            (LineKind::Conversions, _) => return self.conversion(unit, out),
            (LineKind::Balls, Some(Line::Entry(parts))) if let Some((name, ball)) = typed::ball(&parts) => {
                let roles = [Role::Key(Key::Bowler), Role::Key(Key::Ball), Role::Entry(GameKind::Bowling)];
                return self.as_row(unit, &[name, None, Some(ball)], roles.into_iter(), layout, out);
            }
            (LineKind::Scores(tail), Some(Line::Entry(parts))) if let Some(scores) = typed::likely_scores(&parts) => {
                let scores = TypedScores { date: scores.date.or(parts.stamp), ..scores };
                self.typed_scores(unit, scores, tail, layout, out);
                let missing = parts.open_link.map(|link| SheetError::MissingClaim { span: link.span() });
                return out.extend(missing.map(|missing| Record::Finding(unit.locate(missing, &[], &self.file))));
            }
            (LineKind::Scores(tail), Some(Line::Total(total))) if let Some(scores) = column_totals(unit, total) => {
                return self.typed_scores(unit, scores, tail, layout, out);
            }
            _ => {}
        }
        let content = line::text_line(unit.text(), lines.game(), &self.options);
        if lines.game() == GameKind::Poker
            && let Some(showdown) = self.showdown_from(unit, &content, input)
        {
            let content = line::text_line(showdown.text(), GameKind::Poker, &self.options);
            return out.push(Record::Row(self.line(&Rc::new(showdown), content, GameKind::Poker, layout)));
        }
        let may_be_absent = lines.game() == GameKind::Bowling
            && !matches!(&content, LineContent::Entry(entry) if entry.judged.is_complete);
        match may_be_absent.then(|| absentee(unit)).flatten() {
            Some(scores) => self.typed_scores(unit, scores, Tail::Nothing, layout, out),
            None => out.push(Record::Row(self.line(unit, content, lines.game(), layout))),
        }
    }

    /// Reads a row that the layout does not cover. It may still be a title.
    pub(super) fn uncovered(&mut self, unit: &Rc<Unit>, layout: &Layout, out: &mut Vec<Record>) {
        let holds = match line::text_line(unit.text(), GameKind::Bowling, &self.options) {
            LineContent::Comment => Holds::Comment,
            LineContent::Markup => Holds::Markup,
            _ if label::is_left_out(unit, layout) => Holds::LeftOut,
            LineContent::Skipped(skip) if !unit.is_row() => Holds::Uncovered(skip),
            LineContent::Entry(_) if !unit.is_row() => Holds::Uncovered(Skip::LikeEntry),
            _ if Heading::read(unit.text().text).lane.is_some()
                && !unit.filled().any(|(_, cell)| is_played(cell.text, self.options.rules)) =>
            {
                Holds::Uncovered(Skip::AboveHeader(1))
            }
            _ if is_like_data(unit, self.options.rules) => Holds::Uncovered(Skip::EntryAboveHeader),
            _ => Holds::Uncovered(Skip::AboveHeader(1)),
        };
        match holds {
            Holds::Comment => self.add_comment(unit, layout),
            Holds::Uncovered(_) => self.add_title(unit),
            _ => {}
        }
        let mut row = Row::new(&self.file, unit, holds);
        row.context = self.carries[0].context();
        out.push(Record::Row(row));
    }

    /// The record of a line, or of a list's item.
    fn line(&mut self, unit: &Rc<Unit>, content: LineContent, game: GameKind, layout: &Layout) -> Box<Row> {
        let prose_above = std::mem::take(&mut self.prose_above);
        let is_stray = |entry: &Labelled| {
            entry.judged.is_rejected()
                && unit.shape == Shape::Line
                && line::is_stray_word(unit.text().trim().text, prose_above)
        };
        let holds = match content {
            LineContent::Comment => Holds::Comment,
            LineContent::Markup => Holds::Markup,
            LineContent::Total(span) => Holds::Summary(SummaryKind::Totals, vec![Figure { position: None, span }]),
            LineContent::Skipped(_) if label::is_left_out(unit, layout) => Holds::LeftOut,
            LineContent::Skipped(Skip::Title) => Holds::Title,
            LineContent::Skipped(skip) => Holds::Skipped(skip),
            LineContent::Entry(entry) if entry.judged.is_rejected() && label::is_left_out(unit, layout) => {
                Holds::LeftOut
            }
            // `JS` or `220` is a mistake if it is among entries, but prose if it is among prose.
            LineContent::Entry(entry) if is_stray(&entry) => Holds::Skipped(Skip::Prose(1)),
            LineContent::Entry(entry) => self.entry(unit, entry, game, layout),
        };
        match holds {
            Holds::Comment => self.add_comment(unit, layout),
            Holds::Title => self.add_title(unit),
            _ => {}
        }
        match holds {
            Holds::Skipped(Skip::Prose(_)) | Holds::Title => self.prose_above = prose_above + 1,
            Holds::Comment | Holds::Markup => self.prose_above = prose_above,
            _ => {}
        }
        let mut row = Row::new(&self.file, unit, holds);
        row.context = self.carries[0].context();
        row
    }

    fn entry(&mut self, unit: &Unit, entry: Labelled, game: GameKind, layout: &Layout) -> Holds {
        let Labelled { label, stamp, judged } = entry;
        let on_trust = judged.span.filter(|_| judged.unbowled.is_none());
        let kind = label.as_deref().and_then(|label| {
            label::stated(label, layout)
                .or_else(|| (!judged.is_complete || on_trust.is_some()).then(|| label::known(label)))
        });
        match (kind, on_trust) {
            (Some(RowKind::LeftOut), _) => return Holds::LeftOut,
            (Some(RowKind::Figures), _) => return Holds::Skipped(Skip::Figures),
            (Some(RowKind::Summary(summary)), Some(span)) => {
                return Holds::Summary(summary, vec![Figure { position: None, span }]);
            }
            _ => {}
        }
        if unit.shape != Shape::Record {
            self.carries[0].enter(AroundHeader { titles: &self.titles, ..AroundHeader::default() }, None);
        }
        self.has_rows_below = true;
        stamp.into_iter().for_each(|stamp| self.carries[0].add_stamp(unit.text().at(stamp).text));
        let label = label.filter(|label| !self.is_under_name(label)).or_else(|| self.carries[0].titled_name.clone());
        Holds::Games(Games::new(game, label.map(composed), vec![Slot::lone(judged, unit)]))
    }

    /// Whether the name in the title above replaces a label such as `Week 2`. If so, the label's night is stored.
    fn is_under_name(&mut self, label: &str) -> bool {
        let gives_way = self.carries[0].titled_name.is_some() && names_nobody(label);
        if gives_way {
            self.carries[0].add_night(Heading::read(label));
        }
        gives_way
    }

    /// Reads a row whose `column` holds a whole line. A name in that line takes priority over the row's name.
    pub(super) fn item(&mut self, at: &BlockRow<'_>, column: usize, out: &mut Vec<Record>) {
        let BlockRow { ref cells, unit, columns, .. } = *at;
        let game = self.lines(cells.layout).map_or(columns.game, LineKind::game);
        let content = line::item(unit.cell(column), &unit.groups, game, &self.options);
        let mut row = self.line(unit, content, game, cells.layout);
        row.columns = Some(columns.clone());
        if let Holds::Games(games) = &mut row.holds {
            let (name, context) = self.carries[0].of_group(unit, None);
            (games.name, row.context) = (games.name.take().or(name), context);
            games.fields = self.carries[0].fields(cells);
        }
        out.push(Record::Row(row));
    }

    fn conversion(&mut self, unit: &Rc<Unit>, out: &mut Vec<Record>) {
        let text = unit.text().trim();
        if conversion::is_comment(text.text) || conversion::is_header(text.text) {
            let holds = if conversion::is_comment(text.text) { Holds::Comment } else { Holds::Header };
            return out.push(Record::Row(Row::new(&self.file, unit, holds)));
        }
        let evaluation = conversion::evaluate(text, &self.options);
        let is_table = evaluation.is_table();
        let TableEvaluation { table, problems } = evaluation;
        let mut row = Row::new(&self.file, unit, Holds::Part);
        row.problems = problems;
        out.push(Record::Row(row));
        out.extend(is_table.then_some(Record::Table(table)));
    }

    fn typed_scores(
        &mut self,
        unit: &Rc<Unit>,
        mut typed: TypedScores<'_>,
        tail: Tail,
        layout: &Layout,
        out: &mut Vec<Record>,
    ) {
        let mut name = typed.name.and_then(line::bare_name).map(without_average);
        name.take_if(|name| self.is_under_name(name.text));
        // In a list, a date may be written in place of a name.
        typed.date = name.take_if(|name| is_date(name.text)).or(typed.date);
        let kind = name.map_or(RowKind::Bowler, |name| {
            label::stated(name.text, layout).unwrap_or_else(|| label::known(name.text))
        });
        if let Some(word) = typed.word_among_scores().filter(|_| kind != RowKind::LeftOut) {
            let judged = Judged::rejected(vec![SheetError::TwoEntries { span: word.span() }.into()]);
            let games = Games::new(GameKind::Bowling, None, vec![Slot::lone(judged, unit)]);
            return out.push(Record::Row(Row::new(&self.file, unit, Holds::Games(games))));
        }
        let doubt = match kind {
            // With a saved layout there is no warning, because the layout says what the last numbers are.
            RowKind::Bowler => split_off_tail(&mut typed, tail).filter(|_| self.options.layout.is_none()),
            // A line of totals need not have the averages or the handicaps that the lines above it end in.
            RowKind::Summary(SummaryKind::Totals) => {
                let has_tail = typed.total.is_none() && tail.ends(&typed.numbers(), self.options.rules) == Some(true);
                let shorter = if matches!(tail, Tail::Nothing | Tail::Average) { Tail::Nothing } else { Tail::Total };
                split_off_tail(&mut typed, if has_tail { tail } else { shorter }).and(None)
            }
            _ => None,
        };
        let is_too_high = |last: &Slice<'_>| {
            number(last.text).is_some_and(|last| !bowling::is_possible_score(last, self.options.rules))
        };
        if kind == RowKind::Bowler && typed.scores.len() > 2 && typed.scores.last().is_some_and(is_too_high) {
            split_off_tail(&mut typed, Tail::Total);
        }
        // A short line may end in its total alone.
        let ends_in_total = || Tail::Total.ends(&typed.numbers(), self.options.rules) == Some(true);
        if kind == RowKind::Bowler && tail.length() > 1 && ends_in_total() {
            split_off_tail(&mut typed, Tail::Total);
        }
        // A summary's only figure covers all the games.
        if matches!(kind, RowKind::Summary(_)) && typed.scores.len() == 1 && typed.total.is_none() {
            typed.total = typed.scores.pop();
        }
        let sum = Sum::of_scores(typed.numbers());
        let other =
            typed.other_totals.iter().find(|total| !number(total.text).is_some_and(|average| sum.has_average(average)));
        let mut cells = vec![name, typed.date, typed.status, typed.handicap, typed.total, other.copied()];
        cells.extend(typed.scores.iter().copied().map(Some).chain(typed.scores.is_empty().then_some(None)));
        let start = out.len();
        self.as_row(unit, &cells, TYPED.into_iter().chain(std::iter::repeat(Role::Score)), layout, out);
        if let (Some(doubt), Some(Record::Row(row))) = (doubt, out.get(start)) {
            let finding = unit.locate(doubt, &[], &row.file);
            out.push(Record::Finding(finding));
        }
    }

    /// Reads some parts of a line as the cells of a row, whose columns have these `roles`.
    fn as_row(
        &mut self,
        line: &Unit,
        cells: &[Option<Slice<'_>>],
        roles: impl Iterator<Item = Role>,
        layout: &Layout,
        out: &mut Vec<Record>,
    ) {
        let nowhere = cells.iter().flatten().last().map_or(0, |last| last.span().start());
        let row = Rc::new(line.excerpt(cells.iter().map(|cell| cell.map_or(Span::new(nowhere, nowhere), Slice::span))));
        if self.typed.as_ref().is_none_or(|columns| columns.uses.len() != cells.len()) {
            let uses = roles.take(cells.len()).enumerate().map(|(column, role)| ColumnUse {
                column,
                role,
                keys: Keys::default(),
            });
            self.typed = Columns::new(None, Vec::new(), uses.collect(), None).ok().map(Rc::new);
        }
        self.prose_above = 0;
        if let Some(columns) = self.typed.clone() {
            self.blocks(&row, &columns, layout, out);
        }
    }

    /// The showdown over several lines that starts with `first`, unless its `content` is an entry by itself.
    fn showdown_from(&self, first: &Unit, content: &LineContent, input: &mut Input<'_>) -> Option<Unit> {
        let is_own_entry = |entry: &Labelled| entry.judged.is_whole() && !entry.label.as_deref().is_some_and(is_board);
        if first.shape != Shape::Line || matches!(content, LineContent::Entry(entry) if is_own_entry(entry)) {
            return None;
        }
        let Some(part @ (ShowdownLine::Board | ShowdownLine::Player | ShowdownLine::Folded)) =
            ShowdownLine::of(first.text())
        else {
            return None;
        };
        let mut parts = vec![part];
        while parts.len() < MOST_SHOWDOWN_LINES {
            let next = input.peek(parts.len() - 1).filter(|next| next.line == first.line + parts.len() as u64);
            let Some(next) = next.and_then(|next| ShowdownLine::of(next.text())) else { break };
            parts.push(next);
        }
        let length = ShowdownLine::count_showdown(&parts, &self.options).filter(|&length| length > 1)?;
        let mut showdown = first.clone();
        input.take(length - 1).filter_map(|piece| piece.into_unit()).for_each(|next| showdown.add_line(&next));
        Some(showdown)
    }
}

/// Whether a row has scores, marks, cards, or a tile and its points.
fn is_like_data(row: &Unit, rules: bowling::Rules) -> bool {
    let cells = || row.filled().map(|(_, cell)| cell.text);
    let is_tile = || {
        cells().any(|text| text.chars().count() == 1 && letters::is_tile(text))
            && cells().any(|text| number(text).is_some())
    };
    let is_marks = |text: &str| text.contains(['X', '/']) && bowling::is_marks(text) && !is_date(text);
    let is_card = || cells().filter(|text| is_marks(text)).nth(1).is_some();
    line::holds_scores(row.text().text, rules) || cells().any(may_be_entry) || is_card() || is_tile()
}

/// Gives `Ana` for `Ana (171)`. The average changes from week to week, and would make her a new bowler each time.
fn without_average(name: Slice<'_>) -> Slice<'_> {
    match name.text.strip_suffix(')').and_then(|text| text.rsplit_once(" (")) {
        Some((own, average)) if number(average).is_some_and(|average| !is_small(average)) && average.len() < 4 => {
            name.part(own)
        }
        _ => name,
    }
}

/// Reads a line such as `Bo: absent`, in a sheet whose other games have marks.
fn absentee(unit: &Unit) -> Option<TypedScores<'_>> {
    let Line::Entry(parts) = line::parse(unit.text()) else { return None };
    let typed = typed::scores(&parts).filter(|typed| typed.name.is_some())?;
    // `Ana: a` may be a card, and `Ana: (8)` is a split.
    let is_plain = |score: Slice<'_>| score.text.len() > 1 && score.text.contains(char::is_alphabetic);
    let are_unbowled = typed.games().all(|score| Unbowled::read(score.text).is_some());
    (are_unbowled && typed.games().any(is_plain)).then_some(typed)
}

/// After `Total`, `300 320` is the sums of two games, but `1 320` is the single number 1320.
fn column_totals<'a>(line: &'a Unit, total: Slice<'a>) -> Option<TypedScores<'a>> {
    let typed = typed::scores(&LineParts::of_body(total))?;
    let [first, _, ..] = typed.scores[..] else { return None };
    let before = line.text().at(Span::new(0, total.span().start()));
    let label = before.text.split(|c: char| !c.is_alphabetic()).find(|word| RowLabel::of(word) == RowLabel::Total)?;
    (!is_small(number(first.text)?)).then_some(TypedScores { name: Some(before.part(label)), ..typed })
}

/// Takes the tail off the scores. Gives a warning where that drops a number which may be a game.
fn split_off_tail(typed: &mut TypedScores<'_>, tail: Tail) -> Option<Problem> {
    // With only one game, the total and the average both equal that game.
    let is_one_game = typed.scores.iter().all(|score| score.text == typed.scores[0].text);
    let games = typed.scores.len().checked_sub(tail.length())?;
    let ends_unbowled = typed.scores[games..].iter().any(|score| Unbowled::read(score.text).is_some());
    if typed.total.is_some() || ends_unbowled || games < if is_one_game { 1 } else { 2 } {
        return None;
    }
    let figures = typed.scores.split_off(games);
    let sum = Sum::of_scores(typed.numbers());
    match (tail, &figures[..]) {
        (Tail::Total | Tail::TotalAndAverage, &[total, ..]) => typed.total = Some(total),
        (Tail::HandicapAndTotal, &[pins, total]) => {
            (typed.handicap, typed.total) = (Some(pins), Some(total));
            let may_be_game = number(total.text) == number(pins.text).map(|pins| sum.value() + pins);
            return may_be_game.then(|| Skip::MayBeGame("a handicap").at(pins.span()));
        }
        (Tail::Average, &[average]) if !number(average.text).is_some_and(|average| sum.has_average(average)) => {
            return Some(Skip::LikeAverage.at(average.span()));
        }
        _ => {}
    }
    let figure = figures.first().filter(|_| games == 1)?;
    Some(Skip::MayBeGame("the total or average of one game").at(figure.span()))
}
