//! Orders the columns so that the matrix is a band, and estimates the cost of eliminating it.

use super::graph::Graph;
use crate::arch::{Floats, LANES};
use crate::cost::Cost;

/// Fitted: a column, with the inverse of its pivot.
const STEPS_PER_COLUMN: f64 = 500.0;
/// Fitted: an active row in a column.
const STEPS_PER_ROW: f64 = 4.0;
/// Fitted: one vector of such a row.
const STEPS_PER_VECTOR: f64 = 2.0;

/// An order of the columns that keeps each row's entries close together.
pub struct Band {
    pub positions: Vec<usize>,
    /// The most active rows at one time.
    pub width: usize,
    /// The cost for one prime.
    pub cost: Cost,
    /// The memory for a record of every step, and for the band of the inverse.
    pub record_bytes: f64,
}

impl Band {
    /// Orders the columns breadth-first from an outlying vertex. Returns `None` if the graph is not
    /// connected.
    pub fn new(graph: &Graph) -> Option<Self> {
        let n = graph.neighbours.len() / 2;
        let order = graph.breadth_first(*graph.breadth_first(0).get(2 * n - 1)?);
        let mut positions = vec![0; n];
        for (position, &vertex) in order.iter().filter(|&&vertex| vertex >= n).enumerate() {
            positions[vertex - n] = position;
        }
        // For each column, how many rows start there and where the longest of them ends.
        let mut starting = vec![(0, 0); n];
        for columns in &graph.neighbours[..n] {
            let entries = columns.iter().map(|&vertex| positions[vertex - n]);
            let (rows, end) = &mut starting[entries.clone().min()?];
            *rows += 1;
            *end = entries.max()?.max(*end);
        }

        let mut started = 0usize;
        let mut end = 0;
        let mut width = 0;
        let mut cost = Cost::default();
        let mut record_bytes = 0.0;
        for (column, (rows, last)) in starting.into_iter().enumerate() {
            started += rows;
            end = end.max(last);
            let active = started.saturating_sub(column);
            let vectors = (end.saturating_sub(column) / LANES + 1) as f64;
            let steps =
                STEPS_PER_COLUMN + active as f64 * (STEPS_PER_ROW + STEPS_PER_VECTOR * vectors);
            cost = cost.then(Cost::of_tables(
                steps,
                2.0 * active as f64 * vectors * size_of::<Floats>() as f64,
            ));
            record_bytes += (2.0 * vectors + 1.0) * size_of::<Floats>() as f64
                + (active * (size_of::<(usize, f64)>() + size_of::<f64>())) as f64;
            width = width.max(active);
        }
        Some(Self { positions, width, cost, record_bytes })
    }
}
