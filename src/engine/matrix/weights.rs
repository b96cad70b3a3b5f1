//! A matrix of integers, stored as the pattern of its non-zero cells and their values.

use num_bigint::{BigInt, BigUint, Sign};

use super::{Grid, bits};
use crate::memory::expect_allocation;
use crate::stop::Stop;

/// Fitted: copying a weight into a new matrix.
const STEPS_PER_COPY: f64 = 40.0;

/// Receives the steps that each row of a new matrix took, and may cancel.
type Spend<'a> = &'a dyn Fn(f64) -> Result<(), Stop>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Weights {
    pattern: Grid,
    /// The non-zero weights of each row, from left to right.
    rows: Vec<Vec<BigInt>>,
}

impl Weights {
    /// Creates a matrix of zeros.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { pattern: Grid::new(rows, columns), rows: vec![Vec::new(); rows] }
    }

    pub fn from_fn(
        rows: usize,
        columns: usize,
        weight: &mut dyn FnMut(usize, usize) -> BigInt,
    ) -> Result<Self, Stop> {
        let mut weights = Self::new(rows, columns);
        let mut buffer = Vec::with_capacity(columns);
        for row in 0..rows {
            // Going through a buffer lets each row be allocated once, at its final size.
            std::mem::swap(&mut weights.rows[row], &mut buffer);
            for column in 0..columns {
                weights.push(row, column, weight(row, column))?;
            }
            std::mem::swap(&mut weights.rows[row], &mut buffer);
            weights.rows[row].try_reserve_exact(buffer.len())?;
            weights.rows[row].append(&mut buffer);
        }
        Ok(weights)
    }

    /// The board whose usable cells are the non-zero weights.
    pub fn pattern(&self) -> &Grid {
        &self.pattern
    }

    pub fn get(&self, row: usize, column: usize) -> &BigInt {
        static ZERO: BigInt = BigInt::ZERO;
        if self.pattern.get(row, column) { &self.rows[row][self.index(row, column)] } else { &ZERO }
    }

    pub fn set(&mut self, row: usize, column: usize, weight: BigInt) -> Result<(), Stop> {
        if self.pattern.get(row, column) {
            let index = self.index(row, column);
            self.rows[row].remove(index);
            bits::remove(self.pattern.row_mut(row), column);
        }
        self.push(row, column, weight)?;
        if self.pattern.get(row, column) {
            let index = self.index(row, column);
            self.rows[row][index..].rotate_right(1);
        }
        Ok(())
    }

    /// A faster `set`, for a cell that is to the right of all the row's non-zero weights.
    fn push(&mut self, row: usize, column: usize, weight: BigInt) -> Result<(), Stop> {
        if weight.sign() != Sign::NoSign {
            // The next weight may be as large as this one.
            expect_allocation(size_of::<BigInt>() + weight.bits() as usize / 8)?;
            self.rows[row].try_reserve(1)?;
            self.rows[row].push(weight);
            self.pattern.insert(row, column);
        }
        Ok(())
    }

    fn index(&self, row: usize, column: usize) -> usize {
        bits::rank(self.pattern.row(row), column)
    }

    /// Iterates over the non-zero weights of a row, with their columns.
    pub fn row(&self, row: usize) -> impl Iterator<Item = (usize, &BigInt)> {
        self.pattern.cells(row).zip(&self.rows[row])
    }

    pub fn values(&self) -> impl Iterator<Item = &BigInt> {
        self.rows.iter().flatten()
    }

    pub fn is_all_ones(&self) -> bool {
        self.values().all(|weight| weight.bits() == 1 && weight.sign() == Sign::Plus)
    }

    /// Returns the sum of the absolute values in a row.
    pub fn norm(&self, row: usize) -> BigUint {
        self.rows[row].iter().map(BigInt::magnitude).sum()
    }

    pub fn transposed(&self, spend: Spend<'_>) -> Result<Self, Stop> {
        let mut transposed = Self::new(self.pattern.columns(), self.pattern.rows());
        for row in 0..self.pattern.rows() {
            for (column, weight) in self.row(row) {
                transposed.push(column, row, weight.clone())?;
            }
            spend(STEPS_PER_COPY * self.rows[row].len() as f64)?;
        }
        Ok(transposed)
    }

    /// Replaces each non-zero weight by a function of its row, its column and itself.
    pub fn mapped(
        &self,
        map: &dyn Fn(usize, usize, &BigInt) -> BigInt,
        spend: Spend<'_>,
    ) -> Result<Self, Stop> {
        let mut mapped = Self::new(self.pattern.rows(), self.pattern.columns());
        for row in 0..self.pattern.rows() {
            for (column, weight) in self.row(row) {
                mapped.push(row, column, map(row, column, weight))?;
            }
            spend(STEPS_PER_COPY * self.rows[row].len() as f64)?;
        }
        Ok(mapped)
    }

    /// Returns the constant minus each cell, including the zeros.
    pub fn subtracted_from(&self, constant: &BigInt, spend: Spend<'_>) -> Result<Self, Stop> {
        let columns = self.pattern.columns();
        let mut difference = Self::new(self.pattern.rows(), columns);
        for row in 0..self.pattern.rows() {
            let mut weights = self.row(row).peekable();
            for column in 0..columns {
                match weights.next_if(|&(other, _)| other == column) {
                    Some((_, weight)) if weight == constant => {}
                    Some((_, weight)) => difference.push(row, column, constant - weight)?,
                    None => difference.push(row, column, constant.clone())?,
                }
            }
            spend(STEPS_PER_COPY * columns as f64)?;
        }
        Ok(difference)
    }

    /// Returns the submatrix with these rows and ascending columns. Only the cells that are usable
    /// in `kept`, which has the shape of the result, keep their weights.
    pub fn select(
        &self,
        rows: &[usize],
        columns: &[usize],
        kept: &Grid,
        spend: Spend<'_>,
    ) -> Result<Self, Stop> {
        let mut selected = Self::new(rows.len(), columns.len());
        for (index, &row) in rows.iter().enumerate() {
            let mut weights = self.row(row);
            selected.rows[index].try_reserve_exact(kept.degree(index))?;
            for column in kept.cells(index) {
                let found = weights.find(|&(other, _)| other == columns[column]);
                selected.push(index, column, found.expect("a kept cell has a weight").1.clone())?;
            }
            spend(STEPS_PER_COPY * selected.rows[index].len() as f64)?;
        }
        Ok(selected)
    }
}
