//! Finds the factors of the lines in a matrix that is a scaled constant in most cells.
//!
//! Such a matrix has the weights u_i·v_j·c, apart from a few exceptions. A line's greatest common
//! divisor is not its factor, because the exceptions may share a part of c. So each line's factor is
//! decided by a vote among its cells, in which their order plays no part.

use num_bigint::BigInt;

use super::factors::common_factor;
use crate::matrix::{Weights, spread_cells};
use crate::meter::Meter;
use crate::stop::Stop;
use crate::task::{WeightedTask, product_steps};

/// How many cells are tried as the pivot, and on how many others each is tested.
const PIVOTS: usize = 12;
const SAMPLES: usize = 24;
/// In a longer line, this many cells find the same majority as all would, unless it is a close one.
const MAX_VOTERS: usize = 128;

/// Returns u and v, each without a common factor, if they are not all 1 and u_i·v_j divides every
/// weight.
pub fn find(weighted: &WeightedTask, meter: &Meter<'_>) -> Result<Option<[Vec<BigInt>; 2]>, Stop> {
    let weights = &*weighted.weights;
    let m = weights.pattern().rows();
    let n = weights.pattern().columns();
    let Some((p, q)) = find_pivot(weights) else { return Ok(None) };
    let pivot = weights.get(p, q);
    let steps_per_cell = 3.0 * product_steps(weighted.weight_limbs(), weighted.weight_limbs());

    // Each cell votes for the weight that its line would have at the pivot, if that cell of the line
    // were no exception.
    let vote = |weight: &BigInt, in_pivot_line: &BigInt| {
        if in_pivot_line == pivot {
            // This is the usual case in a matrix that is not scaled, and saves the division.
            return Some(weight.clone());
        }
        (*in_pivot_line != BigInt::ZERO).then(|| weight * pivot / in_pivot_line)
    };
    let mut in_pivot_column = Vec::new();
    let columns = voters(n);
    for row in 0..m {
        let votes = columns.iter().filter_map(|&j| vote(weights.get(row, j), weights.get(p, j)));
        in_pivot_column.push(majority(&Vec::from_iter(votes)));
        meter.spend(steps_per_cell * columns.len() as f64)?;
    }
    let mut in_pivot_row = Vec::new();
    let rows = voters(m);
    for column in 0..n {
        let votes = rows.iter().filter_map(|&i| vote(weights.get(i, column), weights.get(i, q)));
        in_pivot_row.push(majority(&Vec::from_iter(votes)));
        meter.spend(steps_per_cell * rows.len() as f64)?;
    }

    let [u, v] = [in_pivot_column, in_pivot_row].map(without_common_factor);
    if u.iter().chain(&v).all(|factor| *factor == BigInt::from(1)) {
        return Ok(None);
    }
    for (row, of_row) in u.iter().enumerate() {
        if !weights.row(row).all(|(column, weight)| weight % (of_row * &v[column]) == BigInt::ZERO)
        {
            return Ok(None);
        }
        meter.spend(steps_per_cell * n as f64)?;
    }
    Ok(Some([u, v]))
}

/// Returns the indices of a line's cells that vote.
fn voters(length: usize) -> Vec<usize> {
    match length {
        ..=MAX_VOTERS => (0..length).collect(),
        _ => spread_cells(length, 1).take(MAX_VOTERS).map(|(index, _)| index).collect(),
    }
}

/// Returns a cell that is no exception, in a row and a column that have few. Most other cells then
/// make a 2×2 matrix of rank one with it.
fn find_pivot(weights: &Weights) -> Option<(usize, usize)> {
    let grid = weights.pattern();
    let cells = Vec::from_iter(spread_cells(grid.rows(), grid.columns()).take(PIVOTS + SAMPLES));
    let (pivots, samples) = cells.split_at(PIVOTS);
    let agreeing = |&(p, q): &(usize, usize)| {
        let agrees = |&&(row, column): &&(usize, usize)| {
            grid.get(row, column)
                && weights.get(row, column) * weights.get(p, q)
                    == weights.get(row, q) * weights.get(p, column)
        };
        if grid.get(p, q) { samples.iter().filter(agrees).count() } else { 0 }
    };
    pivots.iter().copied().max_by_key(agreeing).filter(|best| 3 * agreeing(best) >= SAMPLES)
}

/// Returns the non-zero value that more than half of the votes have, by Boyer and Moore's method.
fn majority(votes: &[BigInt]) -> Option<BigInt> {
    let mut leader = votes.first()?;
    let mut lead = 0;
    for vote in votes {
        if lead == 0 {
            leader = vote;
        }
        lead += if vote == leader { 1 } else { -1 };
    }
    let has_majority = 2 * votes.iter().filter(|&vote| vote == leader).count() > votes.len();
    (has_majority && *leader != BigInt::ZERO).then(|| leader.clone())
}

/// A line without a majority is all exceptions, and gets the factor 1.
fn without_common_factor(weights: Vec<Option<BigInt>>) -> Vec<BigInt> {
    let common = common_factor(&mut weights.iter().flatten().cloned());
    weights.into_iter().map(|weight| weight.map_or(1.into(), |weight| weight / &common)).collect()
}
