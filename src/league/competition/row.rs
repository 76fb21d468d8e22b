//! The records that a league reads, and the figures that it looks for beside their games.

use std::ops::Deref;
use std::rc::Rc;

use crate::diagnostic::{Finding, Problem};
use crate::league::place::{EntryPlace, Sheet};
use crate::league::season::NO_NAME;
use crate::sheet::{self, Absence, Fact, Heading, Holds, Key, KnownWord, Record, Role, Side};
use crate::syntax::{Slice, Span};

/// Findings, each with the row that its span is in.
pub(super) type Remarks = Vec<(RowId, Problem)>;

/// A row's index in its league.
pub(super) type RowId = usize;

/// A row or, where nights go across the page, one night of it.
#[derive(Debug)]
pub(crate) struct LeagueRow {
    record: Box<sheet::Row>,
    /// The findings that every command reports for this row.
    pub(super) findings: Vec<Finding>,
}

/// Returns the rows of games, lists and summaries, and the titles that say `forfeit`. Also returns the other findings,
/// each with the number of rows before it.
pub(super) fn gather(records: Vec<Record>) -> (Vec<LeagueRow>, Vec<(usize, Finding)>) {
    let (mut rows, mut findings_without_row) = (Vec::new(), Vec::new());
    for record in records {
        match record {
            Record::Row(mut record) => {
                let mut problems = Vec::new();
                if let Holds::Games(games) = &mut record.holds {
                    games.slots.retain(|slot| !slot.judged.is_illegal_as_claimed);
                    problems.extend(games.slots.iter_mut().map(|slot| std::mem::take(&mut slot.judged.problems)));
                }
                problems.push(std::mem::take(&mut record.problems));
                let findings: Vec<_> = problems.into_iter().flat_map(|own| record.locate_all(own)).collect();
                let row = LeagueRow { record, findings };
                match &row.holds {
                    Holds::Listed(_) | Holds::NoGames(_) | Holds::Summary(..) => rows.push(row),
                    Holds::Games(games) if !games.slots.is_empty() => rows.push(row),
                    _ if row.forfeit_in_title().is_some() => rows.push(row),
                    _ => findings_without_row.extend(row.findings.into_iter().map(|finding| (rows.len(), finding))),
                }
            }
            Record::Finding(finding) | Record::Unreadable(finding) => findings_without_row.push((rows.len(), finding)),
            Record::Section(_) | Record::Table(_) => {}
        }
    }
    (rows, findings_without_row)
}

impl Deref for LeagueRow {
    type Target = sheet::Row;

    fn deref(&self) -> &sheet::Row {
        &self.record
    }
}

impl LeagueRow {
    pub(super) fn place(&self) -> EntryPlace {
        let sheet = Sheet { file: self.file.to_string(), worksheet: self.unit.worksheet.as_deref().map(str::to_owned) };
        EntryPlace { sheet: Rc::new(sheet), line: self.unit.line }
    }

    pub(super) fn week(&self) -> Option<&str> {
        self.context.as_ref()?.week.as_deref()
    }

    pub(super) fn side(&self) -> Option<&Side> {
        Some(&self.context.as_ref()?.side)
    }

    /// The name in a row of games, without any `(absent)`. `None` for `Vacant` or `BYE`.
    pub(super) fn bowler(&self) -> Option<&str> {
        let written = match &self.holds {
            Holds::Games(games) => games.name.as_deref().unwrap_or(NO_NAME),
            Holds::NoGames(name) => name.as_deref()?,
            _ => return None,
        };
        let name = Absence::of_name(written).map_or(written, |(_, name)| name);
        Some(name).filter(|name| !name.is_empty() && !super::teams::is_bye(name))
    }

    /// The team of a title such as `Owls, lane 1, forfeit`.
    pub(super) fn forfeit_in_title(&self) -> Option<&str> {
        let is_title = matches!(self.holds, Holds::Title | Holds::Skipped(_) | Holds::Uncovered(_));
        is_title.then(|| Heading::read(self.unit.text().text).forfeit)?
    }

    /// The lane of that team, unless the title has other teams too.
    pub(super) fn side_in_title(&self) -> Side {
        let heading = Heading::read(self.unit.text().text);
        let lane = heading.lane.filter(|_| heading.others == 1);
        Side { lane, is_own_lane: lane.is_some(), ..Side::default() }
    }

    /// Whether it marks its team's whole match as forfeited, and not only some games.
    pub(super) fn says_forfeit(&self) -> bool {
        let is_mark = |text: &str| matches!(Absence::of_name(text), Some((Absence::Forfeit, _)));
        let name = self.games().and_then(|games| games.name.as_deref());
        let team = self.side().and_then(|side| side.team.as_deref());
        let status = self.written(Role::Status).map(|cell| cell.text);
        let slots = || self.games().into_iter().flat_map(|games| &games.slots);
        // With one row for each game, a mark applies only to that row's game.
        let is_whole = self.games().is_none_or(|games| games.is_series) || slots().all(|slot| slot.game.is_none());
        let is_in_all = slots().next().is_some() && slots().all(|slot| slot.play().absence() == Some(Absence::Forfeit));
        (is_whole && is_in_all)
            || [name, team, status].into_iter().flatten().any(is_mark)
            || self.forfeit_in_title().is_some()
    }

    fn is_one_of_several_nights(&self) -> bool {
        self.is_bound(Key::Week) || self.is_bound(Key::Date)
    }

    pub(super) fn written(&self, role: Role) -> Option<Slice<'_>> {
        self.cell(self.column(role)?)
    }

    /// The name, or else all of the row.
    pub(super) fn name_span(&self) -> Span {
        let mut roles = [Role::Key(Key::Bowler), Role::FirstName, Role::LastName].into_iter();
        roles.find_map(|role| self.written(role)).map_or(self.span(), Slice::span)
    }

    pub(super) fn says_substitute(&self) -> bool {
        self.written(Role::Status).is_some_and(|status| KnownWord::Substitute.has(status.text.trim_end_matches('.')))
    }

    pub(super) fn is_checked(&self) -> bool {
        self.written(Role::Status).is_some_and(|status| KnownWord::Checked.has(status.text))
    }

    pub(super) fn fact(&self, fact: Fact) -> Option<Slice<'_>> {
        self.written(Role::Fact(fact))
    }

    /// The night's average. A single average beside several nights is the season's, so it is ignored.
    pub(super) fn average(&self) -> Option<Slice<'_>> {
        self.written(Role::Average).filter(|_| !self.is_one_of_several_nights())
    }

    /// The night's handicap. A single handicap beside several nights is the season's, so it is ignored.
    pub(super) fn handicap(&self) -> Option<Slice<'_>> {
        let column = self.handicap_column().filter(|_| self.games().is_some())?;
        self.cell(column).filter(|_| !self.is_one_of_several_nights() || self.is_own(column))
    }

    pub(super) fn has_series_handicap(&self) -> bool {
        self.column(Role::SeriesHandicap).is_some()
    }

    pub(super) fn points(&self) -> Option<Slice<'_>> {
        self.written(Role::Points).filter(|_| !self.is_one_of_several_nights())
    }
}
