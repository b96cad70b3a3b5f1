//! Plans a count through a simpler matrix of the same shape.

use super::methods::Request;
use super::node::{ConvertFn, Kind};
use super::subproblem::Context;
use crate::cost::Cost;
use crate::matrix::{Grid, Weights};
use crate::task::choice::{Offer, Reply};
use crate::task::{Task, Window};

/// A part may be reduced, a part of the result reduced again, and so on. This limits the depth.
const MAX_DEPTH: usize = 16;
/// The same with weights, where each level holds a copy of them.
const MAX_WEIGHTED_DEPTH: usize = 4;
/// Fitted: making and planning another matrix of weights, for each cell.
const STEPS_PER_CELL: f64 = 100.0;
/// Fitted: the same for the matrix as a whole.
const STEPS_PER_MATRIX: f64 = 10_000.0;
/// A count must take this many times as long as that, before a reduction of its weights is tried.
const MIN_RATIO: f64 = 20.0;

pub struct Reduction {
    /// Like the request's grid, it has at least as many rows as columns.
    pub simpler: Simpler,
    /// The rook numbers that `convert` needs.
    pub window: Window,
    pub is_complement: bool,
    /// The cost of `convert`.
    pub steps: f64,
    pub convert: ConvertFn,
}

pub enum Simpler {
    Unweighted(Grid),
    Weighted(Weights),
}

/// Whether the plan has room for another reduction, and the count is slow enough to look for one.
pub fn is_worth_trying(request: &Request<'_>) -> bool {
    let Task { grid, weighted, to_beat, .. } = request.search();
    let depth = request.subproblem.context.depth;
    if weighted.is_none() {
        return depth < MAX_DEPTH;
    }
    let planning = STEPS_PER_MATRIX + STEPS_PER_CELL * grid.cell_count() as f64;
    depth < MAX_WEIGHTED_DEPTH && MIN_RATIO * planning < to_beat
}

impl Reduction {
    pub fn offer(self, request: &Request<'_>) -> Reply<Kind> {
        let Request { planner, subproblem, .. } = request;
        let context = Context {
            region: subproblem.context.region.clone(),
            depth: subproblem.context.depth + 1,
            is_complement: self.is_complement,
            rival: request.search().to_beat,
        };
        // The region describes the part as it lies on the board, which may be wide.
        let simpler = match self.simpler {
            Simpler::Unweighted(grid) if subproblem.is_transposed => {
                Simpler::Unweighted(grid.transposed())
            }
            Simpler::Weighted(weights) if subproblem.is_transposed => {
                Simpler::Weighted(weights.transposed(&|steps| planner.meter.spend(steps))?)
            }
            simpler => simpler,
        };
        let (grid, weights) = match &simpler {
            Simpler::Unweighted(grid) => (grid, None),
            Simpler::Weighted(weights) => (weights.pattern(), Some(weights)),
        };
        let plan = planner.board(grid, weights, self.window, &context)?;
        let cost = plan.cost.then(Cost::of_steps(self.steps));
        Ok(Some(Offer { cost, work: Kind::Reduction(plan.into(), self.convert) }))
    }
}
