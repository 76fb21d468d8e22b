//! The built-in sets of tiles, and the names of languages.

use super::casing::Casing;
use super::vocabulary::words_of;
use crate::syntax::text::{is_letter, plain};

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

    pub(super) fn tiles(self) -> &'static str {
        self.tiles
    }

    pub(crate) fn code(self) -> &'static str {
        self.code
    }

    /// In English, in lower case.
    #[cfg(feature = "web")]
    pub(crate) fn name(self) -> &'static str {
        NAMES.iter().find(|names| names[0] == self.code).map_or(self.code, |names| names[1])
    }

    pub(super) fn casing(self) -> Casing {
        if self.code == "tr" { Casing::Turkish } else { Casing::Usual }
    }
}

/// Each language's code, and then its name in English, in French and in itself, as [`plain`] gives them.
const NAMES: &[&[&str]] = &[
    &["af", "afrikaans"],
    &["ar", "arabic", "arabe"],
    &["bg", "bulgarian", "bulgare", "български"],
    &["ca", "catalan", "catala"],
    &["cs", "czech", "tcheque", "cestina"],
    &["cy", "welsh", "gallois", "cymraeg"],
    &["da", "danish", "danois", "dansk"],
    &["de", "german", "allemand", "deutsch"],
    &["el", "greek", "grec", "ελληνικα"],
    &["en", "english", "anglais"],
    &["eo", "esperanto"],
    &["es", "spanish", "espagnol", "espanol"],
    &["et", "estonian", "estonien", "eesti"],
    &["fi", "finnish", "finnois", "suomi"],
    &["fr", "french", "francais"],
    &["ga", "irish", "irlandais", "gaeilge"],
    &["he", "hebrew", "hebreu"],
    &["hr", "croatian", "croate", "hrvatski"],
    &["hu", "hungarian", "hongrois", "magyar"],
    &["is", "icelandic", "islandais", "islenska"],
    &["it", "italian", "italien", "italiano"],
    &["la", "latin", "latina"],
    &["lt", "lithuanian", "lituanien", "lietuviu"],
    &["lv", "latvian", "letton", "latviesu"],
    &["nl", "dutch", "neerlandais", "nederlands"],
    &["no", "norwegian", "norvegien", "norsk"],
    &["pl", "polish", "polonais", "polski"],
    &["pt", "portuguese", "portugais", "portugues"],
    &["ro", "romanian", "roumain", "romana"],
    &["ru", "russian", "russe", "русскии"],
    &["sk", "slovak", "slovaque", "slovencina"],
    &["sl", "slovenian", "slovene", "slovenscina"],
    &["sv", "swedish", "suedois", "svenska"],
    &["tr", "turkish", "turc", "turkce"],
    &["uk", "ukrainian", "ukrainien", "украінська"],
];

/// A line with more words is a remark about a language, not a heading.
const LONGEST_HEADING: usize = 4;

/// The code of the language that a heading names: `fr`, `fr-CA`, `lang: fr`, `French tiles` or `Tiles (French)`.
pub(super) fn named_by(heading: &str) -> Option<&'static str> {
    let words = heading.split(|c| !is_letter(c)).filter(|word| !word.is_empty());
    let words: Vec<_> = words.take(LONGEST_HEADING + 1).map(plain).collect();
    let by_code = |code: &str| NAMES.iter().find(|names| names[0] == code);
    let by_name = |name: &str| NAMES.iter().find(|names| names[1..].contains(&name));
    let names = match &words[..] {
        [only] => by_code(only).or(by_name(only)),
        [label, code] if label.starts_with("lang") => by_code(code).or(by_name(code)),
        [code, region] if code.len() == 2 && region.len() == 2 && heading.contains(['-', '_']) => by_code(code),
        [first, second] => by_name(first).or(by_name(second)),
        [first, ..] if words.len() <= LONGEST_HEADING => by_name(first),
        _ => None,
    };
    names.map(|names| names[0])
}

pub(crate) fn names_language(heading: &str) -> bool {
    named_by(heading).is_some()
}

/// The code of the language that a word of a variable's name stands for: `POINTS_FR` or `frenchTiles`.
pub(super) fn in_identifier(name: &str) -> Option<&'static str> {
    let by_word = |word: &String| NAMES.iter().find(|names| names.contains(&word.as_str()));
    words_of(name).iter().find_map(by_word).map(|names| names[0])
}

/// A key that is equal for every name of one language, known or not.
pub(super) fn identity(name: &str) -> String {
    let code = named_by(name).or_else(|| in_identifier(name));
    // Portuguese has other tiles in Brazil.
    let is_regional = name.len() == "pt-BR".len() && name.contains(['-', '_']);
    code.filter(|_| !is_regional).map_or_else(|| name.to_lowercase(), str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_names_a_language_and_a_remark_does_not() {
        for heading in ["fr", "[FR]", "fr-CA:", "lang: fr", "Français", "Tiles (French)", "French tile values"] {
            assert_eq!(named_by(heading), Some("fr"), "{heading}");
        }
        for remark in ["", "Vowels", "it is", "no blanks", "as in French", "French sets have two more"] {
            assert_eq!(named_by(remark), None, "{remark}");
        }
    }
}
