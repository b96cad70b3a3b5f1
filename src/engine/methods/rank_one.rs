//! A matrix of rank one, whose weights are u_i·v_j.
//!
//! A placement's product depends only on which rows and columns it uses, and k rooks fill those in
//! k! ways. So r_k = k!·e_k(u)·e_k(v), where e_k is the elementary symmetric polynomial. The first
//! column serves as u and the first row as v, which makes each weight too large by a factor of the
//! first cell. Cost: (m + n)·k multiplications.

use num_bigint::BigInt;

use crate::cost::Cost;
use crate::matrix::Weights;
use crate::memory::check_available;
use crate::meter::Meter;
use crate::num::truncated_product;
use crate::stop::Stop;
use crate::task::{CountOffer, Job, SignedNumbers, Task, Window, product_steps};

pub fn offer(task: &Task<'_>) -> Result<Option<CountOffer>, Stop> {
    let (m, n) = (task.grid.rows(), task.grid.columns());
    let Some(weighted) = task.weighted else { return Ok(None) };
    if task.grid.cell_count() < m * n {
        return Ok(None);
    }
    let Window { low, high } = task.window;
    let weight_limbs = weighted.weight_limbs();
    let limbs = weighted.size.limbs();
    let additions = m * (high.min(m - low) + 1) + n * (high.min(n - low) + 1);
    let expanding = additions as f64 * product_steps(limbs / 2.0, weight_limbs);
    let finishing = 4.0 * task.window.width() as f64 * product_steps(limbs, limbs);
    let steps = expanding + finishing;

    let steps_per_cell = 2.0 * product_steps(weight_limbs, weight_limbs);
    if steps + (m * n) as f64 * steps_per_cell >= task.to_beat
        || !has_rank_one(&weighted.weights, steps_per_cell, task.meter)?
    {
        return Ok(None);
    }
    let bytes_of_sums = 16.0 * limbs * (high.min(m - low) + 1) as f64;
    let weights = weighted.weights.clone();
    Ok(Some(CountOffer::signed(Cost::of_steps(steps), move |job| {
        check_available(bytes_of_sums)?;
        count(&weights, job)
    })))
}

fn has_rank_one(weights: &Weights, steps_per_cell: f64, meter: &Meter<'_>) -> Result<bool, Stop> {
    let corner = weights.get(0, 0);
    for row in 1..weights.pattern().rows() {
        let first = weights.get(row, 0);
        for ((_, weight), (_, top)) in weights.row(row).zip(weights.row(0)).skip(1) {
            if weight * corner != first * top {
                return Ok(false);
            }
            meter.spend(steps_per_cell)?;
        }
    }
    Ok(true)
}

fn count(weights: &Weights, job: &Job<'_>) -> Result<SignedNumbers, Stop> {
    let &Job { grid, window, steps, meter } = job;
    let u = Vec::from_iter((0..grid.rows()).map(|row| weights.get(row, 0)));
    let v = Vec::from_iter((0..grid.columns()).map(|column| weights.get(0, column)));
    let each = steps / (u.len() + v.len() + window.width()) as f64;
    let of_rows = symmetric_sums(&u, window, each, meter)?;
    let of_columns = symmetric_sums(&v, window, each, meter)?;

    let mut factorial: BigInt = (1..=window.low).product();
    let mut excess = weights.get(0, 0).pow(window.low as u32);
    let mut numbers = Vec::new();
    for (index, (of_rows, of_columns)) in of_rows.iter().zip(&of_columns).enumerate() {
        numbers.push(of_rows * of_columns / &excess * &factorial);
        factorial *= window.low + index + 1;
        excess *= weights.get(0, 0);
        meter.advance(each)?;
    }
    Ok(numbers)
}

/// Returns e_k of the values for each k in the window. Those are the coefficients of Π (1 + value·x).
fn symmetric_sums(
    values: &[&BigInt],
    window: Window,
    steps_per_value: f64,
    meter: &Meter<'_>,
) -> Result<SignedNumbers, Stop> {
    let mut sums: SignedNumbers = vec![1.into()];
    let mut lowest = 0;
    for (done, &value) in (1..).zip(values) {
        let length = window.high.min(done) + 1 - lowest;
        sums = truncated_product(&sums, &[1.into(), value.clone()], length, &|| Ok(()))?;
        // Drop a coefficient that the remaining values cannot raise into the window.
        if lowest + (values.len() - done) < window.low {
            sums.remove(0);
            lowest += 1;
        }
        meter.advance(steps_per_value)?;
    }
    Ok(sums)
}
