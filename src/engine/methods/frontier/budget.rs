//! Decides how long to search for a row order. It tries wider and wider beams for as long as the
//! search is cheap compared with the count.

use super::order::{STYLES, Search};
use super::reduced::ReducedBoard;
use super::schedule::Schedule;
use crate::cost::DAYS_OF_STEPS;
use crate::stop::Stop;
use crate::task::Task;

/// While this method is the cheapest, the search may take this fraction of its count.
const SEARCH_SHARE: f64 = 1.0 / 6.0;
/// While another method is cheaper, it may take this fraction of that count.
const LOSING_SHARE: f64 = 1.0 / 100.0;
/// The first try may take this fraction.
const FIRST_SHARE: f64 = 1.0 / 4.0;
/// The beam widths to try, in order.
const BEAM_WIDTHS: [usize; 6] = [1, 4, 16, 64, 256, 1024];
/// If no order has been found at this width, the search gives up.
const GIVE_UP_WIDTH: usize = 16;
/// A wider beam seldom improves on an order by more than this factor.
const MAX_IMPROVEMENT: f64 = 100.0;
/// Searches of width 1 may exceed the planner's allowance by this many steps.
const EXTRA_ALLOWANCE: f64 = 3e8;
/// Fitted: the least that one search and its schedule take for each row.
const STEPS_PER_ROW: f64 = 1500.0;
/// Fitted: the same for each cell.
const STEPS_PER_CELL: f64 = 10.0;

/// The search sees only the pattern, so it cannot tell when weights make a dense board hopeless.
const MAX_WEIGHTED_CELLS: usize = 1 << 18;

/// The cheapest schedule found, for the board or for its transpose.
pub fn best_schedule(task: &Task<'_>) -> Result<Option<Schedule>, Stop> {
    let grid = task.grid;
    let cells = task.grid.cell_count();
    let one_try = STEPS_PER_ROW * grid.rows() as f64 + STEPS_PER_CELL * cells as f64;
    if cells == 0
        || 4.0 * one_try > task.to_beat
        || task.weighted.is_some() && cells > MAX_WEIGHTED_CELLS
    {
        return Ok(None);
    }
    let weights = task.weighted.map(|weighted| &*weighted.weights);
    let spend = |steps: f64| task.meter.spend(steps);
    let transposed_weights = weights.map(|weights| weights.transposed(&spend)).transpose()?;
    let weights = [weights, transposed_weights.as_ref()];
    let transposed = grid.transposed();
    let sides = [grid, &transposed];
    let boards = ReducedBoard::both(grid, &transposed);

    let mut best: Option<Schedule> = None;
    let mut spent = 0.0;
    // The steps that the latest search on each side took, divided by its beam width.
    let mut per_prefix = [0.0f64; 2];
    for width in BEAM_WIDTHS {
        for (style, side) in STYLES.into_iter().flat_map(|style| [(style, 0), (style, 1)]) {
            let price = best.as_ref().map_or(f64::INFINITY, |best| best.price);
            let budget = steps_left(task, width, price, spent);
            if budget < one_try.max(per_prefix[side] * width as f64) {
                return Ok(best);
            }
            let to_beat = task.to_beat.min(price);
            let mut search = Search::new(&boards[side], task, style, width, to_beat, budget);
            let order = search.run()?;
            per_prefix[side] = search.spent() / width as f64;

            let mut steps = search.spent();
            if let Some(order) = order {
                let schedule = Schedule::new(sides[side], weights[side], order, task)?;
                steps += one_try / 2.0 + schedule.as_ref().map_or(0.0, |schedule| schedule.spent);
                if let Some(schedule) = schedule.filter(|schedule| schedule.price < price) {
                    best = Some(Schedule { is_transposed: side == 1, ..schedule });
                }
            }
            task.allowance.set(task.allowance.get() - steps);
            spent += steps;
        }
        let is_hopeless = match &best {
            Some(best) => best.cost.steps > MAX_IMPROVEMENT * task.to_beat.min(DAYS_OF_STEPS),
            None => width >= GIVE_UP_WIDTH,
        };
        if is_hopeless {
            break;
        }
    }
    Ok(best)
}

/// Returns the steps that the next search may take. `price` is that of the best schedule so far.
fn steps_left(task: &Task<'_>, width: usize, price: f64, spent: f64) -> f64 {
    let share = if price < task.to_beat {
        SEARCH_SHARE * price
    } else if spent == 0.0 {
        FIRST_SHARE * task.to_beat
    } else {
        LOSING_SHARE * task.to_beat
    };
    let extra = if width == 1 { EXTRA_ALLOWANCE } else { 0.0 };
    (share - spent).min(task.allowance.get() + extra)
}
