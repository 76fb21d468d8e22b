use std::collections::HashMap;

use compact_str::CompactString;

use super::cut::cut;
use super::error::WordError;
use super::table::Table;
use super::word::PlayedTile;
use crate::syntax::Slice;
use crate::syntax::text::is_space;

/// The tiles that a player holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rack {
    tiles: HashMap<CompactString, usize>,
    blanks: usize,
}

impl Rack {
    /// Letters are cut as in a word, so `L L` is two tiles where `LL` is one. `?` is a blank.
    pub(crate) fn read(source: Slice<'_>, table: &Table) -> Result<Self, Vec<WordError>> {
        let mut rack = Self { tiles: HashMap::new(), blanks: source.text.matches('?').count() };
        for letters in source.text.split(|c| is_space(c) || c == ',' || c == '?').filter(|letters| !letters.is_empty())
        {
            for played in cut(source.part(letters), table)? {
                if played.is_blank {
                    rack.blanks += 1;
                } else {
                    *rack.tiles.entry(played.tile).or_default() += 1;
                }
            }
        }
        Ok(rack)
    }

    /// Uses a blank for each tile that the rack runs out of.
    /// Equal tiles are worth the same, so that gives the best score.
    pub(super) fn play(&self, word: &mut [PlayedTile], blank_points: u16) -> Result<(), WordError> {
        let mut used: HashMap<CompactString, usize> = HashMap::new();
        let mut blanks_used = 0;
        for played in word {
            let held = self.tiles.get(&played.tile).copied().unwrap_or(0);
            let used = used.entry(played.tile.clone()).or_default();
            if !played.is_blank && *used < held {
                *used += 1;
            } else if blanks_used < self.blanks {
                blanks_used += 1;
                played.is_blank = true;
                played.points = blank_points;
            } else if played.is_blank {
                return Err(WordError::NoBlankLeft { held: self.blanks, span: played.span });
            } else {
                return Err(WordError::NotOnRack { tile: played.tile.to_string(), held, span: played.span });
            }
        }
        Ok(())
    }
}
