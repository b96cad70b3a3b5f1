//! Fast counts for boards up to 12×12, without the planner. Counting a single board without weights
//! allocates nothing.

mod board;
#[cfg(feature = "batch")]
mod lanes;
mod medium;
#[cfg(feature = "batch")]
mod queues;
mod vector;
pub(crate) mod weighted;

use crate::arch::{Isa, array_of, with_simd};
use crate::matrix::Grid;
pub use board::{MAX_SMALL_SIDE, SmallBoard};
pub use medium::MAX_MEDIUM_SIDE;
#[cfg(feature = "batch")]
pub use queues::BatchCounter;

/// Returns r_k if the board is small enough. k must not exceed its shorter side.
pub fn count(grid: &Grid, k: usize, isa: Isa) -> Option<u64> {
    let n = grid.rows().max(grid.columns());
    if n > MAX_MEDIUM_SIDE {
        return None;
    }
    let masks = array_of(|row| if row < grid.rows() { grid.first_word(row) as u16 } else { 0 });
    Some(count_masks(&masks, n, k, isa))
}

/// Counts a board that is padded with holes to n×n.
#[inline]
fn count_masks(masks: &[u16; MAX_MEDIUM_SIDE], n: usize, k: usize, isa: Isa) -> u64 {
    if n <= MAX_SMALL_SIDE {
        let cells = masks[..n].iter().rev().fold(0, |later, &mask| later << 8 | u64::from(mask));
        SmallBoard { cells, n }.count(k, isa).into()
    } else {
        count_medium(&masks[..n], k, isa)
    }
}

/// If this were inlined, its kernels would be compiled again in each crate that calls it.
#[inline(never)]
fn count_medium(masks: &[u16], k: usize, isa: Isa) -> u64 {
    with_simd!(isa, |simd| medium::count(simd, masks, k))
}
