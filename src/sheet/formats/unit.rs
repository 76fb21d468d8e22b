//! The unit that every format is cut into: a line, or a row whose cells are joined into one text. It records where each
//! cell came from.

use std::rc::Rc;
use std::sync::Arc;

use crate::diagnostic::{Finding, Problem, Source, quote};
use crate::sheet::cell::is_ditto;
use crate::syntax::text::{has_visible_ends, is_invisible, is_space};
use crate::syntax::{Slice, Span};

/// What kind of line or row a unit is, as far as its format can tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Shape {
    /// A line of text, which may be prose.
    #[default]
    Line,
    /// Cells, which may be a header or a title.
    Row,
    /// The row above the `|---|` line of a Markdown table.
    Header,
    /// The values of a document's record.
    Record,
    /// What only the format needs, such as `sep=;` or `|---|`.
    Markup,
}

/// How a workbook stores a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stored {
    #[default]
    Plain,
    Number,
    #[cfg_attr(not(feature = "xlsx"), expect(dead_code, reason = "only workbooks store dates"))]
    Date,
    /// Empty, because it is merged with the cell above.
    Merged,
    /// A formula whose value was never saved.
    Uncomputed,
}

/// One line, row or record of a sheet, in any format.
#[derive(Clone, Debug, Default)]
pub(crate) struct Unit {
    pub(crate) shape: Shape,
    pub(crate) line: u64,
    /// The line on which it ends.
    pub(crate) last_line: u64,
    /// What the grammars read: the line, or the cells' contents with a tab between.
    text: String,
    cells: Vec<Cell>,
    /// The index of the second row's first cell, if a second row was joined to this one.
    second_row: Option<usize>,
    /// Where each piece of `text` came from. Empty if `text` is exactly what the user sees.
    origins: Vec<Origin>,
    /// The inner lists of a list of lists, in the text.
    pub(crate) groups: Vec<Span>,
    /// The row as the sheet's author sees it, unless it is part of a document.
    pub(crate) shown: String,
    pub(crate) document: Option<Rc<Source<'static>>>,
    pub(crate) worksheet: Option<Arc<str>>,
}

/// A cell's span in its unit's text, and its position in the sheet.
#[derive(Clone, Copy, Debug)]
struct Cell {
    span: Span,
    line: u64,
    column: usize,
    stored: Stored,
}

/// Maps a piece of a unit's text back to its source.
#[derive(Clone, Copy, Debug)]
struct Origin {
    /// Its span in the unit's text.
    at: Span,
    /// Its span in the source that findings show.
    from: Span,
}

impl Unit {
    pub(crate) fn new(shape: Shape, line: u64) -> Self {
        Self { shape, line, last_line: line, ..Self::default() }
    }

    /// An empty row, with capacity for `width` cells and `length` bytes.
    pub(crate) fn row(line: u64, width: usize, length: usize) -> Self {
        // A row has at most one more cell than it has bytes, however wide the row above it is.
        let width = width.min(length + 1);
        let (cells, origins) = (Vec::with_capacity(width), Vec::with_capacity(width));
        Self { text: String::with_capacity(length), cells, origins, ..Self::new(Shape::Row, line) }
    }

    /// A unit whose text is exactly what is in the source.
    pub(crate) fn verbatim(shape: Shape, line: u64, text: String) -> Self {
        Self { text, ..Self::new(shape, line) }
    }

    /// Adds a cell whose `content` was written at `from`. They differ in length if it had escapes.
    pub(crate) fn push(&mut self, content: &str, from: Span) {
        self.push_cell(Stored::Plain, |unit| unit.push_trimmed(content, from));
    }

    /// Adds a cell whose pieces `fill` pushes.
    pub(crate) fn push_cell(&mut self, stored: Stored, fill: impl FnOnce(&mut Self)) {
        if !self.cells.is_empty() {
            self.text.push('\t');
        }
        let start = self.text.len();
        fill(self);
        let span = Span::new(start, self.text.len());
        self.cells.push(Cell { span, line: self.line, column: self.cells.len(), stored });
    }

    pub(crate) fn push_trimmed(&mut self, content: &str, from: Span) {
        let is_padding = |c: char| !c.is_ascii_graphic() && (is_space(c) || c == '\n' || is_invisible(c));
        let trimmed = if has_visible_ends(content) { content } else { content.trim_matches(is_padding) };
        if content.len() == from.len() && !trimmed.is_empty() {
            self.push_piece(trimmed, Slice::new(content).span_of(trimmed).shifted(from.start()));
        } else {
            self.push_piece(trimmed, from);
        }
    }

    pub(crate) fn push_piece(&mut self, content: &str, from: Span) {
        self.origins.push(Origin { at: Span::new(0, content.len()).shifted(self.text.len()), from });
        self.text.push_str(content);
    }

    /// Adds text that is not in the source.
    pub(crate) fn push_separator(&mut self, separator: &str) {
        self.text.push_str(separator);
    }

    pub(crate) fn text(&self) -> Slice<'_> {
        Slice::new(&self.text)
    }

    /// A copy of the row, with the two characters swapped in each of these cells.
    pub(crate) fn with_swapped(&self, columns: impl Iterator<Item = usize>) -> Self {
        let mut swapped = self.clone();
        for cell in columns.map(|column| self.cell(column)) {
            swapped.text.replace_range(cell.span().range(), &cell.text.chars().rev().collect::<String>());
        }
        swapped
    }

    /// How many cells its first row has.
    pub(crate) fn width(&self) -> usize {
        self.second_row.unwrap_or(self.cells.len())
    }

    /// A cell of the first row. Past its end, cells are empty.
    pub(crate) fn cell(&self, column: usize) -> Slice<'_> {
        self.content(self.cells[..self.width()].get(column))
    }

    /// A cell of the second row, if one was joined to this one.
    pub(crate) fn below(&self, column: usize) -> Slice<'_> {
        self.content(self.second_row.and_then(|first| self.cells.get(first + column)))
    }

    fn content(&self, cell: Option<&Cell>) -> Slice<'_> {
        let end = Span::new(self.text.len(), self.text.len());
        self.text().at(cell.map_or(end, |cell| cell.span))
    }

    pub(crate) fn stored(&self, column: usize) -> Stored {
        self.cells[..self.width()].get(column).map_or(Stored::Plain, |cell| cell.stored)
    }

    /// Whether a cell stands for the one above it.
    pub(crate) fn repeats(&self, column: usize) -> bool {
        self.stored(column) == Stored::Merged || is_ditto(self.cell(column).text)
    }

    /// The cells that hold something, with their columns.
    pub(crate) fn filled(&self) -> impl Iterator<Item = (usize, Slice<'_>)> + Clone {
        (0..self.width()).map(|column| (column, self.cell(column))).filter(|(_, cell)| !cell.is_empty())
    }

    /// How many cells it has, up to the last that holds something.
    pub(crate) fn extent(&self) -> usize {
        (0..self.width()).rposition(|column| !self.cell(column).is_empty()).map_or(0, |last| last + 1)
    }

    /// Whether it has cells, and is not a line of text.
    pub(crate) fn is_row(&self) -> bool {
        matches!(self.shape, Shape::Row | Shape::Header | Shape::Record)
    }

    /// Whether it is a line, or a row with no second cell filled.
    pub(crate) fn is_one_cell(&self) -> bool {
        self.filled().nth(1).is_none()
    }

    /// Its text without a heading's marks, if it is one cell.
    pub(crate) fn as_title(&self) -> Option<&str> {
        self.is_one_cell().then(|| self.text().trim().text.trim_start_matches(['#', ' ']))
    }

    pub(crate) fn texts(&self) -> Vec<String> {
        (0..self.width()).map(|column| self.cell(column).text.to_owned()).collect()
    }

    /// The line and column at which each cell's content starts in a file of text.
    #[cfg(feature = "web")]
    pub(crate) fn cell_starts(&self) -> Vec<(u64, u64)> {
        let source = Source::new("", &*self.shown, self.line);
        self.cells.iter().map(|cell| source.position(self.origin(cell.span).start())).collect()
    }

    /// The source text before and after a cell's content. For a column past the last cell, all of it is before.
    #[cfg(feature = "web")]
    pub(crate) fn around_cell(&self, column: usize) -> (&str, &str) {
        let Some(cell) = self.cells.get(column) else { return (&self.shown, "") };
        let span = self.origin(cell.span);
        (&self.shown[..span.start()], &self.shown[span.end()..])
    }

    /// The span of its text, without surrounding spaces.
    pub(crate) fn span(&self) -> Span {
        self.text().trim().span()
    }

    /// Whether a second row was joined on.
    pub(crate) fn has_second_row(&self) -> bool {
        self.second_row.is_some()
    }

    /// Appends the row that belongs with this one, so that one finding can point into both.
    pub(crate) fn join(&mut self, second: &Self) {
        self.second_row = Some(self.cells.len());
        self.append(second);
    }

    /// Appends the next line to a [verbatim](Self::verbatim) unit.
    pub(crate) fn add_line(&mut self, next: &Self) {
        self.text.push('\n');
        self.text.push_str(&next.text);
        self.last_line = next.last_line;
    }

    /// Adds a later row, and gives the offset of its text.
    pub(crate) fn append(&mut self, later: &Self) -> usize {
        if self.cells.is_empty() {
            self.clone_from(later);
            return 0;
        }
        self.text.push('\n');
        // Two parts of one row share its source, which is kept only once.
        if later.line > self.last_line || !self.shown.ends_with(&later.shown) {
            let breaks = if self.document.is_none() { self.last_line..later.line } else { 0..0 };
            self.shown.extend(breaks.map(|_| '\n'));
            self.shown.push_str(&later.shown);
        }
        let in_text = self.text.len();
        let in_shown = self.shown.len() - later.shown.len();
        let moved = |origin: &Origin| Origin { at: origin.at.shifted(in_text), from: origin.from.shifted(in_shown) };
        self.origins.extend(later.origins.iter().map(moved));
        self.cells.extend(later.cells.iter().map(|cell| Cell { span: cell.span.shifted(in_text), ..*cell }));
        self.text.push_str(&later.text);
        self.last_line = later.last_line;
        in_text
    }

    /// A row with a cell for each of `spans`. Each cell keeps its position in the source.
    pub(crate) fn excerpt(&self, spans: impl Iterator<Item = Span>) -> Self {
        let is_verbatim = self.origins.is_empty();
        let mut excerpt = Self::new(self.shape, self.line);
        excerpt.last_line = self.last_line;
        excerpt.shown.clone_from(if is_verbatim { &self.text } else { &self.shown });
        excerpt.document.clone_from(&self.document);
        excerpt.worksheet.clone_from(&self.worksheet);
        for span in spans {
            let own = self.cell_around(span.start()).copied();
            let stored =
                own.filter(|cell| cell.span.len() == 0 || span.len() > 0).map_or(Stored::Plain, |cell| cell.stored);
            let from = if is_verbatim { span } else { self.origin(span) };
            excerpt.push_cell(stored, |excerpt| excerpt.push_piece(&self.text[span.range()], from));
            if let Some((cell, own)) = excerpt.cells.last_mut().zip(own) {
                cell.column = own.column;
            }
        }
        excerpt
    }

    /// The finding for a problem in this unit, whose columns have these `headers`.
    pub(crate) fn locate(&self, problem: impl Into<Problem>, headers: &[String], file: &str) -> Finding {
        self.locator(headers, file)(problem.into())
    }

    /// Like [`Self::locate`], for many problems. It avoids scanning the unit's text again for each one.
    pub(crate) fn locator<'a>(&'a self, headers: &'a [String], file: &'a str) -> impl Fn(Problem) -> Finding {
        let own = Source::new(file, if self.origins.is_empty() { &self.text } else { &self.shown }, self.line);
        move |mut problem| {
            if !self.origins.is_empty() {
                self.name_cell(&mut problem, headers);
                self.move_to_origins(&mut problem);
            }
            self.document.as_deref().unwrap_or(&own).locate(problem)
        }
    }

    fn cell_around(&self, offset: usize) -> Option<&Cell> {
        self.cells.get(self.cells.partition_point(|cell| cell.span.end() < offset))
    }

    /// Adds the column and the address to the primary label.
    fn name_cell(&self, problem: &mut Problem, headers: &[String]) {
        let Some(primary) = problem.labels.first_mut() else { return };
        let Some(cell) = self.cell_around(primary.span.start()) else { return };
        problem.cell = self
            .worksheet
            .as_ref()
            .map(|sheet| format!("{sheet}!{}{}", column_letters(cell.column), cell.line))
            .map(Into::into);
        let header = headers.get(cell.column).filter(|header| !header.is_empty() && cell.span.contains(primary.span));
        let column = header.map(|header| format!("column {}", quote(header)));
        let address = problem.cell.as_ref().map(|address| format!("cell {address}"));
        let place: Vec<_> = column.into_iter().chain(address).collect();
        if !place.is_empty() {
            primary.text = format!("{} ({})", primary.text, place.join(", "));
        }
    }

    fn move_to_origins(&self, problem: &mut Problem) {
        // Keep a fix only if it maps to exactly the text that it replaces. In a workbook, that must be a whole cell.
        problem.fix.take_if(|fix| match self.worksheet {
            Some(_) => self.cell_around(fix.span.start()).is_none_or(|cell| cell.span != fix.span),
            None => self.origin(fix.span).len() != fix.span.len(),
        });
        for note in problem.labels.iter_mut().chain(&mut problem.fix) {
            if self.worksheet.is_some() {
                note.cell = self.cell_around(note.span.start()).map(|cell| (cell.line, cell.column as u64 + 1));
            }
            note.span = self.origin(note.span);
        }
    }

    /// Maps a span of the unit's text to its span in the source.
    fn origin(&self, span: Span) -> Span {
        let last = self.origins.len() - 1;
        let first = self.origins.partition_point(|origin| origin.at.end() < span.start()).min(last);
        let others = self.origins[first + 1..].iter().take_while(|origin| origin.at.start() <= span.end());
        others.map(|origin| origin.of(span)).fold(self.origins[first].of(span), Span::to)
    }
}

impl Origin {
    /// The source of the part of `span` that lies in this piece. A piece that had escapes maps only as a whole.
    fn of(self, span: Span) -> Span {
        if self.at.len() != self.from.len() {
            return self.from;
        }
        let within = |offset: usize| offset.clamp(self.at.start(), self.at.end()) - self.at.start();
        Span::new(within(span.start()), within(span.end())).shifted(self.from.start())
    }
}

/// `A` for 0, `AA` for 26.
pub(crate) fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", column_letters(column / 26 - 1)) }
}
