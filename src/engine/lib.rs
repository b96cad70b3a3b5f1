//! The counting and sampling algorithms, on a matrix of bits. Nothing here deals with text or with
//! C.
//!
//! This package is internal to `chess-count`, which depends on one exact version. Its items are not
//! public API.

pub mod arch;
pub mod cost;
pub mod matrix;
pub mod meter;
pub mod methods;
mod num;
pub mod placements;
pub mod plan;
pub mod settings;
pub mod small;
mod sort;
pub mod stop;

pub use num_bigint::BigUint;

use matrix::Grid;
use meter::Meter;
use methods::{Numbers, Window};
use settings::Settings;
use stop::Stop;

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
    Ok(plan::admitted(grid, Window::only(k), &meter)?.run(&meter)?.swap_remove(0))
}

/// Returns r_0 to r_n, where n is the shorter side.
pub fn rook_polynomial(grid: &Grid, settings: &Settings<'_>) -> Result<Numbers, Stop> {
    let meter = Meter::new(settings);
    plan::admitted(grid, Window::up_to(grid.shorter_side()), &meter)?.run(&meter)
}
