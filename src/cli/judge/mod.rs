//! The judge's path: reading cases, counting them in batches, and printing.

pub mod solve;
