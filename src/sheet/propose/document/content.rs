//! What a value holds.

use super::key::{Key, Keys, Topic};
use crate::bowling::FRAMES;
use crate::poker;
use crate::sheet::cell::{self, Meaning, is_date, is_likely_score, is_small, resembles_entry};
use crate::sheet::entry::GameKind;
use crate::sheet::line::{self, looks_like_entry};
use crate::sheet::options::Options;
use crate::sheet::read::{Frames, are_running_totals, is_one_entry, items};
use crate::syntax::data::{Kind, Node};
use crate::syntax::{Slice, number};

/// How many items of a list are looked at to tell what it holds.
const ITEM_SAMPLE: usize = 100;
/// How far down a value is looked into. What lies deeper is taken for data, and seen when its turn comes.
const LOOK_AHEAD: usize = 4;
/// A hand has this many cards, and a game more balls.
const FEWEST_PARTS: usize = 5;
/// A score with a digit typed twice has this many.
const LONGEST_SLIP: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Scalar,
    /// One entry: a text, or a list of single balls or cards.
    Entry,
    /// A list of what may be balls or cards, or may be lanes or initials.
    Fragment,
    Entries,
    /// A list of scores, or of such lists.
    Scores,
    /// One game, as a list of records.
    Frames,
    /// A record of nothing but scores, under names or dates.
    ScoresByKey,
    Record,
    Records,
    EmptyList,
    OtherList,
}

/// How surely a value holds data, from not at all.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    Nothing,
    /// A list of something else.
    List,
    /// A list of records, under keys that say nothing.
    Table,
    /// Numbers that could be scores, under keys that do not say so.
    Figures,
    Scores,
    Marks,
}

#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    /// The key as it is written.
    pub(super) name: Node<'a>,
    pub(super) key: Key,
    pub(super) value: Node<'a>,
    pub(super) content: Content,
    pub(super) weight: Weight,
}

impl Member<'_> {
    /// Names are, and a program's own keys seldom.
    pub(super) fn is_capitalised(&self) -> bool {
        self.name.written().starts_with(char::is_uppercase)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Examiner<'e> {
    pub(super) options: &'e Options,
    pub(super) keys: &'e Keys,
}

impl Examiner<'_> {
    pub(super) fn members<'a>(self, record: Node<'a>) -> Vec<Member<'a>> {
        let mut members: Vec<_> = self.weighed(record, LOOK_AHEAD).collect();
        // Beside lists of games, a text that only resembles marks is an id or a file's name.
        let has_lists = members.iter().any(|own| {
            own.weight >= Weight::Scores && matches!(own.content, Content::Records | Content::Record | Content::Scores)
        });
        let is_unsure = |own: &&mut Member<'_>| {
            own.content == Content::Entry && own.value.is_scalar() && !own.key.is_entry() && !own.is_capitalised()
        };
        for member in
            members.iter_mut().filter(|own| has_lists && is_unsure(own) && !self.is_whole_entry(&own.value.content()))
        {
            (member.content, member.weight) = (Content::Scalar, Weight::Nothing);
        }
        members
    }

    pub(super) fn keyed<'a>(self, record: Node<'a>) -> impl Iterator<Item = (Node<'a>, Key, Node<'a>)> {
        record.children().filter_map(move |(name, value)| Some((name?, self.keys.get(name?, self.options), value)))
    }

    /// Whether a record, or the first of a list of them, names somebody itself.
    pub(super) fn has_own_name(self, value: Node<'_>) -> bool {
        let record = if value.kind == Kind::List { sample(value).next().unwrap_or(value) } else { value };
        self.keyed(record).any(|(_, key, _)| key.meaning.is_name())
    }

    pub(super) fn are_words(self) -> bool {
        self.options.game.map_or(self.options.table.is_some(), |game| game == GameKind::Words)
    }

    fn weighed<'a>(self, record: Node<'a>, depth: usize) -> impl Iterator<Item = Member<'a>> {
        self.keyed(record).map(move |(name, key, value)| {
            let content = self.content(value, key);
            Member { name, key, value, content, weight: self.weight(value, key, content, depth) }
        })
    }

    fn weight(self, value: Node<'_>, key: Key, content: Content, depth: usize) -> Weight {
        match content {
            Content::Entry | Content::Entries | Content::Frames => Weight::Marks,
            Content::ScoresByKey => Weight::Scores,
            Content::Scores if matches!(key.topic, Topic::Known | Topic::Summary) => Weight::Figures,
            Content::Scores if are_running_totals(value) => Weight::Figures,
            Content::Scores => Weight::Scores,
            Content::Scalar => self.scalar_weight(&value.content(), key),
            Content::Fragment | Content::OtherList => Weight::List,
            Content::EmptyList => Weight::Nothing,
            Content::Record | Content::Records if depth == 0 => Weight::Scores,
            Content::Record => self.record_weight(value, depth - 1),
            Content::Records => {
                let of_item = |item: Node<'_>| match item.kind {
                    Kind::Record => self.record_weight(item, depth - 1),
                    _ => self.weight(item, Key::NONE, self.content(item, Key::NONE), depth - 1),
                };
                sample(value).map(of_item).fold(Weight::Table, Weight::max)
            }
        }
    }

    fn record_weight(self, record: Node<'_>, depth: usize) -> Weight {
        let mut frame_cells = 0;
        let mut weight = Weight::Nothing;
        for member in self.weighed(record, depth).take(ITEM_SAMPLE) {
            frame_cells +=
                usize::from(matches!(member.key.meaning, Meaning::Frame(_) | Meaning::Ball { .. } | Meaning::Roll(_)));
            weight = weight.max(member.weight);
        }
        if frame_cells >= FRAMES { Weight::Marks } else { weight }
    }

    fn scalar_weight(self, text: &str, key: Key) -> Weight {
        let is_large = is_large(text);
        let is_figure = text.starts_with(|c: char| c.is_ascii_digit());
        match key.meaning {
            // `"frames": 10` is a setting.
            Meaning::Entry(..) if number(text).is_some_and(is_small) => Weight::Nothing,
            Meaning::Entry(game, _) if game == GameKind::Words || resembles_entry(text) => Weight::Marks,
            Meaning::Letter | Meaning::Letters => Weight::Scores,
            Meaning::Score | Meaning::MayBeScore | Meaning::Game(_) | Meaning::NumberedScore(_) if is_figure => {
                Weight::Scores
            }
            Meaning::Total | Meaning::Series if is_large => Weight::Scores,
            _ if is_large && (key.topic != Topic::Known || key.meaning == Meaning::Points) => Weight::Figures,
            _ => Weight::Nothing,
        }
    }

    pub(super) fn content(self, value: Node<'_>, key: Key) -> Content {
        match value.kind {
            Kind::Quoted if key.meaning.is_name() && !self.is_whole_entry(&value.content()) => Content::Scalar,
            Kind::Quoted if !self.are_words() && is_entry_text(&value.content()) => Content::Entry,
            Kind::Quoted | Kind::Bare => Content::Scalar,
            Kind::Record if self.are_scores_by_key(value, key) => Content::ScoresByKey,
            Kind::Record => Content::Record,
            Kind::List => self.list_content(value, key),
        }
    }

    fn list_content(self, list: Node<'_>, key: Key) -> Content {
        let items: Vec<_> = sample(list).collect();
        let is_record = |item: Node<'_>| item.kind == Kind::Record;
        let is_entry = |item: &Node<'_>| match item.kind {
            Kind::List => is_one_entry(*item),
            _ => is_entry_text(&item.content()),
        };
        if items.is_empty() {
            Content::EmptyList
        } else if items.iter().any(|&item| is_record(item) || sample(item).any(is_record)) {
            let may_be_frames = key.is_entry() || (items.len() == FRAMES && key.topic != Topic::Known);
            if may_be_frames && Frames::of(list).is_some() { Content::Frames } else { Content::Records }
        } else if self.are_words() {
            Content::Entries
        } else if !key.is_entry() && self.are_scores(&items, key) {
            Content::Scores
        } else if is_one_entry(list) {
            self.content_of_parts(&items, key)
        } else if items.iter().any(is_entry) {
            Content::Entries
        } else {
            Content::OtherList
        }
    }

    /// Short names and small numbers are parts too, so it takes more to make an entry.
    fn content_of_parts(self, items: &[Node<'_>], key: Key) -> Content {
        let text = joined(items);
        let has_marks = items.len() >= FEWEST_PARTS && text.contains(|c: char| c != ' ' && !c.is_ascii_digit());
        let is_about_else = matches!(key.topic, Topic::Known | Topic::Summary | Topic::Teams);
        if key.is_entry() || (has_marks && is_entry_text(&text) && !text.contains('.')) {
            Content::Entry
        } else if is_about_else || !resembles_entry(&text) {
            Content::OtherList
        } else if self.is_whole_game(&text) {
            Content::Entry
        } else {
            Content::Fragment
        }
    }

    fn is_whole_entry(self, text: &str) -> bool {
        let is_complete = |game| line::fit(Slice::new(text), game, self.options).is_complete;
        is_entry_text(text) && [GameKind::Bowling, GameKind::Poker].into_iter().any(is_complete)
    }

    fn is_whole_game(self, text: &str) -> bool {
        line::fit(Slice::new(text), GameKind::Bowling, self.options).is_whole()
    }

    /// Balls are small, and ten numbers that make a legal game are its frames, unless their key says otherwise.
    fn are_scores(self, items: &[Node<'_>], key: Key) -> bool {
        if items.iter().all(|item| item.kind == Kind::List) {
            let rows: Vec<Vec<_>> = items.iter().map(|&item| sample(item).collect()).collect();
            let is_figure = |item: &Node<'_>| item.is_scalar() && !item.content().contains(char::is_alphabetic);
            let is_row = |row: &Vec<Node<'_>>| row.iter().all(is_figure) && self.are_scores(row, key);
            return !rows.is_empty() && 2 * rows.iter().filter(|row| is_row(row)).count() > rows.len();
        }
        let filled = items.iter().filter(|item| !item.content().is_empty()).count();
        if key.topic == Topic::Games {
            let large = items.iter().filter(|item| is_large(&item.content())).count();
            return large > 0 && (2 * large >= filled || items.len() < FEWEST_PARTS);
        }
        let likely = items.iter().filter(|item| is_likely_score(&item.content(), self.options.rules)).count();
        likely > 0 && 2 * likely >= filled && !self.is_whole_game(&joined(items))
    }

    /// `"scores": {"Ana": 150, "Bo": 160}`, or `"Ana": {"2026-01-06": 150}`.
    fn are_scores_by_key(self, record: Node<'_>, key: Key) -> bool {
        let holds_names = matches!(key.topic, Topic::Games | Topic::Date | Topic::Week);
        let mut members = 0;
        let mut likely = 0;
        for (_, own, value) in self.keyed(record).take(ITEM_SAMPLE) {
            let is_label = own.topic == Topic::Date || (holds_names && own.topic == Topic::Name);
            let is_score = value.content().is_empty() || value.content().starts_with(|c: char| c.is_ascii_digit());
            if !is_label || !is_score || is_entry_text(&value.content()) {
                return false;
            }
            members += 1;
            likely += usize::from(is_likely_score(&value.content(), self.options.rules));
        }
        likely > 0 && 2 * likely >= members && key.topic != Topic::Summary
    }
}

fn sample(list: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    items(list).take(if list.kind == Kind::List { ITEM_SAMPLE } else { 0 })
}

fn joined(values: &[Node<'_>]) -> String {
    let text = |value: &Node<'_>| match value.kind {
        Kind::List => joined(&sample(*value).collect::<Vec<_>>()),
        _ => value.content().into_owned(),
    };
    values.iter().map(text).collect::<Vec<_>>().join(" ")
}

/// Whether a text is a likely score, or a slip for one.
fn is_large(text: &str) -> bool {
    text.len() <= LONGEST_SLIP && number(text).is_some_and(|number| !is_small(number))
}

fn is_entry_text(text: &str) -> bool {
    let is_whole_hand = || {
        poker::read(Slice::new(text), poker::PokerRules::default()).is_complete() && text.contains(char::is_alphabetic)
    };
    (text.len() >= cell::SHORTEST_ENTRY && looks_like_entry(text) && !is_date(text))
        || (text.len() >= 5 && is_whole_hand())
}

/// Whether a text could be what is left of an entry, as `XXXXXXXX` could, and is no number, time or date.
pub(super) fn is_damaged_entry(text: &str) -> bool {
    let is_figure = text.chars().all(|c| c.is_ascii_digit() || ".:".contains(c));
    !is_figure && !is_date(text) && looks_like_entry(text)
}
