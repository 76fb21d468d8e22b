//! The REPL without a terminal: bare values, and no prompt.

use std::io::{self, BufRead, BufReader, Read};

use super::entry::{Next, enter};
use crate::cli::console::Console;
use crate::cli::{Abort, Done};
use crate::diagnostic::{Limit, Source};
use crate::script::{Interpreter, is_table_line};
use crate::sheet::read_document;

/// Up to this many bytes, an entry is tried after each line.
/// That takes quadratic time, so longer ones are tried less often.
const SHORT_ENTRY: usize = 16_000;

pub(super) fn follow(mut interpreter: Interpreter, console: &mut Console) -> Done {
    let mut input = BufReader::with_capacity(Limit::Line.most(), io::stdin());
    let mut pending = PendingEntry::default();
    while let Some(line) = next_line(&mut input, console)? {
        let ends_table = pending.is_table && !is_table_line(&line);
        if ends_table && pending.enter(&mut interpreter, console)? == Next::Quit {
            return Ok(());
        }
        let is_whole = pending.add(&line, input.buffer(), &interpreter);
        if is_whole && pending.enter(&mut interpreter, console)? == Next::Quit {
            return Ok(());
        }
    }
    pending.enter(&mut interpreter, console).map(drop)
}

/// The lines of an entry that is not whole yet.
#[derive(Default)]
struct PendingEntry {
    text: String,
    /// Whether it is a table, which ends at the first line that is not a table's.
    is_table: bool,
    /// The length at which it is next tried.
    next_try: usize,
}

impl PendingEntry {
    /// Takes a line, with the input that has already arrived after it. True if the entry ends there.
    fn add(&mut self, line: &str, next: &[u8], interpreter: &Interpreter) -> bool {
        if self.text.is_empty() {
            self.is_table = is_table_line(line);
        }
        self.text.push_str(line);
        let length = self.text.len();
        let may_close = !line.starts_with([' ', '\t']) && line.contains([']', '}', ')']);
        let is_due = length >= self.next_try || may_close;
        let may_end = is_due && !self.is_table && !goes_on(next);
        if length > Limit::Document.most() || (may_end && !interpreter.needs_more(&self.text)) {
            return true;
        }
        if is_due && length > SHORT_ENTRY {
            self.next_try = length + length / 8;
        }
        self.text.push('\n');
        false
    }

    fn enter(&mut self, interpreter: &mut Interpreter, console: &mut Console) -> Done<Next> {
        enter(&std::mem::take(self).text, interpreter, console, None)
    }
}

/// Whether the input that has already arrived continues the line before it.
fn goes_on(next: &[u8]) -> bool {
    let next = next.trim_ascii_start();
    matches!(next, [b'.', b'a'..=b'z', ..] | [b'e', b'l', b's', b'e', b' ' | b'{', ..])
}

/// A line of standard input as soon as it is there, so that another program can hold a conversation.
fn next_line(input: &mut impl BufRead, console: &mut Console) -> Done<Option<String>> {
    let mut bytes = Vec::new();
    let read = input.take(Limit::Line.most() as u64 + 2).read_until(b'\n', &mut bytes);
    let line = match read {
        Ok(0) => return Ok(None),
        Ok(length) if length > Limit::Line.most() + 1 => Err(Source::whole_input("<stdin>", Limit::Line.at(None))),
        Ok(_) => read_document("<stdin>", &bytes[..]),
        Err(error) => return Err(Abort::Usage(format!("cannot read standard input: {error}"))),
    };
    line.map(|line| Some(line.trim_end_matches('\n').to_owned())).or_else(|finding| {
        console.report(&finding)?;
        Err(Abort::Reported)
    })
}
