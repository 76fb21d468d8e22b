//! Any grid as records of text, whatever its headers mean. No game is named here.
//!
//! [`dialect`] finds how text is cut into cells, [`header`] which row names them, and [`table`] puts each row under
//! those names. A [`document`] has its names already.

mod dialect;
mod document;
mod error;
mod header;
mod options;
mod table;

use std::io::Read;
use std::rc::Rc;

use compact_str::CompactString;

pub(crate) use self::error::BadGridOption;
pub(crate) use self::options::GridOptions;
use self::table::Table;
use super::formats::{self, Contents};
use crate::diagnostic::{Finding, Source};
use crate::syntax::data;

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
    let pieces = match formats::open(&file, input)? {
        Contents::Workbook(bytes) => formats::open_workbook(&file, bytes, options.sheet.as_deref())?,
        Contents::Text(text) if options.delimiter.is_none() && data::starts_document(&text.head) => {
            let (text, _) = text.whole()?;
            return document::read(Source::new(file.to_string(), text, 1), &file, options);
        }
        Contents::Text(text) => dialect::of(&file, &text.head, options).pieces(text.lines()),
    };
    Ok(Box::new(Table::new(&file, pieces, options.header)))
}
