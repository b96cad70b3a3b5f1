//! Formulas for boards without weights, computed exactly with numbers that are split into limbs.

pub mod glynn;
mod polynomials;
pub mod ryser;
mod stages;
