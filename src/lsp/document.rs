//! An open file, and the results of reading it.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use gen_lsp_types::{TextDocumentContentChangeEvent as Change, TextDocumentItem, Uri};
use percent_encoding::percent_decode_str;

use super::client::Client;
use super::text::EditorText;
use crate::diagnostic::{Code, Finding};
use crate::script::{self, Host, Interpreter, Outline};
use crate::sheet::{Entry, Item, Options, Reader, SavedLayout, is_layout_name};

#[derive(Clone, Copy, PartialEq)]
enum DocumentKind {
    Script,
    Layout,
    Sheet,
    /// A sheet, or else prose.
    Markdown,
}

pub(super) struct OpenDocument {
    pub(super) uri: Uri,
    /// The name that findings use for it.
    pub(super) name: String,
    pub(super) version: i32,
    pub(super) text: EditorText,
    /// The editor that has it open.
    pub(super) client: Client,
    kind: DocumentKind,
    options: Options,
    reading: OnceCell<DocumentResults>,
    outline: OnceCell<Outline>,
}

#[derive(Default)]
struct DocumentResults {
    findings: Vec<Finding>,
    /// A sheet's entries, by line.
    entries: Vec<Entry>,
}

impl OpenDocument {
    pub(super) fn open(item: TextDocumentItem, options: Options, client: Client) -> Self {
        let name = file_name(&item.uri);
        let has = |wanted| Path::new(&name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
        let kind = match item.language_id.as_str() {
            _ if is_layout_name(Path::new(&name)) => DocumentKind::Layout,
            language if language == "kata" || has("kata") => DocumentKind::Script,
            language if language == "markdown" || has("md") => DocumentKind::Markdown,
            _ => DocumentKind::Sheet,
        };
        let TextDocumentItem { uri, version, text, .. } = item;
        let text = EditorText::new(&text);
        Self { uri, name, version, text, client, kind, options, reading: OnceCell::new(), outline: OnceCell::new() }
    }

    pub(super) fn change(&mut self, version: i32, changes: Vec<Change>) {
        self.version = version;
        self.reading.take();
        self.outline.take();
        for change in changes {
            self.text = match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => EditorText::new(&whole.text),
                Change::TextDocumentContentChangePartial(part) => self.text.edited(part.range, &part.text),
            };
        }
    }

    pub(super) fn is_script(&self) -> bool {
        self.kind == DocumentKind::Script
    }

    pub(super) fn is_layout(&self) -> bool {
        self.kind == DocumentKind::Layout
    }

    /// Marks it to be read again, because a layout or a file that it imports may have changed.
    /// False if it uses no other file.
    pub(super) fn reread(&mut self) -> bool {
        let uses_files = !self.is_layout() && (!self.is_script() || self.text.body().contains("import"));
        if uses_files {
            self.reading.take();
        }
        uses_files
    }

    pub(super) fn findings(&self) -> &[Finding] {
        &self.reading().findings
    }

    /// The entries of a sheet that start on these lines, which count from 0.
    pub(super) fn entries(&self, first: u32, last: u32) -> &[Entry] {
        let entries = &self.reading().entries;
        let onwards = &entries[entries.partition_point(|entry| line_of(entry) < first)..];
        &onwards[..onwards.partition_point(|entry| line_of(entry) <= last)]
    }

    /// `None` for a sheet.
    pub(super) fn outline(&self) -> Option<&Outline> {
        self.is_script().then(|| self.outline.get_or_init(|| script::outline(self.text.body(), &self.options)))
    }

    fn reading(&self) -> &DocumentResults {
        self.reading.get_or_init(|| match self.kind {
            DocumentKind::Script => self.read_script(),
            DocumentKind::Layout => DocumentResults {
                findings: SavedLayout::new(&self.name, self.text.body()).mistakes,
                entries: Vec::new(),
            },
            DocumentKind::Sheet | DocumentKind::Markdown => self.read_sheet(),
        })
    }

    fn read_script(&self) -> DocumentResults {
        let interpreter = Interpreter::new(self.options.clone()).for_one_script();
        let findings = match file_path(&self.uri) {
            Some(script) => interpreter.check_with(&self.name, self.text.body(), &mut SavedImports(script)),
            None => interpreter.check(&self.name, self.text.body()),
        };
        DocumentResults { findings, entries: Vec::new() }
    }

    fn read_sheet(&self) -> DocumentResults {
        let mut reading = DocumentResults::default();
        let mut options = self.options.clone();
        if let Some(sheet) = file_path(&self.uri) {
            options = options.with_layout_beside(&sheet, |path| (path.display().to_string(), File::open(path)));
        }
        for item in Reader::new(&self.name, self.text.marked().as_bytes(), options) {
            match item {
                Item::Entry(entry) => reading.entries.push(entry),
                Item::Finding(finding) => reading.findings.push(finding),
                Item::Table(_) | Item::Rejected => {}
            }
        }
        // Neither a new file nor a README is a mistake.
        let may_be_empty = self.kind == DocumentKind::Markdown || self.text.body().trim().is_empty();
        if may_be_empty && reading.findings.iter().any(|finding| finding.kind() == Code::SheetEmpty) {
            return DocumentResults::default();
        }
        reading.entries.sort_by_key(Entry::line);
        reading
    }
}

/// Opens the files that a script imports, as they are saved.
struct SavedImports(PathBuf);

impl Host for SavedImports {
    fn print(&mut self, _: &str) -> io::Result<()> {
        Ok(())
    }

    fn report(&mut self, _: Finding) {}

    fn open(&mut self, path: &str) -> io::Result<Box<dyn Read>> {
        let path = self.0.with_file_name(path);
        // A pipe or a device would block the server.
        if path.metadata()?.is_file() {
            Ok(Box::new(File::open(path)?))
        } else {
            Err(io::Error::other("it is not a file"))
        }
    }
}

/// An entry's line, from 0.
pub(super) fn line_of(entry: &Entry) -> u32 {
    u32::try_from(entry.line().saturating_sub(1)).unwrap_or(u32::MAX)
}

/// `None` unless the document is a file on this computer.
fn file_path(uri: &Uri) -> Option<PathBuf> {
    let path = uri.as_ref().split(['?', '#']).next()?.strip_prefix("file://")?.trim_start_matches("localhost");
    let below_root = path.strip_prefix('/')?;
    // On Windows, a path starts at its drive.
    let path = if cfg!(windows) { below_root } else { path };
    Some(percent_decode_str(path).decode_utf8().ok()?.into_owned().into())
}

fn file_name(uri: &Uri) -> String {
    let path = uri.as_ref().split(['?', '#']).next().unwrap_or_default();
    percent_decode_str(path.rsplit('/').next().unwrap_or_default()).decode_utf8_lossy().into_owned()
}
