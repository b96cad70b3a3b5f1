//! Listing placements, drawing them at random, cell counts and hit numbers. The counting methods do
//! not depend on this module.
//!
//! `draws` and `cells` split a board into parts, choose the cheapest method for each part, and
//! combine the results with `product_tree`.

pub mod cells;
pub mod draws;
mod hits;
mod list;
mod minors;
mod product_tree;

pub use cells::{ByCell, CELL_METHODS, Slots};
pub use draws::{PreparedDraws, RandomPlacements, SAMPLERS};
pub use hits::hit_numbers;
pub use list::AllPlacements;
