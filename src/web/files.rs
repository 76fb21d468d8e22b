//! The user's files, each with what its last reading found.

use std::collections::HashMap;
use std::io::{self, Cursor};
use std::path::Path;
use std::rc::Rc;

use super::found::FileResults;
use super::notifier::Notifier;
use super::plan::{Collector, Plan};
use super::setup::Setup;
use crate::diagnostic::{Finding, InputError, Limit, Source, WorkbookCause, quote};
use crate::letters::Table;
use crate::sheet::spreadsheet::is_workbook;
use crate::sheet::{GameKind, Inspection, Item, Options, Reader, Storage, read_document};

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Default)]
pub(super) struct Files {
    by_name: HashMap<String, File>,
    pub(super) setup: Setup,
}

#[derive(Default)]
pub(super) struct File {
    bytes: Rc<[u8]>,
    /// How it was stored when it was dropped, once it has been edited.
    storage: Option<Storage>,
    pub(super) is_typed: bool,
    /// Why it is not to be opened.
    refusal: Option<Finding>,
    pub(super) found: FileResults,
    /// Whether `found` is up to date with these bytes.
    pub(super) is_read: bool,
}

impl Files {
    pub(super) fn put(&mut self, name: &str, bytes: Vec<u8>) {
        let refusal = Limit::Page.check(bytes.len()).err().map(|limit| Source::whole_input(name, limit.at(None)));
        self.by_name.insert(name.to_owned(), File { bytes: bytes.into(), refusal, ..File::default() });
    }

    /// The results of its last reading are kept until the next, so that one cell after another can be changed.
    pub(super) fn edit(&mut self, name: &str, text: &str) {
        let File { bytes, storage, found, .. } = self.by_name.remove(name).unwrap_or_default();
        let storage = storage.or_else(|| Storage::of(&bytes, &read_document(name, &*bytes).ok()?));
        self.put(
            name,
            storage
                .as_ref()
                .and_then(|storage| storage.store(text).or_else(|| storage.in_utf8().store(text)))
                .unwrap_or_else(|| text.into()),
        );
        if let Some(file) = self.by_name.get_mut(name) {
            (file.storage, file.found, file.is_typed) = (storage, found, true);
        }
    }

    /// Excel reads a sheet as UTF-8 only if it starts with a byte order mark.
    pub(super) fn download(&self, name: &str) -> Option<Vec<u8>> {
        let bytes = &self.get(name)?.bytes;
        let is_sheet = !crate::script::is_script_name(name) && !name.ends_with(".json") && !name.ends_with(".jsonl");
        let needs_mark =
            is_sheet && str::from_utf8(bytes).is_ok_and(|text| !text.is_ascii() && !text.starts_with(BYTE_ORDER_MARK));
        Some([if needs_mark { BYTE_ORDER_MARK.as_bytes() } else { &[] }, bytes].concat())
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.by_name.remove(name);
    }

    /// Marks a workbook as damaged after the worker crashed on it. WebAssembly cannot catch a panic in calamine.
    pub(super) fn blame(&mut self, name: &str) {
        if let Some(file) = self.by_name.get_mut(name).filter(|file| is_workbook(&file.bytes)) {
            let damage = InputError::BadWorkbook { file: name.to_owned(), cause: WorkbookCause::BROKEN };
            file.refusal = Some(Source::whole_input(name, damage));
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<&File> {
        self.by_name.get(name)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }

    pub(super) fn keep(&mut self, name: &str, found: FileResults) {
        self.by_name.entry(name.to_owned()).and_modify(|file| (file.found, file.is_read) = (found, true));
    }

    pub(super) fn open(&self, name: &str) -> Result<Rc<[u8]>, Finding> {
        let Some(file) = self.get(name) else {
            return Err(Source::whole_input(name, InputError::unreadable(name, &missing(), None)));
        };
        file.refusal.clone().map_or_else(|| Ok(file.bytes.clone()), Err)
    }

    pub(super) fn reader(&self, name: &str, options: Options, notifier: &Notifier) -> Result<Reader<'static>, Finding> {
        Ok(Reader::new(name, notifier.watch(self.open(name)?), options))
    }

    pub(super) fn text(&self, name: &str) -> Result<String, Finding> {
        read_document(name, &*self.open(name)?)
    }

    /// The name of the file at a script's `path`. The path may have folders, but dropped files do not.
    pub(super) fn name_at<'p>(&self, path: &'p str) -> &'p str {
        if self.by_name.contains_key(path) { path } else { path.rsplit(['/', '\\']).next().unwrap_or(path) }
    }

    pub(super) fn open_path(&self, path: &str) -> io::Result<Cursor<Rc<[u8]>>> {
        let file = self.get(self.name_at(path)).ok_or_else(missing)?;
        file.refusal
            .as_ref()
            .map_or_else(|| Ok(Cursor::new(file.bytes.clone())), |why| Err(io::Error::other(why.to_string())))
    }

    /// The options for a sheet, before any answers.
    /// Settings that cannot be used are left out, and the reason is returned.
    pub(super) fn options(&self, name: &str) -> (Options, Option<String>) {
        self.options_over(self.setup.options(), name)
    }

    pub(super) fn options_over(&self, usual: Options, name: &str) -> (Options, Option<String>) {
        let usual = Options { asks_about_each_column: true, ..usual }.with_layout_beside(Path::new(name), |path| {
            let name = path.to_string_lossy();
            (name.to_string(), self.open_path(&name))
        });
        let Some(settings) = self.setup.settings.get(name) else { return (usual, None) };
        let own = settings.over(usual.clone()).and_then(|options| match &settings.table {
            Some(file) => {
                let table = self.table(file, Options::default(), drop);
                Ok(options.table(table.ok_or(format!("{} is not a letter table, or has errors", quote(file)))?))
            }
            None => Ok(options),
        });
        own.map_or_else(|reason| (usual, Some(reason)), |options| (options, None))
    }

    /// Reads a sheet by these options and the user's answers.
    pub(super) fn plan<C: Collector>(
        &self,
        name: &str,
        options: Options,
        notifier: &Notifier,
    ) -> Result<(Plan, C, Inspection), Finding> {
        Ok(Plan::make(name, self.open(name)?, &self.setup.answers, options, notifier))
    }

    /// The one letter table in a file, unless that has errors. Each finding is reported.
    pub(super) fn table(&self, name: &str, options: Options, mut report: impl FnMut(Finding)) -> Option<Table> {
        let bytes = self.open(name).map_err(&mut report).ok()?;
        let (mut table, mut has_error) = (None, false);
        for item in Reader::new(name, &*bytes, options.game(GameKind::Table)) {
            match item {
                Item::Table(read) => table = Some(read),
                Item::Finding(finding) => {
                    has_error |= finding.is_error();
                    report(finding);
                }
                Item::Entry(_) | Item::Rejected => {}
            }
        }
        table.filter(|_| !has_error)
    }
}

fn missing() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "there is no such file on this page")
}
