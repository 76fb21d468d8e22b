//! The order of a season's nights, which the user can change where no week or date gives it.

use serde::{Deserialize, Serialize};

use crate::league::NightOutline;

/// A file, or one worksheet of a workbook.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SheetName {
    file: String,
    worksheet: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ShownNight {
    week: u64,
    date: Option<String>,
    /// Whether its week or date decides its position.
    is_fixed: bool,
    sheets: Vec<SheetName>,
}

impl From<NightOutline> for ShownNight {
    fn from(NightOutline { week, date, is_fixed, sheets }: NightOutline) -> Self {
        let sheets =
            sheets.iter().map(|sheet| SheetName { file: sheet.file.clone(), worksheet: sheet.worksheet.clone() });
        Self { week, date: date.map(Into::into), is_fixed, sheets: sheets.collect() }
    }
}

/// The index of a sheet in the user's `order`. A sheet that is not in it comes last.
pub(super) fn place_in(order: &[SheetName], file: &str, worksheet: Option<&str>) -> usize {
    order.iter().position(|own| own.file == file && own.worksheet.as_deref() == worksheet).unwrap_or(order.len())
}
