//! Tracks the progress of a count, reports it to the caller and lets the caller cancel.
//!
//! Work is counted in steps. A step takes about a nanosecond, but estimates come from counts of
//! operations and not from a clock, so they are the same on every machine.

use std::cell::Cell;

use crate::arch::Isa;
use crate::cost::Cost;
use crate::settings::Settings;
use crate::stop::Stop;

/// The steps between progress reports. One chunk of work should not take longer than this.
pub const REPORT_EVERY: f64 = 4e6;

pub struct Meter<'a> {
    pub settings: &'a Settings<'a>,
    /// The fraction done, and how much one step adds to it. During planning a step adds nothing.
    fraction: Cell<f64>,
    per_step: Cell<f64>,
    unreported: Cell<f64>,
    /// The steps of all the counts that `admit` has let through.
    admitted: Cell<f64>,
}

impl<'a> Meter<'a> {
    pub fn new(settings: &'a Settings<'a>) -> Self {
        Self {
            settings,
            fraction: Cell::new(0.0),
            per_step: Cell::new(0.0),
            unreported: Cell::new(0.0),
            admitted: Cell::new(0.0),
        }
    }

    /// Creates a meter that already stands at 1, for work that follows a count. This keeps the
    /// reported fraction from dropping.
    pub fn finished(settings: &'a Settings<'a>) -> Self {
        Self { fraction: Cell::new(1.0), ..Self::new(settings) }
    }

    /// Declares that `steps` steps remain.
    pub fn expect(&self, steps: f64) {
        self.per_step.set((1.0 - self.fraction.get()).max(0.0) / steps.max(1.0));
    }

    /// Returns how many of the expected steps remain.
    pub fn left(&self) -> f64 {
        ((1.0 - self.fraction.get()) / self.per_step.get()).max(0.0)
    }

    /// Checks one of a sequence of counts against the limits, together with the earlier ones.
    pub fn admit(&self, cost: Cost) -> Result<(), Stop> {
        let total = Cost::of_steps(self.admitted.get()).then(cost);
        self.admitted.set(total.steps);
        total.admit(self.settings)
    }

    pub fn isa(&self) -> Isa {
        self.settings.isa
    }

    /// Records that `steps` of those expected are done, and fails if the caller cancels.
    pub fn advance(&self, steps: f64) -> Result<(), Stop> {
        self.fraction.set(self.fraction.get() + steps * self.per_step.get());
        self.spend(steps)
    }

    /// Like `advance`, for steps that are not in the estimate, such as planning. The fraction does
    /// not change.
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

    /// Sends an explanation to the caller, if it asked for them.
    pub fn explain(&self, lines: impl FnOnce() -> String) {
        if let Some(explain) = self.settings.explain {
            lines().lines().for_each(explain);
        }
    }
}
