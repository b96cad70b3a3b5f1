//! The progress bar.

use std::cell::{Cell, OnceCell};
use std::io::{self, IsTerminal, Write};
use std::time::Instant;

/// In seconds: before the bar first shows, and between its changes.
const DELAY: f64 = 1.0;
const INTERVAL: f64 = 0.1;
const WIDTH: usize = 40;

pub struct Bar {
    created: Instant,
    /// In seconds from then: when nothing was done yet, as while planning, and the next change.
    started: Cell<f64>,
    due: Cell<f64>,
    fraction: Cell<f64>,
    is_shown: OnceCell<bool>,
}

impl Bar {
    pub fn new() -> Self {
        let [started, due, fraction] = [0.0, DELAY, 0.0].map(Cell::new);
        Self { created: Instant::now(), started, due, fraction, is_shown: OnceCell::new() }
    }

    pub fn show(&self, fraction: f64) {
        let line = self.line_at(self.created.elapsed().as_secs_f64(), fraction);
        if let Some(line) = line.filter(|_| *self.is_shown.get_or_init(is_terminal)) {
            write(&line);
        }
    }

    /// The line to show at this time, if a change is due.
    pub fn line_at(&self, now: f64, fraction: f64) -> Option<String> {
        // A fall means that the next piece of work has begun.
        if fraction < self.fraction.replace(fraction) || fraction == 0.0 {
            self.started.set(now);
        }
        if now < self.due.get() {
            return None;
        }
        self.due.set(now + INTERVAL);
        let left = match (now - self.started.get()) * (1.0 - fraction) / fraction {
            _ if now == self.started.get() => String::new(),
            seconds @ ..120.0 => format!(", {} s left", seconds.ceil()),
            seconds @ ..7200.0 => format!(", {} min left", (seconds / 60.0).ceil()),
            seconds => format!(", {} h left", (seconds / 3600.0).ceil()),
        };
        let done = "#".repeat((fraction * WIDTH as f64) as usize);
        Some(format!("[{done:.<WIDTH$}] {:>3}%{left}", (100.0 * fraction).floor()))
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if self.is_shown.get() == Some(&true) {
            write("");
        }
    }
}

/// Replaces the terminal's last line. A bar that cannot be written is no loss.
fn write(line: &str) {
    let _ = io::stderr().write_all(format!("\r{line:<72}\r").as_bytes());
}

/// Asking the device is fatal in a judge's sandbox, so its name must look right first.
fn is_terminal() -> bool {
    let is_named_so = !cfg!(target_os = "linux")
        || std::fs::read_link("/proc/self/fd/2").is_ok_and(|path| {
            let path = path.to_string_lossy();
            ["/dev/pts/", "/dev/tty", "/dev/console"].iter().any(|kind| path.starts_with(kind))
        });
    is_named_so && io::stderr().is_terminal()
}
