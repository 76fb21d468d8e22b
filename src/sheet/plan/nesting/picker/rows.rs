//! Makes rows and entries of the values that the picker stops at.

use super::{Inner, MOST_GAMES_IN_ROW, Picker};
use crate::bowling::FRAMES;
use crate::sheet::error::Skip;
use crate::sheet::formats::{Field, FieldValue, Pick, Place, Row, Table};
use crate::sheet::layout::Role;
use crate::sheet::plan::nesting::content::{Content, Member, Weight, are_running_totals, items};
use crate::sheet::plan::nesting::frames::Frames;
use crate::sheet::plan::nesting::key::{Key, Topic};
use crate::sheet::plan::nesting::members::Level;
use crate::sheet::plan::nesting::scope::Scope;
use crate::syntax::data::{Kind, Node};

impl<'a> Picker<'a, '_> {
    pub(super) fn own_row(
        &mut self,
        record: Node<'a>,
        members: &[Member<'a>],
        scope: &Scope,
        level: Level,
        claims: &[(Role, Field)],
    ) {
        let is_scoring = members.iter().any(|member| member.key.is_scoring() || member.weight == Weight::Marks);
        let is_empty = |member: &Member<'_>| member.content == Content::EmptyList;
        if level == Level::Top && members.iter().all(is_empty) {
            return;
        }
        let awaits_games =
            |member: &&Member<'_>| is_empty(member) && matches!(member.key.topic, Topic::Games | Topic::Container);
        if let Some(empty) =
            members.iter().find(awaits_games).filter(|_| members.iter().all(|member| member.weight < Weight::Scores))
        {
            return self.note(Skip::OtherData, empty.name);
        }
        let mut own = Vec::new();
        for member in members {
            match member.content {
                Content::Frames => own.extend(self.frame_fields(member.name, member.key, member.value)),
                Content::Scores => own.extend(self.running_totals(member)),
                Content::Records | Content::Record if member.weight >= Weight::Scores && !member.key.is_entry() => {}
                _ => own.push(self.field(member)),
            }
        }
        let is_own = |role: Role| members.iter().any(|member| member.key.role == role);
        own.extend(claims.iter().filter(|(role, _)| !is_own(*role)).map(|(_, claim)| claim.clone()));
        if level.is_outside_lists() {
            self.start_section(None);
        }
        self.row(record, Some(own), scope, is_scoring.then_some(Table::OfRecords));
    }

    /// Beside a game's marks, a list of numbers is its running totals, or else only a field.
    fn running_totals(&mut self, list: &Member<'a>) -> Vec<Field> {
        if are_running_totals(list.value) && matches!(list.key.topic, Topic::Games | Topic::Summary) {
            let field = |(total, frame)| self.named(Role::RunningTotal(frame), list.name, total);
            return items(list.value).zip(1..=FRAMES).map(field).collect();
        }
        if list.key.topic == Topic::Games {
            self.remark(Skip::LikeData, list.name);
        }
        vec![self.field(list)]
    }

    pub(super) fn frames(&mut self, name: Node<'a>, list: Node<'a>, scope: &Scope) {
        let own = self.frame_fields(name, Key::NONE, list);
        self.row(list, Some(own), scope, Some(Table::OfRecords));
    }

    fn frame_fields(&mut self, name: Node<'a>, key: Key, list: Node<'a>) -> Vec<Field> {
        let Some(frames) = Frames::of(list) else { return Vec::new() };
        let places = |balls: &Vec<Node<'a>>| balls.iter().map(|&ball| Place::of(ball, self.text)).collect();
        let mut groups: Vec<Vec<_>> = frames.balls.iter().map(places).collect();
        if frames.are_balls() {
            groups = vec![groups.concat()];
        }
        let header = if key.is_entry() { name.content() } else { "frames".into() };
        let mut fields =
            vec![Field { value: FieldValue::Groups(groups), ..Field::new(&header, name, list, self.text) }];
        match frames.running_totals() {
            Some(totals) => fields.extend(totals.into_iter().zip(1..).filter_map(|(total, frame)| {
                total.map(|(key, total)| self.named(Role::RunningTotal(frame), key, total))
            })),
            None if frames.has_totals() => self.note(Skip::InnerTotal, name),
            None => {}
        }
        fields
    }

    /// A list of scores is a row with a column for each game.
    pub(super) fn scores(&mut self, name: Node<'a>, list: Node<'a>, key: Key, scope: &Scope, claims: &[(Role, Field)]) {
        let scores: Vec<_> = items(list).collect();
        if scores.iter().all(|series| series.kind == Kind::List) {
            return scores.into_iter().for_each(|series| self.scores(name, series, key, scope, &[]));
        }
        if key.is_given {
            for score in scores {
                let own = vec![Field::new(&name.content(), name, score, self.text)];
                self.row(score, Some(own), scope, Some(Table::OfRecords));
            }
            return;
        }
        let width = if scores.len() > MOST_GAMES_IN_ROW { 1 } else { MOST_GAMES_IN_ROW };
        for games in scores.chunks(width) {
            let field = |(&score, game)| self.named(Role::Game(game), name, score);
            let own = games.iter().zip(1..).map(field).chain(claims.iter().map(|(_, claim)| claim.clone())).collect();
            self.row(games[0], Some(own), &self.with_name_column(scope, name), Some(Table::OfLists));
        }
    }

    /// A column for the name, even if it is empty, tells the planner that a lone score is somebody's game.
    fn with_name_column(&self, scope: &Scope, key: Node<'a>) -> Scope {
        let nobody = Node { kind: Kind::Bare, text: &key.text[..0] };
        if scope.name().is_some() {
            scope.clone()
        } else {
            scope.with_label(Field::new("name", key, nobody, self.text))
        }
    }

    pub(super) fn scores_by_key(&mut self, record: Node<'a>, scope: &Scope) {
        for (name, key, score) in self.examiner.keyed(record).filter(|(.., score)| !score.content().is_empty()) {
            let scope = match key.topic {
                Topic::Date => {
                    self.with_name_column(&scope.with([(Role::Date, self.named(Role::Date, name, name))]), name)
                }
                _ => scope.with_label(Field::new("name", name, name, self.text)),
            };
            self.row(score, Some(vec![self.named(Role::Game(1), name, score)]), &scope, Some(Table::OfLists));
        }
    }

    /// Whole entries are rows where they inherit more than a label.
    pub(super) fn entries(&mut self, entries: &[Node<'a>], inner: &Inner<'a, '_>) {
        let Inner { member, scope, .. } = inner;
        if let Some(game) = self.examiner.game_of_bare(entries).filter(|_| scope.needs_columns) {
            for &entry in entries {
                let own = vec![self.named(Role::Entry(game, 1), member.name, entry)];
                self.row(entry, Some(own), scope, Some(Table::OfRecords));
            }
            return;
        }
        let is_named = inner.has_siblings || member.value.is_scalar();
        let label = scope.name().or(Some(Place::of(member.name, self.text)).filter(|_| is_named));
        for &entry in entries {
            self.item(entry, label);
        }
    }

    /// Picks a value that is meant as an entry.
    pub(crate) fn item(&mut self, value: Node<'a>, label: Option<Place>) {
        // An entry that names its player needs no other label.
        let label = label.filter(|_| !value.text.contains(':'));
        self.picks.push(Pick::Item { value: Place::of(value, self.text), label });
    }

    pub(super) fn row(&mut self, value: Node<'a>, own: Option<Vec<Field>>, scope: &Scope, table: Option<Table>) {
        self.picks.push(Pick::Row(Row {
            place: Place::of(value, self.text),
            own,
            around: scope.fields.clone(),
            table,
        }));
    }

    /// A member's value or, for `"player": {"name": "Ana"}`, the name in it.
    pub(super) fn cell(&self, member: &Member<'a>) -> Node<'a> {
        let is_somebody = member.key.role.is_name() || member.key.role == Role::Team;
        let name = self.examiner.keyed(member.value).find(|(_, key, _)| is_somebody && key.role == Role::Name);
        name.map_or(member.value, |(.., name)| name)
    }

    pub(super) fn field(&self, member: &Member<'a>) -> Field {
        Field::new(&member.name.content(), member.name, self.cell(member), self.text)
    }

    /// A field under a header that means `role`.
    pub(super) fn named(&self, role: Role, key: Node<'a>, value: Node<'a>) -> Field {
        Field::new(&role.to_string(), key, value, self.text)
    }
}
