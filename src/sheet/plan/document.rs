//! Which values of a document are its entries: JSON, and lists pasted from a program or from Tainix.

use std::rc::Rc;

use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::character::complete::one_of;
use nom::combinator::opt;

use super::nesting::{Memory, Picker};
use crate::diagnostic::Problem;
use crate::sheet::entry::GameKind;
use crate::sheet::formats::{JsonLines, Lines, Pick, Table, syntax_problem};
use crate::sheet::likeness::spells_likely_score;
use crate::sheet::options::Options;
use crate::syntax::Slice;
use crate::syntax::data::{self, Kind, Node};
use crate::syntax::tokens::{is_space, keyword, skip_gaps, trim};
use crate::{letters, poker};

pub(crate) fn starts_document(head: &str) -> bool {
    let start = skip_gaps(head);
    let is_braced = data::assignment(start).map_or(start, |(rest, _)| rest).starts_with('{');
    data::starts_document(head) || tainix_list(start).is_some() || (letters::starts_mapping(start) && !is_braced)
}

/// `<tainix> ::= "mains " <hand> ( "," <hand> )*`, giving what follows the name.
fn tainix_list(text: &str) -> Option<&str> {
    let mut name = (keyword(&["mains"]), opt(one_of(":=")), take_while1(|c| is_space(c) || c == '\n'));
    let (hands, (.., gap)) = name.parse(text).ok()?;
    let line = hands.lines().next()?;
    let first = line.split(',').next()?;
    // Above one hand a line, `mains` is only a title.
    let is_list = (line.contains(',') || !gap.contains('\n')) && !first.contains(['[', '=', '(']);
    (is_list && first.split(is_space).count() > 3 && 4 * poker::likeness(first) > first.len()).then_some(hands)
}

pub(super) enum Holds {
    /// A letter table in a notation of its own.
    Table,
    Entries(Vec<Pick>),
}

pub(super) fn holds(text: Slice<'_>, head: &str, options: &Options) -> Result<Holds, Problem> {
    let may_be_table = options.game.is_none_or(|game| game == GameKind::Table) && options.columns.is_none();
    let starts_table = if options.game.is_some() { letters::may_start_table } else { letters::starts_table };
    if may_be_table && (starts_table(head) || letters::holds_literal(head)) {
        return Ok(scores_of_short_names(text, options).map_or(Holds::Table, Holds::Entries));
    }
    let picked = picks(text, options);
    let has_rows = picked.as_ref().is_ok_and(|picks| picks.iter().any(|pick| matches!(pick, Pick::Row(_))));
    if options.game == Some(GameKind::Table) && !has_rows {
        return Ok(Holds::Table);
    }
    picked.map(Holds::Entries)
}

/// `{"scores": {"Al": 150, "Bo": 160}}` has the shape of a letter table, but no tile is worth as much.
fn scores_of_short_names(text: Slice<'_>, options: &Options) -> Option<Vec<Pick>> {
    if options.game.is_some()
        || !text.text.split(|c: char| !c.is_ascii_digit()).any(|digits| spells_likely_score(digits, options))
    {
        return None;
    }
    let are_scores = |pick: &Pick| matches!(pick, Pick::Row(row) if row.table == Some(Table::OfLists));
    let picks = picks(text, options).ok()?;
    let entries = picks.iter().filter(|pick| matches!(pick, Pick::Row(_) | Pick::Item { .. }));
    (entries.clone().next().is_some() && entries.clone().all(are_scores)).then_some(picks)
}

fn picks(text: Slice<'_>, options: &Options) -> Result<Vec<Pick>, Problem> {
    let mut memory = Memory::default();
    let mut picker = Picker::new(text, options, &mut memory);
    if let Some(hands) = tainix_list(skip_gaps(text.text)) {
        for hand in hands.split([',', '\n']).map(trim).filter(|hand| !hand.is_empty()) {
            picker.item(Node { kind: Kind::Bare, text: hand }, None);
        }
    } else {
        for top in data::document(text.text).map_err(|error| syntax_problem(text, error))? {
            picker.top(top);
        }
    }
    picker.finish()
}

pub(super) fn json_lines<'r>(lines: Lines<'r>, options: &Rc<Options>) -> JsonLines<'r> {
    let options = options.clone();
    let mut memory = Memory::default();
    JsonLines::new(lines, Box::new(move |line, record| Picker::new(line, &options, &mut memory).line(record)))
}
