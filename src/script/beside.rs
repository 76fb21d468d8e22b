//! The layout that is saved beside a sheet.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use crate::sheet::{Options, Saved};

impl Options {
    /// Takes the layout beside `sheet`, unless a layout or columns were given. `open` gives a file, and its name.
    pub(crate) fn with_layout_beside<R: Read>(
        self,
        sheet: &Path,
        open: impl FnMut(&Path) -> (String, io::Result<R>),
    ) -> Self {
        if self.layout.is_some() || self.columns.is_some() {
            return self;
        }
        Self { layout: Saved::beside(sheet, open).map(Arc::new), ..self }
    }
}
