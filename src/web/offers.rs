//! A finding's advice, as the page's buttons.

use serde::Serialize;

use super::answers::{AnswerScope, LayoutChange, SavedAnswer, column_of, question_of, table_at};
use super::form::LeagueForm;
use super::setup::FileSettings;
use crate::diagnostic::{Finding, LeagueSetting, Setting, count, join_with, quote};
use crate::league::competition::MOST_GAMES;
use crate::sheet::column_letters;
use crate::sheet::revision::{LayoutLine, Revision, SheetTable};

/// Some buttons, and what they are for.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Offer {
    purpose: String,
    buttons: Vec<Button>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Button {
    pub(super) label: String,
    pub(super) action: Action,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Action {
    /// Sets the rules of the game.
    Rules {
        name: String,
    },
    /// Adds these to the settings of the finding's file.
    Settings {
        settings: FileSettings,
    },
    OpenSettings,
    Answer {
        answers: Vec<SavedAnswer>,
    },
    /// Takes the user to the menus above the columns.
    OpenMenus,
    /// Adds a draft of a layout to the files.
    WriteLayout,
    /// Fills in those fields of the league's form that are not empty here.
    League {
        form: Box<LeagueForm>,
    },
    OpenStandings,
    LeaveOut {
        file: String,
    },
    /// Enters this at the prompt.
    Enter {
        entry: String,
    },
}

/// What a finding is about, which decides what can be changed for it.
#[derive(Clone, Copy)]
pub(super) enum FindingTarget<'a> {
    Sheet { revision: &'a Revision, has_grid: bool },
    Script,
    Prompt,
}

/// Advice that the page has no way to follow is left out.
pub(super) fn offers(finding: &Finding, target: FindingTarget<'_>) -> Vec<Offer> {
    let offers = finding.advice().iter().map(|advice| Offer {
        purpose: advice.purpose.clone(),
        buttons: advice
            .settings
            .iter()
            .flat_map(|setting| [as_bowler(setting, target), Some(setting.clone())])
            .flatten()
            .filter_map(|setting| button(&setting, finding, target))
            .collect(),
    });
    offers.filter(|offer| !offer.buttons.is_empty()).collect()
}

/// If no column has names, a column of scores may belong to the bowler named in its header.
fn as_bowler(setting: &Setting, target: FindingTarget<'_>) -> Option<Setting> {
    let (Setting::LayoutWith(line), FindingTarget::Sheet { revision, .. }) = (setting, target) else { return None };
    let is_headed_score = matches!(LayoutLine::read(line)?, LayoutLine::Role(Ok(_), role) if role.text() == "score");
    (is_headed_score && !revision.tables.iter().any(SheetTable::has_names))
        .then(|| Setting::LayoutWith(format!("{line}, bowler from header")))
}

fn button(setting: &Setting, finding: &Finding, target: FindingTarget<'_>) -> Option<Button> {
    let set = |label: String, name: &str, value: &str, settings: FileSettings| match target {
        FindingTarget::Sheet { .. } => Some((label, Action::Settings { settings })),
        FindingTarget::Prompt => Some((label, Action::Enter { entry: format!(":set {name} {value}") })),
        FindingTarget::Script => None,
    };
    let none = FileSettings::default();
    let (label, action) = match (setting, target) {
        (Setting::Rules(name), _) => {
            (format!("Use {} rules", rules_label(name)), Action::Rules { name: (*name).to_owned() })
        }
        (Setting::Game(game), _) => set(
            format!("Read as {}", game_label(game)),
            "game",
            game,
            FileSettings { game: Some((*game).to_owned()), ..none },
        )?,
        (Setting::Partial, _) => {
            set("Allow unfinished games".to_owned(), "partial", "true", FileSettings { partial: Some(true), ..none })?
        }
        (Setting::Odds, _) => {
            set("Show the odds".to_owned(), "odds", "true", FileSettings { odds: Some(true), ..none })?
        }
        (Setting::Sheet(name), _) => set(
            format!("Read only {}", quote(name)),
            "sheet",
            name,
            FileSettings { sheet: Some(name.clone()), ..none },
        )?,
        (Setting::Language, FindingTarget::Sheet { .. }) => ("Choose the tiles".to_owned(), Action::OpenSettings),
        (Setting::League(rule), _) => match league_rule(rule) {
            Some((words, form)) => (format!("Use {words}"), Action::League { form: Box::new(form) }),
            None => ("Open the rules".to_owned(), Action::OpenStandings),
        },
        (Setting::LeaveOut(file), _) => (format!("Leave out {file}"), Action::LeaveOut { file: file.clone() }),
        (Setting::Command(_), FindingTarget::Sheet { .. }) => ("Open the standings".to_owned(), Action::OpenStandings),
        (_, FindingTarget::Sheet { revision, has_grid }) => layout_button(setting, finding, revision, has_grid)?,
        _ => return None,
    };
    Some(Button { label, action })
}

fn layout_button(
    setting: &Setting,
    finding: &Finding,
    revision: &Revision,
    has_grid: bool,
) -> Option<(String, Action)> {
    let table = table_at(revision, finding).map(|index| &revision.tables[index]);
    // A rule applies to the whole sheet, which is identified by the first of its tables that is read.
    let main = revision.tables.iter().find(|table| !table.columns.is_empty()).or(table);
    let answer = |table, change| SavedAnswer { scope: AnswerScope::of(table, finding.file()), change };
    let rule = |label, change| Some((label, Action::Answer { answers: vec![answer(main, change)] }));
    let role = |table: &SheetTable, column, role| SavedAnswer {
        scope: AnswerScope::of(Some(table), finding.file()),
        change: LayoutChange::Role { column, header: table.header(column).to_owned(), role },
    };
    match setting {
        Setting::Proposal => {
            rule("Keep this reading".to_owned(), LayoutChange::Accept { question: question_of(finding) })
        }
        Setting::LayoutWithout(line) => {
            rule("Read them that way".to_owned(), LayoutChange::RemoveRule { line: line.clone() })
        }
        Setting::LayoutWith(line) => match LayoutLine::read(line)? {
            LayoutLine::Rule(own) => rule(own.label(), LayoutChange::AddRule { line: line.clone() }),
            LayoutLine::Role(column, own) => {
                let label = if own.is_skipped() {
                    "Do not read it".to_owned()
                } else {
                    format!("Read it as {}", own.label().to_lowercase())
                };
                Some((label, Action::Answer { answers: vec![role(table?, column_of(table?, &column)?, own.text())] }))
            }
        },
        Setting::Columns(option, _) => {
            let (table, roles) = (table?, table?.roles_in(option)?);
            let reading = |(column, role): &(usize, String)| {
                let name = Some(table.header(*column)).filter(|header| !header.is_empty());
                format!("{} as {}", name.map_or(column_letters(*column), quote), LayoutLine::role_label(role))
            };
            let label = format!("Read {}", join_with("and", roles.iter().filter(|(_, role)| role != "_").map(reading)));
            Some((
                label,
                Action::Answer { answers: roles.into_iter().map(|(column, own)| role(table, column, own)).collect() },
            ))
        }
        Setting::Draft | Setting::ScoreColumn if has_grid && table.is_some() => {
            Some(("Use the menus above the columns".to_owned(), Action::OpenMenus))
        }
        Setting::Draft | Setting::ScoreColumn => Some(("Write a layout".to_owned(), Action::WriteLayout)),
        _ => None,
    }
}

/// A rule in words, and as fields of the form. `None` if its figures are not known.
pub(super) fn league_rule(rule: &LeagueSetting) -> Option<(String, LeagueForm)> {
    let stakes = |[game, series]: &[String; 2]| {
        format!("{game} {} a game and {series} for the series", if game == "1" { "point" } else { "points" })
    };
    let empty = LeagueForm::default();
    Some(match rule {
        LeagueSetting::Handicap(Some([percent, base])) => (
            format!("a handicap of {percent}% of {base}"),
            LeagueForm { handicap: percent.to_string(), base: base.to_string(), ..empty },
        ),
        &LeagueSetting::Establish(games) => {
            let words = match games {
                MOST_GAMES => "the averages as they are written".to_owned(),
                _ => format!("a bowler's own average after {}", count(games, "game")),
            };
            (words, LeagueForm { establish: games.to_string(), ..empty })
        }
        LeagueSetting::Blind(pins) => {
            (format!("the average less {pins} for an absentee"), LeagueForm { blind: pins.to_string(), ..empty })
        }
        LeagueSetting::Vacancy(Some(pins)) => {
            (format!("{pins} for a vacancy"), LeagueForm { vacancy: pins.to_string(), ..empty })
        }
        LeagueSetting::Bye(pins) => {
            (format!("the average less {pins} on a bye"), LeagueForm { bye: pins.to_string(), ..empty })
        }
        LeagueSetting::Points(both) => {
            let [game_points, series_points] = both.clone();
            (stakes(both), LeagueForm { game_points, series_points, ..empty })
        }
        LeagueSetting::BowlerPoints(Some(both)) => {
            let [bowler_game_points, bowler_series_points] = both.clone();
            (
                format!("{} for each bowler", stakes(both)),
                LeagueForm { bowler_game_points, bowler_series_points, ..empty },
            )
        }
        LeagueSetting::Handicap(None)
        | LeagueSetting::Vacancy(None)
        | LeagueSetting::BowlerPoints(None)
        | LeagueSetting::Lineup => return None,
    })
}

impl Offer {
    pub(super) fn new(purpose: &str, buttons: impl IntoIterator<Item = Button>) -> Self {
        Self { purpose: purpose.to_owned(), buttons: buttons.into_iter().collect() }
    }
}

pub(super) fn rules_label(name: &str) -> &str {
    if name == "holdem" { "hold'em" } else { name }
}

pub(super) fn game_label(name: &str) -> &str {
    if name == "table" { "letter table" } else { name }
}
