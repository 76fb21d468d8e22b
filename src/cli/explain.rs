//! `kata explain`

use super::console::Console;
use super::{Abort, Done};
use crate::diagnostic::{closest, quote};
use crate::render::explain::{Page, pages, write_index};

pub(super) fn run(code: Option<&str>, console: &mut Console) -> Done {
    let Some(wanted) = code else { return Ok(write_index(&mut console.out)?) };
    let found: Vec<_> = pages().filter(|page| page.names().contains(&wanted)).collect();
    if found.is_empty() {
        let near = closest(wanted, pages().flat_map(Page::names));
        let advice = near.map_or("`kata explain` lists them".to_owned(), |code| format!("did you mean `{code}`?"));
        return Err(Abort::Usage(format!("{} is not a diagnostic code; {advice}", quote(wanted))));
    }
    for page in found {
        page.write(&mut console.out)?;
    }
    Ok(())
}
