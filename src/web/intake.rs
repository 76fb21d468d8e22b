//! What a dropped file is, so that one that kata cannot use never joins the others.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::notice::Notifier;
use super::{Question, Session};
use crate::diagnostic::{Code, Finding};
use crate::render::{league, report};
use crate::script::{is_house_rules, is_script_name};
use crate::sheet::is_layout_name;
use crate::sheet::spreadsheet::first_row;

/// No sheet of scores starts with so many of the headers that standings have.
const ENOUGH_HEADERS: usize = 5;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Identify {
    file: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Identity {
    /// A sheet, a layout or a script.
    Usable,
    HouseRules,
    /// `reason` names the file.
    Refused {
        reason: String,
    },
}

impl Question for Identify {
    type Reply = Identity;

    fn answer(self, Session { files, .. }: &mut Session, _: &Notifier) -> Identity {
        let name = &self.file;
        let identity = if is_script_name(name) {
            let is_named_so = ["house", "rules"].iter().any(|word| name.to_lowercase().contains(word));
            let is_house = |text: String| is_named_so || is_house_rules(&text);
            files.text(name).map(|text| if is_house(text) { Identity::HouseRules } else { Identity::Usable })
        } else if is_layout_name(Path::new(name)) {
            files.text(name).map(|_| Identity::Usable)
        } else {
            files.open(name).and_then(|bytes| first_row(name, &bytes)).map(|row| {
                match row.is_some_and(|row| is_own_standings(&row, &files.text(name).unwrap_or_default())) {
                    true => {
                        Identity::Refused { reason: format!("{name} holds standings that kata wrote, and no scores") }
                    }
                    false => Identity::Usable,
                }
            })
        };
        identity.unwrap_or_else(|finding| Identity::Refused { reason: reason(&finding) })
    }
}

fn reason(finding: &Finding) -> String {
    let named = if finding.kind() == Code::InputLimit { format!("{}: ", finding.file()) } else { String::new() };
    let help = finding.plain_help().map(|help| format!("; {help}")).unwrap_or_default();
    format!("{named}{finding}{help}")
}

/// In any form but HTML, which is never read. A spreadsheet program may have saved the CSV again in its own way.
fn is_own_standings(first_row: &str, text: &str) -> bool {
    let words = || first_row.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let starts_with = |headers: &[&str]| words().take(ENOUGH_HEADERS).eq(headers.iter().copied().take(ENOUGH_HEADERS));
    let is_json = first_row.starts_with("{\"type\":")
        && text.lines().last().is_some_and(|line| line.starts_with("{\"type\":\"summary\""))
        && ["team", "bowler", "standing"].iter().any(|kind| text.contains(&format!("{{\"type\":\"{kind}\",\"name\":")));
    let is_league_text = text.lines().nth(1).is_some_and(|line| line.starts_with("After week "))
        && text.lines().any(|line| line.starts_with("Handicap: ") || line.starts_with("Scratch: there is no"));
    let headers = [
        &league::CSV_COLUMNS[..],
        &Vec::from_iter(report::csv_headers()),
        &["Bowler", "Games", "Pins", "Average", "High"],
    ];
    headers.into_iter().any(starts_with) || is_json || is_league_text
}
