//! The REPL and the progress bar, through a pseudo-terminal.

use std::path::Path;
use std::process::Command;

use rexpect::session::{PtySession, spawn_command};

/// Only a hung REPL waits this long.
const PATIENCE_MS: u64 = 60_000;

fn start(history: &Path) -> PtySession {
    let mut command = Command::new(crate::support::KATA);
    command.env("TERM", "xterm").env("NO_COLOR", "1").env("KATA_HISTORY", history);
    let mut repl = spawn_command(command, Some(PATIENCE_MS)).unwrap();
    repl.exp_string("kata> ").unwrap();
    repl
}

/// Types `keys`, and waits for each of `shown` in turn.
#[track_caller]
fn press(repl: &mut PtySession, keys: &str, shown: &[&str]) {
    repl.send(keys).unwrap();
    repl.flush().unwrap();
    for text in shown {
        repl.exp_string(text).unwrap();
    }
}

#[test]
fn a_session() {
    let folder = tempfile::tempdir().unwrap();
    let history = folder.path().join("history");
    let mut repl = start(&history);
    press(&mut repl, "X7/9-", &["frame 4: 48 so far, 258 possible"]);
    press(&mut repl, "X-88/-6XXX81\r", &["game over: 167", " 148 ", "kata> "]);
    press(&mut repl, "_.stri\t\r", &["\n5\r", "kata> "]);
    press(&mut repl, "valt 3 4 5 6\r", &["poker::unknown_card", "did you mean `valet`?", "kata> "]);
    press(&mut repl, "let kept = [40,\r2].sum()\r", &["sum()", "\n", "kata> "]);
    press(&mut repl, "half a line\x03", &["half a line", "\n", "kata> "]);
    press(
        &mut repl,
        "fn spin(n) = if n == 0 { 0 } else { spin(n - 1) + spin(n - 1) }; print 6 * 111; spin(99)\r",
        &["666"],
    );
    press(&mut repl, "\x03", &["interrupted", "kata> "]);
    press(&mut repl, "kept + 1000\r", &["1042", "kata> "]);
    press(&mut repl, "\x1b[200~1: A, E\r2: D\x1b[201~\r", &[r#"{"a": 1, "d": 2, "e": 1}"#, "kata> "]);
    press(&mut repl, ":set rules current-frame\r", &["current-frame", "\n", "kata> "]);
    press(&mut repl, "XX\x03", &["60 so far", "\n", "kata> "]);
    press(&mut repl, ":help round\r", &["halves away from zero", "kata> "]);
    press(&mut repl, ":quit\r", &[]);
    repl.exp_eof().unwrap();

    press(&mut start(&history), "\x1b[A\x1b[A", &[":help round"]);
}

#[test]
fn lines_that_are_typed_ahead_are_kept() {
    let mut repl = start(Path::new(""));
    press(&mut repl, "let a = 111\rlet b = a * 2\ra + b\r", &["\n333\r"]);
}

#[test]
fn a_sheet_shows_its_labels_and_completes_its_columns() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = folder.path().join("night.csv");
    std::fs::write(&sheet, "Name,Score,Shirt,Ball maker\nAna,150,red,Storm\nBo,160,blue,Hammer\n").unwrap();
    let mut repl = start(Path::new(""));
    press(&mut repl, &format!(":load {}\r", sheet.display()), &["2 items", "150  Ana", "160  Bo", "kata> "]);
    press(&mut repl, "let games = _\rgames.filter(g => g.score > 155)\r", &["160  Bo", "kata> "]);
    press(&mut repl, "games.map(g => g.fields.sh\t)\r", &[r#"["red", "blue"]"#, "kata> "]);
    press(&mut repl, "games[1].fields.B\t\r", &["\nHammer\r", "kata> "]);
}

#[test]
fn a_slow_input_shows_progress_on_a_terminal_only() {
    let slow =
        format!("(yes XXXXXXXXXXXX | head -n 9999; sleep 3; echo XXXXXXXXXXXX) | {} check", crate::support::KATA);
    let mut command = Command::new("sh");
    command.args(["-c", &slow]).env("TERM", "xterm");
    let screen = spawn_command(command, Some(PATIENCE_MS)).unwrap().exp_eof().unwrap();
    assert!(screen.contains("KiB") && screen.contains("10000 entries"), "{screen}");
    assert_eq!(crate::support::Shell::new().run(&slow).err, "");
}
