//! Gathers boards with the same k for `lanes`, and puts their counts back in order.

use super::SmallBoard;
use super::lanes::{self, BOARDS, Lanes, Table};
use crate::arch::Avx2;

#[derive(Default)]
struct Queue {
    rows: [Lanes; 8],
    /// Where each lane's count goes.
    places: [usize; BOARDS],
    length: usize,
}

pub struct Queues {
    set: Avx2,
    by_k: [Queue; SmallBoard::MAX_SIDE + 1],
    tables: [Table; 2],
}

impl Queues {
    pub fn new(set: Avx2) -> Self {
        Self { set, by_k: Default::default(), tables: [[Lanes::default(); _]; 2] }
    }

    /// Adds a place to `counts`, which holds r_k after `finish` at the latest. Needs k ≤ 8.
    #[inline(always)]
    pub fn push(&mut self, board: SmallBoard, k: usize, counts: &mut Vec<u32>) {
        let queue = &mut self.by_k[k];
        let lane = queue.length % BOARDS;
        for (row, cells) in queue.rows.iter_mut().zip(board.cells.to_le_bytes()) {
            row.0[lane] = cells;
        }
        queue.places[lane] = counts.len();
        queue.length += 1;
        counts.push(0);
        if queue.length == BOARDS {
            self.empty(k, counts);
        }
    }

    pub fn finish(&mut self, counts: &mut [u32]) {
        for k in 0..self.by_k.len() {
            if self.by_k[k].length > 0 {
                self.empty(k, counts);
            }
        }
    }

    #[inline(never)]
    fn empty(&mut self, k: usize, counts: &mut [u32]) {
        let queue = &mut self.by_k[k];
        let results = lanes::count(self.set, &queue.rows, k, &mut self.tables);
        for (&place, count) in queue.places[..queue.length].iter().zip(results) {
            counts[place] = count;
        }
        queue.length = 0;
    }
}
