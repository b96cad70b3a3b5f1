//! Listing placements, drawing them at random, cell counts and hit numbers. The counting methods do
//! not depend on this module.
//!
//! `draws` and `by_cell` split a board into parts, and combine their results with `product_tree`.
//! For each part, `samplers` and `cell_methods` choose the cheapest algorithm.

pub mod bounded;
mod by_cell;
mod cell_methods;
mod draws;
mod hits;
mod list;
mod minors;
mod paths;
mod product_tree;
mod random;
mod rejection;
mod results;
mod samplers;
mod slots;

pub use by_cell::ByCell;
pub use cell_methods::CellMethod;
pub use draws::{PreparedDraws, RandomPlacements};
pub use hits::hit_numbers;
pub use list::AllPlacements;
pub use samplers::Sampler;
pub use slots::Slots;
