//! A row's cells joined into one unit of source, with a table of where each came from.

use crate::diagnostic::{Finding, Note, Problem, Source, quote};
use crate::syntax::data::{Kind, Node};
use crate::syntax::tokens::{is_invisible, is_space};
use crate::syntax::{Slice, Span};

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    /// The cells' contents with a tab between, which is what the grammars read.
    pub(crate) text: String,
    pub(super) cells: Vec<Cell>,
    origins: Vec<Origin>,
    /// The row as its keeper sees it. Empty for a row of a document, whose origins point into that.
    pub(super) shown: String,
    pub(super) line: u64,
    /// The line on which `shown` ends.
    pub(super) last_line: u64,
    pub(super) worksheet: Option<std::rc::Rc<str>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub(super) span: Span,
    pub(super) line: u64,
    pub(super) column: usize,
    /// Whether a workbook stores it as a date.
    pub(super) is_date: bool,
}

#[derive(Clone, Copy, Debug)]
struct Origin {
    /// In the row's text.
    at: Span,
    /// In what is shown.
    from: Span,
}

impl Row {
    pub(super) fn reset(&mut self, line: u64) {
        self.text.clear();
        self.cells.clear();
        self.origins.clear();
        self.shown.clear();
        (self.line, self.last_line) = (line, line);
    }

    /// Adds a cell whose `content` was written at `from`. They differ in length if it had escapes.
    pub(super) fn push(&mut self, content: &str, from: Span) {
        let start = self.start_cell();
        self.push_piece(content, from);
        self.end_cell(start);
    }

    /// Adds a cell for a value of a document. A list's items are joined by spaces.
    pub(super) fn push_value(&mut self, document: Slice<'_>, value: Node<'_>) {
        let start = self.start_cell();
        self.push_node(document, value, true);
        self.end_cell(start);
    }

    /// An item of a pasted list as a line of a sheet.
    pub(crate) fn of_value(document: Slice<'_>, value: Node<'_>, label: Option<Node<'_>>) -> Self {
        let mut row = Self::default();
        if let Some(label) = label {
            row.push_node(document, label, true);
            row.text.push_str(": ");
        }
        row.push_node(document, value, true);
        row
    }

    fn push_node(&mut self, document: Slice<'_>, value: Node<'_>, is_last: bool) {
        if value.kind != Kind::List {
            let content = value.content();
            let written = if content.is_empty() { value.text } else { value.written() };
            return self.push_piece(&content, document.span_of(written));
        }
        let mut items = value.children().map(|(_, item)| item).peekable();
        if items.peek().is_none() {
            self.push_piece("", document.span_of(value.text));
        }
        while let Some(item) = items.next() {
            // Before the tenth, a frame given as `[10, 0]` is a strike and its padding.
            let is_padded = !is_last && matches!(item.written(), "10" | "X" | "x");
            items.next_if(|next| is_padded && next.written() == "0");
            let has_more = items.peek().is_some();
            self.push_node(document, item, !has_more);
            self.text.extend(has_more.then_some(' '));
        }
    }

    fn start_cell(&mut self) -> usize {
        self.text.extend((!self.cells.is_empty()).then_some('\t'));
        self.text.len()
    }

    fn end_cell(&mut self, start: usize) {
        let span = Span::new(start, self.text.len());
        self.cells.push(Cell { span, line: self.line, column: self.cells.len(), is_date: false });
    }

    fn push_piece(&mut self, content: &str, from: Span) {
        let is_padding = |c| is_space(c) || c == '\n' || is_invisible(c);
        let trimmed = content.trim_start_matches(is_padding);
        let (lead, trimmed) = (content.len() - trimmed.len(), trimmed.trim_end_matches(is_padding));
        let is_verbatim = content.len() == from.len() && !trimmed.is_empty();
        let from = if is_verbatim { Span::new(lead, lead + trimmed.len()).shifted(from.start()) } else { from };
        self.origins.push(Origin { at: Span::new(0, trimmed.len()).shifted(self.text.len()), from });
        self.text.push_str(trimmed);
    }

    pub(super) fn unit(&self) -> Slice<'_> {
        Slice::new(&self.text)
    }

    /// A cell's content. Past the end of the row it is empty.
    pub(super) fn cell(&self, index: usize) -> Slice<'_> {
        let end = Span::new(self.text.len(), self.text.len());
        self.unit().at(self.cells.get(index).map_or(end, |cell| cell.span))
    }

    /// The cells that hold something, with their indexes.
    pub(super) fn filled(&self) -> impl Iterator<Item = (usize, Slice<'_>)> {
        (0..self.cells.len()).map(|index| (index, self.cell(index))).filter(|(_, cell)| !cell.is_empty())
    }

    /// From the first cell that holds something to the last.
    pub(super) fn span(&self) -> Span {
        self.filled().map(|(_, cell)| cell.span()).reduce(Span::to).unwrap_or_default()
    }

    /// Joins a later row on, so that one finding can point into both. Gives the index of its first cell.
    pub(super) fn append(&mut self, later: &Self) -> usize {
        let first = self.cells.len();
        if first == 0 {
            self.clone_from(later);
            return first;
        }
        self.text.push('\n');
        if !later.shown.is_empty() {
            self.shown.extend((self.last_line..later.line).map(|_| '\n'));
        }
        let (text, shown) = (self.text.len(), self.shown.len());
        self.cells.extend(later.cells.iter().map(|cell| Cell { span: cell.span.shifted(text), ..*cell }));
        self.origins.extend(
            later.origins.iter().map(|origin| Origin { at: origin.at.shifted(text), from: origin.from.shifted(shown) }),
        );
        self.text.push_str(&later.text);
        self.shown.push_str(&later.shown);
        self.last_line = later.last_line;
        first
    }

    /// What a finding about this row is located in, unless it is part of a document.
    pub(super) fn source<'a>(&'a self, file: &'a str) -> Source<'a> {
        Source::new(file, self.shown.as_str(), self.line)
    }

    pub(super) fn locate(
        &self,
        problem: Problem,
        headers: &[String],
        file: &str,
        document: Option<&Source<'_>>,
    ) -> Finding {
        let problem = self.place(problem, headers);
        match document {
            Some(document) => document.locate(problem),
            None => self.source(file).locate(problem),
        }
    }

    /// Moves a problem's spans from the row's text to what is shown, and names the column in its primary label.
    pub(crate) fn place(&self, mut problem: Problem, headers: &[String]) -> Problem {
        let cell_at = |offset| self.cells.get(self.cells.partition_point(|cell| cell.span.end() < offset));
        if let Some(primary) = problem.labels.first_mut()
            && let Some(cell) = cell_at(primary.span.start())
        {
            problem.cell =
                self.worksheet.as_ref().map(|sheet| format!("{sheet}!{}{}", column_letters(cell.column), cell.line));
            let header =
                headers.get(cell.column).filter(|header| !header.is_empty() && cell.span.contains(primary.span));
            let header = header.map(|header| format!("column {}", quote(header)));
            let place: Vec<_> =
                header.into_iter().chain(problem.cell.as_ref().map(|cell| format!("cell {cell}"))).collect();
            if !place.is_empty() {
                primary.text = format!("{} ({})", primary.text, place.join(", "));
            }
        }
        // An edit must land on exactly the text that it replaces; in a workbook, that is a whole cell.
        problem.fix = problem.fix.filter(|fix| match self.worksheet {
            Some(_) => cell_at(fix.span.start()).is_some_and(|cell| cell.span == fix.span),
            None => self.origin(fix.span).len() == fix.span.len(),
        });
        for Note { span, cell, .. } in problem.labels.iter_mut().chain(&mut problem.fix) {
            *cell = cell_at(span.start())
                .filter(|_| self.worksheet.is_some())
                .map(|cell| (cell.line, cell.column as u64 + 1));
            *span = self.origin(*span);
        }
        problem
    }

    fn origin(&self, span: Span) -> Span {
        let first = self
            .origins
            .partition_point(|origin| origin.at.end() < span.start())
            .min(self.origins.len().saturating_sub(1));
        let touched = self
            .origins
            .iter()
            .skip(first)
            .enumerate()
            .take_while(|(index, origin)| *index == 0 || origin.at.start() <= span.end());
        let within = |(_, &Origin { at, from }): (usize, &Origin)| {
            let clamped = |offset: usize| offset.clamp(at.start(), at.end()) - at.start();
            if at.len() == from.len() {
                Span::new(clamped(span.start()), clamped(span.end())).shifted(from.start())
            } else {
                from
            }
        };
        touched.map(within).reduce(Span::to).unwrap_or_default()
    }
}

/// `A` for 0, `AA` for 26.
fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", column_letters(column / 26 - 1)) }
}
