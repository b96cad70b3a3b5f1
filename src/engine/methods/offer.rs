//! The interface between the planner and the counting methods.

use std::cell::Cell;

use num_bigint::BigUint;

use crate::cost::Cost;
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::stop::Stop;

/// The range of k whose rook numbers are wanted, from `low` to `high` inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub low: usize,
    pub high: usize,
}

impl Window {
    pub fn only(k: usize) -> Self {
        Self { low: k, high: k }
    }

    pub fn up_to(high: usize) -> Self {
        Self { low: 0, high }
    }

    /// Returns the window of two parts together, limited to `most` rooks.
    pub fn joined(self, other: Self, most: usize) -> Self {
        Self { low: self.low + other.low, high: most.min(self.high + other.high) }
    }

    pub fn width(self) -> usize {
        self.high + 1 - self.low
    }
}

/// The rook numbers for the k in a window.
pub type Numbers = Vec<BigUint>;

/// A board for which the planner asks a method for an offer.
pub struct Task<'a> {
    /// The board. It has at least as many rows as columns.
    pub grid: &'a Grid,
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
pub type CountFn = Box<dyn Fn(&Job<'_>) -> Result<Numbers, Stop>>;

pub struct Offer {
    pub cost: Cost,
    pub count_fn: CountFn,
}

impl Offer {
    pub fn new(cost: Cost, count: impl Fn(&Job<'_>) -> Result<Numbers, Stop> + 'static) -> Self {
        Self { cost, count_fn: Box::new(count) }
    }
}
