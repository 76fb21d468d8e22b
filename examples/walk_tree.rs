//! Walks the syntax tree of a game, and points at each split with a label of its own.
//!
//! `cargo run --example walk_tree -- 'Ana: X S7/ 9- X -8 S81 -6 X X X81'`

use kata::Options;
use kata::parse::{self, Node, Symbol};
use miette::{LabeledSpan, Severity, miette};

const GAME: &str = "Ana: X S7/ 9- X -8 (8)1 -6 X X X81";

fn print_tree(node: &Node<'_>, depth: usize) {
    println!("{}{} {:?}", "  ".repeat(depth), node.kind(), node.text());
    for child in node.children() {
        print_tree(child, depth + 1);
    }
}

fn split(node: &Node<'_>) -> Option<LabeledSpan> {
    let Symbol::Split(pins) = node.symbol()? else { return None };
    Some(LabeledSpan::at(node.span(), format!("a split, with {} pins standing", 10 - pins)))
}

fn main() -> miette::Result<()> {
    let text = std::env::args().nth(1).unwrap_or_else(|| GAME.to_owned());
    let tree = parse::bowling(&text, &Options::default());
    print_tree(tree.root(), 0);

    // A broken game has a tree too. Only now do its mistakes stop the program.
    let game = tree.evaluate().into_value()?;
    let splits: Vec<_> = tree.root().walk().filter_map(split).collect();
    let report = miette!(severity = Severity::Advice, labels = splits, "the game scores {}", game.score());
    println!("{:?}", report.with_source_code(text.clone()));
    Ok(())
}
