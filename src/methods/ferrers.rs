//! Ferrers boards, whose rows are nested once sorted by length.
//!
//! The rooks on shorter rows all lie in columns of the next row, so a row of b cells turns r_k
//! into r_k + (b − k + 1)·r_(k−1). Cost: rows·k operations on big integers.

use num_bigint::BigUint;

use super::{Job, Numbers, Task, addition_cost};
use crate::grid::difference;

pub fn offer(task: &Task<'_>) -> Option<Job> {
    let grid = task.grid;
    let mut rows: Vec<(usize, &[u64])> =
        (0..grid.rows()).map(|row| (grid.degree(row), grid.row(row))).collect();
    rows.sort_unstable_by_key(|&(length, _)| length);
    if rows.windows(2).any(|pair| difference(pair[0].1, pair[1].1).next().is_some()) {
        return None;
    }

    let lengths: Vec<usize> = rows.iter().map(|&(length, _)| length).collect();
    let each_row = task.window.high as f64 * addition_cost(grid, task.window.high);
    task.job("Ferrers recurrence", each_row * grid.rows() as f64, move |_, window, meter| {
        let mut numbers: Numbers = vec![BigUint::ZERO; window.high + 1];
        numbers[0] = 1u8.into();
        for &length in &lengths {
            for k in (1..=window.high.min(length)).rev() {
                let with_rook = &numbers[k - 1] * (length - k + 1);
                numbers[k] += with_rook;
            }
            meter.advance(each_row)?;
        }
        Ok(numbers)
    })
}
