//! Collects small boards with the same n and k, so that `lanes.rs` can count 32 at once, and
//! returns the counts in input order.

use super::board::{MAX_SMALL_SIDE, SmallBoard};
use super::lanes::{self, BOARDS, BySize, LEAST_SIDE};
use crate::arch::{Isa, Simd, with_simd};

/// One queue for each k from 0 to 9. The fast path reads only single digits.
const QUEUES: usize = 10;
const SIDES: usize = MAX_SMALL_SIDE + 1 - LEAST_SIDE;
/// Fewer boards than this are faster to count one by one.
const MIN_BOARDS_FOR_LANES: usize = 4;

#[derive(Clone, Copy, Default)]
struct Queue {
    boards: [u64; BOARDS],
    /// The index of each board's count in the results.
    positions: [u32; BOARDS],
    length: usize,
}

/// Counts a sequence of boards, faster than counting each on its own.
pub struct BatchCounter {
    pub isa: Isa,
    counts: Vec<u32>,
    /// `[side][k]`, flattened, from the least side on.
    queues: [Queue; SIDES * QUEUES],
    /// Allocated on first use, because a judge's input often has a single case.
    tables: Vec<BySize>,
}

impl BatchCounter {
    pub fn new(isa: Isa) -> Self {
        Self { isa, counts: Vec::new(), queues: [Queue::default(); _], tables: Vec::new() }
    }

    /// Returns r_k for each board that `next` yields, in order. Requires k ≤ 9, and fewer than 2^32
    /// boards.
    #[inline(always)]
    pub fn count(&mut self, mut next: impl FnMut() -> Option<(SmallBoard, usize)>) -> &mut [u32] {
        self.counts.clear();
        // Nothing here branches on n or k, which a processor cannot predict.
        let mut position = 0;
        while let Some((board, k)) = next() {
            debug_assert!(k < QUEUES);
            let index = board.n.saturating_sub(LEAST_SIDE) * QUEUES + k;
            let queue = &mut self.queues[index];
            let lane = queue.length % BOARDS;
            queue.boards[lane] = board.cells;
            queue.positions[lane] = position;
            queue.length += 1;
            position += 1;
            if queue.length == BOARDS {
                self.flush(index, position);
            }
        }
        (0..self.queues.len()).for_each(|index| self.flush(index, position));
        &mut self.counts
    }

    /// Counts the boards in one queue. `boards` is the number that all queues have received so far.
    #[inline(never)]
    fn flush(&mut self, index: usize, boards: u32) {
        self.counts.resize(boards as usize, 0);
        let queue = &mut self.queues[index];
        let k = index % QUEUES;
        let n = LEAST_SIDE + index / QUEUES;
        let positions = &queue.positions[..std::mem::take(&mut queue.length)];
        if positions.len() < MIN_BOARDS_FOR_LANES || k > n {
            for (&position, &cells) in positions.iter().zip(&queue.boards) {
                self.counts[position as usize] = SmallBoard { cells, n }.count(k, self.isa);
            }
            return;
        }
        if self.tables.is_empty() {
            self.tables = vec![[Default::default(); _]; 2];
        }
        let [ways, rest] = &mut self.tables[..] else { unreachable!("there are two tables") };
        let counts = with_simd!(self.isa, |simd| lanes::count(
            simd.narrow(),
            &queue.boards,
            n,
            k,
            [ways, rest]
        ));
        let in_order = self.counts.as_mut_slice();
        for (&position, &count) in positions.iter().zip(&counts) {
            in_order[position as usize] = count;
        }
    }
}
