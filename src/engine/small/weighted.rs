//! The permanent of a small square matrix of small integers, by Glynn's formula in machine words.

use super::MAX_SMALL_SIDE;

/// Takes an n×n matrix in row-major order. Returns `None` if it or its weights are too large.
pub fn permanent(n: usize, weights: &[i64]) -> Option<i128> {
    if !(1..=MAX_SMALL_SIDE).contains(&n) {
        return None;
    }
    // Each column's signed sum, and a bound on its size. Missing columns are factors of 1.
    let mut sums = [1i64; MAX_SMALL_SIDE];
    let mut norms = [1u64; MAX_SMALL_SIDE];
    sums[..n].fill(0);
    for row in weights.chunks(n) {
        for ((sum, norm), &weight) in sums.iter_mut().zip(&mut norms).zip(row) {
            *sum = sum.wrapping_add(weight);
            *norm = norm.saturating_add(weight.unsigned_abs());
        }
    }
    // The even and the odd columns are multiplied in one word each. If both products are below
    // 2^59, then 2^7 terms fit in 128 bits.
    let fits = |first: usize| {
        norms[first..].iter().step_by(2).fold(1u64, |product, &norm| product.saturating_mul(norm))
            < 1 << 59
    };
    if !(fits(0) && fits(1)) {
        return None;
    }

    let mut total = 0i128;
    for step in 0..1usize << (n - 1) {
        // A Gray code changes the sign of one row in each step.
        if step != 0 {
            let row = step.trailing_zeros() as usize;
            let times = if step >> row & 2 == 0 { -2 } else { 2 };
            sums.iter_mut()
                .zip(&weights[row * n..][..n])
                .for_each(|(sum, weight)| *sum += times * weight);
        }
        let [a, b, c, d, e, f, g, h] = sums;
        let term = i128::from(a * c * e * g) * i128::from(b * d * f * h);
        total += if step % 2 == 0 { term } else { -term };
    }
    Some(total >> (n - 1))
}
