//! A progress bar for a file that takes a while, on a terminal only.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::diagnostic::visible;

const PATIENCE: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Progress {
    current: RefCell<Option<RunningBar>>,
    /// Set when results scroll by on the terminal: they already show progress, and would break up the bar.
    pub(super) is_off: bool,
}

/// A thread draws the bar, because a workbook or a document is still worked on long after its last byte was read.
struct RunningBar {
    bar: ProgressBar,
    /// Dropping it stops the thread.
    alive: Sender<()>,
    painter: JoinHandle<()>,
}

impl Progress {
    /// `reader`, with a bar once it has taken a while, until [`clear`](Self::clear). Without a `size`, it only counts.
    pub(super) fn watch(&self, name: &str, size: Option<u64>, reader: impl Read + 'static) -> Box<dyn Read> {
        self.clear();
        if self.is_off || !io::stderr().is_terminal() {
            return Box::new(reader);
        }
        let template = size.map_or("{spinner} {msg} {bytes}", |_| "{spinner} {msg} {wide_bar} {bytes}/{total_bytes}");
        let bar = ProgressBar::with_draw_target(size, ProgressDrawTarget::hidden())
            .with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_message(visible(name).into_owned());
        let (alive, stopped) = mpsc::channel();
        let painted = bar.clone();
        let painter = thread::Builder::new().spawn(move || {
            let lasts = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if lasts(PATIENCE) {
                painted.set_draw_target(ProgressDrawTarget::stderr());
                while lasts(REDRAW) {
                    painted.tick();
                }
                painted.finish_and_clear();
            }
        });
        self.current.replace(painter.ok().map(|painter| RunningBar { bar: bar.clone(), alive, painter }));
        Box::new(bar.wrap_read(reader))
    }

    /// Removes the bar from the screen permanently.
    pub(super) fn clear(&self) {
        if let Some(RunningBar { alive, painter, .. }) = self.current.take() {
            drop(alive);
            let _ = painter.join();
        }
    }

    /// Takes the bar off the screen while `write` runs.
    pub(super) fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &*self.current.borrow() {
            Some(watch) => watch.bar.suspend(write),
            None => write(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
