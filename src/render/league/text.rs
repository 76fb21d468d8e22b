//! A standings sheet as aligned columns.

use std::io::{self, Write};
use std::iter::once;

use super::content::WallSheet;
use super::highs::{High, highs};
use super::tables::{self, WallFigure, WallRow, WallSection};
use crate::diagnostic::visible;
use crate::render::aligned;

pub(crate) fn write_text(out: &mut impl Write, wall: &WallSheet<'_>) -> io::Result<()> {
    writeln!(out, "{}\n{}", visible(wall.title), visible(&wall.subtitle()))?;
    if let Some(standings) = tables::standings(wall) {
        write_section(out, &standings, "")?;
    }
    if let Some(matches) = tables::matches(wall) {
        write_section(out, &matches, "; * took points")?;
    }
    if let Some((heading, lanes)) = tables::next_lanes(wall) {
        writeln!(out, "\n{}", visible(&heading))?;
        aligned::write_rows(out, 2, lanes.into_iter().map(|(lanes, teams)| vec![format!("  {lanes}"), teams]))?;
    }
    write_highs(out, &highs(wall, 1))?;
    if let Some(bowlers) = tables::bowlers(wall) {
        write_section(out, &bowlers, "")?;
    }
    writeln!(out)?;
    wall.notes().into_iter().chain(wall.cautions()).try_for_each(|note| writeln!(out, "{note}"))
}

/// A section's tables share their columns, and an empty line separates their groups.
fn write_section(out: &mut impl Write, section: &WallSection<'_>, legend: &str) -> io::Result<()> {
    let remark = section.remark.as_ref().map(|remark| format!(" ({remark}{legend})")).unwrap_or_default();
    writeln!(out, "\n{}{remark}", section.heading)?;
    let mut lines = Vec::new();
    for table in &section.tables {
        let digits = table.groups.iter().map(Vec::len).sum::<usize>().to_string().len();
        lines.push(once(table.name.to_owned()).chain(table.headings.iter().cloned()).collect());
        for group in &table.groups {
            lines.extend(group.iter().map(|row| cells(row, digits)));
            lines.push(Vec::new());
        }
    }
    lines.pop();
    aligned::write_rows(out, 1, lines.into_iter())
}

fn cells(row: &WallRow<'_>, digits: usize) -> Vec<String> {
    let place = row.place.map(|place| format!("{place:>digits$}")).unwrap_or_else(|| " ".to_owned());
    let starred = |figure: &WallFigure| format!("{}{}", if figure.took_points { "*" } else { "" }, figure.text);
    once(format!("{place} {}", row.name)).chain(row.figures.iter().map(starred)).collect()
}

fn write_highs(out: &mut impl Write, highs: &[High<'_>]) -> io::Result<()> {
    if highs.is_empty() {
        return Ok(());
    }
    writeln!(out, "\nSeason highs")?;
    let bowlers = highs.iter().flat_map(|high| {
        let heading =
            |division: Option<&str>| division.map_or(high.heading.to_owned(), |own| format!("{}, {own}", high.heading));
        high.bowlers.iter().map(move |(division, holders)| (heading(*division), high.sign, holders))
    });
    let teams = highs.iter().map(|high| (format!("Team {}", high.heading.to_lowercase()), high.sign, &high.teams));
    let rows = bowlers.chain(teams).flat_map(|(heading, sign, holders)| {
        holders.iter().map(move |&(name, pins)| vec![format!("  {heading}"), name.to_owned(), format!("{sign}{pins}")])
    });
    aligned::write_rows(out, 2, rows)
}
