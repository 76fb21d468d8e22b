//! Gathers the nodes of each notation, and of the notations nested inside it.

use super::node::{NewNode, NodeValue};
use crate::letters;
use crate::script::ScriptTree;
use crate::sheet::{EntryTree, GameKind, LineTree, Options, SheetLine};
use crate::syntax::{Kind, Slice, Span};

pub(super) fn plain(nodes: Vec<(Kind, Span)>) -> Vec<NewNode> {
    nodes.into_iter().map(|(kind, span)| (kind, span, NodeValue::None)).collect()
}

/// What a line holds, without the node of the line itself.
pub(super) fn of_line(line: &LineTree<'_>) -> Vec<NewNode> {
    let mut parts = plain(line.nodes());
    match &line.body {
        EntryTree::Bowling(rolls) => {
            let part = |(kind, span, symbol): (_, _, Option<_>)| {
                (kind, span, symbol.map_or(NodeValue::None, NodeValue::Symbol))
            };
            parts.extend(rolls.nodes().into_iter().map(part));
        }
        EntryTree::Poker(entry) => {
            let part =
                |(kind, span, card): (_, _, Option<_>)| (kind, span, card.map_or(NodeValue::None, NodeValue::Card));
            parts.extend(entry.nodes().into_iter().map(part));
        }
    }
    parts
}

/// Each line of `text`.
pub(super) fn of_sheet(text: Slice<'_>, game: GameKind, options: &Options) -> Vec<NewNode> {
    let lines = text.text.split('\n').map(|line| text.part(line).trim()).filter(|line| !line.is_empty());
    let parts = |line| match SheetLine::parse(line, game, options) {
        SheetLine::Entry(tree) => [plain(vec![(Kind::Line, line.span())]), of_line(&tree)].concat(),
        SheetLine::Other(nodes) => plain(nodes),
    };
    lines.flat_map(parts).collect()
}

/// Text that was given as one entry: the kind of its own node, and the nodes inside.
pub(super) fn of_entry(
    text: Slice<'_>,
    line: &LineTree<'_>,
    game: GameKind,
    options: &Options,
) -> (Kind, Vec<NewNode>) {
    if line.has_several_lines(options) {
        (Kind::Sheet, of_sheet(text, game, options))
    } else {
        (Kind::Line, of_line(line))
    }
}

pub(super) fn of_script(text: Slice<'_>, options: &Options) -> Vec<NewNode> {
    let ScriptTree { nodes, literals } = ScriptTree::parse(text);
    let mut parts = plain(nodes);
    for (game, text) in literals {
        let (kind, inside) = match game {
            GameKind::Table => (Kind::Table, plain(letters::parse(text.text).nodes(text))),
            _ => of_entry(text, &LineTree::parse(text, game, options), game, options),
        };
        parts.push((kind, text.trim().span(), NodeValue::None));
        parts.extend(inside);
    }
    parts
}
