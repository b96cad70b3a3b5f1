//! Draws placements without counting them, by simple rejection. It proposes k rooks uniformly from
//! a larger family until they form a placement. Each placement can be proposed in k! equally likely
//! orders, so the result is uniform.

use super::random::Random;
use super::sampler::{DrawTask, Rooks, Sampler, SamplerPlan, cost_of_draw};
use crate::cost::Cost;
use crate::matrix::{Grid, bits};
use crate::meter::Meter;
use crate::stop::Stop;
use crate::task::choice::Reply;

/// Fitted: proposing and testing one rook.
const STEPS_PER_ROOK: f64 = 20.0;
/// The most cells to visit while estimating the acceptance rate.
const ESTIMATE_CELLS: usize = 1 << 22;
const MIN_TRIALS: usize = 4;
const MAX_TRIALS: usize = 256;

enum Rejection {
    /// Proposes rooks in different rows and columns, and rejects if one is on a hole. Suits nearly
    /// full boards.
    OfHoles { rows: Vec<usize>, columns: Vec<usize> },
    /// Proposes rooks on usable cells, and rejects if two attack each other. Suits a few rooks on a
    /// large board.
    OfAttacks { cells: Vec<(u16, u16)> },
}

pub fn offer_for_holes(task: &DrawTask<'_>) -> Reply<SamplerPlan> {
    task.offer(cost_of_draw(StepsPerDraw::of(task).rejecting_holes), |grid| {
        let rows = Vec::from_iter(0..grid.rows());
        let columns = Vec::from_iter(0..grid.columns());
        Ok(Box::new(Rejection::OfHoles { rows, columns }))
    })
}

pub fn offer_for_attacks(task: &DrawTask<'_>) -> Reply<SamplerPlan> {
    task.offer(cost_of_draw(StepsPerDraw::of(task).rejecting_attacks), |grid| {
        let mut cells = Vec::new();
        cells.try_reserve_exact(grid.cell_count())?;
        cells.extend(grid.all_cells().map(|(row, column)| (row as u16, column as u16)));
        Ok(Box::new(Rejection::OfAttacks { cells }))
    })
}

#[derive(Clone, Copy)]
pub struct StepsPerDraw {
    rejecting_holes: f64,
    rejecting_attacks: f64,
}

impl StepsPerDraw {
    fn of(task: &DrawTask<'_>) -> Self {
        *task.rejection_steps.get_or_init(|| Self::estimate(task.grid, task.window.high))
    }

    /// Place rooks greedily at random, and multiply the numbers of choices: this is an unbiased
    /// estimate of r_k (Rasmussen). The seed is fixed and only basic arithmetic is used, so every
    /// machine gets the same estimate.
    fn estimate(grid: &Grid, k: usize) -> Self {
        let (m, n) = (grid.rows(), grid.columns());
        let cells = grid.cell_count() as f64;
        let trials = (ESTIMATE_CELLS / (k * n).max(1)).clamp(MIN_TRIALS, MAX_TRIALS);
        let mut random = Random::new(0);
        let mut rows = Vec::from_iter(0..m);
        let mut chance_of_no_hole = 0.0;
        let mut chance_of_no_attack = 0.0;
        for _ in 0..trials {
            let mut taken = bits::empty(n);
            let mut no_hole = 1.0;
            let mut no_attack = 1.0;
            for placed in 0..k {
                let row = grid.row(random.take(&mut rows, placed));
                let choices = bits::size(row) - bits::shared(row, &taken);
                no_hole *= choices as f64 / (n - placed) as f64;
                no_attack *= (choices * (m - placed)) as f64 / cells;
                let chosen = bits::difference(row, &taken).nth(random.below(choices.max(1)));
                let Some(column) = chosen else { break };
                bits::insert(&mut taken, column);
            }
            chance_of_no_hole += no_hole / trials as f64;
            chance_of_no_attack += no_attack / trials as f64;
        }
        // Most proposals fail within their first quarter.
        let steps = |chance: f64| (STEPS_PER_ROOK * k as f64 * (1.0 + 0.25 / chance)).min(1e300);
        Self {
            rejecting_holes: steps(chance_of_no_hole),
            rejecting_attacks: steps(chance_of_no_attack),
        }
    }
}

impl Sampler for Rejection {
    /// The acceptance rate was only estimated, so this checks the work limit as it goes.
    fn draw(
        &mut self,
        grid: &Grid,
        k: usize,
        random: &mut Random,
        meter: &Meter<'_>,
    ) -> Result<Rooks, Stop> {
        let mut rows_taken = bits::empty(grid.rows());
        let mut taken = bits::empty(grid.columns());
        let mut rooks = Rooks::with_capacity(k);
        let mut steps = 0.0;
        while rooks.len() < k {
            let (row, column) = match self {
                Self::OfHoles { rows, columns } => {
                    (random.take(rows, rooks.len()), random.take(columns, rooks.len()))
                }
                Self::OfAttacks { cells } => {
                    let (row, column) = cells[random.below(cells.len())];
                    (row.into(), column.into())
                }
            };
            if grid.get(row, column)
                && !bits::contains(&rows_taken, row)
                && !bits::contains(&taken, column)
            {
                bits::insert(&mut rows_taken, row);
                bits::insert(&mut taken, column);
                rooks.push((row, column));
                continue;
            }
            let wasted = STEPS_PER_ROOK * (rooks.len() + 1) as f64;
            steps += wasted;
            Cost::of_steps(steps).admit(meter.settings)?;
            meter.advance(wasted)?;
            for (row, column) in rooks.drain(..) {
                bits::remove(&mut rows_taken, row);
                bits::remove(&mut taken, column);
            }
        }
        Ok(rooks)
    }
}
