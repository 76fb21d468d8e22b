//! Which format some text has: a document, a grid with a header, or lines of some game.

use super::lines::Survey;
use super::search::{HeadedTable, HeaderSearch, TITLE_ROWS};
use super::table::{NoTable, TableSurroundings, position};
use super::{body::TableShape, header};
use crate::diagnostic::Problem;
use crate::sheet::cell::{self, Meaning, Topic, header_word, meaning};
use crate::sheet::entry::GameKind;
use crate::sheet::error::Refusal;
use crate::sheet::formats::{self, Delimiter, Format, Shape, Unit};
use crate::sheet::layout::{GivenColumns, LineKind};
use crate::sheet::line::{conversion, looks_like_entry};
use crate::sheet::options::Options;
use crate::syntax::Slice;
use crate::syntax::data::{self, DataNode};
use crate::syntax::text::{is_letter, is_space, starts_comment, trim};
use crate::{bowling, letters};

/// Each format is tried on this many lines: enough for the titles, and for as many rows below them.
const TRIAL_LINES: usize = 2 * TITLE_ROWS;
const SPACES: Format = Format::Delimited(Delimiter::Spaces);

/// The format, and what the lines hold if it has no tables. The error is the row that is not understood, and why.
pub(super) type FormatChoice = Result<(Format, Option<LineKind>), Box<(Unit, Problem)>>;

/// Chooses the format of a text. `stated` is the format that a layout's rule gives, if any.
pub(super) fn choose(head: &str, stated: Option<Format>, options: &Options) -> FormatChoice {
    let start = start_of(head);
    let is_asked_for = options.game == Some(GameKind::Table);
    let holds_cases = |format: &Format| {
        conversion::starts_cases(format.units(start).collect::<Vec<_>>().iter().map(|row| row.text().text))
    };
    // A user who asks for a letter table wants one table, so the text is not read as a list of conversions.
    let may_hold_cases = start.contains('{') && options.worksheet.is_none() && !is_asked_for;
    let formats = [Format::Lines, Format::Delimited(Delimiter::Byte(b','))];
    if let Some(format) = formats.into_iter().filter(|_| may_hold_cases).find(holds_cases) {
        return Ok((format, Some(LineKind::Conversions)));
    }
    let starts_table = if is_asked_for { letters::may_start_table } else { letters::starts_table };
    match stated.or(Delimiter::declared_in(head).map(Format::Delimited)) {
        Some(format) => return Ok((format, None)),
        None if formats::starts_json_lines(head) && !starts_table(head) => return Ok((Format::JsonLines, None)),
        None if formats::starts_document(head) || are_lists_of_scores(head, options) => {
            return Ok((Format::Document, None));
        }
        None => {}
    }
    let of_start = Survey::of(start.lines(), options);
    let is_enough = start.len() == head.len() || of_start.is_decided(options);
    let survey = if is_enough { &of_start } else { &Survey::of(head.lines(), options) };
    let may_be_table = options.game.map_or(!survey.has_complete_entry(), |game| game == GameKind::Table);
    let has_literal = may_be_table && options.columns.is_none() && letters::holds_literal(head);
    // Source code is full of commas, and of words that could be read as headers.
    if let Some(format) = Some(start)
        .filter(|_| !(has_literal && letters::is_code(head)))
        .and_then(|start| grid(start, &of_start, options))
    {
        return Ok((format, None));
    }
    if has_literal {
        return Ok((Format::Lines, Some(LineKind::Entries(GameKind::Table))));
    }
    let rows: Vec<_> = commonest(start).unwrap_or(Format::ONE_COLUMN).units(start).collect();
    if let Some((row, refusal)) = refusal(&rows, survey, options) {
        return Err(Box::new((row.clone(), refusal.at(row.span()))));
    }
    survey.lines(options).map(|lines| (Format::Lines, Some(lines))).map_err(|undecided| {
        let index = survey.first_entry().unwrap_or(0);
        let first =
            Unit::verbatim(Shape::Line, index as u64 + 1, head.lines().nth(index).unwrap_or_default().to_owned());
        let problem = undecided.at(first.span());
        Box::new((first, problem))
    })
}

/// Whether the lines are lists of scores. With three balls a frame, a list that may be a game, even a mistyped or an
/// unfinished one such as `[123, 201]`, is read as frames instead.
fn are_lists_of_scores(head: &str, options: &Options) -> bool {
    let may_be_game = |list: &DataNode<'_>| {
        let marks = Slice::new(list.text).unwrap_from(&[('[', ']')]);
        let is_legal = || !marks.is_empty() && bowling::read(marks, options.rules, true).score().is_some();
        options.partial || list.children().count().abs_diff(bowling::FRAMES) <= 1 || is_legal()
    };
    let has_three_balls = bowling::most_balls(1, options.rules) > 2;
    options.game.is_none_or(|game| game == GameKind::Bowling)
        && formats::holds_lists_of_scores(head)
        && !(has_three_balls && data::document(head).is_ok_and(|lists| lists.iter().any(may_be_game)))
}

/// The first grid format that has a header, and fits the text better than reading it as plain lines does.
fn grid(start: &str, survey: &Survey, options: &Options) -> Option<Format> {
    match &options.columns {
        Some(GivenColumns::InOrder(names)) if names.len() == 1 => return Some(Format::ONE_COLUMN),
        Some(GivenColumns::InOrder(_)) => return commonest(start).or(Some(SPACES)),
        _ => {}
    }
    let valid_lines = if options.columns.is_some() { 0 } else { survey.valid_lines(options) };
    let are_typed = matches!(survey.notation(options), Some(LineKind::Scores(_)));
    let is_table = survey.game(options).is_ok_and(|game| game == GameKind::Table) && !are_typed;
    // The format, and whether it has a table that is read. `None` if its first table does not support this format.
    let try_format = |format: Format| {
        let units: Vec<_> = format.units(start).collect();
        let units: Vec<_> = units.iter().collect();
        let HeadedTable { index, rows, table, has_next, .. } =
            HeaderSearch { units: &units, setting: TableSurroundings::default(), options }.first()?;
        let with_cells = units.iter().filter(|unit| !unit.is_one_cell() || unit.shape == Shape::Line).count();
        let is_separated = trim(&units[index].shown).contains("  ") || header::is_plain(units[index]);
        let wins = match (format, &table) {
            (_, Ok(found)) if found.body == TableShape::List && header::heads_matches(units[index]) => true,
            // `High games` is a title, and not two headers.
            (Format::Aligned | SPACES, Err(_)) if Topic::of(&units[index].shown) >= Topic::SumsUp => false,
            (Format::ONE_COLUMN, Ok(found)) => {
                (found.scored > 0 || rows.iter().all(|row| cell::resembles_entry(row.text().text)))
                    && found.scored + 1 >= valid_lines
            }
            // Any title has spaces in it, so only the rows under this header are evidence of aligned columns.
            (Format::Aligned, Ok(found)) if !are_typed => {
                found.scored > valid_lines && !is_table && found.body != TableShape::List
            }
            (Format::Aligned, Ok(found)) => found.scored + 1 >= valid_lines || has_next,
            (Format::Aligned, Err(_)) => are_typed && is_separated,
            (SPACES, _) => !rows.is_empty() && rows.iter().all(|row| row.width() == units[index].width()),
            // A quote that is never closed hides the rows, and is reported if this format is kept.
            (_, Ok(_)) if units.last().is_some_and(|last| last.last_line < start.trim_end().lines().count() as u64) => {
                true
            }
            (Format::ONE_COLUMN, Err(lack)) => matches!(lack, NoTable::NoTiles),
            (_, Err(NoTable::NoScores | NoTable::Unknown(..))) if !has_next && units[index].shape != Shape::Header => {
                !survey.has_complete_entry() && !is_table
            }
            _ => with_cells >= valid_lines,
        };
        wins.then_some((table.is_ok() || has_next, format))
    };
    let has_lone_header = options.columns.is_some() || start.lines().any(|line| meaning(trim(line)).is_body());
    let mut formats = Format::grids(start);
    formats.retain(|format| format.separator().is_some_and(|separator| "\t;|,".contains(&separator)));
    formats.extend(has_lone_header.then_some(Format::ONE_COLUMN));
    formats.extend((are_typed || start.lines().take(TITLE_ROWS).any(has_header_word)).then_some(Format::Aligned));
    let is_header = |line: &str| {
        line.split_whitespace().nth(1).is_some()
            && line.split_whitespace().all(|word| meaning(word).is_known() && word.contains(is_letter))
    };
    formats.extend((are_typed && start.lines().take(TITLE_ROWS).any(is_header)).then_some(SPACES));
    let mut refused = None;
    for (is_read, format) in formats.into_iter().filter_map(try_format) {
        if is_read && (refused.is_none() || !matches!(format, Format::Aligned | SPACES)) {
            return Some(format);
        }
        refused = refused.or(Some(format));
    }
    refused
}

/// Whether a line may be the header of columns that are aligned with spaces.
fn has_header_word(line: &str) -> bool {
    let mut meanings = line.split_whitespace().take(TRIAL_LINES).filter_map(header_word);
    meanings.any(|own| own.is_name() || own.is_score() || own.is_body() || matches!(own, Meaning::Date | Meaning::Week))
}

/// The first [`TRIAL_LINES`] lines that hold something.
pub(super) fn start_of(head: &str) -> &str {
    let next = head.lines().filter(|line| !trim(line).is_empty()).nth(TRIAL_LINES);
    next.map_or(head, |line| &head[..Slice::new(head).span_of(line).start()])
}

/// The likeliest grid. A colon does not count as a separator, because it ends a label.
pub(crate) fn commonest(start: &str) -> Option<Format> {
    Format::whole_grids(start).find(|format| format.separator().as_deref() != Some(":"))
}

/// Why some headers are not read, with a value for `--columns` that reads them.
pub(super) fn unknown_headers(mut headers: Vec<String>, offer: Option<String>, options: &Options) -> Refusal {
    headers.retain(|header| !header.is_empty());
    match &options.columns {
        Some(GivenColumns::ByHeader(pairs)) if pairs.iter().any(|(_, header)| position(&headers, header).is_none()) => {
            Refusal::MissingHeaders { wanted: pairs.iter().map(|(_, header)| header.clone()).collect(), headers }
        }
        _ => Refusal::UnknownHeaders { headers, offer },
    }
}

/// The error for `rows` that have columns, but no header that is understood and no line that reads as an entry.
fn refusal<'a>(rows: &'a [Unit], survey: &Survey, options: &Options) -> Option<(&'a Unit, Refusal)> {
    let rows: Vec<_> = rows.iter().filter(|row| !starts_comment(row.text().trim().text)).collect();
    let index = header::likeliest(&rows);
    let header = *rows.get(index)?;
    let unknown = || Some((header, unknown_headers(header.texts(), None, options)));
    if matches!(options.columns, Some(GivenColumns::ByHeader(_))) {
        return unknown();
    }
    let tile_rows: Vec<_> = rows.iter().copied().filter(|row| is_tile_row(row.text().text)).collect();
    let is_table =
        options.game.map_or(tile_rows.len() > 1 && !survey.has_complete_entry(), |game| game == GameKind::Table);
    let reads_as_lines = match survey.game(options) {
        _ if survey.notation(options).is_some() => return None,
        _ if is_table && 2 * tile_rows.len() > rows.len() => return Some((tile_rows[0], Refusal::UnnamedNumbers)),
        Ok(GameKind::Words) => false,
        Ok(GameKind::Table) => survey.has_complete_entry() || survey.has_table_line(),
        _ => survey.has_complete_entry(),
    };
    let is_wordy = header.filled().filter(|(_, cell)| cell.text.contains(is_letter)).count() > 1
        && !looks_like_entry(header.text().text);
    let is_sentence = header.width() == 2 && header.shown.contains(", ");
    let is_grid = is_wordy && !is_sentence && rows.get(index + 1)?.width() == header.width();
    if is_grid && !reads_as_lines { unknown() } else { None }
}

/// A letter, perhaps again in the other case, and then two or more numbers.
fn is_tile_row(row: &str) -> bool {
    let fields: Vec<_> =
        row.split(|c| is_space(c) || ",;|".contains(c)).filter(|field| !field.is_empty()).take(16).collect();
    let letters = fields.iter().take_while(|field| letters::is_tile(field)).count();
    let is_name = |field: &str| field.starts_with(char::is_uppercase) && field.contains(char::is_lowercase);
    let numbers = &fields[letters..];
    (1..=2).contains(&letters)
        && !is_name(fields[0])
        && numbers.len() >= 2
        && numbers.iter().all(|field| field.parse::<u16>().is_ok())
}
