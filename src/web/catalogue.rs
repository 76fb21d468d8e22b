//! What the page's menus and form offer.

use serde::{Deserialize, Serialize};

use super::form::LeagueForm;
use super::notifier::Notifier;
use super::offers::{game_label, rules_label};
use super::{Question, Session};
use crate::bowling::FRAMES;
use crate::diagnostic::Limit;
use crate::letters::Language;
use crate::sheet::revision::LayoutLine;
use crate::sheet::{GameKind, Options};

/// The roles in a column's menu, in groups, as a layout writes them. The frames follow.
const ROLES: [(&str, &[&str]); 5] = [
    ("Who and when", &["skipped", "bowler", "first-name", "last-name", "team", "date", "week"]),
    ("Scores", &["score", "score, bowler from header", "score, week from header", "total", "handicap-total", "marks"]),
    ("League", &["lane", "opponent", "average", "entering-average", "handicap", "status", "absent"]),
    ("Cards", &["hand", "board", "category"]),
    ("Letters", &["word", "letter", "letters", "points", "count"]),
];

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "Record<string, never>"))]
pub(super) struct AskCatalogue {}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Catalogue {
    games: Vec<MenuItem>,
    rules: Vec<MenuItem>,
    languages: Vec<MenuItem>,
    /// In named groups. A column may also have a role that is not listed.
    roles: Vec<(&'static str, Vec<MenuItem>)>,
    /// The default for each field of the league's form, used when the field is empty.
    league: LeagueForm,
    /// A longer file is refused, so no more than one byte past this need be read.
    most_bytes: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct MenuItem {
    value: String,
    label: String,
}

impl MenuItem {
    /// The label gets a capital.
    fn new(value: &str, label: &str) -> Self {
        let mut letters = label.chars();
        let label = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        Self { value: value.to_owned(), label }
    }

    pub(super) fn of_role(role: &str) -> Self {
        Self::new(role, &LayoutLine::role_label(role))
    }
}

impl Question for AskCatalogue {
    type Reply = Catalogue;

    fn answer(self, _: &mut Session, _: &Notifier) -> Catalogue {
        let mut languages = Language::ALL.map(|language| MenuItem::new(language.code(), language.name()));
        languages.sort_by(|a, b| a.label.cmp(&b.label));
        let roles = ROLES.map(|(group, roles)| (group, roles.iter().map(|role| MenuItem::of_role(role)).collect()));
        let frames = (1..=FRAMES).map(|frame| MenuItem::of_role(&format!("marks, frame {frame}"))).collect();
        Catalogue {
            games: GameKind::ALL.map(|game| MenuItem::new(game.name(), game_label(game.name()))).into(),
            rules: Options::rule_names().into_iter().map(|name| MenuItem::new(name, rules_label(name))).collect(),
            languages: languages.into(),
            roles: roles.into_iter().chain([("Frames", frames)]).collect(),
            league: LeagueForm::usual(),
            most_bytes: Limit::Page.most(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_role_of_the_menu_is_one_of_a_layout_as_it_is_printed() {
        for &role in ROLES.iter().flat_map(|(_, roles)| *roles) {
            assert!(
                matches!(LayoutLine::read(&format!("A is {role}")), Some(LayoutLine::Role(_, own)) if own.text() == role),
                "{role}"
            );
        }
    }
}
