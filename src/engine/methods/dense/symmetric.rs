//! The elementary symmetric polynomials of signs, by which Glynn's formula multiplies its terms.

use crate::num::Binomials;

/// Entry `[w][k]` is the elementary symmetric polynomial e_k of n signs, of which w are minus. That
/// is [x^k] (1 − x)^w·(1 + x)^(n−w), which is below 2^61 in size.
pub fn symmetric_sums(n: usize, high: usize) -> Vec<Vec<i64>> {
    let choose = Binomials::new(n, high);
    let mut sums: Vec<Vec<i64>> = vec![(0..=high).map(|k| choose.get(n, k) as i64).collect()];
    for w in 0..n {
        let mut next = sums[w].clone();
        // Downwards this multiplies by 1 − x, and upwards it divides by 1 + x.
        for k in (1..=high).rev().chain(1..=high) {
            next[k] -= next[k - 1];
        }
        sums.push(next);
    }
    sums
}
