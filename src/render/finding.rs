//! A finding for people. Its JSON is its own `Serialize`, which the library exports.

use std::fmt;

use miette::{GraphicalReportHandler, GraphicalTheme};

use crate::diagnostic::Finding;

/// What a finding is drawn on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Canvas {
    pub(crate) has_color: bool,
    /// The column at which messages wrap.
    pub(crate) width: usize,
}

/// Draws a finding with its source, in whole lines.
pub(crate) fn draw(out: &mut impl fmt::Write, finding: &Finding, canvas: Canvas) -> fmt::Result {
    let theme = if canvas.has_color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    GraphicalReportHandler::new_themed(theme)
        .with_links(false)
        .with_context_lines(0)
        .with_width(canvas.width)
        .with_break_words(false)
        .with_word_splitter(textwrap::WordSplitter::NoHyphenation)
        .with_word_separator(textwrap::WordSeparator::AsciiSpace)
        .render_report(out, finding)
}
