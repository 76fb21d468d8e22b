//! Tells the kinds of workbook apart, and names the way out for those that kata does not read.

use memchr::memmem::find;

use crate::diagnostic::InputError;
use crate::sheet::decode::Input;
use crate::sheet::ledger::Ledger;
use crate::sheet::reader::Feed;

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of xls files, and of an xlsx with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(super) const SAVE_AGAIN: &str = "open it in a spreadsheet program and save it as xlsx or CSV";

pub(crate) fn is_workbook(input: &Input<'_>) -> bool {
    input.starts_with(ZIP) || input.starts_with(COMPOUND_FILE)
}

/// The feed for a workbook, or `None` with the reason booked.
pub(crate) fn open_workbook(bytes: Vec<u8>, ledger: &mut Ledger) -> Option<Box<dyn Feed>> {
    let encrypted: Vec<u8> = "EncryptedPackage".bytes().flat_map(|byte| [byte, 0]).collect();
    let (cause, remedy) = if bytes.starts_with(COMPOUND_FILE) && find(&bytes, &encrypted).is_some() {
        ("is protected by a password", "save a copy without the password, as xlsx or CSV")
    } else if bytes.starts_with(COMPOUND_FILE) {
        ("is in the old xls format", SAVE_AGAIN)
    } else if find(&bytes[..bytes.len().min(256)], b"opendocument").is_some()
        || find(&bytes, b"META-INF/manifest.xml").is_some()
    {
        ("is an OpenDocument (ods) file", SAVE_AGAIN)
    } else {
        #[cfg(feature = "xlsx")]
        return super::xlsx::open(bytes, ledger);
        #[cfg(not(feature = "xlsx"))]
        ("is a workbook, and this build reads none", "save it as CSV, or turn on the `xlsx` feature")
    };
    ledger.reject_input(InputError::BadWorkbook { file: ledger.file.to_string(), cause: cause.to_owned(), remedy });
    None
}
