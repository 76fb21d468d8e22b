//! The command line: a file for each command, and the [`console`] that they all write to.
//!
//! It deals with arguments, files and the terminal. What is printed is laid out in `render`.

mod args;
mod check;
mod console;
mod convert;
mod eval;
mod explain;
mod files;
mod fmt;
mod generate;
mod identity;
mod inspect;
mod layout;
mod league;
#[cfg(feature = "lsp")]
mod lsp;
mod mark;
mod output;
mod parse;
mod paths;
mod progress;
mod repl;
mod report;
mod run;
mod schedule;
mod score;
mod settings;
mod stdout;
mod walk;
mod words;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::CommandFactory;

use args::{Cli, Command};
use console::{COULD_NOT_RUN, Console, INPUT_ERRORS};

/// Why a command ended early.
#[derive(Debug)]
enum Abort {
    /// It could not run, for this reason.
    Usage(String),
    /// The findings that were reported say why.
    Reported,
    Output(io::Error),
}

impl From<io::Error> for Abort {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

type Done<T = ()> = Result<T, Abort>;

/// Runs the `kata` command. This is for the binary, and is not part of the library's API.
pub fn main() -> ExitCode {
    let cli = words::parse();
    let mut console = Console::new(cli.color);
    let done = dispatch(cli, &mut console).and_then(|()| Ok(console.finish()?));
    let complaint = match done {
        Ok(()) => return console.status().into(),
        Err(Abort::Reported) => {
            let _ = console.finish();
            return console.status().max(INPUT_ERRORS).into();
        }
        // The program reading our output has all it wants, so print no message.
        // But the rest of the input was not checked.
        Err(Abort::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return COULD_NOT_RUN.into(),
        Err(Abort::Output(error)) => format!("cannot write the output: {error}"),
        Err(Abort::Usage(reason)) => reason,
    };
    console.remark(&format!("error: {complaint}"));
    COULD_NOT_RUN.into()
}

fn dispatch(cli: Cli, console: &mut Console) -> Done {
    match cli.command.unwrap_or_else(|| Command::Repl(Default::default())) {
        Command::Score(args) => score::run(&args, console),
        Command::Check(args) => check::run(&args, console),
        Command::Inspect(args) => inspect::run(&args, console),
        Command::Layout(args) => layout::run(&args, console),
        Command::Eval(args) => eval::run(&args, console),
        Command::Parse(args) => parse::run(&args, console),
        Command::Mark(args) => mark::run(&args, console),
        Command::Run(args) => run::run(&args, console),
        Command::Fmt(args) => fmt::run(&args, console),
        Command::Repl(args) => repl::run(&args, console),
        Command::Convert(args) => convert::run(&args, console),
        Command::Report(args) => report::run(&args, console),
        Command::Generate(args) => generate::run(&args, console),
        Command::Schedule(args) => schedule::run(&args, console),
        Command::League(args) => league::run(&args, console),
        #[cfg(feature = "lsp")]
        Command::Lsp(args) => lsp::run(&args, console),
        Command::Explain { code } => explain::run(code.as_deref(), console),
        Command::Completions { shell } => {
            // clap_complete panics if it cannot write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "kata", &mut script);
            Ok(console.out.write_all(&script)?)
        }
    }
}
