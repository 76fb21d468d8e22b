//! The values that a program gives to its scripts.

use super::Answer;
use super::number::Number;
use super::value::Value;
use crate::bowling::Game;
use crate::diagnostic::Limit;
use crate::letters::{Table, Word};
use crate::poker::{Hand, Showdown};
use crate::sheet::{Entry, GameKind, Scored};

/// A value for [`Interpreter::bind`](crate::Interpreter::bind).
///
/// It is made from a number, a text, a truth value, any of kata's values, or a `Vec` or an `Option` of those. A
/// number that is not finite, or has more than 36 digits, becomes `none`.
#[derive(Clone, Debug)]
pub struct HostValue(pub(super) Result<Value, Limit>);

impl HostValue {
    /// A record. Of two fields with one key, the later is kept.
    pub fn record<K: AsRef<str>>(fields: impl IntoIterator<Item = (K, Self)>) -> Self {
        let add = |record: Value, (key, value): (K, Self)| record.joined(&Value::record([(key.as_ref(), value.0?)])?);
        Self(Value::record::<&str>([]).and_then(|empty| fields.into_iter().try_fold(empty, add)))
    }
}

fn entry(game: GameKind, scored: Scored) -> Result<Value, Limit> {
    Value::entry(Entry::new(1, game, scored))
}

/// Converts through decimal digits, so that `0.9` is exactly nine tenths.
fn number(number: impl ToString) -> Result<Value, Limit> {
    Ok(Number::parse(&number.to_string()).and_then(Result::ok).map(Value::Number).unwrap_or_default())
}

macro_rules! from {
    ($($($name:ty),* => $convert:expr;)*) => {$($(
        impl From<$name> for HostValue {
            fn from(value: $name) -> Self {
                Self($convert(value))
            }
        }
    )*)*};
}

from! {
    i32, i64, u32, u64, usize, f64 => number;
    &str, String => Value::text;
    bool => |truth| Ok(Value::Bool(truth));
    Game => |game| entry(GameKind::Bowling, Scored::Game(game));
    Hand => |hand| entry(GameKind::Poker, Scored::Hand(hand));
    Showdown => |showdown| entry(GameKind::Poker, Scored::Showdown(showdown));
    Word => |word| entry(GameKind::Words, Scored::Word(word));
    Entry => Value::entry;
    Table => |table: Table| Ok(Value::Table(table.into()));
    Answer => |answer: Answer| Ok(answer.0);
}

impl<T: Into<Self>> From<Vec<T>> for HostValue {
    fn from(items: Vec<T>) -> Self {
        Self(Value::collect(items.into_iter().map(|item| item.into().0)))
    }
}

impl<T: Into<Self>> From<Option<T>> for HostValue {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self(Ok(Value::None)), Into::into)
    }
}
