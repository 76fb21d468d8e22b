//! Which rows are headers.

use std::collections::HashSet;

use super::nights::heads_nights;
use super::tiles;
use crate::bowling::{self, FRAMES};
use crate::sheet::absence::Unbowled;
use crate::sheet::cell::is_date;
use crate::sheet::entry::GameKind;
use crate::sheet::heading::Heading;
use crate::sheet::judge;
use crate::sheet::layout::{Body, Layout, Plan, Role, header_word, meaning};
use crate::sheet::likeness::{may_be_entry, resembles, spells_likely_score};
use crate::sheet::options::Options;
use crate::sheet::unit::{Shape, Unit};
use crate::syntax::number;
use crate::syntax::tokens::{is_letter, starts_comment};

/// More cells than a card has say nothing new about whether their row is a header.
const CELL_SAMPLE: usize = 4 * FRAMES;

/// Whether a row is a whole game or hand, and so no header, whatever its cells would mean as headers.
pub(super) fn is_legal_entry(row: &Unit, options: &Options) -> bool {
    let is_whole = |game| judge::text_line(row.text(), game, options).is_whole_entry();
    row.shape != Shape::Keys && [GameKind::Bowling, GameKind::Poker].into_iter().any(is_whole)
}

pub(super) fn is_comment(row: &Unit) -> bool {
    row.is_one_cell() && starts_comment(row.text().trim().text)
}

fn cells(row: &Unit) -> impl Iterator<Item = &str> + Clone {
    row.filled().take(CELL_SAMPLE).map(|(_, cell)| cell.text)
}

/// Whether a row has numbers that do not just count its columns, or marks, or cards.
pub(crate) fn has_values(row: &Unit) -> bool {
    let numbers = cells(row).filter_map(number);
    let counted = numbers.zip(1..).try_fold(0, |_, (number, count)| Some(count).filter(|_| number == count));
    let is_entry = |text: &str| (text.contains(['X', '/']) && bowling::is_marks(text)) || may_be_entry(text);
    counted.is_none_or(|columns| columns == 1) || cells(row).any(|text| is_entry(text) && !is_date(text))
}

/// Whether no cell of a row is a game, bowled or not.
pub(super) fn has_no_games(row: &Unit, options: &Options) -> bool {
    let is_game = |text| {
        spells_likely_score(text, options) || (may_be_entry(text) && !is_date(text)) || Unbowled::read(text).is_some()
    };
    !cells(row).any(is_game)
}

/// Whether a row is a title such as `Owls,,,Lane 3`.
pub(super) fn gives_lane(row: &Unit, options: &Options) -> bool {
    Heading::read(row.text().text).lane.is_some() && has_no_games(row, options)
}

fn names_players(row: &Unit) -> bool {
    cells(row).any(|text| header_word(text).is_some_and(Role::is_name))
}

/// Whether a row is plainly a header: words that kata knows, and no values.
pub(super) fn is_plain_header(row: &Unit) -> bool {
    if row.shape != Shape::Row || row.is_one_cell() || has_values(row) || Heading::read(row.text().text).lane.is_some()
    {
        return false;
    }
    // `Max`, `paid`, `absent` and `Team A` mean something as headers, but are values more often.
    let is_heading = |role: Role| !role.is_average() && !matches!(role, Role::Absent | Role::Present);
    let is_word = |text: &&str| text.contains(is_letter) && header_word(text).is_some_and(is_heading);
    let words = cells(row).filter(is_word).collect::<HashSet<_>>().len();
    let known = cells(row).filter(|text| meaning(text).role.is_known()).count();
    let starts_with_word = cells(row).next().is_some_and(|text| header_word(text).is_some());
    let is_mostly_known = 2 * known > cells(row).count();
    (names_players(row) && (known > 1 || cells(row).count() > 2))
        || (is_mostly_known && (words > 1 || starts_with_word))
        || tiles::is_header(row)
}

/// Whether a row has words, in any language, above a row of as many cells with values in it.
pub(super) fn is_wordy_header(row: &Unit, next: &Unit) -> bool {
    let is_sentence = row.width() == 2 && row.shown.contains(", ");
    let is_as_wide = row.worksheet.is_some() || next.width() == row.width();
    let words = cells(row).filter(|text| text.contains(is_letter)).count();
    words > 1 && !is_sentence && is_as_wide && !next.is_one_cell() && !has_values(row) && has_values(next)
}

pub(super) fn is_any_header(unit: &Unit) -> bool {
    matches!(unit.shape, Shape::Header | Shape::Keys) || is_plain_header(unit)
}

/// Whether a row under `plan` starts another table, or repeats its header as when two weeks are pasted together.
pub(super) fn starts_table(row: &Unit, plan: &Plan, options: &Options) -> bool {
    let is_data = |layout: &Layout| {
        is_caption(row, layout) || (!names_players(row) && judge::row(row, layout, options).score().is_some())
    };
    match row.shape {
        Shape::Header | Shape::Keys => true,
        Shape::Row => {
            is_repeated(row, plan) || heads_nights(row) || (is_plain_header(row) && !plan.layout().is_some_and(is_data))
        }
        _ => false,
    }
}

/// One word may be the header of a list of words, but is only taken so at the top.
pub(super) fn is_repeated(row: &Unit, plan: &Plan) -> bool {
    let is_word_list = plan.game == GameKind::Words && row.is_one_cell();
    !is_word_list && repeats(row, &plan.headers)
}

pub(super) fn repeats(row: &Unit, headers: &[String]) -> bool {
    let is_same = |(column, header): (usize, &String)| header.eq_ignore_ascii_case(row.cell(column).text);
    !headers.is_empty()
        && headers.iter().enumerate().all(is_same)
        && row.filled().all(|(column, _)| column < headers.len())
}

/// `Bowler,Ana,Owls,,,` heads some rows, but no columns.
fn is_caption(row: &Unit, layout: &Layout) -> bool {
    let has_empty_body = layout.body_within(row.width()).iter().all(|&column| row.cell(column).is_empty());
    has_empty_body && cells(row).any(|text| !meaning(text).role.is_known())
}

/// Whether a row under `--columns` has words where numbers or marks should be, as the file's own header has.
pub(super) fn has_words_for_entries(row: &Unit, layout: &Layout) -> bool {
    let is_word = |column: usize| {
        let text = row.cell(column).text;
        let letters = text.chars().filter(|&c| is_letter(c)).count();
        (letters > 1 && !resembles(text)) || (letters > 0 && meaning(text).role.is_body())
    };
    let heads_frame = |(index, frame): (usize, &[usize])| match meaning(row.cell(frame[0]).text).role {
        Role::Frame(number) | Role::Ball { frame: number, .. } => number == index + 1,
        _ => false,
    };
    match &layout.body {
        Body::Tiles(tiles) => is_word(tiles.points),
        Body::Entry(columns) if layout.game == GameKind::Words => {
            layout.score.is_some_and(is_word)
                || header_word(row.cell(columns[0]).text) == Some(Role::Entry(GameKind::Words, 1))
        }
        Body::Frames(frames) => frames.iter().map(|frame| &frame[..]).enumerate().all(heads_frame),
        _ => layout.body_columns().iter().copied().all(is_word),
    }
}
