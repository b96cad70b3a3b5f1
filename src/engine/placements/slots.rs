//! Maps each cell to an index, or slot, so that cells in equal rows and equal columns share one
//! stored count.

use crate::matrix::DistinctLines;

/// Holes have slot 0. The others follow in the order of [`DistinctLines::cells`].
#[derive(Clone, Debug)]
pub struct Slots {
    kind_of_row: Vec<usize>,
    kind_of_column: Vec<usize>,
    /// For each distinct row: its first slot, and the distinct columns in which it has cells,
    /// ascending.
    rows: Vec<(usize, Vec<usize>)>,
    pub length: usize,
}

impl Slots {
    pub fn new(kinds: &DistinctLines) -> Self {
        let (mut rows, mut length) = (Vec::new(), 1);
        for row in 0..kinds.grid.rows() {
            rows.push((length, kinds.grid.cells(row).collect()));
            length += kinds.grid.degree(row);
        }
        let (kind_of_row, kind_of_column) = (numbered(&kinds.rows), numbered(&kinds.columns));
        Self { kind_of_row, kind_of_column, rows, length }
    }

    pub fn of(&self, row: usize, column: usize) -> usize {
        let (first, columns) = &self.rows[self.kind_of_row[row]];
        columns.binary_search(&self.kind_of_column[column]).map_or(0, |index| first + index)
    }
}

/// Returns for each row or column the index of its group.
fn numbered(kinds: &[Vec<usize>]) -> Vec<usize> {
    let mut numbers = vec![0; kinds.iter().map(Vec::len).sum()];
    for (kind, equal_lines) in kinds.iter().enumerate() {
        equal_lines.iter().for_each(|&line| numbers[line] = kind);
    }
    numbers
}
