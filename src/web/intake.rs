//! Checks what a dropped file is, so that a file that kata cannot use is never added.

use std::collections::HashSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::files::Files;
use super::notifier::Notifier;
use super::{Question, Session};
use crate::diagnostic::{Code, Finding};
use crate::render::{league, report};
use crate::script::{is_script_name, survey_house_rules};
use crate::sheet::is_layout_name;
use crate::sheet::spreadsheet::row_texts;

/// A sheet of scores never starts with this many of the headers that standings have.
const ENOUGH_HEADERS: usize = 5;
/// This many rows are compared between two versions of a sheet.
const MOST_COMPARED: usize = 10_000;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Identify {
    file: String,
    /// The file that it would replace.
    #[serde(default)]
    earlier: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum FileIdentity {
    /// A sheet, a layout or a script.
    Usable,
    /// A sheet that has little in common with the earlier one, so it may be from another night.
    Unlike,
    /// With the names of the rules that it defines.
    HouseRules { rules: Vec<&'static str> },
    /// `reason` names the file.
    Refused { reason: String },
}

impl Question for Identify {
    type Reply = FileIdentity;

    fn answer(self, Session { files, .. }: &mut Session, _: &Notifier) -> FileIdentity {
        let name = &self.file;
        let identity = if is_script_name(name) {
            let is_named_so = ["house", "rules"].iter().any(|word| name.to_lowercase().contains(word));
            files.text(name).map(|text| match survey_house_rules(&text) {
                (rules, does_work) if is_named_so || !(rules.is_empty() || does_work) => {
                    FileIdentity::HouseRules { rules }
                }
                _ => FileIdentity::Usable,
            })
        } else if is_layout_name(Path::new(name)) {
            files.text(name).map(|_| FileIdentity::Usable)
        } else {
            self.of_sheet(files)
        };
        identity.unwrap_or_else(|finding| FileIdentity::Refused { reason: reason(&finding) })
    }
}

impl Identify {
    fn of_sheet(&self, files: &Files) -> Result<FileIdentity, Finding> {
        let rows = |name: &str| -> Result<Vec<_>, Finding> {
            Ok(row_texts(name, &files.open(name)?)?.take(MOST_COMPARED).collect())
        };
        let own = rows(&self.file)?;
        if own.first().is_some_and(|row| is_own_standings(row, &files.text(&self.file).unwrap_or_default())) {
            return Ok(FileIdentity::Refused {
                reason: format!("{} holds standings that kata wrote, and no scores", self.file),
            });
        }
        let mut earlier = self.earlier.as_deref().and_then(|name| rows(name).ok()).unwrap_or_default();
        earlier.retain(|row| row.contains(|c: char| c.is_ascii_digit()));
        let own: HashSet<_> = own.into_iter().collect();
        let lost = earlier.iter().filter(|row| !own.contains(*row)).count();
        Ok(if lost > 1 && 2 * lost > earlier.len() { FileIdentity::Unlike } else { FileIdentity::Usable })
    }
}

fn reason(finding: &Finding) -> String {
    let named = if finding.kind() == Code::InputLimit { format!("{}: ", finding.file()) } else { String::new() };
    let help = finding.plain_help().map(|help| format!("; {help}")).unwrap_or_default();
    format!("{named}{finding}{help}")
}

/// Whether it is standings that kata wrote, in any form except HTML, which is never read. A spreadsheet program may
/// have saved the CSV again in its own way.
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
