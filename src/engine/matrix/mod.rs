//! A board as a matrix of bits, and what can be learned of it without counting.

pub mod bits;
pub mod components;
mod grid;
mod kinds;
pub mod matching;
pub mod walk;

pub use grid::{Grid, MAX_SIDE};
pub use kinds::Kinds;
