//! A dense matrix of weights modulo one prime.

use crate::matrix::Weights;
use crate::memory::filled;
use crate::num::prime::Prime;
use crate::stop::Stop;

pub struct Residues {
    pub rows: usize,
    pub columns: usize,
    /// Centred residues, column by column.
    entries: Vec<f64>,
}

impl Residues {
    pub fn new(weights: &Weights, prime: Prime) -> Result<Self, Stop> {
        let (rows, columns) = (weights.pattern().rows(), weights.pattern().columns());
        let mut entries = filled(0.0, rows * columns)?;
        for row in 0..rows {
            for (column, weight) in weights.row(row) {
                entries[column * rows + row] = prime.centred(weight);
            }
        }
        Ok(Self { rows, columns, entries })
    }

    pub fn column(&self, column: usize) -> &[f64] {
        &self.entries[column * self.rows..][..self.rows]
    }
}
