//! Long numbers whose digits leave spare bits in a word. Products of digits then add up in an
//! `i128`, with one carry for the whole sum. The lowest digit comes first, and only the highest has
//! a sign.

use num_bigint::{BigInt, BigUint, Sign};

pub const DIGIT_BITS: u32 = 61;
pub const DIGIT_MASK: i64 = (1 << DIGIT_BITS) - 1;
/// The permanent of six rows is at most 6!·2^(6·63), which takes seven digits. A whole one has twice
/// as many.
pub const MAX_DIGITS: usize = 14;

/// Returns a number whose length in bits is the least b with −2^b ≤ weight < 2^b for every weight.
#[inline(always)]
pub fn used_bits(row: &[i64]) -> i64 {
    row.iter().fold(0, |all, weight| all | (weight ^ (weight >> 63)))
}

/// Whether every weight is at least −2^`bits`, and below 2^`bits`.
#[inline(always)]
pub fn fit_in<const N: usize>(rows: [&[i64; N]; N], bits: u32) -> bool {
    rows.into_iter().all(|row| used_bits(row) >> bits == 0)
}

/// A big integer is made much faster from a single word.
#[inline(always)]
pub fn big(number: i128) -> BigInt {
    i64::try_from(number).map_or_else(|_| number.into(), BigInt::from)
}

/// Returns the number with these digits, which may have any sign and up to 80 bits.
#[inline(always)]
pub fn from_digits(digits: &[i128]) -> BigInt {
    let is_negative = digits.iter().fold(0, |carry, digit| (carry >> DIGIT_BITS) + digit) < 0;
    let mut words = [0u32; 2 * MAX_DIGITS + 1];
    let mut length = 0;
    // The bits that are not yet in `words`, and where the next digit starts among them.
    let mut pending = 0i128;
    let mut shift = 0;
    for &digit in digits {
        pending += if is_negative { -digit } else { digit } << shift;
        shift += DIGIT_BITS;
        while shift >= u32::BITS {
            words[length] = pending as u32;
            length += 1;
            pending >>= u32::BITS;
            shift -= u32::BITS;
        }
    }
    words[length] = pending as u32;
    words[length + 1] = (pending >> u32::BITS) as u32;
    let sign = if is_negative { Sign::Minus } else { Sign::Plus };
    BigInt::from_biguint(sign, BigUint::from_slice(&words[..length + 2]))
}
