//! The permanent of a small square matrix of machine integers, by the subset DP.

use super::MAX_SMALL_SIDE;
use crate::matrix::bits;

/// Returns the permanent of an n×n matrix in row-major order, if it is small enough to fit 128 bits.
pub fn permanent(n: usize, weights: &[i64]) -> Option<i128> {
    // No partial sum exceeds the product of the rows' sums of absolute values.
    let norm = |row: &[i64]| row.iter().map(|&weight| (weight as f64).abs()).sum::<f64>().max(1.0);
    if !(1..=MAX_SMALL_SIDE).contains(&n) || weights.chunks(n).map(norm).product::<f64>() > 1e38 {
        return None;
    }
    // `ways[set]` is the permanent of the first rows and these columns.
    let mut ways = [0i128; 1 << MAX_SMALL_SIDE];
    ways[0] = 1;
    for set in 1..1usize << n {
        let row = &weights[(set.count_ones() as usize - 1) * n..][..n];
        let term = |column: usize| ways[set ^ 1 << column] * i128::from(row[column]);
        ways[set] = bits::of_word(set as u64).map(term).sum();
    }
    Some(ways[(1 << n) - 1])
}
