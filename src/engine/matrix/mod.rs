//! A board as a matrix of bits, and graph algorithms on it.

pub mod bits;
pub mod components;
mod distinct;
mod grid;
mod integers;
pub mod matching;
pub mod walk;
mod weights;

pub use distinct::DistinctLines;
pub use grid::{Grid, MAX_SIDE, spread_cells};
pub use integers::Integers;
pub use weights::Weights;
