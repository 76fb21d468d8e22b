//! Gathers the nodes of each notation, and of those that stand inside it.

use super::node::{Part, Value};
use crate::letters;
use crate::script::ScriptTree;
use crate::sheet::{Body, GameKind, LineTree, Options, SheetLine};
use crate::syntax::{Kind, Slice, Span};

pub(super) fn plain(nodes: Vec<(Kind, Span)>) -> Vec<Part> {
    nodes.into_iter().map(|(kind, span)| (kind, span, Value::None)).collect()
}

/// What a line holds, without the node of the line itself.
pub(super) fn of_line(line: &LineTree<'_>) -> Vec<Part> {
    let mut parts = plain(line.nodes());
    match &line.body {
        Body::Bowling(rolls) => {
            let part =
                |(kind, span, symbol): (_, _, Option<_>)| (kind, span, symbol.map_or(Value::None, Value::Symbol));
            parts.extend(rolls.nodes().into_iter().map(part));
        }
        Body::Poker(entry) => {
            let part = |(kind, span, card): (_, _, Option<_>)| (kind, span, card.map_or(Value::None, Value::Card));
            parts.extend(entry.nodes().into_iter().map(part));
        }
    }
    parts
}

/// Each line of `text`.
pub(super) fn of_sheet(text: Slice<'_>, game: GameKind, options: &Options) -> Vec<Part> {
    let lines = text.text.split('\n').map(|line| text.part(line).trim()).filter(|line| !line.is_empty());
    let parts = |line| match SheetLine::parse(line, game, options) {
        SheetLine::Entry(tree) => [plain(vec![(Kind::Line, line.span())]), of_line(&tree)].concat(),
        SheetLine::Other(nodes) => plain(nodes),
    };
    lines.flat_map(parts).collect()
}

/// Text that was given as one entry: the kind of its own node, and the nodes inside.
pub(super) fn of_entry(text: Slice<'_>, line: &LineTree<'_>, game: GameKind, options: &Options) -> (Kind, Vec<Part>) {
    if line.has_several_lines(options) {
        (Kind::Sheet, of_sheet(text, game, options))
    } else {
        (Kind::Line, of_line(line))
    }
}

pub(super) fn of_script(text: Slice<'_>, options: &Options) -> Vec<Part> {
    let ScriptTree { nodes, literals } = ScriptTree::parse(text);
    let mut parts = plain(nodes);
    for (game, text) in literals {
        let (kind, inside) = match game {
            GameKind::Table => (Kind::Table, plain(letters::parse(text.text).nodes(text))),
            _ => of_entry(text, &LineTree::parse(text, game, options), game, options),
        };
        parts.push((kind, text.trim().span(), Value::None));
        parts.extend(inside);
    }
    parts
}
