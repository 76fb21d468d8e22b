//! Entries in words, and the working that `--details` and the REPL show.

use unicode_width::UnicodeWidthStr;

use crate::bowling::{FRAMES, Game};
use crate::diagnostic::visible;
use crate::poker::Showdown;
use crate::sheet::Scored;

/// An entry on one line, without its score.
pub(super) fn describe(scored: &Scored) -> String {
    match scored {
        Scored::Game(game) => game.to_string(),
        Scored::Hand(hand) => format!("{hand} ({})", hand.name()),
        Scored::Showdown(showdown) => showdown.to_string(),
        Scored::Word(word) => word.to_string(),
        Scored::Unverified(_) => "taken on trust".to_owned(),
    }
}

/// How an entry comes to its score, in whole lines.
pub(super) fn working(scored: &Scored) -> String {
    match scored {
        Scored::Game(game) => scorecard(game),
        Scored::Hand(hand) => {
            let earns = || format!("{} earns {}", hand.category().id().replace('-', " "), hand.score());
            format!("       {}\n", hand.remark().map_or_else(earns, str::to_owned))
        }
        Scored::Showdown(showdown) => hands_played(showdown),
        Scored::Word(word) => {
            let tiles: Vec<_> = word.tiles().map(|(tile, points)| format!("{tile} {points}")).collect();
            format!("       {}\n", tiles.join(" + "))
        }
        Scored::Unverified(_) => String::new(),
    }
}

fn hands_played(showdown: &Showdown) -> String {
    let names: Vec<_> = (0..showdown.hands().len()).map(|index| visible(&showdown.name(index)).into_owned()).collect();
    let width = names.iter().map(|name| name.width()).max().unwrap_or(0).min(40);
    let line = |(name, hand): (&String, &crate::poker::Hand)| {
        format!(
            "  {name}{}  {:<16}  {}\n",
            " ".repeat(width.saturating_sub(name.width())),
            hand.to_string(),
            hand.name()
        )
    };
    names.iter().zip(showdown.hands()).map(line).collect()
}

fn scorecard(game: &Game) -> String {
    let (marks, totals) = (game.marks(), game.frames());
    let width = |frame: usize| if frame + 1 == FRAMES { 5 } else { 3 };
    let rule = |[left, middle, right]: [char; 3]| {
        let spans: Vec<_> = (0..FRAMES).map(|frame| "─".repeat(width(frame) + 2)).collect();
        format!("{left}{}{right}\n", spans.join(&middle.to_string()))
    };
    let row = |cell: &dyn Fn(usize) -> String| {
        let cells: Vec<_> = (0..FRAMES).map(|frame| format!(" {:>1$} ", cell(frame), width(frame))).collect();
        format!("│{}│\n", cells.join("│"))
    };
    let balls = |frame: usize| {
        let balls: Vec<_> = marks.get(frame).into_iter().flatten().map(char::to_string).collect();
        // A strike stands in the corner, as on paper.
        if balls == ["X"] && frame + 1 < FRAMES {
            "X".to_owned()
        } else {
            format!("{:<1$}", balls.join(" "), width(frame))
        }
    };
    [
        rule(['┌', '┬', '┐']),
        row(&|frame| format!("{:^1$}", frame + 1, width(frame))),
        rule(['├', '┼', '┤']),
        row(&balls),
        row(&|frame| totals.get(frame).map(u32::to_string).unwrap_or_default()),
        rule(['└', '┴', '┘']),
    ]
    .concat()
}
