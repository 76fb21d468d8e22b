//! The trend chart: each row's average so far, game by game.
//!
//! The lines are SVG stretched over the plot, and the labels are HTML, so that text keeps its size on a phone.

use maud::{Markup, html};

use super::content::Report;
use crate::diagnostic::visible;

/// More lines than this cannot be told apart. Each has a class in the style sheet.
const MOST_LINES: usize = 8;
const MOST_POINTS: usize = 240;
/// The plot's width and height, in its own units.
const SIDE: f64 = 1000.0;

fn running_averages(scores: &[u64]) -> Vec<f64> {
    let sums = scores.iter().scan(0.0, |sum, &score| {
        *sum += score as f64;
        Some(*sum)
    });
    sums.enumerate().map(|(index, sum)| sum / (index + 1) as f64).collect()
}

/// Round values that cover `low..=high` in about five steps.
fn ticks(low: usize, high: usize) -> Vec<usize> {
    let steps = (0..12).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    let step = steps.into_iter().find(|step| (high - low) / step < 6).unwrap_or(1);
    (low / step..=high.div_ceil(step).max(low / step + 1)).map(|index| index * step).collect()
}

pub(super) fn section(report: &Report<'_>) -> Markup {
    let lines: Vec<_> =
        report.rows.iter().take(MOST_LINES).map(|row| (&row.name, running_averages(row.scores()))).collect();
    let all = || lines.iter().flat_map(|(_, averages)| averages.iter().copied());
    let games = lines.iter().map(|(_, averages)| averages.len()).max().unwrap_or(1);
    let levels = ticks(all().fold(f64::MAX, f64::min) as usize, all().fold(0.0, f64::max).ceil() as usize);
    let bottom = levels[0] as f64;
    let top = levels[levels.len() - 1] as f64;
    let x = |game: usize| if games == 1 { SIDE / 2.0 } else { (game - 1) as f64 / (games - 1) as f64 * SIDE };
    let y = |average: f64| (top - average) / (top - bottom) * SIDE;
    let percent = |side: &str, at: f64| format!("{side}:{:.1}%", at / SIDE * 100.0);
    let path = |averages: &[f64]| {
        let is_kept =
            |&(game, _): &(usize, &f64)| game == averages.len() || (game - 1) % games.div_ceil(MOST_POINTS) == 0;
        let points: Vec<_> = (1..)
            .zip(averages)
            .filter(is_kept)
            .map(|(game, &average)| format!("{:.0},{:.0}", x(game), y(average)))
            .collect();
        points.join(" ")
    };
    html! {
        section.trend {
            h2 { "Average so far, game by game" @if report.rows.len() > MOST_LINES { small { " the best " (MOST_LINES) } } }
            div.plot role="img" aria-label="A line for each average, which ends at the figure in the standings" {
                @for &level in &levels { span.level style=(percent("top", y(level as f64))) { span { (level) } } }
                @for game in ticks(1, games).into_iter().filter(|game| (1..=games).contains(game)) {
                    span.game style=(percent("left", x(game))) { (game) }
                }
                svg viewBox={ "0 0 " (SIDE) " " (SIDE) } preserveAspectRatio="none" {
                    @for (index, (_, averages)) in lines.iter().enumerate() { polyline class={ "line" (index) } points=(path(averages)) {} }
                }
                @for (index, (_, averages)) in lines.iter().enumerate() {
                    @let last = averages.last().copied().unwrap_or_default();
                    span class={ "end line" (index) } style={ (percent("left", x(averages.len()))) ";" (percent("top", y(last))) } {}
                }
            }
            ul.key {
                @for (index, (name, _)) in lines.iter().enumerate() {
                    li { svg viewBox="0 0 28 8" { polyline class={ "line" (index) } points="0,4 28,4" {} } (visible(name)) }
                }
            }
        }
    }
}
