use std::sync::Arc;

use miette::Diagnostic;
use thiserror::Error;

use super::ast::Operator;
use super::difference::Difference;
use super::hint::{FieldHint, NameHint, OperandHint, TypeHint, UnusedHint};
use super::number::ArithmeticError;
use super::syntax_hint::SyntaxHint;
use super::vocabulary::Vocabulary;
use crate::diagnostic::{IntoProblem, closest, count, join_with, quote};
use crate::letters::Language;
use crate::sheet::LoadedFile;
use crate::syntax::{Expected, Span};

#[derive(Debug, Error, Diagnostic)]
pub(super) enum ScriptError {
    #[error("expected {expected}, but {found}")]
    #[diagnostic(code(script::syntax), help("{hint}"))]
    Syntax {
        expected: Expected,
        found: FoundText,
        hint: SyntaxHint,
        #[label(primary, "here")]
        span: Span,
    },

    #[error("expected {expected}")]
    #[diagnostic(code(script::syntax), help("a text ends on its line; for several lines, use three quotes"))]
    UnclosedText {
        expected: Expected,
        #[label(primary, "here")]
        span: Span,
    },

    #[error("expected {}", Expected::ClosingTripleQuote)]
    #[diagnostic(code(script::syntax), help(r#"end the text with `"""`; without it, the rest of the script is text"#))]
    UnclosedLongText {
        #[label(primary, "the text opens here")]
        span: Span,
    },

    /// `{a: 1, a: 2}`, `fn f(a, a)`
    #[error("{} is given twice", quote(name))]
    #[diagnostic(code(script::syntax), help("remove or rename one of them"))]
    Repeated {
        name: String,
        #[label("first here")]
        first: Span,
        #[label(primary, "again here")]
        span: Span,
    },

    #[error("there is no {} here", quote(name))]
    #[diagnostic(code(script::unknown_name), help("{hint}"))]
    UnknownName {
        name: String,
        hint: NameHint,
        #[label(primary, "unknown name")]
        span: Span,
    },

    /// `let sum = 3`, and then `xs.sum()`
    #[error("`{name}` is not a function here: a `let` hides the built-in one")]
    #[diagnostic(code("script::type"), help("give the `let` another name"))]
    HiddenBuiltin {
        name: &'static str,
        #[label("hidden by this")]
        hidden_at: Option<Span>,
        #[label(primary, "called here")]
        span: Span,
    },

    #[error("this value is thrown away")]
    #[diagnostic(code(script::unused_value), severity(Warning), help("{hint}"))]
    UnusedValue {
        hint: UnusedHint,
        #[label(primary, "never used")]
        span: Span,
    },

    /// `for x in xs { let t = t + x }`
    #[error("this `let` makes a new {}, which is never read", quote(name))]
    #[diagnostic(
        code(script::unused_value),
        severity(Warning),
        help(
            "values never change: build one up with `list.fold(start, ({name}, next_item) => …)`, or choose one with `let {name} = if …`"
        )
    )]
    UnreadLet {
        name: String,
        #[label("this one keeps its value")]
        hidden: Option<Span>,
        #[label(primary, "never read")]
        span: Span,
    },

    /// A function that is called above a `let` that it uses.
    #[error("this name has no value yet")]
    #[diagnostic(code(script::unknown_name), help("move its `let` above the call"))]
    NotYetSet {
        #[label(primary, "used before its `let` has run")]
        span: Span,
    },

    #[error("{} takes {}, but is given {given}", function_in(signature), arguments(*least, *most))]
    #[diagnostic(code(script::arity), help("it is `{signature}`{}", if signature.starts_with('(') { "" } else { "; in `x.f(y)`, `x` is the first argument" }))]
    Arity {
        signature: String,
        least: usize,
        most: usize,
        given: usize,
        #[label(primary, "given {given}")]
        span: Span,
    },

    #[error("{operation} needs {wanted}, but this is {found}")]
    #[diagnostic(code("script::type"), help("{hint}"))]
    Type {
        operation: String,
        wanted: WantedType,
        found: &'static str,
        hint: TypeHint,
        #[label(primary, "{found}")]
        span: Span,
    },

    #[error("`{}` does not work on {left} and {right}", operator.symbol())]
    #[diagnostic(code("script::type"), help("{hint}"))]
    Operands {
        operator: Operator,
        left: &'static str,
        right: &'static str,
        hint: OperandHint,
        #[label("{left}")]
        left_span: Span,
        #[label(primary, "{right}")]
        span: Span,
    },

    #[error("{kind} has no field {}", quote(name))]
    #[diagnostic(code("script::type"), help("{hint}"))]
    UnknownField {
        kind: &'static str,
        name: String,
        hint: FieldHint,
        #[label(primary, "here")]
        span: Span,
    },

    /// `sort([1, "a"])`
    #[error("`{function}` cannot put {left} and {right} in order")]
    #[diagnostic(code("script::type"), help("compare numbers, texts, hands, games, words, or lists of them"))]
    Unordered {
        function: &'static str,
        left: &'static str,
        right: &'static str,
        #[label(primary, "here")]
        span: Span,
    },

    #[error("`{function}` needs a count from 0")]
    #[diagnostic(code("script::type"), help("to count from the end, `reverse` first"))]
    NegativeCount {
        function: &'static str,
        #[label(primary, "here")]
        span: Span,
    },

    #[error("{} is not a number", quote(text))]
    #[diagnostic(
        code("script::type"),
        help("a number is digits, perhaps with a sign and a decimal point; `replace` takes out anything else")
    )]
    NotANumber {
        text: String,
        #[label(primary, "here")]
        span: Span,
    },

    #[error("{} is not a built-in language", quote(code))]
    #[diagnostic(code("script::type"), help("use one of {}", Language::ALL.map(Language::code).join(" ")))]
    UnknownLanguage {
        code: String,
        #[label(primary, "here")]
        span: Span,
    },

    #[error("{reason}")]
    #[diagnostic(
        code("script::type"),
        help("write the options as in {{sheet: \"Dues\", header: 3, delimiter: \";\"}}")
    )]
    BadGridOption {
        reason: crate::sheet::BadGridOption,
        #[label(primary, "here")]
        span: Span,
    },

    /// `reason` is why the options refused it.
    #[error("{reason}")]
    #[diagnostic(
        code("script::type"),
        help("the options are those of the command line, such as `layout`, and `table`, `claims` and `skip_bad`")
    )]
    BadOption {
        reason: String,
        #[label(primary, "here")]
        span: Span,
    },

    #[error("{reason}")]
    #[diagnostic(code("script::type"), help("the first argument names the game"))]
    UnknownGame {
        reason: String,
        #[label(primary, "here")]
        span: Span,
    },

    #[error("there is no index {index} in {kind} of {}", count(*length, noun))]
    #[diagnostic(code(script::index), help("{}", length.checked_sub(1).map_or("it is empty".to_owned(), |last| format!("indexes run from 0 to {last}, and `last` gives a list's last item"))))]
    Index {
        index: String,
        kind: &'static str,
        length: usize,
        noun: &'static str,
        #[label(primary, "no such item")]
        span: Span,
    },

    /// `max([])`
    #[error("an empty list has no `{function}`")]
    #[diagnostic(code(script::index), help("test its `len` first"))]
    EmptyList {
        function: &'static str,
        #[label(primary, "no such item")]
        span: Span,
    },

    #[error("{error}")]
    #[diagnostic(code(script::arithmetic), help("{}", error.help()))]
    Arithmetic {
        error: ArithmeticError,
        #[label(primary, "this")]
        span: Span,
    },

    /// `remark` is the message that the script gave.
    #[error("the assertion fails{}", after_colon(remark.as_deref()))]
    #[diagnostic(code(script::assertion), help("write it as a comparison, to see the value of each side"))]
    Assertion {
        remark: Option<String>,
        #[label(primary, "false")]
        span: Span,
    },

    /// `assert 1 == 2`, with each side in brief.
    #[error("the assertion fails{}", after_colon(remark.as_deref()))]
    #[diagnostic(code(script::assertion), help("{}", difference.as_ref().map_or(format!("{left} {} {right} is false", operator.symbol()), Difference::to_string)))]
    Comparison {
        remark: Option<String>,
        left: String,
        operator: Operator,
        right: String,
        difference: Option<Difference>,
        #[label("{right}")]
        right_span: Span,
        #[label(primary, "{left}")]
        span: Span,
    },

    /// `game.fields.Week == 1`
    #[error("the text {text} never equals a number")]
    #[diagnostic(
        code(script::text_and_number),
        severity(Warning),
        help("read it with `number(…)`, or put the number in quotes")
    )]
    TextAndNumber {
        text: String,
        #[label(primary, "a text")]
        span: Span,
        #[label("a number")]
        number: Span,
    },

    /// `["95", "100"].max()`
    #[error("{} and {} are put in order as texts, which is not their order as numbers", texts[0], texts[1])]
    #[diagnostic(
        code(script::text_and_number),
        severity(Warning),
        help("read them with `number(…)`, or a list of them with `.map(number)`")
    )]
    TextOrder {
        texts: [String; 2],
        #[label(primary, "text")]
        span: Span,
    },

    /// `game.fields.week`
    #[error("there is no key {}, so this is `none`", quote(key))]
    #[diagnostic(code(script::key_case), severity(Warning), help("did you mean {}? keys differ by case", quote(real)))]
    KeyCase {
        key: String,
        real: String,
        #[label(primary, "no such key")]
        span: Span,
    },

    /// `game.fields.Tema`
    #[error("{} has no column {}, so this is `none`", file.name, quote(key))]
    #[diagnostic(code(script::unknown_column), severity(Warning), help("{}", column_advice(key, file)))]
    UnknownColumn {
        key: String,
        file: Arc<LoadedFile>,
        #[label(primary, "no such column")]
        span: Span,
    },

    /// `hand.category == "fullhaus"`
    #[error("{} is not the name of a {}, so it never equals one", quote(text), vocabulary.noun())]
    #[diagnostic(code(script::category), severity(Warning), help("{}", vocabulary.advice(text)))]
    NoSuchName {
        text: String,
        vocabulary: Vocabulary,
        #[label(primary, "no such name")]
        span: Span,
    },

    /// `hands.sort_by(hand => hand.category)`
    #[error("categories are texts, so these are put in alphabetical order")]
    #[diagnostic(
        code(script::category),
        severity(Warning),
        help("compare the hands themselves, or use `.rank` for the order of the categories")
    )]
    CategoryOrder {
        #[label(primary, "a category")]
        span: Span,
    },

    #[error("these files import each other: {}", files.join(" → "))]
    #[diagnostic(code(script::import_circle), help("move what they share into another file, and import that"))]
    ImportCircle {
        files: Vec<String>,
        #[label(primary, "this closes the circle")]
        span: Span,
    },

    /// A name that a host gives.
    #[error("{} cannot be a name in a script", quote(name))]
    #[diagnostic(code(script::syntax), help("a name is letters, digits and `_`, and is not a keyword"))]
    NoName { name: String },

    /// Only supplies the span for a finding about a text that was parsed at run time.
    #[error("the text has a mistake")]
    #[diagnostic(code(script::syntax))]
    InText {
        #[label(primary, "in this text")]
        span: Span,
    },

    /// `5/5/5/5/5/5/5/5/5/5/5` in the REPL.
    #[error("this was read as {read_as}, but it is also an expression")]
    #[diagnostic(code(script::also_expression), severity(Advice), help("put `print` before it to evaluate it"))]
    AlsoExpression {
        read_as: &'static str,
        #[label(primary, "{read_as}")]
        span: Span,
    },
}

impl IntoProblem for ScriptError {
    fn fix(&self) -> Option<(Span, String)> {
        match self {
            Self::UnknownName { hint, span, .. } => Some((*span, hint.replacement()?.to_owned())),
            _ => None,
        }
    }
}

/// What is at the place where a parser stopped.
#[derive(Debug, Error)]
pub(super) enum FoundText {
    #[error("found {}", quote(.0))]
    Token(String),
    #[error("the line ends")]
    EndOfLine,
    #[error("the script ends")]
    EndOfScript,
}

/// The types that an operation takes.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub(super) enum WantedType {
    #[error("a number")]
    Number,
    #[error("a whole number")]
    WholeNumber,
    #[error("from 0 to 30 places")]
    Places,
    #[error("a text")]
    Text,
    #[error("`true` or `false`")]
    Truth,
    #[error("a list")]
    List,
    #[error("a table")]
    Table,
    #[error("a hand")]
    Hand,
    #[error("a showdown, or its text")]
    Showdown,
    #[error("a function")]
    Function,
    #[error("a list or a text")]
    Sequence,
    #[error("a record or a table")]
    Keyed,
    #[error("a list, a text, a record or a table")]
    Collection,
    #[error("a record")]
    Record,
    #[error("a record of options")]
    Options,
    #[error("`true` or `false` for `skip_bad`")]
    SkipBadOption,
    #[error("`true` or `false` for `claims`")]
    ClaimsOption,
    #[error("a table for `table`")]
    TableOption,
    #[error("the path of a file for `layout`")]
    LayoutOption,
}

fn column_advice(key: &str, file: &LoadedFile) -> String {
    /// A message lists no more headers than this.
    const MOST: usize = 12;
    let headers = || file.headers.get().into_iter().flatten().map(String::as_str);
    match closest(key, headers()) {
        Some(header) => format!("did you mean {}?", quote(header)),
        None if headers().next().is_none() => {
            "it has no headers; an entry has its `label`, `team`, `week` and `date`".to_owned()
        }
        None => format!(
            "it has {}; `contains` asks whether a column is there",
            join_with("and", headers().take(MOST).map(quote))
        ),
    }
}

fn function_in(signature: &str) -> String {
    match signature.split('(').next() {
        Some("") | None => "the function".to_owned(),
        Some(name) => format!("`{name}`"),
    }
}

fn arguments(least: usize, most: usize) -> String {
    match most - least {
        0 => count(least, "argument"),
        1 => format!("{least} or {most} arguments"),
        _ => format!("at least {}", count(least, "argument")),
    }
}

fn after_colon(remark: Option<&str>) -> String {
    remark.map(|remark| format!(": {remark}")).unwrap_or_default()
}
