//! Arithmetic modulo a prime on 64 terms of a sum at once.
//!
//! One modular multiplication has a long latency, so a batch has eight independent vectors to keep
//! the processor busy.

use crate::arch::{Floats, LANES, Simd};
use crate::num::prime::Moduli;
use crate::task::Window;

pub const VECTORS: usize = 8;
pub const TERMS: usize = VECTORS * LANES;
/// A residue times a number up to this, plus a residue, is below 2^52 and so needs no rounding.
pub const MAX_SMALL_FACTOR: f64 = 127.0;
/// Fitted: one multiply-add of a batch with a small factor.
const STEPS_PER_SMALL_PRODUCT: f64 = 12.0;
/// Fitted: the same with any other factor.
const STEPS_PER_PRODUCT: f64 = 26.0;

/// One number for each term.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Batch(pub [Floats; VECTORS]);

impl Batch {
    pub const ZERO: Self = Self([[0.0; LANES]; VECTORS]);
    pub const ONE: Self = Self([[1.0; LANES]; VECTORS]);

    /// Replaces each vector with `new(index, vector)`.
    #[inline(always)]
    pub fn update(&mut self, new: impl Fn(usize, Floats) -> Floats) {
        for (index, vector) in self.0.iter_mut().enumerate() {
            *vector = new(index, *vector);
        }
    }

    /// Returns the sum of the vectors.
    #[inline(always)]
    pub fn sum(&self, simd: impl Simd) -> Floats {
        let mut sum = self.0[0];
        for &vector in &self.0[1..] {
            sum = simd.add_floats(sum, vector);
        }
        sum
    }
}

/// Returns the sum of some integers, which must be below 2^53 in size.
#[inline(never)]
pub fn total(numbers: &[f64]) -> i128 {
    numbers.iter().map(|&number| number as i64).sum::<i64>().into()
}

/// Expands Π (1 + a_i·x) over `rows` rows, with a_i = `factor(i)`, into `coefficients`. Only those
/// in the window are complete. If `is_small`, no a_i exceeds [`MAX_SMALL_FACTOR`] in size.
#[inline(always)]
pub fn expand(
    simd: impl Simd,
    moduli: &Moduli,
    rows: usize,
    is_small: bool,
    factor: impl Fn(usize) -> Batch,
    window: Window,
    coefficients: &mut [Batch],
) {
    coefficients.fill(Batch::ZERO);
    coefficients[0] = Batch::ONE;
    for row in 0..rows {
        let a = factor(row);
        // A lower degree could not reach the window with the rows that remain.
        let lowest = (window.low + row + 1).saturating_sub(rows).max(1);
        for degree in (lowest..window.high.min(row + 1) + 1).rev() {
            let (lower, upper) = coefficients.split_at_mut(degree);
            let below = &lower[degree - 1].0;
            if is_small {
                upper[0].update(
                    #[inline(always)]
                    |i, sum| moduli.reduce(simd, simd.mul_add(below[i], a.0[i], sum)),
                );
            } else {
                upper[0].update(
                    #[inline(always)]
                    |i, sum| moduli.mul_add(simd, below[i], a.0[i], sum),
                );
            }
        }
    }
}

/// Returns the steps of `expand`.
pub fn steps_to_expand(rows: usize, is_small: bool, window: Window) -> f64 {
    let operations = rows + window.high * (rows - window.high / 2)
        - window.low * window.low.saturating_sub(1) / 2;
    operations as f64 * if is_small { STEPS_PER_SMALL_PRODUCT } else { STEPS_PER_PRODUCT }
}
