//! Boards up to 12×12, which skip the planner. Counting one needs no heap.

mod lanes;
mod medium;
mod queues;
mod vector;

use chess_count_core::internal::rook_numbers;

use crate::arch::{Isa, array_of, with_simd};
use crate::matrix::Grid;
use medium::MAX_MEDIUM_SIDE;
pub use queues::Batch;

pub const MAX_SMALL_SIDE: usize = 8;

/// r_k of a board, if it is small enough. Needs k within its shorter side.
pub fn count(grid: &Grid, k: usize, isa: Isa) -> Option<u64> {
    let n = grid.rows().max(grid.columns());
    if n > MAX_MEDIUM_SIDE {
        return None;
    }
    let rows: [u16; MAX_MEDIUM_SIDE] =
        array_of(|row| if row < grid.rows() { grid.first_word(row) as u16 } else { 0 });
    Some(if n <= MAX_SMALL_SIDE {
        let cells = u64::from_le_bytes(array_of(|row| rows[row] as u8));
        SmallBoard { cells, n }.count(k, isa).into()
    } else {
        with_simd!(isa, |simd| medium::count(simd, &rows[..n], k))
    })
}

/// An n×n board in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SmallBoard {
    /// Bit `row` of byte `column`, as text is quickest to pack that way. Transposing keeps every
    /// count, so the DPs take the bytes for rows. Bits outside the n×n square are clear.
    pub cells: u64,
    pub n: usize,
}

impl SmallBoard {
    /// A board of holes.
    pub fn new(n: usize) -> Self {
        Self { cells: 0, n }
    }

    #[inline]
    pub fn insert(&mut self, row: usize, column: usize) {
        self.cells |= 1 << (8 * column + row);
    }

    pub fn get(self, row: usize, column: usize) -> bool {
        self.cells >> (8 * column + row) & 1 == 1
    }

    /// r_k, which is at most 564480.
    #[inline]
    pub fn count(self, k: usize, isa: Isa) -> u32 {
        if k > self.n {
            return 0;
        }
        let (rows, n) = (self.cells.to_le_bytes(), self.n);
        if matches!(isa, Isa::Portable) {
            // Shuffles in plain code are slower than the const DP.
            return rook_numbers(&rows.map(u16::from)[..n], n)[k] as u32;
        }
        with_simd!(isa, |simd| vector::count(simd, rows, n, k))
    }
}
