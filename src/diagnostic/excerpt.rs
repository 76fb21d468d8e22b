//! The small part of the source that a finding carries.
//!
//! miette is quadratic when many diagnostics share one large source, panics on a label far along a line, prints long
//! lines whole and passes control characters through. So it only ever sees short, sanitised windows, which know
//! their real line numbers.

use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::{Label, visible};
use crate::syntax::Span;

/// A line of up to this many characters is shown whole.
const WHOLE_LINE: usize = 120;
/// In a longer line, this many characters are shown on each side of a label.
const CONTEXT: usize = 24;
/// In a longer line, at most this many characters are underlined.
const UNDERLINED: usize = 60;
const MOST_LABELS: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Excerpt {
    /// The windows one after another, each ending in a newline: a label at the very end would vanish without it.
    text: String,
    windows: Vec<Window>,
    underlines: Vec<Underline>,
}

#[derive(Clone, Debug)]
struct Window {
    file: String,
    line: u64,
    range: Range<usize>,
}

#[derive(Clone, Debug)]
struct Underline {
    range: Range<usize>,
    text: String,
    /// The real column, in characters; miette would count the window's bytes.
    column: u64,
    primary: bool,
}

/// A label, cut down to what will be shown of it and around it.
struct ShownLabel<'a> {
    label: &'a Label,
    under: Range<usize>,
    around: Range<usize>,
    primary: bool,
}

impl Excerpt {
    pub(super) fn new<'a>(file: &str, text: &str, labels: impl Iterator<Item = (Span, &'a Label)>) -> Self {
        let mut shown: Vec<_> = labels
            .take(MOST_LABELS)
            .enumerate()
            .map(|(index, (span, label))| {
                let under = span.start()..span.end().min(forward(text, span.start(), WHOLE_LINE));
                let (under, around) = surroundings(text, under);
                ShownLabel { label, under, around, primary: index == 0 }
            })
            .collect();
        shown.sort_by_key(|shown| (shown.label.line, shown.under.start));
        let mut excerpt = Self::default();
        for on_one_line in shown.chunk_by(|a, b| a.label.line == b.label.line) {
            excerpt.add_window(file, text, on_one_line);
        }
        excerpt
    }

    fn add_window(&mut self, file: &str, text: &str, labels: &[ShownLabel<'_>]) {
        let start = self.text.len();
        let mut done = 0;
        for near in runs(labels) {
            let around = near[0].around.start..near.iter().map(|shown| shown.around.end).max().unwrap_or(0);
            if backward(text, around.start, 1) < around.start {
                self.text.push('…');
            }
            let base = self.text.len();
            let place = |offset| base + visible(&text[around.start..offset]).len();
            self.underlines.extend(near.iter().map(|shown| Underline {
                range: place(shown.under.start)..place(shown.under.end),
                text: shown.label.text.clone(),
                column: shown.label.column,
                primary: shown.primary,
            }));
            self.text.push_str(&visible(&text[around.clone()]));
            done = around.end;
        }
        self.text.push_str(if forward(text, done, 1) > done { "…\n" } else { "\n" });
        let file = visible(file).into_owned();
        self.windows.push(Window { file, line: labels[0].label.line, range: start..self.text.len() });
    }

    pub(super) fn append(&mut self, other: Self) {
        let shift = |range: Range<usize>| range.start + self.text.len()..range.end + self.text.len();
        self.windows.extend(other.windows.into_iter().map(|window| Window { range: shift(window.range), ..window }));
        self.underlines.extend(other.underlines.into_iter().map(|line| Underline { range: shift(line.range), ..line }));
        self.text.push_str(&other.text);
    }

    #[cfg(feature = "web")]
    pub(super) fn marked_line(&self) -> Option<[&str; 3]> {
        let marked = &self.underlines.iter().find(|underline| underline.primary)?.range;
        let line = &self.windows.iter().find(|window| window.range.contains(&marked.start))?.range;
        let after = self.text.get(marked.end..line.end)?.trim_end_matches('\n');
        Some([&self.text[line.start..marked.start], &self.text[marked.clone()], after])
    }

    pub(super) fn labels(&self) -> impl Iterator<Item = LabeledSpan> {
        self.underlines.iter().map(|underline| {
            let label = if underline.primary { LabeledSpan::new_primary_with_span } else { LabeledSpan::new_with_span };
            label(Some(underline.text.clone()), underline.range.clone())
        })
    }
}

impl SourceCode for Excerpt {
    fn read_span(&self, span: &SourceSpan, _: usize, _: usize) -> Result<Box<dyn SpanContents<'_> + '_>, MietteError> {
        let window_at = |offset| self.windows.iter().position(|window| window.range.contains(&offset));
        let (first, last) =
            window_at(span.offset()).zip(window_at(span.offset() + span.len())).ok_or(MietteError::OutOfBounds)?;
        let windows = &self.windows[first..=last];
        // Returning an error makes miette draw lines that are not consecutive in separate boxes.
        if windows.windows(2).any(|pair| pair[0].line + 1 != pair[1].line || pair[0].file != pair[1].file) {
            return Err(MietteError::OutOfBounds);
        }
        let range = windows[0].range.start..self.windows[last].range.end;
        let underline = self.underlines.iter().find(|underline| underline.range.start == span.offset());
        Ok(Box::new(MietteSpanContents::new_named(
            windows[0].file.clone(),
            self.text[range.clone()].as_bytes(),
            range.into(),
            windows[0].line as usize - 1,
            underline.map_or(0, |underline| underline.column as usize - 1),
            windows.len(),
        )))
    }
}

/// Groups labels whose surroundings touch.
fn runs<'a, 'b>(labels: &'a [ShownLabel<'b>]) -> impl Iterator<Item = &'a [ShownLabel<'b>]> {
    labels.chunk_by(|a, b| b.around.start <= a.around.end)
}

/// What to underline and what to show: the whole line if it is short, else a stretch around the label.
fn surroundings(text: &str, under: Range<usize>) -> (Range<usize>, Range<usize>) {
    let line_start = backward(text, under.start, WHOLE_LINE);
    let line_end = forward(text, line_start, WHOLE_LINE);
    if backward(text, line_start, 1) == line_start && forward(text, line_end, 1) == line_end {
        return (under, line_start..line_end);
    }
    let under = under.start..under.end.min(forward(text, under.start, UNDERLINED));
    let around = backward(text, under.start, CONTEXT)..forward(text, under.end, CONTEXT);
    (under, around)
}

/// The offset up to `characters` after `from`, within its line.
fn forward(text: &str, from: usize, characters: usize) -> usize {
    from + width(text[from..].chars(), characters)
}

/// The offset up to `characters` before `from`, within its line.
fn backward(text: &str, from: usize, characters: usize) -> usize {
    from - width(text[..from].chars().rev(), characters)
}

fn width(characters: impl Iterator<Item = char>, most: usize) -> usize {
    characters.take(most).take_while(|&c| c != '\n').map(char::len_utf8).sum()
}
