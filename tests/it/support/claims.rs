//! What must hold for any input at all. The property tests and the fuzz targets share it.

use std::io;

use kata::parse::{self, Node};
use kata::{Finding, GameKind, Host, Interpreter, Item, Language, Options, Reader, Rules};
use miette::{GraphicalReportHandler, GraphicalTheme};

/// Every position of a finding lies within `text`. With its feature `checks`, the library also asserts that each span is on
/// character boundaries.
pub(crate) fn assert_inside(findings: &[Finding], text: &str) {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lengths: Vec<_> = text.split('\n').map(|line| line.chars().count() as u64).collect();
    for finding in findings {
        for label in finding.labels().iter().chain(finding.fix()) {
            assert!(label.start() <= label.end(), "{finding:?}");
            for (line, column) in [label.start(), label.end()] {
                let length = lengths.get(line as usize - 1).unwrap_or_else(|| panic!("no line {line}: {finding:?}"));
                assert!((1..=length + 1).contains(&column), "{finding:?}");
            }
        }
    }
}

/// A finding renders in full, briefly, and with nothing that could steer a terminal.
pub(crate) fn assert_renders(finding: &Finding) {
    let mut text = String::new();
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor());
    handler.render_report(&mut text, finding).expect("the finding renders");
    assert!(!text.contains("Failed to read contents"), "{text}");
    assert!(!text.contains(|c: char| (c.is_control() && c != '\n' && c != '\t') || c == '\u{202e}'), "{text:?}");
    assert!(!finding.code().is_empty() && text.len() < 40_000, "{text}");
}

/// The children of each node lie inside it, in order, and hold all its text but for spaces.
#[track_caller]
pub(crate) fn assert_nests_and_covers(root: &Node<'_>, text: &str) {
    assert_eq!(root.span(), 0..text.len(), "{text}");
    for node in root.walk() {
        assert_eq!(&text[node.span()], node.text());
        let mut end = node.span().start;
        let mut uncovered = String::new();
        for child in node.children() {
            assert!(end <= child.span().start && child.span().end <= node.span().end, "{text}\n{root}");
            uncovered += &text[end..child.span().start];
            end = child.span().end;
        }
        uncovered += &text[end..node.span().end];
        assert!(node.children().is_empty() || uncovered.replace('\u{feff}', "").trim().is_empty(), "{text}\n{root}");
    }
}

/// Options that vary with the input, so that each is tried.
pub(crate) fn options(seed: usize) -> Options {
    let options = Options::default().rules(rules(seed)).partial(seed % 5 == 1).odds(seed % 13 == 1);
    if seed % 3 == 2 { options.omaha(true) } else { options.holdem(seed % 3 == 1) }
}

fn rules(seed: usize) -> Rules {
    let others = [Rules::CurrentFrame, Rules::NoTap, Rules::Candlepin, Rules::Duckpin, Rules::FivePin];
    others.get(seed % 11).copied().unwrap_or_default()
}

pub(crate) fn bowling(text: &str) {
    assert_nests_and_covers(parse::bowling(text, &options(text.len())).root(), text);
    let perfect = if rules(text.len()) == Rules::FivePin { 450 } else { 300 };
    let outcome = kata::bowling(text, &options(text.len()));
    assert_inside(outcome.findings(), text);
    match outcome.value() {
        Some(game) => assert!(game.score() <= game.best_possible() && game.best_possible() <= perfect),
        None => assert!(!outcome.findings().is_empty(), "refused in silence"),
    }
}

pub(crate) fn poker(text: &str) {
    assert_nests_and_covers(parse::hand(text, &options(text.len())).root(), text);
    let outcome = kata::poker(text, &options(text.len()));
    assert_inside(outcome.findings(), text);
    assert!(outcome.value().is_some() || !outcome.findings().is_empty(), "refused in silence");
}

pub(crate) fn table(text: &str) {
    assert_nests_and_covers(parse::table(text, &Options::default()).root(), text);
    let outcome = kata::table(text, &Options::default());
    if !text.contains('\0') {
        assert_inside(outcome.findings(), text);
    }
    if let Some(table) = outcome.value() {
        assert_eq!(kata::table(&table.to_string(), &Options::default()).value(), Some(table), "it reads back");
    }
}

pub(crate) fn word(text: &str) {
    thread_local! {
        static TABLES: [kata::Table; 4] = ["ca", "tr", "el", "hu"].map(|code| Language::from_code(code).expect("built in").table());
    }
    let outcome = TABLES.with(|tables| kata::word(text, &tables[text.len() % 4]));
    assert_inside(outcome.findings(), text);
    assert!(outcome.value().is_some() || !outcome.findings().is_empty(), "refused in silence");
}

/// Keeps findings, and stops a script that runs long.
#[derive(Default)]
struct Patient {
    findings: Vec<Finding>,
    polls: usize,
}

impl Host for Patient {
    fn print(&mut self, _: &str) -> io::Result<()> {
        Ok(())
    }

    fn report(&mut self, finding: Finding) {
        self.findings.push(finding);
    }

    fn interrupted(&mut self) -> bool {
        self.polls += 1;
        self.polls > 16
    }
}

pub(crate) fn script(text: &str) -> Vec<Finding> {
    assert_nests_and_covers(&parse::script(text, &Options::default()), text);
    let (mut interpreter, mut host) = (Interpreter::new(Options::default()), Patient::default());
    let _ = interpreter.run("a.kata", text, &mut host);
    assert_inside(&host.findings, text);
    interpreter.needs_more(text);
    let _ = interpreter.eval(text, &mut host);
    host.findings
}

pub(crate) fn sheet_options(bytes: &[u8]) -> Options {
    match bytes.len() % 7 {
        0 => options(bytes.len()).game(GameKind::Bowling),
        1 => options(bytes.len()).game(GameKind::Poker),
        2 if bytes.len().is_multiple_of(4) => Options::default().language(Language::from_code("es").expect("built in")),
        _ => options(bytes.len()),
    }
}

pub(crate) fn sheet(bytes: &[u8]) -> Vec<Finding> {
    let findings: Vec<_> = Reader::new("sheet", bytes, sheet_options(bytes))
        .filter_map(|item| if let Item::Finding(finding) = item { Some(finding) } else { None })
        .collect();
    // With NUL bytes the text may be read as UTF-16, and have other positions.
    if let Some(text) = std::str::from_utf8(bytes).ok().filter(|text| !text.contains('\0')) {
        assert_inside(&findings, text);
    }
    findings
}

pub(crate) fn render(bytes: &[u8]) {
    let of_script = Interpreter::new(Options::default()).check("a.kata", &String::from_utf8_lossy(bytes));
    sheet(bytes).iter().take(8).chain(of_script.iter().take(8)).for_each(assert_renders);
}
