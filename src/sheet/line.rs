//! A line of a text sheet, as `grammar/sheet.bnf` gives it: `[label:] body [= claim] [# comment]`.

use nom::Parser;
use nom::bytes::complete::take_while;
use nom::character::complete::one_of;
use nom::combinator::opt;
use nom::sequence::terminated;

use super::{GameKind, claim};
use crate::syntax::tokens::{digits, is_letter, is_space, keyword, spaces1, starts_comment};
use crate::syntax::{Parsed, Slice};
use crate::{bowling, poker};

const QUOTES: &[(char, char)] = &[('"', '"'), ('\'', '\''), ('“', '”'), ('«', '»'), ('`', '`')];

pub(super) enum Line<'a> {
    Blank,
    /// `Total: 220`
    Total(Slice<'a>),
    Entry(Parts<'a>),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Parts<'a> {
    /// All of it but the comment.
    pub(super) whole: Slice<'a>,
    pub(super) label: Option<Slice<'a>>,
    pub(super) body: Slice<'a>,
    pub(super) claim: Option<Slice<'a>>,
}

/// Where a line's punctuation stands, outside parentheses.
#[derive(Default)]
struct Punctuation {
    /// The last before any `=`, since a label may hold a time of day.
    colon: Option<usize>,
    equals: Option<(usize, usize)>,
    comment: Option<usize>,
}

/// Whether `text` is only letters, digits, `-` and `/`, as most bodies are. Then it has no structure to look for.
#[inline]
fn is_plain(text: &str) -> bool {
    plain_length(text.as_bytes()) == text.len()
}

#[inline]
fn plain_length(bytes: &[u8]) -> usize {
    const PLAIN: [bool; 256] = {
        let (mut plain, mut byte) = ([false; 256], 0u8);
        while byte.is_ascii() {
            plain[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'/';
            byte += 1;
        }
        plain
    };
    bytes.iter().position(|&byte| !PLAIN[usize::from(byte)]).unwrap_or(bytes.len())
}

#[inline]
fn punctuation(text: &str) -> Punctuation {
    let (bytes, mut found) = (text.as_bytes(), Punctuation::default());
    let (mut at, mut closings_left) = (plain_length(bytes), true);
    while at < bytes.len() {
        match bytes[at] {
            b':' if found.equals.is_none() => found.colon = Some(at),
            b'=' => found.equals = Some((found.equals.map_or(at, |(first, _)| first), at)),
            b'#' if starts_comment(&text[at..]) => return Punctuation { comment: Some(at), ..found },
            b'(' if closings_left => match text[at..].find(')') {
                Some(length) => at += length,
                None => closings_left = false,
            },
            _ => {}
        }
        at += 1 + plain_length(&bytes[at + 1..]);
    }
    found
}

/// `<line> ::= [ "•" ] ( <total> | <entry> ) [ <comment> ]`
#[inline]
pub(super) fn split(line: Slice<'_>) -> Line<'_> {
    let line = line.trim();
    let line = line.text.strip_prefix("•").or(line.text.strip_prefix("* ")).map_or(line, |rest| line.part(rest).trim());
    let Punctuation { colon, equals, comment } = punctuation(line.text);
    let whole = comment.map_or(line, |comment| line.around(comment, 1).0);
    if whole.is_empty() || whole.text.starts_with("```") {
        return Line::Blank;
    }
    if let Some(claim) = total(whole.text) {
        return Line::Total(whole.part(claim));
    }
    let (entry, claim) = match equals {
        Some((first, last)) => {
            (whole.around(first, 1).0, Some(whole.around(last, 1).1).filter(|claim| !claim.is_empty()))
        }
        None => (whole, None),
    };
    let (label, body) = colon.map_or((None, entry), |colon| {
        let (label, body) = entry.around(colon, 1);
        (name(label), body)
    });
    Line::Entry(Parts { whole, label, body, claim })
}

/// A label without its bullet and quotes.
fn name(label: Slice<'_>) -> Option<Slice<'_>> {
    if label.text.as_bytes().first().is_some_and(u8::is_ascii_alphabetic) {
        return Some(label);
    }
    let after_bullet = label.text.strip_prefix("- ").or(list_number(label.text).ok().map(|(rest, _)| rest));
    let label = after_bullet.map_or(label, |rest| label.part(rest).trim());
    Some(label.unwrap_from(QUOTES)).filter(|label| !label.is_empty())
}

/// `<total-word> ::= "total" | "subtotal" | "grand total" | "team total"`
pub(super) fn total_word(input: &str) -> Parsed<'_, ()> {
    let kind = || (keyword(&["grand", "team", "sub", "sous"]), take_while(|c| c == ' ' || c == '-'));
    let of = (spaces1, keyword(&["general", "equipe", "pins", "pinfall"]));
    (opt(kind()), keyword(&["total", "totals", "totaux", "subtotal"]), opt(of)).map(drop).parse(input)
}

/// `<total> ::= <total-word> ( ":" | "=" | " " ) <number>`
#[inline]
fn total(text: &str) -> Option<&str> {
    if !matches!(text.as_bytes(), [b't' | b'T' | b'g' | b'G' | b's' | b'S', b'a'..=b'z' | b'A'..=b'Z', ..]) {
        return None;
    }
    let (claim, (_, link)) = (total_word, take_while(|c| is_space(c) || ":=,;".contains(c))).parse(text).ok()?;
    let claim = claim.rsplit('=').next().map(crate::syntax::tokens::trim)?.trim_end_matches([',', ';']);
    // A mistyped number is still meant as a total. A bowler may be called Total, though.
    let is_meant = link.contains([':', '=']) && claim.len() < 8 && claim.contains(|c: char| c.is_ascii_digit());
    (!link.is_empty() && (claim::grouped_number(claim).is_some() || is_meant)).then_some(claim)
}

impl<'a> Parts<'a> {
    /// Finds what only the game can tell: a name without a colon, and a claim after a tab.
    #[inline(always)]
    pub(super) fn for_game(self, game: GameKind, partial: bool) -> Self {
        if is_plain(self.body.text) { self } else { self.refined(game, partial) }
    }

    fn refined(mut self, game: GameKind, partial: bool) -> Self {
        if self.label.is_none() && !(partial && game == GameKind::Bowling) {
            self = self.with_bare_name(game).unwrap_or(self);
        }
        if self.claim.is_none()
            && let Some(tab) = self.body.text.find('\t')
            && let (body, last) = self.body.around(tab, 1)
            && !last.text.contains('\t')
            && claim::is_claim(last.text, game)
            && body.text.contains(|c| !is_letter(c) || c == 'X' || c == 'x' || game == GameKind::Words)
        {
            (self.body, self.claim) = (body, Some(last));
        }
        self.body = self.body.unwrap_from(QUOTES);
        if game == GameKind::Bowling {
            self.body = self.body.unwrap_from(&[('[', ']')]);
        }
        self
    }

    /// `Ana X 7/ …`, `Ana Li,8,0,…` or `1. …`. Before cards, only a tab, comma or semicolon ends a name.
    fn with_bare_name(self, game: GameKind) -> Option<Self> {
        let body = self.body.part(self.body.text.trim_start_matches('|')).trim();
        let text = body.text;
        if let Ok((rest, number)) = list_number(text) {
            return Some(Self { label: Some(body.part(number)), body: body.part(rest), ..self });
        }
        if game == GameKind::Words || !text.starts_with(|c| is_letter(c) || c == '"') {
            return None;
        }
        let field_end = match text.strip_prefix('"') {
            Some(inside) => inside.find('"').map(|close| close + 2).filter(|&end| end < text.len()),
            None => text.find(['\t', ',', ';', '|']),
        };
        let word_end = text.find(is_space).filter(|_| game == GameKind::Bowling);
        let cuts = [field_end, word_end].into_iter().flatten().map(|end| body.around(end, 0));
        let mut cuts = cuts.map(|(name, rest)| (name, rest.part(rest.text.trim_matches([',', ';', '|'])).trim()));
        let (label, body) = cuts.find(|(name, rest)| match game {
            GameKind::Bowling => is_bowler(name.text, *rest),
            _ => !poker::may_be_card(name.text) && poker::read(rest.unwrap_from(QUOTES), false).is_complete(),
        })?;
        Some(Self { label: name(label), body, ..self })
    }
}

/// `<list-number> ::= <digits> ( ". " | ") " )`
fn list_number(input: &str) -> Parsed<'_, &str> {
    terminated(digits, (one_of(".)"), spaces1)).parse(input)
}

/// Whether `name` is a name, and not the first frames of a game that goes on with `rest`.
fn is_bowler(name: &str, rest: Slice<'_>) -> bool {
    if name.contains('/')
        || bowling::is_marks(name)
        || !rest.text.contains(|c: char| !c.is_alphabetic() || "Xx".contains(c))
    {
        return false;
    }
    let (marks, length) = (bowling::likeness(name), name.chars().filter(|&c| !is_space(c)).count());
    // A very short name may be a mistyped first frame, unless the game is whole without it.
    let is_complete =
        |marks: Slice<'_>| bowling::read(marks.unwrap_from(QUOTES), Default::default(), false).game().is_some();
    let is_whole = || is_complete(rest) || rest.text.rfind('\t').is_some_and(|tab| is_complete(rest.around(tab, 1).0));
    match length {
        ..=2 => marks < length && (name.chars().skip(1).any(char::is_lowercase) || is_whole()),
        _ => 2 * marks < length || (length <= 6 && is_whole()),
    }
}
