//! Closed forms for r_0 to r_4, from the numbers of a few small subgraphs.
//!
//! View the board as a bipartite graph, with an edge for each usable cell, and factor its rook
//! polynomial as Π (1 + t·x). The power sums p_j = Σ t^j count tree-like closed walks (Godsil), so
//! they are linear in the numbers of connected subgraphs with at most j edges:
//!
//! ```text
//! p_1 = edges
//! p_2 = edges +  2·stars_2
//! p_3 = edges +  6·stars_2 +  6·stars_3 +  3·paths_3
//! p_4 = edges + 14·stars_2 + 36·stars_3 + 16·paths_3 + 24·stars_4 + 8·forks + 4·paths_4 + 12·squares
//! ```
//!
//! Newton's identities turn the power sums into r_k. Counting squares (4-cycles) means comparing
//! each pair of rows. The other subgraphs are counted from vertex degrees. Cost: one pass over the
//! cells, plus m·n²/128 word operations for r_4.

pub mod weighted;

use num_bigint::BigInt;

use crate::arch::with_simd;
use crate::cost::Cost;
use crate::matrix::{Grid, bits};
use crate::meter::Meter;
use crate::stop::Stop;
use crate::task::{CountOffer, Job, SignedNumbers, Task, Window};

const MAX_ROOKS: usize = 4;
/// Fitted: transposing a cell, and visiting it from both sides.
const STEPS_PER_CELL: f64 = 4.0;
/// Fitted: counting the subgraphs centred at one row and one column.
const STEPS_PER_ROW: f64 = 60.0;
/// Fitted: comparing two columns.
const STEPS_PER_PAIR: f64 = 2.0;
/// Fitted: each word of such a comparison.
const STEPS_PER_WORD: f64 = 0.25;

pub fn offer(task: &Task<'_>) -> Option<CountOffer> {
    let grid = task.grid;
    let high = task.window.high;
    if high > MAX_ROOKS {
        return None;
    }
    let pairs = if high == MAX_ROOKS { grid.columns().pow(2) as f64 / 2.0 } else { 0.0 };
    let each_pair = STEPS_PER_PAIR + STEPS_PER_WORD * grid.rows().div_ceil(64) as f64;
    let shapes = STEPS_PER_ROW * grid.rows() as f64 + STEPS_PER_CELL * grid.cell_count() as f64;
    Some(CountOffer::signed(Cost::of_steps(shapes + pairs * each_pair), count))
}

/// With at most 2^24 cells, no term exceeds 2^100.
fn count(&Job { grid, window, steps, meter }: &Job<'_>) -> Result<SignedNumbers, Stop> {
    let transposed = grid.transposed();
    let mut shapes = Shapes::default();
    shapes.add_side(grid, &transposed, meter)?;
    shapes.add_side(&transposed, grid, meter)?;
    let squares = if window.high == MAX_ROOKS { squares(&transposed, steps, meter)? } else { 0 };

    let Shapes { stars: [stars_2, stars_3, stars_4], forks, .. } = shapes;
    let edges = grid.cell_count() as i128;
    let paths_3 = shapes.directed_paths_3 / 2;
    // A square is a walk of four edges around each of its corners.
    let paths_4 = shapes.walks_4 - 4 * squares;
    let of_four_edges = 24 * stars_4 + 8 * forks + 4 * paths_4 + 12 * squares;
    let powers = [
        edges,
        edges + 2 * stars_2,
        edges + 6 * stars_2 + 6 * stars_3 + 3 * paths_3,
        edges + 14 * stars_2 + 36 * stars_3 + 16 * paths_3 + of_four_edges,
    ];
    Ok(from_power_sums(&powers.map(BigInt::from), window))
}

/// Newton's identities: k·r_k = p_1·r_(k−1) − p_2·r_(k−2) + …
fn from_power_sums(powers: &[BigInt], window: Window) -> SignedNumbers {
    let mut numbers: SignedNumbers = vec![1.into()];
    for k in 1..=window.high {
        let mut sum = BigInt::ZERO;
        for (number, power) in numbers.iter().zip(powers[..k].iter().rev()) {
            sum = number * power - sum;
        }
        numbers.push(sum / k);
    }
    numbers.split_off(window.low)
}

#[derive(Default)]
struct Shapes {
    /// Two, three and four edges at one vertex.
    stars: [i128; 3],
    directed_paths_3: i128,
    /// Three edges at a vertex, one of which is extended by a fourth.
    forks: i128,
    /// Paths of four edges, whose ends may meet.
    walks_4: i128,
}

impl Shapes {
    /// Adds the shapes whose centre is a row of `grid`.
    fn add_side(&mut self, grid: &Grid, transposed: &Grid, meter: &Meter<'_>) -> Result<(), Stop> {
        let heights = transposed.degrees();
        for row in 0..grid.rows() {
            let ways = grid.cells(row).map(|column| heights[column] as u64 - 1);
            let (sum, of_squares) =
                ways.fold((0, 0), |sums, ways| (sums.0 + ways, sums.1 + ways * ways));
            let sum = i128::from(sum);
            let degree = grid.degree(row) as i128;
            let mut star = degree;
            for (stars, edges) in self.stars.iter_mut().zip(2..) {
                star = star * (degree + 1 - edges) / edges;
                *stars += star;
            }
            self.directed_paths_3 += (degree - 1) * sum;
            self.forks += (degree - 1) * (degree - 2) / 2 * sum;
            self.walks_4 += (sum * sum - i128::from(of_squares)) / 2;
            meter.spend(degree as f64)?;
        }
        Ok(())
    }
}

/// Counts the sets of four usable cells that form the corners of a rectangle.
fn squares(grid: &Grid, steps: f64, meter: &Meter<'_>) -> Result<i128, Stop> {
    let mut squares = 0;
    for row in 0..grid.rows() {
        squares += i128::from(with_simd!(meter.isa(), |_simd| {
            let mut of_row = 0u64;
            for other in 0..row {
                let shared = bits::shared(grid.row(row), grid.row(other)) as u64;
                of_row += shared * shared.saturating_sub(1) / 2;
            }
            of_row
        }));
        meter.advance(steps * (2 * row + 1) as f64 / grid.rows().pow(2) as f64)?;
    }
    Ok(squares)
}
