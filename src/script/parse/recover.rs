//! Where the next statement starts, after one that could not be read.

use super::ScriptGrammar;
use super::text::TRIPLE;
use super::token::word;

/// Skips the statement at `start`, which failed at `failed_at`, respecting its brackets and quotes.
pub(super) fn next_statement<'a>(grammar: ScriptGrammar<'_, 'a>, start: &'a str, failed_at: &'a str) -> &'a str {
    let in_block = grammar.depth > 0;
    let (mut input, mut brackets, mut braces) = (start, 0usize, 0usize);
    let mut last = ' ';
    while let Some(c) = input.chars().next() {
        let is_past = input.len() <= failed_at.len() && input.len() < start.len();
        let mut rest = &input[c.len_utf8()..];
        match c {
            '"' => rest = after_text(input),
            '#' => rest = grammar.skip_in_line(input),
            '(' | '[' => brackets += 1,
            ')' | ']' => brackets = brackets.saturating_sub(1),
            '{' => braces += 1,
            '}' if braces == 0 && in_block && is_past => return input,
            '}' => braces = braces.saturating_sub(1),
            ';' if braces == 0 && is_past => return input,
            '\n' => {
                rest = grammar.skip_lines(input);
                let first_word = word(rest).map_or("", |(_, word)| word);
                // A keyword starts a statement even if a bracket was never closed.
                let starts_statement = matches!(first_word, "import" | "let" | "fn" | "print" | "assert" | "for");
                let goes_on =
                    brackets > 0 || "+-*/%=<>,".contains(last) || rest.starts_with('.') || first_word == "else";
                if rest.len() <= failed_at.len() && braces == 0 && (starts_statement || !goes_on) {
                    return rest;
                }
            }
            _ => {}
        }
        if !c.is_whitespace() && c != '#' {
            last = c;
        }
        input = rest;
    }
    input
}

/// The script up to the first triple quotes that close a text, but are placed as if they opened one.
pub(super) fn before_false_closing(script: &str) -> Option<&str> {
    script.match_indices(TRIPLE).skip(1).step_by(2).find_map(|(at, _)| {
        let before = script[..at].trim_end_matches(' ');
        let wants_value = ["=", "(", "print", "table", "bowling", "poker"].iter().any(|lead| before.ends_with(lead));
        (wants_value && script[at + TRIPLE.len()..].starts_with('\n')).then_some(before)
    })
}

/// What follows the text that starts `input`. One that is not closed ends with its line.
pub(super) fn after_text(input: &str) -> &str {
    if let Some(inside) = input.strip_prefix("\"\"\"") {
        return inside.split_once("\"\"\"").map_or(&inside[inside.len()..], |(_, rest)| rest);
    }
    let mut escaped = true;
    let end = input.find(|c| c == '\n' || (!std::mem::replace(&mut escaped, c == '\\') && c == '"'));
    let rest = &input[end.unwrap_or(input.len())..];
    rest.strip_prefix('"').unwrap_or(rest)
}
