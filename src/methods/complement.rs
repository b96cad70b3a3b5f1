//! An m×n board from the rook numbers h_j of its holes.
//!
//! Inclusion–exclusion over the rooks that stand on holes gives
//! r_k·(m − k)! = [x^k] Σ_j (−1)^j·h_j·(m − j)!·x^j·(1 + x)^(n−j).
//! Cost: that of the holes, and n·k additions of big integers by Horner's rule.

use num_bigint::{BigInt, BigUint};

use super::{Job, Numbers, Task, Window, addition_cost, unsigned};
use crate::error::BoardError;
use crate::grid::Grid;
use crate::meter::Meter;

pub fn offer(task: &Task<'_>) -> Option<Job> {
    let (grid, high) = (task.grid, task.window.high);
    let (m, n) = (grid.rows(), grid.columns());
    let steps = (n + 1) as f64 * (high + 1) as f64 * 2.0 * addition_cost(grid, high);
    let planning = 20.0 * (m * n) as f64;
    if steps + planning >= task.to_beat {
        return None;
    }
    let holes = Grid::from_fn(m, n, |row, column| !grid.get(row, column));
    let input = task.plan?(&holes, Window { low: 0, high });
    let run = move |inputs: Vec<Numbers>, meter: &Meter<'_>| invert(&inputs[0], m, n, steps, meter);
    Some(Job::after(vec![input], "complement", grid, steps, run))
}

fn invert(
    holes: &[BigUint],
    m: usize,
    n: usize,
    steps: f64,
    meter: &Meter<'_>,
) -> Result<Numbers, BoardError> {
    // (m − j)! / (m − high)!, as the common factor would only make the numbers longer.
    let high = holes.len() - 1;
    let mut scales = vec![BigUint::from(1u8); high + 1];
    for j in (0..high).rev() {
        scales[j] = &scales[j + 1] * (m - j);
    }

    let mut sums = vec![BigInt::ZERO; high + 1];
    for j in 0..=n {
        for k in (1..=high.min(j)).rev() {
            let (lower, upper) = sums.split_at_mut(k);
            upper[0] += &lower[k - 1];
        }
        if j <= high {
            let term = BigInt::from(&holes[j] * &scales[j]);
            sums[j] += if j % 2 == 0 { term } else { -term };
        }
        meter.advance(steps / (n + 1) as f64)?;
    }
    Ok(sums.into_iter().zip(scales).map(|(sum, scale)| unsigned(sum) / scale).collect())
}
