//! Random sentences of the files in `grammar/`. The formatter's unit tests use this file too.

use bnf::{Expression, GenerationStrategy, Grammar, Production, RandomWalk, Term};
use proptest::strategy::{Strategy, ValueTree};
use proptest::string::string_regex;
use proptest::test_runner::TestRunner;

/// How many random texts stand for a regular expression in a sentence.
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
pub(super) fn load(name: &str, mut spell: impl FnMut(&str) -> Vec<String>) -> Grammar {
    let file = std::fs::read_to_string(format!("{}/grammar/{name}.bnf", env!("CARGO_MANIFEST_DIR"))).unwrap();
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

/// Sentences without end, the same on every run.
pub(super) fn sentences(name: &str) -> impl Iterator<Item = String> {
    let mut runner = TestRunner::deterministic();
    let grammar = load(name, |pattern| {
        let texts = string_regex(pattern).unwrap();
        (0..SAMPLES).map(|_| texts.new_tree(&mut runner).unwrap().current()).collect()
    });
    let mut strategy = Bounded { walk: RandomWalk::from_seed([7; 32]), choices_left: 0 };
    std::iter::repeat_with(move || {
        strategy.choices_left = 300;
        grammar.generate_seeded_with_strategy(&mut strategy).unwrap()
    })
}
