//! Messages to and from bytes.
//!
//! lsp-server's own reader stops for good at the first bad message, and allocates whatever length a header claims.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

const LENGTH_HEADER: &str = "content-length:";

pub(super) type Incoming = Result<Message, Malformed>;

/// Something that was sent, and is not a message.
#[derive(Debug)]
pub(super) struct Malformed {
    /// Null if it has none, which an `lsp_server::Response` cannot say.
    id: Value,
    code: ErrorCode,
    reason: String,
}

impl Malformed {
    pub(super) fn answer(&self, output: &mut impl Write) -> io::Result<()> {
        let error = json!({"code": self.code as i32, "message": self.reason});
        let body = json!({"jsonrpc": "2.0", "id": self.id, "error": error}).to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        output.flush()
    }
}

/// Reads on a thread of its own, so that the server can tell whether more is waiting.
pub(super) fn listen(input: impl Read + Send + 'static) -> Receiver<Incoming> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut input = BufReader::new(input);
        while let Some(body) = read_body(&mut input) {
            if sender.send(parse(&body)).is_err() {
                break;
            }
        }
    });
    receiver
}

/// `None` at the end of the input.
fn read_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let length = read_headers(input)?;
    let mut body = Vec::new();
    let read = input.take(length).read_to_end(&mut body).ok()?;
    (read as u64 == length).then_some(body)
}

/// The length of the next body. What is left of a badly framed message is passed over.
fn read_headers(input: &mut impl BufRead) -> Option<u64> {
    let mut length = None;
    for line in input.split(b'\n') {
        let line = String::from_utf8_lossy(&line.ok()?).to_ascii_lowercase();
        if let Some((_, value)) = line.rsplit_once(LENGTH_HEADER) {
            length = value.trim().parse().ok();
        } else if line.trim().is_empty() && length.is_some() {
            return length;
        }
    }
    None
}

fn parse(body: &[u8]) -> Incoming {
    // An editor may hold bytes that are not UTF-8, and send them as they are.
    let value: Value = serde_json::from_str(&String::from_utf8_lossy(body)).map_err(|error| Malformed {
        id: Value::Null,
        code: ErrorCode::ParseError,
        reason: format!("the message is not JSON: {error}"),
    })?;
    let id = value.get("id").cloned().unwrap_or_default();
    let is_object = value.is_object();
    match serde_json::from_value(value) {
        // A request whose id cannot be read looks like a notification,
        // so the editor would wait forever for its response.
        Ok(message) if is_object && (id.is_null() || !matches!(message, Message::Notification(_))) => Ok(message),
        _ => {
            let reason = "a request is an object with a method, and a text or a 32-bit integer as its id".to_owned();
            Err(Malformed { id, code: ErrorCode::InvalidRequest, reason })
        }
    }
}
