//! The interface between the planner and the counting methods.

use std::cell::Cell;

use num_bigint::{BigInt, BigUint};

use super::choice::Offer;
use super::weighted::WeightedTask;
use super::window::Window;
use crate::cost::Cost;
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::num::signed;
use crate::stop::Stop;

/// The rook numbers for the k in a window.
pub type Numbers = Vec<BigUint>;
/// The same for a board that may have negative weights.
pub type SignedNumbers = Vec<BigInt>;

/// A board for which the planner asks a method for an offer.
pub struct Task<'a> {
    /// The board. It has at least as many rows as columns.
    pub grid: &'a Grid,
    /// The weights of its usable cells, unless they are all 1. Only the methods that support
    /// weights get such a task.
    pub weighted: Option<&'a WeightedTask>,
    /// `window.high` is at most the number of columns.
    pub window: Window,
    /// The steps of the best offer so far. A method that cannot beat it need not make an offer, and
    /// should spend only a small fraction of these steps on finding out.
    pub to_beat: f64,
    /// The steps that the planner may still spend on searching.
    pub allowance: &'a Cell<f64>,
    pub meter: &'a Meter<'a>,
}

/// A task whose offer was chosen. Counting it should advance the meter by about `steps`.
pub struct Job<'a> {
    pub grid: &'a Grid,
    pub window: Window,
    pub steps: f64,
    pub meter: &'a Meter<'a>,
}

/// Does the count. The closure holds whatever the method computed while making its offer.
pub type CountFn = Box<dyn Fn(&Job<'_>) -> Result<SignedNumbers, Stop>>;

pub type CountOffer = Offer<CountFn>;

impl CountOffer {
    pub fn new(cost: Cost, count: impl Fn(&Job<'_>) -> Result<Numbers, Stop> + 'static) -> Self {
        Self::signed(cost, move |job| count(job).map(signed))
    }

    pub fn signed(
        cost: Cost,
        count: impl Fn(&Job<'_>) -> Result<SignedNumbers, Stop> + 'static,
    ) -> Self {
        Self { cost, work: Box::new(count) }
    }

    /// The planner needs a cost even for a sum of so many terms that it is sure to be refused.
    pub fn hopeless(terms: f64, steps_per_term: f64) -> Self {
        let cost = Cost::of_sum((terms * steps_per_term).min(1e300), terms);
        Self::signed(cost, |_| unreachable!("no sum of 2^64 terms is admitted"))
    }
}

/// Returns the count of each usable cell, in row-major order. Its first argument has the scales: a
/// placement of j rooks counts `scales[j − window.low]` times.
pub type CellsFn = Box<dyn Fn(&[BigUint], &Job<'_>) -> Result<Numbers, Stop>>;

/// An offer to count the placements through every cell in one pass.
pub type CellsOffer = Offer<CellsFn>;
