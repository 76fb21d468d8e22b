//! The grammar of a header: `Name`, `Game 2`, `Frame 3 ball 1`, `Entering avg`, `Wk2 G1`.

use compact_str::CompactString;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{char, one_of};
use nom::combinator::{eof, not, opt, rest, verify};
use nom::sequence::{preceded, terminated};

use super::date::{date, is_day};
use super::meaning::Meaning;
use super::words::{self, KnownWord, Term, counted, words};
use crate::bowling::FRAMES;
use crate::syntax::tokens::{digits, keyword, letters, spaces};
use crate::syntax::{Parsed, whole};

/// The night that a column is about, where weeks go across the page.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HeaderNight {
    Week(CompactString),
    Date(CompactString),
}

/// A parsed column header.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub(crate) night: Option<HeaderNight>,
    /// The possible meanings of the rest, likeliest first, with ranks. Of two columns with one meaning, the lower rank
    /// is used.
    pub(crate) meanings: Vec<(usize, Meaning)>,
}

impl Header {
    /// `<header> ::= [ <night> <spaces> ] ( <in-frame> | ? the words of a role ? | <prose> )`
    pub(crate) fn read(text: &str) -> Self {
        match whole((night, preceded(spaces, rest)), text) {
            Some((night, rest)) => Self { night: Some(night), meanings: meanings(rest) },
            None => Self { night: None, meanings: meanings(text) },
        }
    }

    pub(crate) fn meaning(&self) -> Meaning {
        self.meanings[0].1
    }
}

/// `<night> ::= ( <week> | "w" ) /[ _#.-]*/ <digits> [ /[ –,:(-]*/ <date> [ ")" ] ] | <date> | <day> "/" <day>`
fn night(input: &str) -> Parsed<'_, HeaderNight> {
    let is_week = |word: &str| word.eq_ignore_ascii_case("w") || KnownWord::Header(Meaning::Week).has(word);
    let week = preceded((verify(letters, is_week), spaces, opt(one_of("_#.-")), spaces), digits);
    let short_date = verify(nom::combinator::recognize((digits, char('/'), digits)), is_day);
    let day = terminated(alt((date, short_date)), not(one_of("/-")));
    let week = terminated(week, opt((take_while(|c| " -–,:(".contains(c)), date, opt(char(')')))));
    alt((week.map(|week: &str| HeaderNight::Week(week.into())), day.map(|day: &str| HeaderNight::Date(day.into()))))
        .parse(input)
}

/// What a header means, with no night before it.
pub(crate) fn meaning(header: &str) -> Meaning {
    meanings(header)[0].1
}

/// The possible meanings of a header, each with its rank. Never empty.
fn meanings(header: &str) -> Vec<(usize, Meaning)> {
    let words = words(header);
    let without_remark = || header.split_once('(').map(|(before, _)| known(&self::words(before))).unwrap_or_default();
    let found = match known(&words) {
        _ if header.is_empty() => vec![(0, Meaning::Blank)],
        // `_score` is a program's internal field, so `score` takes priority over it.
        found if header.starts_with('_') && !found.is_empty() => vec![(usize::MAX, found[0].1)],
        _ if header.contains(['$', '€', '£']) => vec![(0, Meaning::Money)],
        found if found.is_empty() => by_terms(&words).map_or_else(without_remark, |meaning| vec![(0, meaning)]),
        found => found,
    };
    if found.is_empty() { vec![(0, Meaning::Unknown)] } else { found }
}

/// The meaning of text that is one of the known headers, word for word.
pub(crate) fn header_word(text: &str) -> Option<Meaning> {
    Some(known(&words(text)).first()?.1)
}

fn known(words: &[String]) -> Vec<(usize, Meaning)> {
    let (pattern, numbers) = pattern(words);
    let mut found: Vec<_> =
        words::headers(&pattern).filter_map(|(rank, meaning)| Some((rank, numbered(meaning, &numbers)?))).collect();
    if found.is_empty() {
        found.extend(whole(in_frame, &words.join(" ")).map(|meaning| (0, meaning)));
    }
    found
}

/// A header in the form that the table of words uses, with `#` for each number, and those numbers.
fn pattern(words: &[String]) -> (String, Vec<usize>) {
    let (mut pattern, mut numbers) = (String::new(), Vec::new());
    for word in words {
        match word.parse().ok().or_else(|| if pattern == "game" { counted(word) } else { None }) {
            Some(number) => {
                pattern.push('#');
                numbers.push(number);
            }
            None if pattern.ends_with('#') => pattern.push_str(without_ordinal(word)),
            None => pattern.push_str(word),
        }
    }
    (pattern, numbers)
}

/// What follows a number, without the `st` of `1st` or `1stgame`.
fn without_ordinal(word: &str) -> &str {
    let start = word.trim_end_matches("game");
    if KnownWord::Ordinal.has(start) { &word[start.len()..] } else { word }
}

fn numbered(meaning: Meaning, numbers: &[usize]) -> Option<Meaning> {
    match *numbers {
        [] => Some(meaning),
        [number] if number > 0 => Some(meaning.numbered(number)),
        _ => None,
    }
}

/// `<in-frame> ::= [ <frame> ] <digits> [ <ordinal> ] <spaces> ( [ "frame" ] | <total> | /[abc]/ | [ <ball> ] /[123]/
/// )`
fn in_frame(input: &str) -> Parsed<'_, Meaning> {
    let word = |kind: KnownWord| terminated(verify(letters, move |word: &str| kind.has(word)), spaces);
    let number = |most| {
        let number = terminated(digits, spaces).map_opt(|digits: &str| digits.parse::<usize>().ok());
        verify(number, move |number| (1..=most).contains(number))
    };
    let (input, frame) =
        preceded(opt(word(KnownWord::Frame)), terminated(number(FRAMES), opt(word(KnownWord::Ordinal))))
            .parse(input)?;
    let letter = terminated(one_of("abc"), eof).map(|letter| letter as usize - 'a' as usize + 1);
    let ball = alt((letter, preceded(opt(word(KnownWord::Ball)), number(3))));
    let total = verify(rest, |rest: &str| KnownWord::Running.has(&rest.replace(' ', "")) || KnownWord::Total.has(rest));
    alt((
        (opt(keyword(&["frame"])), eof).map(|_| Meaning::Frame(frame)),
        ball.map(|ball| Meaning::Ball { frame, ball }),
        total.map(|_| Meaning::RunningTotal(frame)),
    ))
    .parse(input)
}

/// What a header may be a typo for.
pub(crate) fn near_meanings(header: &str) -> Vec<Meaning> {
    let words = words(header);
    let (pattern, numbers) = pattern(&words);
    let written = words.concat();
    let near = |(meaning, known): (Meaning, &str)| {
        let is_near = |text: &str| {
            known.trim_matches('#').len() >= 3
                && known.len().abs_diff(text.len()) <= 1
                // One typo leaves the first or the last letter unchanged, and that is faster to check.
                && (known.bytes().next() == text.bytes().next() || known.bytes().last() == text.bytes().last())
                && strsim::osa_distance(known, text) == 1
        };
        match known.contains('#') {
            true => numbered(meaning, &numbers).filter(|_| numbers.len() == 1 && is_near(&pattern)),
            false => (is_near(&written) && !pattern.ends_with('#')).then_some(meaning),
        }
    };
    let terms = words.iter().filter_map(|word| Term::near(word).and_then(meaning_of_term));
    words::all_headers().filter_map(near).chain(terms).collect()
}

/// `Entering avg`, `Game 1 + hdcp` or `Scratch series`.
fn by_terms(words: &[String]) -> Option<Meaning> {
    let terms = || words.iter().map(|word| Term::of(word));
    let has = |wanted| terms().any(|term| term == Some(wanted));
    let is_only = |other| terms().all(|term| matches!(term, Some(Term::Sum | Term::Filler)) || term == Some(other));
    let is_entering = |word: &String| KnownWord::Entering.has(word) || strsim::osa_distance("entering", word) == 1;
    let is_added = has(Term::Sum) || words.iter().any(|word| KnownWord::With.has(word));
    if is_only(Term::Sum) && has(Term::Sum) {
        Some(Meaning::Pinfall)
    } else if is_only(Term::Handicap) && has(Term::Handicap) && is_added {
        Some(Meaning::HandicapTotal)
    } else if has(Term::Average) && words.iter().any(is_entering) {
        Some(Meaning::EnteringAverage)
    } else if matches!(words, [thing, name] if KnownWord::Header(Meaning::Other).has(thing) && KnownWord::AnyName.has(name))
    {
        Some(Meaning::Other)
    } else {
        terms().flatten().find_map(meaning_of_term)
    }
}

fn meaning_of_term(term: Term) -> Option<Meaning> {
    match term {
        Term::Money => Some(Meaning::Money),
        Term::Average => Some(Meaning::OtherAverage),
        Term::Best | Term::Standing => Some(Meaning::Statistic),
        Term::Handicap | Term::Team => Some(Meaning::Other),
        Term::Sum | Term::Filler => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sheet::entry::GameKind;

    #[test]
    fn a_header_means_the_same_however_it_is_spelled() {
        for (expected, headers) in [
            (
                Meaning::Game(2),
                &["Game 2", "GAME_2", "G2", "2nd Game", "2ndgame", "String 2", "Game 2 (makeup)", "Game Two"][..],
            ),
            (Meaning::Game(2), &["Spiel 2", "2. Spiel", "Juego 2", "Partita 2", "Spel 2", "Jogo 2"]),
            (Meaning::Name, &["Spieler", "Nombre", "Giocatore", "Naam", "Jogador"]),
            (Meaning::Ball { frame: 3, ball: 2 }, &["3b", "f3_t2", "Frame3Ball2", "Score3b", "3-2"]),
            (Meaning::Frame(10), &["10", "10.0", "10th", "Tour 10"]),
            (Meaning::RunningTotal(3), &["Frame3Score", "f3 total", "Frame 3 running total"]),
            (Meaning::Pinfall, &["scratch_series", "TotalPins"]),
            (Meaning::Average, &["Avg.", "moyenne"]),
            (Meaning::EnteringAverage, &["Entering Avg", "Book average", "Enterng Avg", "Moyenne de départ"]),
            (Meaning::OtherAverage, &["New Avg", "Last year avg"]),
            (Meaning::HandicapTotal, &["Hdcp Total", "Total + HDCP", "Series w/ handicap", "With hdcp"]),
            (Meaning::Other, &["Game 1 (hdcp)", "Team hdcp", "Center name"]),
            (Meaning::Money, &["Total (£)", "Dues"]),
            (Meaning::Unknown, &["Game 0", "11", "Shoe size"]),
        ] {
            for header in headers {
                assert_eq!(meaning(header), expected, "{header}");
            }
        }
    }

    #[test]
    fn a_night_may_stand_before_it() {
        let read = |text| (Header::read(text).night, Header::read(text).meaning());
        assert_eq!(read("Wk2 G1"), (Some(HeaderNight::Week("2".into())), Meaning::Game(1)));
        assert_eq!(read("1/13"), (Some(HeaderNight::Date("1/13".into())), Meaning::Blank));
        assert_eq!(read("6 Jan Total"), (Some(HeaderNight::Date("6 Jan".into())), Meaning::Total));
        assert_eq!(read("Week 1 - 9/2/2025 G1"), (Some(HeaderNight::Week("1".into())), Meaning::Game(1)));
        assert_eq!(read("Week"), (None, Meaning::Week));
    }

    #[test]
    fn a_meaning_is_spelled_as_a_header_that_has_it() {
        let numbered = [Meaning::Frame(3), Meaning::Ball { frame: 10, ball: 3 }, Meaning::Entry(GameKind::Poker, 2)];
        for own in words::all_headers().map(|(meaning, _)| meaning.numbered(1)).chain(numbered) {
            let spelled = own.to_string();
            assert!(
                spelled == "_" || own == Meaning::MayBeScore || meaning(&spelled) == own,
                "{own:?} is spelled {spelled}"
            );
        }
    }

    #[test]
    fn typos_are_near() {
        assert_eq!(near_meanings("Gmae 2"), [Meaning::Game(2)]);
        assert_eq!(near_meanings("Socre"), [Meaning::Score]);
    }
}
