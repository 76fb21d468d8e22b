//! Detects which game some lines hold. Each game is tried on them, and the one that explains the most is chosen.

use std::cmp::Reverse;

use super::notation::Notations;
use crate::diagnostic::Problem;
use crate::letters::{self, Likeness};
use crate::sheet::cell::{bowler_of_line, names_nobody};
use crate::sheet::entry::GameKind;
use crate::sheet::error::{Refusal, SheetError};
use crate::sheet::layout::LineKind;
use crate::sheet::line::{self, Line, LineContent, LineParts, is_stray_word, looks_like_entry, typed};
use crate::sheet::options::Options;
use crate::syntax::text::is_space;
use crate::syntax::{Slice, Span};
use crate::{bowling, poker};

/// If a game leads by more than this many complete entries, no more lines are tried.
const DECISIVE_LEAD: usize = 32;
/// This many bytes of a line are enough to decide what it is.
const LINE_SAMPLE: usize = 4096;

/// The result of reading some lines as one game.
#[derive(Clone, Copy, Debug)]
struct GameTrial {
    game: GameKind,
    /// Lines with all their balls, cards or letters.
    complete: usize,
    /// How many characters it explains. This chooses the game if no line is complete.
    explained: usize,
    scored: usize,
    /// Lines that cannot be scored, and how many of those have only one mistake.
    damaged: usize,
    nearly_right: usize,
}

/// The trials of all games on the same lines.
#[derive(Debug)]
pub(super) struct Survey {
    bowling: GameTrial,
    poker: GameTrial,
    table: GameTrial,
    notations: Notations,
    /// Lines that are not comments.
    lines: usize,
    /// Lines that could be read as part of a letter table, and lines that could be read as a word.
    table_lines: usize,
    word_lines: usize,
    /// The index of the first line that looks like an entry.
    first: Option<usize>,
}

/// Why no game can be chosen.
#[derive(Clone, Copy, Debug)]
pub(super) enum Undecided {
    Tie(GameKind, GameKind),
    /// Holds the game that fitted best.
    NoneFits(GameKind),
    WordsAmongScores,
}

impl Undecided {
    pub(super) fn at(self, span: Span) -> Problem {
        match self {
            Self::Tie(first, second) => SheetError::AmbiguousGame { first, second, span }.into(),
            Self::NoneFits(game) => Refusal::NoGameFits(game).at(span),
            Self::WordsAmongScores => Refusal::WordsAmongScores.at(span),
        }
    }
}

impl GameTrial {
    fn new(game: GameKind) -> Self {
        Self { game, complete: 0, explained: 0, scored: 0, damaged: 0, nearly_right: 0 }
    }

    /// Tries one line. True if it is complete.
    fn add(&mut self, line: Slice<'_>, options: &Options) -> bool {
        let LineContent::Entry(entry) = line::text_line(line, self.game, options) else { return false };
        let judged = &entry.judged;
        self.complete += usize::from(judged.is_complete);
        if judged.scored.is_some() {
            self.scored += 1;
        } else if judged.is_rejected() && !judged.is_illegal_as_claimed {
            self.damaged += 1;
            self.nearly_right += usize::from(judged.errors() == 1);
        }
        judged.is_complete
    }
}

impl Survey {
    pub(super) fn of<'a>(lines: impl Iterator<Item = &'a str>, options: &Options) -> Self {
        let [bowling, poker, table] = [GameKind::Bowling, GameKind::Poker, GameKind::Table].map(GameTrial::new);
        let mut survey = Self {
            bowling,
            poker,
            table,
            notations: Notations::default(),
            lines: 0,
            table_lines: 0,
            word_lines: 0,
            first: None,
        };
        let mut prose_above = 0;
        for (index, line) in lines.enumerate() {
            let line = Slice::new(&line[..line.floor_char_boundary(LINE_SAMPLE)]);
            let Line::Entry(parts) = line::parse(line) else { continue };
            let is_stray = options.table.is_none() && is_stray_word(line.trim().text, prose_above);
            if !is_stray && survey.add(line, &parts, options) {
                survey.first.get_or_insert(index);
                prose_above = 0;
            } else {
                prose_above += 1;
            }
            if survey.is_decided(options) {
                break;
            }
        }
        survey
    }

    /// Tries one line as each game. False if it is prose.
    fn add(&mut self, line: Slice<'_>, parts: &LineParts<'_>, options: &Options) -> bool {
        self.lines += 1;
        let is_scores = self.notations.add(parts, options);
        let is_game = self.bowling.add(line, options);
        // Scores such as `150 160` can be read as frames of three balls, but no real game starts every frame with 1 or
        // 2 pins.
        self.bowling.complete -= usize::from(is_game && is_scores);
        let is_hand = self.poker.add(line, options);
        // `1: XXXXXXXXXXXX` is a numbered game and `X 7` is the start of a game, though X is a letter.
        let is_on_trust = parts.body.is_empty() && parts.label.is_some() && parts.claim.is_some();
        let is_no_table = is_game || is_on_trust || bowling::is_marks(line.text);
        let as_table = match if is_no_table { Likeness::None } else { letters::likeness(line.text) } {
            // `Bo: X X X` is a correct start of a game.
            Likeness::Damaged if bowling::is_marks(parts.body.text) => Likeness::None,
            likeness => likeness,
        };
        self.add_as_table(line.text, as_table);
        self.word_lines += usize::from(as_table != Likeness::Plain && letters::is_word(parts.body.text));
        // A showdown has its names inside it, so its body is only the last player's cards.
        let played = if poker::is_like_showdown(parts.entry.text) { parts.entry } else { parts.body };
        let (marks, cards) = if looks_like_entry(line.text) { marks_and_cards(played.text) } else { (0, 0) };
        self.bowling.explained += marks;
        self.poker.explained += cards;
        is_game || is_hand || as_table == Likeness::Plain || marks + cards > 0
    }

    fn add_as_table(&mut self, line: &str, likeness: Likeness) {
        let width = |text: &str| text.chars().filter(|&c| !is_space(c) && !",;|:\"".contains(c)).count();
        self.table_lines += usize::from(likeness >= Likeness::Possible);
        self.table.complete += usize::from(likeness == Likeness::Plain);
        self.table.explained += match likeness {
            Likeness::None => 0,
            Likeness::Damaged => 1 + line.split(|c: char| !c.is_alphabetic()).filter(|word| width(word) == 1).count(),
            Likeness::Possible | Likeness::Plain => width(line),
        };
    }

    /// Whether more lines could not change which game leads.
    pub(super) fn is_decided(&self, options: &Options) -> bool {
        let [first, second, _] = self.ranked(|trial| trial.complete);
        match options.table {
            Some(_) => self.word_lines.abs_diff(self.table_lines) > DECISIVE_LEAD,
            None => first.complete.max(self.notations.score_lines()) > second.complete + DECISIVE_LEAD,
        }
    }

    fn ranked(&self, votes: fn(&GameTrial) -> usize) -> [GameTrial; 3] {
        let mut ranked = [self.bowling, self.poker, self.table];
        ranked.sort_by_key(|trial| Reverse(votes(trial)));
        ranked
    }

    pub(super) fn has_complete_entry(&self) -> bool {
        self.bowling.complete + self.poker.complete > 0
    }

    pub(super) fn has_table_line(&self) -> bool {
        self.table_lines > 0
    }

    pub(super) fn first_entry(&self) -> Option<usize> {
        self.first
    }

    /// Chooses bare scores or single balls, if they explain more lines than whole entries do, and at least a fifth of
    /// all lines.
    pub(super) fn notation(&self, options: &Options) -> Option<LineKind> {
        let games = if options.partial { self.bowling.scored } else { self.bowling.complete };
        let may_be_bowling = options.game.map_or(options.table.is_none(), |game| game == GameKind::Bowling);
        let leads = |lines: usize| {
            may_be_bowling
                && lines > games.max(self.poker.complete)
                && lines >= self.table.complete
                && 5 * lines >= self.lines
        };
        if leads(self.notations.ball_lines()) {
            Some(LineKind::Balls)
        } else if leads(self.notations.score_lines()) {
            Some(LineKind::Scores(self.notations.tail()))
        } else {
            None
        }
    }

    pub(super) fn lines(&self, options: &Options) -> Result<LineKind, Undecided> {
        match self.notation(options) {
            Some(LineKind::Scores(_)) if self.notations.has_words_among_scores() => Err(Undecided::WordsAmongScores),
            Some(lines) => Ok(lines),
            None => self.game(options).map(LineKind::Entries),
        }
    }

    /// How many lines are valid under the likeliest reading.
    pub(super) fn valid_lines(&self, options: &Options) -> usize {
        match self.lines(options) {
            Ok(LineKind::Entries(GameKind::Bowling)) => self.bowling.scored,
            Ok(LineKind::Entries(GameKind::Poker)) => self.poker.scored,
            Ok(LineKind::Entries(GameKind::Words)) => self.word_lines,
            Ok(LineKind::Scores(_)) => self.notations.score_lines(),
            Ok(LineKind::Balls) => self.notations.ball_lines(),
            _ => 0,
        }
    }

    pub(super) fn game(&self, options: &Options) -> Result<GameKind, Undecided> {
        if let Some(game) = options.game {
            return Ok(game);
        }
        if options.table.is_some() {
            // `a: 1` may be a word and a label, in either order. Several such lines are a letter table.
            let is_table = self.table.complete > self.word_lines || (self.table_lines > 1 && self.word_lines == 0);
            return Ok(if is_table { GameKind::Table } else { GameKind::Words });
        }
        let has_complete = self.has_complete_entry() || self.table.complete > 0;
        let votes: fn(&GameTrial) -> usize =
            if has_complete { |trial| trial.complete } else { |trial| trial.explained };
        let [first, second, _] = self.ranked(votes);
        match options.implied_game() {
            // The letters of five-pin bowling could be read as cards or tiles.
            Some(GameKind::Bowling) if !has_complete && self.bowling.explained > 0 => {
                self.accept_if_it_fits(self.bowling)
            }
            _ if votes(&first) > votes(&second) => self.accept_if_it_fits(first),
            Some(implied) if [first.game, second.game].contains(&implied) => Ok(implied),
            // If no game explains anything, as with bare scores, assume bowling.
            _ if votes(&first) == 0 => Ok(GameKind::Bowling),
            _ => Err(Undecided::Tie(first.game, second.game)),
        }
    }

    /// Fails if few lines are even nearly right in the best game, because listing their mistakes would not help.
    fn accept_if_it_fits(&self, best: GameTrial) -> Result<GameKind, Undecided> {
        let is_mostly_damaged = best.damaged > best.scored.max(1);
        let few_come_near = 3 * (best.scored + best.nearly_right) <= self.lines;
        if is_mostly_damaged && few_come_near { Err(Undecided::NoneFits(best.game)) } else { Ok(best.game) }
    }
}

/// Whether some line is only a name, and is just above a game that has no name.
pub(super) fn has_name_titles(text: &str, lines: LineKind, options: &Options) -> bool {
    let is_nameless = |line: &str| {
        let Line::Entry(parts) = line::parse(Slice::new(line)) else { return false };
        match (typed::likely_scores(&parts), line::text_line(Slice::new(line), GameKind::Bowling, options)) {
            (Some(typed), _) if matches!(lines, LineKind::Scores(_)) => {
                typed.name.is_none_or(|name| names_nobody(name.text))
            }
            (_, LineContent::Entry(entry)) => {
                entry.judged.is_complete && entry.label.as_deref().is_none_or(names_nobody)
            }
            _ => false,
        }
    };
    let filled: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    lines.game() == GameKind::Bowling
        && filled.windows(2).any(|pair| bowler_of_line(pair[0]).is_some() && is_nameless(pair[1]))
}

/// How many characters of a damaged entry each game explains.
fn marks_and_cards(body: &str) -> (usize, usize) {
    let marks = bowling::likeness(body);
    let cards = poker::likeness(body);
    // More than ten numbers are balls, though most of them could be read as cards.
    let fields = body.split(|c| is_space(c) || c == ',').filter(|field| !field.is_empty()).count();
    (marks, if fields > bowling::FRAMES && cards == marks { 0 } else { cards })
}
