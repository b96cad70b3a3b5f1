//! Equal rows are one kind of row, and equal columns one kind of column.

use super::Grid;

pub struct DistinctLines {
    /// The lines of each kind, as [`Grid::groups_of_equal_rows`] gives them.
    pub rows: Vec<Vec<usize>>,
    pub columns: Vec<Vec<usize>>,
    /// The board with one line of each kind.
    pub grid: Grid,
}

impl DistinctLines {
    pub fn of(grid: &Grid) -> Self {
        Self::with_transpose(grid, &grid.transposed())
    }

    pub fn with_transpose(grid: &Grid, transposed: &Grid) -> Self {
        let (rows, columns) = (grid.groups_of_equal_rows(), transposed.groups_of_equal_rows());
        let firsts = |kinds: &[Vec<usize>]| {
            kinds.iter().map(|equal_lines| equal_lines[0]).collect::<Vec<_>>()
        };
        Self { grid: grid.select(&firsts(&rows), &firsts(&columns)), rows, columns }
    }

    /// The row and the column of one usable cell of each kind, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.rows.iter().enumerate().flat_map(|(kind, equal_lines)| {
            self.grid.cells(kind).map(|column| (equal_lines[0], self.columns[column][0]))
        })
    }
}
