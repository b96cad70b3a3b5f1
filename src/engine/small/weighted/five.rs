//! The permanent of a 5×5 matrix of small weights, by the minors of its first two rows and of its
//! last three.

use num_bigint::BigInt;

use super::digits::{DIGIT_BITS, DIGIT_MASK, big, fit_in, from_digits};
use crate::arch::array_of;

/// Each pair of columns, with the other three.
const SPLITS: [([usize; 2], [usize; 3]); 10] = [
    ([0, 1], [2, 3, 4]),
    ([0, 2], [1, 3, 4]),
    ([0, 3], [1, 2, 4]),
    ([0, 4], [1, 2, 3]),
    ([1, 2], [0, 3, 4]),
    ([1, 3], [0, 2, 4]),
    ([1, 4], [0, 2, 3]),
    ([2, 3], [0, 1, 4]),
    ([2, 4], [0, 1, 3]),
    ([3, 4], [0, 1, 2]),
];
/// With weights of this size, a 2×2 minor fits one digit, and a 3×3 minor two.
const MAX_WEIGHT_BITS: u32 = 30;

type Row = [i64; 5];

/// Returns `None` if the weights are too large. Requires five rows of five.
#[inline(always)]
pub fn permanent(rows: &[&[i64]]) -> Option<BigInt> {
    let rows: [&Row; 5] = array_of(|row| rows[row].try_into().expect("a row has five weights"));
    if !fit_in(rows, MAX_WEIGHT_BITS) {
        return None;
    }
    let [a, b, c, d, e] = rows;
    let minor =
        |one: &Row, next: &Row, i: usize, j: usize| i128::from(one[i] * next[j] + one[j] * next[i]);
    let term = |x: usize, y: usize, z: usize| i128::from(c[x]) * minor(d, e, y, z);
    // The permanent is high·2^DIGIT_BITS + low.
    let mut low = 0;
    let mut high = 0;
    for ([i, j], [x, y, z]) in SPLITS {
        let upper = minor(a, b, i, j);
        let lower = term(x, y, z) + term(y, x, z) + term(z, x, y);
        low += upper * i128::from(lower as i64 & DIGIT_MASK);
        high += upper * i128::from((lower >> DIGIT_BITS) as i64);
    }
    high += low >> DIGIT_BITS;
    low &= i128::from(DIGIT_MASK);
    Some(match i64::try_from(high) {
        Ok(_) => big(high << DIGIT_BITS | low),
        Err(_) => from_digits(&[low, high & i128::from(DIGIT_MASK), high >> DIGIT_BITS]),
    })
}
