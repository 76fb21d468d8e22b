//! Tells the kinds of workbook apart, and names the way out for those that kata does not read.

use memchr::memmem::find;

use crate::diagnostic::{InputError, WorkbookCause};
use crate::sheet::decode::Input;
use crate::sheet::ledger::Ledger;
use crate::sheet::reader::Feed;

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of xls files, and of an xlsx with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(crate) fn is_workbook(input: &Input<'_>) -> bool {
    input.starts_with(ZIP) || input.starts_with(COMPOUND_FILE)
}

/// The feed for a workbook, or `None` with the reason booked.
pub(crate) fn open_workbook(bytes: Vec<u8>, ledger: &mut Ledger) -> Option<Box<dyn Feed>> {
    let encrypted: Vec<u8> = "EncryptedPackage".bytes().flat_map(|byte| [byte, 0]).collect();
    let cause = if bytes.starts_with(COMPOUND_FILE) && find(&bytes, &encrypted).is_some() {
        WorkbookCause::Password
    } else if bytes.starts_with(COMPOUND_FILE) {
        WorkbookCause::OldFormat
    } else if find(&bytes[..bytes.len().min(256)], b"opendocument").is_some()
        || find(&bytes, b"META-INF/manifest.xml").is_some()
    {
        WorkbookCause::OpenDocument
    } else {
        #[cfg(feature = "xlsx")]
        return super::xlsx::open(bytes, ledger);
        #[cfg(not(feature = "xlsx"))]
        WorkbookCause::NotBuiltIn
    };
    ledger.reject_input(InputError::BadWorkbook { file: ledger.file.to_string(), cause });
    None
}
