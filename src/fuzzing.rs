//! What the fuzz targets need. It is not part of the library's API.

use std::convert::Infallible;
use std::io::Cursor;

use crate::sheet::{GameKind, Item, Options, Reader, SavedLayout};
use crate::{lsp, script};

/// The script in the one style, unless it has syntax errors.
pub fn format(script: &str) -> Option<String> {
    script::format("a.kata", script).ok()
}

/// The layout as kata prints it, unless it has mistakes. It panics if that text is read as another layout.
pub fn reprint_layout(text: &str) -> Option<String> {
    let saved = Some(SavedLayout::new("a.layout", text)).filter(|saved| saved.mistakes.is_empty())?;
    let printed = saved.layout.to_string();
    let again = SavedLayout::new("a.layout", &printed);
    assert!(again.mistakes.is_empty(), "{printed}\n{:?}", again.mistakes);
    assert_eq!(again.layout, saved.layout, "{printed}");
    Some(printed)
}

/// What the language server answers to these messages.
pub fn serve(messages: Vec<u8>) -> Vec<u8> {
    let mut answers = Vec::new();
    lsp::serve(Cursor::new(messages), &mut answers, Options::default()).expect("a vector takes any bytes");
    answers
}

/// A sheet's items, and how many of its rows have a status. `None` if it is refused, or read whole as a letter table.
pub fn inspect(sheet: &[u8], options: Options) -> (Vec<Item>, Option<u64>) {
    let mut items = Vec::new();
    let Ok(inspection) = Reader::new("sheet", sheet, options).inspect(|item| {
        items.push(item);
        Ok::<_, Infallible>(())
    });
    let rows = inspection.statuses().values().sum();
    let is_whole_table = rows == 0 && inspection.games() == [GameKind::Table];
    (items, Some(rows).filter(|_| inspection.format.is_some() && !is_whole_table))
}
