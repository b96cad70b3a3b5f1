//! What the benchmarks share. Each uses only some of it.

#![allow(dead_code)]

use std::ops::RangeInclusive;

#[path = "../../tests/suite/support/cells.rs"]
mod cells;
#[path = "../../tests/suite/support/plans.rs"]
pub mod plans;

pub use cells::{Cells, Random};

/// Boards with their k. The side, the density from 0.3 to 1 and k from 1 to n are all uniform.
pub fn cases(sides: RangeInclusive<usize>, count: usize) -> impl Iterator<Item = (Cells, usize)> {
    let mut random = Random(1321);
    (0..count).map(move |_| {
        let n = sides.start() + random.below(sides.end() + 1 - sides.start());
        (Cells::random(n, n, 30 + random.below(71), &mut random), 1 + random.below(n))
    })
}

pub fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

/// The benchmark's arguments, without the one that Cargo adds.
pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|argument| argument != "--bench").collect()
}
