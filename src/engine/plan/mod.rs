//! A plan is a tree that says how to count a board. `planner` builds it from the list in `methods`,
//! `describe` prints it and `run` executes it. `complement` and `factors` are the methods that plan
//! another matrix in turn, through `reduction`. `scaling` finds factors that a divisor would miss.

mod complement;
mod describe;
mod factors;
mod methods;
mod node;
mod planner;
mod product;
mod reduction;
mod run;
mod scaling;
mod split;
mod subproblem;

pub use methods::METHODS;
pub use node::{Kind, Node, Region};
pub use planner::Planner;
pub use run::admitted;
pub use split::{Part, split};
