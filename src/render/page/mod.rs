//! What all pages share: each needs no other file, and maud escapes its text.

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::workflow::OLD_COMMAND;
use crate::diagnostic::visible;

pub(super) struct Page<'a> {
    pub(super) title: &'a str,
    /// Beside the title.
    pub(super) subtitle: String,
    /// Sentences that nobody should miss.
    pub(super) cautions: Vec<String>,
    /// What it adds to the style of every page.
    pub(super) style: &'static str,
    pub(super) body: Markup,
}

impl Page<'_> {
    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        // A browser shows the entity as the bracket, and a workflow's runner sees no command in it.
        writeln!(out, "{}", self.markup().into_string().replace(OLD_COMMAND, "##&#91;"))
    }

    fn markup(&self) -> Markup {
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
                    main { (self.body) }
                }
            }
        }
    }
}
