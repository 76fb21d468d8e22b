//! The groups of options that several commands share.

use std::path::PathBuf;

use clap::Args;

use crate::sheet::{GameKind, Options};

/// How entries are read.
#[derive(Debug, Default, Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct GameArgs {
    /// The game, if kata should not detect it
    #[arg(long, value_parser = GameKind::ALL.map(GameKind::name), ignore_case = true)]
    pub(crate) game: Option<String>,
    #[command(flatten)]
    pub(crate) rules: RuleArgs,
    /// Give each poker hand's chance over the boards that can still come
    #[arg(long)]
    pub(crate) odds: bool,
    /// Score words by a built-in language: en fr no de es ca pl nl it tr el cy hu
    #[arg(long, value_name = "CODE")]
    pub(crate) lang: Option<String>,
    /// Score words by the table in this file
    #[arg(long, value_name = "FILE")]
    pub(crate) table: Option<PathBuf>,
    /// Score each word as played from these tiles; `?` is a blank
    #[arg(long, value_name = "LETTERS")]
    pub(crate) rack: Option<String>,
}

#[derive(Debug, Default, Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct RuleArgs {
    /// The rules of the game
    #[arg(long, value_name = "NAME", value_parser = Options::rule_names(), ignore_case = true)]
    pub(crate) rules: Option<String>,
    /// Accept unfinished games, counting their missing balls as 0
    #[arg(long)]
    pub(crate) partial: bool,
}

/// Which table is read, and what its columns hold.
#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct TableArgs {
    /// The columns' roles, in order (letter,_,count,points) or by header (player=Who,rolls=Marks)
    #[arg(long, value_name = "LIST")]
    pub(crate) columns: Option<String>,
    /// Read only this worksheet of a workbook, or this one of several letter tables
    #[arg(long, value_name = "NAME")]
    pub(crate) sheet: Option<String>,
}

/// How grids are read.
#[derive(Debug, Default, Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct GridArgs {
    #[command(flatten)]
    pub(crate) table: TableArgs,
    /// Read by the layout in this file [default: SHEET.layout, or else kata.layout, next to the sheet]
    #[arg(long, value_name = "FILE", conflicts_with = "columns")]
    pub(crate) layout: Option<PathBuf>,
}

#[derive(Debug, Default, Args)]
#[command(next_help_heading = "Findings")]
pub(crate) struct FindingArgs {
    /// Fail on warnings too
    #[arg(long)]
    pub(crate) strict: bool,
    /// Show this many findings as text, and count the rest; 0 shows all [default: 50]
    #[arg(long, value_name = "N")]
    pub(crate) max_errors: Option<u64>,
}
