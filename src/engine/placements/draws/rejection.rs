//! Draws placements without counting them, by simple rejection. It proposes k rooks uniformly from
//! a larger family until they form a placement. Each placement can be proposed in k! equally likely
//! orders, so the result is uniform.

use super::random::Random;
use crate::cost::Cost;
use crate::matrix::{Grid, bits};
use crate::meter::Meter;
use crate::placements::results::Rooks;
use crate::stop::Stop;

/// Fitted: proposing and testing one rook.
const STEPS_PER_ROOK: f64 = 20.0;
/// The most cells to visit while estimating the acceptance rate, and the range for the number of
/// trials.
const ESTIMATE_CELLS: usize = 1 << 22;
const TRIALS: (usize, usize) = (4, 256);

pub enum Rejection {
    /// Proposes rooks in different rows and columns, and rejects if one is on a hole. Suits nearly
    /// full boards.
    OfHoles { rows: Vec<usize>, columns: Vec<usize> },
    /// Proposes rooks on usable cells, and rejects if two attack each other. Suits a few rooks on a
    /// large board.
    OfAttacks { cells: Vec<(u16, u16)> },
}

/// Estimates the steps for one draw by `OfHoles`, and by `OfAttacks`.
///
/// Place rooks greedily at random, and multiply the numbers of choices: this is an unbiased
/// estimate of r_k (Rasmussen). The seed is fixed and only basic arithmetic is used, so every
/// machine gets the same estimate.
pub fn costs(grid: &Grid, k: usize) -> [f64; 2] {
    let (m, n, cells) = (grid.rows(), grid.columns(), grid.cell_count() as f64);
    let trials = (ESTIMATE_CELLS / (k * n).max(1)).clamp(TRIALS.0, TRIALS.1);
    let (mut random, mut rows) = (Random::new(0), (0..m).collect::<Vec<usize>>());
    let mut chances = [0.0f64; 2];
    for _ in 0..trials {
        let (mut taken, mut odds) = (bits::empty(n), [1.0f64; 2]);
        for placed in 0..k {
            let row = grid.row(random.take(&mut rows, placed));
            let choices = bits::size(row) - bits::shared(row, &taken);
            odds[0] *= choices as f64 / (n - placed) as f64;
            odds[1] *= (choices * (m - placed)) as f64 / cells;
            let chosen = bits::difference(row, &taken).nth(random.below(choices.max(1)));
            let Some(column) = chosen else { break };
            bits::insert(&mut taken, column);
        }
        (0..2).for_each(|family| chances[family] += odds[family] / trials as f64);
    }
    // Most proposals fail within their first quarter.
    chances.map(|chance| (STEPS_PER_ROOK * k as f64 * (1.0 + 0.25 / chance)).min(1e300))
}

impl Rejection {
    pub fn of_holes(grid: &Grid) -> Self {
        Self::OfHoles { rows: (0..grid.rows()).collect(), columns: (0..grid.columns()).collect() }
    }

    pub fn of_attacks(grid: &Grid) -> Result<Self, Stop> {
        let in_row = |row: usize| grid.cells(row).map(move |column| (row as u16, column as u16));
        let mut cells = Vec::new();
        cells.try_reserve_exact(grid.cell_count())?;
        cells.extend((0..grid.rows()).flat_map(in_row));
        Ok(Self::OfAttacks { cells })
    }

    /// Draws one placement, of which there must be at least one. The acceptance rate was only
    /// estimated, so this checks the work limit as it goes.
    pub fn draw(
        &mut self,
        grid: &Grid,
        k: usize,
        random: &mut Random,
        meter: &Meter<'_>,
    ) -> Result<Rooks, Stop> {
        let (mut rows_taken, mut taken) = (bits::empty(grid.rows()), bits::empty(grid.columns()));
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
