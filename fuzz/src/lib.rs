//! What each fuzz target asserts. The claims about any text are those that the property tests make.

mod choices;
#[path = "../../tests/it/support/claims.rs"]
mod claims;
mod editor;
mod grids;
mod sheets;
mod xlsx;

pub use editor::editor;
pub use sheets::{grid, workbook};

pub fn bowling(text: &str) {
    claims::bowling(text);
}

pub fn poker(text: &str) {
    claims::poker(text);
}

pub fn table(text: &str) {
    claims::table(text);
}

pub fn word(text: &str) {
    claims::word(text);
}

pub fn script(text: &str) {
    claims::script(text);
}

pub fn sheet(bytes: &[u8]) {
    // A sheet of absentees has no item, but its rows have a fate.
    if claims::sheet(bytes).is_empty() {
        let (items, fates) = kata::fuzzing::inspect(bytes, claims::sheet_options(bytes));
        assert!(!items.is_empty() || fates.is_some_and(|rows| rows > 0), "read in silence");
    }
}

pub fn render(bytes: &[u8]) {
    claims::render(bytes);
}

/// A formatted script still parses, stays as it is, and has lost no word.
pub fn formatter(text: &str) {
    let Some(once) = kata::fuzzing::format(text) else { return };
    assert_eq!(kata::fuzzing::format(&once).as_ref(), Some(&once));
    let words = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    assert_eq!(words(text), words(&once));
}
