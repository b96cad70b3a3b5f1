//! An m×n board, with m ≥ n, from the rook numbers h_j of its holes.
//!
//! Inclusion–exclusion over the rooks that stand on holes gives
//! r_k·(m − k)! = [x^k] Σ_j (−1)^j·h_j·(m − j)!·x^j·(1 + x)^(n−j).
//! Cost: that of the holes, and n·k additions of big integers by Horner's rule.

use num_bigint::{BigInt, BigUint};

use crate::cost::big_addition;
use crate::error::BoardError;
use crate::meter::Meter;
use crate::methods::{Numbers, Window};
use crate::num::unsigned;

/// Fitted, in additions: the multiplication and the division that each number takes, for each limb.
const ADDITIONS_PER_LIMB: f64 = 1.0;

pub fn steps(m: usize, n: usize, high: usize) -> f64 {
    let addition = big_addition(m, high);
    let additions =
        (high + 1) as f64 * (n as f64 - high as f64 / 2.0 + ADDITIONS_PER_LIMB * addition);
    additions * addition
}

/// `holes` has h_0 to h_high.
pub fn invert(
    holes: &[BigUint],
    (m, n): (usize, usize),
    window: Window,
    meter: &Meter<'_>,
) -> Result<Numbers, BoardError> {
    // (m − j)! / (m − high)!, as the common factor would only make the numbers longer.
    let high = window.high;
    let mut scales = vec![BigUint::from(1u8); high + 1];
    for j in (0..high).rev() {
        scales[j] = &scales[j + 1] * (m - j);
    }

    let each = steps(m, n, high) / (n + 1 + window.width()) as f64;
    let mut sums = vec![BigInt::ZERO; high + 1];
    for j in 0..=n {
        for k in (1..=high.min(j)).rev() {
            let (lower, upper) = sums.split_at_mut(k);
            upper[0] += &lower[k - 1];
        }
        if j <= high {
            let term = BigInt::from(&holes[j] * &scales[j]);
            sums[j] += if j % 2 == 0 { term } else { -term };
        }
        meter.advance(each)?;
    }
    let wanted = sums.into_iter().zip(scales).skip(window.low);
    wanted.map(|(sum, scale)| meter.advance(each).map(|()| unsigned(sum) / scale)).collect()
}
