//! A report as a page.

use std::io::{self, Write};

use maud::{Markup, html};

use super::chart;
use super::columns::ReportColumn;
use super::content::Report;
use crate::diagnostic::{count, visible};
use crate::league::{MarkedGame, Standing};
use crate::render::page::{HtmlPage, PageWriter, SLOT};
use crate::render::scorecard::frame_boxes;

/// The columns that come first, and stay beside the name on a phone. The rows are sorted by the first of them.
const FIRST_COLUMNS: [&str; 3] = ["average", "handicap", "games"];

pub(crate) fn write_html(out: &mut impl Write, report: &Report<'_>) -> io::Result<()> {
    let page = HtmlPage {
        title: report.title,
        subtitle: count(report.games(), "game"),
        cautions: report.omission_note().into_iter().collect(),
        style: include_str!("report.css"),
    };
    page.write(out, |parts| {
        add_standings(parts, report)?;
        parts.add(footnotes(report))?;
        parts.add(chart::section(report))?;
        add_scorecards(parts, report)
    })
}

fn add_standings(parts: &mut PageWriter<'_>, report: &Report<'_>) -> io::Result<()> {
    let position = |column: &ReportColumn| FIRST_COLUMNS.iter().position(|&key| key == column.key);
    let class = |column| position(column).map_or(Some("more"), |position| (position == 0).then_some("lead"));
    let mut columns = report.columns();
    columns.sort_by_key(|column| position(column).unwrap_or(usize::MAX));
    let table = html! {
        table.standings aria-label="Standings" {
            thead { tr {
                th scope="col" { (visible(&report.name_heading())) }
                @for column in &columns { th scope="col" class=[class(column)] { (column.heading) } }
            } }
            tbody { (SLOT) }
        }
    };
    let line = |(place, row): (usize, &Standing)| {
        html! {
            tr {
                th scope="row" { span.placed { span.place { (place) } (visible(&row.name)) } }
                @for column in &columns {
                    td class=[class(column)] data-heading=(column.heading) { (column.shown(row)) }
                }
            }
        }
    };
    parts.add_in(table, |parts| (1..).zip(report.rows).map(line).try_for_each(|line| parts.add(line)))
}

fn footnotes(report: &Report<'_>) -> Markup {
    html! {
        p.notes {
            "High is the best game, and Series the best three in a row on one night."
            @if report.games() > report.unverified() {
                " Strikes are of balls at a full rack, and Spares of second balls."
            }
            @for note in report.notes() { " " (note) }
        }
    }
}

fn add_scorecards(parts: &mut PageWriter<'_>, report: &Report<'_>) -> io::Result<()> {
    let mut rows = report.rows.iter().filter(|row| row.cards().next().is_some()).peekable();
    if rows.peek().is_none() {
        return Ok(());
    }
    let section = html! { section.scorecards { h2 { "Scorecards" } (SLOT) } };
    parts.add_in(section, |parts| rows.try_for_each(|row| parts.add(scorecards(row))))
}

fn scorecards(row: &Standing) -> Markup {
    let kept = row.cards().count() as u64;
    html! {
        h3 {
            (visible(&row.name))
            @if kept < row.marked_games { small { " the latest " (kept) " games" } }
        }
        div.cards { @for card in row.cards() { (scorecard(card)) } }
    }
}

fn scorecard(card: &MarkedGame) -> Markup {
    html! {
        figure {
            figcaption {
                span {
                    "Game " (card.number)
                    @for detail in card.bowler.iter().chain(&card.date) { " · " (visible(detail)) }
                }
                b { (card.game.score()) }
            }
            ol.frames {
                @for frame in frame_boxes(&card.game) {
                    li {
                        span.balls {
                            @for mark in frame.marks { i.clear[mark == "X" || mark == "/"] { (mark) } }
                        }
                        span.total { @if let Some(total) = frame.total { (total) } }
                    }
                }
            }
        }
    }
}
