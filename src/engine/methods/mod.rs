//! The counting methods. Each has its own file or folder.
//!
//! A method's `offer` function looks at a [`Task`], and returns an estimated cost and a function
//! that does the count. The planner picks the cheapest offer. No method depends on the planner or
//! on another method.

pub mod degrees;
pub mod dense;
pub mod ferrers;
pub mod frontier;
mod modular;
mod offer;
pub mod planar;
pub mod size;
pub mod subsets;
pub mod weighted;
mod window;

pub use offer::{CellsOffer, CountFn, Job, Numbers, Offer, SignedNumbers, Task};
pub use size::Size;
pub use window::Window;
