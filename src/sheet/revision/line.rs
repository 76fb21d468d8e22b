//! One line of a layout, as advice or a menu gives it, and what it means in plain words.

use crate::diagnostic::quote;
use crate::sheet::entry::GameKind;
use crate::sheet::layout::{
    ColumnName, ColumnStatement, Key, KeySource, List, Named, Range, Role, RowRole, Rule, parse,
};
use crate::sheet::read::ColumnUse;

/// A parsed line: a rule, or the role of one column.
pub(crate) enum LayoutLine {
    Rule(RuleLine),
    /// A column's header (`Ok`) or its index (`Err`), and its role.
    Role(Result<String, usize>, RoleLine),
}

/// A rule that can describe itself in words.
pub(crate) struct RuleLine(pub(super) Rule);

/// A column statement that can describe itself in words.
pub(crate) struct RoleLine(pub(super) ColumnStatement);

impl LayoutLine {
    pub(crate) fn read(line: &str) -> Option<Self> {
        let (mut layout, errors) = parse(&format!("table\n{line}"));
        if let Some(rule) = layout.rules.pop() {
            return Some(Self::Rule(RuleLine(rule)));
        }
        let columns = layout.tables.pop()?.columns.pop().filter(|_| errors.is_empty())?;
        let column = match columns.ranges.first()? {
            Range::One(ColumnName::Header(header)) => Ok(header.value.clone()),
            Range::One(ColumnName::Letters(index)) => Err(*index),
            Range::Between(..) => return None,
        };
        Some(Self::Role(column, RoleLine(columns)))
    }

    /// What a menu calls a role, given as a layout writes it.
    pub(crate) fn role_label(role: &str) -> String {
        match Self::read(&format!("A is {role}")) {
            Some(Self::Role(_, line)) => line.label(),
            _ => role.to_owned(),
        }
    }
}

impl RuleLine {
    /// What adding it does.
    pub(crate) fn label(&self) -> String {
        let (action, texts) = match &self.0 {
            Rule::List(List::SkipSheet | List::SkipKey, texts) | Rule::Row(texts, RowRole::Skipped) => {
                ("Leave out", texts)
            }
            Rule::List(List::SkipUnder, texts) => ("Leave out the rows under", texts),
            Rule::List(List::ReadSheet, texts) => ("Read", texts),
            Rule::List(List::Absent, texts) => ("Count as absent:", texts),
            Rule::Row(texts, RowRole::Bowler) => ("Read as a bowler:", texts),
            Rule::Row(texts, RowRole::Total) => ("Read as a total:", texts),
            other => return other.to_string(),
        };
        let text = texts.first().map(|text| text.value.as_str()).filter(|text| !text.is_empty());
        format!("{action} {}", text.map_or("rows with no name".to_owned(), quote))
    }
}

impl RoleLine {
    /// The text after `is`. Game numbers are left out, because scores are read as successive games anyway.
    pub(crate) fn text(&self) -> String {
        let keys = self.0.keys.iter().filter(|(key, _)| *key != Key::Game).cloned().collect();
        let line = ColumnStatement { ranges: Vec::new(), role: self.0.role, keys }.to_string();
        line.trim_start_matches(" is ").to_owned()
    }

    pub(crate) fn is_skipped(&self) -> bool {
        self.0.role == Role::Skipped
    }

    pub(crate) fn label(&self) -> String {
        let source = |wanted| self.0.keys.iter().find(|(key, _)| *key == wanted).map(|(_, source)| source);
        let number = |key| if let Some(KeySource::Given(number)) = source(key) { Some(number) } else { None };
        match (self.0.role, number(Key::Frame), number(Key::Ball)) {
            (Role::RunningTotal, Some(frame), _) => format!("Total after frame {frame}"),
            (_, Some(frame), Some(ball)) => format!("Frame {frame}, ball {ball}"),
            (_, Some(frame), None) => format!("Frame {frame}"),
            (_, None, Some(ball)) => format!("Ball {ball}"),
            (Role::Score, ..) if source(Key::Bowler).is_some() => "This bowler's score".to_owned(),
            (Role::Score, ..) if source(Key::Week).is_some() => "This week's score".to_owned(),
            (Role::Skipped, ..) => "Not read".to_owned(),
            (Role::Key(Key::Bowler), ..) => "Name".to_owned(),
            (Role::Entry(GameKind::Poker), ..) => "Hand".to_owned(),
            (Role::HandicapTotal, ..) => "Total with handicap".to_owned(),
            (role, ..) => role.name()[..1].to_uppercase() + &role.name()[1..].replace('-', " "),
        }
    }
}

/// A column's role as a layout writes it, with only the keys that the menu shows.
pub(crate) fn role_text(own: Option<&ColumnUse>) -> String {
    let Some(own) = own else { return Role::Skipped.name().to_owned() };
    let key = |(key, value): &(Key, compact_str::CompactString)| match key {
        Key::Frame | Key::Ball => Some((*key, KeySource::Given(value.to_string()))),
        Key::Bowler if own.role == Role::Score => Some((*key, KeySource::Header)),
        _ => None,
    };
    RoleLine(ColumnStatement { ranges: Vec::new(), role: own.role, keys: own.keys.iter().filter_map(key).collect() })
        .text()
}
