//! The words for letters, points and counts, in the languages that tables come in.

use std::collections::HashMap;
use std::sync::LazyLock;

use compact_str::CompactString;

use crate::syntax::text::{is_letter, plain};

/// No header, key or heading is longer, in characters.
const LONGEST_NAME: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Term {
    /// What follows a number of points, and may head them too.
    Point,
    /// Heads points, but follows no number.
    Worth,
    Count,
    /// Means a count only where it stands alone.
    Number,
    /// What follows a count. Alone, it heads the letters or their counts.
    Tile,
    Letter,
    Letters,
    Language,
}

const TERMS: &[(Term, &str)] = &[
    (
        Term::Point,
        "point points pt pts pkt punkt punkte punkten punkty punktów punkti punkts punktid punto puntos punti punt \
        punts punten puntu ponto pontos pont pontot punct puncte poeng poäng poen poena poin pisteet piste pistettä \
        stig bod body bodů bodov boda bodova točka točke točk točki taškas taškai taškų puan pwynt pwyntiau pointe \
        poento poentoj mata điểm очко очка очков очки балл балла баллов баллы бал бали балів точка точки точек поен \
        поена βαθμός βαθμοί πόντος πόντοι נקודה נקודות نقطة نقاط امتیاز अंक คะแนน แต้ม 点 分 점",
    ),
    (
        Term::Worth,
        "score scores scoring value values val worth valeur valeurs wert werte punktwert punktzahl valor valores \
        valore valori waarde verdi værdi värde arvo wartość hodnota érték pontszám değer valoare puntuación \
        pontuação punteggio стоимость ценность αξία",
    ),
    (
        Term::Count,
        "count counts quantity quantities qty amount amounts supply distribution distributions dist frequency \
        frequencies freq occurrences copies many bag pool stock quantité répartition combien anzahl häufigkeit \
        verteilung cantidad distribución quantidade quantità aantal antall antal määrä liczba ilość počet darab adet \
        количество кількість πλήθος",
    ),
    (Term::Number, "number num nb n nombre numero"),
    (Term::Tile, "tile tiles tuile tuiles jeton jetons stein steine ficha fichas tessere brikker brickor фишек"),
    (
        Term::Letter,
        "letter lettre character char glyph buchstabe zeichen letra lletra lettera bokstav bogstav kirjain litera \
        písmeno betű harf slovo llythyren буква літера γράμμα",
    ),
    (
        Term::Letters,
        "letters lettres characters chars buchstaben letras lletres lettere bokstaver bogstaver kirjaimet litery \
        písmena betűk harfler буквы літери γράμματα",
    ),
    (Term::Language, "language lang langue locale sprache idioma lingua taal språk język язык"),
];

pub(super) fn term(word: &str) -> Option<Term> {
    static BY_WORD: LazyLock<HashMap<CompactString, Term>> = LazyLock::new(|| {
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

pub(super) fn terms_of(name: &str) -> Vec<Option<Term>> {
    words_of(&name.replace("(s)", "s")).iter().map(|word| term(word)).collect()
}

/// What the number beside a tile is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Points,
    Count,
}

impl Measure {
    /// What a heading, a key or a variable's name speaks of.
    pub(super) fn named_by(name: &str) -> Option<Self> {
        let terms = terms_of(name);
        let has = |term| terms.contains(&Some(term));
        if has(Term::Point) || has(Term::Worth) {
            Some(Self::Points)
        } else if has(Term::Count) || (has(Term::Number) && (has(Term::Tile) || has(Term::Letters))) {
            Some(Self::Count)
        } else {
            None
        }
    }
}

/// What a column's header or a record's key stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Letter,
    Letters,
    /// Letters or a count, as its values show.
    Tiles,
    Points,
    Count,
    Language,
}

impl Field {
    pub(crate) fn named_by(name: &str) -> Option<Self> {
        match (Measure::named_by(name), &terms_of(name)[..]) {
            (Some(Measure::Points), _) => Some(Self::Points),
            (Some(Measure::Count), _) | (_, [Some(Term::Number)]) => Some(Self::Count),
            (_, [Some(Term::Tile)]) => Some(Self::Tiles),
            (_, [Some(Term::Letter)]) => Some(Self::Letter),
            (_, [Some(Term::Letters)]) => Some(Self::Letters),
            (_, [Some(Term::Language)]) => Some(Self::Language),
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
            (Some(Field::Points), &["Point(s)", "letterValue", "TILE_SCORES", "Очки", "POÄNG", "점"][..]),
            (Some(Field::Count), &["Supply", "numTiles", "Number of tiles", "How many of each:", "n"]),
            (Some(Field::Letters), &["Letter(s)", "Buchstaben"]),
            (None, &["", "First letter", "Lane number"]),
        ] {
            names.iter().for_each(|name| assert_eq!(Field::named_by(name), field, "{name}"));
        }
    }
}
