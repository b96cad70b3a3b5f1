//! The counting methods, one a file or folder.
//!
//! Each has an `offer`, which looks at a [`Task`] and gives a [`Recipe`] with its cost, and a
//! `count`, which follows that recipe. No method knows of the planner or of another method.

mod degrees;
mod dense;
mod ferrers;
mod frontier;
mod subsets;

use std::cell::Cell;

use num_bigint::BigUint;

use crate::cost::Cost;
use crate::error::BoardError;
use crate::matrix::Grid;
use crate::meter::Meter;
use dense::{glynn, permanent, ryser};

/// The k that are wanted: `low` to `high`, inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub low: usize,
    pub high: usize,
}

impl Window {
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
    /// The steps that the whole plan may still spend on searching.
    pub allowance: &'a Cell<f64>,
    pub meter: &'a Meter<'a>,
}

pub type Offer = Option<(Recipe, Cost)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Degrees,
    Ferrers,
    Subsets,
    Permanent,
    Glynn,
    Ryser,
    Frontier,
}

/// A method, with what it worked out while making its offer.
#[derive(Debug)]
pub enum Recipe {
    Degrees,
    Ferrers,
    Subsets,
    Permanent(permanent::Square),
    Glynn(glynn::Levels),
    Ryser,
    Frontier(frontier::Schedule),
}

impl Method {
    /// Those whose offers take no search.
    pub const DIRECT: [Self; 6] =
        [Self::Degrees, Self::Ferrers, Self::Subsets, Self::Permanent, Self::Glynn, Self::Ryser];

    pub fn name(self) -> &'static str {
        match self {
            Self::Degrees => "closed form",
            Self::Ferrers => "Ferrers recurrence",
            Self::Subsets => "subset DP",
            Self::Permanent => "sieved permanent",
            Self::Glynn => "Glynn's formula",
            Self::Ryser => "Ryser's formula",
            Self::Frontier => "frontier DP",
        }
    }

    pub(crate) fn offer(self, task: &Task<'_>) -> Result<Offer, BoardError> {
        Ok(match self {
            Self::Degrees => degrees::offer(task),
            Self::Ferrers => ferrers::offer(task),
            Self::Subsets => subsets::offer(task),
            Self::Permanent => permanent::offer(task),
            Self::Glynn => glynn::offer(task),
            Self::Ryser => ryser::offer(task),
            Self::Frontier => frontier::offer(task)?,
        })
    }
}

impl Recipe {
    pub fn method(&self) -> Method {
        match self {
            Self::Degrees => Method::Degrees,
            Self::Ferrers => Method::Ferrers,
            Self::Subsets => Method::Subsets,
            Self::Permanent(_) => Method::Permanent,
            Self::Glynn(_) => Method::Glynn,
            Self::Ryser => Method::Ryser,
            Self::Frontier(_) => Method::Frontier,
        }
    }

    /// Counts the task that it was offered for, and advances the meter by about `steps`.
    pub(crate) fn count(
        &self,
        grid: &Grid,
        window: Window,
        steps: f64,
        meter: &Meter<'_>,
    ) -> Result<Numbers, BoardError> {
        match self {
            Self::Degrees => degrees::count(grid, window, steps, meter),
            Self::Ferrers => ferrers::count(grid, window, steps, meter),
            Self::Subsets => meter.advance(steps).map(|()| subsets::count(grid, window)),
            Self::Permanent(square) => square.count(steps, meter),
            Self::Glynn(levels) => levels.count(window, steps, meter),
            Self::Ryser => ryser::count(grid, window, steps, meter),
            Self::Frontier(schedule) => frontier::count(schedule, window, meter),
        }
    }
}
