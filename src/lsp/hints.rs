//! Each entry's score: at the end of its line in a sheet, and after its literal in a script.

use gen_lsp_types::{InlayHint, InlayHintParams, Position, Range};

use super::document::{OpenDocument, line_of};
use crate::render::margin;
use crate::sheet::Entry;

pub(super) fn hints(document: &OpenDocument, params: &InlayHintParams) -> Option<Vec<InlayHint>> {
    let Range { start, end } = params.range;
    let text = &document.text;
    let Some(outline) = document.outline() else {
        let lines = document.entries(start.line, end.line).chunk_by(|a, b| a.line() == b.line());
        return Some(lines.filter_map(|entries| hint(text.end_of_line(line_of(&entries[0])), entries)).collect());
    };
    let literals = outline.literals.iter().map(|(span, entry)| (text.position(span.end()), entry));
    let asked_for = literals.filter(|(position, _)| (start.line..=end.line).contains(&position.line));
    Some(asked_for.filter_map(|(position, entry)| hint(position, std::slice::from_ref(entry))).collect())
}

fn hint(position: Position, entries: &[Entry]) -> Option<InlayHint> {
    Some(InlayHint {
        position,
        label: format!("→ {}", margin::results(entries)?).into(),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_left: Some(true),
        padding_right: None,
        data: None,
    })
}
