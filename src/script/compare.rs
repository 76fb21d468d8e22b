//! Equality, order and hashing of values.

use std::cmp::Ordering;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use super::value::Value;
use crate::bowling::Game;
use crate::diagnostic::Limit;
use crate::poker::{Card, Hand};
use crate::sheet::{Entry, Scored};

/// Why two values have no order.
pub(super) enum Unordered {
    Types(&'static str, &'static str),
    Limit(Limit),
}

/// Counts steps, because two small values can stand for trees too large to walk.
#[derive(Default)]
pub(super) struct Comparer {
    steps: usize,
    entries: Entries,
}

/// When two entries are equal.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Entries {
    /// Games and words when their scores are, and hands when they would tie.
    #[default]
    ByValue,
    /// When they have the same label, and the same balls, cards or tiles.
    ByContent,
    /// Like `ByContent`, but an entry on the right with no label matches any label,
    /// and a number matches an equal score.
    ForSearch,
}

/// What was played, without the order of cards.
#[derive(PartialEq, Hash)]
enum EntryContent<'a> {
    Game(&'a Game),
    /// The cards of each player and of any board, or the cards that a hand plays and holds.
    Cards(Vec<Vec<Card>>),
    Word(String),
    Score(u64),
}

impl<'a> EntryContent<'a> {
    fn of(entry: &'a Entry) -> Self {
        let sorted = |cards: &[Card]| {
            let mut cards = cards.to_vec();
            cards.sort_by_key(|card| (card.rank(), card.suit().map(|suit| suit as u8)));
            cards
        };
        match entry.scored() {
            Scored::Game(game) => Self::Game(game),
            Scored::Hand(hand) => Self::Cards(vec![sorted(hand.played()), sorted(hand.hole())]),
            Scored::Showdown(showdown) => {
                Self::Cards(showdown.hands().iter().map(Hand::hole).chain([showdown.board()]).map(sorted).collect())
            }
            Scored::Word(word) => Self::Word(word.to_string()),
            Scored::Unverified(score) => Self::Score(*score),
        }
    }
}

pub(super) fn as_hand(value: &Value) -> Option<&Hand> {
    let Value::Entry(entry) = value else { return None };
    if let Scored::Hand(hand) = entry.scored() { Some(hand) } else { None }
}

impl Comparer {
    pub(super) fn new(entries: Entries) -> Self {
        Self { steps: 0, entries }
    }

    fn step(&mut self, steps: usize) -> Result<(), Limit> {
        self.steps += steps;
        Limit::Comparison.check(self.steps)
    }

    /// Values of different types are unequal, except that a table equals the record with its entries.
    pub(super) fn equal(&mut self, a: &Value, b: &Value) -> Result<bool, Limit> {
        self.step(1)?;
        Ok(match (a, b) {
            (Value::None, Value::None) => true,
            (Value::List(a), Value::List(b)) => {
                Rc::ptr_eq(a, b) || (a.len() == b.len() && self.all_equal(a.iter().zip(b.iter().map(Some)))?)
            }
            (Value::Record(a), Value::Record(b)) => {
                Rc::ptr_eq(a, b)
                    || (a.len() == b.len() && self.all_equal(a.iter().map(|(key, value)| (value, b.get(key))))?)
            }
            (Value::Table(a), Value::Table(b)) => a == b,
            (Value::Table(table), Value::Record(record)) | (Value::Record(record), Value::Table(table)) => {
                let is_in_record = |(tile, points): (&str, u32)| matches!(record.get(tile), Some(Value::Number(number)) if *number == u64::from(points).into());
                table.iter().len() == record.len() && table.iter().all(is_in_record)
            }
            (Value::Function(a), Value::Function(b)) => Rc::ptr_eq(a, b),
            (Value::Builtin(a), Value::Builtin(b)) => a.name() == b.name(),
            (Value::Entry(a), Value::Entry(b)) if Rc::ptr_eq(a, b) => true,
            (Value::Entry(a), Value::Entry(b)) if self.entries != Entries::ByValue => {
                let fits_any_label = self.entries == Entries::ForSearch && b.label().is_none();
                (fits_any_label || a.label() == b.label()) && EntryContent::of(a) == EntryContent::of(b)
            }
            (Value::Entry(_), _) | (_, Value::Entry(_)) if self.entries == Entries::ByContent => false,
            _ => match self.order(a, b) {
                Ok(order) => order.is_eq(),
                Err(Unordered::Types(..)) => false,
                Err(Unordered::Limit(limit)) => return Err(limit),
            },
        })
    }

    fn all_equal<'a>(&mut self, pairs: impl Iterator<Item = (&'a Value, Option<&'a Value>)>) -> Result<bool, Limit> {
        for (a, b) in pairs {
            if !b.map_or(Ok(false), |b| self.equal(a, b))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Hands are ordered by strength, games and words by score, and lists item by item.
    pub(super) fn order(&mut self, a: &Value, b: &Value) -> Result<Ordering, Unordered> {
        match (a, b) {
            (Value::Number(a), Value::Number(b)) => Ok(a.cmp(b)),
            (Value::Bool(a), Value::Bool(b)) => Ok(a.cmp(b)),
            (Value::Text(a), Value::Text(b)) => {
                self.step(a.len().min(b.len()) / 256).map_err(Unordered::Limit)?;
                Ok(a.as_str().cmp(b.as_str()))
            }
            (Value::List(a), Value::List(b)) => {
                for (a, b) in a.iter().zip(b.iter()) {
                    self.step(1).map_err(Unordered::Limit)?;
                    match self.order(a, b)? {
                        Ordering::Equal => {}
                        decided => return Ok(decided),
                    }
                }
                Ok(a.len().cmp(&b.len()))
            }
            _ => {
                let by_strength = as_hand(a).zip(as_hand(b)).map(|(a, b)| a.cmp(b));
                let by_score = || a.as_score().zip(b.as_score()).map(|(a, b)| a.cmp(&b));
                by_strength.or_else(by_score).ok_or(Unordered::Types(a.kind(), b.kind()))
            }
        }
    }
}

/// A hash that values with the same content share. It looks only `depth` levels down.
pub(super) fn hash(value: &Value, depth: u8) -> u64 {
    let pair = |key: &str, value: &Value| hash_of((key, hash(value, depth - 1)));
    match value {
        Value::Bool(truth) => hash_of(truth),
        Value::Number(number) => hash_of(number),
        Value::Text(text) => hash_of(text.as_str()),
        Value::Entry(entry) => hash_of((entry.label(), EntryContent::of(entry))),
        Value::List(items) if depth > 0 => {
            items.iter().take(32).fold(0, |so_far, item| hash_of((so_far, hash(item, depth - 1))))
        }
        Value::Record(fields) if depth > 0 => fields.iter().fold(0, |all, (key, value)| all ^ pair(key, value)),
        Value::Table(table) if depth > 0 => {
            table.iter().fold(0, |all, (tile, points)| all ^ pair(tile, &Value::whole(points)))
        }
        _ => 0,
    }
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
