//! Colour for the entry that is being typed, which is seldom whole enough to parse.

use crate::bowling;
use crate::script::{BUILTINS, KEYWORDS};

pub(super) const BOLD: &str = "1";
pub(super) const DIM: &str = "2";
const GREEN: &str = "32";
const YELLOW: &str = "33";
const MAGENTA: &str = "35";
const CYAN: &str = "36";

pub(super) fn paint(style: &str, text: &str) -> String {
    format!("\x1b[{style}m{text}\x1b[0m")
}

pub(super) fn entry(line: &str) -> String {
    let is_game = bowling::is_marks(line) && line.contains(['X', 'x', '/']);
    let mut painted = String::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let run = |goes_on: fn(char) -> bool| rest.find(|c| !goes_on(c)).unwrap_or(rest.len());
        let (length, style) = match first {
            'X' | 'x' if is_game => (1, Some(GREEN)),
            '/' if is_game => (1, Some(CYAN)),
            _ if is_game => (first.len_utf8(), None),
            ':' if rest.len() == line.len() => (run(|c| c != ' '), Some(MAGENTA)),
            '#' => (run(|c| c != '\n'), Some(DIM)),
            '"' => (rest[1..].find('"').map_or(rest.len(), |close| close + 2), Some(GREEN)),
            '0'..='9' => (run(|c| c.is_ascii_digit()), Some(YELLOW)),
            _ if first.is_alphabetic() => {
                let word = &rest[..run(|c| c.is_alphanumeric() || c == '_')];
                let function = || BUILTINS.iter().any(|builtin| builtin.name() == word).then_some(CYAN);
                (word.len(), KEYWORDS.contains(&word).then_some(MAGENTA).or_else(function))
            }
            _ => (first.len_utf8(), None),
        };
        let (token, after) = rest.split_at(length);
        painted.push_str(&style.map_or(token.to_owned(), |style| paint(style, token)));
        rest = after;
    }
    painted
}
