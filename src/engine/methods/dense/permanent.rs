//! A single r_k with k close to the shorter side, computed as a permanent whose zero terms are
//! skipped.
//!
//! Add m − k full columns and n − k full rows to the m×n board, with holes where they cross. The
//! result is a square of side N = m + n − k, whose permanent is r_k·(m − k)!·(n − k)!.
//!
//! Let s_i be the number of cells of row i in a set of columns S. For any constants c_i, called
//! offsets, the permanent is the sum of (−1)^(N−|S|)·Π (s_i − c_i) over all S. This file picks a
//! frequent value of s_i for each c_i, so that nearly every term has a zero factor. `sieve.rs` sums
//! the remaining terms. Cost: 2^N bits of sieving, and one product for each remaining term.

use num_bigint::BigUint;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::sieve::{self, BLOCK, SIEVE_COLUMNS};
use crate::cost::Cost;
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::methods::{Job, Numbers, Offer, Task};
use crate::num::Binomials;
use crate::stop::Stop;

/// Fitted: one table look-up for a row tests 1024 sets.
const STEPS_PER_SIEVED_ROW: f64 = 1.2 / 1024.0;
/// Fitted: the product for a remaining term, with up to 32 rows and with more.
const STEPS_PER_PRODUCT: [f64; 2] = [5.0, 16.0];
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
}

pub fn offer(task: &Task<'_>) -> Option<Offer> {
    let (grid, k) = (task.grid, task.window.high);
    let (m, n) = (grid.rows(), grid.columns());
    let side = (m + n - k).max(SIEVE_COLUMNS);
    if task.window.low != k || side > sieve::MAX_SQUARE_SIDE {
        return None;
    }
    let terms = (1u64 << side) as f64;
    let sieving = (terms * STEPS_PER_SIEVED_ROW + STEPS_PER_TABLE) * side as f64;
    if sieving >= task.to_beat {
        return None;
    }

    let rows = padded(grid, k);
    // The board and its transpose can differ greatly in how many terms are zero.
    let column = |j: usize| (0..side).map(|i| (rows[i] >> j & 1) << i).sum();
    let columns: Option<Vec<u64>> =
        (sieving > MIN_STEPS_TO_TRANSPOSE).then(|| (0..side).map(column).collect());
    let samples = (terms / 256.0).clamp(32.0, MAX_SAMPLES) as usize;
    let (left, square) = (columns.into_iter().chain([rows]))
        .map(|rows| Square { offsets: offsets(&rows, side), rows, padding: [m - k, n - k] })
        .map(|square| (square.share_left(samples), square))
        .min_by(|one, other| one.0.total_cmp(&other.0))?;
    let products = terms * left * STEPS_PER_PRODUCT[usize::from(side > BLOCK)];
    let cost = Cost::of_sum(sieving + products, terms);
    Some(Offer::new(cost, move |job| square.count(job)))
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

/// For each column, counts the placements of k rooks that have a rook in this row and that column,
/// as if the cell were usable.
///
/// The row's factor is linear in its cells. So if it is replaced by 1, the terms whose set contains
/// a column sum to that cell's count. `offer` must have accepted the board.
pub fn through_row(
    grid: &Grid,
    k: usize,
    row: usize,
    steps: f64,
    meter: &Meter<'_>,
) -> Result<Numbers, Stop> {
    let mut rows = padded(grid, k);
    rows.remove(row);
    let mut offsets = offsets(&rows, rows.len() + 1);
    rows.push(0);
    offsets.push(-1);
    let sums = sieve::sums(&rows, &offsets, true, steps, meter)?;
    Ok(sums.into_iter().map(|sum| unpadded(sum, [grid.rows() - k, grid.columns() - k])).collect())
}

impl Square {
    /// Estimates the fraction of terms with no zero factor, from a fixed sample of sets.
    fn share_left(&self, samples: usize) -> f64 {
        let mut random = SplitMix64::seed_from_u64(0);
        let is_left = |&set: &u64| {
            self.rows.iter().zip(&self.offsets).all(|(row, &c)| (row & set).count_ones() as i8 != c)
        };
        (0..samples).map(|_| random.next_u64()).filter(is_left).count() as f64 / samples as f64
    }

    fn count(&self, job: &Job<'_>) -> Result<Numbers, Stop> {
        let permanent = sieve::sums(&self.rows, &self.offsets, false, job.steps, job.meter)?;
        Ok(permanent.into_iter().map(|sum| unpadded(sum, self.padding)).collect())
    }
}

/// Chooses each offset c_i greedily, to zero as many of the remaining terms as possible. It assumes
/// that rows are independent among the sets of one size. The choice affects only the speed.
fn offsets(rows: &[u64], side: usize) -> Vec<i8> {
    let choose = Binomials::new(side, side);
    // For each size of set, the fraction of terms that remain.
    let mut left = vec![1.0f64; side + 1];
    let offset = |row: &u64| {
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
        best as i8
    };
    rows.iter().map(offset).collect()
}
