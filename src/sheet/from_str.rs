//! `"…".parse()` for the value types. The functions that take [`Options`] give warnings too.

use std::str::FromStr;

use super::options::Options;
use super::single::{bowling, located, poker, showdown, table};
use crate::bowling::Game;
use crate::diagnostic::{Error, Problem};
use crate::letters::Table;
use crate::poker::{self, Card, Category, Hand, Rank, Showdown, Suit};
use crate::syntax::Slice;

fn part<T>(text: &str, read: fn(Slice<'_>) -> Result<T, Problem>) -> Result<T, Error> {
    let read =
        |text: Slice<'_>| read(text.trim()).map_or_else(|error| (None, vec![error]), |part| (Some(part), Vec::new()));
    located(text, read).into_value()
}

macro_rules! from_str {
    ($($name:ty: |$text:ident| $read:expr;)*) => {$(
        impl FromStr for $name {
            type Err = Error;

            fn from_str($text: &str) -> Result<Self, Error> {
                $read
            }
        }
    )*};
}

from_str! {
    Game: |text| bowling(text, &Options::default()).into_value();
    Hand: |text| poker(text, &Options::default()).into_value();
    Showdown: |text| showdown(text, &Options::default()).into_value();
    Table: |text| table(text, &Options::default()).into_value();
    Card: |text| part(text, poker::read_card);
    Rank: |text| part(text, poker::read_rank);
    Suit: |text| part(text, poker::read_suit);
    Category: |text| part(text, poker::read_category);
}
