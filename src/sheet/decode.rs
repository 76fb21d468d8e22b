//! From bytes to lines of text, whatever the encoding and the line ends.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr, memchr2, memrchr2};

use crate::diagnostic::{Finding, InputError, Limit, Source};

/// How much is read at a time, and how much detection sees.
const BLOCK: usize = 64 << 10;

/// Why there is no text.
#[derive(Debug)]
pub(super) enum Trouble {
    Io(io::Error),
    NotText,
    TooLarge,
    /// The line's number, and how it starts.
    LongLine(u64, String),
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl Trouble {
    pub(super) fn finding(self, file: &str) -> Finding {
        match self {
            Self::Io(error) => Source::whole_input(file, InputError::unreadable(file, &error, None)),
            Self::NotText => Source::whole_input(file, InputError::NotText { file: file.to_owned() }),
            Self::TooLarge => Source::whole_input(file, Limit::Document.at(None)),
            Self::LongLine(line, start) => {
                Source::new(file, start.as_str(), line).locate(Limit::Line.at(crate::syntax::Span::new(0, start.len())))
            }
        }
    }
}

pub(super) struct Input<'r> {
    reader: Box<dyn Read + 'r>,
    /// Read, but not yet decoded.
    bytes: Vec<u8>,
    at_end: bool,
    /// Whole lines, decoded, each ending in `\n`; and how much of that has been handed out.
    block: String,
    cursor: usize,
    /// The number of the last line handed out.
    line: u64,
    /// Whether the last block ended in `\r`, whose `\n` may start the next.
    after_return: bool,
    /// The first line that was not UTF-8, with its number.
    pub(super) legacy_line: Option<(u64, String)>,
}

impl<'r> Input<'r> {
    /// Reads the start of the input.
    pub(super) fn open(reader: Box<dyn Read + 'r>) -> io::Result<Self> {
        let (bytes, block) = (Vec::new(), String::new());
        let mut input =
            Self { reader, bytes, at_end: false, block, cursor: 0, line: 0, after_return: false, legacy_line: None };
        input.read_block()?;
        Ok(input)
    }

    pub(super) fn starts_with(&self, magic: &[u8]) -> bool {
        self.bytes.starts_with(magic)
    }

    /// Prepares to read text: from here on the bytes are UTF-8 or Windows-1252, with no byte-order mark.
    pub(super) fn into_text(mut self) -> Result<Self, Trouble> {
        if let Some(encoding) = utf_16(&self.bytes) {
            let all = Cursor::new(self.bytes).chain(self.reader);
            self = Self::open(Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(all)))?;
        }
        if self.starts_with("\u{feff}".as_bytes()) {
            self.bytes.drain(..3);
        }
        let start = &self.bytes[..self.bytes.len().min(4096)];
        let controls = start.iter().filter(|&&byte| byte < 9 || (14..26).contains(&byte)).count();
        let is_binary = (controls > 2 && controls * 50 > start.len()) || self.starts_with(b"%PDF-");
        if is_binary { Err(Trouble::NotText) } else { Ok(self) }
    }

    /// The start of the text, in whole lines unless the first is longer.
    pub(super) fn head(&self) -> String {
        let whole_lines = memrchr2(b'\n', b'\r', &self.bytes).map(|last| last + 1);
        let whole_characters = || self.bytes.iter().rposition(u8::is_ascii).map_or(0, |last| last + 1);
        let end = if self.at_end { self.bytes.len() } else { whole_lines.unwrap_or_else(whole_characters) };
        let mut head = String::new();
        decode(&self.bytes[..end], &mut head);
        head
    }

    /// The next line with its number. After a line that is too long, reading can go on.
    #[inline]
    pub(super) fn next_line(&mut self) -> Result<Option<(u64, &str)>, Trouble> {
        if self.cursor == self.block.len() && !self.refill()? {
            return Ok(None);
        }
        let rest = &self.block[self.cursor..];
        let length = memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len() - 1);
        self.cursor += length + 1;
        self.line += 1;
        Ok(Some((self.line, &rest[..length])))
    }

    /// All the bytes, for a document that is read whole.
    pub(super) fn all_bytes(&mut self) -> Result<Vec<u8>, Trouble> {
        let room = Limit::Document.most() + 1 - self.bytes.len();
        if !self.at_end {
            self.reader.by_ref().take(room as u64).read_to_end(&mut self.bytes)?;
        }
        Limit::Document.check(self.bytes.len()).map_err(|_| Trouble::TooLarge)?;
        Ok(std::mem::take(&mut self.bytes))
    }

    pub(super) fn all_text(&mut self) -> Result<String, Trouble> {
        let mut text = String::new();
        self.legacy_line = decode(&self.all_bytes()?, &mut text);
        Ok(text)
    }

    fn read_block(&mut self) -> io::Result<()> {
        let read = self.reader.by_ref().take(BLOCK as u64).read_to_end(&mut self.bytes)?;
        self.at_end = read < BLOCK;
        Ok(())
    }

    /// Decodes the next whole lines. False at the end of the input.
    #[cold]
    fn refill(&mut self) -> Result<bool, Trouble> {
        let mut searched = 0;
        let first_end = loop {
            if !self.bytes.is_empty() && std::mem::take(&mut self.after_return) && self.bytes[0] == b'\n' {
                self.bytes.remove(0);
            }
            match memchr2(b'\n', b'\r', &self.bytes[searched..]) {
                Some(found) => break searched + found,
                None if self.at_end && self.bytes.is_empty() => return Ok(false),
                None if self.at_end => self.bytes.push(b'\n'),
                None if self.bytes.len() > Limit::Line.most() => break self.bytes.len(),
                None => {
                    searched = self.bytes.len();
                    self.read_block()?;
                }
            }
        };
        if first_end > Limit::Line.most() {
            return Err(self.skip_long_line()?);
        }
        let end = memrchr2(b'\n', b'\r', &self.bytes).unwrap_or(first_end) + 1;
        (self.cursor, self.after_return) = (0, self.bytes[end - 1] == b'\r');
        self.block.clear();
        let legacy_line = decode(&self.bytes[..end], &mut self.block).map(|(line, text)| (self.line + line, text));
        self.legacy_line = self.legacy_line.take().or(legacy_line);
        self.bytes.drain(..end);
        Ok(true)
    }

    fn skip_long_line(&mut self) -> io::Result<Trouble> {
        let start = String::from_utf8_lossy(&self.bytes[..40]).into_owned();
        // An endless line is given up on, so that the error still comes quickly.
        for _ in 0..Limit::Document.most() / BLOCK {
            if self.at_end || memchr2(b'\n', b'\r', &self.bytes).is_some() {
                break;
            }
            self.bytes.clear();
            self.read_block()?;
        }
        match memchr2(b'\n', b'\r', &self.bytes) {
            Some(end) => {
                self.after_return = self.bytes[end] == b'\r';
                self.bytes.drain(..=end);
            }
            None => (self.bytes, self.at_end) = (Vec::new(), true),
        }
        self.line += 1;
        Ok(Trouble::LongLine(self.line, start))
    }
}

/// UTF-16 by its byte-order mark or, without one, by the zero in every other byte of Latin text.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return Some(encoding).filter(|encoding| !encoding.is_ascii_compatible());
    }
    let start = &bytes[..bytes.len().min(512)];
    let zeros = |from: usize| start.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    let is_mostly = |zeros: usize, others: usize| zeros * 4 > start.len() && others * 8 < zeros;
    is_mostly(zeros(1), zeros(0)).then_some(UTF_16LE).or(is_mostly(zeros(0), zeros(1)).then_some(UTF_16BE))
}

/// Appends `bytes` with `\n` for every line end. Gives the first line that was not UTF-8, numbered from 1.
fn decode(bytes: &[u8], text: &mut String) -> Option<(u64, String)> {
    if let Ok(valid) = std::str::from_utf8(bytes) {
        text.push_str(&unify_line_ends(valid));
        return None;
    }
    let (mut legacy_line, mut number, mut rest) = (None, 0, bytes);
    while !rest.is_empty() {
        let (line, ending) = rest.split_at(memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
        number += 1;
        match std::str::from_utf8(line) {
            Ok(line) => text.push_str(line),
            Err(_) => {
                let (line, _) = WINDOWS_1252.decode_without_bom_handling(line);
                legacy_line.get_or_insert_with(|| (number, line.to_string()));
                text.push_str(&line);
            }
        }
        text.extend((!ending.is_empty()).then_some('\n'));
        rest = ending.strip_prefix(b"\r\n").or(ending.get(1..)).unwrap_or_default();
    }
    legacy_line
}

/// `text` with `\n` for every line end.
pub(crate) fn unify_line_ends(text: &str) -> Cow<'_, str> {
    if memchr(b'\r', text.as_bytes()).is_none() {
        return Cow::Borrowed(text);
    }
    let mut unified = String::with_capacity(text.len());
    let mut start = 0;
    for at in memchr::memchr_iter(b'\r', text.as_bytes()) {
        unified.push_str(&text[start..at]);
        unified.extend((!text[at + 1..].starts_with('\n')).then_some('\n'));
        start = at + 1;
    }
    unified.push_str(&text[start..]);
    Cow::Owned(unified)
}

/// The whole of a text file that is no sheet, such as a script.
pub(crate) fn read_document(file: &str, reader: impl Read) -> Result<String, Finding> {
    let read = || Input::open(Box::new(reader))?.into_text()?.all_text();
    read().map_err(|trouble| trouble.finding(file))
}
