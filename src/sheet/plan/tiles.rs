//! Grids of letters whose headers are in another language, name languages, or give counts alone.

use super::evidence::Evidence;
use super::trust::Setting;
use crate::letters::{self, Field};
use crate::sheet::entry::GameKind;
use crate::sheet::layout::{Basis, Role};
use crate::sheet::unit::Unit;

/// More cells than this say nothing new about whether their row heads tiles.
const CELL_SAMPLE: usize = 16;

/// Whether a row names letters and some number of theirs, and holds no number itself.
pub(super) fn is_header(row: &Unit) -> bool {
    let cells = || row.filled().take(CELL_SAMPLE).map(|(_, cell)| cell.text);
    let is_letters = |text| matches!(Field::named_by(text), Some(Field::Letter | Field::Letters | Field::Tiles));
    let is_number =
        |text| matches!(Field::named_by(text), Some(Field::Points | Field::Count)) || letters::names_language(text);
    !cells().any(|text| text.contains(|c: char| c.is_ascii_digit()))
        && cells().any(is_letters)
        && cells().any(is_number)
}

/// Gives the roles that are still open beside a column of letters.
pub(super) fn find(evidence: &mut Evidence<'_>, setting: Setting<'_>) {
    let Evidence { headers, sample, .. } = *evidence;
    let is_asked_for = sample.options.game == Some(GameKind::Table);
    let has_other_body = evidence.has(|role| role.is_name() || (role.is_body() && !role.is_letters()));
    if !is_asked_for && (has_other_body || sample.options.game.is_some()) {
        return;
    }
    let open = evidence.guessed(|role| !role.is_letters());
    let named = |fields: &[Field], holds: &dyn Fn(usize) -> bool| {
        let is_named = |column: usize| Field::named_by(&headers[column]).is_some_and(|field| fields.contains(&field));
        open.iter().copied().find(|&column| is_named(column) && holds(column))
    };
    if !evidence.has(Role::is_letters) {
        let holds_tiles = |column| sample.mostly(column, |text| text.split([',', ' ']).all(letters::is_tile));
        let (column, role) = match named(&[Field::Letter], &holds_tiles) {
            Some(column) => (Some(column), Role::Letter),
            None => (named(&[Field::Letters, Field::Tiles], &|column| sample.holds_text(column)), Role::Letters),
        };
        let Some(column) = column else { return };
        evidence.set(column, role, Basis::Header);
    }
    let is_numeric = |column| sample.mostly(column, |text| text.trim_start_matches('×').starts_with(char::is_numeric));
    let languages: Vec<_> = open.iter().copied().filter(|&at| letters::names_language(&headers[at])).collect();
    let is_shared = |column: usize| is_numeric(column) && !languages.contains(&column);
    if !evidence.has(|role| role == Role::Points || role.is_score())
        && let Some(points) = named(&[Field::Points], &is_shared).or_else(|| of_language(evidence, &languages))
    {
        evidence.set(points, Role::Points, Basis::Header);
    }
    if let Some(language) = named(&[Field::Language], &|_| !evidence.has(|role| role == Role::Language)) {
        evidence.set(language, Role::Language, Basis::Header);
    }
    let has_points = evidence.has(|role| role == Role::Points || role.is_score());
    let counts = evidence.columns.iter().position(|column| column.role == Role::Count);
    match counts.or_else(|| named(&[Field::Count, Field::Tiles], &is_shared)) {
        Some(column) if !has_points && setting.has_siblings => evidence.set(column, Role::Count, Basis::BesidePoints),
        Some(column) if counts.is_none() => evidence.set(column, Role::Count, Basis::Header),
        _ => {}
    }
}

/// Of the columns that name languages, that of the points which are asked for, or else the first.
fn of_language(evidence: &Evidence<'_>, languages: &[usize]) -> Option<usize> {
    let header = |column: usize| evidence.headers[column].as_str();
    let mut points = languages.iter().copied().filter(|&column| Field::named_by(header(column)) != Some(Field::Count));
    let wanted = evidence.sample.options.worksheet.as_deref();
    let asked_for = points.clone().find(|&column| wanted.is_some_and(|name| letters::is_called(header(column), name)));
    // Alone, `No` numbers the rows.
    asked_for.or(points.next()).filter(|&column| languages.len() > 1 || !header(column).eq_ignore_ascii_case("no"))
}
