//! The const DP over all column subsets, for parts up to 12×12. Cost: 2ⁿ⁻¹ additions for each cell.

use chess_count_core::internal::rook_numbers;

use super::{Numbers, Offer, Recipe, Task, Window};
use crate::cost::Cost;
use crate::matrix::Grid;

/// Its table then takes 16 KiB of the 128 KiB of stack that C callers are promised to need.
const MAX_PART_SIDE: usize = 12;
/// Fitted. One addition of words serves four or eight states.
const STEPS_PER_ADDITION: f64 = 0.2;
/// Fitted: clearing, copying and summing the table.
const STEPS_PER_STATE: f64 = 3.0;
/// Fitted: making big integers of the results.
const SETUP: f64 = 150.0;

pub fn offer(task: &Task<'_>) -> Offer {
    let grid = task.grid;
    (grid.rows() <= MAX_PART_SIDE).then(|| {
        let additions = (grid.cell_count() << grid.columns()) as f64 / 2.0;
        (
            Recipe::Subsets,
            Cost::of_steps(
                SETUP
                    + STEPS_PER_STATE * f64::from(1u32 << grid.columns())
                    + STEPS_PER_ADDITION * additions,
            ),
        )
    })
}

pub fn count(grid: &Grid, window: Window) -> Numbers {
    let rows: Vec<u16> = (0..grid.rows()).map(|row| grid.first_word(row) as u16).collect();
    let numbers = rook_numbers(&rows, grid.columns());
    numbers[window.low..=window.high].iter().map(|&number| number.into()).collect()
}
