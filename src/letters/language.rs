use super::casing::Casing;
use super::{Table, build};
use crate::syntax::Slice;

macro_rules! tile_sets {
    ($($code:literal),*) => {
        [$(Language { code: $code, tiles: include_str!(concat!("sets/", $code, ".txt")) }),*]
    };
}

/// A language with a built-in set of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language {
    code: &'static str,
    /// In the legacy notation, and read by the same grammar as a user's table.
    tiles: &'static str,
}

impl Language {
    pub(crate) const ALL: [Self; 13] =
        tile_sets!("en", "fr", "no", "de", "es", "ca", "pl", "nl", "it", "tr", "el", "cy", "hu");

    /// The language with this code, such as `fr` or `fr-CA`: one of `en fr no de es ca pl nl it tr el cy hu`.
    pub fn from_code(code: &str) -> Option<Self> {
        let code = code.split(['-', '_']).next()?.to_ascii_lowercase();
        let code = if code == "nb" || code == "nn" { "no" } else { &code };
        Self::ALL.into_iter().find(|language| language.code == code)
    }

    /// Its tiles.
    pub fn table(self) -> Table {
        build::read(Slice::new(self.tiles), None).table.unwrap_or_default()
    }

    pub(crate) fn code(self) -> &'static str {
        self.code
    }

    pub(super) fn casing(self) -> Casing {
        if self.code == "tr" { Casing::Turkish } else { Casing::Usual }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::letters::parse;

    #[test]
    fn each_set_is_clean_and_has_its_published_number_of_tiles() {
        let totals = [100, 102, 100, 102, 100, 100, 100, 102, 120, 100, 104, 105, 100];
        for (language, total) in Language::ALL.into_iter().zip(totals) {
            let source = Slice::new(language.tiles);
            let reading = build::read(source, Some(language));
            assert!(reading.problems.is_empty(), "{}: {reading:?}", language.code);
            let tiles = parse::document(source).groups.into_iter().flat_map(|group| group.tiles);
            assert_eq!(tiles.filter_map(|tile| tile.count).sum::<u64>(), total, "{}", language.code);
        }
    }
}
