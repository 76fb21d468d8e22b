//! Sorts the rows of any grid into headers, titles, totals and entries.

use super::columns::Columns;
use super::entries::{Site, is_totals_row};
use super::layout::{Body, Header, Refusal};
use super::sniff::unknown_header;
use super::tables::{Gathered, TileCells};
use super::{Row, cell};
use crate::diagnostic::{Problem, Severity, Source};
use crate::sheet::error::SheetError;
use crate::sheet::ledger::{Ledger, Tally, skipped};
use crate::sheet::line::total_word;
use crate::sheet::{GameKind, claim, looks_like_entry};
use crate::syntax::tokens::{is_letter, keyword};
use crate::syntax::{Span, whole};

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
        // The word may stand in the first column, even if names stand in another.
        let first = row
            .filled()
            .next()
            .filter(|&(column, _)| !matches!(layout.body, Body::Entry(own, GameKind::Words) if own == column));
        let label = layout
            .label
            .map(|column| row.cell(column))
            .filter(|label| !label.is_empty())
            .or(first.map(|(_, cell)| cell));
        let name = label.map_or("", |label| label.text.trim_end_matches([':', '.', ' ']));
        let has_marks = || layout.body_columns().iter().any(|&column| row.cell(column).text.contains(['X', '/']));
        if whole(total_word, name).is_some() && !has_marks() && self.game() != Some(GameKind::Table) {
            return check_totals(row, header, &mut self.tallies, ledger, &locate);
        }
        if is_statistic(name) && !has_marks() {
            return ledger.report(locate(skipped(
                "a row of figures that are no scores",
                "kata works out averages and handicaps itself, in `kata report`",
                Some(row.span()),
                Severity::Note,
            )));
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

/// A row of dashes under a header, or between two parts of a grid.
fn is_rule(row: &Row, is_expected: bool) -> bool {
    let is_dashes = |text: &str| text.chars().all(|c| "-=_:+─".contains(c)) && (is_expected || text.len() >= 3);
    row.filled().all(|(_, cell)| is_dashes(cell.text))
        && (is_expected || row.filled().count() > 1 || !row.text.contains('-') || row.text.trim().len() != 20)
}

fn is_statistic(name: &str) -> bool {
    let kind = (keyword(&["team", "league"]), crate::syntax::tokens::spaces1);
    let words = keyword(&["average", "averages", "avg", "moyenne", "moyennes", "handicap", "hdcp", "hcp", "total"]);
    whole((nom::combinator::opt(kind), words), name).is_some()
}

/// Whether a row under a header is worth trying as a new one, as when two weeks are pasted together.
fn may_be_header(row: &Row, header: &Header, ledger: &Ledger) -> bool {
    let repeats =
        |column: usize| header.names.get(column).is_some_and(|name| name.eq_ignore_ascii_case(row.cell(column).text));
    let is_named = || {
        row.filled().take(3).filter(|(_, cell)| cell.text.len() <= 12 && cell.text.starts_with(is_letter)).any(
            |(_, cell)| {
                ["player", "bowler", "name", "joueur", "nom", "letter", "letters"]
                    .iter()
                    .any(|word| word.eq_ignore_ascii_case(cell.text))
            },
        )
    };
    !matches!(ledger.options.columns, Some(Columns::InOrder(_)))
        && header.names.len() > 1
        && (header.layout.label.is_some_and(repeats)
            || row.filled().take(2).filter(|&(column, _)| repeats(column)).count() == 2
            || is_named())
}

/// Whether the first row under `--columns` is the file's own header: words, where numbers or marks should be.
fn is_own_header(row: &Row, header: &Header) -> bool {
    let is_word = |column: usize| {
        let text = row.cell(column).text;
        text.chars().filter(|&c| is_letter(c)).count() > 1 && !looks_like_entry(text) && claim::number(text).is_none()
    };
    match &header.layout.body {
        Body::Table { points, .. } => is_word(*points),
        Body::Entry(column, GameKind::Words) => {
            header.layout.claim.is_some_and(is_word)
                || super::role::Role::of(row.cell(*column).text) == super::role::Role::of("word")
        }
        Body::Frames(frames) => {
            frames
                .iter()
                .flatten()
                .all(|&column| super::role::Role::of(row.cell(column).text) != super::role::Role::Other)
                && row.cell(frames[9][0]).text.contains("10")
                && row.cell(frames[8][0]).text.contains('9')
                && row.cell(frames[7][0]).text.contains('8')
        }
        _ => header.layout.body_columns().into_iter().all(is_word),
    }
}

/// Whether a row has nothing where its entry and its score should be, or only a heading.
fn is_title(row: &Row, header: &Header) -> bool {
    let layout = &header.layout;
    let is_empty = |column: usize| match layout.body {
        Body::Scores(_) => cell::score(row.cell(column)).is_empty(),
        Body::Entry(_, GameKind::Words) | Body::Table { .. } => row.cell(column).is_empty(),
        _ => cell::value(row.cell(column)).is_empty(),
    };
    if let (Some((_, only)), None) = (row.filled().next(), row.filled().nth(1)) {
        let is_entry = match layout.body {
            Body::Entry(_, GameKind::Words) => !only.text.contains(' '),
            Body::Table { .. } => only.text.chars().count() <= 3,
            Body::Scores(_) => only.text.starts_with(|c: char| c.is_ascii_digit()),
            _ => looks_like_entry(only.text),
        };
        let is_in_place = || !layout.body_columns().into_iter().chain(layout.claim).all(is_empty);
        return !is_entry || (!is_in_place() && (row.cells.len() >= layout.width() || !looks_like_entry(only.text)));
    }
    let no_score =
        layout.claim.into_iter().chain(layout.totals[9]).all(|column| cell::score(row.cell(column)).is_empty());
    row.cells.len() >= layout.width() && no_score && layout.body_columns().into_iter().all(is_empty)
}

/// A row labelled total claims the sum of each column of scores, and of all of them.
fn check_totals(
    row: &Row,
    header: &Header,
    tallies: &mut [Tally],
    ledger: &mut Ledger,
    locate: crate::sheet::ledger::Locate<'_>,
) {
    let layout = &header.layout;
    let mut claims = Vec::new();
    let overall = ledger.tally.close();
    match &layout.body {
        Body::Scores(columns) => claims.extend(columns.iter().map(|&column| (column, tallies[column].close()))),
        // With no column for scores, the total stands wherever there is a number.
        _ if layout.claim.is_none() && row.filled().count() == 2 => {
            claims.extend(row.filled().last().map(|(column, _)| (column, overall)))
        }
        _ => {}
    }
    let handicaps = layout.handicap.map(|column| tallies[column].close().value());
    claims.extend(layout.claim.map(|column| (column, overall)));
    let written = claims
        .into_iter()
        .map(|(column, sum)| (cell::score(row.cell(column)), sum))
        .filter(|(total, _)| !total.is_empty());
    let games = layout.body_columns().len() as u64;
    let extras: Vec<_> =
        handicaps.into_iter().flat_map(|handicap| [handicap, handicap.saturating_mul(games)]).collect();
    for problem in written.filter_map(|(total, sum)| sum.check(total, &extras)) {
        ledger.report(locate(problem));
    }
}
