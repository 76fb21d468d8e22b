//! The built-in functions. One table defines them, checks their calls and describes them in `:help`.

mod call;
mod files;
mod games;
mod lists;
mod numbers;
mod options;
mod order;
mod texts;
mod walks;

pub(super) use call::Call;

use super::builtin::{Arity, Builtin, Walk};
use super::runtime::{Flow, Stop};

pub(super) fn find(name: &str) -> Option<&'static Builtin> {
    BUILTINS.iter().find(|builtin| builtin.signature.strip_prefix(name).is_some_and(|rest| rest.starts_with('(')))
}

/// Runs a built-in, after its walk if it has one.
pub(super) fn run(call: &mut Call<'_, '_>) -> Flow {
    CODE[BUILTINS.element_offset(call.builtin).ok_or(Stop)?](call)
}

/// The built-in that `name` is a typo for.
pub(crate) fn meant(name: &str) -> Option<&'static str> {
    BUILTINS.iter().map(Builtin::name).find(|known| is_typo(name, known))
}

/// Whether a function's name was mistyped as `typed`.
///
/// Many functions are one letter from another, as `sqrt` is from `sort`. So only typing mistakes count: letters that
/// are swapped, lost or doubled, a plural, another style, or a wrong letter in a long name.
pub(super) fn is_typo(typed: &str, known: &str) -> bool {
    /// No two functions with names this long differ by only one letter.
    const LONG: usize = 6;
    let letters = |name: &str| name.to_lowercase().chars().filter(|&c| c != '_').collect::<Vec<_>>();
    let (typed, known) = (letters(typed), letters(known));
    let same = typed.iter().zip(&known).take_while(|(typed, known)| typed == known).count();
    match (&typed[same..], &known[same..]) {
        ([] | ['s'], []) => true,
        ([a, b, rest @ ..], [c, d, known @ ..]) if (a, b) == (d, c) && rest == known => true,
        _ if same == 0 || typed.len() < 3 => false,
        (rest, [_, known @ ..]) if rest == known => true,
        ([extra, rest @ ..], left) if rest == left => {
            *extra == typed[same - 1] || (known.len() >= LONG && !left.is_empty())
        }
        ([wrong, rest @ ..], [_, left @ ..]) => rest == left && (rest.first() == Some(wrong) || known.len() >= LONG),
        _ => false,
    }
}

macro_rules! builtins {
    (@walk) => { None };
    (@walk $walk:ident) => { Some(Walk::$walk) };
    ($($run:path $(where $walk:ident)?, $signature:literal, $summary:literal, $example:literal => $prints:literal;)*) => {
        pub(crate) static BUILTINS: &[Builtin] = &[$(Builtin {
            signature: $signature,
            summary: $summary,
            example: ($example, $prints),
            arity: Arity::of($signature),
            walk: builtins!(@walk $($walk)?),
        }),*];
        /// The implementation of each built-in, in the same order.
        static CODE: &[fn(&mut Call<'_, '_>) -> Flow] = &[$($run),*];
    };
}

builtins! {
    numbers::sum, "sum(list)", "the sum of numbers, or of entries' scores", "sum([1, 2, 3])" => "6";
    numbers::mean, "mean(list)", "the exact mean of numbers, or of entries' scores", "mean([1, 2])" => "1.5";
    numbers::median, "median(list)", "the middle one of some numbers or scores, or the mean of the middle two", "median([7, 1, 2])" => "2";
    numbers::min, "min(a, ...)", "the least of a list, or of the arguments", "min([3, 1, 2])" => "1";
    numbers::max, "max(a, ...)", "the greatest of a list, or of the arguments", "max(0, -4)" => "0";
    order::min_by where Values, "min_by(list, f)", "the first item for which f is least", "[2, -3].min_by(abs)" => "2";
    order::max_by where Values, "max_by(list, f)", "the first item for which f is greatest", "[2, -3].max_by(abs)" => "-3";
    numbers::floor, "floor(x)", "the nearest whole number at or below x", "floor(-3.5)" => "-4";
    numbers::round, "round(x[, places])", "x rounded, with halves away from zero", "round(2 / 3, 2)" => "0.67";
    numbers::abs, "abs(x)", "x without its sign", "abs(-3)" => "3";
    numbers::number, "number(text)", "a text, read as a number", "number(\"0.9\") * 10" => "9";
    lists::range, "range(from, to)", "the whole numbers from the first up to, but not including, the second", "range(1, 4)" => "[1, 2, 3]";
    lists::len, "len(x)", "the items of a list, characters of a text, or keys of a record or table", "len(\"zoé\")" => "3";
    walks::map where Values, "map(list, f)", "f of each item", "[1, 2].map(x => x * 10)" => "[10, 20]";
    walks::flat_map where Values, "flat_map(list, f)", "the lists that f gives, as one", "[1, 2].flat_map(x => [x, -x])" => "[1, -1, 2, -2]";
    walks::filter where Tests, "filter(list, f)", "the items for which f is true", "[1, 2, 3].filter(x => x > 1)" => "[2, 3]";
    walks::find where UntilTrue, "find(list, f)", "the first item for which f is true, or none", "[1, 2, 3].find(x => x > 1)" => "2";
    walks::fold where Fold, "fold(list, start, f)", "the result of combining start with each item in turn, using f", "[2, 3].fold(1, (a, x) => a * x)" => "6";
    order::sort, "sort(list)", "the items in rising order", "sort([3, 1, 2])" => "[1, 2, 3]";
    order::sort_by where Values, "sort_by(list, f)", "the items in rising order of f; equal items keep their order", "[1, 3, 2].sort_by(x => -x)" => "[3, 2, 1]";
    order::group_by where Values, "group_by(list, f)", "a record {key, items} for each value of f, in first-seen order", "[1, 3].group_by(x => x % 2)" => "[{key: 1, items: [1, 3]}]";
    order::unique, "unique(list)", "the items without their repeats, in first-seen order", "unique([2, 1, 2])" => "[2, 1]";
    lists::enumerate, "enumerate(list)", "a record {index, item} for each item, from 0", "enumerate([\"a\"])" => "[{index: 0, item: \"a\"}]";
    lists::zip, "zip(list, other)", "a pair [a, b] for each place that both lists have", "zip([1, 2], [3, 4])" => "[[1, 3], [2, 4]]";
    lists::reverse, "reverse(x)", "a list or a text, backwards", "reverse([1, 2])" => "[2, 1]";
    lists::take, "take(x, n)", "the first n items of a list or characters of a text, or all there are", "take([1, 2, 3], 2)" => "[1, 2]";
    lists::drop, "drop(x, n)", "a list or a text without its first n items or characters", "drop([1, 2, 3], 2)" => "[3]";
    lists::last, "last(list)", "the last item", "last([1, 2, 3])" => "3";
    walks::any where UntilTrue, "any(list[, f])", "whether some item, or f of it, is true", "[1, 2].any(x => x > 1)" => "true";
    walks::all where UntilFalse, "all(list[, f])", "whether every item, or f of it, is true", "[1, 2].all(x => x > 1)" => "false";
    lists::contains, "contains(x, part)", "whether a list has an item, a text a part, or a record or table a key", "[1, 2].contains(2)" => "true";
    lists::keys, "keys(x)", "the keys of a record, or the tiles of a table", "keys({a: 1})" => "[\"a\"]";
    lists::values, "values(x)", "the values of a record, or the points of a table", "values({a: 1})" => "[1]";
    texts::join, "join(list[, separator])", "the items as one text", "[1, 2].join(\"-\")" => "1-2";
    texts::split, "split(text[, separator])", "the parts of a text: its words, or with \"\" its characters", "split(\"a,b\", \",\")" => "[\"a\", \"b\"]";
    texts::replace, "replace(text, from, to)", "the text with each from replaced by to", "replace(\"1,5\", \",\", \".\")" => "1.5";
    texts::fixed, "fixed(x, places)", "x as a text with exactly that many decimal places", "fixed(12.5, 2)" => "12.50";
    texts::pad, "pad(x, width)", "x with spaces after a text or before a number; a negative width swaps sides", "pad(\"a\", 2) + pad(7, 2)" => "a  7";
    texts::trim, "trim(text)", "the text without spaces at its ends", "trim(\" a \").len()" => "1";
    texts::starts_with, "starts_with(text, part)", "whether the text starts with the part", "\"Ana Li\".starts_with(\"Ana\")" => "true";
    texts::ends_with, "ends_with(text, part)", "whether the text ends with the part", "\"week1.csv\".ends_with(\".csv\")" => "true";
    texts::tabulate, "tabulate(records)", "the records as a table of text, with a column for each key", "tabulate([{a: 1, b: 2}]).split()" => "[\"a\", \"b\", \"1\", \"2\"]";
    texts::lower, "lower(text)", "the text in lower case", "lower(\"ZOÉ\")" => "zoé";
    texts::upper, "upper(text)", "the text in upper case", "upper(\"zoé\")" => "ZOÉ";
    texts::json, "json(x)", "x as JSON text; an entry is its score", "json({a: [1, none]})" => "{\"a\": [1, null]}";
    games::bowling, "bowling(text[, options])", "a text, read as a game", "bowling(\"X 7\", {partial: true}).score" => "24";
    games::poker, "poker(text[, options])", "a text, read as a hand or a showdown", "poker(\"3 3 3 roi roi\").category" => "full-house";
    games::table, "table(text[, options])", "a text, read as a letter table", "table(\"1: A, E\")" => "{\"a\": 1, \"e\": 1}";
    games::tiles, "tiles(language)", "the built-in table of a language", "tiles(\"no\")[\"c\"]" => "10";
    games::word, "word(text, table)", "a word, scored by a table", "word(\"quiz\", tiles(\"en\")).score" => "22";
    games::play, "play(text, rack, table)", "the word as played from a rack, or none", "play(\"zoo\", \"ZO?\", tiles(\"en\")).score" => "11";
    games::winners, "winners(hands)", "the best of some hands: several on a tie", "winners([poker \"22345\", poker \"33344\"])[0].score" => "50";
    games::odds, "odds(showdown)", "each hand's exact share of the pot, over all possible boards; a showdown given as a text needs no board", "odds(poker \"AsAd vs KsKd on 2c 7h 9d 3s\")[1] * 44" => "2";
    games::diagnose, "diagnose(path_or_game[, text][, options])", "the findings for a file, or for a text of a game, as records like the JSON's", "diagnose(\"bowling\", \"X\")[0].code" => "bowling::unfinished";
    files::load, "load(path[, options])", "the entries of a sheet, or its table", "load(\"bowling.txt\").len()" => "4";
    files::rows, "rows(path[, options])", "the rows of any grid, as records of text", "rows(\"season.csv\")[0].Bowler" => "Ana";
    files::files, "files(folder)", "the paths of the files in a folder, by name, with week2 before week10", "files(\"league\").contains(\"league/house.kata\")" => "true";
    files::lines, "lines(path)", "the lines of a text file", "lines(\"words.txt\")[0]" => "cabbage";
}
