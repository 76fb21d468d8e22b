//! A cell's value as the sheet's author sees it.

use calamine::ExcelDateTime;

use crate::sheet::formats::Stored;

#[derive(Clone, Default)]
pub(super) struct CellValue {
    pub(super) text: String,
    pub(super) stored: Stored,
}

impl CellValue {
    pub(super) fn text(text: &str) -> Self {
        Self { text: text.trim().to_owned(), stored: Stored::Plain }
    }

    /// Rounds to the 15 digits that a spreadsheet shows. Further digits are floating-point noise.
    pub(super) fn number(number: f64) -> Self {
        // A larger number has lost digits, and marks read from it would be wrong.
        let text = if number.abs() >= 1e15 {
            format!("{number:E}")
        } else {
            format!("{number:.14e}").parse().unwrap_or(number).to_string()
        };
        Self { text, stored: Stored::Number }
    }

    fn date(text: String) -> Self {
        Self { text, stored: Stored::Date }
    }

    /// A time of day, or a duration.
    pub(super) fn time(seconds: u64) -> Self {
        Self::date(match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
            (hours, minutes, 0) => format!("{hours:02}:{minutes:02}"),
            (hours, minutes, seconds) => format!("{hours:02}:{minutes:02}:{seconds:02}"),
        })
    }

    /// `2026-01-06` or `2026-01-06T19:30:00`
    pub(super) fn iso_date(text: &str) -> Self {
        let Some((day, time)) = text.trim().split_once('T') else { return Self::date(text.trim().to_owned()) };
        Self::date(match time.split([':', '.', 'Z']).collect::<Vec<_>>()[..] {
            ["00", "00", "00", ..] => day.to_owned(),
            [hours, minutes, "00", ..] => format!("{day} {hours}:{minutes}"),
            _ => format!("{day} {time}"),
        })
    }

    /// Converts an Excel date, which is a number of days with a fraction for the time.
    pub(super) fn serial_date(moment: &ExcelDateTime) -> Self {
        /// The day after the last one of the year 9999.
        const LAST_DAY: f64 = 2_958_466.0;
        let days = moment.as_f64();
        if !(0.0..LAST_DAY).contains(&days) {
            return Self::date(days.to_string());
        }
        if moment.is_duration() || days < 1.0 {
            return Self::time((days * 86_400.0).round() as u64);
        }
        let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
        Self::iso_date(&format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}"))
    }

    /// Marks this value as that of a formula that was never calculated.
    pub(super) fn uncomputed(self) -> Self {
        Self { text: if self.text.is_empty() { "=…".to_owned() } else { self.text }, stored: Stored::Uncomputed }
    }
}
