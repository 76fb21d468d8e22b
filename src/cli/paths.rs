//! Finds a script's files: paths in the script are relative to it, and paths in its arguments to the working folder.

use std::path::{Path, PathBuf};

use crate::script::{Answer, Token, outline};
use crate::sheet::Options;

#[derive(Default)]
pub(super) struct PathArguments<'a> {
    folder: PathBuf,
    /// The script's texts with their quotes, each up to its first interpolation.
    texts: Vec<&'a str>,
    /// The same values, and not copies, that the script finds in `args`.
    arguments: Vec<Answer>,
}

impl<'a> PathArguments<'a> {
    pub(super) fn beside(script: &Path) -> Self {
        Self { folder: script.parent().unwrap_or(Path::new("")).to_owned(), ..Self::default() }
    }

    pub(super) fn with_arguments(self, arguments: Vec<Answer>, script: &'a str) -> Self {
        let tokens = if arguments.is_empty() { Vec::new() } else { outline(script, &Options::default()).tokens };
        let texts = tokens
            .into_iter()
            .filter(|(_, token)| *token == Token::Text)
            .filter_map(|(span, _)| script.get(span.range()));
        Self { texts: texts.collect(), arguments, ..self }
    }

    /// A path from the arguments that does not exist stays as it was typed, for the message.
    pub(super) fn find(&self, path: &str) -> PathBuf {
        let beside = self.folder.join(path);
        if self.is_typed(path) && (Path::new(path).exists() || !beside.exists()) { path.into() } else { beside }
    }

    /// Whether `path` is an argument, or is made from one, as a file in a typed folder is.
    ///
    /// The script may use the same name for a file of its own.
    /// Then only the text's address in memory distinguishes them.
    fn is_typed(&self, path: &str) -> bool {
        let mut arguments = self.arguments.iter().filter_map(Answer::as_str).filter(|argument| !argument.is_empty());
        let is_made_from = |argument: &str| (path.contains(argument) || argument.contains(path)) && !self.is_own(path);
        arguments.any(|argument| std::ptr::eq(argument, path) || is_made_from(argument))
    }

    /// Whether the script contains `path` as a text, or contains its start before an interpolation.
    fn is_own(&self, path: &str) -> bool {
        let spells = |text: &str| match text.strip_suffix('"') {
            Some(whole) => whole == path,
            None => !text.trim_end_matches('{').is_empty() && path.starts_with(text.trim_end_matches('{')),
        };
        self.texts.iter().filter_map(|text| text.strip_prefix('"')).any(spells)
    }
}
