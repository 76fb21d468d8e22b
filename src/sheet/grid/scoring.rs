//! Sorts the rows of any grid into headers, titles, totals and entries.

use super::Row;
use super::columns::Columns;
use super::entries::{Site, is_totals_row};
use super::layout::{Body, Header, Refusal};
use super::non_entries::{is_own_header, is_rule, is_title, may_be_header};
use super::sniff::unknown_header;
use super::tables::{Gathered, TileCells};
use super::totals::{Kind, check_totals, kind_of};
use crate::diagnostic::{Problem, Severity, Source};
use crate::sheet::GameKind;
use crate::sheet::error::SheetError;
use crate::sheet::ledger::{Ledger, Tally, skipped};
use crate::syntax::Span;

#[derive(Default)]
pub(super) struct Grid {
    header: Option<Header>,
    /// Rows read under this header.
    rows: usize,
    /// A row of marks, held back in case the next is its running totals.
    held: Option<Row>,
    table: Gathered,
    /// For each column of scores alone, what a total under it claims.
    tallies: Vec<Tally>,
}

impl Grid {
    pub(super) fn has_header(&self) -> bool {
        self.header.is_some()
    }

    /// How many columns the header has.
    #[cfg(feature = "xlsx")]
    pub(super) fn width(&self) -> Option<usize> {
        self.header.as_ref().map(|header| header.names.len())
    }

    pub(super) fn game(&self) -> Option<GameKind> {
        match self.header.as_ref()?.layout.body {
            Body::Table { .. } => Some(GameKind::Table),
            Body::Entry(_, game) => Some(game),
            _ => None,
        }
    }

    /// False, with the reason booked, if nothing under this header can be scored.
    pub(super) fn set_header(&mut self, header: Header, ledger: &mut Ledger) -> bool {
        if matches!(header.layout.body, Body::Entry(_, GameKind::Words)) && ledger.options.table.is_none() {
            ledger.reject_input(SheetError::NoTiles { file: ledger.file.to_string() });
            return false;
        }
        self.tallies.resize(header.names.len(), Tally::default());
        (self.header, self.rows) = (Some(header), 0);
        true
    }

    /// Books a row of a file that has its header among its rows. False if reading cannot go on.
    pub(super) fn add(
        &mut self,
        row: &Row,
        is_markdown: bool,
        is_comment: bool,
        document: Option<&Source<'_>>,
        ledger: &mut Ledger,
    ) -> bool {
        if row.filled().next().is_none() || is_rule(row, is_markdown && self.rows == 0) {
            return true;
        }
        let file = ledger.file.clone();
        let locate = |problem| row.locate(problem, &[], &file, document);
        if let (None, Some(Columns::InOrder(names))) = (&self.header, &ledger.options.columns) {
            if is_comment {
                return true;
            }
            let header = Header::new(names.clone(), &ledger.options);
            let Ok(header) = header else {
                ledger.reject_input(unknown_header(names, None, &ledger.options));
                return false;
            };
            if is_own_header(row, &header) {
                ledger.skip("a header", "--columns gives the roles instead", row.span(), &locate);
                return true;
            }
            if !self.set_header(header, ledger) {
                return false;
            }
        } else if self.header.as_ref().is_none_or(|header| may_be_header(row, header, ledger)) {
            let names: Vec<_> = (0..row.cells.len()).map(|index| row.cell(index).text.to_owned()).collect();
            match Header::new(names.clone(), &ledger.options) {
                Ok(header) if names.len() > 1 || !is_comment => {
                    self.flush(document, ledger);
                    if let ([_], Body::Entry(_, GameKind::Words)) = (&names[..], &header.layout.body) {
                        ledger.skip(
                            "a header",
                            "if it is a word to score, put the header `word` above it",
                            row.span(),
                            &locate,
                        );
                    }
                    return self.set_header(header, ledger);
                }
                Err(Refusal::Partly(_)) if self.header.is_none() => {
                    ledger.reject(locate(unknown_header(&names, Some(row.span()), &ledger.options).into()));
                    return false;
                }
                _ if self.header.is_some() => {}
                _ if is_comment || row.text.starts_with("sep=") => return true,
                _ => {
                    ledger.report(locate(skipped(
                        "a row above the header",
                        "rows are read from the header down",
                        Some(row.span()),
                        Severity::Note,
                    )));
                    return true;
                }
            }
        }
        // Outside its tables, a Markdown file is a text sheet.
        if is_markdown && !row.shown.contains('|') && self.game() != Some(GameKind::Table) {
            self.flush(document, ledger);
            ledger.add_line(row.unit(), row.line, self.game().unwrap_or(GameKind::Bowling), true, &locate);
            return true;
        }
        if let Some(mut held) = self.held.take() {
            let header = self.header.as_ref();
            let totals =
                header.filter(|header| is_totals_row(row, &held, header, &ledger.options)).map(|_| held.append(row));
            self.book(&held, totals, document, ledger);
            if totals.is_some() {
                return true;
            }
        }
        self.sort(row, true, document, ledger);
        true
    }

    /// Books a row whose header was set apart from it.
    pub(super) fn add_record(&mut self, row: &Row, document: Option<&Source<'_>>, ledger: &mut Ledger) {
        self.sort(row, false, document, ledger);
    }

    /// Books the row that is held back, if any.
    pub(super) fn flush(&mut self, document: Option<&Source<'_>>, ledger: &mut Ledger) {
        if let Some(held) = self.held.take() {
            self.book(&held, None, document, ledger);
        }
    }

    pub(super) fn finish(&mut self, document: Option<&Source<'_>>, ledger: &mut Ledger) {
        self.flush(document, ledger);
        let names = self.header.as_ref().map_or(&[][..], |header| &header.names);
        std::mem::take(&mut self.table).finish(names, document, ledger);
    }

    fn book(&mut self, row: &Row, totals: Option<usize>, document: Option<&Source<'_>>, ledger: &mut Ledger) {
        if let Some(header) = &self.header {
            Site { row, header, document, is_first: self.rows == 1 }.book(totals, &mut self.tallies, ledger);
        }
    }

    fn sort(&mut self, row: &Row, may_hold: bool, document: Option<&Source<'_>>, ledger: &mut Ledger) {
        let Some(header) = &self.header else { return };
        let (layout, file) = (&header.layout, ledger.file.clone());
        let locate = |problem: Problem| row.locate(problem, &header.names, &file, document);
        self.rows += 1;
        match kind_of(row, header, &self.tallies, ledger) {
            Kind::Entry => {}
            Kind::Total => return check_totals(row, header, &mut self.tallies, ledger, &locate),
            Kind::Statistic => {
                let help = "kata works out averages and handicaps itself, in `kata report`";
                let note = skipped("a row of figures that are no scores", help, Some(row.span()), Severity::Note);
                return ledger.report(locate(note));
            }
            Kind::Doubtful => {
                let help = "it is named like a total, but is not the sum of the rows above; correct or rename it";
                return ledger.skip("a row", help, row.span(), &locate);
            }
        }
        let quackle = TileCells::of_quackle_blank(row).filter(|_| self.game() == Some(GameKind::Table));
        if is_title(row, header) {
            return ledger.skip("a row with nothing to score", "fill it in or remove it", row.span(), &locate);
        }
        if row.cells.len() < layout.width() && quackle.is_none() {
            let end = Span::new(row.text.len(), row.text.len());
            let (found, needs) = (row.cells.len(), format!("needs {}", layout.width()));
            let help = "add the missing cells, even if they are empty";
            self.table.is_spoiled = true;
            let span = row.cells.last().map_or(end, |cell| cell.span);
            return ledger.reject(locate(SheetError::RaggedRow { found, needs, help, span }.into()));
        }
        match layout.body {
            Body::Table { letters, points, count, plural } => {
                self.table.add(row, quackle.unwrap_or(TileCells { letters, points, count }), plural)
            }
            Body::Frames(_) if may_hold => self.held = Some(row.clone()),
            _ => self.book(row, None, document, ledger),
        }
    }
}
