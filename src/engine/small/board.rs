//! One board up to 8×8.

pub use chess_count_core::internal::MAX_SMALL_SIDE;
use chess_count_core::internal::small_rook_number;

use super::vector;
use crate::arch::{Isa, Simd, with_simd};

/// An n×n board in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SmallBoard {
    /// A cell is bit `row` of byte `column`. Transposing changes no count, so a board that is only
    /// counted may be stored either way. Bits outside the square are clear.
    pub cells: u64,
    pub n: usize,
}

impl SmallBoard {
    /// Creates a board with no usable cell.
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
    pub fn count(self, k: usize, isa: Isa) -> u32 {
        if k > self.n {
            return 0;
        }
        let rows = self.cells.to_le_bytes();
        let n = self.n;
        with_simd!(isa, |simd| count(simd, rows, n, k))
    }
}

#[inline(always)]
fn count<S: Simd>(simd: S, rows: [u8; 8], n: usize, k: usize) -> u32 {
    if S::IS_PORTABLE {
        // Without vector instructions, the const DP is faster than emulated shuffles.
        small_rook_number(&rows.map(u16::from)[..n], n, k) as u32
    } else {
        vector::count(simd, rows, n, k)
    }
}
