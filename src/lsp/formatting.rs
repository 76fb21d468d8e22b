//! `kata fmt`, as an edit.

use gen_lsp_types::{DocumentFormattingParams, TextEdit};

use super::document::OpenDocument;
use crate::script;
use crate::syntax::Span;

/// `None` for a sheet, and for a script with a syntax error, which its findings show.
pub(super) fn format(document: &OpenDocument, _: &DocumentFormattingParams) -> Option<Vec<TextEdit>> {
    if !document.is_script() {
        return None;
    }
    let text = &document.text;
    let formatted = script::format(&document.name, text.body()).ok()?;
    if formatted == text.body() {
        return Some(Vec::new());
    }
    let range = text.range(Span::new(0, text.body().len()));
    Some(vec![TextEdit { range, new_text: text.with_own_line_ends(&formatted) }])
}
