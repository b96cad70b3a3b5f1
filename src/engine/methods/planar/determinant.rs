//! The determinant of a sparse matrix modulo a prime, by Gaussian elimination on a band.
//!
//! A row is *active* from its first non-zero column until it becomes a pivot. The pivot is the
//! active row that ends first, among those that can be one. So no row ever grows beyond its own
//! last column.

use num_bigint::BigInt;

use crate::arch::{Floats, Isa, LANES, with_simd};
use crate::memory::filled;
use crate::meter::Meter;
use crate::num::prime::{Moduli, Prime};
use crate::sort::argsort;
use crate::stop::Stop;

/// The columns and the values of a row's entries. There is at least one, and the others are 0.
pub type Row = Vec<(usize, BigInt)>;

/// A row's residues, in whole vectors that cover a range of columns.
#[derive(Clone, Default)]
pub struct BandRow {
    pub index: usize,
    first_vector: usize,
    vectors: Vec<Floats>,
}

impl BandRow {
    /// Creates a row of zeros, from the vector that has the `first` column up to vector `end`.
    pub fn zeros(index: usize, first: usize, end: usize) -> Result<Self, Stop> {
        let first_vector = first / LANES;
        Ok(Self { index, first_vector, vectors: filled([0.0; LANES], end - first_vector)? })
    }

    fn of_residues(index: usize, row: &Row, first: usize, prime: Prime) -> Result<Self, Stop> {
        let last = row.iter().fold(first, |last, entry| last.max(entry.0));
        let mut residues = Self::zeros(index, first, last / LANES + 1)?;
        for (column, value) in row {
            residues.set(*column, prime.centred(value));
        }
        Ok(residues)
    }

    fn end(&self) -> usize {
        self.first_vector + self.vectors.len()
    }

    #[inline(always)]
    pub fn get(&self, column: usize) -> f64 {
        self.vectors.as_flattened().get(column - LANES * self.first_vector).copied().unwrap_or(0.0)
    }

    #[inline(always)]
    pub fn set(&mut self, column: usize, residue: f64) {
        self.vectors.as_flattened_mut()[column - LANES * self.first_vector] = residue;
    }

    /// Returns its vectors from the one that has this column.
    #[inline(always)]
    pub fn tail(&mut self, column: usize) -> &mut [Floats] {
        &mut self.vectors[column / LANES - self.first_vector..]
    }
}

/// What the elimination did in one column.
pub struct Step {
    /// The index of the pivot row.
    pub pivot: usize,
    /// That row's vectors from this column on, multiplied by `scale`.
    pub scaled_pivot: Vec<Floats>,
    /// Minus the inverse of its entry in this column.
    pub scale: f64,
    /// The index of each other active row, and its entry in this column.
    pub entries: Vec<(usize, f64)>,
    /// The furthest that any row has reached so far, in vectors.
    pub end: usize,
}

pub fn first_column(row: &Row) -> usize {
    row.iter().map(|entry| entry.0).min().unwrap_or(0)
}

/// Returns the determinant, and adds each step to `record` if there is one.
pub fn modulo(
    prime: Prime,
    rows: &[Row],
    mut record: Option<&mut Vec<Step>>,
    steps: f64,
    meter: &Meter<'_>,
) -> Result<i64, Stop> {
    let firsts: Vec<usize> = rows.iter().map(first_column).collect();
    let mut waiting = argsort(&firsts).into_iter().peekable();
    let moduli = Moduli::new(&[prime]);
    // The active rows are sorted by where they end.
    let mut active: Vec<BandRow> = Vec::new();
    let mut pivots: Vec<usize> = Vec::new();
    let mut product = 1;
    let mut end = 0;
    for column in 0..rows.len() {
        while let Some(index) = waiting.next_if(|&index| firsts[index] == column) {
            let row = BandRow::of_residues(index, &rows[index], column, prime)?;
            end = row.end().max(end);
            active.insert(active.partition_point(|other| other.end() <= row.end()), row);
        }
        let residue = |row: &BandRow| prime.reduce((row.get(column) as i64).into());
        let Some(position) = active.iter().position(|row| residue(row) != 0) else { return Ok(0) };
        let mut pivot = active.remove(position);
        product = prime.mul(product, residue(&pivot));
        pivots.push(pivot.index);
        let scale = -prime.inverse(residue(&pivot)) as f64;
        let pivot_tail = pivot.tail(column);
        let entries: Vec<(usize, f64)> = match record {
            Some(_) => active.iter().map(|row| (row.index, row.get(column))).collect(),
            None => Vec::new(),
        };
        let step = Elimination { moduli: &moduli, column, first: column, scale };
        step.run(meter.isa(), pivot_tail, &mut active[position..]);
        if let Some(record) = &mut record {
            let scaled_pivot = pivot_tail.to_vec();
            record.push(Step { pivot: pivot.index, scaled_pivot, scale, entries, end });
        }
        meter.advance(steps / rows.len() as f64)?;
    }
    Ok(if is_odd(pivots) { -product } else { product })
}

/// Clears one column with a pivot row.
pub struct Elimination<'a> {
    pub moduli: &'a Moduli,
    pub column: usize,
    /// The first column that is updated.
    pub first: usize,
    /// Minus the inverse of the pivot's entry in `column`.
    pub scale: f64,
}

impl Elimination<'_> {
    /// Scales the pivot row, which is given from its vector with the `first` column, and adds a
    /// multiple of it to each of the other rows.
    pub fn run(&self, isa: Isa, pivot: &mut [Floats], rows: &mut [BandRow]) {
        let &Self { moduli, column, first, scale } = self;
        with_simd!(isa, |simd| {
            for vector in pivot.iter_mut() {
                *vector = moduli.mul(simd, *vector, [scale; LANES]);
            }
            for row in rows {
                let entry = row.get(column);
                if entry != 0.0 {
                    for (vector, &of_pivot) in row.tail(first).iter_mut().zip(&*pivot) {
                        *vector = moduli.mul_add(simd, of_pivot, [entry; LANES], *vector);
                    }
                }
            }
        });
    }
}

/// Whether it takes an odd number of swaps to sort a permutation.
pub fn is_odd(mut permutation: Vec<usize>) -> bool {
    let mut is_odd = false;
    for index in 0..permutation.len() {
        while permutation[index] != index {
            let target = permutation[index];
            permutation.swap(index, target);
            is_odd = !is_odd;
        }
    }
    is_odd
}
