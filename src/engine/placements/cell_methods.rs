//! The ways to count one part by cell, and the choice among them.

use num_bigint::BigUint;

use super::results::Put;
use super::{minors, paths};
use crate::cost::Cost;
use crate::matrix::{Grid, Kinds};
use crate::meter::Meter;
use crate::methods::dense::permanent;
use crate::methods::frontier::diagram::{Diagram, Outline};
use crate::methods::{Numbers, Window};
use crate::plan::{Node, Planner};
use crate::stop::Stop;

/// Fitted: a pass of the sieve that sorts its terms by column, against a plain one.
const SORTING_PASS: f64 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tally {
    Diagram,
    /// One pass of the permanent's sieve for each kind of row.
    Sieve,
    Minors,
}

pub struct Tallier {
    pub tally: Tally,
    /// With that of the part's own numbers.
    pub cost: Cost,
    /// Of counting by cell alone.
    steps: f64,
    plan: Node,
    outline: Option<Outline>,
    diagram: Option<Diagram>,
}

impl Tallier {
    /// The cheapest way, or the forced one if it applies. Weights will have so many limbs.
    pub fn best(
        grid: &Grid,
        window: Window,
        weight_limbs: f64,
        forced: Option<Tally>,
        planner: &Planner<'_>,
    ) -> Result<Self, Stop> {
        let kinds = Kinds::of(grid);
        let cost = minors::cost(grid, window, kinds.grid.cell_count() as f64, planner)?;
        let plan = planner.plan(grid, window)?;
        let counting = plan.cost;
        let mut best = Self {
            tally: Tally::Minors,
            cost: counting.then(cost),
            steps: cost.steps,
            plan,
            outline: None,
            diagram: None,
        };
        let to_beat = |tally: Tally, best: &Self| match forced {
            None => best.cost.steps,
            Some(forced) if forced == tally => f64::INFINITY,
            Some(_) => 0.0,
        };

        let task = planner.task(grid, window, to_beat(Tally::Sieve, &best));
        if let Some(offer) = permanent::offer(&task) {
            let steps = SORTING_PASS * kinds.rows.len() as f64 * offer.cost.steps;
            if counting.steps + steps < task.to_beat {
                best = Self {
                    tally: Tally::Sieve,
                    cost: counting.then(Cost { steps, ..offer.cost }),
                    steps,
                    ..best
                };
            }
        }
        // The search compares one plain count, and the passes take about ten.
        let limit = to_beat(Tally::Diagram, &best);
        if let Some(outline) = Outline::new(&planner.task(grid, window, limit / 10.0))? {
            let passes = paths::cells_cost(&outline, weight_limbs);
            let cost = outline.cost.and(passes);
            if cost.is_over_cap(planner.meter.settings) {
                best.cost = best.cost.for_want_of(cost.bytes_to_ask_for(planner.meter.settings));
            } else if cost.steps < limit {
                best = Self {
                    tally: Tally::Diagram,
                    cost,
                    steps: passes.steps,
                    outline: Some(outline),
                    ..best
                };
            }
        }
        Ok(best)
    }

    /// The part's rook numbers.
    pub fn numbers(&mut self, meter: &Meter<'_>) -> Result<Numbers, Stop> {
        self.diagram = self.outline.as_ref().map(|outline| outline.build(meter)).transpose()?;
        match &self.diagram {
            Some(diagram) => Ok(paths::numbers(diagram, self.plan.window)),
            None => self.plan.count(meter),
        }
    }

    /// Follows `numbers`. A placement of j rooks weighs `weights[j − low]`.
    pub fn cells(
        self,
        grid: &Grid,
        weights: &[BigUint],
        meter: &Meter<'_>,
        put: Put<'_>,
    ) -> Result<(), Stop> {
        // A lone weight would only make every number on the way longer.
        let one = [BigUint::from(1u8)];
        let (weights, scale) =
            if let [weight] = weights { (&one[..], weight) } else { (weights, &one[0]) };
        let put = &mut |cell: (usize, usize), count: BigUint| put(cell, count * scale);
        let window = self.plan.window;
        match (self.outline.zip(self.diagram), self.tally) {
            (Some((outline, diagram)), _) => {
                paths::cells(&outline, &diagram, (weights, window), self.steps, meter, put)
            }
            (None, Tally::Sieve) => {
                let rows = grid.twins();
                for row in rows.iter().map(|twins| twins[0]) {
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
