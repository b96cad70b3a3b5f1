//! The const DP over all column subsets, for parts up to 12×12. Cost: n²·2ⁿ⁻² steps.

use chess_count_core::internal::rook_numbers;

use super::{Job, Task};

/// Its table then takes 16 KiB of the 128 KiB of stack that C callers are promised to need.
const MAX_SIDE: usize = 12;

pub fn offer(task: &Task<'_>) -> Option<Job> {
    // Empty columns make the board square.
    let side = task.grid.rows();
    if side > MAX_SIDE {
        return None;
    }
    task.job("subset DP", ((side * side) << side) as f64 / 4.0, |grid, window, _| {
        let rows: Vec<u16> = (0..grid.rows()).map(|row| grid.first_word(row) as u16).collect();
        Ok(rook_numbers(&rows, grid.columns())[..=window.high]
            .iter()
            .map(|&number| number.into())
            .collect())
    })
}
