//! Adds a table to the layout for each new header of a grid, or a rule that skips what is under it.

use super::body::TableShape;
use super::guess::Guess;
use super::lines::Survey;
use super::notes::TableNotes;
use super::search::{HeadedTable, HeaderSearch};
use super::table::{NoTable, ProposedTable, TableSurroundings};
use super::{Proposer, header, write};
use crate::diagnostic::Severity;
use crate::sheet::cell::{self, Fact, KnownWord, Meaning, Topic, is_persons_name};
use crate::sheet::entry::GameKind;
use crate::sheet::error::{ColumnDoubt, SheetError, Skip};
use crate::sheet::formats::{Input, Piece, Section, Shape, Unit};
use crate::sheet::layout::{GivenColumns, Key, KeySource, Layout, LayoutTable, LineKind, List, QuotedText, Role, Rule};
use crate::sheet::line;
use crate::sheet::read::{self, AroundHeader, Record, RowReader, table_headed_by};

/// The most titles that are remembered. After that, kata assumes that every title was read, and skips no more of them.
const MOST_TITLES: usize = 10_000;

/// How far the proposer has got in the current section, such as a worksheet.
#[derive(Default)]
pub(super) struct SectionPlan {
    /// Whether nothing more will be added to the layout for this section.
    pub(super) is_settled: bool,
    /// The last line of this section that has been planned for. `None` at its start.
    planned: Option<u64>,
    pub(super) has_tables: bool,
    /// Whether a table with a column for each game has been read.
    has_games: bool,
    /// The columns of the last table that are not read, and were empty in the sample.
    empty_columns: Vec<usize>,
}

/// The rows from the next one on, with their section and the titles above them.
#[derive(Clone, Copy)]
pub(super) struct RowsAhead<'a> {
    pub(super) search: HeaderSearch<'a>,
    pub(super) section: &'a Section,
    /// The titles above the first row.
    pub(super) titles: &'a [Unit],
}

impl Proposer {
    pub(crate) fn start_section(&mut self, out: &mut Vec<Record>) {
        self.release((u64::MAX, 0), out);
        self.sheet = SectionPlan {
            has_tables: self.sheet.has_tables,
            has_games: self.sheet.has_games,
            ..SectionPlan::default()
        };
        self.rows.start_block();
    }

    /// Adds to the layout what the reader will need for `next`.
    pub(crate) fn look_at_row(&mut self, next: &Unit, input: &mut Input<'_>, reader: &RowReader, layout: &mut Layout) {
        self.plan_for(next, input, reader, layout);
        let title = reader.title_above().map(|(title, _)| title).filter(|title| !layout.lists(List::SkipUnder, title));
        if let Some(title) = title.filter(|_| self.read_titles.len() < MOST_TITLES) {
            self.read_titles.insert(cell::folded(title));
        }
    }

    /// Skips the rows under a title, unless rows under the same title have already been read.
    pub(super) fn skip_under(&self, title: &str, layout: &mut Layout) -> bool {
        let is_new = !title.is_empty()
            && !self.read_titles.contains(&cell::folded(title))
            && self.read_titles.len() < MOST_TITLES;
        if is_new {
            layout.add_to(List::SkipUnder, title);
        }
        is_new
    }

    fn plan_for(&mut self, next: &Unit, input: &mut Input<'_>, reader: &RowReader, layout: &mut Layout) {
        let is_start = self.sheet.planned.is_none();
        if self.sheet.is_settled && matches!(layout.lines(None), Some(LineKind::Scores(_))) {
            return self.look_under_title(next, reader, layout);
        }
        if self.sheet.is_settled || next.shape == Shape::Markup || self.sheet.planned >= Some(next.line) {
            return;
        }
        let follows_gap = reader.is_after_gap(next);
        let title = reader.title_above().map_or("", |(title, _)| title);
        if !is_start && !self.may_start_table(next, follows_gap, reader) {
            if !next.is_row() || reader.columns().is_none() {
                self.look_at_line(next, reader, layout);
            }
            self.look_under_title(next, reader, layout);
            return self.check_empty_columns(next, reader);
        }
        let options = self.options.clone();
        let units: Vec<_> = [next].into_iter().chain(input.sample().filter_map(Piece::as_unit)).collect();
        let section = reader.section();
        let has_siblings = section.has_siblings || self.sheet.has_tables;
        let sheet = section.name.as_deref().unwrap_or_default();
        let file = self.file.clone();
        let file = file.rsplit(['/', '\\']).next().unwrap_or_default();
        let setting = TableSurroundings { file, sheet, title, has_siblings, follows_games: self.sheet.has_games };
        let ahead = RowsAhead {
            search: HeaderSearch { units: &units, setting, options: &options },
            section,
            titles: reader.titles_above(),
        };
        self.sheet.planned = Some(next.line);
        if layout.lists(List::SkipSheet, sheet) {
            self.sheet.is_settled = true;
        } else if section.is_hidden && !layout.lists(List::ReadSheet, sheet) {
            self.skip_hidden(&units, sheet, layout);
        } else if let Some(GivenColumns::InOrder(names)) = &options.columns {
            self.add_given(names, ahead, is_start, layout);
        } else if let Some(headed) = if is_start { ahead.search.first() } else { ahead.search.at(0) } {
            self.add_headed(headed, ahead, layout);
        } else if is_start {
            self.add_without_header(ahead, layout);
        }
    }

    /// Whether a row may be a new header. A repeated header is not new, unless a title says that these are other
    /// numbers.
    fn may_start_table(&self, row: &Unit, follows_gap: bool, reader: &RowReader) -> bool {
        let title = reader.title_above().map(|(title, _)| title);
        let columns = reader.columns().filter(|columns| !columns.uses.is_empty());
        let is_apart = follows_gap || title.is_some() || reader.columns().is_none();
        let is_header =
            header::is_plain(row) || (is_apart && row.is_row() && !row.is_one_cell() && !header::has_values(row));
        let is_repeated = || columns.is_some_and(|columns| header::repeats(row, &columns.headers));
        is_header && !(is_repeated() && title.is_none_or(|title| Topic::of(title) == Topic::Nothing))
    }

    /// Adds a `lines` rule if `line` is a whole game or hand, so that it is read even outside any table.
    fn look_at_line(&self, line: &Unit, reader: &RowReader, layout: &mut Layout) {
        let is_entry = |game: &GameKind| {
            self.options.game.is_none_or(|own| own == *game)
                && line::text_line(line.text(), *game, &self.options).is_whole_entry()
        };
        if layout.lines(reader.section().name.as_deref()).is_none()
            && !header::has_dates(line)
            && let Some(game) = [GameKind::Bowling, GameKind::Poker].into_iter().find(is_entry)
        {
            add_lines(LineKind::Entries(game), reader.section(), layout);
        }
    }

    /// Skips or warns about the rows under a title such as `High games`. Such a list has no header of its own.
    fn look_under_title(&mut self, row: &Unit, reader: &RowReader, layout: &mut Layout) {
        let Some((title, follows_gap)) = reader.title_above() else { return };
        let is_typed = matches!(layout.lines(None), Some(LineKind::Scores(_)));
        let is_read = is_typed || reader.columns().is_some_and(|columns| !columns.uses.is_empty());
        let (topic, follows_games) = (Topic::of(title), follows_gap && self.rows.has_games());
        if !is_read || topic < Topic::SumsUp || layout.lists(List::SkipUnder, title) {
            return;
        }
        if follows_games && self.skip_under(title, layout) {
            self.report(row, Skip::SummaryRows.at(row.span()));
        } else if follows_games || (is_typed && topic == Topic::NoGames) {
            self.report(row, SheetError::GamesOrFigures { title: title.to_owned(), span: row.span() });
        }
    }

    /// Warns if a column that was empty in the sample has a first value that may be a game.
    fn check_empty_columns(&mut self, row: &Unit, reader: &RowReader) {
        let reached = self.sheet.empty_columns.partition_point(|&column| column < row.width());
        let filled: Vec<_> =
            self.sheet.empty_columns.extract_if(..reached, |column| !row.cell(*column).is_empty()).collect();
        let is_game = |&column: &usize| cell::may_be_game(row.cell(column).text, self.options.rules);
        if let Some((column, columns)) = filled.into_iter().find(is_game).zip(reader.columns()) {
            let doubt = match cell::may_be_entry(row.cell(column).text) {
                true => ColumnDoubt::HoldsEntries(Meaning::Entry(columns.game, 1)),
                false => ColumnDoubt::LikeGames(Meaning::Score),
            };
            self.report(row, doubt.at(row, columns.headers.get(column).map_or("", String::as_str), column));
        }
    }

    fn skip_hidden(&mut self, units: &[&Unit], name: &str, layout: &mut Layout) {
        let is_known =
            Topic::of(name) >= Topic::SumsUp || cell::words(name).iter().any(|word| KnownWord::Copy.has(word));
        let skip = if !is_known && self.holds_games(units) { Skip::HiddenScores } else { Skip::HiddenWorksheet };
        self.report(units[0], skip(name.to_owned()).at(None));
        self.skip_sheet(name, layout);
    }

    pub(super) fn skip_sheet(&mut self, name: &str, layout: &mut Layout) {
        layout.add_to(List::SkipSheet, name);
        self.sheet.is_settled = true;
    }

    fn holds_games(&self, units: &[&Unit]) -> bool {
        units.iter().flat_map(|unit| unit.filled()).any(|(_, cell)| cell::may_be_game(cell.text, self.options.rules))
    }

    /// Adds the table for a `--columns` that lists the columns in order. That replaces any header in the sheet.
    fn add_given(&mut self, names: &[String], ahead: RowsAhead<'_>, is_start: bool, layout: &mut Layout) {
        let HeaderSearch { units, setting, .. } = ahead.search;
        let mut rows = units.iter().copied().filter(|unit| unit.is_row() && !header::is_comment(unit));
        let Some(first) = rows.find(|row| names.len() == 1 || !row.is_one_cell()).or(units.first().copied()) else {
            return;
        };
        let rows: Vec<_> = rows.collect();
        let with_first: Vec<_> = [first].into_iter().chain(rows.iter().copied()).collect();
        let propose = |rows| ahead.search.candidate(names, rows).one_table();
        let has_words = |found: &ProposedTable| {
            let is_scored = |role: Role| (role.is_measure() && found.body != TableShape::Tiles) || role == Role::Points;
            let body = found.uses.iter().filter(|own| is_scored(own.role) && own.role != Role::Entry(GameKind::Words));
            let mut cells = body.map(|own| first.cell(own.column).text).peekable();
            cells.peek().is_some() && cells.all(cell::is_word)
        };
        let is_header = header::is_plain(first) || (is_start && propose(&rows).is_ok_and(|found| has_words(&found)));
        let rows = if is_header { &rows } else { &with_first };
        match propose(rows) {
            Ok(found) if is_header || is_start => {
                let header = if is_header { first.clone() } else { Unit::default() };
                let mut table = write::table(&header.texts(), &found.uses, AroundHeader::default());
                table.keys = self.keys_of(&found, &header, ahead, setting);
                self.sheet.planned = self.sheet.planned.max(Some(header.line));
                self.add_table(table, TableNotes::new(&header, rows, Some(&found)), ahead, layout);
            }
            Ok(_) => {}
            Err(reason) => {
                self.report_unread_table(first, names.to_vec(), &reason, ahead.section.name.as_deref(), false);
                self.skip_all(ahead, layout);
            }
        }
    }

    fn add_headed(&mut self, headed: HeadedTable<'_>, ahead: RowsAhead<'_>, layout: &mut Layout) {
        let HeadedTable { index, rows, setting, table, .. } = &headed;
        let (above, header) = (&ahead.search.units[..*index], ahead.search.units[*index]);
        self.sheet.planned = Some(header.line);
        self.sheet.empty_columns.clear();
        let survey = Survey::of(
            above.iter().filter(|unit| !header::has_dates(unit)).map(|unit| unit.text().text),
            &self.options,
        );
        if let Ok(game @ (GameKind::Bowling | GameKind::Poker)) = survey.game(&self.options)
            && survey.has_complete_entry()
        {
            add_lines(LineKind::Entries(game), ahead.section, layout);
        }
        let is_title = |unit: &&Unit| unit.shape != Shape::Markup && !(unit.is_row() && header::is_comment(unit));
        let titles = ahead.titles.iter().chain(above.iter().copied().filter(is_title));
        let titles: Vec<_> = titles.cloned().collect();
        let titles = titles[titles.len().saturating_sub(read::MOST_TITLES)..].to_vec();
        let around = AroundHeader { titles: &titles, sheet: ahead.section.name.as_deref(), file: &self.file };
        let found = match table {
            Ok(found) => found,
            Err(NoTable::Unknown(..) | NoTable::NoScores)
                if let Some(lines @ LineKind::Entries(_)) = self.lines_of(rows, ahead) =>
            {
                return add_lines(lines, ahead.section, layout);
            }
            Err(reason) => {
                let draft = reason.draft().map(|uses| write::table(&header.texts(), uses, around));
                return self.skip_table(&headed, reason, draft, ahead, layout);
            }
        };
        let mut table = write::table(&header.texts(), &found.uses, around);
        table.keys = self.keys_of(found, header, RowsAhead { titles: &titles, ..ahead }, *setting);
        for &(column, doubt) in &found.doubts {
            self.report(header, doubt.at(header, header.cell(column).text, column));
        }
        let has_words = found.uses.iter().any(|own| own.role == Role::Entry(GameKind::Words));
        if has_words && header.is_one_cell() && header.shape == Shape::Row {
            self.report(header, Skip::WordHeader.at(header.span()));
        }
        if found.body == TableShape::List && !self.options.is_for_league {
            // If the sheet has only sums, the user will want to know why nothing was scored.
            let is_alone = !setting.has_siblings && found.uses.iter().any(|own| own.role == Role::Fact(Fact::Pins));
            let severity = if is_alone { Severity::Warning } else { Severity::Note };
            self.report(header, Skip::Roster.at(header.span()).with_severity(severity));
        }
        let is_open = |column| found.guesses.get(column).is_some_and(|guess: &Guess| !guess.meaning.is_known());
        let is_unseen = |&column: &usize| {
            is_open(column) && found.use_of(column).is_none() && rows.iter().all(|row| row.cell(column).is_empty())
        };
        self.sheet.empty_columns = (0..header.width().min(1000)).filter(is_unseen).collect();
        self.sheet.has_games |=
            found.body == TableShape::Games && found.uses.iter().filter(|own| own.role == Role::Score).count() > 1;
        // An empty table is a future week, and is read like the others.
        let is_like_earlier =
            found.scored == 0 && table_headed_by(header, layout, ahead.section.name.as_deref(), true).is_some();
        let notes = TableNotes::new(header, rows, Some(found));
        if !is_like_earlier && !self.add_table(table, notes, RowsAhead { titles: &titles, ..ahead }, layout) {
            self.report(header, Skip::UnknownTable { worksheet: None, offer: None }.at(header.span()));
        }
    }

    /// The keys that a table takes from around it, where no column gives them.
    fn keys_of(
        &mut self,
        found: &ProposedTable,
        header: &Unit,
        ahead: RowsAhead<'_>,
        setting: TableSurroundings<'_>,
    ) -> Vec<(Key, KeySource)> {
        let has = |key| found.uses.iter().any(|own| own.role == Role::Key(key) || own.keys.get(key).is_some());
        let name = found.uses.iter().find(|own| own.role.is_name());
        let is_bowling = found.body != TableShape::Tiles
            && !found.uses.iter().any(|own| matches!(own.role, Role::Entry(GameKind::Poker | GameKind::Words)));
        let mut keys = Vec::new();
        if name.is_none() && !has(Key::Bowler) && !matches!(found.body, TableShape::Tiles | TableShape::List) {
            let sheet = Some((setting.sheet, KeySource::Sheet)).filter(|_| ahead.section.has_siblings);
            let titles = read::title_values(Key::Bowler, ahead.titles);
            let sources =
                [titles.first().map(|(_, name)| (name.as_str(), KeySource::Title)), sheet].into_iter().flatten();
            if let Some((name, source)) = sources.rev().find(|(name, _)| is_persons_name(name)) {
                self.report(header, SheetError::NamedFromAbove { name: name.to_owned(), span: header.span() });
                return vec![(Key::Bowler, source)];
            }
        }
        if is_bowling && !has(Key::Team) {
            keys.push((Key::Team, KeySource::Title));
            let over_names = name.map_or("", |name| header.cell(name.column).text);
            let is_header = cell::meaning(over_names).is_known() || !cell::near_meanings(over_names).is_empty();
            if setting.has_siblings && cell::is_name(over_names) && !is_header {
                keys.push((Key::Team, KeySource::Header));
            }
        }
        keys
    }

    /// What some rows hold, if they are entries by themselves.
    fn lines_of(&self, units: &[&Unit], ahead: RowsAhead<'_>) -> Option<LineKind> {
        let options = &self.options;
        let survey = Survey::of(units.iter().map(|unit| unit.text().text), options);
        let are_words = options.table.is_some() && !units.is_empty() && units.iter().all(|unit| unit.is_one_cell());
        match survey.lines(options).ok().filter(|_| options.columns.is_none())? {
            LineKind::Entries(GameKind::Table) => are_words.then_some(LineKind::Entries(GameKind::Words)),
            lines @ LineKind::Entries(_) => (survey.has_complete_entry() || are_words).then_some(lines),
            // If there are other tables, bare numbers may be anything.
            lines => (!ahead.search.setting.has_siblings).then_some(lines),
        }
    }

    fn add_without_header(&mut self, ahead: RowsAhead<'_>, layout: &mut Layout) {
        let HeaderSearch { units, setting, .. } = ahead.search;
        if let Some(lines) = self.lines_of(units, ahead) {
            return add_lines(lines, ahead.section, layout);
        }
        let first = units.iter().find(|unit| !unit.is_one_cell()).unwrap_or(&units[0]);
        let has_scores = self.holds_games(units) && setting.topic() < Topic::SumsUp;
        let reason = if has_scores { NoTable::Unknown(Vec::new(), None) } else { NoTable::NoScores };
        self.report_unread_table(first, first.texts(), &reason, ahead.section.name.as_deref(), setting.has_siblings);
        self.skip_all(ahead, layout);
    }

    fn skip_all(&mut self, ahead: RowsAhead<'_>, layout: &mut Layout) {
        let table = LayoutTable { is_without_header: true, ..LayoutTable::default() };
        match ahead.section.name.as_deref() {
            Some(name) if ahead.section.has_siblings => self.skip_sheet(name, layout),
            _ => {
                let notes = TableNotes::new(&Unit::default(), ahead.search.units, None);
                self.add_table(table.clone(), TableNotes { draft: Some(table), ..notes }, ahead, layout);
            }
        }
    }
}

fn add_lines(lines: LineKind, section: &Section, layout: &mut Layout) {
    let sheet = section.name.as_deref().filter(|_| section.has_siblings);
    if layout.lines(sheet).is_none() {
        layout.rules.push(Rule::Lines(sheet.map(QuotedText::new).into_iter().collect(), lines));
    }
}
