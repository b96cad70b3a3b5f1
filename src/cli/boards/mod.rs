//! The commands that read board files.

pub mod cells;
mod heat_map;
pub mod numbers;
pub mod open;
mod picture;
pub mod placements;
