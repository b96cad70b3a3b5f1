//! A few rooks on a large, dense board with weights, by the formula in `exact/ryser.rs` modulo primes.
//!
//! Each term of a batch is one set of columns. Cost: for each prime, about C(n, k) terms of m·k
//! operations.

use num_bigint::BigInt;

use super::batch::{self, Batch, TERMS, total};
use super::matrix::Residues;
use super::row_sums::MAX_COLUMNS;
use crate::arch::{Isa, with_simd};
use crate::cost::Cost;
use crate::methods::dense::column_sets::{advance, combine_sizes, set_at, sets_up_to};
use crate::methods::dense::threads;
use crate::num::Binomials;
use crate::num::prime::{Moduli, Prime};
use crate::stop::Stop;
use crate::task::{CountOffer, Job, Task, WeightedTask, Window};

/// Fitted: adding one weight to a row's sum.
const STEPS_PER_WEIGHT: f64 = 1.5;
/// Fitted: starting a batch.
const STEPS_PER_BATCH: f64 = 500.0;

pub fn offer(task: &Task<'_>, weighted: &WeightedTask) -> Option<CountOffer> {
    let (m, n) = (task.grid.rows(), task.grid.columns());
    let window = task.window;
    if window.high > MAX_COLUMNS {
        return None;
    }
    let terms = sets_up_to(n, window.high);
    let batches = terms / TERMS as f64 + window.high as f64;
    let of_pass = batches * (STEPS_PER_BATCH + batch::steps_to_expand(m, false, window))
        + STEPS_PER_WEIGHT * terms * (m * window.high) as f64;
    let steps = weighted.overhead + weighted.modular.primes as f64 * of_pass;
    let cost = Cost { bytes: (m * n * size_of::<f64>()) as f64, ..Cost::of_sum(steps, terms) };
    let weighted = weighted.clone();
    Some(CountOffer::signed(cost, move |job| {
        weighted.modular.run(1, job.steps, job.meter, &|primes, steps| {
            pass(&Residues::new(&weighted.weights, primes[0])?, primes[0], &Job { steps, ..*job })
        })
    }))
}

fn pass(
    matrix: &Residues,
    prime: Prime,
    &Job { window, steps, meter, .. }: &Job<'_>,
) -> Result<Vec<i128>, Stop> {
    let n = matrix.columns;
    let isa = meter.isa();
    let moduli = Moduli::new(&[prime]);
    let choose = Binomials::new(n, window.high);
    let steps_per_set = steps / sets_up_to(n, window.high);
    let numbers = combine_sizes(&choose, n, window, &|size| {
        let sets = choose.get(n, size);
        let work = |batch: u64| {
            let first = batch * TERMS as u64;
            let length = (sets - first).min(TERMS as u64) as usize;
            let sums = row_sums(matrix, set_at(&choose, n, size, first), length);
            expand_and_sum(&sums, &moduli, window, isa)
        };
        let totals =
            threads::sum(sets.div_ceil(TERMS as u64), steps_per_set * sets as f64, meter, &work)?;
        Ok(totals.into_iter().map(BigInt::from).collect())
    })?;
    Ok(numbers.iter().map(|number| prime.centred(number) as i128).collect())
}

/// Returns each coefficient of Π (1 + a_i·x), summed over a batch. `sums` has the a_i.
fn expand_and_sum(sums: &[Batch], moduli: &Moduli, window: Window, isa: Isa) -> Vec<i128> {
    let mut coefficients = vec![Batch::ZERO; window.high + 1];
    with_simd!(isa, |simd| {
        batch::expand(
            simd,
            moduli,
            sums.len(),
            false,
            #[inline(always)]
            |row| sums[row],
            window,
            &mut coefficients,
        )
    });
    coefficients.iter().map(|terms| total(terms.0.as_flattened())).collect()
}

/// Returns the row sums over `sets` sets of columns, starting with `set`. The spare terms are 0,
/// and add nothing for k ≥ 1.
fn row_sums(matrix: &Residues, mut set: Vec<usize>, sets: usize) -> Vec<Batch> {
    let mut sums = vec![Batch::ZERO; matrix.rows];
    for term in 0..sets {
        for &column in &set {
            for (batch, weight) in sums.iter_mut().zip(matrix.column(column)) {
                batch.0.as_flattened_mut()[term] += weight;
            }
        }
        advance(&mut set);
    }
    sums
}
