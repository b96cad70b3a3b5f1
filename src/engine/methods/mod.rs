//! The counting methods, one a file or folder.
//!
//! Each has an `offer`, which looks at a [`Task`] and gives a way to count it, with the cost. No
//! method knows of the planner or of another method.

pub mod degrees;
pub mod dense;
pub mod ferrers;
pub mod frontier;
mod offer;
pub mod subsets;

pub use offer::{CountFn, Job, Numbers, Offer, Task, Window};
