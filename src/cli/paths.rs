//! Where a script's files are: its own beside it, and those that were typed where they were typed.

use std::path::{Path, PathBuf};

use crate::script::Answer;

#[derive(Default)]
pub(super) struct Paths<'a> {
    folder: PathBuf,
    script: &'a str,
    /// The very values that the script finds in `args`.
    arguments: Vec<Answer>,
}

impl<'a> Paths<'a> {
    pub(super) fn beside(script: &Path) -> Self {
        Self { folder: script.parent().unwrap_or(Path::new("")).to_owned(), ..Self::default() }
    }

    pub(super) fn with_arguments(self, arguments: Vec<Answer>, script: &'a str) -> Self {
        Self { script, arguments, ..self }
    }

    /// A typed path that leads nowhere stays as it was typed, for the message.
    pub(super) fn find(&self, path: &str) -> PathBuf {
        let beside = self.folder.join(path);
        if self.is_typed(path) && (Path::new(path).exists() || !beside.exists()) { path.into() } else { beside }
    }

    /// Whether `path` is an argument, or is made from one, as a file in a typed folder is.
    ///
    /// A script may spell the same name for a file of its own, and then only the text's identity tells them apart.
    fn is_typed(&self, path: &str) -> bool {
        let mut arguments = self.arguments.iter().filter_map(Answer::as_str).filter(|argument| !argument.is_empty());
        let is_own = || self.script.contains(&format!("\"{path}\""));
        arguments.any(|argument| std::ptr::eq(argument, path) || (Path::new(path).starts_with(argument) && !is_own()))
    }
}
