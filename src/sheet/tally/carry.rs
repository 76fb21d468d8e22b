//! What a row takes from the rows above it: a name or a team that it repeats, and the date and week in force.

use std::ops::Range;
use std::sync::Arc;

use compact_str::CompactString;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::side::Titles;
use crate::sheet::cell;
use crate::sheet::entry::{Context, Fields, Side};
use crate::sheet::judge::{Naming, naming};
use crate::sheet::layout::{Layout, Night, Role, meaning, words};
use crate::sheet::unit::Unit;
use crate::syntax::tokens::is_space;

#[derive(Default)]
pub(super) struct Carry {
    /// The parts of the name above.
    name: [CompactString; 2],
    context: Arc<Context>,
    pub(super) titles: Titles,
    place: Place,
}

/// The columns of a table, and the last block whose titles it has taken.
struct Place {
    columns: Range<usize>,
    block: u64,
}

impl Default for Place {
    fn default() -> Self {
        Self { columns: 0..usize::MAX, block: 0 }
    }
}

/// What one of several tables that stand side by side carries by itself.
pub(super) struct Own {
    side: Side,
    place: Place,
}

impl Own {
    pub(super) fn new(columns: Range<usize>) -> Self {
        Self { side: Side::default(), place: Place { columns, block: 0 } }
    }
}

impl Carry {
    pub(super) fn in_worksheet(worksheet: Option<Arc<str>>) -> Self {
        Self { context: Arc::new(Context { worksheet, ..Context::default() }), ..Self::default() }
    }

    pub(super) fn context(&self) -> Option<Arc<Context>> {
        Some(&self.context).filter(|context| ***context != Context::default()).cloned()
    }

    pub(super) fn swap(&mut self, own: &mut Own) {
        std::mem::swap(&mut self.place, &mut own.place);
        std::mem::swap(&mut Arc::make_mut(&mut self.context).side, &mut own.side);
    }

    /// At the first row of a block, takes in what its titles say.
    pub(super) fn enter_block(&mut self, layout: Option<&Layout>) {
        self.titles.end();
        if self.place.block != self.titles.block {
            self.place.block = self.titles.block;
            self.set_side(self.titles.side(&self.place.columns, &self.context.side, layout));
        }
    }

    fn set_side(&mut self, side: Side) {
        if side != self.context.side {
            Arc::make_mut(&mut self.context).side = side;
        }
    }

    /// Takes in a row's name, date, week and side.
    pub(super) fn add_row(&mut self, row: &Unit, layout: &Layout) {
        self.enter_block(Some(layout));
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
        if layout.team.or(layout.league.lane).or(layout.league.opponent).is_some() {
            self.set_side(self.context.side.below(row, layout));
        }
    }

    /// Takes in the side of a row that sums a team up, if it names the team.
    pub(super) fn add_named_team(&mut self, row: &Unit, layout: &Layout) {
        if layout.team.is_some_and(|column| naming(row.cell(column).text) != Naming::Points) {
            self.set_side(self.context.side.below(row, layout));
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
        let carried = [(layout.date, &context.date), (layout.week, &context.week), (layout.team, &context.side.team)];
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
    if name.is_ascii() || is_nfc(&name) { name } else { name.nfc().collect() }
}
