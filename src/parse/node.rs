//! The one shape that every tree has.

use std::cmp::Reverse;
use std::fmt::{self, Display};
use std::ops::Range;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::bowling::Symbol;
use crate::diagnostic::visible;
use crate::poker::Card;
use crate::syntax::{Kind, Slice, Span};

/// A part of some text, with the parts that it is made of.
///
/// The children of a node lie inside it, in order, and hold all of its text except spaces. It displays as a drawing,
/// and serializes as `kata parse --format json` prints it.
#[derive(Clone, Debug, PartialEq)]
pub struct Node<'a> {
    kind: Kind,
    text: &'a str,
    bytes: Span,
    characters: Span,
    value: NodeValue,
    children: Vec<Self>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum NodeValue {
    None,
    Symbol(Symbol),
    Card(Card),
}

/// A node before it has its place in a tree.
pub(super) type NewNode = (Kind, Span, NodeValue);

impl<'a> Node<'a> {
    /// Its production.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its text.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Its position in the text that was parsed, in bytes. A [`miette::SourceSpan`] can be made from this.
    pub fn span(&self) -> Range<usize> {
        self.bytes.range()
    }

    /// The nodes that it is made of.
    pub fn children(&self) -> &[Self] {
        &self.children
    }

    /// This node and all inside it, in the order of the text.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(node.children.iter().rev());
            Some(node)
        })
    }

    /// The nodes from [`walk`](Self::walk) that are of this kind.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Self> {
        self.walk().filter(move |node| node.kind == kind)
    }

    /// What a [`Kind::Mark`] or a [`Kind::Count`] says about its ball.
    pub fn symbol(&self) -> Option<Symbol> {
        if let NodeValue::Symbol(symbol) = self.value { Some(symbol) } else { None }
    }

    /// The value of a [`Kind::Card`].
    pub fn card(&self) -> Option<Card> {
        if let NodeValue::Card(card) = self.value { Some(card) } else { None }
    }

    /// The tree of `text`. Of two `parts` with one span, the earlier is the outer.
    pub(super) fn build(text: &'a str, kind: Kind, mut parts: Vec<NewNode>) -> Self {
        parts.retain(|&(kind, span, _)| span.len() > 0 || kind == Kind::Unknown);
        parts.sort_by_key(|(_, span, _)| (span.start(), Reverse(span.end())));
        parts.dedup();
        let mut starts: Vec<_> = text.char_indices().map(|(at, _)| at as u32).collect();
        starts.push(text.len() as u32);
        let builder = Builder { source: Slice::new(text), starts };
        let mut root = builder.leaf((kind, builder.source.span(), NodeValue::None));
        builder.fill(&mut root, &mut parts.into_iter().peekable());
        root
    }

    fn draw(&self, f: &mut fmt::Formatter<'_>, indent: &mut String) -> fmt::Result {
        write!(f, "{} {:?}", self.kind, self.characters.range())?;
        if self.children.is_empty() && !self.text.is_empty() {
            write!(f, "  {}", visible(self.text))?;
        }
        writeln!(f)?;
        for (index, child) in self.children.iter().enumerate() {
            let (branch, below) =
                if index + 1 < self.children.len() { ("├─ ", "│  ") } else { ("└─ ", "   ") };
            write!(f, "{indent}{branch}")?;
            indent.push_str(below);
            child.draw(f, indent)?;
            indent.truncate(indent.len() - below.len());
        }
        Ok(())
    }
}

struct Builder<'a> {
    source: Slice<'a>,
    /// The offset of each character, and of the end.
    starts: Vec<u32>,
}

impl<'a> Builder<'a> {
    fn leaf(&self, (kind, bytes, value): NewNode) -> Node<'a> {
        let index = |offset: usize| self.starts.partition_point(|&start| (start as usize) < offset);
        let characters = Span::new(index(bytes.start()), index(bytes.end()));
        Node { kind, text: self.source.at(bytes).text, bytes, characters, value, children: Vec::new() }
    }

    /// Gives `parent` the next `parts` that start inside it, and a symbol for each stretch between them.
    fn fill(&self, parent: &mut Node<'a>, parts: &mut std::iter::Peekable<impl Iterator<Item = NewNode>>) {
        let whole = parent.bytes;
        let is_root = whole == self.source.span();
        let mut end = whole.start();
        while let Some((kind, span, value)) = parts.next_if(|(_, span, _)| span.start() < whole.end() || is_root) {
            let mut child = self.leaf((kind, Span::new(span.start(), span.end().min(whole.end())), value));
            self.fill(&mut child, parts);
            parent.children.extend(self.symbols(Span::new(end, span.start())));
            end = child.bytes.end();
            parent.children.push(child);
        }
        if !parent.children.is_empty() {
            parent.children.extend(self.symbols(Span::new(end, whole.end())));
        }
    }

    fn symbols(&self, gap: Span) -> impl Iterator<Item = Node<'a>> {
        let gap = self.source.at(gap);
        let lines = gap.text.split('\n').map(move |line| gap.part(line).trim()).filter(|line| !line.is_empty());
        lines.map(|line| self.leaf((Kind::Symbol, line.span(), NodeValue::None)))
    }
}

impl Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.draw(f, &mut String::new())
    }
}

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Node", 5)?;
        record.serialize_field("kind", self.kind.name())?;
        record.serialize_field("start", &self.characters.start())?;
        record.serialize_field("end", &self.characters.end())?;
        record.serialize_field("text", self.text)?;
        record.serialize_field("children", &self.children)?;
        record.end()
    }
}
