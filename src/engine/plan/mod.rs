//! A plan is a tree of plain nodes. `choose` makes one, `describe` puts it in words, and `run`
//! follows it.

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
