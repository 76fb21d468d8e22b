//! Any grid as records of text, whatever its headers mean. No game is named here.
//!
//! [`table`] puts each row under the keys that its [`header`] gives. A [`document`] has its keys already.

mod document;
mod error;
mod header;
mod options;
mod table;

use std::io::Read;
use std::rc::Rc;

use compact_str::CompactString;

pub(crate) use self::error::BadGridOption;
pub(crate) use self::header::UniqueKeys;
pub(crate) use self::options::GridOptions;
use self::options::HeaderRow;
use self::table::GridTable;
use super::formats::{self, FileContents, Format, Piece, Pieces};
use crate::diagnostic::{Finding, Source};
use crate::syntax::data;

/// What reading a grid yields.
pub(crate) enum GridItem {
    /// Each cell with its key. No key comes twice.
    Record(Vec<(CompactString, CompactString)>),
    Finding(Finding),
}

pub(crate) fn read_grid<'r>(
    file: &str,
    input: impl Read + 'r,
    options: &GridOptions,
) -> Result<Box<dyn Iterator<Item = GridItem> + 'r>, Finding> {
    let file = Rc::from(file);
    let pieces = match formats::open(&file, input, None)? {
        FileContents::Workbook(bytes) => visible(formats::open_workbook(&file, bytes, options.sheet.as_deref())?),
        FileContents::Text(text) if options.delimiter.is_none() && data::starts_document(&text.head) => {
            let (text, _) = text.whole()?;
            return document::read(Source::new(file.to_string(), text, 1), &file, options);
        }
        FileContents::Text(text) => format_of(&text.head, options).pieces(text.lines()),
    };
    Ok(Box::new(GridTable::new(&file, pieces, options.header)))
}

fn format_of(head: &str, options: &GridOptions) -> Format {
    let above = if let HeaderRow::OnLine(line) = options.header { line.saturating_sub(1) as usize } else { 0 };
    let rows = &head[head.split_inclusive('\n').take(above).map(str::len).sum()..];
    let found = || Format::whole_grids(rows).next().unwrap_or(Format::ONE_COLUMN);
    options.delimiter.map_or_else(found, Format::Delimited)
}

/// Leaves out hidden worksheets. One is read only if it is asked for by name.
fn visible(pieces: Pieces<'_>) -> Pieces<'_> {
    let mut is_hidden = false;
    Box::new(pieces.filter(move |piece| {
        is_hidden = if let Piece::Section(section) = piece { section.is_hidden } else { is_hidden };
        !is_hidden
    }))
}
