//! Where each name is defined and used.

use std::collections::BTreeMap;

use crate::script::builtin::Builtin;
use crate::syntax::Span;

/// Both maps are keyed by the span of the name itself.
#[derive(Default)]
pub(in crate::script) struct ResolvedNames {
    pub(in crate::script) declarations: BTreeMap<Span, Declaration>,
    /// An unknown name is not here.
    pub(in crate::script) uses: BTreeMap<Span, NameMeaning>,
}

pub(in crate::script) struct Declaration {
    pub(in crate::script) role: NameRole,
    /// `handicap(average)`, if it is known to be a function.
    pub(in crate::script) signature: Option<String>,
    /// Where it is in scope, even if a later name hides it there.
    pub(in crate::script) visible: Span,
    /// What its name stood for before, other than a built-in.
    pub(in crate::script) hides: Option<NameMeaning>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::script) enum NameRole {
    Let,
    Function,
    Parameter,
    /// A loop's item, or a name that a broken statement gives.
    Other,
}

#[derive(Clone, Copy)]
pub(in crate::script) enum NameMeaning {
    /// Declared by the name at this span.
    Declared(Span),
    /// Bound by an earlier script or REPL entry.
    Earlier,
    Builtin(&'static Builtin),
}

impl NameMeaning {
    pub(in crate::script) fn declaration(self) -> Option<Span> {
        if let Self::Declared(span) = self { Some(span) } else { None }
    }
}
