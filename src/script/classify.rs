//! Whether a REPL entry is a sheet line or a piece of script.

use super::parse::{self, KEYWORDS};
use crate::diagnostic::{Code, Severity, Source};
use crate::letters::{self, Likeness, likeness};
use crate::sheet::{
    GameKind, Item, Options, Reader, is_open_showdown, looks_like_entry, looks_like_poker, read_entry, starts_document,
};
use crate::syntax::text::{starts_comment, trim};
use crate::syntax::{Expected, Slice, number};
use crate::{bowling, poker};

pub(super) enum EntryNotation {
    Script,
    Sheet { items: Vec<Item>, is_also_expression: bool },
}

/// What the interpreter knows about an entry as a script.
pub(super) struct AsScript {
    pub(super) is_bound_name: bool,
    /// Whether it parses, and all its names are known.
    pub(super) resolves: bool,
}

/// Prefers a bound name, then a sheet entry without errors, then a valid expression,
/// and last the grammar that fits best.
pub(super) fn classify(name: &str, text: &str, script: &AsScript, options: &Options) -> EntryNotation {
    let text = trim(text);
    // When a table is loaded, `map` and `for` are words to score; `len(xs)` is still a call.
    let is_word = options.table.is_some() && letters::is_word(text) && !(text.ends_with([')', ']']) && script.resolves);
    if script.is_bound_name || (!is_word && is_plainly_script(text)) {
        return EntryNotation::Script;
    }
    let script = AsScript { resolves: script.resolves && !has_arrow_to_claim(text), ..*script };
    let mut options = options.clone();
    if options.game.is_none()
        && (!is_word || text.len() > 10 && bowling::is_marks(text))
        && looks_like_entry(text)
        && !is_labelled_word(text)
    {
        options.table = None;
    }
    let is_forced = options.game.is_some() || is_word;
    let may_be_words = options.table.is_some() && is_labelled_word(text);
    let may_be_poker = !is_forced && !script.resolves && !text.contains('\n');
    let items: Vec<_> = Reader::new(name, text.as_bytes(), options.clone()).collect();
    let is_pasted_table = letters::starts_table(text) || text.lines().any(is_table_line);
    let is_clean = items.iter().all(|item| match item {
        // A list of texts is a value in its own right, whatever the texts are.
        Item::Entry(entry) => {
            entry.is_complete() && !(script.resolves && (entry.game() == GameKind::Words || text.contains('"')))
        }
        Item::Table(_) => is_pasted_table || (text.contains('\n') && !script.resolves),
        Item::Finding(finding) => {
            finding.severity() == Severity::Note && text.contains('\n') && !has_script_signs(text)
        }
        Item::Rejected => false,
    });
    let is_nearer = is_pasted_table || may_be_words || (text.lines().any(looks_like_entry) && !has_script_signs(text));
    let is_refused = |item: &Item| matches!(item, Item::Finding(finding) if finding.kind() == Code::PokerUnsupported);
    if is_forced || is_clean || (items.iter().any(is_refused) && !script.resolves) || (is_nearer && !script.resolves) {
        return EntryNotation::Sheet { items, is_also_expression: script.resolves && !is_forced && !is_pasted_table };
    }
    if may_be_poker && looks_like_poker(text) {
        return EntryNotation::Sheet { items: as_poker(name, text, &options), is_also_expression: false };
    }
    EntryNotation::Script
}

/// The game of some items that `text` was read as, even if none could be scored.
pub(super) fn nearest_game(items: &[Item], text: &str) -> GameKind {
    let scored = items.iter().find_map(|item| match item {
        Item::Entry(entry) => Some(entry.game()),
        Item::Table(_) => Some(GameKind::Table),
        _ => None,
    });
    match scored {
        Some(game) => game,
        None if letters::starts_table(text) || text.lines().any(is_table_line) => GameKind::Table,
        None if text.lines().any(looks_like_poker) || poker::likeness(text) > bowling::likeness(text) => {
            GameKind::Poker
        }
        None => GameKind::Bowling,
    }
}

/// Reads one line as a hand or a showdown, even if a sheet would treat it as prose.
fn as_poker(name: &str, text: &str, options: &Options) -> Vec<Item> {
    let (entry, problems) = read_entry(Slice::new(text), 1, GameKind::Poker, options);
    let source = Source::new(name, text, 1);
    let findings = problems.into_iter().map(|problem| Item::Finding(source.locate(problem)));
    findings.chain([entry.map_or(Item::Rejected, Item::Entry)]).collect()
}

/// `XXXXXXXXXXXX => 290` could be read as a function, but nobody gives a parameter such a name.
fn has_arrow_to_claim(text: &str) -> bool {
    /// No hand or game is shorter.
    const SHORTEST: usize = 5;
    let Some((entry, claim)) = text.split_once("=>").map(|(entry, claim)| (trim(entry), trim(claim))) else {
        return false;
    };
    let is_no_name = bowling::is_marks(entry) || entry.starts_with(char::is_uppercase);
    entry.len() >= SHORTEST && is_no_name && looks_like_entry(entry) && number(claim).is_some()
}

/// A statement, a comment, or a record such as `{a: 1}` that could also be read as a table.
fn is_plainly_script(text: &str) -> bool {
    let first_word = text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
    KEYWORDS.contains(&first_word)
        || text.strip_prefix('{').is_some_and(|inside| trim(inside).starts_with(char::is_alphabetic))
        || text.lines().map(trim).all(|line| line.is_empty() || starts_comment(line))
}

/// `Ana: quiz = 22`
fn is_labelled_word(text: &str) -> bool {
    let body = text.split('=').next().and_then(|entry| entry.rsplit(':').next()).map(trim).unwrap_or_default();
    letters::is_word(body) && !bowling::is_marks(body) && !text.contains("==")
}

/// Operators, calls, texts or a short name, none of which a sheet line has.
fn has_script_signs(text: &str) -> bool {
    let is_call = |pair: &[u8]| matches!(pair, [b'a'..=b'z', b'('] | [b'.', b'a'..=b'z']);
    let before_claim = trim(text.split('=').next().and_then(|entry| entry.split("->").next()).unwrap_or_default());
    let is_variable = before_claim.len() <= 3 && before_claim.starts_with(|c: char| c.is_ascii_lowercase());
    !text.contains(" contient ")
        && (is_variable
            || before_claim.contains(['+', '<', '>', '{', '%', '!', '"'])
            || text.contains("==")
            || text.contains(" *")
            || text.as_bytes().windows(2).any(is_call)
            || text.matches(['(', '[']).count() != text.matches([')', ']']).count())
}

/// Whether a line clearly belongs to a table, even if it has a mistake.
pub(crate) fn is_table_line(line: &str) -> bool {
    let start = trim(line).trim_start_matches(['-', '•', ' ']);
    let is_linked =
        line.contains([':', '|']) || ["=>", " vaut ", " worth ", " blank "].iter().any(|link| line.contains(link));
    let after_label = line.rsplit(':').next().unwrap_or_default();
    let is_numbered_entry = after_label.len() > 8 && looks_like_entry(after_label) && !after_label.contains([',', '×']);
    start.starts_with(|c: char| c.is_ascii_digit() || "|«\"".contains(c))
        && is_linked
        && likeness(line) >= Likeness::Damaged
        && !is_numbered_entry
        && !bowling::is_marks(line)
        && !line.contains(['{', '+', ';'])
}

/// Whether `text` stops in the middle of something, so that a REPL should ask for another line.
pub(super) fn needs_more(text: &str) -> bool {
    if is_open_showdown(text) {
        return true;
    }
    let is_open = text.matches(['{', '[']).count() > text.matches(['}', ']']).count();
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    if !is_open && !is_plainly_script(trim(text)) && !text.contains("\"\"\"") {
        if is_table_line(last_line) {
            return trim(last_line).ends_with(',');
        }
        if bowling::is_marks(text) || looks_like_poker(text) || (looks_like_entry(text) && !has_script_signs(text)) {
            return false;
        }
    }
    let errors = parse::script(Slice::new(text)).errors;
    // Pasted data is seldom a valid script, so only its brackets show whether it is complete.
    // An empty line ends it anyway.
    let is_pasted = is_open && starts_document(text) && !is_plainly_script(trim(text)) && !trim(last_line).is_empty();
    is_pasted
        || errors.first().is_some_and(|error| error.at.is_empty() || error.expected == Expected::ClosingTripleQuote)
}
