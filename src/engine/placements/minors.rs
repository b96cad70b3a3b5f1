//! Counts minors, from which cell counts and draws follow. A minor is the board without one row and
//! one column. This is slow, but works on any board that can be counted.

use crate::cost::Cost;
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::plan::{Node, Planner};
use crate::stop::Stop;
use crate::task::{Numbers, Window};

/// A plan, and the cost of both making and running it.
pub struct Planned {
    pub plan: Node,
    pub cost: Cost,
}

impl Planned {
    pub fn new(grid: &Grid, window: Window, planner: &Planner<'_>) -> Result<Self, Stop> {
        let before = planner.spent();
        let plan = planner.plan(grid, window)?;
        let cost = plan.cost.then(Cost::of_steps(planner.spent() - before));
        Ok(Self { plan, cost })
    }
}

/// Returns the cost of planning and counting one minor of a board, given the plan for the `whole`.
///
/// One minor may happen to split and be far cheaper than the others, so the estimate comes from the
/// whole board. A minor costs at most about as much, and no more than the whole board with one rook
/// fewer.
pub fn cost(grid: &Grid, whole: &Planned, planner: &Planner<'_>) -> Result<Cost, Stop> {
    let window = whole.plan.window;
    if window.low == grid.shorter_side() {
        return Ok(whole.cost);
    }
    let with_fewer = Planned::new(grid, one_less(window), planner)?.cost;
    Ok(if with_fewer.steps < whole.cost.steps { with_fewer } else { whole.cost })
}

/// Counts one minor. The estimate for all of them was rough, so this keeps a running total.
pub fn count(minor: &Grid, window: Window, meter: &Meter<'_>) -> Result<Numbers, Stop> {
    let Planned { plan, cost } = Planned::new(minor, window, &Planner::new(meter))?;
    meter.admit(cost)?;
    meter.advance(cost.steps - plan.cost.steps)?;
    plan.count(meter)
}

/// Returns the window for the remaining rooks, once one is placed.
pub fn one_less(window: Window) -> Window {
    Window { low: window.low.saturating_sub(1), high: window.high - 1 }
}
