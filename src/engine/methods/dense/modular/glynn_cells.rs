//! All the cell counts of a dense board, in one pass of Glynn's formula for each prime.
//!
//! A cell's count is the derivative of r_k by that cell. In the notation of `exact/glynn.rs`, that is the
//! average of e_k(signs)·sign_j·e_(k−1)(a without a_i), for the cell in row i and column j.
//!
//! ```text
//! for each choice of signs:
//!     expand Π (1 + a_i·x), whose coefficients are e_d
//!     for each row i:
//!         t = e_k(signs)·Σ e_(k−1−d)·(−a_i)^d      (this divides the row's factor back out)
//!         count[i][j] += sign_j·t, for each column j
//! ```
//!
//! The sum over d is a polynomial in a_i that is the same for every row, and Horner's rule
//! evaluates it. If several k are wanted, their polynomials are added first.

use num_bigint::BigUint;

use super::batch::{self, Batch, TERMS, total};
use super::row_sums::{self, BATCH_COLUMNS, RowSums, Signs, TermFactors};
use crate::arch::{LANES, Simd, with_simd};
use crate::cost::Cost;
use crate::matrix::Grid;
use crate::methods::dense::threads;
use crate::num::prime::{Moduli, Prime};
use crate::num::unsigned;
use crate::stop::Stop;
use crate::task::modular::Modular;
use crate::task::{CellsOffer, Job, Numbers, Size, Task, Window};

/// Fitted: one step of Horner's rule, for a batch.
const STEPS_PER_DEGREE: f64 = 9.0;
/// Fitted: a full multiplication of a batch.
const STEPS_PER_PRODUCT: f64 = 26.0;
/// Fitted: crediting a batch to one row.
const STEPS_PER_ROW: f64 = 40.0;
/// Fitted: preparing one row or one vector of factors for a pass.
const SETUP_PER_VECTOR: f64 = 400.0;

/// The scales will have `scale_limbs` limbs each.
pub fn offer(task: &Task<'_>, scale_limbs: f64) -> Option<CellsOffer> {
    let grid = task.grid;
    let window = task.window;
    let (m, n) = (grid.rows().max(grid.columns()), grid.shorter_side());
    let terms = row_sums::terms(grid.shorter_side());
    if n > row_sums::MAX_COLUMNS || terms >= task.to_beat {
        return None;
    }
    let modular = modular_for(grid, window, 64.0 * scale_limbs);
    let per_batch = batch::steps_to_expand(m, true, Window::up_to(window.high - 1))
        + STEPS_PER_PRODUCT * (window.width() * window.high) as f64
        + m as f64 * (STEPS_PER_ROW + STEPS_PER_DEGREE * window.high as f64);
    let of_pass =
        SETUP_PER_VECTOR * (m + n * window.width()) as f64 + terms / TERMS as f64 * per_batch;
    let cost = Cost::of_sum(modular.steps() + modular.primes as f64 * of_pass, terms);
    Some(CellsOffer { cost, work: Box::new(count) })
}

/// No cell's count exceeds the sum of the scaled rook numbers.
fn modular_for(grid: &Grid, window: Window, scale_bits: f64) -> Modular {
    let bits = Size::of_board(grid, window).bits + (window.width() as f64).log2() + scale_bits;
    Modular::new(grid.rows() * grid.columns(), bits)
}

fn count(
    scales: &[BigUint],
    &Job { grid, window, steps, meter }: &Job<'_>,
) -> Result<Numbers, Stop> {
    let tall = grid.clone().into_tall();
    let isa = meter.isa();
    let (m, n) = (tall.rows(), tall.columns());
    let scale_bits = scales.iter().map(BigUint::bits).max().unwrap_or(0);
    let pass = |primes: &[Prime], steps: f64| {
        let sum = Sum {
            signs: Signs::new(m, n, &|row, column| tall.get(row, column).into(), steps),
            factors: TermFactors::new(n, window, scales, primes[0]),
            moduli: Moduli::new(primes),
            rows: m,
            columns: n,
            window,
        };
        threads::sum(sum.signs.chunks(), steps, meter, &|chunk| {
            with_simd!(isa, |simd| sum.chunk(simd, chunk))
        })
    };
    let mut counts = modular_for(grid, window, scale_bits as f64).run(1, steps, meter, &pass)?;

    let count_of = |(row, column): (usize, usize)| {
        let index = if grid.rows() == m { row * n + column } else { column * n + row };
        unsigned(std::mem::take(&mut counts[index]))
    };
    Ok(grid.all_cells().map(count_of).collect())
}

struct Sum {
    signs: Signs,
    factors: TermFactors,
    moduli: Moduli,
    rows: usize,
    columns: usize,
    window: Window,
}

impl Sum {
    /// Returns one chunk's contribution to each cell.
    #[inline(always)]
    fn chunk(&self, simd: impl Simd, chunk: u64) -> Vec<i128> {
        let (m, n) = (self.rows, self.columns);
        let high = self.window.high;
        let mut coefficients = vec![Batch::ZERO; high];
        let mut polynomial = vec![Batch::ZERO; high];
        // The outer columns are credited for each batch. The inner ones have the same signs in
        // every batch, so they are credited at the end, from the sum for each term.
        let mut counts = vec![0i64; m * n];
        let mut by_term = vec![Batch::ZERO; m];
        self.signs.for_each(
            chunk,
            #[inline(always)]
            |sums| {
                let degrees = Window::up_to(high - 1);
                batch::expand(
                    simd,
                    &self.moduli,
                    m,
                    true,
                    #[inline(always)]
                    |row| sums.batch(simd, row),
                    degrees,
                    &mut coefficients,
                );
                self.combine(simd, sums, &coefficients, &mut polynomial);
                for (row, (counts, by_term)) in counts.chunks_mut(n).zip(&mut by_term).enumerate() {
                    let terms = self.evaluate(simd, &polynomial, sums.batch(simd, row));
                    by_term.update(
                        #[inline(always)]
                        |i, sum| simd.add_floats(sum, terms.0[i]),
                    );
                    let sum = terms.sum(simd).iter().sum::<f64>() as i64;
                    for (column, count) in counts.iter_mut().skip(BATCH_COLUMNS).enumerate() {
                        *count += if sums.minus >> column & 1 == 1 { -sum } else { sum };
                    }
                }
            },
        );
        credit_inner_columns(&counts, &by_term)
    }

    /// Sets `polynomial[d]` to the sum of e_k(signs)·e_(k−1−d) over the window.
    #[inline(always)]
    fn combine(
        &self,
        simd: impl Simd,
        sums: RowSums<'_>,
        coefficients: &[Batch],
        polynomial: &mut [Batch],
    ) {
        polynomial.fill(Batch::ZERO);
        for k in self.window.low..self.window.high + 1 {
            let factors = self.factors.get(sums, k);
            for (sum, coefficient) in polynomial.iter_mut().zip(coefficients[..k].iter().rev()) {
                sum.update(
                    #[inline(always)]
                    |i, sum| self.moduli.mul_add(simd, coefficient.0[i], factors.0[i], sum),
                );
            }
        }
    }

    /// Evaluates the polynomial at −a. No a exceeds 64, so each multiply-add is exact.
    #[inline(always)]
    fn evaluate(&self, simd: impl Simd, polynomial: &[Batch], mut a: Batch) -> Batch {
        a.update(
            #[inline(always)]
            |_, a| simd.mul_floats(a, [-1.0; LANES]),
        );
        let (&highest, lower) = polynomial.split_last().expect("there is a rook");
        let mut value = highest;
        for coefficient in lower.iter().rev() {
            value.update(
                #[inline(always)]
                |i, value| self.moduli.reduce(simd, simd.mul_add(value, a.0[i], coefficient.0[i])),
            );
        }
        value
    }
}

fn credit_inner_columns(counts: &[i64], by_term: &[Batch]) -> Vec<i128> {
    let mut counts: Vec<i128> = counts.iter().map(|&count| count.into()).collect();
    let columns = counts.len() / by_term.len();
    for (counts, terms) in counts.chunks_mut(columns).zip(by_term) {
        for (column, count) in counts.iter_mut().take(BATCH_COLUMNS).enumerate() {
            // A column's sign is + for a run of 2^column terms, and then − for as many.
            for (plus, minus) in
                terms.0.as_flattened().chunks(2 << column).map(|runs| runs.split_at(1 << column))
            {
                *count += total(plus) - total(minus);
            }
        }
    }
    counts
}
