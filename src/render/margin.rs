//! What an editor shows beside a sheet or a script: a line's scores, an entry's working, and the name of a fix.

use super::entry::{describe, odds, write_working};
use super::text_of;
use crate::diagnostic::{quote, visible};
use crate::sheet::{Entry, Scored};

/// A whole list may be on one line.
const MOST_ON_A_LINE: usize = 20;

/// The results of the entries on one line.
pub(crate) fn results(entries: &[Entry]) -> Option<String> {
    // Unverified scores are already visible in the line, and a hint would seem to confirm them.
    if entries.iter().all(|entry| matches!(entry.scored(), Scored::Unverified(_))) {
        return None;
    }
    let mut results: Vec<_> = entries.iter().take(MOST_ON_A_LINE).map(result).collect();
    if entries.len() > MOST_ON_A_LINE {
        results.push(format!("and {} more", entries.len() - MOST_ON_A_LINE));
    }
    Some(results.join(", "))
}

fn result(entry: &Entry) -> String {
    match entry.scored() {
        Scored::Showdown(showdown) => match (odds(showdown), &showdown.winners()[..]) {
            (Some(odds), _) => visible(&odds).into_owned(),
            (None, &[winner]) => format!("{} {}", visible(&showdown.name(winner)), showdown.verb()),
            (None, _) => format!("a {}", showdown.verb()),
        },
        Scored::Game(game) if !game.is_complete() => format!("{} so far", entry.score()),
        _ => entry.score().to_string(),
    }
}

/// An entry and its score, without its name.
pub(crate) fn heading(entry: &Entry) -> String {
    let heading = match entry.scored() {
        scored @ Scored::Showdown(_) => describe(scored),
        scored @ Scored::Unverified(score) => format!("{score}, {}", describe(scored)),
        scored => format!("{} = {}", describe(scored), entry.score()),
    };
    visible(&heading).into_owned()
}

/// The lines that go under its [`heading`].
pub(crate) fn working(entry: &Entry) -> String {
    textwrap::dedent(&text_of(|out| write_working(out, entry.scored())))
}

pub(crate) fn fix_title(old: &str, new: &str) -> String {
    match (old, new) {
        ("", new) => format!("Insert {}", quote(new)),
        (old, "") => format!("Remove {}", quote(old)),
        (old, new) => format!("Change {} to {}", quote(old), quote(new)),
    }
}
