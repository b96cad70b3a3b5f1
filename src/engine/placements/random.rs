//! Exactly uniform integers: random bits are drawn again until they fall within the bound.

use num_bigint::BigUint;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::num::limbs;

#[derive(Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Needs a bound above 0.
    pub fn below(&mut self, bound: usize) -> usize {
        let mask = (bound as u64).next_power_of_two() - 1;
        loop {
            let drawn = self.0.next_u64() & mask;
            if drawn < bound as u64 {
                return drawn as usize;
            }
        }
    }

    /// Needs a bound above 0.
    pub fn big_below(&mut self, bound: &BigUint) -> BigUint {
        let words = bound.bits().div_ceil(64);
        loop {
            let drawn: Vec<u64> = (0..words).map(|_| self.0.next_u64()).collect();
            let drawn = limbs::to_big(&drawn) >> (64 * words - bound.bits());
            if drawn < *bound {
                return drawn;
            }
        }
    }

    /// Moves a uniform choice among `items[place..]` to `place`, and gives it.
    pub fn take(&mut self, items: &mut [usize], place: usize) -> usize {
        items.swap(place, place + self.below(items.len() - place));
        items[place]
    }
}
