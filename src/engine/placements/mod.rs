//! Listing placements, drawing them at random, cell counts and hit numbers. The counting methods do
//! not depend on this module.
//!
//! `draws` and `by_cell` split a board into parts, and combine their results with `product_tree`.
//! For each part, `samplers` and `cell_methods` choose the cheapest algorithm.

pub mod cells;
pub mod draws;
mod hits;
mod list;
mod minors;
mod paths;
mod product_tree;
mod results;

pub use cells::{ByCell, CellMethod, Slots};
pub use draws::{PreparedDraws, RandomPlacements, Sampler};
pub use hits::hit_numbers;
pub use list::AllPlacements;
