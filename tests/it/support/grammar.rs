//! Random sentences of a file in `grammar/`.

use bnf::{Expression, GenerationStrategy, Grammar, Production, RandomWalk};
use kata::{Finding, GameKind, Options};

use super::{findings, read};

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

pub(crate) fn assert_sentences_parse(
    name: &str,
    read_sentence: impl Fn(&str) -> Vec<Finding>,
    is_syntax: impl Fn(&Finding) -> bool,
) {
    let grammar: Grammar = read(&format!("grammar/{name}.bnf")).parse().unwrap();
    let mut strategy = Bounded { walk: RandomWalk::from_seed([7; 32]), choices_left: 0 };
    for _ in 0..1_000 {
        strategy.choices_left = 300;
        let sentence =
            grammar.generate_seeded_with_strategy(&mut strategy).unwrap().replace('␤', "\n").replace('␉', "\t");
        if let Some(finding) = read_sentence(&sentence).into_iter().find(&is_syntax) {
            panic!("{sentence}\n{finding} at {:?}", finding.labels());
        }
    }
}

pub(crate) fn as_game(game: GameKind) -> impl Fn(&str) -> Vec<Finding> {
    move |sentence| findings(sentence, Options::default().game(game))
}

pub(crate) fn has_code(codes: &'static [&str]) -> impl Fn(&Finding) -> bool {
    move |finding| codes.iter().any(|code| finding.code().ends_with(code))
}
