//! `--columns`: roles that the user gives, in order or by header.

use std::mem::discriminant;

use super::grid::{Layout, Misfit};
use super::role::{Basis, Column, Role};
use super::vocabulary::{meaning, words};
use crate::bowling::Rules;
use crate::diagnostic::quote;

pub(crate) const ROLES: &str = "the roles are player, rolls, hand, word, score, date, week, team, lane, opponent, \
    average, entering-average, handicap, handicap-total, status, absent, letter, points, count, `_`, and headers such as f1, 1a or game1";

#[derive(Clone, Debug)]
pub(crate) enum Columns {
    /// `letter,_,count,points`, which stands in for a header.
    InOrder(Vec<String>),
    /// `player=Wer`: each role with the header that has it.
    ByHeader(Vec<(Role, String)>),
}

/// A role that was picked from a menu, with the place and the header of its column.
pub(crate) type PickedRole = (usize, String, Role);

/// Gives the `columns` under `headers` the roles that were picked for them.
pub(crate) fn apply_picked_roles(picked: &[PickedRole], headers: &[String], columns: &mut [Column]) {
    for &(index, _, role) in picked.iter().filter(|(index, header, _)| headers.get(*index) == Some(header)) {
        for column in columns.iter_mut().filter(|column| outranks(role, column.role)) {
            column.role = Role::Other;
        }
        columns[index] = Column::new(role, Basis::Option);
    }
}

impl Columns {
    pub(crate) fn parse(list: &str) -> Result<Self, String> {
        let items = list.split(',').map(str::trim);
        if list.contains('=') {
            return items.map(pair).collect::<Result<_, _>>().map(Self::ByHeader);
        }
        let names: Vec<_> = items.map(|name| if name == "_" { "" } else { name }.to_owned()).collect();
        let columns: Vec<_> = names.iter().map(|name| given(name)).collect();
        match Layout::of(&columns, &names, None, Rules::default()) {
            Ok(_) => Ok(Self::InOrder(names)),
            Err(Misfit::NothingToScore) => Err(format!("the columns {} hold nothing to score; {ROLES}", quote(list))),
            Err(misfit) => Err(format!("these columns are not enough: {misfit}")),
        }
    }

    /// What each of `headers` proposes under this option, or `None` if one that it names is not among them.
    pub(crate) fn propose(option: Option<&Self>, headers: &[String]) -> Option<Vec<Column>> {
        let pairs = match option {
            Some(Self::InOrder(names)) if names == headers => {
                return Some(names.iter().map(|name| given(name)).collect());
            }
            Some(Self::ByHeader(pairs)) => &pairs[..],
            _ => &[],
        };
        let mut columns: Vec<_> = headers.iter().map(|header| meaning(header)).collect();
        for column in columns.iter_mut().filter(|column| pairs.iter().any(|&(role, _)| outranks(role, column.role))) {
            column.role = Role::Other;
        }
        for (role, header) in pairs {
            columns[position(headers, header)?] = Column::new(*role, Basis::Option);
        }
        Some(columns)
    }

    /// Whether one of the roles is a table's letters.
    #[cfg(feature = "cli")]
    pub(crate) fn describe_table(&self) -> bool {
        match self {
            Self::InOrder(names) => names.iter().any(|name| meaning(name).role.is_letters()),
            Self::ByHeader(pairs) => pairs.iter().any(|(role, _)| role.is_letters()),
        }
    }
}

fn given(name: &str) -> Column {
    let column = if name.is_empty() { Column::new(Role::Other, Basis::Option) } else { meaning(name) };
    Column { basis: Basis::Option, ..column }
}

fn pair(item: &str) -> Result<(Role, String), String> {
    let Some((role, header)) = item.split_once('=') else {
        return Err(format!("{} has no header; give every column as role=header, or all in order", quote(item)));
    };
    match (role.trim(), meaning(role.trim()).role) {
        ("_", _) => Ok((Role::Other, header.trim().to_owned())),
        (_, role) if role.is_known() => Ok((role, header.trim().to_owned())),
        (role, _) => Err(format!("{} is not a role; {ROLES}", quote(role))),
    }
}

fn position(headers: &[String], wanted: &str) -> Option<usize> {
    let letters = words(wanted).concat();
    let is_alike = |header: &String| !letters.is_empty() && words(header).concat() == letters;
    headers.iter().position(|header| header == wanted).or_else(|| headers.iter().position(is_alike))
}

/// Whether a role that was `given` leaves no place for one that another header `proposed`.
fn outranks(given: Role, proposed: Role) -> bool {
    let is_other_body = given.is_body() && proposed.is_body() && discriminant(&given) != discriminant(&proposed);
    let is_other_game = matches!((given, proposed), (Role::Entry(one, _), Role::Entry(other, _)) if one != other);
    let is_rival = (given == Role::Name && proposed.is_name()) || (given.is_score() && proposed.is_score());
    given == proposed || is_rival || is_other_body || is_other_game || (given.is_name() && proposed == Role::Name)
}
