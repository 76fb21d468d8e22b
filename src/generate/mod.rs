//! Test cases for a coding dojo. Each game generates texts, and the evaluator gives their answers.

mod bowling;
mod poker;
mod table;

use oorandom::Rand64;

use crate::letters::Table;
use crate::sheet::{GameKind, Options, Scored, read_entry, read_table};
use crate::syntax::Slice;

pub(crate) struct GeneratedCase {
    pub(crate) input: String,
    pub(crate) answer: CaseAnswer,
}

pub(crate) enum CaseAnswer {
    /// A score, or a winner's position.
    Number(u64),
    Tie,
    Table(Table),
    Illegal,
}

pub(crate) struct CaseRequest {
    pub(crate) game: GameKind,
    pub(crate) options: Options,
    pub(crate) count: u64,
    /// How many of them break the rules.
    pub(crate) illegal: u64,
    pub(crate) seed: u64,
    /// Whether cases are spelled as the usual exercises have them.
    pub(crate) is_kata_style: bool,
}

/// The texts of one game.
trait Cases {
    /// What programs most often get wrong, the simplest first.
    fn edges(&self) -> Vec<String>;
    fn legal(&self, dice: &mut Dice) -> String;
    /// A legal text with one mistake added. By chance, it may still be legal.
    fn with_mistake(&self, dice: &mut Dice) -> String;

    /// One of those texts, as the usual exercise spells it.
    fn in_kata_style(&self, text: String) -> String {
        text
    }
}

/// A generator whose numbers are the same on every machine.
struct Dice(Rand64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.rand_range(0..bound as u64) as usize
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Takes `count` of `items`, in any order.
    fn draw<T>(&mut self, mut items: Vec<T>, count: usize) -> Vec<T> {
        (0..count).map(|_| items.swap_remove(self.below(items.len()))).collect()
    }
}

impl CaseRequest {
    /// The edge cases come first, and the illegal ones are spread among the rest.
    pub(crate) fn cases(&self) -> impl Iterator<Item = GeneratedCase> {
        let texts: Box<dyn Cases> = match self.game {
            GameKind::Bowling => Box::new(bowling::GameMaker(self.options.rules)),
            GameKind::Poker => Box::new(poker::Deals(self.options.variant)),
            GameKind::Table | GameKind::Words => Box::new(table::Tables),
        };
        let mut edges = texts.edges().into_iter();
        let mut dice = Dice(Rand64::new(self.seed.into()));
        let mut illegal = self.illegal;
        (1..=self.count).rev().map(move |left| {
            let case = |text| self.case(if self.is_kata_style { texts.in_kata_style(text) } else { text });
            let edge = edges.next().filter(|_| left > illegal);
            if edge.is_some() || dice.0.rand_range(0..left) >= illegal {
                return case(edge.unwrap_or_else(|| texts.legal(&mut dice)));
            }
            illegal -= 1;
            loop {
                if let case @ GeneratedCase { answer: CaseAnswer::Illegal, .. } = case(texts.with_mistake(&mut dice)) {
                    return case;
                }
            }
        })
    }

    fn case(&self, input: String) -> GeneratedCase {
        let text = Slice::new(&input);
        let answer = match self.game {
            GameKind::Table | GameKind::Words => read_table(text, &self.options).0.map(CaseAnswer::Table),
            game => read_entry(text, 1, game, &self.options).0.map(|entry| match entry.scored() {
                Scored::Showdown(showdown) => match showdown.winners()[..] {
                    [only] => CaseAnswer::Number(only as u64 + 1),
                    _ => CaseAnswer::Tie,
                },
                _ => CaseAnswer::Number(entry.score()),
            }),
        };
        GeneratedCase { answer: answer.unwrap_or(CaseAnswer::Illegal), input }
    }
}
