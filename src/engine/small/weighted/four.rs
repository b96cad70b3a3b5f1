//! The permanent of a 4×4 matrix, by its 2×2 minors. That takes less time than the other methods
//! need to start.

use num_bigint::BigInt;

use super::digits::{DIGIT_BITS, DIGIT_MASK, big, fit_in, from_digits};
use crate::arch::array_of;

/// Each pair of columns. The other two columns are as far from the other end.
const PAIRS: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
/// With weights of this size, the minors are at most 2^121, which is two digits.
const MAX_WEIGHT_BITS: u32 = 60;

type Row = [i64; 4];

/// Returns `None` if the weights are too large. Requires four rows of four.
#[inline(always)]
pub fn permanent(rows: &[&[i64]]) -> Option<BigInt> {
    let rows = array_of(|row| rows[row].try_into().expect("a row has four weights"));
    in_words(rows).map(big).or_else(|| in_digits(rows))
}

/// Returns `None` unless the minors fit a word, and the result two.
#[inline(always)]
fn in_words([a, b, c, d]: [&Row; 4]) -> Option<i128> {
    let minor = |one: &Row, next: &Row, [i, j]: [usize; 2]| {
        let diagonal = one[i].checked_mul(next[j])?;
        let antidiagonal = one[j].checked_mul(next[i])?;
        diagonal.checked_add(antidiagonal).map(i128::from)
    };
    let mut sum = 0i128;
    for pair in 0..6 {
        sum = sum.checked_add(minor(a, b, PAIRS[pair])? * minor(c, d, PAIRS[5 - pair])?)?;
    }
    Some(sum)
}

fn in_digits(rows: [&Row; 4]) -> Option<BigInt> {
    if !fit_in(rows, MAX_WEIGHT_BITS) {
        return None;
    }
    let minor = |one: &Row, next: &Row, [i, j]: [usize; 2]| {
        let minor =
            i128::from(one[i]) * i128::from(next[j]) + i128::from(one[j]) * i128::from(next[i]);
        [i128::from(minor as i64 & DIGIT_MASK), i128::from((minor >> DIGIT_BITS) as i64)]
    };
    let [a, b, c, d] = rows;
    let mut digits = [0; 4];
    for pair in 0..6 {
        let [upper_low, upper_high] = minor(a, b, PAIRS[pair]);
        let [lower_low, lower_high] = minor(c, d, PAIRS[5 - pair]);
        digits[0] += upper_low * lower_low;
        digits[1] += upper_low * lower_high + upper_high * lower_low;
        digits[2] += upper_high * lower_high;
    }
    for position in 0..3 {
        digits[position + 1] += digits[position] >> DIGIT_BITS;
        digits[position] &= i128::from(DIGIT_MASK);
    }
    Some(from_digits(&digits))
}
