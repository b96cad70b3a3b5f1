//! Joins parts that share no row or column: their rook polynomials multiply.
//!
//! A count needs only the running product, so each part is multiplied in and dropped. Draws and cell
//! counts must keep the products, and use `placements/product_tree.rs`.

use num_bigint::BigInt;

use crate::meter::Meter;
use crate::num::truncated_product;
use crate::stop::Stop;
use crate::task::{SignedNumbers, Size, Window};

/// Returns the steps for multiplying polynomials of these sizes, one after the other.
pub fn steps(parts: &[Size], wanted: Window) -> f64 {
    let mut so_far = Size::ONE;
    let mut steps = 0.0;
    for &part in parts {
        steps += so_far.steps_to_multiply(part);
        so_far = so_far.joined(part, wanted.high);
    }
    steps
}

pub struct Product {
    numbers: SignedNumbers,
    so_far: Size,
    wanted: Window,
}

impl Product {
    pub fn one(wanted: Window) -> Self {
        Self { numbers: vec![1u8.into()], so_far: Size::ONE, wanted }
    }

    pub fn multiply(
        &mut self,
        factor: SignedNumbers,
        part: Size,
        meter: &Meter<'_>,
    ) -> Result<(), Stop> {
        let size = self.so_far.joined(part, self.wanted.high);
        let each = self.so_far.steps_per_number(part);
        self.numbers = truncated_product(&self.numbers, &factor, size.window.width(), &|| {
            meter.advance(each)
        })?;
        self.so_far = size;
        Ok(())
    }

    /// Returns the wanted rook numbers. Lower coefficients of the product are incomplete, because
    /// the parts' windows leave out terms that only those need.
    pub fn into_numbers(mut self) -> SignedNumbers {
        let mut numbers = self.numbers.split_off(self.wanted.low - self.so_far.window.low);
        numbers.resize(self.wanted.width(), BigInt::ZERO);
        numbers
    }
}
