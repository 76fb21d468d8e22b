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

use bnf::{Expression, GenerationStrategy, Grammar, Production, RandomWalk, Term};
use kata::{Finding, GameKind, Options};
use proptest::strategy::{Strategy, ValueTree};
use proptest::string::string_regex;
use proptest::test_runner::TestRunner;
use rexpect::reader::Regex;

use super::{findings, read};

const SENTENCES: usize = 1_000;
/// How many random texts stand for a regular expression in those sentences.
const SAMPLES: usize = 200;

/// Past some choices, takes the first alternative, which is the plain one. bnf's own walk would never end.
struct Bounded {
    walk: RandomWalk,
    choices_left: usize,
}

impl GenerationStrategy for Bounded {
    fn choose<'p>(&mut self, production: &'p Production, depth: usize) -> Option<&'p Expression> {
        self.choices_left = self.choices_left.saturating_sub(1);
        if self.choices_left == 0 || depth > 40 {
            production.rhs_iter().next()
        } else {
            self.walk.choose(production, depth)
        }
    }
}

/// The grammar of that name, with each regular expression replaced by the texts that `spell` gives for it.
fn load(name: &str, mut spell: impl FnMut(&str) -> Vec<String>) -> Grammar {
    let file = read(&format!("grammar/{name}.bnf"));
    let lines = file.lines().filter(|line| !line.starts_with(';'));
    let (patterns, plain): (Vec<_>, Vec<_>) = lines.partition(|line| as_pattern(line).is_some());
    let mut grammar: Grammar = plain.join("\n").replace('␤', "\n").replace('␉', "\t").parse().unwrap();
    for (name, pattern) in patterns.into_iter().filter_map(as_pattern) {
        let texts = spell(pattern).into_iter().map(|text| Expression::from_parts(vec![Term::Terminal(text)]));
        grammar.add_production(Production::from_parts(Term::Nonterminal(name.to_owned()), texts.collect()));
    }
    grammar
}

/// The name and the expression in `<name> ::= /expression/`.
fn as_pattern(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix('<')?.strip_suffix('/')?.split_once("> ::= /")
}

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
    let mut runner = TestRunner::deterministic();
    let grammar = load(name, |pattern| {
        let texts = string_regex(pattern).unwrap();
        (0..SAMPLES).map(|_| texts.new_tree(&mut runner).unwrap().current()).collect()
    });
    let mut strategy = Bounded { walk: RandomWalk::from_seed([7; 32]), choices_left: 0 };
    for _ in 0..SENTENCES {
        strategy.choices_left = 300;
        let sentence = grammar.generate_seeded_with_strategy(&mut strategy).unwrap();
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
