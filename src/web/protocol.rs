//! Writes the TypeScript types of the page's questions and replies. `KATA_BLESS=1` rewrites their file.

use std::collections::BTreeMap;
use std::fmt::Write;

use ts_rs::{Config, TS, TypeVisitor};

use super::grid::ROWS_IN_BLOCK;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/src/engine/protocol.ts");
const HEAD: &str = "\
// Generated from `src/web/` by `KATA_BLESS=1 cargo test --lib protocol`. Change the Rust types, and not this file.
//
// Texts are plain, and a backtick in a message opens or closes a piece of quoted input.
";

pub(super) struct Protocol {
    config: Config,
    questions: String,
    declarations: BTreeMap<String, String>,
}

impl Protocol {
    pub(super) fn add_question<Ask: TS + 'static, Reply: TS + 'static>(&mut self, name: &str) {
        let (ask, reply) = (Ask::name(&self.config), Reply::name(&self.config));
        writeln!(self.questions, "  {name}: {{ ask: {ask}; reply: {reply} }};").unwrap();
        self.visit::<Ask>();
        self.visit::<Reply>();
    }
}

impl TypeVisitor for Protocol {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only our own types have a declaration. Others, such as a list, may hold ours.
        if T::output_path().is_some() {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            match self.declarations.insert(T::ident(&self.config), declaration.clone()) {
                Some(earlier) => return assert_eq!(earlier, declaration, "two types have one name"),
                None => T::visit_dependencies(self),
            }
        }
        T::visit_generics(self);
    }
}

#[test]
fn the_page_s_types_are_the_library_s() {
    let config = Config::new().with_large_int("number");
    let mut protocol = Protocol { config, questions: String::new(), declarations: BTreeMap::new() };
    super::declare_questions(&mut protocol);
    protocol.visit::<super::notice::Notice>();
    protocol.visit::<super::notifier::ProgressNotice>();
    protocol.visit::<super::grid::ShownRow>();
    let Protocol { questions, declarations, .. } = protocol;
    let declarations = Vec::from_iter(declarations.into_values()).join("\n").replace(" \n", "\n");
    let text = format!(
        "{HEAD}\nexport const ROWS_IN_BLOCK = {ROWS_IN_BLOCK};\n\nexport interface Questions {{\n{questions}}}\n\n{declarations}"
    );
    if std::env::var_os("KATA_BLESS").is_some() {
        std::fs::write(PATH, &text).unwrap();
    }
    // The published package has no page.
    if std::path::Path::new(PATH).ancestors().nth(3).is_some_and(std::path::Path::exists) {
        assert!(
            std::fs::read_to_string(PATH).unwrap() == text,
            "{PATH} is out of date; set KATA_BLESS=1 to rewrite it"
        );
    }
}
