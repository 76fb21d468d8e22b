//! The words of `kata eval` and `kata parse`, which may look like options and have options among them.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use super::args::{Cli, Command};
use crate::bowling;

/// Parses the command line. clap treats everything after the first word as words, so options there are moved before it.
pub(super) fn parse() -> Cli {
    let mut line: Vec<OsString> = std::env::args_os().collect();
    let cli = Cli::parse_from(&line);
    let (command, words) = match &cli.command {
        Some(Command::Eval(args)) => ("eval", &args.words),
        Some(Command::Parse(args)) => ("parse", &args.words),
        _ => return cli,
    };
    line.truncate(line.len() - words.len());
    if words.len() <= 1 || line.last().is_some_and(|last| last == "--") {
        return cli;
    }
    let (options, words) = sorted(command, words).unwrap_or_else(|error| error.exit());
    line.extend(options.into_iter().chain(["--"]).chain(words).map(OsString::from));
    Cli::parse_from(line)
}

/// Separates the options, with their values, from the words.
fn sorted<'a>(command: &str, arguments: &'a [String]) -> Result<(Vec<&'a str>, Vec<&'a str>), clap::Error> {
    let mut kata = Cli::command();
    kata.build();
    let mut command = kata.find_subcommand(command).cloned().unwrap_or(kata);
    let mut options = Vec::new();
    let mut words = Vec::new();
    let mut arguments = arguments.iter().map(String::as_str);
    while let Some(argument) = arguments.next() {
        let Some(name) = option_name(argument) else {
            words.push(argument);
            continue;
        };
        let Some(option) = command.get_arguments().find(|option| option.get_long() == Some(name)) else {
            return Err(command.error(ErrorKind::UnknownArgument, format!("unexpected argument '{argument}' found")));
        };
        options.push(argument);
        if option.get_action().takes_values() && !argument.contains('=') {
            options.extend(arguments.next());
        }
    }
    Ok((options, words))
}

/// The name of the option that an argument gives, if any. `--` and `--X` are bowling frames, not options.
fn option_name(argument: &str) -> Option<&str> {
    if argument == "-h" {
        return Some("help");
    }
    let name = argument.strip_prefix("--")?.split('=').next()?;
    (name.starts_with(|c: char| c.is_ascii_lowercase()) && !bowling::is_marks(name)).then_some(name)
}
