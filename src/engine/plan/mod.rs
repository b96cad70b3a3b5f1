//! A plan is a tree that says how to count a board. `choose` builds it, `describe` prints it and
//! `run` executes it.

mod choose;
mod complement;
mod describe;
mod node;
mod product;
mod run;
mod split;

pub use choose::Planner;
pub use node::{Kind, Method, Node, Region};
pub use run::admitted;
pub use split::{Part, split};
