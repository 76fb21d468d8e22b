//! `--columns`: the roles of one table's columns, in order or by header.

use crate::diagnostic::quote;
use crate::sheet::cell::{Meaning, meaning};

pub(crate) const ROLES: &str = "the roles are player, rolls, hand, word, score, date, week, team, lane, opponent, \
    average, entering-average, handicap, handicap-total, status, absent, letter, points, count, `_`, and headers such as f1, 1a or game1";

/// The parsed value of `--columns`.
#[derive(Clone, Debug)]
pub(crate) enum GivenColumns {
    /// `letter,_,count,points`, which stands in for a header.
    InOrder(Vec<String>),
    /// `player=Wer`: each role with the header that has it.
    ByHeader(Vec<(Meaning, String)>),
}

impl GivenColumns {
    pub(crate) fn parse(list: &str) -> Result<Self, String> {
        let items = list.split(',').map(str::trim);
        if list.contains('=') {
            return items.map(pair).collect::<Result<_, _>>().map(Self::ByHeader);
        }
        let names: Vec<_> = items.map(|name| if name == "_" { "" } else { name }.to_owned()).collect();
        let is_scored = |own: Meaning| {
            let is_part = matches!(own, Meaning::NumberedScore(_) | Meaning::Roll(_) | Meaning::EnteringAverage);
            own.is_body() || own.is_score() || is_part
        };
        if !names.iter().any(|name| is_scored(meaning(name))) {
            return Err(format!("the columns {} hold nothing to score; {ROLES}", quote(list)));
        }
        Ok(Self::InOrder(names))
    }

    /// Whether one of the roles is a table's letters.
    #[cfg(feature = "cli")]
    pub(crate) fn describe_table(&self) -> bool {
        match self {
            Self::InOrder(names) => names.iter().any(|name| meaning(name).is_letters()),
            Self::ByHeader(pairs) => pairs.iter().any(|(role, _)| role.is_letters()),
        }
    }
}

/// The meaning of a role as `--columns` spells it.
fn role_named(name: &str) -> Option<Meaning> {
    if name == "_" { Some(Meaning::Other) } else { Some(meaning(name)).filter(|role| role.is_known()) }
}

fn pair(item: &str) -> Result<(Meaning, String), String> {
    let Some((role, header)) = item.split_once('=') else {
        return Err(format!("{} has no header; give every column as role=header, or all in order", quote(item)));
    };
    let found = role_named(role.trim()).ok_or_else(|| format!("{} is not a role; {ROLES}", quote(role.trim())))?;
    Ok((found, header.trim().to_owned()))
}
