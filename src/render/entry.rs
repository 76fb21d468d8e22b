//! An entry or a script's value as text, with or without its working.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::scorecard;
use crate::diagnostic::{count, visible};
use crate::letters::Word;
use crate::poker::{Hand, Showdown};
use crate::script::Answer;
use crate::sheet::{Entry, Scored};

/// The width of the column of scores.
pub(super) const SCORE_WIDTH: usize = 5;
/// One very long name must not make every row wide.
pub(super) const WIDEST_NAME: usize = 40;
/// The working is indented under the entry, past the column of scores.
const INDENT: &str = "       ";

/// A longer list of entries would push what was typed off the screen.
const MOST_LISTED: usize = 40;

/// How much is shown of an entry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Detail {
    #[cfg(feature = "cli")]
    Score,
    /// Also how its score is calculated.
    Working,
}

/// An entry on one line, without its score.
pub(crate) fn describe(scored: &Scored) -> String {
    match scored {
        Scored::Game(game) => game.to_string(),
        Scored::Hand(hand) => format!("{hand} ({})", hand.name()),
        Scored::Showdown(showdown) => match odds(showdown) {
            Some(odds) => format!("{showdown}; odds: {odds}"),
            None => showdown.to_string(),
        },
        Scored::Word(word) => word.to_string(),
        Scored::Unverified(_) => "taken on trust".to_owned(),
    }
}

/// `Ana 54.4%, Bo 45.6%`, if odds were asked for.
pub(super) fn odds(showdown: &Showdown) -> Option<String> {
    let share = |(index, equity): (usize, f64)| format!("{} {:.1}%", showdown.name(index), 100.0 * equity);
    Some(showdown.odds()?.into_iter().enumerate().map(share).collect::<Vec<_>>().join(", "))
}

/// A showdown by itself, with `gap` before its odds. Once the board is complete, the odds are left out.
fn outcome(showdown: &Showdown, gap: &str) -> String {
    let result = visible(&showdown.to_string()).into_owned();
    match odds(showdown).filter(|_| showdown.has_cards_to_come()) {
        Some(odds) => format!("{result}{gap}odds: {}", visible(&odds)),
        None => result,
    }
}

/// An entry in a list. The score comes first, so that a stream of names needs no second pass to line up.
pub(super) fn write_line(out: &mut impl Write, entry: &Entry) -> io::Result<()> {
    let scored = entry.scored();
    match scored {
        Scored::Game(_) => return write_game_line(out, entry),
        Scored::Showdown(_) => {}
        _ => write!(out, "{:>SCORE_WIDTH$}  ", entry.score())?,
    }
    if let Some(label) = entry.label() {
        write!(out, "{}: ", visible(label))?;
    }
    writeln!(out, "{}", visible(&describe(scored)))
}

/// `write!` would take as long as scoring the game did.
fn write_game_line(out: &mut impl Write, entry: &Entry) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    let score = digits.format(entry.score());
    out.write_all(&[b' '; SCORE_WIDTH][score.len().min(SCORE_WIDTH)..])?;
    out.write_all(score.as_bytes())?;
    out.write_all(b"  ")?;
    if let Some(label) = entry.label() {
        out.write_all(visible(label).as_bytes())?;
    } else {
        out.write_all(b"line ")?;
        out.write_all(digits.format(entry.line()).as_bytes())?;
    }
    out.write_all(b"\n")
}

/// How an entry's score is calculated, in whole lines to go under the entry's line.
pub(crate) fn write_working(out: &mut impl Write, scored: &Scored) -> io::Result<()> {
    match scored {
        Scored::Game(game) => scorecard::write(out, game),
        Scored::Hand(hand) => writeln!(out, "{INDENT}{}", earnings(hand)),
        Scored::Showdown(showdown) => write_hands_played(out, showdown),
        Scored::Word(word) => writeln!(out, "{INDENT}{}", sum_of_tiles(word)),
        Scored::Unverified(_) => Ok(()),
    }
}

/// The value of a REPL entry.
pub(crate) fn write_answer(out: &mut impl Write, answer: &Answer, detail: Detail) -> io::Result<()> {
    if detail == Detail::Working && write_entries(out, answer, MOST_LISTED)? {
        return Ok(());
    }
    if detail == Detail::Working
        && let Some(table) = answer.tabulated(MOST_LISTED)
    {
        write_text(out, &table)?;
        let more = answer.as_list().map_or(0, |records| records.len().saturating_sub(MOST_LISTED));
        return if more > 0 { writeln!(out, "… and {more} more") } else { Ok(()) };
    }
    let Some(entry) = answer.as_entry().filter(|_| detail == Detail::Working) else {
        return match answer.as_entry().map(Entry::scored) {
            Some(Scored::Showdown(showdown)) => writeln!(out, "{}", outcome(showdown, "; ")),
            _ => write_text(out, &answer.to_string()),
        };
    };
    let score = entry.score();
    match entry.scored() {
        Scored::Game(game) => {
            scorecard::write(out, game)?;
            writeln!(out, "{score}")
        }
        Scored::Hand(hand) => writeln!(out, "{hand}: {}, for {}", hand.name(), count(score, "point")),
        Scored::Showdown(showdown) => {
            writeln!(out, "{}", outcome(showdown, "\n"))?;
            write_hands_played(out, showdown)
        }
        Scored::Word(word) => writeln!(out, "{} = {score}", sum_of_tiles(word)),
        Scored::Unverified(_) => write_text(out, &answer.to_string()),
    }
}

/// The first entries of a list, a line each. False, with nothing written, if `answer` is not a list of entries.
pub(crate) fn write_entries(out: &mut impl Write, answer: &Answer, most: usize) -> io::Result<bool> {
    let items = answer.as_list().unwrap_or_default();
    let entries = items.iter().map(Answer::as_entry).collect::<Option<Vec<_>>>().unwrap_or_default();
    entries.iter().take(most).try_for_each(|entry| write_line(out, entry))?;
    if entries.len() > most {
        writeln!(out, "{INDENT}… and {} more", entries.len() - most)?;
    }
    Ok(!entries.is_empty())
}

/// A note to show next to a value, if something in it may be surprising.
pub(crate) fn remark(answer: &Answer) -> Option<String> {
    let Scored::Hand(hand) = answer.as_entry()?.scored() else { return None };
    Some(format!("{}; {}", hand.name(), hand.remark()?))
}

/// A script's text, with its line ends kept and its other control characters shown.
pub(crate) fn write_text(out: &mut impl Write, text: &str) -> io::Result<()> {
    text.split('\n').try_for_each(|line| writeln!(out, "{}", visible(line)))
}

fn earnings(hand: &Hand) -> String {
    match hand.remark() {
        Some(remark) => remark.to_owned(),
        None => format!("{} earns {}", hand.category().id().replace('-', " "), hand.score()),
    }
}

fn sum_of_tiles(word: &Word) -> String {
    word.tiles().map(|(tile, points)| format!("{tile} {points}")).collect::<Vec<_>>().join(" + ")
}

fn write_hands_played(out: &mut impl Write, showdown: &Showdown) -> io::Result<()> {
    let names: Vec<_> = (0..showdown.hands().len()).map(|index| visible(&showdown.name(index)).into_owned()).collect();
    let width = names.iter().map(|name| name.width()).max().unwrap_or(0).min(WIDEST_NAME);
    for (name, hand) in names.iter().zip(showdown.hands()) {
        let padding = " ".repeat(width.saturating_sub(name.width()));
        writeln!(out, "  {name}{padding}  {:<16}  {}", hand.to_string(), hand.name())?;
    }
    Ok(())
}
