//! Each entry's score: at the end of its line in a sheet, and after its literal in a script.

use gen_lsp_types::{InlayHint, InlayHintParams, Position, Range};

use super::document::{Document, line_of};
use crate::diagnostic::visible;
use crate::sheet::{Entry, Scored};

/// A whole list may stand on one line.
const MOST_ON_A_LINE: usize = 20;

pub(super) fn hints(document: &Document, params: &InlayHintParams) -> Option<Vec<InlayHint>> {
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
    // Scores that were taken on trust are there to read already, and a hint would seem to confirm them.
    if entries.iter().all(|entry| matches!(entry.scored(), Scored::Unverified(_))) {
        return None;
    }
    let mut results: Vec<_> = entries.iter().take(MOST_ON_A_LINE).map(result).collect();
    if entries.len() > MOST_ON_A_LINE {
        results.push(format!("and {} more", entries.len() - MOST_ON_A_LINE));
    }
    Some(InlayHint {
        position,
        label: format!("→ {}", results.join(", ")).into(),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_left: Some(true),
        padding_right: None,
        data: None,
    })
}

fn result(entry: &Entry) -> String {
    match entry.scored() {
        Scored::Showdown(showdown) => match showdown.winners()[..] {
            [winner] => format!("{} wins", visible(&showdown.name(winner))),
            _ => "a tie".to_owned(),
        },
        Scored::Game(game) if !game.is_complete() => format!("{} so far", entry.score()),
        _ => entry.score().to_string(),
    }
}
