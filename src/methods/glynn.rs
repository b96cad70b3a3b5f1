//! Every r_k of a dense board in one pass, by Glynn's formula.
//!
//! Give each of the n columns a sign, let a_i be the signed sum of row i, and let e_k be the k-th
//! elementary symmetric polynomial. Averaged over all signs, e_k(signs)·e_k(a) keeps just the
//! terms that take k different columns, so it is r_k. Negating every sign changes nothing, so the
//! last sign stays +. Cost: 2^(n−1) terms of about rows·k multiplications, in constant memory.

use num_bigint::{BigInt, BigUint};

use super::products::{self, Factors, MAX_FACTOR, Products, Totals};
use super::{Job, Numbers, Task, Window, binomials, unsigned};
use crate::arch::{Isa, LANES, array_of};
use crate::error::BoardError;
use crate::grid::Grid;
use crate::meter::Meter;

/// The lowest columns take their signs from the lane, the next from a Gray code within a chunk,
/// and the rest from the chunk's number.
const LANE_COLUMNS: usize = LANES.ilog2() as usize;
const GRAY_COLUMNS: usize = products::MAX_TERMS.ilog2() as usize;

pub fn offer(task: &Task<'_>) -> Option<Job> {
    let grid = task.grid;
    // Empty columns fill the lanes of a narrow board.
    let n = grid.columns().max(LANE_COLUMNS + 1);
    // The mean size of a sum of d random signs is about 0.8·√d.
    let factor = 0.8 * (grid.cell_count() as f64 / grid.rows().max(1) as f64).sqrt();
    let steps = 2f64.powi(n as i32 - 1) * products::cost(grid.rows(), task.window, factor);
    let assembly = 100.0 * (n * (task.window.high - task.window.low + 1)) as f64;
    let run = move |grid: &Grid, window, meter: &Meter<'_>| count(grid, n, window, steps, meter);
    task.job("Glynn's formula", steps + assembly, run)
}

fn count(
    grid: &Grid,
    n: usize,
    window: Window,
    steps: f64,
    meter: &Meter<'_>,
) -> Result<Numbers, BoardError> {
    if n > MAX_FACTOR {
        return Err(meter.refusal());
    }
    let (walk, isa) = (Walk::new(grid, n, window), meter.isa());
    let chunks = 1 << (n - 1 - LANE_COLUMNS - walk.flips.len());
    let work = |chunk: u64| {
        isa.run(
            #[inline(always)]
            |isa| walk.chunk(chunk, isa),
        )
    };
    let totals = meter.sum(chunks, steps, work, Totals::merge)?;

    // With w minus signs, e_k(signs) = Σ_j (−1)^j·C(w, j)·C(n − w, k − j). The terms' sizes sum
    // to C(n, k) < 2^63.
    let choose = binomials(n, window.high);
    let of_signs = |w: usize, k: usize| -> i64 {
        let term = |j: usize| (choose[w][j] * choose[n - w][k - j]) as i64;
        (0..=k).map(|j| if j % 2 == 0 { term(j) } else { -term(j) }).sum()
    };
    let mut numbers: Numbers = vec![BigUint::ZERO; window.low];
    numbers.extend((window.low..=window.high).map(|k| {
        let sum: BigInt = (0..n).map(|w| totals.get(w, k) * of_signs(w, k)).sum();
        unsigned(sum) >> (n - 1)
    }));
    Ok(numbers)
}

struct Walk {
    n: usize,
    window: Window,
    rows: Vec<u64>,
    /// How many rows have no cell in the first Gray column.
    steady: usize,
    /// For each Gray column, how the row sums change when its sign turns to + and to −.
    flips: Vec<[Vec<Factors>; 2]>,
}

impl Walk {
    fn new(grid: &Grid, n: usize, window: Window) -> Self {
        let mut rows: Vec<u64> = (0..grid.rows()).map(|row| grid.first_word(row)).collect();
        // Every other step flips the first Gray column. The emptiest column takes that place, and
        // the rows that it misses go first.
        let cells = |&column: &usize| rows.iter().filter(|&row| row >> column & 1 == 1).count();
        let emptiest = (0..n).min_by_key(cells).unwrap_or(0);
        for row in &mut rows {
            let differs = (*row >> emptiest ^ *row >> LANE_COLUMNS) & 1;
            *row ^= differs << emptiest | differs << LANE_COLUMNS;
        }
        rows.sort_by_key(|row| row >> LANE_COLUMNS & 1);
        let steady = rows.partition_point(|row| row >> LANE_COLUMNS & 1 == 0);

        let change = |column: usize, by: i8| {
            let mut changes = products::zero_factors(rows.len());
            for (change, row) in changes.iter_mut().zip(&rows) {
                *change = [by * (row >> column & 1) as i8; LANES];
            }
            changes
        };
        let gray_columns = (LANE_COLUMNS..n - 1).take(GRAY_COLUMNS);
        let flips = gray_columns.map(|column| [change(column, 2), change(column, -2)]).collect();
        Self { n, window, rows, steady, flips }
    }

    /// The sums of e_k(a) over one chunk of signs, classed by the number of minus signs.
    #[inline(always)]
    fn chunk(&self, chunk: u64, isa: Isa) -> Totals {
        let mut sums = products::zero_factors(self.rows.len());
        for (sum, row) in sums.iter_mut().zip(&self.rows) {
            *sum = array_of(|lane| {
                let minus = chunk << (LANE_COLUMNS + self.flips.len()) | lane as u64;
                (row & !minus).count_ones() as i8 - (row & minus).count_ones() as i8
            });
        }

        let mut products = Products::new(self.window, self.flips.len() + 1);
        for step in 0..1usize << self.flips.len() {
            let minus = step ^ (step >> 1);
            if step != 0 {
                let column = step.trailing_zeros() as usize;
                let changes = self.flips[column][minus >> column & 1].as_flattened();
                sums.as_flattened_mut().iter_mut().zip(changes).for_each(|(a, by)| *a += by);
            }
            if step % 2 == 0 {
                products.share(&sums, self.steady, isa);
            }
            products.add(minus.count_ones() as usize, &sums, isa);
        }
        products.totals(self.n, |lane| (chunk.count_ones() + lane.count_ones()) as usize)
    }
}
