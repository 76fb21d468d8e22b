//! What a name says about a row of scores on trust. Scoring a summary as an entry would double the total.

use crate::sheet::layout::{Role, Term, header_word, is_also_name, term, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Naming {
    Plain,
    Unnamed,
    /// `Total`, `Scratch`, `Team`.
    Total,
    Handicap,
    /// `Points won`.
    Points,
    /// `Average`, `High game`.
    Figures,
    /// `Owls total` or `Totl`, which only the sums can tell from `Total Recall`.
    LikeTotal,
    /// `Team Owls`.
    LikeTeam,
    /// `Avergae` or `Owls average`.
    LikeFigures,
    /// `Max`, `Won` or `The Best`, which only the numbers can tell from a name.
    MayBeFigures,
}

/// The term of each word that is no filler. A word that is no term, nor a slip for one, gives `None`.
pub(crate) fn terms(words: &[String]) -> Vec<Option<Term>> {
    let terms = words.iter().map(|word| term(word).or_else(|| Term::near(word)));
    terms.filter(|&term| term != Some(Term::Filler)).collect()
}

pub(crate) fn naming(name: &str) -> Naming {
    let words = words(name);
    let terms = terms(&words);
    let is_all = |wanted: &[Term]| terms.iter().flatten().all(|term| wanted.contains(term));
    let is_sum = is_all(&[Term::Sum, Term::Team]);
    if name.is_empty() {
        Naming::Unnamed
    } else if matches!(header_word(name), Some(Role::Week | Role::Lane | Role::Other)) {
        Naming::MayBeFigures
    } else if words.iter().any(|word| word.starts_with('p')) && names_points(name) {
        Naming::Points
    } else if names_outcomes(name) || matches!(header_word(name), Some(Role::Opponent)) && name.len() > 3 {
        Naming::Figures
    } else if terms.is_empty() {
        Naming::Plain
    } else if terms.contains(&None) {
        among_other_words(&words, is_sum)
    } else if words.iter().any(|word| term(word).is_none()) {
        if is_sum { Naming::LikeTotal } else { Naming::LikeFigures }
    } else if !says_what_of(&words) {
        if is_sum { Naming::LikeTeam } else { Naming::MayBeFigures }
    } else if is_sum || is_all(&[Term::Sum, Term::Team, Term::Handicap]) && terms.contains(&Some(Term::Sum)) {
        Naming::Total
    } else if is_all(&[Term::Handicap, Term::Team]) {
        Naming::Handicap
    } else {
        Naming::Figures
    }
}

/// Whether a row of this name would hold a night's points. `Won` is somebody's name too.
pub(crate) fn names_points(name: &str) -> bool {
    let is_telling = |word: &String| ["points", "point", "pts", "won", "wins"].contains(&word.as_str());
    let is_beside = |word: &String| ["team", "match", "game", "games", "earned", "gagnes"].contains(&word.as_str());
    let words = words(name);
    words.iter().any(is_telling) && words.iter().all(|word| is_telling(word) || is_beside(word))
}

/// `W/L`, `Result` or `Total points`, which are a night's points only where there is one for each game.
pub(crate) fn names_outcomes(name: &str) -> bool {
    let names =
        ["wl", "wlt", "winloss", "wonlost", "winlose", "result", "results", "totalpoints", "pointstotal", "totalpts"];
    names.contains(&words(name).concat().as_str()) && (name.len() > 2)
}

/// What the name of a total says about the handicap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Inclusion {
    /// `Scratch`.
    Without,
    /// `Total with handicap`.
    With,
    Unsaid,
}

impl Inclusion {
    pub(crate) fn of(name: &str) -> Self {
        let words = words(name);
        if words.iter().any(|word| term(word) == Some(Term::Handicap)) {
            Self::With
        } else if words.iter().any(|word| word == "scratch") {
            Self::Without
        } else {
            Self::Unsaid
        }
    }
}

/// Whether some terms make a phrase that nobody is called: `High game` does, and `Lost Pins` or `Top Team` does not.
fn says_what_of(words: &[String]) -> bool {
    let is_plain = |word: &String| !is_also_name(word) && !matches!(term(word), Some(Term::Filler | Term::Team));
    let is_counted = |word: &String| ["game", "games", "score", "scores", "series"].contains(&word.as_str());
    words.iter().any(is_plain)
        || words.iter().any(is_counted)
        || words.iter().all(|word| term(word) == Some(Term::Team))
}

/// `Owls total`, `Owls average` or `Team Owls`. `Average Joes` is a team.
fn among_other_words(words: &[String], is_sum: bool) -> Naming {
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    let ends_in_figure = match words {
        [.., last] if matches!(term(last), Some(Term::Average | Term::Handicap)) => !is_also_name(last),
        [.., best, counted] => term(best) == Some(Term::Best) && ["game", "series"].contains(&counted.as_str()),
        _ => false,
    };
    if has(&["total", "totals", "totaux", "subtotal", "sum", "somme"]) {
        if is_sum { Naming::LikeTotal } else { Naming::Figures }
    } else if ends_in_figure {
        Naming::LikeFigures
    } else if has(&["team", "equipe", "scratch"]) || words.iter().any(|word| Term::near(word) == Some(Term::Sum)) {
        Naming::LikeTeam
    } else {
        Naming::Plain
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_is_told_from_a_name() {
        for (expected, names) in [
            (Naming::Total, &["TOTAL:", "Grand total", "Scratch", "Team", "Total pins", "Total with handicap"][..]),
            (Naming::Handicap, &["H/C", "Team hdcp"]),
            (Naming::Figures, &["Team average", "High game", "Points lost", "Owls total hdcp"]),
            (Naming::Points, &["Points", "Pts won"]),
            (Naming::LikeTotal, &["Owls total", "Total Recall", "Totl", "Scartch"]),
            (Naming::LikeTeam, &["Team A", "Team 2", "Scratch Cats", "Toral Shah", "Pins"]),
            (Naming::LikeFigures, &["Avergae", "Handicp", "Owls avg", "Ana high game"]),
            (Naming::MayBeFigures, &["Max", "Max Du", "The Best", "Lost Pins", "Top Team", "Won", "Lanes"]),
            (Naming::Plain, &["Ana", "Average Joes", "King Pins", "Player", "Sean", "Serge", "Prince"]),
        ] {
            for name in names {
                assert_eq!(naming(name), expected, "{name}");
            }
        }
    }
}
