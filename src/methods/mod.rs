//! The counting methods, one a file. Each has an `offer`, which looks at a [`Task`] and returns a
//! [`Job`] with its cost, or `None` if the method does not apply.

mod complement;
mod degrees;
mod ferrers;
mod frontier;
mod glynn;
mod order;
mod permanent;
mod products;
mod ryser;
mod subsets;

use std::cell::Cell;
use std::rc::Rc;

use num_bigint::{BigInt, BigUint};

use crate::error::BoardError;
use crate::grid::Grid;
use crate::meter::Meter;

/// The k that are wanted: `low` to `high`, inclusive.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub low: usize,
    pub high: usize,
}

/// r_0 to r_high. Those below the window may hold anything.
pub type Numbers = Vec<BigUint>;

pub struct Task<'a> {
    /// Has at least as many rows as columns.
    pub grid: &'a Rc<Grid>,
    /// Ends at the number of columns, or before.
    pub window: Window,
    /// The cost of the best offer so far. A method that searches gives up beyond it.
    pub to_beat: f64,
    /// The steps that the whole plan may still spend on searching.
    pub allowance: &'a Cell<f64>,
    /// Plans the complement, where that is allowed.
    pub plan: Option<&'a PlanBoard<'a>>,
}

type PlanBoard<'a> = dyn Fn(&Grid, Window) -> Job + 'a;
type Run = dyn Fn(Vec<Numbers>, &Meter<'_>) -> Result<Numbers, BoardError>;

/// A count that is ready to start.
pub struct Job {
    pub name: &'static str,
    pub shape: (usize, usize),
    /// In steps, with those of the inputs.
    pub cost: f64,
    pub inputs: Vec<Job>,
    run: Box<Run>,
}

impl Job {
    /// `run` takes `steps` more, given the results of `inputs`.
    pub fn after(
        inputs: Vec<Self>,
        name: &'static str,
        grid: &Grid,
        steps: f64,
        run: impl Fn(Vec<Numbers>, &Meter<'_>) -> Result<Numbers, BoardError> + 'static,
    ) -> Self {
        // The cap keeps hopeless costs finite.
        let cost = inputs.iter().fold(steps, |sum, input| sum + input.cost).min(1e300);
        Self { name, shape: (grid.rows(), grid.columns()), cost, inputs, run: Box::new(run) }
    }

    pub fn run(&self, meter: &Meter<'_>) -> Result<Numbers, BoardError> {
        let inputs = self.inputs.iter().map(|input| input.run(meter));
        (self.run)(inputs.collect::<Result<_, _>>()?, meter)
    }
}

impl Task<'_> {
    fn job(
        &self,
        name: &'static str,
        steps: f64,
        run: impl Fn(&Grid, Window, &Meter<'_>) -> Result<Numbers, BoardError> + 'static,
    ) -> Option<Job> {
        let (grid, window) = (Rc::clone(self.grid), self.window);
        let run = move |_, meter: &Meter<'_>| run(&grid, window, meter);
        Some(Job::after(Vec::new(), name, self.grid, steps, run))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Degrees,
    Ferrers,
    Subsets,
    Permanent,
    Glynn,
    Ryser,
    Frontier,
    Complement,
}

impl Method {
    /// The two that search come last, when there is a cost to beat.
    pub const ALL: [Self; 8] = [
        Self::Degrees,
        Self::Ferrers,
        Self::Subsets,
        Self::Permanent,
        Self::Glynn,
        Self::Ryser,
        Self::Frontier,
        Self::Complement,
    ];

    pub(crate) fn offer(self, task: &Task<'_>) -> Option<Job> {
        match self {
            Self::Degrees => degrees::offer(task),
            Self::Ferrers => ferrers::offer(task),
            Self::Subsets => subsets::offer(task),
            Self::Permanent => permanent::offer(task),
            Self::Glynn => glynn::offer(task),
            Self::Ryser => ryser::offer(task),
            Self::Frontier => frontier::offer(task),
            Self::Complement => complement::offer(task),
        }
    }
}

/// About how many steps one addition takes on big integers as large as r_k.
pub fn addition_cost(grid: &Grid, k: usize) -> f64 {
    let side = grid.rows().max(grid.columns());
    20.0 + (k * (side + 1).ilog2() as usize / 64) as f64
}

/// `[n][k]` is C(n, k), for n up to `last` and k up to `high`. Values stop at `u64::MAX`, which no
/// C(64, k) reaches.
fn binomials(last: usize, high: usize) -> Vec<Vec<u64>> {
    let mut table = vec![vec![0u64; high + 1]; last + 1];
    for n in 0..=last {
        table[n][0] = 1;
        for k in 1..=high.min(n) {
            table[n][k] = table[n - 1][k - 1].saturating_add(table[n - 1][k]);
        }
    }
    table
}

/// A signed sum that stands for a count.
fn unsigned(sum: BigInt) -> BigUint {
    sum.try_into().expect("a count is never negative")
}

fn from_limbs(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}

/// Adds `addend` and `carry` to `sum`, lowest limb first. A carry out of the top is dropped.
#[inline(always)]
fn add_limbs(sum: &mut [u64], addend: &[u64], mut carry: bool) {
    for (limb, &other) in sum.iter_mut().zip(addend) {
        let (partial, first) = limb.overflowing_add(other);
        let (total, second) = partial.overflowing_add(u64::from(carry));
        (*limb, carry) = (total, first | second);
    }
}
