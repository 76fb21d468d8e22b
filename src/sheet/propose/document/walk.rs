//! Goes through a document from the inside out. A record is a row, unless some of its members hold rows.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::content::{ValueContent, are_words, is_large};
use super::key::{DocumentKey, KeyTopic, stem};
use super::paths::{RowPaths, Weight};
use crate::bowling::FRAMES;
use crate::sheet::cell::{self, Meaning};
use crate::sheet::entry::GameKind;
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::formats::Document;
use crate::sheet::layout::Role;
use crate::sheet::line::looks_like_entry;
use crate::sheet::options::Options;
use crate::sheet::read::{FrameRecords, ITEM_SAMPLE, MOST_GAMES_IN_ROW, are_running_totals, is_one_entry, items};
use crate::syntax::data::{DataKind, DataNode};
use crate::syntax::{Slice, number};

const MARKS: Role = Role::Entry(GameKind::Bowling);

/// Searches a document for the paths that lead to rows.
struct PathSearch<'a, 'o> {
    text: Slice<'a>,
    options: &'o Options,
}

/// Where a value stands in the document.
#[derive(Clone, Copy)]
struct ValuePlace {
    /// The topic of the key that it is under.
    topic: KeyTopic,
    /// Whether it is itself an item of a list, or a line.
    is_item: bool,
    is_inside_list: bool,
    named: NamedSoFar,
}

/// What kind of name the keys and records around a value have already given.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NamedSoFar {
    Nobody,
    /// A bowler, a team or a league.
    Anybody,
    Bowler,
}

/// One key of a record and its value, with what was found inside the value.
struct RecordMember<'a> {
    name: DataNode<'a>,
    key: DocumentKey,
    value: DataNode<'a>,
    content: ValueContent,
    /// The paths that it adds if it is read.
    paths: RowPaths<'a>,
    is_read: bool,
}

pub(super) fn paths<'a>(document: &'a Document, options: &Options) -> RowPaths<'a> {
    let walk = PathSearch { text: document.text(), options };
    let is_item = document.is_line;
    let at = ValuePlace { topic: KeyTopic::Container, is_item, is_inside_list: is_item, named: NamedSoFar::Nobody };
    let mut all = RowPaths::default();
    for top in document.tops() {
        let paths = match (top.kind, ValueContent::of(top, DocumentKey::NONE, options)) {
            (DataKind::Record, _) => walk.record(top, at),
            (_, ValueContent::Scores) => RowPaths::of_value(Role::Score, Weight::Scores),
            (DataKind::List, _) if are_words(options) || !is_one_entry(top) => walk.list(top, at),
            _ => RowPaths::of_value(Role::Line, Weight::Marks),
        };
        all.add("", paths);
    }
    all
}

/// A hash that is the same for values with the same keys and the same kinds of value.
pub(super) fn shape(value: DataNode<'_>) -> u64 {
    let mut hasher = DefaultHasher::new();
    (value.kind as u8, value.is_scalar() && value.content().is_empty()).hash(&mut hasher);
    let is_flat = value.kind == DataKind::List && !value.text.contains('{');
    for (key, inner) in value.children().take(if is_flat { 1 } else { usize::MAX }) {
        (key.map(|key| key.text), shape(inner)).hash(&mut hasher);
    }
    hasher.finish()
}

impl<'a> PathSearch<'a, '_> {
    fn list(&self, list: DataNode<'a>, at: ValuePlace) -> RowPaths<'a> {
        let (mut all, mut shapes) = (RowPaths { weight: Weight::Table, ..RowPaths::default() }, HashSet::new());
        for (_, item) in items(list).enumerate().filter(|&(at, item)| at < ITEM_SAMPLE || shapes.insert(shape(item))) {
            let paths = match ValueContent::of(item, DocumentKey::NONE, self.options) {
                ValueContent::Record => self.record(item, ValuePlace { is_item: true, is_inside_list: true, ..at }),
                ValueContent::Records => self.list(item, at),
                ValueContent::Frames => RowPaths::of_value(MARKS, Weight::Marks),
                ValueContent::Entry | ValueContent::Entries => RowPaths::of_value(Role::Line, Weight::Marks),
                _ => RowPaths::of_value(Role::Line, Weight::Nothing),
            };
            all.add("", paths);
        }
        all
    }

    fn member(&self, name: DataNode<'a>, key: DocumentKey, value: DataNode<'a>, at: ValuePlace) -> RecordMember<'a> {
        // `"scores": {"Ana": 150}`, or `{"2026-01-06": 150}`.
        let is_one_score = cell::is_likely_score(&value.content(), self.options.rules)
            && (key.topic == KeyTopic::Date || (at.has_scores_by_name() && key.topic.may_be_name()));
        let content = if is_one_score { ValueContent::Scores } else { ValueContent::of(value, key, self.options) };
        let named = at.named.max(if key.topic == KeyTopic::Name { NamedSoFar::Anybody } else { NamedSoFar::Nobody });
        let inner = ValuePlace { topic: key.topic, is_item: false, named, ..at };
        let is_named = is_one_score || at.may_be_bowler(key) || (key.is_capitalised && key.topic.is_label());
        let are_games = || key.topic.says_games() || key.topic == KeyTopic::Container || is_named;
        let mut paths = match content {
            ValueContent::Record => self.record(value, inner),
            ValueContent::Records => self.list(value, inner),
            ValueContent::Frames => RowPaths::of_value(MARKS, Weight::Marks),
            ValueContent::Entry | ValueContent::Entries => RowPaths::of_value(Role::Line, Weight::Marks),
            ValueContent::Scores if are_games() && !are_running_totals(value) => {
                RowPaths::of_value(Role::Score, Weight::Scores)
            }
            ValueContent::Scores => RowPaths { weight: Weight::Figures, ..RowPaths::default() },
            ValueContent::Plain => RowPaths { weight: plain_weight(&value.content(), key), ..RowPaths::default() },
            ValueContent::OtherList => RowPaths::default(),
        };
        paths.has_scores |=
            paths.weight == Weight::Scores && (content == ValueContent::Scores || is_large(&value.content()));
        RecordMember { name, key, value, content, paths, is_read: false }
    }

    fn record(&self, record: DataNode<'a>, at: ValuePlace) -> RowPaths<'a> {
        let keyed = |(name, value): (Option<DataNode<'a>>, _)| {
            Some((name?, DocumentKey::of(&name?.content(), self.options), value))
        };
        let keyed: Vec<(_, _, DataNode<'a>)> = record.children().filter_map(keyed).collect();
        let is_name = |value: DataNode<'_>, key| {
            !value.text.contains('[') && ValueContent::of(value, key, self.options) != ValueContent::Entry
        };
        let names = keyed.iter().filter(|&&(_, key, value)| key.meaning.is_name() && is_name(value, key));
        let named = |(name, ..): &(DataNode<'_>, _, _)| match cell::is_vague_name(&name.content()) {
            true => NamedSoFar::Anybody,
            false => NamedSoFar::Bowler,
        };
        let own_name = names.map(named).max();
        let at = ValuePlace { named: own_name.map_or(at.named, |own| own.max(at.named)), ..at };
        let mut members: Vec<_> =
            keyed.into_iter().map(|(name, key, value)| self.member(name, key, value, at)).collect();
        let cells = members.iter().filter(|own| matches!(own.key.meaning, Meaning::Frame(_) | Meaning::Ball { .. }));
        let is_card = cells.filter(|own| own.value.is_scalar()).count() >= FRAMES;
        if !is_card && !has_own_entry(&members, at.is_item, own_name.is_some()) {
            choose(&mut members, at);
        }
        let weight = members.iter().map(|own| own.paths.weight).chain(is_card.then_some(Weight::Marks)).max();
        let mut paths =
            RowPaths { weight: weight.unwrap_or_default(), has_names: own_name.is_some(), ..RowPaths::default() };
        paths.has_scores = members.iter().any(|own| own.paths.has_scores);
        let unread_names = members.iter().find(|own| own.is_list_of_names()).map(|own| own.name);
        let read: Vec<_> = members.iter().filter(|own| own.is_read).collect();
        match read[..] {
            // A single list of scores stays in its record's row, so that a total in that record is checked.
            [only] if only.is_series() && at.wildcard(only, false).is_none() => self.add_row(members, &mut paths),
            [] => self.add_row(members, &mut paths),
            _ => self.add_members(members, at, &mut paths),
        }
        if let Some(names) =
            unread_names.filter(|_| paths.has_scores && !paths.has_names && at.named == NamedSoFar::Nobody)
        {
            paths.problems.push((names, Skip::Names.at(self.text.span_of(names.text))));
        }
        paths
    }

    /// Makes a record a row, unless its list of games is still empty.
    fn add_row(&self, members: Vec<RecordMember<'a>>, paths: &mut RowPaths<'a>) {
        let is_empty_list =
            |own: &RecordMember<'_>| own.value.kind == DataKind::List && items(own.value).next().is_none();
        let awaits_games = |own: &RecordMember<'_>| {
            is_empty_list(own) && (members.len() == 1 || matches!(own.key.topic, KeyTopic::Games | KeyTopic::Container))
        };
        if paths.weight < Weight::Figures && members.iter().any(awaits_games) {
            return;
        }
        let mut roles = BTreeMap::new();
        for member in &members {
            let role = match member.content {
                ValueContent::Scores if member.is_read => Role::Score,
                ValueContent::Scores if are_running_totals(member.value) && paths.weight == Weight::Marks => {
                    Role::RunningTotal
                }
                ValueContent::Frames => MARKS,
                ValueContent::Entry if member.value.kind == DataKind::List && member.key.topic == KeyTopic::Games => {
                    MARKS
                }
                _ if member.is_list_of_names() => Role::Skipped,
                ValueContent::Plain | ValueContent::Entry | ValueContent::OtherList => continue,
                _ => Role::Skipped,
            };
            self.report_unread(member, role == Role::Skipped, paths);
            if role != Role::Skipped || member.key.meaning.is_score() || member.is_list_of_names() {
                roles.insert(member.name.content().into_owned(), role);
            }
        }
        paths.tables.push((String::new(), roles));
    }

    /// Adds the paths of the members that are read, and makes the layout skip the others.
    fn add_members(&self, members: Vec<RecordMember<'a>>, at: ValuePlace, paths: &mut RowPaths<'a>) {
        let read = || members.iter().filter(|own| own.is_read);
        let has_several = read().nth(1).is_some();
        let family = |own: &RecordMember<'_>| at.wildcard(own, has_several).ok_or_else(|| stem(&own.name.content()));
        let Some(main) = read().rev().max_by_key(|own| (own.key.topic == KeyTopic::Games, own.paths.weight)) else {
            return;
        };
        let (main_name, main_family, is_capitalised) = (main.name, family(main), main.key.is_capitalised);
        let is_main_one_score = main.content == ValueContent::Scores && main.value.is_scalar();
        let is_main_list = main.content != ValueContent::Record;
        let has_wildcard = read().any(|own| family(own).is_ok());
        let has_rows = read().any(|own| own.content != ValueContent::Record || own.value.text[1..].contains('{'));
        for mut member in members {
            // Among lists of games, a single record with a score is probably a best game or a goal.
            let is_unlike = member.is_read && member.paths.weight == Weight::Scores && family(&member) != main_family;
            member.is_read &= !(is_unlike && is_main_list && member.content == ValueContent::Record);
            let (text, span) = (member.value.content(), self.text.span_of(member.name.text));
            // Among named games, a damaged one is read too, so that it is reported as an error.
            let is_sibling = !member.is_read
                && main_family.is_ok()
                && at.wildcard(&member, true) == main_family.as_ref().ok().copied()
                && member.key.is_capitalised == is_capitalised;
            let is_damaged = is_sibling && (is_main_one_score || member.may_be_damaged());
            self.report_unread(&member, !member.is_read && !is_damaged, paths);
            // Among `"Ana": 150` and `"Bo": 160`, `"Lane": 140` may also be a bowler and a score.
            let may_be_bowlers = is_main_one_score
                && member.key.topic == KeyTopic::Known
                && member.key.is_capitalised == is_capitalised
                && cell::is_likely_score(&text, self.options.rules);
            if may_be_bowlers || (is_sibling && !is_damaged && member.paths.weight >= Weight::Figures) {
                paths.problems.push((member.name, Skip::LikeScore.at(span)));
            }
            if member.is_read && is_unlike {
                let [key, other] = [member.name, main_name].map(|name| name.content().into_owned());
                paths.problems.push((member.name, SheetError::GamesOrSummary { key, other, span }.into()));
            }
            if member.is_read {
                let wildcard = at.wildcard(&member, has_several);
                paths.entered.extend(wildcard.map(|_| member.name));
                let name = member.name.content();
                paths.add(wildcard.unwrap_or(if name.is_empty() { "*" } else { &name }), member.paths);
            } else if !is_damaged && (!member.value.is_scalar() || (has_wildcard && !text.is_empty())) {
                paths.skipped.push(member.name);
            }
            let is_total = member.key.meaning.is_score() || member.key.meaning == Meaning::Pinfall;
            if is_total && member.content == ValueContent::Plain && has_rows {
                paths.problems.push((member.name, Skip::InnerTotal.at(span)));
            }
        }
    }

    /// Reports what is not read of a member: all of it if `is_left_out`, or else totals that cannot be checked.
    fn report_unread(&self, member: &RecordMember<'a>, is_left_out: bool, paths: &mut RowPaths<'a>) {
        let RecordMember { key, content, value, .. } = *member;
        // A capitalised known word, such as `Lane`, may be a person's name.
        let is_known = key.topic.sums_up() || (key.topic == KeyTopic::Known && !key.is_capitalised);
        let skip = match (content, member.paths.weight) {
            (ValueContent::Frames, _) if FrameRecords::of(value).is_some_and(|own| own.has_other_totals()) => {
                Skip::InnerTotal
            }
            (ValueContent::Plain, _) | (_, Weight::Nothing) => return,
            _ if !is_left_out || (key.is_entry() && content == ValueContent::Records) => return,
            (_, Weight::Marks) => Skip::LikeData,
            (ValueContent::Scores, _) if paths.weight < Weight::Scores && key.meaning.is_score() => return,
            (ValueContent::Scores, _) | (_, Weight::Scores) if !is_known => Skip::LikeData,
            (_, Weight::Figures) if key.topic.says_games() => Skip::LikeData,
            _ => Skip::OtherData,
        };
        paths.problems.push((member.name, skip.at(self.text.span_of(member.name.text))));
    }
}

/// Whether a record has one entry of its own. The key must be one like `rolls`, unless the record is about one bowler.
fn has_own_entry(members: &[RecordMember<'_>], is_item: bool, has_name: bool) -> bool {
    let is_entry = |own: &&RecordMember<'_>| {
        own.value.is_scalar() || matches!(own.content, ValueContent::Entry | ValueContent::Frames)
    };
    let entries = || members.iter().filter(|own| own.paths.weight == Weight::Marks).filter(is_entry);
    entries().any(|own| own.key.meaning.is_body())
        || ((is_item || has_name) && entries().count() == 1)
        || (is_item && members.iter().all(|own| own.value.is_scalar()))
}

/// Marks the members that hold rows.
fn choose(members: &mut [RecordMember<'_>], at: ValuePlace) {
    let plain = || members.iter().filter(|own| own.content == ValueContent::Plain);
    let has_score = plain().any(|own| own.paths.weight >= Weight::Scores && own.key.meaning != Meaning::Total);
    let has_figures = plain().any(|own| own.paths.weight >= Weight::Figures);
    for own in members.iter_mut().filter(|own| own.content != ValueContent::Plain) {
        let is_list_of_games = (own.content == ValueContent::Records && own.key.topic != KeyTopic::Known)
            || (own.paths.has_names && at.named == NamedSoFar::Nobody);
        own.is_read = match own.paths.weight {
            Weight::Marks => true,
            // Frames with no balls in them are not games.
            Weight::Scores => !own.key.is_entry() && (!has_score || is_list_of_games || own.key.topic.says_games()),
            _ => false,
        };
    }
    // Teams' scores and standings are read as games only if there are no other games.
    let has_games = members.iter().any(|own| own.is_read && !own.key.topic.sums_up());
    let has_data = members.iter().any(|own| own.is_read);
    for own in members {
        let has_players = own.paths.tables.iter().any(|(path, _)| !path.is_empty());
        if own.key.topic.sums_up() && has_games {
            own.is_read &= own.paths.weight == Weight::Marks || (own.key.topic == KeyTopic::Teams && has_players);
        } else if own.paths.weight >= Weight::Table && !own.key.is_entry() {
            // Read it as a table, since only its keys can show whether it holds scores, a roster or something else.
            let is_table = own.content == ValueContent::Records || (own.content == ValueContent::Record && !has_data);
            own.is_read |= is_table && if at.is_inside_list { !has_data && !has_figures } else { !has_score };
        }
    }
}

fn plain_weight(text: &str, key: DocumentKey) -> Weight {
    let is_figure = text.starts_with(|c: char| c.is_ascii_digit());
    match key.meaning {
        // `"frames": 10` is a setting.
        Meaning::Entry(..) if number(text).is_some_and(cell::is_small) => Weight::Nothing,
        Meaning::Entry(game, _) if game == GameKind::Words || cell::resembles_entry(text) => Weight::Marks,
        Meaning::Letter | Meaning::Letters => Weight::Scores,
        Meaning::Score | Meaning::MayBeScore | Meaning::Game(_) | Meaning::NumberedScore(_) if is_figure => {
            Weight::Scores
        }
        Meaning::Total | Meaning::Series if is_large(text) => Weight::Scores,
        _ if is_large(text) && (key.topic != KeyTopic::Known || key.meaning == Meaning::Points) => Weight::Figures,
        _ => Weight::Nothing,
    }
}

impl RecordMember<'_> {
    fn is_list_of_names(&self) -> bool {
        let is_of_names = || cell::meaning(self.name.content().trim_end_matches('s')).is_name();
        self.content == ValueContent::OtherList && self.value.text.contains(char::is_alphabetic) && is_of_names()
    }

    /// Whether it could be damaged games, such as `XXXXXXXX`, and is not a number, a time or a date.
    fn may_be_damaged(&self) -> bool {
        let text = self.value.content();
        let is_figure = cell::is_date(&text) || text.chars().all(|c| c.is_ascii_digit() || ".:".contains(c));
        if self.value.is_scalar() {
            !is_figure && looks_like_entry(&text)
        } else {
            self.value.text.contains(char::is_numeric)
        }
    }

    fn is_series(&self) -> bool {
        let is_game = |(at, item): (usize, DataNode<'_>)| item.is_scalar() && at < MOST_GAMES_IN_ROW;
        self.content == ValueContent::Scores
            && self.value.kind == DataKind::List
            && items(self.value).enumerate().all(is_game)
    }
}

impl ValuePlace {
    fn has_scores_by_name(self) -> bool {
        self.topic.says_games() && !self.is_item && self.named != NamedSoFar::Bowler
    }

    fn may_be_bowler(self, key: DocumentKey) -> bool {
        match self.named {
            NamedSoFar::Nobody => key.topic.may_be_name(),
            NamedSoFar::Anybody => key.topic == KeyTopic::Name,
            NamedSoFar::Bowler => false,
        }
    }

    /// The wildcard for a member's key, if the key is data such as a name or a date. A lone key in lower case is
    /// usually a field name.
    fn wildcard(self, member: &RecordMember<'_>, has_siblings: bool) -> Option<&'static str> {
        let RecordMember { key, content, value, ref paths, .. } = *member;
        let is_label = has_siblings || key.topic == KeyTopic::Name || value.is_scalar();
        let is_team = key.topic == KeyTopic::Name || (self.topic == KeyTopic::Teams && key.topic.may_be_name());
        let are_entries =
            matches!(content, ValueContent::Entry | ValueContent::Entries) && self.named == NamedSoFar::Nobody;
        match key.topic {
            KeyTopic::Date => Some("{date}"),
            KeyTopic::Week => Some("{week}"),
            _ if content == ValueContent::Records && paths.weight < Weight::Scores => None,
            _ if paths.has_names && is_team => Some("{team}"),
            _ if !paths.has_names && is_label && (are_entries || self.may_be_bowler(key)) => Some("{bowler}"),
            _ if !key.topic.is_label() => None,
            _ if value.is_scalar() => (self.has_scores_by_name() && key.topic.may_be_name()).then_some("{bowler}"),
            // Ids, seasons, or `home` and `away`.
            _ => (has_siblings
                && (content == ValueContent::Record || (content == ValueContent::Scores && key.is_capitalised)))
                .then_some("*"),
        }
    }
}
