//! Characters that are typed by mistake for the marks and digits that they look like.

/// The mark that `c` is easily mistaken for.
pub(super) fn look_alike(c: char) -> Option<char> {
    match c {
        'O' | 'o' | 'О' | 'о' | 'Ο' | 'ο' => Some('0'),
        'l' | 'I' | 'І' => Some('1'),
        '×' | '✕' | '✖' | '✗' | '╳' | 'Х' | 'х' | 'Χ' | 'χ' | 'Ｘ' | 'ｘ' => Some('X'),
        '\\' | '⁄' | '∕' | '／' => Some('/'),
        '_' | '‐' | '‑' | '‒' | '－' => Some('-'),
        '０'..='９' => char::from_digit(u32::from(c) - u32::from('０'), 10),
        _ => None,
    }
}

/// The digits of a score in which some were typed as letters that look like them, as in `15O`.
pub(crate) fn digits_meant(text: &str) -> Option<String> {
    let digits: String = text.chars().map(|c| look_alike(c).unwrap_or(c)).collect();
    let is_number = digits.bytes().all(|byte| byte.is_ascii_digit());
    (is_number && digits != text && text.contains(|c: char| c.is_ascii_digit())).then_some(digits)
}
