//! The const DP over all column subsets, for parts up to 12×12. Cost: n²·2ⁿ⁻² steps.

use chess_count_core::internal::{MAX_SIDE, rook_numbers};

use super::{Job, Task};

pub fn offer(task: &Task<'_>) -> Option<Job> {
    // Empty columns make the board square.
    let side = task.grid.rows();
    if side > MAX_SIDE {
        return None;
    }
    task.job("subset DP", ((side * side) << side) as f64 / 4.0, |grid, window, _| {
        let rows: Vec<u16> = (0..grid.rows()).map(|row| grid.first_word(row) as u16).collect();
        Ok(rook_numbers(&rows)[..=window.high].iter().map(|&number| number.into()).collect())
    })
}
