//! Closed forms for r_0 to r_3 of a matrix of integers.
//!
//! The sum of a line's weights takes the place of its degree. For a cell of weight w, whose row sums
//! to R and whose column sums to C:
//!
//! ```text
//! p_1 = Σ w
//! p_2 = Σ R² + Σ C² − Σ w²
//! p_3 = Σ R³ + Σ C³ − Σ w³ + 3·Σ w·(R − w)·(C − w)
//! ```
//!
//! The powers of R and C are summed over the lines, and the rest over the cells. Cost: two passes
//! over the cells.

use num_bigint::BigInt;

use super::from_power_sums;
use crate::cost::Cost;
use crate::matrix::Weights;
use crate::memory::check_available;
use crate::stop::Stop;
use crate::task::{CountOffer, Job, SignedNumbers, Task, WeightedTask, product_steps};

/// For each highest k, the big multiplications that one cell or one line takes.
const PRODUCTS: [f64; 4] = [0.0, 0.0, 1.0, 4.0];

pub fn offer(task: &Task<'_>, weighted: &WeightedTask) -> Option<CountOffer> {
    let products = PRODUCTS.get(task.window.high)?;
    let lines = (task.grid.rows() + task.grid.columns()) as f64;
    let limbs = weighted.weight_limbs();
    let each = product_steps(limbs, 0.0) + products * product_steps(limbs, limbs);
    let cost = Cost::of_steps((task.grid.cell_count() as f64 + lines) * each);

    let bytes_of_sums = 8.0 * limbs * lines;
    let weights = weighted.weights.clone();
    Some(CountOffer::signed(cost, move |job| {
        check_available(bytes_of_sums)?;
        count(&weights, job)
    }))
}

fn count(weights: &Weights, job: &Job<'_>) -> Result<SignedNumbers, Stop> {
    let &Job { grid, window, steps, meter } = job;
    let mut row_sums = vec![BigInt::ZERO; grid.rows()];
    let mut column_sums = vec![BigInt::ZERO; grid.columns()];
    for (row, row_sum) in row_sums.iter_mut().enumerate() {
        for (column, weight) in weights.row(row) {
            *row_sum += weight;
            column_sums[column] += weight;
        }
    }
    let p_1: BigInt = row_sums.iter().sum();
    if window.high < 2 {
        return Ok(from_power_sums(&[p_1], window));
    }

    let each = steps / (grid.cell_count() + grid.rows() + grid.columns()) as f64;
    let mut p_2 = BigInt::ZERO;
    let mut p_3 = BigInt::ZERO;
    for sum in row_sums.iter().chain(&column_sums) {
        let square = sum * sum;
        p_3 += &square * sum;
        p_2 += square;
        meter.advance(each)?;
    }
    for (row, row_sum) in row_sums.iter().enumerate() {
        for (column, weight) in weights.row(row) {
            let square = weight * weight;
            if window.high == 3 {
                let paths = (row_sum - weight) * (&column_sums[column] - weight);
                p_3 += weight * (paths * 3 - &square);
            }
            p_2 -= square;
            meter.advance(each)?;
        }
    }
    Ok(from_power_sums(&[p_1, p_2, p_3], window))
}
