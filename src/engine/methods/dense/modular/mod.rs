//! Formulas that are computed modulo primes: those for weights, and the one for cell counts.

mod batch;
pub mod glynn;
pub mod glynn_cells;
mod matrix;
pub mod permanent;
mod row_sums;
pub mod ryser;
