//! Claims that can be found only by trying the game's rules: after `9->`, and in a line's last field.

use nom::Parser;
use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::char;
use nom::combinator::iterator;
use nom::multi::many0_count;

use super::entry::{Fit, is_claim};
use super::parse::{LineParts, is_error_word};
use crate::poker;
use crate::sheet::cell::may_be_entry;
use crate::sheet::entry::GameKind;
use crate::syntax::text::{QUOTES, is_space, taken};
use crate::syntax::{Slice, Span, SyntaxError, number};

/// No claim has more words than `White wins with three of a kind`.
const MOST_WORDS: usize = 7;
const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];
/// A number up to this one may be a ball or a card.
const LARGEST_COUNT: u64 = 10;

/// In `9->90`, reads the arrow's dash as a miss, if the game needs it to be complete.
pub(crate) fn with_misses<'a>(parts: &LineParts<'a>, fit: impl Fn(&LineParts<'a>) -> Fit) -> Option<LineParts<'a>> {
    let link = parts.link();
    let (_, dashes) = many0_count(char::<_, SyntaxError<'_>>('-')).parse(link.text).ok()?;
    if dashes == 0 || parts.body.is_empty() || parts.claim.is_some_and(|claim| is_error_word(claim.text)) {
        return None;
    }
    let with_dashes = |count: usize| {
        let longer = |part: Slice<'a>| parts.whole.at(part.span().to(link.span_of(&link.text[..count])));
        LineParts { entry: longer(parts.entry), body: longer(parts.body), ..*parts }
    };
    let mut readings = [*parts].into_iter().chain((1..=dashes).map(with_dashes));
    readings.find(|reading| fit(reading).is_complete)
}

/// Reads the line's last field as a claim. This is for a line that cannot be scored as a whole.
pub(crate) fn in_last_field<'a>(
    parts: &LineParts<'a>,
    game: GameKind,
    fit: impl Fn(&LineParts<'a>) -> Fit,
) -> Option<LineParts<'a>> {
    let cut = |field: LastField<'a>| {
        let entry = parts.whole.at(Span::new(parts.entry.span().start(), field.before.span().end()));
        let parts = LineParts { entry, body: field.before, claim: Some(field.claim), ..*parts };
        (field.has_shape(entry.text, game) && field.is_claim(game, fit(&parts))).then_some(parts)
    };
    let is_in_remark = |field: &LastField<'_>| field.claim.text.contains(')') && !field.claim.text.contains('(');
    last_fields(parts.body).filter(|field| !is_in_remark(field)).find_map(cut)
}

/// A line's body, split into a possible claim at its end and the text before that.
#[derive(Clone, Copy)]
struct LastField<'a> {
    before: Slice<'a>,
    separator: &'a str,
    claim: Slice<'a>,
}

fn is_separator(c: char) -> bool {
    is_space(c) || DELIMITERS.contains(&c)
}

/// `<last-fields> ::= { <separators> <field-word> }`, giving the cut before each of the last words, the shortest claim
/// first.
fn last_fields(body: Slice<'_>) -> impl Iterator<Item = LastField<'_>> {
    let field = (take_while::<_, _, SyntaxError<'_>>(is_separator), take_till1(is_separator));
    let fields: Vec<_> = iterator(body.text, field).collect();
    let end = fields.last().map_or(body.span(), |(_, word)| body.span_of(word));
    fields.into_iter().skip(1).rev().take(MOST_WORDS).map(move |(separator, word)| LastField {
        before: body.part(taken(body.text, separator)),
        separator,
        claim: body.at(body.span_of(word).to(end)).unwrap_from(QUOTES).unwrap_from(&[('(', ')')]),
    })
}

impl LastField<'_> {
    /// Whether the field looks like a claim. `entry` is all that comes before it, with its labels.
    fn has_shape(self, entry: &str, game: GameKind) -> bool {
        let text = self.claim.text;
        match game {
            GameKind::Bowling => number(text).is_some() || is_error_word(text),
            _ => {
                let may_be_winner = self.has_own_delimiter() && !poker::may_be_card(text);
                is_claim(text, game) || (may_be_winner && poker::is_showdown(entry))
            }
        }
    }

    /// Whether the delimiter before it is used at most once earlier, where it may separate the name from the entry.
    fn has_own_delimiter(self) -> bool {
        self.separator.chars().any(|c| DELIMITERS.contains(&c) && self.before.text.matches(c).nth(1).is_none())
    }

    /// Whether it is a claim, and not an extra ball, frame or card. `fit` describes the text before it.
    fn is_claim(self, game: GameKind, fit: Fit) -> bool {
        let text = self.claim.text;
        if is_error_word(text) {
            return fit.is_complete || self.has_own_delimiter() || may_be_entry(self.before.text);
        }
        let Ok(written) = text.parse::<u64>() else {
            return fit.is_whole() || (is_claim(text, game) && (fit.is_complete || self.is_clearly_separate()));
        };
        let is_right = fit.score == Some(written);
        let follows_one_word = !self.before.text.contains(is_separator);
        let may_be_extra = match game {
            GameKind::Bowling if written <= LARGEST_COUNT => !(is_right && follows_one_word),
            GameKind::Bowling => text.len() == 2 && !is_right && !follows_one_word,
            _ => poker::is_part(text),
        };
        let is_plain = self.has_own_delimiter() || !may_be_extra;
        (fit.is_whole() && is_plain) || (text.len() > 2 && self.is_clearly_separate())
    }

    /// Whether it is plainly a claim, even after a damaged entry.
    fn is_clearly_separate(self) -> bool {
        self.has_own_delimiter() && may_be_entry(self.before.text)
    }
}
