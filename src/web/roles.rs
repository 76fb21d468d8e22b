//! A column's role, in a menu.

use serde::Serialize;

use super::catalogue::Choice;
use crate::bowling::FRAMES;
use crate::sheet::{GameKind, Meaning};

/// Few leagues bowl more on a night.
const GAMES: usize = 6;

#[derive(Serialize)]
pub(super) struct Listed {
    #[serde(flatten)]
    choice: Choice,
    group: &'static str,
}

fn groups() -> [(&'static str, Vec<Meaning>); 6] {
    use Meaning::*;
    let scores = [Score, Total, HandicapTotal, Entry(GameKind::Bowling, 1)];
    [
        ("Who and when", vec![Other, Name, FirstName, LastName, Team, Date, Week]),
        ("Scores", (1..=GAMES).map(Game).chain(scores).collect()),
        ("League", vec![Lane, Opponent, Average, EnteringAverage, Handicap, Status, Absent]),
        ("Frames", (1..=FRAMES).map(Frame).collect()),
        ("Cards", vec![Entry(GameKind::Poker, 1), Board, Category]),
        ("Letters", vec![Entry(GameKind::Words, 1), Letter, Letters, Points, Count]),
    ]
}

pub(super) fn menu() -> Vec<Listed> {
    let list = |(group, roles): (_, Vec<Meaning>)| {
        roles.into_iter().map(move |role| Listed { choice: choice(Some(role)), group })
    };
    groups().into_iter().flat_map(list).collect()
}

pub(super) fn choice(role: Option<Meaning>) -> Choice {
    let role = match role.unwrap_or(Meaning::Other) {
        Meaning::Pinfall => Meaning::Total,
        role => role,
    };
    let value = role.to_string();
    let label = match role {
        _ if value == "_" => "Not read".to_owned(),
        Meaning::Name => "Name".to_owned(),
        Meaning::Game(number) => format!("Game {number}"),
        Meaning::NumberedScore(number) => format!("Score {number}"),
        Meaning::Frame(frame) => format!("Frame {frame}"),
        Meaning::Ball { frame, ball } => format!("Frame {frame}, ball {ball}"),
        Meaning::RunningTotal(frame) => format!("Total after frame {frame}"),
        Meaning::Roll(number) => format!("Ball {number}"),
        Meaning::Entry(GameKind::Bowling, 1) => "Marks".to_owned(),
        Meaning::Entry(GameKind::Bowling, number) => format!("Marks {number}"),
        Meaning::HandicapTotal => "Total with handicap".to_owned(),
        _ => return Choice::new(&value, &value.replace('-', " ")),
    };
    Choice::new(&value, &label)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sheet::role_named;

    #[test]
    fn each_role_of_the_menu_is_read_back_as_itself() {
        for role in groups().into_iter().flat_map(|(_, roles)| roles) {
            assert_eq!(role_named(&role.to_string()), Some(role));
        }
    }
}
