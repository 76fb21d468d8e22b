//! The commands and their options.

mod generate;
mod mark;
mod parse;
mod schedule;
mod shared;
mod standings;

use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};

pub(super) use self::generate::{CaseFormat, CaseStyle, GenerateArgs};
pub(super) use self::mark::{MarkArgs, MarkFormat};
pub(super) use self::parse::{NotationArg, ParseArgs};
pub(super) use self::schedule::{ScheduleArgs, ScheduleFormat};
pub(super) use self::shared::{FindingArgs, GameArgs, GridArgs, RuleArgs, TableArgs};
pub(super) use self::standings::{LeagueArgs, PageArgs, ReportArgs, ReportFormat};
use crate::render::scores;

/// Scores bowling games, poker hands and letter tables, and points at every mistake
#[derive(Debug, Parser)]
#[command(
    name = "kata",
    version,
    after_help = "\
Examples:
  kata eval XXXXXXXXXXXX          score one game
  kata score week3.txt            score a sheet
  kata check season/              find every mistake in a folder
  kata report week3.csv           show the averages
  kata league season.xlsx         check a league, and show its standings
  kata convert legacy.txt         turn a letter table into JSON
  kata                            start the REPL

Exit status: 0 clean or warnings only, 1 errors in the input, 2 could not run."
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    /// When to use colour; `auto` also respects NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(super) color: ColorChoice,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Print each entry's score, then the total
    #[command(after_help = "\
Examples:
  kata score --details week3.txt
  kata score --total hands.json
  echo 'As Ks vs Qh Qd on 2c 7d Kh' | kata score
  echo quiz | kata score --lang en")]
    Score(ScoreArgs),
    /// Report every mistake in sheets, tables, layouts, scripts or folders of them
    #[command(after_help = "\
Examples:
  kata check week3.xlsx
  kata check --strict --format github season/
  kata check --exclude 'old/' --exclude '*.json' season/")]
    Check(CheckArgs),
    /// Show how a sheet is read: its format, each column's role, and what became of its rows
    #[command(after_help = "\
Examples:
  kata inspect week3.xlsx
  kata inspect --format json --columns player=Who week3.csv")]
    Inspect(InspectArgs),
    /// Print the layout that kata proposes for a sheet, to correct and save beside it
    #[command(after_help = "\
Any saved layout is ignored.

Examples:
  kata layout week3.csv > week3.csv.layout
  kata layout --sheet 'Week 1' season.xlsx")]
    Layout(LayoutArgs),
    /// Evaluate one game, hand, table or expression
    #[command(after_help = "\
Examples:
  kata eval --details 'X 7/ 9- X -8 8/ -6 X X X81'
  kata eval 3 3 3 roi roi
  kata eval 'floor((200 - 147) * 0.9)'")]
    Eval(EvalArgs),
    /// Draw the syntax tree of a game, a hand, a table, a script or a layout
    #[command(after_help = "\
Examples:
  kata parse 'Ana: X 7/ 9-'
  kata parse --as script --format json < standings.kata")]
    Parse(ParseArgs),
    /// Run a .kata script
    #[command(after_help = "Example:\n  kata run standings.kata week3.csv")]
    Run(RunArgs),
    /// Format .kata scripts in place
    #[command(after_help = "\
Examples:
  kata fmt standings.kata
  kata fmt --check scripts/
  kata fmt < draft.kata")]
    Fmt(FmtArgs),
    /// Check things interactively; the same as `kata` alone
    #[command(after_help = "Example:\n  kata repl --rules no-tap")]
    Repl(ReplArgs),
    /// Rewrite a letter table in another form
    #[command(after_help = "\
Examples:
  kata convert legacy.txt -o letters.json
  kata convert legacy.txt -o letters.json --check
  kata convert --to legacy letters.json
  kata convert --columns letter,count,points tiles.tsv")]
    Convert(ConvertArgs),
    /// Print each bowler's or team's average, highs and rates
    #[command(after_help = "\
Examples:
  kata report --handicap 90 --base 200 week*.csv
  kata report --by team --format html -o standings.html season.xlsx")]
    Report(ReportArgs),
    /// Check a league's season, and print its standings sheet
    #[command(after_help = "\
Examples:
  kata league --handicap 90 --base 220 season.xlsx
  kata league --house rules.kata -o standings.html roster.csv week*.csv")]
    League(LeagueArgs),
    /// Write a round-robin schedule, or a workbook for a new league to fill in
    #[command(after_help = "\
Examples:
  kata schedule --teams 8 --weeks 28 --position-rounds 14,28
  kata schedule roster.csv --weeks 28 --start 2026-09-08 -o season.xlsx")]
    Schedule(ScheduleArgs),
    /// Write test cases with their answers, as a sheet
    #[command(after_help = "\
Examples:
  kata generate bowling --count 50 --illegal 10 --seed 7
  kata generate poker --rules holdem --format json --no-answers")]
    Generate(GenerateArgs),
    /// Mark each participant's answers to a file of cases
    #[command(after_help = "\
Examples:
  kata generate bowling --style kata --no-answers > cases.txt
  kata mark cases.txt ana.out bo.out")]
    Mark(MarkArgs),
    /// Run a language server for scripts, sheets and layouts, on standard input and output
    #[cfg(feature = "lsp")]
    #[command(after_help = "Example, as the command in an editor's settings:\n  kata lsp --rules no-tap")]
    Lsp(LspArgs),
    /// Say what a diagnostic means, or list them all
    #[command(after_help = "Example:\n  kata explain bowling::too_many_pins")]
    Explain {
        /// A code such as bowling::unfinished
        code: Option<String>,
    },
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  kata completions bash > ~/.local/share/bash-completion/completions/kata")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Debug, Args)]
pub(super) struct FmtArgs {
    /// Scripts, or folders of them; none, or `-`, formats standard input to standard output
    #[arg(value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,
    /// Change nothing, and exit 1 if a script would change
    #[arg(long)]
    pub(super) check: bool,
}

#[derive(Debug, Args)]
pub(super) struct ScoreArgs {
    /// Sheets to score; none, or `-`, is standard input
    #[arg(value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,
    /// Print the total alone
    #[arg(long, conflicts_with = "details")]
    pub(super) total: bool,
    /// Show the calculation: a scorecard, the cards played, or each tile
    #[arg(long)]
    pub(super) details: bool,
    /// Leave out the entries that have errors, and list each error ignored
    #[arg(long)]
    pub(super) skip_bad: bool,
    /// How to print results and findings
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: ScoreFormat,
    #[command(flatten)]
    pub(super) game: GameArgs,
    #[command(flatten)]
    pub(super) grid: GridArgs,
    #[command(flatten)]
    pub(super) findings: FindingArgs,
}

#[derive(Debug, Args)]
pub(super) struct CheckArgs {
    /// Files or folders to check; none, or `-`, is standard input
    #[arg(value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,
    /// Leave out the files and folders that match this pattern, written as in .gitignore; may be repeated
    #[arg(long, value_name = "GLOB")]
    pub(super) exclude: Vec<String>,
    /// How to print findings
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: FindingFormat,
    #[command(flatten)]
    pub(super) game: GameArgs,
    #[command(flatten)]
    pub(super) grid: GridArgs,
    #[command(flatten)]
    pub(super) findings: FindingArgs,
}

#[derive(Debug, Args)]
pub(super) struct InspectArgs {
    /// Sheets to inspect; none, or `-`, is standard input
    #[arg(value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,
    /// How to print the plan
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: TextOrJson,
    #[command(flatten)]
    pub(super) game: GameArgs,
    #[command(flatten)]
    pub(super) grid: GridArgs,
}

#[derive(Debug, Args)]
pub(super) struct LayoutArgs {
    /// The sheet; none, or `-`, is standard input
    #[arg(value_name = "SHEET", default_value = "-")]
    pub(super) path: PathBuf,
    #[command(flatten)]
    pub(super) game: GameArgs,
    #[command(flatten)]
    pub(super) table: TableArgs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub(super) enum TextOrJson {
    #[default]
    Text,
    Json,
}

#[derive(Debug, Args)]
pub(super) struct EvalArgs {
    /// What you would type into the REPL; several words need no quotes
    #[arg(value_name = "TEXT", required = true, allow_hyphen_values = true)]
    pub(super) words: Vec<String>,
    /// Show the calculation: a scorecard, the cards played, or each tile
    #[arg(long)]
    pub(super) details: bool,
    /// How to print the value and findings
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: TextOrJson,
    #[command(flatten)]
    pub(super) game: GameArgs,
    #[command(flatten)]
    pub(super) findings: FindingArgs,
}

#[derive(Debug, Args)]
pub(super) struct RunArgs {
    /// The script; `-` is standard input
    #[arg(default_value = "-")]
    pub(super) script: PathBuf,
    /// The script's `args`
    #[arg(value_name = "ARG", allow_hyphen_values = true)]
    pub(super) args: Vec<String>,
    /// How to print the script's output and findings
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: FindingFormat,
    #[command(flatten)]
    pub(super) game: GameArgs,
    #[command(flatten)]
    pub(super) grid: GridArgs,
    #[command(flatten)]
    pub(super) findings: FindingArgs,
}

#[derive(Debug, Default, Args)]
pub(super) struct ReplArgs {
    #[command(flatten)]
    pub(super) game: GameArgs,
    #[command(flatten)]
    pub(super) findings: FindingArgs,
}

#[cfg(feature = "lsp")]
#[derive(Debug, Args)]
pub(super) struct LspArgs {
    /// Accepted because some editors pass it; there is no other transport
    #[arg(long)]
    pub(super) stdio: bool,
    #[command(flatten)]
    pub(super) game: GameArgs,
    #[command(flatten)]
    pub(super) grid: GridArgs,
}

#[derive(Debug, Args)]
pub(super) struct ConvertArgs {
    /// The table; none, or `-`, is standard input
    #[arg(default_value = "-")]
    pub(super) path: PathBuf,
    /// The form to write
    #[arg(long, value_enum, default_value_t, value_name = "FORM")]
    pub(super) to: TableForm,
    /// Keep how many there are of each tile
    #[arg(long)]
    pub(super) counts: bool,
    /// Write to this file, unless the table has errors
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
    /// Write nothing, and exit 1 if that file is out of date
    #[arg(long, requires = "output")]
    pub(super) check: bool,
    /// Use this language's rules for lower case, and warn if any of its tiles are missing
    #[arg(long, value_name = "CODE")]
    pub(super) lang: Option<String>,
    #[command(flatten)]
    pub(super) grid: GridArgs,
    #[command(flatten)]
    pub(super) findings: FindingArgs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub(super) enum FindingFormat {
    #[default]
    Text,
    Json,
    Short,
    Github,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub(super) enum ScoreFormat {
    #[default]
    Text,
    Json,
    Short,
    Github,
    Csv,
    Tainix,
}

impl ScoreFormat {
    /// The format of the findings that go with it.
    pub(super) fn of_findings(self) -> FindingFormat {
        match self {
            Self::Text | Self::Csv | Self::Tainix => FindingFormat::Text,
            Self::Json => FindingFormat::Json,
            Self::Short => FindingFormat::Short,
            Self::Github => FindingFormat::Github,
        }
    }

    pub(super) fn of_results(self) -> scores::ScoreForm {
        match self {
            Self::Text | Self::Short | Self::Github => scores::ScoreForm::Text,
            Self::Json => scores::ScoreForm::Json,
            Self::Csv => scores::ScoreForm::Csv,
            Self::Tainix => scores::ScoreForm::Tainix,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub(super) enum TableForm {
    #[default]
    Json,
    Csv,
    Text,
    Legacy,
}
