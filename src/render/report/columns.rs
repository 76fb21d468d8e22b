//! The figures of a report, shared by all its formats.

use crate::league::Standing;

#[derive(Clone, Copy)]
pub(super) enum ReportFigure {
    Whole(u64),
    /// From 0 to 1.
    Rate(f64),
    Mean(f64),
}

impl ReportFigure {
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

pub(super) struct ReportColumn {
    /// In JSON and CSV.
    pub(super) key: &'static str,
    pub(super) heading: &'static str,
    /// `None` where there is nothing to work it out from.
    pub(super) figure: fn(&Standing) -> Option<ReportFigure>,
}

pub(super) const COLUMNS: [ReportColumn; 12] = [
    ReportColumn { key: "games", heading: "Games", figure: |row| Some(ReportFigure::Whole(row.games)) },
    ReportColumn { key: "pinfall", heading: "Pins", figure: |row| Some(ReportFigure::Whole(row.pinfall)) },
    ReportColumn { key: "average", heading: "Average", figure: |row| Some(ReportFigure::Whole(row.average())) },
    ReportColumn { key: "high_game", heading: "High", figure: |row| Some(ReportFigure::Whole(row.high_game)) },
    ReportColumn { key: "high_series", heading: "Series", figure: |row| row.high_series.map(ReportFigure::Whole) },
    ReportColumn { key: "handicap", heading: "Hdcp", figure: |row| row.handicap.map(ReportFigure::Whole) },
    ReportColumn {
        key: "handicap_pinfall",
        heading: "With hdcp",
        figure: |row| row.handicap_pinfall.map(ReportFigure::Whole),
    },
    ReportColumn { key: "strike_rate", heading: "Strikes", figure: |row| row.strike_rate().map(ReportFigure::Rate) },
    ReportColumn { key: "spare_rate", heading: "Spares", figure: |row| row.spare_rate().map(ReportFigure::Rate) },
    ReportColumn {
        key: "opens",
        heading: "Opens",
        figure: |row| row.counted(row.counts.opens).map(ReportFigure::Whole),
    },
    ReportColumn {
        key: "splits",
        heading: "Splits",
        figure: |row| row.counted(row.counts.splits).map(ReportFigure::Whole),
    },
    ReportColumn {
        key: "first_ball_average",
        heading: "1st ball",
        figure: |row| row.first_ball_average().map(ReportFigure::Mean),
    },
];

impl ReportColumn {
    pub(super) fn shown(&self, row: &Standing) -> String {
        (self.figure)(row).map_or("–".to_owned(), ReportFigure::shown)
    }

    pub(super) fn number(&self, row: &Standing) -> Option<serde_json::Value> {
        (self.figure)(row).map(ReportFigure::number)
    }
}
