//! What the page's menus and form offer.

use serde::Serialize;

use super::form::Form;
use super::roles::{self, Listed};
use crate::diagnostic::Limit;
use crate::letters::Language;
use crate::sheet::{GameKind, Options};

#[derive(Serialize)]
pub(super) struct Catalogue {
    games: Vec<Choice>,
    rules: Vec<Choice>,
    languages: Vec<Choice>,
    roles: Vec<Listed>,
    league: Form,
    most_bytes: usize,
}

#[derive(Serialize)]
pub(super) struct Choice {
    value: String,
    label: String,
}

impl Choice {
    /// The label gets a capital.
    pub(super) fn new(value: &str, label: &str) -> Self {
        let mut letters = label.chars();
        let label = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        Self { value: value.to_owned(), label }
    }
}

pub(super) fn catalogue() -> Catalogue {
    let game =
        |game: GameKind| Choice::new(game.name(), if game == GameKind::Table { "letter table" } else { game.name() });
    let rules = |rules| Choice::new(rules, if rules == "holdem" { "hold'em" } else { rules });
    let mut languages = Language::ALL.map(|language| Choice::new(language.code(), language.name()));
    languages.sort_by(|a, b| a.label.cmp(&b.label));
    Catalogue {
        games: GameKind::ALL.map(game).into(),
        rules: Options::rule_names().into_iter().map(rules).collect(),
        languages: languages.into(),
        roles: roles::menu(),
        league: Form::usual(),
        most_bytes: Limit::Page.most(),
    }
}
