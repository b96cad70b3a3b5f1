//! The frontier DP. It goes through the rows in order, and remembers only as much about the used
//! columns as later rows need.
//!
//! Columns that have cells in exactly the same later rows are interchangeable, and form a *class*.
//! A *state* says how many columns of each class hold a rook:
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
//! 1. A column is *live* from the first row with a cell in it to the last. Before that it is
//!    certainly free, so states leave it out.
//! 2. Afterwards it is *retired*, and leaves the state's key as well. Instead, a state stores one
//!    count for each total number of rooks.
//! 3. Only reachable states are stored, and only the totals that can still end within the window of
//!    wanted k.
//! 4. `order.rs` searches for a row order that keeps the number of states small.
//! 5. `schedule.rs` works out all the classes in advance, so that `sweep.rs` only has to shift and
//!    add the fields of a packed key.
//! 6. Counts are stored in digits shorter than a word, so adding them is a vector operation without
//!    carries. Carries are propagated once for each state and row.
//!
//! With weights, the columns of a class must also have the same weights in the later rows, and the
//! counts are residues. See `weighted.rs`.
//!
//! Cost: a look-up and an addition of long integers, for each state and each class in the row.

mod budget;
mod classes;
pub mod diagram;
mod estimate;
mod layer;
mod order;
mod reduced;
mod schedule;
mod states;
mod sweep;
mod weighted;

use crate::stop::Stop;
use crate::task::{CountOffer, Task};

pub fn offer(task: &Task<'_>) -> Result<Option<CountOffer>, Stop> {
    let Some(schedule) = budget::best_schedule(task)? else { return Ok(None) };
    Ok(Some(match task.weighted.cloned() {
        Some(weighted) => {
            CountOffer::signed(schedule.cost, move |job| weighted::count(&schedule, &weighted, job))
        }
        None => CountOffer::new(schedule.cost, move |job| sweep::count(&schedule, job)),
    }))
}
