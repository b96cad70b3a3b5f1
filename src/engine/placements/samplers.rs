//! The ways to draw from one part, and the choice among them.

use super::bounded::Bounded;
use super::random::Random;
use super::rejection::{self, Rejection};
use super::results::Rooks;
use super::{minors, paths};
use crate::cost::{Cost, WORK_LIMIT};
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::methods::frontier::diagram::{Diagram, DiagramPlan};
use crate::methods::{Numbers, Window};
use crate::plan::{Node, Planner};
use crate::stop::Stop;

/// Nobody says how many draws will follow, so the choice is made for this many.
const USUAL_DRAWS: f64 = 100.0;
/// At this price, looking for a better way would cost more than it could save.
pub const CHEAP: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampler {
    Diagram,
    UnderBound,
    RejectingHoles,
    RejectingAttacks,
    Minors,
}

/// A way to draw that is not yet prepared.
pub struct SamplerPlan {
    pub sampler: Sampler,
    pub setup: Cost,
    pub each: Cost,
    diagram_plan: Option<DiagramPlan>,
    /// For the part's numbers, if it may hold more rooks or fewer and has no diagram.
    plan: Option<Node>,
    is_transposed: bool,
}

pub enum Prepared {
    Diagram(Diagram),
    /// Made for the latest number of rooks, and whether for the transpose.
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

    pub fn price(&self) -> f64 {
        self.setup.steps + USUAL_DRAWS * self.each.steps
    }

    /// The cheaper of the two plain rejections, which need neither a count nor a connected board.
    pub fn plain(grid: &Grid, k: usize, forced: Option<Sampler>) -> Self {
        let [holes, attacks] = rejection::costs(grid, k);
        match forced {
            Some(Sampler::RejectingAttacks) => Self::new(Sampler::RejectingAttacks, attacks),
            None if attacks < holes => Self::new(Sampler::RejectingAttacks, attacks),
            _ => Self::new(Sampler::RejectingHoles, holes),
        }
    }

    /// The cheapest way, or the forced one, for any number of rooks in the window.
    pub fn best(
        grid: &Grid,
        window: Window,
        forced: Option<Sampler>,
        planner: &Planner<'_>,
    ) -> Result<Self, Stop> {
        let may_try = |sampler: Sampler, best: &Self| {
            forced.map_or(best.price() > CHEAP, |forced| forced == sampler)
        };
        let keep = |best: &mut Self, other: Self| {
            if forced.is_some() || other.price() < best.price() {
                *best = other;
            }
        };
        let is_tiny = grid.rows().max(grid.columns()) <= DiagramPlan::TINY_SIDE && forced.is_none();
        let mut best = if is_tiny {
            Self::new(Sampler::Minors, f64::INFINITY)
        } else {
            Self::plain(grid, window.high, forced)
        };
        if !is_tiny && may_try(Sampler::UnderBound, &best) {
            for (is_transposed, grid) in [(false, grid), (true, &grid.transposed())] {
                let steps = Bounded::new(grid, window.high).steps(planner.meter)?;
                keep(&mut best, Self { is_transposed, ..Self::new(Sampler::UnderBound, steps) });
            }
        }
        if !is_tiny && window.width() > 1 {
            let plan = planner.plan(grid, window)?;
            (best.setup, best.plan) = (plan.cost, Some(plan));
        }

        let (to_beat, mut missing_bytes) = (forced.map_or(best.price(), |_| f64::INFINITY), None);
        if may_try(Sampler::Diagram, &best)
            && let Some(diagram_plan) = DiagramPlan::new(&planner.task(grid, window, to_beat))?
        {
            let each =
                Self::new(Sampler::Diagram, paths::STEPS_PER_ROW * diagram_plan.sizes.len() as f64);
            if diagram_plan.cost.is_over_memory_limit(planner.meter.settings) && !is_tiny {
                missing_bytes = diagram_plan.cost.bytes_to_ask_for(planner.meter.settings);
            } else {
                keep(
                    &mut best,
                    Self { setup: diagram_plan.cost, diagram_plan: Some(diagram_plan), ..each },
                );
            }
        }

        // A draw counts for half of the cells, on boards that cost a third of the whole on average.
        let minors = grid.cell_count() as f64 / 6.0;
        if forced.map_or(best.each.steps > CHEAP * minors, |forced| forced == Sampler::Minors) {
            let each = minors::cost(grid, window, minors, planner)?;
            if forced.is_some() || each.steps < best.each.steps {
                best = Self { sampler: Sampler::Minors, each, ..best };
            }
        }
        // The tables would be kept beside those of the other parts, and a draw would need none.
        if missing_bytes.is_some() && best.each.steps > WORK_LIMIT {
            (best.setup.bytes_if_uncapped, best.each.bytes_if_uncapped) =
                (missing_bytes, Some(0.0));
        }
        Ok(best)
    }

    /// Also gives numbers in the ratio of the part's rook numbers.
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
            Sampler::RejectingAttacks => Prepared::Rejection(Rejection::of_attacks(grid)),
            Sampler::Minors | Sampler::Diagram => Prepared::Minors,
        };
        Ok((prepared, self.plan.map_or(Ok(vec![1u8.into()]), |plan| plan.count(meter))?))
    }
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
