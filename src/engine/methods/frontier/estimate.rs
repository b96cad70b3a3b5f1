//! Upper bounds on the number of states and the size of their counts, and the resulting cost of the
//! frontier DP.

use std::ops::Range;

use super::layer::{Move, Shape};
use super::states::States;
use crate::cost::Cost;
use crate::matrix::Grid;
use crate::task::Window;

/// Fitted: starting a row.
const STEPS_PER_ROW: f64 = 150.0;
/// Fitted: working out a state's new key.
const STEPS_PER_STATE: f64 = 14.0;
/// Fitted: looking up a state in a table of at most this many bytes. The tiers follow the
/// processor's caches.
const STEPS_PER_LOOKUP: [(f64, f64); 4] =
    [(2e5, 6.0), (2e6, 13.0), (1e7, 25.0), (f64::INFINITY, 55.0)];
/// Fitted: a directly indexed table is visited nearly in order, so it behaves like a hash table
/// that is this many times smaller.
const IN_ORDER: f64 = 100.0;
/// Fitted: adding a word of a state's numbers.
const STEPS_PER_WORD: f64 = 0.3;

/// One class with up to `most_used` rooks, or several classes with one rook between them.
pub struct Limit {
    pub most_used: usize,
    pub classes: usize,
}

/// Returns how many states respect the limits and have a total number of used columns in `used`.
pub fn states(limits: &[Limit], used: Range<usize>) -> f64 {
    let all: usize = limits.iter().map(|limit| limit.most_used).sum();
    let used = used.start..used.end.min(all + 1);
    if used.is_empty() {
        return 0.0;
    } else if used.len() == all + 1 {
        return limits.iter().map(|limit| (limit.most_used + limit.classes) as f64).product();
    }
    // Counting free columns instead of used ones has the same result, and may need a shorter array.
    let is_reversed = all + 1 - used.start < used.end;
    let sums = if is_reversed { all + 1 - used.end..all + 1 - used.start } else { used };
    let mut ways = vec![0.0f64; sums.end];
    let mut below = vec![0.0f64; sums.end + 1];
    ways[0] = 1.0;
    for &Limit { most_used, classes } in limits {
        let (none, some) = if is_reversed { (classes as f64, 1.0) } else { (1.0, classes as f64) };
        // Differences of these prefix sums are exact up to 2^53, which is far more states than fit
        // in memory.
        for sum in 0..ways.len() {
            below[sum + 1] = (below[sum] + ways[sum]).min(1e290);
        }
        for (sum, ways) in ways.iter_mut().enumerate() {
            *ways = (none * *ways + some * (below[sum] - below[sum.saturating_sub(most_used)]))
                .min(1e280);
        }
    }
    ways[sums].iter().sum()
}

pub fn lookup_steps(bytes: f64) -> f64 {
    STEPS_PER_LOOKUP.iter().find(|tier| bytes <= tier.0).map_or(0.0, |tier| tier.1)
}

/// Returns the cost of one row, during which the old and the new table are both in memory.
pub fn cost(before: &Shape, moves: &[Move], after: &Shape) -> Cost {
    // A class has a free column in all but one of its states.
    let rooks: f64 = moves.iter().map(|rook| rook.chance_free()).sum();
    let may_stay_empty =
        after.totals(0).start <= before.totals(0).start || after.value_words() > after.digits;
    let lookups = before.states * (rooks + f64::from(u8::from(may_stay_empty)));

    let bytes = States::bytes(after);
    let spread = if States::full_length(after).is_some() { bytes / IN_ORDER } else { bytes };
    let lookup = lookup_steps(spread);
    let words = (lookups + after.states) * after.value_words() as f64;
    let steps =
        STEPS_PER_ROW + STEPS_PER_STATE * before.states + lookup * lookups + STEPS_PER_WORD * words;
    Cost::of_tables(steps, States::bytes(before) + bytes)
}

/// Tracks an upper bound on the size of the counts, row by row.
///
/// A row with d cells has d + 1 choices, and so does a column. So no count exceeds Π (d + 1), taken
/// over either the rows so far or their columns. If every row must hold a rook, Π d is enough.
/// Also, k rooks on E cells have at most (E + 1)^k placements.
pub struct Widths<'a> {
    grid: &'a Grid,
    window: Window,
    /// The number of cells so far in each column, and in total.
    heights: Vec<u16>,
    cells: usize,
    /// The logarithms of the two products.
    by_rows: f64,
    by_columns: f64,
    /// `[d]` is log (d + 2) − log (d + 1).
    growth: Vec<f64>,
}

impl<'a> Widths<'a> {
    pub fn new(grid: &'a Grid, window: Window) -> Self {
        let heights = vec![0; grid.columns()];
        Self { grid, window, heights, cells: 0, by_rows: 0.0, by_columns: 0.0, growth: Vec::new() }
    }

    /// Adds a row, and returns a strict upper bound on the base-2 logarithm of any count.
    pub fn after(&mut self, row: usize) -> f64 {
        let degree = self.grid.degree(row);
        let choices = degree + usize::from(self.window.low < self.grid.rows());
        self.by_rows += (choices.max(1) as f64).log2();
        self.cells += degree;
        // No column has more cells than there are rows so far, so one new entry is enough.
        let rows = self.growth.len() as f64;
        self.growth.push(((rows + 2.0) / (rows + 1.0)).log2());
        let heights = &mut self.heights[..];
        let growth = &self.growth[..];
        let grow = |column: usize| {
            heights[column] += 1;
            growth[usize::from(heights[column]) - 1]
        };
        self.by_columns += self.grid.cells(row).map(grow).sum::<f64>();
        let by_rooks = self.window.high as f64 * ((self.cells + 1) as f64).log2();
        // The margin is far above the rounding error of 2^24 logarithms that sum to under 2^16.
        self.by_rows.min(self.by_columns).min(by_rooks) + 1e-2
    }
}
