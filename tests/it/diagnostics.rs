//! Every diagnostic code has a page, examples that are true, and a snapshot of its rendering.

use std::collections::BTreeSet;

use crate::support::{Shell, read};

#[test]
fn every_code_has_a_true_page_and_a_snapshot() {
    let shell = Shell::new();
    let declared = shell.run(&format!("grep -rhoE 'code\\(\"?[a-z]+::[a-z_]+' {}/src", crate::support::ROOT)).out;
    let declared: BTreeSet<_> =
        declared.lines().map(|line| line.trim_start_matches("code(").trim_start_matches('"')).collect();
    let pages = read("docs/diagnostics.md");
    let mut explained = BTreeSet::new();
    for (code, page) in pages.split("\n## ").skip(1).filter_map(|page| page.split_once('\n')) {
        let examples: Vec<_> = page.split("```sh\n").skip(1).filter_map(|block| block.lines().next()).collect();
        let [wrong, right] = examples[..] else { panic!("{code} needs a wrong and a right example") };
        let (rendering, clean) = (shell.run(wrong).err, shell.run(right));
        assert!(rendering.starts_with(code), "{wrong} should raise {code}: {rendering}");
        assert_eq!((clean.status, clean.err.as_str()), (0, ""), "{right}");
        assert!(shell.run(&format!("kata explain {code}")).out.contains(wrong));
        insta::assert_snapshot!(code.replace("::", "-"), rendering, wrong);
        explained.insert(code);
    }
    assert_eq!(declared, explained);
    assert_eq!(declared, kata::Code::ALL.iter().map(|code| code.as_str()).collect());
}

#[test]
fn a_long_line_is_shown_around_its_labels() {
    let shell = Shell::new().with("a.txt", format!("1: É, {}A\n\n2: {}é\n", " ".repeat(70_000), " ".repeat(300)));
    insta::assert_snapshot!(shell.screen("kata convert a.txt"));
}
