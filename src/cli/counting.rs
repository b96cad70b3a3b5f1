//! The flags that the counting commands share, and the progress bar.

use std::cell::OnceCell;
use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use chess_count::internal::{DAYS, explained};
use chess_count::{BoardError, Count, Options};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::failure::{Failure, say};

const BAR_DELAY: Duration = Duration::from_secs(1);
const BAR_LENGTH: u64 = 1 << 40;

#[derive(clap::Args, Clone, Copy, Default, PartialEq, Eq)]
#[command(about = None, long_about = None)]
pub struct Counter {
    /// Print each count modulo M, from 1 to 2^64 - 1
    #[arg(long = "mod", value_name = "M")]
    pub modulus: Option<std::num::NonZeroU64>,
    /// Use N threads on large, dense boards; 0 means one for each processor [default: 1]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Lift the work limit, which admits every board up to 32x32
    #[arg(long)]
    unlimited: bool,
    /// Say on standard error which methods are chosen
    #[arg(long)]
    pub verbose: bool,
}

impl Counter {
    /// These flags, filled in from those given before the command.
    pub fn or(self, outer: Self) -> Self {
        Self {
            modulus: self.modulus.or(outer.modulus),
            threads: self.threads.or(outer.threads),
            unlimited: self.unlimited || outer.unlimited,
            verbose: self.verbose || outer.verbose,
        }
    }

    pub fn reduce<'a>(&self, counts: &'a mut [u32]) -> &'a [u32] {
        if let Some(modulus) = self.modulus {
            counts.iter_mut().for_each(|count| *count = (u64::from(*count) % modulus) as u32);
        }
        counts
    }

    pub fn format(&self, count: &Count) -> String {
        match self.modulus {
            Some(modulus) => (count % modulus.get()).to_string(),
            None => count.to_string(),
        }
    }

    /// Runs `count` under these flags. `name` tells the user which board it is.
    pub fn run<T>(
        &self,
        name: impl Display,
        count: impl FnOnce(&Options<'_>) -> Result<T, BoardError>,
    ) -> Result<T, Failure> {
        let (started, bar) = (Instant::now(), OnceCell::<Option<ProgressBar>>::new());
        let progress = |fraction: f64| {
            if started.elapsed() >= BAR_DELAY {
                let position = (fraction * BAR_LENGTH as f64) as u64;
                if let Some(bar) = bar.get_or_init(|| new_bar(position)) {
                    bar.set_position(position);
                }
            }
            ControlFlow::Continue(())
        };
        let explain = |line: &str| say(&format!("{name}: {line}"));

        let options = Options::new().threads(self.threads.unwrap_or(1)).unlimited(self.unlimited);
        let options = if self.verbose { explained(options, &explain) } else { options };
        count(&options.progress(&progress)).map_err(|error| {
            let advice = match error {
                BoardError::TooMuchWork { times_limit, .. } if times_limit <= DAYS => {
                    "; --unlimited lifts the limit"
                }
                _ => "",
            };
            Failure::OverLimit(format!("{name}: {error}{advice}"))
        })
    }
}

/// A bar, if standard error is a terminal.
fn new_bar(position: u64) -> Option<ProgressBar> {
    // Asking the device is fatal in a judge's sandbox, so its name must look right first.
    let is_named_so = !cfg!(target_os = "linux")
        || std::fs::read_link("/proc/self/fd/2").is_ok_and(|path| {
            let path = path.to_string_lossy();
            ["/dev/pts/", "/dev/tty", "/dev/console"].iter().any(|kind| path.starts_with(kind))
        });
    if !is_named_so || !io::stderr().is_terminal() {
        return None;
    }
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left").ok()?;
    let bar = ProgressBar::new(BAR_LENGTH).with_style(style).with_position(position);
    bar.reset_eta();
    Some(bar.with_finish(ProgressFinish::AndClear))
}
