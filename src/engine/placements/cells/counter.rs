//! The interface of a method for cell counts.

use std::rc::Rc;

use num_bigint::BigUint;

use crate::matrix::Grid;
use crate::meter::Meter;
use crate::placements::minors::Planned;
use crate::plan::Planner;
use crate::stop::Stop;
use crate::task::choice::Reply;
use crate::task::{Numbers, Task};

/// A request for an offer on one part of the board.
pub struct CellTask<'a> {
    /// Its board need not be tall.
    pub task: Task<'a>,
    pub planner: &'a Planner<'a>,
    /// The plan for the part's rook numbers.
    pub whole: &'a Rc<Planned>,
    /// How many limbs each scale will have.
    pub scale_limbs: f64,
}

/// The cost of an offer includes that of the part's rook numbers.
pub type CellReply = Reply<Box<dyn CellCounter>>;

/// Receives the row, column and count of a cell. Cells in equal rows and equal columns have equal
/// counts, so one call covers them all.
pub type Put<'a> = &'a mut dyn FnMut(usize, usize, BigUint);

/// Counts the cells of one part. Its functions are called once each, in this order.
pub trait CellCounter {
    fn rook_numbers(&mut self, grid: &Grid, meter: &Meter<'_>) -> Result<Numbers, Stop>;

    /// A placement of j rooks counts `scales[j − window.low]` times. That is the number of ways in
    /// which the other parts can hold the remaining rooks.
    fn count_cells(
        self: Box<Self>,
        grid: &Grid,
        scales: &[BigUint],
        meter: &Meter<'_>,
        put: Put<'_>,
    ) -> Result<(), Stop>;
}
