//! Lays out the whole DP for an order of rows, before any table exists.

use super::classes::Classes;
use super::estimate;
use super::layer::{Layer, Shape};
use crate::cost::{Cost, TABLE_CAP};
use crate::matrix::Grid;
use crate::methods::Window;

/// With fewer, one round of carries would not bring every digit below twice the base.
const MIN_DIGIT_BITS: u32 = 32;
/// A schedule that runs has fewer states than this, as each takes two words or more.
const MAX_STATES: f64 = TABLE_CAP / 16.0;
/// A schedule over the cap on tables counts as this many times dearer.
const OVER_CAP_PENALTY: f64 = 1e3;

pub struct Schedule {
    pub layers: Vec<Layer>,
    /// Numbers are in base 2 to this power. The rest of each word takes the sums of one row.
    pub digit_bits: u32,
    pub cost: Cost,
}

impl Schedule {
    /// `None` if a key would be too long, or too many states would merge at once.
    pub fn new(grid: &Grid, order: &[usize], window: Window) -> Option<Self> {
        let mut classes = Classes::new(grid, order);
        let mut widths = estimate::Widths::new(grid, window);
        let mut layers: Vec<Layer> = Vec::with_capacity(order.len());
        let (mut widest, mut most_terms) = (Vec::<f64>::with_capacity(order.len()), 1u64);
        for (place, &row) in order.iter().enumerate() {
            let (mut layer, merging) = classes.pass(place)?;
            let (done, retired) = (place + 1, classes.retired);
            let most = window.high.min(done);
            let shape = &mut layer.shape;
            shape.totals = window.low.saturating_sub(order.len() - done)..most + 1;
            shape.retired =
                window.low.saturating_sub(grid.columns() - retired)..most.min(retired) + 1;
            let possible = estimate::states(&classes.limits(), shape.used());
            let before = layers.last().map_or(1.0, |layer| layer.shape.states);
            let choices = layer.moves.len() + usize::from(window.low < order.len());
            shape.states = possible.min(before * choices as f64);

            let merging = merging.min(before.min(MAX_STATES) as u64);
            most_terms = most_terms.max(merging.saturating_mul(grid.degree(row) as u64 + 1));
            widest.push(widths.after(row));
            layers.push(layer);
        }

        // A digit is below twice the base, and so many of them must fit a word.
        let digit_bits =
            62u32.checked_sub(most_terms.ilog2()).filter(|&bits| bits >= MIN_DIGIT_BITS)?;
        let (mut cost, mut before) = (Cost::default(), &Shape::START);
        for (layer, bits) in layers.iter_mut().zip(widest) {
            // A lone digit has nowhere to carry to, and so may fill its word.
            layer.shape.digits =
                if bits < 64.0 { 1 } else { (bits / f64::from(digit_bits)) as usize + 1 };
            let of_row = estimate::cost(before, &layer.moves, &layer.shape);
            (layer.steps, cost) = (of_row.steps, cost.then(of_row));
            before = &layer.shape;
        }
        Some(Self { layers, digit_bits, cost })
    }

    /// For comparing schedules: the steps, but far more if the tables pass the cap.
    pub fn price(&self) -> f64 {
        self.cost.steps * if self.cost.is_over_cap() { OVER_CAP_PENALTY } else { 1.0 }
    }
}
