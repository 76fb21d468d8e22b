//! The page for each diagnostic code. The pages are the manual's, so that there is one text to keep true.

use std::io::{self, Write};

const MANUAL: &str = include_str!("../../docs/diagnostics.md");

#[derive(Clone, Copy, Debug)]
pub(crate) struct Page {
    pub(crate) code: &'static str,
    markdown: &'static str,
}

pub(crate) fn pages() -> impl Iterator<Item = Page> {
    let sections = MANUAL.split("\n## ").skip(1).filter_map(|section| section.split_once('\n'));
    sections.map(|(code, markdown)| Page { code: code.trim(), markdown: markdown.trim() })
}

/// Each code with the first line of its page.
pub(crate) fn write_index(out: &mut impl Write) -> io::Result<()> {
    pages().try_for_each(|page| writeln!(out, "{:<30}{}", page.code, page.markdown.lines().next().unwrap_or_default()))
}

impl Page {
    /// Its code, with its area and without.
    pub(crate) fn names(self) -> [&'static str; 2] {
        [self.code, self.code.rsplit("::").next().unwrap_or(self.code)]
    }

    /// As plain text, with its examples indented.
    pub(crate) fn write(self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}\n", self.code)?;
        let mut in_example = false;
        for line in self.markdown.lines() {
            if line.starts_with("```") {
                in_example = !in_example;
            } else {
                writeln!(out, "{}{line}", if in_example { "    " } else { "" })?;
            }
        }
        Ok(())
    }
}
