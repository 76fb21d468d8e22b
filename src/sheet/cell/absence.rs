//! Games that were not bowled: `abs`, `a145`, `(145)`, `v120`. They count in a team's sums, and are not entries.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::char;
use nom::combinator::{eof, opt, verify};
use nom::sequence::{delimited, preceded, terminated};

use super::words::KnownWord;
use crate::syntax::text::is_space;
use crate::syntax::tokens::{digits, letters, spaces};
use crate::syntax::{Parsed, number, whole};

/// Why a game was not bowled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Absence {
    /// A bowler did not come.
    Blind,
    /// The team has nobody for this place.
    Vacancy,
    /// The team gave the game up. A score written together with this word was still bowled.
    Forfeit,
}

/// What is written in place of a game that was not bowled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unbowled {
    pub(crate) absence: Absence,
    /// What the team is given for it, if the sheet says.
    pub(crate) score: Option<u64>,
}

impl Unbowled {
    pub(crate) fn read(text: &str) -> Option<Self> {
        // This runs for every score, so reject plain numbers quickly.
        if text.bytes().all(|byte| byte.is_ascii_digit()) { None } else { whole(unbowled, text) }
    }
}

/// `<unbowled> ::= <marked> [ /[ .:=-]*/ <given> ] | <given> /[ .:=-]*/ <marked> | "(" <score> ")"`
fn unbowled(input: &str) -> Parsed<'_, Unbowled> {
    let link = || take_while(|c| is_space(c) || ".:-=".contains(c));
    let given = || alt((score, bracketed(score)));
    let marked = || alt((absence, bracketed(absence)));
    // The score must be at least 10, because `1a` is the header of a ball.
    let score_first = (verify(given(), |&score| score >= 10), preceded(link(), marked()));
    alt((
        (terminated(marked(), link()), opt(given())).map(|(absence, score)| Unbowled { absence, score }),
        score_first.map(|(score, absence)| Unbowled { absence, score: Some(score) }),
        bracketed(score).map(|score| Unbowled { absence: Absence::Blind, score: Some(score) }),
    ))
    .parse(input)
}

/// `<absence> ::= ? a word for an absentee ? | ? a word for a vacancy ? | <forfeit>`
fn absence(input: &str) -> Parsed<'_, Absence> {
    let absence = |kind| match kind {
        KnownWord::Blind => Some(Absence::Blind),
        KnownWord::Vacancy => Some(Absence::Vacancy),
        KnownWord::Forfeit => Some(Absence::Forfeit),
        _ => None,
    };
    letters.map_opt(|word| KnownWord::kinds_of(word).find_map(absence)).parse(input)
}

/// `<score> ::= <digit> [ <digit> [ <digit> ] ]`
fn score(input: &str) -> Parsed<'_, u64> {
    verify(digits, |digits: &str| digits.len() <= 3).map_opt(number).parse(input)
}

fn bracketed<'a, T>(
    inside: impl Fn(&'a str) -> Parsed<'a, T>,
) -> impl Parser<&'a str, Output = T, Error = crate::syntax::SyntaxError<'a>> {
    delimited((char('('), spaces), inside, (spaces, char(')')))
}

/// An `<absence>` of more than one letter, so that it is not an initial.
fn whole_word(input: &str) -> Parsed<'_, Absence> {
    let is_initial = |rest: &str| input.len() - rest.len() == 1;
    absence(input)
        .and_then(|(rest, absence)| if is_initial(rest) { crate::syntax::fail(input) } else { Ok((rest, absence)) })
}

impl Absence {
    /// What a cell of a `Status` column says. Any other word, such as `sub`, is a bowler who bowled.
    pub(crate) fn of_status(text: &str) -> Option<Self> {
        Unbowled::read(text).map(|unbowled| unbowled.absence).filter(|_| !text.eq_ignore_ascii_case("b"))
    }

    /// The absence that a name such as `Vacant 2` or `Ana (absent)` shows, and the bowler's name without it.
    pub(crate) fn of_name(name: &str) -> Option<(Self, &str)> {
        let numbering = take_while(|c: char| is_space(c) || c == '#' || c.is_ascii_digit());
        let alone = terminated(alt((whole_word, bracketed(whole_word))), (numbering, eof)).map(|absence| (absence, ""));
        let after = (take_till1(|c| c == '('), bracketed(whole_word));
        whole(alt((alone, after.map(|(name, absence): (&str, _)| (absence, name.trim_end())))), name)
    }
}

/// What a cell of an `Absent` column says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tick {
    Yes(Absence),
    No,
    /// Empty, or a word for somebody who bowled.
    Silent,
    Unclear,
}

impl Tick {
    pub(crate) fn read(text: &str) -> Self {
        match text {
            _ if KnownWord::Yes.has(text) => Self::Yes(Absence::Blind),
            _ if KnownWord::No.has(text) => Self::No,
            _ if text.is_empty() || KnownWord::Bowled.has(text) => Self::Silent,
            _ => Absence::of_status(text).map_or(Self::Unclear, Self::Yes),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_absence_may_have_its_score() {
        for (absence, score, texts) in [
            (Absence::Blind, None, &["a", "ABS", "abs.", "Absent", "blind", "(abs)"][..]),
            (Absence::Blind, Some(145), &["a145", "145a", "(145)", "A 145", "abs-145", "145 (abs)", "blind (145)"]),
            (Absence::Vacancy, None, &["v", "Vacant"]),
            (Absence::Vacancy, Some(120), &["v120", "120V"]),
        ] {
            for text in texts {
                assert_eq!(Unbowled::read(text), Some(Unbowled { absence, score }), "{text}");
            }
        }
    }

    #[test]
    fn a_typo_is_no_absence() {
        for text in ["145", "1a5", "1a", "a1455", "(145", "-145", "Ana", "avg", ""] {
            assert_eq!(Unbowled::read(text), None, "{text}");
        }
    }

    #[test]
    fn a_name_may_say_it() {
        assert_eq!(Absence::of_name("VACANT #2"), Some((Absence::Vacancy, "")));
        assert_eq!(Absence::of_name("Ana Li (abs)"), Some((Absence::Blind, "Ana Li")));
        assert_eq!(["A", "V", "Ana (B)", "Vacant Lot", "Blind Pigs"].map(Absence::of_name), [None; 5]);
    }
}
