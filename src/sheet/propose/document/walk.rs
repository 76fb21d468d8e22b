//! Goes through a document from the inside out. A record is a row, unless some of its members hold rows.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::content::{Content, ITEM_SAMPLE, are_words, is_large};
use super::key::{Key, Topic, stem};
use super::paths::{Paths, Weight};
use crate::bowling::FRAMES;
use crate::sheet::cell::{self, Meaning};
use crate::sheet::entry::GameKind;
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::formats::Document;
use crate::sheet::layout::Role;
use crate::sheet::line::looks_like_entry;
use crate::sheet::options::Options;
use crate::sheet::read::{Frames, MOST_GAMES_IN_ROW, are_running_totals, is_one_entry, items};
use crate::syntax::data::{Kind, Node};
use crate::syntax::{Slice, number};

const MARKS: Role = Role::Entry(GameKind::Bowling);

struct Walk<'a, 'o> {
    text: Slice<'a>,
    options: &'o Options,
}

/// Where a value stands in the document.
#[derive(Clone, Copy)]
struct At {
    /// Of the key above it.
    topic: Topic,
    /// Whether it is itself an item of a list, or a line.
    is_item: bool,
    is_inside_list: bool,
    named: Named,
}

/// Whom the keys and records around a value have named.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Named {
    Nobody,
    /// A bowler, a team or a league.
    Anybody,
    Bowler,
}

struct Member<'a> {
    name: Node<'a>,
    key: Key,
    value: Node<'a>,
    content: Content,
    /// What it gives if it is read.
    paths: Paths<'a>,
    is_read: bool,
}

pub(super) fn paths<'a>(document: &'a Document, options: &Options) -> Paths<'a> {
    let walk = Walk { text: document.text(), options };
    let is_item = document.is_line;
    let at = At { topic: Topic::Container, is_item, is_inside_list: is_item, named: Named::Nobody };
    let mut all = Paths::default();
    for top in document.tops() {
        let paths = match (top.kind, Content::of(top, Key::NONE, options)) {
            (Kind::Record, _) => walk.record(top, at),
            (_, Content::Scores) => Paths::of_value(Role::Score, Weight::Scores),
            (Kind::List, _) if are_words(options) || !is_one_entry(top) => walk.list(top, at),
            _ => Paths::of_value(Role::Line, Weight::Marks),
        };
        all.add("", paths);
    }
    all
}

/// What values with the same keys and the same kinds of value have in common.
pub(super) fn shape(value: Node<'_>) -> u64 {
    let mut hasher = DefaultHasher::new();
    (value.kind as u8, value.is_scalar() && value.content().is_empty()).hash(&mut hasher);
    let is_flat = value.kind == Kind::List && !value.text.contains('{');
    for (key, inner) in value.children().take(if is_flat { 1 } else { usize::MAX }) {
        (key.map(|key| key.text), shape(inner)).hash(&mut hasher);
    }
    hasher.finish()
}

impl<'a> Walk<'a, '_> {
    fn list(&self, list: Node<'a>, at: At) -> Paths<'a> {
        let (mut all, mut shapes) = (Paths { weight: Weight::Table, ..Paths::default() }, HashSet::new());
        for (_, item) in items(list).enumerate().filter(|&(at, item)| at < ITEM_SAMPLE || shapes.insert(shape(item))) {
            let paths = match Content::of(item, Key::NONE, self.options) {
                Content::Record => self.record(item, At { is_item: true, is_inside_list: true, ..at }),
                Content::Records => self.list(item, at),
                Content::Frames => Paths::of_value(MARKS, Weight::Marks),
                Content::Entry | Content::Entries => Paths::of_value(Role::Line, Weight::Marks),
                _ => Paths::of_value(Role::Line, Weight::Nothing),
            };
            all.add("", paths);
        }
        all
    }

    fn member(&self, name: Node<'a>, key: Key, value: Node<'a>, at: At) -> Member<'a> {
        // `"scores": {"Ana": 150}`, or `{"2026-01-06": 150}`.
        let is_one_score = cell::is_likely_score(&value.content(), self.options.rules)
            && (key.topic == Topic::Date || (at.has_scores_by_name() && key.topic.may_be_name()));
        let content = if is_one_score { Content::Scores } else { Content::of(value, key, self.options) };
        let named = at.named.max(if key.topic == Topic::Name { Named::Anybody } else { Named::Nobody });
        let inner = At { topic: key.topic, is_item: false, named, ..at };
        let is_named = is_one_score || at.may_be_bowler(key) || (key.is_capitalised && key.topic.is_label());
        let are_games = || key.topic.says_games() || key.topic == Topic::Container || is_named;
        let mut paths = match content {
            Content::Record => self.record(value, inner),
            Content::Records => self.list(value, inner),
            Content::Frames => Paths::of_value(MARKS, Weight::Marks),
            Content::Entry | Content::Entries => Paths::of_value(Role::Line, Weight::Marks),
            Content::Scores if are_games() && !are_running_totals(value) => {
                Paths::of_value(Role::Score, Weight::Scores)
            }
            Content::Scores => Paths { weight: Weight::Figures, ..Paths::default() },
            Content::Plain => Paths { weight: plain_weight(&value.content(), key), ..Paths::default() },
            Content::OtherList => Paths::default(),
        };
        paths.has_scores |=
            paths.weight == Weight::Scores && (content == Content::Scores || is_large(&value.content()));
        Member { name, key, value, content, paths, is_read: false }
    }

    fn record(&self, record: Node<'a>, at: At) -> Paths<'a> {
        let keyed =
            |(name, value): (Option<Node<'a>>, _)| Some((name?, Key::of(&name?.content(), self.options), value));
        let keyed: Vec<(_, _, Node<'a>)> = record.children().filter_map(keyed).collect();
        let is_name =
            |value: Node<'_>, key| !value.text.contains('[') && Content::of(value, key, self.options) != Content::Entry;
        let names = keyed.iter().filter(|&&(_, key, value)| key.meaning.is_name() && is_name(value, key));
        let named = |(name, ..): &(Node<'_>, _, _)| match cell::is_vague_name(&name.content()) {
            true => Named::Anybody,
            false => Named::Bowler,
        };
        let own_name = names.map(named).max();
        let at = At { named: own_name.map_or(at.named, |own| own.max(at.named)), ..at };
        let mut members: Vec<_> =
            keyed.into_iter().map(|(name, key, value)| self.member(name, key, value, at)).collect();
        let cells = members.iter().filter(|own| matches!(own.key.meaning, Meaning::Frame(_) | Meaning::Ball { .. }));
        let is_card = cells.filter(|own| own.value.is_scalar()).count() >= FRAMES;
        if !is_card && !has_own_entry(&members, at.is_item, own_name.is_some()) {
            choose(&mut members, at);
        }
        let weight = members.iter().map(|own| own.paths.weight).chain(is_card.then_some(Weight::Marks)).max();
        let mut paths = Paths { weight: weight.unwrap_or_default(), has_names: own_name.is_some(), ..Paths::default() };
        paths.has_scores = members.iter().any(|own| own.paths.has_scores);
        let unread_names = members.iter().find(|own| own.is_list_of_names()).map(|own| own.name);
        let read: Vec<_> = members.iter().filter(|own| own.is_read).collect();
        match read[..] {
            // One list of scores is the games of its own record, so that a total beside it is checked.
            [only] if only.is_series() && at.wildcard(only, false).is_none() => self.add_row(members, &mut paths),
            [] => self.add_row(members, &mut paths),
            _ => self.add_members(members, at, &mut paths),
        }
        if let Some(names) = unread_names.filter(|_| paths.has_scores && !paths.has_names && at.named == Named::Nobody)
        {
            paths.problems.push((names, Skip::Names.at(self.text.span_of(names.text))));
        }
        paths
    }

    /// Makes a record a row, unless it is still waiting for its games.
    fn add_row(&self, members: Vec<Member<'a>>, paths: &mut Paths<'a>) {
        let is_empty_list = |own: &Member<'_>| own.value.kind == Kind::List && items(own.value).next().is_none();
        let awaits_games = |own: &Member<'_>| {
            is_empty_list(own) && (members.len() == 1 || matches!(own.key.topic, Topic::Games | Topic::Container))
        };
        if paths.weight < Weight::Figures && members.iter().any(awaits_games) {
            return;
        }
        let mut roles = BTreeMap::new();
        for member in &members {
            let role = match member.content {
                Content::Scores if member.is_read => Role::Score,
                Content::Scores if are_running_totals(member.value) && paths.weight == Weight::Marks => {
                    Role::RunningTotal
                }
                Content::Frames => MARKS,
                Content::Entry if member.value.kind == Kind::List && member.key.topic == Topic::Games => MARKS,
                _ if member.is_list_of_names() => Role::Skipped,
                Content::Plain | Content::Entry | Content::OtherList => continue,
                _ => Role::Skipped,
            };
            self.account_for(member, role == Role::Skipped, paths);
            if role != Role::Skipped || member.key.meaning.is_score() || member.is_list_of_names() {
                roles.insert(member.name.content().into_owned(), role);
            }
        }
        paths.tables.push((String::new(), roles));
    }

    /// Goes on into the members that are read, and has the layout skip the others.
    fn add_members(&self, members: Vec<Member<'a>>, at: At, paths: &mut Paths<'a>) {
        let read = || members.iter().filter(|own| own.is_read);
        let has_several = read().nth(1).is_some();
        let family = |own: &Member<'_>| at.wildcard(own, has_several).ok_or_else(|| stem(&own.name.content()));
        let Some(main) = read().rev().max_by_key(|own| (own.key.topic == Topic::Games, own.paths.weight)) else {
            return;
        };
        let (main_name, main_family, is_capitalised) = (main.name, family(main), main.key.is_capitalised);
        let is_main_one_score = main.content == Content::Scores && main.value.is_scalar();
        let is_main_list = main.content != Content::Record;
        let has_wildcard = read().any(|own| family(own).is_ok());
        let has_rows = read().any(|own| own.content != Content::Record || own.value.text[1..].contains('{'));
        for mut member in members {
            // Beside lists of games, one record with a score is as likely a best game or a goal.
            let is_unlike = member.is_read && member.paths.weight == Weight::Scores && family(&member) != main_family;
            member.is_read &= !(is_unlike && is_main_list && member.content == Content::Record);
            let (text, span) = (member.value.content(), self.text.span_of(member.name.text));
            // Beside named games, a damaged one is read too, so that it is an error.
            let is_sibling = !member.is_read
                && main_family.is_ok()
                && at.wildcard(&member, true) == main_family.as_ref().ok().copied()
                && member.key.is_capitalised == is_capitalised;
            let is_damaged = is_sibling && (is_main_one_score || member.may_be_damaged());
            self.account_for(&member, !member.is_read && !is_damaged, paths);
            // Among `"Ana": 150` and `"Bo": 160`, `"Lane": 140` may be a bowler's too.
            let may_be_bowlers = is_main_one_score
                && member.key.topic == Topic::Known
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
            if is_total && member.content == Content::Plain && has_rows {
                paths.problems.push((member.name, Skip::InnerTotal.at(span)));
            }
        }
    }

    /// Says what is lost of a member: all that `is_left_out`, or else totals that cannot be checked.
    fn account_for(&self, member: &Member<'a>, is_left_out: bool, paths: &mut Paths<'a>) {
        let Member { key, content, value, .. } = *member;
        // People are called Lane, too.
        let is_known = key.topic.sums_up() || (key.topic == Topic::Known && !key.is_capitalised);
        let skip = match (content, member.paths.weight) {
            (Content::Frames, _) if Frames::of(value).is_some_and(|own| own.has_other_totals()) => Skip::InnerTotal,
            (Content::Plain, _) | (_, Weight::Nothing) => return,
            _ if !is_left_out || (key.is_entry() && content == Content::Records) => return,
            (_, Weight::Marks) => Skip::LikeData,
            (Content::Scores, _) if paths.weight < Weight::Scores && key.meaning.is_score() => return,
            (Content::Scores, _) | (_, Weight::Scores) if !is_known => Skip::LikeData,
            (_, Weight::Figures) if key.topic.says_games() => Skip::LikeData,
            _ => Skip::OtherData,
        };
        paths.problems.push((member.name, skip.at(self.text.span_of(member.name.text))));
    }
}

/// Whether a record has one entry of its own: under a key such as `rolls` or, if it is about one bowler, under any.
fn has_own_entry(members: &[Member<'_>], is_item: bool, has_name: bool) -> bool {
    let is_entry = |own: &&Member<'_>| own.value.is_scalar() || matches!(own.content, Content::Entry | Content::Frames);
    let entries = || members.iter().filter(|own| own.paths.weight == Weight::Marks).filter(is_entry);
    entries().any(|own| own.key.meaning.is_body())
        || ((is_item || has_name) && entries().count() == 1)
        || (is_item && members.iter().all(|own| own.value.is_scalar()))
}

/// Marks the members that hold rows.
fn choose(members: &mut [Member<'_>], at: At) {
    let plain = || members.iter().filter(|own| own.content == Content::Plain);
    let has_score = plain().any(|own| own.paths.weight >= Weight::Scores && own.key.meaning != Meaning::Total);
    let has_figures = plain().any(|own| own.paths.weight >= Weight::Figures);
    for own in members.iter_mut().filter(|own| own.content != Content::Plain) {
        let is_list_of_games = (own.content == Content::Records && own.key.topic != Topic::Known)
            || (own.paths.has_names && at.named == Named::Nobody);
        own.is_read = match own.paths.weight {
            Weight::Marks => true,
            // Frames with no balls in them are not games.
            Weight::Scores => !own.key.is_entry() && (!has_score || is_list_of_games || own.key.topic.says_games()),
            _ => false,
        };
    }
    // Teams' scores and standings are games only where nothing else is.
    let has_games = members.iter().any(|own| own.is_read && !own.key.topic.sums_up());
    let has_data = members.iter().any(|own| own.is_read);
    for own in members {
        let has_players = own.paths.tables.iter().any(|(path, _)| !path.is_empty());
        if own.key.topic.sums_up() && has_games {
            own.is_read &= own.paths.weight == Weight::Marks || (own.key.topic == Topic::Teams && has_players);
        } else if own.paths.weight >= Weight::Table && !own.key.is_entry() {
            // Only its keys can tell a table of scores under unknown headers from a roster, or from any other.
            let is_table = own.content == Content::Records || (own.content == Content::Record && !has_data);
            own.is_read |= is_table && if at.is_inside_list { !has_data && !has_figures } else { !has_score };
        }
    }
}

fn plain_weight(text: &str, key: Key) -> Weight {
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
        _ if is_large(text) && (key.topic != Topic::Known || key.meaning == Meaning::Points) => Weight::Figures,
        _ => Weight::Nothing,
    }
}

impl Member<'_> {
    fn is_list_of_names(&self) -> bool {
        let is_of_names = || cell::meaning(self.name.content().trim_end_matches('s')).is_name();
        self.content == Content::OtherList && self.value.text.contains(char::is_alphabetic) && is_of_names()
    }

    /// Whether it could be what is left of some games, as `XXXXXXXX` could, and is not a number, time or date.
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
        let is_game = |(at, item): (usize, Node<'_>)| item.is_scalar() && at < MOST_GAMES_IN_ROW;
        self.content == Content::Scores && self.value.kind == Kind::List && items(self.value).enumerate().all(is_game)
    }
}

impl At {
    fn has_scores_by_name(self) -> bool {
        self.topic.says_games() && !self.is_item && self.named != Named::Bowler
    }

    fn may_be_bowler(self, key: Key) -> bool {
        match self.named {
            Named::Nobody => key.topic.may_be_name(),
            Named::Anybody => key.topic == Topic::Name,
            Named::Bowler => false,
        }
    }

    /// What a member's key stands for, if it is data itself. A lone key in lower case is a program's own word.
    fn wildcard(self, member: &Member<'_>, has_siblings: bool) -> Option<&'static str> {
        let Member { key, content, value, ref paths, .. } = *member;
        let is_label = has_siblings || key.topic == Topic::Name || value.is_scalar();
        let is_team = key.topic == Topic::Name || (self.topic == Topic::Teams && key.topic.may_be_name());
        let are_entries = matches!(content, Content::Entry | Content::Entries) && self.named == Named::Nobody;
        match key.topic {
            Topic::Date => Some("{date}"),
            Topic::Week => Some("{week}"),
            _ if content == Content::Records && paths.weight < Weight::Scores => None,
            _ if paths.has_names && is_team => Some("{team}"),
            _ if !paths.has_names && is_label && (are_entries || self.may_be_bowler(key)) => Some("{bowler}"),
            _ if !key.topic.is_label() => None,
            _ if value.is_scalar() => (self.has_scores_by_name() && key.topic.may_be_name()).then_some("{bowler}"),
            // Ids, seasons, or `home` and `away`.
            _ => (has_siblings && (content == Content::Record || (content == Content::Scores && key.is_capitalised)))
                .then_some("*"),
        }
    }
}
