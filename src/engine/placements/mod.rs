//! The placements themselves: listed, drawn at random, or counted by cell and by hits. No count
//! depends on any of it.
//!
//! `draws` and `by_cell` split a board and join its parts through `shares`. For each part,
//! `samplers` and `tallies` choose among the ways in `paths`, `bounded`, `rejection` and `minors`.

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
pub use draws::RandomPlacements;
pub use hits::hit_numbers;
pub use list::AllPlacements;
pub use samplers::Sampler;
pub use slots::Slots;
