//! A script with the files that it imports. Each is resolved by itself, and runs once, before the one that imports it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::ast::StatementKind;
use super::error::ScriptError;
use super::resolve::{self, Afterwards, Program};
use super::scope::{Binding, Globals};
use super::{Host, parse};
use crate::diagnostic::{Code, Finding, InputError, Limit, Problem, Source};
use crate::sheet::{Options, read_document};
use crate::syntax::{Slice, Span};

/// One file, ready to run.
pub(super) struct Module {
    pub(super) source: Rc<Source<'static>>,
    pub(super) program: Program,
    /// Its folder, from that of the script that is run.
    pub(super) folder: PathBuf,
}

pub(super) struct Linker<'l, 'h> {
    options: &'l Options,
    /// Without one, no file can be opened.
    host: Option<&'l mut (dyn Host + 'h)>,
    /// What an imported file knows from the start.
    given: Globals,
    global_count: usize,
    /// The files that wait for an import, the outermost first.
    waiting: Vec<PathBuf>,
    /// The names of each file that is done. `None` if some of them are not known.
    done: HashMap<PathBuf, Option<Vec<(String, Binding)>>>,
    modules: Vec<Module>,
}

impl<'l, 'h> Linker<'l, 'h> {
    pub(super) fn new(
        options: &'l Options,
        host: Option<&'l mut (dyn Host + 'h)>,
        given: Globals,
        global_count: usize,
    ) -> Self {
        Self { options, host, given, global_count, waiting: Vec::new(), done: HashMap::new(), modules: Vec::new() }
    }

    /// The files that a script imports, in the order in which they run, and the script. It knows the `earlier` names.
    pub(super) fn link(
        mut self,
        source: Source<'static>,
        earlier: &Globals,
        afterwards: Afterwards,
    ) -> (Vec<Module>, Module) {
        let (script, _) = self.module(Rc::new(source), PathBuf::new(), earlier, afterwards);
        (self.modules, script)
    }

    /// Also says whether all the names that it imports are known.
    fn module(
        &mut self,
        source: Rc<Source<'static>>,
        folder: PathBuf,
        earlier: &Globals,
        afterwards: Afterwards,
    ) -> (Module, bool) {
        let script = parse::script(Slice::new(source.text()));
        let (mut imported, mut problems, mut is_whole) = (Globals::new(), Vec::new(), true);
        self.waiting.push(plain(source.name()));
        for statement in &script.statements {
            let StatementKind::Import(path) = &statement.kind else { continue };
            let names = self.import(&folder.join(path.plain().unwrap_or_default()), path.span);
            match names.map_err(|problem| problems.push(*problem)) {
                Ok(Some(names)) => imported.extend(names),
                Ok(None) | Err(()) => is_whole = false,
            }
        }
        self.waiting.pop();

        let mut known = Cow::Borrowed(earlier);
        if !imported.is_empty() {
            known.to_mut().extend(imported.clone());
        }
        let mut program = resolve::compile(&source, script, &known, self.global_count, self.options, afterwards);
        self.global_count = program.global_count;
        program.definitions.splice(..0, imported);
        // A name that is not known may be in the file that could not be read.
        program.problems.retain(|problem| is_whole || problem.code != Code::ScriptUnknownName);
        program.problems.splice(..0, problems);
        (Module { source, program, folder }, is_whole)
    }

    /// The names of the file at `path`, which is asked for at `span`.
    fn import(&mut self, path: &Path, span: Span) -> Result<Option<Vec<(String, Binding)>>, Box<Problem>> {
        let Some(host) = &mut self.host else { return Ok(None) };
        let refuse = |problem: Problem| Box::new(problem);
        let name = host.name_of(&path.to_string_lossy());
        let file = plain(&name);
        if let Some(start) = self.waiting.iter().position(|waiting| *waiting == file) {
            let files = self.waiting[start..].iter().chain([&file]).map(|file| file.display().to_string());
            return Err(refuse(ScriptError::ImportCircle { files: files.collect(), span }.into()));
        }
        if let Some(names) = self.done.get(&file) {
            return Ok(names.clone());
        }
        Limit::Nesting.check(self.waiting.len()).map_err(|limit| refuse(limit.at(span).into()))?;
        let input = host.open(&path.to_string_lossy());
        let input = input.map_err(|error| refuse(InputError::unreadable(&name, &error, Some(span)).into()))?;
        let text = read_document(&name, input).map_err(|finding| {
            refuse(InputError::Unreadable { file: name.clone(), cause: finding.to_string(), span: Some(span) }.into())
        })?;
        let source = Rc::new(Source::new(file.display().to_string(), text, 1));
        let folder = path.parent().unwrap_or(path).to_owned();
        let (module, is_whole) = self.module(source, folder, &self.given.clone(), Afterwards::Kept);
        let names = is_whole.then(|| module.program.definitions.clone());
        self.done.insert(file, names.clone());
        self.modules.push(module);
        Ok(names)
    }
}

/// A path without `.`, and without each `..` that follows a folder, so that one file has one name.
fn plain(path: &str) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in Path::new(path).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}

/// The host as a file in another folder sees it, so that its own paths are relative to it.
pub(super) struct InFolder<'h> {
    pub(super) host: &'h mut dyn Host,
    pub(super) folder: &'h Path,
}

impl InFolder<'_> {
    fn path(&self, path: &str) -> String {
        self.folder.join(path).to_string_lossy().into_owned()
    }
}

impl Host for InFolder<'_> {
    fn print(&mut self, text: &str) -> io::Result<()> {
        self.host.print(text)
    }

    fn report(&mut self, finding: Finding) {
        self.host.report(finding);
    }

    fn open(&mut self, path: &str) -> io::Result<Box<dyn Read>> {
        self.host.open(&self.path(path))
    }

    fn open_beside(&mut self, path: &str, name: &str) -> (String, io::Result<Box<dyn Read>>) {
        self.host.open_beside(&self.path(path), name)
    }

    fn list(&mut self, folder: &str) -> io::Result<Vec<String>> {
        self.host.list(&self.path(folder))
    }

    fn name_of(&self, path: &str) -> String {
        self.host.name_of(&self.path(path))
    }

    fn interrupted(&mut self) -> bool {
        self.host.interrupted()
    }
}
