//! Which rows are headers.

use crate::bowling::FRAMES;
use crate::sheet::entry::GameKind;
use crate::sheet::judge::{self, resembles};
use crate::sheet::layout::{Body, Layout, Plan, Role, meaning};
use crate::sheet::options::Options;
use crate::sheet::unit::{Shape, Unit};
use crate::syntax::number;
use crate::syntax::tokens::{is_letter, starts_comment};

/// Whether a row is a whole game or hand, and so no header, whatever its cells would mean as headers.
pub(super) fn is_legal_entry(row: &Unit, options: &Options) -> bool {
    let games = [GameKind::Bowling, GameKind::Poker];
    row.shape != Shape::Keys
        && games.into_iter().any(|game| judge::text_line(row.text(), game, options).is_whole_entry())
}

/// Whether a row is worth trying as the first header.
pub(super) fn may_be_header(row: &Unit) -> bool {
    let is_lone_comment = row.filled().nth(1).is_none() && starts_comment(row.text().trim().text);
    row.shape == Shape::Row && !is_lone_comment
}

/// Whether a row is plainly a header: words that kata knows, and no values.
pub(super) fn is_plain_header(row: &Unit) -> bool {
    let numbers = row.filled().filter_map(|(_, cell)| number(cell.text));
    let counts_up = numbers.clone().zip(1..).all(|(number, count)| number == count) && numbers.clone().count() >= 3;
    if row.shape != Shape::Row || (numbers.clone().next().is_some() && !counts_up) {
        return false;
    }
    let roles: Vec<_> = row.filled().take(4 * FRAMES).map(|(_, cell)| (cell.text, meaning(cell.text).role)).collect();
    let has_entry = roles.iter().any(|(text, role)| !role.is_known() && text.len() > 8 && resembles(text));
    let known = roles.iter().filter(|(text, role)| role.is_known() && text.contains(is_letter)).count();
    let has_name = roles.iter().any(|(_, role)| role.is_name());
    !has_entry
        && (known >= 2 || (known == 1 && counts_up) || (has_name && roles.len() > 2))
        && !roles.iter().any(|(text, _)| crate::sheet::cell::is_date(text) && !has_name)
}

/// Whether a row under `plan` starts another table, or repeats its header as when two weeks are pasted together.
pub(super) fn starts_table(row: &Unit, plan: &Plan) -> bool {
    match row.shape {
        Shape::Header | Shape::Keys => true,
        Shape::Row => is_repeated(row, plan) || (is_plain_header(row) && !is_caption(row, plan)),
        _ => false,
    }
}

/// One word may be the header of a list of words, but is only taken so at the top.
pub(super) fn is_repeated(row: &Unit, plan: &Plan) -> bool {
    let is_same = |(column, header): (usize, &String)| header.eq_ignore_ascii_case(row.cell(column).text);
    let is_word_list = plan.game == GameKind::Words && row.filled().nth(1).is_none();
    !plan.headers.is_empty()
        && !is_word_list
        && plan.headers.iter().enumerate().all(is_same)
        && row.filled().all(|(column, _)| column < plan.headers.len())
}

/// `Bowler,Ana,Owls,,,` heads some rows, but no columns.
fn is_caption(row: &Unit, plan: &Plan) -> bool {
    let has_empty_body = |layout: &Layout| layout.body_columns().into_iter().all(|column| row.cell(column).is_empty());
    plan.layout().is_some_and(has_empty_body) && row.filled().any(|(_, cell)| !meaning(cell.text).role.is_known())
}

/// Whether a row under `--columns` is the file's own header: words, where numbers or marks should be.
pub(super) fn is_own_header(row: &Unit, layout: &Layout) -> bool {
    let is_word = |column: usize| {
        let text = row.cell(column).text;
        text.chars().filter(|&c| is_letter(c)).count() > 1 && !resembles(text)
            || meaning(text).role.is_body() && text.contains(is_letter)
    };
    is_plain_header(row)
        || match &layout.body {
            Body::Tiles(tiles) => is_word(tiles.points),
            Body::Entry(columns) if layout.game == GameKind::Words => {
                layout.score.is_some_and(is_word)
                    || meaning(row.cell(columns[0]).text).role == Role::Entry(GameKind::Words, 1)
            }
            Body::Frames(frames) => (1..=FRAMES).all(|frame| match meaning(row.cell(frames[frame - 1][0]).text).role {
                Role::Frame(number) | Role::Ball { frame: number, .. } => number == frame,
                _ => false,
            }),
            _ => layout.body_columns().into_iter().all(is_word),
        }
}
