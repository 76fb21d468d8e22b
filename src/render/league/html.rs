//! The standings sheet as a page, to print and put on the wall.

use std::io::{self, Write};

use maud::{Markup, html};

use super::content::WallSheet;
use super::highs::{High, highs};
use super::tables::{self, WallRow, WallSection, WallTable};
use crate::diagnostic::visible;
use crate::render::page::HtmlPage;

/// How many bowlers are named under each high.
const PLACES: usize = 3;

pub(crate) fn write_html(out: &mut impl Write, wall: &WallSheet<'_>) -> io::Result<()> {
    let matches = tables::matches(wall);
    let body = html! {
        div.teams {
            @if let Some(standings) = tables::standings(wall) { section.standings { (section(&standings)) } }
            @if let Some(matches) = &matches { section.matches { (section(matches)) } }
        }
        @if let Some((heading, lanes)) = tables::next_lanes(wall) {
            section.next {
                h2 { (visible(&heading)) }
                ul { @for (lanes, teams) in lanes { li { b { (lanes) } " " (visible(&teams)) } } }
            }
        }
        (season_highs(&highs(wall, PLACES)))
        @if let Some(bowlers) = tables::bowlers(wall) { section.bowlers { (section(&bowlers)) } }
        p.notes {
            @if matches.is_some() { "In a match, pins in bold took points. " }
            (wall.notes().join(" "))
        }
    };
    let style = include_str!("wall.css");
    HtmlPage { title: wall.title, subtitle: wall.subtitle(), cautions: wall.cautions(), style }
        .write(out, |parts| parts.add(body))
}

fn section(section: &WallSection<'_>) -> Markup {
    html! {
        h2 { (section.heading) @if let Some(remark) = &section.remark { " " small { (remark) } } }
        div.tables { @for each in &section.tables { (table(each)) } }
    }
}

fn table(table: &WallTable<'_>) -> Markup {
    html! {
        table {
            thead { tr {
                th scope="col" { (visible(table.name)) }
                @for heading in &table.headings { th scope="col" { (heading) } }
            } }
            @for group in &table.groups { tbody { @for each in group { (row(each, table.lead)) } } }
        }
    }
}

fn row(row: &WallRow<'_>, lead: usize) -> Markup {
    html! {
        tr {
            th scope="row" {
                @match row.place {
                    Some(place) => span.placed { span.place { (place) } (visible(row.name)) },
                    None => (visible(row.name)),
                }
            }
            @for (column, figure) in row.figures.iter().enumerate() {
                td class=[(column == lead).then_some("lead")] {
                    @if figure.took_points { b { (figure.text) } } @else { (figure.text) }
                }
            }
        }
    }
}

fn season_highs(highs: &[High<'_>]) -> Markup {
    html! {
        @if !highs.is_empty() {
            section.highs {
                h2 { "Season highs" }
                div.tables {
                    @for high in highs {
                        table {
                            thead { tr { th scope="col" colspan="2" { (high.heading) } } }
                            tbody {
                                @for (division, holders) in &high.bowlers {
                                    @for (name, pins) in holders {
                                        tr {
                                            th scope="row" { (visible(name)) @if let Some(own) = division { " " small { (visible(own)) } } }
                                            td { (high.sign) (pins) }
                                        }
                                    }
                                }
                                @for (name, pins) in &high.teams {
                                    tr.team { th scope="row" { (visible(name)) " " small { "team" } } td { (pins) } }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
