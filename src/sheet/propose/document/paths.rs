//! What has been found inside a value: the paths to its rows, and findings about the parts that are not read.

use std::collections::BTreeMap;

use crate::diagnostic::Problem;
use crate::sheet::layout::Role;
use crate::sheet::read::VALUE;
use crate::syntax::data::DataNode;

/// The most paths, keys or findings that are kept for one document.
const MOST: usize = 500;

/// How sure it is that a value holds games, from least to most sure.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    #[default]
    Nothing,
    /// A list of records, whose keys do not say what they hold.
    Table,
    /// Numbers that could be scores, under keys that do not say so.
    Figures,
    Scores,
    Marks,
}

/// The paths from a value to the rows inside it, and what else was found on the way.
#[derive(Default)]
pub(super) struct RowPaths<'a> {
    pub(super) weight: Weight,
    /// Whether the value itself gives its rows their names.
    pub(super) has_names: bool,
    /// Whether it has numbers that are too high for a tile's, under keys that say that they are scores.
    pub(super) has_scores: bool,
    /// Each path, with the keys whose role is already decided by the shape of their values.
    pub(super) tables: Vec<(String, BTreeMap<String, Role>)>,
    /// The keys that are skipped, and the keys that a wildcard matches.
    pub(super) skipped: Vec<DataNode<'a>>,
    pub(super) entered: Vec<DataNode<'a>>,
    /// Each problem, with the key that it is about.
    pub(super) problems: Vec<(DataNode<'a>, Problem)>,
}

impl<'a> RowPaths<'a> {
    /// For a value that is a row by itself.
    pub(super) fn of_value(role: Role, weight: Weight) -> Self {
        Self { weight, tables: vec![(String::new(), [(VALUE.to_owned(), role)].into())], ..Self::default() }
    }

    /// Adds what was found one `step` further down the path.
    pub(super) fn add(&mut self, step: &str, inner: Self) {
        self.weight = self.weight.max(inner.weight);
        self.has_scores |= inner.has_scores;
        self.has_names |= inner.has_names || step == "{bowler}";
        for (path, roles) in inner.tables {
            let path =
                if step.is_empty() || path.is_empty() { [step, &path].concat() } else { format!("{step}.{path}") };
            match self.tables.iter().position(|(own, _)| *own == path) {
                // Any other role replaces `Score`: scores read as marks give errors, but balls read as scores would go
                // unnoticed.
                Some(at) => roles.into_iter().for_each(|(key, role)| {
                    let own = self.tables[at].1.entry(key).or_insert(role);
                    *own = if *own == Role::Score { role } else { *own };
                }),
                None => self.tables.extend((self.tables.len() < MOST).then_some((path, roles))),
            }
        }
        add_new(&mut self.skipped, inner.skipped, |key| key.text);
        add_new(&mut self.entered, inner.entered, |key| key.text);
        add_new(&mut self.problems, inner.problems, |(key, _)| key.text);
    }
}

fn add_new<'a, T>(all: &mut Vec<T>, more: Vec<T>, key: impl Fn(&T) -> &'a str) {
    for item in more {
        if all.len() < MOST && all.iter().all(|own| key(own) != key(&item)) {
            all.push(item);
        }
    }
}
