use thiserror::Error;

/// What a parser wanted where it stopped. It displays as the words after "expected".
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub(crate) enum Expected {
    /// The parser did not match, and no enclosing parser said what it expected.
    #[error("something else")]
    SomethingElse,
    /// The input nests past [`MAX_NESTING`](super::MAX_NESTING).
    #[error("less nesting")]
    LessNesting,
    /// This punctuation or keyword.
    #[error("`{0}`")]
    Symbol(&'static str),
    /// More items, or the bracket that closes them.
    #[error("`,` or `{0}`")]
    CommaOr(char),
    #[error("a closing quote for this one")]
    ClosingQuote,
    #[error("a value")]
    Value,
    #[error("a key")]
    Key,
    #[error("the end of the line")]
    EndOfLine,

    // Pasted data.
    #[error("a record")]
    Record,
    #[error("a list or a record")]
    ListOrRecord,
    #[error("each key once in a record")]
    EachKeyOnce,
    #[error("a closing bracket")]
    ClosingBracket,
    #[error("a value or a closing bracket")]
    ValueOrClosingBracket,
    #[error("`,` or a closing bracket")]
    CommaOrClosingBracket,

    // Letter tables.
    #[error("points and their letters")]
    Group,
    #[error("points")]
    Points,
    #[error("a letter")]
    Letter,
    #[error("a letter, and not a word")]
    LetterNotWord,
    #[error("a letter, or the end of the line")]
    LetterOrEndOfLine,
    #[error("a letter or a closing bracket")]
    LetterOrClosingBracket,
    #[error("letters after these points")]
    LettersAfterPoints,
    #[error("a list of letters")]
    ListOfLetters,
    #[error("a number of tiles")]
    TileCount,
    #[error("the end of the table")]
    EndOfTable,
    #[error("a program with a literal of letters and their points")]
    TableLiteral,

    // Scripts.
    #[error("a name")]
    Name,
    #[error("a file's name in quotes, with no values inside")]
    Path,
    #[error("a statement that may stand in a block")]
    StatementOfBlock,
    #[error("a field or a function")]
    FieldOrFunction,
    #[error("`=` and the function's value")]
    FunctionValue,
    #[error("`and` between two comparisons")]
    AndBetweenComparisons,
    #[error("the end of the statement")]
    EndOfStatement,
    #[error("three closing quotes for these")]
    ClosingTripleQuote,
    #[error(r#"an escape: `\n`, `\t`, `\"`, `\\` or `\{{`"#)]
    Escape,
    #[error(r"`}}`, or `\{{` before to write a brace")]
    EndOfHole,
}
