//! Arithmetic that several methods share.

mod big_array;
mod binomials;
pub mod limbs;
pub mod prime;

use std::ops::{AddAssign, Mul};

use num_bigint::{BigInt, BigUint};

use crate::stop::Stop;
pub use big_array::BigArray;
pub use binomials::Binomials;

/// Converts an alternating sum that is known to be a count.
pub fn unsigned(sum: BigInt) -> BigUint {
    sum.try_into().expect("a count is never negative")
}

pub fn signed(numbers: Vec<BigUint>) -> Vec<BigInt> {
    numbers.into_iter().map(BigInt::from).collect()
}

/// Returns the first `length` coefficients of the product of two polynomials. Calls `on_progress`
/// once for each coefficient of `left`.
pub fn truncated_product<T: Clone + Default + AddAssign>(
    left: &[T],
    right: &[T],
    length: usize,
    on_progress: &dyn Fn() -> Result<(), Stop>,
) -> Result<Vec<T>, Stop>
where
    for<'a> &'a T: Mul<Output = T>,
{
    let mut sums = vec![T::default(); length];
    for (shift, number) in left.iter().enumerate() {
        for (sum, other) in sums.iter_mut().skip(shift).zip(right) {
            *sum += number * other;
        }
        on_progress()?;
    }
    Ok(sums)
}

/// c^(high − j)·(m − j)! / (m − high)!, for j from 0 to `high`.
pub fn falling_scales(c: &BigInt, m: usize, high: usize) -> Vec<BigInt> {
    let mut scales = vec![BigInt::from(1); high + 1];
    for j in (0..high).rev() {
        scales[j] = &scales[j + 1] * (c * (m - j));
    }
    scales
}

/// Computes the inclusion–exclusion sum Σ (−1)^j·t_j·x^j·(1 + x)^(n−j) by Horner's rule. Returns as
/// many coefficients as there are terms t_j. Calls `on_progress` n + 1 times.
pub fn alternating_sums(
    terms: Vec<BigInt>,
    n: usize,
    on_progress: &dyn Fn() -> Result<(), Stop>,
) -> Result<Vec<BigInt>, Stop> {
    let mut terms = terms.into_iter();
    let mut sums: Vec<BigInt> = Vec::new();
    for j in 0..=n {
        sums.extend(terms.next().map(|term| if j % 2 == 0 { term } else { -term }));
        for k in (1..sums.len()).rev() {
            let (lower, upper) = sums.split_at_mut(k);
            upper[0] += &lower[k - 1];
        }
        on_progress()?;
    }
    Ok(sums)
}
