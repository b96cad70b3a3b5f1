//! The commands for people who run an online judge.

mod case;
pub mod check;
mod compared;
mod data;
pub mod generate;
mod runner;
pub mod samples;
pub mod stress;
pub mod validate;
mod whitespace;
