//! A showdown that is written with a line for its board, and one for each player.

use nom::Parser;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::entry::{About, entry};
use super::prose::is_title;
use super::splice::Splice;
use super::verdict::{Entries, Judged};
use crate::poker;
use crate::sheet::entry::GameKind;
use crate::sheet::layout::{Role, header_word};
use crate::sheet::line::{self, Line, Parts};
use crate::sheet::options::Options;
use crate::syntax::tokens::{keyword, spaces1};
use crate::syntax::{Slice, Span};

/// What a line may be in such a showdown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Board,
    Player,
    /// A named line with more cards than any player holds, which is still among the players.
    Overfull,
    /// `Winner: Ana`
    Result,
    Comment,
}

impl Part {
    pub(crate) fn of(line: Slice<'_>) -> Option<Self> {
        match line::parse(line) {
            Line::Entry(parts) => Self::of_parts(&parts),
            Line::Comment => Some(Self::Comment),
            Line::Total(_) => None,
        }
    }

    fn of_parts(parts: &Parts<'_>) -> Option<Self> {
        match parts.label.and_then(line::name).map(|name| name.text) {
            Some(label) if is_board(label) => Some(Self::Board),
            Some(label) if header_word(label) == Some(Role::Result) => Some(Self::Result),
            _ if poker::is_showdown(parts.entry.text) || poker::is_on_board(parts.body.text) => None,
            _ if poker::is_pocket(parts.body.text) && !is_title(parts.whole.text) => Some(Self::Player),
            Some(_) if poker::resembles(parts.body.text) => Some(Self::Overfull),
            _ => None,
        }
    }

    /// How many of the lines that are these `parts` make the first showdown, if they start with one.
    pub(crate) fn count_showdown(parts: &[Self]) -> Option<usize> {
        let mut boards = (0..parts.len()).filter(|&at| parts[at] == Self::Board);
        let (board, next_board) = (boards.next()?, boards.next());
        let end = match next_board {
            // Where no gap parts two showdowns, each starts with its board, or each ends with it.
            Some(next) if board == 0 => next,
            Some(_) => board + 1 + usize::from(parts[board + 1] == Self::Result),
            None => parts.len(),
        };
        let length = parts[..end].iter().rposition(|&part| part != Self::Comment)? + 1;
        parts[..length].contains(&Self::Player).then_some(length)
    }
}

pub(crate) fn is_board(label: &str) -> bool {
    let mut spelling = preceded(opt((keyword(&["the"]), spaces1)), keyword(&["board", "community", "tableau"]));
    spelling.parse(label).is_ok_and(|(rest, _)| rest.is_empty() || rest.eq_ignore_ascii_case(" cards"))
}

/// Whether `text` starts such a showdown, and no empty line has ended it.
pub(crate) fn is_open(text: &str) -> bool {
    let parts: Option<Vec<_>> = text.split('\n').map(|line| Part::of(Slice::new(line))).collect();
    let is_open = |parts: Vec<Part>| parts[0] == Part::Board;
    !text.trim_end_matches(' ').ends_with('\n') && parts.is_some_and(is_open)
}

/// Judges the lines of `text` as one showdown. `None` unless they are that, and no more.
pub(super) fn showdown(text: Slice<'_>, options: &Options) -> Option<Entries> {
    let lines: Vec<_> = text.trim().text.split('\n').map(|line| text.part(line)).collect();
    let kinds: Vec<_> = lines.iter().map(|&line| Part::of(line)).collect::<Option<_>>()?;
    Part::count_showdown(&kinds).filter(|&length| kinds[length..].iter().all(|&part| part == Part::Comment))?;
    let written = |wanted: &'static [Part]| {
        let lines = lines.iter().zip(&kinds).filter(move |(_, kind)| wanted.contains(kind));
        lines.filter_map(|(&line, _)| if let Line::Entry(parts) = line::parse(line) { Some(parts) } else { None })
    };
    let players: Vec<_> = written(&[Part::Player, Part::Overfull]).collect();
    let board = written(&[Part::Board]).next()?;

    let mut splice = Splice::default();
    let mut claims: Vec<_> = board.claim.into_iter().chain(written(&[Part::Result]).map(|parts| parts.body)).collect();
    let name = |player: &Parts<'_>| player.label.and_then(line::name).map(|name| text.at(name.span()));
    let is_alone = players.len() == 1;
    for (seat, player) in players.iter().enumerate() {
        splice.push_link(if seat == 0 { "" } else { " vs " });
        if let Some(name) = name(player).filter(|_| !is_alone) {
            splice.push("", name);
            splice.push_link(": ");
        }
        splice.push("", player.body);
        match player.claim {
            Some(claim) if poker::is_category(claim.text) && !is_alone => {
                splice.push(" (", claim);
                splice.push_link(")");
            }
            claim => claims.extend(claim),
        }
    }
    let label = name(&players[0]).filter(|_| is_alone).map(|name| name.text);
    Some(Entries::one(
        GameKind::Poker,
        label,
        on_board(splice, board.body, About { name: label, claims: &claims, ..About::default() }, options),
    ))
}

/// Judges the `hands` with a board that stands apart from them.
pub(super) fn on_board(mut hands: Splice, board: Slice<'_>, about: About<'_, '_>, options: &Options) -> Judged {
    let body = Span::new(0, hands.push(if board.is_empty() { "" } else { " on " }, board).end());
    let claims: Vec<_> = about.claims.iter().map(|&claim| hands.push(" ", claim)).collect();
    let text = hands.text();
    let claims: Vec<_> = claims.into_iter().map(|claim| text.at(claim)).collect();
    let about = About { name: about.name, claims: &claims, ..About::default() };
    let mut judged = entry(text.at(body), about, GameKind::Poker, options);
    hands.restore(&mut judged);
    judged
}
