//! A layout as it is written.

use encoding_rs::Encoding;

use super::role::{Key, Named, Role};
use crate::sheet::cell::is_same;
use crate::sheet::entry::GameKind;
use crate::sheet::formats::Format;
use crate::syntax::Span;

/// A parsed layout: its rules and its tables.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layout {
    pub(crate) rules: Vec<Rule>,
    pub(crate) tables: Vec<LayoutTable>,
}

/// Quoted text. Its span is ignored in comparisons.
#[derive(Clone, Debug, Default)]
pub(crate) struct QuotedText {
    pub(crate) value: String,
    pub(crate) span: Span,
}

/// A statement that is not part of any table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rule {
    Game(GameKind),
    Separator(Format),
    Encoding(&'static Encoding),
    List(List, Vec<QuotedText>),
    Row(Vec<QuotedText>, RowRole),
    /// What the lines outside any table hold, on these worksheets or else on all.
    Lines(Vec<QuotedText>, LineKind),
    /// A line that is only a name gives that name to the unnamed lines below it.
    NamedLines,
}

/// The rules that are a list of texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum List {
    SkipSheet,
    /// Worksheets that are read though they are hidden.
    ReadSheet,
    /// Titles whose rows are skipped, down to the next empty row.
    SkipUnder,
    /// Keys of a document.
    SkipKey,
    Absent,
}

/// What a `row … is …` rule says that a row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowRole {
    Total,
    Handicap,
    Points,
    Bowler,
    Skipped,
}

/// What each line holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    /// A whole game, hand or word, or part of a letter table.
    Entries(GameKind),
    /// An entry, or else some games' scores followed by this [`Tail`].
    Scores(Tail),
    Balls,
    /// A letter table, and what it converts to.
    Conversions,
}

/// What follows the games on a line of typed scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tail {
    Nothing,
    Total,
    Average,
    TotalAndAverage,
    HandicapAndTotal,
}

/// A `table` statement, with the lines that describe its columns.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LayoutTable {
    /// The worksheets that it applies to. Empty means all.
    pub(crate) sheets: Vec<QuotedText>,
    /// Where its rows are in a document.
    pub(crate) path: Option<QuotedText>,
    /// Extra headers that identify it, in addition to those that name its columns.
    pub(crate) with: Vec<QuotedText>,
    pub(crate) is_without_header: bool,
    pub(crate) columns: Vec<ColumnStatement>,
    /// The keys that apply to all its columns.
    pub(crate) keys: Vec<(Key, KeySource)>,
}

/// `"G1".."G3" is score, week from title`
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ColumnStatement {
    pub(crate) ranges: Vec<Range>,
    pub(crate) role: Role,
    pub(crate) keys: Vec<(Key, KeySource)>,
}

/// One column, or a run of columns.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Range {
    One(ColumnName),
    /// With no end, it runs to the last column.
    Between(ColumnName, Option<ColumnName>),
}

/// A column, named by its header or by its letters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ColumnName {
    Header(QuotedText),
    /// The column's index, from 0.
    Letters(usize),
}

/// Where a key gets its value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum KeySource {
    Header,
    Title,
    Sheet,
    File,
    Given(String),
}

impl QuotedText {
    pub(crate) fn new(value: &str) -> Self {
        Self { value: value.to_owned(), span: Span::default() }
    }

    pub(crate) fn matches(&self, text: &str) -> bool {
        is_same(&self.value, text)
    }
}

impl PartialEq for QuotedText {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

/// Whether a worksheet is among `sheets`. An empty list stands for all.
fn is_among(sheets: &[QuotedText], sheet: Option<&str>) -> bool {
    sheets.is_empty() || sheet.is_some_and(|name| sheets.iter().any(|own| own.matches(name)))
}

impl Layout {
    /// Whether it has a table or a `lines` rule. If it has neither, the rest of the layout is proposed.
    pub(crate) fn is_complete(&self) -> bool {
        !self.tables.is_empty() || self.rules.iter().any(|rule| matches!(rule, Rule::Lines(..)))
    }

    pub(crate) fn game(&self) -> Option<GameKind> {
        self.rules.iter().rev().find_map(|rule| if let Rule::Game(game) = rule { Some(*game) } else { None })
    }

    pub(crate) fn separator(&self) -> Option<Format> {
        self.rules.iter().rev().find_map(|rule| if let Rule::Separator(format) = rule { Some(*format) } else { None })
    }

    pub(crate) fn encoding(&self) -> Option<&'static Encoding> {
        self.rules
            .iter()
            .rev()
            .find_map(|rule| if let Rule::Encoding(encoding) = rule { Some(*encoding) } else { None })
    }

    pub(crate) fn lists(&self, wanted: List, text: &str) -> bool {
        let has = |texts: &[QuotedText]| texts.iter().any(|own| own.matches(text));
        self.rules.iter().any(|rule| matches!(rule, Rule::List(list, texts) if *list == wanted && has(texts)))
    }

    /// What the rows with this label are said to be.
    pub(crate) fn row(&self, label: &str) -> Option<RowRole> {
        self.rules.iter().rev().find_map(|rule| match rule {
            Rule::Row(labels, role) if labels.iter().any(|own| own.matches(label)) => Some(*role),
            _ => None,
        })
    }

    /// What the lines outside tables hold on a worksheet. A rule that names it takes priority over a rule for all.
    pub(crate) fn lines(&self, sheet: Option<&str>) -> Option<LineKind> {
        let rules = self.rules.iter().filter_map(|rule| match rule {
            Rule::Lines(sheets, lines) if is_among(sheets, sheet) => Some((!sheets.is_empty(), *lines)),
            _ => None,
        });
        rules.max_by_key(|&(is_named, _)| is_named).map(|(_, lines)| lines)
    }

    /// Adds a text to a list, which is started if there is none.
    pub(crate) fn add_to(&mut self, wanted: List, text: &str) {
        let is_listed = self.lists(wanted, text);
        match self.rules.iter_mut().find(|rule| matches!(rule, Rule::List(list, _) if *list == wanted)) {
            _ if is_listed => {}
            Some(Rule::List(_, texts)) => texts.push(QuotedText::new(text)),
            _ => self.rules.push(Rule::List(wanted, vec![QuotedText::new(text)])),
        }
    }
}

impl LayoutTable {
    pub(crate) fn is_in(&self, sheet: Option<&str>) -> bool {
        is_among(&self.sheets, sheet)
    }

    /// Every header that it quotes.
    pub(crate) fn headers(&self) -> impl Iterator<Item = &QuotedText> {
        let ends = self.columns.iter().flat_map(|columns| &columns.ranges).flat_map(|range| match range {
            Range::One(column) => [Some(column), None],
            Range::Between(first, last) => [Some(first), last.as_ref()],
        });
        let named =
            ends.filter_map(|column| if let Some(ColumnName::Header(text)) = column { Some(text) } else { None });
        named.chain(&self.with)
    }

    pub(crate) fn takes(&self, key: Key, source: &KeySource) -> bool {
        self.keys.iter().any(|(own, from)| *own == key && from == source)
    }
}

impl Tail {
    /// How many numbers it has.
    pub(crate) fn length(self) -> usize {
        match self {
            Self::Nothing => 0,
            Self::Total | Self::Average => 1,
            Self::TotalAndAverage | Self::HandicapAndTotal => 2,
        }
    }
}

impl LineKind {
    pub(crate) fn game(self) -> GameKind {
        match self {
            Self::Entries(game) => game,
            Self::Scores(_) | Self::Balls => GameKind::Bowling,
            Self::Conversions => GameKind::Table,
        }
    }
}

impl Named for List {
    const NAMES: &[(&str, Self)] = &[
        ("skip sheet", Self::SkipSheet),
        ("skip under", Self::SkipUnder),
        ("skip key", Self::SkipKey),
        ("read sheet", Self::ReadSheet),
        ("absent", Self::Absent),
    ];
}

impl Named for RowRole {
    const NAMES: &[(&str, Self)] = &[
        ("total", Self::Total),
        ("handicap", Self::Handicap),
        ("points", Self::Points),
        ("bowler", Self::Bowler),
        ("skipped", Self::Skipped),
    ];
}

impl Named for KeySource {
    const NAMES: &[(&str, Self)] =
        &[("header", Self::Header), ("title", Self::Title), ("sheet", Self::Sheet), ("file", Self::File)];
}

impl Named for LineKind {
    /// A longer phrase comes before any shorter one that it starts with, since the first match is used.
    const NAMES: &[(&str, Self)] = &[
        ("marks", Self::Entries(GameKind::Bowling)),
        ("cards", Self::Entries(GameKind::Poker)),
        ("words", Self::Entries(GameKind::Words)),
        ("tiles", Self::Entries(GameKind::Table)),
        ("scores then total then average", Self::Scores(Tail::TotalAndAverage)),
        ("scores then handicap then total", Self::Scores(Tail::HandicapAndTotal)),
        ("scores then total", Self::Scores(Tail::Total)),
        ("scores then average", Self::Scores(Tail::Average)),
        ("scores", Self::Scores(Tail::Nothing)),
        ("balls", Self::Balls),
        ("conversions", Self::Conversions),
    ];
}
