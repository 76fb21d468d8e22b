//! What may be typed next in a script. The editor narrows the list to the word so far.

use std::cmp::Reverse;
use std::collections::HashSet;

use gen_lsp_types::{CompletionItem, CompletionItemKind as Kind, CompletionParams, CompletionResponse};

use super::client::Markup;
use super::document::OpenDocument;
use super::hover::help;
use super::text::touches;
use crate::script::{BUILTINS, Builtin, Definition, FIELDS, KEYWORDS, Outline, Token};

pub(super) fn complete(document: &OpenDocument, params: &CompletionParams) -> Option<CompletionResponse> {
    let outline = document.outline()?;
    let offset = document.text.offset(params.text_document_position_params.position);
    if !is_in_code(outline, offset) {
        return None;
    }
    let before_word = document.text.body()[..offset].trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
    let mut names: Vec<_> = outline.definitions.iter().filter(|name| touches(name.visible, offset)).collect();
    names.sort_by_key(|name| Reverse(name.visible.start()));

    let mut items = Vec::new();
    if before_word.ends_with('.') {
        items.extend(FIELDS.iter().map(|field| item(field, Kind::Field)));
        items.extend(names.into_iter().filter(|name| name.signature.is_some()).map(defined));
    } else {
        items.extend(names.into_iter().map(defined));
        items.push(item("args", Kind::Variable));
        items.extend(KEYWORDS.iter().map(|keyword| item(keyword, Kind::Keyword)));
    }
    items.extend(BUILTINS.iter().map(|builtin| built_in(builtin, document.client.completion)));
    // The first item with a name hides later ones with that name.
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(item.label.clone()));
    Some(items.into())
}

fn is_in_code(outline: &Outline, offset: usize) -> bool {
    let Some((span, token)) = outline.tokens.iter().rfind(|(span, _)| span.start() < offset) else { return true };
    match token {
        Token::Comment | Token::Number => offset > span.end(),
        Token::Text | Token::Literal => offset >= span.end(),
        _ => true,
    }
}

fn defined(definition: &Definition) -> CompletionItem {
    let kind = if definition.signature.is_some() { Kind::Function } else { Kind::Variable };
    CompletionItem { detail: definition.signature.clone(), ..item(&definition.name, kind) }
}

fn built_in(builtin: &Builtin, markup: Markup) -> CompletionItem {
    CompletionItem {
        detail: Some(builtin.signature.to_owned()),
        documentation: Some(help(builtin, markup).into()),
        ..item(builtin.name(), Kind::Function)
    }
}

fn item(label: &str, kind: Kind) -> CompletionItem {
    CompletionItem { label: label.to_owned(), kind: Some(kind), ..CompletionItem::default() }
}
