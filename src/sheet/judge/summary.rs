//! What a name says about a row of scores on trust. Scoring a summary as an entry would double the total.

use crate::sheet::layout::{Term, is_also_name, term, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Naming {
    Plain,
    Unnamed,
    /// `Total`, `Scratch`, `Team`.
    Total,
    Handicap,
    /// `Average`, `High game`, `Points won`.
    Figures,
    /// `Owls total` or `Totl`, which only the sums can tell from `Total Recall`.
    LikeTotal,
    /// `Team Owls`.
    LikeTeam,
    /// `Avergae`.
    LikeFigures,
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
    } else if terms.is_empty() || words.iter().all(|word| is_also_name(word)) {
        Naming::Plain
    } else if terms.contains(&None) {
        among_other_words(&words, is_sum)
    } else if words.iter().any(|word| term(word).is_none()) {
        if is_sum { Naming::LikeTotal } else { Naming::LikeFigures }
    } else if is_sum {
        Naming::Total
    } else if is_all(&[Term::Handicap, Term::Team]) {
        Naming::Handicap
    } else {
        Naming::Figures
    }
}

/// `Owls total` or `Team Owls`. `Average Joes` is a team.
fn among_other_words(words: &[String], is_sum: bool) -> Naming {
    let says_total = |word: &String| {
        ["sum", "somme", "totaux", "subtotal"].contains(&word.as_str()) || strsim::osa_distance(word, "total") <= 1
    };
    if words.iter().any(says_total) {
        if is_sum { Naming::LikeTotal } else { Naming::Figures }
    } else if words.iter().any(|word| matches!(term(word), Some(Term::Team | Term::Sum))) {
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
            (Naming::Total, &["TOTAL:", "Grand total", "Scratch", "Team", "Total pins"][..]),
            (Naming::Handicap, &["H/C", "Team hdcp"]),
            (Naming::Figures, &["Team average", "High game", "Points won", "Total with handicap", "Owls total hdcp"]),
            (Naming::LikeTotal, &["Owls total", "Total Recall", "Totl", "Scartch"]),
            (Naming::LikeTeam, &["Team A", "Team 2", "Scratch Cats"]),
            (Naming::LikeFigures, &["Avergae", "Handicp"]),
            (
                Naming::Plain,
                &[
                    "Ana",
                    "Max",
                    "Max Best",
                    "Average Joes",
                    "Player",
                    "Sean",
                    "Dean",
                    "Tom",
                    "Serge",
                    "Prince",
                    "Max W",
                ],
            ),
        ] {
            for name in names {
                assert_eq!(naming(name), expected, "{name}");
            }
        }
    }
}
