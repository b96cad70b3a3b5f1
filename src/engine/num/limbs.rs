//! Integers of a fixed number of 64-bit limbs, lowest first.

use num_bigint::BigUint;

pub fn to_big(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}

/// Adds `addend` to `sum`, which is as long, and returns the carry out of the top.
#[inline(always)]
pub fn add(sum: &mut [u64], addend: &[u64]) -> u64 {
    let mut carry = false;
    for (limb, &other) in sum.iter_mut().zip(addend) {
        let (partial, first) = limb.overflowing_add(other);
        let (total, second) = partial.overflowing_add(u64::from(carry));
        *limb = total;
        carry = first | second;
    }
    carry.into()
}

/// Subtracts a number that is as long, and no larger.
#[inline(always)]
pub fn subtract(difference: &mut [u64], smaller: &[u64]) {
    let mut borrow = false;
    for (limb, &other) in difference.iter_mut().zip(smaller) {
        let (partial, first) = limb.overflowing_sub(other);
        let (rest, second) = partial.overflowing_sub(u64::from(borrow));
        *limb = rest;
        borrow = first | second;
    }
}

/// Multiplies a number by a word, and returns the carry out of the top.
#[inline(always)]
pub fn multiply(product: &mut [u64], times: u64) -> u64 {
    let mut carry = 0;
    for limb in product {
        let total = u128::from(*limb) * u128::from(times) + u128::from(carry);
        *limb = total as u64;
        carry = (total >> 64) as u64;
    }
    carry
}

/// Adds `addend`·`times` to `sum`, and returns the carry out of the top of `sum`.
#[inline(always)]
fn add_multiple(sum: &mut [u64], addend: &[u64], times: u64) -> u64 {
    let mut carry = 0u64;
    for (limb, &other) in sum.iter_mut().zip(addend) {
        // At most (2^64 − 1)² + 2·(2^64 − 1), which is 2^128 − 1.
        let total = u128::from(other) * u128::from(times) + u128::from(*limb) + u128::from(carry);
        *limb = total as u64;
        carry = (total >> 64) as u64;
    }
    carry
}

/// Adds `addend`·`times` to `sum`, which has room for the result.
#[inline]
pub fn add_scaled(sum: &mut [u64], addend: &[u64], times: u64) {
    let mut carry = add_multiple(sum, addend, times);
    for limb in sum.iter_mut().skip(addend.len()) {
        let (total, overflows) = limb.overflowing_add(carry);
        *limb = total;
        carry = overflows.into();
    }
    debug_assert_eq!(carry, 0);
}

/// a·b modulo 2^(64·`LIMBS`).
#[inline(always)]
pub fn wrapping_mul<const LIMBS: usize>(a: [u64; LIMBS], b: [u64; LIMBS]) -> [u64; LIMBS] {
    let mut product = [0u64; LIMBS];
    for (shift, &a) in a.iter().enumerate() {
        add_multiple(&mut product[shift..], &b, a);
    }
    product
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn carries_agree_with_big_integers() {
        let values = [[0, 0], [1, 0], [u64::MAX, 0], [u64::MAX, 7], [u64::MAX, u64::MAX]];
        for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
            let mut sum = a;
            let mut multiple = a;
            let carries = [add(&mut sum, &b), add_multiple(&mut multiple, &b, u64::MAX)];
            assert_eq!(to_big(&[sum[0], sum[1], carries[0]]), to_big(&a) + to_big(&b));
            let expected = to_big(&a) + to_big(&b) * u64::MAX;
            assert_eq!(to_big(&[multiple[0], multiple[1], carries[1]]), expected);
            assert_eq!(to_big(&wrapping_mul(a, b)), to_big(&a) * to_big(&b) % to_big(&[0, 0, 1]));
        }
    }
}
