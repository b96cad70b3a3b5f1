//! Runs work under the caller's settings, with progress reports and cancelling.
//!
//! Work is counted in steps. A step takes about a nanosecond, but estimates come from counts of
//! operations and not from a clock, so they are the same on every machine.

use std::cell::Cell;

use crate::arch::Isa;
use crate::settings::Settings;
use crate::stop::Stop;

/// The steps between progress reports, and the most that a chunk of work should take.
pub const REPORT_EVERY: f64 = 4e6;

pub struct Meter<'a> {
    pub settings: &'a Settings<'a>,
    /// The fraction done, and what one step adds to it. That is nothing while planning.
    fraction: Cell<f64>,
    per_step: Cell<f64>,
    unreported: Cell<f64>,
}

impl<'a> Meter<'a> {
    pub fn new(settings: &'a Settings<'a>) -> Self {
        Self {
            settings,
            fraction: Cell::new(0.0),
            per_step: Cell::new(0.0),
            unreported: Cell::new(0.0),
        }
    }

    /// For work that follows a count, so that the fraction done never falls.
    pub fn finished(settings: &'a Settings<'a>) -> Self {
        Self { fraction: Cell::new(1.0), ..Self::new(settings) }
    }

    /// Says that `steps` are left.
    pub fn expect(&self, steps: f64) {
        self.per_step.set((1.0 - self.fraction.get()).max(0.0) / steps.max(1.0));
    }

    /// The steps left of those expected.
    pub fn left(&self) -> f64 {
        ((1.0 - self.fraction.get()) / self.per_step.get()).max(0.0)
    }

    pub fn isa(&self) -> Isa {
        self.settings.isa
    }

    /// Records that `steps` of those expected are done, and fails if the caller cancels.
    pub fn advance(&self, steps: f64) -> Result<(), Stop> {
        self.fraction.set(self.fraction.get() + steps * self.per_step.get());
        self.spend(steps)
    }

    /// The same for steps that no estimate includes, such as those of planning.
    pub fn spend(&self, steps: f64) -> Result<(), Stop> {
        self.unreported.set(self.unreported.get() + steps);
        if let Some(report) = self.settings.progress
            && self.unreported.get() >= REPORT_EVERY
        {
            self.unreported.set(0.0);
            if report(self.fraction.get().min(1.0)).is_break() {
                return Err(Stop::Cancelled);
            }
        }
        Ok(())
    }

    /// Passes on some lines, if the caller wants them.
    pub fn explain(&self, lines: impl FnOnce() -> String) {
        if let Some(explain) = self.settings.explain {
            lines().lines().for_each(explain);
        }
    }
}
