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
    /// What this work would need without a memory limit, perhaps by another method, if it could
    /// then finish within days. It is used only for the error message.
    pub if_uncapped: Option<Needs>,
}

#[derive(Clone, Copy, Debug)]
pub struct Needs {
    pub steps: f64,
    pub bytes: f64,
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

    /// Returns the cost of doing this several times, one after the other.
    pub fn times(self, times: f64) -> Self {
        let if_uncapped =
            self.if_uncapped.map(|needs| Needs { steps: times * needs.steps, ..needs });
        Self { steps: (times * self.steps).min(1e300), if_uncapped, ..self }
    }

    /// `tables` combines two amounts of memory. The steps are capped, so that they stay finite.
    fn joined(self, other: Self, tables: fn(f64, f64) -> f64) -> Self {
        let both = |(one, other): (Needs, Needs)| Needs {
            steps: one.steps + other.steps,
            bytes: tables(one.bytes, other.bytes),
        };
        Self {
            steps: (self.steps + other.steps).min(1e300),
            bytes: tables(self.bytes, other.bytes),
            terms: self.terms.max(other.terms),
            if_uncapped: self
                .if_uncapped
                .or(self.own_needs())
                .zip(other.if_uncapped.or(other.own_needs()))
                .map(both),
        }
    }

    /// Records what a faster method would have needed, for the error message. Work within the limit
    /// needs no such hint.
    pub fn with_memory_hint(self, needs: Option<Needs>) -> Self {
        if self.steps <= WORK_LIMIT {
            return self;
        }
        Self { if_uncapped: needs.or(self.if_uncapped), ..self }
    }

    pub fn is_over_memory_limit(self, settings: &Settings<'_>) -> bool {
        self.bytes > settings.memory_limit()
    }

    pub fn is_within_days(self) -> bool {
        self.steps <= DAYS_OF_STEPS
    }

    fn own_needs(self) -> Option<Needs> {
        self.is_within_days().then_some(Needs { steps: self.steps, bytes: self.bytes })
    }

    /// If more memory would let the work finish within days, returns what it would need.
    pub fn memory_to_ask_for(self, settings: &Settings<'_>) -> Option<Needs> {
        let would_help = |needs: &Needs| {
            needs.bytes > settings.memory_limit()
                && needs.bytes.is_finite()
                && needs.steps <= DAYS_OF_STEPS
        };
        self.if_uncapped.filter(would_help).or(self.own_needs().filter(would_help))
    }

    /// Returns an error unless the cost is within the limits.
    pub fn admit(self, settings: &Settings<'_>) -> Result<(), Stop> {
        let can_start = !self.is_over_memory_limit(settings) && self.terms < MAX_TERMS;
        if can_start && (settings.unlimited || self.steps <= WORK_LIMIT) {
            return Ok(());
        }
        let needs = self.memory_to_ask_for(settings);
        Err(Stop::TooMuchWork {
            times_limit: self.steps / WORK_LIMIT,
            table_bytes: needs.map(|needs| needs.bytes),
            exceeds_both_limits: !settings.unlimited
                && needs.is_some_and(|needs| needs.steps > WORK_LIMIT),
        })
    }
}

/// Returns the steps for adding two big integers as large as r_k, on a board whose longer side is
/// `side`. That is one allocation, and one step for every 128 of their roughly k·log(side) bits.
pub fn big_addition(side: usize, k: usize) -> f64 {
    12.0 + (k * (side + 1).ilog2() as usize / 128) as f64
}
