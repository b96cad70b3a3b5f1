//! The permanent of a square matrix of integers, by Glynn's formula modulo primes.
//!
//! ```text
//! for each choice of signs for the columns, with the last one +:
//!     total += Π signs · Π a_i, where a_i is the signed sum of row i
//! permanent = total / 2^(n−1)
//! ```
//!
//! 1. Rows are multiplied exactly, in groups whose product fits a float. Only the groups' products
//!    are multiplied modulo each prime.
//! 2. Small weights are their own residues, so all the primes share those exact products. Large
//!    weights are reduced first, and take one pass for each prime.

use std::ops::Range;

use num_bigint::BigInt;

use super::batch::{Batch, TERMS};
use super::matrix::Residues;
use super::row_sums::{self, Signs};
use crate::arch::{Isa, LANES, Simd, with_simd};
use crate::cost::Cost;
use crate::meter::Meter;
use crate::methods::dense::threads;
use crate::num::prime::{MAX_MULTIPLIER, Moduli, Prime};
use crate::settings::Settings;
use crate::stop::Stop;
use crate::task::modular::Modular;
use crate::task::{CountOffer, Size, Task, WeightedTask, Window};

/// A weight with at most this many bits is its own centred residue modulo every prime.
const MAX_SHARED_BITS: u64 = 42;
/// Fitted: multiplying a batch by one row, exactly.
const STEPS_PER_ROW: f64 = 5.0;
/// Fitted: multiplying a batch by a group of rows, modulo a prime.
const STEPS_PER_GROUP: f64 = 14.0;
/// Fitted: preparing one row for a pass.
const SETUP_PER_ROW: f64 = 100.0;

pub fn offer(task: &Task<'_>, weighted: &WeightedTask) -> Option<CountOffer> {
    let n = task.grid.columns();
    if task.window.low != task.grid.rows()
        || !(row_sums::padded(0)..=row_sums::MAX_COLUMNS).contains(&n)
    {
        return None;
    }
    let WeightedTask { weights, modular, weight_bits, overhead, .. } = weighted.clone();
    let (per_pass, groups) = if weight_bits <= MAX_SHARED_BITS {
        let norm =
            |row: usize| u64::try_from(weights.norm(row)).expect("its weights are small") as f64;
        (modular.primes, group_rows((0..n).map(norm)))
    } else {
        (1, group_rows((0..n).map(|_| MAX_MULTIPLIER)))
    };
    let per_batch = STEPS_PER_ROW * n as f64 + STEPS_PER_GROUP * (per_pass * groups.len()) as f64;
    let of_pass = SETUP_PER_ROW * n as f64 + row_sums::terms(n) / TERMS as f64 * per_batch;
    let cost =
        Cost::of_sum(overhead + (modular.primes / per_pass) as f64 * of_pass, row_sums::terms(n));
    Some(CountOffer::signed(cost, move |job| {
        modular.run(per_pass, job.steps, job.meter, &|primes, steps| {
            let matrix = Residues::new(&weights, primes[0])?;
            let signs = Signs::new(n, n, &|row, column| matrix.column(column)[row], steps);
            pass(&signs, &groups, primes, steps, job.meter)
        })
    }))
}

/// Returns the permanent of a small square without planning it, unless a weight is too large to be
/// its own residue. Requires from 7 to 12 rows.
pub fn of_words(rows: &[&[i64]], isa: Isa) -> Option<BigInt> {
    let is_small = |weight: &i64| weight.unsigned_abs() >> MAX_SHARED_BITS == 0;
    if !rows.iter().all(|row| row.iter().all(is_small)) {
        return None;
    }
    let n = rows.len();
    let norm = |row: &&[i64]| row.iter().map(|weight| weight.abs()).sum::<i64>() as f64;
    let norms = Vec::from_iter(rows.iter().map(norm));
    let groups = group_rows(norms.iter().copied());
    let size = Size::of_norms(norms.iter().map(|norm| norm.log2()).collect(), Window::only(n));
    let modular = Modular::new(1, size.bits);

    // It takes too little time to need an estimate, progress reports or threads.
    let steps = 1.0;
    let settings = Settings { isa, ..Settings::default() };
    let meter = Meter::new(&settings);
    let signs = Signs::new(n, n, &|row, column| rows[row][column] as f64, steps);
    let numbers = modular.run(modular.primes, steps, &meter, &|primes, steps| {
        pass(&signs, &groups, primes, steps, &meter)
    });
    numbers.expect("these settings cannot cancel").pop()
}

/// Divides the rows into runs whose product is at most `MAX_MULTIPLIER`. A row's sums are at most
/// its norm.
fn group_rows(norms: impl Iterator<Item = f64>) -> Vec<Range<usize>> {
    let mut groups: Vec<Range<usize>> = Vec::new();
    let mut product: f64 = 1.0;
    for (row, norm) in norms.enumerate() {
        product *= norm.max(1.0);
        match groups.last_mut() {
            Some(group) if product <= MAX_MULTIPLIER => group.end += 1,
            _ => {
                groups.push(row..row + 1);
                product = norm.max(1.0);
            }
        }
    }
    groups
}

/// Returns the permanent modulo each prime.
fn pass(
    signs: &Signs,
    groups: &[Range<usize>],
    primes: &[Prime],
    steps: f64,
    meter: &Meter<'_>,
) -> Result<Vec<i128>, Stop> {
    let n = signs.rows();
    let isa = meter.isa();
    let moduli: Vec<Moduli> = primes.iter().map(|&prime| Moduli::new(&[prime])).collect();
    let work = |chunk: u64| {
        let sums = with_simd!(isa, |simd| sum_chunk(simd, signs, chunk, groups, &moduli));
        sums.iter().map(total_with_signs).collect()
    };
    let totals = threads::sum(signs.chunks(), steps, meter, &work)?;
    Ok(primes.iter().zip(totals).map(|(prime, total)| prime.halve(total, n - 1)).collect())
}

/// For each prime, sums the batches of one chunk. Only the outer columns' signs are multiplied in.
#[inline(always)]
fn sum_chunk(
    simd: impl Simd,
    signs: &Signs,
    chunk: u64,
    groups: &[Range<usize>],
    moduli: &[Moduli],
) -> Vec<Batch> {
    let mut factors = vec![Batch::ZERO; groups.len()];
    let mut totals = vec![Batch::ZERO; moduli.len()];
    signs.for_each(
        chunk,
        #[inline(always)]
        |sums| {
            for (factor, rows) in factors.iter_mut().zip(groups) {
                let mut product = sums.batch(simd, rows.start);
                for row in rows.start + 1..rows.end {
                    product.update(
                        #[inline(always)]
                        |i, product| simd.mul_floats(product, sums.vector(simd, row, i)),
                    );
                }
                *factor = product;
            }
            let sign = [if sums.minus.count_ones() % 2 == 0 { 1.0 } else { -1.0 }; LANES];
            for (total, moduli) in totals.iter_mut().zip(moduli) {
                let mut product = factors[0];
                product.update(
                    #[inline(always)]
                    |_, first| moduli.reduce(simd, first),
                );
                for factor in &factors[1..] {
                    product.update(
                        #[inline(always)]
                        |i, product| moduli.mul(simd, product, factor.0[i]),
                    );
                }
                total.update(
                    #[inline(always)]
                    |i, total| simd.mul_add(product.0[i], sign, total),
                );
            }
        },
    );
    totals
}

/// Sums a batch, with each term multiplied by the signs of the inner columns.
fn total_with_signs(batch: &Batch) -> i128 {
    let mut total = 0;
    for (index, &term) in batch.0.as_flattened().iter().enumerate() {
        total += term as i64 * SIGNS_OF_TERMS[index];
    }
    total.into()
}

static SIGNS_OF_TERMS: [i64; TERMS] = {
    let mut signs = [1; TERMS];
    let mut index = 1;
    while index < TERMS {
        // Removing the lowest set bit turns one minus into a plus.
        signs[index] = -signs[index & (index - 1)];
        index += 1;
    }
    signs
};
