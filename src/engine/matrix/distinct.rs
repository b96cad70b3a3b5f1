//! Groups a board's equal rows and equal columns, which need to be processed only once.

use super::Grid;

pub struct DistinctLines {
    /// The groups of equal rows, as [`Grid::groups_of_equal_rows`] returns them.
    pub rows: Vec<Vec<usize>>,
    pub columns: Vec<Vec<usize>>,
    /// The board with one row and one column from each group.
    pub grid: Grid,
}

impl DistinctLines {
    pub fn of(grid: &Grid) -> Self {
        Self::with_transpose(grid, &grid.transposed())
    }

    pub fn with_transpose(grid: &Grid, transposed: &Grid) -> Self {
        let rows = grid.groups_of_equal_rows();
        let columns = transposed.groups_of_equal_rows();
        let firsts = |kinds: &[Vec<usize>]| {
            kinds.iter().map(|equal_lines| equal_lines[0]).collect::<Vec<_>>()
        };
        Self { grid: grid.select(&firsts(&rows), &firsts(&columns)), rows, columns }
    }

    /// Iterates over the usable cells of `grid` in row-major order, as positions on the original
    /// board.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.rows.iter().enumerate().flat_map(|(kind, equal_lines)| {
            self.grid.cells(kind).map(|column| (equal_lines[0], self.columns[column][0]))
        })
    }
}
