//! Arithmetic that several methods share.

mod binomials;
pub mod limbs;

use num_bigint::{BigInt, BigUint};

pub use binomials::Binomials;

/// A signed sum that stands for a count.
pub fn unsigned(sum: BigInt) -> BigUint {
    sum.try_into().expect("a count is never negative")
}
