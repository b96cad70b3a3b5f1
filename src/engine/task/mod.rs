//! What the counting methods and the code that chooses among them have in common.

pub mod modular;
mod offer;
mod size;
mod weighted;
mod window;

pub use offer::{CellsOffer, CountFn, Job, Numbers, Offer, SignedNumbers, Task};
pub use size::Size;
pub use weighted::WeightedTask;
pub use window::Window;
