//! A report as a page.

use std::io::{self, Write};

use maud::{Markup, html};

use super::chart;
use super::columns::Column;
use super::content::Report;
use crate::diagnostic::{count, visible};
use crate::league::Card;
use crate::render::page::Page;
use crate::render::scorecard::frame_boxes;

/// The columns that come first, and stay beside the name on a phone. The rows are sorted by the first of them.
const FIRST_COLUMNS: [&str; 3] = ["average", "handicap", "games"];

pub(crate) fn write_html(out: &mut impl Write, report: &Report<'_>) -> io::Result<()> {
    let page = Page {
        title: report.title,
        subtitle: count(report.games(), "game"),
        cautions: report.omission_note().into_iter().collect(),
        style: include_str!("report.css"),
        body: html! { (standings(report)) (footnotes(report)) (chart::section(report)) (scorecards(report)) },
    };
    page.write(out)
}

fn standings(report: &Report<'_>) -> Markup {
    let position = |column: &Column| FIRST_COLUMNS.iter().position(|&key| key == column.key);
    let class = |column| position(column).map_or(Some("more"), |position| (position == 0).then_some("lead"));
    let mut columns = report.columns();
    columns.sort_by_key(|column| position(column).unwrap_or(usize::MAX));
    html! {
        table.standings aria-label="Standings" {
            thead { tr {
                th scope="col" { (visible(&report.name_heading())) }
                @for column in &columns { th scope="col" class=[class(column)] { (column.heading) } }
            } }
            tbody {
                @for (place, row) in (1..).zip(report.rows) {
                    tr {
                        th scope="row" { span.placed { span.place { (place) } (visible(&row.name)) } }
                        @for column in &columns {
                            td class=[class(column)] data-heading=(column.heading) { (column.shown(row)) }
                        }
                    }
                }
            }
        }
    }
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

fn scorecards(report: &Report<'_>) -> Markup {
    let rows: Vec<_> = report.rows.iter().filter(|row| row.cards().next().is_some()).collect();
    html! {
        @if !rows.is_empty() {
            section.scorecards {
                h2 { "Scorecards" }
                @for row in rows {
                    @let kept = row.cards().count() as u64;
                    h3 {
                        (visible(&row.name))
                        @if kept < row.marked_games { small { " the latest " (kept) " games" } }
                    }
                    div.cards { @for card in row.cards() { (scorecard(card)) } }
                }
            }
        }
    }
}

fn scorecard(card: &Card) -> Markup {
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
