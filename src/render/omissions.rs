//! What `--skip-bad` ignored.

use crate::diagnostic::count;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Omissions {
    pub(crate) entries: u64,
    /// The errors in the entries that are left out, and errors that affect no entry, such as a wrong series total.
    pub(crate) errors: u64,
}

/// What the entries are called.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Counted {
    Games,
    #[cfg(feature = "cli")]
    Entries,
}

impl Omissions {
    /// A sentence without its full stop, if anything was ignored.
    pub(crate) fn describe(self, counted: Counted) -> Option<String> {
        let (one, several) = match counted {
            Counted::Games => ("game", "games"),
            #[cfg(feature = "cli")]
            Counted::Entries => ("entry", "entries"),
        };
        let errors = count(self.errors, "error");
        let what = match self {
            Self { entries: 0, errors: 0 } => return None,
            Self { entries: 0, .. } => format!("{errors} ignored, and no {one} left out"),
            Self { entries: 1, .. } => format!("1 {one} with errors left out, and {errors} ignored"),
            Self { entries, .. } => format!("{entries} {several} with errors left out, and {errors} ignored"),
        };
        Some(what)
    }
}
