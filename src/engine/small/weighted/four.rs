//! The permanent of a 4×4 matrix, by its 2×2 minors. That takes less time than the other methods
//! need to start.

use num_bigint::BigInt;

use super::digits::{DIGIT_BITS, DIGIT_MASK, big, from_digits};

/// Each pair of columns. The other two columns are as far from the other end.
const PAIRS: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];

/// Returns `None` for another side, or for weights of more than 60 bits.
#[inline(always)]
pub fn permanent(rows: &[&[i64]]) -> Option<BigInt> {
    let &[a @ &[_, _, _, _], b @ &[_, _, _, _], c @ &[_, _, _, _], d @ &[_, _, _, _]] = rows else {
        return None;
    };
    let mut all = 0;
    for column in 0..4 {
        for row in [a, b, c, d] {
            all |= row[column] ^ (row[column] >> 63);
        }
    }
    if all >> 30 == 0 {
        // The minors fit a word, and the result two.
        let minor = |one: &[i64], next: &[i64], [i, j]: [usize; 2]| {
            i128::from(one[i] * next[j] + one[j] * next[i])
        };
        return Some(big((0..6)
            .map(|pair| minor(a, b, PAIRS[pair]) * minor(c, d, PAIRS[5 - pair]))
            .sum()));
    }
    (all >> 60 == 0).then(|| in_digits(a, b, c, d))
}

/// The minors are at most 2^121 in size, which is two digits.
fn in_digits(a: &[i64], b: &[i64], c: &[i64], d: &[i64]) -> BigInt {
    let minor = |one: &[i64], next: &[i64], [i, j]: [usize; 2]| {
        let minor =
            i128::from(one[i]) * i128::from(next[j]) + i128::from(one[j]) * i128::from(next[i]);
        [i128::from(minor as i64 & DIGIT_MASK), i128::from((minor >> DIGIT_BITS) as i64)]
    };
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
    from_digits(&digits)
}
