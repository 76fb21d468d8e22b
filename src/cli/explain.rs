//! `kata explain`. The pages are the manual's, so that there is one text to keep true.

use std::io::Write;

use super::console::Console;
use super::{Abort, Done};
use crate::diagnostic::{closest, quote};

const PAGES: &str = include_str!("../../docs/diagnostics.md");

/// Each code with its page.
pub(super) fn pages() -> impl Iterator<Item = (&'static str, &'static str)> {
    PAGES.split("\n## ").skip(1).filter_map(|page| page.split_once('\n')).map(|(code, page)| (code.trim(), page.trim()))
}

pub(super) fn run(code: Option<&str>, console: &mut Console) -> Done {
    let Some(wanted) = code else {
        for (code, page) in pages() {
            writeln!(console.out, "{code:<30}{}", page.lines().next().unwrap_or_default())?;
        }
        return Ok(());
    };
    let short = |code: &'static str| code.rsplit("::").next().unwrap_or(code);
    let found: Vec<_> = pages().filter(|&(code, _)| code == wanted || short(code) == wanted).collect();
    if found.is_empty() {
        let near = closest(wanted, pages().flat_map(|(code, _)| [code, short(code)]));
        let advice = near.map_or("`kata explain` lists them".to_owned(), |code| format!("did you mean `{code}`?"));
        return Err(Abort::Usage(format!("{} is not a diagnostic code; {advice}", quote(wanted))));
    }
    for (code, page) in found {
        writeln!(console.out, "{code}\n")?;
        let mut in_example = false;
        for line in page.lines() {
            match line.starts_with("```") {
                true => in_example = !in_example,
                false => writeln!(console.out, "{}{line}", if in_example { "    " } else { "" })?,
            }
        }
    }
    Ok(())
}
