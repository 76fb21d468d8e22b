//! A layout that its owner has saved, and where one is looked for.

use std::io::{self, Read};
use std::path::Path;

use super::ast::Layout;
use super::parse::parse;
use crate::diagnostic::{Finding, InputError, Problem, Source};
use crate::sheet::formats::{read_document, unify_line_ends};

/// The file name of a folder's layout. It is used for every sheet in the folder that it matches.
const FOR_FOLDER: &str = "kata.layout";

/// A layout that was read from text, with its name and its mistakes.
#[derive(Debug)]
pub(crate) struct SavedLayout {
    /// Its name in findings.
    pub(crate) name: String,
    text: String,
    pub(crate) layout: Layout,
    /// If there are any mistakes, the sheet is not read.
    pub(crate) mistakes: Vec<Finding>,
    /// Whether it is the folder's layout. If so, a sheet that it does not match is read without it.
    pub(crate) is_for_folder: bool,
}

impl SavedLayout {
    pub(crate) fn new(name: &str, text: &str) -> Self {
        let text = unify_line_ends(text.trim_start_matches('\u{feff}')).into_owned();
        let (layout, errors) = parse(&text);
        let source = Source::new(name, &*text, 1);
        let mistakes = errors.into_iter().map(|error| source.locate(error)).collect();
        Self { name: name.to_owned(), text, layout, mistakes, is_for_folder: false }
    }

    /// A file that cannot be read gives a layout with that as its mistake.
    pub(crate) fn read(name: &str, file: io::Result<impl Read>) -> Self {
        let file = file.map_err(|error| Source::whole_input(name, InputError::unreadable(name, &error, None)));
        match file.and_then(|file| read_document(name, file)) {
            Ok(text) => Self::new(name, &text),
            Err(finding) => Self { mistakes: vec![finding], ..Self::new(name, "") },
        }
    }

    /// `SHEET.layout` next to the sheet, or else `kata.layout` in its folder. `open` gives a file, and its name.
    pub(in crate::sheet) fn beside<R: Read>(
        sheet: &Path,
        mut open: impl FnMut(&Path) -> (String, io::Result<R>),
    ) -> Option<Self> {
        let places = [(sheet.with_added_extension("layout"), false), (sheet.with_file_name(FOR_FOLDER), true)];
        places.into_iter().find_map(|(path, is_for_folder)| match open(&path) {
            (_, Err(error)) if error.kind() != io::ErrorKind::PermissionDenied => None,
            (name, file) => Some(Self { is_for_folder, ..Self::read(&name, file) }),
        })
    }

    pub(crate) fn locate(&self, problem: impl Into<Problem>) -> Finding {
        Source::new(&*self.name, &*self.text, 1).locate(problem)
    }
}

/// Whether a file is a layout, by its name.
pub(crate) fn is_layout_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("layout"))
}
