//! The const DP over all column subsets, for parts up to 12×12. Cost: 2ⁿ⁻¹ additions for each cell.

use chess_count_core::internal::rook_numbers_up_to_12;

use crate::cost::Cost;
use crate::stop::Stop;
use crate::task::{CountOffer, Job, Numbers, Task};

/// At this size the table takes 16 KiB. The C header promises that 128 KiB of stack is enough.
const MAX_PART_SIDE: usize = 12;
/// Fitted. One addition of words serves four or eight states.
const STEPS_PER_ADDITION: f64 = 0.2;
/// Fitted: clearing, copying and summing the table.
const STEPS_PER_STATE: f64 = 3.0;
/// Fitted: converting the results to big integers.
const SETUP: f64 = 150.0;

pub fn offer(task: &Task<'_>) -> Option<CountOffer> {
    let grid = task.grid;
    if grid.rows() > MAX_PART_SIDE {
        return None;
    }
    let states = f64::from(1u32 << grid.columns());
    let additions = grid.cell_count() as f64 * states / 2.0;
    let steps = SETUP + STEPS_PER_STATE * states + STEPS_PER_ADDITION * additions;
    Some(CountOffer::new(Cost::of_steps(steps), count))
}

fn count(&Job { grid, window, steps, meter }: &Job<'_>) -> Result<Numbers, Stop> {
    meter.advance(steps)?;
    let rows: Vec<u16> = (0..grid.rows()).map(|row| grid.first_word(row) as u16).collect();
    let numbers = rook_numbers_up_to_12(&rows, grid.columns());
    Ok(numbers[window.low..=window.high].iter().map(|&number| number.into()).collect())
}
