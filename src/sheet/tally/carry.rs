//! What a row takes from the rows above it: a name or a team that it repeats, and the date and week in force.

use std::sync::Arc;

use compact_str::CompactString;
use unicode_normalization::UnicodeNormalization;

use crate::sheet::cell;
use crate::sheet::entry::{Context, Fields};
use crate::sheet::layout::{Layout, Night, Role, meaning, words};
use crate::sheet::unit::Unit;
use crate::syntax::tokens::is_space;

#[derive(Default)]
pub(super) struct Carry {
    /// The parts of the name above.
    name: [CompactString; 2],
    context: Arc<Context>,
}

impl Carry {
    pub(super) fn in_worksheet(worksheet: Option<Arc<str>>) -> Self {
        Self { context: Arc::new(Context { worksheet, ..Context::default() }), ..Self::default() }
    }

    pub(super) fn context(&self) -> Option<Arc<Context>> {
        Some(&self.context).filter(|context| ***context != Context::default()).cloned()
    }

    /// Takes in a row's name, date, week and team.
    pub(super) fn add_row(&mut self, row: &Unit, layout: &Layout) {
        for (part, &column) in self.name.iter_mut().zip(&layout.name).filter(|(_, column)| !row.repeats(**column)) {
            *part = row.cell(column).text.into();
        }
        let written =
            |column: Option<usize>| column.filter(|&column| !row.repeats(column)).map(|column| row.cell(column).text);
        // A date or a week is written once, and holds until the next.
        if let Some(date) = written(layout.date).filter(|date| !date.is_empty()) {
            self.set(|context| &mut context.date, date);
        }
        if let Some(week) = written(layout.week).filter(|week| !week.is_empty()) {
            self.set(|context| &mut context.week, week);
        }
        if let Some(team) = written(layout.team) {
            self.set(|context| &mut context.team, team);
        }
    }

    /// A title such as `Week 2`, or a date, holds for the rows below it.
    pub(super) fn add_title(&mut self, title: &str) {
        let words = words(title);
        if let Some(pair) =
            words.windows(2).find(|pair| meaning(&pair[0]).role == Role::Week && pair[1].parse::<u32>().is_ok())
        {
            self.set(|context| &mut context.week, &pair[1]);
        }
        let bare = title.trim_matches(|c| c == '#' || c == ':' || is_space(c));
        if let Some(date) = bare.split(is_space).chain([bare]).find(|text| cell::is_date(text)) {
            self.set(|context| &mut context.date, date);
        }
    }

    pub(super) fn add_night(&mut self, night: &Night) {
        match night {
            Night::Week(week) => self.set(|context| &mut context.week, week),
            Night::Date(date) => self.set(|context| &mut context.date, date),
        }
    }

    /// A time of day alone leaves the date as it is.
    pub(super) fn add_stamp(&mut self, stamp: &str) {
        if cell::is_date(stamp) {
            self.set(|context| &mut context.date, stamp);
        }
    }

    fn set(&mut self, part: fn(&mut Context) -> &mut Option<CompactString>, value: &str) {
        let mut context = Context::clone(&self.context);
        *part(&mut context) = Some(value.into()).filter(|_| !value.is_empty());
        if context != *self.context {
            self.context = Arc::new(context);
        }
    }

    /// The name of the last row.
    pub(super) fn name(&self, layout: &Layout) -> Option<CompactString> {
        let mut parts = self.name.iter().take(layout.name.len()).filter(|part| !part.is_empty());
        let first = parts.next()?.clone();
        Some(parts.fold(first, |name, part| name + " " + part.as_str()))
    }

    /// The fields of the last row.
    pub(super) fn fields(&self, row: &Unit, layout: &Layout) -> Option<Arc<Fields>> {
        let context = &self.context;
        let carried = [(layout.date, &context.date), (layout.week, &context.week), (layout.team, &context.team)];
        let value = |&column: &usize| match carried.iter().find(|(own, _)| *own == Some(column) && row.repeats(column))
        {
            Some((_, above)) => above.as_deref().unwrap_or_default().into(),
            None => row.cell(column).text.into(),
        };
        let values = layout.fields.iter().take_while(|&&column| column < row.width()).map(value).collect();
        (!layout.fields.is_empty()).then(|| Arc::new(Fields { names: layout.field_names.clone(), values }))
    }
}

/// One bowler stays one, however the accent was typed.
pub(crate) fn composed(name: CompactString) -> CompactString {
    if name.is_ascii() { name } else { name.nfc().collect() }
}
