//! The page for each diagnostic code. The pages come from the manual, so that there is only one text to maintain.

use crate::diagnostic::{closest, quote};

const MANUAL: &str = include_str!("../../docs/diagnostics.md");

#[derive(Clone, Copy, Debug)]
pub(crate) struct ExplainPage {
    pub(crate) code: &'static str,
    markdown: &'static str,
}

pub(crate) fn pages() -> impl Iterator<Item = ExplainPage> {
    let sections = MANUAL.split("\n## ").skip(1).filter_map(|section| section.split_once('\n'));
    sections.map(|(code, markdown)| ExplainPage { code: code.trim(), markdown: markdown.trim() })
}

/// The pages that `code` names or, without one, each code with the first line of its page. The error is a message.
pub(crate) fn text(code: Option<&str>) -> Result<String, String> {
    text_by(code, ExplainPage::text)
}

/// Like [`text`], but `write` gives the text of each page.
pub(crate) fn text_by(code: Option<&str>, write: impl Fn(ExplainPage) -> String) -> Result<String, String> {
    let Some(wanted) = code else { return Ok(pages().map(ExplainPage::index_line).collect()) };
    let found: String = pages().filter(|page| page.names().contains(&wanted)).map(write).collect();
    if found.is_empty() {
        let near = closest(wanted, pages().flat_map(ExplainPage::names));
        let advice =
            near.map_or("leave the code out to list them all".to_owned(), |code| format!("did you mean `{code}`?"));
        return Err(format!("{} is not a diagnostic code; {advice}", quote(wanted)));
    }
    Ok(found)
}

#[derive(Clone, Copy, Debug)]
enum Paragraph {
    Text(&'static str),
    Example(&'static str),
}

impl ExplainPage {
    /// Its code, with its area and without.
    fn names(self) -> [&'static str; 2] {
        [self.code, self.code.rsplit("::").next().unwrap_or(self.code)]
    }

    fn index_line(self) -> String {
        format!("{:<30}{}\n", self.code, self.markdown.lines().next().unwrap_or_default())
    }

    fn paragraphs(self) -> Vec<Paragraph> {
        let mut paragraphs = Vec::new();
        let mut pieces = self.markdown.split("\n```");
        while let Some(prose) = pieces.next() {
            paragraphs.extend(prose.split("\n\n").map(str::trim).filter(|text| !text.is_empty()).map(Paragraph::Text));
            let fenced = pieces.next().and_then(|fenced| fenced.split_once('\n'));
            paragraphs.extend(fenced.map(|(_language, example)| Paragraph::Example(example)));
        }
        paragraphs
    }

    /// The paragraphs that apply everywhere. The others are about the command line, and start by saying so.
    #[cfg(feature = "web")]
    pub(crate) fn general_paragraphs(self) -> Vec<&'static str> {
        let prose = self.markdown.split("\n\n");
        prose.take_while(|text| !text.starts_with("On the command line") && *text != "Wrong:").collect()
    }

    /// As plain text, with its examples indented.
    fn text(self) -> String {
        let plain = |paragraph| match paragraph {
            Paragraph::Text(text) => format!("\n{text}\n"),
            Paragraph::Example(example) => format!("\n{}\n", textwrap::indent(example, "    ")),
        };
        format!("{}\n{}", self.code, self.paragraphs().into_iter().map(plain).collect::<String>())
    }
}
