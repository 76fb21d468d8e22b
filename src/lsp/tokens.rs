//! A script's colours, as semantic tokens.

use gen_lsp_types::{Position, Range, SemanticToken, SemanticTokens, SemanticTokensLegend, SemanticTokensParams};

use super::document::OpenDocument;
use crate::script::Token;
use crate::syntax::{Slice, Span};

const TYPES: [&str; 10] =
    ["keyword", "comment", "number", "string", "regexp", "operator", "function", "parameter", "variable", "property"];
/// The one modifier, which built-ins have.
const BUILT_IN: &str = "defaultLibrary";

pub(super) fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend { token_types: TYPES.map(str::to_owned).into(), token_modifiers: vec![BUILT_IN.to_owned()] }
}

fn type_of(token: &Token) -> &'static str {
    match token {
        Token::Keyword => "keyword",
        Token::Comment => "comment",
        Token::Number => "number",
        Token::Text => "string",
        // Of the types that every theme knows, this is the one for a text with a grammar of its own.
        Token::Literal => "regexp",
        Token::Operator => "operator",
        Token::Function | Token::Builtin => "function",
        Token::Parameter => "parameter",
        Token::Variable => "variable",
        Token::Field => "property",
    }
}

pub(super) fn tokens(document: &OpenDocument, _: &SemanticTokensParams) -> Option<SemanticTokens> {
    let mut data = Vec::new();
    let mut last = Position::default();
    for (span, token) in &document.outline()?.tokens {
        let token_type = TYPES.iter().take_while(|name| **name != type_of(token)).count() as u32;
        for line in lines(document.text.body(), *span) {
            let Range { start, end } = document.text.range(line);
            data.push(SemanticToken {
                delta_line: start.line - last.line,
                delta_start: if start.line == last.line { start.character - last.character } else { start.character },
                length: end.character - start.character,
                token_type,
                token_modifiers_bitset: matches!(token, Token::Builtin).into(),
            });
            last = start;
        }
    }
    Some(SemanticTokens { result_id: None, data })
}

/// The part of `span` on each line, since few editors accept a token that covers several lines.
fn lines(body: &str, span: Span) -> impl Iterator<Item = Span> {
    let whole = Slice::new(body);
    body[span.range()].split('\n').filter(|line| !line.is_empty()).map(move |line| whole.span_of(line))
}
