//! Goes down through a document, and finds the paths at which its rows stand.

use super::content::{Content, Examiner, Member, Weight};
use super::key::{Key, Topic};
use super::members::{Level, Use, divide};
use crate::diagnostic::Problem;
use crate::sheet::cell::{Meaning, is_vague_name};
use crate::sheet::entry::GameKind;
use crate::sheet::error::{Refusal, SheetError, Skip};
use crate::sheet::layout::Role;
use crate::sheet::read::document::MOST_GAMES_IN_ROW;
use crate::sheet::read::{Frames, VALUE, are_running_totals, is_one_entry, items};
use crate::syntax::Slice;
use crate::syntax::data::{Kind, Node};

/// No more paths, keys or findings than this are kept of one document.
const MOST: usize = 500;
const MARKS: Role = Role::Entry(GameKind::Bowling);

pub(super) struct Paths<'a, 'e> {
    text: Slice<'a>,
    examiner: Examiner<'e>,
    /// Each with the keys whose role the shape of their values has settled.
    pub(super) paths: Vec<(String, Vec<(String, Role)>)>,
    /// The keys that are not gone into, and those that are.
    pub(super) skipped: Vec<String>,
    pub(super) entered: Vec<Node<'a>>,
    /// One for each key.
    pub(super) problems: Vec<(String, Problem)>,
}

/// Where a value stands.
#[derive(Clone, Copy)]
struct At<'p> {
    path: &'p str,
    key: Key,
    level: Level,
    /// `None` unless a record around it names somebody. True if that may as well be a team or a league.
    name_is_vague: Option<bool>,
}

impl<'a, 'e> Paths<'a, 'e> {
    pub(super) fn new(text: Slice<'a>, examiner: Examiner<'e>) -> Self {
        Self { text, examiner, paths: Vec::new(), skipped: Vec::new(), entered: Vec::new(), problems: Vec::new() }
    }

    /// Takes in a value at the top of a document, or the record of one line.
    pub(super) fn top(&mut self, value: Node<'a>, is_line: bool) {
        let at = At {
            path: "",
            key: Key::NONE,
            level: if is_line { Level::Listed } else { Level::Top },
            name_is_vague: None,
        };
        match value.kind {
            Kind::Record => self.record(value, at),
            Kind::List if self.examiner.content(value, Key::NONE) == Content::Scores => {
                self.add("", VALUE, Role::Score)
            }
            Kind::List if self.examiner.are_words() || !is_one_entry(value) => self.list(value, at),
            _ => self.add("", VALUE, Role::Line),
        }
    }

    fn roles_at(&mut self, path: &str) -> Option<&mut Vec<(String, Role)>> {
        let place = self.paths.iter().position(|(own, _)| own == path).unwrap_or(self.paths.len());
        if place == self.paths.len() && place < MOST {
            self.paths.push((path.to_owned(), Vec::new()));
        }
        self.paths.get_mut(place).map(|(_, roles)| roles)
    }

    /// A cell of scores may hold marks too, so `score` outranks any other role for the same key.
    fn add(&mut self, path: &str, key: &str, role: Role) {
        let Some(roles) = self.roles_at(path) else { return };
        match roles.iter().position(|(own, _)| own == key) {
            Some(place) if role == Role::Score => roles[place].1 = role,
            None if roles.len() < MOST => roles.push((key.to_owned(), role)),
            _ => {}
        }
    }

    fn say(&mut self, key: Node<'a>, problem: impl Into<Problem>) {
        if self.problems.len() < MOST && self.problems.iter().all(|(own, _)| own != key.text) {
            self.problems.push((key.text.to_owned(), problem.into()));
        }
    }

    fn say_skipped(&mut self, key: Node<'a>, skip: Skip) {
        self.say(key, skip.at(self.text.span_of(key.text)));
    }

    fn list(&mut self, list: Node<'a>, at: At<'_>) {
        for item in items(list) {
            match item.kind {
                Kind::Record => self.record(item, At { level: Level::Listed, ..at }),
                Kind::List if !item.text.contains('{') => self.add(at.path, VALUE, Role::Line),
                Kind::List if self.examiner.content(item, Key::NONE) == Content::Frames => {
                    self.add(at.path, VALUE, MARKS)
                }
                Kind::List => self.list(item, at),
                _ => self.add(at.path, VALUE, Role::Line),
            }
        }
    }

    fn record(&mut self, record: Node<'a>, at: At<'_>) {
        if at.level == Level::Listed && items(record).all(Node::is_scalar) {
            self.roles_at(at.path);
            return;
        }
        let members = self.examiner.members(record);
        let division = divide(&members, at.level, at.name_is_vague.is_some(), self.examiner);
        let used = || members.iter().zip(division.uses.iter().copied());
        let is_read = |used: Use| matches!(used, Use::Read | Use::ReadBeside(_));
        let read: Vec<_> = used().filter(|&(_, used)| is_read(used)).map(|(member, _)| member).collect();
        if let [_, .., last] = read[..]
            && read.iter().all(|member| member.content == Content::OtherList)
        {
            let names = read.iter().map(|member| member.name.written().to_owned()).collect();
            return self.say(last.name, Refusal::SeveralLists(names).at(self.text.span_of(last.name.text)));
        }
        let names = members.iter().filter(|member| member.key.meaning.is_name() && member.content == Content::Scalar);
        let name_is_vague = names.map(|member| is_vague_name(&member.name.content())).chain(at.name_is_vague).min();
        let at = At { name_is_vague, ..at };
        let steps: Vec<_> = read.iter().map(|member| self.step(member, at, read.len() > 1)).collect();
        // One list of scores is the games of its own record, so that a total beside it is checked.
        let is_series =
            matches!((&read[..], &steps[..]), ([only], [step]) if is_short_list(only) && !step.starts_with('{'));
        if is_series {
            self.add(at.path, &read[0].name.content(), Role::Score);
        } else if division.is_row {
            self.own_row(&members, at);
        }
        let is_row = is_series || division.is_row;
        let has_wildcard = !is_row && steps.iter().any(|step| step.starts_with(['{', '*']));
        let is_about_one = matches!(read[..], [only] if only.content == Content::Record && !items(only.value).any(|value| value.text.contains('{')));
        let mut steps = steps.iter();
        for (member, used) in used() {
            let is_claim = member.content == Content::Scalar
                && (member.key.meaning.is_score() || member.key.meaning == Meaning::Pinfall);
            match used {
                _ if is_read(used) && is_series => continue,
                _ if is_read(used) && !is_row => {
                    if let Use::ReadBeside(main) = used {
                        let [key, other] = [member, &members[main]].map(|list| list.name.content().into_owned());
                        self.say(
                            member.name,
                            SheetError::GamesOrSummary { key, other, span: self.text.span_of(member.name.text) },
                        );
                    }
                    steps.next().into_iter().for_each(|step| self.enter(member, step, at));
                    continue;
                }
                Use::Field if is_claim && !is_row && !is_about_one => self.say_skipped(member.name, Skip::InnerTotal),
                Use::Field => {}
                Use::Noted => self.say_skipped(member.name, Skip::OtherData),
                _ => self
                    .say_skipped(member.name, if member.value.is_scalar() { Skip::LikeScore } else { Skip::LikeData }),
            }
            let is_in_the_way = if member.value.is_scalar() {
                has_wildcard && !member.value.content().is_empty()
            } else {
                !is_row && member.content != Content::EmptyList
            };
            if is_in_the_way
                && self.skipped.len() < MOST
                && !self.skipped.iter().any(|own| *own == member.name.content())
            {
                self.skipped.push(member.name.content().into_owned());
            }
        }
    }

    fn own_row(&mut self, members: &[Member<'a>], at: At<'_>) {
        let is_empty = |member: &&Member<'_>| member.content == Content::EmptyList;
        let awaits_games =
            |member: &&Member<'_>| is_empty(member) && matches!(member.key.topic, Topic::Games | Topic::Container);
        match members.iter().find(awaits_games) {
            _ if at.level == Level::Top && members.iter().all(|member| is_empty(&member)) => return,
            Some(empty) if members.iter().all(|member| member.weight < Weight::Scores) => {
                return self.say_skipped(empty.name, Skip::OtherData);
            }
            _ => self.roles_at(at.path),
        };
        for member in members {
            let is_of_games = matches!(member.key.topic, Topic::Games | Topic::Summary);
            match member.content {
                Content::Frames => {
                    self.add(at.path, &member.name.content(), MARKS);
                    self.note_totals(member);
                }
                Content::Scores if is_of_games && are_running_totals(member.value) => {
                    self.add(at.path, &member.name.content(), Role::RunningTotal)
                }
                Content::Scores if member.key.topic == Topic::Games => {
                    self.add(at.path, &member.name.content(), Role::Skipped);
                    self.say_skipped(member.name, Skip::LikeData);
                }
                _ => {}
            }
        }
    }

    fn note_totals(&mut self, frames: &Member<'a>) {
        if Frames::of(frames.value).is_some_and(|frames| frames.has_other_totals()) {
            self.say_skipped(frames.name, Skip::InnerTotal);
        }
    }

    /// The step of a path that leads to a member: its key, or what that key stands for.
    fn step(&self, member: &Member<'a>, at: At<'_>, has_siblings: bool) -> String {
        let Member { name, key, value, content, weight } = *member;
        let is_label = match at.name_is_vague {
            None => member.is_capitalised() || has_siblings,
            Some(is_vague) => member.is_capitalised() && is_vague && (has_siblings || content != Content::Entry),
        };
        let are_entries = matches!(content, Content::Entry | Content::Entries | Content::Fragment | Content::Scalar);
        let step = match key.topic {
            _ if weight < Weight::Scores && content == Content::Records && has_siblings => None,
            Topic::Date => Some("{date}"),
            Topic::Week => Some("{week}"),
            Topic::Name if at.key.topic == Topic::Teams && value.text[value.opening().len()..].contains('{') => {
                Some("{team}")
            }
            Topic::Name if is_label && !(content == Content::Records && self.examiner.has_own_name(value)) => {
                Some("{bowler}")
            }
            _ if are_entries && at.name_is_vague.is_none() && (has_siblings || value.is_scalar()) => Some("{bowler}"),
            _ => None,
        };
        step.or(name.content().is_empty().then_some("*")).map_or_else(|| name.content().into_owned(), str::to_owned)
    }

    fn enter(&mut self, member: &Member<'a>, step: &str, at: At<'_>) {
        let joined = |path: &str, step: &str| if path.is_empty() { step.to_owned() } else { format!("{path}.{step}") };
        let path = &joined(at.path, step);
        let level = if matches!(step, "{date}" | "{bowler}") { at.level.keyed() } else { at.level };
        let name_is_vague = if step == "{bowler}" { Some(false) } else { at.name_is_vague };
        let inner = At { path, key: member.key, level: level.inside(), name_is_vague };
        self.entered.extend(Some(member.name).filter(|_| step.starts_with('{') && self.entered.len() < MOST));
        match member.content {
            Content::Record => self.record(member.value, inner),
            Content::Records => self.list(member.value, inner),
            Content::Scores => self.add(path, VALUE, Role::Score),
            Content::ScoresByKey => {
                for (_, key, _) in self.examiner.keyed(member.value) {
                    self.add(
                        &joined(path, if key.topic == Topic::Date { "{date}" } else { "{bowler}" }),
                        VALUE,
                        Role::Score,
                    );
                }
            }
            Content::Frames => {
                self.add(path, VALUE, MARKS);
                self.note_totals(member);
            }
            Content::EmptyList => {}
            _ => self.add(path, VALUE, Role::Line),
        }
    }
}

fn is_short_list(member: &Member<'_>) -> bool {
    member.content == Content::Scores
        && items(member.value).enumerate().all(|(at, item)| item.is_scalar() && at < MOST_GAMES_IN_ROW)
}
