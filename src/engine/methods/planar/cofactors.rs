//! For each entry of a matrix, the sum of the determinant's terms that use it, modulo a prime.
//!
//! That is the entry times its cofactor, and the cofactors are the determinant times Z, the
//! transposed inverse. Z is dense, but its entries within the band depend only on each other. They
//! follow from the steps of the elimination, taken backwards. The step for column c multiplies the
//! pivot row by s, which gives a row u with u_c = −1. Each other active row r has e_r in that column.
//!
//! ```text
//! Z[r][c]     = Σ u_j·Z[r][j]                  over the columns j > c
//! Z[pivot][j] = s·(Σ e_r·Z[r][j] − [j = c])    over the rows r, for j ≥ c
//! ```
//!
//! Cost: about three determinants.

use super::determinant::{self, BandRow, Row, Step, first_column};
use crate::arch::{LANES, Simd, with_simd};
use crate::meter::Meter;
use crate::num::prime::{Moduli, Prime};
use crate::stop::Stop;

/// Returns the sum for each entry, in the order of `rows`. Returns nothing if the prime divides the
/// determinant, because then there is no inverse.
pub fn modulo(
    prime: Prime,
    rows: &[Row],
    steps: f64,
    meter: &Meter<'_>,
) -> Result<Vec<i128>, Stop> {
    let Some(Inverse { determinant, rows: inverse }) = invert(prime, rows, 0, steps, meter)? else {
        return Ok(Vec::new());
    };
    let mut sums = Vec::new();
    for (row, of_inverse) in rows.iter().zip(&inverse) {
        for (column, entry) in row {
            let cofactor = prime.mul(determinant, of_inverse.get(*column) as i64);
            sums.push(i128::from(cofactor) * prime.centred(entry) as i128);
        }
    }
    Ok(sums)
}

/// A determinant, and the band of Z.
pub struct Inverse {
    pub determinant: i64,
    pub rows: Vec<BandRow>,
}

/// Finds Z from the `first` column on, for the rows that start there or later. Returns `None` if the
/// prime divides the determinant.
pub fn invert(
    prime: Prime,
    rows: &[Row],
    first: usize,
    steps: f64,
    meter: &Meter<'_>,
) -> Result<Option<Inverse>, Stop> {
    let mut record: Vec<Step> = Vec::with_capacity(rows.len());
    let determinant = determinant::modulo(prime, rows, Some(&mut record), steps / 2.0, meter)?;
    if determinant == 0 {
        return Ok(None);
    }

    let moduli = Moduli::new(&[prime]);
    let mut inverse = vec![BandRow::default(); rows.len()];
    for (column, step) in record.iter().enumerate().skip(first).rev() {
        let mut pivot = BandRow::zeros(step.pivot, first_column(&rows[step.pivot]), step.end)?;
        with_simd!(meter.isa(), |simd| undo(simd, &moduli, column, step, &mut pivot, &mut inverse));
        inverse[step.pivot] = pivot;
        meter.advance(steps / 2.0 / (rows.len() - first) as f64)?;
    }
    Ok(Some(Inverse { determinant, rows: inverse }))
}

/// Extends Z by one column and one row. The entries that are not yet known are 0, so the sums may
/// run over whole vectors.
#[inline(always)]
fn undo(
    simd: impl Simd,
    moduli: &Moduli,
    column: usize,
    step: &Step,
    pivot: &mut BandRow,
    inverse: &mut [BandRow],
) {
    pivot.set(column, -1.0);
    for &(index, entry) in &step.entries {
        let row = &mut inverse[index];
        let mut products = [0.0; LANES];
        for (&known, &of_pivot) in row.tail(column).iter().zip(&step.scaled_pivot) {
            products = moduli.mul_add(simd, known, of_pivot, products);
        }
        row.set(column, moduli.reduce(simd, [products.iter().sum(); LANES])[0]);
        if entry != 0.0 {
            for (sum, &known) in pivot.tail(column).iter_mut().zip(&*row.tail(column)) {
                *sum = moduli.mul_add(simd, known, [entry; LANES], *sum);
            }
        }
    }
    for sum in pivot.tail(column) {
        *sum = moduli.mul(simd, *sum, [step.scale; LANES]);
    }
}
