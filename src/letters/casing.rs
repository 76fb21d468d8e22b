use unicode_normalization::UnicodeNormalization;

use crate::syntax::text::is_invisible;

/// How a language pairs its capitals with its small letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Casing {
    #[default]
    Usual,
    /// `I` goes with `ı`, and `İ` with `i`.
    Turkish,
}

impl Casing {
    /// Lower case in NFC, letter by letter, so that a final `Σ` stays `σ`.
    pub(super) fn lower(self, text: &str) -> String {
        let mut lower = String::with_capacity(text.len());
        self.for_each_lower(text, |c| lower.push(c));
        lower
    }

    pub(super) fn for_each_lower(self, text: &str, take: impl FnMut(char)) {
        if self == Self::Usual && text.is_ascii() {
            return text.bytes().map(|byte| char::from(byte.to_ascii_lowercase())).for_each(take);
        }
        let dotted = |c| match c {
            'I' if self == Self::Turkish => 'ı',
            'İ' => 'i',
            _ => c,
        };
        text.nfc().filter(|&c| !is_invisible(c)).map(dotted).flat_map(char::to_lowercase).nfc().for_each(take);
    }

    /// Upper case, unless that would read back as another tile, as `ß` would.
    pub(super) fn upper(self, tile: &str) -> String {
        let upper = if self == Self::Turkish { tile.replace('i', "İ") } else { tile.to_owned() }.to_uppercase();
        if self.lower(&upper) == tile { upper } else { tile.to_owned() }
    }
}
