//! Chooses and runs a sampler for one part of the board.

use super::bounded::Bounded;
use super::random::Random;
use super::rejection::{self, Rejection};
use crate::cost::{Cost, Needs, WORK_LIMIT};
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::methods::frontier::diagram::{Diagram, DiagramPlan};
use crate::placements::results::Rooks;
use crate::placements::{minors, paths};
use crate::plan::{Node, Planner};
use crate::stop::Stop;
use crate::task::{Numbers, Task, Window};

/// The number of draws is not known in advance, so samplers are compared for this many.
const TYPICAL_DRAWS: f64 = 100.0;
/// If a plan takes at most this many steps, looking for a better one would cost more than it could
/// save.
pub const CHEAP: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampler {
    Diagram,
    UnderBound,
    RejectingHoles,
    RejectingAttacks,
    Minors,
}

/// A sampler and its estimated cost, before any setup is done.
pub struct SamplerPlan {
    pub sampler: Sampler,
    pub setup: Cost,
    pub each: Cost,
    diagram_plan: Option<DiagramPlan>,
    /// A plan for the part's rook numbers, if its number of rooks can vary and no diagram provides
    /// them.
    plan: Option<Node>,
    is_transposed: bool,
}

pub enum Prepared {
    Diagram(Diagram),
    /// The sampler for the most recent number of rooks, and whether it uses the transposed board.
    UnderBound(Option<(usize, Bounded)>, bool),
    Rejection(Rejection),
    Minors,
}

impl SamplerPlan {
    fn new(sampler: Sampler, steps: f64) -> Self {
        // As for any count, 2^64 tries are refused even with no limit.
        let each = Cost::of_sum(steps, steps);
        Self {
            sampler,
            setup: Cost::default(),
            each,
            diagram_plan: None,
            plan: None,
            is_transposed: false,
        }
    }

    /// Returns the steps for the setup and a typical number of draws, by which plans are compared.
    pub fn price(&self) -> f64 {
        self.setup.steps + TYPICAL_DRAWS * self.each.steps
    }

    fn or_cheaper(self, other: Self) -> Self {
        if other.price() < self.price() { other } else { self }
    }

    /// Returns the cheapest plan that can draw any number of rooks in the window.
    pub fn cheapest(grid: &Grid, window: Window, planner: &Planner<'_>) -> Result<Self, Stop> {
        if grid.rows().max(grid.columns()) <= DiagramPlan::TINY_SIDE {
            return Self::for_sampler(Sampler::Diagram, grid, window, planner);
        }
        let mut best = Self::rejection(grid, window.high);
        if best.price() > CHEAP {
            best = best.or_cheaper(Self::under_bound(grid, window.high, planner)?);
        }
        best = best.with_rook_numbers(grid, window, planner)?;

        let (settings, mut missing_bytes) = (planner.meter.settings, None);
        if best.price() > CHEAP
            && let Some(diagram) = Self::diagram(&planner.task(grid, window, best.price()))?
        {
            if diagram.setup.is_over_memory_limit(settings) {
                missing_bytes = diagram.setup.memory_to_ask_for(settings);
            } else {
                best = best.or_cheaper(diagram);
            }
        }

        if best.each.steps > CHEAP * counts_per_draw(grid) {
            let (_, each) = minors::cost(grid, window, counts_per_draw(grid), planner)?;
            if each.steps < best.each.steps {
                best = Self { sampler: Sampler::Minors, each, ..best };
            }
        }
        // With more memory, the diagram would be built during the setup and a draw would need none.
        if missing_bytes.is_some() && best.each.steps > WORK_LIMIT {
            best.setup.if_uncapped = missing_bytes;
            best.each.if_uncapped = Some(Needs { steps: 0.0, bytes: 0.0 });
        }
        Ok(best)
    }

    /// Returns the plan that uses this sampler, whatever it costs.
    pub fn for_sampler(
        sampler: Sampler,
        grid: &Grid,
        window: Window,
        planner: &Planner<'_>,
    ) -> Result<Self, Stop> {
        let plan = match sampler {
            Sampler::Diagram => {
                let plan = Self::diagram(&planner.task(grid, window, f64::INFINITY))?;
                return Ok(plan.unwrap_or(Self::new(Sampler::Minors, f64::INFINITY)));
            }
            Sampler::UnderBound => Self::under_bound(grid, window.high, planner)?,
            Sampler::RejectingHoles => Self::new(sampler, rejection::costs(grid, window.high)[0]),
            Sampler::RejectingAttacks => Self::new(sampler, rejection::costs(grid, window.high)[1]),
            Sampler::Minors => {
                let (_, each) = minors::cost(grid, window, counts_per_draw(grid), planner)?;
                Self { each, ..Self::new(sampler, 0.0) }
            }
        };
        plan.with_rook_numbers(grid, window, planner)
    }

    /// Returns the cheaper of the two simple rejection samplers. They need no count, and the board
    /// need not be connected.
    pub fn rejection(grid: &Grid, k: usize) -> Self {
        let [holes, attacks] = rejection::costs(grid, k);
        Self::new(Sampler::RejectingHoles, holes)
            .or_cheaper(Self::new(Sampler::RejectingAttacks, attacks))
    }

    /// Plans rejection under the bound, for the board or its transpose, whichever is cheaper.
    fn under_bound(grid: &Grid, k: usize, planner: &Planner<'_>) -> Result<Self, Stop> {
        let plan = |grid: &Grid, is_transposed: bool| -> Result<Self, Stop> {
            let steps = Bounded::new(grid, k).steps(planner.meter)?;
            Ok(Self { is_transposed, ..Self::new(Sampler::UnderBound, steps) })
        };
        Ok(plan(grid, false)?.or_cheaper(plan(&grid.transposed(), true)?))
    }

    fn diagram(task: &Task<'_>) -> Result<Option<Self>, Stop> {
        Ok(DiagramPlan::new(task)?.map(|plan| {
            let each = Self::new(Sampler::Diagram, paths::STEPS_PER_ROW * plan.sizes.len() as f64);
            Self { setup: plan.cost, diagram_plan: Some(plan), ..each }
        }))
    }

    /// If the number of rooks in the part can vary, adds the count that a draw needs to choose it.
    fn with_rook_numbers(
        self,
        grid: &Grid,
        window: Window,
        planner: &Planner<'_>,
    ) -> Result<Self, Stop> {
        if window.width() == 1 {
            return Ok(self);
        }
        let plan = planner.plan(grid, window)?;
        Ok(Self { setup: plan.cost, plan: Some(plan), ..self })
    }

    /// Does the setup. Also returns numbers that are proportional to the part's rook numbers.
    pub fn prepare(
        self,
        grid: &Grid,
        window: Window,
        meter: &Meter<'_>,
    ) -> Result<(Prepared, Numbers), Stop> {
        if let Some(diagram_plan) = self.diagram_plan {
            let diagram = diagram_plan.build(meter)?;
            let numbers = paths::numbers(&diagram, window);
            return Ok((Prepared::Diagram(diagram), numbers));
        }
        let prepared = match self.sampler {
            Sampler::UnderBound => Prepared::UnderBound(None, self.is_transposed),
            Sampler::RejectingHoles => Prepared::Rejection(Rejection::of_holes(grid)),
            Sampler::RejectingAttacks => Prepared::Rejection(Rejection::of_attacks(grid)?),
            Sampler::Minors | Sampler::Diagram => Prepared::Minors,
        };
        Ok((prepared, self.plan.map_or(Ok(vec![1u8.into()]), |plan| plan.count(meter))?))
    }
}

/// A draw by minors counts about half of the cells' minors, which on average cost a third as much
/// as the whole board.
fn counts_per_draw(grid: &Grid) -> f64 {
    grid.cell_count() as f64 / 6.0
}

impl Prepared {
    pub fn draw(
        &mut self,
        grid: &Grid,
        k: usize,
        random: &mut Random,
        meter: &Meter<'_>,
    ) -> Result<Rooks, Stop> {
        match self {
            Self::Diagram(diagram) => Ok(paths::draw(diagram, k, random)),
            Self::Rejection(rejection) => rejection.draw(grid, k, random, meter),
            Self::Minors => minors::draw(grid, k, random, meter),
            Self::UnderBound(latest, is_transposed) => {
                latest.take_if(|latest| latest.0 != k);
                let side = || if *is_transposed { grid.transposed() } else { grid.clone() };
                let new = || (k, Bounded::new(&side(), k));
                let rooks = latest.get_or_insert_with(new).1.draw(random, meter)?;
                Ok(if *is_transposed {
                    rooks.into_iter().map(|(column, row)| (row, column)).collect()
                } else {
                    rooks
                })
            }
        }
    }
}
