//! The frontier DP: row by row, remembering only what the rows to come can tell apart.
//!
//! Columns that agree on all the rows to come are interchangeable, and make a class. A state says
//! how many columns of each class hold a rook:
//!
//! ```text
//! ways[no column used] = 1
//! for each row:
//!     for each state:
//!         next[state] += ways[state]
//!         for each class that the row has cells in:
//!             next[state with one more used there] += (size − used) · ways[state]
//!     merge the classes that now agree
//! ```
//!
//! 1. Columns that no row has reached yet are all free, so states leave them out.
//! 2. Columns whose rows are all done are retired. Their rooks are not part of a state's key, which
//!    instead leads to one number for each total of rooks.
//! 3. Only states that are reached are stored, and only totals that can still reach the window.
//! 4. `order` looks for an order of rows that keeps the states few.
//! 5. `schedule` works out the classes ahead, so that `sweep` only adds and shifts the fields of
//!    a packed key.
//! 6. Numbers have digits shorter than a word, so adding them is a vector operation with no
//!    carries. Those move once for each state and row.
//!
//! Cost: a look-up and an addition of long integers, for each state and each class in the row.

mod budget;
mod classes;
pub mod diagram;
mod estimate;
mod graph;
mod layer;
mod order;
mod schedule;
mod states;
mod sweep;

use super::{Offer, Task};
use crate::stop::Stop;

pub fn offer(task: &Task<'_>) -> Result<Option<Offer>, Stop> {
    let Some(schedule) = budget::best_schedule(task)? else { return Ok(None) };
    Ok(Some(Offer::new(schedule.cost, move |job| sweep::count(&schedule, job))))
}
