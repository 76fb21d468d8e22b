//! `kata report`

mod chart;
mod columns;
mod html;
mod plain;

use std::collections::{HashMap, VecDeque};

use super::args::{Format, ReportArgs, ReportFormat};
use super::console::Console;
use super::{Abort, Done, files};
use crate::bowling::{Game, Handicap, Played, Standing, Standings};
use crate::diagnostic::{count, join_with, quote};
use crate::sheet::{Entry, GameKind, Item, Options, Scored, is_label_header};

const NO_NAME: &str = "(no name)";
/// The headers of a column that tells one night from the next.
const DATE_HEADERS: [&str; 7] = ["date", "game date", "day", "jour", "night", "week", "semaine"];
/// A page draws the scorecards of this many games for each row, the latest.
const MOST_SCORECARDS: usize = 200;

struct Report<'a> {
    args: &'a ReportArgs,
    rows: Vec<Standing>,
    handicap: Option<Handicap>,
    /// The last date that was written.
    date: String,
    /// Games left out under `--skip-bad`.
    skipped: u64,
    /// Each row's games, kept for a page only.
    histories: HashMap<String, History>,
}

#[derive(Default)]
struct History {
    scores: Vec<u16>,
    cards: VecDeque<Card>,
}

struct Card {
    caption: String,
    game: Game,
}

pub(super) fn run(args: &ReportArgs, console: &mut Console) -> Done {
    console.configure(Format::Text, &args.findings);
    files::check_output(args.output.as_deref(), &args.paths)?;
    let extension = args.output.as_ref().and_then(|path| path.extension()?.to_str());
    let by_extension = extension.and_then(|extension| clap::ValueEnum::from_str(extension, true).ok());
    let format = args.format.or(by_extension).unwrap_or(ReportFormat::Text);
    let report = Report::gather(args, format == ReportFormat::Html, console)?;
    let written = match format {
        ReportFormat::Text => plain::text(&report).into_bytes(),
        ReportFormat::Csv => plain::csv(&report)?,
        ReportFormat::Json => plain::json(&report)?,
        ReportFormat::Html => html::page(&report).into_bytes(),
    };
    files::deliver(&written, args.output.as_deref(), console)?;
    if let Some(omission) = report.omission().filter(|_| format != ReportFormat::Text || args.output.is_some()) {
        console.remark(&format!("note: {omission}"));
    }
    Ok(())
}

impl<'a> Report<'a> {
    fn gather(args: &'a ReportArgs, keeps_games: bool, console: &mut Console) -> Done<Self> {
        let options = args.grid.apply(args.rules.apply(Options::default().game(GameKind::Bowling))?)?;
        let handicap = args.handicap.zip(args.base).map(|(percent, base)| Handicap { percent, base });
        let mut report =
            Self { args, rows: Vec::new(), handicap, date: String::new(), skipped: 0, histories: HashMap::new() };
        let mut standings = Standings::default();
        for path in files::or_stdin(&args.paths) {
            let file = files::name(&path);
            for item in files::reader(&path, &options, console)?.into_iter().flatten() {
                match item {
                    Item::Finding(finding) if args.skip_bad && finding.is_entry_error() => {}
                    Item::Finding(finding) => console.report(&finding)?,
                    Item::Entry(entry) if !entry.has_error() => {
                        report.add(&entry, &file, &mut standings, keeps_games)?
                    }
                    _ => report.skipped += 1,
                }
            }
        }
        report.rows = standings.finish(handicap);
        if console.status() == 0 && !report.rows.is_empty() {
            return Ok(report);
        }
        console.finish()?;
        console.remark(match args.skip_bad {
            true if console.status() == 0 => "no report: every game has errors; `kata check` shows them",
            false if report.skipped > 0 && !report.rows.is_empty() => {
                "no report: correct the errors, or pass --skip-bad to leave those games out"
            }
            _ => "no report",
        });
        Err(Abort::Reported)
    }

    fn add(&mut self, entry: &Entry, file: &str, standings: &mut Standings, keeps_games: bool) -> Done {
        let bowler = entry.label().unwrap_or(NO_NAME);
        let group = match self.args.by.as_deref().map(|column| (column, entry.field(column))) {
            Some((_, Some(value))) => {
                if value.is_empty() {
                    NO_NAME
                } else {
                    value
                }
            }
            Some((column, None)) if !is_label_header(column) => return Err(no_such_column(column, entry, file)),
            _ => bowler,
        };
        let written = DATE_HEADERS.into_iter().find_map(|header| entry.field(header));
        // People write a date once, above all the games of its night.
        if let Some(date) = written.filter(|date| !date.is_empty()) {
            date.clone_into(&mut self.date);
        }
        let date = written.map(|_| self.date.as_str());
        let game = if let Scored::Game(game) = entry.scored() { Some(game) } else { None };
        // Without dates, each file is a night.
        standings.add(&Played { group, bowler, date: date.unwrap_or(file), score: entry.score(), game });
        if keeps_games {
            let history = self.histories.entry(group.to_owned()).or_default();
            history.scores.push(entry.score() as u16);
            let number = format!("Game {}", history.scores.len());
            let caption: Vec<_> =
                [Some(&*number), (bowler != group).then_some(bowler), date.filter(|date| !date.is_empty())]
                    .into_iter()
                    .flatten()
                    .collect();
            history.cards.extend(game.map(|game| Card { caption: caption.join(" · "), game: game.clone() }));
            history.cards.drain(..history.cards.len().saturating_sub(MOST_SCORECARDS));
        }
        Ok(())
    }

    /// What the rows are: bowlers, or the values of a column.
    fn subject(&self) -> &str {
        self.args.by.as_deref().unwrap_or("bowler")
    }

    fn games(&self) -> u64 {
        self.rows.iter().map(|row| row.games).sum()
    }

    fn unverified(&self) -> u64 {
        self.rows.iter().map(|row| row.games - row.marked_games).sum()
    }

    fn omission(&self) -> Option<String> {
        (self.skipped > 0)
            .then(|| format!("{} with errors left out; `kata check` shows why", count(self.skipped, "game")))
    }

    /// What a reader must know to trust the figures.
    fn notes(&self) -> Vec<String> {
        let handicap =
            self.handicap.map(|Handicap { percent, base }| format!("Handicap: {percent}% of {base} less the average."));
        let on_trust = (self.unverified() > 0).then(|| {
            format!("Taken on trust, without marks: {} of {}.", self.unverified(), count(self.games(), "game"))
        });
        [handicap, on_trust, self.omission().map(|omission| omission + ".")].into_iter().flatten().collect()
    }
}

fn no_such_column(column: &str, entry: &Entry, file: &str) -> Abort {
    let columns = join_with("and", entry.fields().map(|(name, _)| quote(name)));
    let has = if columns.is_empty() { "no other columns".to_owned() } else { columns };
    Abort::Usage(format!("--by: {file} has no column {}; it has {has}", quote(column)))
}
