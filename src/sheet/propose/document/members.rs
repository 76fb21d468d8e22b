//! Which members of a record make its own row, which are gone down into, and which are left out.

use super::content::{Content, Examiner, Member, Weight, is_damaged_entry};
use super::key::{Topic, stem};
use crate::bowling::FRAMES;
use crate::sheet::cell::Meaning;
use crate::sheet::read::items;
use crate::syntax::data::{Kind, Node};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    /// The document's own record, or one that only wraps its data.
    Top,
    /// Under a name or a date.
    Keyed,
    /// An item of a list, or a line.
    Listed,
    /// Anywhere inside such an item.
    InItem,
}

impl Level {
    pub(super) fn keyed(self) -> Self {
        if self == Self::Top { Self::Keyed } else { self }
    }

    pub(super) fn inside(self) -> Self {
        if self == Self::Listed { Self::InItem } else { self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    /// A cell of the record's row, or something for those inside to inherit.
    Field,
    Read,
    /// Read, though it may only repeat or sum up the member at this index.
    ReadBeside(usize),
    /// Data of another kind.
    Noted,
    /// It may have been meant to be scored.
    Warned,
}

/// What a record has under keys such as `rolls` and `score`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Own {
    Nothing,
    Score,
    Marks,
}

/// What a member that is not plainly data may yet be, the least likely first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    List,
    Fragment,
    Records,
}

pub(super) struct Division {
    /// For each member.
    pub(super) uses: Vec<Use>,
    /// Whether the record is a row itself.
    pub(super) is_row: bool,
}

struct Divider<'a, 'e> {
    members: &'e [Member<'a>],
    examiner: Examiner<'e>,
    own: Own,
    uses: Vec<Use>,
}

/// `is_named` says whether a record around this one names somebody.
pub(super) fn divide(members: &[Member<'_>], level: Level, is_named: bool, examiner: Examiner<'_>) -> Division {
    let mut divider = Divider { members, examiner, own: own(members, level), uses: vec![Use::Field; members.len()] };
    let has_name = members.iter().any(|member| member.key.meaning.is_name());
    divider.find_data(is_named || has_name);
    divider.set_summaries_aside();
    divider.compare_keys();
    if divider.own == Own::Nothing && divider.read().next().is_none() {
        divider.take_what_there_is(level);
    }
    divider.account_for_the_rest(level);
    let is_beside = |member: &Member<'_>| member.content == Content::Record && member.key.topic == Topic::Name;
    let is_row = match divider.own {
        Own::Marks => true,
        Own::Score => divider.read().all(|(_, member)| is_beside(member)),
        Own::Nothing => divider.read().next().is_none(),
    };
    Division { uses: divider.uses, is_row }
}

fn own(members: &[Member<'_>], level: Level) -> Own {
    let count = |is_wanted: fn(&Member<'_>) -> bool| members.iter().filter(|member| is_wanted(member)).count();
    let has_marks = count(is_own_marks) > 0
        || count(|member| {
            matches!(member.key.meaning, Meaning::Frame(_) | Meaning::Ball { .. }) && member.value.is_scalar()
        }) >= FRAMES;
    // Under a key that kata does not know, the planner finds an entry by its value.
    let is_about_one = level == Level::Listed || count(|member| member.key.meaning.is_name()) > 0;
    if has_marks || (is_about_one && count(|member| matches!(member.content, Content::Entry | Content::Frames)) == 1) {
        Own::Marks
    } else if count(|member| member.content == Content::Scalar && member.weight == Weight::Scores) > 0 {
        Own::Score
    } else {
        Own::Nothing
    }
}

fn is_own_marks(member: &Member<'_>) -> bool {
    match member.content {
        Content::Scalar | Content::Entry => member.key.meaning.is_body() && member.weight == Weight::Marks,
        Content::Frames => member.key.is_entry(),
        _ => false,
    }
}

/// Whether the records of a list have no lists or records inside.
fn is_flat(member: &Member<'_>) -> bool {
    let holds_records = |value: Node<'_>| !value.is_scalar() && value.text.contains('{');
    match member.content {
        Content::Records => !items(member.value).flat_map(items).any(holds_records),
        _ => !items(member.value).any(holds_records),
    }
}

impl<'a, 'e> Divider<'a, 'e> {
    fn read(&self) -> impl Iterator<Item = (usize, &'e Member<'a>)> {
        let is_read = |&(index, _): &(usize, _)| matches!(self.uses[index], Use::Read | Use::ReadBeside(_));
        self.members.iter().enumerate().filter(is_read)
    }

    fn mark(&mut self, mark: impl Fn(&Member<'a>, Use) -> Use) {
        for (member, used) in self.members.iter().zip(&mut self.uses) {
            *used = mark(member, *used);
        }
    }

    fn find_data(&mut self, is_named: bool) {
        let own = self.own;
        let has_one_score = own == Own::Score && self.members.iter().any(|member| member.key.meaning == Meaning::Score);
        self.mark(|member, _| {
            let topic = member.key.topic;
            let holds_games = matches!(topic, Topic::Games | Topic::Container | Topic::Date | Topic::Week);
            match (member.content, member.weight, own) {
                (Content::Scalar, ..) | (Content::Entry | Content::Frames, _, Own::Marks) => Use::Field,
                // Frames with no balls in them are no games.
                (Content::Records, Weight::Scores, _) if member.key.is_entry() => Use::Field,
                (_, Weight::Marks, _) => Use::Read,
                (Content::Scores, Weight::Scores, Own::Marks) => Use::Field,
                (Content::Scores, Weight::Scores, _)
                    if is_named && topic == Topic::Name && !member.is_capitalised() =>
                {
                    if own == Own::Nothing {
                        Use::Warned
                    } else {
                        Use::Noted
                    }
                }
                (Content::Scores, Weight::Scores, _) if has_one_score && topic == Topic::Container => Use::Noted,
                (_, Weight::Scores, Own::Nothing) => Use::Read,
                (_, Weight::Scores, Own::Score) if holds_games => Use::Read,
                (Content::Records, Weight::Scores, Own::Score) if topic == Topic::Name => Use::Read,
                (_, Weight::Scores, _) if topic == Topic::Games => Use::Warned,
                _ => Use::Field,
            }
        });
    }

    /// Teams' scores and standings are games only where nothing else is.
    fn set_summaries_aside(&mut self) {
        let is_summary =
            |member: &Member<'_>| member.key.topic.is_aside() && member.weight < Weight::Marks && is_flat(member);
        if self.read().any(|(_, member)| !member.key.topic.is_aside()) {
            self.mark(|member, used| if used == Use::Read && is_summary(member) { Use::Noted } else { used });
        }
    }

    /// Bare scores under a key that is no sibling of the main one may repeat its games, or sum them up.
    fn compare_keys(&mut self) {
        let rank = |(index, member): &(usize, &Member<'_>)| {
            let is_list = member.content == Content::Records;
            (member.key.topic == Topic::Games, member.weight, is_list, std::cmp::Reverse(*index))
        };
        let Some((index, main)) = self.read().max_by_key(rank) else { return };
        let examiner = self.examiner;
        let family = |member: &Member<'_>| match member.key.topic {
            Topic::Date => (Topic::Date, Vec::new()),
            Topic::Name if member.content != Content::Records || !examiner.has_own_name(member.value) => {
                (Topic::Name, Vec::new())
            }
            _ => (Topic::Container, stem(&member.name.content())),
        };
        let main = family(main);
        self.mark(|member, used| match member.content {
            _ if used != Use::Read || member.weight == Weight::Marks || family(member) == main => used,
            Content::Records => Use::ReadBeside(index),
            _ => Use::Warned,
        });
    }

    /// With nothing that is plainly data, the likeliest members are meant as it, however damaged.
    fn take_what_there_is(&mut self, level: Level) {
        let has_figures = self.members.iter().any(|member| member.value.is_scalar() && member.weight > Weight::Nothing);
        let promise = |member: &Member<'_>| match (member.content, level) {
            (Content::Records, _) if level != Level::Top && (has_figures || member.key.is_entry()) => None,
            (Content::Records, _) => Some(Promise::Records),
            (Content::Record, Level::Top) if member.weight >= Weight::Table => Some(Promise::Records),
            (Content::Fragment, Level::Top) => Some(Promise::Fragment),
            (Content::Record | Content::OtherList, Level::Top) if member.weight == Weight::List => Some(Promise::List),
            _ => None,
        };
        if let Some(best) = self.members.iter().filter_map(promise).max() {
            self.mark(|member, used| if promise(member) == Some(best) { Use::Read } else { used });
        }
    }

    /// Beside data, a damaged entry is read so that it is an error, and whatever else may be data is named.
    fn account_for_the_rest(&mut self, level: Level) {
        let is_labelled = |member: &Member<'_>| matches!(member.key.topic, Topic::Name | Topic::Date);
        let is_sibling = |(_, member): &(usize, &Member<'_>)| is_labelled(member) && member.content != Content::Records;
        let has_named_data = self.read().any(|member| is_sibling(&member));
        let has_named_entries = self.read().any(|member| is_sibling(&member) && member.1.weight == Weight::Marks);
        let is_wrapper = self.own == Own::Nothing && self.read().next().is_some();
        self.mark(|member, used| {
            let is_among_names = has_named_data && is_labelled(member);
            let is_among_entries = has_named_entries && is_labelled(member);
            let is_quoted = member.value.kind == Kind::Quoted;
            match member.content {
                _ if used != Use::Field => used,
                Content::Scalar if is_among_entries && is_quoted && is_damaged_entry(&member.value.content()) => {
                    Use::Read
                }
                Content::Fragment if is_among_entries => Use::Read,
                Content::Fragment if is_among_names => Use::Warned,
                Content::OtherList if is_among_names && member.value.text.contains(char::is_numeric) => Use::Warned,
                _ if is_among_names && member.weight >= Weight::Figures => Use::Warned,
                // People are called Lane, too.
                Content::Scores if has_named_data && member.key.topic == Topic::Known && member.is_capitalised() => {
                    Use::Warned
                }
                Content::Scalar | Content::Entry | Content::Frames => used,
                // The planner tells a table of scores under unknown headers from any other.
                Content::Records if is_wrapper && level == Level::Top && !member.key.topic.is_aside() => Use::Read,
                _ if is_wrapper && member.key.topic == Topic::Games && member.weight > Weight::Nothing => Use::Warned,
                _ if is_wrapper && member.weight >= Weight::List => Use::Noted,
                Content::Record | Content::Records | Content::ScoresByKey
                    if member.weight >= Weight::Figures && !member.key.is_entry() =>
                {
                    Use::Noted
                }
                _ => used,
            }
        });
    }
}
