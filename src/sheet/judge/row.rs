//! Judges a row of a grid: what kind of row it is, and then its entries.

use super::cells::{Cells, frame_cells};
use super::prose::{is_title, looks_like_entry, resembles};
use super::summary::{Naming, naming};
use super::verdict::{Entries, Judged, Tiles, Verdict};
use crate::bowling;
use crate::sheet::cell;
use crate::sheet::entry::GameKind;
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::layout::{Body, Layout, TileColumns};
use crate::sheet::options::Options;
use crate::sheet::unit::{Shape, Stored, Unit};
use crate::syntax::tokens::starts_comment;

pub(crate) fn row(unit: &Unit, layout: &Layout, options: &Options) -> Verdict {
    let row = Cells { unit, layout, options };
    let first = unit.text().trim().text;
    if unit.shape == Shape::Record || !(starts_comment(first) || first.starts_with("```")) {
        return read(&row);
    }
    // `#2`, `#N/A` and `#pinpals` are cells, and `# Ana` is a comment even if a whole row follows it.
    let is_full = unit.width() >= layout.width() && unit.filled().nth(1).is_some();
    let after_sign = first.trim_start_matches('#');
    let is_remark = after_sign.strip_prefix(' ').is_some_and(|word| {
        !word.starts_with(|c: char| c.is_ascii_digit()) || cell::is_date(word.split('\t').next().unwrap_or(word))
    });
    let verdict = if is_full { read(&row) } else { Verdict::Comment };
    let is_sound = verdict.score().is_some()
        || matches!(verdict, Verdict::Tiles(Tiles::Row(tiles)) if crate::syntax::number(unit.cell(tiles.points).text).is_some());
    match (is_remark, is_sound) {
        (true, true) => Verdict::Skipped(Skip::CommentedRow, unit.span()),
        (false, true) => verdict,
        (false, false) if !after_sign.starts_with(char::is_lowercase) => verdict,
        (_, false) => Verdict::Comment,
    }
}

fn read(row: &Cells<'_>) -> Verdict {
    let Cells { unit, layout, .. } = *row;
    let skipped = |skip| Verdict::Skipped(skip, unit.span());
    if is_rule(unit) {
        return Verdict::Markup;
    }
    let naming = if row.has_only_numbers() { naming(row.summary_name()) } else { Naming::Plain };
    match (naming, &layout.body) {
        (Naming::Total | Naming::LikeTotal | Naming::Figures, Body::Tiles(_)) => return skipped(Skip::Figures),
        (_, Body::Tiles(_)) => {}
        (Naming::Total, _) => return Verdict::Totals(row.figures()),
        (Naming::Handicap, _) => return Verdict::Handicaps(row.figures()),
        (Naming::Figures, _) => return skipped(Skip::Figures),
        (Naming::LikeFigures, _) => return skipped(Skip::LikeFigures),
        _ => {}
    }
    if has_nothing_to_score(row) {
        return without_score(row);
    }
    let blanks = quackle_blanks(unit).filter(|_| layout.game == GameKind::Table);
    let is_short = unit.width() < layout.width() && unit.worksheet.is_none() && blanks.is_none();
    let short_row = || {
        SheetError::ShortRow { found: unit.width(), needed: layout.width(), span: unit.cell(unit.width() - 1).span() }
            .into()
    };
    match layout.body {
        Body::Tiles(_) if is_short => Verdict::Tiles(Tiles::Damaged(Box::new(short_row()))),
        Body::Tiles(tiles) => Verdict::Tiles(Tiles::Row(
            blanks.map_or(tiles, |blanks| TileColumns { is_plural: tiles.is_plural, ..blanks }),
        )),
        _ if is_short => Verdict::Entries(Entries::one(layout.game, None, Judged::rejected(vec![short_row()]))),
        _ => Verdict::Entries(row.entries(naming)),
    }
}

fn without_score(row: &Cells<'_>) -> Verdict {
    let Cells { unit, layout, .. } = *row;
    let is_template = unit.filled().all(|(column, _)| layout.claims().any(|claim| claim == column));
    if is_template && unit.shape != Shape::Record {
        return Verdict::Markup;
    }
    let is_heading =
        is_title(unit.text().text) && unit.filled().nth(2).is_none() && row.name().is_none_or(|name| is_title(&name));
    Verdict::Skipped(if is_heading { Skip::Title } else { Skip::NothingToScore }, unit.span())
}

/// A row of dashes between two parts of a grid. Twenty in one cell are a game of misses.
fn is_rule(unit: &Unit) -> bool {
    let is_dashes = |text: &str| text.len() >= 3 && text.chars().all(|c| "-=_:+─".contains(c));
    let is_game = || unit.filled().nth(1).is_none() && unit.text().trim().text == "-".repeat(2 * bowling::FRAMES);
    unit.shape != Shape::Record && unit.filled().all(|(_, cell)| is_dashes(cell.text)) && !is_game()
}

/// Whether a row has nothing where its entry and its score should be, or only a heading.
fn has_nothing_to_score(row: &Cells<'_>) -> bool {
    let Cells { unit, layout, .. } = *row;
    // A template's sums over empty cells come to 0.
    let is_no_score =
        |column| row.score(column).is_none_or(|score| score.text == "0") || unit.stored(column) == Stored::Uncomputed;
    let is_empty = row.has_empty_body()
        && layout.score.into_iter().chain(layout.running_totals[bowling::FRAMES - 1]).all(is_no_score);
    let mut filled = unit.filled();
    let (Some((_, only)), None) = (filled.next(), filled.next()) else {
        return is_empty && (unit.width() >= layout.width() || unit.worksheet.is_some());
    };
    let is_entry = match (&layout.body, layout.game) {
        (Body::Tiles(_), _) => only.text.chars().count() <= 3,
        (Body::Entry(_), GameKind::Words) => !only.text.contains(' ') || !is_title(only.text),
        (Body::Games(_), _) => {
            only.text.starts_with(|c: char| c.is_ascii_digit()) && !cell::is_date(only.text) || resembles(only.text)
        }
        _ => looks_like_entry(only.text),
    };
    // An entry where a name should be is a row that has lost its delimiters.
    let is_misplaced = unit.width() < layout.width() && looks_like_entry(only.text);
    !is_entry || (is_empty && !is_misplaced)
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
    let name = |unit| Cells { unit, layout, options }.name();
    let is_same_bowler = name(below).is_none_or(|own| {
        let is_heading =
            ["score", "scores", "running total", "cumul"].iter().any(|word| word.eq_ignore_ascii_case(&own));
        is_heading || naming(&own) == Naming::Total || name(marks).is_some_and(|above| above == own)
    });
    let (above, under) = (frame_cells(marks, frames), frame_cells(below, frames));
    below.shape == Shape::Row
        && is_same_bowler
        && bowling::are_running_totals(below.text(), &under, marks.text(), &above, options.rules)
}
