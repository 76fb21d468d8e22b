//! The options of `kata mark`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{FindingArgs, GameArgs, GridArgs};

#[derive(Debug, Args)]
pub(crate) struct MarkArgs {
    /// The cases, with or without their answers
    #[arg(value_name = "CASES")]
    pub(crate) cases: PathBuf,
    /// A file for each participant, with a line for each case
    #[arg(value_name = "ANSWERS", required = true)]
    pub(crate) answers: Vec<PathBuf>,
    /// How to print the marks
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: MarkFormat,
    #[command(flatten)]
    pub(crate) game: GameArgs,
    #[command(flatten)]
    pub(crate) grid: GridArgs,
    #[command(flatten)]
    pub(crate) findings: FindingArgs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub(crate) enum MarkFormat {
    #[default]
    Text,
    Csv,
    Json,
}
