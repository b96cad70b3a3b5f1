//! The judge's path: reading cases, counting them in batches, and printing.

mod answers;
pub mod cases;
mod driver;
mod fast_path;
pub mod solve;
