//! The REPL's own commands, which start with a colon.

use crate::diagnostic::{count, join_with, quote, visible};
use crate::parse;
use crate::render::entry::write_entries;
use crate::render::text_of;
use crate::script::{BUILTINS, FIELDS, Interpreter, is_script_name, meant_function};
use crate::sheet::Options;

pub(super) const COMMANDS: [&str; 7] = ["help", "ast", "load", "names", "set", "explain", "quit"];

/// How many entries of a sheet `:load` shows.
const PREVIEW: usize = 10;

const HELP: &str = "\
Type a line of a sheet:
  X 7/ 9- X -8 8/ -6 X X X81       a bowling game
  3 3 3 roi roi                    a poker hand
  As Ks vs Qh Qd on 2c 7d Kh       a showdown
  1 point: A, E                    a letter table; paste several lines at once
or a line of script, where _ is the last value:
  let games = load(\"week3.csv\")
  games.map(g => g.score).mean()

  :help NAME         describe a function
  :ast TEXT          draw the tree of a game, a hand, a table or a piece of script
  :load FILE         run a script, or read a sheet into _
  :names             list the names that you have bound
  :set [NAME VALUE]  show or change game, rules, partial, odds, lang, rack, columns or sheet
  :set table FILE    score words by the letter table in a file
  :explain CODE      say what a diagnostic means
";

/// What the caller must still do for an entry, because it needs files or an output.
pub(crate) enum Task<'a> {
    Evaluate(&'a str),
    /// Show these lines.
    Say(String),
    /// Show the page of a code, or else list the codes.
    Explain(Option<&'a str>),
    RunScript(&'a str),
    /// Evaluate this, and then [`describe_loaded`].
    Load(String),
    /// Read a letter table with these options, and score words by it.
    LoadTable(&'a str, Box<Options>),
    Quit,
    Nothing,
}

/// Does as much of an entry as needs no files or output. `own_help` is added to the help, for what only the terminal or
/// only the page has. The error is a message.
pub(crate) fn take<'a>(entry: &'a str, interpreter: &mut Interpreter, own_help: &str) -> Result<Task<'a>, String> {
    let Some(line) = command_in(entry.trim(), interpreter) else { return Ok(Task::Evaluate(entry)) };
    let (command, argument) =
        line.split_once(char::is_whitespace).map_or((line, ""), |(command, rest)| (command, rest.trim()));
    Ok(match (command, argument) {
        ("quit" | "q" | "exit", _) => Task::Quit,
        ("help" | "h" | "?", "") => Task::Say(format!("{HELP}{own_help}\n{}", functions())),
        ("help" | "h" | "?", name) => Task::Say(describe(name, own_help)?),
        ("ast", "") => return Err(":ast needs some text, such as `:ast X 7/ 9-`".to_owned()),
        ("ast", text) => Task::Say(parse::any(text, None, interpreter).map_err(|error| error.to_string())?.to_string()),
        ("load", "") => return Err(":load needs a file".to_owned()),
        ("load", path) => load(path.trim_matches('"')),
        ("names", _) => Task::Say(list_names(interpreter)),
        ("set", "") => Task::Say(interpreter.options.describe()),
        ("set", setting) => set(setting, &mut interpreter.options)?,
        ("explain", code) => Task::Explain(Some(code).filter(|code| !code.is_empty())),
        _ => {
            let commands = join_with("and", COMMANDS.map(|command| format!(":{command}")));
            return Err(format!("{} is not a command; there are {commands}", quote(&format!(":{command}"))));
        }
    })
}

/// A few commands need no colon, unless they are also a variable or a word to score.
fn command_in<'a>(entry: &'a str, interpreter: &Interpreter) -> Option<&'a str> {
    let has_other_meaning = interpreter.options.table.is_some() || interpreter.get(entry).is_some();
    match entry {
        "help" | "quit" | "exit" if !has_other_meaning => Some(entry),
        _ => entry.strip_prefix(':'),
    }
}

fn functions() -> String {
    let names: Vec<_> = BUILTINS.iter().map(|builtin| builtin.name()).collect();
    textwrap::fill(&format!("Functions: {}", names.join(" ")), textwrap::Options::new(78).subsequent_indent("  "))
}

fn set<'a>(setting: &'a str, options: &mut Options) -> Result<Task<'a>, String> {
    let (name, value) =
        setting.split_once([' ', '=']).unwrap_or((setting, if setting.ends_with("partial") { "true" } else { "" }));
    let value = value.trim_start_matches([' ', '=']).trim_matches('"');
    *options = match (name.trim_start_matches('-'), value) {
        ("table", "" | "-") => return Err(":set table needs a file, or `none`".to_owned()),
        ("table", "none") => options.set("lang", "none")?,
        ("table", path) => {
            let for_table =
                Options { language: options.language, worksheet: options.worksheet.clone(), ..Options::default() };
            return Ok(Task::LoadTable(path, Box::new(for_table)));
        }
        (name, value) => options.set(name, value)?,
    };
    Ok(Task::Nothing)
}

fn list_names(interpreter: &Interpreter) -> String {
    // The REPL has no arguments to put in `args`.
    let is_own = |name: &&str| *name != "args";
    let mut bound: Vec<_> =
        interpreter.names().filter(is_own).filter_map(|name| Some((name, interpreter.get(name)?))).collect();
    bound.sort_by_key(|&(name, _)| name);
    let Some(width) = bound.iter().map(|(name, _)| name.chars().count()).max() else {
        return "no names yet; `let name = value` binds one".to_owned();
    };
    bound.iter().map(|(name, value)| format!("{name:<width$}  {}\n", visible(&value.summary()))).collect()
}

fn describe(name: &str, own_help: &str) -> Result<String, String> {
    Ok(match BUILTINS.iter().find(|builtin| builtin.name() == name) {
        Some(builtin) => format!(
            "{}\n  {}\n  {}  gives  {}",
            builtin.signature, builtin.summary, builtin.example.0, builtin.example.1
        ),
        None if name == "args" => "args\n  the arguments that a script is run with, as a list of texts".to_owned(),
        None if FIELDS.contains(&name) => {
            format!("x.{name}\n  a field of a game, a hand, a showdown, a word or a table")
        }
        None if COMMANDS.contains(&name.trim_start_matches(':')) || Options::NAMES.contains(&name) => {
            format!("{HELP}{own_help}")
        }
        None => {
            let near = meant_function(name);
            let advice = near.map_or(":help lists them".to_owned(), |near| format!("did you mean `{near}`?"));
            return Err(format!("{} is not a built-in function; {advice}", quote(name)));
        }
    })
}

fn load(path: &str) -> Task<'_> {
    if is_script_name(path) { Task::RunScript(path) } else { Task::Load(format!("let _ = load({})", literal(path))) }
}

/// What `:load` has put in `_`, in whole lines. A person is shown its first entries too.
pub(crate) fn describe_loaded(interpreter: &Interpreter, is_for_person: bool) -> String {
    let sheet = interpreter.get("_");
    let entries = sheet.as_ref().and_then(|sheet| sheet.as_list()).map(|entries| entries.len());
    let loaded = entries.map_or("the table".to_owned(), |entries| format!("a list of {}", count(entries, "item")));
    let preview = sheet.filter(|_| is_for_person).map(|sheet| text_of(|out| write_entries(out, &sheet, PREVIEW)));
    format!("_ is {loaded}\n{}", preview.unwrap_or_default())
}

/// `text` as a script writes it.
pub(super) fn literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('{', "\\{").replace('\n', "\\n"))
}
