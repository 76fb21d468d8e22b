//! `kata parse`

use std::io::Write;
use std::path::Path;

use super::args::{FindingFormat, NotationArg, ParseArgs, TextOrJson};
use super::console::Console;
use super::settings::set;
use super::{Abort, Done, files};
use crate::diagnostic::count;
use crate::parse::{self, Kind, Notation};
use crate::script::Interpreter;
use crate::sheet::{GameKind, Options, read_verbatim};

pub(super) fn run(args: &ParseArgs, console: &mut Console) -> Done {
    console.configure(FindingFormat::Text, &Default::default());
    let interpreter = Interpreter::new(set(Options::default().odds(true), "rules", args.rules.as_deref())?);
    let text = if args.words.is_empty() { standard_input(console)? } else { args.words.join(" ") };
    let notation = args.notation.map(|notation| match notation {
        NotationArg::Bowling => Notation::Game(GameKind::Bowling),
        NotationArg::Poker => Notation::Game(GameKind::Poker),
        NotationArg::Table => Notation::Game(GameKind::Table),
        NotationArg::Script => Notation::Script,
        NotationArg::Layout => Notation::Layout,
    });
    let tree = parse::any(&text, notation, &interpreter).map_err(|finding| console.refuse(&finding))?;
    match args.format {
        TextOrJson::Text => write!(console.out, "{tree}")?,
        TextOrJson::Json => console.json(&tree)?,
    }
    if args.words.len() == 1 && Path::new(&text).is_file() {
        console.remark(&format!("note: this is the tree of the name; for that of the file, use `kata parse < {text}`"));
    }
    match tree.all(Kind::Unknown).count() {
        0 => Ok(()),
        unknown => {
            console.remark(&format!("{} could not be read; `kata check` says why", count(unknown as u64, "part")));
            Err(Abort::Reported)
        }
    }
}

/// Each line end keeps its length, so that the offsets match the input.
fn standard_input(console: &mut Console) -> Done<String> {
    let path = Path::new("-");
    let input = files::open(path, console)?.ok_or(Abort::Reported)?;
    let text = read_verbatim(&files::name(path), input).map_err(|finding| console.refuse(&finding))?;
    Ok(if text.contains('\n') { text } else { text.replace('\r', "\n") })
}
