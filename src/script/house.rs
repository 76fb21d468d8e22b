//! A league's house rules, which are a script.

use std::rc::Rc;

use miette::Diagnostic;
use thiserror::Error;

use super::scope::HOUSE_RULES;
use super::{Answer, Failed, Host, Interpreter};
use crate::diagnostic::{IntoProblem, Source, closest, join_with, quote};
use crate::league::competition::{Blind, HIGHEST_SCORE, Handicapping, MOST_GAMES, Points, Rules};
use crate::sheet::{GameKind, Options};

#[derive(Debug, Error, Diagnostic)]
enum HouseError {
    #[error("the house rule `{rule}` is {}, but should be {wanted}", quote(found))]
    #[diagnostic(code(league::house_rule), help("write it as in `{example}`"))]
    Misshapen { rule: String, found: String, wanted: &'static str, example: &'static str },

    #[error("the house rules define {}, which is no rule", quote(name))]
    #[diagnostic(code(league::house_rule), severity(Warning), help("did you mean `{meant}`?"))]
    Misspelt { name: String, meant: &'static str },

    #[error("the script defines no house rule")]
    #[diagnostic(code(league::house_rule), severity(Warning), help("the rules are {}", join_with("and", HOUSE_RULES.map(quote))))]
    NoRules,
}

impl IntoProblem for HouseError {}

/// Runs a script, and gives the usual rules with its own in their place, and its title.
///
/// The host is told of any that cannot be used.
pub(crate) fn house_rules(file: &str, script: &str, host: &mut dyn Host) -> Result<(Rules, Option<String>), Failed> {
    let mut interpreter = Interpreter::new(Options::default().game(GameKind::Bowling));
    interpreter.run(file, script, host)?;
    House { file, interpreter, host }.rules()
}

/// A script that has run.
struct House<'a> {
    file: &'a str,
    interpreter: Interpreter,
    host: &'a mut dyn Host,
}

impl House<'_> {
    fn rules(mut self) -> Result<(Rules, Option<String>), Failed> {
        self.check_names();
        let usual = Rules::default();
        let whole = |most| move |value: &Answer| u64::try_from(value.as_i64()?).ok().filter(|&number| number <= most);
        let points = |value: &Answer| Points::read(&value.to_string());
        let rules = Rules {
            handicap: self
                .table("handicap", "fn handicap(average) = (220 - average) * 0.9")?
                .map_or(usual.handicap, Handicapping::House),
            blind: self.table("blind", "fn blind(average) = average - 10")?.map_or(usual.blind, Blind::House),
            vacancy: self
                .value("vacancy", "a score", "let vacancy = 120", whole(HIGHEST_SCORE))?
                .unwrap_or(usual.vacancy),
            establish: self
                .value("establish", "a number of games", "let establish = 9", whole(MOST_GAMES))?
                .unwrap_or(usual.establish),
            game_points: self
                .value("game_points", "a number of points", "let game_points = 2", points)?
                .unwrap_or(usual.game_points),
            series_points: self
                .value("series_points", "a number of points", "let series_points = 1", points)?
                .unwrap_or(usual.series_points),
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

    /// A rule that is misspelt would be left out in silence.
    fn check_names(&mut self) {
        let missing: Vec<_> = HOUSE_RULES.into_iter().filter(|name| self.interpreter.get(name).is_none()).collect();
        let is_part = |name: &str, rule: &str| rule.split('_').next_back() == Some(name);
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

    /// What a function gives for each average, with the fraction dropped, and never negative.
    fn table(&mut self, rule: &str, example: &'static str) -> Result<Option<Rc<[u64]>>, Failed> {
        let is_function = |value: &Answer| value.takes_one_argument().then_some(());
        if self.value(rule, "a function of the average", example, is_function)?.is_none() {
            return Ok(None);
        }
        let figure = |average| {
            // No average is 0, and a rule may divide by it.
            let call = format!("{rule}({})", u64::max(average, 1));
            let value = self.interpreter.run(self.file, &call, self.host)?;
            let pins = value.as_ref().and_then(Answer::floor).filter(|&pins| pins <= 2 * HIGHEST_SCORE as i64);
            let found = value.map(|value| value.to_string()).unwrap_or_default();
            let misshapen = HouseError::Misshapen { rule: call, found, wanted: "the pins for one game", example };
            pins.map(|pins| pins.max(0).unsigned_abs()).ok_or_else(|| self.report(misshapen))
        };
        (0..=HIGHEST_SCORE).map(figure).collect::<Result<_, _>>().map(Some)
    }
}
