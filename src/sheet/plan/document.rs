//! Which values of a document are its entries: JSON, and lists pasted from a program or from Tainix.

use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::character::complete::one_of;
use nom::combinator::opt;

use crate::diagnostic::Problem;
use crate::sheet::entry::GameKind;
use crate::sheet::error::{Refusal, Skip};
use crate::sheet::formats::{Pick, Section, syntax_problem};
use crate::sheet::layout::{Columns, Layout, Role, meaning};
use crate::sheet::likeness::{is_small, looks_like_entry};
use crate::sheet::options::Options;
use crate::syntax::data::{self, Kind, Node};
use crate::syntax::tokens::{is_space, keyword, skip_gaps, trim};
use crate::syntax::{Slice, number};
use crate::{bowling, letters, poker};

/// How far down in a document its lists are looked for.
const SEARCH_DEPTH: usize = 8;
/// How many items of a list are looked at to tell what it holds.
const ITEM_SAMPLE: usize = 100;

pub(crate) fn starts_document(head: &str) -> bool {
    let start = skip_gaps(head);
    let is_braced = data::assignment(start).map_or(start, |(rest, _)| rest).starts_with('{');
    data::starts_document(head) || tainix_list(start).is_some() || (letters::starts_mapping(start) && !is_braced)
}

/// `<tainix> ::= "mains " <hand> ( "," <hand> )*`, giving what follows the name.
fn tainix_list(text: &str) -> Option<&str> {
    let mut name = (keyword(&["mains"]), opt(one_of(":=")), take_while1(|c| is_space(c) || c == '\n'));
    let (hands, (.., gap)) = name.parse(text).ok()?;
    let line = hands.lines().next()?;
    let first = line.split(',').next()?;
    // Above one hand a line, `mains` is only a title.
    let is_list = (line.contains(',') || !gap.contains('\n')) && !first.contains(['[', '=', '(']);
    (is_list && first.split(is_space).count() > 3 && 4 * poker::likeness(first) > first.len()).then_some(hands)
}

pub(super) enum Holds {
    /// A letter table in a notation of its own.
    Table,
    Entries(Vec<Pick>),
}

pub(super) fn holds(text: Slice<'_>, head: &str, options: &Options) -> Result<Holds, Problem> {
    let may_be_table = options.game.is_none_or(|game| game == GameKind::Table) && options.columns.is_none();
    if may_be_table && letters::starts_table(head) {
        return Ok(Holds::Table);
    }
    let mut picker = Picker { text, options, picks: Vec::new(), has_rows: false };
    let picked = picker.document();
    if options.game == Some(GameKind::Table) && !picker.has_rows {
        return Ok(Holds::Table);
    }
    picked.map(|()| Holds::Entries(picker.picks))
}

struct Picker<'a> {
    text: Slice<'a>,
    options: &'a Options,
    picks: Vec<Pick>,
    has_rows: bool,
}

/// A value inside a record, with what it seems to hold.
#[derive(Clone, Copy)]
struct Member<'a> {
    key: Option<Node<'a>>,
    value: Node<'a>,
    content: Content,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Records,
    Entries,
    /// One entry: a text, or a list of single balls or cards.
    Entry,
    OtherList,
    Scalar,
}

impl<'a> Picker<'a> {
    fn document(&mut self) -> Result<(), Problem> {
        if let Some(hands) = tainix_list(skip_gaps(self.text.text)) {
            for hand in hands.split([',', '\n']).map(trim).filter(|hand| !hand.is_empty()) {
                self.pick(Node { kind: Kind::Bare, text: hand }, None);
            }
            return Ok(());
        }
        for top in data::document(self.text.text).map_err(|error| syntax_problem(self.text, error))? {
            match top.kind {
                Kind::Record => self.record(top)?,
                Kind::List if self.content(top) != Content::Entry => self.pick_items(top, None),
                _ => self.pick(top, None),
            }
        }
        Ok(())
    }

    fn pick(&mut self, value: Node<'a>, label: Option<Node<'a>>) {
        // An entry that names its player needs no other label.
        let label = label.filter(|key| key.kind == Kind::Quoted && !value.text.contains(':'));
        self.picks.push(Pick::Value {
            kind: value.kind,
            span: self.text.span_of(value.text),
            label: label.map(|key| self.text.span_of(key.text)),
        });
    }

    fn pick_items(&mut self, list: Node<'a>, label: Option<Node<'a>>) {
        for (_, item) in list.children() {
            self.has_rows |= item.kind == Kind::Record;
            self.pick(item, label);
        }
    }

    fn remark(&mut self, skip: Skip, member: Member<'a>) {
        self.picks.push(Pick::Remark(Box::new(skip.at(self.text.span_of(member.key.unwrap_or(member.value).text)))));
    }

    /// A record at the top is a row by itself, or else a wrapper around lists, or around entries under their names.
    fn record(&mut self, top: Node<'a>) -> Result<(), Problem> {
        let mut members = Vec::new();
        self.find_members(top, SEARCH_DEPTH, &mut members);
        let count = |content| members.iter().filter(|member| member.content == content).count();
        let is_own_entry =
            |member: &Member<'_>| member.content == Content::Entry && matches!(self.role(member), Role::Entry(..));
        let is_row = self.is_row(top)
            && count(Content::Entries) == 0
            && (count(Content::Records) == 0 || members.iter().any(is_own_entry));
        let tables =
            count(Content::Records) + usize::from(is_row || count(Content::Entries) + count(Content::Entry) > 0);
        if tables == 0 {
            return self.without_entries(top, &members);
        }
        if is_row {
            self.has_rows = true;
            self.start_section(None, tables);
            self.pick(top, None);
        } else {
            self.pick_entries(&members, tables);
        }
        for member in members.iter().filter(|member| member.content == Content::Records) {
            // Beside a row's own marks, a list of scores may be of anything.
            if is_row && !member.value.text.split('"').any(is_entry_text) {
                self.remark(Skip::OtherData, *member);
            } else {
                self.start_section(member.key, tables);
                self.pick_items(member.value, None);
            }
        }
        Ok(())
    }

    fn start_section(&mut self, key: Option<Node<'a>>, tables: usize) {
        if tables > 1 {
            self.picks.push(Pick::Section(Section { name: key.map(|key| key.content().into()), has_siblings: true }));
        }
    }

    /// Picks the members that are entries. Where there are several, or one text, their keys are their names.
    fn pick_entries(&mut self, members: &[Member<'a>], tables: usize) {
        let entries: Vec<_> =
            members.iter().filter(|member| matches!(member.content, Content::Entry | Content::Entries)).collect();
        let are_named = entries.len() > 1 || entries.iter().any(|member| member.value.is_scalar());
        if !entries.is_empty() {
            self.start_section(None, tables);
        }
        for &member in members {
            let label = member.key.filter(|_| are_named);
            let is_score = || {
                number(&member.value.content())
                    .is_some_and(|score| !is_small(score) && bowling::is_possible_score(score, self.options.rules))
            };
            match member.content {
                Content::Entry => self.pick(member.value, label),
                Content::Entries => self.pick_items(member.value, label),
                Content::OtherList => self.remark(Skip::OtherData, member),
                Content::Scalar if are_named && is_score() => self.remark(Skip::LikeScore, member),
                Content::Scalar | Content::Records => {}
            }
        }
    }

    /// The only list is meant as entries, however damaged. With none, the keys are at fault.
    fn without_entries(&mut self, top: Node<'a>, members: &[Member<'a>]) -> Result<(), Problem> {
        let lists: Vec<_> = members.iter().filter(|member| member.content == Content::OtherList).collect();
        match lists[..] {
            [] if top.children().all(|(_, value)| value.kind == Kind::List) => {}
            [] => self.pick(top, None),
            [only] => self.pick_items(only.value, None),
            [.., last] => {
                let names = lists.iter().filter_map(|list| Some(list.key?.written().to_owned())).collect();
                return Err(Refusal::SeveralLists(names).at(self.text.span_of(last.key.unwrap_or(last.value).text)));
            }
        }
        Ok(())
    }

    fn find_members(&self, record: Node<'a>, depth: usize, members: &mut Vec<Member<'a>>) {
        for (key, value) in record.children() {
            match value.kind {
                Kind::Record if depth > 0 => self.find_members(value, depth - 1, members),
                Kind::List if value.children().next().is_none() => {}
                _ => members.push(Member { key, value, content: self.content(value) }),
            }
        }
    }

    fn role(&self, member: &Member<'_>) -> Role {
        member.key.map_or(Role::Unknown, |key| meaning(&key.content()).role)
    }

    fn is_row(&self, record: Node<'_>) -> bool {
        let keys: Vec<_> =
            record.children().filter_map(|(key, _)| Some(key?.content().into_owned())).take(ITEM_SAMPLE).collect();
        let columns = Columns::propose(self.options.columns.as_ref(), &keys);
        columns.is_some_and(|columns| Layout::of(&columns, &keys, self.options.game, self.options.rules).is_ok())
    }

    fn content(&self, value: Node<'_>) -> Content {
        let items = || value.children().map(|(_, item)| item).take(ITEM_SAMPLE);
        let are_words = self.options.game.map_or(self.options.table.is_some(), |game| game == GameKind::Words);
        let is_entry = |item: Node<'_>| match item.kind {
            Kind::List => is_one_entry(item),
            _ => are_words || is_entry_text(&item.content()),
        };
        match value.kind {
            Kind::Quoted if !are_words && is_entry_text(&value.content()) => Content::Entry,
            Kind::Quoted | Kind::Bare | Kind::Record => Content::Scalar,
            Kind::List if items().any(|item| item.kind == Kind::Record) => Content::Records,
            Kind::List if !are_words && is_one_entry(value) => Content::Entry,
            Kind::List if items().any(is_entry) => Content::Entries,
            Kind::List => Content::OtherList,
        }
    }
}

fn is_entry_text(text: &str) -> bool {
    let is_whole_hand = || poker::read(Slice::new(text), false).is_complete() && text.contains(char::is_alphabetic);
    (text.len() > 8 && looks_like_entry(text) && !crate::sheet::cell::is_date(text))
        || (text.len() >= 5 && is_whole_hand())
}

/// Whether a list holds single cards, balls or frames.
fn is_one_entry(list: Node<'_>) -> bool {
    let is_part = |item: &Node<'_>| match item.kind {
        Kind::List => {
            item.children().nth(3).is_none() && item.children().all(|(_, ball)| bowling::is_part(&ball.content()))
        }
        Kind::Record => false,
        _ => bowling::is_part(&item.content()) || poker::is_part(&item.content()),
    };
    let items: Vec<_> = list.children().map(|(_, item)| item).take(ITEM_SAMPLE).collect();
    2 * items.iter().filter(|item| is_part(item)).count() > items.len()
}
