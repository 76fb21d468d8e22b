//! The words of headers and of summary rows, as data.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::role::{Basis, Column, Role};
use crate::bowling::FRAMES;
use crate::sheet::entry::GameKind::{Bowling, Poker, Words};
use crate::syntax::tokens::{is_letter, plain};

/// Each role with its headers, in lower case, without accents or spaces, and with `#` for a number.
///
/// Of two headers for one purpose, the one that stands higher here is used.
const HEADERS: &[(Role, &str)] = &[
    (Role::Name, "player bowler joueur joueuse playername bowlername nomdujoueur"),
    (Role::Name, "name nom label fullname"),
    (Role::FirstName, "firstname first givenname forename prenom"),
    (Role::LastName, "lastname last surname familyname nomdefamille"),
    (Role::Score, "score scores scratch scratchscore"),
    (Role::Score, "totalscore finalscore scorefinal scoretotal gamescore"),
    (Role::Total, "total totals"),
    (Role::Series, "series serie"),
    (Role::HandicapTotal, "handicaptotal"),
    (Role::Claim, "claim"),
    (Role::Input, "input entree"),
    (Role::Expected, "expected expectedscore expectedresult expectedoutput expectedanswer answer"),
    (Role::Expected, "attendu scoreattendu resultatattendu sortieattendue reponse reponseattendue"),
    (Role::Result, "result output outcome winner resultat sortie gagnant vainqueur"),
    (Role::Points, "points point pts value valeur"),
    (Role::Category, "category combinaison"),
    (Role::Game(0), "game# games# g# gm# partie# ligne# line# string# game#score #game #partie #string #line"),
    (Role::NumberedScore(0), "score# total#"),
    (Role::RunningTotal(0), "runningtotal# scoreframe# totalframe# framescore# cumul#"),
    (Role::Roll(1), "roll# ball# throw# shot# lancer# boule# #roll #ball #throw firstball secondball thirdball"),
    (Role::FrameNumber, "frame frameno framenumber"),
    (Role::Entry(Bowling, 1), "rolls lancers marks throws rolls# lancers# marks#"),
    (Role::Entry(Bowling, 1), "frames balls"),
    (Role::Entry(Poker, 1), "hand main cards cartes holecards showdown hand# main#"),
    (Role::Board, "board community communitycards tableau"),
    (Role::Entry(Words, 1), "word mot"),
    (Role::Letter, "letter lettre tile"),
    (Role::Letters, "letters lettres"),
    (Role::Count, "count nombre quantity quantite"),
    (Role::Language, "language lang langue locale"),
    (Role::Handicap, "handicap hdcp hcp hdc hcap hc hdcppergame handicappergame"),
    (Role::Date, "date day jour datetime timestamp"),
    (Role::Week, "week wk semaine weekno weeknumber"),
    (Role::Team, "team equipe teamname"),
    (Role::Team, "teamno teamnumber"),
    (Role::Opponent, "opponent opponents opp vs versus against adversaire opposingteam opponentteam"),
    (Role::Status, "status statut attendance"),
    (Role::Absent, "absent abs absentee blind"),
    (Role::Present, "present attended"),
    (Role::Average, "average avg ave moyenne moy currentaverage currentavg"),
    (Role::EnteringAverage, "enteringaverage entering book"),
    (Role::Statistic, "games parties gms gp"),
    (Role::Lane, "lane lanes piste laneno lanenumber"),
    (Role::Other, "alley pair age id no number rank place position pos seat table store"),
    (Role::Other, "strikes spares splits opens fouls weight ball speed season year time league notes comment"),
    (Role::Other, "center centre location venue house oil pattern locker"),
    (Role::Other, "dob born birthday birthdate dateofbirth joined phone email"),
];

/// What a word means in a longer header, in a title, or where a name should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Sum,
    Team,
    Handicap,
    Average,
    /// Picks some games out of many.
    Best,
    Standing,
    Money,
    /// Goes with any of these.
    Filler,
}

const TERMS: &[(Term, &str)] = &[
    (Term::Sum, "total totals totaux subtotal tot sum somme scratch pinfall pins series serie"),
    (Term::Team, "team equipe"),
    (Term::Handicap, "handicap handicaps hdcp hcp hdc hcap hc"),
    (Term::Average, "average averages avg ave mean median moyenne moyennes moy"),
    (Term::Best, "high highs highest hi best low lowest max min top records meilleur meilleure"),
    (Term::Standing, "standings summary ranking rankings leaderboard stats statistics classement awards teams"),
    (Term::Standing, "points pts won lost wins losses played bonus difference diff"),
    (
        Term::Money,
        "dues fee fees paid owed owing balance payments amount cost price prize prizes fund money cotisation cotisations",
    ),
    (Term::Filler, "grand sub sous general with w plus incl avec de du of the and net gross final league season"),
    (Term::Filler, "game games score scores individual men women s bowler player partie parties"),
];

/// The terms that are recognised when mistyped. Others are too near a name, as `serie` is to `Serge`.
const COMMON_TERMS: &str = "total totals subtotal scratch handicap average averages moyenne points standings summary \
    team dues paid high";

const ALSO_NAMES: &str =
    "max min best high low hi top won lost wins price fee money ave moy tot bonus pins pinfall series";

/// Words that make an average the one that a bowler joins with.
const ENTERING: &str = "entering entry enter ent starting start initial book entree depart initiale";

/// Words after which a number is part of a name or a title.
const NUMBERING: &str = "game player bowler team lane lanes week wk round match set table hand seat no line string \
    session night day page division group partie joueur equipe piste semaine ligne manche";

/// The words and numbers of some text, however it is cased and spaced: `Frame1Ball1` and `frame_1 ball 1` are alike.
pub(crate) fn words(text: &str) -> Vec<String> {
    /// No header or summary is longer.
    const LONGEST: usize = 64;
    let mut spaced = String::new();
    let mut last = ' ';
    for c in text.strip_suffix(".0").unwrap_or(text).replace("H/C", "hc").replace("h/c", "hc").chars().take(LONGEST) {
        let is_new_word = c.is_ascii_digit() != last.is_ascii_digit() || (c.is_uppercase() && last.is_lowercase());
        if is_new_word {
            spaced.push(' ');
        }
        spaced.push(if is_letter(c) || c.is_ascii_digit() { c } else { ' ' });
        last = c;
    }
    plain(&spaced).split_whitespace().map(str::to_owned).collect()
}

pub(crate) fn term(word: &str) -> Option<Term> {
    static BY_WORD: LazyLock<HashMap<&str, Term>> =
        LazyLock::new(|| all(TERMS).map(|(_, term, word)| (word, term)).collect());
    BY_WORD.get(word).copied()
}

impl Term {
    /// The term that `word` is a slip for. Short words are near too many names, unless two letters were swapped.
    pub(crate) fn near(word: &str) -> Option<Self> {
        let is_near = |known: &&str| {
            let is_close =
                word.len() > 3 && known.len().abs_diff(word.len()) <= 1 && strsim::osa_distance(known, word) == 1;
            is_close && (known.len() > 4 || strsim::levenshtein(known, word) == 2)
        };
        COMMON_TERMS.split(' ').find(is_near).and_then(term)
    }
}

/// Whether a word is an initial, or a term that people are called too.
pub(crate) fn is_also_name(word: &str) -> bool {
    word.len() == 1 || ALSO_NAMES.split(' ').any(|name| name == word)
}

/// Whether a worksheet is named after a bowler, and not after a night or what it holds.
pub(crate) fn is_persons_name(name: &str) -> bool {
    const THINGS: &str = "sheet feuille feuil tabelle blad hoja foglio log data results resultats bowling practice home roster \
        away spring summer fall autumn winter january february march july september october november december monday \
        tuesday wednesday thursday friday saturday sunday";
    let is_thing = |word: &String| {
        let is_term = term(word).is_some() && !is_also_name(word);
        is_term || header_word(word).is_some() || is_numbering(word) || THINGS.split(' ').any(|thing| thing == word)
    };
    name.starts_with(is_letter) && !name.contains(|c: char| c.is_ascii_digit()) && !words(name).iter().any(is_thing)
}

pub(crate) fn is_numbering(word: &str) -> bool {
    let word = plain(word.trim_end_matches(['.', ':']));
    NUMBERING.split(' ').any(|known| known == word)
}

/// Each word of a table, with the index and the meaning of its row.
fn all<T: Copy>(table: &'static [(T, &str)]) -> impl Iterator<Item = (usize, T, &'static str)> {
    table
        .iter()
        .enumerate()
        .flat_map(|(rank, &(meaning, words))| words.split(' ').map(move |word| (rank, meaning, word)))
}

/// Whether a column with this header holds the entries' labels.
#[cfg(feature = "frontend")]
pub(crate) fn is_label_header(header: &str) -> bool {
    meaning(header).role == Role::Name
}

/// The role of text that is one of the headers, word for word.
pub(crate) fn header_word(text: &str) -> Option<Role> {
    Pattern::of(&words(text)).known().map(|column| column.role)
}

/// What a header proposes.
pub(crate) fn meaning(header: &str) -> Column {
    let as_role = |role| Column::new(role, Basis::Header);
    if header.is_empty() {
        return as_role(Role::Blank);
    }
    if header.contains(['$', '€', '£']) {
        return as_role(Role::Money);
    }
    let words = words(header);
    let without_remark = || header.split_once('(').and_then(|(before, _)| Pattern::of(&self::words(before)).known());
    let by_terms = || by_terms(&words).map(as_role);
    Pattern::of(&words).known().or_else(by_terms).or_else(without_remark).unwrap_or(as_role(Role::Unknown))
}

/// What a header may be a slip for.
pub(crate) fn near_meanings(header: &str) -> Vec<Role> {
    let words = words(header);
    let pattern = Pattern::of(&words);
    let written = words.concat();
    let near = |(_, role, known): (usize, Role, &str)| {
        let is_near = |text: &str| {
            known.trim_matches('#').len() >= 3
                && known.len().abs_diff(text.len()) <= 1
                // One slip spares one end, and that is quicker to see.
                && (known.bytes().next() == text.bytes().next() || known.bytes().last() == text.bytes().last())
                && strsim::osa_distance(known, text) == 1
        };
        match known.contains('#') {
            true => pattern.with_number(role).filter(|_| pattern.numbers.len() == 1 && is_near(&pattern.text)),
            false => is_near(&written).then_some(role),
        }
    };
    let roles = all(HEADERS).filter_map(near);
    let terms = words.iter().filter_map(|word| Term::near(word).and_then(role_of_term));
    roles.chain(terms).collect()
}

/// `Entering avg`, `Game 1 + hdcp` or `Scratch series`.
fn by_terms(words: &[String]) -> Option<Role> {
    let terms = || words.iter().map(|word| term(word));
    let is_sum = terms().all(|term| matches!(term, Some(Term::Sum | Term::Filler)))
        && terms().any(|term| term == Some(Term::Sum));
    let has = |wanted| terms().any(|term| term == Some(wanted));
    let is_with_handicap = terms().all(|term| matches!(term, Some(Term::Sum | Term::Handicap | Term::Filler)))
        && has(Term::Handicap)
        && (has(Term::Sum) || words.iter().any(|word| ["with", "w", "avec"].contains(&word.as_str())));
    let is_entering =
        |word: &String| ENTERING.split(' ').any(|known| known == word) || strsim::osa_distance("entering", word) == 1;
    if is_sum {
        Some(Role::Pinfall)
    } else if is_with_handicap {
        Some(Role::HandicapTotal)
    } else if has(Term::Average) && words.iter().any(is_entering) {
        Some(Role::EnteringAverage)
    } else {
        terms().flatten().find_map(role_of_term)
    }
}

fn role_of_term(term: Term) -> Option<Role> {
    match term {
        Term::Money => Some(Role::Money),
        Term::Average => Some(Role::OtherAverage),
        Term::Best | Term::Standing => Some(Role::Statistic),
        Term::Handicap | Term::Team => Some(Role::Other),
        Term::Sum | Term::Filler => None,
    }
}

/// A header as [`HEADERS`] spells it, and the numbers that were taken out.
struct Pattern {
    text: String,
    numbers: Vec<usize>,
}

impl Pattern {
    fn of(words: &[String]) -> Self {
        let mut pattern = Self { text: String::new(), numbers: Vec::new() };
        for word in words {
            match word.parse() {
                Ok(number) => {
                    pattern.text.push('#');
                    pattern.numbers.push(number);
                }
                Err(_) if pattern.text.ends_with('#') => pattern.text.push_str(without_ordinal(word)),
                Err(_) => pattern.text.push_str(word),
            }
        }
        pattern
    }

    fn known(&self) -> Option<Column> {
        static BY_PATTERN: LazyLock<HashMap<&str, (usize, Role)>> =
            LazyLock::new(|| all(HEADERS).map(|(rank, role, pattern)| (pattern, (rank, role))).collect());
        match BY_PATTERN.get(self.text.as_str()) {
            Some(&(rank, role)) => Some(Column { rank, ..Column::new(self.with_number(role)?, Basis::Header) }),
            None => self.in_frame().map(|role| Column::new(role, Basis::Header)),
        }
    }

    fn with_number(&self, role: Role) -> Option<Role> {
        match self.numbers[..] {
            [] => Some(role),
            [number] if number > 0 => Some(role.numbered(number)),
            _ => None,
        }
    }

    /// A frame's number, and perhaps what is kept of that frame: `F3`, `3a`, `Frame 3 ball 1` or `Frame 3 score`.
    fn in_frame(&self) -> Option<Role> {
        let (before, after) = self.text.split_once('#')?;
        let frame = Some(self.numbers[0]).filter(|frame| (1..=FRAMES).contains(frame))?;
        if !["", "f", "fr", "frm", "frame", "tour", "carreau", "score"].contains(&before) {
            return None;
        }
        let ball = match after {
            "" | "frame" => return Some(Role::Frame(frame)),
            "score" | "total" | "runningtotal" | "cumul" => return Some(Role::RunningTotal(frame)),
            "a" | "b" | "c" => "abc".find(after)? + 1,
            _ => {
                let word = after.strip_suffix('#')?;
                let words = ["", "t", "b", "r", "l", "ball", "roll", "throw", "shot", "try", "lancer", "boule"];
                *self.numbers.get(1).filter(|ball| words.contains(&word) && (1..=3).contains(*ball))?
            }
        };
        Some(Role::Ball { frame, ball })
    }
}

/// What follows a number, without the `st` of `1st` or `1stgame`.
fn without_ordinal(word: &str) -> &str {
    let mut rests =
        ["st", "nd", "rd", "th", "ere", "er", "eme", "e"].into_iter().filter_map(|end| word.strip_prefix(end));
    rests.find(|rest| ["", "frame", "game"].contains(rest)).unwrap_or(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_means_the_same_however_it_is_spelled() {
        for (role, headers) in [
            (Role::Game(2), &["Game 2", "GAME_2", "G2", "2nd Game", "2ndgame", "String 2", "Game 2 (makeup)"][..]),
            (Role::Ball { frame: 3, ball: 2 }, &["3b", "f3_t2", "Frame3Ball2", "Score3b", "3-2"]),
            (Role::Frame(10), &["10", "10.0", "10th", "Tour 10"]),
            (Role::Pinfall, &["scratch_series", "TotalPins"]),
            (Role::Average, &["Avg.", "moyenne"]),
            (Role::EnteringAverage, &["Entering Avg", "Book average", "Enterng Avg", "Moyenne de départ"]),
            (Role::OtherAverage, &["New Avg", "Last year avg"]),
            (Role::HandicapTotal, &["Hdcp Total", "Total + HDCP", "Series w/ handicap", "With hdcp"]),
            (Role::Other, &["Game 1 (hdcp)", "Team hdcp"]),
            (Role::Money, &["Total (£)", "Dues"]),
            (Role::Unknown, &["Game 0", "11", "Shoe size"]),
        ] {
            for header in headers {
                assert_eq!(meaning(header).role, role, "{header}");
            }
        }
    }

    #[test]
    fn a_role_is_spelled_as_a_header_that_means_it() {
        let numbered = [Role::Frame(3), Role::Ball { frame: 10, ball: 3 }, Role::Entry(Poker, 2)];
        for role in HEADERS.iter().map(|(role, _)| role.numbered(1)).chain(numbered) {
            let spelled = role.to_string();
            assert!(spelled == "_" || meaning(&spelled).role == role, "{role:?} is spelled {spelled}");
        }
    }

    #[test]
    fn slips_are_near() {
        assert_eq!(near_meanings("Gmae 2"), [Role::Game(2)]);
        assert_eq!(near_meanings("Socre"), [Role::Score]);
        assert_eq!(
            [Term::near("totl"), Term::near("taem"), Term::near("teal")],
            [Some(Term::Sum), Some(Term::Team), None]
        );
    }
}
