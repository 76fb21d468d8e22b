//! A report as one page that needs no other file. maud escapes all text.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Card, Report, chart};
use crate::bowling::FRAMES;
use crate::diagnostic::{count, visible};

pub(super) fn page(report: &Report<'_>) -> String {
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (report.args.title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    h1 { (report.args.title) }
                    p { (count(report.games(), "game")) ". " (report.notes().join(" ").replace('`', "")) }
                }
                (standings(report))
                (chart::section(report))
                (scorecards(report))
            }
        }
    };
    markup.into_string() + "\n"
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
                    @for (place, row) in (1..).zip(&report.rows) {
                        tr {
                            th scope="row" { span.place { (place) } (visible(&row.name)) }
                            @for column in &columns { td { (column.shown(row)) } }
                        }
                    }
                }
            }
        }
        p.legend {
            "High is the best game, and Series the best three in a row on one date."
            @if report.games() > report.unverified() {
                " Strikes are of balls at a full rack, and Spares of second balls."
            }
        }
    }
}

fn scorecards(report: &Report<'_>) -> Markup {
    let rows = report.rows.iter().filter_map(|row| Some((row, &report.histories.get(&row.name)?.cards)));
    let rows: Vec<_> = rows.filter(|(_, cards)| !cards.is_empty()).collect();
    html! {
        @if !rows.is_empty() {
            section.scorecards {
                h2 { "Scorecards" }
                @for (row, cards) in rows {
                    h3 {
                        (visible(&row.name))
                        @if (cards.len() as u64) < row.marked_games { small { " the latest " (cards.len()) " games" } }
                    }
                    div.cards { @for card in cards { (scorecard(card)) } }
                }
            }
        }
    }
}

fn scorecard(card: &Card) -> Markup {
    let (marks, totals) = (card.game.marks(), card.game.frames());
    html! {
        figure {
            figcaption { span { (visible(&card.caption)) } b { (card.game.score()) } }
            ol.frames {
                @for frame in 0..FRAMES {
                    @let balls = marks.get(frame).map_or(&[][..], Vec::as_slice);
                    li {
                        span.balls {
                            @if balls == ['X'] && frame + 1 < FRAMES { i {} }
                            @for ball in balls { i.clear[matches!(ball, 'X' | '/')] { (ball) } }
                        }
                        span.total { @if let Some(total) = totals.get(frame) { (total) } }
                    }
                }
            }
        }
    }
}
