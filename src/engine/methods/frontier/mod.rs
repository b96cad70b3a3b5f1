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

mod classes;
mod estimate;
mod order;
mod schedule;
mod states;
mod sweep;

use super::{Offer, Recipe, Task};
use crate::cost::{DAYS, WORK_LIMIT};
use crate::error::BoardError;
use order::{Graph, Search};
pub use schedule::Schedule;
pub use sweep::count;

/// Searching takes at most about this share of the cheapest count known. It gets less while another
/// method is still ahead, and more for its first try.
const SEARCH_SHARE: f64 = 1.0 / 6.0;
const LOSING_SHARE: f64 = 1.0 / 100.0;
const FIRST_SHARE: f64 = 1.0 / 4.0;
/// Each search keeps this many prefixes of each length.
const BEAM_WIDTHS: [usize; 6] = [1, 4, 16, 64, 256, 1024];
/// With no order at all by this width, there is none worth finding.
const BLIND_WIDTH: usize = 16;
/// A wider beam seldom improves on an order by more than this factor.
const HOPE: f64 = 100.0;
/// The steps beyond the plan's allowance that the narrowest searches may take.
const OVERDRAFT: f64 = 3e8;
/// Fitted: the least that a search and a schedule take for each row and each cell.
const STEPS_PER_ROW: f64 = 1500.0;
const STEPS_PER_CELL: f64 = 10.0;

pub fn offer(task: &Task<'_>) -> Result<Offer, BoardError> {
    let (grid, cells) = (task.grid, task.grid.cell_count());
    let one_try = STEPS_PER_ROW * grid.rows() as f64 + STEPS_PER_CELL * cells as f64;
    if cells == 0 || 4.0 * one_try > task.to_beat {
        return Ok(None);
    }
    let transposed = grid.transposed();
    let sides = [grid, &transposed];
    let graphs = Graph::both(grid, &transposed);

    let mut best: Option<Schedule> = None;
    // The steps so far, and those of the latest search on each side for each prefix in its beam.
    let (mut spent, mut latest) = (0.0, [0.0f64; 2]);
    let budget = |best: &Option<Schedule>, spent: f64| match best.as_ref().map(Schedule::price) {
        None if spent == 0.0 => FIRST_SHARE * task.to_beat,
        Some(price) if price < task.to_beat => SEARCH_SHARE * price,
        _ => LOSING_SHARE * task.to_beat,
    };
    'search: for width in BEAM_WIDTHS {
        for (style, side) in order::STYLES.into_iter().flat_map(|style| [(style, 0), (style, 1)]) {
            let allowance = task.allowance.get() + if width == 1 { OVERDRAFT } else { 0.0 };
            let budget = allowance.min(budget(&best, spent) - spent);
            if budget < one_try.max(latest[side] * width as f64) {
                break 'search;
            }
            let to_beat = best.as_ref().map_or(task.to_beat, |best| task.to_beat.min(best.price()));
            let mut search = Search::new(&graphs[side], task, style, width, to_beat, budget);
            let order = search.run()?;
            let schedule = order.and_then(|order| Schedule::new(sides[side], &order, task.window));
            latest[side] = search.spent() / width as f64;
            let steps = search.spent() + schedule.as_ref().map_or(0.0, |_| one_try / 2.0);
            task.allowance.set(task.allowance.get() - steps);
            spent += steps;
            let candidates = best.into_iter().chain(schedule);
            best = candidates.min_by(|one, other| one.price().total_cmp(&other.price()));
        }
        let hope = HOPE * task.to_beat.min(DAYS * WORK_LIMIT);
        if best.as_ref().map_or(width >= BLIND_WIDTH, |best| best.cost.steps > hope) {
            break;
        }
    }
    Ok(best.map(|schedule| {
        let cost = schedule.cost;
        (Recipe::Frontier(schedule), cost)
    }))
}
