//! A table in a page of prose, where a line that only resembles one is more likely part of the text.

use super::shape::{LONGEST_SENTENCE, TableLine, WrittenLine, words};
use crate::letters::ast::Order;
use crate::letters::vocabulary::Measure;

/// A table's own title and remarks seldom have this many full sentences.
const FEWEST_SENTENCES: usize = 3;

pub(super) fn is_page(lines: &[WrittenLine<'_>]) -> bool {
    let is_sentence = |written: &&WrittenLine<'_>| {
        matches!(written.line, TableLine::Prose) && words(written.text).nth(LONGEST_SENTENCE).is_some()
    };
    lines.iter().filter(is_sentence).count() >= FEWEST_SENTENCES
}

/// Skips each block between the paragraphs that has no valid line of a table, such as a worked example. Its first line
/// stays `Misshapen`, so that the block gets one warning.
pub(super) fn skip_non_table_blocks(lines: &mut [WrittenLine<'_>]) {
    let is_text = |written: &WrittenLine<'_>| matches!(written.line, TableLine::Prose | TableLine::Empty);
    let blocks = lines.chunk_by_mut(|above, below| is_text(above) == is_text(below));
    let (tables, strays): (Vec<_>, Vec<_>) =
        blocks.filter(|block| !is_text(&block[0])).partition(|block| is_table(block));
    if tables.is_empty() {
        return;
    }
    for block in strays {
        block.iter_mut().for_each(|written| written.line = TableLine::Prose);
        block[0].line = TableLine::Misshapen;
    }
}

/// `n = 3` alone is not a table, but `3: N` and `N = 3 points` are.
fn is_table(block: &[WrittenLine<'_>]) -> bool {
    let is_plain = |written: &WrittenLine<'_>| {
        let TableLine::Groups(groups) = &written.line else { return false };
        let has_several_tiles = groups.iter().flat_map(|group| &group.tiles).nth(1).is_some();
        groups[0].order != Order::LettersFirst || has_several_tiles || Measure::named_by(written.text).is_some()
    };
    let sound = block
        .iter()
        .filter(|written| matches!(written.line, TableLine::Groups(_) | TableLine::Run(_) | TableLine::Counts(_)));
    sound.count() > 1 || block.iter().any(is_plain)
}
