//! Random bowling games, and a simple independent scorer.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::sentences::samples;

/// At most this many cases, the same in every run.
pub(crate) fn seeded(most: usize) -> ProptestConfig {
    ProptestConfig {
        cases: samples(most) as u32,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

/// A game as pins for each ball, and as marks for each frame.
pub(crate) fn game() -> impl Strategy<Value = (Vec<u32>, Vec<String>)> {
    vec(0..14u32, 21).prop_map(|throws| {
        let (mut throws, mut balls, mut frames) = (throws.into_iter(), Vec::new(), Vec::new());
        for frame in 1..=10 {
            let (mut marks, mut standing, mut is_first) = (String::new(), 10, true);
            while marks.len() < 2 + usize::from(frame == 10 && marks.contains(['X', '/']))
                && (frame == 10 || marks != "X")
            {
                let pins = throws.next().unwrap().min(standing);
                let clear = if is_first { 'X' } else { '/' };
                marks.push(if pins == standing { clear } else { b"-123456789"[pins as usize].into() });
                balls.push(pins);
                (standing, is_first) = if pins == standing { (10, true) } else { (standing - pins, false) };
            }
            frames.push(marks);
        }
        (balls, frames)
    })
}

pub(crate) fn running_totals(balls: &[u32]) -> Vec<u32> {
    let (mut at, mut total) = (0, 0);
    let frame = |_| {
        let is_strike = balls[at] == 10;
        let counted = if is_strike || balls[at] + balls[at + 1] == 10 { 3 } else { 2 };
        total += balls[at..at + counted].iter().sum::<u32>();
        at += if is_strike { 1 } else { 2 };
        total
    };
    (0..10).map(frame).collect()
}

pub(crate) fn joined(numbers: &[u32], separator: &str) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(separator)
}
