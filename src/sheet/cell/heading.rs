//! What a title says about the block under it: `Owls`, `Lane 3: Owls`, `Week 2, Owls vs Foxes, lanes 3-4`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::{char, one_of};
use nom::combinator::{not, opt, recognize, verify};
use nom::multi::{many0, many0_count};
use nom::sequence::{preceded, terminated};

use super::date::{date, is_day};
use super::meaning::Meaning;
use super::words::{KnownWord, is_numbering};
use crate::syntax::dates::time;
use crate::syntax::text::{is_letter, is_space};
use crate::syntax::tokens::{digits, keyword, letters, spaces1};
use crate::syntax::{Parsed, number, whole};

/// The longest title, in bytes.
const LONGEST: usize = 400;

/// The facts found in a title.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Heading<'a> {
    /// Its other text, which is taken for the team but may be the league's name.
    pub(crate) team: Option<&'a str>,
    /// Whether `Team:` came before the team's name.
    pub(crate) is_captioned: bool,
    pub(crate) opponent: Option<&'a str>,
    pub(crate) lane: Option<u64>,
    pub(crate) week: Option<u64>,
    pub(crate) date: Option<&'a str>,
    /// The team that it says has forfeited.
    pub(crate) forfeit: Option<&'a str>,
    /// How many names it has, not counting the opponent.
    pub(crate) others: usize,
}

/// One piece of a title.
#[derive(Clone, Copy)]
enum HeadingPart<'a> {
    Week(u64),
    Lane(u64),
    Date(&'a str),
    Versus,
    Forfeit,
    /// `Team:`, which says that the name follows.
    Caption,
    Name(&'a str),
}

impl<'a> Heading<'a> {
    pub(crate) fn read(title: &'a str) -> Self {
        let mut heading = Self::default();
        let (mut previous, mut last_name) = (None, None);
        let parts = Some(title).filter(|title| title.len() <= LONGEST).and_then(|title| whole(parts, title));
        for part in parts.unwrap_or_default() {
            heading.others +=
                usize::from(matches!(part, HeadingPart::Name(_)) && !matches!(previous, Some(HeadingPart::Versus)));
            last_name = if let HeadingPart::Name(name) = part { Some(name) } else { last_name };
            match (previous.replace(part), part) {
                (_, HeadingPart::Forfeit) => heading.forfeit = last_name,
                (_, HeadingPart::Week(week)) => heading.week = Some(week),
                (_, HeadingPart::Lane(lane)) => heading.lane = Some(lane),
                (_, HeadingPart::Date(date)) => heading.date = Some(date),
                (Some(HeadingPart::Versus), HeadingPart::Name(name)) => heading.opponent = Some(name),
                (Some(HeadingPart::Caption), HeadingPart::Name(name)) => {
                    heading.team = Some(name);
                    heading.is_captioned = name.contains(is_letter);
                }
                (_, HeadingPart::Name(name)) if heading.team.is_none_or(is_number) => heading.team = Some(name),
                _ => {}
            }
        }
        heading
    }

    /// Whether it gives a lane, a week or a date.
    pub(crate) fn gives_key(&self) -> bool {
        self.lane.is_some() || self.week.is_some() || self.date.is_some()
    }
}

/// The first lane of a schedule's header such as `1-2` or `Lanes 3 & 4`.
pub(crate) fn pair_of_lanes(header: &str) -> Option<u64> {
    let word = opt(verify(letters, |word: &str| KnownWord::Header(Meaning::Lane).has(word)));
    let (_, first, _, second) = whole((word, numeral, and, numeral), header)?;
    (first % 2 == 1 && second == first + 1).then_some(first)
}

/// `<and> ::= <spaces> ( /[-–\/&+]/ | "and" | "et" )`
fn and(input: &str) -> Parsed<'_, &str> {
    preceded(take_while(is_space), alt((recognize(one_of("-–/&+")), keyword(&["and", "et"])))).parse(input)
}

/// Whether a team is only a number, such as `7` or `Team 7`. A later name in the title then replaces it.
fn is_number(team: &str) -> bool {
    let number = team.split_once(' ').filter(|(word, _)| is_numbering(word)).map_or(team, |(_, number)| number);
    !number.contains(is_letter)
}

/// `<heading> ::= <signs> { ( <known> | <name> ) <signs> }`
fn parts(input: &str) -> Parsed<'_, Vec<HeadingPart<'_>>> {
    preceded(gap, many0(terminated(alt((known, name.map(HeadingPart::Name))), gap))).parse(input)
}

/// `<known> ::= <week> <numeral> | <lane> <numeral> [ <and> <numeral> ] | <date> | <versus> | <team> ":" | <forfeit>`
fn known(input: &str) -> Parsed<'_, HeadingPart<'_>> {
    let means = |meaning| verify(letters, move |word: &str| KnownWord::Header(meaning).has(word));
    let week = preceded(means(Meaning::Week), numeral);
    let lanes = preceded(means(Meaning::Lane), terminated(numeral, opt((and, numeral))));
    let date = terminated(alt((date, verify(word, is_day))), opt((gap, time)));
    let versus = (means(Meaning::Opponent), opt(char('.')));
    let caption = (means(Meaning::Team), opt((char(' '), keyword(&["name"]))), one_of(":\t"));
    alt((
        week.map(HeadingPart::Week),
        lanes.map(HeadingPart::Lane),
        date.map(HeadingPart::Date),
        versus.map(|_| HeadingPart::Versus),
        caption.map(|_| HeadingPart::Caption),
        verify(letters, |word: &str| KnownWord::Forfeit.has(word)).map(|_| HeadingPart::Forfeit),
    ))
    .parse(input)
}

/// `<numeral> ::= /[ #:._-]*/ [ "no" /[ #:._-]*/ ] <digits>`, of three digits at most.
fn numeral(input: &str) -> Parsed<'_, u64> {
    let signs = || take_while(|c| is_space(c) || "#:._-".contains(c));
    let count = verify(digits, |digits: &str| digits.len() <= 3).map_opt(number);
    preceded((signs(), opt(keyword(&["no"])), signs()), count).parse(input)
}

/// `<name> ::= <word> { [ "," ] " " <word> | " (" <word> ")" }`, within one cell, and up to anything known.
fn name(input: &str) -> Parsed<'_, &str> {
    let in_cell = || verify(spaces1, |spaces: &str| !spaces.contains('\t'));
    let next = recognize((opt(char(',')), in_cell(), not(one_of("-–—")), not(known), word));
    let remark = recognize((in_cell(), char('('), not(known), word, char(')')));
    recognize((word, many0_count(alt((next, remark))))).parse(input)
}

fn word(input: &str) -> Parsed<'_, &str> {
    take_till1(is_separator).parse(input)
}

fn gap(input: &str) -> Parsed<'_, &str> {
    take_while(|c| is_separator(c) || "-–—#*=".contains(c)).parse(input)
}

fn is_separator(c: char) -> bool {
    is_space(c) || ",;:|()[]·\n".contains(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_team_and_its_lane_stand_in_any_order() {
        for title in [
            "Night Owls\t\t\tLane 3",
            "Night Owls - lane 3",
            "Night Owls (Lane #3)",
            "Lanes 3-4: Night Owls",
            "7\tNight Owls\tLANE 3",
            "Team:\tNight Owls\tLane:\t3",
            "Thursday trios\tTeam: Night Owls, lanes 3 & 4",
            "## Night Owls, lane 3",
            "Team 7 - Night Owls (Lane 3)",
        ] {
            let heading = Heading::read(title);
            assert_eq!((heading.team, heading.lane), (Some("Night Owls"), Some(3)), "{title}");
        }
    }

    #[test]
    fn a_name_keeps_its_own_punctuation() {
        for name in ["Legion (A)", "Me, Myself & I", "Team 7"] {
            assert_eq!(Heading::read(&format!("{name}, lane 2")).team, Some(name));
        }
    }

    #[test]
    fn a_title_may_give_the_night_and_the_opponent() {
        let heading = Heading::read("Week 2, 2026-01-13: Team 4 vs. Lane Rangers");
        let (team, opponent) = (Some("Team 4"), Some("Lane Rangers"));
        assert_eq!(
            heading,
            Heading { team, opponent, week: Some(2), date: Some("2026-01-13"), others: 1, ..Heading::default() }
        );
    }
}
