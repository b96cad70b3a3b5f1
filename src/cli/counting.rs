//! The flags that the counting commands share.

use std::fmt::Display;
use std::ops::ControlFlow;

use chess_count::internal::with_explanations;
use chess_count::{BoardError, Count, Options};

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
    /// Lift the work limit, which admits every board up to 32x32
    #[arg(long)]
    unlimited: bool,
    /// Let tables take so many GiB [default: 1]
    #[arg(long, value_name = "GIB", value_parser = above_zero)]
    memory: Option<f64>,
    /// Say on standard error which methods are chosen
    #[arg(long)]
    pub verbose: bool,
}

pub fn above_zero(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number| (1e-9..1e9).contains(number))
        .ok_or("expected a number above 0")
}

impl CountingFlags {
    /// These flags, filled in from those given before the command.
    pub fn or(self, outer: Self) -> Self {
        Self {
            modulus: self.modulus.or(outer.modulus),
            threads: self.threads.or(outer.threads),
            memory: self.memory.or(outer.memory),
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
        name: &dyn Display,
        count: impl FnOnce(&Options<'_>) -> Result<T, BoardError>,
    ) -> Result<T, Failure> {
        let bar = Bar::new();
        let progress = |fraction: f64| {
            bar.show(fraction);
            ControlFlow::Continue(())
        };
        let explain = |line: &str| notify(&format!("{name}: {line}"));

        let options = Options::new().threads(self.threads.unwrap_or(1)).unlimited(self.unlimited);
        let options = self.memory.into_iter().fold(options, Options::memory);
        let options = if self.verbose { with_explanations(options, &explain) } else { options };
        count(&options.progress(&progress)).map_err(|error| Failure::counting(name, &error))
    }
}
