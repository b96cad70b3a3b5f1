//! Draws placements without counting them, by rejection sampling under the permanent bound of Huber
//! and Law (SODA 2008).
//!
//! Let h(r) = r + ln(r)/2 + e − 1, and h(0) = 1. The bound U is the product of h(r)/e over the
//! remaining rows, where r is a row's number of cells in the remaining columns. If the next column
//! is given to each possible row in turn, the resulting bounds sum to at most U. So this works:
//!
//! ```text
//! for each column:
//!     choose a row with the chance U after / U before, or with the chance left over start again
//! ```
//!
//! 1. The m×n board is padded with m − k full columns and n − k full rows, with holes where they
//!    cross. Every placement extends to the same number of placements on this square. The added
//!    columns need no random choice.
//! 2. In exact arithmetic, every path has the same probability. Here each choice's probability is
//!    rounded to an integer *width* out of 2^48. A final integer test then accepts a path with
//!    probability `threshold` / Π widths, which makes all paths exactly equally likely.

use std::f64::consts::E;

use num_bigint::BigUint;

use super::random::Random;
use super::sampler::{
    CHEAP, DrawTask, Rooks, Sampler, SamplerOffer, SamplerPlan, TYPICAL_DRAWS, cost_of_draw,
};
use crate::cost::Cost;
use crate::matrix::{Grid, bits};
use crate::meter::Meter;
use crate::stop::Stop;
use crate::task::choice::Reply;

pub const SCALE: u64 = 1 << 48;
/// A little under e, so that rounding never makes the widths sum to more than the scale.
const BASE: f64 = E * (1.0 - 1e-9);
/// Fitted: moving on to a column.
const STEPS_PER_COLUMN: f64 = 30.0;
/// Fitted: each row that it could take.
const STEPS_PER_CHOICE: f64 = 4.0;
/// The most cells to visit while estimating the acceptance rate.
const ESTIMATE_CELLS: usize = 1 << 20;
const MIN_TRIALS: usize = 2;
const MAX_TRIALS: usize = 64;

/// Offers to draw on the board or on its transpose, whichever is cheaper.
pub fn offer(task: &DrawTask<'_>, best: Option<&SamplerOffer>) -> Reply<SamplerPlan> {
    if best.is_some_and(|best| TYPICAL_DRAWS * best.work.each.steps <= CHEAP) {
        return Ok(None);
    }
    let steps_on = |grid: &Grid| Bounded::new(grid, task.window.high).steps(task.planner.meter);
    let steps = steps_on(task.grid)?;
    let transposed_steps = steps_on(&task.grid.transposed())?;
    let sampler = UnderBound { is_transposed: transposed_steps < steps, latest: None };
    task.offer(cost_of_draw(steps.min(transposed_steps)), |_| Ok(Box::new(sampler)))
}

struct UnderBound {
    is_transposed: bool,
    /// The most recent number of rooks, and the tables for it.
    latest: Option<(usize, Bounded)>,
}

impl Sampler for UnderBound {
    fn draw(
        &mut self,
        grid: &Grid,
        k: usize,
        random: &mut Random,
        meter: &Meter<'_>,
    ) -> Result<Rooks, Stop> {
        self.latest.take_if(|(latest_k, _)| *latest_k != k);
        let (_, bounded) = self.latest.get_or_insert_with(|| {
            let grid = if self.is_transposed { &grid.transposed() } else { grid };
            (k, Bounded::new(grid, k))
        });
        let mut rooks = bounded.draw(random, meter)?;
        if self.is_transposed {
            for (row, column) in &mut rooks {
                std::mem::swap(row, column);
            }
        }
        Ok(rooks)
    }
}

/// The tables for one number of rooks.
pub struct Bounded {
    /// The transpose of the padded board, without the added columns.
    columns: Grid,
    real_rows: usize,
    /// Indexed by a row's number of cells, r.
    factors: Vec<Factors>,
    pub start: Attempt,
    /// A lower bound on the product of the widths along any path.
    pub threshold: BigUint,
}

/// How the bound changes when a column is removed in which a row has one of its r cells.
struct Factors {
    /// If the column goes to another row: h(r − 1)/h(r).
    if_passed: f64,
    /// If it goes to this row, a further factor: e/h(r − 1), times the scale.
    if_chosen: f64,
}

#[derive(Clone)]
pub struct Attempt {
    taken: Vec<u64>,
    cells_left: Vec<u16>,
    /// The rows that the next column can take, each with its width.
    pub choices: Vec<(usize, u64)>,
}

impl Bounded {
    /// k rooks must fit on the board.
    pub fn new(grid: &Grid, k: usize) -> Self {
        let (m, n) = (grid.rows(), grid.columns());
        let added_columns = m - k;
        let side = n + added_columns;
        let transposed = grid.transposed();
        let mut columns = Grid::new(n, side);
        for column in 0..n {
            bits::unite(columns.row_mut(column), transposed.row(column));
            for added_row in m..side {
                columns.insert(column, added_row);
            }
        }
        let cells_in = |row: usize| if row < m { grid.degree(row) + added_columns } else { n };
        let cells_left: Vec<u16> = (0..side).map(|row| cells_in(row) as u16).collect();

        let h = bounds(side);
        let factors_for = |r: usize| {
            let with_one_less = h[r.saturating_sub(1)];
            Factors {
                if_passed: with_one_less / h[r],
                if_chosen: SCALE as f64 * BASE / with_one_less,
            }
        };
        Self {
            columns,
            real_rows: m,
            factors: (0..=side).map(factors_for).collect(),
            threshold: threshold(&h, &cells_left, added_columns),
            start: Attempt { taken: bits::empty(side), cells_left, choices: Vec::new() },
        }
    }

    /// Moves on to `column`, and fills in `attempt.choices`. If a row has no other cell left, it is
    /// the only choice.
    pub fn find_choices(&self, column: usize, attempt: &mut Attempt) {
        let Attempt { taken, cells_left, choices } = attempt;
        let mut shrinking = 1.0;
        choices.clear();
        bits::difference(self.columns.row(column), taken).for_each(|row| {
            shrinking *= self.factors[usize::from(cells_left[row])].if_passed;
            choices.push((row, 0));
        });
        let mut last_chances = 0;
        for (row, width) in choices.iter_mut() {
            let if_chosen = self.factors[usize::from(cells_left[*row])].if_chosen;
            *width = (shrinking * if_chosen) as i64 as u64 + 1;
            cells_left[*row] -= 1;
            last_chances += usize::from(cells_left[*row] == 0);
        }
        if last_chances > 0 {
            choices.retain(|&(row, _)| last_chances == 1 && cells_left[row] == 0);
        }
    }

    /// Estimates the steps for one draw. A trial never rejects, but keeps track of the probability
    /// that a real draw would have got that far.
    pub fn steps(&self, meter: &Meter<'_>) -> Result<f64, Stop> {
        let trials =
            (ESTIMATE_CELLS / self.columns.cell_count().max(1)).clamp(MIN_TRIALS, MAX_TRIALS);
        let mut random = Random::new(0);
        let mut steps = 0.0;
        let mut successes = 0.0;
        for _ in 0..trials {
            let mut attempt = self.start.clone();
            let mut chance = 1.0;
            for column in 0..self.columns.rows() {
                self.find_choices(column, &mut attempt);
                meter.spend(attempt.steps())?;
                let widths: u64 = attempt.choices.iter().map(|choice| choice.1).sum();
                steps += chance * attempt.steps();
                chance *= widths as f64 / SCALE as f64;
                if chance < 1e-300 {
                    break;
                }
                attempt.choose(random.word_below(widths));
            }
            successes += chance;
        }
        Ok((steps / successes).min(1e300))
    }

    /// Draws one placement. The acceptance rate was only estimated, so this checks the work limit
    /// as it goes.
    pub fn draw(&self, random: &mut Random, meter: &Meter<'_>) -> Result<Rooks, Stop> {
        let mut attempt = self.start.clone();
        let mut path: Vec<(usize, u64)> = Vec::new();
        let mut steps = 0.0;
        loop {
            while path.len() < self.columns.rows() {
                self.find_choices(path.len(), &mut attempt);
                steps += attempt.steps();
                meter.advance(attempt.steps())?;
                let Some(choice) = attempt.choose(random.word_below(SCALE)) else { break };
                path.push(choice);
            }
            if path.len() == self.columns.rows() {
                let widths: BigUint = path.iter().map(|choice| choice.1).product();
                assert!(self.threshold <= widths, "the threshold is a lower bound");
                if random.big_below(&widths) < self.threshold {
                    let rooks = path.iter().enumerate().map(|(column, choice)| (choice.0, column));
                    return Ok(rooks.filter(|rook| rook.0 < self.real_rows).collect());
                }
            }
            Cost::of_steps(steps).admit(meter.settings)?;
            attempt.taken.fill(0);
            attempt.cells_left.copy_from_slice(&self.start.cells_left);
            path.clear();
        }
    }
}

impl Attempt {
    /// Lays the widths end to end, and takes the choice that covers `point`. Returns `None` if the
    /// point is beyond them all.
    pub fn choose(&mut self, mut point: u64) -> Option<(usize, u64)> {
        for &(row, width) in &self.choices {
            if point < width {
                bits::insert(&mut self.taken, row);
                return Some((row, width));
            }
            point -= width;
        }
        None
    }

    fn steps(&self) -> f64 {
        STEPS_PER_COLUMN + STEPS_PER_CHOICE * (self.choices.len() + self.taken.len() / 4) as f64
    }
}

/// Returns a lower bound on the product of the widths along a path. Before rounding, that product
/// is the scale to the power n, times the last bound over the first.
fn threshold(h: &[f64], cells_in_rows: &[u16], added_columns: usize) -> BigUint {
    let scaled = |factor: f64| (SCALE as f64 * factor) as u64;
    let over_first_bound: BigUint =
        cells_in_rows.iter().map(|&r| scaled(BASE / h[usize::from(r)])).product();
    // At the end, each remaining row has a cell in every added column and in no other.
    let last_bound = BigUint::from(scaled(h[added_columns] / BASE)).pow(added_columns as u32);
    let extra_scales = 2 * added_columns;
    let product = (over_first_bound * last_bound) >> (extra_scales * SCALE.ilog2() as usize);
    // The margin is far above the rounding error of 2^26 operations.
    &product - (&product >> 20)
}

/// Returns h(0) to h(`last`). The logarithm is computed from a series, because math libraries round
/// differently and draws must be the same on every machine.
fn bounds(last: usize) -> Vec<f64> {
    let mut bounds = vec![1.0];
    let mut half_log = 0.0;
    for r in 1..=last {
        bounds.push(r as f64 + half_log + E - 1.0);
        // Half of ln((r + 1)/r) is artanh(x).
        let x = 1.0 / (2 * r + 1) as f64;
        half_log +=
            x * (0..18).rev().fold(0.0, |sum, term| sum * x * x + 1.0 / f64::from(2 * term + 1));
    }
    bounds
}
