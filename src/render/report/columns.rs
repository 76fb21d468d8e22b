//! The figures of a report, once for all its formats.

use crate::league::Standing;

#[derive(Clone, Copy)]
pub(super) enum Figure {
    Whole(u64),
    /// From 0 to 1.
    Rate(f64),
    Mean(f64),
}

impl Figure {
    /// For people.
    fn shown(self) -> String {
        match self {
            Self::Whole(number) => number.to_string(),
            Self::Rate(rate) => format!("{:.0}%", (rate * 100.0).round()),
            Self::Mean(mean) => format!("{:.1}", (mean * 10.0).round() / 10.0),
        }
    }

    /// For programs.
    fn number(self) -> serde_json::Value {
        match self {
            Self::Whole(number) => number.into(),
            Self::Rate(number) | Self::Mean(number) => ((number * 10_000.0).round() / 10_000.0).into(),
        }
    }
}

pub(super) struct Column {
    /// In JSON and CSV.
    pub(super) key: &'static str,
    pub(super) heading: &'static str,
    /// `None` where there is nothing to work it out from.
    pub(super) figure: fn(&Standing) -> Option<Figure>,
}

pub(super) const COLUMNS: [Column; 12] = [
    Column { key: "games", heading: "Games", figure: |row| Some(Figure::Whole(row.games)) },
    Column { key: "pinfall", heading: "Pins", figure: |row| Some(Figure::Whole(row.pinfall)) },
    Column { key: "average", heading: "Average", figure: |row| Some(Figure::Whole(row.average())) },
    Column { key: "high_game", heading: "High", figure: |row| Some(Figure::Whole(row.high_game)) },
    Column { key: "high_series", heading: "Series", figure: |row| row.high_series.map(Figure::Whole) },
    Column { key: "handicap", heading: "Hdcp", figure: |row| row.handicap.map(Figure::Whole) },
    Column { key: "handicap_pinfall", heading: "With hdcp", figure: |row| row.handicap_pinfall.map(Figure::Whole) },
    Column { key: "strike_rate", heading: "Strikes", figure: |row| row.strike_rate().map(Figure::Rate) },
    Column { key: "spare_rate", heading: "Spares", figure: |row| row.spare_rate().map(Figure::Rate) },
    Column { key: "opens", heading: "Opens", figure: |row| row.counted(row.counts.opens).map(Figure::Whole) },
    Column { key: "splits", heading: "Splits", figure: |row| row.counted(row.counts.splits).map(Figure::Whole) },
    Column { key: "first_ball_average", heading: "1st ball", figure: |row| row.first_ball_average().map(Figure::Mean) },
];

impl Column {
    pub(super) fn shown(&self, row: &Standing) -> String {
        (self.figure)(row).map_or("–".to_owned(), Figure::shown)
    }

    pub(super) fn number(&self, row: &Standing) -> Option<serde_json::Value> {
        (self.figure)(row).map(Figure::number)
    }
}
