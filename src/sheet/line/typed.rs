//! Scores as people type them: `Ana 150 162 171`, `Bo: 182/145/201 (528)`, `2026-01-06 150-160-170`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1, take_while};
use nom::character::complete::{char, one_of};
use nom::combinator::{eof, not, opt, peek, recognize, verify};
use nom::multi::{many0, many0_count, many1, separated_list1};
use nom::sequence::{delimited, preceded, terminated};

use super::parse::{self, LineParts, list_number};
use crate::bowling::{self, FRAMES};
use crate::poker;
use crate::sheet::cell::{self, Absence, RowLabel, Term, Unbowled, is_date, is_day, is_numbering, is_small};
use crate::syntax::dates::time;
use crate::syntax::text::{is_letter, is_space, plain};
use crate::syntax::tokens::{digits, keyword, letters, spaces1};
use crate::syntax::{Parsed, Slice, Span, number, whole};

/// The most words in a name.
const MOST_WORDS: usize = 4;
/// A number above this is not a day, a week or a lane: in `Lois Lane 99`, 99 is a score.
const LARGEST_COUNT: u64 = 53;

/// The parts of a line of typed scores.
#[derive(Debug, Default)]
pub(crate) struct TypedScores<'a> {
    pub(crate) name: Option<Slice<'a>>,
    pub(crate) date: Option<Slice<'a>>,
    /// Any of them may be mistyped, or be a dash for a game that was missed.
    pub(crate) scores: Vec<Slice<'a>>,
    /// A number that is explicitly marked as the total.
    pub(crate) total: Option<Slice<'a>>,
    /// Any of these may be an average instead.
    pub(crate) other_totals: Vec<Slice<'a>>,
    pub(crate) handicap: Option<Slice<'a>>,
    /// What the line says of all its scores: `Ana absent 150 150`.
    pub(crate) status: Option<Slice<'a>>,
    /// Whether slashes or dashes join the scores. Other numbers are not joined in that way.
    pub(crate) is_joined: bool,
}

/// One field of a line of typed scores.
#[derive(Clone, Debug, PartialEq)]
enum TypedField<'a> {
    Score(&'a str),
    Joined(Vec<&'a str>),
    Total(&'a str),
    /// A number in brackets: after scores their total, and before them an average.
    Bracketed(&'a str),
    Handicap(&'a str),
    Date(&'a str),
    /// `(absent)`.
    Status(&'a str),
    Dash(&'a str),
    /// A remark, an average, money or signs.
    Aside,
}

/// The scores on a line, if it is mostly numbers after a name or a date.
pub(crate) fn scores<'a>(parts: &LineParts<'a>) -> Option<TypedScores<'a>> {
    let mut typed = TypedScores { total: parts.claim, ..TypedScores::default() };
    // The colon of `Ana 19:30` does not end a label.
    let label = parts.label.filter(|label| !ends_in_hour(*label, parts));
    let text = if label.is_some() { parts.body.text } else { parts.entry.text };
    let bullet = alt((list_number, recognize((char('-'), char(' ')))));
    let (rest, (date, name)) = match label {
        Some(label) if let Some(day) = parse::name(label).filter(|day| is_day(day.text)) => {
            (text, (Some(day.text), None))
        }
        Some(label) => (text, (None, Some(label.text))),
        None => preceded(opt(bullet), (opt(date), opt(name))).parse(text).ok()?,
    };
    let (rest, date) = preceded(gap, opt(self::date)).parse(rest).map(|(rest, later)| (rest, date.or(later))).ok()?;
    typed.date = date.map(|date| parts.whole.part(date));
    typed.name = name.map(|name| parts.whole.part(name));
    let fields = whole(fields, rest)?;
    let has_scores = fields.iter().any(|field| matches!(field, TypedField::Score(_) | TypedField::Joined(_)));
    let are_blind = !has_scores && fields.iter().filter(|field| matches!(field, TypedField::Bracketed(_))).count() > 1;
    // In `150 - 160 - 170` the dashes separate the games, and in `150 - 170` one stands for a game.
    let count = |is_wanted: fn(&TypedField<'_>) -> bool| fields.iter().filter(|field| is_wanted(field)).count();
    let dashes = count(|field| matches!(field, TypedField::Dash(_)));
    let are_dashes_links = dashes > 1 && dashes + 1 >= count(|field| matches!(field, TypedField::Score(_)));
    for field in fields {
        match field {
            TypedField::Bracketed(score) if are_blind => {
                let inside = parts.whole.span_of(score);
                typed.scores.push(parts.whole.at(Span::new(inside.start() - 1, inside.end() + 1)));
            }
            TypedField::Status(word) if has_scores || are_blind => typed.status = Some(parts.whole.part(word)),
            TypedField::Status(word) => typed.scores.push(parts.whole.part(word)),
            TypedField::Dash(dash) if !typed.scores.is_empty() && !are_dashes_links => {
                typed.scores.push(parts.whole.part(dash))
            }
            TypedField::Score(pins) if is_added(pins, rest, typed.scores.len()) => {
                typed.handicap = Some(parts.whole.part(pins))
            }
            TypedField::Score(score) => typed.scores.push(parts.whole.part(score)),
            TypedField::Joined(scores) => {
                typed.scores.extend(scores.into_iter().map(|score| parts.whole.part(score)));
                typed.is_joined = true;
            }
            TypedField::Bracketed(_) if typed.scores.is_empty() => {}
            TypedField::Total(total) | TypedField::Bracketed(total) => match typed.total {
                None => typed.total = Some(parts.whole.part(total)),
                Some(_) => typed.other_totals.push(parts.whole.part(total)),
            },
            TypedField::Handicap(pins) => typed.handicap = Some(parts.whole.part(pins)),
            TypedField::Date(date) => typed.date = Some(parts.whole.part(date)),
            TypedField::Dash(_) | TypedField::Aside => {}
        }
    }
    while typed.scores.pop_if(|last| cell::score(*last).is_empty()).is_some() {}
    typed.take_status();
    let is_score = |score: &&Slice<'_>| number(score.text).is_some() || Unbowled::read(score.text).is_some();
    let numbers = typed.scores.iter().filter(is_score).count();
    let is_one_typo =
        typed.scores.iter().all(|score| score.text.len() <= 4 && score.text.contains(|c: char| c.is_ascii_digit()));
    (2 * numbers > typed.games().count() || (is_one_typo && !typed.scores.is_empty())).then_some(typed)
}

/// The line's scores, unless it is a title or a showdown, or could just as well be a game of open frames.
pub(crate) fn likely_scores<'a>(parts: &LineParts<'a>) -> Option<TypedScores<'a>> {
    /// The highest number that could be a score with one digit too many.
    const MISTYPED_SCORES: u64 = 9_999;
    let typed = scores(parts).filter(|_| !poker::is_like_showdown(parts.entry.text))?;
    let numbers = typed.numbers();
    let is_mostly =
        |test: fn(u64) -> bool| 2 * numbers.iter().filter(|&&number| test(number)).count() > typed.games().count();
    let has_marks = typed.games().any(|score| score.text.contains(['X', 'x', '/', '-']));
    let starts_with_marks = parts.label.is_none()
        && typed.name.is_some_and(|name| bowling::is_marks(name.text) || cell::may_be_entry(name.text));
    let is_game =
        has_marks || starts_with_marks || (3 * typed.scores.len() > 2 * FRAMES && is_mostly(|number| number < 100));
    let label = typed.name.map_or(RowLabel::Name, |name| RowLabel::of(name.text));
    let is_title = match typed.name {
        Some(name) if is_numbering(name.text) => label != RowLabel::Total || numbers.len() < 2,
        _ => label == RowLabel::MayBeFigures && typed.name.is_some_and(|name| cell::header_word(name.text).is_some()),
    };
    // Children's scores are small numbers too, but they are above 10, and there are several on a line.
    let are_low_games = numbers.len() > 1 && typed.name.is_some() && numbers.iter().all(|&number| number > 10);
    let is_labelled = parts.label.is_some() && parts.stamp.is_none() && numbers.len() < 2;
    let are_small = is_mostly(is_small) && label != RowLabel::Points && !is_labelled && !are_low_games;
    let is_other_number = matches!(numbers[..], [1900..2100]) || numbers.iter().any(|&number| number > MISTYPED_SCORES);
    (!is_game && !is_title && !are_small && !is_other_number).then_some(typed)
}

impl<'a> TypedScores<'a> {
    /// Its scores, without the dashes among them.
    pub(crate) fn games(&self) -> impl Iterator<Item = Slice<'a>> {
        self.scores.iter().copied().filter(|&score| !cell::score(score).is_empty())
    }

    pub(crate) fn numbers(&self) -> Vec<u64> {
        self.scores
            .iter()
            .filter_map(|score| number(score.text).or_else(|| Unbowled::read(score.text)?.score))
            .collect()
    }

    /// `Bo` in `Ana 150, Bo 120`.
    pub(crate) fn word_among_scores(&self) -> Option<Slice<'a>> {
        let is_word =
            |word: &Slice<'_>| word.text.starts_with(char::is_uppercase) && !word.text.contains(char::is_numeric);
        let between = self.scores.get(1..self.scores.len() - 1)?;
        between.iter().copied().find(|word| word.text.len() > 1 && is_word(word) && Unbowled::read(word.text).is_none())
    }

    /// In `absent 150 150`, takes the word as the status of the scores. They must all be equal, as an absentee's are.
    fn take_status(&mut self) {
        let [word, scores @ ..] = &self.scores[..] else { return };
        let are_alike = !scores.is_empty()
            && scores.iter().all(|score| number(score.text).is_some() && score.text == scores[0].text);
        if are_alike && Unbowled::read(word.text).is_some_and(|unbowled| unbowled.score.is_none()) {
            self.status = Some(self.scores.remove(0));
        }
    }
}

fn ends_in_hour(label: Slice<'_>, parts: &LineParts<'_>) -> bool {
    let hour = label.text.rsplit(' ').next().unwrap_or_default();
    let from_hour = parts.entry.text.get(parts.entry.span_of(hour).start() - parts.entry.span().start()..);
    from_hour.is_some_and(|text| matches!(time(text), Ok((rest, time)) if time.contains(':') && rest.starts_with(' ')))
}

/// Whether `pins` follows the only plus among the `fields`, as a handicap does. `150 + 98` is two games.
fn is_added(pins: &str, fields: &str, games_before: usize) -> bool {
    let before = &fields[..Slice::new(fields).span_of(pins).start()];
    let is_marked =
        (games_before > 0 && before.ends_with(" +")) || (games_before > 1 && before.trim_end().ends_with('+'));
    is_marked && number(pins).is_some() && fields.matches('+').count() == 1
}

fn is_separator(c: char) -> bool {
    is_space(c) || ",;|+".contains(c)
}

fn gap(input: &str) -> Parsed<'_, &str> {
    take_while(is_separator).parse(input)
}

fn word(input: &str) -> Parsed<'_, &str> {
    take_till1(is_separator).parse(input)
}

/// `<typed-day> ::= <cell.date> | [ <cell.weekday> " " ] <day> ( "/" | "-" ) <day>`
fn date(input: &str) -> Parsed<'_, &str> {
    let weekday = (verify(word, |word: &str| cell::KnownWord::BesideDate.has(word)), gap);
    let short = recognize((opt(weekday), verify(word, |word: &str| is_day(word) || is_day(&word.replace('-', "/")))));
    let ends = alt((eof, verify(gap, |gap: &str| !gap.is_empty())));
    alt((terminated(cell::date, ends), terminated(short, gap))).parse(input)
}

/// `<name> ::= <name-part> { <separators> <name-part> }`, where no word starts with a digit.
fn name(input: &str) -> Parsed<'_, &str> {
    let part = |largest: u64| {
        let is_short = move |word: &str| word.len() <= 2 && number(word).is_none_or(|number| number <= largest);
        let is_count = move |word: &str| is_short(word) || word.starts_with('#');
        let numbered = recognize((verify(word, is_numbering), gap, verify(word, is_count)));
        alt((numbered, verify(word, |word: &str| word.starts_with(|c| is_letter(c) || c == '"'))))
    };
    let more = verify(many0_count((gap, not(unbowled), part(LARGEST_COUNT))), |&more| more < MOST_WORDS);
    recognize((part(u64::MAX), more)).parse(input)
}

/// A word for a game that was not bowled. A single letter could be an initial, so it needs a second such word after it.
fn unbowled(input: &str) -> Parsed<'_, &str> {
    let mark = || verify(word, |word: &str| Unbowled::read(word).is_some());
    alt((verify(mark(), |mark: &str| mark.trim_end_matches('.').len() > 1), recognize((mark(), gap, mark()))))
        .parse(input)
}

/// `<fields> ::= [ <separators> ] <field> { <separators> <field> } [ <separators> ]`
fn fields(input: &str) -> Parsed<'_, Vec<TypedField<'_>>> {
    preceded(gap, many1(terminated(field, gap))).parse(input)
}

/// `<field> ::= <numeric-date> | <joined> | <time> | <figure> | <remark> | <and> | <field-word>`
fn field(input: &str) -> Parsed<'_, TypedField<'_>> {
    let end = || peek(alt((eof, recognize(verify(nom::character::complete::anychar, |&c| is_separator(c))))));
    let remark = delimited(char('('), take_till(|c| c == '(' || c == ')'), char(')')).map(|inside| {
        whole(figure, inside).unwrap_or_else(|| match Absence::of_name(inside) {
            Some(_) => TypedField::Status(inside),
            None if is_meant_as_number(inside) => TypedField::Bracketed(inside),
            None => TypedField::Aside,
        })
    });
    let is_sign = |c: char| "-–—/!.".contains(c) || !(c.is_ascii() || c.is_alphanumeric());
    let signs = verify(word, |word: &str| word != "--" && word.chars().all(is_sign))
        .map(|signs: &str| if matches!(signs, "-" | "–" | "—") { TypedField::Dash(signs) } else { TypedField::Aside });
    let money = verify(word, |word: &str| word.contains(['$', '€', '£'])).map(|_| TypedField::Aside);
    let score = word.map(|word| TypedField::Score(word.trim_end_matches(|c| is_sign(c) && !"-/".contains(c))));
    let clock = verify(terminated(time, end()), |time: &str| time.contains(':')).map(|_| TypedField::Aside);
    // A date needs a four-digit year here, because `9/10/85` after other scores is three more scores.
    let has_year = |word: &str| word.split(['-', '/', '.']).any(|part| part.len() == 4);
    let day = verify(word, |word: &str| is_date(word) && has_year(word)).map(TypedField::Date);
    alt((day, terminated(joined, end()), clock, figure, remark, and, signs, money, score)).parse(input)
}

/// `<and> ::= "and" | "et" | "und" | "y" | "e"`, before a score. `Weeks 11 and 12` has none.
fn and(input: &str) -> Parsed<'_, TypedField<'_>> {
    let score = verify(digits.map_opt(number), |&number| number > LARGEST_COUNT);
    (keyword(&["and", "et", "und", "y", "e"]), peek((spaces1, score))).map(|_| TypedField::Aside).parse(input)
}

/// Whether `text` is a number such as `487`, or a mistyped one such as `4O7`. `2nd`, `15lb` and `162.3` are not.
fn is_meant_as_number(text: &str) -> bool {
    let digits = text.chars().filter(char::is_ascii_digit).count();
    let has_one_typo = digits > 1 && text.chars().count() == digits + 1 && text.contains(is_letter);
    has_one_typo || number(text).is_some()
}

/// `<joined> ::= <digits> /[-–\/]/ <digits> { /[-–\/]/ <digits> }`, with two digits or more in each, as marks never
/// have.
fn joined(input: &str) -> Parsed<'_, TypedField<'_>> {
    let scores = separated_list1(one_of("/-–"), verify(digits, |score: &str| score.len() > 1));
    verify(scores, |scores: &Vec<&str>| scores.len() > 1).map(TypedField::Joined).parse(input)
}

/// `<figure> ::= ? a word for a total, an average or a handicap ? { "." | ":" } [ <separators> ] <field-word>`
fn figure(input: &str) -> Parsed<'_, TypedField<'_>> {
    let link = (many0(one_of(".:")), gap);
    let as_field = |(name, _, figure)| match Term::of(&plain(name))? {
        Term::Sum => Some(TypedField::Total(figure)),
        Term::Handicap => Some(TypedField::Handicap(figure)),
        Term::Average => Some(TypedField::Aside),
        _ => None,
    };
    (letters, link, preceded(peek(digits), word)).map_opt(as_field).parse(input)
}

/// The name and the ball of a line such as `Ana⇥7`. The name may be left out.
pub(crate) fn ball<'a>(parts: &LineParts<'a>) -> Option<(Option<Slice<'a>>, Slice<'a>)> {
    let text = parts.body.text;
    let (name, ball) = match text.rfind(is_separator) {
        Some(_) if parts.label.is_some() => return None,
        Some(gap) => parts.body.around(gap, text[gap..].chars().next()?.len_utf8()),
        None => (parts.label.unwrap_or(parts.body.part(&text[..0])), parts.body),
    };
    let name = name.part(name.text.trim_end_matches(is_separator));
    let is_name = name.is_empty() || (name.text.starts_with(is_letter) && name.text.split(' ').count() <= MOST_WORDS);
    let is_ball =
        ball.text.chars().count() == 1 || (ball.text.len() <= 3 && ball.text.contains(|c: char| c.is_ascii_digit()));
    (is_name && is_ball && parts.claim.is_none() && !is_numbering(name.text))
        .then_some((Some(name).filter(|name| !name.is_empty()), ball))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sheet::line::parse::Line;

    fn read(line: &str) -> Option<String> {
        let Line::Entry(parts) = parse::parse(Slice::new(line)) else { return None };
        let typed = scores(&parts)?;
        let scores: Vec<_> = typed.scores.iter().map(|score| score.text).collect();
        let [name, total] = [typed.name, typed.total].map(|part| part.map_or("", |part| part.text));
        Some(format!("{name}|{}|{total}", scores.join(" ")))
    }

    #[test]
    fn scores_are_read_however_they_are_separated() {
        for line in [
            "Ana Li 150 98 (248)",
            "Ana Li: 150, 98 = 248",
            "Ana Li: 150 and 98 = 248",
            "Ana Li 150 y 98 (248)",
            "1. Ana Li - 150/98 total 248, avg 124.0",
            "Ana Li;150 + 98 (new ball) = 248",
        ] {
            assert_eq!(read(line).as_deref(), Some("Ana Li|150 98|248"), "{line}");
        }
        assert_eq!(read("No games on Dec 24 and 31").as_deref(), Some("No games on Dec|24 and 31|"));
        assert_eq!(read("Lois Lane 99, 178").as_deref(), Some("Lois Lane|99 178|"));
        assert_eq!(read("Ana week 12 150 160").as_deref(), Some("Ana week 12|150 160|"));
        assert_eq!(read("Team 2 150 16O 170").as_deref(), Some("Team 2|150 16O 170|"));
        assert_eq!(read("6 Jan 150-160").as_deref(), Some("|150 160|"));
    }

    #[test]
    fn prose_has_no_scores() {
        assert_eq!(["We met at 7 and had fun", "It was a crowd of about 150", "Ana"].map(read), [None, None, None]);
    }
}
