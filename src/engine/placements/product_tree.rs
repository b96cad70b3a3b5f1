//! Multiplies the rook polynomials of a board's parts, and keeps the intermediate products. They
//! tell how the rooks of a placement are distributed among the parts.
//!
//! The products form a balanced tree, which takes far less memory than a product for each prefix of
//! the parts.

use num_bigint::BigUint;

use super::draws::random::Random;
use crate::cost::Cost;
use crate::meter::Meter;
use crate::num::truncated_product;
use crate::stop::Stop;
use crate::task::{Numbers, Size};

pub struct ProductTree {
    size: Size,
    numbers: Numbers,
    halves: Option<Box<[ProductTree; 2]>>,
}

/// Returns the cost of building the tree for parts of these sizes, and the size of their product.
pub fn cost(parts: &[Size], k: usize) -> (Cost, Size) {
    if let [] | [_] = parts {
        return (Cost::default(), parts.first().copied().unwrap_or(Size::ONE));
    }
    let (left, right) = parts.split_at(parts.len() / 2);
    let [(left_cost, left), (right_cost, right)] = [left, right].map(|half| cost(half, k));
    let size = left.joined(right, k);
    let bytes = size.window.width() as f64 * (32.0 + 8.0 * size.limbs());
    (left_cost.and(right_cost).and(Cost::of_tables(left.steps_to_multiply(right), bytes)), size)
}

impl ProductTree {
    /// Builds the tree from each part's size and rook numbers. There must be at least one part.
    pub fn new(mut parts: Vec<(Size, Numbers)>, k: usize, meter: &Meter<'_>) -> Result<Self, Stop> {
        if parts.len() == 1 {
            let (size, numbers) = parts.swap_remove(0);
            return Ok(Self { size, numbers, halves: None });
        }
        let right = Self::new(parts.split_off(parts.len() / 2), k, meter)?;
        let left = Self::new(parts, k, meter)?;
        let size = left.size.joined(right.size, k);
        let each = left.size.steps_per_number(right.size);
        let numbers =
            truncated_product(&left.numbers, &right.numbers, size.window.width(), &|| {
                meter.advance(each)
            })?;
        Ok(Self { size, numbers, halves: Some(Box::new([left, right])) })
    }

    pub fn number(&self, k: usize) -> &BigUint {
        &self.numbers[k - self.size.window.low]
    }

    /// Draws how many rooks each part gets in a uniformly random placement of k, and appends these
    /// numbers to `shares`.
    pub fn draw(&self, k: usize, random: &mut Random, shares: &mut Vec<usize>) {
        let Some([left, right]) = self.halves.as_deref() else { return shares.push(k) };
        let mut share = left.size.window.low.max(k.saturating_sub(right.size.window.high));
        let most = left.size.window.high.min(k - right.size.window.low);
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
    pub fn scales(&self, k: usize, meter: &Meter<'_>) -> Result<Vec<Numbers>, Stop> {
        let own =
            (self.size.window.low..=self.size.window.high).map(|rooks| u8::from(rooks == k).into());
        let mut all: Vec<Numbers> = Vec::new();
        self.push_scales_down(own.collect(), meter, &mut all).map(|()| all)
    }

    fn push_scales_down(
        &self,
        scales: Numbers,
        meter: &Meter<'_>,
        all: &mut Vec<Numbers>,
    ) -> Result<(), Stop> {
        let Some([left, right]) = self.halves.as_deref() else {
            all.push(scales);
            return Ok(());
        };
        for (half, other) in [(left, right), (right, left)] {
            let each = half.size.steps_per_number(other.size);
            let mut of_half = Numbers::new();
            for shift in 0..half.size.window.width() {
                let terms = scales.iter().skip(shift).zip(&other.numbers);
                of_half.push(terms.map(|(scale, number)| scale * number).sum());
                meter.advance(each)?;
            }
            half.push_scales_down(of_half, meter, all)?;
        }
        Ok(())
    }
}
