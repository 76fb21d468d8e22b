//! Tells the page about work that is still in progress.

use std::io::{self, Cursor, Read};
use std::rc::Rc;

use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type")]
pub(super) enum ProgressNotice {
    /// From 0 to 1, or null where the end is not known.
    #[serde(rename = "progress")]
    Made { done: Option<f64> },
}

#[derive(Clone)]
pub(super) struct Notifier(pub(super) Rc<dyn Fn(&str)>);

impl Notifier {
    pub(super) fn send(&self, notice: &impl Serialize) {
        if let Ok(json) = serde_json::to_string(notice) {
            self.0(&json);
        }
    }

    /// A reader of `bytes` that reports its progress.
    pub(super) fn watch(&self, bytes: Rc<[u8]>) -> impl Read + use<> {
        WatchedInput { input: Cursor::new(bytes), notifier: self.clone() }
    }
}

struct WatchedInput {
    input: Cursor<Rc<[u8]>>,
    notifier: Notifier,
}

impl Read for WatchedInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        let done = self.input.position() as f64 / self.input.get_ref().len() as f64;
        // A workbook or a document is read whole, and the work on it only starts then.
        self.notifier.send(&ProgressNotice::Made { done: Some(done).filter(|&done| done < 1.0) });
        Ok(length)
    }
}
