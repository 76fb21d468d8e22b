//! A showdown that is written with a line for its board, and one for each player.

use nom::Parser;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::entry::{AboutEntry, entry};
use super::judged::Judged;
use super::judged::Labelled;
use super::parse::{self, Line, LineParts};
use super::prose::is_title;
use super::splice::Splice;
use crate::poker;
use crate::sheet::cell::{KnownWord, Meaning, header_word};
use crate::sheet::entry::GameKind;
use crate::sheet::options::Options;
use crate::syntax::text::{is_letter, width};
use crate::syntax::tokens::{keyword, spaces1};
use crate::syntax::{Slice, whole};

/// What a line may be in such a showdown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShowdownLine {
    Board,
    /// `Turn: 3c`
    Street,
    Player,
    /// A named line with anything else. It counts as a player, so that a typo in one hand cannot make another hand win.
    Unclear,
    /// `Winner: Ana`
    Result,
    Folded,
    Comment,
}

/// A line of such a showdown, whether a colon or a bracket ends its name.
#[derive(Clone, Copy)]
struct PlayerLine<'a> {
    name: Option<Slice<'a>>,
    body: Slice<'a>,
    claim: Option<Slice<'a>>,
}

impl<'a> PlayerLine<'a> {
    fn of(parts: &LineParts<'a>) -> Self {
        let is_name = |(name, _): &(Slice<'_>, _)| !name.is_empty() && !poker::is_pocket(name.text);
        let bracketed = parts.body.text.find('[').map(|at| parts.body.around(at, 0)).filter(is_name);
        let (label, body) = bracketed.map_or((parts.label, parts.body), |(name, body)| (Some(name), body));
        Self { name: label.and_then(parse::name), body, claim: parts.claim }
    }
}

impl ShowdownLine {
    pub(crate) fn of(line: Slice<'_>) -> Option<Self> {
        match parse::parse(line) {
            Line::Entry(parts) => Self::of_parts(&parts),
            Line::Comment => Some(Self::Comment),
            Line::Total(_) => None,
        }
    }

    fn of_parts(parts: &LineParts<'_>) -> Option<Self> {
        let PlayerLine { name, body, .. } = PlayerLine::of(parts);
        // `Player 1: 7d 5c` starts like a title such as `Week 1`, so check whether the rest is only cards.
        let has_only_cards = || name.is_some() && poker::likeness(body.text) == width(body.text);
        match name.map(|name| name.text) {
            Some(name) if is_board(name) => Some(Self::Board),
            Some(name) if is_one_of(&["turn", "river"], name) => Some(Self::Street),
            Some(name) if header_word(name) == Some(Meaning::Result) => Some(Self::Result),
            Some(_) if KnownWord::Folded.has(body.text) => Some(Self::Folded),
            _ if poker::is_showdown(parts.entry.text) || poker::is_on_board(parts.body.text) => None,
            _ if poker::is_pocket(body.text) && (has_only_cards() || !is_title(parts.whole.text)) => Some(Self::Player),
            Some(_) if poker::resembles(body.text) || body.text.contains(is_letter) => Some(Self::Unclear),
            _ => None,
        }
    }

    /// How many lines the first showdown has, if `parts` start with one.
    pub(crate) fn count_showdown(parts: &[Self], options: &Options) -> Option<usize> {
        let mut boards = (0..parts.len()).filter(|&at| parts[at] == Self::Board);
        let is_about_board = |part: &&Self| matches!(part, Self::Street | Self::Result);
        let (end, least_players) = match (boards.next(), boards.next()) {
            // If no empty line separates two showdowns, either each starts with its board, or each ends with it.
            (Some(0), Some(next)) => (next, 1),
            (Some(board), Some(_)) => (board + 1 + parts[board + 1..].iter().take_while(is_about_board).count(), 1),
            (Some(_), None) => (parts.len(), 1),
            (None, _) if options.poker_rules().has_odds && !parts.contains(&Self::Street) => (parts.len(), 2),
            (None, _) => return None,
        };
        let players = parts[..end].iter().filter(|&&part| part == Self::Player).count();
        let last = parts[..end].iter().rposition(|&part| part != Self::Comment)?;
        (players >= least_players).then_some(last + 1)
    }
}

fn is_one_of(words: &'static [&'static str], text: &str) -> bool {
    whole(keyword(words), text).is_some()
}

pub(crate) fn is_board(label: &str) -> bool {
    let mut spelling = preceded(opt((keyword(&["the"]), spaces1)), keyword(&["board", "community", "tableau", "flop"]));
    spelling.parse(label).is_ok_and(|(rest, _)| rest.is_empty() || rest.eq_ignore_ascii_case(" cards"))
}

/// Whether `text` starts such a showdown, and no empty line has ended it.
pub(crate) fn is_open(text: &str) -> bool {
    let parts: Option<Vec<_>> = text.split('\n').map(|line| ShowdownLine::of(Slice::new(line))).collect();
    let is_open = |parts: Vec<ShowdownLine>| parts[0] == ShowdownLine::Board;
    !text.trim_end_matches(' ').ends_with('\n') && parts.is_some_and(is_open)
}

/// Judges the lines of `text` as one showdown. `None` unless they are exactly one.
pub(crate) fn showdown(text: Slice<'_>, options: &Options) -> Option<Labelled> {
    let lines: Vec<_> = text.trim().text.split('\n').map(|line| text.part(line)).collect();
    let kinds: Vec<_> = lines.iter().map(|&line| ShowdownLine::of(line)).collect::<Option<_>>()?;
    ShowdownLine::count_showdown(&kinds, options)
        .filter(|&length| kinds[length..].iter().all(|&part| part == ShowdownLine::Comment))?;
    let written = |wanted: &'static [ShowdownLine]| {
        let lines = lines.iter().zip(&kinds).filter(move |(_, kind)| wanted.contains(kind));
        lines.filter_map(|(&line, _)| match parse::parse(line) {
            Line::Entry(parts) => Some(PlayerLine::of(&parts)),
            _ => None,
        })
    };
    let players: Vec<_> = written(&[ShowdownLine::Player, ShowdownLine::Unclear]).collect();
    let board: Vec<_> = written(&[ShowdownLine::Board, ShowdownLine::Street]).collect();

    let mut splice = Splice::default();
    let results = written(&[ShowdownLine::Result]).map(|result| result.body);
    let mut claims: Vec<_> = board.iter().filter_map(|street| street.claim).chain(results).collect();
    let is_alone = players.len() == 1;
    for (seat, player) in players.iter().enumerate() {
        splice.push_link(if seat == 0 { "" } else { " vs " });
        if let Some(name) = player.name.filter(|_| !is_alone) {
            splice.push("", name);
            splice.push_link(": ");
        }
        splice.push("", player.body);
        match player.claim {
            Some(claim) if poker::is_category(claim.text) && !is_alone => {
                splice.push(" (", claim);
                splice.push_link(")");
            }
            Some(claim) if is_one_of(&["wins", "won", "winner", "gagne"], claim.text) && !is_alone => {
                claims.push(player.name.unwrap_or(claim));
            }
            claim => claims.extend(claim),
        }
    }
    let label = players[0].name.filter(|_| is_alone).map(|name| name.text);
    let about = AboutEntry { name: label, claims: &claims, ..AboutEntry::default() };
    let judged = on_board(splice, board.iter().map(|street| street.body), about, options);
    Some(Labelled::new(label, judged))
}

/// Judges the `hands` with a board whose `streets` (flop, turn and river) are written separately.
pub(crate) fn on_board<'a>(
    mut hands: Splice,
    streets: impl IntoIterator<Item = Slice<'a>>,
    about: AboutEntry<'_, '_>,
    options: &Options,
) -> Judged {
    let mut link = " on ";
    for street in streets {
        hands.push(if street.is_empty() { "" } else { std::mem::replace(&mut link, " ") }, street);
    }
    let body = hands.text().span();
    let claims: Vec<_> = about.claims.iter().map(|&claim| hands.push(" ", claim)).collect();
    let text = hands.text();
    let claims: Vec<_> = claims.into_iter().map(|claim| text.at(claim)).collect();
    let about = AboutEntry { name: about.name, claims: &claims, ..AboutEntry::default() };
    let mut judged = entry(text.at(body), about, GameKind::Poker, options);
    hands.restore(&mut judged);
    judged
}
