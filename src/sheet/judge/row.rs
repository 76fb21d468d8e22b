//! Judges a row of a grid: what kind of row it is, and then its entries.

use super::cells::{Cells, frame_cells};
use super::prose::is_title;
use super::spread::frame_row;
use super::summary::{Naming, naming};
use super::verdict::{Entries, Judged, Tiles, Verdict};
use crate::bowling;
use crate::diagnostic::Problem;
use crate::sheet::cell;
use crate::sheet::entry::GameKind;
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::layout::{Body, Layout, TileColumns, words};
use crate::sheet::likeness::{looks_like_entry, resembles};
use crate::sheet::line::is_fence;
use crate::sheet::options::Options;
use crate::sheet::unit::{Shape, Stored, Unit};
use crate::syntax::number;
use crate::syntax::tokens::starts_comment;

pub(crate) fn row(unit: &Unit, layout: &Layout, options: &Options) -> Verdict {
    let row = Cells { unit, layout, options };
    let text = unit.text().trim().text;
    if unit.shape == Shape::Record || !(starts_comment(text) || is_fence(text)) {
        return read(&row);
    }
    let is_full = unit.width() >= layout.width() && !unit.is_one_cell();
    if !is_full || !text.contains(|c: char| c.is_ascii_digit() || c == 'X') && layout.game != GameKind::Words {
        return Verdict::Comment;
    }
    let verdict = read(&row);
    match unit.filled().next() {
        Some((_, first)) if !is_remark(first.text) => verdict,
        _ if is_sound(&verdict, unit) => Verdict::Skipped(Skip::CommentedRow, unit.span()),
        _ => Verdict::Comment,
    }
}

/// `# Ana` and `# 6 Jan` start comments, even before a whole row. `# 2`, `#N/A` and `#pinpals` are cells.
fn is_remark(cell: &str) -> bool {
    cell.trim_start_matches('#').strip_prefix(' ').is_some_and(|rest| number(rest).is_none())
}

fn is_sound(verdict: &Verdict, unit: &Unit) -> bool {
    match verdict {
        Verdict::Tiles(Tiles::Row(tiles, _)) => number(unit.cell(tiles.points).text).is_some(),
        _ => verdict.score().is_some(),
    }
}

fn read(row: &Cells<'_>) -> Verdict {
    let Cells { unit, layout, .. } = *row;
    if is_rule(unit) {
        return Verdict::Markup;
    }
    if let Body::Tiles(columns) = layout.body {
        return tiles(row, columns);
    }
    if matches!(layout.body, Body::Roster) {
        let is_member = row.name().is_some() && !matches!(naming(row.summary_name()), Naming::Total | Naming::Figures);
        return if is_member { Verdict::Member } else { Verdict::Skipped(Skip::Title, unit.span()) };
    }
    let spread = if let Body::Spread(columns) = &layout.body { Some(columns) } else { None };
    if let Some(columns) = spread.filter(|columns| number(unit.cell(columns.frame).text).is_some()) {
        return frame_row(row, columns);
    }
    let is_one_word = unit.is_one_cell() && !row.summary_name().is_empty();
    let may_be_summary = !is_one_word && (spread.is_some() || row.has_only_numbers());
    let naming = if row.has_outcomes() {
        Naming::Points
    } else if may_be_summary {
        naming(row.summary_name())
    } else {
        Naming::Plain
    };
    match naming {
        Naming::Points => Verdict::Points(row.points()),
        Naming::Total => Verdict::Totals(row.figures()),
        Naming::Handicap => Verdict::Handicaps(row.figures()),
        Naming::Figures => Verdict::Skipped(Skip::Figures, unit.span()),
        Naming::LikeFigures => Verdict::Skipped(Skip::LikeFigures, unit.span()),
        _ if has_nothing_to_score(row) => without_score(row),
        _ if let Some(columns) = spread => frame_row(row, columns),
        _ => Verdict::Entries(match short_row(unit, layout).filter(|_| row.absence().is_none()) {
            Some(error) => Entries::one(layout.game, None, Judged::rejected(vec![error])),
            None => row.entries(naming),
        }),
    }
}

fn tiles(row: &Cells<'_>, columns: TileColumns) -> Verdict {
    let Cells { unit, layout, .. } = *row;
    // Shorter words than these would do for a run of letters.
    let is_summary = |word: &String| ["total", "totals", "totaux", "average", "moyenne"].contains(&word.as_str());
    if words(row.summary_name()).iter().any(is_summary) {
        return Verdict::Skipped(Skip::Figures, unit.span());
    }
    if has_nothing_to_score(row) {
        return without_score(row);
    }
    Verdict::Tiles(match (quackle_blanks(unit), short_row(unit, layout)) {
        (Some(blanks), _) => Tiles::Row(TileColumns { is_plural: columns.is_plural, ..blanks }, None),
        (None, Some(error)) => Tiles::Damaged(Box::new(error)),
        (None, None) => Tiles::Row(columns, row.long_row().map(Box::new)),
    })
}

/// A worksheet has no end of row, so none is short of cells.
fn short_row(unit: &Unit, layout: &Layout) -> Option<Problem> {
    let found = unit.width();
    let error = || SheetError::ShortRow { found, needed: layout.width(), span: unit.cell(found - 1).span() }.into();
    (found < layout.width() && unit.worksheet.is_none()).then(error)
}

fn without_score(row: &Cells<'_>) -> Verdict {
    let Cells { unit, layout, .. } = *row;
    let is_template = unit.filled().all(|(column, _)| layout.claims().any(|claim| claim == column));
    if is_template && unit.shape != Shape::Record {
        return Verdict::Markup;
    }
    let is_short = unit.filled().nth(2).is_none();
    let is_heading = is_short && is_title(unit.text().text) && row.name().is_none_or(|name| is_title(&name));
    Verdict::Skipped(if is_heading { Skip::Title } else { Skip::NothingToScore }, unit.span())
}

/// A row of dashes between two parts of a grid, unless it is one cell with a game of misses.
fn is_rule(unit: &Unit) -> bool {
    let is_dashes = |text: &str| text.len() >= 3 && text.chars().all(|c| "-=_:+─".contains(c));
    let is_game = || unit.is_one_cell() && bowling::read(unit.text().trim(), Default::default(), false).errors() == 0;
    unit.shape != Shape::Record && unit.filled().all(|(_, cell)| is_dashes(cell.text)) && !is_game()
}

/// Whether a row has nothing where its entry and its score should be, or only a heading.
fn has_nothing_to_score(row: &Cells<'_>) -> bool {
    let Cells { unit, layout, .. } = *row;
    // A template's sums over empty cells come to 0.
    let is_score =
        |column| row.score(column).is_some_and(|score| score.text != "0") && unit.stored(column) != Stored::Uncomputed;
    let has_score = layout.score.into_iter().chain(layout.running_totals[bowling::FRAMES - 1]).any(is_score);
    if row.absence().is_some() && layout.night_of(0).is_none() {
        return false;
    }
    let is_empty = row.has_empty_body() && !has_score;
    let is_short = short_row(unit, layout).is_some();
    let only = unit.text().trim().text;
    if !unit.is_one_cell() {
        is_empty && !is_short
    } else if is_empty {
        // An entry where a name should be is a row that has lost its delimiters.
        !(is_short && looks_like_entry(only))
    } else {
        !is_lone_entry(only, layout)
    }
}

/// Whether a row's only cell, which stands where entries do, is one and no heading.
fn is_lone_entry(text: &str, layout: &Layout) -> bool {
    match (&layout.body, layout.game) {
        (Body::Tiles(_), _) => text.chars().count() <= 3 && !crate::letters::names_language(text),
        (Body::Entry(_), GameKind::Words) => !text.contains(' '),
        (Body::Games(_), _) => {
            (text.starts_with(|c: char| c.is_ascii_digit()) && !cell::is_date(text)) || resembles(text)
        }
        _ => looks_like_entry(text),
    }
}

/// Quackle closes its tables with `blank 0 2`, whatever order the other rows have.
fn quackle_blanks(unit: &Unit) -> Option<TileColumns> {
    let cells: Vec<_> = unit.filled().take(4).collect();
    let [(letters, name), (points, zero), (count, _)] = cells[..] else { return None };
    let blanks = TileColumns { letters, points, count: Some(count), language: None, is_plural: false };
    (name.text.eq_ignore_ascii_case("blank") && zero.text == "0").then_some(blanks)
}

/// Whether `below` is, as on paper, the running totals under a row of `marks`.
pub(crate) fn are_running_totals(marks: &Unit, below: &Unit, layout: &Layout, options: &Options) -> bool {
    let Body::Frames(frames) = &layout.body else { return false };
    // Every row is asked this, and most have strikes, spares and misses. One may be a mistyped total.
    let has_mark = |&&column: &&usize| {
        matches!(below.cell(column).text.as_bytes(), [.., b'X' | b'/'] | [b'0'..=b'9', b'-'] | [b'-', _])
    };
    if layout.body_within(below.width()).iter().filter(has_mark).nth(1).is_some() {
        return false;
    }
    let name = |unit| Cells { unit, layout, options }.name();
    let is_same_bowler = || {
        name(below).is_none_or(|own| {
            let is_heading =
                ["score", "scores", "running total", "cumul"].iter().any(|word| word.eq_ignore_ascii_case(&own));
            is_heading || naming(&own) == Naming::Total || name(marks).is_some_and(|above| above == own)
        })
    };
    let are_totals = || {
        let under = frame_cells(below, frames);
        bowling::are_running_totals(below.text(), &under, marks.text(), &frame_cells(marks, frames), options.rules)
    };
    below.shape == Shape::Row && are_totals() && is_same_bowler()
}
