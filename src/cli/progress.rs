//! The progress bar.

use std::cell::{Cell, OnceCell};
use std::io::{self, IsTerminal, Write};
use std::time::Instant;

/// The seconds before the bar first appears.
const DELAY: f64 = 1.0;
/// The seconds between updates.
const INTERVAL: f64 = 0.1;
/// The characters in the bar.
const WIDTH: usize = 40;

pub struct Bar {
    created: Instant,
    /// When the counting began and when the next update is due, in seconds since `created`.
    started: Cell<f64>,
    due: Cell<f64>,
    fraction: Cell<f64>,
    is_shown: OnceCell<bool>,
}

impl Bar {
    pub fn new() -> Self {
        Self {
            created: Instant::now(),
            started: Cell::new(0.0),
            due: Cell::new(DELAY),
            fraction: Cell::new(0.0),
            is_shown: OnceCell::new(),
        }
    }

    pub fn show(&self, fraction: f64) {
        let line = self.line_at(self.created.elapsed().as_secs_f64(), fraction);
        if let Some(line) = line
            && *self.is_shown.get_or_init(is_terminal)
        {
            write(&line);
        }
    }

    /// Returns the line to show at this time, if an update is due.
    fn line_at(&self, now: f64, fraction: f64) -> Option<String> {
        // If the fraction drops, a new piece of work has started.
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

/// Overwrites the terminal's last line. Errors are ignored, since the bar is not essential.
fn write(line: &str) {
    let _ = io::stderr().write_all(format!("\r{line:<72}\r").as_bytes());
}

/// Whether standard error is a terminal. A judge's sandbox kills a program that calls `isatty`, so
/// on Linux the device's name is checked first.
fn is_terminal() -> bool {
    let is_named_so = !cfg!(target_os = "linux")
        || std::fs::read_link("/proc/self/fd/2").is_ok_and(|path| {
            let path = path.to_string_lossy();
            ["/dev/pts/", "/dev/tty", "/dev/console"].iter().any(|kind| path.starts_with(kind))
        });
    is_named_so && io::stderr().is_terminal()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_the_rate_since_planning_ended() {
        let bar = Bar::new();
        assert_eq!(bar.line_at(0.5, 0.0), None);
        assert!(bar.line_at(2.0, 0.0).unwrap().ends_with("]   0%"));
        assert!(bar.line_at(3.0, 0.125).unwrap().ends_with(" 12%, 7 s left"));
        assert!(bar.line_at(602.0, 0.5).unwrap().ends_with(" 50%, 10 min left"));
    }
}
