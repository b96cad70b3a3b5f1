//! Joins parts that share no row or column: their rook polynomials multiply.

use num_bigint::BigUint;

use crate::grid::Grid;
use crate::meter::Meter;
use crate::methods::{Job, Numbers, Window, addition_cost};

/// The job for a window that lies above the most rooks that fit.
pub fn zeros(grid: &Grid, window: Window) -> Job {
    let run = move |_, _: &Meter<'_>| Ok(vec![BigUint::ZERO; window.high + 1]);
    Job::after(Vec::new(), "more rooks than fit", grid, 0.0, run)
}

/// Multiplies the results of `parts`, each within its own window.
pub fn multiply(grid: &Grid, window: Window, parts: Vec<(Job, Window)>) -> Job {
    let (jobs, windows): (Vec<Job>, Vec<Window>) = parts.into_iter().unzip();
    let width = |window: Window| (window.high + 1 - window.low) as f64;
    let each_term = addition_cost(grid, window.high);
    let mut so_far = Window { low: 0, high: 0 };
    // Each part's window, with the window of the product before it and the cost of joining them.
    let joins: Vec<(Window, Window, f64)> = (windows.into_iter())
        .map(|part| {
            let before = so_far;
            so_far.low += part.low;
            so_far.high = window.high.min(before.high + part.high);
            (before, part, width(before) * width(part) * each_term)
        })
        .collect();

    let steps = joins.iter().map(|join| join.2).sum();
    let name = if jobs.len() == 1 { "one part" } else { "product of parts" };
    Job::after(jobs, name, grid, steps, move |factors, meter| {
        let mut product: Numbers = vec![1u8.into()];
        for (factor, &(before, part, steps)) in factors.iter().zip(&joins) {
            let mut next: Numbers = vec![BigUint::ZERO; window.high + 1];
            for i in before.low..=before.high {
                for j in part.low..=part.high.min(window.high - i) {
                    next[i + j] += &product[i] * &factor[j];
                }
                meter.advance(steps / width(before))?;
            }
            product = next;
        }
        product.resize(window.high + 1, BigUint::ZERO);
        Ok(product)
    })
}
