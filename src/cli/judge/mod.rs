//! The solver for the judge format: it reads cases, counts them in batches and prints the answers.

mod answers;
pub mod cases;
mod driver;
mod fast_path;
pub mod solve;
