//! r_0 to r_3 from the number of cells in each line, in one pass over the cells.
//!
//! With E cells, d cells in a line, and P = Σ C(d, 2) pairs that attack each other,
//! inclusion–exclusion over those pairs gives
//!
//! - r_2 = C(E, 2) − P
//! - r_3 = C(E, 3) − (E − 2)·P + 2·Σ C(d, 3) + Σ over cells (d_row − 1)(d_column − 1).

use super::{Job, Numbers, Task, unsigned};
use crate::grid::Grid;

pub fn offer(task: &Task<'_>) -> Option<Job> {
    if task.window.high > 3 {
        return None;
    }
    let steps = 4.0 * task.grid.cell_count() as f64;
    task.job("closed form", steps, |grid, window, _| Ok(count(grid, window.high)))
}

fn count(grid: &Grid, high: usize) -> Numbers {
    // E ≤ 2^20, so no term passes 2^60.
    let pairs = |d: i64| d * (d - 1) / 2;
    let triples = |d: i64| d * (d - 1) * (d - 2) / 6;

    let of_row: Vec<i64> = (0..grid.rows()).map(|row| grid.degree(row) as i64).collect();
    let mut of_column = vec![0i64; grid.columns()];
    (0..grid.rows()).flat_map(|row| grid.cells(row)).for_each(|column| of_column[column] += 1);
    let corners_in = |row: usize| -> i64 {
        grid.cells(row).map(|column| (of_row[row] - 1) * (of_column[column] - 1)).sum()
    };

    let lines = || of_row.iter().chain(&of_column).copied();
    let cells: i64 = of_row.iter().sum();
    let attacks: i64 = lines().map(pairs).sum();
    let in_line: i64 = lines().map(triples).sum();
    let corners: i64 = (0..grid.rows()).map(corners_in).sum();
    let three = triples(cells) - (cells - 2) * attacks + 2 * in_line + corners;
    let numbers = [1, cells, pairs(cells) - attacks, three];
    numbers[..=high].iter().map(|&number| unsigned(number.into())).collect()
}
