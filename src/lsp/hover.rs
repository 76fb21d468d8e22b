//! What is under the cursor: an entry's working, a built-in's help, or a function's signature.

use gen_lsp_types::{Hover, HoverParams, MarkupContent, MarkupKind};

use super::document::Document;
use super::names;
use super::text::touches;
use crate::diagnostic::visible;
use crate::render::margin;
use crate::script::{Builtin, Outline};
use crate::sheet::Entry;
use crate::syntax::Span;

/// A whole list may stand on one line.
const MOST_ENTRIES: usize = 10;

pub(super) fn hover(document: &Document, params: &HoverParams) -> Option<Hover> {
    let position = params.text_document_position_params.position;
    let Some(outline) = document.outline() else {
        let entries = document.entries(position.line, position.line);
        return (!entries.is_empty()).then(|| Hover { contents: workings(entries).into(), range: None });
    };
    let (span, contents) = in_script(outline, document.text.offset(position))?;
    Some(Hover { contents: contents.into(), range: Some(document.text.range(span)) })
}

fn in_script(outline: &Outline, offset: usize) -> Option<(Span, MarkupContent)> {
    if let Some((span, entry)) = outline.literals.iter().find(|(span, _)| touches(*span, offset)) {
        return Some((*span, workings(std::slice::from_ref(entry))));
    }
    if let Some((span, builtin)) = outline.builtins.iter().find(|(span, _)| touches(*span, offset)) {
        return Some((*span, help(builtin)));
    }
    let (span, definition) = names::at(outline, offset)?;
    Some((span, markdown(fenced("kata", definition.signature.as_ref()?))))
}

pub(super) fn help(builtin: &Builtin) -> MarkupContent {
    let (example, gives) = builtin.example;
    markdown(format!("{}\n{}\n\n`{example}` gives `{gives}`", fenced("kata", builtin.signature), builtin.summary))
}

fn workings(entries: &[Entry]) -> MarkupContent {
    let mut parts: Vec<_> = entries.iter().take(MOST_ENTRIES).map(working).collect();
    if entries.len() > MOST_ENTRIES {
        parts.push(format!("and {} more on this line", entries.len() - MOST_ENTRIES));
    }
    markdown(fenced("text", &parts.join("\n")))
}

fn working(entry: &Entry) -> String {
    let label = entry.label().map(|label| format!("{label}: ")).unwrap_or_default();
    format!("{}{}\n{}", visible(&label), margin::heading(entry), margin::working(entry))
}

/// A block that nothing in `text` can close, so that a name never becomes a link or an image.
fn fenced(language: &str, text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}
