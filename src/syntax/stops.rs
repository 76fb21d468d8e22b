//! A parser that finds the end of free text quickly, using a table of bytes.

use super::leaves::{Leaf, Reads, split_after};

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

    /// The position of each of these characters in `text`.
    pub(crate) fn all(&self, text: &str) -> impl Iterator<Item = usize> {
        // Beyond ASCII, many characters share a first byte.
        let is_stop =
            |at: usize, byte: u8| self.starts[usize::from(byte)] && (byte.is_ascii() || self.opens(&text[at..]));
        text.bytes().enumerate().filter(move |&(at, byte)| is_stop(at, byte)).map(|(at, _)| at)
    }

    #[cold]
    fn opens(&self, text: &str) -> bool {
        text.starts_with(|c| self.characters.contains(c))
    }

    /// Takes the text before the first of these characters, like `take_till`.
    pub(crate) fn before<'a>(&self) -> Leaf<impl Reads<'a, &'a str>> {
        Leaf(
            #[inline(always)]
            move |input: &'a str| split_after(input, self.all(input).next().unwrap_or(input.len())),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_characters_stop_it() {
        let stops = Stops::at("=→");
        assert_eq!(["a=b", "♠é→", "♠ =", "♠Ɔ"].map(|text| stops.all(text).next()), [Some(1), Some(5), Some(4), None]);
    }
}
