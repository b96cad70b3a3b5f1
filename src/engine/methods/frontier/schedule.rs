//! Plans every layer of the DP for a given row order, before any table is allocated.

use super::classes::Classes;
use super::estimate::{self, Limit};
use super::layer::{Layer, Shape};
use crate::arch::LANES;
use crate::cost::Cost;
use crate::matrix::{Grid, Weights};
use crate::memory::expect_allocation;
use crate::stop::Stop;
use crate::task::{Task, WeightedTask, Window};

/// With fewer bits in a digit, one round of carries would not bring every digit below twice the
/// base.
const MIN_DIGIT_BITS: u32 = 32;
/// Fitted: one term in the bound on the states.
const STEPS_PER_SUM: f64 = 4.0;
/// Fitted: comparing two classes.
const STEPS_PER_JOIN: f64 = 0.5;
/// A schedule that exceeds the memory limit is treated as this many times as expensive.
const OVER_MEMORY_PENALTY: f64 = 1e3;

/// The memory for one class in one row.
const BYTES_PER_CLASS: usize = 200;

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
        task: &Task<'_>,
    ) -> Result<Option<Self>, Stop> {
        let settings = task.meter.settings;
        // A schedule that is allowed to run has fewer states than this, since each takes at least
        // two words.
        let max_states = settings.memory_limit().max(1e9) / 16.0;

        let mut classes = Classes::new(grid, weights, &order)?;
        let mut layers: Vec<Layer> = Vec::with_capacity(order.len());
        // The most digits that any row adds into one.
        let mut most_terms = 1u64;
        let mut spent = 0.0;
        for (position, &row) in order.iter().enumerate() {
            let Some((mut layer, merging)) = classes.pass(position) else { return Ok(None) };
            let entries = layer.moves.len() + layer.transfers.len() + layer.retiring.len();
            expect_allocation(size_of::<Layer>() + BYTES_PER_CLASS * entries)?;
            set_totals(&mut layer.shape, grid, task.window, position + 1, classes.retired);

            // The states are limited by their classes, and by the states before them.
            let limits = classes.limits();
            let states_before = layers.last().map_or(1.0, |layer| layer.shape.states);
            let choices = layer.moves.len() + usize::from(task.window.low < order.len());
            let possible = estimate::states(&limits, layer.shape.used());
            layer.shape.states = possible.min(states_before * choices as f64);

            let steps = steps_to_plan(&limits, &layer.shape);
            spent += steps;
            task.meter.spend(steps + grid.degree(row) as f64)?;
            let merging = merging.min(states_before.min(max_states) as u64);
            most_terms = most_terms.max(merging.saturating_mul(grid.degree(row) as u64 + 1));
            layers.push(layer);
        }

        // A digit is below twice the base, and the sum of `most_terms` digits must fit in a word.
        let digit_bits = 62u32.saturating_sub(most_terms.ilog2());
        if digit_bits < MIN_DIGIT_BITS {
            return Ok(None);
        }
        let mut widths = estimate::Widths::new(grid, task.window);
        for (layer, &row) in layers.iter_mut().zip(&order) {
            layer.shape.digits = match weights {
                Some(_) => LANES,
                None => digits_for(widths.after(row), digit_bits),
            };
        }
        let cost = set_steps(&mut layers, task.weighted);
        let penalty = if cost.is_over_memory_limit(settings) { OVER_MEMORY_PENALTY } else { 1.0 };
        let price = cost.steps * penalty;
        Ok(Some(Self { order, is_transposed: false, layers, digit_bits, cost, price, spent }))
    }
}

/// Limits a table to the numbers of rooks from which the window can still be reached.
fn set_totals(shape: &mut Shape, grid: &Grid, window: Window, rows_done: usize, retired: usize) {
    let most = window.high.min(rows_done);
    shape.totals = window.low.saturating_sub(grid.rows() - rows_done)..most + 1;
    shape.retired = window.low.saturating_sub(grid.columns() - retired)..most.min(retired) + 1;
}

/// Returns the steps that it took to plan one layer.
fn steps_to_plan(limits: &[Limit], shape: &Shape) -> f64 {
    let live: usize = limits.iter().map(|limit| limit.classes).sum();
    let most_used: usize = limits.iter().map(|limit| limit.most_used).sum();
    let sums = shape.used().end.min(most_used.saturating_sub(shape.used().start));
    STEPS_PER_SUM * (limits.len() * sums) as f64 + STEPS_PER_JOIN * (live * live) as f64
}

/// Returns how many digits a count below 2^`bits` needs.
fn digits_for(bits: f64, digit_bits: u32) -> usize {
    // A lone digit has nowhere to carry to, and so may fill its word.
    if bits < 64.0 { 1 } else { (bits / f64::from(digit_bits)) as usize + 1 }
}

/// Estimates the steps of each layer, and returns the cost of the whole count.
fn set_steps(layers: &mut [Layer], weighted: Option<&WeightedTask>) -> Cost {
    let mut cost = Cost::default();
    let mut before = &Shape { digits: if weighted.is_some() { LANES } else { 1 }, ..Shape::START };
    for layer in layers {
        let of_row = estimate::cost(before, &layer.moves, &layer.shape);
        layer.steps = of_row.steps;
        cost = cost.then(of_row);
        before = &layer.shape;
    }
    let Some(weighted) = weighted else { return cost };
    let sweeps = weighted.modular.primes.div_ceil(LANES) as f64;
    cost.times(sweeps).then(Cost::of_steps(weighted.overhead))
}
