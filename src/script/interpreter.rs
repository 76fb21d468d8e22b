use miette::Diagnostic;
use thiserror::Error;

use super::classify::{self, AsScript, EntryNotation, classify};
use super::code::Function;
use super::emit;
use super::error::ScriptError;
use super::imports::{Linker, Module};
use super::machine::Machine;
use super::parse::is_name;
use super::resolve::NameLifetime;
use super::runtime::Runtime;
use super::scope::{Binding, Globals, NameSlot};
use super::show::{Style, shown};
use super::value::Value;
use super::{Answer, Host, HostValue};
use crate::diagnostic::{Code, Finding, Limit, Problem, Source};
use crate::sheet::{GameKind, Item, Options, is_said_to_be_illegal, unify_line_ends};
use crate::syntax::Slice;

/// The file name that findings use for a REPL entry.
pub(crate) const ENTRY: &str = "<input>";

/// A script had errors or was interrupted. The [`Host`] has been given the findings.
#[derive(Clone, Copy, Debug, Error, Diagnostic)]
#[error("the script failed")]
#[non_exhaustive]
pub struct Failed;

/// Runs scripts and REPL entries. The names that one defines are there for the next.
///
/// ```
/// use kata::{Finding, Host, Interpreter, Options};
///
/// struct Quiet;
/// impl Host for Quiet {
///     fn print(&mut self, _: &str) -> std::io::Result<()> { Ok(()) }
///     fn report(&mut self, finding: Finding) { eprintln!("{finding}") }
/// }
///
/// let mut interpreter = Interpreter::new(Options::default());
/// interpreter.run("league.kata", "fn handicap(average) = floor((200 - average) * 0.9)", &mut Quiet)?;
/// let answer = interpreter.eval("handicap(147)", &mut Quiet)?;
/// assert_eq!(answer.and_then(|answer| answer.as_i64()), Some(47));
/// # Ok::<(), kata::Failed>(())
/// ```
#[derive(Debug)]
pub struct Interpreter {
    pub(crate) options: Options,
    names: Globals,
    lifetime: NameLifetime,
    /// `None` until its `let` has run.
    globals: Vec<Option<Value>>,
}

impl Interpreter {
    /// An interpreter whose literals, run-time parsers and `load` start from these options.
    pub fn new(options: Options) -> Self {
        let options = Options { is_for_script: true, ..options };
        Self { options, names: Globals::new(), lifetime: NameLifetime::Kept, globals: Vec::new() }.with_args([""; 0])
    }

    /// Gives scripts their `args`.
    pub fn with_args(mut self, args: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let args = Value::collect(args.into_iter().map(|argument| Value::text(argument.as_ref())));
        self.define("args", args.unwrap_or_default());
        self
    }

    /// Gives scripts a value under this name, as a `let` above them would.
    ///
    /// It fails if `name` is not one that a script can write, or if the value exceeds a limit.
    ///
    /// ```
    /// let mut interpreter = kata::Interpreter::new(kata::Options::default());
    /// interpreter.bind("base", 200)?;
    /// interpreter.bind("games", vec!["XXXXXXXXXXXX".parse::<kata::Game>()?])?;
    /// assert!(interpreter.check("a.kata", "print base - games.mean()").is_empty());
    /// # Ok::<(), kata::Error>(())
    /// ```
    pub fn bind(&mut self, name: &str, value: impl Into<HostValue>) -> Result<(), crate::Error> {
        if !is_name(name) {
            return Err(Source::whole_input(ENTRY, ScriptError::NoName { name: name.to_owned() }).into());
        }
        self.define(name, value.into().0.map_err(|limit| Source::whole_input(ENTRY, limit.at(None)))?);
        Ok(())
    }

    /// Declares that nothing will read the script's names or its value after it ends.
    pub(crate) fn for_one_script(self) -> Self {
        Self { lifetime: NameLifetime::Dropped, ..self }
    }

    /// Every finding about a script that can be known without running it.
    ///
    /// It opens no files, so a script that imports some may use any name. [`check_with`](Self::check_with) opens them.
    pub fn check(&self, name: &str, script: &str) -> Vec<Finding> {
        self.findings(name, script, None)
    }

    /// Like [`check`](Self::check), but also checks the imported files. The `host` is only asked to open those.
    pub fn check_with(&self, name: &str, script: &str, host: &mut dyn Host) -> Vec<Finding> {
        self.findings(name, script, Some(host))
    }

    fn findings(&self, name: &str, script: &str, host: Option<&mut dyn Host>) -> Vec<Finding> {
        let lifetime = if self.lifetime == NameLifetime::Kept { NameLifetime::OnlyValueKept } else { self.lifetime };
        match self.compile(name, script, lifetime, host) {
            Ok((mut imports, mut script)) => imports.iter_mut().chain([&mut script]).flat_map(take_findings).collect(),
            Err(finding) => vec![finding],
        }
    }

    /// Runs a script, and gives the value of its last statement if that is an expression.
    ///
    /// After a failed `assert` the script continues, and fails at its end.
    pub fn run(&mut self, name: &str, script: &str, host: &mut dyn Host) -> Result<Option<Answer>, Failed> {
        let (imports, script) =
            self.compile(name, script, self.lifetime, Some(host)).map_err(|finding| refuse(finding, host))?;
        self.execute(imports, script, host)
    }

    /// Evaluates one REPL entry: a piece of script, or a bare line of a sheet. Its value becomes `_`.
    pub fn eval(&mut self, entry: &str, host: &mut dyn Host) -> Result<Option<Answer>, Failed> {
        let (imports, script) =
            self.compile(ENTRY, entry, NameLifetime::Kept, Some(host)).map_err(|finding| refuse(finding, host))?;
        let source = script.source.clone();
        let text = Slice::new(source.text()).trim();
        let answer = match self.notation(&script) {
            EntryNotation::Script => {
                self.execute(imports, script, host)?.filter(|answer| !is_statement_like(answer, text.text))
            }
            // An absence has no finding and no score. Neither has an illegal entry that is claimed to be illegal.
            EntryNotation::Sheet { items, .. } if items.is_empty() => {
                let reason = if is_said_to_be_illegal(text.text) { "illegal, as claimed" } else { "no game to score" };
                Value::text(reason).ok().map(Answer)
            }
            EntryNotation::Sheet { items, is_also_expression } => {
                let value = sheet_value(items, host)?;
                if is_also_expression {
                    host.report(
                        source.locate(ScriptError::AlsoExpression { read_as: value.kind(), span: text.span() }),
                    );
                }
                Some(Answer(value))
            }
        };
        if let Some(Answer(value)) = &answer {
            shown(value, Style::Plain).map_err(|limit| refuse(source.locate(limit.at(text.span())), host))?;
            self.define("_", value.clone());
        }
        Ok(answer)
    }

    /// The game that [`eval`](Self::eval) would read `entry` as. `None` for a piece of script.
    pub(crate) fn game_of(&self, entry: &str) -> Option<GameKind> {
        let (_, script) = self.compile(ENTRY, entry, NameLifetime::Kept, None).ok()?;
        let EntryNotation::Sheet { items, .. } = self.notation(&script) else { return None };
        Some(self.options.game.unwrap_or_else(|| classify::nearest_game(&items, entry)))
    }

    /// Whether `entry` stops in the middle of something, so that a REPL should ask for another line.
    pub fn needs_more(&self, entry: &str) -> bool {
        entry.len() <= Limit::Line.most() && classify::needs_more(&unify_line_ends(entry))
    }

    /// The value of a name that was defined at the top of a script.
    pub fn get(&self, name: &str) -> Option<Answer> {
        let NameSlot::Global(index) = self.names.get(name)?.slot else { return None };
        self.globals[index].clone().map(Answer)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.keys().map(String::as_str)
    }

    /// Sets a name that the interpreter maintains itself, reusing its slot if it has one.
    fn define(&mut self, name: &str, value: Value) {
        let index = match self.names.get(name) {
            Some(Binding { slot: NameSlot::Global(index), .. }) => *index,
            _ => self.globals.len(),
        };
        self.globals.resize(self.globals.len().max(index + 1), None);
        self.globals[index] = Some(value);
        self.names.insert(name.to_owned(), Binding::global(index));
    }

    fn notation(&self, Module { source, program, .. }: &Module) -> EntryNotation {
        let text = Slice::new(source.text()).trim();
        let is_static = |problem: &Problem| matches!(problem.code, Code::ScriptSyntax | Code::ScriptUnknownName);
        let as_script = AsScript {
            is_bound_name: self.names.contains_key(text.text),
            resolves: !program.problems.iter().any(is_static),
        };
        classify(ENTRY, source.text(), &as_script, &self.options)
    }

    fn compile(
        &self,
        name: &str,
        script: &str,
        lifetime: NameLifetime,
        host: Option<&mut (dyn Host + '_)>,
    ) -> Result<(Vec<Module>, Module), Finding> {
        Limit::Document.check(script.len()).map_err(|limit| Source::whole_input(name, limit.at(None)))?;
        let source = Source::new(name.to_owned(), unify_line_ends(script).into_owned(), 1);
        let given = self.names.get_key_value("args").map(|(name, binding)| (name.clone(), binding.clone()));
        let linker = Linker::new(&self.options, host, given.into_iter().collect(), self.globals.len());
        Ok(linker.link(source, &self.names, lifetime))
    }

    fn execute(
        &mut self,
        mut modules: Vec<Module>,
        script: Module,
        host: &mut dyn Host,
    ) -> Result<Option<Answer>, Failed> {
        let (definitions, has_value) = (script.program.definitions.clone(), script.program.has_value);
        let global_count = script.program.global_count;
        modules.push(script);
        let mut is_valid = true;
        for finding in modules.iter_mut().flat_map(take_findings) {
            is_valid &= !finding.is_error();
            host.report(finding);
        }
        if !is_valid {
            return Err(Failed);
        }
        self.globals.resize(global_count, None);
        let value = modules.into_iter().try_fold(Value::None, |_, Module { source, program }| {
            let script = Function {
                signature: String::new(),
                parameters: 0,
                locals: program.locals,
                captures: Vec::new(),
                body: program.body,
                source,
            };
            let runtime = Runtime::new(host, &self.options, script.source.clone());
            let mut machine = Machine::new(runtime, &mut self.globals);
            let value = machine.run(emit::routine(&script)).ok();
            is_valid &= !machine.runtime.has_failed;
            value
        });
        // A `let` that never ran must not hide the value that its name had before.
        let has_run =
            |binding: &Binding| matches!(binding.slot, NameSlot::Global(index) if self.globals[index].is_some());
        self.names.extend(definitions.into_iter().filter(|(_, binding)| has_run(binding)));
        value.filter(|_| is_valid).map(|value| has_value.then_some(Answer(value))).ok_or(Failed)
    }
}

fn take_findings(Module { source, program, .. }: &mut Module) -> impl Iterator<Item = Finding> {
    program.problems.drain(..).map(|problem| source.locate(problem))
}

fn refuse(finding: Finding, host: &mut dyn Host) -> Failed {
    host.report(finding);
    Failed
}

/// `if late { print "…" }` is run for its effect, and its `none` is not an answer.
fn is_statement_like(answer: &Answer, text: &str) -> bool {
    matches!(answer.0, Value::None) && text.ends_with('}')
}

/// The one entry or table of a sheet, or the list of its entries.
fn sheet_value(items: Vec<Item>, host: &mut dyn Host) -> Result<Value, Failed> {
    let (mut values, mut is_valid) = (Vec::new(), true);
    for item in items {
        match item {
            Item::Entry(entry) => values.push(Value::entry(entry)),
            Item::Table(table) => values.push(Ok(Value::Table(table.into()))),
            Item::Finding(finding) => {
                is_valid &= !finding.is_error();
                host.report(finding);
            }
            Item::Rejected => is_valid = false,
        }
    }
    let value = if values.len() == 1 { values.remove(0) } else { Value::collect(values) };
    let value = value.map_err(|limit| refuse(Source::whole_input(ENTRY, limit.at(None)), host))?;
    is_valid.then_some(value).ok_or(Failed)
}
