//! Counts the placements through each distinct cell as the rook numbers of its minor.

use std::rc::Rc;

use num_bigint::BigUint;

use super::counter::{CellCounter, CellReply, CellTask, Put};
use crate::matrix::{DistinctLines, Grid};
use crate::meter::Meter;
use crate::placements::minors::{self, Planned};
use crate::stop::Stop;
use crate::task::Numbers;
use crate::task::choice::Offer;

pub fn offer(&CellTask { ref task, planner, whole, .. }: &CellTask<'_>) -> CellReply {
    let distinct_cells = DistinctLines::of(task.grid).grid.cell_count();
    let all_minors = minors::cost(task.grid, whole, planner)?.times(distinct_cells as f64);
    let cost = whole.plan.cost.then(all_minors);
    Ok(Some(Offer { cost, work: Box::new(ByMinors { whole: Rc::clone(whole) }) }))
}

struct ByMinors {
    whole: Rc<Planned>,
}

impl CellCounter for ByMinors {
    fn rook_numbers(&mut self, _: &Grid, meter: &Meter<'_>) -> Result<Numbers, Stop> {
        self.whole.plan.count(meter)
    }

    fn count_cells(
        self: Box<Self>,
        grid: &Grid,
        scales: &[BigUint],
        meter: &Meter<'_>,
        put: Put<'_>,
    ) -> Result<(), Stop> {
        let window = minors::one_less(self.whole.plan.window);
        for (row, column) in DistinctLines::of(grid).cells() {
            let minor = grid.select(&without(row, grid.rows()), &without(column, grid.columns()));
            let numbers = minors::count(&minor, window, meter)?;
            let terms = numbers.iter().rev().zip(scales.iter().rev());
            put(row, column, terms.map(|(number, scale)| number * scale).sum());
        }
        Ok(())
    }
}

fn without(line: usize, lines: usize) -> Vec<usize> {
    (0..lines).filter(|&other| other != line).collect()
}
