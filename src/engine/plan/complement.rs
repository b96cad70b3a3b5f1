//! Computes the rook numbers of an m×n board, with m ≥ n, from the rook numbers h_j of its holes.
//!
//! Inclusion–exclusion over the rooks that stand on holes gives
//! r_k·(m − k)! = [x^k] Σ_j (−1)^j·h_j·(m − j)!·x^j·(1 + x)^(n−j).
//! Cost: that of the holes, and n·k additions of big integers by Horner's rule.

use num_bigint::BigUint;

use crate::cost::big_addition;
use crate::meter::Meter;
use crate::num::{alternating_sums, falling_scales, unsigned};
use crate::stop::Stop;
use crate::task::{Numbers, Window};

/// Fitted: each number is multiplied and divided once, which costs this many additions for each of
/// its limbs.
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
) -> Result<Numbers, Stop> {
    // Use (m − j)! / (m − high)!, because the common factor would only make the numbers longer.
    let scales = falling_scales(m, window.high);
    let each = steps(m, n, window.high) / (n + 1 + window.width()) as f64;
    let terms = holes.iter().zip(&scales).map(|(number, scale)| number * scale);
    let sums = alternating_sums(terms, n, || meter.advance(each))?;
    let wanted = sums.into_iter().zip(scales).skip(window.low);
    wanted.map(|(sum, scale)| meter.advance(each).map(|()| unsigned(sum) / scale)).collect()
}
