//! Chooses and runs a method for the cell counts of one part.

use num_bigint::BigUint;

use crate::cost::Cost;
use crate::matrix::{DistinctLines, Grid};
use crate::meter::Meter;
use crate::methods::dense::{modular::glynn_cells, sieve};
use crate::methods::frontier::diagram::{Diagram, DiagramPlan};
use crate::placements::results::Put;
use crate::placements::{minors, paths};
use crate::plan::{Node, Planner};
use crate::stop::Stop;
use crate::task::{CellsOffer, Job, Numbers, Window};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellMethod {
    Diagram,
    /// One pass of the permanent's sieve.
    Sieve,
    /// One pass of Glynn's formula for each prime.
    Glynn,
    Minors,
}

pub struct CellPlan {
    pub method: CellMethod,
    /// The total cost, including the part's rook numbers.
    pub cost: Cost,
    /// The steps for the cell counts alone.
    steps: f64,
    plan: Node,
    work: Work,
}

/// What a method has prepared. The options are filled in by `CellPlan::numbers`.
enum Work {
    Minors,
    OnePass(CellsOffer, Option<Numbers>),
    Diagram(Box<DiagramPlan>, Option<Diagram>),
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
        let distinct_cells = DistinctLines::of(grid).grid.cell_count() as f64;
        let (plan, cost) = minors::cost(grid, window, distinct_cells, planner)?;
        let counting = plan.cost;
        let mut best = Self {
            method: CellMethod::Minors,
            cost: counting.then(cost),
            steps: cost.steps,
            plan,
            work: Work::Minors,
        };
        let to_beat = |method: CellMethod, best: &Self| match forced {
            None => best.cost.steps,
            Some(forced) if forced == method => f64::INFINITY,
            Some(_) => 0.0,
        };

        for method in [CellMethod::Sieve, CellMethod::Glynn] {
            let task = planner.task(grid, window, to_beat(method, &best));
            let offer = match method {
                CellMethod::Sieve => sieve::offer_cells(&task),
                _ => glynn_cells::offer(&task, weight_limbs),
            };
            let Some(offer) = offer else { continue };
            // For a single k, the cell counts also yield the rook number.
            let cost = if window.width() == 1 { offer.cost } else { counting.then(offer.cost) };
            if cost.steps < task.to_beat {
                best = Self {
                    method,
                    cost,
                    steps: offer.cost.steps,
                    work: Work::OnePass(offer, None),
                    ..best
                };
            }
        }
        // The search for a row order estimates a single count, and the cell counts take at least
        // five times as long.
        let (limit, settings) = (to_beat(CellMethod::Diagram, &best), planner.meter.settings);
        if let Some(diagram_plan) = DiagramPlan::new(&planner.task(grid, window, limit / 5.0))? {
            let passes = paths::cells_cost(&diagram_plan, weight_limbs);
            let cost = diagram_plan.cost.and(passes);
            if cost.is_over_memory_limit(settings) {
                best.cost = best.cost.with_memory_hint(cost.memory_to_ask_for(settings));
            } else if cost.steps < limit {
                let work = Work::Diagram(diagram_plan.into(), None);
                best =
                    Self { method: CellMethod::Diagram, cost, steps: passes.steps, work, ..best };
            }
        }
        Ok(best)
    }

    /// Returns the part's rook numbers.
    pub fn numbers(&mut self, grid: &Grid, meter: &Meter<'_>) -> Result<Numbers, Stop> {
        let window = self.plan.window;
        match &mut self.work {
            Work::Diagram(plan, diagram) => {
                Ok(paths::numbers(diagram.insert(plan.build(meter)?), window))
            }
            Work::OnePass(offer, counts) if window.width() == 1 => {
                let job = Job { grid, window, steps: self.steps, meter };
                let counts = counts.insert((offer.count_fn)(&[1u8.into()], &job)?);
                // Each placement is counted once for each of its rooks.
                let sum: BigUint = usable_cells(grid)
                    .map(|(row, column)| &counts[row * grid.columns() + column])
                    .sum();
                Ok(vec![sum / window.high])
            }
            _ => self.plan.count(meter),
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
        let (window, steps) = (self.plan.window, self.steps);
        match self.work {
            Work::Minors => minors::cells(grid, (weights, window), meter, put),
            Work::Diagram(plan, diagram) => paths::cells(
                &plan,
                &diagram.expect("`numbers` built it"),
                (weights, window),
                steps,
                meter,
                put,
            ),
            Work::OnePass(offer, counts) => {
                let count = || (offer.count_fn)(weights, &Job { grid, window, steps, meter });
                let mut counts = counts.map_or_else(count, Ok)?;
                for (row, column) in usable_cells(grid) {
                    put((row, column), std::mem::take(&mut counts[row * grid.columns() + column]));
                }
                Ok(())
            }
        }
    }
}

fn usable_cells(grid: &Grid) -> impl Iterator<Item = (usize, usize)> {
    (0..grid.rows()).flat_map(|row| grid.cells(row).map(move |column| (row, column)))
}
