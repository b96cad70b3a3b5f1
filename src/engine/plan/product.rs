//! Joins parts that share no row or column: their rook polynomials multiply.

use num_bigint::BigUint;

use super::node::Node;
use crate::cost::big_addition;
use crate::meter::Meter;
use crate::methods::{Numbers, Window};
use crate::num::truncated_product;
use crate::stop::Stop;

/// Returns the steps for multiplying the polynomials of `parts`, on a board whose longer side is
/// `side`.
pub fn steps(parts: &[Node], wanted: Window, side: usize) -> f64 {
    let (mut so_far, mut steps) = (Window::only(0), 0.0);
    for part in parts {
        steps += so_far.width() as f64 * steps_per_number(so_far, part.window, side);
        so_far = so_far.joined(part.window, wanted.high);
    }
    steps
}

/// A multiplication takes an addition for every limb of the shorter number.
fn steps_per_number(so_far: Window, part: Window, side: usize) -> f64 {
    let (shorter, longer) = (so_far.high.min(part.high), so_far.high.max(part.high));
    let limbs = 2 + shorter * (shorter + 1).ilog2() as usize / 256;
    (part.width() * limbs) as f64 * big_addition(side, longer / 4)
}

pub struct Product {
    numbers: Numbers,
    so_far: Window,
    wanted: Window,
    side: usize,
}

impl Product {
    pub fn one(wanted: Window, side: usize) -> Self {
        Self { numbers: vec![1u8.into()], so_far: Window::only(0), wanted, side }
    }

    pub fn multiply(
        &mut self,
        factor: Numbers,
        part: Window,
        meter: &Meter<'_>,
    ) -> Result<(), Stop> {
        let window = self.so_far.joined(part, self.wanted.high);
        let each = steps_per_number(self.so_far, part, self.side);
        let numbers =
            truncated_product(&self.numbers, &factor, window.width(), || meter.advance(each))?;
        (self.numbers, self.so_far) = (numbers, window);
        Ok(())
    }

    /// Returns the wanted rook numbers. Lower coefficients of the product are incomplete, because
    /// the parts' windows leave out terms that only those need.
    pub fn into_numbers(mut self) -> Numbers {
        let mut numbers = self.numbers.split_off(self.wanted.low - self.so_far.low);
        numbers.resize(self.wanted.width(), BigUint::ZERO);
        numbers
    }
}
