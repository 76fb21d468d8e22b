//! A progress bar for a file that takes a while, on a terminal only.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Read};
use std::rc::Rc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::diagnostic::visible;

const PATIENCE: Duration = Duration::from_secs(1);

/// The bar that is on screen, if any.
#[derive(Clone, Default)]
pub(super) struct Progress {
    bar: Rc<RefCell<Option<ProgressBar>>>,
    /// Results that scroll by on the terminal are progress enough, and would tear the bar.
    pub(super) is_off: bool,
}

impl Progress {
    /// `reader`, with a bar once reading it has taken a while. Without a `size`, the bar only counts.
    pub(super) fn watch(&self, name: &str, size: Option<u64>, reader: impl Read + 'static) -> Box<dyn Read> {
        if self.is_off || !io::stderr().is_terminal() {
            return Box::new(reader);
        }
        Box::new(Watched {
            reader,
            progress: self.clone(),
            name: visible(name).into_owned(),
            size,
            read: 0,
            start: Instant::now(),
        })
    }

    /// Takes the bar off the screen while `write` runs.
    pub(super) fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &*self.bar.borrow() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

struct Watched<R> {
    reader: R,
    progress: Progress,
    name: String,
    size: Option<u64>,
    read: u64,
    start: Instant,
}

impl<R> Watched<R> {
    fn new_bar(&self) -> ProgressBar {
        let (bar, template) = match self.size {
            Some(size) => (ProgressBar::new(size), "{msg} {wide_bar} {bytes}/{total_bytes}"),
            None => (ProgressBar::new_spinner(), "{msg} {spinner} {bytes}"),
        };
        bar.with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_message(self.name.clone())
    }
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.reader.read(buffer)?;
        self.read += read as u64;
        if self.start.elapsed() > PATIENCE {
            self.progress.bar.borrow_mut().get_or_insert_with(|| self.new_bar()).set_position(self.read);
        }
        Ok(read)
    }
}

impl<R> Drop for Watched<R> {
    fn drop(&mut self) {
        if let Some(bar) = self.progress.bar.borrow_mut().take() {
            bar.finish_and_clear();
        }
    }
}
