//! Random sentences of each file in `grammar/` have no syntax error.

mod support;

use bnf::{Expression, GenerationStrategy, Grammar, Production, RandomWalk};
use kata::{Finding, GameKind, Interpreter, Language, Options};
use support::{findings, read};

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

fn assert_sentences_parse(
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

fn as_game(game: GameKind) -> impl Fn(&str) -> Vec<Finding> {
    move |sentence| findings(sentence, Options::default().game(game))
}

fn has_code(codes: &'static [&str]) -> impl Fn(&Finding) -> bool {
    move |finding| codes.iter().any(|code| finding.code().ends_with(code))
}

#[test]
fn bowling() {
    let read = |sentence: &str| kata::bowling(sentence, &Options::default()).findings().to_vec();
    assert_sentences_parse("bowling", read, has_code(&["unknown_mark"]));
}

#[test]
fn poker() {
    assert_sentences_parse(
        "poker",
        as_game(GameKind::Poker),
        has_code(&["unknown_card", "card_count", "skipped_line", "syntax"]),
    );
}

#[test]
fn table() {
    assert_sentences_parse(
        "table",
        as_game(GameKind::Table),
        has_code(&["syntax", "bad_points", "skipped_line", "unknown_layout"]),
    );
}

#[test]
fn word() {
    let english = Language::from_code("en").unwrap().table();
    assert_sentences_parse("word", |sentence| kata::word(sentence, &english).findings().to_vec(), |_| true);
}

#[test]
fn sheet() {
    assert_sentences_parse("sheet", as_game(GameKind::Bowling), |finding| {
        !finding.to_string().contains(" is written as ")
    });
}

#[test]
fn data() {
    assert_sentences_parse("data", as_game(GameKind::Poker), |finding| {
        finding.code() == "sheet::syntax" && !finding.to_string().contains("each key once")
    });
}

#[test]
fn script() {
    let interpreter = Interpreter::new(Options::default());
    assert_sentences_parse("script", |sentence| interpreter.check("a.kata", sentence), has_code(&["syntax"]));
}
