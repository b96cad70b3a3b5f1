//! Every r_k of a dense board in one pass, by Glynn's formula. Cost: 2^(n−1) terms.
//!
//! Give each of the n columns a sign. Let a_i be the signed sum of row i, and let e_k be the k-th
//! elementary symmetric polynomial. In the average of e_k(signs)·e_k(a) over all choices of signs,
//! only the terms with k different columns survive, so that average is r_k:
//!
//! ```text
//! for each choice of signs, with w of them minus:
//!     sums[w] += Π (1 + a_i·x) over the rows
//! r_k = Σ e_k(w minus signs) · [x^k] sums[w] / 2^n
//! ```
//!
//! 1. Negating all signs leaves a term unchanged, so the last sign is fixed at +.
//! 2. Each of the eight vector lanes has a different choice of signs for three columns.
//! 3. The signs of the *inner* columns are enumerated by nested loops. A row's factor is multiplied
//!    in just outside the innermost loop that changes it. The terms inside that loop have been
//!    summed by then, so this takes one multiplication for each value of w instead of one for each
//!    term.
//! 4. The inner columns are those with the fewest cells, so the most frequent products have few
//!    factors.
//! 5. The work is divided into chunks, which threads share. A chunk's index gives the signs of the
//!    remaining, *outer* columns.

use num_bigint::BigInt;

use super::polynomials::{Store, total};
use super::stages::{MAX_FACTOR, Stages};
use crate::arch::{Floats, LANES, Simd, array_of, with_simd};
use crate::cost::Cost;
use crate::matrix::{Grid, bits};
use crate::meter::REPORT_EVERY;
use crate::methods::dense::symmetric::symmetric_sums;
use crate::methods::dense::threads;
use crate::num::unsigned;
use crate::stop::Stop;
use crate::task::{CountOffer, Job, Numbers, Task, Window};

const LANE_COLUMNS: usize = LANES.ilog2() as usize;
const MAX_INNER: usize = 12;
/// Fitted: one term of the last sum, on big integers.
const STEPS_PER_WEIGHT: f64 = 150.0;

/// A board rearranged for the loops. The columns are in the order inner, lane, outer. The rows are
/// sorted by their first inner column.
struct Levels {
    /// The number of columns. A narrow board is padded with empty ones, which changes no count, so
    /// that there are enough for the lanes, one inner column and the fixed sign.
    n: usize,
    inner: usize,
    rows: Vec<u64>,
    /// One stage for each inner column. The last also has the rows with no cell in any inner
    /// column.
    stages: Stages,
}

pub fn offer(task: &Task<'_>) -> Option<CountOffer> {
    let grid = task.grid;
    let window = task.window;
    let n = grid.columns().max(LANE_COLUMNS + 2);
    let terms = 2f64.powi(n.min(1000) as i32 - 1);
    let weights = STEPS_PER_WEIGHT * (n * window.width()) as f64;
    if terms + weights >= task.to_beat {
        return None;
    } else if n > MAX_FACTOR {
        return Some(CountOffer::hopeless(terms, grid.rows() as f64));
    }
    // The mean size of a sum of d random signs is about 0.8·√d.
    let factor = 0.8 * (grid.cell_count() as f64 / grid.rows().max(1) as f64).sqrt();
    let transposed = (grid.rows() == grid.columns()).then(|| grid.transposed());
    let (each, levels) = (transposed.iter().chain([grid]))
        .map(|grid| Levels::new(grid, window))
        .map(|levels| (levels.steps_per_term(factor), levels))
        .min_by(|one, other| one.0.total_cmp(&other.0))?;
    let cost = Cost::of_sum(terms * each + weights, terms);
    Some(CountOffer::new(cost, move |job| levels.count(job)))
}

impl Levels {
    fn new(grid: &Grid, window: Window) -> Self {
        let n = grid.columns().max(LANE_COLUMNS + 2);
        // Tall boards have costly terms, and so get smaller chunks.
        let term = (1 + grid.rows() * (window.high + 1) * (1 + window.high / 4)) as f64;
        let affordable = ((4.0 * REPORT_EVERY / term) as usize).max(2).ilog2() as usize;
        let inner = (n - 1 - LANE_COLUMNS).min(MAX_INNER).min(affordable);

        let mut rows: Vec<u64> = (0..grid.rows()).map(|row| grid.first_word(row)).collect();
        let mut ends: Vec<usize> = Vec::new();
        let mut placed = 0;
        for level in 0..inner {
            let mut meets = [0usize; MAX_FACTOR];
            rows[placed..]
                .iter()
                .flat_map(|&row| bits::of_word(row))
                .for_each(|column| meets[column] += 1);
            let emptiest = (level..n).min_by_key(|&column| meets[column]).unwrap_or(level);
            for row in &mut rows {
                let differs = (*row >> emptiest ^ *row >> level) & 1;
                *row ^= differs << emptiest | differs << level;
            }
            let unplaced = placed..rows.len();
            for row in unplaced {
                if rows[row] >> level & 1 == 1 {
                    rows.swap(row, placed);
                    placed += 1;
                }
            }
            ends.push(if level + 1 == inner { rows.len() } else { placed });
        }
        let stages = Stages::new(&ends, window, |row| rows[row].count_ones() as usize);
        Self { n, inner, rows, stages }
    }

    /// Loop level l runs once for every 2^l terms, on l + 1 polynomials.
    fn steps_per_term(&self, factor: f64) -> f64 {
        let share = |level: usize| (level + 1) as f64 / f64::from(1 << level);
        (0..self.inner).map(|level| share(level) * self.stages.steps(level, factor)).sum()
    }

    fn count(&self, &Job { window, steps, meter, .. }: &Job<'_>) -> Result<Numbers, Stop> {
        let n = self.n;
        let room = window.high + 1;
        let isa = meter.isa();
        let chunks = 1u64 << (n - 1 - LANE_COLUMNS - self.inner);
        let work = |chunk: u64| with_simd!(isa, |simd| self.chunk(simd, chunk));
        let totals = threads::sum(chunks, steps, meter, &work)?;

        let mut sums = vec![BigInt::ZERO; window.width()];
        for (w, of_signs) in symmetric_sums(n, window.high).iter().enumerate().take(n) {
            for (k, sum) in (window.low..).zip(&mut sums) {
                *sum += total(&totals, n * room, w * room + k) * of_signs[k];
            }
        }
        debug_assert!(
            sums.iter().flat_map(BigInt::trailing_zeros).all(|zeros| zeros >= n as u64 - 1)
        );
        Ok(sums.into_iter().map(|sum| unsigned(sum) >> (n - 1)).collect())
    }

    /// Returns the sums of e_k(a) over one chunk of signs, grouped by the number of minus signs.
    #[inline(always)]
    fn chunk(&self, simd: impl Simd, chunk: u64) -> Vec<i128> {
        // Each row's sums while all the inner signs are +.
        let mut starts: Vec<Floats> = Vec::with_capacity(self.rows.len());
        for row in &self.rows {
            starts.push(array_of(|lane| {
                let minus = (chunk << LANE_COLUMNS | lane as u64) << self.inner;
                f64::from(row.count_ones()) - 2.0 * f64::from((row & minus).count_ones())
            }));
        }
        let twice: [f64; MAX_FACTOR + 1] = array_of(|count| 2.0 * count as f64);

        // One binary counter replaces the nested loops. A level runs when all the loops inside it
        // have finished, which is when their signs are all minus.
        let mut workspace = self.stages.workspace();
        for minus in 0..1u64 << self.inner {
            for level in 0..self.inner.min(minus.trailing_ones() as usize + 1) {
                let store = if minus >> level & 1 == 0 { Store::Replace } else { Store::Add(1) };
                self.stages.run::<true, _>(
                    simd,
                    level,
                    #[inline(always)]
                    |row| {
                        let less = twice[(self.rows[row] & minus).count_ones() as usize];
                        array_of(|lane| starts[row][lane] - less)
                    },
                    &mut workspace,
                    store,
                );
            }
        }
        let sums = workspace.last().expect("there is an inner column");
        sums.totals(self.n, |lane| (chunk.count_ones() + lane.count_ones()) as usize)
    }
}
