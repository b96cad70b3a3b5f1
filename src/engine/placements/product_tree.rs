//! Multiplies the rook polynomials of a board's parts, and keeps the intermediate products. They
//! tell how the rooks of a placement are distributed among the parts.
//!
//! The products form a balanced tree, which takes far less memory than a product for each prefix of
//! the parts.

use num_bigint::BigUint;

use super::random::Random;
use crate::cost::{Cost, big_addition};
use crate::meter::Meter;
use crate::methods::{Numbers, Window};
use crate::num::truncated_product;
use crate::stop::Stop;

pub struct ProductTree {
    window: Window,
    numbers: Numbers,
    halves: Option<Box<[ProductTree; 2]>>,
}

/// Returns the steps for multiplying the largest rook numbers in these two windows.
fn product_steps(one: Window, other: Window) -> f64 {
    big_addition(one.high, one.high / 4)
        * (2.0 + big_addition(other.high, other.high / 4) - big_addition(0, 0))
}

/// Returns the cost of building the tree for parts with these windows, and the window of their
/// product.
pub fn cost(windows: &[Window], k: usize) -> (Cost, Window) {
    if let [] | [_] = windows {
        return (Cost::default(), windows.first().copied().unwrap_or(Window::only(0)));
    }
    let (left, right) = windows.split_at(windows.len() / 2);
    let [(left_cost, left), (right_cost, right)] = [left, right].map(|half| cost(half, k));
    let window = left.joined(right, k);
    let steps = (left.width() * right.width()) as f64 * product_steps(left, right);
    let bytes = window.width() as f64 * (32.0 + 1.5 * window.high as f64);
    (left_cost.and(right_cost).and(Cost::of_tables(steps, bytes)), window)
}

impl ProductTree {
    /// Builds the tree from each part's window and rook numbers. There must be at least one part.
    pub fn new(
        mut parts: Vec<(Window, Numbers)>,
        k: usize,
        meter: &Meter<'_>,
    ) -> Result<Self, Stop> {
        if parts.len() == 1 {
            let (window, numbers) = parts.swap_remove(0);
            return Ok(Self { window, numbers, halves: None });
        }
        let right = Self::new(parts.split_off(parts.len() / 2), k, meter)?;
        let left = Self::new(parts, k, meter)?;
        let window = left.window.joined(right.window, k);
        let each = right.window.width() as f64 * product_steps(left.window, right.window);
        let numbers = truncated_product(&left.numbers, &right.numbers, window.width(), || {
            meter.advance(each)
        })?;
        Ok(Self { window, numbers, halves: Some(Box::new([left, right])) })
    }

    pub fn number(&self, k: usize) -> &BigUint {
        &self.numbers[k - self.window.low]
    }

    /// Draws how many rooks each part gets in a uniformly random placement of k, and appends these
    /// numbers to `shares`.
    pub fn draw(&self, k: usize, random: &mut Random, shares: &mut Vec<usize>) {
        let Some([left, right]) = self.halves.as_deref() else { return shares.push(k) };
        let mut share = left.window.low.max(k.saturating_sub(right.window.high));
        let most = left.window.high.min(k - right.window.low);
        if share < most {
            let mut rank = random.big_below(self.number(k));
            while let ways = left.number(share) * right.number(k - share)
                && rank >= ways
            {
                rank -= ways;
                share += 1;
            }
        }
        left.draw(share, random, shares);
        right.draw(k - share, random, shares);
    }

    /// For each part and each number of rooks in its window, the ways to place the rest of k in
    /// the other parts.
    pub fn weights(&self, k: usize, meter: &Meter<'_>) -> Result<Vec<Numbers>, Stop> {
        let own = (self.window.low..=self.window.high).map(|rooks| u8::from(rooks == k).into());
        let mut all: Vec<Numbers> = Vec::new();
        self.push_weights_down(own.collect(), meter, &mut all).map(|()| all)
    }

    fn push_weights_down(
        &self,
        weights: Numbers,
        meter: &Meter<'_>,
        all: &mut Vec<Numbers>,
    ) -> Result<(), Stop> {
        let Some([left, right]) = self.halves.as_deref() else {
            all.push(weights);
            return Ok(());
        };
        for (half, other) in [(left, right), (right, left)] {
            let each = other.window.width() as f64 * product_steps(half.window, other.window);
            let mut of_half = Numbers::new();
            for shift in 0..half.window.width() {
                let terms = weights.iter().skip(shift).zip(&other.numbers);
                of_half.push(terms.map(|(weight, number)| weight * number).sum());
                meter.advance(each)?;
            }
            half.push_weights_down(of_half, meter, all)?;
        }
        Ok(())
    }
}
