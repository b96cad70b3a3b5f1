//! The commands for a judge's operator.

mod case;
pub mod check;
mod data;
pub mod generate;
mod runner;
pub mod samples;
pub mod stress;
pub mod validate;
mod whitespace;
