//! Whether `DG` is one tile or a run of two. That is decided once, for the whole table.

use std::borrow::Cow;
use std::collections::HashSet;

use super::ast::{Tile, TileForm, TileGroup};
use super::tile::{has_joiner, is_blank, is_in_capitals, is_long, is_one_letter, letters_of};

/// Splits each group's string into its letters, if the table is written in runs.
pub(super) fn split(groups: Vec<&mut TileGroup<'_>>) {
    if !are_runs(&groups) {
        return;
    }
    for group in groups {
        if let Some(run) = string(group).filter(|string| may_be_run(string)) {
            group.tiles = letters(run);
        }
    }
}

/// A table that separates its letters anywhere has no runs. Any other table is written in runs, unless it shows a tile
/// of several letters and has no string that is too long to be a tile.
fn are_runs(groups: &[&mut TileGroup<'_>]) -> bool {
    if groups.iter().any(|group| group.tiles.len() > 1) {
        return false;
    }
    let strings = || groups.iter().filter_map(|group| string(group));
    let lone_letters: HashSet<_> =
        groups.iter().filter_map(|group| group.only_tile()).map(|tile| &*tile.text).collect();
    // If `O`, `U`, `G` and `H` are tiles too, the key `OUGH` can only be a tile.
    let is_spelled_by_tiles = |key: &Tile<'_>| letters_of(&key.text).all(|letter| lone_letters.contains(letter));
    let is_plainly_run = |string: &Tile<'_>| {
        let is_too_long = may_be_run(string) && is_long(&string.text) && is_in_capitals(&string.text);
        is_too_long && !is_spelled_by_tiles(string)
    };
    strings().any(is_plainly_run) || strings().all(|string| string.form == TileForm::Loose && may_be_run(string))
}

/// A group's only tile, unless that is one letter or the blank.
fn string<'g, 'a>(group: &'g TileGroup<'a>) -> Option<&'g Tile<'a>> {
    group.only_tile().filter(|tile| !is_one_letter(&tile.text) && !is_blank(&tile.text))
}

fn may_be_run(string: &Tile<'_>) -> bool {
    match string.form {
        TileForm::Loose => !has_joiner(&string.text),
        // `(2, "")` is a group with no letters, but an empty key is a mistake.
        TileForm::Key => !has_joiner(&string.text) && !string.text.is_empty(),
        TileForm::Element | TileForm::Single => false,
    }
}

fn letters<'a>(run: &Tile<'a>) -> Vec<Tile<'a>> {
    let tile = |written, text| Tile { written, text, count: run.count, form: TileForm::Single };
    match run.text {
        Cow::Borrowed(text) => letters_of(text).map(|letter| tile(letter, Cow::Borrowed(letter))).collect(),
        // In a string with escapes, a letter has no span of its own.
        Cow::Owned(ref text) => letters_of(text).map(|letter| tile(run.written, letter.to_owned().into())).collect(),
    }
}

#[cfg(test)]
mod tests {
    use crate::letters::parse;

    fn tiles(text: &str) -> String {
        let mut document = parse::table(text);
        super::split(document.groups.iter_mut().collect());
        document.tiles().map(|tile| &*tile.text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn strings_after_their_points_are_runs_unless_the_table_parts_its_letters() {
        assert_eq!(tiles("0: blank\n1: AE\n2: dg\n5: [K]"), "blank A E d g K");
        assert_eq!(tiles("[(1, 'AE'), (2, '')]"), "A E");
        assert_eq!(tiles("1: C, H, L\n5: CH\n8: LL"), "C H L CH LL");
        assert_eq!(tiles("5: CH\n8: [LL]"), "CH LL");
        assert_eq!(tiles("8: NY\n10: L·L"), "NY L·L");
    }

    #[test]
    fn keys_are_tiles_unless_one_is_plainly_a_run() {
        assert_eq!(tiles("A 1\nCH 5\nLL 8"), "A CH LL");
        assert_eq!(tiles("AEIO 1\nLN 2\n[CH] 5"), "A E I O L N CH");
        assert_eq!(tiles(r#"{"AEI\u004F": 1, "DG": 2}"#), "A E I O D G");
        assert_eq!(tiles(r#"{"ough": 9, "ch": 5}"#), "ough ch");
        assert_eq!(tiles("{O: 1, U: 1, G: 2, H: 4, OUGH: 9}"), "O U G H OUGH");
    }
}
