//! A row under a table: what kind of row it is, and then its records.

use std::rc::Rc;

use super::RowReader;
use super::cells::BlockCells;
use super::columns::{Columns, RowsHold};
use super::games::frame_cells;
use super::label::SummaryKind;
use super::label::{self, RowKind};
use super::record::{Games, Holds, Record, Row, Slot};
use super::uses::AroundHeader;
use crate::bowling;
use crate::diagnostic::{Problem, Severity};
use crate::sheet::cell::{self, Heading, KnownWord, RowLabel, Topic};
use crate::sheet::entry::GameKind;
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::formats::{Input, Shape, Stored, Unit};
use crate::sheet::layout::{Key, KeySource, Layout, Role};
use crate::sheet::line::{self, Judged};
use crate::syntax::number;
use crate::syntax::text::{is_letter, starts_comment};

/// One block of the row that is being read.
pub(super) struct BlockRow<'a> {
    pub(super) cells: BlockCells<'a>,
    pub(super) index: usize,
    pub(super) unit: &'a Rc<Unit>,
    pub(super) columns: &'a Rc<Columns>,
}

impl RowReader {
    pub(super) fn table_row(
        &mut self,
        unit: &Rc<Unit>,
        input: &mut Input<'_>,
        columns: &Rc<Columns>,
        layout: &Layout,
        out: &mut Vec<Record>,
    ) {
        let options = self.options.clone();
        let cells = BlockCells { unit, columns, block: &columns.blocks[0], layout, options: &options };
        let holds = if columns.rows == RowsHold::Skipped {
            if unit.is_one_cell() && self.follows_gap { Holds::Title } else { Holds::LeftOut }
        } else if let Some(holds) = comment_or_ruled_line(&cells) {
            holds
        } else if self.is_title(&cells, input) {
            Holds::Title
        } else if self.is_other_header(&cells) {
            self.columns = None;
            return self.outside_table(unit, input, layout, out);
        } else {
            if let Some(warning) = super::doubtful_columns::warning(&self.doubts, unit, columns, options.rules) {
                self.doubts.clear();
                out.push(Record::Finding(unit.locate(warning, &[], &self.file)));
            }
            return self.blocks(unit, columns, layout, out);
        };
        match holds {
            Holds::Title => self.add_title(unit),
            Holds::Comment => self.add_comment(unit, layout),
            _ => {}
        }
        out.push(Record::Row(self.row(unit, holds, columns, 0)));
    }

    /// A comment can give a night, as a title does. It gives a team only if it has a lane too. `## Ana` in Markdown may
    /// name a bowler.
    pub(super) fn add_comment(&mut self, comment: &Unit, layout: &Layout) {
        let is_name = |title: &str| title.starts_with(char::is_uppercase) && cell::is_persons_name(title);
        let names_bowler = layout.tables.iter().any(|table| table.takes(Key::Bowler, &KeySource::Title))
            && comment.as_title().is_some_and(|title| !comment.is_row() && is_name(title));
        match names_bowler || Heading::read(comment.text().text).lane.is_some() {
            true => self.add_title(comment),
            false => self.add_night(comment),
        }
    }

    /// Whether a row is a title: it has no games, and it gives a lane or a night, or is placed like a title.
    fn is_title(&self, cells: &BlockCells<'_>, input: &mut Input<'_>) -> bool {
        let BlockCells { unit, columns, block, layout, .. } = *cells;
        let is_game = |text| cell::is_played(text, self.options.rules);
        let is_value =
            |column| cells.score(column).is_some_and(|cell| !cell.text.contains(is_letter) || cell.text.len() < 3);
        if cells.body().filter(|&column| is_value(column)).nth(1).is_some()
            || unit.filled().any(|(_, cell)| is_game(cell.text))
        {
            return false;
        }
        let text = unit.text().text;
        // A mistyped header is not a bowler's name.
        let is_typo = |header: &String| {
            header.len() > 3 && text.len() < 2 * header.len() && strsim::osa_distance(header, text.trim()) == 1
        };
        if columns.uses.len() == 1 && columns.headers.iter().any(is_typo) {
            return false;
        }
        let heading = Heading::read(text);
        let is_listed = columns.rows == RowsHold::Listed && !unit.is_one_cell() && !self.follows_gap;
        let is_in_place =
            is_listed || (cells.has_only_keys() && !self.follows_gap && !(unit.is_one_cell() && heading.gives_key()));
        if heading.lane.is_none() && (is_in_place || cells.says_forfeit()) {
            return false;
        }
        let has_own_lane = block.column(Role::Key(Key::Lane)).is_some_and(|lane| !unit.cell(lane).is_empty());
        let gives_side = heading.lane.is_some() || (heading.is_captioned && self.follows_gap);
        if columns.game == GameKind::Bowling && gives_side && (!has_own_lane || unit.is_one_cell()) {
            return true;
        }
        let mut is_above_header = || input.peek(0).is_some_and(|next| self.table_headed_by(next, layout).is_some());
        // Initials such as `TJ` could be read as cards.
        let is_name = unit.is_one_cell() && cell::is_persons_name(text.trim()) && !bowling::is_marks(text);
        if is_name && columns.game == GameKind::Bowling && (self.follows_gap || self.follows_title || is_above_header())
        {
            return true;
        }
        let of_block = |block| BlockCells { block, ..*cells };
        let is_lone = |cells: &BlockCells<'_>| cells.is_one_cell() && cells.has_nothing_to_score();
        if columns.blocks.iter().map(of_block).all(|cells| is_lone(&cells)) && !cells.is_template() {
            let is_name = block.names().any(|column| !unit.cell(column).is_empty());
            let is_apart = self.follows_gap && (Topic::of(text) != Topic::MaySumUp);
            return !is_name || is_apart || columns.blocks.len() > 1 || line::is_title(text) || is_above_header();
        }
        let has_name = cells.name().is_some_and(|name| !line::is_title(&name));
        let is_short_title =
            unit.filled().nth(2).is_none() && !has_name && line::is_title(text) && cells.has_empty_body();
        let has_values = cells.body().any(is_value) && columns.game != GameKind::Table;
        (is_short_title && !cells.is_template())
            || ((self.follows_gap || cells.name().is_none_or(|name| cell::header_word(&name).is_some()))
                && !has_values
                && columns.game == GameKind::Bowling
                && is_above_header())
    }

    /// Whether a row after an empty one has words where the games should be, and so is the header of another table.
    fn is_other_header(&self, cells: &BlockCells<'_>) -> bool {
        let is_word = |column| {
            let cell = cells.unit.cell(column);
            cell.text.len() > 2 && cell::is_word(cell.text) && cells.unbowled(cell).is_none()
        };
        let has_words = || {
            let mut filled = cells.body().filter(|&column| !cells.unit.cell(column).is_empty());
            filled.next().is_some_and(is_word) && filled.all(is_word)
        };
        let is_apart = self.follows_gap && self.has_rows_below || self.follows_title && self.last_line.is_some();
        let is_apart = is_apart && !cells.unit.is_one_cell();
        let is_of_games = cells.columns.game == GameKind::Bowling && cells.columns.rows == RowsHold::Games;
        let may_be_row = || cells.has_outcomes() || cells.layout.row(cells.label()).is_some();
        self.has_header
            && (cells.unit.shape == Shape::Header || (is_apart && is_of_games && has_words() && !may_be_row()))
    }

    /// Reads a row that is not a title, block by block.
    pub(super) fn blocks(&mut self, unit: &Rc<Unit>, columns: &Rc<Columns>, layout: &Layout, out: &mut Vec<Record>) {
        let options = self.options.clone();
        let start = out.len();
        for (index, block) in columns.blocks.iter().enumerate() {
            let around = AroundHeader { titles: &self.titles, sheet: self.section.name.as_deref(), file: &self.file };
            self.carries[index].enter(around, columns.table.map(|table| (&layout.tables[table], &**columns, block)));
            let cells = BlockCells { unit, columns, block, layout, options: &options };
            if cells.filled().next().is_some() {
                self.block(&BlockRow { cells, index, unit, columns }, out);
            }
        }
        self.has_rows_below = true;
        if out.len() == start {
            out.push(Record::Row(self.row(unit, Holds::Skipped(Skip::NothingToScore), columns, 0)));
        }
    }

    fn block(&mut self, at: &BlockRow<'_>, out: &mut Vec<Record>) {
        let BlockRow { ref cells, index, unit, columns } = *at;
        let holds = match kind(cells) {
            RowKind::LeftOut => Holds::LeftOut,
            RowKind::Figures => Holds::Skipped(Skip::Figures),
            RowKind::Summary(_) if matches!(columns.rows, RowsHold::Tiles | RowsHold::Listed) => {
                Holds::Skipped(Skip::Figures)
            }
            RowKind::Summary(summary) => {
                self.close_games(out);
                self.carries[index].add_named_team(cells);
                Holds::Summary(summary, if summary == SummaryKind::Points { cells.points() } else { cells.figures() })
            }
            RowKind::Bowler => {
                self.carries[index].add_row(cells);
                let name = || self.carries[index].of_group(unit, None).0.filter(|_| cells.name().is_some());
                let has_only_numbers = || cells.filled().all(|(_, cell)| number(cell.text).is_some());
                match columns.rows {
                    RowsHold::Games | RowsHold::Parts if let Some(skip) = reason_to_skip(cells) => Holds::Skipped(skip),
                    RowsHold::Listed => Holds::Listed(name()),
                    RowsHold::Lines(column) => return self.item(at, column, out),
                    RowsHold::Parts if is_part(cells) => return self.part(at, out),
                    RowsHold::Tiles if !cells.is_one_cell() && has_only_numbers() => return self.tile(at, out),
                    _ if cells.has_nothing_to_score() => match unit.shape {
                        Shape::Record => Holds::Skipped(Skip::NothingToScore),
                        _ if cells.is_template() => Holds::Markup,
                        _ if cells.awaits_games() => Holds::NoGames(name()),
                        _ => Holds::Skipped(Skip::NothingToScore),
                    },
                    RowsHold::Parts => return self.part(at, out),
                    RowsHold::Tiles => return self.tile(at, out),
                    RowsHold::Games | RowsHold::Skipped => return self.games(at, out),
                }
            }
        };
        let mut row = self.row(unit, holds, columns, index);
        if matches!(row.holds, Holds::Listed(_) | Holds::NoGames(_) | Holds::Summary(..)) {
            row.context = self.carries[index].of_group(unit, None).1;
        }
        out.push(Record::Row(row));
    }

    /// A record for each group that has games, or one for the row if none has.
    fn games(&mut self, at: &BlockRow<'_>, out: &mut Vec<Record>) {
        let BlockRow { ref cells, index, unit, columns } = *at;
        let carry = &self.carries[index];
        let fields = carry.fields(cells);
        let mut rows: Vec<Box<Row>> = Vec::new();
        let reached = cells.block.groups.iter().enumerate().take(cells.block.reach(unit.width().max(1)));
        for (place, group) in reached {
            let (name, context) = carry.of_group(unit, Some(group));
            let mut slots = match short_row(cells).filter(|_| cells.absence(None).is_none()) {
                Some(error) if place == 0 => vec![Slot::lone(Judged::rejected(vec![error]), unit)],
                _ => cells.slots(group, name.as_deref()),
            };
            if place == 0 || !slots.is_empty() {
                slots.iter_mut().for_each(|slot| slot.game = slot.game.or(carry.game()));
                rows.pop_if(|first| first.games().is_some_and(|games| games.slots.is_empty()));
                let games = Games::new(columns.game, name, slots);
                let games = Games { fields: fields.clone(), is_series: cells.is_series(group), ..games };
                let mut row = self.row(unit, Holds::Games(games), columns, index);
                (row.group, row.context) = (place, context);
                rows.push(row);
            } else if group.column(Role::Key(Key::Lane)).is_some_and(|lane| !unit.cell(lane).is_empty()) {
                // The lane for a week that has not been bowled yet.
                let mut row = self.row(unit, Holds::NoGames(None), columns, index);
                (row.group, row.context) = (place, context);
                rows.push(row);
            }
        }
        if let Some(first) = rows.first_mut() {
            first.problems.extend(cells.unclear_absence());
            add_cell_problems(cells, first, index == 0);
        }
        out.extend(rows.into_iter().map(Record::Row));
    }

    fn tile(&mut self, at: &BlockRow<'_>, out: &mut Vec<Record>) {
        let BlockRow { ref cells, unit, columns, .. } = *at;
        match self.tiles.add(unit, columns) {
            Ok(()) => {
                let mut row = self.row(unit, Holds::Part, columns, 0);
                row.problems.extend(long_row(cells));
                out.push(Record::Row(row));
            }
            Err(error) => {
                self.tiles.mark_incomplete();
                out.push(Record::Unreadable(unit.locate(error, &[], &self.file)));
            }
        }
    }

    /// Joins the next row to `marks` if it holds their running totals, as on a paper score card.
    pub(super) fn join_running_totals(
        &self,
        marks: &mut Unit,
        input: &mut Input<'_>,
        columns: &Columns,
        layout: &Layout,
    ) {
        let block = &columns.blocks[0];
        let Some(frames) = block.lone_entry().and_then(|game| game.frames.as_deref()) else { return };
        let Some(below) = input.peek(0).filter(|below| below.shape == Shape::Row) else { return };
        // This runs on every row, so stop early if the row below has marks. Just one mark may be a mistyped total.
        let has_mark = |&&column: &&usize| {
            matches!(below.cell(column).text.as_bytes(), [.., b'X' | b'/'] | [b'0'..=b'9', b'-'] | [b'-', _])
        };
        if block.body.iter().filter(has_mark).nth(1).is_some() {
            return;
        }
        let name = |unit| BlockCells { unit, columns, block, layout, options: &self.options }.name();
        let is_same_bowler = name(below).is_none_or(|own| {
            KnownWord::Running.has(&cell::folded(&own))
                || RowLabel::of(&own) == RowLabel::Total
                || name(marks) == Some(own)
        });
        let [under, over] = [below, marks].map(|row| frame_cells(row, frames));
        let is_header = [below, marks].into_iter().any(|row| self.table_headed_by(row, layout).is_some());
        if is_same_bowler
            && !is_header
            && bowling::are_running_totals(below.text(), &under, marks.text(), &over, self.options.rules)
        {
            drop((under, over));
            marks.join(below);
            input.next();
        }
    }
}

/// What a row holds, if it is a comment or a separator line.
fn comment_or_ruled_line(cells: &BlockCells<'_>) -> Option<Holds> {
    let unit = cells.unit;
    let text = unit.text().trim().text;
    let is_dashes = |text: &str| text.len() >= 3 && text.chars().all(|c| "-=_:+─".contains(c));
    let is_game = || unit.is_one_cell() && line::fit(unit.text().trim(), GameKind::Bowling, cells.options).is_whole();
    if unit.filled().all(|(_, cell)| is_dashes(cell.text)) && !is_game() {
        return Some(Holds::Markup);
    }
    if !starts_comment(text) && !line::is_fence(text) {
        return None;
    }
    let has_data = text.contains(|c: char| c.is_ascii_digit() || c == 'X') || cells.columns.game == GameKind::Words;
    if unit.width() < cells.block.width || unit.is_one_cell() || !has_data {
        return Some(Holds::Comment);
    }
    // `# Ana` and `# 6 Jan` start comments, even before a whole row. `# 2`, `#N/A` and `#pinpals` are cells.
    let first = unit.filled().next()?.1.text.trim_start_matches('#');
    first.strip_prefix(' ').filter(|rest| number(rest).is_none())?;
    let is_valid = match cells.columns.rows {
        RowsHold::Tiles => unit.filled().any(|(_, cell)| number(cell.text).is_some()),
        _ => cells
            .block
            .groups
            .iter()
            .any(|group| cells.slots(group, None).iter().any(|own| own.judged.scored.is_some())),
    };
    Some(if is_valid { Holds::Skipped(Skip::CommentedRow) } else { Holds::Comment })
}

fn kind(cells: &BlockCells<'_>) -> RowKind {
    let label = cells.label();
    let is_merged = || label.is_empty() && cells.block.names().any(|column| cells.unit.repeats(column));
    let is_lone_word = cells.is_one_cell() && !label.is_empty();
    match (label::stated(label, cells.layout), cells.columns.rows) {
        (_, RowsHold::Parts) if is_part(cells) && label.is_empty() => RowKind::Bowler,
        (Some(kind), _) if !label.is_empty() || (cells.has_only_numbers() && !is_merged()) => kind,
        // One letter is a tile, and a short word in capitals could be a list of tiles.
        (_, RowsHold::Tiles) if label.chars().count() == 1 || (label.len() <= 4 && label == label.to_uppercase()) => {
            RowKind::Bowler
        }
        (_, RowsHold::Tiles | RowsHold::Listed) => label::known(label),
        (_, RowsHold::Parts) if is_part(cells) => RowKind::Bowler,
        (_, RowsHold::Lines(_)) => RowKind::Bowler,
        _ if cells.has_outcomes() => RowKind::Summary(SummaryKind::Points),
        (_, rows) if !is_lone_word && (rows == RowsHold::Parts || cells.has_only_numbers()) => label::known(label),
        _ => RowKind::Bowler,
    }
}

/// Why a row does not count, if an app has marked it as deleted or as not finished.
fn reason_to_skip(cells: &BlockCells<'_>) -> Option<Skip> {
    let text = |role| cells.block.column(role).map(|column| cells.unit.cell(column).text);
    // A date or time in the cell, such as the time of deletion, also means yes.
    let is_yes =
        |text: &str| KnownWord::Yes.has(text) || (text.len() > 3 && text.starts_with(|c: char| c.is_ascii_digit()));
    let status = text(Role::Status).and_then(cell::header_word).map(|meaning| Role::of(meaning).0);
    let says = |role| status == Some(role) || text(role).is_some_and(is_yes);
    if says(Role::Deleted) {
        return Some(Skip::Deleted);
    }
    let is_unfinished = says(Role::Unfinished) || text(Role::Finished).is_some_and(|text| KnownWord::No.has(text));
    (is_unfinished && !cells.options.partial).then_some(Skip::Unfinished)
}

/// Whether a row has the number of a frame, or needs none.
fn is_part(cells: &BlockCells<'_>) -> bool {
    cells.block.column(Role::Key(Key::Frame)).is_none_or(|column| number(cells.unit.cell(column).text).is_some())
}

fn short_row(cells: &BlockCells<'_>) -> Option<Problem> {
    let found = cells.unit.width();
    let span = || cells.unit.cell(found - 1).span();
    cells.is_short().then(|| SheetError::ShortRow { found, needed: cells.block.width, span: span() }.into())
}

/// A warning for cells beyond the header. A separator inside an unquoted cell causes them.
fn long_row(cells: &BlockCells<'_>) -> Option<Problem> {
    let BlockCells { unit, columns, .. } = *cells;
    let headers = Some(columns.headers.len()).filter(|&headers| headers > 0)?;
    let extra =
        (headers..unit.width()).find(|&column| !unit.cell(column).is_empty() && columns.use_of(column).is_none())?;
    Some(SheetError::LongRow { found: unit.extent(), headers, span: unit.cell(extra).span() }.into())
}

/// Adds what is wrong with the number of a row's cells, and with a name or a claim that is a formula with no value.
fn add_cell_problems(cells: &BlockCells<'_>, row: &mut Row, is_first_block: bool) {
    let BlockCells { unit, columns, block, .. } = *cells;
    if unit.worksheet.is_some() {
        let claims = block
            .lone_entry()
            .into_iter()
            .flat_map(|game| game.scores.iter().chain(game.running_totals.iter().flatten()));
        let totals = columns.uses.iter().filter(|own| own.role.is_total()).map(|own| own.column);
        let mut read = claims.copied().chain(block.names()).chain(totals);
        row.uncomputed = read.find(|&at| unit.stored(at) == Stored::Uncomputed).map(|at| unit.cell(at).span());
    }
    // In `Ana150,160` a comma is missing, so a game has become part of the name.
    let name = block.names().next().map(|column| unit.cell(column)).filter(|_| unit.width() < columns.headers.len());
    let ends_in_score =
        |name: &str| cell::is_likely_score(name.trim_start_matches(|c: char| !c.is_ascii_digit()), cells.options.rules);
    if let Some(name) = name.filter(|name| ends_in_score(name.text) && !cells.is_short() && unit.worksheet.is_none()) {
        let error = SheetError::ShortRow { found: unit.width(), needed: columns.headers.len(), span: name.span() };
        row.problems.push(Problem::from(error).with_severity(Severity::Warning));
    }
    let (Some(long_row), Holds::Games(games)) = (long_row(cells).filter(|_| is_first_block), &mut row.holds) else {
        return;
    };
    match &mut games.slots[..] {
        // The cells have shifted, and any other errors are only a result of that.
        [Slot { judged, position: None, .. }] if judged.is_rejected() => {
            judged.problems = vec![long_row.with_severity(Severity::Error)];
        }
        [first, ..] => first.judged.problems.push(long_row),
        [] => row.problems.push(long_row),
    }
}
