//! Checks what a sheet claims about a showdown.

use super::ast::{WinOrTie, Winner};
use super::parse;
use super::showdown::Showdown;
use crate::syntax::text::plain;

/// Whether `text` says explicitly that someone wins, or that there is a tie.
pub(crate) fn is_result(text: &str) -> bool {
    parse::winner(&plain(text)).is_some_and(|winner| winner.ending.is_some())
}

/// Whether `text` is a claim about this showdown, right or wrong.
pub(crate) fn is_about(text: &str, showdown: &Showdown) -> bool {
    let is_seat = |name: &&str| (0..showdown.hands().len()).any(|seat| is_called(seat, name, showdown));
    parse::winner(&plain(text)).is_some_and(|winner| winner.ending.is_some() || winner.names.iter().all(is_seat))
}

pub(super) fn holds(text: &str, showdown: &Showdown) -> bool {
    let text = plain(text);
    // A label may be any text, even `Tie`.
    let is_label = matches!(showdown.winners()[..], [only] if text == plain(&showdown.name(only)));
    is_label || parse::winner(&text).is_some_and(|winner| winner.is_true_of(showdown))
}

impl Winner<'_> {
    fn is_true_of(&self, showdown: &Showdown) -> bool {
        let winners = showdown.winners();
        let is_named = |&seat: &usize| self.names.iter().any(|name| is_called(seat, name, showdown));
        let are_all_named = || self.names.len() == winners.len() && winners.iter().all(is_named);
        let has_right_names = match winners[..] {
            // `Tom and Jerry` may be one player.
            [only] => {
                self.ending != Some(WinOrTie::Tie) && (are_all_named() || is_called(only, self.subject, showdown))
            }
            _ => self.names.is_empty() || are_all_named(),
        };
        has_right_names && self.reason.is_none_or(|reason| reason.is_true_of(&showdown.hands()[winners[0]]))
    }
}

/// Whether `name`, in plain form, is a seat's label or its position.
fn is_called(seat: usize, name: &str, showdown: &Showdown) -> bool {
    let spelling = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
    parse::position(name) == Some(seat as u64 + 1)
        || showdown.label(seat).is_some_and(|label| spelling(&plain(label)) == spelling(name))
}
