//! Boards up to 8×8, which skip the planner. Counting one alone needs no heap.

#[cfg(target_arch = "x86_64")]
mod lanes;
#[cfg(target_arch = "x86_64")]
mod queues;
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
        let rows = self.cells.to_le_bytes();
        match isa {
            Isa::Portable => rook_numbers(&rows.map(u16::from)[..self.n], self.n)[k] as u32,
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(set) => vector::count(set, rows, self.n, k),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(set) => vector::count(set, rows, self.n, k),
        }
    }
}

/// Counts runs of boards, which is quicker than counting each alone.
pub struct Batch {
    isa: Isa,
    counts: Vec<u32>,
    #[cfg(target_arch = "x86_64")]
    queues: Option<queues::Queues>,
}

impl Batch {
    pub fn new(isa: Isa) -> Self {
        Self {
            isa,
            counts: Vec::new(),
            #[cfg(target_arch = "x86_64")]
            queues: isa.avx2().map(queues::Queues::new),
        }
    }

    /// r_k of each board that `next` gives, in order.
    #[inline(always)]
    pub fn count(&mut self, mut next: impl FnMut() -> Option<(SmallBoard, usize)>) -> &mut [u32] {
        self.counts.clear();
        while let Some((board, k)) = next() {
            match self {
                // Up to 5×5, a board's states fit one vector, and queueing gains nothing.
                #[cfg(target_arch = "x86_64")]
                Self { queues: Some(queues), counts, .. } if board.n > 5 && k <= board.n => {
                    queues.push(board, k, counts);
                }
                Self { isa, counts, .. } => counts.push(board.count(k, *isa)),
            }
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(queues) = &mut self.queues {
            queues.finish(&mut self.counts);
        }
        &mut self.counts
    }
}
