//! `kata inspect`

use std::io::Write;

use super::args::{FindingFormat, InspectArgs, TextOrJson};
use super::console::Console;
use super::{Done, files};
use crate::render::inspection;
use crate::sheet::{Item, Options};

pub(super) fn run(args: &InspectArgs, console: &mut Console) -> Done {
    let is_json = args.format == TextOrJson::Json;
    console.configure(if is_json { FindingFormat::Json } else { FindingFormat::Text }, &Default::default());
    let options = Options { without_fields: true, ..args.game.options(&args.grid, console)? };
    for (index, path) in files::or_stdin(&args.paths).iter().enumerate() {
        let Some(reader) = files::reader(path, &options, console)? else { continue };
        let inspection = reader.inspect(|item| match item {
            Item::Finding(finding) if finding.is_error() && !finding.is_entry_error() => console.report(&finding),
            _ => Ok(()),
        })?;
        let file = files::name(path);
        if is_json {
            console.json(&inspection::record(&file, &inspection))?;
        } else {
            write!(console.out, "{}", if index > 0 { "\n" } else { "" })?;
            inspection::write_text(&mut console.out, &file, &inspection)?;
        }
    }
    Ok(())
}
