//! What is under the cursor: an entry's working, a built-in's help, or a function's signature.

use gen_lsp_types::{Hover, HoverParams, MarkupContent};

use super::client::Markup;
use super::document::OpenDocument;
use super::names;
use super::text::touches;
use crate::diagnostic::visible;
use crate::render::margin;
use crate::script::{Builtin, Outline};
use crate::sheet::Entry;
use crate::syntax::Span;

/// A whole list may be on one line.
const MOST_ENTRIES: usize = 10;

pub(super) fn hover(document: &OpenDocument, params: &HoverParams) -> Option<Hover> {
    let markup = document.client.hover;
    let position = params.text_document_position_params.position;
    let Some(outline) = document.outline() else {
        let entries = document.entries(position.line, position.line);
        return (!entries.is_empty()).then(|| Hover { contents: workings(entries, markup).into(), range: None });
    };
    let (span, contents) = in_script(outline, document.text.offset(position), markup)?;
    Some(Hover { contents: contents.into(), range: Some(document.text.range(span)) })
}

fn in_script(outline: &Outline, offset: usize, markup: Markup) -> Option<(Span, MarkupContent)> {
    if let Some((span, entry)) = outline.literals.iter().find(|(span, _)| touches(*span, offset)) {
        return Some((*span, workings(std::slice::from_ref(entry), markup)));
    }
    if let Some((span, builtin)) = outline.builtins.iter().find(|(span, _)| touches(*span, offset)) {
        return Some((*span, help(builtin, markup)));
    }
    let (span, definition) = names::at(outline, offset)?;
    Some((span, markup.content(markup.block("kata", definition.signature.as_ref()?))))
}

pub(super) fn help(builtin: &Builtin, markup: Markup) -> MarkupContent {
    let (example, gives) = builtin.example;
    let [example, gives] = [example, gives].map(|text| markup.code(text));
    markup.content(format!(
        "{}\n{}\n\n{example} gives {gives}",
        markup.block("kata", builtin.signature),
        builtin.summary
    ))
}

fn workings(entries: &[Entry], markup: Markup) -> MarkupContent {
    let mut parts: Vec<_> = entries.iter().take(MOST_ENTRIES).map(working).collect();
    if entries.len() > MOST_ENTRIES {
        parts.push(format!("and {} more on this line", entries.len() - MOST_ENTRIES));
    }
    markup.content(markup.block("text", &parts.join("\n")))
}

fn working(entry: &Entry) -> String {
    let label = entry.label().map(|label| format!("{label}: ")).unwrap_or_default();
    format!("{}{}\n{}", visible(&label), margin::heading(entry), margin::working(entry))
}
