//! Values as text. A list with shared parts may print far larger than it is in memory, so every writer has a limit.

use std::fmt::{self, Write};

use super::parse::is_name;
use super::value::Value;
use crate::diagnostic::Limit;
use crate::sheet::Scored;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// As `print` shows it: a text without quotes, and an entry as its score.
    Plain,
    /// As it is shown inside a list.
    Quoted,
    /// For a failed `assert`: with the cards, the marks or the fraction.
    Detailed,
    Json,
}

/// A text that refuses to grow past a size.
pub(super) struct Bounded {
    pub(super) text: String,
    most: usize,
}

impl Write for Bounded {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let room = self.most - self.text.len();
        self.text.push_str(&more[..more.floor_char_boundary(room)]);
        if more.len() > room { Err(fmt::Error) } else { Ok(()) }
    }
}

impl Bounded {
    pub(super) fn new() -> Self {
        Self { text: String::new(), most: Limit::Text.most() }
    }

    pub(super) fn add(&mut self, value: &Value, style: Style) -> Result<(), Limit> {
        write(self, value, style).map_err(|_| Limit::Text)
    }
}

pub(super) fn shown(value: &Value, style: Style) -> Result<String, Limit> {
    let mut out = Bounded::new();
    out.add(value, style).map(|()| out.text)
}

/// The start of a value, for a message.
pub(super) fn brief(value: &Value) -> String {
    let mut out = Bounded { text: String::new(), most: 100 };
    if out.add(value, Style::Detailed).is_ok() { out.text } else { out.text + "…" }
}

fn write(out: &mut Bounded, value: &Value, style: Style) -> fmt::Result {
    let inner = if style == Style::Plain { Style::Quoted } else { style };
    match value {
        Value::None | Value::Function(_) | Value::Builtin(_) if style == Style::Json => out.write_str("null"),
        Value::None => out.write_str("none"),
        Value::Bool(truth) => write!(out, "{truth}"),
        Value::Number(number) if style == Style::Detailed => write!(out, "{number:#}"),
        Value::Number(number) => write!(out, "{number}"),
        Value::Text(text) if style == Style::Plain => out.write_str(text),
        Value::Text(text) => write_quoted(out, text),
        Value::List(items) => {
            out.write_char('[')?;
            for (index, item) in items.iter().enumerate() {
                out.write_str(if index > 0 { ", " } else { "" })?;
                write(out, item, inner)?;
            }
            out.write_char(']')
        }
        Value::Record(fields) => {
            out.write_char('{')?;
            for (index, (key, value)) in fields.iter().enumerate() {
                out.write_str(if index > 0 { ", " } else { "" })?;
                if style != Style::Json && is_name(key) { out.write_str(key) } else { write_quoted(out, key) }?;
                out.write_str(": ")?;
                write(out, value, inner)?;
            }
            out.write_char('}')
        }
        Value::Function(closure) => write!(out, "<function {}>", closure.function.signature),
        Value::Builtin(builtin) => write!(out, "<function {}>", builtin.signature),
        Value::Table(table) => write!(out, "{table}"),
        Value::Entry(entry) => match (entry.scored(), style) {
            (Scored::Showdown(showdown), Style::Plain) => write!(out, "{showdown}"),
            (Scored::Showdown(showdown), _) => write_quoted(out, &showdown.to_string()),
            (Scored::Game(game), Style::Detailed) => write!(out, "{} ({game})", entry.score()),
            (Scored::Hand(hand), Style::Detailed) => write!(out, "{hand} ({})", hand.name()),
            (Scored::Word(word), Style::Detailed) => write!(out, "{} ({word})", entry.score()),
            _ => write!(out, "{}", entry.score()),
        },
    }
}

fn write_quoted(out: &mut Bounded, text: &str) -> fmt::Result {
    // No more is escaped than could be shown.
    let text = &text[..text.floor_char_boundary(out.most)];
    out.write_str(&serde_json::to_string(text).map_err(|_| fmt::Error)?)
}
