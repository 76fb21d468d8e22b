//! The productions of `grammar/` that a tree has nodes for.

use std::fmt::{self, Display};

macro_rules! kinds {
    ($($variant:ident $name:literal $doc:literal)*) => {
        /// What a [`Node`](crate::parse::Node) is. It displays as the name of its production in `grammar/`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $(#[doc = $doc] $variant,)*
        }

        impl Kind {
            /// The name of its production.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

kinds! {
    Unknown "unknown" "What could not be read."
    Symbol "symbol" "The keywords and punctuation of the node around it."
    Comment "comment" "A comment."
    Prose "prose" "A title, or other text that is skipped."
    Number "number" "A number."
    Text "text" "Text in quotes."
    Sheet "sheet" "Several lines."
    Line "line" "An entry, with its label and its claims."
    Stamp "stamp" "The date or time that a chat puts first."
    Label "label" "A name before an entry, or before a player's cards."
    Step "step" "A step of the working before a claim."
    Claim "claim" "What an entry is said to come to."
    Total "total" "A line such as `Total: 220`."
    Scores "scores" "A line of scores with no marks."
    Marks "marks" "A game, written in marks."
    Mark "mark" "One ball."
    Counts "counts" "A game, written in counts of pins."
    Count "count" "One ball, as a count of pins."
    Remark "remark" "Words in parentheses, among the marks."
    Hand "hand" "One player's cards."
    Showdown "showdown" "Players against each other."
    Title "title" "The label of a whole showdown."
    Seat "seat" "A player of a showdown."
    Board "board" "The cards that all players share."
    Card "card" "One card."
    Table "table" "A letter table, or a table of a layout."
    Group "group" "Tiles and their points."
    Points "points" "What the tiles of a group are worth."
    Tile "tile" "One tile, or a run of letters."
    Script "script" "A script."
    Import "import" "`import \"file.kata\"`"
    Let "let" "`let name = value`"
    Fn "fn" "`fn name(a) = value`"
    Print "print" "`print value`"
    Assert "assert" "`assert test`"
    For "for" "`for x in list { … }`"
    Block "block" "Statements in braces."
    If "if" "`if test { … } else { … }`"
    Lambda "lambda" "`x => value`"
    Or "or" "`a or b`"
    And "and" "`a and b`"
    Not "not" "`not a`"
    Comparison "comparison" "`a < b`"
    Sum "sum" "`a + b - c`"
    Product "product" "`a * b / c`"
    Signed "signed" "`-a`"
    Suffixed "suffixed" "A value, and the calls, methods, fields and indexes after it."
    Call "call" "`(a, b)`"
    Method "method" "`.name(a)`"
    Field "field" "`.name`"
    Index "index" "`[a]`"
    List "list" "`[a, b]`"
    Record "record" "`{key: value}`"
    Pair "pair" "`key: value`"
    Key "key" "A key of a record."
    Parenthesized "parenthesized" "`(a)`"
    Literal "literal" "`bowling \"…\"`, with the tree of what it holds."
    Constant "constant" "`true`, `false` or `none`"
    Name "name" "A name."
    Layout "layout" "A layout."
    Rule "rule" "A rule of a layout."
    TableStart "table-start" "The line that starts a table of a layout."
    TableKey "table-key" "`team from title`"
    Columns "columns" "`\"G1\"..\"G3\" is score`"
    Range "range" "One column, or a run of them."
    Letters "letters" "A column by its letters."
    Role "role" "What some columns hold."
    Binding "binding" "`week from title`, after a role."
}

impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
