//! Chooses and runs a method for the cell counts of one part.

use num_bigint::BigUint;

use super::results::Put;
use super::{minors, paths};
use crate::cost::Cost;
use crate::matrix::{DistinctLines, Grid};
use crate::meter::Meter;
use crate::methods::dense::permanent;
use crate::methods::frontier::diagram::{Diagram, DiagramPlan};
use crate::methods::{Numbers, Window};
use crate::plan::{Node, Planner};
use crate::stop::Stop;

/// Fitted: a pass of the sieve that sorts its terms by column, against a plain one.
const SORTING_PASS: f64 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellMethod {
    Diagram,
    /// One pass of the permanent's sieve for each kind of row.
    Sieve,
    Minors,
}

pub struct CellPlan {
    pub method: CellMethod,
    /// The total cost, including the part's rook numbers.
    pub cost: Cost,
    /// The steps for the cell counts alone.
    steps: f64,
    plan: Node,
    diagram_plan: Option<DiagramPlan>,
    diagram: Option<Diagram>,
}

impl CellPlan {
    /// Returns the cheapest plan, or the one for the `forced` method if that applies. Each weight
    /// will have `weight_limbs` limbs.
    pub fn best(
        grid: &Grid,
        window: Window,
        weight_limbs: f64,
        forced: Option<CellMethod>,
        planner: &Planner<'_>,
    ) -> Result<Self, Stop> {
        let kinds = DistinctLines::of(grid);
        let cost = minors::cost(grid, window, kinds.grid.cell_count() as f64, planner)?;
        let plan = planner.plan(grid, window)?;
        let counting = plan.cost;
        let mut best = Self {
            method: CellMethod::Minors,
            cost: counting.then(cost),
            steps: cost.steps,
            plan,
            diagram_plan: None,
            diagram: None,
        };
        let to_beat = |method: CellMethod, best: &Self| match forced {
            None => best.cost.steps,
            Some(forced) if forced == method => f64::INFINITY,
            Some(_) => 0.0,
        };

        let task = planner.task(grid, window, to_beat(CellMethod::Sieve, &best));
        if let Some(offer) = permanent::offer(&task) {
            let steps = SORTING_PASS * kinds.rows.len() as f64 * offer.cost.steps;
            if counting.steps + steps < task.to_beat {
                best = Self {
                    method: CellMethod::Sieve,
                    cost: counting.then(Cost { steps, ..offer.cost }),
                    steps,
                    ..best
                };
            }
        }
        // The search for a row order estimates a single count, and the cell counts take about ten
        // times as long.
        let limit = to_beat(CellMethod::Diagram, &best);
        if let Some(diagram_plan) = DiagramPlan::new(&planner.task(grid, window, limit / 10.0))? {
            let passes = paths::cells_cost(&diagram_plan, weight_limbs);
            let cost = diagram_plan.cost.and(passes);
            if cost.is_over_memory_limit(planner.meter.settings) {
                best.cost =
                    best.cost.with_memory_hint(cost.bytes_to_ask_for(planner.meter.settings));
            } else if cost.steps < limit {
                best = Self {
                    method: CellMethod::Diagram,
                    cost,
                    steps: passes.steps,
                    diagram_plan: Some(diagram_plan),
                    ..best
                };
            }
        }
        Ok(best)
    }

    /// The part's rook numbers.
    pub fn numbers(&mut self, meter: &Meter<'_>) -> Result<Numbers, Stop> {
        self.diagram =
            self.diagram_plan.as_ref().map(|diagram_plan| diagram_plan.build(meter)).transpose()?;
        match &self.diagram {
            Some(diagram) => Ok(paths::numbers(diagram, self.plan.window)),
            None => self.plan.count(meter),
        }
    }

    /// Counts the cells. Call `numbers` first. A placement of j rooks has weight `weights[j −
    /// low]`.
    pub fn cells(
        self,
        grid: &Grid,
        weights: &[BigUint],
        meter: &Meter<'_>,
        put: Put<'_>,
    ) -> Result<(), Stop> {
        // A single weight is applied at the end, to keep the intermediate numbers small.
        let one = [BigUint::from(1u8)];
        let (weights, scale) =
            if let [weight] = weights { (&one[..], weight) } else { (weights, &one[0]) };
        let put = &mut |cell: (usize, usize), count: BigUint| put(cell, count * scale);
        let window = self.plan.window;
        match (self.diagram_plan.zip(self.diagram), self.method) {
            (Some((diagram_plan, diagram)), _) => {
                paths::cells(&diagram_plan, &diagram, (weights, window), self.steps, meter, put)
            }
            (None, CellMethod::Sieve) => {
                let rows = grid.groups_of_equal_rows();
                for row in rows.iter().map(|equal_lines| equal_lines[0]) {
                    let mut counts = permanent::through_row(
                        grid,
                        window.high,
                        row,
                        self.steps / rows.len() as f64,
                        meter,
                    )?;
                    grid.cells(row)
                        .for_each(|column| put((row, column), std::mem::take(&mut counts[column])));
                }
                Ok(())
            }
            (None, _) => minors::cells(grid, (weights, window), meter, put),
        }
    }
}
