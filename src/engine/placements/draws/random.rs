//! Exactly uniform random numbers. A seed produces the same ones on every machine.

use num_bigint::{BigRng010, BigUint};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

#[derive(Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Requires a bound above 0.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound)
    }

    /// Requires a bound above 0.
    pub fn word_below(&mut self, bound: u64) -> u64 {
        self.0.random_range(0..bound)
    }

    /// Requires a bound above 0.
    pub fn big_below(&mut self, bound: &BigUint) -> BigUint {
        self.0.random_biguint_below(bound)
    }

    /// Swaps a random item of `items[position..]` into `position`, and returns it.
    pub fn take(&mut self, items: &mut [usize], position: usize) -> usize {
        items.swap(position, position + self.below(items.len() - position));
        items[position]
    }
}
