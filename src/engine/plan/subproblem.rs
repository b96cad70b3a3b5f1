//! A connected board that the planner needs a method for.

use std::rc::Rc;

use super::node::Region;
use crate::matrix::{Grid, Weights};
use crate::meter::Meter;
use crate::stop::Stop;
use crate::task::{Size, WeightedTask, Window};

/// Where a board stands in the plan.
#[derive(Clone)]
pub struct Context {
    pub region: Region,
    /// How many reductions, such as complements, led to it.
    pub depth: usize,
    /// Whether it is the whole of a complement, so that taking the complement would only lead back.
    pub is_complement: bool,
    /// The steps of a known alternative for the same result. There is no point in searching for a
    /// plan that costs more.
    pub rival: f64,
}

impl Context {
    pub fn of_whole(grid: &Grid) -> Self {
        Self { region: Region::all(grid), depth: 0, is_complement: false, rival: f64::INFINITY }
    }

    pub fn of_part(&self, rows: &[usize], columns: &[usize]) -> Self {
        let region = self.region.select(rows, columns);
        let is_complement = self.is_complement && region == self.region;
        Self { region, is_complement, ..*self }
    }
}

pub struct Subproblem {
    /// The board, or its transpose if that makes it taller than it is wide.
    pub grid: Rc<Grid>,
    pub is_transposed: bool,
    /// The weights of `grid`, unless they are all 1.
    pub weighted: Option<WeightedTask>,
    pub window: Window,
    pub context: Context,
}

impl Subproblem {
    pub fn new(
        grid: Grid,
        weights: Option<Weights>,
        window: Window,
        context: Context,
        meter: &Meter<'_>,
    ) -> Result<Self, Stop> {
        let is_transposed = grid.rows() < grid.columns();
        let weights = match weights {
            Some(weights) if weights.is_all_ones() => None,
            Some(weights) if is_transposed => {
                Some(weights.transposed(&|steps| meter.spend(steps))?)
            }
            weights => weights,
        };
        let weighted = weights.map(|weights| WeightedTask::new(Rc::new(weights), window));
        Ok(Self { grid: Rc::new(grid.into_tall()), is_transposed, weighted, window, context })
    }

    pub fn size(&self) -> Size {
        match &self.weighted {
            Some(weighted) => weighted.size,
            None if self.is_transposed => Size::of_board(&self.grid.transposed(), self.window),
            None => Size::of_board(&self.grid, self.window),
        }
    }

    pub fn is_dense(&self) -> bool {
        2 * self.grid.cell_count() > self.grid.rows() * self.grid.columns()
    }
}
