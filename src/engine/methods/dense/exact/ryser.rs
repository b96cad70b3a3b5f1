//! A few rooks on a large, dense board, by Ryser's formula. Cost: about C(n, k) terms.
//!
//! Let a_i be the number of cells of row i in a set of columns S. Then the elementary symmetric
//! polynomial e_k(a) counts the ways to put k rooks in different rows within S. Inclusion–exclusion
//! keeps only those whose columns also differ:
//!
//! ```text
//! for each set S of at most k columns:
//!     sums[|S|] += Π (1 + a_i·x) over the rows
//! r_k = Σ (−1)^(k − s) · C(n − s, k − s) · [x^k] sums[s]
//! ```
//!
//! 1. Each vector lane handles one set.
//! 2. The sets of each size are ranked, so a chunk of work can start at any of them. Threads share
//!    the chunks.

use super::polynomials::{Store, total};
use super::stages::{MAX_FACTOR, Stages};
use crate::arch::{LANES, Simd, array_of, with_simd};
use crate::cost::Cost;
use crate::memory::check_available;
use crate::meter::REPORT_EVERY;
use crate::methods::dense::column_sets::{advance, combine_sizes, set_at, sets_up_to};
use crate::methods::dense::threads;
use crate::num::{Binomials, unsigned};
use crate::stop::Stop;
use crate::task::{CountOffer, Job, Numbers, Task};

/// The most sets in a chunk.
const MAX_CHUNK: f64 = 4096.0;
/// Fitted: moving a row's sum into its lane.
const STEPS_PER_ROW: f64 = 0.5;
/// Fitted: adding up one column of a set.
const STEPS_PER_COLUMN: f64 = 3.0;
/// Fitted: starting the sets of one size.
const STEPS_PER_SIZE: f64 = 1500.0;

pub fn offer(task: &Task<'_>) -> Option<CountOffer> {
    let grid = task.grid;
    let window = task.window;
    let (m, n) = (grid.rows(), grid.columns());
    if window.high > MAX_FACTOR {
        return None;
    }
    let terms = sets_up_to(n, window.high);
    let gathering = STEPS_PER_ROW * m as f64 + STEPS_PER_COLUMN * window.high as f64;
    let setup = STEPS_PER_SIZE * window.high as f64 + (m * n) as f64;
    if terms * gathering + setup >= task.to_beat {
        return None;
    }
    let factor = (window.high * grid.cell_count()) as f64 / (m * n).max(1) as f64;
    let product = Stages::new(&[m], window, |_| window.high).steps(0, factor);
    let steps = terms * (product + gathering) + setup;
    Some(CountOffer::new(Cost::of_sum(steps, terms), count))
}

fn count(&Job { grid, window, steps, meter }: &Job<'_>) -> Result<Numbers, Stop> {
    let (m, n) = (grid.rows(), grid.columns());
    let isa = meter.isa();
    check_available((m * n) as f64)?;
    let column = |column: usize| (0..m).map(|row| i8::from(grid.get(row, column))).collect();
    let sets = ColumnSets {
        rows: m,
        columns: (0..n).map(column).collect(),
        choose: Binomials::new(n, window.high),
        stages: Stages::new(&[m], window, |_| window.high),
    };
    let each = steps / (0..=window.high).map(|size| sets.choose.get(n, size) as f64).sum::<f64>();
    let length =
        ((REPORT_EVERY / each).clamp(1.0, MAX_CHUNK) as u64).next_multiple_of(LANES as u64);

    let numbers = combine_sizes(&sets.choose, n, window, &|size| {
        let of_size = sets.choose.get(n, size);
        let work = |chunk: u64| {
            let first = chunk * length;
            let length = length.min(of_size - first) as usize;
            with_simd!(isa, |simd| sets.chunk(simd, size, first, length))
        };
        let totals = threads::sum(of_size.div_ceil(length), each * of_size as f64, meter, &work)?;
        Ok((0..=window.high).map(|k| total(&totals, window.high + 1, k)).collect())
    })?;
    Ok(numbers.into_iter().map(unsigned).collect())
}

struct ColumnSets {
    rows: usize,
    /// Each column, as 0s and 1s.
    columns: Vec<Vec<i8>>,
    choose: Binomials,
    stages: Stages,
}

impl ColumnSets {
    /// The sums of e_k(a) over `length` sets, from the `first` in colexicographic order.
    #[inline(always)]
    fn chunk(&self, simd: impl Simd, size: usize, first: u64, length: usize) -> Vec<i128> {
        let mut set = set_at(&self.choose, self.columns.len(), size, first);
        let mut workspace = self.stages.workspace();
        let mut factors = vec![[0i8; LANES]; self.rows];
        let mut sums = vec![0i8; self.rows];
        for index in 0..length.next_multiple_of(LANES) {
            // Spare lanes hold zeros, which add nothing for k ≥ 1.
            sums.fill(0);
            if index < length {
                for &column in &set {
                    sums.iter_mut().zip(&self.columns[column]).for_each(|(a, cell)| *a += cell);
                }
                advance(&mut set);
            }
            factors.iter_mut().zip(&sums).for_each(|(row, &sum)| row[index % LANES] = sum);
            if index % LANES == LANES - 1 {
                self.stages.run::<false, _>(
                    simd,
                    0,
                    #[inline(always)]
                    |row| array_of(|lane| f64::from(factors[row][lane])),
                    &mut workspace,
                    if index < LANES { Store::Replace } else { Store::Add(0) },
                );
            }
        }
        workspace.last().expect("there is a stage").totals(1, |_| 0)
    }
}
