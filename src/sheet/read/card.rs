//! A card that a document gives as a record.

use crate::poker;
use crate::syntax::data::{DataKind, DataNode};
use crate::syntax::number;
use crate::syntax::text::trim;

/// The text of the card in a record such as `{"suit": "clubs", "rank": 9}`, even if the card is not valid.
pub(crate) fn card(record: DataNode<'_>) -> Option<String> {
    /// A card may also have a code and a picture.
    const MOST_MEMBERS: usize = 6;
    let member = |names: &[&str]| {
        let is_wanted = |key: DataNode<'_>| names.iter().any(|name| key.content().eq_ignore_ascii_case(name));
        let mut members = record.children().take(if record.kind == DataKind::Record { MOST_MEMBERS } else { 0 });
        members.find(|&(key, value)| key.is_some_and(is_wanted) && value.is_scalar()).map(|(_, value)| value)
    };
    let suit = member(&["suit", "couleur"])?.content();
    // Programs number the suits in different orders, so a number does not identify a suit.
    if number(&suit).is_some() {
        return None;
    }
    let rank = member(&["rank", "rang"]).or_else(|| member(&["value", "valeur", "face"]))?.content();
    Some(poker::card_of(trim(&rank), trim(&suit)).map_or_else(|| format!("{rank} of {suit}"), |card| card.to_string()))
}
