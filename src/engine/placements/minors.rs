//! Counts on what is left of a board, many times over, under one meter.

use num_bigint::BigUint;

use crate::cost::Cost;
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::methods::Window;
use crate::plan::{Node, Planner};
use crate::small;
use crate::stop::Stop;

/// About what a count takes if it skips the planner.
const SMALL_STEPS: f64 = 2000.0;

/// r_k of the board of these rows and columns.
pub fn count(
    grid: &Grid,
    rows: &[usize],
    columns: &[usize],
    k: usize,
    meter: &Meter<'_>,
) -> Result<BigUint, Stop> {
    if k > rows.len().min(columns.len()) {
        return Ok(BigUint::ZERO);
    }
    let minor = grid.select(rows, columns);
    if let Some(count) = small::count(&minor, k, meter.isa()) {
        return meter.advance(SMALL_STEPS).map(|()| count.into());
    }
    let planner = Planner::new(meter);
    let plan = planner.plan(&minor, Window { low: k, high: k })?;
    plan.cost.admit(meter.settings.unlimited, plan.over_cap)?;
    meter.advance(planner.spent())?;
    Ok(plan.count(meter)?.swap_remove(0))
}

/// The plan for a whole board, from which the cost of its minors is judged.
pub struct Survey {
    pub plan: Node,
    planning: f64,
}

impl Survey {
    pub fn new(grid: &Grid, k: usize, meter: &Meter<'_>) -> Result<Self, Stop> {
        let planner = Planner::new(meter);
        Ok(Self {
            plan: planner.plan(grid, Window { low: k, high: k })?,
            planning: planner.spent(),
        })
    }

    /// Whether the work halves with each row and column that goes.
    pub fn is_exponential(&self) -> bool {
        self.plan.cost.terms > 0.0
    }

    /// The cost of the whole board, of planning `minors` more, and of counting `wholes` times as
    /// much again.
    pub fn cost(&self, minors: f64, wholes: f64) -> Cost {
        self.plan.cost.then(Cost::of_steps(minors * self.planning + wholes * self.plan.cost.steps))
    }
}
