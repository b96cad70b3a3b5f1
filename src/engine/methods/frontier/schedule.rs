//! Plans every layer of the DP for a given row order, before any table is allocated.

use super::classes::Classes;
use super::estimate;
use super::layer::{Layer, Shape};
use crate::arch::LANES;
use crate::cost::Cost;
use crate::matrix::{Grid, Weights};
use crate::memory::check_available;
use crate::stop::Stop;
use crate::task::Task;

/// With fewer bits in a digit, one round of carries would not bring every digit below twice the
/// base.
const MIN_DIGIT_BITS: u32 = 32;
/// Fitted: one term in the bound on the states, and comparing two classes.
const STEPS_PER_SUM: f64 = 4.0;
const STEPS_PER_JOIN: f64 = 0.5;
/// A schedule that exceeds the memory limit is treated as this many times as expensive.
const OVER_MEMORY_PENALTY: f64 = 1e3;

/// The memory for one class in one row, and about the most classes in a row of a feasible schedule.
const BYTES_PER_CLASS: f64 = 200.0;
const TYPICAL_CLASSES: usize = 64;

pub struct Schedule {
    /// The row order. It refers to the transposed board if `is_transposed`.
    pub order: Vec<usize>,
    pub is_transposed: bool,
    pub layers: Vec<Layer>,
    /// The bits in one digit of a count. The rest of each word leaves room for the sums of one row.
    pub digit_bits: u32,
    pub cost: Cost,
    /// The figure by which schedules are compared: the steps, with the penalty for exceeding the
    /// memory limit.
    pub price: f64,
    /// The steps that it took to make this schedule.
    pub spent: f64,
}

impl Schedule {
    /// `grid` and `weights` are those of the task, or their transposes. Returns `None` if a key
    /// would be too long, or too many states would merge at once.
    pub fn new(
        grid: &Grid,
        weights: Option<&Weights>,
        order: Vec<usize>,
        &Task { window, weighted, meter, .. }: &Task<'_>,
    ) -> Result<Option<Self>, Stop> {
        // A schedule that is allowed to run has fewer states than this, since each takes at least
        // two words.
        let (max_states, mut spent) = (meter.settings.memory_limit().max(1e9) / 16.0, 0.0);
        check_available(
            BYTES_PER_CLASS * grid.cell_count().min(TYPICAL_CLASSES * grid.rows()) as f64,
        )?;
        let mut classes = Classes::new(grid, weights, &order);
        let mut widths = estimate::Widths::new(grid, window);
        let mut layers: Vec<Layer> = Vec::with_capacity(order.len());
        let (mut widest, mut most_terms) = (Vec::<f64>::with_capacity(order.len()), 1u64);
        for (position, &row) in order.iter().enumerate() {
            let Some((mut layer, merging)) = classes.pass(position) else { return Ok(None) };
            let (done, retired) = (position + 1, classes.retired);
            let most = window.high.min(done);
            let shape = &mut layer.shape;
            shape.totals = window.low.saturating_sub(order.len() - done)..most + 1;
            shape.retired =
                window.low.saturating_sub(grid.columns() - retired)..most.min(retired) + 1;
            let limits = classes.limits();
            let possible = estimate::states(&limits, shape.used());
            let live: usize = limits.iter().map(|limit| limit.classes).sum();
            let most_used: usize = limits.iter().map(|limit| limit.most_used).sum();
            let sums = shape.used().end.min(most_used.saturating_sub(shape.used().start));
            let steps = STEPS_PER_SUM * (limits.len() * sums) as f64
                + STEPS_PER_JOIN * (live * live) as f64;
            spent += steps;
            meter.spend(steps + grid.degree(row) as f64)?;
            let before = layers.last().map_or(1.0, |layer| layer.shape.states);
            let choices = layer.moves.len() + usize::from(window.low < order.len());
            shape.states = possible.min(before * choices as f64);

            let merging = merging.min(before.min(max_states) as u64);
            most_terms = most_terms.max(merging.saturating_mul(grid.degree(row) as u64 + 1));
            widest.push(widths.after(row));
            layers.push(layer);
        }

        // A digit is below twice the base, and the sum of `most_terms` digits must fit in a word.
        let Some(digit_bits) =
            62u32.checked_sub(most_terms.ilog2()).filter(|&bits| bits >= MIN_DIGIT_BITS)
        else {
            return Ok(None);
        };
        let (mut cost, mut before) =
            (Cost::default(), &Shape { digits: weights.map_or(1, |_| LANES), ..Shape::START });
        for (layer, bits) in layers.iter_mut().zip(widest) {
            layer.shape.digits = match weights {
                Some(_) => LANES,
                // A lone digit has nowhere to carry to, and so may fill its word.
                None if bits < 64.0 => 1,
                None => (bits / f64::from(digit_bits)) as usize + 1,
            };
            let of_row = estimate::cost(before, &layer.moves, &layer.shape);
            (layer.steps, cost) = (of_row.steps, cost.then(of_row));
            before = &layer.shape;
        }
        if let Some(weighted) = weighted {
            let sweeps = weighted.modular.primes.div_ceil(LANES) as f64;
            cost = cost.times(sweeps).then(Cost::of_steps(weighted.overhead));
        }
        let price = cost.steps
            * if cost.is_over_memory_limit(meter.settings) { OVER_MEMORY_PENALTY } else { 1.0 };
        Ok(Some(Self { order, is_transposed: false, layers, digit_bits, cost, price, spent }))
    }
}
