//! Adapts the counting methods that can give all the cell counts in one pass.

use std::rc::Rc;

use num_bigint::BigUint;

use super::counter::{CellCounter, CellReply, CellTask, Put};
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::placements::minors::Planned;
use crate::stop::Stop;
use crate::task::choice::Offer;
use crate::task::{CellsOffer, Job, Numbers};

pub fn offer(part: &CellTask<'_>, pass: Option<CellsOffer>) -> CellReply {
    let Some(pass) = pass else { return Ok(None) };
    // For a single k, the cell counts also yield the rook number.
    let is_single_k = part.task.window.width() == 1;
    let cost = if is_single_k { pass.cost } else { part.whole.plan.cost.then(pass.cost) };
    let counter = OnePass { pass, whole: Rc::clone(part.whole), counts: None };
    Ok(Some(Offer { cost, work: Box::new(counter) }))
}

struct OnePass {
    pass: CellsOffer,
    whole: Rc<Planned>,
    /// The cell counts, if `rook_numbers` has already needed them.
    counts: Option<Numbers>,
}

impl OnePass {
    fn run(&self, grid: &Grid, scales: &[BigUint], meter: &Meter<'_>) -> Result<Numbers, Stop> {
        let job = Job { grid, window: self.whole.plan.window, steps: self.pass.cost.steps, meter };
        (self.pass.work)(scales, &job)
    }
}

impl CellCounter for OnePass {
    fn rook_numbers(&mut self, grid: &Grid, meter: &Meter<'_>) -> Result<Numbers, Stop> {
        let window = self.whole.plan.window;
        if window.width() > 1 {
            return self.whole.plan.count(meter);
        }
        let counts = self.run(grid, &[1u8.into()], meter)?;
        // Each placement is counted once for each of its rooks.
        let number = counts.iter().sum::<BigUint>() / window.high;
        self.counts = Some(counts);
        Ok(vec![number])
    }

    fn count_cells(
        self: Box<Self>,
        grid: &Grid,
        scales: &[BigUint],
        meter: &Meter<'_>,
        put: Put<'_>,
    ) -> Result<(), Stop> {
        let counts = match self.counts {
            Some(counts) => counts,
            None => self.run(grid, scales, meter)?,
        };
        for ((row, column), count) in grid.all_cells().zip(counts) {
            put(row, column, count);
        }
        Ok(())
    }
}
