//! Enumerates the choices of signs in Glynn's formula, and the signed row sums for each.
//!
//! 1. The terms of a batch have all 64 choices for the first six columns.
//! 2. The next columns follow a Gray code, so each batch changes one sign.
//! 3. A chunk's index gives the signs of the remaining columns. Threads share the chunks.
//! 4. Negating all signs leaves a term unchanged, so the last sign is always +.

use num_bigint::BigUint;

use super::batch::{Batch, TERMS, VECTORS};
use crate::arch::{Floats, LANES, Simd, array_of};
use crate::meter::REPORT_EVERY;
use crate::methods::dense::symmetric::symmetric_sums;
use crate::num::prime::Prime;
use crate::task::Window;

pub const BATCH_COLUMNS: usize = TERMS.ilog2() as usize;
/// A row sum must not exceed `MAX_MULTIPLIER`, and the terms are counted in a `u64`.
pub const MAX_COLUMNS: usize = 64;
/// A chunk has so few batches that as many residues can be added without reducing them.
const MAX_GRAY_COLUMNS: usize = 7;

/// A narrow board is padded with empty columns, which changes no count.
pub fn padded(columns: usize) -> usize {
    columns.max(BATCH_COLUMNS + 1)
}

/// Returns the number of terms in the sum.
pub fn terms(columns: usize) -> f64 {
    2f64.powi(padded(columns).min(1000) as i32 - 1)
}

pub struct Signs {
    /// For each row and term, the signed sum of the row's first six entries.
    inner: Vec<Batch>,
    /// The other columns.
    outer: Vec<Vec<f64>>,
    gray_columns: usize,
}

/// The row sums of one batch.
#[derive(Clone, Copy)]
pub struct RowSums<'a> {
    inner: &'a [Batch],
    outer: &'a [f64],
    /// The outer columns whose sign is minus, as a bit mask.
    pub minus: u64,
}

impl RowSums<'_> {
    #[inline(always)]
    pub fn vector(self, simd: impl Simd, row: usize, index: usize) -> Floats {
        simd.add_floats(self.inner[row].0[index], [self.outer[row]; LANES])
    }

    #[inline(always)]
    pub fn batch(self, simd: impl Simd, row: usize) -> Batch {
        let mut batch = Batch::ZERO;
        batch.update(
            #[inline(always)]
            |index, _| self.vector(simd, row, index),
        );
        batch
    }
}

impl Signs {
    /// `entry` takes a row and a column. The whole sum will take `steps` steps.
    pub fn new(
        rows: usize,
        columns: usize,
        entry: &dyn Fn(usize, usize) -> f64,
        steps: f64,
    ) -> Self {
        let entry =
            |row: usize, column: usize| if column < columns { entry(row, column) } else { 0.0 };
        let mut inner = vec![Batch::ZERO; rows];
        for (row, batch) in inner.iter_mut().enumerate() {
            let sums = batch.0.as_flattened_mut();
            for column in 0..BATCH_COLUMNS {
                let (plus, minus) = sums.split_at_mut(1 << column);
                let entry = entry(row, column);
                for (plus, minus) in plus.iter_mut().zip(minus) {
                    (*plus, *minus) = (*plus + entry, *plus - entry);
                }
            }
        }
        let column = |column: usize| (0..rows).map(|row| entry(row, column)).collect();
        let outer: Vec<Vec<f64>> = (BATCH_COLUMNS..padded(columns)).map(column).collect();
        let batches_per_report = REPORT_EVERY * terms(columns) / (steps * TERMS as f64);
        let affordable = (batches_per_report as usize).max(1).ilog2() as usize;
        Self { gray_columns: (outer.len() - 1).min(MAX_GRAY_COLUMNS).min(affordable), inner, outer }
    }

    pub fn rows(&self) -> usize {
        self.inner.len()
    }

    pub fn chunks(&self) -> u64 {
        1 << (self.outer.len() - 1 - self.gray_columns)
    }

    /// Adds a multiple of an outer column, with its sign, to the row sums.
    #[inline(always)]
    fn add_column(&self, sums: &mut [f64], column: usize, minus: u64, times: f64) {
        let times = if minus >> column & 1 == 1 { -times } else { times };
        sums.iter_mut().zip(&self.outer[column]).for_each(|(sum, entry)| *sum += times * entry);
    }

    /// Returns each row's sum over the outer columns, with these signs.
    #[inline(never)]
    fn outer_sums(&self, minus: u64) -> Vec<f64> {
        let mut sums = vec![0.0; self.inner.len()];
        for column in 0..self.outer.len() {
            self.add_column(&mut sums, column, minus, 1.0);
        }
        sums
    }

    /// Visits each batch of a chunk.
    #[inline(always)]
    pub fn for_each(&self, chunk: u64, mut visit: impl FnMut(RowSums<'_>)) {
        let mut minus = chunk << self.gray_columns;
        let mut outer = self.outer_sums(minus);
        for step in 0..1usize << self.gray_columns {
            if step != 0 {
                let column = step.trailing_zeros() as usize;
                minus ^= 1 << column;
                self.add_column(&mut outer, column, minus, 2.0);
            }
            visit(RowSums { inner: &self.inner, outer: &outer, minus });
        }
    }
}

/// The factors by which Glynn's formula multiplies the terms of r_k, modulo a prime. Each is e_k of
/// the term's signs, divided by the number of terms.
pub struct TermFactors {
    window: Window,
    /// For each number of minus signs outside a vector's lanes, one vector for each k in the
    /// window.
    vectors: Vec<Floats>,
}

impl TermFactors {
    /// The factors for r_k are also multiplied by `scales[k − low]`.
    pub fn new(columns: usize, window: Window, scales: &[BigUint], prime: Prime) -> Self {
        let n = padded(columns);
        let scale = |scale: &BigUint| prime.halve(prime.reduce_big(scale).into(), n - 1) as i64;
        let scales: Vec<i64> = scales.iter().map(scale).collect();
        let sums = symmetric_sums(n, window.high);
        let mut vectors = Vec::new();
        for w in 0..n - LANES.ilog2() as usize {
            for (k, &scale) in (window.low..).zip(&scales) {
                vectors.push(array_of(|lane| {
                    prime.mul(sums[w + lane.count_ones() as usize][k], scale) as f64
                }));
            }
        }
        Self { window, vectors }
    }

    #[inline(always)]
    pub fn get(&self, sums: RowSums<'_>, k: usize) -> Batch {
        let vector = |index: usize| {
            let w = (sums.minus.count_ones() + index.count_ones()) as usize;
            self.vectors[w * self.window.width() + k - self.window.low]
        };
        Batch(array_of::<Floats, VECTORS>(vector))
    }
}
