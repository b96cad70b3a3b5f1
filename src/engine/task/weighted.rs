//! What the methods for weights share when they plan a count.

use std::rc::Rc;

use super::modular::{Modular, steps_to_reduce};
use super::size::Size;
use super::window::Window;
use crate::matrix::Weights;

/// The weights of a task, and what it takes to count them modulo primes.
#[derive(Clone)]
pub struct WeightedTask {
    pub weights: Rc<Weights>,
    pub size: Size,
    pub modular: Modular,
    /// The bits of the largest weight.
    pub weight_bits: u64,
    /// The bits of all the weights together.
    pub all_bits: u64,
    /// The steps for reducing the weights modulo each prime, and for recovering the results.
    pub overhead: f64,
}

impl WeightedTask {
    pub fn new(weights: Rc<Weights>, window: Window) -> Self {
        let size = Size::of_weights(&weights, window);
        let modular = Modular::new(window.width(), size.bits);
        let mut weight_bits = 0;
        let mut all_bits = 0;
        for bits in weights.values().map(|weight| weight.bits()) {
            weight_bits = weight_bits.max(bits);
            all_bits += bits;
        }
        let reducing = steps_to_reduce(weights.pattern().cell_count() as f64, all_bits as f64);
        let overhead = modular.steps() + modular.primes as f64 * reducing;
        Self { weights, size, modular, weight_bits, all_bits, overhead }
    }

    /// The limbs of the largest weight.
    pub fn weight_limbs(&self) -> f64 {
        1.0 + self.weight_bits as f64 / 64.0
    }

    /// Whether every sum of this many weights, with any signs, is at most `limit` in size.
    pub fn are_sums_within(&self, weights: usize, limit: f64) -> bool {
        weights as f64 * ((self.weight_bits as f64).exp2() - 1.0) <= limit
    }
}
