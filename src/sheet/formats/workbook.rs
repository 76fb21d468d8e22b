//! Tells the kinds of workbook apart, and names the way out for those that kata does not read.

use std::rc::Rc;

use memchr::memmem::find;

use super::piece::Pieces;
use crate::diagnostic::{Finding, InputError, Source, WorkbookCause};

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of xls files, and of an xlsx with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(super) fn is_workbook(start: &[u8]) -> bool {
    start.starts_with(ZIP) || start.starts_with(COMPOUND_FILE)
}

/// The rows of the worksheet that is `wanted`, or else of all that are not hidden.
pub(crate) fn open_workbook(file: &Rc<str>, bytes: Vec<u8>, wanted: Option<&str>) -> Result<Pieces<'static>, Finding> {
    let refuse = |cause| Err(Source::whole_input(file, InputError::BadWorkbook { file: file.to_string(), cause }));
    if bytes.starts_with(COMPOUND_FILE) {
        let encrypted: Vec<u8> = "EncryptedPackage".bytes().flat_map(|byte| [byte, 0]).collect();
        let has_password = find(&bytes, &encrypted).is_some();
        return refuse(if has_password { WorkbookCause::Password } else { WorkbookCause::OldFormat });
    }
    let start = &bytes[..bytes.len().min(256)];
    if find(start, b"opendocument").is_some() || find(&bytes, b"META-INF/manifest.xml").is_some() {
        return refuse(WorkbookCause::OpenDocument);
    }
    #[cfg(feature = "xlsx")]
    return super::xlsx::open(file, bytes, wanted).map_err(|problem| Source::whole_input(file, problem));
    #[cfg(not(feature = "xlsx"))]
    {
        let _ = wanted;
        refuse(WorkbookCause::NotBuiltIn)
    }
}
