//! How a text file is stored, so that it can be written back in the same way.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{read_document, unify_line_ends};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A text file's encoding, byte-order mark and line ends.
pub(crate) struct Storage {
    encoding: &'static Encoding,
    has_mark: bool,
    /// The line end of the first line.
    line_end: &'static str,
}

impl Storage {
    /// Detects how `text` is stored in `bytes`. `None` if the bytes mix encodings or are damaged.
    pub(crate) fn of(bytes: &[u8], text: &str) -> Option<Self> {
        [UTF_8, UTF_16LE, UTF_16BE, WINDOWS_1252].into_iter().find_map(|encoding| {
            let stored = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
            let body = stored.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&stored);
            let first_end = &body[body.find(['\r', '\n']).unwrap_or(0)..];
            let line_end = ["\r\n", "\r"].into_iter().find(|end| first_end.starts_with(end)).unwrap_or("\n");
            (unify_line_ends(body) == text).then_some(Self { encoding, has_mark: body.len() < stored.len(), line_end })
        })
    }

    /// A copy that uses UTF-8, which can hold any text. It has a byte-order mark, which Excel needs to recognise UTF-8.
    #[cfg(feature = "web")]
    pub(crate) fn in_utf8(&self) -> Self {
        Self { encoding: UTF_8, has_mark: true, ..*self }
    }

    /// `text` as bytes, if they read back as that text.
    pub(crate) fn store(&self, text: &str) -> Option<Vec<u8>> {
        let stored = [if self.has_mark { BYTE_ORDER_MARK } else { "" }, &text.replace('\n', self.line_end)].concat();
        // encoding_rs writes no UTF-16.
        let bytes: Vec<u8> = match self.encoding {
            encoding if encoding == UTF_16LE => stored.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => stored.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding => encoding.encode(&stored).0.into_owned(),
        };
        read_document("", &bytes[..]).is_ok_and(|read| read == text).then_some(bytes)
    }
}
