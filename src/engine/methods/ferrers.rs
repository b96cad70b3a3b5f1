//! Ferrers boards, whose rows are nested once sorted by length.
//!
//! The rooks on shorter rows all lie in columns of the next row, so a row of b cells turns r_k
//! into r_k + (b − k + 1)·r_(k−1). Cost: rows·k operations on big integers.
//!
//! This is the frontier DP with one class of columns. It stays apart because sorting finds the
//! order of rows at once, where that method's search would take longer than the count.

use num_bigint::BigUint;

use super::{Job, Numbers, Offer, Task};
use crate::cost::{Cost, big_addition};
use crate::matrix::{Grid, bits};
use crate::stop::Stop;

pub fn offer(task: &Task<'_>) -> Option<Offer> {
    let (grid, high) = (task.grid, task.window.high);
    let rows = by_length(grid);
    let is_nested = rows
        .windows(2)
        .all(|pair| bits::difference(grid.row(pair[0].1), grid.row(pair[1].1)).next().is_none());
    // Fitted: an operation is a short multiplication and an addition, on numbers that grow from nothing.
    let operations: usize = (1..).zip(&rows).map(|(done, row)| row.0.min(high).min(done)).sum();
    let steps = 1.5 * operations as f64 * big_addition(grid.rows(), high / 2);
    is_nested.then(|| Offer::new(Cost::of_steps(steps), count))
}

/// Each row after its length, shortest first.
fn by_length(grid: &Grid) -> Vec<(usize, usize)> {
    let mut rows: Vec<(usize, usize)> =
        (0..grid.rows()).map(|row| (grid.degree(row), row)).collect();
    rows.sort_unstable();
    rows
}

fn count(&Job { grid, window, steps, meter }: &Job<'_>) -> Result<Numbers, Stop> {
    let mut numbers: Numbers = vec![BigUint::ZERO; window.high + 1];
    numbers[0] = 1u8.into();
    for (length, _) in by_length(grid) {
        for k in (1..=window.high.min(length)).rev() {
            let with_rook = &numbers[k - 1] * (length - k + 1);
            numbers[k] += with_rook;
        }
        meter.advance(steps / grid.rows() as f64)?;
    }
    Ok(numbers.split_off(window.low))
}
