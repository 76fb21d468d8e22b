//! Goes down through a document, and picks its rows and entries.

mod rows;

use std::collections::HashSet;

use super::content::{Content, Examiner, Member, Weight, is_one_entry, items};
use super::key::{Key, Keys, Topic};
use super::members::{Level, Use, divide};
use super::scope::{Scope, is_inherited};
use crate::diagnostic::Problem;
use crate::sheet::error::{Refusal, SheetError, Skip};
use crate::sheet::formats::{Field, Pick, Section, Table};
use crate::sheet::layout::Role;
use crate::sheet::options::Options;
use crate::syntax::Slice;
use crate::syntax::data::{Kind, Node};

/// A longer list of scores is no series, and has a row for each.
const MOST_GAMES_IN_ROW: usize = 32;
/// Past this many keys that were noted, each is noted every time, so that memory stays bounded.
const MOST_NOTED: usize = 1024;

/// What lasts from one line of JSON Lines to the next.
#[derive(Default)]
pub(crate) struct Memory {
    keys: Keys,
    /// One note does for a key that every record has.
    noted: HashSet<String>,
}

pub(crate) struct Picker<'a, 'm> {
    text: Slice<'a>,
    examiner: Examiner<'m>,
    noted: &'m mut HashSet<String>,
    picks: Vec<Pick>,
    /// Whether the last section is for what stands in no list.
    is_loose: bool,
    /// Why nothing can be read.
    refusal: Option<Problem>,
}

/// A member that is gone down into.
struct Inner<'a, 's> {
    member: &'s Member<'a>,
    scope: Scope,
    level: Level,
    /// The record's claims, if they are about this member alone.
    claims: &'s [(Role, Field)],
    /// Whether other members are read too.
    has_siblings: bool,
}

impl<'a, 'm> Picker<'a, 'm> {
    pub(crate) fn new(text: Slice<'a>, options: &'m Options, memory: &'m mut Memory) -> Self {
        let examiner = Examiner { options, keys: &memory.keys };
        Self { text, examiner, noted: &mut memory.noted, picks: Vec::new(), is_loose: false, refusal: None }
    }

    /// Picks from a value at the top of a document.
    pub(crate) fn top(&mut self, value: Node<'a>) {
        let scope = Scope::default();
        match value.kind {
            Kind::Record => self.record(value, Key::NONE, &scope, Level::Top, &[]),
            Kind::List if self.examiner.content(value, Key::NONE) == Content::Scores => {
                self.scores(value, value, Key::NONE, &scope, &[]);
            }
            Kind::List if self.examiner.are_words() || !is_one_entry(value) => self.list(value, Key::NONE, &scope),
            _ => self.item(value, None),
        }
    }

    /// The picks from a line's record.
    pub(crate) fn line(mut self, record: Node<'a>) -> Vec<Pick> {
        self.record(record, Key::NONE, &Scope::default(), Level::Listed, &[]);
        self.picks
    }

    pub(crate) fn finish(mut self) -> Result<Vec<Pick>, Problem> {
        let is_section = |pick: &Pick| matches!(pick, Pick::Section(_));
        if self.picks.iter().filter(|pick| is_section(pick)).count() == 1 {
            self.picks.retain(|pick| !is_section(pick));
        }
        self.refusal.map_or(Ok(self.picks), Err)
    }

    fn record(&mut self, record: Node<'a>, key: Key, scope: &Scope, level: Level, claims: &[(Role, Field)]) {
        if level == Level::Listed && items(record).all(Node::is_scalar) {
            let is_scoring = self.examiner.keyed(record).any(|(_, key, _)| key.is_scoring());
            return self.row(record, None, scope, is_scoring.then_some(Table::OfRecords));
        }
        let members = self.examiner.members(record);
        let division = divide(&members, level, scope.name().is_some(), self.examiner);
        let used = || members.iter().zip(division.uses.iter().copied());
        let read: Vec<_> = used().filter(|(_, used)| matches!(used, Use::Read | Use::ReadBeside(_))).collect();
        if let [_, .., (last, _)] = read[..]
            && read.iter().all(|(member, _)| member.content == Content::OtherList)
        {
            let names = read.iter().map(|(member, _)| member.name.written().to_owned()).collect();
            self.refusal = Some(Refusal::SeveralLists(names).at(self.text.span_of(last.name.text)));
            return;
        }
        let fields: Vec<_> = used().filter(|&(_, used)| used == Use::Field).map(|(member, _)| *member).collect();
        let mut own_claims = Vec::new();
        if division.is_row {
            self.own_row(record, &members, scope, level, claims);
        } else {
            own_claims = self.claims(&fields, &read.iter().map(|&(member, _)| member).collect::<Vec<_>>());
        }
        let names_team = key.topic == Topic::Teams && read.iter().any(|(member, _)| member.value.text.contains('{'));
        let inside = if read.is_empty() { scope.clone() } else { scope.with(self.inherited(&fields, names_team)) };
        for (member, used) in used() {
            match used {
                Use::Field => continue,
                Use::Noted => self.note(Skip::OtherData, member.name),
                Use::Warned if member.value.is_scalar() => self.remark(Skip::LikeScore, member.name),
                Use::Warned => self.remark(Skip::LikeData, member.name),
                Use::Read | Use::ReadBeside(_) => {
                    let has_siblings = read.len() > 1;
                    let inner = Inner { member, scope: inside.clone(), level, claims: &own_claims, has_siblings };
                    if let Use::ReadBeside(main) = used {
                        self.doubt(member, &members[main]);
                    }
                    self.inner(self.under_key(inner, key));
                }
            }
        }
    }

    /// A record's score and totals, if one list of scores or one game is all that they can be about.
    fn claims(&mut self, fields: &[Member<'a>], read: &[&Member<'a>]) -> Vec<(Role, Field)> {
        let is_claim = |member: &&Member<'_>| {
            member.content == Content::Scalar && (member.key.role.is_score() || member.key.role == Role::Pinfall)
        };
        let is_one_row = |member: &Member<'_>| match member.content {
            Content::Scores => {
                items(member.value).enumerate().all(|(at, item)| item.is_scalar() && at < MOST_GAMES_IN_ROW)
            }
            Content::Record => items(member.value).all(|value| !value.text.contains('{')),
            _ => false,
        };
        if matches!(read, [only] if is_one_row(only) && !only.key.is_given) {
            return fields.iter().filter(is_claim).map(|member| (member.key.role, self.field(member))).collect();
        }
        for claim in fields.iter().filter(is_claim) {
            self.note(Skip::InnerTotal, claim.name);
        }
        Vec::new()
    }

    fn inherited(&self, fields: &[Member<'a>], names_team: bool) -> Vec<(Role, Field)> {
        let inherit = |member: &Member<'a>| {
            let value = self.cell(member);
            match member.key.role {
                _ if !value.is_scalar() || member.content == Content::Entry || !is_inherited(member.key) => None,
                Role::Name if names_team => Some((Role::Team, self.named(Role::Team, member.name, value))),
                role => Some((role, self.field(member))),
            }
        };
        fields.iter().filter_map(inherit).collect()
    }

    /// Adds what a member's key says to its scope: a date, a week, a team or a name.
    fn under_key<'s>(&self, mut inner: Inner<'a, 's>, parent: Key) -> Inner<'a, 's> {
        let Member { name, key, value, content, weight } = *inner.member;
        let has_own_name = self.examiner.has_own_name(value);
        let is_capitalised = inner.member.is_capitalised();
        let is_label = match inner.scope.name() {
            None => is_capitalised || inner.has_siblings,
            Some(_) => {
                is_capitalised && inner.scope.has_only_vague_name() && (inner.has_siblings || content != Content::Entry)
            }
        };
        let with = |role| inner.scope.with([(role, self.named(role, name, name))]);
        match key.topic {
            _ if weight < Weight::Scores && content == Content::Records && inner.has_siblings => {
                inner.scope = Scope::default();
            }
            Topic::Date => {
                inner.scope = with(Role::Date);
                inner.level = inner.level.keyed();
            }
            Topic::Week => inner.scope = with(Role::Week),
            Topic::Name if parent.topic == Topic::Teams && value.text[value.opening().len()..].contains('{') => {
                inner.scope = with(Role::Team)
            }
            Topic::Name if is_label && !(has_own_name && content == Content::Records) => {
                inner.scope = inner.scope.with_label(Field::new("name", name, name, self.text));
                inner.level = inner.level.keyed();
            }
            _ => {}
        }
        if has_own_name {
            inner.scope = inner.scope.without_vague_name();
        }
        inner
    }

    fn inner(&mut self, inner: Inner<'a, '_>) {
        let Inner { member, ref scope, level, claims, .. } = inner;
        if level == Level::Top && member.content == Content::Records {
            self.start_section(Some(member.name));
        } else if level.is_outside_lists() && member.content != Content::Record {
            self.start_section(None);
        }
        match member.content {
            Content::Record => self.record(member.value, member.key, scope, level.inside(), claims),
            Content::Records => self.list(member.value, member.key, scope),
            Content::Scores => self.scores(member.name, member.value, member.key, scope, claims),
            Content::ScoresByKey => self.scores_by_key(member.value, scope),
            Content::Frames => self.frames(member.name, member.value, scope),
            Content::Entries | Content::OtherList => self.entries(&items(member.value).collect::<Vec<_>>(), &inner),
            Content::Entry | Content::Fragment | Content::Scalar => self.entries(&[member.value], &inner),
            Content::EmptyList => {}
        }
    }

    /// Each list outside any other is planned and summed by itself, and all that is in none together.
    fn start_section(&mut self, list: Option<Node<'a>>) {
        let was_loose = std::mem::replace(&mut self.is_loose, list.is_none());
        if list.is_some() || !was_loose {
            self.picks.push(Pick::Section(Section { name: list.map(|key| key.content().into()), has_siblings: true }));
        }
    }

    fn list(&mut self, list: Node<'a>, key: Key, scope: &Scope) {
        for item in items(list) {
            let holds_records = item.kind == Kind::List && item.text.contains('{');
            match item.kind {
                Kind::Record => self.record(item, key, scope, Level::Listed, &[]),
                _ if !holds_records => self.item(item, scope.name()),
                _ if self.examiner.content(item, Key::NONE) == Content::Frames => self.frames(item, item, scope),
                _ => self.list(item, key, scope),
            }
        }
    }

    fn doubt(&mut self, list: &Member<'a>, main: &Member<'a>) {
        let error = SheetError::GamesOrSummary {
            key: list.name.content().into_owned(),
            other: main.name.content().into_owned(),
            span: self.text.span_of(list.name.text),
        };
        self.picks.push(Pick::Remark(Box::new(error.into())));
    }

    fn note(&mut self, skip: Skip, key: Node<'a>) {
        if self.noted.len() >= MOST_NOTED || key.text.len() > MOST_NOTED || self.noted.insert(key.text.to_owned()) {
            self.remark(skip, key);
        }
    }

    fn remark(&mut self, skip: Skip, key: Node<'a>) {
        self.picks.push(Pick::Remark(Box::new(skip.at(self.text.span_of(key.text)))));
    }
}
