//! Scores a sheet with the library, and shows its mistakes through miette.

use kata::{Item, Options, Reader};

const SHEET: &str = "\
Ana: X 7/ 9- X -8 8/ -6 X X X81
Bo:  X 7/ 87 X -8 8/ -6 X X X81
";

fn main() {
    for item in Reader::new("week3.txt", SHEET.as_bytes(), Options::default()) {
        match item {
            Item::Entry(entry) => println!("{}: {}", entry.label().unwrap_or("someone"), entry.score()),
            Item::Finding(finding) => eprintln!("{:?}", miette::Report::new(finding)),
            _ => {}
        }
    }
}
