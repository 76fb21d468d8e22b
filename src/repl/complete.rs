//! Completion of names, fields and commands.

use std::collections::BTreeSet;

use super::commands::{COMMANDS, literal};
use crate::diagnostic::visible;
use crate::letters::Language;
use crate::render::explain;
use crate::script::{Answer, BUILTINS, FIELDS, Interpreter, KEYWORDS};
use crate::sheet::{GameKind, Options};

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The entries and records that the bound names hold.
fn samples(interpreter: &Interpreter) -> impl Iterator<Item = Answer> {
    interpreter.names().filter_map(|name| interpreter.get(name)).flat_map(|value| value.samples())
}

fn is_name(text: &str) -> bool {
    text.chars().all(is_in_name) && text.starts_with(|c: char| !c.is_numeric())
}

/// The keys that a function's parameter may have, since it is most likely given one of the records that are defined.
fn keys(interpreter: &Interpreter) -> impl Iterator<Item = String> {
    let records = samples(interpreter).filter(|sample| sample.as_entry().is_none());
    records.flat_map(|record| record.fields()).filter(|key| is_name(key))
}

/// After `.fields.`: the position of the last dot,
/// and each column with the text that replaces that dot and what follows.
pub(crate) fn columns(before: &str, interpreter: &Interpreter) -> Option<(usize, Vec<(String, String)>)> {
    let lead = before.trim_end_matches(is_in_name);
    let owner = lead.strip_suffix(".fields.")?;
    let owner = interpreter.get(&owner[owner.trim_end_matches(is_in_name).len()..]);
    let entries: Vec<_> = match owner.filter(|owner| owner.as_entry().is_some()) {
        Some(entry) => vec![entry],
        None => samples(interpreter).collect(),
    };
    let typed = before[lead.len()..].to_lowercase();
    let headers =
        entries.iter().filter_map(Answer::as_entry).flat_map(|entry| entry.fields()).map(|(header, _)| header);
    let headers: BTreeSet<_> = headers.filter(|header| header.to_lowercase().starts_with(&typed)).collect();
    let access = |header| if is_name(header) { format!(".{header}") } else { format!("[{}]", literal(header)) };
    Some((lead.len() - 1, headers.into_iter().map(|header| (visible(header).into_owned(), access(header))).collect()))
}

/// Where the word that ends `before` starts, and what it could become.
pub(crate) fn candidates(before: &str, interpreter: &Interpreter) -> (usize, Vec<String>) {
    let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>();
    let functions = || BUILTINS.iter().map(|builtin| builtin.name().to_owned());
    let (start, mut words) = if let Some(command) = before.strip_prefix(':') {
        let words = match command.split(' ').collect::<Vec<_>>()[..] {
            [_] => owned(&COMMANDS),
            ["help", _] => functions().collect(),
            ["explain", _] => explain::pages().map(|page| page.code.to_owned()).collect(),
            ["set", _] => [owned(&Options::NAMES), owned(&["table"])].concat(),
            ["set", "game", _] => owned(&GameKind::ALL.map(GameKind::name)),
            ["set", "rules", _] => owned(&Options::rule_names()),
            ["set", "lang", _] => owned(&Language::ALL.map(Language::code)),
            ["set", "partial" | "odds", _] => owned(&["true", "false"]),
            _ => Vec::new(),
        };
        (before.rfind(' ').unwrap_or(0) + 1, words)
    } else {
        let lead = before.trim_end_matches(is_in_name);
        let mut words: Vec<_> = functions().chain(interpreter.names().map(str::to_owned)).collect();
        match lead.strip_suffix('.').map(|owner| interpreter.get(&owner[owner.trim_end_matches(is_in_name).len()..])) {
            // For a known value, its own fields are more useful than a list of every function.
            Some(Some(owner)) if !owner.fields().is_empty() => words = owner.fields(),
            Some(_) => words.extend(owned(&FIELDS).into_iter().chain(keys(interpreter))),
            None => words.extend(owned(&KEYWORDS)),
        }
        (lead.len(), words)
    };
    words.retain(|word| word.starts_with(&before[start..]));
    words.sort();
    words.dedup();
    (start, words)
}
