//! How much some text looks like bowling, for readers that must tell a damaged game from a name or from prose.

use super::ast::Spacing;
use super::ast::{Mark, fields, span_of};
use super::cells::{FrameCells, diagnose_cells};
use super::lane::{Lane, LaneStop};
use super::look_alike::look_alike;
use super::parse::{self};
use super::rules::{BALLS_WITH_BONUS, FRAMES, LAST_FRAME, Pins, Rules};
use crate::syntax::dates::undated;
use crate::syntax::text::{is_letter, is_space, width};
use crate::syntax::{Slice, number};

/// Only this many bytes of a text are examined, since more would not change the answer.
const SAMPLE: usize = 4096;
/// The number of marks in the shortest game, which has a strike in each frame.
const SHORTEST_GAME: usize = FRAMES;
/// The number of marks in a game with no strike or spare.
const OPEN_GAME: usize = 2 * FRAMES;
/// How many marks a game with mistakes in it may have gained or lost.
const MISTAKES: usize = 3;
/// The number of marks in two open frames. Fewer marks are too few to recognise a game by.
const TWO_FRAMES: usize = 4;

/// Whether `text` is marks and separators alone, with at least one mark.
pub(crate) fn is_marks(text: &str) -> bool {
    is_marks_in(text, Rules::default())
}

/// Like [`is_marks`], but also accepts the marks that only `rules` have.
pub(crate) fn is_marks_in(text: &str, rules: Rules) -> bool {
    parse::is_marks(text, rules.book().pins)
}

/// Whether `text` is short enough for one ball: one character, or a two-digit count that fits the rack.
pub(crate) fn may_be_one_ball(text: &str, rules: Rules) -> bool {
    text.chars().nth(1).is_none()
        || (text.len() == 2 && text.parse().is_ok_and(|pins| (10..=rules.book().rack).contains(&pins)))
}

/// How many characters of `text` are marks, or look like one. Letters within ordinary words do not count.
pub(crate) fn likeness(text: &str) -> usize {
    let source = Slice::new(text);
    let explained = |mark: &Mark| {
        source.at(mark.span).text.chars().filter(|&c| !mark.is_unknown() || look_alike(c).is_some()).count()
    };
    let is_word = |field: &[Mark]| {
        let written = source.at(span_of(field)).text;
        let has_strikes = written.contains(|c| c == 'X' || look_alike(c) == Some('X')) || written.contains("xx");
        written.chars().all(is_letter) && !has_strikes && field.iter().any(Mark::is_unknown)
    };
    fields(&parse::marks(source, Pins::Ten)).filter(|field| !is_word(field)).flatten().map(explained).sum()
}

/// Whether `text` is a game, perhaps damaged, and not prose, a dated title, a line of dashes or the numbers 1 to 10.
pub(crate) fn resembles(text: &str) -> bool {
    let text = sample(text);
    if is_heading(text) || is_rule(text) {
        return false;
    }
    // A long remark must not turn a game into prose.
    let before_remark = text.split('(').next().unwrap_or_default();
    2 * likeness(&bare_words(text)) >= width(text).max(1) || has_frames(before_remark)
}

/// Whether `text` has enough marks to be a game, whatever else it holds.
fn has_frames(text: &str) -> bool {
    let words = bare_words(text);
    let marks = likeness(&words);
    let clears = words.split(' ').filter(|word| is_marks(word)).flat_map(|word| word.matches(['X', '/'])).count();
    let is_mostly_marks = 4 * marks >= 3 * width(text).max(1);
    let is_begun_game = is_mostly_marks && (clears > 0 || marks >= TWO_FRAMES);
    let is_game_among_words = marks >= SHORTEST_GAME && (clears >= 2 || 2 * marks >= width(text));
    let is_open_game = marks > OPEN_GAME - MISTAKES && text.contains('-');
    is_begun_game || is_game_among_words || is_open_game
}

/// Whether a label contains a game, as happens when two games are written on one line.
pub(crate) fn holds_game(label: &str) -> bool {
    if label.len() <= SHORTEST_GAME {
        return false;
    }
    let label = sample(label);
    let fewest_marks = if label.contains(['X', '/']) { SHORTEST_GAME + 1 } else { OPEN_GAME };
    label.len() >= fewest_marks && label.contains(['X', '/', '-']) && likeness(&bare_words(label)) >= fewest_marks
}

/// Whether a word before some marks may be a mistyped first frame, such as `Z` or `9O`, and not a name.
pub(crate) fn may_be_frame(word: &str, rules: Rules) -> bool {
    if word.contains('/') || is_marks(word) || (!word.chars().all(is_letter) && is_marks_in(word, rules)) {
        return true;
    }
    let marks = likeness(word);
    let length = word.chars().filter(|&c| !is_space(c)).count();
    let is_spelled_as_name = word.chars().skip(1).any(char::is_lowercase);
    match length {
        ..=2 => marks == length || !is_spelled_as_name,
        _ => 2 * marks >= length,
    }
}

/// Whether `text` is a whole and legal last frame, as `10/13` is in five-pin.
pub(crate) fn is_last_frame(text: Slice<'_>, rules: Rules) -> bool {
    let mut lane = Lane::at(LAST_FRAME, rules.book());
    lane.run(&parse::marks(text, rules.book().pins), 0, Spacing::Balls, |_, _| {}) == LaneStop::End && lane.is_over()
}

/// Whether an item of a list is one ball or frame, even a mistyped one, and not a whole game.
pub(crate) fn is_part(text: &str) -> bool {
    let most = usize::from(BALLS_WITH_BONUS);
    let text = sample(text);
    text.chars().count() <= most || (is_marks(text) && parse::marks(Slice::new(text), Pins::Ten).len() <= most)
}

/// Whether the cells `below` (in `row`) are the running totals of `marks` (in `marks_row`), as on a paper scorecard.
pub(crate) fn are_running_totals<'a, 'b>(
    row: Slice<'a>,
    below: &[FrameCells<'a>; FRAMES],
    marks_row: Slice<'b>,
    marks: &[FrameCells<'b>; FRAMES],
    rules: Rules,
) -> bool {
    let Some(numbers) = one_number_a_frame(below) else { return false };
    let totals = diagnose_cells(marks_row, marks, rules, true).game.frames();
    let agreeing = numbers.iter().zip(totals).filter(|&(&number, total)| number == Some(total.into())).count();
    let numbers: Vec<_> = numbers.into_iter().flatten().collect();
    let climbing = numbers.windows(2).filter(|pair| pair[0] < pair[1]).count();
    // A game of open frames is all digits too, but its numbers seldom rise steadily or match the totals above.
    let is_game = || diagnose_cells(row, below, rules, false).errors.is_empty();
    2 * agreeing > numbers.len() || (3 * climbing >= 2 * numbers.len() && !is_game())
}

/// The number under each frame. `None` if there are no numbers, a frame has two filled cells, or more than one number
/// is mistyped.
fn one_number_a_frame(cells: &[FrameCells<'_>; FRAMES]) -> Option<[Option<u64>; FRAMES]> {
    let mut numbers = [None; FRAMES];
    let mut mistyped = 0;
    for (total, frame) in numbers.iter_mut().zip(cells) {
        let mut filled = frame.iter().filter(|cell| !matches!(cell.text, "" | "-" | "–" | "—"));
        let Some(cell) = filled.next() else { continue };
        if filled.next().is_some() {
            return None;
        }
        *total = number(cell.text);
        mistyped += usize::from(total.is_none());
    }
    if mistyped <= 1 && numbers.iter().any(Option::is_some) { Some(numbers) } else { None }
}

fn sample(text: &str) -> &str {
    &text[..text.floor_char_boundary(SAMPLE)]
}

/// Whether `text` contains the frame numbers 1 to 10.
fn is_heading(text: &str) -> bool {
    let words: Vec<_> = text.split(|c| is_space(c) || ",;|".contains(c)).filter(|word| !word.is_empty()).collect();
    words.join(" ").contains("1 2 3 4 5 6 7 8 9 10")
}

/// Whether `text` is a separator line of dashes. A run about as long as a game may be a game of misses instead.
fn is_rule(text: &str) -> bool {
    let may_be_game = (TWO_FRAMES..=OPEN_GAME + MISTAKES).contains(&text.len());
    text.len() > 2 && !may_be_game && text.bytes().all(|byte| byte == b'-')
}

/// `text` without its dates, colons and quotes.
fn bare_words(text: &str) -> String {
    undated(text).replace([':', '"'], " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_tells(test: fn(&str) -> bool, yes: &[&str], no: &[&str]) {
        yes.iter().for_each(|text| assert!(test(text), "{text} should pass"));
        no.iter().for_each(|text| assert!(!test(text), "{text} should fail"));
    }

    #[test]
    fn letters_of_words_are_no_marks() {
        assert_eq!(["X 7/ 9O", "golf fox", "Max 9-", "XXZ"].map(likeness), [5, 0, 2, 2]);
    }

    #[test]
    fn a_damaged_game_is_told_from_prose() {
        let games = ["X 7/ 9O", "X 7/ (and then the lights went out)", "-------------------"];
        let others = ["Tuesday league", "Week 2026-01-06", "1 2 3 4 5 6 7 8 9 10", "1,2,3,4,5,6,7,8,9,10", "---", ""];
        assert_tells(resembles, &games, &others);
    }

    #[test]
    fn a_label_may_hold_a_game() {
        assert_tells(holds_game, &["XXXXXXXXXXXX, Bo", "9-9-9-9-9-9-9-9-9-9-"], &["Ana 2026-01-06 19:30", "Malcolm X"]);
    }

    #[test]
    fn a_short_word_may_be_a_frame() {
        assert_tells(|word| may_be_frame(word, Rules::TenPin), &["Z", "9O", "TJ", "7/Z", "X"], &["Bo", "Xi", "Ana"]);
    }

    #[test]
    fn a_part_is_at_most_a_frame() {
        assert_tells(is_part, &["10", "9O", "X(8)1"], &["XXXX", "Anna"]);
    }
}
