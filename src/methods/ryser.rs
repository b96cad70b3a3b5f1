//! A few rooks on a large, dense board, by Ryser's formula.
//!
//! Let a_i count the cells of row i in the columns S. Then e_k(a), the k-th elementary symmetric
//! polynomial, counts k rooks in different rows and within S. Inclusion–exclusion keeps those in
//! different columns: r_k = Σ (−1)^(k−|S|)·C(n − |S|, k − |S|)·e_k(a), over |S| ≤ k.
//! Cost: about C(n, k) terms of rows·k multiplications, in constant memory.

use num_bigint::{BigInt, BigUint};

use super::products::{self, MAX_FACTOR, Products, Totals};
use super::{Job, Numbers, Task, Window, binomials, unsigned};
use crate::arch::{Isa, LANES};
use crate::error::BoardError;
use crate::grid::Grid;
use crate::meter::Meter;

/// The subsets in a chunk.
const CHUNK: u64 = (LANES * products::MAX_TERMS / 8) as u64;

pub fn offer(task: &Task<'_>) -> Option<Job> {
    let (grid, window) = (task.grid, task.window);
    let (m, n) = (grid.rows(), grid.columns());
    if window.high > MAX_FACTOR {
        return None;
    }
    let (mut subsets, mut of_size) = (1.0f64, 1.0f64);
    for size in 1..=window.high {
        of_size *= (n + 1 - size) as f64 / size as f64;
        subsets += of_size;
    }
    let factor = (window.high * grid.cell_count()) as f64 / (m * n).max(1) as f64;
    let steps = subsets * (products::cost(m, window, factor) + (m + 8 * window.high) as f64);
    let run = move |grid: &Grid, window, meter: &Meter<'_>| count(grid, window, steps, meter);
    task.job("Ryser's formula", steps + 1000.0 * window.high as f64 + (m * n) as f64, run)
}

fn count(
    grid: &Grid,
    window: Window,
    steps: f64,
    meter: &Meter<'_>,
) -> Result<Numbers, BoardError> {
    let n = grid.columns();
    let column = |c: usize| (0..grid.rows()).map(|row| i8::from(grid.get(row, c))).collect();
    let columns = (0..n).map(column).collect();
    let walk = Walk { rows: grid.rows(), columns, choose: binomials(n, window.high), window };
    let subsets = walk.choose[n].iter().fold(0u64, |sum, &of_size| sum.saturating_add(of_size));
    if subsets == u64::MAX {
        return Err(meter.refusal());
    }

    let isa = meter.isa();
    let mut sums = vec![BigInt::ZERO; window.high + 1];
    // The empty set adds only to r_0.
    sums[0] += 1;
    for size in 1..=window.high {
        let of_size = walk.choose[n][size];
        let work = |chunk: u64| {
            isa.run(
                #[inline(always)]
                |isa| walk.chunk(size, chunk * CHUNK, isa),
            )
        };
        let share = steps * of_size as f64 / subsets as f64;
        let totals = meter.sum(of_size.div_ceil(CHUNK), share, work, Totals::merge)?;
        for (k, sum) in sums.iter_mut().enumerate().skip(window.low.max(size)) {
            let term = totals.get(0, k) * walk.choose[n - size][k - size];
            *sum += if (k - size) % 2 == 0 { term } else { -term };
        }
    }
    let mut numbers: Numbers = vec![BigUint::ZERO; window.low];
    numbers.extend(sums.drain(window.low..).map(unsigned));
    Ok(numbers)
}

struct Walk {
    rows: usize,
    /// Each column, as 0s and 1s.
    columns: Vec<Vec<i8>>,
    choose: Vec<Vec<u64>>,
    window: Window,
}

impl Walk {
    /// The sums of e_k(a) over a chunk of subsets, from the `first` in colexicographic order.
    #[inline(always)]
    fn chunk(&self, size: usize, first: u64, isa: Isa) -> Totals {
        let length = (self.choose[self.columns.len()][size] - first).min(CHUNK) as usize;
        let mut subset = self.subset_at(size, first);
        let mut products = Products::new(self.window, 1);
        let mut factors = products::zero_factors(self.rows);
        let mut sums = vec![0i8; self.rows];
        for index in 0..length.next_multiple_of(LANES) {
            // Spare lanes hold zeros, which add nothing for k ≥ 1.
            sums.fill(0);
            if index < length {
                for &column in &subset {
                    sums.iter_mut().zip(&self.columns[column]).for_each(|(a, cell)| *a += cell);
                }
                advance(&mut subset);
            }
            factors.iter_mut().zip(&sums).for_each(|(row, &sum)| row[index % LANES] = sum);
            if index % LANES == LANES - 1 {
                products.add(0, &factors, isa);
            }
        }
        products.totals(1, |_| 0)
    }

    /// The rising columns c_1, c_2, … with Σ C(c_i, i) = `rank`.
    fn subset_at(&self, size: usize, mut rank: u64) -> Vec<usize> {
        let mut subset = vec![0; size];
        for i in (1..=size).rev() {
            subset[i - 1] = self.choose.partition_point(|of_column| of_column[i] <= rank) - 1;
            rank -= self.choose[subset[i - 1]][i];
        }
        subset
    }
}

/// Moves to the next subset in colexicographic order.
#[inline(always)]
fn advance(subset: &mut [usize]) {
    let mut i = 0;
    while i + 1 < subset.len() && subset[i] + 1 == subset[i + 1] {
        subset[i] = i;
        i += 1;
    }
    subset[i] += 1;
}
