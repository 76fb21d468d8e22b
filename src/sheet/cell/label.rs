//! What the name of a row, a title or a worksheet says about the numbers that go with it.

use super::header::{Header, header_word};
use super::meaning::Meaning;
use super::words::{KnownWord, Term, is_also_name, is_known, is_numbering, words};
use crate::syntax::number;
use crate::syntax::text::is_letter;

/// What a row's label says. A label is certainly a summary only if all its words are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowLabel {
    Name,
    /// `Total`, `Scratch`, `Team`.
    Total,
    Handicap,
    /// `Points won`.
    Points,
    /// `Average`, `High game`.
    Figures,
    /// `Owls total`, `Totl` or `Owls average`. Only the sums can tell these apart from a name like `Total Recall`.
    LikeSummary,
    /// `Team Owls`, or no name at all.
    LikeTeam,
    /// `Max`, `Won` or `The Best`. Only the row's numbers can show whether it is a name.
    MayBeFigures,
}

/// The term of each word that is not a filler. A word that is not a term, nor a typo for one, gives `None`.
fn terms(words: &[String]) -> Vec<Option<Term>> {
    let terms = words.iter().map(|word| Term::of(word).or_else(|| Term::near(word)));
    terms.filter(|&term| term != Some(Term::Filler)).collect()
}

impl RowLabel {
    pub(crate) fn of(name: &str) -> Self {
        if name.is_empty() {
            return Self::LikeTeam;
        }
        let words = words(name);
        let joined = words.concat();
        // Most labels are names, with no word that kata knows.
        if !is_known(&joined) && words.iter().all(|word| !is_known(word) && Term::near(word).is_none()) {
            return Self::Name;
        }
        let terms = terms(&words);
        let is_all = |wanted: &[Term]| terms.iter().flatten().all(|term| wanted.contains(term));
        let is_sum = is_all(&[Term::Sum, Term::Team]);
        let means = |meaning| KnownWord::Header(meaning).has(&joined);
        if [Meaning::Week, Meaning::Lane, Meaning::Other].into_iter().any(means) {
            Self::MayBeFigures
        } else if words.iter().any(|word| word.starts_with('p')) && names_points(name) {
            Self::Points
        } else if names_outcomes(name) || (means(Meaning::Opponent) && name.len() > 3) {
            Self::Figures
        } else if terms.is_empty() {
            Self::Name
        } else if terms.contains(&None) {
            among_other_words(name, &words)
        } else if words.iter().any(|word| Term::of(word).is_none()) {
            Self::LikeSummary
        } else if !cannot_be_name(&words) {
            if is_sum { Self::LikeTeam } else { Self::MayBeFigures }
        } else if is_sum || is_all(&[Term::Sum, Term::Team, Term::Handicap]) && terms.contains(&Some(Term::Sum)) {
            Self::Total
        } else if is_all(&[Term::Handicap, Term::Team]) {
            Self::Handicap
        } else {
            Self::Figures
        }
    }

    pub(crate) fn is_summary(self) -> bool {
        matches!(self, Self::Total | Self::Handicap | Self::Points | Self::Figures)
    }
}

/// Whether a row of this name would hold a night's points. `Won` is somebody's name too.
pub(crate) fn names_points(name: &str) -> bool {
    let is_beside = |word: &String| is_numbering(word.trim_end_matches('s'));
    let words = words(name);
    words.iter().any(|word| KnownWord::Won.has(word))
        && words.iter().all(|word| KnownWord::Won.has(word) || is_beside(word))
}

/// Whether a label is like `W/L`, `Result` or `Total points`. Such a row holds a night's points only if it has a value
/// for each game.
pub(crate) fn names_outcomes(name: &str) -> bool {
    name.len() > 2 && KnownWord::Outcome.has(&words(name).concat())
}

/// Whether the terms make a phrase that cannot be a name. `High game` does, but `Lost Pins` and `Top Team` do not.
fn cannot_be_name(words: &[String]) -> bool {
    let is_plain = |word: &String| !is_also_name(word) && !matches!(Term::of(word), Some(Term::Filler | Term::Team));
    words.iter().any(|word| is_plain(word) || KnownWord::Games.has(word))
        || words.iter().all(|word| Term::of(word) == Some(Term::Team))
}

/// Classifies a label that has unknown words, such as `Owls total` or `Team Owls`. `Average Joes` is a name.
fn among_other_words(name: &str, words: &[String]) -> RowLabel {
    let ends_in_figure = match words {
        [.., last] if matches!(Term::of(last), Some(Term::Average | Term::Handicap)) => !is_also_name(last),
        [.., best, counted] => Term::of(best) == Some(Term::Best) && KnownWord::Games.has(counted),
        _ => false,
    };
    let is_of_team = |word: &String| {
        Term::of(word) == Some(Term::Team) || KnownWord::Scratch.has(word) || Term::near(word) == Some(Term::Sum)
    };
    let is_money = is_wholly_known(name) && words.iter().any(|word| Term::of(word) == Some(Term::Money));
    if ends_in_figure || is_money || words.iter().any(|word| KnownWord::Total.has(word)) {
        RowLabel::LikeSummary
    } else if words.iter().any(is_of_team) {
        RowLabel::LikeTeam
    } else {
        RowLabel::Name
    }
}

/// What the name of a total says about the handicap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HandicapInTotal {
    /// `Scratch`.
    Without,
    /// `Total with handicap`.
    With,
    Unsaid,
}

impl HandicapInTotal {
    pub(crate) fn of(name: &str) -> Self {
        let words = words(name);
        if words.iter().any(|word| Term::of(word) == Some(Term::Handicap)) {
            Self::With
        } else if words.iter().any(|word| KnownWord::Scratch.has(word)) {
            Self::Without
        } else {
            Self::Unsaid
        }
    }
}

/// What a title or a worksheet's name says about the numbers under it, ordered from the weakest sign to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Topic {
    Nothing,
    /// `Week 1 standings`, `Money league`.
    MaySumUp,
    /// `Standings`, `Totals`.
    SumsUp,
    /// `High series`, `Weekly averages` or `Dues 2026`, which hold no games of their own.
    NoGames,
}

impl Topic {
    pub(crate) fn of(title: &str) -> Self {
        let mut words = words(title);
        words.retain(|word| number(word).is_none());
        let terms = terms(&words);
        let has = |wanted: &[Term]| terms.iter().flatten().any(|term| wanted.contains(term));
        // `Scratch` and `Handicap` name divisions of a league, too.
        let sums_up =
            has(&[Term::Average, Term::Standing, Term::Money]) || words.iter().any(|word| KnownWord::Total.has(word));
        match sums_up {
            _ if words.iter().all(|word| is_also_name(word)) => Self::Nothing,
            // `Average Joes` is a team and `Handicap` a division, but `Averages after week 12` is neither.
            _ if matches!(Term::of(&words[0]), Some(Term::Average | Term::Handicap)) && words[0].ends_with('s') => {
                Self::NoGames
            }
            true if terms.contains(&None) => Self::MaySumUp,
            _ if !terms.contains(&None) && has(&[Term::Best, Term::Average, Term::Money]) => Self::NoGames,
            true => Self::SumsUp,
            false => Self::Nothing,
        }
    }
}

/// Whether kata knows all the words of a text, and at least one of them cannot be a name.
pub(crate) fn is_wholly_known(text: &str) -> bool {
    let mut words = words(text);
    words.retain(|word| number(word).is_none());
    words.iter().all(|word| is_known(word)) && words.iter().any(|word| !is_also_name(word))
}

/// Whether a text is a sentence, and not a name.
fn is_remark(text: &str) -> bool {
    /// The most words in a name.
    const MOST_WORDS: usize = 4;
    // Short words such as `van` are written in lower case in names too.
    let has_plain_word = text.split(' ').skip(1).any(|word| word.len() > 3 && word.starts_with(char::is_lowercase));
    text.contains(['!', '?', ':'])
        || text.starts_with('(')
        || words(text).len() > MOST_WORDS
        || (text.starts_with(char::is_uppercase) && has_plain_word)
}

/// Whether a worksheet or a title is named after a bowler, and not after a night or what it holds.
pub(crate) fn is_persons_name(name: &str) -> bool {
    let kinds = [KnownWord::Thing, KnownWord::Copy, KnownWord::Roster, KnownWord::Container, KnownWord::Games];
    // Short names of months and days, such as March, Jan and Sun, are also parts of people's names.
    let is_time = |word: &str| (KnownWord::Month.has(word) || KnownWord::BesideDate.has(word)) && word.len() > 5;
    let is_only_month = name.len() > 3 && KnownWord::Month.has(name) && !KnownWord::MonthOrName.has(name);
    let is_thing = |word: &String| {
        (Term::of(word).is_some() && !is_also_name(word)) || is_time(word) || kinds.iter().any(|kind| kind.has(word))
    };
    let words = words(name);
    // `Lane` can be a last name, but not a first name.
    let starts_as_header = words
        .first()
        .is_some_and(|word| (header_word(word).is_some() && !is_also_name(word)) || KnownWord::Numbering.has(word));
    name.starts_with(is_letter)
        && name.chars().nth(1).is_some()
        && !name.contains(|c: char| c.is_ascii_digit())
        && !is_remark(name)
        && !starts_as_header
        && !is_only_month
        && !words.iter().any(is_thing)
}

/// `Ana` in the title `Bowler: Ana`.
pub(crate) fn after_bowler_caption(title: &str) -> Option<&str> {
    title.split_once(':').filter(|(caption, _)| header_word(caption) == Some(Meaning::Name)).map(|(_, name)| name)
}

/// `Ana` in a line that is only `Ana`, `Ana:`, `Bowler: Ana` or the heading `## Ana`. One `#` starts a comment.
pub(crate) fn bowler_of_line(line: &str) -> Option<&str> {
    let line = line.strip_prefix("##").map_or(line, |heading| heading.trim_start_matches(['#', ' ']));
    let name = after_bowler_caption(line).unwrap_or(line).trim_matches([':', '*', ' ']);
    Some(name)
        .filter(|name| !name.starts_with(char::is_lowercase) && is_persons_name(name) && !super::resembles_entry(name))
}

/// Whether a label says only which game or night it is, as `Game 1` and `Week 2` do.
pub(crate) fn names_nobody(label: &str) -> bool {
    let header = Header::read(label);
    header.night.is_some() || matches!(header.meaning(), Meaning::Game(_) | Meaning::Frame(_))
}

/// Whether a title may name a bowler, where a layout says that titles do.
pub(crate) fn may_title_bowler(title: &str) -> bool {
    is_persons_name(title) || (super::is_name(title) && !is_wholly_known(title) && !is_remark(title))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_is_told_from_a_name() {
        for (expected, names) in [
            (RowLabel::Total, &["TOTAL:", "Grand total", "Scratch", "Team", "Total pins", "Total with handicap"][..]),
            (RowLabel::Total, &["Sum", "Overall", "Gesamt"]),
            (RowLabel::Handicap, &["H/C", "Team hdcp"]),
            (RowLabel::Figures, &["Team average", "High game", "Points lost", "Average Score"]),
            (RowLabel::Figures, &["Hoogste", "Gemiddeld", "Średnia"]),
            (RowLabel::Handicap, &["Vorgabe"]),
            (RowLabel::MayBeFigures, &["Máximo", "Mejor", "Ø"]),
            (RowLabel::Name, &["Massimo", "Maximo Ruiz", "El Mejor", "Ola Ø", "Ø. Hansen"]),
            (RowLabel::Points, &["Points", "Pts won"]),
            (RowLabel::LikeSummary, &["Owls total", "Total Recall", "Totl", "Scartch"]),
            (RowLabel::LikeTeam, &["Team A", "Team 2", "Scratch Cats", "Toral Shah", "Pins", ""]),
            (
                RowLabel::LikeSummary,
                &["Lane fee", "Avergae", "Handicp", "Owls avg", "Ana high game", "Owls total hdcp"],
            ),
            (RowLabel::MayBeFigures, &["Max", "Max Du", "The Best", "Lost Pins", "Top Team", "Won", "Lanes"]),
            (RowLabel::Name, &["Ana", "Average Joes", "King Pins", "Player", "Serge", "Lucky Strikes", "Lois Lane"]),
            (RowLabel::Name, &["Kitty", "Pot"]),
        ] {
            for name in names {
                assert_eq!(RowLabel::of(name), expected, "{name}");
            }
        }
    }

    #[test]
    fn a_month_is_not_a_bowler_unless_people_have_its_name() {
        assert_eq!(["March", "Enero", "Mars"].map(is_persons_name), [false; 3]);
        assert_eq!(["April", "Julio", "May", "Tom Mayo", "Jane March", "Ø. Hansen"].map(is_persons_name), [true; 6]);
    }

    #[test]
    fn a_title_may_say_that_its_numbers_are_no_games() {
        let topics = ["Weekly averages", "Standings", "Week 1 standings", "Max", "Week 2"].map(Topic::of);
        assert_eq!(topics, [Topic::NoGames, Topic::SumsUp, Topic::MaySumUp, Topic::Nothing, Topic::Nothing]);
    }
}
