//! The placements themselves: listed, drawn at random, or counted by cell and by hits. All of it
//! is built on counts and matchings, and no count depends on it.

mod by_cell;
mod by_counts;
mod draws;
mod hits;
mod list;
mod minors;
mod random;
mod rejection;

pub use by_cell::ByCell;
pub use draws::{Drawer, Sampler};
pub use hits::hit_numbers;
pub use list::Lister;
