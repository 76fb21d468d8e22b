//! Reads the files in `grammar/`, and makes random sentences of them. The formatter's unit tests use this file too.
//!
//! A random sentence knows nothing of the conditions in a grammar's comments, nor of a game's rules. So a file in
//! `samples/` puts narrower productions in place of those that have any.

use std::collections::{BTreeMap, HashMap};

use proptest::strategy::{Strategy, ValueTree};
use proptest::string::{RegexGeneratorStrategy, string_regex};
use proptest::test_runner::TestRunner;
use rexpect::reader::Regex;

pub(super) const FILES: [&str; 10] =
    ["bowling", "cell", "common", "data", "layout", "poker", "script", "sheet", "table", "word"];

#[derive(Clone, Debug)]
pub(super) enum Term {
    /// With the name of its file, as in `poker.card`.
    Name(String),
    Text(String),
    Pattern(String),
    /// A word from one of kata's lists.
    Listed,
    /// Where spaces may stand.
    Spaces,
    Sequence(Vec<Term>),
    Choice(Vec<Term>),
    Optional(Box<Term>),
    Repeated(Box<Term>),
}

pub(super) struct Grammar {
    pub(super) start: String,
    pub(super) productions: BTreeMap<String, Term>,
}

/// The productions of a file: each with its name, its text on one line, and whether it allows spaces.
pub(super) fn productions(path: &str) -> Vec<(String, String, bool)> {
    let file = std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap_or_default();
    let mut is_spaced = file.contains("\n; Tokens\n");
    let mut productions = Vec::new();
    for line in file.replace("\n  |", " |").lines() {
        is_spaced &= line != "; Tokens";
        if !line.is_empty() && !line.starts_with(';') {
            let (name, _) = line[1..].split_once("> ::= ").unwrap_or_else(|| panic!("{path}: {line}"));
            productions.push((name.to_owned(), line.to_owned(), is_spaced));
        }
    }
    productions
}

impl Grammar {
    /// All the files, starting at the one of this name.
    pub(super) fn load(name: &str) -> Self {
        let start = format!("{name}.{}", productions(&format!("grammar/{name}.bnf"))[0].0);
        let mut grammar = Self { start, productions: BTreeMap::new() };
        FILES.iter().for_each(|file| grammar.add(file, &format!("grammar/{file}.bnf")));
        grammar
    }

    /// The same, with the narrower productions of the samples.
    pub(super) fn narrowed(name: &str) -> Self {
        let mut grammar = Self::load(name);
        FILES.iter().for_each(|file| grammar.add(file, &format!("tests/it/support/samples/{file}.bnf")));
        grammar
    }

    fn add(&mut self, file: &str, path: &str) {
        let token = Regex::new(r#"<[a-z0-9.-]+>|"[^"]*"|'[^']*'|/(\\.|[^\\/])+/|\? [^?]+ \?|\S"#).unwrap();
        let own = productions(path);
        let is_own = |name: &str| own.iter().any(|(own, ..)| own == name);
        let mut terms = Vec::new();
        for (name, text, is_spaced) in &own {
            let full_name = |name: &str| match name {
                _ if name.contains('.') => name.to_owned(),
                _ if is_own(name) || self.productions.contains_key(&format!("{file}.{name}")) => {
                    format!("{file}.{name}")
                }
                _ => format!("common.{name}"),
            };
            let mut tokens = token.find_iter(text.split_once(" ::= ").unwrap().1).map(|token| token.as_str());
            terms.push((format!("{file}.{name}"), choice(&mut tokens, None, *is_spaced, &full_name)));
        }
        self.productions.extend(terms);
    }
}

/// Reads alternatives up to the `closing` bracket.
fn choice<'a>(
    tokens: &mut impl Iterator<Item = &'a str>,
    closing: Option<&str>,
    is_spaced: bool,
    full_name: &dyn Fn(&str) -> String,
) -> Term {
    let mut alternatives = vec![Vec::new()];
    loop {
        let token = tokens.next();
        if token == closing {
            return Term::Choice(alternatives.into_iter().map(Term::Sequence).collect());
        }
        let token = token.expect("a bracket is not closed");
        let inside = token.get(1..token.len() - 1).unwrap_or_default();
        let mut group = |closing| Box::new(choice(tokens, Some(closing), is_spaced, full_name));
        let term = match token.as_bytes() {
            b"|" => {
                alternatives.push(Vec::new());
                continue;
            }
            b"(" => *group(")"),
            b"[" => Term::Optional(group("]")),
            b"{" => Term::Repeated(group("}")),
            [b'<', _, ..] => Term::Name(full_name(inside)),
            [b'"' | b'\'', _, ..] => Term::Text(inside.replace('␤', "\n").replace('␉', "\t")),
            [b'/', _, ..] => Term::Pattern(inside.replace(r"\/", "/")),
            [b'?', _, ..] => Term::Listed,
            _ => panic!("`{token}` is not part of a production"),
        };
        let is_symbol = matches!(term, Term::Name(_) | Term::Text(_));
        let spaces = (is_spaced && is_symbol).then_some(Term::Spaces);
        alternatives.last_mut().unwrap().extend(spaces.into_iter().chain([term]));
    }
}

struct Writer {
    grammar: Grammar,
    runner: TestRunner,
    patterns: HashMap<String, RegexGeneratorStrategy<String>>,
    /// Past so many, each choice is the first, and nothing is repeated. The first is the plain one, so sentences end.
    choices_left: usize,
}

impl Writer {
    fn pick(&mut self, ways: usize) -> usize {
        self.choices_left = self.choices_left.saturating_sub(usize::from(ways > 1));
        if self.choices_left == 0 { 0 } else { (0..ways).new_tree(&mut self.runner).unwrap().current() }
    }

    fn write(&mut self, term: &Term, out: &mut String) {
        match term {
            Term::Name(name) => self.write(&self.grammar.productions[name].clone(), out),
            Term::Text(text) => out.push_str(text),
            Term::Pattern(pattern) => {
                let texts = self.patterns.entry(pattern.clone()).or_insert_with(|| string_regex(pattern).unwrap());
                out.push_str(&texts.new_tree(&mut self.runner).unwrap().current());
            }
            Term::Listed => panic!("the samples must spell out a listed word, after {out:?}"),
            Term::Spaces if out.is_empty() || out.ends_with([' ', '\n']) => {}
            Term::Spaces => out.push(' '),
            Term::Sequence(terms) => terms.iter().for_each(|term| self.write(term, out)),
            Term::Choice(terms) => {
                let chosen = self.pick(terms.len());
                self.write(&terms[chosen], out);
            }
            Term::Optional(term) => (0..self.pick(2)).for_each(|_| self.write(term, out)),
            Term::Repeated(term) => (0..[0, 0, 1, 2][self.pick(4)]).for_each(|_| self.write(term, out)),
        }
    }
}

/// How many random cases to try: an eighth of `most`, so that `cargo test` is quick, or all with `KATA_THOROUGH` set.
pub(crate) fn samples(most: usize) -> usize {
    if std::env::var_os("KATA_THOROUGH").is_some() { most } else { most.div_ceil(8) }
}

/// Sentences without end, the same on every run.
pub(crate) fn sentences(name: &str) -> impl Iterator<Item = String> {
    let grammar = Grammar::narrowed(name);
    let start = Term::Name(grammar.start.clone());
    let mut writer = Writer { grammar, runner: TestRunner::deterministic(), patterns: HashMap::new(), choices_left: 0 };
    std::iter::repeat_with(move || {
        let mut sentence = String::new();
        writer.choices_left = 300;
        writer.write(&start, &mut sentence);
        sentence
    })
}
