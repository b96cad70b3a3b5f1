//! The flags that the counting commands share.

use std::fmt::Display;
use std::ops::ControlFlow;

use chess_count::internal::with_explanations;
use chess_count::{BoardError, Count, Integer, Options};

use crate::failure::{Failure, notify};
use crate::progress::Bar;

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct CountingFlags {
    /// Print each count modulo M, from 1 to 2^64 - 1
    #[arg(long = "mod", value_name = "M")]
    pub modulus: Option<std::num::NonZeroU64>,
    /// Use N threads on large, dense boards; 0 means one for each processor [default: 1]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Run even if the work is estimated at more than about ten minutes
    #[arg(long)]
    unlimited: bool,
    /// Memory limit for DP tables, in GiB [default: 1]
    #[arg(long, value_name = "GIB", value_parser = gibibytes)]
    memory: Option<f64>,
    /// Print the chosen methods and their estimated cost on standard error
    #[arg(long)]
    pub verbose: bool,
}

fn gibibytes(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| *number > 0.0 && number.is_finite());
    number.ok_or("expected a number of GiB above 0")
}

impl CountingFlags {
    /// Returns these flags, with any that are unset taken from `outer`.
    pub fn or(self, outer: Self) -> Self {
        Self {
            modulus: self.modulus.or(outer.modulus),
            threads: self.threads.or(outer.threads),
            memory: self.memory.or(outer.memory),
            unlimited: self.unlimited || outer.unlimited,
            verbose: self.verbose || outer.verbose,
        }
    }

    /// Formats a count in decimal, reduced by `--mod` if that was given.
    pub fn format(&self, count: &Count) -> String {
        match self.modulus {
            Some(modulus) => (count % modulus.get()).to_string(),
            None => count.to_string(),
        }
    }

    /// Like `format`, for a weighted count. A residue is never negative.
    pub fn format_signed(&self, count: &Integer) -> String {
        self.modulus.map_or_else(
            || count.to_string(),
            |modulus| count.rem_euclid(modulus.get()).to_string(),
        )
    }

    /// Runs `count` with these flags and a progress bar. `name` identifies the board in messages.
    pub fn run<T>(
        &self,
        name: &dyn Display,
        count: impl FnOnce(&Options<'_>) -> Result<T, BoardError>,
    ) -> Result<T, Failure> {
        let bar = Bar::new();
        let progress = |fraction: f64| {
            bar.show(fraction);
            ControlFlow::Continue(())
        };
        let explain = |line: &str| notify(&format!("{name}: {line}"));

        let mut options =
            Options::new().threads(self.threads.unwrap_or(1)).unlimited(self.unlimited);
        if let Some(gibibytes) = self.memory {
            options = options.memory(gibibytes);
        }
        if self.verbose {
            options = with_explanations(options, &explain);
        }
        count(&options.progress(&progress)).map_err(|error| Failure::counting(name, &error))
    }
}
