//! Boards up to 8×8, which skip the planner and the heap.

#[cfg(target_arch = "x86_64")]
mod vector;

use chess_count_core::internal::rook_numbers;

use crate::arch::Isa;

/// An n×n board in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SmallBoard {
    /// Bit `row` of byte `column`, as text is quickest to pack that way. Transposing keeps every
    /// count, so the DPs take the bytes for rows. Bits outside the n×n square are clear.
    pub cells: u64,
    pub n: usize,
}

impl SmallBoard {
    pub const MAX_SIDE: usize = 8;

    /// A board of holes.
    pub fn new(n: usize) -> Self {
        Self { cells: 0, n }
    }

    #[inline]
    pub fn set(&mut self, row: usize, column: usize) {
        self.cells |= 1 << (8 * column + row);
    }

    /// r_k, which is at most 564480.
    #[inline]
    pub fn count(self, k: usize, isa: Isa) -> u32 {
        if k > self.n {
            return 0;
        }
        let rows = self.cells.to_le_bytes();
        match isa {
            Isa::Portable => rook_numbers(&rows.map(u16::from)[..self.n])[k] as u32,
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(set) => vector::count(set, rows, self.n, k),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(set) => vector::count(set, rows, self.n, k),
        }
    }
}
