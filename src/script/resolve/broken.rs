//! The names in a statement that has no tree, so that an editor still knows them while it is typed.

use super::Resolver;
use super::names::NameRole;
use crate::script::parse::{TextPiece, pieces};
use crate::script::scope::KnownValue;
use crate::syntax::{Slice, Span};

impl<'a> Resolver<'a> {
    /// Treats each name bound inside the `statement` as in scope until it ends. Its `own_name` stays in scope after it.
    pub(super) fn broken(&mut self, statement: Span, own_name: Option<Slice<'a>>, is_global: bool) {
        let text = Slice::new(self.source.text()).at(statement);
        let others = pieces(text).filter(|(word, _)| own_name.is_none_or(|name| name.span() != word.span()));
        self.scoped(statement, |resolver| {
            for (word, piece) in others {
                match piece {
                    TextPiece::Name => resolver.record_use(word.text, word.span()),
                    TextPiece::NewName => {
                        _ = resolver.declare(word, NameRole::Other, KnownValue::Unknown, word.span().end(), false)
                    }
                    TextPiece::Parameter => {
                        _ = resolver.declare(word, NameRole::Parameter, KnownValue::Unknown, word.span().end(), false)
                    }
                    _ => {}
                }
            }
        });
        if let Some(name) = own_name {
            let is_function = text.text[..name.span().start() - statement.start()].trim_end() == "fn";
            let role = if is_function { NameRole::Function } else { NameRole::Other };
            self.declare(name, role, KnownValue::Unknown, statement.end(), is_global);
        }
    }
}
