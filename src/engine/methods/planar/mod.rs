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
//!
//! Cost: for each prime, n times the square of the band's width.

mod band;
mod determinant;
mod faces;
mod graph;
mod signs;

use num_bigint::BigInt;

use crate::cost::Cost;
use crate::matrix::Weights;
use crate::matrix::matching::Matching;
use crate::stop::Stop;
use crate::task::modular::Modular;
use crate::task::{CountOffer, Job, SignedNumbers, Task};
use band::Band;
use determinant::Row;
use graph::Graph;

/// Fitted: about the least that finding the faces and one determinant take, for each row.
const STEPS_PER_ROW: f64 = 2000.0;
/// On a band this narrow the frontier DP is faster, so finding the faces would be a waste.
const MAX_FRONTIER_WIDTH: usize = 6;

pub fn offer(task: &Task<'_>) -> Result<Option<CountOffer>, Stop> {
    let grid = task.grid;
    let n = task.grid.rows();
    // By Euler's formula, a planar bipartite graph with 2n vertices has at most 4n − 4 edges.
    if task.window.low != n
        || n < 2
        || grid.cell_count() > 4 * n - 4
        || STEPS_PER_ROW * n as f64 >= task.to_beat
    {
        return Ok(None);
    }
    let graph = Graph::new(grid);
    let Some(band) = Band::new(&graph) else { return Ok(None) };
    // Hadamard: a determinant is at most the product of its rows' Euclidean lengths.
    let bits: f64 = grid.degrees().iter().map(|&degree| (degree as f64).log2() / 2.0).sum();
    let (modular, weights) = match task.weighted {
        Some(weighted) => (weighted.modular, Some(weighted.weights.clone())),
        None => (Modular::new(1, bits + 0.01), None),
    };
    let overhead = STEPS_PER_ROW * n as f64
        + task.weighted.map_or(modular.steps(), |weighted| weighted.overhead);
    let cost = band.cost.times(modular.primes as f64).then(Cost::of_steps(overhead));
    if cost.steps >= task.to_beat || band.width <= MAX_FRONTIER_WIDTH && task.to_beat.is_finite() {
        return Ok(None);
    }

    let spend = |steps: f64| {
        task.allowance.set(task.allowance.get() - steps);
        task.meter.spend(steps)
    };
    let Some(faces) = faces::find(&graph, &spend)? else { return Ok(None) };
    let is_negative = signs::choose(&graph, &faces);
    let plan = Plan { graph, band, is_negative, modular };
    Ok(Some(CountOffer::signed(cost, move |job| plan.count(weights.as_deref(), job))))
}

struct Plan {
    graph: Graph,
    band: Band,
    /// The sign of each edge.
    is_negative: Vec<bool>,
    modular: Modular,
}

impl Plan {
    /// All the terms of the determinant have the same sign. To make it plus, this puts one
    /// placement on the diagonal, and negates each row whose diagonal cell is negative.
    fn count(&self, weights: Option<&Weights>, job: &Job<'_>) -> Result<SignedNumbers, Stop> {
        let matching = Matching::maximum(job.grid);
        let n = job.grid.rows();
        let mut rows: Vec<Row> = vec![Vec::new(); n];
        for (row, &diagonal) in matching.column_of.iter().enumerate() {
            let Some(diagonal) = diagonal else { return Ok(vec![BigInt::ZERO]) };
            let is_negative = |column: usize| self.is_negative[self.graph.edge(row, n + column)];
            let entry = |column: usize| {
                let weight = weights.map_or(1.into(), |weights| weights.get(row, column).clone());
                (
                    self.band.positions[column],
                    if is_negative(column) == is_negative(diagonal) { weight } else { -weight },
                )
            };
            rows[self.band.positions[diagonal]] = job.grid.cells(row).map(entry).collect();
        }
        self.modular.run(1, job.steps, job.meter, &|primes, steps| {
            Ok(vec![determinant::modulo(primes[0], &rows, steps, job.meter)?.into()])
        })
    }
}
