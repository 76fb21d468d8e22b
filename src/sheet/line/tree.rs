//! A line as a tree: its parts, with the tree that its game makes of the entry.

use super::entry::{cards, entry, is_claim, named_marks};
use super::judged::Labelled;
use super::parse::{self, Line};
use super::text::{LineContent, as_entry, cut, multiline_showdown, text_line};
use super::typed;
use super::written::WrittenEntry;
use crate::sheet::entry::GameKind;
use crate::sheet::options::Options;
use crate::syntax::text::is_space;
use crate::syntax::{Kind, Slice, Span, number};
use crate::{bowling, poker};

/// The syntax tree of a line that holds an entry.
#[derive(Debug)]
pub(crate) struct LineTree<'a> {
    text: Slice<'a>,
    written: WrittenEntry<'a>,
    pub(crate) body: EntryTree<'a>,
}

/// The syntax tree of a game or a hand.
#[derive(Debug)]
pub(crate) enum EntryTree<'a> {
    Bowling(bowling::Rolls<'a>),
    Poker(poker::PokerEntry<'a>),
}

/// A line of a sheet, which may or may not hold an entry.
pub(crate) enum SheetLine<'a> {
    Entry(Box<LineTree<'a>>),
    /// The nodes of any other line, parents before their children.
    Other(Vec<(Kind, Span)>),
}

impl<'a> SheetLine<'a> {
    pub(crate) fn parse(text: Slice<'a>, game: GameKind, options: &Options) -> Self {
        let span = text.trim().span();
        let content = text_line(text, game, options);
        let scores = match parse::parse(text) {
            Line::Entry(parts) if game == GameKind::Bowling && !content.is_whole_entry() => {
                typed::likely_scores(&parts)
            }
            _ => None,
        };
        let figure =
            |text: Slice<'_>, kind| (if number(text.text).is_some() { kind } else { Kind::Unknown }, text.span());
        Self::Other(match (scores, content) {
            (Some(typed), _) => {
                let name = typed.name.map(|name| (Kind::Label, name.span()));
                let scores = typed.scores.iter().map(|&score| figure(score, Kind::Number));
                let total = typed.total.map(|total| figure(total, Kind::Claim));
                [(Kind::Scores, span)].into_iter().chain(name).chain(scores).chain(total).collect()
            }
            (_, LineContent::Entry(_)) => return Self::Entry(Box::new(LineTree::parse(text, game, options))),
            (_, LineContent::Total(total)) => vec![(Kind::Total, span), (Kind::Claim, total)],
            (_, LineContent::Comment) => vec![(Kind::Comment, span)],
            (_, LineContent::Skipped(_) | LineContent::Markup) => vec![(Kind::Prose, span)],
        })
    }
}

impl<'a> LineTree<'a> {
    /// Reads text that was given as one game of bowling, or else of poker.
    pub(crate) fn parse(text: Slice<'a>, game: GameKind, options: &Options) -> Self {
        let (written, _) = cut(&as_entry(text), &[], game, options);
        let body = match game {
            GameKind::Poker => EntryTree::Poker(poker::parse(written.body)),
            _ => EntryTree::Bowling(bowling::parse(written.body, options.rules)),
        };
        Self { text, written, body }
    }

    /// Whether it is a showdown with a line for its board and for each player.
    pub(crate) fn has_several_lines(&self, options: &Options) -> bool {
        multiline_showdown(self.text, self.game(), options).is_some()
    }

    fn game(&self) -> GameKind {
        if let EntryTree::Poker(_) = self.body { GameKind::Poker } else { GameKind::Bowling }
    }

    pub(crate) fn judge(&self, options: &Options) -> Labelled {
        multiline_showdown(self.text, self.game(), options).unwrap_or_else(|| {
            self.written.judge(&[], self.game(), |about| match &self.body {
                _ if self.written.body.is_empty() => entry(self.written.body, about, self.game(), options),
                EntryTree::Bowling(rolls) => {
                    named_marks(bowling::evaluate(rolls.clone(), options.rules, options.partial), about)
                }
                EntryTree::Poker(entry) => cards(poker::evaluate(entry, options.poker_rules()), about),
            })
        })
    }

    /// The nodes around the entry.
    pub(crate) fn nodes(&self) -> Vec<(Kind, Span)> {
        let WrittenEntry { parts, name, claim, .. } = &self.written;
        let is_read = |text: &str| match &self.body {
            EntryTree::Poker(entry) if entry.is_showdown() => true,
            EntryTree::Poker(_) => is_claim(text, GameKind::Poker),
            // Running totals may stop early.
            EntryTree::Bowling(_) => {
                let mut totals = text.split(|c| is_space(c) || ",;|".contains(c)).filter(|total| !total.is_empty());
                is_claim(text, GameKind::Bowling) || totals.all(|total| number(total).is_some())
            }
        };
        let step = |step: Slice<'a>| {
            let kind = if parse::value_of(step.text).is_some() {
                Kind::Step
            } else if is_read(step.text) {
                Kind::Claim
            } else {
                Kind::Prose
            };
            (kind, step)
        };
        let claim = claim.map(|claim| (if is_read(claim.text) { Kind::Claim } else { Kind::Unknown }, claim));
        let comment = self.text.at(Span::new(parts.whole.span().end(), self.text.span().end())).trim();
        let before = [(Kind::Stamp, parts.stamp), (Kind::Label, name.and_then(parse::name))];
        let before = before.into_iter().filter_map(|(kind, part)| Some((kind, part?)));
        let after = parts.steps().map(step).chain(claim).chain([(Kind::Comment, comment)]);
        before.chain(after).map(|(kind, part)| (kind, part.span())).collect()
    }
}
