//! A layout as text, which parses back to the same layout.

use std::fmt::{self, Display, Formatter, Write};

use super::ast::{ColumnName, ColumnStatement, KeySource, Layout, LayoutTable, QuotedText, Range, Rule};
use super::role::{Key, Named};
use crate::sheet::formats::column_letters;

impl Display for Layout {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.rules.iter().try_for_each(|rule| writeln!(f, "{rule}"))?;
        for (index, table) in self.tables.iter().enumerate() {
            write!(f, "{}{table}", if index + self.rules.len() > 0 { "\n" } else { "" })?;
        }
        Ok(())
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(game) => write!(f, "game {game}"),
            Self::Separator(format) => match format.separator() {
                Some(separator) => write!(f, "separator {}", QuotedText::new(&separator)),
                None => f.write_str("separator aligned"),
            },
            Self::Encoding(encoding) => write!(f, "encoding {}", QuotedText::new(encoding.name())),
            Self::List(list, texts) => write!(f, "{} {}", list.name(), listed(texts)),
            Self::Row(labels, role) => write!(f, "row {} is {}", listed(labels), role.name()),
            Self::Lines(sheets, lines) => write!(f, "lines{} hold {}", after(" in sheet", sheets), lines.name()),
            Self::NamedLines => f.write_str("lines take bowler from title"),
        }
    }
}

/// Its first line, and then a line for each of its `columns` and each of its `keys`.
impl Display for LayoutTable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [sheets, path] = [after(" in sheet", &self.sheets), after(" of", self.path.as_slice())];
        let without = if self.is_without_header { " without header" } else { "" };
        writeln!(f, "table{sheets}{path}{without}{}", after(" with", &self.with))?;
        self.columns.iter().try_for_each(|columns| writeln!(f, "  {columns}"))?;
        self.keys.iter().try_for_each(|key| writeln!(f, "  {}", binding(key)))
    }
}

impl Display for ColumnStatement {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {}", listed(&self.ranges), self.role.name())?;
        self.keys.iter().try_for_each(|key| write!(f, ", {}", binding(key)))
    }
}

impl Display for Range {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(column) => column.fmt(f),
            Self::Between(first, last) => write!(f, "{first}..{}", listed(last.as_slice())),
        }
    }
}

impl Display for ColumnName {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Header(text) => text.fmt(f),
            Self::Letters(index) => f.write_str(&column_letters(*index)),
        }
    }
}

impl Display for QuotedText {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for c in self.value.chars() {
            match c {
                '\t' => f.write_str("\\t")?,
                '\n' => f.write_str("\\n")?,
                '"' | '”' | '\\' => write!(f, "\\{c}")?,
                _ => f.write_char(c)?,
            }
        }
        f.write_char('"')
    }
}

fn binding((key, source): &(Key, KeySource)) -> String {
    match source {
        KeySource::Given(value) if !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit()) => {
            format!("{} {value}", key.name())
        }
        KeySource::Given(value) => format!("{} {}", key.name(), QuotedText::new(value)),
        source => format!("{} from {}", key.name(), source.name()),
    }
}

fn listed(items: &[impl Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

/// `words` followed by `texts`, or nothing if there are no `texts`.
fn after(words: &str, texts: &[QuotedText]) -> String {
    if texts.is_empty() { String::new() } else { format!("{words} {}", listed(texts)) }
}
