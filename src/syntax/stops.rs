//! A leaf that finds the end of free text by a table of bytes.

use super::{Parsed, fail};

/// The characters at which some text ends.
pub(crate) struct Stops {
    characters: &'static str,
    /// Whether one of them starts with this byte.
    starts: [bool; 256],
}

impl Stops {
    pub(crate) const fn at(characters: &'static str) -> Self {
        let mut starts = [false; 256];
        let mut at = 0;
        while at < characters.len() {
            starts[characters.as_bytes()[at] as usize] |= characters.is_char_boundary(at);
            at += 1;
        }
        Self { characters, starts }
    }

    /// Where the first of them stands in `text`.
    #[inline]
    pub(crate) fn find(&self, text: &str) -> Option<usize> {
        let first = text.bytes().position(|byte| self.starts[usize::from(byte)])?;
        if text.as_bytes()[first].is_ascii() {
            return Some(first);
        }
        // Beyond ASCII, many characters share a first byte.
        text[first..].find(|c| self.characters.contains(c)).map(|further| first + further)
    }

    /// As `take_till1` does.
    #[inline]
    pub(crate) fn before<'a>(&self, input: &'a str) -> Parsed<'a, &'a str> {
        let (taken, rest) = input.split_at(self.find(input).unwrap_or(input.len()));
        if taken.is_empty() { fail(input) } else { Ok((rest, taken)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_characters_stop_it() {
        let stops = Stops::at("=→");
        assert_eq!(["a=b", "♠é→", "♠ =", "♠Ɔ"].map(|text| stops.find(text)), [Some(1), Some(5), Some(4), None]);
        assert!(stops.before("=").is_err());
    }
}
