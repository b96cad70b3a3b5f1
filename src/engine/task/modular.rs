//! Computes integers modulo enough primes, and recovers them by the Chinese remainder theorem.

use num_bigint::{BigInt, BigUint};

use crate::meter::Meter;
use crate::num::prime::{KNOWN_PRIMES, PRIME_BITS, Prime};
use crate::stop::Stop;

/// Fitted: starting a pass, for each prime.
const STEPS_PER_PRIME: f64 = 400.0;
/// Fitted: finding a prime that is not yet known.
const STEPS_PER_NEW_PRIME: f64 = 15_000.0;
/// Fitted: reducing a big integer modulo one prime, or extending it by one.
const STEPS_PER_NUMBER: f64 = 10.0;
/// Fitted: each limb of such an integer.
const STEPS_PER_LIMB: f64 = 8.0;

/// Returns the steps for reducing `numbers` integers with `bits` bits in all, modulo one prime.
pub fn steps_to_reduce(numbers: f64, bits: f64) -> f64 {
    STEPS_PER_NUMBER * numbers + STEPS_PER_LIMB * bits / 64.0
}

/// The plan for computing some integers by their residues.
#[derive(Clone, Copy)]
pub struct Modular {
    pub primes: usize,
    numbers: usize,
}

/// Returns a residue of each number modulo the first of these primes, then modulo the second, and
/// so on. It receives its share of the job's steps. If it returns nothing, other primes are tried.
pub type Pass<'a> = &'a dyn Fn(&[Prime], f64) -> Result<Vec<i128>, Stop>;

impl Modular {
    /// Plans for `numbers` integers that are below 2^`bits` in size. One more bit holds the sign.
    pub fn new(numbers: usize, bits: f64) -> Self {
        Self { primes: ((bits + 1.0) / PRIME_BITS) as usize + 1, numbers }
    }

    /// Returns the steps of everything except the passes.
    pub fn steps(self) -> f64 {
        let primes = self.primes as f64;
        let numbers = self.numbers as f64 + 1.0;
        let extending = 3.0 * steps_to_reduce(numbers, numbers * primes * PRIME_BITS / 4.0);
        let finding = STEPS_PER_NEW_PRIME * self.primes.saturating_sub(KNOWN_PRIMES) as f64;
        primes * (STEPS_PER_PRIME + extending) + finding
    }

    /// Runs passes with up to `per_pass` primes each. `steps` is the estimate for all of this.
    pub fn run(
        self,
        per_pass: usize,
        steps: f64,
        meter: &Meter<'_>,
        pass: Pass<'_>,
    ) -> Result<Vec<BigInt>, Stop> {
        let mut numbers = vec![BigUint::ZERO; self.numbers];
        let mut modulus = BigUint::from(1u8);
        let share = (steps - self.steps()).max(1.0) / self.primes.div_ceil(per_pass) as f64;
        let mut unused = Prime::all();
        let mut done = 0;
        while done < self.primes {
            let primes: Vec<Prime> =
                unused.by_ref().take(per_pass.min(self.primes - done)).collect();
            for (&prime, residues) in primes.iter().zip(pass(&primes, share)?.chunks(self.numbers))
            {
                // Adding a multiple of the modulus keeps the residues for the earlier primes.
                let inverse = prime.inverse(prime.reduce_big(&modulus));
                for (number, residue) in numbers.iter_mut().zip(residues) {
                    let missing = prime.reduce(residue - i128::from(prime.reduce_big(number)));
                    *number += &modulus * prime.mul(missing, inverse) as u64;
                }
                modulus *= prime.get();
                done += 1;
                meter.advance(self.steps() / self.primes as f64)?;
            }
        }
        let half = &modulus >> 1;
        let modulus = BigInt::from(modulus);
        let signed = |number: BigUint| {
            if number > half { BigInt::from(number) - &modulus } else { number.into() }
        };
        Ok(numbers.into_iter().map(signed).collect())
    }
}
