//! The edit that a finding offers: its fix, or else the right value as a choice.

use serde::Serialize;

use super::found::IndexedText;
use crate::bowling::digits_meant;
use crate::diagnostic::{Finding, Label, quote};
use crate::render::margin::fix_title;
use crate::sheet::column_letters;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Repair {
    /// What it does, for its button.
    title: String,
    /// Null in a workbook, which the page cannot change.
    edit: Option<Label>,
    /// False if another repair is as likely.
    is_sure: bool,
}

impl Repair {
    /// `lines` are those of the finding's file, unless it is a workbook.
    pub(super) fn of(finding: &Finding, lines: Option<&IndexedText>) -> Option<Self> {
        let is_sure = !finding.fix().is_empty();
        let edit = match finding.fix().first() {
            Some(fix) => fix.clone(),
            None => {
                let place = finding.labels().first()?;
                let old = lines.map_or_else(|| Some(finding.marked_line()?[1]), |lines| Some(lines.under(place)))?;
                place.with_text(with_value(old, finding.right_value()?)?)
            }
        };
        let (row, column) = edit.start();
        let title = match lines {
            Some(lines) => fix_title(lines.under(&edit), edit.text()),
            None => format!("Change {}{row} to {}", column_letters(column as usize - 1), quote(edit.text())),
        };
        Some(Self { title, edit: lines.map(|_| edit), is_sure })
    }
}

/// `old` with its value replaced by `right`. Text around a number is kept, such as the `a` of an absentee's `a145`.
fn with_value(old: &str, right: &str) -> Option<String> {
    if digits_meant(old).is_some_and(|digits| digits == right) {
        return Some(right.to_owned());
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let (Some(first), Some(last), true) = (old.find(is_digit), old.rfind(is_digit), right.starts_with(is_digit)) else {
        return (!old.contains('\n')).then(|| right.to_owned());
    };
    let (before, number, after) = (&old[..first], &old[first..=last], &old[last + 1..]);
    let is_one_number = number.chars().all(|c| is_digit(c) || matches!(c, '.' | ','));
    // A sign or a fraction is part of the value.
    let is_value = |c: char| c.is_numeric() || matches!(c, '.' | '-');
    is_one_number
        .then(|| [before.trim_end_matches(is_value), right, after.trim_start_matches(char::is_numeric)].concat())
}

#[cfg(test)]
mod tests {
    use super::with_value;

    #[test]
    fn only_the_value_changes() {
        for (old, right, new) in [
            ("311", "310", Some("310")),
            ("a145", "140", Some("a140")),
            ("(145)", "140", Some("(140)")),
            ("15O", "150", Some("150")),
            ("151.5", "151", Some("151")),
            ("2½", "3", Some("3")),
            (".5", "1", Some("1")),
            ("", "150", Some("150")),
            ("W", "0", Some("0")),
            ("2 pair", "pair", Some("pair")),
            ("150 + 160", "300", None),
        ] {
            assert_eq!(with_value(old, right).as_deref(), new, "{old}");
        }
    }
}
