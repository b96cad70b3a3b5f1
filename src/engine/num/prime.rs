//! Arithmetic modulo primes just below 2^44, on single numbers and on vectors.
//!
//! Residues are *loosely reduced*: they may be negative, and their size is below twice the prime.
//! That saves every comparison. All results are exact under any floating-point rounding mode.

use num_bigint::{BigInt, BigUint, Sign};

use crate::arch::{Floats, LANES, Simd, array_of};

/// Every prime is below 2^44, and above 2^`PRIME_BITS`. There are billions of such primes.
pub const PRIME_BITS: f64 = 43.99;
/// The largest number that a residue may be multiplied by. It fits a sum of 64 centred residues.
pub const MAX_MULTIPLIER: f64 = (1u64 << 49) as f64;
/// How many primes are found at compile time.
pub const KNOWN_PRIMES: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct Prime(i64);

static KNOWN: [Prime; KNOWN_PRIMES] = {
    let mut primes = [Prime((1 << 44) + 1).next(); KNOWN_PRIMES];
    let mut index = 1;
    while index < KNOWN_PRIMES {
        primes[index] = primes[index - 1].next();
        index += 1;
    }
    primes
};

impl Prime {
    /// Iterates over the primes below 2^44, in descending order.
    pub fn all() -> impl Iterator<Item = Self> {
        let mut latest = KNOWN[0];
        (0..).map(move |index| {
            latest = KNOWN.get(index).copied().unwrap_or_else(|| latest.next());
            latest
        })
    }

    const fn next(self) -> Self {
        let mut candidate = Self(self.0 - 2);
        while !candidate.is_prime() {
            candidate.0 -= 2;
        }
        candidate
    }

    /// The Miller–Rabin test. These bases make it exact below 3·10^14 (Jaeschke, 1993).
    const fn is_prime(self) -> bool {
        const BASES: [i64; 7] = [2, 3, 5, 7, 11, 13, 17];
        let minus_one = self.0 - 1;
        let mut index = 0;
        while index < BASES.len() {
            let mut power = self.pow(BASES[index], minus_one >> minus_one.trailing_zeros());
            let mut squarings = if power == 1 { 0 } else { minus_one.trailing_zeros() };
            while squarings > 0 && power != minus_one {
                if squarings == 1 {
                    return false;
                }
                power = self.mul(power, power);
                squarings -= 1;
            }
            index += 1;
        }
        true
    }

    const fn pow(self, mut base: i64, mut exponent: i64) -> i64 {
        let mut power = 1;
        while exponent > 0 {
            if exponent & 1 == 1 {
                power = self.mul(power, base);
            }
            base = self.mul(base, base);
            exponent >>= 1;
        }
        power
    }

    pub fn get(self) -> u64 {
        self.0 as u64
    }

    /// Returns the residue of a number, from 0 to p − 1.
    #[inline]
    pub const fn reduce(self, number: i128) -> i64 {
        number.rem_euclid(self.0 as i128) as i64
    }

    /// Returns the residue of a·b, from 0 to p − 1.
    #[inline]
    pub const fn mul(self, a: i64, b: i64) -> i64 {
        self.reduce(a as i128 * b as i128)
    }

    /// Returns the inverse of a non-zero residue, by the extended Euclidean algorithm.
    pub fn inverse(self, residue: i64) -> i64 {
        let mut remainders = (self.0, residue);
        let mut factors = (0, 1);
        while remainders.1 != 0 {
            let quotient = remainders.0 / remainders.1;
            remainders = (remainders.1, remainders.0 - quotient * remainders.1);
            factors = (factors.1, factors.0 - quotient * factors.1);
        }
        // The last remainder is 1 or −1.
        factors.0 * remainders.0
    }

    /// Returns the residue of a number divided by 2^`times`.
    pub fn halve(self, number: i128, times: usize) -> i128 {
        (0..times).fold(self.reduce(number), |half, _| (half + half % 2 * self.0) / 2).into()
    }

    /// Returns the residue of a big number, from 0 to p − 1.
    pub fn reduce_big(self, number: &BigUint) -> i64 {
        let add_limb =
            |high: i64, limb: u64| self.reduce(i128::from(high) << 64 | i128::from(limb));
        number.iter_u64_digits().rev().fold(0, add_limb)
    }

    /// Returns the residue between −p/2 and p/2. A weight in that range is returned unchanged.
    pub fn centred(self, weight: &BigInt) -> f64 {
        let magnitude = match i64::try_from(weight.magnitude()) {
            Ok(small) if small < self.0 => small,
            _ => self.reduce_big(weight.magnitude()),
        };
        let centred = if 2 * magnitude > self.0 { magnitude - self.0 } else { magnitude } as f64;
        if weight.sign() == Sign::Minus { -centred } else { centred }
    }
}

/// One prime for each lane of a vector.
#[derive(Clone, Copy)]
pub struct Moduli {
    negated: Floats,
    reciprocals: Floats,
}

impl Moduli {
    /// Repeats the primes as often as it takes to fill the lanes.
    #[inline(never)]
    pub fn new(primes: &[Prime]) -> Self {
        let primes: Floats = array_of(|lane| primes[lane % primes.len()].0 as f64);
        Self {
            negated: array_of(|lane| -primes[lane]),
            reciprocals: array_of(|lane| 1.0 / primes[lane]),
        }
    }

    /// Loosely reduces integers that are below 2^52 in size.
    #[inline(always)]
    pub fn reduce(&self, simd: impl Simd, numbers: Floats) -> Floats {
        // A sum with this constant has no bits after the point, so the quotient becomes an integer.
        const ROUNDING: f64 = (3u64 << 51) as f64;
        let shifted = simd.mul_add(numbers, self.reciprocals, [ROUNDING; LANES]);
        simd.mul_add(simd.add_floats(shifted, [-ROUNDING; LANES]), self.negated, numbers)
    }

    /// Multiplies loosely reduced residues by integers of at most [`MAX_MULTIPLIER`] in size.
    ///
    /// The true quotient is below 2^50. Rounding it to an integer is off by less than 1, and each
    /// of at most three other roundings by less than 2^50·2^−52. So the result is below 1.75·p in
    /// size.
    #[inline(always)]
    pub fn mul<S: Simd>(&self, simd: S, residues: Floats, multipliers: Floats) -> Floats {
        if S::IS_PORTABLE {
            return self.mul_in_words(&residues, &multipliers);
        }
        let rounded = simd.mul_floats(residues, multipliers);
        // A fused multiply-add recovers exactly what the rounding lost. It also keeps `reduce`
        // exact for such a large number.
        let lost = simd.mul_add(residues, multipliers, simd.mul_floats(rounded, [-1.0; LANES]));
        simd.add_floats(self.reduce(simd, rounded), lost)
    }

    /// `mul` without a fused multiply-add. It is long, so inlining it would only add build time.
    #[inline(never)]
    fn mul_in_words(&self, residues: &Floats, multipliers: &Floats) -> Floats {
        // Both products may wrap, but their difference is small and therefore exact.
        array_of(|lane| {
            let quotient = (residues[lane] * multipliers[lane] * self.reciprocals[lane]) as i64;
            let product = (residues[lane] as i64).wrapping_mul(multipliers[lane] as i64);
            product.wrapping_add(quotient.wrapping_mul(self.negated[lane] as i64)) as f64
        })
    }

    /// Returns `residues`·`multipliers` + `addends`, loosely reduced. The addends are residues too.
    #[inline(always)]
    pub fn mul_add(
        &self,
        simd: impl Simd,
        residues: Floats,
        multipliers: Floats,
        addends: Floats,
    ) -> Floats {
        self.reduce(simd, simd.add_floats(self.mul(simd, residues, multipliers), addends))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arch::{Isa, with_simd};

    #[test]
    fn the_primes_are_consecutive_primes() {
        let has_no_divisor =
            |&n: &u64| (3..).step_by(2).take_while(|d| d * d <= n).all(|d| !n.is_multiple_of(d));
        let primes: Vec<u64> =
            Prime::all().skip(KNOWN_PRIMES - 2).take(4).map(Prime::get).collect();
        let by_division = (primes[3]..=primes[0]).rev().step_by(2).filter(has_no_divisor);
        assert_eq!(by_division.collect::<Vec<u64>>(), primes);
    }

    #[test]
    fn extreme_products_agree_with_integers() {
        let primes: Vec<Prime> = Prime::all().take(LANES).collect();
        let moduli = Moduli::new(&primes);
        for (isa, step) in Isa::available().flat_map(|isa| (0..2000).map(move |step| (isa, step))) {
            let a: [i64; LANES] =
                array_of(|lane| (2 * primes[lane].0 - step * step * 7919) * (1 - step % 2 * 2));
            let b = (1 << 49) - step * 104_729;
            let product =
                with_simd!(isa, |simd| moduli.mul(simd, a.map(|a| a as f64), [b as f64; LANES]));
            for (lane, prime) in primes.iter().enumerate() {
                assert!(product[lane].abs() < 1.75 * prime.0 as f64);
                assert_eq!(prime.reduce(product[lane] as i128), prime.mul(a[lane], b));
                assert_eq!(prime.mul(prime.inverse(-b), -b), 1);
            }
        }
    }
}
