//! What the rows inside a record inherit from it.

use std::rc::Rc;

use super::key::Key;
use crate::sheet::formats::{Field, FieldValue, Place};
use crate::sheet::layout::Role;

/// Every row has a copy of what it inherits, so that is no more fields than this, each of no more bytes.
const MOST_FIELDS: usize = 24;
const LONGEST_FIELD: usize = 256;

#[derive(Clone, Default)]
pub(super) struct Scope {
    /// The innermost first.
    pub(super) fields: Rc<[Field]>,
    roles: Rc<[Role]>,
    /// Whether it has a date, a week, a team, or a name that was no key.
    pub(super) needs_columns: bool,
}

impl Scope {
    /// The scope inside a record that has these fields.
    pub(super) fn with(&self, inner: impl IntoIterator<Item = (Role, Field)>) -> Self {
        let mut all: Vec<_> = inner.into_iter().filter(|(_, field)| is_short(field)).collect();
        let replaced: Vec<_> =
            all.iter().map(|&(role, _)| role).filter(|&role| is_context(role)).take(MOST_FIELDS).collect();
        // `player` around `name` is the bowler around a game's title.
        let is_kept = |(role, field): &(Role, Field)| !replaced.contains(role) || (role.is_name() && !is_vague(field));
        all.extend(self.all().filter(is_kept));
        all.sort_by_key(|&(role, _)| !is_context(role));
        all.truncate(MOST_FIELDS);
        let needs_columns = self.needs_columns || !replaced.is_empty();
        Self { needs_columns, ..Self::of(all) }
    }

    /// The scope under a key that is somebody's name.
    pub(super) fn with_label(&self, label: Field) -> Self {
        Self { needs_columns: self.needs_columns, ..self.with([(Role::Name, label)]) }
    }

    /// For records that name their own bowlers: a `name` around them is their team's, or their league's.
    pub(super) fn without_vague_name(&self) -> Self {
        let others = self.all().filter(|(role, field)| !(role.is_name() && is_vague(field)));
        Self { needs_columns: self.needs_columns, ..Self::of(others.collect()) }
    }

    pub(super) fn name(&self) -> Option<Place> {
        let (_, field) = self.all().find(|(role, _)| role.is_name())?;
        if let FieldValue::One(name) = field.value { Some(name) } else { None }
    }

    /// Whether a key inside may be a bowler's name all the same.
    pub(super) fn has_only_vague_name(&self) -> bool {
        self.all().all(|(role, field)| !role.is_name() || is_vague(&field))
    }

    fn all(&self) -> impl Iterator<Item = (Role, Field)> {
        self.roles.iter().copied().zip(self.fields.iter().cloned())
    }

    fn of(all: Vec<(Role, Field)>) -> Self {
        let (roles, fields): (Vec<_>, Vec<_>) = all.into_iter().unzip();
        Self { fields: fields.into(), roles: roles.into(), needs_columns: false }
    }
}

/// Whether a key is about all that is inside its record. A score or a count is about the record as a whole.
pub(super) fn is_inherited(key: Key) -> bool {
    let is_of_whole = matches!(
        key.role,
        Role::Points | Role::Pinfall | Role::Claim | Role::Category | Role::Count | Role::Statistic | Role::Money
    );
    !key.is_scoring() && !is_of_whole && !matches!(key.role, Role::FrameNumber | Role::RunningTotal(_))
}

fn is_context(role: Role) -> bool {
    role.is_name() || matches!(role, Role::Date | Role::Week | Role::Team)
}

/// Leagues, teams and games have a `name` too.
fn is_vague(field: &Field) -> bool {
    ["name", "nom", "label"].iter().any(|vague| vague.eq_ignore_ascii_case(&field.header))
}

fn is_short(field: &Field) -> bool {
    matches!(field.value, FieldValue::One(value) if field.header.len() + value.span.len() <= LONGEST_FIELD)
}
