//! The subset DP, kept only over the frontier: the columns with cells both in rows that are done
//! and in rows to come.
//!
//! When a column's last row is done it is retired, and only the number of rooks in retired columns
//! is remembered. Cost: about cells·2^w·k additions of long integers, for a frontier of w columns.

use std::ops::Range;

use num_bigint::BigUint;

use super::order::{Graph, MAX_FRONTIER};
use super::{Job, Numbers, Task, Window, add_limbs, from_limbs};
use crate::error::BoardError;
use crate::grid::{Grid, bits};
use crate::meter::Meter;

/// The most words in a table. There are two, so they take 1 GiB at most.
const MAX_WORDS: usize = 1 << MAX_FRONTIER;
/// Searching for a row order takes about this share of the cheapest known count, at most.
const SEARCH_SHARE: f64 = 1.0 / 8.0;
const BEAM_WIDTHS: [usize; 6] = [1, 4, 16, 64, 256, 1024];

pub fn offer(task: &Task<'_>) -> Option<Job> {
    let cells = task.grid.cell_count();
    let too_dense = cells > MAX_FRONTIER * (task.grid.rows() + task.grid.columns());
    if cells == 0 || too_dense || task.to_beat < 200.0 * cells as f64 {
        return None;
    }
    let transposed = task.grid.transposed();
    let graphs = [Graph::new(task.grid, &transposed), Graph::new(&transposed, task.grid)];

    let mut best: Option<Schedule> = None;
    let mut to_beat = task.to_beat;
    for width in BEAM_WIDTHS {
        let mut spent = 0.0;
        for graph in &graphs {
            for start in [Some(graph.far_row()), None] {
                // No order can now win back what the search has cost.
                if best.is_some() && spent > to_beat {
                    break;
                }
                let order = graph.search(start, width, to_beat, &mut spent);
                let schedule = order.and_then(|order| Schedule::new(graph, &order, task.window));
                if let Some(schedule) = schedule.filter(|schedule| schedule.cost < to_beat) {
                    to_beat = schedule.cost;
                    best = Some(schedule);
                }
            }
        }
        task.allowance.set(task.allowance.get() - spent);
        // A dense board that hides a narrow order from the first try is too rare to search for.
        let is_dense = 4 * cells > task.grid.rows() * task.grid.columns();
        if (is_dense && best.is_none())
            || 4.0 * spent > task.allowance.get().min(SEARCH_SHARE * to_beat)
        {
            break;
        }
    }
    let schedule = best?;
    task.job("frontier DP", schedule.cost, move |_: &Grid, window, meter| {
        schedule.run(window, meter)
    })
}

/// A table has an entry for each subset of the frontier. An entry has a number of `limbs` words
/// for each count of `rooks` in retired columns.
#[derive(Clone)]
struct Shape {
    frontier: usize,
    rooks: Range<usize>,
    limbs: usize,
}

impl Shape {
    const START: Self = Self { frontier: 0, rooks: 0..1, limbs: 1 };

    fn entry(&self) -> usize {
        self.rooks.len() * self.limbs
    }

    fn words(&self) -> usize {
        self.entry() << self.frontier
    }
}

enum Step {
    /// Makes numbers longer.
    Widen,
    /// Adds a row that has these frontier columns. New columns take the highest bits.
    Row(u64),
    /// Takes the column at this bit out of the frontier.
    Retire(usize),
}

/// The whole DP, laid out before any table exists.
struct Schedule {
    /// Each step, with the shape after it and its cost.
    steps: Vec<(Step, Shape, f64)>,
    cost: f64,
}

impl Schedule {
    /// `None` if a table would pass the cap.
    fn new(graph: &Graph, order: &[usize], window: Window) -> Option<Self> {
        let mut steps: Vec<(Step, Shape, f64)> =
            Vec::with_capacity(2 * order.len() + graph.columns());
        let mut shape = Shape::START;
        let mut frontier: Vec<usize> = Vec::new();
        let mut remaining: Vec<usize> = (0..graph.columns()).map(|c| graph.height(c)).collect();
        let mut retired = 0;
        // A row holds one of its d cells or none, and so does a column. So no number passes
        // Π (d + 1) over the rows so far, nor over their columns. These are the logarithms.
        let (mut by_rows, mut by_columns) = (0.0f64, 0.0f64);

        for &row in order {
            let cells = graph.cells(row);
            by_rows += (cells.len() as f64 + 1.0).log2();
            for &column in cells.iter().filter(|&&c| remaining[c] == graph.height(c)) {
                frontier.push(column);
                by_columns += (graph.height(column) as f64 + 1.0).log2();
            }
            // The margin is far above the rounding error of 1024 logarithms.
            let limbs = ((by_rows.min(by_columns) + 1e-6) / 64.0) as usize + 1;
            if limbs > shape.limbs {
                shape.limbs = limbs;
                steps.push((Step::Widen, shape.clone(), shape.words() as f64));
            }

            shape.frontier = frontier.len();
            if shape.words() > MAX_WORDS {
                return None;
            }
            let bit_of = |column: &usize| frontier.iter().position(|live| live == column);
            let mask: u64 = cells.iter().filter_map(bit_of).map(|bit| 1 << bit).sum();
            let cost = ((shape.entry() + 4) << shape.frontier) as f64 * cells.len() as f64;
            steps.push((Step::Row(mask), shape.clone(), cost));

            for bit in (0..frontier.len()).rev().filter(|bit| mask >> bit & 1 == 1) {
                remaining[frontier[bit]] -= 1;
                if remaining[frontier[bit]] == 0 {
                    frontier.remove(bit);
                    retired += 1;
                    // With fewer rooks here, the other columns cannot reach the window.
                    let least = (window.low + retired).saturating_sub(graph.columns());
                    shape.rooks = least..retired.min(window.high) + 1;
                    shape.frontier -= 1;
                    let cost = 3.0 * ((shape.entry() + 4) << shape.frontier) as f64;
                    steps.push((Step::Retire(bit), shape.clone(), cost));
                }
            }
        }
        Some(Self { cost: steps.iter().map(|step| step.2).sum(), steps })
    }

    fn run(&self, window: Window, meter: &Meter<'_>) -> Result<Numbers, BoardError> {
        let words = self.steps.iter().map(|step| step.1.words()).fold(1, usize::max);
        let (mut table, mut spare) = (reserve(words)?, reserve(words)?);
        table.push(1);
        let mut shape = &Shape::START;
        for (step, next, cost) in &self.steps {
            match *step {
                Step::Row(mask) => {
                    table.resize(next.words(), 0);
                    add_row(&mut table, next, mask, *cost, meter)?;
                    shape = next;
                    continue;
                }
                Step::Widen => {
                    spare.resize(next.words(), 0);
                    let numbers = table.chunks_exact(shape.limbs);
                    for (new, old) in spare.chunks_exact_mut(next.limbs).zip(numbers) {
                        new[..old.len()].copy_from_slice(old);
                    }
                }
                Step::Retire(bit) => retire(&table, shape, bit, &mut spare, next),
            }
            std::mem::swap(&mut table, &mut spare);
            spare.clear();
            shape = next;
            meter.advance(*cost)?;
        }

        let mut numbers: Numbers = vec![BigUint::ZERO; window.high + 1];
        for (k, limbs) in shape.rooks.clone().zip(table.chunks_exact(shape.limbs)) {
            numbers[k] = from_limbs(limbs);
        }
        Ok(numbers)
    }
}

fn reserve(words: usize) -> Result<Vec<u64>, BoardError> {
    let mut table = Vec::new();
    table.try_reserve_exact(words).map_err(|_| BoardError::OutOfMemory)?;
    Ok(table)
}

/// Works downwards, so that each entry reads smaller subsets from before the row. No number
/// overflows its limbs, so a whole entry is added as one long integer.
fn add_row(
    table: &mut [u64],
    shape: &Shape,
    mask: u64,
    cost: f64,
    meter: &Meter<'_>,
) -> Result<(), BoardError> {
    let (entry, subsets) = (shape.entry(), 1usize << shape.frontier);
    let between_reports = subsets.min(1024);
    for subset in (0..subsets).rev() {
        let (smaller, rest) = table.split_at_mut(subset * entry);
        for bit in bits(subset as u64 & mask) {
            add_limbs(&mut rest[..entry], &smaller[(subset ^ (1 << bit)) * entry..], false);
        }
        if subset & (between_reports - 1) == 0 {
            meter.advance(cost * between_reports as f64 / subsets as f64)?;
        }
    }
    Ok(())
}

/// Merges the subsets without and with the column at `bit`. The second kind has one rook more.
fn retire(old: &[u64], from: &Shape, bit: usize, new: &mut Vec<u64>, to: &Shape) {
    new.resize(to.words(), 0);
    let lost = (to.rooks.start - from.rooks.start) * to.limbs;
    for (subset, entry) in new.chunks_exact_mut(to.entry()).enumerate() {
        let low_bits = subset & ((1 << bit) - 1);
        let without = 2 * (subset - low_bits) + low_bits;
        let [without, with] =
            [without, without + (1 << bit)].map(|at| &old[at * from.entry()..][..from.entry()]);
        entry[..from.entry() - lost].copy_from_slice(&without[lost..]);
        add_limbs(&mut entry[to.limbs - lost..], with, false);
    }
}
