//! Entries and tables as JSON records. Their fields are a promise: add to them, but never rename one.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::letters::Table;
use crate::poker::Showdown;
use crate::sheet::{Entry, Scored};

#[derive(Serialize)]
#[serde(tag = "type", rename = "table")]
pub(super) struct TableRecord<'a> {
    file: &'a str,
    tiles: BTreeMap<&'a str, u32>,
}

impl<'a> TableRecord<'a> {
    pub(super) fn new(table: &'a Table, file: &'a str) -> Self {
        Self { file, tiles: table.iter().collect() }
    }
}

#[derive(Serialize)]
pub(super) struct EntryRecord<'a> {
    #[serde(rename = "type")]
    kind: &'static str,
    file: &'a str,
    line: u64,
    game: &'static str,
    label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<u64>,
    #[serde(flatten)]
    details: Details<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details<'a> {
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
    #[serde(skip_serializing_if = "Option::is_none")]
    equity: Option<f64>,
}

impl<'a> EntryRecord<'a> {
    pub(super) fn new(entry: &'a Entry, file: &'a str) -> Self {
        let (kind, score) = match entry.scored() {
            Scored::Showdown(_) => ("showdown", None),
            _ => ("entry", Some(entry.score())),
        };
        let details = Details::of(entry.scored());
        Self { kind, file, line: entry.line(), game: entry.game().name(), label: entry.label(), score, details }
    }
}

impl<'a> Details<'a> {
    fn of(scored: &'a Scored) -> Self {
        match scored {
            Scored::Game(game) => Self::Game { frames: game.frames() },
            Scored::Hand(hand) => Self::Hand { category: hand.category().id() },
            Scored::Word(word) => Self::Word { word: word.text(), tiles: word.tiles().map(|(tile, _)| tile).collect() },
            Scored::Unverified(_) => Self::Unverified { unverified: true },
            Scored::Showdown(showdown) => Self::Showdown {
                hands: seats(showdown),
                winners: showdown.winners().into_iter().map(|index| index + 1).collect(),
                reason: showdown.to_string(),
            },
        }
    }
}

fn seats(showdown: &Showdown) -> Vec<Seat<'_>> {
    let odds = showdown.odds();
    let hands = showdown.hands().iter().enumerate();
    hands
        .map(|(index, hand)| Seat {
            label: showdown.label(index),
            category: hand.category().id(),
            cards: hand.cards(),
            equity: odds.as_ref().map(|odds| odds[index]),
        })
        .collect()
}
