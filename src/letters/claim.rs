//! What a sheet says that a word scores or a table converts to, and whether that is so.

use std::collections::BTreeMap;

use super::error::WordClaimError;
use super::table::Table;
use super::word::Word;
use crate::diagnostic::Problem;
use crate::syntax::{Slice, number};

/// Checks the score written for `name`'s word. Without the word, which had errors, only the form is checked.
pub(crate) fn check_word_claim(word: Option<&Word>, claim: Slice<'_>, name: Option<&str>) -> Option<Problem> {
    let Some(written) = number(claim.text) else { return Some(no_score(claim)) };
    let score = word?.score();
    if written == score {
        return None;
    }
    Some(WordClaimError::Wrong { name: name.map(str::to_owned), written, score, span: claim.span() }.into())
}

/// Checks the JSON that `table` is said to convert to.
/// Only strict JSON counts, or the unconverted table would be accepted.
pub(crate) fn check_conversion(table: &Table, answer: Slice<'_>) -> Option<Problem> {
    let span = answer.span();
    let Ok(written) = serde_json::from_str::<BTreeMap<String, u32>>(answer.text) else {
        return Some(WordClaimError::NoConversion { right: table.to_string(), span }.into());
    };
    let right: BTreeMap<_, _> = table.iter().collect();
    let points = |tile: &str| (written.get(tile).copied(), right.get(tile).copied());
    let tiles = written.keys().map(String::as_str).chain(right.keys().copied());
    let (tile, (written, right)) = tiles.map(|tile| (tile, points(tile))).find(|(_, (ours, theirs))| ours != theirs)?;
    Some(WordClaimError::WrongConversion { tile: tile.to_owned(), written, right, span }.into())
}

/// A score with no word to check it against.
pub(crate) fn on_trust(score: Slice<'_>) -> (Option<u64>, Vec<Problem>) {
    match number(score.text) {
        Some(points) => (Some(points), Vec::new()),
        None => (None, vec![no_score(score)]),
    }
}

fn no_score(claim: Slice<'_>) -> Problem {
    WordClaimError::NoScore { text: claim.text.to_owned(), span: claim.span() }.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::letters::{Language, read_word};

    #[test]
    fn a_claim_is_checked_against_the_tiles() {
        let word = read_word(Slice::new("cat"), &Language::ALL[0].table(), None).ok();
        let check = |word, claim| check_word_claim(word, Slice::new(claim), Some("Ana")).map(|problem| problem.message);
        assert_eq!(check(word.as_ref(), "5 points"), None);
        assert_eq!(check(word.as_ref(), "6").unwrap(), "Ana's score is written as 6, but the tiles give 5");
        assert_eq!(check(None, "6"), None);
        assert_eq!(check(None, "six").unwrap(), "`six` is not a score");
    }

    #[test]
    fn a_score_on_trust_is_a_whole_number() {
        assert!(matches!(on_trust(Slice::new("412")), (Some(412), problems) if problems.is_empty()));
        assert!(matches!(on_trust(Slice::new("4l2")), (None, problems) if problems[0].is_error()));
    }
}
