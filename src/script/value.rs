//! Values are immutable, so copies share their contents. Every constructor checks the limits.

use std::cell::Cell;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use compact_str::CompactString;
use indexmap::IndexMap;

use super::builtin::Builtin;
use super::number::Number;
use super::routine::Routine;
use super::vocabulary::Vocabulary;
use crate::diagnostic::Limit;
use crate::letters::Table;
use crate::sheet::{Entry, LoadedFile, Scored};

#[derive(Clone, Debug, Default)]
pub(super) enum Value {
    #[default]
    None,
    Bool(bool),
    Number(Number),
    Text(Rc<Held<CompactString>>),
    List(Rc<Held<Vec<Value>>>),
    Record(Rc<Held<RecordValue>>),
    Function(Rc<Held<Closure>>),
    Builtin(&'static Builtin),
    /// A game, a hand, a showdown, a word or an unverified score.
    Entry(Rc<Held<Entry>>),
    Table(Arc<Table>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct RecordValue {
    /// In the order written.
    pairs: IndexMap<CompactString, Value>,
    /// The file whose columns they are, if they are a row of one.
    pub(super) file: Option<Arc<LoadedFile>>,
}

/// The memory that one key of a record takes, with its value, its hash and its place in the index.
fn bytes_for_key(key: &str) -> usize {
    key.len() + size_of::<(CompactString, Value, u64, usize)>()
}

impl Deref for RecordValue {
    type Target = IndexMap<CompactString, Value>;

    fn deref(&self) -> &Self::Target {
        &self.pairs
    }
}

#[derive(Debug)]
pub(super) struct Closure {
    pub(super) function: Rc<Routine<Value>>,
    pub(super) captured: Vec<Value>,
}

thread_local! {
    /// The bytes that this thread's values hold.
    static HELD: Cell<usize> = const { Cell::new(0) };
}

/// The contents of a value, counted towards the memory limit for as long as they live.
#[derive(Debug)]
pub(super) struct Held<T> {
    contents: T,
    bytes: u32,
    /// Bounded, so that printing, comparing and dropping may recurse.
    depth: u8,
    /// Set for a text that is one of a fixed set of names, such as a hand's category.
    pub(super) vocabulary: Option<Vocabulary>,
}

impl<T> Held<T> {
    /// The size of this struct, plus the two counts of its `Rc`.
    const OWN_BYTES: usize = size_of::<Self>() + 2 * size_of::<usize>();

    fn heap(&self) -> usize {
        self.bytes as usize - Self::OWN_BYTES
    }

    fn new(contents: T, heap: usize, depth: usize) -> Result<Rc<Self>, Limit> {
        let bytes = heap + Self::OWN_BYTES;
        Limit::Nesting.check(depth)?;
        Limit::Memory.check(HELD.get() + bytes)?;
        HELD.set(HELD.get() + bytes);
        Ok(Rc::new(Self { contents, bytes: bytes as u32, depth: depth as u8, vocabulary: None }))
    }
}

impl<T: Default> Held<T> {
    /// Takes the contents, to add to them, if nothing else holds them. Otherwise makes a `copy`.
    fn into_own(mut self: Rc<Self>, copy: impl FnOnce(&T) -> T) -> T {
        match Rc::get_mut(&mut self) {
            Some(own) => std::mem::take(&mut own.contents),
            None => copy(&self.contents),
        }
    }
}

/// A copy with room for exactly `more` further items.
fn with_room<T: Clone>(items: &[T], more: usize) -> Vec<T> {
    let mut copy = Vec::with_capacity(items.len() + more);
    copy.extend_from_slice(items);
    copy
}

impl<T> Drop for Held<T> {
    fn drop(&mut self) {
        HELD.set(HELD.get() - self.bytes as usize);
    }
}

impl<T> Deref for Held<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.contents
    }
}

fn depth_around<'a>(values: impl Iterator<Item = &'a Value>) -> usize {
    1 + usize::from(values.map(Value::depth).max().unwrap_or(0))
}

impl Value {
    fn depth(&self) -> u8 {
        match self {
            Self::List(list) => list.depth,
            Self::Record(record) => record.depth,
            Self::Function(closure) => closure.depth,
            _ => 0,
        }
    }

    pub(super) fn text(text: impl Into<CompactString>) -> Result<Self, Limit> {
        let text = text.into();
        Limit::Text.check(text.len())?;
        let heap = if text.is_heap_allocated() { text.capacity() } else { 0 };
        Held::new(text, heap, 0).map(Self::Text)
    }

    /// One of the names of a `vocabulary`.
    pub(super) fn named(name: &str, vocabulary: Vocabulary) -> Result<Self, Limit> {
        let mut text = Held::new(name.into(), 0, 0)?;
        Rc::get_mut(&mut text).into_iter().for_each(|text| text.vocabulary = Some(vocabulary));
        Ok(Self::Text(text))
    }

    pub(super) fn list(items: Vec<Self>) -> Result<Self, Limit> {
        Limit::List.check(items.len())?;
        let (heap, depth) = (items.capacity() * size_of::<Self>(), depth_around(items.iter()));
        Held::new(items, heap, depth).map(Self::List)
    }

    /// A list of `items`, which stops at the limit however many there are.
    pub(super) fn collect(items: impl IntoIterator<Item = Result<Self, Limit>>) -> Result<Self, Limit> {
        Self::list(items.into_iter().take(Limit::List.most() + 1).collect::<Result<_, _>>()?)
    }

    pub(super) fn record<K: Into<CompactString>>(fields: impl IntoIterator<Item = (K, Self)>) -> Result<Self, Limit> {
        Self::row(fields, None)
    }

    /// A record of some columns of a `file`.
    pub(super) fn row<K: Into<CompactString>>(
        fields: impl IntoIterator<Item = (K, Self)>,
        file: Option<&Arc<LoadedFile>>,
    ) -> Result<Self, Limit> {
        let fields: IndexMap<CompactString, Self> =
            fields.into_iter().map(|(key, value)| (key.into(), value)).collect();
        let heap = fields.keys().map(|key| bytes_for_key(key)).sum();
        let depth = depth_around(fields.values());
        Held::new(RecordValue { pairs: fields, file: file.cloned() }, heap, depth).map(Self::Record)
    }

    pub(super) fn function(function: Rc<Routine<Value>>, captured: Vec<Self>) -> Result<Self, Limit> {
        let (heap, depth) = (size_of_val(&captured[..]), depth_around(captured.iter()));
        Held::new(Closure { function, captured }, heap, depth).map(Self::Function)
    }

    pub(super) fn entry(entry: Entry) -> Result<Self, Limit> {
        let tiles = if let Scored::Word(word) = entry.scored() { word.tiles().len() * 40 } else { 0 };
        let heap = entry.fields().map(|(_, value)| value.len() + 24).sum::<usize>()
            + entry.label().map_or(0, str::len)
            + tiles;
        Held::new(entry, heap, 0).map(Self::Entry)
    }

    pub(super) fn joins_with(&self, more: &Self) -> bool {
        matches!(
            (self, more),
            (Self::Text(_), Self::Text(_)) | (Self::List(_), Self::List(_)) | (Self::Record(_), Self::Record(_))
        )
    }

    /// Two texts, lists or records as one, where a later key replaces an earlier.
    pub(super) fn joined(self, more: &Self) -> Result<Self, Limit> {
        match (self, more) {
            (Self::Text(text), Self::Text(more)) => {
                let length = text.len() + more.len();
                Limit::Text.check(length)?;
                Self::text(text.into_own(|text| CompactString::with_capacity(length) + text.as_str()) + more.as_str())
            }
            (Self::List(items), Self::List(more)) => {
                Limit::List.check(items.len() + more.len())?;
                let depth = items.depth.max(more.depth);
                let mut items = items.into_own(|items| with_room(items, more.len()));
                items.extend_from_slice(more);
                let heap = items.capacity() * size_of::<Self>();
                Held::new(items, heap, depth.into()).map(Self::List)
            }
            (Self::Record(fields), Self::Record(more)) => {
                let (mut heap, mut depth) = (fields.heap(), usize::from(fields.depth.max(more.depth)));
                let mut pairs = fields.into_own(RecordValue::clone).pairs;
                let mut has_lost_depth = false;
                for (key, value) in more.iter() {
                    match pairs.insert(key.clone(), value.clone()) {
                        Some(old) => has_lost_depth |= old.depth() > value.depth(),
                        None => heap += bytes_for_key(key),
                    }
                }
                // Only then must every value be looked at, so adding one key takes constant time.
                if has_lost_depth {
                    depth = depth_around(pairs.values());
                }
                Held::new(RecordValue { pairs, file: None }, heap, depth).map(Self::Record)
            }
            (other, _) => Ok(other),
        }
    }

    /// The keys of a record or a table, each with its value.
    pub(super) fn pairs(&self) -> Option<Vec<(&str, Self)>> {
        match self {
            Self::Record(fields) => Some(fields.iter().map(|(key, value)| (key.as_str(), value.clone())).collect()),
            Self::Table(table) => Some(table.iter().map(|(tile, points)| (tile, Self::whole(points))).collect()),
            _ => None,
        }
    }

    /// A clone, with a fast path for the most common values.
    pub(super) fn copy(&self) -> Self {
        match self {
            &Self::Number(Number::Small(small)) => Self::Number(Number::Small(small)),
            Self::Function(closure) => Self::Function(closure.clone()),
            other => other.clone(),
        }
    }

    pub(super) fn whole(number: impl Into<u64>) -> Self {
        Self::Number(number.into().into())
    }

    pub(super) fn as_record(&self) -> Option<&RecordValue> {
        if let Self::Record(record) = self { Some(record) } else { None }
    }

    /// The value as a number: itself, or the score of a game or a word.
    pub(super) fn as_score(&self) -> Option<Number> {
        match self {
            Self::Number(number) => Some(number.clone()),
            Self::Entry(entry) if !matches!(entry.scored(), Scored::Hand(_) | Scored::Showdown(_)) => {
                Some(entry.score().into())
            }
            _ => None,
        }
    }

    /// Its type, for messages.
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::None => "`none`",
            Self::Bool(_) => "a truth value",
            Self::Number(_) => "a number",
            Self::Text(_) => "a text",
            Self::List(_) => "a list",
            Self::Record(_) => "a record",
            Self::Function(_) | Self::Builtin(_) => "a function",
            Self::Table(_) => "a table",
            Self::Entry(entry) => entry.scored().kind(),
        }
    }
}
