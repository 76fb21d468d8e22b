//! Embeds the script language: a league's handicap rule lives in a script, and the program calls it.

use std::io;

use kata::{Failed, Finding, Host, Interpreter, Options};

/// A host with no files, so a script can only compute and print.
struct Console;

impl Host for Console {
    fn print(&mut self, text: &str) -> io::Result<()> {
        println!("the script says: {text}");
        Ok(())
    }

    fn report(&mut self, finding: Finding) {
        eprintln!("{:?}", miette::Report::new(finding));
    }
}

const RULES: &str = r#"
let base = number(args[0])
fn handicap(average) = max(0, floor((base - average) * 0.9))
print "the base is {base}"
"#;

fn main() -> Result<(), Failed> {
    let mut interpreter = Interpreter::new(Options::default()).with_args(["200"]);
    interpreter.run("rules.kata", RULES, &mut Console)?;
    if let Some(handicap) = interpreter.eval("handicap(147)", &mut Console)? {
        println!("an average of 147 has a handicap of {handicap}");
    }
    Ok(())
}
