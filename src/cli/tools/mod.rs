//! The commands for a judge's operator.

mod case;
pub mod check;
pub mod generate;
pub mod samples;
pub mod stress;
pub mod validate;
