//! The options of `kata parse`.

use clap::{Args, ValueEnum};

use super::TextOrJson;
use crate::sheet::Options;

#[derive(Debug, Args)]
pub(crate) struct ParseArgs {
    /// The text; several words need no quotes, and none is standard input
    #[arg(value_name = "TEXT", allow_hyphen_values = true)]
    pub(crate) words: Vec<String>,
    /// The notation, if kata should not detect it
    #[arg(long = "as", value_enum, value_name = "NOTATION")]
    pub(crate) notation: Option<NotationArg>,
    /// How to print the tree
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: TextOrJson,
    /// The rules of the game; five-pin has marks of its own
    #[arg(long, value_name = "NAME", value_parser = Options::rule_names(), ignore_case = true)]
    pub(crate) rules: Option<String>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum NotationArg {
    Bowling,
    Poker,
    Table,
    Script,
    Layout,
}
