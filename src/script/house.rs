//! A league's house rules, which are a script.

use std::collections::BTreeSet;
use std::rc::Rc;

use miette::Diagnostic;
use thiserror::Error;

use super::scope::HOUSE_RULES;
use super::{Answer, Failed, Host, Interpreter};
use crate::diagnostic::{IntoProblem, Source, closest, join_with, quote};
use crate::league::competition::{Blind, HIGHEST_SCORE, Handicapping, LeagueRules, MOST_GAMES, Points};
use crate::sheet::{GameKind, Options};

#[derive(Debug, Error, Diagnostic)]
enum HouseError {
    #[error("the house rule `{rule}` is {}, but should be {wanted}", quote(found))]
    #[diagnostic(code(league::house_rule), help("write it as in `{example}`"))]
    Misshapen { rule: String, found: String, wanted: &'static str, example: &'static str },

    #[error("the house rules define {}, which is not a rule", quote(name))]
    #[diagnostic(code(league::house_rule), severity(Warning), help("did you mean `{meant}`?"))]
    Misspelt { name: String, meant: &'static str },

    #[error("the script defines no house rule")]
    #[diagnostic(code(league::house_rule), severity(Warning), help("the rules are {}", join_with("and", HOUSE_RULES.map(quote))))]
    NoRules,
}

impl IntoProblem for HouseError {}

/// Runs a script. Returns the `usual` rules with the script's rules replacing them, and the script's title.
///
/// If the handicap function takes an entering average, it is run for each of the `entering` averages. Rules that cannot
/// be used are reported to the host.
pub(crate) fn house_rules(
    file: &str,
    script: &str,
    usual: LeagueRules,
    entering: &BTreeSet<u64>,
    host: &mut dyn Host,
) -> Result<(LeagueRules, Option<String>), Failed> {
    let mut interpreter = Interpreter::new(Options::default().game(GameKind::Bowling));
    interpreter.run(file, script, host)?;
    HouseScript { file, interpreter, host }.rules(usual, entering)
}

/// The house rules that a script defines, and whether it does other work too: printing, checking or loading.
#[cfg(feature = "web")]
pub(crate) fn survey_house_rules(script: &str) -> (Vec<&'static str>, bool) {
    let outline = super::outline(script, &Options::default());
    let does_work = outline.tokens.iter().any(|&(span, token)| {
        matches!(token, super::Token::Keyword | super::Token::Builtin)
            && ["print", "assert", "load"].contains(&&script[span.range()])
    });
    let is_defined = |rule: &&str| outline.definitions.iter().any(|own| own.name == *rule);
    (HOUSE_RULES.into_iter().filter(is_defined).collect(), does_work)
}

/// A script that has run.
struct HouseScript<'a> {
    file: &'a str,
    interpreter: Interpreter,
    host: &'a mut dyn Host,
}

impl HouseScript<'_> {
    fn rules(mut self, usual: LeagueRules, entering: &BTreeSet<u64>) -> Result<(LeagueRules, Option<String>), Failed> {
        self.check_names();
        let mut whole = |rule, wanted, example, most| {
            self.value(rule, wanted, example, |value| u64::try_from(value.as_i64()?).ok().filter(|&own| own <= most))
        };
        let rules = LeagueRules {
            vacancy: whole("vacancy", "a score", "let vacancy = 120", HIGHEST_SCORE)?.or(usual.vacancy),
            establish: whole("establish", "a number of games", "let establish = 9", MOST_GAMES)?
                .unwrap_or(usual.establish),
            lineup: whole("lineup", "a number of bowlers", "let lineup = 3", MOST_GAMES)?.or(usual.lineup),
            bye: whole("bye", "a number of pins", "let bye = 10", HIGHEST_SCORE)?.unwrap_or(usual.bye),
            min_games: whole("min_games", "a number of games", "let min_games = 21", MOST_GAMES)?
                .unwrap_or(usual.min_games),
            points: self.points(["game_points", "series_points"], usual.points)?,
            bowler_points: self.points(["bowler_game_points", "bowler_series_points"], usual.bowler_points)?,
            handicap: self.handicap(entering)?.unwrap_or(usual.handicap),
            blind: self.blind()?.unwrap_or(usual.blind),
            ..usual
        };
        let title =
            self.value("title", "a text", "let title = \"Thursday trios\"", |value| value.as_str().map(str::to_owned))?;
        Ok((rules, title))
    }

    fn report(&mut self, error: HouseError) -> Failed {
        self.host.report(Source::whole_input(self.file, error));
        Failed
    }

    /// Reports a misspelt rule, which would otherwise be ignored silently.
    fn check_names(&mut self) {
        let missing: Vec<_> = HOUSE_RULES.into_iter().filter(|name| self.interpreter.get(name).is_none()).collect();
        // The options are called `--points` and `--bowler-points`.
        let is_part = |name: &str, rule: &str| rule.replace("game_", "") == name;
        let meant = |name: &str| {
            closest(name, missing.iter().copied()).or(missing.iter().copied().find(|rule| is_part(name, rule)))
        };
        let misspelt = |name: &str| Some(HouseError::Misspelt { name: name.to_owned(), meant: meant(name)? });
        let mut errors: Vec<_> = self.interpreter.names().filter_map(misspelt).collect();
        if errors.is_empty() && missing.len() == HOUSE_RULES.len() {
            errors.push(HouseError::NoRules);
        }
        for error in errors {
            self.report(error);
        }
    }

    fn value<T>(
        &mut self,
        rule: &str,
        wanted: &'static str,
        example: &'static str,
        read: impl Fn(&Answer) -> Option<T>,
    ) -> Result<Option<T>, Failed> {
        let Some(value) = self.interpreter.get(rule) else { return Ok(None) };
        let misshapen = || HouseError::Misshapen { rule: rule.to_owned(), found: value.to_string(), wanted, example };
        read(&value).map(Some).ok_or_else(|| self.report(misshapen()))
    }

    fn points(&mut self, rules: [&str; 2], usual: [Points; 2]) -> Result<[Points; 2], Failed> {
        let mut points = |rule| {
            self.value(rule, "a number of points", "let game_points = 2", |value| Points::read(&value.to_string()))
        };
        Ok([points(rules[0])?.unwrap_or(usual[0]), points(rules[1])?.unwrap_or(usual[1])])
    }

    fn blind(&mut self) -> Result<Option<Blind>, Failed> {
        let example = "fn blind(average) = average - 10";
        let found = self
            .value("blind", "a function of the average", example, |value| value.parameters().filter(|&own| own == 1))?;
        found.map(|_| self.table(example, |average| format!("blind({average})")).map(Blind::House)).transpose()
    }

    /// For a bowler with no entering average, the current average is passed instead.
    fn handicap(&mut self, entering: &BTreeSet<u64>) -> Result<Option<Handicapping>, Failed> {
        let example = "fn handicap(average) = (220 - average) * 0.9";
        let wanted = "a function of the average, and perhaps of the entering average";
        let found =
            self.value("handicap", wanted, example, |value| value.parameters().filter(|own| (1..=2).contains(own)))?;
        let Some(parameters) = found else { return Ok(None) };
        let table = |entering: Option<u64>| {
            let call = |average| match parameters {
                1 => format!("handicap({average})"),
                _ => format!("handicap({average}, {})", entering.unwrap_or(average)),
            };
            Ok((entering, self.table(example, call)?))
        };
        let wanted = [None].into_iter().chain(entering.iter().copied().map(Some).filter(|_| parameters == 2));
        Ok(Some(Handicapping::House(Rc::new(wanted.map(table).collect::<Result<_, _>>()?))))
    }

    /// What a `call` gives for each average, with the fraction dropped, and never negative.
    fn table(&mut self, example: &'static str, call: impl Fn(u64) -> String) -> Result<Rc<[u64]>, Failed> {
        let figure = |average| {
            // No average is 0, and a rule may divide by it.
            let call = call(u64::max(average, 1));
            let value = self.interpreter.run(self.file, &call, self.host)?;
            let pins = value.as_ref().and_then(Answer::floor).filter(|&pins| pins <= 2 * HIGHEST_SCORE as i64);
            let found = value.map(|value| value.to_string()).unwrap_or_default();
            let misshapen = HouseError::Misshapen { rule: call, found, wanted: "the pins for one game", example };
            pins.map(|pins| pins.max(0).unsigned_abs()).ok_or_else(|| self.report(misshapen))
        };
        (0..=HIGHEST_SCORE).map(figure).collect()
    }
}
