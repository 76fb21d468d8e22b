//! The parts of a document that are to be read, by their places. The planner picks them.

use std::rc::Rc;

use super::piece::Section;
use crate::diagnostic::Problem;
use crate::syntax::data::{Kind, Node};
use crate::syntax::{Slice, Span};

#[derive(Debug)]
pub(crate) enum Pick {
    Section(Section),
    /// A value that is an entry by itself.
    Item {
        value: Place,
        label: Option<Place>,
    },
    Row(Row),
    Remark(Box<Problem>),
}

#[derive(Debug)]
pub(crate) struct Row {
    /// The value that it is made from.
    pub(crate) place: Place,
    /// `None` for the members of that record, as they are.
    pub(crate) own: Option<Vec<Field>>,
    /// What it inherits, unless it has a field under the same header.
    pub(crate) around: Rc<[Field]>,
    /// `None` if any header will do.
    pub(crate) table: Option<Table>,
}

/// Rows of different tables never share a header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Table {
    OfRecords,
    OfLists,
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) header: Rc<str>,
    /// Where a finding about the header points.
    pub(crate) key: Span,
    pub(crate) value: FieldValue,
}

#[derive(Clone, Debug)]
pub(crate) enum FieldValue {
    One(Place),
    /// Values from all over, in groups, as if they were a list of lists.
    Groups(Vec<Vec<Place>>),
}

/// A node that does not borrow its document.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
}

impl Place {
    pub(crate) fn of<'a>(node: Node<'a>, document: Slice<'a>) -> Self {
        Self { kind: node.kind, span: document.span_of(node.text) }
    }

    pub(crate) fn node(self, document: Slice<'_>) -> Node<'_> {
        Node { kind: self.kind, text: document.at(self.span).text }
    }
}

impl Field {
    pub(crate) fn new<'a>(header: &str, key: Node<'a>, value: Node<'a>, document: Slice<'a>) -> Self {
        let value = FieldValue::One(Place::of(value, document));
        Self { header: header.into(), key: document.span_of(key.written()), value }
    }
}
