//! The standings under the user's rules, or the reason why they are not shown.

use serde::{Deserialize, Serialize};

use super::files::Files;
use super::findings::{FindingKind, Findings, KindCounts, ShownFinding};
use super::form::{Faults, LeagueForm};
use super::host::PageHost;
use super::nights::{SheetName, ShownNight};
use super::notifier::Notifier;
use super::offers::{Action, Button, FindingTarget, Offer, league_rule};
use super::reading::ReadFile;
use super::season::{DraftStandings, Pages, SeasonKind, Sheets};
use super::{Question, Session};
use crate::diagnostic::{Finding, Setting};
use crate::league::competition::{self, LeagueRules};
use crate::render::USUAL_TITLE;
use crate::script::house_rules;

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub(super) struct AskStandings {
    /// Each is taken as it was last read. Those of other games are left out.
    files: Vec<String>,
    /// For the nights that have no week or date.
    order: Vec<SheetName>,
    house: Option<String>,
    rules: LeagueForm,
    skip_bad: bool,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ShownStandings {
    kind: SeasonKind,
    /// The files that were counted.
    files: Vec<String>,
    nights: Vec<ShownNight>,
    /// Null if there is a refusal.
    pages: Option<Pages>,
    /// Those of each file that was counted, and of the season. They cover every week, even if the pages stop earlier.
    findings: Vec<ShownFinding>,
    counts: KindCounts,
    /// Why there are no pages, as a sentence.
    refusal: Option<&'static str>,
    /// Whether `skip_bad` would give pages, or did.
    can_skip: bool,
    /// False if the form or the house rules have a mistake. A league is then not audited.
    has_valid_rules: bool,
    faults: Faults,
}

impl Question for AskStandings {
    type Reply = ShownStandings;

    fn answer(self, session: &mut Session, notifier: &Notifier) -> ShownStandings {
        for name in &self.files {
            if session.files.get(name).is_some_and(|file| !file.is_read) {
                ReadFile { file: name.clone(), has_crashed: false }.answer(session, notifier);
            }
        }
        let files = &session.files;
        let (choices, faults) = self.rules.read();
        let Some(sheets) = Sheets::among(&self.files, &self.order, files, notifier) else {
            return ShownStandings { faults, ..ShownStandings::default() };
        };
        let mut page = PageHost::new(files, notifier).aside();
        let (records, usual) = (sheets.records(), LeagueRules::usual(files.setup.options().rules));
        let house = self.house.as_deref().map_or(Some((usual.clone(), None)), |name| {
            let script = page.script(name)?;
            house_rules(name, &script, usual.clone(), &competition::entering_averages(&records), &mut page).ok()
        });
        let has_house_rules = house.is_some();
        let (house, house_title) = house.unwrap_or((usual, None));
        let typed_title = Some(self.rules.title.trim()).filter(|title| !title.is_empty());
        let title = typed_title.or(house_title.as_deref()).unwrap_or(USUAL_TITLE);
        let rules = choices.over(house);
        let DraftStandings { kind, findings: counted, nights, pages } = sheets.draft(records, &rules, choices, title);

        let errors = || counted.iter().filter(|finding| finding.is_error());
        let has_question = errors().any(|finding| self.question(finding).is_some());
        let has_valid_rules = has_house_rules && faults.is_empty();
        let can_skip = errors().next().is_some() && errors().all(Finding::is_entry_error) && pages.is_some();
        let refusal = match pages {
            _ if !faults.is_empty() => Some("The rules need correcting first."),
            _ if !has_house_rules => Some("The house rules need correcting first."),
            _ if has_question => Some("kata has a question about your league's rules first."),
            _ if errors().next().is_some() && !(can_skip && self.skip_bad) => Some("The sheets need correcting first."),
            None => Some("No game was bowled in these weeks."),
            Some(_) => None,
        };

        // The later weeks are checked even if they are not counted.
        let all_weeks = LeagueRules { last_week: None, ..rules.clone() };
        let mut of_season = match rules.last_week {
            Some(_) => sheets.draft(sheets.records(), &all_weeks, choices, title).findings,
            None => counted,
        };
        // An audit under rules that are not the league's would report false mistakes.
        of_season.retain(|finding| has_valid_rules || !finding.kind().is_about_league());
        let mut findings = Findings::default();
        for finding in page.into_findings().into_iter().chain(of_season) {
            findings.add(self.question(&finding).map_or(FindingKind::of(&finding), |_| FindingKind::Question), finding);
        }
        ShownStandings {
            kind,
            files: sheets.names(),
            nights,
            pages: pages.filter(|_| refusal.is_none()),
            counts: findings.counts,
            findings: findings.show(|finding| self.show(finding, files)),
            refusal,
            can_skip: can_skip && has_valid_rules && !has_question,
            has_valid_rules,
            faults,
        }
    }
}

impl AskStandings {
    /// The rule that would make a figure right, in words and as fields of the form, if the user has given none for it.
    fn question(&self, finding: &Finding) -> Option<(String, LeagueForm)> {
        let mut settings = finding.advice().iter().flat_map(|advice| &advice.settings);
        let rule = settings.find_map(|own| if let Setting::League(rule) = own { league_rule(rule) } else { None });
        rule.filter(|(_, form)| self.house.is_none() && self.rules.leaves_open(form))
    }

    fn show(&self, finding: &Finding, files: &Files) -> ShownFinding {
        let shown = match files.get(finding.file()) {
            Some(file) => ShownFinding::in_file(finding, &file.found),
            None => ShownFinding::new(finding, FindingTarget::Script),
        };
        let Some((words, form)) = self.question(finding) else { return shown };
        let button =
            |label: &str, form| Button { label: label.to_owned(), action: Action::League { form: Box::new(form) } };
        let no = button("No, use the usual rule", LeagueForm::usual().within(&form));
        ShownFinding {
            kind: FindingKind::Question,
            message: format!("does your league use {words}?"),
            help: Some("the figures in your sheets fit that rule, and you have given no other".to_owned()),
            labels: shown.labels.iter().take(1).map(|label| label.with_text(String::new())).collect(),
            repair: None,
            offers: vec![Offer::new("", [button("Yes, use that rule", form), no])],
            ..shown
        }
    }
}
