//! What a method is asked, and what it answers.

use std::cell::Cell;

use num_bigint::BigUint;

use crate::cost::Cost;
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::stop::Stop;

/// The k that are wanted: `low` to `high`, inclusive.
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

    /// For two parts together, up to `most` rooks.
    pub fn joined(self, other: Self, most: usize) -> Self {
        Self { low: self.low + other.low, high: most.min(self.high + other.high) }
    }

    pub fn width(self) -> usize {
        self.high + 1 - self.low
    }
}

/// r_low to r_high.
pub type Numbers = Vec<BigUint>;

pub struct Task<'a> {
    /// Has at least as many rows as columns.
    pub grid: &'a Grid,
    /// Ends at the number of columns, or before.
    pub window: Window,
    /// The steps of the best offer so far. A method that cannot beat them need not make an offer,
    /// and spends only a small share of them on finding out.
    pub to_beat: f64,
    /// The steps that the planner may still spend on searching.
    pub allowance: &'a Cell<f64>,
    pub meter: &'a Meter<'a>,
}

/// A task whose offer was taken. Counting it advances the meter by about the `steps` offered.
pub struct Job<'a> {
    pub grid: &'a Grid,
    pub window: Window,
    pub steps: f64,
    pub meter: &'a Meter<'a>,
}

/// Holds whatever the method worked out while making its offer.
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
