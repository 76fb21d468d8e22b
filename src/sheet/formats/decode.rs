//! From bytes to lines of text.
//!
//! encoding_rs_io obeys a byte-order mark. Beyond that, stored sheets need three things that no library call does:
//! UTF-16 without the mark, Windows-1252 from any line on, and lines that end in a lone carriage return.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::rc::Rc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr2, memrchr2};

use super::piece::Piece;
use crate::diagnostic::{FileKind, Finding, InputError, Limit, Source};
use crate::sheet::formats::{Shape, Unit};
use crate::syntax::Span;

pub(super) const ZIP: &[u8] = b"PK\x03\x04";
/// The container of xls files, and of an xlsx with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
/// How many bytes at the start of an input are used to decide how to read it.
const HEAD: usize = 64 << 10;

/// An opened file: text, or the bytes of a workbook.
pub(crate) enum FileContents<'r> {
    Text(TextInput<'r>),
    Workbook(Vec<u8>),
}

/// A text input, of which nothing has been consumed yet.
pub(crate) struct TextInput<'r> {
    file: Rc<str>,
    /// UTF-8 or Windows-1252, with no byte-order mark.
    bytes: Box<dyn BufRead + 'r>,
    pub(crate) encoding: &'static Encoding,
    /// The start of the text. It ends at a line end, unless the first line is too long for that.
    pub(crate) head: String,
}

/// Text is taken to be in the `stated` encoding, unless it has a byte-order mark.
pub(crate) fn open<'r>(
    file: &Rc<str>,
    input: impl Read + 'r,
    stated: Option<&'static Encoding>,
) -> Result<FileContents<'r>, Finding> {
    let (start, input) = peek(input).map_err(|error| unreadable(file, &error))?;
    if is_workbook(&start) {
        return read_whole(file, input).map(FileContents::Workbook);
    }
    let text = TextInput::new(file, &start, input, stated)?;
    if is_html(&text.head) {
        return Err(not_text(file, FileKind::Html));
    }
    if ["<?xml", "<svg"].iter().any(|start| text.head.trim_start().starts_with(start)) {
        return Err(not_text(file, FileKind::Xml));
    }
    match crate::poker::hand_history(file, &text.head) {
        Some(refusal) => Err(Source::whole_input(file, refusal)),
        None => Ok(FileContents::Text(text)),
    }
}

pub(crate) fn is_workbook(start: &[u8]) -> bool {
    start.starts_with(ZIP) || start.starts_with(COMPOUND_FILE)
}

/// The whole of a text file that is not a sheet, such as a script.
pub(crate) fn read_document(file: &str, input: impl Read) -> Result<String, Finding> {
    let (start, input) = peek(input).map_err(|error| unreadable(file, &error))?;
    let (text, _) = TextInput::new(&file.into(), &start, input, None)?.whole()?;
    Ok(text)
}

/// Like [`read_document`], but leaves the line ends unchanged.
pub(crate) fn read_verbatim(file: &str, input: impl Read) -> Result<String, Finding> {
    let (start, input) = peek(input).map_err(|error| unreadable(file, &error))?;
    Ok(decode(&read_whole(file, TextInput::new(&file.into(), &start, input, None)?.bytes)?).into_owned())
}

impl<'r> TextInput<'r> {
    fn new(
        file: &Rc<str>,
        start: &[u8],
        input: impl Read + 'r,
        stated: Option<&'static Encoding>,
    ) -> Result<Self, Finding> {
        let marked = Encoding::for_bom(start).map(|(encoding, _)| encoding);
        let encoding = marked.or(stated).unwrap_or_else(|| unmarked_encoding(start));
        let transcoded = Some(encoding).filter(|&encoding| encoding != UTF_8);
        let decoder =
            DecodeReaderBytesBuilder::new().encoding(transcoded).utf8_passthru(true).strip_bom(true).build(input);
        let (start, bytes) = peek(decoder).map_err(|error| unreadable(file, &error))?;
        if start.starts_with(b"%PDF-") {
            return Err(not_text(file, FileKind::Pdf));
        }
        if is_binary(&start) {
            return Err(not_text(file, FileKind::Binary));
        }
        let head = unify_line_ends(&decode(whole_lines(&start))).into_owned();
        Ok(Self { file: file.clone(), bytes: Box::new(BufReader::with_capacity(HEAD, bytes)), encoding, head })
    }

    pub(crate) fn lines(self) -> LineReader<'r> {
        LineReader::new(&self.file, self.bytes)
    }

    /// All of it, and the warning if its encoding had to be guessed.
    pub(crate) fn whole(self) -> Result<(String, Option<Finding>), Finding> {
        let bytes = read_whole(&self.file, self.bytes)?;
        let text = unify_line_ends(&decode(&bytes)).into_owned();
        let valid = bytes.utf8_chunks().next().filter(|chunk| !chunk.invalid().is_empty());
        let guess = valid.map(|chunk| {
            let index = unify_line_ends(chunk.valid()).matches('\n').count();
            guessed_encoding(&self.file, index as u64 + 1, text.lines().nth(index).unwrap_or_default())
        });
        Ok((text, guess))
    }
}

/// Yields numbered lines, and any warning or error at the place where it occurs.
pub(crate) struct LineReader<'r> {
    pub(super) file: Rc<str>,
    bytes: Box<dyn BufRead + 'r>,
    number: u64,
    /// Whether the last line ended in `\r`, whose `\n` may follow.
    after_return: bool,
    has_guessed: bool,
    /// A line that is held back until the warning about it has been returned.
    waiting: Option<String>,
}

impl<'r> LineReader<'r> {
    pub(crate) fn new(file: &Rc<str>, bytes: impl BufRead + 'r) -> Self {
        let bytes = Box::new(bytes);
        Self { file: file.clone(), bytes, number: 0, after_return: false, has_guessed: false, waiting: None }
    }

    /// The lines as a text sheet.
    pub(crate) fn pieces(self) -> impl Iterator<Item = Piece> {
        self.filter_map(|line| match line {
            Ok((_, text)) if is_blank(&text) => None,
            Ok((number, text)) => Some(Piece::Unit(Unit::verbatim(Shape::Line, number, text))),
            Err(piece) => Some(*piece),
        })
    }

    /// The next line. Of a line that is too long, only enough is kept to show that it exceeds the limit.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        if std::mem::take(&mut self.after_return) && self.bytes.fill_buf()?.starts_with(b"\n") {
            self.bytes.consume(1);
        }
        let mut line = Vec::new();
        let mut length = 0;
        // Stop reading an endless line, so that the error is still reported quickly.
        while length <= Limit::Document.most() {
            let block = self.bytes.fill_buf()?;
            if block.is_empty() {
                return Ok((length > 0).then_some(line));
            }
            let end = memchr2(b'\n', b'\r', block);
            let taken = end.unwrap_or(block.len());
            if length <= Limit::Line.most() {
                line.extend_from_slice(&block[..taken]);
            }
            length += taken;
            self.after_return = block.get(taken) == Some(&b'\r');
            self.bytes.consume(taken + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(line));
            }
        }
        self.bytes = Box::new(io::empty());
        Ok(Some(line))
    }

    fn decoded(&mut self, line: Vec<u8>) -> Result<String, Piece> {
        if let Err(limit) = Limit::Line.check(line.len()) {
            let start = String::from_utf8_lossy(&line[..40]);
            let problem = limit.at(Span::new(0, start.len()));
            return Err(Piece::Unreadable(Source::new(&*self.file, start, self.number).locate(problem)));
        }
        String::from_utf8(line).or_else(|error| {
            let text = decode(error.as_bytes()).into_owned();
            if std::mem::replace(&mut self.has_guessed, true) {
                return Ok(text);
            }
            let warning = guessed_encoding(&self.file, self.number, &text);
            self.waiting = Some(text);
            Err(Piece::GuessedEncoding(warning))
        })
    }
}

impl Iterator for LineReader<'_> {
    type Item = Result<(u64, String), Box<Piece>>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = match self.waiting.take().map(Ok) {
            Some(text) => text,
            None => match self.read_line().transpose()? {
                Ok(line) => {
                    self.number += 1;
                    self.decoded(line)
                }
                Err(error) => {
                    self.bytes = Box::new(io::empty());
                    Err(Piece::Unreadable(unreadable(&self.file, &error)))
                }
            },
        };
        Some(text.map(|text| (self.number, text)).map_err(Box::new))
    }
}

pub(super) fn is_blank(line: &str) -> bool {
    crate::syntax::text::trim(line).is_empty()
}

/// The start of `input`, and `input` as if nothing had been read.
fn peek(mut input: impl Read) -> io::Result<(Vec<u8>, impl Read)> {
    let mut start = Vec::new();
    input.by_ref().take(HEAD as u64).read_to_end(&mut start)?;
    // If the input has already ended, do not read it again: a terminal would wait for a second end of input.
    let rest = input.take(if start.len() < HEAD { 0 } else { u64::MAX });
    Ok((start.clone(), Cursor::new(start).chain(rest)))
}

fn read_whole(file: &str, input: impl Read) -> Result<Vec<u8>, Finding> {
    let mut bytes = Vec::new();
    input.take(Limit::Document.most() as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(file, &error))?;
    Limit::Document.check(bytes.len()).map_err(|limit| Source::whole_input(file, limit.at(None)))?;
    Ok(bytes)
}

/// `head` without its incomplete last line or, if it has no line end, without its incomplete last character.
fn whole_lines(head: &[u8]) -> &[u8] {
    if head.len() < HEAD {
        return head;
    }
    let last = memrchr2(b'\n', b'\r', head).or_else(|| head.iter().rposition(u8::is_ascii));
    &head[..last.map_or(0, |last| last + 1)]
}

/// Detects UTF-16 by the zero in every other byte of Latin text.
fn unmarked_encoding(start: &[u8]) -> &'static Encoding {
    let start = &start[..start.len().min(512)];
    let zeros = |from: usize| start.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    let is_mostly = |zeros: usize, others: usize| zeros * 4 > start.len() && others * 8 < zeros;
    match (zeros(0), zeros(1)) {
        (even, odd) if is_mostly(odd, even) => UTF_16LE,
        (even, odd) if is_mostly(even, odd) => UTF_16BE,
        _ => UTF_8,
    }
}

fn is_binary(start: &[u8]) -> bool {
    let start = &start[..start.len().min(4096)];
    let controls = start.iter().filter(|&&byte| byte < 9 || (14..26).contains(&byte)).count();
    controls > 2 && controls * 50 > start.len()
}

fn is_html(head: &str) -> bool {
    let start = head[..head.floor_char_boundary(4096)].trim_start().to_ascii_lowercase();
    start.starts_with('<') && ["<html", "<!doctype html", "<body", "<table"].iter().any(|tag| start.contains(tag))
}

fn not_text(file: &str, kind: FileKind) -> Finding {
    Source::whole_input(file, InputError::NotText { file: file.to_owned(), kind })
}

/// Each line as UTF-8 or, failing that, as Windows-1252. Files that were joined may have both.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    fn line(bytes: &[u8]) -> Cow<'_, str> {
        str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
    }
    let by_line = || bytes.split_inclusive(|byte| b"\r\n".contains(byte)).map(line).collect::<String>().into();
    str::from_utf8(bytes).map_or_else(|_| by_line(), Cow::Borrowed)
}

/// `text` with `\n` for every line end.
pub(crate) fn unify_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

fn guessed_encoding(file: &str, line: u64, text: &str) -> Finding {
    let first = text.char_indices().find(|(_, c)| !c.is_ascii());
    let span = first.map(|(at, c)| Span::new(at, at + c.len_utf8()));
    Source::new(file, text, line).locate(InputError::Encoding { file: file.to_owned(), line, span })
}

fn unreadable(file: &str, error: &io::Error) -> Finding {
    Source::whole_input(file, InputError::unreadable(file, error, None))
}
