//! Hit numbers from rook numbers.
//!
//! On an m×n board with m ≥ n, k rooks on usable cells extend to n rooks on any cells in
//! (m − k)!/(m − n)! ways. So the hit numbers h_j satisfy
//!
//! ```text
//! Σ h_j·y^j = Σ r_k·(m − k)!/(m − n)!·(y − 1)^k
//! ```
//!
//! Substituting y = −1/x turns this into the form that `alternating_sums` computes, with k in
//! descending order.

use crate::cost::big_addition;
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::num::{alternating_sums, falling_scales, signed};
use crate::plan;
use crate::settings::Settings;
use crate::stop::Stop;
use crate::task::{Numbers, Window};

pub fn hit_numbers(grid: &Grid, settings: &Settings<'_>) -> Result<Numbers, Stop> {
    let (m, n) = (grid.rows().max(grid.columns()), grid.shorter_side());
    let meter = Meter::new(settings);
    let plan = plan::admitted(grid, None, Window::up_to(n), &meter)?;
    let each_k = n as f64 / 2.0 * big_addition(m, n);
    meter.expect(plan.cost.steps + each_k * (n + 1) as f64);

    let terms = signed(plan.count(&meter)?).into_iter().zip(falling_scales(&1.into(), m, n));
    let terms = terms.rev().map(|(number, scale)| number * scale).collect();
    let sums = alternating_sums(terms, n, &|| meter.advance(each_k))?;
    Ok(sums.into_iter().rev().map(|sum| sum.into_parts().1).collect())
}
