//! Keeps text from becoming a command in the log of a GitHub Actions workflow.
//!
//! The runner obeys a line that starts with `::`, and `##[` anywhere in a line, on either stream.

use std::borrow::Cow;

const COMMAND: &str = "::";
pub(super) const OLD_COMMAND: &str = "##[";
/// As wide as the text that it replaces, so that columns and underlines stay in place.
const OLD_COMMAND_LOOK_ALIKE: &str = "##⁅";

/// Changes whole lines of text so that none of them is a command.
#[cfg(feature = "cli")]
pub(crate) fn defuse(lines: &str) -> Cow<'_, str> {
    if !lines.contains(COMMAND) && !lines.contains(OLD_COMMAND) {
        return Cow::Borrowed(lines);
    }
    let mut defused = String::with_capacity(lines.len());
    for line in lines.split_inclusive('\n') {
        if starts_command(line) {
            defused.push_str("> ");
        }
        defused.push_str(&without_old_commands(line));
    }
    Cow::Owned(defused)
}

pub(super) fn starts_command(line: &str) -> bool {
    line.trim_start().starts_with(COMMAND)
}

pub(super) fn without_old_commands(text: &str) -> Cow<'_, str> {
    if text.contains(OLD_COMMAND) { text.replace(OLD_COMMAND, OLD_COMMAND_LOOK_ALIKE).into() } else { text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_become_text() {
        assert_eq!(defuse("::error::a\nb\n \u{a0}::stop\n"), "> ::error::a\nb\n>  \u{a0}::stop\n");
        assert_eq!(defuse("a ###[group]b\n"), "a ###⁅group]b\n");
    }

    #[test]
    fn other_text_is_left_alone() {
        let lines = "bowling::unfinished\n:help\n## [a]\n#[b]\n";
        assert_eq!(defuse(lines), lines);
    }
}
