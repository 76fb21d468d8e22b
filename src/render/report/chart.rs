//! The trend chart: each row's average so far.
//!
//! The lines are SVG stretched over the plot, and the labels are HTML, so that text keeps its size on a phone.

use maud::{Markup, html};

use super::content::Report;
use crate::diagnostic::visible;
use crate::league::Trend;

/// More lines than this are hard to distinguish. Each has a class in the style sheet.
const MOST_LINES: usize = 8;
const MOST_POINTS: usize = 240;
/// How many characters of nights' names fit under the plot on a phone.
const AXIS_ROOM: usize = 48;
/// The plot's width and height, in its own units.
const SIDE: f64 = 1000.0;

/// Round values that cover `low..=high` in about five steps.
fn ticks(low: usize, high: usize) -> Vec<usize> {
    let steps = (0..12).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    let step = steps.into_iter().find(|step| (high - low) / step < 6).unwrap_or(1);
    (low / step..=high.div_ceil(step).max(low / step + 1)).map(|index| index * step).collect()
}

/// The steps that are named under the plot, with their names.
fn axis(trend: &Trend, steps: usize) -> Vec<(usize, String)> {
    let Some(nights) = &trend.nights else {
        let games = ticks(1, steps).into_iter().filter(|game| (1..=steps).contains(game));
        return games.map(|game| (game, game.to_string())).collect();
    };
    let width = nights.iter().map(|night| night.chars().count() + 1).max().unwrap_or(1);
    let stride = steps.div_ceil((AXIS_ROOM / width).max(3));
    // Counted from the end, so that the latest night is named.
    let named = (1..).zip(nights).filter(|(step, _)| (steps - step).is_multiple_of(stride));
    named.map(|(step, night)| (step, visible(night).into_owned())).collect()
}

pub(super) fn section(report: &Report<'_>) -> Markup {
    let rows = &report.rows[..report.rows.len().min(MOST_LINES)];
    let trend = Trend::of(rows);
    let points = || trend.lines.iter().flatten().copied();
    let all = || points().map(|(_, average)| average);
    let steps = points().map(|(step, _)| step).max().unwrap_or(1);
    let levels = ticks(all().fold(f64::MAX, f64::min) as usize, all().fold(0.0, f64::max).ceil() as usize);
    let bottom = levels[0] as f64;
    let top = levels[levels.len() - 1] as f64;
    let x = |step: usize| if steps == 1 { SIDE / 2.0 } else { (step - 1) as f64 / (steps - 1) as f64 * SIDE };
    let y = |average: f64| (top - average) / (top - bottom) * SIDE;
    let percent = |side: &str, at: f64| format!("{side}:{:.1}%", at / SIDE * 100.0);
    let path = |line: &[(usize, f64)]| {
        let kept = line.iter().step_by(steps.div_ceil(MOST_POINTS)).chain(line.last());
        let mut points: Vec<_> = kept.map(|&(step, average)| format!("{:.0},{:.0}", x(step), y(average))).collect();
        points.dedup();
        points.join(" ")
    };
    html! {
        section.trend {
            h2 {
                "Average so far, " @if trend.nights.is_some() { "night by night" } @else { "game by game" }
                @if report.rows.len() > MOST_LINES { small { " the best " (MOST_LINES) } }
            }
            div.plot role="img" aria-label="A line for each average, which ends at the figure in the standings" {
                @for &level in &levels { span.level style=(percent("top", y(level as f64))) { span { (level) } } }
                @for (step, name) in axis(&trend, steps) { span.step style=(percent("left", x(step))) { (name) } }
                svg viewBox={ "0 0 " (SIDE) " " (SIDE) } preserveAspectRatio="none" {
                    @for (index, line) in trend.lines.iter().enumerate() { polyline class={ "line" (index) } points=(path(line)) {} }
                }
                @for (index, line) in trend.lines.iter().enumerate() {
                    @if let Some(&(step, average)) = line.last() {
                        span class={ "end line" (index) } style={ (percent("left", x(step))) ";" (percent("top", y(average))) } {}
                    }
                }
            }
            ul.key {
                @for (index, row) in rows.iter().enumerate() {
                    li { svg viewBox="0 0 28 8" { polyline class={ "line" (index) } points="0,4 28,4" {} } (visible(&row.name)) }
                }
            }
        }
    }
}
