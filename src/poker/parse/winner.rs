//! What a sheet says of a showdown.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while1};
use nom::character::complete::one_of;
use nom::combinator::{consumed, not, opt, recognize, rest, value};
use nom::multi::{many1_count, separated_list1};
use nom::sequence::{preceded, terminated};

use super::claim::{category, filler, word, words};
use crate::poker::ast::{HandClaim, WinOrTie, Winner};
use crate::syntax::tokens::whole_number;
use crate::syntax::{Parsed, whole};

/// `<winner> ::= <tie> | <names> [ " " ( <wins> | <tie> ) [ <reason> ] ]`, if that is all of `text`, which is in plain
/// form.
pub(in crate::poker) fn winner(text: &str) -> Option<Winner<'_>> {
    let unnamed = (opt(word(&["a"])), tie).map(|_| Winner { ending: Some(WinOrTie::Tie), ..Winner::default() });
    let ending = alt((value(WinOrTie::Win, wins), value(WinOrTie::Tie, tie)));
    let named = (consumed(names), opt((ending, opt(reason)))).map(|((subject, names), said)| {
        let (ending, reason) = said.unzip();
        Winner { subject, names, ending, reason: reason.flatten() }
    });
    whole(preceded(filler, unnamed), text).or_else(|| whole(preceded(filler, named), text))
}

/// `<position> ::= [ "hand " | "player " | "main " | "joueur " ] <whole>`, if that is all of `name`.
pub(in crate::poker) fn position(name: &str) -> Option<u64> {
    whole(preceded(opt(word(&["hand", "player", "main", "joueur"])), terminated(whole_number, filler)), name)
}

/// `<names> ::= <name> { <and> <name> }`
fn names(input: &str) -> Parsed<'_, Vec<&str>> {
    let gap = take_till(|c: char| c.is_alphanumeric() || c == ',' || c == '&');
    let name = recognize(many1_count((not(alt((and, wins, tie))), take_while1(char::is_alphanumeric), gap)));
    separated_list1(and, name).parse(input)
}

/// `<and> ::= " and " | " et " | " & " | ", "`
fn and(input: &str) -> Parsed<'_, ()> {
    let conjunction = || word(&["and", "et"]);
    alt((value((), (one_of(",&"), filler, opt(conjunction()))), conjunction())).parse(input)
}

/// `<wins> ::= "wins" | "win" | "won" | "leads" | "lead" | "gagne" | "gagnent" | "mène" | "l'emporte"`
fn wins(input: &str) -> Parsed<'_, ()> {
    alt((word(&["wins", "win", "won", "leads", "lead", "gagne", "gagnent", "mene"]), words(&["l", "emporte"])))
        .parse(input)
}

/// `<tie> ::= /tied?|draw|égalité|partage(nt)?|(split|chop)( (the )?pot)?|ex (æ|ae)quo|match nul/`
fn tie(input: &str) -> Parsed<'_, ()> {
    let split = terminated(word(&["split", "chop"]), opt((opt(word(&["the"])), word(&["pot"]))));
    let level = preceded(word(&["ex"]), word(&["aequo", "æquo"]));
    let one_word = word(&["tie", "tied", "draw", "egalite", "partage", "partagent"]);
    alt((one_word, split, level, words(&["match", "nul"]))).parse(input)
}

/// `<reason> ::= ( " " | " with " | " avec " ) <category> [ ":" <prose> ]`
fn reason(input: &str) -> Parsed<'_, HandClaim> {
    let (detail, named) = take_till(|c| c == ':').parse(input)?;
    let claim = whole(preceded(opt(word(&["with", "avec"])), category), named);
    rest.map_opt(|_| claim).parse(detail)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::poker::category::Category;

    #[test]
    fn a_winner_has_names_or_is_a_tie() {
        let read = |text| winner(text).map(|winner| (winner.names.concat(), winner.ending));
        assert_eq!(read("tie."), Some((String::new(), Some(WinOrTie::Tie))));
        assert_eq!(read("dr li wins!"), Some(("dr li ".to_owned(), Some(WinOrTie::Win))));
        assert_eq!(read("ana, bo, and cy"), Some(("anabocy".to_owned(), None)));
        assert_eq!(["wins", "ana and", "ana wins again", ""].map(read), [const { None }; 4]);
    }

    #[test]
    fn a_reason_names_a_category() {
        let reason = winner("black wins. - with full house: 4 over 2").and_then(|winner| winner.reason);
        assert_eq!(reason, Some(HandClaim::Category(Category::FullHouse)));
    }

    #[test]
    fn a_position_is_a_number() {
        assert_eq!(["2", "2.0", "player 2 ", "2nd"].map(position), [Some(2), Some(2), Some(2), None]);
    }
}
