//! The counting methods. Each has its own file or folder.
//!
//! A method's `offer` function looks at a `Task`, and returns an estimated cost and a function that
//! does the count. `plan/methods.rs` lists them. No method depends on the planner, and only the
//! dense methods share code with each other.

pub mod degrees;
pub mod dense;
pub mod ferrers;
pub mod frontier;
pub mod planar;
pub mod rank_one;
pub mod subsets;
