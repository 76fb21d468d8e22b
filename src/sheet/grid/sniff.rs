//! Whether text is a grid, and with which delimiter; and what to say of a grid that is not understood.

use super::columns::{Columns, ROLES};
use super::delimited::{Delimiter, Splitter};
use super::layout::{Header, Refusal};
use crate::diagnostic::{join_with, quote};
use crate::sheet::detect::Survey;
use crate::sheet::error::SheetError;
use crate::sheet::{GameKind, Options};
use crate::syntax::tokens::{is_letter, is_space, starts_comment, trim};
use crate::syntax::{Slice, Span};

/// A header is looked for among this many lines that hold something.
pub(super) const TITLE_LINES: usize = 50;

const DELIMITERS: [Delimiter; 4] =
    [Delimiter::Byte(b'\t'), Delimiter::Byte(b';'), Delimiter::Byte(b','), Delimiter::Bars];

fn lines(head: &str) -> impl Iterator<Item = &str> + Clone {
    head.lines().filter(|line| !trim(line).is_empty()).take(TITLE_LINES)
}

fn cells(line: &str, delimiter: Delimiter) -> Vec<String> {
    if delimiter.occurs_in(line) { Splitter::new(delimiter).cells(line) } else { vec![line.to_owned()] }
}

/// The delimiter, if a header or `--columns` makes `head` the start of a grid.
pub(crate) fn delimiter(head: &str, options: &Options) -> Option<Delimiter> {
    if let Some(Columns::InOrder(names)) = &options.columns {
        return Some(if names.len() == 1 { Delimiter::None } else { commonest(head).unwrap_or(Delimiter::Spaces) });
    }
    for (index, line) in lines(head).enumerate() {
        let is_header = |&delimiter: &Delimiter| {
            let names = Splitter::new(delimiter).cells(line);
            // One word makes a header only at the top, and never in a comment.
            let is_lone = names.len() == 1 && (starts_comment(trim(line)) || (index > 0 && options.table.is_some()));
            !is_lone && !matches!(Header::new(names, options), Err(Refusal::NoHeader))
        };
        let mut candidates =
            DELIMITERS.into_iter().filter(|delimiter| delimiter.occurs_in(line)).chain([Delimiter::None]);
        if let Some(delimiter) = candidates.find(is_header).filter(|_| !is_remark(line, head)) {
            return Some(delimiter);
        }
        if options.columns.is_none() && Survey::of([line].into_iter(), options).has_complete_entry() {
            return None;
        }
    }
    None
}

/// `# name, score` above lines that have no such cells is a comment, and no header.
fn is_remark(line: &str, head: &str) -> bool {
    let has_cells =
        |row: &str| DELIMITERS.iter().any(|delimiter| delimiter.occurs_in(line) && delimiter.occurs_in(row));
    trim(line).starts_with("# ") && !lines(head).filter(|row| !starts_comment(trim(row))).any(has_cells)
}

/// The delimiter that most lines have.
fn commonest(head: &str) -> Option<Delimiter> {
    let rows = || lines(head).filter(|line| !starts_comment(trim(line)));
    let counted = DELIMITERS.map(|delimiter| (rows().filter(|line| delimiter.occurs_in(line)).count(), delimiter));
    counted
        .into_iter()
        .rev()
        .max_by_key(|&(count, _)| count)
        .filter(|&(count, _)| 2 * count > rows().count())
        .map(|(_, delimiter)| delimiter)
}

/// The error for text that has columns, but no header that is understood and no line that reads as an entry.
pub(crate) fn unknown_layout(head: Slice<'_>, survey: &Survey, options: &Options) -> Option<SheetError> {
    let rows = lines(head.text).filter(|line| !starts_comment(trim(line)));
    let span = |line: &str| Some(head.span_of(trim(line)));
    if let Some(Columns::ByHeader(_)) = options.columns {
        let delimiter = commonest(head.text).unwrap_or(Delimiter::None);
        let first = rows.clone().find(|line| delimiter.occurs_in(line)).or(rows.clone().next())?;
        return Some(unknown_header(&cells(first, delimiter), span(first), options));
    }
    let may_be_table = options.game.is_none_or(|game| game == GameKind::Table);
    let tile_rows = rows.clone().filter(|line| is_tile_row(line)).count();
    let least = if options.game.is_some() { 1 } else { 2 };
    if may_be_table
        && tile_rows >= least
        && 2 * tile_rows > rows.clone().count()
        && (options.game.is_some() || !survey.has_complete_entry())
    {
        return Some(SheetError::UnknownLayout {
            saw: "the rows have a letter and several numbers, and no header to say which is the points".to_owned(),
            help: "name the columns in order, as in --columns letter,count,points or --columns letter,points,count; `_` skips one".to_owned(),
            span: rows.clone().find(|line| is_tile_row(line)).and_then(span),
        });
    }
    let game = survey.game(options).ok();
    if (survey.has_complete_entry() && game != Some(GameKind::Words))
        || (game == Some(GameKind::Table) && survey.has_table_line())
    {
        return None;
    }
    let delimiter = commonest(head.text)?;
    let mut rows = rows.filter(|line| delimiter.occurs_in(line)).map(|line| (line, cells(line, delimiter)));
    let (line, names) = rows.find(|(_, names)| names.iter().filter(|name| !name.is_empty()).count() > 1)?;
    let is_wordy =
        names.iter().filter(|name| name.contains(is_letter)).count() > 1 && !crate::sheet::looks_like_entry(line);
    let is_sentence = delimiter == Delimiter::Byte(b',') && line.contains(", ") && names.len() == 2;
    let is_followed = rows.next().is_some_and(|(_, next)| next.len() == names.len());
    (is_wordy && is_followed && !is_sentence).then(|| unknown_header(&names, span(line), options))
}

/// A letter, perhaps again in the other case, and then two or more numbers.
fn is_tile_row(line: &str) -> bool {
    let fields: Vec<_> =
        line.split(|c| is_space(c) || ",;|".contains(c)).filter(|field| !field.is_empty()).take(16).collect();
    let is_tile = |field: &&&str| {
        field.chars().all(|c| is_letter(c) || "?[]·".contains(c)) && (field.chars().count() <= 4 || **field == "blank")
    };
    let letters = fields.iter().take_while(is_tile).count();
    let is_name = |field: &&str| field.starts_with(char::is_uppercase) && field.contains(char::is_lowercase);
    (1..=2).contains(&letters)
        && !is_name(&fields[0])
        && fields.len() >= letters + 2
        && fields[letters..].iter().all(|field| field.parse::<u16>().is_ok())
}

/// Says what headers were seen, and what to pass.
pub(super) fn unknown_header(names: &[String], span: Option<Span>, options: &Options) -> SheetError {
    let seen = || names.iter().filter(|name| !name.is_empty());
    let more = (seen().count() > 8).then(|| "more".to_owned());
    let seen_list = join_with("and", seen().take(8).map(|name| quote(name)).chain(more));
    let saw = match (&options.columns, Header::new(names.to_vec(), options)) {
        (_, Err(Refusal::Partly(reason))) => reason,
        (Some(Columns::ByHeader(pairs)), _) if super::columns::roles(names, options.columns.as_ref()).is_none() => {
            let wanted = join_with("and", pairs.iter().map(|(_, header)| quote(header)));
            format!("--columns asks for {wanted}, but the headers are {seen_list}")
        }
        _ if seen_list.is_empty() => "there are no headers".to_owned(),
        _ => format!("the headers {seen_list} are no layout that kata knows"),
    };
    let mut examples = seen().filter(|name| name.len() <= 24);
    let (first, second) = (examples.next().map_or("Who", |name| name), examples.next().map_or("Marks", |name| name));
    let (role, other) = if options.game == Some(GameKind::Table) { ("letter", "points") } else { ("player", "rolls") };
    let help =
        format!("rename the headers, or give their roles, as in --columns '{role}={first},{other}={second}'; {ROLES}");
    SheetError::UnknownLayout { saw, help, span }
}
