//! Holds the parsers to the files in `grammar/`: random sentences must parse, and what is no sentence must not.
//!
//! The files are BNF with `( … )` for a group and `[ … ]` for an option. In a terminal, `␤` is a line end and `␉` a tab.
//! A production may instead be one regular expression between slashes, alone on its line:
//!
//! ```text
//! <digits> ::= /[0-9]+/
//! <letter> ::= /\p{L}/
//! ```

use std::collections::BTreeSet;

use kata::{Finding, GameKind, Options};
use rexpect::reader::Regex;

use super::findings;
use super::sentences::{load, sentences};

const SENTENCES: usize = 1_000;

/// Whether a short text is a sentence of the grammar.
fn derives(name: &str, text: &str) -> bool {
    let cuts: Vec<_> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
    let parts: BTreeSet<_> =
        cuts.iter().flat_map(|&from| cuts.iter().filter_map(move |&to| text.get(from..to))).collect();
    let grammar = load(name, |pattern| {
        let whole = Regex::new(&format!("^(?:{pattern})$")).unwrap();
        // A production needs an alternative, and no text under test holds a NUL.
        parts.iter().copied().filter(|part| whole.is_match(part)).chain(["\0"]).map(str::to_owned).collect()
    });
    grammar.build_parser().unwrap().parse_input(text).next().is_some()
}

/// No random sentence of the grammar draws a finding that `is_syntax`.
pub(crate) fn assert_sentences_parse(
    name: &str,
    read_sentence: impl Fn(&str) -> Vec<Finding>,
    is_syntax: impl Fn(&Finding) -> bool,
) {
    for sentence in sentences(name).take(SENTENCES) {
        if let Some(finding) = read_sentence(&sentence).into_iter().find(&is_syntax) {
            panic!("{sentence}\n{finding} at {:?}", finding.labels());
        }
    }
}

/// In each pair, the grammar and the parser both take the first text, and both reject the second.
#[track_caller]
pub(crate) fn assert_near_misses_fail(
    name: &str,
    pairs: &[(&str, &str)],
    read_sentence: impl Fn(&str) -> Vec<Finding>,
    is_syntax: impl Fn(&Finding) -> bool,
) {
    let parses = |text| !read_sentence(text).iter().any(&is_syntax);
    for &(right, wrong) in pairs {
        assert!(derives(name, right), "{name}.bnf should derive {right:?}");
        assert!(parses(right), "the parser should take {right:?}");
        assert!(!derives(name, wrong), "{name}.bnf should not derive {wrong:?}");
        assert!(!parses(wrong), "the parser should reject {wrong:?}");
    }
}

pub(crate) fn as_game(game: GameKind) -> impl Fn(&str) -> Vec<Finding> {
    move |sentence| findings(sentence, Options::default().game(game))
}

pub(crate) fn has_code(codes: &'static [&str]) -> impl Fn(&Finding) -> bool {
    move |finding| codes.iter().any(|code| finding.code().ends_with(code))
}
