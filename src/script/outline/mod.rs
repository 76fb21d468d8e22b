//! What an editor can know about a script without running it, even while the script is incomplete.

mod tokens;

use std::collections::BTreeMap;
use std::rc::Rc;

pub(crate) use tokens::Token;

use super::ast::{Expr, ExprKind, Statement};
use super::builtin::Builtin;
use super::resolve::names::{NameMeaning, ResolvedNames};
use super::walk::{TreePart, parts};
use super::{parse, resolve};
use crate::diagnostic::{Limit, Source};
use crate::sheet::{Entry, GameKind, Options, read_entry};
use crate::syntax::{Slice, Span};

/// Each list is in the script's order.
#[derive(Debug, Default)]
#[cfg_attr(not(any(test, feature = "lsp")), expect(dead_code, reason = "the REPL asks only for tokens"))]
pub(crate) struct Outline {
    /// They do not overlap. A text may run over several lines.
    pub(crate) tokens: Vec<(Span, Token)>,
    pub(crate) definitions: Vec<Definition>,
    /// Each name that stands for a built-in.
    pub(crate) builtins: Vec<(Span, &'static Builtin)>,
    /// Each valid game or hand, from its keyword to its closing quote.
    pub(crate) literals: Vec<(Span, Entry)>,
}

#[derive(Debug)]
#[cfg_attr(not(any(test, feature = "lsp")), expect(dead_code, reason = "the REPL asks only for tokens"))]
pub(crate) struct Definition {
    pub(crate) name: String,
    /// The span of the name.
    pub(crate) span: Span,
    /// `handicap(average)`, if it is known to be a function.
    pub(crate) signature: Option<String>,
    pub(crate) uses: Vec<Span>,
    /// Where it is in scope, even if a later definition hides it there.
    pub(crate) visible: Span,
}

/// The outline of a `script` whose lines end in `\n`.
pub(crate) fn outline(script: &str, options: &Options) -> Outline {
    if Limit::Document.check(script.len()).is_err() {
        return Outline::default();
    }
    let source = Rc::new(Source::new(String::new(), script.to_owned(), 1));
    let text = Slice::new(source.text());
    let statements = parse::script(text).statements;
    let names = resolve::names(&source, &statements, options);
    let builtin = |(span, meaning): (&Span, &NameMeaning)| match meaning {
        NameMeaning::Builtin(builtin) => Some((*span, *builtin)),
        _ => None,
    };
    Outline {
        tokens: tokens::of(text, &statements, &names),
        definitions: definitions(text, &names),
        builtins: names.uses.iter().filter_map(builtin).collect(),
        literals: literals(&source, &statements, options),
    }
}

fn definitions(text: Slice<'_>, names: &ResolvedNames) -> Vec<Definition> {
    let mut uses: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (span, meaning) in &names.uses {
        if let Some(declaration) = meaning.declaration() {
            uses.entry(declaration).or_default().push(*span);
        }
    }
    let definitions = names.declarations.iter().map(|(&span, declaration)| Definition {
        name: text.at(span).text.to_owned(),
        span,
        signature: declaration.signature.clone(),
        uses: uses.remove(&span).unwrap_or_default(),
        visible: declaration.visible,
    });
    definitions.collect()
}

fn literals(source: &Source<'_>, statements: &[Statement<'_>], options: &Options) -> Vec<(Span, Entry)> {
    let literal = |part| match part {
        TreePart::Expr(&Expr { kind: ExprKind::Literal(game, text), span }) if game != GameKind::Table => {
            let (entry, _) = read_entry(text, source.position(span.start()).0, game, options);
            Some((span, entry?))
        }
        _ => None,
    };
    let mut literals: Vec<_> = parts(statements).filter_map(literal).collect();
    literals.sort_by_key(|(span, _)| *span);
    literals
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tokens(script: &str) -> String {
        let tokens = outline(script, &Options::default()).tokens;
        tokens.iter().map(|(span, token)| format!("{token:?}:{}", &script[span.range()])).collect::<Vec<_>>().join(" ")
    }

    /// Each definition as its name and offset, and the offsets of its uses.
    fn uses(script: &str) -> String {
        let shown = |definition: &Definition| {
            let uses: Vec<_> = definition.uses.iter().map(|span| span.start()).collect();
            format!("{}@{}{uses:?}", definition.name, definition.span.start())
        };
        outline(script, &Options::default()).definitions.iter().map(shown).collect::<Vec<_>>().join(" ")
    }

    const SAMPLE: &str = r#"# é
fn twice(n) = n * 2 # why
let g = bowling "X7/9-X-88/-6XXX81"
for x in [{a: 1, "k{g.score}": (true)}] {
  if not x.a >= 1.5 { print "𝄞 {twice((x).a)} #" } else { assert [x].map(y => -y.a).len() == 1, """a
b""" }
}
"#;

    #[test]
    fn tokens_have_their_roles() {
        assert_eq!(
            tokens("fn f(n) = [n].sum() # why\nlet a = f({k: 1}.k)"),
            "Keyword:fn Function:f Parameter:n Operator:= Parameter:n Builtin:sum Comment:# why \
             Keyword:let Variable:a Operator:= Function:f Field:k Number:1 Field:k"
        );
        assert_eq!(
            tokens(r#"print "a{-1}#" == poker "22345""#),
            r#"Keyword:print Text:"a{ Operator:- Number:1 Text:}#" Operator:== Keyword:poker Literal:"22345""#
        );
    }

    #[test]
    fn a_broken_statement_keeps_its_tokens() {
        let sound = r#"fn f(n) = [n].map(x => x.a + 1).len() == {k: poker "22345"} or "t""#;
        assert_eq!(tokens(&format!("{sound} )")), tokens(sound));
        assert_eq!(tokens("print \"open"), "Keyword:print Text:\"open");
    }

    #[test]
    fn a_use_belongs_to_the_definition_in_force() {
        assert_eq!(uses("let a = f(); let a = a; fn f() = (a)"), "a@4[21] a@17[34] f@27[8]");
        assert_eq!(uses("{ fn g(n) = g(n); g }"), "g@5[12, 18] n@7[14]");
        assert_eq!(uses("let a = 1\nfor x in a { x + a"), "a@4[19, 27] x@14[23]");
    }

    #[test]
    fn a_definition_is_visible_to_the_end_of_its_scope() {
        let script = "{ let a = 1; a }; fn f(n) = n; 2";
        let definitions = outline(script, &Options::default()).definitions;
        let visible: Vec<_> = definitions.iter().map(|definition| &script[definition.visible.range()]).collect();
        assert_eq!(visible, ["; a }", script, ") = n"]);
        assert_eq!(definitions[1].signature.as_deref(), Some("f(n)"));
    }

    #[test]
    fn built_ins_and_literals_are_listed() {
        let Outline { builtins, literals, .. } = outline(SAMPLE, &Options::default());
        assert_eq!(builtins.iter().map(|(_, builtin)| builtin.name()).collect::<Vec<_>>(), ["map", "len"]);
        let literals: Vec<_> = literals.iter().map(|(span, entry)| (&SAMPLE[span.range()], entry.score())).collect();
        assert_eq!(literals, [(r#"bowling "X7/9-X-88/-6XXX81""#, 167)]);
    }

    #[test]
    fn tokens_are_in_order_wherever_typing_stops_or_starts() {
        for (cut, _) in SAMPLE.char_indices() {
            for script in [&SAMPLE[..cut], &SAMPLE[cut..]] {
                let mut end = 0;
                for (span, _) in outline(script, &Options::default()).tokens {
                    assert!(end <= span.start() && !script[span.range()].is_empty(), "{script}");
                    assert!(!script[end..span.start()].contains(char::is_alphanumeric), "{script}");
                    end = span.end();
                }
            }
        }
    }
}
