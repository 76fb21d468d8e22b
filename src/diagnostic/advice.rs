//! Advice to read the input in another way. It is data, because the command line, the REPL and the page each word it
//! differently: as an option, as `:set`, or as a button.

use super::shell_quoted;

/// Some settings to choose from, and what they are for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Advice {
    /// The start of a sentence, such as "to count missing balls as 0" or "if these are scores".
    pub(crate) purpose: String,
    pub(crate) settings: Vec<Setting>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Game(&'static str),
    Rules(&'static str),
    Partial,
    Odds,
    Language,
    Table,
    /// Reading only this worksheet, or this one of several letter tables.
    Sheet(String),
    /// The roles, and the worksheet that they are for.
    Columns(String, Option<String>),
    /// Saying which column has the scores.
    ScoreColumn,
    /// Saving the proposed layout as it is.
    Proposal,
    /// Saving it with this line added.
    LayoutWith(String),
    /// Saving it with this line removed.
    LayoutWithout(String),
    /// Writing a layout from kata's draft.
    Draft,
    League(LeagueSetting),
    /// Not reading this file.
    LeaveOut(String),
    /// Showing how an entry's score is calculated.
    Working,
    /// Another command of the command line.
    Command(&'static str),
}

/// One of a league's rules. `None` stands for a figure that the user has to give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LeagueSetting {
    /// The percentage and the base.
    Handicap(Option<[u64; 2]>),
    Establish(u64),
    Blind(u64),
    Vacancy(Option<u64>),
    /// For a game and for the series.
    Points([String; 2]),
    BowlerPoints(Option<[String; 2]>),
    Lineup,
    Bye(u64),
}

/// Where advice is given in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wording {
    CommandLine,
    Repl,
}

impl Advice {
    pub(crate) fn new(purpose: impl Into<String>, settings: impl IntoIterator<Item = Setting>) -> Self {
        Self { purpose: purpose.into(), settings: settings.into_iter().collect() }
    }

    /// The purpose, and then the settings. A verb that they share is said once.
    fn worded(&self, wording: Wording) -> String {
        let mut last_verb = "";
        let ways = self.settings.iter().map(|setting| {
            let (verb, object) = setting.worded(wording);
            if std::mem::replace(&mut last_verb, verb) == verb { object } else { format!("{verb} {object}") }
        });
        format!("{}, {}", self.purpose, super::join_with("or", ways))
    }
}

/// A finding's whole help: the part that is the same everywhere, and then its advice.
pub(super) fn whole_help(plain: Option<&str>, advice: &[Advice], wording: Wording) -> Option<String> {
    let parts: Vec<_> =
        plain.map(str::to_owned).into_iter().chain(advice.iter().map(|one| one.worded(wording))).collect();
    (!parts.is_empty()).then(|| super::visible(&parts.join("; ")).into_owned())
}

impl Setting {
    pub(crate) fn columns(roles: impl Into<String>) -> Self {
        Self::Columns(roles.into(), None)
    }

    /// A verb and its object.
    fn worded(&self, wording: Wording) -> (&'static str, String) {
        const PROPOSAL: &str = "the layout that `kata layout` prints";
        let option = |name: &str, value: &str| match wording {
            Wording::CommandLine if value.is_empty() => format!("`--{name}`"),
            Wording::CommandLine => format!("`--{name} {value}`"),
            Wording::Repl => format!("`:set {name} {}`", if value.is_empty() { "true" } else { value }),
        };
        let quoted = |text: &str| if wording == Wording::Repl { text.to_owned() } else { shell_quoted(text) };
        let object = match self {
            Self::Game(game) => option("game", game),
            Self::Rules(rules) => option("rules", rules),
            Self::Partial => option("partial", ""),
            Self::Odds => option("odds", ""),
            Self::Language => option("lang", "CODE"),
            Self::Table => option("table", "FILE"),
            Self::Sheet(name) => option("sheet", &quoted(name)),
            Self::Columns(roles, None) => option("columns", &quoted(roles)),
            Self::Columns(roles, Some(sheet)) if wording == Wording::Repl => {
                format!("{} and {}", option("columns", roles), option("sheet", sheet))
            }
            Self::Columns(roles, Some(sheet)) => {
                option("columns", &format!("{} --sheet {}", quoted(roles), quoted(sheet)))
            }
            Self::ScoreColumn => option("columns", "score=HEADER"),
            Self::League(rule) => format!("`{}`", rule.option()),
            Self::Command(command) => format!("`kata {command}`"),
            Self::Working if wording == Wording::Repl => return ("type", "the entry without its score".to_owned()),
            Self::Working => "`kata score --details`".to_owned(),
            Self::Proposal => return ("save", PROPOSAL.to_owned()),
            Self::LayoutWith(line) => return ("save the layout that `kata layout` prints, with", format!("`{line}`")),
            Self::LayoutWithout(line) => return ("save", format!("{PROPOSAL}, without `{line}`")),
            Self::Draft => return ("finish", format!("{PROPOSAL}, and save it next to the sheet")),
            Self::LeaveOut(file) => return ("leave out", file.clone()),
        };
        ("use", object)
    }
}

impl LeagueSetting {
    fn option(&self) -> String {
        match self {
            Self::Handicap(Some([percent, base])) => format!("--handicap {percent} --base {base}"),
            Self::Handicap(None) => "--handicap PERCENT --base PINS".to_owned(),
            Self::Establish(games) => format!("--establish {games}"),
            Self::Blind(pins) => format!("--blind {pins}"),
            Self::Vacancy(Some(pins)) => format!("--vacancy {pins}"),
            Self::Vacancy(None) => "--vacancy PINS".to_owned(),
            Self::Points([game, series]) => format!("--points {game},{series}"),
            Self::BowlerPoints(Some([game, series])) => format!("--bowler-points {game},{series}"),
            Self::BowlerPoints(None) => "--bowler-points GAME,SERIES".to_owned(),
            Self::Lineup => "--lineup N".to_owned(),
            Self::Bye(pins) => format!("--bye {pins}"),
        }
    }
}
