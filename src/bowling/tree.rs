//! The nodes of a game's tree.

use nom::Parser;
use nom::bytes::complete::take_till;
use nom::combinator::{iterator, recognize};
use nom::sequence::preceded;

use super::ast::Spacing;
use super::ast::{Rolls, Symbol};
use super::parse::remark;
use crate::syntax::{Kind, Span};

impl Rolls<'_> {
    /// The nodes, parents before their children. A mark's node has its symbol.
    pub(crate) fn nodes(&self) -> Vec<(Kind, Span, Option<Symbol>)> {
        let (game, ball) =
            if self.spacing == Spacing::Counts { (Kind::Counts, Kind::Count) } else { (Kind::Marks, Kind::Mark) };
        let mut nodes = vec![(game, self.source.span(), None)];
        let marks = self.marks.iter().map(|mark| match mark.symbol {
            Symbol::Unknown => (Kind::Unknown, mark.span, None),
            symbol => (ball, mark.span, Some(symbol)),
        });
        nodes.extend(marks);
        // Remarks are among the separators.
        let starts = [self.source.span().start()].into_iter().chain(self.marks.iter().map(|mark| mark.span.end()));
        let ends = self.marks.iter().map(|mark| mark.span.start()).chain([self.source.span().end()]);
        for gap in starts.zip(ends).map(|(start, end)| self.source.at(Span::new(start, end))) {
            let remarks = preceded(take_till(|c| c == '('), recognize(remark)).map(|text| gap.span_of(text));
            nodes.extend(iterator(gap.text, remarks).map(|span| (Kind::Remark, span, None)));
        }
        nodes
    }
}
