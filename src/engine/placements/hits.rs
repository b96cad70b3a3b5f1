//! Hit numbers from rook numbers.
//!
//! On an m×n board with m ≥ n, k rooks on usable cells extend to n rooks in (m − k)!/(m − n)! ways.
//! So Σ h_j·x^j = Σ r_k·(m − k)!/(m − n)!·(x − 1)^k, which Horner's rule expands.

use num_bigint::{BigInt, BigUint};

use crate::cost::{Cost, big_addition};
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::methods::Window;
use crate::num::unsigned;
use crate::plan::Planner;
use crate::{BoardError, Count, Options};

pub fn count(grid: &Grid, options: &Options<'_>) -> Result<Vec<Count>, BoardError> {
    let (m, n) = (grid.rows().max(grid.columns()), grid.rows().min(grid.columns()));
    let meter = Meter::new(options);
    let plan = Planner::new(&meter).plan(grid, Window { low: 0, high: n })?;
    plan.admit(&meter)?;
    let each_k = n as f64 / 2.0 * big_addition(m, n);
    meter.expect(plan.cost.then(Cost::of_steps(each_k * (n + 1) as f64)).steps);

    // Highest power first, so that multiplying by x − 1 is a push and a subtraction in place.
    let (mut hits, mut extensions) = (Vec::<BigInt>::new(), BigUint::from(1u8));
    for (k, rook_number) in plan.count(&meter)?.into_iter().enumerate().rev() {
        hits.push(BigInt::from(rook_number * &extensions));
        for j in (1..hits.len()).rev() {
            let (higher, rest) = hits.split_at_mut(j);
            rest[0] -= &higher[j - 1];
        }
        extensions *= m - k + 1;
        meter.advance(each_k)?;
    }
    Ok(hits.into_iter().rev().map(|sum| Count(unsigned(sum))).collect())
}
