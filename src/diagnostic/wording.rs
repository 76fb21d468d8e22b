//! Small helpers for writing messages.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_script::{Script, UnicodeScript};

use crate::syntax::text::is_invisible;

/// `text`, with every character that could control a terminal, or be invisible in it, made visible.
pub(crate) fn visible(text: &str) -> Cow<'_, str> {
    // The two joiners stay: emoji and Persian names need them, and they move nothing.
    let hidden = |c: char| {
        (c.is_control() && c != '\t')
            || matches!(c, '\u{2028}' | '\u{2029}')
            || (is_invisible(c) && !matches!(c, '\u{200c}' | '\u{200d}'))
    };
    if !text.contains(hidden) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\0'..='\x1f' if hidden(c) => shown.extend(char::from_u32(0x2400 + u32::from(c))),
            _ if hidden(c) => shown.push_str(&format!("<U+{:04X}>", u32::from(c))),
            _ => shown.push(c),
        }
    }
    Cow::Owned(shown)
}

/// The user's text in backticks, cut short if it is long.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None => format!("`{text}`"),
    }
}

/// One argument for a Unix shell, whatever it holds.
pub(crate) fn shell_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// `Ana's`, or `the` where there is no name short enough for a message.
pub(crate) fn whose(name: Option<&str>) -> String {
    name.filter(|name| name.len() <= 40).map_or("the".to_owned(), |name| format!("{name}'s"))
}

/// `1 ball`, `2 balls`.
pub(crate) fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    let plural = if number == N::from(1) { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// `a, b or c`.
pub(crate) fn join_with(conjunction: &str, items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
        None => String::new(),
    }
}

/// The candidate that `word` is most likely a typo for. Very short words are near everything, so they get none.
pub(crate) fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let allowed = match word.chars().count() {
        3..=5 => 1,
        6..=40 => 2,
        _ => return None,
    };
    let word = word.to_lowercase();
    let length = word.chars().count();
    let near = candidates.into_iter().filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed);
    let distances = near.map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate));
    distances.filter(|&(distance, _)| distance <= allowed).min().map(|(_, candidate)| candidate)
}

/// Names a character so that it can be distinguished from similar ones: `a Cyrillic letter (U+0425)`.
pub(crate) fn character_name(c: char) -> String {
    let code = u32::from(c);
    match c.script() {
        _ if c.is_ascii_alphabetic() => format!("the letter {c}"),
        _ if c == '×' => "the multiplication sign".to_owned(),
        _ if is_invisible(c) || c.is_control() => format!("an invisible character (U+{code:04X})"),
        Script::Common | Script::Inherited | Script::Unknown => format!("the character U+{code:04X}"),
        script => format!("a {} letter (U+{code:04X})", script.full_name()),
    }
}
