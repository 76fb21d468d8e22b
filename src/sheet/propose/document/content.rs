//! What one value of a document is, without going into its records.

use super::key::{DocumentKey, KeyTopic};
use crate::bowling::FRAMES;
use crate::sheet::cell::{self, is_likely_score, is_small};
use crate::sheet::entry::GameKind;
use crate::sheet::line::{self, looks_like_entry};
use crate::sheet::options::Options;
use crate::sheet::read::{FrameRecords, ITEM_SAMPLE, card, is_one_entry, items};
use crate::syntax::data::{DataKind, DataNode};
use crate::syntax::{Slice, number};

/// What a value of a document holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ValueContent {
    /// A number, or a text that is not an entry.
    Plain,
    /// One entry: a text, or a list of single balls or cards.
    Entry,
    /// One game, as a list of records.
    Frames,
    Entries,
    /// A list of scores, or of such lists.
    Scores,
    Record,
    Records,
    OtherList,
}

impl ValueContent {
    pub(super) fn of(value: DataNode<'_>, key: DocumentKey, options: &Options) -> Self {
        // Under any other key, a text that only resembles marks is an id or a file's name.
        let may_be_damaged = key.is_entry() || matches!(key.topic, KeyTopic::Name | KeyTopic::Games);
        match value.kind {
            DataKind::Record => Self::Record,
            DataKind::List => Self::of_list(value, key, options),
            DataKind::Quoted if !are_words(options) && is_entry(&value.content(), may_be_damaged, options) => {
                Self::Entry
            }
            DataKind::Quoted | DataKind::Bare => Self::Plain,
        }
    }

    fn of_list(list: DataNode<'_>, key: DocumentKey, options: &Options) -> Self {
        let items = sample(list);
        let is_record = |item: &DataNode<'_>| item.kind == DataKind::Record && card(*item).is_none();
        let is_item = |item: &DataNode<'_>| match item.kind {
            DataKind::List => is_one_entry(*item),
            _ => is_entry(&item.content(), true, options),
        };
        if items.iter().any(|item| is_record(item) || sample(*item).iter().any(is_record)) {
            let may_be_frames = key.is_entry() || (items.len() == FRAMES && key.topic != KeyTopic::Known);
            if may_be_frames && FrameRecords::of(list).is_some() { Self::Frames } else { Self::Records }
        } else if are_words(options) && !items.is_empty() {
            Self::Entries
        } else if !key.is_entry() && are_scores(&items, key, options) {
            Self::Scores
        } else if is_one_entry(list) {
            // Short names and small numbers could be read as cards and balls, so they must make a whole entry.
            let is_about_else = key.topic == KeyTopic::Known || key.topic.sums_up();
            let is_entry = key.is_entry() || (!is_about_else && is_entry(&joined(&items), false, options));
            if is_entry { Self::Entry } else { Self::OtherList }
        } else if items.iter().any(is_item) {
            Self::Entries
        } else {
            Self::OtherList
        }
    }
}

pub(super) fn are_words(options: &Options) -> bool {
    options.game.map_or(options.table.is_some(), |game| game == GameKind::Words)
}

/// Whether a text is a likely score, or one with a digit too many.
pub(super) fn is_large(text: &str) -> bool {
    text.len() <= 4 && number(text).is_some_and(|number| !is_small(number))
}

fn is_entry(text: &str, may_be_damaged: bool, options: &Options) -> bool {
    let is_complete = |game| {
        // Five numbers could be lanes and not cards, so a hand needs a letter.
        (game == GameKind::Bowling || text.contains(char::is_alphabetic))
            && matches!(line::text_line(Slice::new(text), game, options), line::LineContent::Entry(own) if own.judged.is_complete)
    };
    let is_damaged = || may_be_damaged && text.len() >= cell::SHORTEST_ENTRY && looks_like_entry(text);
    text.len() >= 5
        && !cell::is_date(text)
        && (is_damaged() || [GameKind::Bowling, GameKind::Poker].into_iter().any(is_complete))
}

/// Whether a list holds scores. Small numbers are balls, and numbers that make a legal game are its frames, unless the
/// key says that they are games.
fn are_scores(items: &[DataNode<'_>], key: DocumentKey, options: &Options) -> bool {
    if items.iter().all(|item| item.kind == DataKind::List) {
        let is_row = |row: &&DataNode<'_>| !row.text.contains('"') && are_scores(&sample(**row), key, options);
        return 2 * items.iter().filter(is_row).count() > items.len();
    }
    let says_games = key.topic == KeyTopic::Games;
    let is_score = |text: &str| if says_games { is_large(text) } else { is_likely_score(text, options.rules) };
    let scores = items.iter().filter(|item| is_score(&item.content())).count();
    let filled = items.iter().filter(|item| !item.content().is_empty()).count();
    let is_game = || line::fit(Slice::new(&joined(items)), GameKind::Bowling, options).is_whole();
    scores > 0 && (2 * scores >= filled || (says_games && filled < FRAMES / 2)) && (says_games || !is_game())
}

fn sample(list: DataNode<'_>) -> Vec<DataNode<'_>> {
    items(list).take(if list.kind == DataKind::List { ITEM_SAMPLE } else { 0 }).collect()
}

fn joined(values: &[DataNode<'_>]) -> String {
    let text = |value: &DataNode<'_>| match value.is_scalar() {
        true => value.content().into(),
        false => card(*value).unwrap_or_else(|| joined(&sample(*value))),
    };
    values.iter().map(text).collect::<Vec<_>>().join(" ")
}
