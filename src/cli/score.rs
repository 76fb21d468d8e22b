//! `kata score`

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};

use serde::Serialize;

use super::args::{ScoreArgs, ScoreFormat};
use super::console::{Console, write_csv_row};
use super::summary::Summary;
use super::{Abort, Done, details, files};
use crate::diagnostic::{count, visible};
use crate::letters::Table;
use crate::sheet::{Entry, Item, Options, Scored};

pub(super) fn run(args: &ScoreArgs, console: &mut Console) -> Done {
    console.configure(args.format.of_findings(), &args.findings);
    console.progress.is_off = !args.total && io::stdout().is_terminal();
    if let Some(script) = args.paths.iter().find(|path| files::is_script(path)) {
        return Err(Abort::Usage(format!("{0} is a script; use `kata run {0}`", files::name(script))));
    }
    let options = Options { without_fields: true, ..args.game.options(&args.grid, console)? };
    let mut summary = Summary::default();
    let mut printer = Printer { args, file: String::new(), csv: csv::Writer::from_writer(io::stdout()) };
    printer.start()?;
    for path in files::or_stdin(&args.paths) {
        let Some(mut reader) = files::reader(&path, &options, console)? else {
            summary.is_incomplete = true;
            continue;
        };
        printer.start_file(files::name(&path), console)?;
        reader.visit(|item| {
            summary.add(item, console)?;
            match item {
                Item::Entry(entry) if !args.total => printer.entry(entry, console),
                Item::Table(table) if !args.total => printer.table(table, console),
                _ => Ok(()),
            }
        })?;
    }
    Ok(printer.end(summary, console)?)
}

struct Printer<'a> {
    args: &'a ScoreArgs,
    file: String,
    csv: csv::Writer<io::Stdout>,
}

impl Printer<'_> {
    fn start(&mut self) -> io::Result<()> {
        if self.args.format == ScoreFormat::Csv && !self.args.total {
            write_csv_row(&mut self.csv, ["file", "line", "game", "label", "score", "detail"])?;
        }
        Ok(())
    }

    fn start_file(&mut self, file: String, console: &mut Console) -> io::Result<()> {
        let is_text = !matches!(self.args.format, ScoreFormat::Json | ScoreFormat::Csv | ScoreFormat::Tainix);
        if is_text && self.args.paths.len() > 1 && !self.args.total {
            writeln!(console.out, "{}:", visible(&file))?;
        }
        self.file = file;
        Ok(())
    }

    #[inline]
    fn entry(&mut self, entry: &Entry, console: &mut Console) -> io::Result<()> {
        match (self.args.format, entry.scored()) {
            (ScoreFormat::Json, _) => console.json(&Record::of(entry, &self.file)),
            (ScoreFormat::Csv, scored) => {
                let (line, score, file) = (entry.line().to_string(), entry.score().to_string(), self.file.clone());
                let detail = match scored {
                    Scored::Hand(hand) => hand.category().to_string(),
                    Scored::Game(_) => String::new(),
                    _ => details::describe(scored),
                };
                write_csv_row(
                    &mut self.csv,
                    [&file, &line, entry.game().name(), entry.label().unwrap_or_default(), &score, &detail],
                )
            }
            (ScoreFormat::Tainix, Scored::Hand(hand)) => writeln!(console.out, "{}", hand.tainix()),
            _ => {
                write_line(entry, &mut console.out)?;
                if self.args.details {
                    console.out.write_all(details::working(entry.scored()).as_bytes())
                } else {
                    Ok(())
                }
            }
        }
    }

    fn table(&mut self, table: &Table, console: &mut Console) -> io::Result<()> {
        #[derive(Serialize)]
        #[serde(tag = "type", rename = "table")]
        struct Record<'a> {
            file: &'a str,
            tiles: BTreeMap<&'a str, u32>,
        }
        let file = self.file.clone();
        match self.args.format {
            ScoreFormat::Json => console.json(&Record { file: &file, tiles: table.iter().collect() }),
            ScoreFormat::Csv => table.iter().try_for_each(|(tile, points)| {
                write_csv_row(&mut self.csv, [&file, "", "table", tile, &points.to_string(), ""])
            }),
            _ => table.iter().try_for_each(|(tile, points)| writeln!(console.out, "{points:>5}  {tile}")),
        }
    }

    fn end(&mut self, summary: Summary, console: &mut Console) -> io::Result<()> {
        let format = self.args.format;
        if format == ScoreFormat::Json {
            return summary.write_json(console);
        }
        self.csv.flush()?;
        console.finish()?;
        if summary.showdowns > 1 && !self.args.total && format != ScoreFormat::Csv {
            let wins = summary.wins.iter().zip(1..).map(|(wins, position)| format!("hand {position} wins {wins}"));
            let tally: Vec<_> = wins.chain([count(summary.ties.unwrap_or(0), "tie")]).collect();
            writeln!(console.out, "{}: {}", count(summary.showdowns, "showdown"), tally.join(", "))?;
        }
        let on_trust = if summary.unverified > 0 {
            format!(", with {} taken on trust", count(summary.unverified, "score"))
        } else {
            String::new()
        };
        match summary.total() {
            Ok(total) if self.args.total => writeln!(console.out, "{total}"),
            Ok(_) if format == ScoreFormat::Csv || summary.showdowns == summary.entries => Ok(()),
            Ok(total) if format == ScoreFormat::Tainix => writeln!(console.out, "Total: {total}"),
            Ok(total) => writeln!(console.out, "{total:>5}  total{on_trust}"),
            Err(_) if summary.entries == 0 || (summary.has_tables() && !self.args.total) => Ok(()),
            Err(reason) => {
                console.remark(&format!("no total: {reason}"));
                Ok(())
            }
        }
    }
}

/// The score comes first, so that a stream of names needs no second pass to line up.
fn write_line(entry: &Entry, out: &mut impl Write) -> io::Result<()> {
    let label = entry.label().map(visible);
    match (entry.scored(), label) {
        // `write!` would take as long as scoring the game did.
        (Scored::Game(_), label) => {
            let (mut score, mut line) = (itoa::Buffer::new(), itoa::Buffer::new());
            let score = score.format(entry.score());
            let [prefix, name] =
                label.as_deref().map_or_else(|| ["  line ", line.format(entry.line())], |label| ["  ", label]);
            let mut column = [b' '; 5];
            column[5 - score.len()..].copy_from_slice(score.as_bytes());
            out.write_all(&column)?;
            out.write_all(prefix.as_bytes())?;
            out.write_all(name.as_bytes())?;
            out.write_all(b"\n")
        }
        (scored, label) => {
            if !matches!(scored, Scored::Showdown(_)) {
                write!(out, "{:>5}  ", entry.score())?;
            }
            writeln!(
                out,
                "{}{}",
                label.map_or(String::new(), |label| format!("{label}: ")),
                visible(&details::describe(scored))
            )
        }
    }
}

/// An entry or a showdown in JSON.
#[derive(Default, Serialize)]
struct Record<'a> {
    #[serde(rename = "type")]
    kind: &'static str,
    file: &'a str,
    line: u64,
    game: &'static str,
    label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<u64>,
    #[serde(flatten)]
    particulars: Option<Particulars<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Particulars<'a> {
    Game { frames: Vec<u32> },
    Hand { category: &'static str },
    Word { word: &'a str, tiles: Vec<String> },
    Showdown { hands: Vec<Seat<'a>>, winners: Vec<usize>, reason: String },
    Unverified { unverified: bool },
}

#[derive(Serialize)]
struct Seat<'a> {
    label: Option<&'a str>,
    category: &'static str,
    cards: Vec<String>,
}

impl<'a> Record<'a> {
    fn of(entry: &'a Entry, file: &'a str) -> Self {
        let particulars = match entry.scored() {
            Scored::Game(game) => Particulars::Game { frames: game.frames() },
            Scored::Hand(hand) => Particulars::Hand { category: hand.category().id() },
            Scored::Word(word) => {
                Particulars::Word { word: word.text(), tiles: word.tiles().map(|(tile, _)| tile).collect() }
            }
            Scored::Unverified(_) => Particulars::Unverified { unverified: true },
            Scored::Showdown(showdown) => Particulars::Showdown {
                hands: (showdown.hands().iter().enumerate())
                    .map(|(index, hand)| Seat {
                        label: showdown.label(index),
                        category: hand.category().id(),
                        cards: hand.cards(),
                    })
                    .collect(),
                winners: showdown.winners().into_iter().map(|index| index + 1).collect(),
                reason: showdown.to_string(),
            },
        };
        let is_showdown = matches!(particulars, Particulars::Showdown { .. });
        Self {
            kind: if is_showdown { "showdown" } else { "entry" },
            file,
            line: entry.line(),
            game: entry.game().name(),
            label: entry.label(),
            score: (!is_showdown).then_some(entry.score()),
            particulars: Some(particulars),
        }
    }
}
