//! The permanent of a planar board, as a determinant (Kasteleyn, 1967).
//!
//! A board's graph has a vertex for each row and each column, and an edge for each usable cell. If
//! it can be drawn without crossings, the cells can be given signs so that all the terms of the
//! determinant have the same sign. Tilings by dominoes and by lozenges are counted by such boards.
//!
//! 1. `faces.rs` finds a drawing, as the list of its faces.
//! 2. `signs.rs` chooses the signs.
//! 3. `band.rs` orders the columns so that the matrix is a band.
//! 4. `determinant.rs` eliminates it modulo primes.
//! 5. `cofactors.rs` goes back through that elimination, if the count of every cell is wanted.
//!
//! Cost: for each prime, n times the square of the band's width.

pub(crate) mod band;
pub(crate) mod cofactors;
pub(crate) mod determinant;
mod faces;
pub(crate) mod graph;
mod signs;

use num_bigint::{BigInt, BigUint};

use crate::cost::Cost;
use crate::matrix::matching::Matching;
use crate::matrix::{Grid, Weights};
use crate::memory::{check_available, expect_allocation};
use crate::num::unsigned;
use crate::stop::Stop;
use crate::task::modular::Modular;
use crate::task::{CellsOffer, CountOffer, Job, Task};
use band::Band;
use determinant::Row;
use graph::Graph;

/// Fitted: about the least that finding the faces and one determinant take, for each row.
const STEPS_PER_ROW: f64 = 2000.0;
/// Fitted: the cofactors for one prime, as a multiple of the determinant.
const DETERMINANTS_PER_INVERSE: f64 = 3.0;
/// The memory for the faces and the matrix, for each row.
const BYTES_PER_ROW: usize = 1000;
/// On a band this narrow the frontier DP is faster, so finding the faces would be a waste.
const MAX_FRONTIER_WIDTH: usize = 6;

pub fn offer(task: &Task<'_>) -> Result<Option<CountOffer>, Stop> {
    let Some((graph, band)) = candidate(task) else { return Ok(None) };
    let (modular, overhead) = match task.weighted {
        Some(weighted) => (weighted.modular, weighted.overhead),
        None => {
            let modular = Modular::new(1, hadamard_bits(task.grid));
            (modular, modular.steps())
        }
    };
    let overhead = overhead + STEPS_PER_ROW * task.grid.rows() as f64;
    let cost = band.cost.times(modular.primes as f64).then(Cost::of_steps(overhead));
    if !can_win(cost.steps, &band, task) {
        return Ok(None);
    }
    let Some(matrix) = Kasteleyn::find(graph, band, task)? else { return Ok(None) };

    let weights = task.weighted.map(|weighted| weighted.weights.clone());
    Ok(Some(CountOffer::signed(cost, move |job| {
        let Some(rows) = matrix.rows(job.grid, weights.as_deref()) else {
            return Ok(vec![BigInt::ZERO]);
        };
        modular.run(1, job.steps, job.meter, &|primes, steps| {
            Ok(vec![determinant::modulo(primes[0], &rows, None, steps, job.meter)?.into()])
        })
    })))
}

/// Offers to count the placements through every cell. The board must have a placement, so that only
/// a few primes divide its determinant.
pub fn offer_cells(task: &Task<'_>) -> Result<Option<CellsOffer>, Stop> {
    let Some((graph, band)) = candidate(task) else { return Ok(None) };
    let modular = Modular::new(task.grid.cell_count(), hadamard_bits(task.grid));
    let overhead = modular.steps() + STEPS_PER_ROW * task.grid.rows() as f64;
    let passes = band.cost.times(DETERMINANTS_PER_INVERSE * modular.primes as f64);
    let cost = passes.and(Cost::of_tables(overhead, band.record_bytes));
    if cost.steps >= task.to_beat {
        return Ok(None);
    }
    let Some(matrix) = Kasteleyn::find(graph, band, task)? else { return Ok(None) };

    let work = Box::new(move |scales: &[BigUint], job: &Job<'_>| {
        check_available(cost.bytes)?;
        let rows = matrix.rows(job.grid, None).expect("the board has a placement");
        let counts = modular.run(1, job.steps, job.meter, &|primes, steps| {
            cofactors::modulo(primes[0], &rows, steps, job.meter)
        })?;
        Ok(counts.into_iter().map(|count| unsigned(count) * &scales[0]).collect())
    });
    Ok(Some(CellsOffer { cost, work }))
}

/// Whether this many steps beat the best offer so far, and the frontier DP that may follow it.
pub(crate) fn can_win(steps: f64, band: &Band, task: &Task<'_>) -> bool {
    task.to_beat.is_infinite() || steps < task.to_beat && band.width > MAX_FRONTIER_WIDTH
}

/// Returns the board's graph and band, if the task is a permanent that may be planar.
pub(crate) fn candidate(task: &Task<'_>) -> Option<(Graph, Band)> {
    let grid = task.grid;
    let n = task.window.low;
    // By Euler's formula, a planar bipartite graph with 2n vertices has at most 4n − 4 edges.
    if (grid.rows(), grid.columns()) != (n, n)
        || n < 2
        || grid.cell_count() > 4 * n - 4
        || STEPS_PER_ROW * n as f64 >= task.to_beat
    {
        return None;
    }
    let graph = Graph::new(grid);
    let band = Band::new(&graph)?;
    Some((graph, band))
}

/// Hadamard: a determinant is at most the product of its rows' Euclidean lengths.
pub(crate) fn hadamard_bits(grid: &Grid) -> f64 {
    grid.degrees().iter().map(|&degree| (degree as f64).log2() / 2.0).sum::<f64>() + 0.01
}

/// The signs and the column order that turn a board's permanent into a banded determinant.
pub(crate) struct Kasteleyn {
    graph: Graph,
    band: Band,
    /// The sign of each edge.
    is_negative: Vec<bool>,
}

impl Kasteleyn {
    /// Returns `None` if the graph is not planar.
    pub(crate) fn find(graph: Graph, band: Band, task: &Task<'_>) -> Result<Option<Self>, Stop> {
        let spend = |steps: f64| {
            task.allowance.set(task.allowance.get() - steps);
            task.meter.spend(steps)
        };
        expect_allocation(BYTES_PER_ROW * band.positions.len())?;
        let Some(faces) = faces::find(&graph, &spend)? else { return Ok(None) };
        let is_negative = signs::choose(&graph, &faces);
        Ok(Some(Self { graph, band, is_negative }))
    }

    /// Whether a usable cell has a minus sign.
    pub(crate) fn is_negative(&self, row: usize, column: usize) -> bool {
        self.is_negative[self.graph.edge(row, self.band.positions.len() + column)]
    }

    /// Returns the matrix whose determinant is the permanent, or `None` if there is no placement.
    /// Its entries are in the order of the board's cells.
    fn rows(&self, grid: &Grid, weights: Option<&Weights>) -> Option<Vec<Row>> {
        let n = grid.rows();
        // All the terms of the determinant have the same sign, so one placement shows which. If it
        // is minus, the first row is negated.
        let mut negates_first_row = false;
        let mut permutation = Vec::with_capacity(n);
        for (row, &column) in Matching::maximum(grid).column_of.iter().enumerate() {
            negates_first_row ^= self.is_negative(row, column?);
            permutation.push(self.band.positions[column?]);
        }
        negates_first_row ^= determinant::is_odd(permutation);

        let mut rows: Vec<Row> = vec![Vec::new(); n];
        for (row, column) in grid.all_cells() {
            let weight = weights.map_or(1.into(), |weights| weights.get(row, column).clone());
            let is_negated = self.is_negative(row, column) != (row == 0 && negates_first_row);
            rows[row]
                .push((self.band.positions[column], if is_negated { -weight } else { weight }));
        }
        Some(rows)
    }
}
