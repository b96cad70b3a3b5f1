//! Bounds on the size of rook numbers, and the cost of multiplying rook polynomials.

use num_bigint::BigUint;

use super::window::Window;
use crate::matrix::{Grid, Weights};

/// Fitted: multiplying two big integers and adding the product to a sum.
const STEPS_PER_PRODUCT: f64 = 25.0;
/// Fitted: the extra for each limb of either factor.
const STEPS_PER_LIMB: f64 = 2.0;
/// Fitted: multiplying one limb by another.
const STEPS_PER_PAIR_OF_LIMBS: f64 = 0.7;
/// From this many limbs on, num-bigint multiplies by Karatsuba's method.
const KARATSUBA_LIMBS: f64 = 32.0;

/// The rook numbers that are wanted of a board, and how large they can be.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub window: Window,
    /// Each of them is below 2^`bits` in absolute value.
    pub bits: f64,
}

impl Size {
    /// The size of the polynomial 1.
    pub const ONE: Self = Self { window: Window { low: 0, high: 0 }, bits: 1.0 };

    pub fn of_board(grid: &Grid, window: Window) -> Self {
        Self::of_norms(
            grid.degrees().into_iter().map(|degree| (degree as f64).log2()).collect(),
            window,
        )
    }

    pub fn of_weights(weights: &Weights, window: Window) -> Self {
        Self::of_norms(
            (0..weights.pattern().rows()).map(|row| log2(&weights.norm(row))).collect(),
            window,
        )
    }

    /// Takes log₂ N_i for each row, where N_i is the sum of the absolute values of its weights.
    ///
    /// Take the absolute value of every weight, and let rooks share columns. Both only increase
    /// |r_k|, and they turn it into the elementary symmetric polynomial e_k(N). That has two
    /// bounds:
    ///
    /// 1. It is a part of Π (1 + N_i). If every row that is not empty must hold a rook, it equals
    ///    Π N_i.
    /// 2. The expansion of (Σ N_i)^k has each of its terms k! times, so it is at most
    ///    (Σ N_i)^k / k!. This grows with k for as long as k ≤ Σ N_i, so the bound for the highest k
    ///    serves for all.
    pub fn of_norms(mut logs: Vec<f64>, window: Window) -> Self {
        logs.retain(|log| log.is_finite());
        let may_stay_empty = window.low < logs.len();
        let choices =
            |&log: &f64| if may_stay_empty { log + (1.0 + (-log).exp2()).log2() } else { log };
        let mut bits: f64 = logs.iter().map(choices).sum();
        if may_stay_empty {
            let largest = logs.iter().copied().fold(0.0, f64::max);
            let k = window.high as f64;
            let sum = largest + logs.iter().map(|log| (log - largest).exp2()).sum::<f64>().log2();
            let factorial: f64 = (1..=window.high).map(|factor| (factor as f64).log2()).sum();
            bits = bits.min(k * sum.max(k.log2()) - factorial);
        }
        // The margin is far above the rounding error of a few thousand operations.
        Self { window, bits: bits * (1.0 + 1e-9) + 0.01 }
    }

    /// Estimates the size of the product with another polynomial, up to `most` rooks.
    pub fn joined(self, other: Self, most: usize) -> Self {
        let window = self.window.joined(other.window, most);
        let kept = (window.high + 1) as f64 / (self.window.high + other.window.high + 1) as f64;
        Self { window, bits: kept * (self.bits + other.bits) }
    }

    /// Estimates the limbs of a typical number in the window.
    pub fn limbs(self) -> f64 {
        let middle =
            (self.window.low + self.window.high + 2) as f64 / (2 * self.window.high + 2) as f64;
        1.0 + middle * self.bits / 64.0
    }

    /// Returns the steps for multiplying one of these numbers by all the numbers of `other`.
    pub fn steps_per_number(self, other: Self) -> f64 {
        other.window.width() as f64 * product_steps(self.limbs(), other.limbs())
    }

    pub fn steps_to_multiply(self, other: Self) -> f64 {
        self.window.width() as f64 * self.steps_per_number(other)
    }
}

/// Returns the steps for multiplying big integers with these numbers of limbs, and adding the product
/// to a sum.
pub fn product_steps(limbs: f64, other_limbs: f64) -> f64 {
    let shorter = limbs.min(other_limbs);
    let longer = limbs.max(other_limbs);
    let saving = (shorter / KARATSUBA_LIMBS).max(1.0).powf(2.0 - 3f64.log2());
    let product = STEPS_PER_PAIR_OF_LIMBS * shorter * longer / saving;
    STEPS_PER_PRODUCT + STEPS_PER_LIMB * (shorter + longer) + product
}

/// The relative error is below 2^−50.
pub fn log2(number: &BigUint) -> f64 {
    let lower_bits = number.bits().saturating_sub(64);
    let top = (number >> lower_bits).iter_u64_digits().next().unwrap_or(0);
    (top as f64).log2() + lower_bits as f64
}
