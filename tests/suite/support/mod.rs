pub mod cells;
pub mod flags;
pub mod forms;
#[cfg(feature = "cli")]
pub mod judge;
pub mod matrices;
pub mod oracle;
pub mod plans;
pub mod process;
pub mod sheets;

use proptest::test_runner::{Config, RngSeed};

pub const SAMPLE: &str = include_str!("../../../examples/sample.in");

/// The same cases on every run, and no files left behind.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1321), failure_persistence: None, ..Config::default() }
}
