//! Cuts a board into connected parts, which share no row or column. Empty lines are dropped.

use crate::grid::{Grid, difference, members, unite};

/// Each part, upright, with the rows of `grid` that it takes.
pub fn parts(grid: &Grid) -> Vec<(Vec<usize>, Grid)> {
    let transposed = grid.transposed();
    let mut seen = vec![0u64; grid.rows().div_ceil(64)];
    let mut position = vec![0usize; grid.columns()];
    let mut parts = Vec::new();
    for first in 0..grid.columns() {
        let mut rows: Vec<usize> = difference(transposed.row(first), &seen).collect();
        if rows.is_empty() {
            continue;
        }
        unite(&mut seen, transposed.row(first));
        let mut columns = vec![0u64; grid.columns().div_ceil(64)];
        let mut next = 0;
        while let Some(&row) = rows.get(next) {
            for column in difference(grid.row(row), &columns) {
                rows.extend(difference(transposed.row(column), &seen));
                unite(&mut seen, transposed.row(column));
            }
            unite(&mut columns, grid.row(row));
            next += 1;
        }

        members(&columns).enumerate().for_each(|(index, column)| position[column] = index);
        let mut part = Grid::new(rows.len(), members(&columns).count());
        for (index, &row) in rows.iter().enumerate() {
            grid.cells(row).for_each(|column| part.insert(index, position[column]));
        }
        parts.push((rows, upright(part)));
    }
    parts
}

/// The board or its transpose, whichever has at least as many rows as columns.
pub fn upright(grid: Grid) -> Grid {
    if grid.rows() < grid.columns() { grid.transposed() } else { grid }
}
