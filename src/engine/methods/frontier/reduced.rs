//! The board in the form that the search for a row order needs.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::matrix::walk::Walk;
use crate::matrix::{DistinctLines, Grid, bits};

/// Logarithms are in base 2, in units of 1/256.
pub const BIT: u32 = 256;

/// A board without its repeated rows and columns.
pub struct ReducedBoard {
    pub grid: Grid,
    pub transposed: Grid,
    /// The original number of rows. For each distinct row, the original rows that equal it and a
    /// random hash key.
    pub rows: usize,
    pub equal_lines: Vec<Vec<usize>>,
    pub keys: Vec<u64>,
    /// The rows, from the fewest usable cells to the most.
    pub by_length: Vec<usize>,
    /// The class that each column starts in.
    pub columns: Vec<HashedClass>,
    /// log n!, for n up to the board's rows and columns together.
    factorials: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct HashedClass {
    /// The XOR of the keys of the later rows with cells in this class, and the number of those
    /// rows.
    pub future: u64,
    pub waiting: u16,
    pub size: u16,
    /// One of its columns.
    pub column: u16,
}

impl ReducedBoard {
    /// Reduces a board and its transpose.
    pub fn both(grid: &Grid, transposed: &Grid) -> [Self; 2] {
        let DistinctLines { rows, columns, grid } =
            &DistinctLines::with_transpose(grid, transposed);
        let flipped = &grid.transposed();
        [Self::new(grid, flipped, rows, columns), Self::new(flipped, grid, columns, rows)]
    }

    fn new(grid: &Grid, transposed: &Grid, rows: &[Vec<usize>], columns: &[Vec<usize>]) -> Self {
        let mut random = SplitMix64::seed_from_u64(0);
        let keys: Vec<u64> = rows.iter().map(|_| random.next_u64()).collect();
        let class = |(column, equal_lines): (usize, &Vec<usize>)| HashedClass {
            future: transposed.cells(column).fold(0, |future, row| future ^ keys[row]),
            waiting: transposed.degree(column) as u16,
            size: equal_lines.len() as u16,
            column: column as u16,
        };
        let lines: usize = rows.iter().chain(columns).map(Vec::len).sum();
        let sums = (1..=2 * lines as u32).scan(0, |sum, n| {
            *sum += (f64::from(n).log2() * f64::from(BIT)).round() as u32;
            Some(*sum)
        });
        Self {
            rows: rows.iter().map(Vec::len).sum(),
            columns: columns.iter().enumerate().map(class).collect(),
            by_length: grid.rows_by_degree(),
            factorials: [0].into_iter().chain(sums).collect(),
            equal_lines: rows.to_vec(),
            keys,
            grid: grid.clone(),
            transposed: transposed.clone(),
        }
    }

    /// The row that a breadth-first walk from row 0 reaches last. On a band it is at one end.
    pub fn far_row(&self) -> usize {
        let mut walk = Walk::new(&self.grid);
        let mut taken = bits::empty(self.grid.rows());
        let rows = walk.connected(&self.grid, &self.transposed, 0, &mut taken);
        rows[rows.len() - 1]
    }

    /// Returns log (size + 1), the logarithm of the number of states of one class.
    pub fn states_of(&self, size: usize) -> u32 {
        self.factorials[size + 1] - self.factorials[size]
    }

    /// Returns the logarithm of the number of ways to distribute at most `total` rooks among
    /// `classes` classes.
    pub fn sharings(&self, total: usize, classes: usize) -> u32 {
        (self.factorials[total + classes] - self.factorials[total])
            .saturating_sub(self.factorials[classes])
    }
}
