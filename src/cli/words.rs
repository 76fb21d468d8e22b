//! The words of `kata eval`, which may look like options and have options among them.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use super::args::{Cli, Command};
use crate::bowling;

/// Parses the command line. clap gives `eval` all that follows its first word, so options there are moved before it.
pub(super) fn parse() -> Cli {
    let mut line: Vec<OsString> = std::env::args_os().collect();
    let cli = Cli::parse_from(&line);
    let Some(Command::Eval(args)) = &cli.command else { return cli };
    line.truncate(line.len() - args.words.len());
    if args.words.len() == 1 || line.last().is_some_and(|last| last == "--") {
        return cli;
    }
    let (options, words) = sorted(&args.words).unwrap_or_else(|error| error.exit());
    line.extend(options.into_iter().chain(["--"]).chain(words).map(OsString::from));
    Cli::parse_from(line)
}

/// The options with their values, and the words.
fn sorted(arguments: &[String]) -> Result<(Vec<&str>, Vec<&str>), clap::Error> {
    let mut kata = Cli::command();
    kata.build();
    let mut eval = kata.find_subcommand("eval").cloned().unwrap_or(kata);
    let mut options = Vec::new();
    let mut words = Vec::new();
    let mut arguments = arguments.iter().map(String::as_str);
    while let Some(argument) = arguments.next() {
        let Some(name) = option_name(argument) else {
            words.push(argument);
            continue;
        };
        let Some(option) = eval.get_arguments().find(|option| option.get_long() == Some(name)) else {
            return Err(eval.error(ErrorKind::UnknownArgument, format!("unexpected argument '{argument}' found")));
        };
        options.push(argument);
        if option.get_action().takes_values() && !argument.contains('=') {
            options.extend(arguments.next());
        }
    }
    Ok((options, words))
}

/// `--` and `--X` are frames.
fn option_name(argument: &str) -> Option<&str> {
    if argument == "-h" {
        return Some("help");
    }
    let name = argument.strip_prefix("--")?.split('=').next()?;
    (name.starts_with(|c: char| c.is_ascii_lowercase()) && !bowling::is_marks(name)).then_some(name)
}
