//! Workbooks: xlsx, xlsm, xlsb, xls and ods.

#[cfg(feature = "xlsx")]
mod book;
#[cfg(feature = "xlsx")]
mod excel;
#[cfg(feature = "xlsx")]
mod kind;
#[cfg(feature = "xlsx")]
mod ods;
#[cfg(feature = "xlsx")]
mod tabs;
#[cfg(feature = "xlsx")]
mod value;
#[cfg(feature = "xlsx")]
mod worksheet;

use std::rc::Rc;

use super::piece::Pieces;
use crate::diagnostic::{Finding, Source};

/// The rows of the worksheet that is `wanted`, or else of all.
#[cfg(feature = "xlsx")]
pub(crate) fn open_workbook(file: &Rc<str>, bytes: Vec<u8>, wanted: Option<&str>) -> Result<Pieces<'static>, Finding> {
    let open = if bytes.starts_with(super::decode::ZIP) { kind::open_zip } else { kind::open_compound_file };
    match book::guarded(|| open(bytes)).and_then(|book| tabs::Tabs::new(file, book, wanted)) {
        Ok(tabs) => Ok(Box::new(tabs)),
        Err(error) => Err(Source::whole_input(file, error.in_file(file))),
    }
}

#[cfg(not(feature = "xlsx"))]
pub(crate) fn open_workbook(file: &Rc<str>, _: Vec<u8>, _: Option<&str>) -> Result<Pieces<'static>, Finding> {
    use crate::diagnostic::{InputError, WorkbookCause};
    Err(Source::whole_input(file, InputError::BadWorkbook { file: file.to_string(), cause: WorkbookCause::NotBuiltIn }))
}
