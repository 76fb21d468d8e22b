//! `--columns`: roles that the user gives, in order or by header.

use super::layout::{Layout, Refusal};
use super::role::{Role, tokens};
use crate::diagnostic::quote;

pub(super) const ROLES: &str =
    "the roles are player, rolls, hand, word, score, letter, points, count, `_`, and headers such as f1, 1a or game1";

#[derive(Clone, Debug)]
pub(crate) enum Columns {
    /// `letter,_,count,points`, which stands in for a header.
    InOrder(Vec<String>),
    /// `player=Wer`: each role with the header that has it.
    ByHeader(Vec<(String, String)>),
}

impl Columns {
    /// Whether one of the roles is a table's letters.
    pub(crate) fn describe_table(&self) -> bool {
        let is_letters = |role: &String| matches!(Role::of(role), Role::Letters { .. });
        match self {
            Self::InOrder(roles) => roles.iter().any(is_letters),
            Self::ByHeader(pairs) => pairs.iter().any(|(role, _)| is_letters(role)),
        }
    }

    pub(crate) fn parse(list: &str) -> Result<Self, String> {
        let items = || list.split(',').map(str::trim);
        if !list.contains('=') {
            let names: Vec<_> = items().map(|name| if name == "_" { String::new() } else { name.to_owned() }).collect();
            let roles: Vec<_> =
                names.iter().map(|name| if name.is_empty() { Role::Other } else { Role::of(name) }).collect();
            return match Layout::of(&roles, None, true) {
                Ok(_) => Ok(Self::InOrder(names)),
                Err(Refusal::Partly(reason)) => Err(format!("these columns are not enough: {reason}")),
                Err(Refusal::NoHeader) => Err(format!("the columns {} hold nothing to score; {ROLES}", quote(list))),
            };
        }
        let pair = |item: &str| match item.split_once('=') {
            Some((role, header)) if Role::of(role.trim()) != Role::Other => {
                Ok((role.trim().to_owned(), header.trim().to_owned()))
            }
            Some((role, _)) => Err(format!("{} is not a role; {ROLES}", quote(role))),
            None => Err(format!("{} has no header; give every column as role=header, or all in order", quote(item))),
        };
        items().map(pair).collect::<Result<_, _>>().map(Self::ByHeader)
    }
}

/// The role of each of `headers`, or `None` if one that `columns` names is not among them.
pub(super) fn roles(headers: &[String], columns: Option<&Columns>) -> Option<Vec<Role>> {
    let mut roles: Vec<_> = headers.iter().map(|header| Role::of(header)).collect();
    let Some(Columns::ByHeader(pairs)) = columns else { return Some(roles) };
    let find = |header: &str| {
        let exact = headers.iter().position(|other| other == header);
        exact.or_else(|| headers.iter().position(|other| !tokens(other).is_empty() && tokens(other) == tokens(header)))
    };
    let given = pairs.iter().map(|(role, header)| Some((find(header)?, Role::of(role)))).collect::<Option<Vec<_>>>()?;
    // A role that was given outranks any header that has it by its name.
    let rivals = |a: Role, b: Role| {
        let by_kind = matches!(a, Role::Label { .. } | Role::Claim { .. } | Role::Entry { .. } | Role::Letters { .. });
        a == b || (by_kind && std::mem::discriminant(&a) == std::mem::discriminant(&b))
    };
    for role in roles.iter_mut().filter(|role| given.iter().any(|&(_, given)| rivals(given, **role))) {
        *role = Role::Other;
    }
    for (column, role) in given {
        roles[column] = role;
    }
    Some(roles)
}
