//! Draws placements and counts them for each cell, by counting minors. A minor is the board without
//! one row and one column.
//!
//! This is slow, but works on any board that can be counted.

use num_bigint::BigUint;

use super::draws::random::Random;
use super::results::{Put, Rooks};
use crate::cost::Cost;
use crate::matrix::{DistinctLines, Grid};
use crate::meter::Meter;
use crate::plan::{Node, Planner};
use crate::stop::Stop;
use crate::task::{Numbers, Window};

/// Returns a plan, and its cost together with the planning.
fn plan(grid: &Grid, window: Window, planner: &Planner<'_>) -> Result<(Node, Cost), Stop> {
    let before = planner.spent();
    let plan = planner.plan(grid, window)?;
    let cost = plan.cost.then(Cost::of_steps(planner.spent() - before));
    Ok((plan, cost))
}

/// Counts a sub-board. The estimate for all of them was rough, so this keeps a running total.
fn count(
    grid: &Grid,
    [rows, columns]: [&[usize]; 2],
    window: Window,
    meter: &Meter<'_>,
) -> Result<Numbers, Stop> {
    let (plan, cost) = plan(&grid.select(rows, columns), window, &Planner::new(meter))?;
    meter.admit(cost)?;
    meter.advance(cost.steps - plan.cost.steps)?;
    plan.count(meter)
}

fn without(line: usize, lines: usize) -> Vec<usize> {
    (0..lines).filter(|&other| other != line).collect()
}

/// Returns the window for the remaining rooks, once one is placed.
fn one_less(window: Window) -> Window {
    Window { low: window.low.saturating_sub(1), high: window.high - 1 }
}

/// Returns a plan for the whole board, and the cost of planning and counting `minors` minors.
///
/// One minor may happen to split and be far cheaper than the others, so the estimate comes from the
/// whole board. A minor costs at most about as much, and no more than the whole board
/// with one rook fewer.
pub fn cost(
    grid: &Grid,
    window: Window,
    minors: f64,
    planner: &Planner<'_>,
) -> Result<(Node, Cost), Stop> {
    let (whole, mut each) = plan(grid, window, planner)?;
    if window.low < grid.shorter_side() {
        let (_, with_fewer) = plan(grid, one_less(window), planner)?;
        each = if with_fewer.steps < each.steps { with_fewer } else { each };
    }
    Ok((whole, each.times(minors)))
}

/// Counts the placements through each distinct cell. A placement of j rooks has weight `weights[j −
/// low]`.
pub fn cells(
    grid: &Grid,
    (weights, window): (&[BigUint], Window),
    meter: &Meter<'_>,
    put: Put<'_>,
) -> Result<(), Stop> {
    for (row, column) in DistinctLines::of(grid).cells() {
        let lines = [&without(row, grid.rows())[..], &without(column, grid.columns())];
        let numbers = count(grid, lines, one_less(window), meter)?;
        let terms = numbers.iter().rev().zip(weights.iter().rev());
        put((row, column), terms.map(|(number, weight)| number * weight).sum());
    }
    Ok(())
}

/// Draws a placement by picking a random rank and unranking it.
pub fn draw(grid: &Grid, k: usize, random: &mut Random, meter: &Meter<'_>) -> Result<Rooks, Stop> {
    let (rows, mut columns): (Vec<usize>, Vec<usize>) =
        ((0..grid.rows()).collect(), (0..grid.columns()).collect());
    let ways = |first: usize, columns: &[usize], k: usize| -> Result<BigUint, Stop> {
        Ok(count(grid, [&rows[first..], columns], Window::only(k), meter)?.swap_remove(0))
    };
    let (mut rank, mut rooks) = (random.big_below(&ways(0, &columns, k)?), Rooks::new());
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
