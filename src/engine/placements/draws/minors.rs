//! Draws a placement by picking a random rank, and counting minors to find the placement with that
//! rank.

use num_bigint::BigUint;

use super::random::Random;
use super::sampler::{CHEAP, DrawTask, Rooks, Sampler, SamplerOffer, SamplerPlan};
use crate::matrix::Grid;
use crate::meter::Meter;
use crate::placements::minors::{self, Planned};
use crate::stop::Stop;
use crate::task::Window;
use crate::task::choice::Reply;

pub fn offer(task: &DrawTask<'_>, best: Option<&SamplerOffer>) -> Reply<SamplerPlan> {
    // A draw counts about half of the cells' minors, which on average cost a third as much as the
    // whole board.
    let counts_per_draw = task.grid.cell_count() as f64 / 6.0;
    if best.is_some_and(|best| best.work.each.steps <= CHEAP * counts_per_draw) {
        return Ok(None);
    }
    let whole = Planned::new(task.grid, task.window, task.planner)?;
    let each = minors::cost(task.grid, &whole, task.planner)?.times(counts_per_draw);
    task.offer(each, |_| Ok(Box::new(ByMinors)))
}

struct ByMinors;

impl Sampler for ByMinors {
    fn draw(
        &mut self,
        grid: &Grid,
        k: usize,
        random: &mut Random,
        meter: &Meter<'_>,
    ) -> Result<Rooks, Stop> {
        let rows = Vec::from_iter(0..grid.rows());
        let ways = |first_row: usize, columns: &[usize], k: usize| -> Result<BigUint, Stop> {
            let minor = grid.select(&rows[first_row..], columns);
            Ok(minors::count(&minor, Window::only(k), meter)?.swap_remove(0))
        };
        let mut columns = Vec::from_iter(0..grid.columns());
        let mut rank = random.big_below(&ways(0, &columns, k)?);
        let mut rooks = Rooks::new();
        for row in 0..grid.rows() {
            // The row stays empty if the rank is past all its cells.
            for at in 0..columns.len() {
                if rooks.len() < k && grid.get(row, columns[at]) {
                    let others = [&columns[..at], &columns[at + 1..]].concat();
                    let share = ways(row + 1, &others, k - rooks.len() - 1)?;
                    if rank < share {
                        rooks.push((row, columns.remove(at)));
                        break;
                    }
                    rank -= share;
                }
            }
        }
        Ok(rooks)
    }
}
