//! A script with the files that it imports. Each is resolved by itself, and runs once, before the one that imports it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::ast::StatementKind;
use super::error::ScriptError;
use super::resolve::{self, NameLifetime, Program};
use super::scope::{Binding, Globals};
use super::{Host, parse};
use crate::diagnostic::{Code, InputError, Limit, Problem, Source};
use crate::sheet::{Options, read_document};
use crate::syntax::{Slice, Span};

/// One file, ready to run.
pub(super) struct Module {
    pub(super) source: Rc<Source<'static>>,
    pub(super) program: Program,
}

pub(super) struct Linker<'l, 'h> {
    options: &'l Options,
    /// Without one, no file can be opened.
    host: Option<&'l mut (dyn Host + 'h)>,
    /// The names that an imported file can use from the start.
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

    /// The files that a script imports, in the order in which they run, and the script,
    /// which can use the `earlier` names.
    pub(super) fn link(
        mut self,
        source: Source<'static>,
        earlier: &Globals,
        lifetime: NameLifetime,
    ) -> (Vec<Module>, Module) {
        let (script, _) = self.module(Rc::new(source), Path::new(""), earlier, lifetime);
        (self.modules, script)
    }

    /// Resolves one file. `folder` is its folder, relative to the main script's. Also returns whether all the names
    /// that it imports are known.
    fn module(
        &mut self,
        source: Rc<Source<'static>>,
        folder: &Path,
        earlier: &Globals,
        lifetime: NameLifetime,
    ) -> (Module, bool) {
        let script = parse::script(Slice::new(source.text()));
        let (mut imported, mut problems, mut is_whole) = (Globals::new(), Vec::new(), true);
        self.waiting.push(plain(Path::new(source.name())));
        for statement in &script.statements {
            let StatementKind::Import(path) = &statement.kind else { continue };
            let names = self.import(&folder.join(path.plain().unwrap_or_default()), path.span);
            is_whole &= matches!(names, Ok(Some(_)));
            match names {
                Ok(names) => imported.extend(names.into_iter().flatten()),
                Err(problem) => problems.push(*problem),
            }
        }
        self.waiting.pop();

        let mut known = Cow::Borrowed(earlier);
        if !imported.is_empty() {
            known.to_mut().extend(imported.clone());
        }
        let mut program = resolve::compile(&source, script, &known, self.global_count, self.options, lifetime);
        self.global_count = program.global_count;
        program.definitions.splice(..0, imported);
        // A name that is not known may be in the file that could not be read.
        program.problems.retain(|problem| is_whole || problem.code != Code::ScriptUnknownName);
        program.problems.splice(..0, problems);
        (Module { source, program }, is_whole)
    }

    /// The names that the file at `path` defines. Its `import` is at `span`.
    fn import(&mut self, path: &Path, span: Span) -> Result<Option<Vec<(String, Binding)>>, Box<Problem>> {
        let Some(host) = &mut self.host else { return Ok(None) };
        let name = host.name_of(&path.to_string_lossy());
        let file = plain(Path::new(&name));
        if let Some(start) = self.waiting.iter().position(|waiting| identity(waiting) == identity(&file)) {
            let files = self.waiting[start..].iter().chain([&file]).map(|file| file.display().to_string());
            return Err(Box::new(ScriptError::ImportCircle { files: files.collect(), span }.into()));
        }
        if let Some(names) = self.done.get(&identity(&file)) {
            return Ok(names.clone());
        }
        Limit::Nesting.check(self.waiting.len()).map_err(|limit| Box::new(limit.at(span).into()))?;
        let input = host.open(&path.to_string_lossy());
        let input = input.map_err(|error| Box::new(InputError::unreadable(&name, &error, Some(span)).into()))?;
        let text = read_document(&name, input).map_err(|finding| {
            Box::new(InputError::Unreadable { file: name.clone(), cause: finding.to_string(), span: Some(span) }.into())
        })?;
        let source = Rc::new(Source::new(file.display().to_string(), text, 1));
        let folder = path.parent().unwrap_or(path);
        let (module, is_whole) = self.module(source, folder, &self.given.clone(), NameLifetime::Kept);
        let names = is_whole.then(|| module.program.definitions.clone());
        self.done.insert(identity(&file), names.clone());
        self.modules.push(module);
        Ok(names)
    }
}

/// A key that is equal for every way to spell a file's path. In a browser there is no working folder.
fn identity(file: &Path) -> PathBuf {
    plain(std::path::absolute(file).as_deref().unwrap_or(file))
}

/// A path without `.`, and without each `..` that follows a folder.
fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}
