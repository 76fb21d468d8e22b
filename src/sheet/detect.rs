//! Which game a sheet holds, and which of its lines are prose.

use super::error::SheetError;
use super::judge::judge;
use super::line::{Line, Parts, split};
use super::{GameKind, Options, claim};
use crate::letters::{self, Likeness, likeness};
use crate::syntax::tokens::is_space;
use crate::syntax::{Slice, Span};
use crate::{bowling, poker};

/// A game that leads by this many complete entries cannot be mistaken for another.
const DECISIVE_LEAD: usize = 32;
/// More of a line than this says nothing new about what it is.
const SAMPLE: usize = 4096;

/// The candidates, in the order in which their votes are kept.
const GAMES: [GameKind; 3] = [GameKind::Bowling, GameKind::Poker, GameKind::Table];

/// What the start of a sheet shows.
#[derive(Debug, Default)]
pub(super) struct Survey {
    complete: [usize; 3],
    /// Characters explained, which decide when no line is complete.
    explained: [usize; 3],
    /// Lines that would do for a table, plainly or not.
    table_lines: usize,
    word_lines: usize,
    /// The index of the first line that counted.
    pub(super) first: Option<usize>,
}

/// Two games that read a sheet equally well.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tie(GameKind, GameKind);

impl Tie {
    pub(super) fn error(self, span: Option<Span>) -> SheetError {
        SheetError::AmbiguousGame { first: self.0, second: self.1, span }
    }
}

impl Survey {
    pub(super) fn of(lines: impl Iterator<Item = impl AsRef<str>>, options: &Options) -> Self {
        let mut survey = Self::default();
        for (index, line) in lines.enumerate() {
            if survey.add(sample(line.as_ref()), options) {
                survey.first.get_or_insert(index);
            }
            let [first, second, _] = ranked(survey.complete);
            let is_decided = match options.table {
                Some(_) => survey.word_lines.abs_diff(survey.table_lines) > DECISIVE_LEAD,
                None => first.0 > second.0 + DECISIVE_LEAD,
            };
            if is_decided {
                break;
            }
        }
        survey
    }

    /// Counts a line, unless it is blank or prose.
    fn add(&mut self, line: &str, options: &Options) -> bool {
        let unit = Slice::new(line);
        let Line::Entry(parts) = split(unit) else { return false };
        let is_complete = |game| judge(unit, parts.for_game(game, false), None, game, options).is_complete;
        // `1: XXXXXXXXXXXX` is a numbered game and `X 7` a begun one, though X is a letter.
        let is_bowling = is_complete(GameKind::Bowling);
        let is_on_trust = parts.body.is_empty() && parts.label.is_some() && parts.claim.is_some();
        let as_table =
            if is_bowling || is_on_trust || bowling::is_marks(line) { Likeness::None } else { likeness(line) };
        self.table_lines += usize::from(as_table >= Likeness::Possible);
        self.word_lines += usize::from(as_table != Likeness::Plain && letters::is_word(parts.body.text));
        let complete = [is_bowling, is_complete(GameKind::Poker), as_table == Likeness::Plain];
        let [marks, cards] = match looks_like_entry(line) {
            true => [bowling::likeness(parts.body.text), poker::likeness(parts.body.text)],
            false => [0, 0],
        };
        // A dozen numbers are balls, though most of them would do for cards.
        let has_many_fields =
            parts.body.text.split(|c| is_space(c) || c == ',').filter(|field| !field.is_empty()).count() > 10;
        let cards = if has_many_fields && cards == marks { 0 } else { cards };
        let tiles = match as_table {
            Likeness::None => 0,
            Likeness::Damaged => 1 + line.split(|c: char| !c.is_alphabetic()).filter(|word| width(word) == 1).count(),
            Likeness::Possible | Likeness::Plain => width(line),
        };
        for (index, explained) in [marks, cards, tiles].into_iter().enumerate() {
            self.complete[index] += usize::from(complete[index]);
            self.explained[index] += explained;
        }
        complete.contains(&true) || marks + cards > 0
    }

    pub(super) fn has_complete_entry(&self) -> bool {
        self.complete[..2] != [0, 0]
    }

    pub(super) fn has_table_line(&self) -> bool {
        self.table_lines > 0
    }

    pub(super) fn game(&self, options: &Options) -> Result<GameKind, Tie> {
        if let Some(game) = options.game {
            return Ok(game);
        }
        if options.table.is_some() {
            // `a: 1` may be a word with a label, or the other way round; several such lines are a table.
            let is_table = self.complete[2] > self.word_lines || (self.table_lines > 1 && self.word_lines == 0);
            return Ok(if is_table { GameKind::Table } else { GameKind::Words });
        }
        let votes = if self.complete == [0; 3] { self.explained } else { self.complete };
        let [first, second, _] = ranked(votes);
        match options.implied_game() {
            _ if first.0 > second.0 => Ok(first.1),
            Some(implied) if [first.1, second.1].contains(&implied) => Ok(implied),
            // Scores alone are bowling.
            _ if first.0 == 0 => Ok(GameKind::Bowling),
            _ => Err(Tie(first.1, second.1)),
        }
    }
}

fn ranked(votes: [usize; 3]) -> [(usize, GameKind); 3] {
    let mut ranked = std::array::from_fn(|index| (votes[index], GAMES[index]));
    ranked.sort_by_key(|&(votes, _)| std::cmp::Reverse(votes));
    ranked
}

fn sample(line: &str) -> &str {
    &line[..line.floor_char_boundary(SAMPLE)]
}

/// The characters that are not separators.
fn width(text: &str) -> usize {
    text.chars().filter(|&c| !is_space(c) && !",;|:\"".contains(c)).count()
}

/// Whether a line that has mistakes is a damaged entry of any game, rather than prose or a heading of frame numbers.
pub(crate) fn looks_like_entry(line: &str) -> bool {
    let Line::Entry(Parts { whole, label, body, claim }) = split(Slice::new(sample(line))) else { return false };
    if label.is_some() && claim.is_some_and(|claim| claim::number(claim.text).is_some()) {
        return true;
    }
    if whole
        .text
        .split(is_space)
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
        .contains("1 2 3 4 5 6 7 8 9 10")
    {
        return false;
    }
    // A rule across the page. Other runs of dashes may be a game of misses with a slip in it.
    if whole.text.bytes().all(|byte| byte == b'-') && !(4..=23).contains(&whole.text.len()) && whole.text.len() > 2 {
        return false;
    }
    let entry = &whole.text[..body.span().end() - whole.span().start()];
    let explained = |text: &str| {
        let text = undated(text).replace([':', '"'], " ");
        (bowling::likeness(&text), poker::likeness(&text))
    };
    let (marks, cards) = explained(entry);
    if 2 * marks.max(cards) >= width(entry).max(1) {
        return true;
    }
    // A long name or remark must not turn a game into prose.
    let bare = body.text.split('(').next().unwrap_or_default();
    let (marks, cards) = explained(bare);
    let clears = undated(bare)
        .split(is_space)
        .filter(|word| bowling::is_marks(word))
        .flat_map(|word| word.matches(['X', '/']))
        .count();
    let is_mostly = |explained: usize| 4 * explained >= 3 * width(bare).max(1);
    (is_mostly(marks) && (clears > 0 || marks >= 4))
        || (is_mostly(cards) && cards >= 4)
        || (marks >= 10 && (clears >= 2 || 2 * marks >= width(bare)))
        || (marks >= 18 && bare.contains('-'))
        || poker::resembles(body.text)
}

fn undated(text: &str) -> String {
    text.split(is_space).filter(|word| !is_date(word)).collect::<Vec<_>>().join(" ")
}

/// `2026-12-25`, `25/12/26`, `2026`, `2025-26` or `19:30`: digits that are common in titles.
fn is_date(word: &str) -> bool {
    let word = word.trim_matches(|c: char| ",;.():".contains(c));
    let groups: Vec<_> = word.split(['-', '/', '.', ':', '–']).take(4).collect();
    let is_year = |group: &str| group.len() == 4 && (group.starts_with("19") || group.starts_with("20"));
    groups.iter().all(|group| !group.is_empty() && group.len() <= 4 && group.bytes().all(|byte| byte.is_ascii_digit()))
        && match groups[..] {
            [year] => is_year(year),
            [first, _] => is_year(first) || word.contains(':'),
            [first, _, last] => is_year(first) || is_year(last) || last.len() == 2,
            _ => false,
        }
}
