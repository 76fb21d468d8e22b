//! A game that is given as a list of records: one for each frame, or one for each ball.

use crate::bowling::{self, FRAMES};
use crate::sheet::cell::{KnownWord, Meaning, counted, is_small, meaning, words};
use crate::syntax::data::{DataKind, DataNode};
use crate::syntax::number;

/// A list with more records than this is not a game, even a damaged one.
const MOST_RECORDS: usize = 4 * FRAMES;

/// The balls and totals of one game, taken from a list of records.
pub(crate) struct FrameRecords<'a> {
    pub(crate) balls: Vec<Vec<DataNode<'a>>>,
    /// For each frame, the numbers that may be its running total, with their keys.
    totals: Vec<Vec<(DataNode<'a>, DataNode<'a>)>>,
}

impl<'a> FrameRecords<'a> {
    /// `None` unless most of the records of `list` have a few balls, and none has a name.
    pub(crate) fn of(list: DataNode<'a>) -> Option<Self> {
        let mut frames = Self { balls: Vec::new(), totals: Vec::new() };
        for (_, record) in list.children() {
            let members: Vec<_> = members(record).collect();
            let is_named = members.iter().any(|(key, _)| meaning(&key.content()).is_name());
            let balls = balls(&members);
            let is_short = balls.len() <= FRAMES && balls.iter().all(|ball| bowling::is_part(&ball.content()));
            let is_frame = record.kind == DataKind::Record && super::card(record).is_none();
            if !is_frame || is_named || !is_short || frames.balls.len() == MOST_RECORDS {
                return None;
            }
            frames.balls.push(balls);
            frames.totals.push(members.into_iter().filter(|&(key, value)| is_total(key, value)).collect());
        }
        // Drop the frames at the end that have not been bowled yet.
        while frames.balls.pop_if(|balls| balls.is_empty()).is_some() {}
        let bowled = frames.balls.iter().filter(|balls| !balls.is_empty()).count();
        (2 * bowled > frames.balls.len()).then_some(frames)
    }

    /// Whether each record is one ball, and so says nothing about frames.
    pub(crate) fn are_balls(&self) -> bool {
        self.balls.len() > FRAMES && self.balls.iter().all(|balls| balls.len() == 1)
    }

    /// Whether its records also have totals that cannot be checked.
    pub(crate) fn has_other_totals(&self) -> bool {
        self.totals.iter().any(|totals| !totals.is_empty()) && self.running_totals().is_none()
    }

    /// Each frame's running total with its key. `None` if the numbers are only what each frame adds.
    pub(crate) fn running_totals(&self) -> Option<Vec<Option<(DataNode<'a>, DataNode<'a>)>>> {
        let value = |&(_, total): &(DataNode<'_>, DataNode<'_>)| number(&total.content());
        let (key, _) = self.totals.iter().rev().find_map(|totals| totals.iter().max_by_key(|total| value(total)))?;
        let under_key =
            |totals: &Vec<_>| totals.iter().copied().find(|(own, _): &(DataNode<'_>, _)| own.text == key.text);
        let totals: Vec<_> = self.totals.iter().take(FRAMES).map(under_key).collect();
        let numbers: Vec<_> = totals.iter().flatten().filter_map(value).collect();
        (are_running(&numbers) && !self.are_balls()).then_some(totals)
    }
}

/// Whether a list has a number for each frame, and they rise from a number that one frame can score.
pub(crate) fn are_running_totals(list: DataNode<'_>) -> bool {
    let numbers: Vec<_> = list.children().take(FRAMES + 1).filter_map(|(_, total)| number(&total.content())).collect();
    numbers.len() == FRAMES && is_small(numbers[0]) && are_running(&numbers)
}

/// Whether numbers rise as running totals do, apart from a mistake or two.
fn are_running(numbers: &[u64]) -> bool {
    let climbing = numbers.windows(2).filter(|pair| pair[0] < pair[1]).count();
    let large = numbers.iter().filter(|&&number| !is_small(number)).count();
    climbing > 0 && (climbing + 2 >= numbers.len() || (large > 1 && 2 * climbing >= numbers.len()))
}

fn members(record: DataNode<'_>) -> impl Iterator<Item = (DataNode<'_>, DataNode<'_>)> {
    record.children().filter_map(|(key, value)| Some((key?, value)))
}

/// A frame's balls: under one key such as `rolls`, or each under its own key, or else under `pins`.
fn balls<'a>(members: &[(DataNode<'a>, DataNode<'a>)]) -> Vec<DataNode<'a>> {
    let under = |is_wanted: fn(&str) -> bool| members.iter().filter(move |(key, _)| is_wanted(&key.content()));
    let mut written: Vec<_> = under(is_list_of_balls).take(1).collect();
    if written.is_empty() {
        written.extend(under(is_ball));
        written.sort_by_key(|(key, _)| ball_order(&key.content()));
    }
    if written.is_empty() {
        written.extend(under(is_pins).take(1));
    }
    let items = |&(_, value): &(DataNode<'a>, DataNode<'a>)| match value.kind {
        DataKind::List => value.children().map(|(_, ball)| pins(ball)).collect(),
        _ => vec![pins(value)],
    };
    let is_bowled = |ball: &DataNode<'_>| !matches!(&*ball.content(), "" | "true" | "false");
    written.into_iter().flat_map(items).filter(is_bowled).collect()
}

/// A ball's pins. The ball may itself be a record, with a key such as `pins`.
fn pins(ball: DataNode<'_>) -> DataNode<'_> {
    members(ball).find(|(key, _)| is_pins(&key.content())).map_or(ball, |(_, pins)| pins)
}

fn is_list_of_balls(key: &str) -> bool {
    matches!(meaning(key), Meaning::Entry(..)) && !key.contains(|c: char| c.is_ascii_digit()) || key == "shots"
}

fn is_ball(key: &str) -> bool {
    let words = words(key);
    let is_ball_word = |word: &String| KnownWord::Ball.has(word) || counted(word).is_some();
    // `bonus` alone is the pins that later balls add, and `ball` alone is a ball's number.
    let is_lone = matches!(&words[..], [word] if counted(word).is_none());
    matches!(meaning(key), Meaning::Roll(_))
        || (!is_lone
            && words.iter().any(is_ball_word)
            && words.iter().all(|word| is_ball_word(word) || number(word).is_some()))
}

/// A sort key for a ball's key. It is needed because keys in alphabetical order have `bonusRoll` before `firstRoll`.
fn ball_order(key: &str) -> u64 {
    let place = |word: &String| counted(word).map(|place| place as u64).or_else(|| number(word));
    words(key).iter().find_map(place).unwrap_or(u64::MAX)
}

fn is_pins(key: &str) -> bool {
    matches!(&words(key)[..], [first, ..] if KnownWord::Pins.has(first))
}

fn is_total(key: DataNode<'_>, value: DataNode<'_>) -> bool {
    let is_total_word = |word: &String| KnownWord::Running.has(word) || KnownWord::Total.has(word);
    number(&value.content()).is_some() && words(&key.content()).iter().any(is_total_word)
}
