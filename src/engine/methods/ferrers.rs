//! Ferrers boards, whose rows are nested once sorted by length.
//!
//! Every rook on an earlier, shorter row takes one of the next row's columns. So adding a row of b
//! cells turns r_k into r_k + (b − k + 1)·r_(k−1). Cost: rows·k operations on big integers.
//!
//! This is a special case of the frontier DP. It is separate because sorting finds the best row
//! order at once, while that method's search would take longer than the count.

use num_bigint::BigUint;

use crate::cost::{Cost, big_addition};
use crate::stop::Stop;
use crate::task::{CountOffer, Job, Numbers, Task};

pub fn offer(task: &Task<'_>) -> Option<CountOffer> {
    let grid = task.grid;
    let high = task.window.high;
    let rows = grid.rows_by_degree();
    // Fitted: an operation is a one-word multiplication and an addition, on numbers that average
    // half their final size.
    let operations: usize =
        (1..).zip(&rows).map(|(done, row)| grid.degree(*row).min(high).min(done)).sum();
    let steps = 1.5 * operations as f64 * big_addition(grid.rows(), high / 2);
    grid.is_nested(&rows).then(|| CountOffer::new(Cost::of_steps(steps), count))
}

fn count(&Job { grid, window, steps, meter }: &Job<'_>) -> Result<Numbers, Stop> {
    let mut numbers: Numbers = vec![BigUint::ZERO; window.high + 1];
    numbers[0] = 1u8.into();
    for length in grid.rows_by_degree().into_iter().map(|row| grid.degree(row)) {
        for k in (1..=window.high.min(length)).rev() {
            let with_rook = &numbers[k - 1] * (length - k + 1);
            numbers[k] += with_rook;
        }
        meter.advance(steps / grid.rows() as f64)?;
    }
    Ok(numbers.split_off(window.low))
}
