//! `x.field` and `x[i]`.

use super::error::{ScriptError, WantedType};
use super::hint::FieldHint;
use super::number::Number;
use super::operators::{Applied, Operand, boxed, wrong_type};
use super::show::brief;
use super::value::Value;
use super::vocabulary::Vocabulary;
use super::{builtins, foreign_names};
use crate::bowling::Frame;
use crate::diagnostic::{Limit, closest};
use crate::poker::Card;
use crate::sheet::{Entry, Scored, UniqueKeys};
use crate::syntax::{Span, number};

/// Every field of every kind of entry, and that of a table.
pub(crate) const FIELDS: [&str; 30] = [
    "score",
    "label",
    "line",
    "claim",
    "file",
    "worksheet",
    "date",
    "week",
    "team",
    "fields",
    "frames",
    "scorecard",
    "balls",
    "strikes",
    "spares",
    "opens",
    "splits",
    "fouls",
    "category",
    "description",
    "rank",
    "cards",
    "hole",
    "board",
    "hands",
    "winners",
    "reason",
    "text",
    "tiles",
    "counts",
];

pub(super) fn field(value: &Value, name: &str, span: Span) -> Applied {
    let found = match value {
        Value::Entry(entry) => entry_field(entry, name),
        Value::Table(table) if name == "counts" => {
            Some(Value::record(table.counts().map(|(tile, count)| (tile, Value::whole(count)))))
        }
        _ => key(value, name).map(Ok),
    };
    found.ok_or_else(|| boxed(unknown_field(value, name, span)))?.map_err(|limit| boxed(limit.at(span)))
}

/// What a record or a table has under `name`. A missing key is `none`.
pub(super) fn key(value: &Value, name: &str) -> Option<Value> {
    match value {
        Value::Record(fields) => Some(fields.get(name).cloned().unwrap_or_default()),
        Value::Table(table) => Some(table.get(name).map(Value::whole).unwrap_or_default()),
        _ => None,
    }
}

fn entry_field(entry: &Entry, name: &str) -> Option<Result<Value, Limit>> {
    let cards = |cards: &[Card]| Value::collect(cards.iter().map(|card| Value::text(card.to_string())));
    Some(match (name, entry.scored()) {
        ("score", _) => Ok(Value::whole(entry.score())),
        ("label", _) => entry.label().map_or(Ok(Value::None), Value::text),
        ("line", _) => Ok(Value::whole(entry.line())),
        ("claim", _) => entry.claim().map_or(Ok(Value::None), number_or_text),
        ("file", _) => entry.file().map_or(Ok(Value::None), |file| Value::text(&file.name)),
        ("worksheet", _) => entry.worksheet().map_or(Ok(Value::None), Value::text),
        ("date", _) => entry.date().map_or(Ok(Value::None), Value::text),
        ("week", _) => entry.week().map_or(Ok(Value::None), number_or_text),
        ("team", _) => entry.team().map_or(Ok(Value::None), Value::text),
        ("fields", _) => columns(entry),
        ("scorecard", Scored::Game(game)) => Value::collect(game.scorecard().iter().map(frame)),
        ("frames", Scored::Game(game)) => numbers(&game.frames()),
        ("balls", Scored::Game(game)) => numbers(&game.balls()),
        ("strikes", Scored::Game(game)) => Ok(Value::whole(game.counts().strikes)),
        ("spares", Scored::Game(game)) => Ok(Value::whole(game.counts().spares)),
        ("opens", Scored::Game(game)) => Ok(Value::whole(game.counts().opens)),
        ("splits", Scored::Game(game)) => Ok(Value::whole(game.counts().splits)),
        ("fouls", Scored::Game(game)) => Ok(Value::whole(game.counts().fouls)),
        // An unverified score has no marks, so its counts are unknown, which is not the same as 0.
        (
            "scorecard" | "frames" | "balls" | "strikes" | "spares" | "opens" | "splits" | "fouls",
            Scored::Unverified(_),
        ) => Ok(Value::None),
        ("category", Scored::Hand(hand)) => Value::named(hand.category().id(), Vocabulary::Category),
        ("rank", Scored::Hand(hand)) => Ok(Value::whole(hand.category() as u8 + 1)),
        ("hole", Scored::Hand(hand)) => cards(hand.hole()),
        ("board", Scored::Showdown(showdown)) => cards(showdown.board()),
        ("description", Scored::Hand(hand)) => Value::text(hand.name()),
        ("cards", Scored::Hand(hand)) => cards(hand.played()),
        ("hands", Scored::Showdown(showdown)) => {
            Value::collect((0..showdown.hands().len()).map(|index| seat(entry, index)))
        }
        ("winners", Scored::Showdown(showdown)) => {
            Value::collect(showdown.winners().into_iter().map(|index| seat(entry, index)))
        }
        ("reason", Scored::Showdown(showdown)) => Value::text(showdown.reason()),
        ("text", _) => Value::text(entry.text()),
        ("tiles", Scored::Word(word)) => Value::collect(word.tiles().map(|(tile, _)| Value::text(tile))),
        _ => return None,
    })
}

fn numbers(numbers: &[u32]) -> Result<Value, Limit> {
    Value::list(numbers.iter().copied().map(Value::whole).collect())
}

fn frame(frame: &Frame) -> Result<Value, Limit> {
    Value::record([
        ("number", Value::whole(frame.number())),
        ("marks", Value::text(frame.marks())?),
        ("balls", numbers(frame.balls())?),
        ("kind", Value::named(frame.kind().name(), Vocabulary::FrameKind)?),
        ("split", Value::Bool(frame.is_split())),
        ("score", Value::whole(frame.score())),
        ("total", Value::whole(frame.total())),
    ])
}

/// A repeated header is numbered as in `rows`: `Pins_2`.
fn columns(entry: &Entry) -> Result<Value, Limit> {
    let mut keys = UniqueKeys::new(entry.fields().map(|(header, _)| header));
    let column = |(header, text)| Ok((keys.for_header(header), Value::text(text)?));
    Value::row(entry.fields().map(column).collect::<Result<Vec<_>, Limit>>()?, entry.file())
}

/// A number, as a sheet or a script writes one, or else the text.
fn number_or_text(written: &str) -> Result<Value, Limit> {
    let exact = || Number::parse(written)?.ok().map(Value::Number);
    number(written).map(Value::whole).or_else(exact).map_or_else(|| Value::text(written), Ok)
}

/// One hand of a showdown, with its own label.
fn seat(entry: &Entry, index: usize) -> Result<Value, Limit> {
    let Scored::Showdown(showdown) = entry.scored() else { return Ok(Value::None) };
    Value::entry(entry.seat(showdown.hands()[index], showdown.label(index)))
}

/// The fields that `value` has, if it is an entry.
pub(super) fn of(value: &Value) -> Vec<&'static str> {
    FIELDS
        .into_iter()
        .filter(|field| matches!(value, Value::Entry(entry) if entry_field(entry, field).is_some()))
        .collect()
}

fn unknown_field(value: &Value, name: &str, span: Span) -> ScriptError {
    let own = of(value);
    let hint = match (closest(name, own.iter().copied()), value) {
        (Some(field), _) => FieldHint::Closest(field),
        (_, Value::Entry(entry)) if entry.fields().any(|(column, _)| column == name) => {
            FieldHint::Column(name.to_owned())
        }
        _ if builtins::find(name).is_some() => FieldHint::Function(name.to_owned()),
        (_, Value::Entry(_)) => FieldHint::Fields(own),
        _ if let Some(habit) = foreign_names::find(name) => FieldHint::ForeignName(habit.advice),
        (_, Value::List(_)) => FieldHint::Map(name.to_owned()),
        _ => FieldHint::NoFields,
    };
    ScriptError::UnknownField { kind: value.kind(), name: name.to_owned(), hint, span }
}

pub(super) fn index((value, value_span): Operand<'_>, (index, span): Operand<'_>) -> Applied {
    let position = || if let Value::Number(number) = index { number.whole() } else { None };
    let position = || position().ok_or_else(|| boxed(wrong_type("an index", WantedType::WholeNumber, index, span)));
    let outside =
        |length, noun| boxed(ScriptError::Index { index: brief(index), kind: value.kind(), length, noun, span });
    match (value, index) {
        (Value::List(items), _) => usize::try_from(position()?)
            .ok()
            .and_then(|at| items.get(at))
            .cloned()
            .ok_or_else(|| outside(items.len(), "item")),
        (Value::Text(text), _) => {
            let found = usize::try_from(position()?).ok().and_then(|at| text.chars().nth(at));
            Value::text(found.ok_or_else(|| outside(text.chars().count(), "character"))?.to_string())
                .map_err(|limit| boxed(limit.at(span)))
        }
        (Value::Record(_) | Value::Table(_), Value::Text(name)) => Ok(key(value, name).unwrap_or_default()),
        (Value::Record(_) | Value::Table(_), _) => Err(boxed(wrong_type("a key", WantedType::Text, index, span))),
        _ => Err(boxed(wrong_type("indexing", WantedType::Collection, value, value_span))),
    }
}
