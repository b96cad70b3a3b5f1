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
    /// The bytes with which the same work would finish in days, perhaps by other methods.
    pub bytes_if_uncapped: Option<f64>,
}

impl Cost {
    pub fn of_steps(steps: f64) -> Self {
        Self { steps, ..Self::default() }
    }

    pub fn of_sum(steps: f64, terms: f64) -> Self {
        Self { steps, terms, ..Self::default() }
    }

    pub fn of_tables(steps: f64, bytes: f64) -> Self {
        Self { steps, bytes, ..Self::default() }
    }

    /// The cost of one count after another.
    pub fn then(self, next: Self) -> Self {
        self.joined(next, f64::max)
    }

    /// The cost of both, if their tables are kept together.
    pub fn and(self, other: Self) -> Self {
        self.joined(other, |one, other| one + other)
    }

    /// Even a hopeless cost stays finite.
    fn joined(self, other: Self, tables: fn(f64, f64) -> f64) -> Self {
        let needs = self.bytes_needed().zip(other.bytes_needed());
        Self {
            steps: (self.steps + other.steps).min(1e300),
            bytes: tables(self.bytes, other.bytes),
            terms: self.terms.max(other.terms),
            bytes_if_uncapped: needs.map(|(one, other)| tables(one, other)),
        }
    }

    /// Notes that a quicker way was ruled out, as it needs these bytes. Cheap work has no use for it.
    pub fn with_memory_hint(self, bytes: Option<f64>) -> Self {
        let bytes = bytes.filter(|_| self.steps > WORK_LIMIT);
        Self { bytes_if_uncapped: bytes.or(self.bytes_if_uncapped), ..self }
    }

    pub fn is_over_memory_limit(self, settings: &Settings<'_>) -> bool {
        self.bytes > settings.memory_limit()
    }

    pub fn is_within_days(self) -> bool {
        self.steps <= DAYS_OF_STEPS
    }

    fn bytes_needed(self) -> Option<f64> {
        self.bytes_if_uncapped.or(self.is_within_days().then_some(self.bytes))
    }

    /// The memory past the cap with which the work would finish in days, if that is what it lacks.
    pub fn bytes_to_ask_for(self, settings: &Settings<'_>) -> Option<f64> {
        let bytes = if self.is_within_days() { Some(self.bytes) } else { self.bytes_if_uncapped };
        bytes.filter(|&bytes| bytes > settings.memory_limit() && bytes.is_finite())
    }

    /// Refuses the count unless it may start.
    pub fn admit(self, settings: &Settings<'_>) -> Result<(), Stop> {
        let can_start = !self.is_over_memory_limit(settings) && self.terms < MAX_TERMS;
        if can_start && (settings.unlimited || self.steps <= WORK_LIMIT) {
            return Ok(());
        }
        let table_bytes = self.bytes_to_ask_for(settings);
        Err(Stop::TooMuchWork { times_limit: self.steps / WORK_LIMIT, table_bytes })
    }
}

/// The steps for one addition of big integers as large as r_k, on a board with this longer side:
/// a call into the allocator, and a step for every two limbs of about k·log(side) bits.
pub fn big_addition(side: usize, k: usize) -> f64 {
    12.0 + (k * (side + 1).ilog2() as usize / 128) as f64
}
