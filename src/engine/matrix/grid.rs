//! A board as a matrix of bits.

use super::bits;
use crate::sort::argsort;

/// The largest number of rows or columns.
pub const MAX_SIDE: usize = 4096;

/// A set bit is a usable cell. Each row takes whole words, and its spare bits are clear.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: usize,
    columns: usize,
    words: Vec<u64>,
}

impl Grid {
    /// Creates a board with no usable cell.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, words: vec![0; rows * columns.div_ceil(64)] }
    }

    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut usable: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut grid = Self::new(rows, columns);
        for row in 0..rows {
            let words = grid.row_mut(row);
            for column in 0..columns {
                words[column / 64] |= u64::from(usable(row, column)) << (column % 64);
            }
        }
        grid
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn shorter_side(&self) -> usize {
        self.rows.min(self.columns)
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        let width = self.columns.div_ceil(64);
        &self.words[row * width..][..width]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let width = self.columns.div_ceil(64);
        &mut self.words[row * width..][..width]
    }

    /// Returns the first 64 columns of a row as a bit mask.
    #[inline]
    pub fn first_word(&self, row: usize) -> u64 {
        self.row(row).first().copied().unwrap_or(0)
    }

    #[inline]
    pub fn get(&self, row: usize, column: usize) -> bool {
        bits::contains(self.row(row), column)
    }

    #[inline]
    pub fn insert(&mut self, row: usize, column: usize) {
        bits::insert(self.row_mut(row), column);
    }

    /// The usable columns of a row, in ascending order.
    pub fn cells(&self, row: usize) -> impl Iterator<Item = usize> {
        bits::members(self.row(row))
    }

    /// The row and column of each usable cell, in row-major order.
    pub fn all_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.rows).flat_map(|row| self.cells(row).map(move |column| (row, column)))
    }

    /// How many usable cells a row has.
    pub fn degree(&self, row: usize) -> usize {
        bits::size(self.row(row))
    }

    pub fn degrees(&self) -> Vec<usize> {
        (0..self.rows).map(|row| self.degree(row)).collect()
    }

    pub fn cell_count(&self) -> usize {
        bits::size(&self.words)
    }

    pub fn complement(&self) -> Self {
        let mut complement = self.clone();
        let mut full_row = bits::empty(self.columns);
        bits::fill_below(&mut full_row, self.columns);
        for (word, full) in complement.words.iter_mut().zip(full_row.iter().cycle()) {
            *word ^= full;
        }
        complement
    }

    pub fn transposed(&self) -> Self {
        let mut transposed = Self::new(self.columns, self.rows);
        for (first_row, word) in (0..self.rows).step_by(64).zip(0..) {
            let rows = first_row..self.rows.min(first_row + 64);
            for (first_column, old_word) in (0..self.columns).step_by(64).zip(0..) {
                let mut block = [0u64; 64];
                block
                    .iter_mut()
                    .zip(rows.clone())
                    .for_each(|(line, row)| *line = self.row(row)[old_word]);
                for (column, line) in (first_column..self.columns).zip(bits::transposed(block)) {
                    transposed.row_mut(column)[word] = line;
                }
            }
        }
        transposed
    }

    /// Returns the board or its transpose, whichever has at least as many rows as columns.
    pub fn into_tall(self) -> Self {
        if self.rows < self.columns { self.transposed() } else { self }
    }

    /// Returns the sub-board with these rows and columns. The columns must be in ascending order.
    pub fn select(&self, rows: &[usize], columns: &[usize]) -> Self {
        let mut selected = Self::new(rows.len(), columns.len());
        // Consecutive columns within one word are copied together. A run is (source, target,
        // length).
        let mut runs: Vec<(usize, usize, usize)> = Vec::new();
        for (to, &from) in columns.iter().enumerate() {
            match runs.last_mut() {
                Some((start, _, length))
                    if *start + *length == from && from % 64 != 0 && to % 64 != 0 =>
                {
                    *length += 1
                }
                _ => runs.push((from, to, 1)),
            }
        }
        for (index, &row) in rows.iter().enumerate() {
            let (old, new) = (self.row(row), selected.row_mut(index));
            for &(from, to, length) in &runs {
                new[to / 64] |=
                    (old[from / 64] >> (from % 64) & u64::MAX >> (64 - length)) << (to % 64);
            }
        }
        selected
    }

    /// Groups the indices of equal rows. Each group is ascending, and the groups are ordered by
    /// their first row.
    pub fn groups_of_equal_rows(&self) -> Vec<Vec<usize>> {
        let rows = argsort(&(0..self.rows).map(|row| self.row(row)).collect::<Vec<&[u64]>>());
        let mut by_first: Vec<Vec<usize>> = vec![Vec::new(); self.rows];
        for group in rows.chunk_by(|&one, &next| self.row(one) == self.row(next)) {
            by_first[group[0]] = group.to_vec();
        }
        by_first.retain(|group| !group.is_empty());
        by_first
    }

    /// Whether each row is a subset of the next, when the rows are taken in this order.
    pub fn is_nested(&self, order: &[usize]) -> bool {
        order
            .windows(2)
            .all(|pair| bits::difference(self.row(pair[0]), self.row(pair[1])).next().is_none())
    }

    /// Returns the row indices, from the fewest usable cells to the most.
    pub fn rows_by_degree(&self) -> Vec<usize> {
        argsort(&self.degrees())
    }
}

/// The shape, as "2x3".
impl std::fmt::Display for Grid {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}x{}", self.rows, self.columns)
    }
}

/// Iterates endlessly over cells. Its irrational steps spread any number of them evenly
/// over a board of any size.
pub fn spread_cells(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    const ROW_STEP: f64 = 0.754_877_666_246_692_7;
    const COLUMN_STEP: f64 = 0.569_840_290_998_053_2;
    let at = |index: u32, step: f64, lines: usize| {
        ((f64::from(index) * step).fract() * lines as f64) as usize
    };
    (0..).map(move |index| (at(index, ROW_STEP, rows), at(index, COLUMN_STEP, columns)))
}
