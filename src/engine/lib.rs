//! The counting and sampling algorithms, on a matrix of bits or of integers. Nothing here deals
//! with text or with C.
//!
//! This package is internal to `chess-count`, which depends on one exact version. Its items are not
//! public API.

pub mod arch;
pub mod cost;
pub mod matrix;
pub mod memory;
pub mod meter;
pub mod methods;
mod num;
pub mod placements;
pub mod plan;
pub mod settings;
pub mod small;
mod sort;
pub mod stop;
pub mod task;

pub use num_bigint::{BigInt, BigUint};

use matrix::{Grid, Integers, Weights};
use meter::Meter;
use num::unsigned;
use settings::Settings;
use stop::Stop;
use task::{Numbers, SignedNumbers, Window};

/// Returns r_k, the number of placements of k rooks.
pub fn rook_number(grid: &Grid, k: usize, settings: &Settings<'_>) -> Result<BigUint, Stop> {
    if k > grid.shorter_side() {
        return Ok(BigUint::ZERO);
    }
    let meter = Meter::new(settings);
    if let Some(count) = small::count(grid, k, settings.isa) {
        meter.explain(|| format!("{grid}: subset DP, {}", settings.isa.name()));
        return Ok(count.into());
    }
    Ok(unsigned(count(grid, None, Window::only(k), &meter)?.swap_remove(0)))
}

/// Returns r_0 to r_n, where n is the shorter side.
pub fn rook_polynomial(grid: &Grid, settings: &Settings<'_>) -> Result<Numbers, Stop> {
    let numbers = count(grid, None, Window::up_to(grid.shorter_side()), &Meter::new(settings))?;
    Ok(numbers.into_iter().map(unsigned).collect())
}

/// Returns the sum, over all placements of k rooks, of the product of their weights.
#[inline]
pub fn weighted_rook_number(
    matrix: Integers<'_>,
    k: usize,
    settings: &Settings<'_>,
) -> Result<BigInt, Stop> {
    let (rows, columns) = matrix.shape();
    if k == 0 || k > rows.min(columns) {
        return Ok(u8::from(k == 0).into());
    }
    let meter = Meter::new(settings);
    if let Some(count) = small::weighted::count(matrix, k, settings.isa) {
        meter.explain(|| format!("{rows}x{columns}: counted in machine words"));
        return Ok(count);
    }
    let weights = matrix.to_weights()?;
    Ok(count(weights.pattern(), Some(&weights), Window::only(k), &meter)?.swap_remove(0))
}

pub fn weighted_rook_polynomial(
    weights: &Weights,
    settings: &Settings<'_>,
) -> Result<SignedNumbers, Stop> {
    let grid = weights.pattern();
    count(grid, Some(weights), Window::up_to(grid.shorter_side()), &Meter::new(settings))
}

fn count(
    grid: &Grid,
    weights: Option<&Weights>,
    window: Window,
    meter: &Meter<'_>,
) -> Result<SignedNumbers, Stop> {
    let weights = weights.filter(|weights| !weights.is_all_ones());
    plan::admitted(grid, weights, window, meter)?.run(meter)
}
