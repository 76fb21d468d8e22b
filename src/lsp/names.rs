//! Where a script's names are defined and used.

use std::iter::once;

use gen_lsp_types::{DefinitionParams, DefinitionResponse, Location, Position, ReferenceParams};

use super::document::OpenDocument;
use super::text::touches;
use crate::script::{Definition, Outline};
use crate::syntax::Span;

pub(super) fn definition(document: &OpenDocument, params: &DefinitionParams) -> Option<DefinitionResponse> {
    let definition = under_cursor(document, params.text_document_position_params.position)?;
    Some(DefinitionResponse::Definition(location(document, definition.span).into()))
}

pub(super) fn references(document: &OpenDocument, params: &ReferenceParams) -> Option<Vec<Location>> {
    let definition = under_cursor(document, params.text_document_position_params.position)?;
    let mut spans = definition.uses.clone();
    if params.context.include_declaration {
        spans.push(definition.span);
    }
    spans.sort_by_key(|span| span.start());
    Some(spans.into_iter().map(|span| location(document, span)).collect())
}

/// The name at `offset`, and what it stands for.
pub(super) fn at(outline: &Outline, offset: usize) -> Option<(Span, &Definition)> {
    outline.definitions.iter().find_map(|definition| {
        let span = once(&definition.span).chain(&definition.uses).find(|span| touches(**span, offset))?;
        Some((*span, definition))
    })
}

fn under_cursor(document: &OpenDocument, position: Position) -> Option<&Definition> {
    at(document.outline()?, document.text.offset(position)).map(|(_, definition)| definition)
}

fn location(document: &OpenDocument, span: Span) -> Location {
    Location { uri: document.uri.clone(), range: document.text.range(span) }
}
