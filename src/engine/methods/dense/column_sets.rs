//! The sets of columns in Ryser's formula, and the inclusion–exclusion over their sizes.

use num_bigint::BigInt;

use crate::num::Binomials;
use crate::stop::Stop;
use crate::task::{SignedNumbers, Window};

/// Returns r_k = Σ (−1)^(k − s)·C(n − s, k − s)·`sums_of_size(s)[k]` for each k in the window.
pub fn combine_sizes(
    choose: &Binomials,
    n: usize,
    window: Window,
    sums_of_size: &dyn Fn(usize) -> Result<SignedNumbers, Stop>,
) -> Result<SignedNumbers, Stop> {
    // The empty set adds only to r_0.
    let mut numbers: Vec<BigInt> =
        (window.low..=window.high).map(|k| u8::from(k == 0).into()).collect();
    for size in 1..=window.high {
        let sums = sums_of_size(size)?;
        for k in window.low.max(size)..=window.high {
            let term = &sums[k] * choose.get(n - size, k - size);
            numbers[k - window.low] += if (k - size) % 2 == 0 { term } else { -term };
        }
    }
    Ok(numbers)
}

/// Returns an upper bound on the number of sets of at most `size` out of n columns.
pub fn sets_up_to(n: usize, size: usize) -> f64 {
    let mut sets = 1.0f64;
    let mut of_size = 1.0f64;
    for size in 1..=size {
        of_size *= (n + 1 - size) as f64 / size as f64;
        sets += of_size;
    }
    // The margin covers the rounding.
    sets * (1.0 + 1e-9)
}

/// Returns the set of `size` out of n columns with this rank. Its ascending columns c_1, c_2, …
/// have Σ C(c_i, i) = `rank`.
pub fn set_at(choose: &Binomials, n: usize, size: usize, mut rank: u64) -> Vec<usize> {
    let mut set = vec![0; size];
    for i in (1..=size).rev() {
        set[i - 1] = (0..n).take_while(|&column| choose.get(column, i) <= rank).count() - 1;
        rank -= choose.get(set[i - 1], i);
    }
    set
}

/// Moves to the next set in colexicographic order.
#[inline(always)]
pub fn advance(set: &mut [usize]) {
    let mut i = 0;
    while i + 1 < set.len() && set[i] + 1 == set[i + 1] {
        set[i] = i;
        i += 1;
    }
    set[i] += 1;
}
