//! Joins parts that share no row or column: their rook polynomials multiply.

use num_bigint::BigUint;

use super::node::Node;
use crate::cost::big_addition;
use crate::meter::Meter;
use crate::methods::{Numbers, Window};
use crate::stop::Stop;

/// The steps for joining `parts` into `wanted`, on a board with this longer side.
pub fn steps(parts: &[Node], wanted: Window, side: usize) -> f64 {
    let (mut so_far, mut steps) = (Window::only(0), 0.0);
    for part in parts {
        steps += so_far.width() as f64 * steps_per_number(so_far, part.window, side);
        so_far = joined(so_far, part.window, wanted);
    }
    steps
}

/// A multiplication takes an addition for every limb of the shorter number.
fn steps_per_number(so_far: Window, part: Window, side: usize) -> f64 {
    let (shorter, longer) = (so_far.high.min(part.high), so_far.high.max(part.high));
    let limbs = 2 + shorter * (shorter + 1).ilog2() as usize / 256;
    (part.width() * limbs) as f64 * big_addition(side, longer / 4)
}

fn joined(so_far: Window, part: Window, wanted: Window) -> Window {
    Window { low: so_far.low + part.low, high: wanted.high.min(so_far.high + part.high) }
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
        let window = joined(self.so_far, part, self.wanted);
        let mut numbers: Numbers = vec![BigUint::ZERO; window.width()];
        for (shift, number) in self.numbers.iter().enumerate() {
            for (sum, other) in numbers.iter_mut().skip(shift).zip(&factor) {
                *sum += number * other;
            }
            meter.advance(steps_per_number(self.so_far, part, self.side))?;
        }
        (self.numbers, self.so_far) = (numbers, window);
        Ok(())
    }

    /// The parts' windows hold every term of the wanted numbers, and not those of lower ones.
    pub fn into_numbers(mut self) -> Numbers {
        let mut numbers = self.numbers.split_off(self.wanted.low - self.so_far.low);
        numbers.resize(self.wanted.width(), BigUint::ZERO);
        numbers
    }
}
