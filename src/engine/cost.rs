//! Estimates of work and memory, and the limits on them.
//!
//! Work is measured in steps. Each method converts its operations to steps with its own constants.
//! A constant marked "Fitted" was chosen so that `cargo bench --bench estimates` shows about one
//! nanosecond for each step.

use crate::settings::Settings;
use crate::stop::Stop;

/// The default limit on steps. The rook numbers of every board up to 32×32 are well within it.
pub const WORK_LIMIT: f64 = 5e11;
/// A count of this many steps takes days, so a larger one is not worth suggesting to the user.
pub const DAYS_OF_STEPS: f64 = 1e3 * WORK_LIMIT;
/// Sums count their terms in a `u64`.
const MAX_TERMS: f64 = u64::MAX as f64;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub steps: f64,
    /// The memory for DP tables and results. All other memory is small.
    pub bytes: f64,
    /// The number of terms in the longest sum.
    pub terms: f64,
    /// The memory with which this work could finish within days, perhaps by another method. It is
    /// used only for the error message.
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

    /// Returns the cost of doing this and then `next`, which can reuse the memory.
    pub fn then(self, next: Self) -> Self {
        self.joined(next, f64::max)
    }

    /// Returns the cost of doing both, with their tables in memory at the same time.
    pub fn and(self, other: Self) -> Self {
        self.joined(other, |one, other| one + other)
    }

    /// `tables` combines two amounts of memory. The steps are capped, so that they stay finite.
    fn joined(self, other: Self, tables: fn(f64, f64) -> f64) -> Self {
        let needs = self.bytes_needed().zip(other.bytes_needed());
        Self {
            steps: (self.steps + other.steps).min(1e300),
            bytes: tables(self.bytes, other.bytes),
            terms: self.terms.max(other.terms),
            bytes_if_uncapped: needs.map(|(one, other)| tables(one, other)),
        }
    }

    /// Records how much memory a faster method would have needed, for the error message. Work
    /// within the limit needs no such hint.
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

    /// If more memory would let the work finish within days, returns how much it needs.
    pub fn bytes_to_ask_for(self, settings: &Settings<'_>) -> Option<f64> {
        let bytes = if self.is_within_days() { Some(self.bytes) } else { self.bytes_if_uncapped };
        bytes.filter(|&bytes| bytes > settings.memory_limit() && bytes.is_finite())
    }

    /// Returns an error unless the cost is within the limits.
    pub fn admit(self, settings: &Settings<'_>) -> Result<(), Stop> {
        let can_start = !self.is_over_memory_limit(settings) && self.terms < MAX_TERMS;
        if can_start && (settings.unlimited || self.steps <= WORK_LIMIT) {
            return Ok(());
        }
        let table_bytes = self.bytes_to_ask_for(settings);
        Err(Stop::TooMuchWork { times_limit: self.steps / WORK_LIMIT, table_bytes })
    }
}

/// Returns the steps for adding two big integers as large as r_k, on a board whose longer side is
/// `side`. That is one allocation, and one step for every 128 of their roughly k·log(side) bits.
pub fn big_addition(side: usize, k: usize) -> f64 {
    12.0 + (k * (side + 1).ilog2() as usize / 128) as f64
}
