//! What every kind of workbook offers.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::value::CellValue;
use super::worksheet::Merge;
use crate::diagnostic::{InputError, Limit, WorkbookCause};

pub(super) trait Book {
    fn tabs(&self) -> Vec<Tab>;

    /// Calls `visit` with each cell that is not empty, until it breaks. A chart has no cells.
    fn cells(&mut self, tab: &Tab, visit: Visit<'_>) -> Result<(), BookError>;

    fn merges(&mut self, tab: &Tab) -> Result<Vec<Merge>, BookError>;
}

/// A callback that takes a cell's row and column, from 0, and its content.
pub(super) type Visit<'a> = &'a mut dyn FnMut((u32, u32), CellContent) -> ControlFlow<()>;

/// A worksheet's place in the workbook, its name, and whether it is hidden.
#[derive(Clone)]
pub(super) struct Tab {
    pub(super) index: usize,
    pub(super) name: String,
    pub(super) is_hidden: bool,
}

/// A cell's value, and whether it comes from a formula.
#[derive(Clone)]
pub(super) enum CellContent {
    Typed(CellValue),
    /// A formula's result.
    Result(CellValue),
    /// An empty or 0 result. It may be real, or a placeholder from a program that does not calculate formulas.
    Placeholder(CellValue),
    /// A formula for which nothing is stored.
    NoResult,
}

impl CellContent {
    pub(super) fn of_formula(value: CellValue) -> Self {
        if matches!(value.text.as_str(), "" | "0") { Self::Placeholder(value) } else { Self::Result(value) }
    }
}

/// Why a workbook cannot be read.
pub(super) enum BookError {
    Bad(WorkbookCause),
    TooLarge(Limit),
}

impl BookError {
    pub(super) fn damaged(cause: &'static str) -> Self {
        Self::Bad(WorkbookCause::Damaged(cause))
    }

    pub(super) fn in_file(self, file: &str) -> InputError {
        match self {
            Self::Bad(cause) => InputError::BadWorkbook { file: file.to_owned(), cause },
            Self::TooLarge(limit) => limit.at(None),
        }
    }
}

/// Any error from a library is reported as a damaged workbook.
impl<E: std::error::Error> From<E> for BookError {
    fn from(_: E) -> Self {
        Self::Bad(WorkbookCause::BROKEN)
    }
}

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Runs calamine, which is not written for damaged input and may panic on it. Such a panic is not printed either.
pub(super) fn guarded<T>(read: impl FnOnce() -> Result<T, BookError>) -> Result<T, BookError> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let others = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                others(panic);
            }
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(read));
    IS_GUARDED.set(was_guarded);
    result.unwrap_or_else(|_| Err(BookError::Bad(WorkbookCause::BROKEN)))
}
