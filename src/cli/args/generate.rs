//! The options of `kata generate`.

use clap::{Args, ValueEnum};

use crate::sheet::Options;

#[derive(Debug, Args)]
pub(crate) struct GenerateArgs {
    /// The game
    #[arg(value_parser = ["bowling", "poker", "table"], ignore_case = true)]
    pub(crate) game: String,
    /// How many cases to write
    #[arg(long, value_name = "N", default_value_t = 20)]
    pub(crate) count: u32,
    /// Another number gives other cases, after the same edge cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) seed: u64,
    /// The rules; those of poker give showdowns in place of hands
    #[arg(long, value_name = "NAME", value_parser = Options::rule_names(), ignore_case = true)]
    pub(crate) rules: Option<String>,
    /// The form of the sheet; `json` is a record on each line
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: CaseFormat,
    /// How cases are spelled
    #[arg(long, value_enum, default_value_t)]
    pub(crate) style: CaseStyle,
    /// Leave the answers out
    #[arg(long)]
    pub(crate) no_answers: bool,
    /// Make this share of the cases illegal, with `error` for their answer
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = percent)]
    pub(crate) illegal: u8,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub(crate) enum CaseFormat {
    #[default]
    Text,
    Csv,
    Json,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub(crate) enum CaseStyle {
    /// Frames with spaces between them, and cards with suits
    #[default]
    Sheet,
    /// As the usual exercises have them: marks with no spaces, and cards such as `roi` with no suits
    Kata,
}

fn percent(text: &str) -> Result<u8, &'static str> {
    text.trim_end_matches('%').parse().ok().filter(|&percent| percent <= 100).ok_or("give a whole number up to 100")
}
