//! What the counting methods and the code that chooses among them have in common.

pub mod choice;
mod count;
pub mod modular;
mod size;
mod weighted;
mod window;

pub use count::{CellsOffer, CountFn, CountOffer, Job, Numbers, SignedNumbers, Task};
pub use size::{Size, product_steps};
pub use weighted::WeightedTask;
pub use window::Window;
