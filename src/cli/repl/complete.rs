//! Completion of names, fields and commands.

use super::commands::COMMANDS;
use crate::letters::Language;
use crate::render::explain;
use crate::script::{BUILTINS, FIELDS, Interpreter, KEYWORDS};
use crate::sheet::{GameKind, Options};

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Where the word that ends `before` starts, and what it could become.
pub(super) fn candidates(before: &str, interpreter: &Interpreter) -> (usize, Vec<String>) {
    let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>();
    let functions = || BUILTINS.iter().map(|builtin| builtin.name().to_owned());
    let (start, mut words) = if let Some(command) = before.strip_prefix(':') {
        let words = match command.split(' ').collect::<Vec<_>>()[..] {
            [_] => owned(&COMMANDS),
            ["help", _] => functions().collect(),
            ["explain", _] => explain::pages().map(|page| page.code.to_owned()).collect(),
            ["set", _] => owned(&Options::NAMES),
            ["set", "game", _] => owned(&GameKind::ALL.map(GameKind::name)),
            ["set", "rules", _] => owned(&Options::RULES),
            ["set", "lang", _] => owned(&Language::ALL.map(Language::code)),
            ["set", "partial", _] => owned(&["true", "false"]),
            _ => Vec::new(),
        };
        (before.rfind(' ').unwrap_or(0) + 1, words)
    } else {
        let lead = before.trim_end_matches(is_in_name);
        let mut words: Vec<_> = functions().chain(interpreter.names().map(str::to_owned)).collect();
        match lead.strip_suffix('.').map(|owner| interpreter.get(&owner[owner.trim_end_matches(is_in_name).len()..])) {
            // For a value at hand, its own fields say more than every function would.
            Some(Some(owner)) if !owner.fields().is_empty() => words = owner.fields(),
            Some(_) => words.extend(owned(&FIELDS)),
            None => words.extend(owned(&KEYWORDS)),
        }
        (lead.len(), words)
    };
    words.retain(|word| word.starts_with(&before[start..]));
    words.sort();
    words.dedup();
    (start, words)
}
