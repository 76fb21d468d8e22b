//! The words for letters, points and counts, in the languages that tables come in.

use std::collections::HashMap;
use std::sync::LazyLock;

use compact_str::CompactString;

use crate::syntax::text::{is_letter, plain};

/// No header, key or heading is longer, in characters.
const LONGEST_NAME: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TableTerm {
    /// A unit after a number of points, which may also be their header.
    Point,
    /// A header for points, which is never a unit after a number.
    Worth,
    Count,
    /// Means a count only if it is the only word.
    Number,
    /// A unit after a count. Alone, it is a header for the letters or for their counts.
    Tile,
    Letter,
    Letters,
    Language,
}

const TERMS: &[(TableTerm, &str)] = &[
    (
        TableTerm::Point,
        "point points pt pts pkt punkt punkte punkten punkty punktów punkti punkts punktid punto puntos punti punt \
        punts punten puntu ponto pontos pont pontot punct puncte poeng poäng poen poena poin pisteet piste pistettä \
        stig bod body bodů bodov boda bodova točka točke točk točki taškas taškai taškų puan pwynt pwyntiau pointe \
        poento poentoj mata điểm очко очка очков очки балл балла баллов баллы бал бали балів точка точки точек поен \
        поена βαθμός βαθμοί πόντος πόντοι נקודה נקודות نقطة نقاط امتیاز अंक คะแนน แต้ม 点 分 점",
    ),
    (
        TableTerm::Worth,
        "score scores scoring value values val worth valeur valeurs wert werte punktwert punktzahl valor valores \
        valore valori waarde verdi værdi värde arvo wartość hodnota érték pontszám değer valoare puntuación \
        pontuação punteggio стоимость ценность αξία",
    ),
    (
        TableTerm::Count,
        "count counts quantity quantities qty amount amounts supply distribution distributions dist frequency \
        frequencies freq occurrences copies many bag pool stock quantité répartition combien anzahl häufigkeit \
        verteilung cantidad distribución quantidade quantità aantal antall antal määrä liczba ilość počet darab adet \
        количество кількість πλήθος",
    ),
    (TableTerm::Number, "number num nb n nombre numero"),
    (TableTerm::Tile, "tile tiles tuile tuiles jeton jetons stein steine ficha fichas tessere brikker brickor фишек"),
    (
        TableTerm::Letter,
        "letter lettre character char glyph buchstabe zeichen letra lletra lettera bokstav bogstav kirjain litera \
        písmeno betű harf slovo llythyren буква літера γράμμα",
    ),
    (
        TableTerm::Letters,
        "letters lettres characters chars buchstaben letras lletres lettere bokstaver bogstaver kirjaimet litery \
        písmena betűk harfler буквы літери γράμματα",
    ),
    (TableTerm::Language, "language lang langue locale sprache idioma lingua taal språk język язык"),
];

pub(super) fn term(word: &str) -> Option<TableTerm> {
    static BY_WORD: LazyLock<HashMap<CompactString, TableTerm>> = LazyLock::new(|| {
        TERMS.iter().flat_map(|&(term, words)| words.split(' ').map(move |word| (plain(word), term))).collect()
    });
    BY_WORD.get(&plain(word)).copied()
}

/// The words of a heading or of a name in a program: `tileCount` and `TILE_COUNT` are alike.
pub(super) fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for c in name.chars().take(LONGEST_NAME) {
        if c.is_uppercase() && last.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if is_letter(c) { c } else { ' ' });
        last = c;
    }
    spaced.split_whitespace().map(|word| plain(word).into_string()).collect()
}

pub(super) fn terms_of(name: &str) -> Vec<Option<TableTerm>> {
    words_of(&name.replace("(s)", "s")).iter().map(|word| term(word)).collect()
}

/// What the number beside a tile is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Points,
    Count,
}

impl Measure {
    /// The measure that a heading, a key or a variable's name mentions.
    pub(super) fn named_by(name: &str) -> Option<Self> {
        let terms = terms_of(name);
        let has = |term| terms.contains(&Some(term));
        if has(TableTerm::Point) || has(TableTerm::Worth) {
            Some(Self::Points)
        } else if has(TableTerm::Count) || (has(TableTerm::Number) && (has(TableTerm::Tile) || has(TableTerm::Letters)))
        {
            Some(Self::Count)
        } else {
            None
        }
    }
}

/// What a column's header or a record's key stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TileField {
    Letter,
    Letters,
    /// Letters or a count, depending on its values.
    Tiles,
    Points,
    Count,
    Language,
}

impl TileField {
    pub(crate) fn named_by(name: &str) -> Option<Self> {
        match (Measure::named_by(name), &terms_of(name)[..]) {
            (Some(Measure::Points), _) => Some(Self::Points),
            (Some(Measure::Count), _) | (_, [Some(TableTerm::Number)]) => Some(Self::Count),
            (_, [Some(TableTerm::Tile)]) => Some(Self::Tiles),
            (_, [Some(TableTerm::Letter)]) => Some(Self::Letter),
            (_, [Some(TableTerm::Letters)]) => Some(Self::Letters),
            (_, [Some(TableTerm::Language)]) => Some(Self::Language),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_means_the_same_however_it_is_spelled() {
        for (field, names) in [
            (Some(TileField::Points), &["Point(s)", "letterValue", "TILE_SCORES", "Очки", "POÄNG", "점"][..]),
            (Some(TileField::Count), &["Supply", "numTiles", "Number of tiles", "How many of each:", "n"]),
            (Some(TileField::Letters), &["Letter(s)", "Buchstaben"]),
            (None, &["", "First letter", "Lane number"]),
        ] {
            names.iter().for_each(|name| assert_eq!(TileField::named_by(name), field, "{name}"));
        }
    }
}
