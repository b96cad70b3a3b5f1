//! Any weighted rook numbers of a dense board, by the formula in `exact/glynn.rs` modulo primes.
//!
//! Cost: for each prime, 2^(n−1) terms of about m·k operations.

use num_bigint::BigUint;

use super::batch::{self, Batch, MAX_SMALL_FACTOR, TERMS, total};
use super::matrix::Residues;
use super::row_sums::{self, Signs, TermFactors};
use crate::arch::{Floats, LANES, Simd, with_simd};
use crate::cost::Cost;
use crate::methods::dense::threads;
use crate::num::prime::{Moduli, Prime};
use crate::stop::Stop;
use crate::task::{CountOffer, Job, Task, WeightedTask, Window};

/// Fitted: adding a batch to the sum for one k.
const STEPS_PER_SUM: f64 = 30.0;
/// Fitted: preparing one row or one vector of factors for a pass.
const SETUP_PER_VECTOR: f64 = 80.0;

pub fn offer(task: &Task<'_>, weighted: &WeightedTask) -> Option<CountOffer> {
    let (m, n) = (task.grid.rows(), task.grid.columns());
    let window = task.window;
    let is_small = weighted.are_sums_within(n, MAX_SMALL_FACTOR);
    let per_batch =
        batch::steps_to_expand(m, is_small, window) + STEPS_PER_SUM * window.width() as f64;
    let primes = weighted.modular.primes as f64;
    let terms = row_sums::terms(n);
    if n > row_sums::MAX_COLUMNS {
        return Some(CountOffer::hopeless(terms, primes * per_batch / TERMS as f64));
    }
    let of_pass =
        SETUP_PER_VECTOR * (m + n * window.width()) as f64 + terms / TERMS as f64 * per_batch;
    let weighted = weighted.clone();
    Some(CountOffer::signed(
        Cost::of_sum(weighted.overhead + primes * of_pass, terms),
        move |job| {
            weighted.modular.run(1, job.steps, job.meter, &|primes, steps| {
                let matrix = Residues::new(&weighted.weights, primes[0])?;
                pass(&matrix, is_small, primes[0], &Job { steps, ..*job })
            })
        },
    ))
}

fn pass(
    matrix: &Residues,
    is_small: bool,
    prime: Prime,
    &Job { window, steps, meter, .. }: &Job<'_>,
) -> Result<Vec<i128>, Stop> {
    let entry = |row: usize, column: usize| matrix.column(column)[row];
    let sum = Sum {
        signs: Signs::new(matrix.rows, matrix.columns, &entry, steps),
        factors: TermFactors::new(
            matrix.columns,
            window,
            &vec![BigUint::from(1u8); window.width()],
            prime,
        ),
        moduli: Moduli::new(&[prime]),
        rows: matrix.rows,
        is_small,
        window,
    };
    let isa = meter.isa();
    let work = |chunk: u64| {
        with_simd!(isa, |simd| sum.chunk(simd, chunk)).iter().map(|sums| total(sums)).collect()
    };
    threads::sum(sum.signs.chunks(), steps, meter, &work)
}

struct Sum {
    signs: Signs,
    factors: TermFactors,
    moduli: Moduli,
    rows: usize,
    /// Whether no row sum exceeds `MAX_SMALL_FACTOR`.
    is_small: bool,
    window: Window,
}

impl Sum {
    /// Returns one chunk's contribution to each rook number in the window.
    #[inline(always)]
    fn chunk(&self, simd: impl Simd, chunk: u64) -> Vec<Floats> {
        let Self { moduli, window, .. } = self;
        let mut coefficients = vec![Batch::ZERO; window.high + 1];
        let mut totals = vec![[0.0; LANES]; window.width()];
        self.signs.for_each(
            chunk,
            #[inline(always)]
            |sums| {
                batch::expand(
                    simd,
                    moduli,
                    self.rows,
                    self.is_small,
                    #[inline(always)]
                    |row| sums.batch(simd, row),
                    *window,
                    &mut coefficients,
                );
                for (k, total) in (window.low..).zip(&mut totals) {
                    let mut terms = self.factors.get(sums, k);
                    terms.update(
                        #[inline(always)]
                        |i, factor| moduli.mul(simd, coefficients[k].0[i], factor),
                    );
                    *total = moduli.reduce(simd, simd.add_floats(*total, terms.sum(simd)));
                }
            },
        );
        totals
    }
}
