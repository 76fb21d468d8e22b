//! The user's files, each with what its last reading found.

use std::collections::HashMap;
use std::io;
use std::rc::Rc;

use super::cells::CellMap;
use super::findings::Lines;
use super::notice::Notifier;
use crate::diagnostic::{Finding, InputError, Limit, Source, WorkbookCause, quote};
use crate::letters::Table;
use crate::sheet::spreadsheet::is_workbook;
use crate::sheet::{Entry, GameKind, Options, Reader, Storage, read_document};

#[derive(Default)]
pub(super) struct Files(HashMap<String, File>);

#[derive(Default)]
pub(super) struct File {
    pub(super) bytes: Rc<[u8]>,
    /// How it was stored when it was dropped, once it has been edited.
    storage: Option<Storage>,
    pub(super) is_typed: bool,
    /// Why it is not to be opened.
    refusal: Option<Finding>,
    pub(super) found: Found,
}

#[derive(Default)]
pub(super) struct Found {
    pub(super) options: Options,
    pub(super) games: Vec<GameKind>,
    /// By worksheet, and then by line.
    pub(super) entries: Vec<Entry>,
    pub(super) table: Option<Table>,
    pub(super) lines: Option<Lines>,
    pub(super) cells: CellMap,
}

impl Files {
    pub(super) fn put(&mut self, name: &str, bytes: Vec<u8>) {
        let refusal = Limit::Page.check(bytes.len()).err().map(|limit| Source::whole_input(name, limit.at(None)));
        self.0.insert(name.to_owned(), File { bytes: bytes.into(), refusal, ..File::default() });
    }

    pub(super) fn edit(&mut self, name: &str, text: &str) {
        let storage = self.0.remove(name).and_then(|file| match file.storage {
            Some(storage) => Some(storage),
            None => Storage::of(&file.bytes, &read_document(name, &*file.bytes).ok()?),
        });
        let bytes = match &storage {
            // Excel takes a file for UTF-8 only by its mark.
            Some(storage) => storage.store(text).unwrap_or_else(|| format!("\u{feff}{text}").into()),
            None => text.into(),
        };
        self.put(name, bytes);
        self.0.entry(name.to_owned()).and_modify(|file| {
            file.storage = storage;
            file.is_typed = true;
        });
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }

    /// A panic cannot be caught in WebAssembly, so a workbook that made calamine panic is known by the worker's death.
    pub(super) fn blame(&mut self, name: &str) {
        if let Some(file) = self.0.get_mut(name).filter(|file| is_workbook(&file.bytes)) {
            let damage = InputError::BadWorkbook { file: name.to_owned(), cause: WorkbookCause::unexplained() };
            file.refusal = Some(Source::whole_input(name, damage));
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<&File> {
        self.0.get(name)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub(super) fn keep(&mut self, name: &str, found: Found) {
        self.0.entry(name.to_owned()).and_modify(|file| file.found = found);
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

    /// For a script, whose paths may have folders, as dropped files do not.
    pub(super) fn open_path(&self, path: &str) -> io::Result<Rc<[u8]>> {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let file = self.get(path).or(self.get(name)).ok_or_else(missing)?;
        file.refusal.as_ref().map_or_else(|| Ok(file.bytes.clone()), |why| Err(io::Error::other(why.to_string())))
    }

    /// The letter table that a file was last read as. The error is a message.
    pub(super) fn table(&self, name: &str) -> Result<Table, String> {
        let table = self.get(name).and_then(|file| file.found.table.clone());
        table.ok_or_else(|| format!("{} is no letter table, or has errors", quote(name)))
    }
}

fn missing() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "no such file was dropped on the page")
}

impl Found {
    pub(super) fn entries_at(&self, worksheet: Option<&str>, line: u64) -> &[Entry] {
        let onwards = &self.entries[self.entries.partition_point(|entry| self.place_of(entry) < (worksheet, line))..];
        &onwards[..onwards.partition_point(|entry| self.place_of(entry) == (worksheet, line))]
    }

    /// A document's lists have names too, but their lines are those of one text.
    pub(super) fn place_of<'a>(&self, entry: &'a Entry) -> (Option<&'a str>, u64) {
        (entry.worksheet().filter(|_| self.lines.is_none()), entry.line())
    }
}
