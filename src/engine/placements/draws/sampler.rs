//! The interface of a method that draws placements on one part of the board.

use std::cell::OnceCell;
use std::rc::Rc;

use super::random::Random;
use super::rejection::StepsPerDraw;
use crate::cost::{Cost, Needs};
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::plan::{Node, Planner};
use crate::stop::Stop;
use crate::task::choice::{Offer, Reply};
use crate::task::{Numbers, Window};

/// The number of draws is not known in advance, so samplers are compared for this many.
pub const TYPICAL_DRAWS: f64 = 100.0;
/// If a plan takes at most this many steps, looking for a better one would cost more than it could
/// save.
pub const CHEAP: f64 = 1e6;

/// The row and the column of each rook.
pub type Rooks = Vec<(usize, usize)>;

pub trait Sampler: Send + Sync {
    /// Draws a placement of k rooks, of which there must be at least one.
    fn draw(
        &mut self,
        grid: &Grid,
        k: usize,
        random: &mut Random,
        meter: &Meter<'_>,
    ) -> Result<Rooks, Stop>;
}

/// Does a sampler's setup. Also returns numbers that are proportional to the part's rook numbers.
pub type PrepareFn =
    Box<dyn FnOnce(&Grid, &Meter<'_>) -> Result<(Box<dyn Sampler>, Numbers), Stop>>;

/// A sampler whose setup has not been done yet.
pub struct SamplerPlan {
    pub setup: Cost,
    /// The cost of each draw.
    pub each: Cost,
    pub prepare: PrepareFn,
}

pub type SamplerOffer = Offer<SamplerPlan>;

impl SamplerPlan {
    pub fn into_offer(self) -> SamplerOffer {
        let steps = self.setup.steps + TYPICAL_DRAWS * self.each.steps;
        let bytes = self.setup.bytes + self.each.bytes;
        // The limits apply to one draw.
        let if_uncapped = Some(Needs { steps: self.setup.steps + self.each.steps, bytes });
        Offer { cost: Cost { if_uncapped, ..Cost::of_tables(steps, bytes) }, work: self }
    }
}

/// Returns the cost of a draw. As for any count, 2^64 tries are refused even with no limit.
pub fn cost_of_draw(steps: f64) -> Cost {
    Cost::of_sum(steps, steps)
}

/// A request for a sampler that can draw any number of rooks in the window.
pub struct DrawTask<'a> {
    pub grid: &'a Grid,
    pub window: Window,
    pub planner: &'a Planner<'a>,
    /// The estimates for the two kinds of simple rejection, which are made together.
    pub rejection_steps: OnceCell<StepsPerDraw>,
    /// The plan for the rook numbers, which several offers share.
    counting: OnceCell<Rc<Node>>,
}

impl<'a> DrawTask<'a> {
    pub fn new(grid: &'a Grid, window: Window, planner: &'a Planner<'a>) -> Self {
        Self { grid, window, planner, rejection_steps: OnceCell::new(), counting: OnceCell::new() }
    }

    /// Makes an offer for a sampler that does not count. If the number of rooks in the part can
    /// vary, this adds the count that a draw needs to choose it.
    pub fn offer(
        &self,
        each: Cost,
        new_sampler: impl FnOnce(&Grid) -> Result<Box<dyn Sampler>, Stop> + 'static,
    ) -> Reply<SamplerPlan> {
        if self.window.width() > 1 && self.counting.get().is_none() {
            let plan = self.planner.plan(self.grid, self.window)?;
            self.counting.get_or_init(|| Rc::new(plan));
        }
        let counting = self.counting.get().cloned();
        let setup = counting.as_ref().map_or(Cost::default(), |plan| plan.cost);
        let prepare: PrepareFn = Box::new(move |grid, meter| {
            let numbers = match counting {
                Some(plan) => plan.count(meter)?,
                None => vec![1u8.into()],
            };
            Ok((new_sampler(grid)?, numbers))
        });
        Ok(Some(SamplerPlan { setup, each, prepare }.into_offer()))
    }
}
