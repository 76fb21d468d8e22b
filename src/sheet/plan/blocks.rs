//! Tables side by side, each with its own column of names.

use crate::sheet::layout::{Block, Role, header_word};

/// No page is wider, and each block costs a pass over the row.
const MOST_BLOCKS: usize = 32;

/// The columns of each block under these headers. Empty unless there are several.
pub(super) fn cut(headers: &[String]) -> Vec<Block> {
    let names: Vec<_> =
        (0..headers.len()).filter(|&column| header_word(&headers[column]) == Some(Role::Name)).collect();
    let [first, second, ..] = names[..] else { return Vec::new() };
    if names.len() > MOST_BLOCKS {
        return Vec::new();
    }
    // A block may start before its names, with a lane or a team.
    let is_repeated =
        |back: &usize| !headers[first - back].is_empty() && headers[first - back] == headers[second - back];
    let lead = (1..=first.min(second - first - 1)).take_while(is_repeated).count();
    let starts: Vec<_> = names.iter().map(|name| name - lead).chain([usize::MAX]).collect();
    starts.windows(2).map(|pair| Block { shared: starts[0], own: pair[0]..pair[1].max(pair[0]) }).collect()
}
