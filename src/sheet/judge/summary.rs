//! What a name says about a row of scores on trust. Scoring a summary as an entry would double the total.

use crate::sheet::layout::{Term, term, words};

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

/// The term of each word that is no filler, and whether any had to be guessed. A word with none gives `None`.
pub(crate) fn terms(text: &str) -> (Vec<Option<Term>>, bool) {
    let words = words(text);
    let is_guessed =
        words.iter().any(|word| term(word).is_none() && Term::near(word).is_some_and(|term| term != Term::Filler));
    let terms = words.iter().map(|word| term(word).or_else(|| Term::near(word)));
    (terms.filter(|&term| term != Some(Term::Filler)).collect(), is_guessed)
}

pub(crate) fn naming(name: &str) -> Naming {
    /// Each of these alone is more likely somebody's name.
    const SURNAMES: [&str; 9] = ["max", "best", "low", "min", "won", "price", "ave", "fee", "hi"];
    if name.is_empty() {
        return Naming::Unnamed;
    }
    if SURNAMES.iter().any(|surname| name.split(' ').next().is_some_and(|first| first.eq_ignore_ascii_case(surname)))
        && words(name).iter().all(|word| SURNAMES.contains(&word.as_str()))
    {
        return Naming::Plain;
    }
    let (terms, is_guessed) = terms(name);
    let has = |term| terms.contains(&Some(term));
    let is_all = |wanted: &[Term]| terms.iter().all(|term| term.is_some_and(|term| wanted.contains(&term)));
    let says_total = || {
        words(name)
            .iter()
            .any(|word| word.starts_with("tota") || ["sum", "somme", "toatl", "totl"].contains(&word.as_str()))
    };
    if terms.is_empty() {
        Naming::Plain
    } else if terms.contains(&None) {
        match () {
            () if says_total() && terms.iter().flatten().any(|term| ![Term::Sum, Term::Team].contains(term)) => {
                Naming::Figures
            }
            () if says_total() => Naming::LikeTotal,
            () if !is_guessed && (has(Term::Team) || has(Term::Sum)) => Naming::LikeTeam,
            () => Naming::Plain,
        }
    } else if is_all(&[Term::Sum, Term::Team]) {
        if is_guessed { Naming::LikeTotal } else { Naming::Total }
    } else if is_guessed {
        Naming::LikeFigures
    } else if is_all(&[Term::Handicap, Term::Team]) {
        Naming::Handicap
    } else {
        Naming::Figures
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
                &["Ana", "Max", "Max Best", "Average Joes", "Player", "Sean", "Dean", "Tom", "Honey", "Fred"],
            ),
        ] {
            for name in names {
                assert_eq!(naming(name), expected, "{name}");
            }
        }
    }
}
