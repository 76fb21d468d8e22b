//! The REPL's own commands, which start with a colon.

use std::io::Write;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use crate::cli::console::Console;
use crate::cli::eval::evaluate;
use crate::cli::run::run_file;
use crate::cli::{Abort, Done, explain, files, settings};
use crate::diagnostic::{closest, count, join_with, quote, visible};
use crate::render::entry::{Detail, write_entries};
use crate::script::{BUILTINS, FIELDS, Interpreter};
use crate::sheet::Options;

pub(super) const COMMANDS: [&str; 6] = ["help", "load", "names", "set", "explain", "quit"];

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
  :load FILE         run a script, or read a sheet into _
  :names             list the names that you have bound
  :set [NAME VALUE]  show or change game, rules, partial, lang, rack, columns or sheet
  :set table FILE    score words by the letter table in a file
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
        ("names", _) => list_names(interpreter, console)?,
        ("set", "") => writeln!(console.out, "{}", interpreter.options.describe())?,
        ("set", setting) => {
            let (name, value) = setting
                .split_once([' ', '='])
                .unwrap_or((setting, if setting.ends_with("partial") { "true" } else { "" }));
            let value = value.trim_start_matches([' ', '=']).trim_matches('"');
            interpreter.options = match name.trim_start_matches('-') {
                "table" => with_table(&interpreter.options, value, console)?,
                name => interpreter.options.set(name, value).map_err(Abort::Usage)?,
            };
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

fn with_table(options: &Options, path: &str, console: &mut Console) -> Done<Options> {
    match path {
        "" | "-" => Err(Abort::Usage(":set table needs a file, or `none`".to_owned())),
        "none" => options.set("lang", "none").map_err(Abort::Usage),
        _ => {
            let for_table =
                Options { language: options.language, worksheet: options.worksheet.clone(), ..Options::default() };
            options.retiled(settings::read_table(Path::new(path), for_table, console)?).map_err(Abort::Usage)
        }
    }
}

fn list_names(interpreter: &Interpreter, console: &mut Console) -> Done {
    // The REPL has no arguments to put in `args`.
    let is_own = |name: &&str| *name != "args";
    let mut bound: Vec<_> =
        interpreter.names().filter(is_own).filter_map(|name| Some((name, interpreter.get(name)?))).collect();
    bound.sort_by_key(|&(name, _)| name);
    let Some(width) = bound.iter().map(|(name, _)| name.chars().count()).max() else {
        return Ok(writeln!(console.out, "no names yet; `let name = value` binds one")?);
    };
    for (name, value) in bound {
        writeln!(console.out, "{name:<width$}  {}", visible(&value.summary()))?;
    }
    Ok(())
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
    evaluate(&format!("let _ = load({})", literal(path)), interpreter, Detail::Score, console, interrupt)?;
    let entries = interpreter.get("_").and_then(|answer| answer.as_list()).map(|entries| entries.len());
    let loaded = entries.map_or("the table".to_owned(), |entries| format!("a list of {}", count(entries, "item")));
    writeln!(console.out, "_ is {loaded}")?;
    if let Some(sheet) = interpreter.get("_").filter(|_| interrupt.is_some()) {
        write_entries(&mut console.out, &sheet, PREVIEW)?;
    }
    Ok(())
}

/// `text` as a script writes it.
pub(super) fn literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('{', "\\{").replace('\n', "\\n"))
}
