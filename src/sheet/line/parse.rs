//! A line of a text sheet, as `grammar/sheet.bnf` gives it: `[label:] body [= claim] [# comment]`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_a, is_not, tag, take_till, take_until, take_while, take_while1};
use nom::character::complete::{anychar, char, one_of, satisfy};
use nom::combinator::{consumed, eof, not, opt, peek, recognize, rest, verify};
use nom::multi::{fold_many0, many_till, many0_count, separated_list1};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::stamp::stamp;
use crate::sheet::cell::{KnownWord, is_persons_name};
use crate::syntax::text::{QUOTES, is_space, taken, trim, width};
use crate::syntax::tokens::{digits, keyword, letters, spaces, spaces1};
use crate::syntax::{Parsed, Slice, Span, Stops, grouped_number, number, whole};
use crate::{bowling, poker};

/// A parsed line of a text sheet.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Line<'a> {
    /// Nothing, or only a comment or a Markdown fence.
    Comment,
    /// The number of `Total: 220`.
    Total(Slice<'a>),
    Entry(LineParts<'a>),
}

/// The parts of a line that may hold an entry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LineParts<'a> {
    /// The date or the time that a chat puts first, without its brackets.
    pub(crate) stamp: Option<Slice<'a>>,
    /// All of it but the bullet, the stamp and the comment.
    pub(crate) whole: Slice<'a>,
    /// The label and the body together.
    pub(crate) entry: Slice<'a>,
    /// The text before the last colon. It is the last one because a label may contain a time of day.
    pub(crate) label: Option<Slice<'a>>,
    pub(crate) body: Slice<'a>,
    /// The text between the first link and the last. A link is `=` or an arrow.
    pub(crate) working: Option<Slice<'a>>,
    pub(crate) claim: Option<Slice<'a>>,
    /// The last link, if no claim follows it.
    pub(crate) open_link: Option<Slice<'a>>,
}

impl<'a> LineParts<'a> {
    pub(crate) fn of_body(body: Slice<'a>) -> Self {
        Self { stamp: None, whole: body, entry: body, label: None, body, working: None, claim: None, open_link: None }
    }

    /// All that follows the entry.
    pub(crate) fn link(&self) -> Slice<'a> {
        self.whole.at(Span::new(self.entry.span().end(), self.whole.span().end()))
    }

    /// Whether the first link is an arrow. Prose has arrows more often than it has `=`.
    pub(crate) fn has_arrow(&self) -> bool {
        arrow(self.link().trim().text).is_ok()
    }

    /// The steps of the working (the calculation before the claim), split at each `=` or arrow.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Slice<'a>> + use<'a> {
        let working = self.working.unwrap_or_default();
        let steps = preceded(not(eof), separated_list1(link, text(Links::Any.ends()))).parse(working.text);
        steps.map(|(_, steps)| steps).unwrap_or_default().into_iter().map(move |step| working.part(step).trim())
    }
}

/// `<line> ::= [ [ <bullet> ] [ <stamp> ] ( <statement> | <total> | <expected-total> ) ] [ <comment> ]`
pub(crate) fn parse(line: Slice<'_>) -> Line<'_> {
    let line = line.trim();
    let mut parts = (preceded(opt(bullet), opt(stamp)), statement);
    let Ok((_, (stamp, (written, (head, tail))))) = parts.parse(before_slashes(line.text)) else {
        return Line::Comment;
    };
    let part = |text| line.part(text).trim();
    if part(written).is_empty() || is_fence(written) {
        return Line::Comment;
    }
    if let Some(claim) = whole(alt((total, expected_total)), trim(written)) {
        return Line::Total(part(claim));
    }
    let (entry, (labels, body)) = head;
    let (label, body) = match labels.strip_suffix(':') {
        Some(label) => without_emphasis(part(label), part(body)),
        None => (None, part(body)),
    };
    Line::Entry(LineParts {
        stamp: stamp.map(part),
        whole: part(written),
        entry: part(entry),
        label,
        body,
        working: tail.and_then(|(steps, ..)| steps).map(part).filter(|working| !working.is_empty()),
        claim: tail.map(|(.., claim)| part(claim)).filter(|claim| !claim.is_empty()),
        open_link: tail.filter(|(.., claim)| trim(claim).is_empty()).map(|(_, link, _)| part(link)),
    })
}

/// The line before any `//` comment. `//` does not start a comment if marks, scores or an entry continue after it.
fn before_slashes(line: &str) -> &str {
    if !line.as_bytes().array_windows().any(|pair| pair == b"//") {
        return line;
    }
    let slashes = || alt((preceded(spaces1, tag("//")), terminated(tag("//"), spaces1)));
    let piece = alt((remark, preceded(not(slashes()), alt((spaces1, recognize(anychar))))));
    let parts = (terminated(recognize(many0_count(piece)), slashes()), take_till(|c| c == '=').map(trim));
    let is_comment = |&(before, after): &(&str, &str)| {
        let is_after_score = before.rsplit(is_space).next().and_then(number).is_some() && !before.contains('=');
        let marks_go_on = bowling::is_marks(after) && (number(after).is_none() || is_after_score);
        let body = after.rsplit(':').next().unwrap_or(after);
        let name_goes_on = after.contains(':') && bowling::is_marks(body) && is_persons_name(before);
        let is_entry = (bowling::is_marks(body) && bowling::holds_game(body)) || poker::is_hand(body);
        !(marks_go_on || name_goes_on || is_entry)
    };
    let before = verify(parts, is_comment).map(|(before, _)| before);
    alt((recognize(peek(tag("//"))), before)).parse(line).map_or(line, |(_, before)| before)
}

/// Whether a line opens or closes a block of code in Markdown.
pub(crate) fn is_fence(line: &str) -> bool {
    line.starts_with("```") && !line.trim_start_matches('`').contains('`')
}

/// `<bullet> ::= "•" | "* " | "> "`. A dash may be a miss, so only the game can tell if it is a bullet.
fn bullet(input: &str) -> Parsed<'_, &str> {
    alt((tag("•"), tag("* "), tag("> "))).parse(input)
}

/// The whole text before the first link, then its labels and its body.
type Head<'a> = (&'a str, (&'a str, &'a str));
/// The working, the last link and the claim.
type ClaimTail<'a> = (Option<&'a str>, &'a str, &'a str);

/// What may link an entry to its claim.
#[derive(Clone, Copy)]
enum Links {
    /// Only `=` is a link. The text also stops at an arrow, so that the caller can detect one.
    EqualsAlone,
    /// Only `=` is a link, and arrows are ordinary text.
    Equals,
    Any,
}

impl Links {
    /// Where plain text may end: at a remark, a comment or a link.
    fn ends(self) -> &'static Stops {
        match self {
            Self::EqualsAlone => &const { Stops::at("(#=>→⇒") },
            Self::Equals => &const { Stops::at("(#=") },
            Self::Any => &const { Stops::at("(#=-→⇒") },
        }
    }

    fn ends_of_label(self) -> &'static Stops {
        match self {
            Self::EqualsAlone => &const { Stops::at("(#:=>→⇒") },
            Self::Equals => &const { Stops::at("(#:=") },
            Self::Any => &const { Stops::at("(#:=-→⇒") },
        }
    }
}

/// `<statement> ::= <head> [ <tail> ]`. An arrow that leads to no claim is part of a name, a title or a letter table.
fn statement(input: &str) -> Parsed<'_, (&str, (Head<'_>, Option<ClaimTail<'_>>))> {
    let linked_by = |links| consumed((head(links), opt(tail(links))));
    let has_claim = |(_, ((entry, _), tail)): &(&str, (Head<'_>, Option<ClaimTail<'_>>))| {
        let first_step = tail.map(|(working, _, claim)| working.unwrap_or(claim));
        first_step.is_some_and(|step| is_like_body(entry) || (width(entry) > 1 && starts_with_claim(step)))
    };
    let without_arrow = terminated(linked_by(Links::EqualsAlone), not(satisfy(|c| matches!(c, '>' | '→' | '⇒'))));
    alt((without_arrow, verify(linked_by(Links::Any), has_claim), linked_by(Links::Equals))).parse(input)
}

fn starts_with_claim(steps: &str) -> bool {
    let is_claim = |step| value_of(step).is_some() || is_error_word(step) || poker::is_claim(step);
    text(Links::Any.ends())(steps).is_ok_and(|(_, step)| is_claim(trim(step)))
}

/// Whether `text` has too many marks or cards to be a name.
fn is_like_body(text: &str) -> bool {
    /// The fewest characters in a hand. A game has more.
    const SHORTEST: usize = 5;
    width(text) >= SHORTEST && (bowling::resembles(trim(text)) || poker::resembles(trim(text)))
}

/// `<head> ::= { <label> ":" } <body>`
fn head<'a>(links: Links) -> impl Fn(&'a str) -> Parsed<'a, Head<'a>> {
    move |input| {
        let (rest, first) = text(links.ends_of_label())(input)?;
        let further = preceded(char(':'), text(links.ends_of_label()));
        let (rest, body) = fold_many0(further, || first, |_, last| last).parse(rest)?;
        Ok((rest, (taken(input, rest), (taken(input, body), body))))
    }
}

/// `<tail> ::= <link> { <step> <link> } ( <claim> | <remarked> )`
fn tail<'a>(links: Links) -> impl Fn(&'a str) -> Parsed<'a, ClaimTail<'a>> {
    move |input| {
        let link = || verify(link, |link: &str| matches!(links, Links::Any) || link.starts_with('='));
        let (steps, opening) = link().parse(input)?;
        let (rest, first) = text(links.ends())(steps)?;
        let further = (link(), text(links.ends()));
        fold_many0(further, || (None, opening, first), |_, (link, last)| (Some(taken(steps, link)), link, last))
            .parse(rest)
    }
}

/// `<link> ::= <arrow> | "="`
fn link(input: &str) -> Parsed<'_, &str> {
    alt((arrow, tag("="))).parse(input)
}

/// `<arrow> ::= "=>" | "->" | "-->" | "→" | "⇒"`
fn arrow(input: &str) -> Parsed<'_, &str> {
    alt((tag("=>"), tag("->"), tag("-->"), tag("→"), tag("⇒"))).parse(input)
}

/// `<error> ::= "error" | "erreur" | "invalid" | "invalide" | "illegal" | "illégale"`, if that is all of `claim`: it
/// says that the entry is illegal.
pub(crate) fn is_error_word(claim: &str) -> bool {
    let word = keyword(&["error", "erreur", "invalid", "invalide", "illegal", "illegale"]);
    let quote = opt(satisfy(|c| matches!(c, '"' | '\'' | '`')));
    whole((quote, word, opt(one_of("\"'`")), opt(one_of(".!"))), claim).is_some()
}

/// `<text> ::= { /[^(#:=→⇒\n]/ | <aside> }`, up to one of `ends` that does not start an aside.
fn text<'a>(ends: &'static Stops) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    move |input| {
        // Few lines have an aside, so check its first character before trying to parse one.
        let sign = peek(satisfy(|c| matches!(c, '(' | '#' | '-')));
        recognize((ends.before(), opt((sign, many0_count((aside, ends.before())))))).parse(input)
    }
}

/// `<aside> ::= <remark> | "(" | "#" <digit>`
fn aside(input: &str) -> Parsed<'_, &str> {
    let number_sign = terminated(tag("#"), peek(digits));
    let dash = preceded(not(arrow), tag("-"));
    alt((remark, tag("("), number_sign, dash)).parse(input)
}

/// `<remark> ::= "(" /[^()\n]*/ ")"`
fn remark(input: &str) -> Parsed<'_, &str> {
    recognize((char('('), take_till(|c| c == '(' || c == ')'), char(')'))).parse(input)
}

/// `<remarked> ::= <claim> " (" <prose> ")"`, if that is all of `claim`. Gives the text before the remark, and the text
/// inside it.
pub(crate) fn remarked(claim: &str) -> Option<(&str, &str)> {
    let inside = recognize(many_till(anychar.map(drop), peek((char(')'), eof))));
    claim.ends_with(')').then(|| whole((take_until(" ("), delimited(tag(" ("), inside, char(')'))), claim))?
}

/// `<tabbed> ::= <entry> "␉" <claim>`, if that is all of `body`. Gives what stands before its only tab, and after it.
pub(crate) fn tabbed(body: &str) -> Option<(&str, &str)> {
    let field = || take_till(|c| c == '\t');
    body.contains('\t').then(|| whole(separated_pair(field(), char('\t'), field()), body))?
}

/// Removes Markdown emphasis from a label: `**Bo:** …` and `**Bo**: …` are both `Bo: …`.
fn without_emphasis<'a>(label: Slice<'a>, body: Slice<'a>) -> (Option<Slice<'a>>, Slice<'a>) {
    let opening = preceded(opt(list_mark), take_while1(|c| c == '*' || c == '_')).parse(label.text);
    let Ok((name, marks)) = opening else { return (Some(label), body) };
    match (name.strip_suffix(marks), body.text.strip_prefix(marks).or(body.text.strip_suffix(marks))) {
        (Some(name), _) => (Some(label.part(name).trim()), body),
        (None, Some(rest)) => (Some(label.part(name).trim()), body.part(rest).trim()),
        (None, None) => (Some(label), body),
    }
}

/// A label without its list mark, its quotes and its emphasis, unless nothing is left.
pub(crate) fn name(label: Slice<'_>) -> Option<Slice<'_>> {
    let name = list_mark(label.text).map_or(label, |(rest, _)| label.part(rest).trim());
    let emphasised = name.text.strip_prefix("**").and_then(|name| name.strip_suffix("**"));
    Some(emphasised.map_or(name, |inner| name.part(inner)).unwrap_from(QUOTES)).filter(|name| !name.is_empty())
}

/// `<list-mark> ::= "- " | <list-number>`
fn list_mark(input: &str) -> Parsed<'_, &str> {
    alt((tag("- "), list_number)).parse(input)
}

/// `<list-number> ::= <digits> ( "." | ")" ) <spaces1>`
pub(crate) fn list_number(input: &str) -> Parsed<'_, &str> {
    terminated(digits, (one_of(".)"), spaces1)).parse(input)
}

/// `<total-word> ::= [ ( "grand" | "team" | "sub" | "sous" ) /[ -]*/ ] <sum-word> [ <total-of> ]`
fn total_word(input: &str) -> Parsed<'_, ()> {
    let kind = (keyword(&["grand", "team", "sub", "sous"]), take_while(|c| c == ' ' || c == '-'));
    let of = (spaces1, keyword(&["general", "equipe", "pins", "pinfall"]));
    (opt(kind), verify(letters, |word: &str| word.len() > 2 && KnownWord::Total.has(word)), opt(of))
        .map(drop)
        .parse(input)
}

/// `<total> ::= <total-word> /[ :=,;→⇒]+/ { <step> <link> } <number>`
fn total(input: &str) -> Parsed<'_, &str> {
    let link = take_while1(|c| is_space(c) || ":=,;→⇒".contains(c));
    let working = many0_count((take_till(|c| c == '=' || c == '>'), one_of("=>")));
    let piece = alt((is_a(",;"), is_not(",;")));
    let empty_cells = || (take_while(|c| c == ',' || c == ';'), eof);
    let claim = terminated(recognize(many_till(piece.map(drop), peek(empty_cells()))), empty_cells()).map(trim);
    (preceded(total_word, link), preceded(working, claim))
        .map_opt(|(link, claim): (&str, &str)| {
            // After `:` or `=`, a mistyped number is still a total. Other text is not, because a bowler may be called
            // Total.
            let is_meant = link.contains([':', '=']) && claim.len() < 8 && claim.contains(|c: char| c.is_ascii_digit());
            (is_meant || grouped_number(claim).is_some()).then_some(claim)
        })
        .parse(input)
}

/// `<expected-total> ::= <expected> <spaces> [ ":" | <link> ] <spaces> <number>`
fn expected_total(input: &str) -> Parsed<'_, &str> {
    let expected = || keyword(&["expected", "attendu", "attendue"]);
    let noun = || keyword(&["answer", "result", "output", "total", "score", "reponse", "resultat", "sortie"]);
    let name = alt((
        recognize((expected(), opt((spaces1, noun())))),
        recognize((noun(), spaces1, expected())),
        keyword(&["answer", "reponse"]),
    ));
    let claim = verify(rest, |claim: &str| grouped_number(claim).is_some());
    preceded((name, spaces, opt(alt((tag(":"), link))), spaces), claim).parse(input)
}

/// The value of a step of working, if it is a `<sum>`.
pub(crate) fn value_of(step: &str) -> Option<u64> {
    whole(|input| sum(input, 0), step)
}

/// `<sum> ::= <product> { "+" <product> }`
fn sum(input: &str, depth: usize) -> Parsed<'_, u64> {
    let product = |input| product(input, depth);
    let (input, first) = product(input)?;
    fold_many0(preceded(char('+'), product), move || first, u64::saturating_add).parse(input)
}

/// `<product> ::= <factor> { ( "x" | "X" | "×" | "*" ) <factor> }`
fn product(input: &str, depth: usize) -> Parsed<'_, u64> {
    let factor = |input| factor(input, depth);
    let (input, first) = factor(input)?;
    fold_many0(preceded(one_of("xX×*"), factor), move || first, u64::saturating_mul).parse(input)
}

/// `<factor> ::= <spaces> ( <digits> [ <spaces> <factor-unit> ] | "(" <sum> ")" ) <spaces>`
fn factor(input: &str, depth: usize) -> Parsed<'_, u64> {
    /// No real calculation nests deeper than this.
    const DEEPEST: usize = 8;
    let unit = keyword(&["points", "point", "pts", "pins", "quilles", "frames", "tours"]);
    let number = terminated(digits.map_opt(|digits: &str| digits.parse().ok()), opt((spaces, unit)));
    let opening = verify(char('('), |_| depth < DEEPEST);
    let group = delimited(opening, |input| sum(input, depth + 1), char(')'));
    delimited(spaces, alt((number, group)), spaces).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(line: &str) -> [&str; 4] {
        let Line::Entry(parts) = parse(Slice::new(line)) else { panic!("{line} is not an entry") };
        [parts.label.and_then(name), Some(parts.body), parts.working, parts.claim]
            .map(|part| part.map_or("", |part| part.text))
    }

    #[test]
    fn a_line_is_cut_at_its_punctuation() {
        assert_eq!(parts("• 19:30 Ana: X 7/ = 10 + 7 = 17 = 17 # = 3"), ["Ana", "X 7/", "10 + 7 = 17", "17"]);
        assert_eq!(parts("Team #2: X (a: b = c) 7/ ( ="), ["Team #2", "X (a: b = c) 7/ (", "", ""]);
        for line in ["**Bo:** X", "- **Bo**: X", "__Bo: X__", "1. \"Bo\" : X"] {
            assert_eq!(parts(line), ["Bo", "X", "", ""], "{line}");
        }
    }

    #[test]
    fn an_arrow_is_a_link_if_it_leads_to_a_claim() {
        assert_eq!(parts("Ana: X 7/ 9- -> 1 + 2 => 3 → 3"), ["Ana", "X 7/ 9-", "1 + 2 => 3", "3"]);
        assert_eq!(parts("Lane 3 -> 4: X 7/ = 20"), ["Lane 3 -> 4", "X 7/", "", "20"]);
        assert_eq!(parts("Ana → XXXXXXXXXXXX = 300"), ["", "Ana → XXXXXXXXXXXX", "", "300"]);
        assert_eq!(parts("a -> 1"), ["", "a -> 1", "", ""]);
    }

    #[test]
    fn two_slashes_start_a_comment() {
        assert_eq!(parts("Ana: X 7/ = 20 // 3 to go: = 4"), ["Ana", "X 7/", "", "20"]);
        assert_eq!(
            ["// X", "X // 300", "X (a // b) 7//", "Bo 150 // 99", "X // X 7/ = 9"].map(before_slashes),
            ["", "X", "X (a // b) 7//", "Bo 150 // 99", "X // X 7/ = 9"]
        );
    }

    #[test]
    fn a_total_needs_a_number() {
        let total = |line| if let Line::Total(claim) = parse(Slice::new(line)) { Some(claim.text) } else { None };
        assert_eq!(
            ["Grand total: 1,234", "total = 1 + 2 = 3", "Total: 22O"].map(total),
            [Some("1,234"), Some("3"), Some("22O")]
        );
        assert_eq!(["Total: XXXXXXXXXXXX", "Total Recall 99", "Total"].map(total), [None; 3]);
    }

    #[test]
    fn working_is_added_up() {
        assert_eq!(["(10+5) + 2 x (3 + 4)", "10 frames × 30 pts", "7"].map(value_of), [Some(29), Some(300), Some(7)]);
        assert_eq!(["1 +", "(1", "480 / 3", ""].map(value_of), [None; 4]);
    }
}
