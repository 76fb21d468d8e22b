//! What all pages share: each needs no other file, and maud escapes its text.

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::workflow::OLD_COMMAND;
use crate::diagnostic::visible;

/// Marks where the parts are inserted in a frame. Escaped text can never contain it.
pub(super) const SLOT: PreEscaped<&str> = PreEscaped("<!--parts-->");

pub(super) struct HtmlPage<'a> {
    pub(super) title: &'a str,
    /// Beside the title.
    pub(super) subtitle: String,
    /// Sentences that nobody should miss.
    pub(super) cautions: Vec<String>,
    /// What it adds to the style of every page.
    pub(super) style: &'static str,
}

/// Writes a page part by part, so that a long one is never whole in memory.
pub(super) struct PageWriter<'w>(&'w mut dyn Write);

impl PageWriter<'_> {
    /// Each part ends a line, because standard output holds a line until it is whole.
    pub(super) fn add(&mut self, part: Markup) -> io::Result<()> {
        self.write(&part.into_string())?;
        self.write("\n")
    }

    /// Writes `frame` with the parts that `fill` adds in the place of its [`SLOT`].
    pub(super) fn add_in(&mut self, frame: Markup, fill: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<()> {
        let frame = frame.into_string();
        let (before, after) = frame.split_once(SLOT.0).unwrap_or((&frame, ""));
        self.write(before)?;
        fill(self)?;
        self.write(after)
    }

    fn write(&mut self, html: &str) -> io::Result<()> {
        // A browser shows the entity as the bracket, and a workflow's runner sees no command in it.
        self.0.write_all(html.replace(OLD_COMMAND, "##&#91;").as_bytes())
    }
}

impl HtmlPage<'_> {
    pub(super) fn write(
        &self,
        out: &mut impl Write,
        body: impl FnOnce(&mut PageWriter<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        PageWriter(out).add_in(self.frame(), body)?;
        writeln!(out)
    }

    fn frame(&self) -> Markup {
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (visible(self.title)) }
                    style { (PreEscaped(include_str!("base.css"))) (PreEscaped(self.style)) }
                }
                body {
                    header { h1 { (visible(self.title)) } p { (visible(&self.subtitle)) } }
                    @if !self.cautions.is_empty() { p.caution { (self.cautions.join(" ").replace('`', "")) } }
                    main { (SLOT) }
                }
            }
        }
    }
}
