//! Maps each cell to an index, or slot, so that cells in equal rows and equal columns share one
//! stored count.

use crate::matrix::{DistinctLines, Grid, bits};

/// Holes have slot 0. The others follow in the order of [`DistinctLines::cells`].
#[derive(Clone, Debug)]
pub struct Slots {
    group_of_row: Vec<usize>,
    group_of_column: Vec<usize>,
    /// The board with one row and one column from each group.
    distinct: Grid,
    /// For each word of its rows, the slot of the word's first cell.
    firsts: Vec<u32>,
    pub length: usize,
}

impl Slots {
    pub fn new(lines: &DistinctLines) -> Self {
        let mut firsts = Vec::new();
        let mut length = 1;
        for word in (0..lines.grid.rows()).flat_map(|row| lines.grid.row(row)) {
            firsts.push(length as u32);
            length += word.count_ones() as usize;
        }
        let group_of_row = numbered(&lines.rows);
        let group_of_column = numbered(&lines.columns);
        Self { group_of_row, group_of_column, distinct: lines.grid.clone(), firsts, length }
    }

    pub fn of(&self, row: usize, column: usize) -> usize {
        let (row, column) = (self.group_of_row[row], self.group_of_column[column]);
        if !self.distinct.get(row, column) {
            return 0;
        }
        let words = self.distinct.row(row);
        let word = column / 64;
        self.firsts[row * words.len() + word] as usize + bits::rank(&words[word..], column % 64)
    }
}

/// Returns for each row or column the index of its group.
fn numbered(groups: &[Vec<usize>]) -> Vec<usize> {
    let mut numbers = vec![0; groups.iter().map(Vec::len).sum()];
    for (group, equal_lines) in groups.iter().enumerate() {
        equal_lines.iter().for_each(|&line| numbers[line] = group);
    }
    numbers
}
