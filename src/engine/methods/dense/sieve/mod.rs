//! A single r_k with k close to the shorter side, computed as a permanent whose zero terms are
//! skipped.
//!
//! Add m − k full columns and n − k full rows to the m×n board, with holes where they cross. The
//! result is a square of side N = m + n − k, whose permanent is r_k·(m − k)!·(n − k)!.
//!
//! Let s_i be the number of cells of row i in a set of columns S. For any constants c_i, called
//! offsets, the permanent is the sum of (−1)^(N−|S|)·Π (s_i − c_i) over all S. This file picks a
//! frequent value of s_i for each c_i, so that nearly every term has a zero factor. `terms.rs` sums
//! the remaining terms. Cost: 2^N bits of sieving, and one product for each remaining term.

mod cells;
mod terms;

use num_bigint::BigUint;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::cost::Cost;
use crate::matrix::Grid;
use crate::num::Binomials;
use crate::stop::Stop;
use crate::task::{CellsOffer, CountOffer, Job, Numbers, Task};
use terms::{BLOCK, SIEVE_COLUMNS};

/// Fitted: one table look-up for a row tests 1024 sets.
const STEPS_PER_SIEVED_ROW: f64 = 1.2 / 1024.0;
/// Fitted: the product for a remaining term with up to 32 rows.
const STEPS_PER_PRODUCT: f64 = 5.0;
/// Fitted: the same with more rows.
const STEPS_PER_LONG_PRODUCT: f64 = 9.0;
/// Fitted: the same with more than 128 bits.
const STEPS_PER_WIDE_PRODUCT: f64 = 16.0;
/// Fitted: the sieving for cell counts, as a multiple of that for a count.
const SIEVING_FOR_CELLS: f64 = 2.0;
/// Fitted: crediting a term to the cell counts of one row.
const STEPS_PER_CREDIT: f64 = 2.0;
/// Fitted: the tables of sums that cell counts need for each row.
const STEPS_PER_TABLE_OF_SUMS: f64 = 4000.0;
/// Fitted: building the tables.
const STEPS_PER_TABLE: f64 = 400.0;
/// Enough random sets to notice if more than one term in a thousand remains. With fewer, the
/// products cost less than the sieving and hardly matter.
const MAX_SAMPLES: f64 = 4096.0;

/// The transpose is tried only for counts above this many steps, where trying it costs at most a
/// tenth.
const MIN_STEPS_TO_TRANSPOSE: f64 = 1e6;

struct Square {
    rows: Vec<u64>,
    offsets: Vec<i8>,
    /// How many full columns and full rows were added.
    padding: [usize; 2],
    is_transposed: bool,
    shares: Shares,
}

/// Estimated fractions of the terms, by their number of zero factors.
#[derive(Clone, Copy, Default)]
struct Shares {
    no_zero: f64,
    one_zero: f64,
}

pub fn offer(task: &Task<'_>) -> Option<CountOffer> {
    let (square, sieving) = Square::new(task)?;
    let products = square.terms() * square.shares.no_zero * square.steps_per_product();
    Some(CountOffer::new(Cost::of_sum(sieving + products, square.terms()), move |job| {
        square.count(job)
    }))
}

/// Offers all the cell counts. The task's board need not be tall.
pub fn offer_cells(task: &Task<'_>) -> Option<CellsOffer> {
    let (square, sieving) = Square::new(task)?;
    if !terms::fits_two_limbs(&square.rows) {
        return None;
    }
    let side = square.rows.len() as f64;
    let Shares { no_zero, one_zero } = square.shares;
    let per_term = (no_zero + one_zero) * square.steps_per_product()
        + (side * no_zero + one_zero) * STEPS_PER_CREDIT;
    let steps =
        SIEVING_FOR_CELLS * sieving + STEPS_PER_TABLE_OF_SUMS * side + square.terms() * per_term;
    Some(CellsOffer {
        cost: Cost::of_sum(steps, square.terms()),
        work: Box::new(move |scales, job| square.cells(&scales[0], job)),
    })
}

/// Returns the rows of the padded square. If it is narrower than the sieve, it is extended with a
/// diagonal, which does not change the permanent.
fn padded(grid: &Grid, k: usize) -> Vec<u64> {
    let (m, n) = (grid.rows(), grid.columns());
    let row = |i: usize| match i {
        _ if i < m => grid.first_word(i) | ((1 << (m - k)) - 1) << n,
        _ if i < m + n - k => (1 << n) - 1,
        _ => 1 << i,
    };
    (0..(m + n - k).max(SIEVE_COLUMNS)).map(row).collect()
}

fn unpadded(permanent: BigUint, padding: [usize; 2]) -> BigUint {
    let factors = padding.into_iter().flat_map(|added| 1..=added);
    factors.fold(permanent, |quotient, factor| quotient / factor)
}

impl Square {
    /// Returns the padded square, and the steps for sieving it.
    fn new(task: &Task<'_>) -> Option<(Self, f64)> {
        let grid = task.grid;
        let k = task.window.high;
        let (m, n) = (grid.rows(), grid.columns());
        let side = (m + n - k).max(SIEVE_COLUMNS);
        if task.window.low != k || side > terms::MAX_SQUARE_SIDE {
            return None;
        }
        let terms = (1u64 << side) as f64;
        let sieving = (terms * STEPS_PER_SIEVED_ROW + STEPS_PER_TABLE) * side as f64;
        if sieving >= task.to_beat {
            return None;
        }

        let samples = (terms / 256.0).clamp(32.0, MAX_SAMPLES) as usize;
        let with_rows = |rows: Vec<u64>, is_transposed: bool| {
            let offsets = offsets(&rows, side);
            let shares = sample_shares(&rows, &offsets, samples);
            Self { rows, offsets, padding: [m - k, n - k], is_transposed, shares }
        };
        let mut square = with_rows(padded(grid, k), false);
        // The board and its transpose can differ greatly in how many terms are zero.
        if sieving > MIN_STEPS_TO_TRANSPOSE {
            let column = |j: usize| (0..side).map(|i| (square.rows[i] >> j & 1) << i).sum();
            let transposed = with_rows((0..side).map(column).collect(), true);
            square = if transposed.shares.no_zero <= square.shares.no_zero {
                transposed
            } else {
                square
            };
        }
        Some((square, sieving))
    }

    fn terms(&self) -> f64 {
        (1u64 << self.rows.len()) as f64
    }

    fn steps_per_product(&self) -> f64 {
        if self.rows.len() <= BLOCK {
            STEPS_PER_PRODUCT
        } else if terms::fits_two_limbs(&self.rows) {
            STEPS_PER_LONG_PRODUCT
        } else {
            STEPS_PER_WIDE_PRODUCT
        }
    }

    fn count(&self, job: &Job<'_>) -> Result<Numbers, Stop> {
        Ok(vec![unpadded(
            terms::permanent(&self.rows, &self.offsets, job.steps, job.meter)?,
            self.padding,
        )])
    }

    fn cells(
        &self,
        scale: &BigUint,
        &Job { grid, steps, meter, .. }: &Job<'_>,
    ) -> Result<Numbers, Stop> {
        let counts = cells::counts(&self.rows, &self.offsets, steps, meter)?;
        let side = self.rows.len();
        let count = |(row, column): (usize, usize)| {
            let index = if self.is_transposed { column * side + row } else { row * side + column };
            unpadded(counts[index].into(), self.padding) * scale
        };
        Ok(grid.all_cells().map(count).collect())
    }
}

/// Estimates the fractions of terms with no zero factor and with one, from a fixed sample of sets.
fn sample_shares(rows: &[u64], offsets: &[i8], samples: usize) -> Shares {
    let mut random = SplitMix64::seed_from_u64(0);
    let mut shares = Shares::default();
    for set in (0..samples).map(|_| random.next_u64()) {
        let zeros =
            rows.iter().zip(offsets).filter(|&(row, &c)| (row & set).count_ones() as i8 == c);
        match zeros.take(2).count() {
            0 => shares.no_zero += 1.0 / samples as f64,
            1 => shares.one_zero += 1.0 / samples as f64,
            _ => {}
        }
    }
    shares
}

/// Chooses each offset c_i greedily, to zero as many of the remaining terms as possible. It assumes
/// that rows are independent among the sets of one size. The choice affects only the speed.
fn offsets(rows: &[u64], side: usize) -> Vec<i8> {
    let choose = Binomials::new(side, side);
    // For each size of set, the fraction of terms that remain.
    let mut left = vec![1.0f64; side + 1];
    let mut offsets = Vec::new();
    for row in rows {
        let degree = row.count_ones() as usize;
        // The sets with `sum` columns in the row, and `outside` others.
        let sets = |sum: usize, outside: usize| {
            (choose.get(degree, sum) * choose.get(side - degree, outside)) as f64
        };
        let cancelled = |sum: usize| -> f64 {
            (0..=side - degree).map(|outside| left[sum + outside] * sets(sum, outside)).sum()
        };
        let best = (0..=degree).max_by_key(|&sum| cancelled(sum).to_bits()).unwrap_or(0);
        for outside in 0..=side - degree {
            left[best + outside] *=
                1.0 - sets(best, outside) / choose.get(side, best + outside) as f64;
        }
        offsets.push(best as i8);
    }
    offsets
}
