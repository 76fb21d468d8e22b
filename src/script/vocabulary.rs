//! The fixed sets of names that some fields take their values from. Comparing one with any other text gets a warning.

use crate::bowling::FrameKind;
use crate::diagnostic::{closest, join_with, quote};
use crate::poker::{self, Category};
use crate::syntax::Slice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Vocabulary {
    Category,
    FrameKind,
}

impl Vocabulary {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Category => "category",
            Self::FrameKind => "kind of frame",
        }
    }

    fn names(self) -> Vec<&'static str> {
        match self {
            Self::Category => Category::ALL.map(Category::id).into(),
            Self::FrameKind => FrameKind::NAMES.into(),
        }
    }

    pub(super) fn has(self, text: &str) -> bool {
        match self {
            Self::Category => Category::ALL.iter().any(|category| category.id() == text),
            Self::FrameKind => FrameKind::NAMES.contains(&text),
        }
    }

    /// What to write in place of `text`.
    pub(super) fn advice(self, text: &str) -> String {
        let as_claim = poker::read_category(Slice::new(text)).ok().filter(|_| self == Self::Category);
        match as_claim.map(Category::id).or_else(|| closest(text, self.names())) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("the names are {}", join_with("and", self.names().into_iter().map(quote))),
        }
    }
}
