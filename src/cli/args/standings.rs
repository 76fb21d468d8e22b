//! The options of the commands that print standings.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{FindingArgs, GridArgs, RuleArgs};
use crate::cli::{Abort, Done};
use crate::league::Handicap;
use crate::league::competition::{Choices, Points};
use crate::sheet::{GameKind, Options};

#[derive(Debug, Args)]
pub(crate) struct PageArgs {
    /// Bowling sheets, or folders of them; none, or `-`, is standard input
    #[arg(value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// The form to write [default: by the extension of -o, or else text]
    #[arg(long, value_enum)]
    format: Option<ReportFormat>,
    /// Write to this file, unless the sheets have errors
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// Give each bowler this percentage of the base minus their average
    #[arg(long, value_name = "PERCENT", requires = "base", value_parser = Choices::read_percent)]
    handicap: Option<u64>,
    /// The average at which the handicap is 0
    #[arg(long, value_name = "PINS", requires = "handicap", value_parser = Choices::read_pins)]
    base: Option<u64>,
    /// Go on after errors, and list each one that is ignored
    #[arg(long)]
    pub(crate) skip_bad: bool,
    /// The heading of the page [default: Standings]
    #[arg(long)]
    pub(crate) title: Option<String>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    pub(crate) findings: FindingArgs,
}

#[derive(Debug, Args)]
pub(crate) struct ReportArgs {
    /// Group by this column, such as `team`, instead of by bowler
    #[arg(long, value_name = "COLUMN")]
    pub(crate) by: Option<String>,
    #[command(flatten)]
    pub(crate) page: PageArgs,
}

#[derive(Debug, Args)]
pub(crate) struct LeagueArgs {
    #[command(flatten)]
    pub(crate) page: PageArgs,
    #[command(flatten)]
    pub(crate) rules: LeagueRuleArgs,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "The league's rules")]
pub(crate) struct LeagueRuleArgs {
    /// Take the rules from this script; options override it
    #[arg(long, value_name = "FILE")]
    pub(crate) house: Option<PathBuf>,
    /// A bowler's own average is used after this many games [default: 3]
    #[arg(long, value_name = "GAMES")]
    pub(crate) establish: Option<u64>,
    /// An absentee scores their average minus this many pins [default: 10]
    #[arg(long, value_name = "PINS", value_parser = Choices::read_pins)]
    pub(crate) blind: Option<u64>,
    /// A vacancy scores this [default: 120 in ten-pin]
    #[arg(long, value_name = "PINS", value_parser = Choices::read_pins)]
    pub(crate) vacancy: Option<u64>,
    /// The points for each game, and for the series [default: 1,1]
    #[arg(long, value_name = "GAME,SERIES", value_parser = points)]
    pub(crate) points: Option<[Points; 2]>,
    /// The points that each bowler can win in each game, and in the series [default: 0,0]
    #[arg(long, value_name = "GAME,SERIES", value_parser = points)]
    pub(crate) bowler_points: Option<[Points; 2]>,
    /// A team with fewer bowlers present forfeits
    #[arg(long, value_name = "N")]
    pub(crate) lineup: Option<u64>,
    /// With no opponent, each bowler has to reach their average minus this many pins [default: 10]
    #[arg(long, value_name = "N", value_parser = Choices::read_pins)]
    pub(crate) bye: Option<u64>,
    /// A bowler needs this many games to be listed in the season highs [default: 0]
    #[arg(long, value_name = "N")]
    pub(crate) min_games: Option<u64>,
    /// Stop after this week
    #[arg(long, value_name = "N")]
    pub(crate) week: Option<u64>,
    /// Count the points from this week, as for a second half
    #[arg(long, value_name = "N")]
    pub(crate) from_week: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(crate) enum ReportFormat {
    Text,
    Csv,
    Json,
    Html,
}

impl PageArgs {
    pub(in crate::cli) fn options(&self) -> Done<Options> {
        self.grid.apply(self.rules.apply(Options::default().game(GameKind::Bowling))?)
    }

    pub(crate) fn format(&self) -> ReportFormat {
        let by_extension = || ReportFormat::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok();
        self.format.or_else(by_extension).unwrap_or(ReportFormat::Text)
    }

    /// Refuses an output file named like a PDF or a workbook, since no program could open text saved under that name.
    pub(in crate::cli) fn refuse_other_formats(&self) -> Done {
        let extension =
            self.output.as_ref().and_then(|path| path.extension()).map(|extension| extension.to_ascii_lowercase());
        let is_unwritten = extension
            .is_some_and(|extension| ["pdf", "xlsx", "xls", "ods", "docx"].iter().any(|other| extension == *other));
        match self.format {
            None if is_unwritten => Err(Abort::Usage(
                "-o writes .txt, .csv, .json or .html; a browser prints the .html as a PDF".to_owned(),
            )),
            _ => Ok(()),
        }
    }

    pub(crate) fn handicap(&self) -> Option<Handicap> {
        self.handicap.zip(self.base).map(|(percent, base)| Handicap { percent, base })
    }
}

impl LeagueArgs {
    pub(in crate::cli) fn choices(&self) -> Done<Choices> {
        let LeagueRuleArgs {
            establish,
            blind,
            vacancy,
            points,
            bowler_points,
            lineup,
            bye,
            min_games,
            week,
            from_week,
            ..
        } = self.rules;
        let choices = Choices {
            handicap: self.page.handicap(),
            establish,
            blind,
            vacancy,
            lineup,
            bye,
            points: points.map_or([None; 2], |both| both.map(Some)),
            bowler_points: bowler_points.map_or([None; 2], |both| both.map(Some)),
            min_games,
            first_week: from_week,
            last_week: week,
        };
        match choices.crossed_weeks() {
            Some((first, last)) => Err(Abort::Usage(format!("--from-week {first} is after --week {last}"))),
            None => Ok(choices),
        }
    }
}

fn points(text: &str) -> Result<[Points; 2], &'static str> {
    let both = text.split_once(',').and_then(|(game, series)| Some([Points::read(game)?, Points::read(series)?]));
    both.filter(|_| text.matches(',').count() == 1).ok_or("give the points for a game and for the series, such as 2,1")
}
