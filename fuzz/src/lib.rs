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
    // A sheet of absentees has no item, but its rows have a status.
    if claims::sheet(bytes).is_empty() {
        let (items, statuses) = kata::fuzzing::inspect(bytes, claims::sheet_options(bytes));
        assert!(!items.is_empty() || statuses.is_some_and(|rows| rows > 0), "read in silence");
    }
}

/// A layout prints as itself, and any layout can be tried on any sheet.
pub fn layout(text: &str) {
    const SHEETS: [&str; 4] = [
        "Owls,,,\nName,Game 1,Game 2,Total\nAna,150,160,310\n,DNB,140,140\nTotal,150,300,450\n",
        "Ana: XXXXXXXXXXXX = 300\nBo 150 160\n",
        "A,9,1\nB,2,3\n",
        r#"{"bowler": "Ana", "sessions": [{"games": [{"throws": "XXXXXXXXXXXX", "pins": 300}]}]}"#,
    ];
    claims::assert_nests_and_covers(&kata::parse::layout(text), text);
    let is_sound = kata::fuzzing::reprint_layout(text).is_some();
    for sheet in SHEETS {
        let (items, _) = kata::fuzzing::inspect(sheet.as_bytes(), kata::Options::default().layout("a.layout", text));
        for item in &items {
            match item {
                kata::Item::Finding(finding) => claims::assert_renders(finding),
                kata::Item::Rejected => {}
                _ => assert!(is_sound, "read by a layout that has mistakes"),
            }
        }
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
