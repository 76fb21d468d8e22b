//! Holds the parsers to the files in `grammar/`: random sentences must parse, and what is not a sentence must not.

use std::collections::{BTreeSet, HashMap};

use kata::{Finding, GameKind, Options};
use rexpect::reader::Regex;

use super::findings;
use super::sentences::{FILES, Grammar, Term, productions, samples, sentences};

const SENTENCES: usize = 1_000;

/// Tells which short texts are sentences of a grammar.
struct Recognizer {
    grammar: Grammar,
    patterns: HashMap<String, Regex>,
    /// Where each production that starts at some place may end.
    known: HashMap<(String, usize), BTreeSet<usize>>,
}

impl Recognizer {
    fn new(grammar: Grammar) -> Self {
        Self { grammar, patterns: HashMap::new(), known: HashMap::new() }
    }

    fn derives(&mut self, text: &str) -> bool {
        self.known.clear();
        self.ends(&Term::Name(self.grammar.start.clone()), text, 0).contains(&text.len())
    }

    fn ends(&mut self, term: &Term, text: &str, at: usize) -> BTreeSet<usize> {
        let rest = &text[at..];
        match term {
            Term::Name(name) => {
                if !self.known.contains_key(&(name.clone(), at)) {
                    let ends = self.ends(&self.grammar.productions[name].clone(), text, at);
                    self.known.insert((name.clone(), at), ends);
                }
                self.known[&(name.clone(), at)].clone()
            }
            Term::Text(own) => rest.starts_with(own).then_some(at + own.len()).into_iter().collect(),
            Term::Pattern(pattern) => {
                let whole = self.patterns.entry(pattern.clone());
                let whole = whole.or_insert_with(|| Regex::new(&format!("^(?:{pattern})$")).unwrap());
                (at..=text.len()).filter(|&end| text.get(at..end).is_some_and(|part| whole.is_match(part))).collect()
            }
            Term::Listed => self.ends(&Term::Pattern(r"[\p{L}·]+".to_owned()), text, at),
            Term::Spaces => (at..=text.len() - rest.trim_start_matches(' ').len()).collect(),
            Term::Sequence(terms) => terms.iter().fold([at].into(), |starts: BTreeSet<_>, term| {
                starts.into_iter().flat_map(|start| self.ends(term, text, start)).collect()
            }),
            Term::Choice(terms) => terms.iter().flat_map(|term| self.ends(term, text, at)).collect(),
            Term::Optional(term) => self.ends(term, text, at).into_iter().chain([at]).collect(),
            Term::Repeated(term) => {
                let (mut ends, mut waiting) = (BTreeSet::from([at]), vec![at]);
                while let Some(start) = waiting.pop() {
                    waiting.extend(self.ends(term, text, start).into_iter().filter(|&end| ends.insert(end)));
                }
                ends
            }
        }
    }
}

/// The text of each production in the file of this name.
pub(crate) fn definitions(file: &str) -> Vec<(String, String)> {
    productions(&format!("grammar/{file}.bnf")).into_iter().map(|(name, text, _)| (name, text)).collect()
}

/// Each name that is used and not defined, or is defined twice.
pub(crate) fn loose_ends() -> Vec<String> {
    fn names(term: &Term) -> Vec<&String> {
        match term {
            Term::Name(name) => vec![name],
            Term::Sequence(terms) | Term::Choice(terms) => terms.iter().flat_map(names).collect(),
            Term::Optional(term) | Term::Repeated(term) => names(term),
            _ => Vec::new(),
        }
    }
    let all = Grammar::load("common").productions;
    let undefined = all.values().flat_map(names).filter(|name| !all.contains_key(*name)).cloned();
    let mut seen = BTreeSet::new();
    let defined =
        FILES.iter().flat_map(|file| definitions(file).into_iter().map(move |(name, _)| format!("{file}.{name}")));
    undefined.chain(defined.filter(|name| !seen.insert(name.clone()))).collect()
}

pub(crate) fn is_production(name: &str) -> bool {
    static NAMES: std::sync::LazyLock<BTreeSet<String>> =
        std::sync::LazyLock::new(|| FILES.iter().flat_map(|file| definitions(file)).map(|(name, _)| name).collect());
    NAMES.contains(name)
}

/// No random sentence of the grammar draws a finding that `is_syntax`.
pub(crate) fn assert_sentences_parse(
    name: &str,
    read_sentence: impl Fn(&str) -> Vec<Finding>,
    is_syntax: impl Fn(&Finding) -> bool,
) {
    /// So that the samples stay within the grammar. A long sentence would take too long.
    const CHECKED: usize = 30;
    let mut grammar = Recognizer::new(Grammar::load(name));
    for sentence in
        sentences(name).take(samples(SENTENCES)).filter(|sentence| sentence.len() < 60).take(samples(CHECKED))
    {
        assert!(grammar.derives(&sentence), "the samples give {sentence:?}, which {name}.bnf does not");
    }
    for sentence in sentences(name).take(samples(SENTENCES)) {
        if let Some(finding) = read_sentence(&sentence).into_iter().find(&is_syntax) {
            panic!("{sentence}\n{finding} at {:?}", finding.labels());
        }
    }
}

/// In each pair, the narrowed grammar and the parser both take the first text, and both reject the second.
#[track_caller]
pub(crate) fn assert_near_misses_fail(
    name: &str,
    pairs: &[(&str, &str)],
    read_sentence: impl Fn(&str) -> Vec<Finding>,
    is_syntax: impl Fn(&Finding) -> bool,
) {
    let parses = |text| !read_sentence(text).iter().any(&is_syntax);
    let mut grammar = Recognizer::new(Grammar::narrowed(name));
    for &(right, wrong) in pairs {
        assert!(grammar.derives(right), "{name}.bnf should derive {right:?}");
        assert!(parses(right), "the parser should take {right:?}");
        assert!(!grammar.derives(wrong), "{name}.bnf should not derive {wrong:?}");
        assert!(!parses(wrong), "the parser should reject {wrong:?}");
    }
}

pub(crate) fn as_game(game: GameKind) -> impl Fn(&str) -> Vec<Finding> {
    move |sentence| findings(sentence, Options::default().game(game))
}

pub(crate) fn has_code(codes: &'static [&str]) -> impl Fn(&Finding) -> bool {
    move |finding| codes.iter().any(|code| finding.code().ends_with(code))
}
