//! A report as one page that needs no other file. maud escapes all text.

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart;
use super::content::Report;
use crate::diagnostic::{count, visible};
use crate::league::Card;
use crate::render::scorecard::frame_boxes;
use crate::render::workflow::OLD_COMMAND;

pub(crate) fn write_html(out: &mut impl Write, report: &Report<'_>) -> io::Result<()> {
    // A browser shows the entity as the bracket, and a workflow's runner sees no command in it.
    writeln!(out, "{}", page(report).into_string().replace(OLD_COMMAND, "##&#91;"))
}

fn page(report: &Report<'_>) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (report.title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    h1 { (report.title) }
                    p { (count(report.games(), "game")) ". " (report.notes().join(" ").replace('`', "")) }
                }
                (standings(report))
                (chart::section(report))
                (scorecards(report))
            }
        }
    }
}

fn standings(report: &Report<'_>) -> Markup {
    let mut columns = report.columns();
    // The figure that the rows are sorted by comes first, where a phone still shows it.
    columns.sort_by_key(|column| column.key != "average");
    html! {
        div.wide tabindex="0" role="region" aria-label="Standings" {
            table.standings {
                thead { tr {
                    th scope="col" { (report.name_heading()) }
                    @for column in &columns { th scope="col" { (column.heading) } }
                } }
                tbody {
                    @for (place, row) in (1..).zip(report.rows) {
                        tr {
                            th scope="row" { span.place { (place) } (visible(&row.name)) }
                            @for column in &columns { td { (column.shown(row)) } }
                        }
                    }
                }
            }
        }
        p.legend {
            "High is the best game, and Series the best three in a row on one night."
            @if report.games() > report.unverified() {
                " Strikes are of balls at a full rack, and Spares of second balls."
            }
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
                            @for mark in frame.marks { i.clear[matches!(mark, 'X' | '/')] { (mark) } }
                        }
                        span.total { @if let Some(total) = frame.total { (total) } }
                    }
                }
            }
        }
    }
}
