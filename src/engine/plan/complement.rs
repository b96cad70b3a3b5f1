//! Computes the rook numbers of an m×n board, with m ≥ n, from the rook numbers h_j of its holes.
//!
//! Inclusion–exclusion over the rooks that stand on holes gives
//! r_k·(m − k)! = [x^k] Σ_j (−1)^j·h_j·(m − j)!·x^j·(1 + x)^(n−j).
//! Cost: that of the holes, and n·k additions of big integers by Horner's rule.

use num_bigint::BigUint;

use super::methods::Request;
use super::node::Kind;
use super::split::preparation;
use super::subproblem::Context;
use crate::cost::{Cost, big_addition};
use crate::meter::Meter;
use crate::num::{alternating_sums, falling_scales, signed, unsigned};
use crate::stop::Stop;
use crate::task::choice::{Offer, Reply};
use crate::task::{Numbers, SignedNumbers, Task, Window};

/// Fitted: each number is multiplied and divided once, which costs this many additions for each of
/// its limbs.
const ADDITIONS_PER_LIMB: f64 = 1.0;

/// A part may be counted through its holes, a part of those through its own holes, and so on. This
/// limits the depth.
const MAX_DEPTH: usize = 16;

pub fn offer(request: &Request<'_>) -> Reply<Kind> {
    let Task { grid, weighted, window, to_beat, .. } = request.search();
    let context = &request.subproblem.context;
    if weighted.is_some() || context.is_complement || context.depth >= MAX_DEPTH {
        return Ok(None);
    }
    let (m, n) = (grid.rows(), grid.columns());
    let steps = steps(m, n, window.high);
    // Plan the holes only if doing so is cheap compared with the best offer so far.
    if steps + 4.0 * preparation(m, m * n - grid.cell_count()) >= to_beat {
        return Ok(None);
    }
    let holes = grid.complement();
    let holes = if request.subproblem.is_transposed { holes.transposed() } else { holes };
    let context = Context {
        region: context.region.clone(),
        depth: context.depth + 1,
        is_complement: true,
        rival: to_beat,
    };
    let holes = request.planner.board(&holes, None, Window::up_to(window.high), &context)?;
    let cost = holes.cost.then(Cost::of_steps(steps));
    let convert = move |numbers: SignedNumbers, meter: &Meter<'_>| {
        let holes: Numbers = numbers.into_iter().map(unsigned).collect();
        invert(&holes, (m, n), window, meter).map(signed)
    };
    Ok(Some(Offer { cost, work: Kind::Reduction(holes.into(), Box::new(convert)) }))
}

fn steps(m: usize, n: usize, high: usize) -> f64 {
    let addition = big_addition(m, high);
    let additions =
        (high + 1) as f64 * (n as f64 - high as f64 / 2.0 + ADDITIONS_PER_LIMB * addition);
    additions * addition
}

/// `holes` has h_0 to h_high.
fn invert(
    holes: &[BigUint],
    (m, n): (usize, usize),
    window: Window,
    meter: &Meter<'_>,
) -> Result<Numbers, Stop> {
    // Use (m − j)! / (m − high)!, because the common factor would only make the numbers longer.
    let scales = falling_scales(m, window.high);
    let each = steps(m, n, window.high) / (n + 1 + window.width()) as f64;
    let terms = holes.iter().zip(&scales).map(|(number, scale)| number * scale);
    let sums = alternating_sums(terms, n, || meter.advance(each))?;
    let wanted = sums.into_iter().zip(scales).skip(window.low);
    wanted.map(|(sum, scale)| meter.advance(each).map(|()| unsigned(sum) / scale)).collect()
}
