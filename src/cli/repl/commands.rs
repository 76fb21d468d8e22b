//! The REPL's own commands, which start with a colon.

use std::io::Write;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use crate::cli::console::Console;
use crate::cli::eval::evaluate;
use crate::cli::run::run_file;
use crate::cli::{Abort, Done, explain, files};
use crate::diagnostic::{closest, count, join_with, quote};
use crate::render::entry::Detail;
use crate::script::{BUILTINS, FIELDS, Interpreter};
use crate::sheet::Options;

pub(super) const COMMANDS: [&str; 5] = ["help", "load", "set", "explain", "quit"];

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
  :load FILE         run a script, or read a sheet into _
  :set [NAME VALUE]  show or change game, rules, partial, lang, rack, columns or sheet
  :explain CODE      say what a diagnostic means
  :quit              leave, as Ctrl-D does

Tab completes. Ctrl-C clears the line, or stops a long evaluation.
";

#[derive(PartialEq)]
pub(super) enum Next {
    Prompt,
    Quit,
}

pub(super) fn run(
    line: &str,
    interpreter: &mut Interpreter,
    console: &mut Console,
    interrupt: Option<&AtomicBool>,
) -> Done<Next> {
    let (command, argument) =
        line.split_once(char::is_whitespace).map_or((line, ""), |(command, rest)| (command, rest.trim()));
    match (command, argument) {
        ("quit" | "q" | "exit", _) => return Ok(Next::Quit),
        ("help" | "h" | "?", "") => {
            let names: Vec<_> = BUILTINS.iter().map(|builtin| builtin.name()).collect();
            let functions = textwrap::fill(
                &format!("Functions: {}", names.join(" ")),
                textwrap::Options::new(78).subsequent_indent("  "),
            );
            writeln!(console.out, "{HELP}\n{functions}")?;
        }
        ("help" | "h" | "?", name) => describe(name, console)?,
        ("load", "") => return Err(Abort::Usage(":load needs a file".to_owned())),
        ("load", path) => load(path.trim_matches('"'), interpreter, console, interrupt)?,
        ("set", "") => writeln!(console.out, "{}", interpreter.options.describe())?,
        ("set", setting) => {
            let (name, value) = setting
                .split_once([' ', '='])
                .unwrap_or((setting, if setting.ends_with("partial") { "true" } else { "" }));
            let value = value.trim_start_matches([' ', '=']).trim_matches('"');
            interpreter.options = interpreter.options.set(name.trim_start_matches('-'), value).map_err(Abort::Usage)?;
        }
        ("explain", code) => explain::run(Some(code).filter(|code| !code.is_empty()), console)?,
        _ => {
            let commands = join_with("and", COMMANDS.map(|command| format!(":{command}")));
            return Err(Abort::Usage(format!(
                "{} is not a command; there are {commands}",
                quote(&format!(":{command}"))
            )));
        }
    }
    Ok(Next::Prompt)
}

fn describe(name: &str, console: &mut Console) -> Done {
    let text = match BUILTINS.iter().find(|builtin| builtin.name() == name) {
        Some(builtin) => format!(
            "{}\n  {}\n  {}  gives  {}",
            builtin.signature, builtin.summary, builtin.example.0, builtin.example.1
        ),
        None if name == "args" => {
            "args\n  the arguments after the script's name in `kata run`, as a list of texts".to_owned()
        }
        None if FIELDS.contains(&name) => format!("x.{name}\n  a field of a game, a hand, a showdown or a word"),
        None if COMMANDS.contains(&name.trim_start_matches(':')) || Options::NAMES.contains(&name) => {
            HELP.trim_end().to_owned()
        }
        None => {
            let near = closest(name, BUILTINS.iter().map(|builtin| builtin.name()));
            let advice = near.map_or(":help lists them".to_owned(), |near| format!("did you mean `{near}`?"));
            return Err(Abort::Usage(format!("{} is not a built-in function; {advice}", quote(name))));
        }
    };
    Ok(writeln!(console.out, "{text}")?)
}

fn load(path: &str, interpreter: &mut Interpreter, console: &mut Console, interrupt: Option<&AtomicBool>) -> Done {
    if files::is_script(Path::new(path)) {
        return run_file(Path::new(path), interpreter, console, interrupt);
    }
    let escaped = path.replace('\\', "\\\\").replace('"', "\\\"").replace('{', "\\{");
    evaluate(&format!("let _ = load(\"{escaped}\")"), interpreter, Detail::Score, console, interrupt)?;
    let entries = interpreter.get("_").and_then(|answer| answer.as_list()).map(|entries| entries.len());
    let loaded = entries.map_or("the table".to_owned(), |entries| format!("a list of {}", count(entries, "item")));
    Ok(writeln!(console.out, "_ is {loaded}")?)
}
