//! The shapes of a poker line around its cards: showdowns, claims in parentheses and Tainix's working.

use nom::Parser;
use nom::bytes::complete::take_till1;
use nom::character::complete::{char, one_of};
use nom::combinator::rest;
use nom::sequence::delimited;

use super::HAND;
use super::ast::{Face, Seat, Table};
use super::parse::{cards, field};
use crate::syntax::tokens::{is_space, keyword, spaces, spaces1};
use crate::syntax::{Parsed, Slice};

/// `<working> ::= "La main (" <hand> ") contient " <quoted> " et rapporte donc " <points>`
pub(super) fn working(input: &str) -> Parsed<'_, (&str, [&str; 2])> {
    const QUOTES: &str = "\"'“”«»‘’";
    let hand = delimited(char('('), take_till1(|c| c == ')'), char(')'));
    let category = delimited(one_of(QUOTES), take_till1(|c| QUOTES.contains(c)), one_of(QUOTES));
    let opening = (keyword(&["la"]), spaces1, keyword(&["main"]), spaces);
    let verb = (spaces, keyword(&["contient"]), spaces);
    let link = (spaces, keyword(&["et"]), spaces1, keyword(&["rapporte"]), spaces1, keyword(&["donc"]), spaces1);
    (opening, hand, verb, category, link, rest)
        .map(|(_, hand, _, category, _, points)| (hand, [category, points]))
        .parse(input)
}

/// Splits `3 3 4 as 5 (1 Paire)` into the cards and the claim.
pub(super) fn trailing_claim(body: Slice<'_>) -> (Slice<'_>, Option<Slice<'_>>) {
    let inner = body.text.strip_suffix(')').map(|inner| body.part(inner));
    let opening = inner.and_then(|inner| inner.text.strip_suffix("(s)").unwrap_or(inner.text).rfind('('));
    match inner.zip(opening).map(|(inner, opening)| inner.around(opening, 1)) {
        Some((cards, claim)) if cards.text.contains(char::is_alphanumeric) => (cards, Some(claim)),
        _ => (body, None),
    }
}

/// `<showdown> ::= <seats> [ "on" <cards> ]`, if `line` has the shape of one. It holds the labels too.
pub(super) fn showdown(line: Slice<'_>) -> Option<Table<'_>> {
    let after_labels = line.text.rfind(':').map_or(0, |colon| colon + 1);
    let on = words(line.text).filter(|&(at, word)| at >= after_labels && word.eq_ignore_ascii_case("on")).last();
    let (players, board) = match on {
        Some((at, word)) => {
            let (players, board) = line.around(at, word.len());
            (players, Some(cards(board)))
        }
        None => (line, None),
    };
    // In `Ana vs Bo: …` the `vs` is part of a label.
    let (label, players) = match players.text.find(':').map(|colon| players.around(colon, 1)) {
        Some((label, rest)) if versus(label).len() > 1 && !starts_with_cards(label) => (Some(label), rest),
        _ => (None, players),
    };
    let parts = versus(players);
    let mut table = Table { label, seats: Vec::new(), board };
    if parts.len() > 1 {
        table.seats = parts.into_iter().map(seat).collect();
    } else {
        table.seats = labelled_seats(players, if table.board.is_some() { 2 } else { HAND })?;
    }
    if let Some(first) = table.seats[0].label
        && let Some(colon) = first.text.rfind(':')
    {
        let (label, name) = first.around(colon, 1);
        (table.label, table.seats[0].label) = (Some(label), Some(name));
    }
    Some(table)
}

/// `<seats> ::= <seat> "vs" <seat> | <seats> "vs" <seat>`. Only in lower case, since `Vs` is the jack of spades.
fn versus(players: Slice<'_>) -> Vec<Slice<'_>> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, word) in words(players.text).filter(|(_, word)| matches!(*word, "vs" | "vs." | "versus")) {
        parts.push(players.part(&players.text[start..at]).trim());
        start = at + word.len();
    }
    parts.push(players.part(&players.text[start..]).trim());
    parts
}

/// `<seat> ::= [ <label> ":" ] <cards>`
fn seat(text: Slice<'_>) -> Seat<'_> {
    match text.text.rfind(':').map(|colon| text.around(colon, 1)) {
        Some((label, hand)) => Seat { label: Some(label).filter(|label| !label.is_empty()), cards: cards(hand) },
        None => Seat { label: None, cards: cards(text) },
    }
}

/// `Black: … White: …`, where each label starts after the `size` cards before it.
fn labelled_seats(players: Slice<'_>, size: usize) -> Option<Vec<Seat<'_>>> {
    let mut seats = Vec::new();
    let mut start = 0;
    let colons = || players.text.match_indices(':').map(|(at, _)| at);
    for (colon, next_colon) in colons().zip(colons().skip(1)) {
        let between = players.part(&players.text[colon + 1..next_colon]).trim();
        if starts_with_cards(between) {
            let mut rest = between.text;
            for _ in 0..size {
                let Ok((after, _)) = field(rest) else { break };
                let after = after.trim_start_matches(|c| is_space(c) || ",;-".contains(c));
                rest = if after.is_empty() { break } else { after };
            }
            let end = players.between(players.text, rest).len();
            seats.push(seat(players.part(&players.text[start..end]).trim()));
            start = end;
        }
    }
    if seats.is_empty() {
        return None;
    }
    seats.push(seat(players.part(&players.text[start..])));
    Some(seats)
}

/// Whether `text` starts with four cards, and so is meant as a hand whatever follows.
pub(crate) fn starts_as_hand(text: &str) -> bool {
    cards(Slice::new(text)).cards.iter().take_while(|card| card.face != Face::Unknown).count() >= HAND - 1
        && text.contains(' ')
}

fn starts_with_cards(text: Slice<'_>) -> bool {
    cards(text).cards.iter().take(HAND).filter(|card| card.face != Face::Unknown).count() >= 2
}

/// Each word with its offset.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split(is_space).map(move |word| (nom::Offset::offset(text, word), word))
}
