//! The commands for a judge's operator.

pub mod case;
pub mod check;
pub mod generate;
pub mod stress;
pub mod validate;
