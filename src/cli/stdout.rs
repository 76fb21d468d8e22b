//! Standard output, on which nothing becomes a workflow command by accident.

use std::io::{self, Write};

use crate::render::workflow::defuse;

/// Bytes gathered for one write.
const BATCH: usize = 64 << 10;

/// A buffer that escapes workflow commands in whole lines as it writes them, so that no caller can forget to.
#[derive(Default)]
pub(super) struct GuardedStdout {
    lines: Vec<u8>,
}

impl GuardedStdout {
    /// Writes a line that is meant as a command.
    pub(super) fn write_command(&mut self, command: &str) -> io::Result<()> {
        self.flush()?;
        writeln!(io::stdout(), "{command}")
    }
}

impl Write for GuardedStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.lines.extend_from_slice(bytes);
        if self.lines.len() >= BATCH && bytes.ends_with(b"\n") {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let lines = str::from_utf8(&self.lines).map_err(io::Error::other);
        let written = lines.and_then(|lines| io::stdout().write_all(defuse(lines).as_bytes()));
        self.lines.clear();
        written.and_then(|()| io::stdout().flush())
    }
}
