//! What must be true of every script. These tests are here because they compare syntax trees.

#[path = "../../../tests/it/support/sentences.rs"]
mod sentences;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rexpect::reader::Regex;

use super::{WIDTH, lay_out, parse};
use crate::syntax::Slice;

const SCRIPTS: usize = 400;
const SPRINKLES: [&str; 9] = [" # a \" {\n", "\n# b\n", "\n\n# c \n\n\n#d\n\n", "#\n", "\n", "\n\n\n", "  ", ";", ","];

/// Random sentences of the grammar, with comments and other gaps put in wherever they still parse.
fn scripts() -> impl Iterator<Item = String> {
    let mut runner = TestRunner::deterministic();
    let sprinkles = prop::collection::vec((any::<Index>(), select(&SPRINKLES[..])), 0..30);
    sentences::sentences("script").take(sentences::samples(SCRIPTS)).map(move |mut script| {
        for (place, sprinkle) in sprinkles.new_tree(&mut runner).unwrap().current() {
            let edges = script.match_indices(|c| " \n.,()[]{}-".contains(c)).flat_map(|(at, _)| [at, at + 1]);
            let at = *place.get(&edges.chain([0, script.len()]).collect::<Vec<_>>());
            let sprinkled = [&script[..at], sprinkle, &script[at..]].concat();
            if parse::script(Slice::new(&sprinkled)).errors.is_empty() {
                script = sprinkled;
            }
        }
        script
    })
}

#[test]
fn formatting_keeps_the_tree_and_every_comment_and_is_idempotent() {
    let places = Regex::new("(start|end|offset): [0-9]+").unwrap();
    let read = |text: &str, width| {
        let script = parse::script(Slice::new(text));
        assert_eq!(script.errors, [], "in\n{text}");
        let tree = places.replace_all(&format!("{:?}", script.statements), "").into_owned();
        let comments: Vec<_> = script.comments.iter().map(|span| text[span.range()].trim_end().to_owned()).collect();
        (tree, comments, lay_out(text, &script, width))
    };
    let mut comments_seen = 0;
    // A narrow page forces every possible line break.
    for (script, width) in scripts().zip([WIDTH, 30, 1].into_iter().cycle()) {
        let (tree, comments, once) = read(&script, width);
        let (tree_after, comments_after, twice) = read(&once, width);
        assert!(tree == tree_after, "another tree:\n{script}\n-----\n{once}");
        assert_eq!(comments, comments_after, "\n{script}\n-----\n{once}");
        assert!(once == twice, "not idempotent:\n{once}\n-----\n{twice}");
        comments_seen += comments.len();
    }
    assert!(comments_seen > sentences::samples(SCRIPTS), "only {comments_seen} comments");
}
