//! What the integration tests share.

pub(crate) mod books;
pub(crate) mod cards;
pub(crate) mod claims;
#[cfg(feature = "lsp")]
pub(crate) mod editor;
pub(crate) mod games;
pub(crate) mod grammar;
pub(crate) mod sentences;

use std::path::Path;
use std::process::Command;

use kata::{Finding, Item, Options, Reader, Severity};
use tempfile::TempDir;

pub(crate) const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub(crate) const KATA: &str = env!("CARGO_BIN_EXE_kata");
pub(crate) const GAME: &str = "X 7/ 9- X -8 8/ -6 X X X81";

pub(crate) fn read(path: &str) -> String {
    std::fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// A scratch folder with the examples in it, where commands run through `sh`.
pub(crate) struct Shell(TempDir);

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Shell {
    pub(crate) fn new() -> Self {
        let folder = TempDir::new().unwrap();
        std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), folder.path().join("examples")).unwrap();
        Self(folder)
    }

    pub(crate) fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    pub(crate) fn run(&self, line: &str) -> Ran {
        let path = format!("{}:{}", Path::new(KATA).parent().unwrap().display(), std::env::var("PATH").unwrap());
        let output = Command::new("sh").args(["-c", line]).current_dir(&self.0).env("PATH", path).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Both streams, as a terminal shows them.
    pub(crate) fn screen(&self, line: &str) -> String {
        self.run(&format!("exec 2>&1; {line}")).out
    }
}

pub(crate) fn findings(sheet: impl AsRef<[u8]>, options: Options) -> Vec<Finding> {
    let finding = |item| if let Item::Finding(finding) = item { Some(finding) } else { None };
    Reader::new("sheet", sheet.as_ref(), options).filter_map(finding).collect()
}

/// What a sheet comes to, in brief: each score or table, and each error or warning with the text under it.
pub(crate) fn digest(sheet: impl AsRef<[u8]>, options: Options) -> String {
    let text = String::from_utf8_lossy(sheet.as_ref());
    let under = |finding: &Finding| {
        let label = finding.labels().first().filter(|label| label.start().0 == label.end().0)?;
        let line = text.lines().nth(label.start().0 as usize - 1)?;
        Some(line.chars().take(label.end().1 as usize - 1).skip(label.start().1 as usize - 1).collect::<String>())
    };
    let brief = |item| match item {
        Item::Entry(entry) => Some(match (entry.scored(), entry.label()) {
            (kata::Scored::Showdown(showdown), _) => showdown.to_string(),
            (_, Some(label)) => format!("{label}={}", entry.score()),
            (_, None) => entry.score().to_string(),
        }),
        Item::Table(table) => Some(table.to_string()),
        Item::Finding(finding) if finding.severity() != Severity::Note => {
            let place = finding.cell().map(str::to_owned).or_else(|| under(&finding)).unwrap_or_default();
            Some(format!("{}<{place}>", finding.code().split("::").last().unwrap()))
        }
        _ => None,
    };
    Reader::new("sheet", sheet.as_ref(), options).filter_map(brief).collect::<Vec<_>>().join(" ")
}

/// Checks each sheet's [`digest`], and shows every case that differs.
#[track_caller]
pub(crate) fn assert_digests(options: &Options, cases: &[(&str, &str)]) {
    let differs = |&(sheet, expected): &(&str, &str)| {
        let found = digest(sheet, options.clone());
        (found != expected).then(|| format!("{sheet:?}\n  gives {found}\n  not   {expected}\n"))
    };
    let failures: String = cases.iter().filter_map(differs).collect();
    assert!(failures.is_empty(), "\n{failures}");
}
