//! Counts a matrix that is nearly constant, from the cells in which it differs.
//!
//! Write an m×n matrix, with m ≥ n, as c·J − H, where J is all ones. For a board without weights, c
//! is 1 and H has the holes. If h_j are the rook numbers of H, inclusion–exclusion gives
//!
//! ```text
//! r_k·s_k = [x^k] Σ_j (−1)^j·h_j·s_j·x^j·(1 + x)^(n−j),   where s_j = (m − j)! / c^j
//! ```
//!
//! Cost: that of H, and n·k additions of big integers by Horner's rule.

use num_bigint::BigInt;

use super::methods::Request;
use super::node::Kind;
use super::reduction::{self, Reduction, Simpler};
use super::split::preparation;
use crate::cost::big_addition;
use crate::matrix::{Weights, spread_cells};
use crate::memory::check_available;
use crate::meter::Meter;
use crate::num::{alternating_sums, falling_scales};
use crate::sort::argsort;
use crate::stop::Stop;
use crate::task::choice::Reply;
use crate::task::{SignedNumbers, Task, Window};

/// Fitted: each number is multiplied and divided once, which costs this many additions for each of
/// its limbs.
const ADDITIONS_PER_LIMB: f64 = 1.0;
/// The memory for each k, as a multiple of the largest result: h_k, s_k, their product and r_k.
const COPIES: f64 = 4.0;
/// How many cells are examined to find the most common weight.
const SAMPLES: usize = 256;
/// The constant must be the weight of at least this many of them. That is somewhat under half, so
/// that it is found in a matrix that has one weight above the diagonal and another below.
const MIN_MATCHES: usize = 108;

pub fn offer(request: &Request<'_>) -> Reply<Kind> {
    let Task { grid, weighted, window, to_beat, meter, .. } = request.search();
    if request.subproblem.context.is_complement || !reduction::is_worth_trying(request) {
        return Ok(None);
    }
    let constant = match weighted {
        Some(weighted) => most_common(&weighted.weights),
        None => Some(1.into()),
    };
    let Some(constant) = constant else { return Ok(None) };

    let (m, n) = (grid.rows(), grid.columns());
    let extra_bits = weighted.map_or(0.0, |weighted| weighted.size.bits);
    let steps = steps(n, window.high, big_addition(m, window.high) + extra_bits / 128.0);
    // Plan the holes only if doing so is cheap compared with the best offer so far.
    if steps + 4.0 * preparation(m, m * n - grid.cell_count()) >= to_beat {
        return Ok(None);
    }
    let simpler = match weighted {
        Some(weighted) => Simpler::Weighted(
            weighted.weights.subtracted_from(&constant, &|steps| meter.spend(steps))?,
        ),
        None => Simpler::Unweighted(grid.complement()),
    };
    let convert = Box::new(move |holes: SignedNumbers, meter: &Meter<'_>| {
        check_available(COPIES * (window.high + 1) as f64 * extra_bits / 8.0)?;
        invert(&holes, &falling_scales(&constant, m, window.high), n, window, steps, meter)
    });
    let window = Window::up_to(window.high);
    Reduction { simpler, window, is_complement: true, steps, convert }.offer(request)
}

/// Returns a non-zero weight that a large share of the cells have, judging by a sample.
fn most_common(weights: &Weights) -> Option<BigInt> {
    let grid = weights.pattern();
    let cells = spread_cells(grid.rows(), grid.columns()).take(SAMPLES);
    let mut sample = Vec::from_iter(cells.map(|(row, column)| weights.get(row, column)));
    sample.retain(|&weight| *weight != BigInt::ZERO);
    let order = argsort(&sample);
    let groups = order.chunk_by(|&one, &next| sample[one] == sample[next]);
    let largest = groups.max_by_key(|group| group.len())?;
    (largest.len() >= MIN_MATCHES).then(|| sample[largest[0]].clone())
}

/// `addition` is the cost of adding two of the numbers.
fn steps(n: usize, high: usize, addition: f64) -> f64 {
    let additions =
        (high + 1) as f64 * (n as f64 - high as f64 / 2.0 + ADDITIONS_PER_LIMB * addition);
    additions * addition
}

/// `holes` has h_0 to h_high. `scales` has s_j / s_high, which are integers.
fn invert(
    holes: &[BigInt],
    scales: &[BigInt],
    n: usize,
    window: Window,
    steps: f64,
    meter: &Meter<'_>,
) -> Result<SignedNumbers, Stop> {
    let each = steps / (n + 1 + window.width()) as f64;
    let terms = holes.iter().zip(scales).map(|(number, scale)| number * scale).collect();
    let sums = alternating_sums(terms, n, &|| meter.advance(each))?;
    let mut numbers = Vec::new();
    for k in window.low..=window.high {
        numbers.push(&sums[k] / &scales[k]);
        meter.advance(each)?;
    }
    Ok(numbers)
}
