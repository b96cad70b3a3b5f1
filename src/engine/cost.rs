//! What a count costs, and the limits on that.
//!
//! Each method turns its operations into steps by constants of its own. They are fitted so that
//! `cargo bench --bench estimates` shows about a nanosecond for each step.

use crate::settings::Settings;
use crate::stop::Stop;

/// The default limit on steps. It admits every board up to 32×32 with room to spare.
pub const WORK_LIMIT: f64 = 5e11;
/// A count of so many steps takes days.
pub const DAYS_OF_STEPS: f64 = 1e3 * WORK_LIMIT;
/// Sums count their terms in a `u64`.
const MAX_TERMS: f64 = u64::MAX as f64;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub steps: f64,
    /// In tables whose size grows with the board. Other memory is small.
    pub bytes: f64,
    /// In the longest sum.
    pub terms: f64,
}

impl Cost {
    pub fn of_steps(steps: f64) -> Self {
        Self { steps, ..Self::default() }
    }

    /// The cost of one count after another. Even a hopeless cost stays finite.
    pub fn then(self, next: Self) -> Self {
        Self {
            steps: (self.steps + next.steps).min(1e300),
            bytes: self.bytes.max(next.bytes),
            terms: self.terms.max(next.terms),
        }
    }

    /// The cost of both, if their tables are kept together.
    pub fn and(self, other: Self) -> Self {
        Self { bytes: self.bytes + other.bytes, ..self.then(other) }
    }

    pub fn is_over_cap(self, settings: &Settings<'_>) -> bool {
        self.bytes > settings.table_cap()
    }

    pub fn is_within_days(self) -> bool {
        self.steps <= DAYS_OF_STEPS
    }

    /// The memory with which this would finish in days, if any would do.
    pub fn bytes_to_ask_for(self) -> Option<f64> {
        (self.is_within_days() && self.bytes.is_finite()).then_some(self.bytes)
    }

    /// Refuses the count unless it may start. `over_cap` is the memory of a much quicker method
    /// that the cap on tables rules out.
    pub fn admit(self, settings: &Settings<'_>, over_cap: Option<f64>) -> Result<(), Stop> {
        let can_start = !self.is_over_cap(settings) && self.terms < MAX_TERMS;
        if can_start && (settings.unlimited || self.steps <= WORK_LIMIT) {
            return Ok(());
        }
        let own_bytes = self.is_over_cap(settings).then_some(self.bytes);
        let table_bytes = if self.is_within_days() { own_bytes } else { over_cap };
        Err(Stop::TooMuchWork { times_limit: self.steps / WORK_LIMIT, table_bytes })
    }
}

/// The steps for one addition of big integers as large as r_k, on a board with this longer side:
/// a call into the allocator, and a step for every two limbs of about k·log(side) bits.
pub fn big_addition(side: usize, k: usize) -> f64 {
    12.0 + (k * (side + 1).ilog2() as usize / 128) as f64
}
