//! What a row takes from the rows and titles above it: a name, a team, a lane, and the current date and week.

use std::sync::Arc;

use compact_str::CompactString;
use smallvec::SmallVec;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::cells::BlockCells;
use super::columns::{Block, Columns, Group};
use super::uses::{AroundHeader, fixed_value, title_values, value_in};
use crate::sheet::cell::{self, Heading};
use crate::sheet::entry::{Context, Fields, Side};
use crate::sheet::formats::{Shape, Unit};
use crate::sheet::layout::{Key, KeySource, LayoutTable, Role, RowRole};

/// The values that one block's rows inherit from above.
#[derive(Clone, Default)]
pub(super) struct Carry {
    /// The parts of the name above.
    name: SmallVec<[CompactString; 2]>,
    /// The name in the title above, for the lines that have none.
    pub(super) titled_name: Option<CompactString>,
    context: Arc<Context>,
    /// The keys that the table gives all its rows. They take priority over the rows' cells.
    fixed: Vec<(Key, CompactString)>,
    /// Whether the titles above its rows have been applied.
    pub(super) has_titles: bool,
}

/// How likely a title is to be the team's name, from least to most likely.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Certainty {
    /// `Captain: Ana`, or `Thursday trios, week 3`.
    Remark,
    Plain,
    /// With a lane, or after `Team:`.
    Explicit,
}

impl Carry {
    pub(super) fn in_worksheet(worksheet: Option<Arc<str>>) -> Self {
        Self { context: Arc::new(Context { worksheet, ..Context::default() }), ..Self::default() }
    }

    pub(super) fn context(&self) -> Option<Arc<Context>> {
        Some(&self.context).filter(|context| ***context != Context::default()).cloned()
    }

    fn change(&mut self, change: impl FnOnce(&mut Context)) {
        let mut context = Context::clone(&self.context);
        change(&mut context);
        if context != *self.context {
            self.context = Arc::new(context);
        }
    }

    /// A title such as `Week 2`, or a date, applies to all the rows below it.
    pub(super) fn add_night(&mut self, heading: Heading<'_>) {
        self.change(|context| {
            context.week = heading.week.map(|week| week.to_string().into()).or(context.week.take());
            context.date = heading.date.map(CompactString::new).or(context.date.take());
        });
    }

    /// A time of day alone leaves the date as it is.
    pub(super) fn add_stamp(&mut self, stamp: &str) {
        if cell::is_date(stamp) {
            self.change(|context| context.date = Some(stamp.into()));
        }
    }

    /// At the first row under some titles, applies the keys that they and the `table` give. `table` is `None` for
    /// lines.
    pub(super) fn enter(&mut self, around: AroundHeader<'_>, table: Option<(&LayoutTable, &Columns, &Block)>) {
        if std::mem::replace(&mut self.has_titles, true) {
            return;
        }
        let span = table.map_or(0..usize::MAX, |(.., block)| block.span.clone());
        let takes_team = table.is_none_or(|(table, ..)| table.takes(Key::Team, &KeySource::Title));
        let has_team_column = table.is_some_and(|(.., block)| block.column(Role::Key(Key::Team)).is_some());
        let above = &self.context.side;
        let mut side = if has_team_column { above.clone() } else { Side { lane: above.lane, ..Side::default() } };
        let first_column =
            table.and_then(|(_, columns, _)| columns.headers.iter().position(|header| !header.is_empty()));
        let first_column = first_column.filter(|&first| first > 2).unwrap_or(0);
        let mut surest = Certainty::Remark;
        for title in around.titles {
            let text_from = |first: usize| {
                let cells = title.filled().filter(|(at, _)| span.contains(at) && *at >= first);
                cells.map(|(_, cell)| cell.text).collect::<Vec<_>>().join("\t")
            };
            // A name to the left of the table, such as `BYE`, is ignored if there is a team's name above the table
            // itself.
            let text = match text_from(first_column) {
                _ if title.width() == 0 => title.text().text.to_owned(),
                own if Heading::read(&own).team.is_some() => own,
                _ => text_from(0),
            };
            let heading = Heading::read(&text);
            if heading.lane.is_some() {
                (side.lane, side.is_own_lane) = (heading.lane, true);
            }
            let sureness = match heading {
                _ if heading.lane.is_some() || heading.is_captioned => Certainty::Explicit,
                _ if text.contains(':') || heading.gives_key() => Certainty::Remark,
                _ => Certainty::Plain,
            };
            let is_header = |team: &&str| sureness < Certainty::Explicit && cell::header_word(team).is_some();
            if let Some(team) = heading.team.filter(|team| takes_team && sureness >= surest && !is_header(team)) {
                surest = sureness;
                (side.team, side.is_titled) = (Some(team.into()), true);
                side.opponent = heading.opponent.map(CompactString::new);
            }
        }
        let earlier = std::mem::take(&mut self.fixed);
        for (key, source) in table.iter().flat_map(|(table, ..)| &table.keys) {
            let over_names = || table.and_then(|(_, columns, block)| columns.headers.get(block.names().next()?));
            let value = match (key, source) {
                (Key::Team, KeySource::Title) => None,
                (Key::Team, KeySource::Header) if surest > Certainty::Remark => None,
                (_, KeySource::Header) => over_names().and_then(|header| value_in(*key, header)),
                (_, KeySource::Title) => {
                    let mut values = title_values(*key, around.titles).into_iter().filter(|(at, _)| *at < span.end);
                    let own = if span.end == usize::MAX { values.next() } else { values.next_back() };
                    own.map(|(_, value)| value).or_else(|| Some(earlier.iter().find(|own| own.0 == *key)?.1.clone()))
                }
                (_, source) => fixed_value(*key, source, around),
            };
            side.is_titled |= *key == Key::Team && *source == KeySource::Header;
            self.fixed.extend(value.map(|value| (*key, value)));
        }
        self.change(|context| context.side = side);
    }

    /// Stores a row's name, date, week and [`Side`] (its team, lane and opponent). An empty cell repeats the value
    /// above.
    pub(super) fn add_row(&mut self, cells: &BlockCells<'_>) {
        let BlockCells { unit, block, .. } = *cells;
        let has_no_name = block.names().all(|column| unit.cell(column).is_empty());
        // A document's record is complete, so it does not take its name from the record above.
        let repeats = has_no_name && unit.shape != Shape::Record && cells.columns.table.is_some();
        let repeats = repeats && cells.layout.row("") != Some(RowRole::Bowler);
        self.name.resize(block.names().count(), CompactString::default());
        for (part, column) in self.name.iter_mut().zip(block.names()).filter(|(_, at)| !repeats && !unit.repeats(*at)) {
            *part = unit.cell(column).text.into();
        }
        let is_carried =
            |role| matches!(role, Role::Key(Key::Team | Key::Date | Key::Week | Key::Lane) | Role::Opponent);
        if block.shared.iter().any(|&(role, _)| is_carried(role)) {
            self.change(|context| {
                if unit.shape == Shape::Record {
                    context.side = Side::default();
                }
                add_cells(context, unit, &block.shared);
            });
        }
    }

    /// Stores the team of a summary row that names one, because both teams' points may be listed under the second team.
    pub(super) fn add_named_team(&mut self, cells: &BlockCells<'_>) {
        let team = cells.block.column(Role::Key(Key::Team));
        if team.is_some_and(|column| cells.unit.cell(column).text != cells.label()) {
            self.change(|context| add_cells(context, cells.unit, &cells.block.shared));
        }
    }

    /// The game of the night, from 0, if the table gives its rows one.
    pub(super) fn game(&self) -> Option<usize> {
        let (_, number) = self.fixed.iter().find(|(key, _)| *key == Key::Game)?;
        super::games::game_index(number)
    }

    /// A name does not carry over into another table.
    pub(super) fn forget_name(&mut self) {
        self.titled_name = None;
        self.name.clear();
    }

    /// The bowler and the context of a group in the last row.
    pub(super) fn of_group(&self, unit: &Unit, group: Option<&Group>) -> (Option<CompactString>, Option<Arc<Context>>) {
        let mut parts = self.name.iter().filter(|part| !part.is_empty());
        let mut name = parts.next().map(|first| parts.fold(first.clone(), |name, part| name + " " + part.as_str()));
        name = name.or_else(|| self.titled_name.clone());
        let own = group.map_or(&[][..], |group| &group.own);
        let mut keys = self.fixed.iter().chain(group.into_iter().flat_map(|group| group.keys.iter())).peekable();
        if keys.peek().is_none() {
            return (name.map(composed), self.context());
        }
        let mut context = Context::clone(&self.context);
        add_cells(&mut context, unit, own);
        let names: Vec<_> = own.iter().filter(|(role, _)| role.is_name()).map(|&(_, at)| unit.cell(at).text).collect();
        name = Some(names.join(" ").into()).filter(|_| !names.is_empty()).or(name);
        for (key, value) in keys {
            match key {
                Key::Bowler => name = Some(value.clone()),
                _ => set(&mut context, *key, value),
            }
        }
        (name.map(composed), Some(Arc::new(context)))
    }

    /// The fields of the last row.
    pub(super) fn fields(&self, cells: &BlockCells<'_>) -> Option<Arc<Fields>> {
        let BlockCells { unit, columns, block, options, .. } = *cells;
        if options.without_fields {
            return None;
        }
        let context = &self.context;
        let carried = [(Key::Date, &context.date), (Key::Week, &context.week), (Key::Team, &context.side.team)];
        let is_elsewhere =
            |column| !block.span.contains(&column) && columns.blocks.iter().any(|own| own.span.contains(&column));
        let value = |&column: &usize| {
            let above =
                carried.iter().find(|(key, _)| unit.repeats(column) && block.column(Role::Key(*key)) == Some(column));
            above.map_or(unit.cell(column).text, |(_, above)| above.as_deref().unwrap_or_default()).into()
        };
        if options.is_for_script {
            let is_line = |column| columns.uses.iter().any(|own| own.column == column && own.role == Role::Line);
            let is_kept = |&column: &usize| !columns.headers[column].is_empty() && !is_line(column);
            let own = || (0..columns.headers.len()).filter(is_kept).filter(|&column| !is_elsewhere(column));
            let name_above = |column| {
                let is_name = unit.repeats(column) && block.column(Role::Key(Key::Bowler)) == Some(column);
                self.name.first().filter(|_| is_name).cloned()
            };
            let names = own().map(|column| columns.headers[column].clone()).collect();
            let values = own().map(|column| name_above(column).unwrap_or_else(|| value(&column))).collect();
            return Some(Arc::new(Fields { names, values }));
        }
        if columns.blocks.len() > 1 {
            let own = || columns.fields.iter().filter(|&&column| !is_elsewhere(column));
            let names = own().map(|&column| columns.headers[column].clone()).collect();
            return Some(Arc::new(Fields { names, values: own().map(value).collect() }));
        }
        let values = columns.fields.iter().take_while(|&&column| column < unit.width()).map(value).collect();
        (!columns.fields.is_empty()).then(|| Arc::new(Fields { names: columns.field_names.clone(), values }))
    }
}

/// Stores the keys that a row has in these columns. The team is first, because a new team resets the lane and opponent.
fn add_cells(context: &mut Context, unit: &Unit, columns: &[(Role, usize)]) {
    let written = |wanted| {
        let &(_, column) = columns.iter().find(|&&(role, column)| role == wanted && !unit.repeats(column))?;
        Some(unit.cell(column).text)
    };
    for key in [Key::Team, Key::Lane, Key::Date, Key::Week] {
        written(Role::Key(key)).into_iter().filter(|text| !text.is_empty()).for_each(|text| set(context, key, text));
    }
    if let Some(opponent) = written(Role::Opponent) {
        context.side.opponent = Some(opponent.into()).filter(|_| !opponent.is_empty());
    }
}

fn set(context: &mut Context, key: Key, value: &str) {
    let side = &mut context.side;
    match key {
        Key::Date => context.date = Some(value.into()),
        Key::Week => context.week = Some(value.into()),
        Key::Lane => {
            side.lane = value.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok());
            side.is_own_lane = true;
        }
        Key::Team if side.team.as_deref() != Some(value) => {
            let is_own_lane = side.is_own_lane && (side.team.is_none() || side.is_titled);
            *side = Side { team: Some(value.into()), is_own_lane, opponent: None, ..*side };
        }
        _ => {}
    }
}

/// Normalises a name to Unicode NFC, so that it is the same bowler however an accent was typed.
pub(crate) fn composed(name: CompactString) -> CompactString {
    if name.is_ascii() || is_nfc(&name) { name } else { name.nfc().collect() }
}
