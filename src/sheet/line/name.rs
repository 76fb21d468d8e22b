//! Finds where a name ends on a line with no colon. Each place is tried, to see whether the rest is a legal entry.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1, take_while1};
use nom::character::complete::char;
use nom::combinator::{iterator, recognize};
use smallvec::SmallVec;

use super::entry::Fit;
use crate::bowling::{self, FRAMES, Rules};
use crate::poker;
use crate::sheet::cell::is_date;
use crate::sheet::cell::is_numbering;
use crate::sheet::error::SheetError;
use crate::syntax::text::{is_letter, is_space};
use crate::syntax::{Parsed, Slice, number};

/// The most words in a name.
const MOST_WORDS: usize = 7;
const DASHES: [char; 4] = ['-', '–', '—', '−'];

/// A line, split into its name and the rest.
pub(crate) struct NameAndBody<'a> {
    pub(crate) name: Option<Slice<'a>>,
    pub(crate) body: Slice<'a>,
    /// The warning, if another cut is legal too.
    pub(crate) doubt: Option<SheetError>,
}

/// A place where a name may end.
#[derive(Clone, Copy)]
struct Cut<'a> {
    /// The name's last word, and what follows it. Both are empty for the cut before the first word.
    word: Slice<'a>,
    separator: &'a str,
    name: Slice<'a>,
    rest: Slice<'a>,
}

/// `<name-field> ::= ( '"' /[^"]*/ '"' | <field-word> ) <separators>`
fn field(input: &str) -> Parsed<'_, (&str, &str)> {
    let quoted = recognize((char('"'), take_till(|c| c == '"'), char('"')));
    (alt((quoted, take_till1(is_separator))), take_while1(is_separator)).parse(input)
}

fn is_separator(c: char) -> bool {
    is_space(c) || is_delimiter(c)
}

fn is_delimiter(c: char) -> bool {
    matches!(c, '\t' | ',' | ';' | '|')
}

/// The line from its first word to its last.
fn without_margins(body: Slice<'_>) -> Slice<'_> {
    body.part(body.text.trim_start_matches('|').trim_end_matches(is_separator)).trim()
}

/// The cut before the first word, and one after each word up to a remark or the end of the first cell.
fn cuts(body: Slice<'_>) -> SmallVec<[Cut<'_>; MOST_WORDS + 1]> {
    let nothing = body.part(&body.text[..0]);
    let mut cuts = SmallVec::new();
    cuts.push(Cut { word: nothing, separator: "", name: nothing, rest: body });
    let inner = without_margins(body);
    for (word, separator) in iterator(inner.text, field).take(MOST_WORDS) {
        let word = inner.part(word);
        if word.text.starts_with('(') && word.text.contains(is_letter) {
            break;
        }
        let (name, rest) = inner.around(word.span().end() - inner.span().start(), separator.len());
        cuts.push(Cut { word, separator, name, rest });
        // `Li, Bo` is one name.
        if separator.contains(is_delimiter) && !(separator == ", " && word.text.ends_with(is_letter)) {
            break;
        }
    }
    cuts
}

impl<'a> Cut<'a> {
    fn named(self, doubt: Option<SheetError>) -> NameAndBody<'a> {
        let name = self.name.part(self.name.text.trim_end_matches(|c| DASHES.contains(&c) || is_separator(c)));
        let is_bullet = name.text.chars().all(|c| "+·◦▪→".contains(c));
        NameAndBody { name: Some(name).filter(|_| !is_bullet), body: self.rest, doubt }
    }

    /// Whether the word before the cut is written in a different style from the rest, which suggests a name.
    fn differs_in_style(self) -> bool {
        let fields = self.rest.text.split(is_separator).filter(|field| !field.is_empty());
        let has_a_field_a_frame = || fields.take(FRAMES + 1).count() == FRAMES && !self.separator.contains('|');
        let delimiter = |separator: &str| separator.chars().find(|&c| is_delimiter(c));
        let is_odd_separator =
            field(self.rest.text).map_or(true, |(_, (_, next))| delimiter(next) != delimiter(self.separator));
        is_odd_separator || (!self.word.text.contains(['X', 'x']) && has_a_field_a_frame())
    }
}

/// Splits a name from the cards after it. Cards seldom look like a name, so the first cut that leaves a whole hand is
/// used.
pub(crate) fn before_cards<'a>(body: Slice<'a>, fit: impl Fn(Slice<'a>) -> Fit) -> NameAndBody<'a> {
    let is_name = |word, rest| !poker::may_be_card(word) || poker::is_name_before(word, rest);
    let starts_with_name = |(rest, (word, _)): (&'a str, (&'a str, _))| {
        // `Jack` and four cards could be read as a hand. A showdown reads its own names.
        let may_pass_for_card = || poker::is_part(word) && !poker::is_showdown(body.text);
        is_name(word, rest) && word.contains(is_letter) && (may_pass_for_card() || !fit(body).is_complete)
    };
    if !field(without_margins(body).text).is_ok_and(starts_with_name) {
        return NameAndBody { name: None, body, doubt: None };
    }
    let cuts = cuts(body);
    let may_end_name = |cut: &&Cut<'a>| {
        // Numbers after a word and a space could be pins or lanes, and not cards.
        let is_plain = cut.word.text.chars().count() > 1
            && cut.rest.text.contains(|c: char| !c.is_ascii_digit() && !is_separator(c));
        cut.separator.contains(is_delimiter) || is_plain
    };
    let is_name_word = |cut: &&Cut<'a>| is_name(cut.word.text, cut.rest.text) || cut.separator.contains(is_delimiter);
    let candidates = || cuts[1..].iter().take_while(is_name_word).filter(may_end_name);
    // If five fields follow and the first is a card, the word is a name even if those fields have a mistake.
    let is_before_hand = |cut: &&Cut<'a>| {
        let mut fields = cut.rest.text.split(is_separator).filter(|field| !field.is_empty());
        fields.next().is_some_and(poker::is_part) && fields.count() + 1 >= poker::HAND
    };
    let damaged = || candidates().find(is_before_hand).filter(|_| !poker::may_be_showdown(body.text));
    candidates().find(|cut| fit(cut.rest).is_complete).or_else(damaged).unwrap_or(&cuts[0]).named(None)
}

/// Splits a name from the marks after it. A name may end in what looks like a ball, and a ball may be mistyped as a
/// letter.
pub(crate) fn before_marks<'a>(body: Slice<'a>, rules: Rules, fit: impl Fn(Slice<'a>) -> Fit) -> NameAndBody<'a> {
    let cuts = cuts(body);
    let search = NameSearch { cuts: &cuts, fit: &fit };
    let is_word = |cut: &Cut<'_>| !bowling::may_be_frame(cut.word.text, rules);
    let plain = cuts[1..]
        .iter()
        .take_while(|cut| is_word(cut) && cut.word.text.contains(|c: char| !c.is_ascii_digit()))
        .count();
    // Initials, numbers and dates may be part of a name too, but only before a whole game.
    let is_frame =
        |word: &str| word.len() > 1 && word.contains(['X', '/']) && bowling::is_marks(word) && !is_date(word);
    let reach = cuts[1..].iter().take_while(|cut| !is_frame(cut.word.text)).count();
    let may_end_name = |&index: &usize| {
        let word = cuts[index].word.text;
        let is_initials = index <= plain + 1 && !bowling::is_marks(word) && !word.contains('/');
        (word.starts_with(is_letter) && (is_initials || is_word(&cuts[index]))) || is_date(word)
    };
    let longer = (plain + 1..=reach).rev().find(may_end_name).map(|index| search.best_from(index));
    let has_choice = || search.ending(plain + 1).is_some();
    match longer.filter(|choice| choice.fit.is_whole()).or_else(|| has_choice().then(|| search.best_from(plain))) {
        Some(choice) => cuts[choice.index].named(choice.doubt),
        None => cuts[plain].named(None),
    }
}

/// The search for the best place to end a name that comes before marks.
struct NameSearch<'a, 's> {
    cuts: &'s [Cut<'a>],
    fit: &'s dyn Fn(Slice<'a>) -> Fit,
}

/// A chosen cut, how well the rest reads as a game, and any warning.
struct CutChoice {
    index: usize,
    fit: Fit,
    doubt: Option<SheetError>,
}

/// A word that could be read as a ball, or as the end of a name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NameEnding {
    /// `Ana - …`, or a bullet.
    Dash,
    /// `Game 1 …`
    Number,
    /// `Ana 2,…` or `Malcolm X,…`: the word is at the end of a cell.
    Cell,
    /// `G1 …`, or a bare number.
    Mark,
}

/// Which of two cuts leave a legal game: the one before a word, or the one after it.
#[derive(Clone, Copy)]
enum LegalCuts {
    Neither,
    Short,
    Long,
    Both,
}

/// Which cut is chosen, and whether a warning mentions the other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CutTaken {
    Short,
    Long,
    ShortInDoubt,
    LongInDoubt,
}

impl NameEnding {
    /// Chooses between the cuts before and after `word`. `cut` is the one after it.
    fn take(self, legal: LegalCuts, word: &str, cut: Cut<'_>) -> CutTaken {
        let has_field = |wanted: &str| cut.rest.text.split(is_separator).any(|field| field == wanted);
        let is_initial = is_initial(word);
        // Players and games are numbered from 1, and few games start with so few pins.
        let is_low_number = matches!(word, "1" | "2" | "3" | "4");
        match (self, legal) {
            (_, LegalCuts::Short) => CutTaken::Short,
            (Self::Number, LegalCuts::Both) if matches!(word, "0" | "10") || !cut.separator.contains(is_delimiter) => {
                CutTaken::LongInDoubt
            }
            (Self::Number, _) => CutTaken::Long,
            (Self::Dash, LegalCuts::Neither) if !cut.differs_in_style() => CutTaken::Short,
            (Self::Dash, LegalCuts::Both) if !cut.differs_in_style() && has_field(word) => CutTaken::ShortInDoubt,
            (Self::Dash, LegalCuts::Both) if !cut.differs_in_style() && !has_field("0") => CutTaken::LongInDoubt,
            (Self::Dash, _) => CutTaken::Long,
            (Self::Cell | Self::Mark, LegalCuts::Neither) => CutTaken::Short,
            (Self::Cell, LegalCuts::Long) if cut.differs_in_style() => CutTaken::Long,
            (Self::Cell, LegalCuts::Long) => CutTaken::LongInDoubt,
            (Self::Cell, LegalCuts::Both) if cut.differs_in_style() || is_initial => CutTaken::LongInDoubt,
            (Self::Cell, LegalCuts::Both) if is_low_number => CutTaken::ShortInDoubt,
            (Self::Cell, LegalCuts::Both) => CutTaken::Short,
            // A whole frame too many is more likely a mistake than a name.
            (Self::Mark, LegalCuts::Long)
                if cut.differs_in_style() && (is_initial || number(word).is_some_and(|_| word.len() == 1)) =>
            {
                CutTaken::LongInDoubt
            }
            (Self::Mark, LegalCuts::Both) if cut.differs_in_style() || is_initial => CutTaken::ShortInDoubt,
            (Self::Mark, LegalCuts::Long | LegalCuts::Both) => CutTaken::Short,
        }
    }
}

impl NameSearch<'_, '_> {
    /// The cut at `index`, or a later one if a longer name fits better.
    fn best_from(&self, index: usize) -> CutChoice {
        let short = CutChoice { index, fit: (self.fit)(self.cuts[index].rest), doubt: None };
        let Some(ending) = self.ending(index + 1) else { return short };
        let long = self.best_from(index + 1);
        let is_legal = |choice: &CutChoice| match ending {
            NameEnding::Dash | NameEnding::Number => choice.fit.score.is_some(),
            NameEnding::Cell | NameEnding::Mark => choice.fit.is_whole(),
        };
        let legal = match (is_legal(&short), is_legal(&long)) {
            (false, false) => LegalCuts::Neither,
            (true, false) => LegalCuts::Short,
            (false, true) => LegalCuts::Long,
            (true, true) => LegalCuts::Both,
        };
        let word = self.cuts[index + 1].word;
        let take = ending.take(legal, word.text, self.cuts[long.index]);
        let is_name = matches!(take, CutTaken::Long | CutTaken::LongInDoubt);
        let (mut chosen, other) = if is_name { (long, short) } else { (short, long) };
        if matches!(take, CutTaken::ShortInDoubt | CutTaken::LongInDoubt) && chosen.fit.score != other.fit.score {
            let score = chosen.fit.score.unwrap_or_default();
            let other_score = other.fit.score;
            chosen.doubt = Some(SheetError::NameOrBall {
                word: word.text.to_owned(),
                is_name,
                score,
                other_score,
                span: word.span(),
            });
        }
        chosen
    }

    /// How the word of the cut at `index` might end a name.
    fn ending(&self, index: usize) -> Option<NameEnding> {
        let cut = self.cuts.get(index)?;
        let before = self.cuts[index - 1];
        let word = cut.word.text;
        let is_number = word.trim_start_matches('#').bytes().all(|byte| byte.is_ascii_digit());
        let has_name = before.name.text.contains(is_letter) && !bowling::is_marks(before.name.text);
        let is_followed_by_dash = self.cuts.get(index + 1).is_some_and(|next| is_dash(next.word.text));
        if is_dash(word) && !cut.separator.contains(is_delimiter) && !is_dash(before.word.text) {
            Some(NameEnding::Dash)
        } else if is_number && (is_numbering(before.word.text) || word.starts_with('#')) {
            Some(NameEnding::Number)
        } else if word.contains('/') || word.len() > 3 || before.separator.contains(is_delimiter) {
            None
        } else if has_name && cut.separator.contains(is_delimiter) {
            Some(NameEnding::Cell)
        } else {
            let is_first = index == 1 || !bowling::is_marks(before.word.text);
            (is_first
                && (cut.differs_in_style() || is_followed_by_dash || (has_name && word.len() == 1 && is_initial(word))))
            .then_some(NameEnding::Mark)
        }
    }
}

fn is_initial(word: &str) -> bool {
    word.starts_with(is_letter) && !word.contains(['X', 'x'])
}

fn is_dash(word: &str) -> bool {
    word.strip_prefix(DASHES) == Some("")
}
