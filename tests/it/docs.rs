//! The manual's commands and scripts do what it shows. `KATA_BLESS=1` rewrites the output that it shows.

use crate::support::{ROOT, Shell, read};

pub(crate) fn pages() -> Vec<String> {
    let docs = std::fs::read_dir(format!("{ROOT}/docs")).unwrap();
    let paths = docs.map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    paths.filter(|path| path.ends_with(".md")).chain(["README.md".to_owned()]).collect()
}

/// `page` with each `console` block's output as it is now.
fn rerun(page: &str, shell: &Shell) -> String {
    let (mut fresh, mut in_console) = (String::new(), false);
    for line in page.lines() {
        if !in_console || line.starts_with("$ ") || line == "```" {
            fresh.extend([line, "\n"]);
        }
        if line.starts_with("```") {
            in_console = line == "```console";
        } else if let Some(command) = line.strip_prefix("$ ").filter(|_| in_console) {
            fresh.extend(shell.screen(command).trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]));
        }
    }
    fresh
}

#[test]
fn commands_print_what_the_manual_shows() {
    let shell = Shell::new();
    for path in pages() {
        let (page, fresh) = (read(&path), rerun(&read(&path), &shell));
        if std::env::var_os("KATA_BLESS").is_some() {
            std::fs::write(format!("{ROOT}/{path}"), fresh).unwrap();
        } else {
            assert!(page == fresh, "{path} should be:\n{fresh}");
        }
    }
}

#[test]
fn the_readme_starts_with_a_command_that_scores() {
    let readme = read("README.md");
    let arguments = readme.lines().find_map(|line| line.strip_prefix("cargo run -- ")).unwrap();
    assert!(Shell::new().screen(&format!("kata {arguments}")).ends_with("707  total\n"));
}

#[test]
fn the_code_on_the_parsing_page_is_the_source() {
    let words = |text: &str| text.split_whitespace().filter(|&word| word != "//!").collect::<Vec<_>>().join(" ");
    let page = read("docs/parsing.md");
    let blocks: Vec<_> = page.split("```rust\n// ").skip(1).filter_map(|block| block.split("```").next()).collect();
    assert_eq!(blocks.len(), page.matches("```rust").count());
    for (path, code) in blocks.iter().filter_map(|block| block.split_once('\n')) {
        assert!(words(&read(path)).contains(&words(code)), "{path} does not have:\n{code}");
    }
}

#[test]
fn the_readmes_repl_session_is_true() {
    let readme = read("README.md");
    let session = readme.lines().skip_while(|line| !line.starts_with("kata> ")).take_while(|&line| line != "```");
    let (typed, shown): (Vec<_>, Vec<_>) = session.partition(|line| line.starts_with("kata> "));
    let ran = Shell::new().with("typed", typed.join("\n").replace("kata> ", "")).run("kata repl < typed");
    assert!(!shown.is_empty());
    assert_eq!(ran.out.lines().collect::<Vec<_>>(), shown);
}

#[test]
fn the_manuals_scripts_run() {
    let page = read("docs/language.md") + &read("README.md");
    let scripts: Vec<_> = page.split("```kata\n").skip(1).filter_map(|block| block.split("```").next()).collect();
    assert!(!scripts.is_empty());
    for script in scripts {
        let ran = Shell::new().with("tour.kata", script).run("kata run tour.kata");
        assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{script}");
    }
}

#[test]
fn every_function_is_in_the_reference_and_its_example_is_true() {
    let (shell, reference) = (Shell::new(), read("docs/language.md"));
    let help = shell.screen("echo :help | kata");
    for name in help.split_once("Functions:").unwrap().1.split_whitespace() {
        let described = shell.screen(&format!("echo ':help {name}' | kata"));
        let [signature, summary, example] = described.lines().map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{described}")
        };
        assert!(reference.contains(&format!("| `{signature}` | {summary} |")), "{signature} is not in the reference");
        let (expression, prints) = example.split_once("  gives  ").unwrap();
        assert_eq!(shell.screen(&format!("cd examples; kata eval '{expression}'")).trim_end(), prints);
    }
}
