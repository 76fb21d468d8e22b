//! The syntax trees: what was written, and where, before any rule is applied.
//!
//! Parsing never fails. What cannot be read becomes a node of [`Kind::Unknown`], and the rest is read as usual. In a
//! script or a layout, that node is the whole statement. Text of more than 1 MiB is one such node.
//!
//! `docs/parsing.md` follows one notation from its grammar to its findings.
//!
//! ```
//! use kata::parse::{self, Kind, Symbol};
//!
//! let tree = parse::bowling("Ana: X 7/ 9O", &kata::Options::default());
//! let symbols: Vec<_> = tree.root().walk().filter_map(|node| node.symbol()).collect();
//! assert_eq!(symbols, [Symbol::Strike, Symbol::Pins(7), Symbol::Spare, Symbol::Pins(9)]);
//! assert_eq!(tree.root().all(Kind::Unknown).next().map(|node| node.span()), Some(11..12));
//! assert_eq!(tree.evaluate().findings()[0].kind(), kata::Code::BowlingUnknownMark);
//! ```

mod node;
mod parts;

use self::node::NewNode;
pub use self::node::Node;
use crate::bowling::Game;
pub use crate::bowling::{Letter, Symbol};
use crate::diagnostic::{Finding, Limit, Source};
use crate::letters::{self, Table, TableText};
use crate::poker::{Hand, Showdown};
use crate::script::Interpreter;
use crate::sheet::{self, GameKind, LineTree, Options, Outcome, Scored};
pub use crate::syntax::Kind;
use crate::syntax::Slice;

/// The tree of a [`Game`], a [`Hand`], a [`Showdown`] or a [`Table`].
#[derive(Debug)]
pub struct Tree<'a, T> {
    root: Node<'a>,
    /// `None` if the text is too long.
    written: Option<GameTree<'a, T>>,
    options: Options,
}

/// What the game's own grammar made of the text.
#[derive(Debug)]
enum GameTree<'a, T> {
    /// A line, with the function that extracts a `T` from its result.
    Line(Box<LineTree<'a>>, GameKind, fn(Scored) -> Option<T>),
    /// Here `T` is `Table`. The function converts it, since the compiler cannot know that.
    Table(TableText<'a>, fn(Table) -> T),
}

impl<'a, T> Tree<'a, T> {
    /// The node of the whole text.
    pub fn root(&self) -> &Node<'a> {
        &self.root
    }

    /// Applies the rules, and checks the claims.
    pub fn evaluate(&self) -> Outcome<T> {
        let (text, options) = (Slice::new(self.root.text()), &self.options);
        let (value, problems) = match &self.written {
            Some(GameTree::Line(line, game, pick)) => {
                sheet::picked(sheet::entry_of(line.judge(options), text, 1, *game, options), text, *pick)
            }
            Some(GameTree::Table(document, pick)) => {
                let evaluation = letters::evaluate(text, document.clone(), options.table_request());
                let (table, problems) = sheet::table_of(evaluation, text);
                (table.map(pick), problems)
            }
            None => (None, vec![Limit::Tree.at(None).into()]),
        };
        Outcome::located(text.text, value, problems)
    }
}

/// Parses a game, written as a line of a sheet is. The options give the rules, since five-pin has marks of its own.
pub fn bowling<'a>(text: &'a str, options: &Options) -> Tree<'a, Game> {
    line(text, GameKind::Bowling, options.clone(), Scored::into_game)
}

/// Parses a poker hand, written as a line of a sheet is.
pub fn hand<'a>(text: &'a str, options: &Options) -> Tree<'a, Hand> {
    line(text, GameKind::Poker, options.clone(), Scored::into_hand)
}

/// Parses a showdown, which needs no board.
pub fn showdown<'a>(text: &'a str, options: &Options) -> Tree<'a, Showdown> {
    line(text, GameKind::Poker, options.clone().odds(true), Scored::into_showdown)
}

/// Parses a letter table in any of its forms, except the columns of a spreadsheet.
pub fn table<'a>(text: &'a str, options: &Options) -> Tree<'a, Table> {
    let mut written = None;
    let root = root(text, |text| {
        let document = letters::parse(text.text);
        let parts = parts::plain(document.nodes(text));
        written = Some(GameTree::Table(document, std::convert::identity));
        (Kind::Table, parts)
    });
    Tree { root, written, options: options.clone() }
}

/// Parses a script, with the games, hands and tables in its literals.
pub fn script<'a>(text: &'a str, options: &Options) -> Node<'a> {
    root(text, |text| (Kind::Script, parts::of_script(text, options)))
}

/// Parses a layout.
pub fn layout(text: &str) -> Node<'_> {
    root(text, |text| (Kind::Layout, parts::plain(sheet::layout_nodes(text.text))))
}

fn line<T>(text: &str, game: GameKind, options: Options, pick: fn(Scored) -> Option<T>) -> Tree<'_, T> {
    let mut written = None;
    let root = root(text, |text| {
        let line = LineTree::parse(text, game, &options);
        let nodes = parts::of_entry(text, &line, game, &options);
        written = Some(GameTree::Line(Box::new(line), game, pick));
        nodes
    });
    Tree { root, written, options }
}

fn root<'a>(text: &'a str, parse: impl FnOnce(Slice<'a>) -> (Kind, Vec<NewNode>)) -> Node<'a> {
    let (kind, parts) =
        if Limit::Tree.check(text.len()).is_ok() { parse(Slice::new(text)) } else { (Kind::Unknown, Vec::new()) };
    Node::build(text, kind, parts)
}

/// What `kata parse` can read.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Notation {
    Game(GameKind),
    Script,
    Layout,
}

/// The tree of any text. With no `notation`, it is read as the interpreter would read it at the prompt.
pub(crate) fn any<'a>(
    text: &'a str,
    notation: Option<Notation>,
    interpreter: &Interpreter,
) -> Result<Node<'a>, Finding> {
    Limit::Tree.check(text.len()).map_err(|limit| Source::whole_input(sheet::NAME, limit.at(None)))?;
    let options = &interpreter.options;
    let notation = notation.unwrap_or_else(|| {
        let is_layout = layout(text).walk().any(|node| matches!(node.kind(), Kind::Columns | Kind::Rule));
        if is_layout { Notation::Layout } else { interpreter.game_of(text).map_or(Notation::Script, Notation::Game) }
    });
    Ok(match notation {
        Notation::Script => script(text, options),
        Notation::Layout => layout(text),
        Notation::Game(GameKind::Table) => table(text, options).root,
        Notation::Game(game) if text.trim().contains('\n') => {
            root(text, |text| (Kind::Sheet, parts::of_sheet(text, game, options)))
        }
        Notation::Game(game) => line(text, game, options.clone(), Some).root,
    })
}
