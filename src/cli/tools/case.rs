//! Test cases for `gen` and `stress`.

use std::fmt;

use chess_count::ConstBoard;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Case {
    pub k: usize,
    pub board: ConstBoard,
}

/// Cases that catch common mistakes, as k and the rows.
const TRAPS: [(usize, &[&str]); 6] = [
    // The most placements, and so the slowest search.
    (6, &["########"; 8]),
    // The answer is 1. A solution gets more if it keeps the previous case's counter or its third
    // row.
    (1, &["..", ".#"]),
    // A search that never skips a row finds nothing.
    (2, &["#.#", "...", "#.#"]),
    // Every row and column is needed.
    (8, &["########"; 8]),
    // The smallest boards.
    (1, &["."]),
    (1, &["#"]),
];

impl Case {
    pub fn traps() -> impl Iterator<Item = Self> {
        TRAPS.into_iter().map(|(k, rows)| Self { k, board: ConstBoard::from_rows(rows) })
    }

    pub fn full(n: usize, k: usize) -> Self {
        Self { k, board: ConstBoard::full(n, n) }
    }

    /// Calls `usable` for each cell in row-major order.
    pub fn from_fn(n: usize, k: usize, mut usable: impl FnMut(usize, usize) -> bool) -> Self {
        let mask = |row: usize| (0..n).map(|column| u64::from(usable(row, column)) << column).sum();
        Self { k, board: ConstBoard::from_masks(&(0..n).map(mask).collect::<Vec<u64>>(), n) }
    }

    pub fn random(max_side: usize, random: &mut Random) -> Self {
        Self::of_side(1 + random.below(max_side), random)
    }

    pub fn of_side(n: usize, random: &mut Random) -> Self {
        let k = 1 + random.below(n);
        Self::with_density(n, k, 20 + random.below(81), random)
    }

    pub fn with_density(n: usize, k: usize, percent: usize, random: &mut Random) -> Self {
        Self::from_fn(n, k, |_, _| random.below(100) < percent)
    }

    pub fn side(&self) -> usize {
        self.board.rows()
    }

    pub fn answer(&self) -> u64 {
        self.board.rook_number(self.k)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} {}\n{}", self.side(), self.k, self.board)
    }
}

pub const TERMINATOR: &str = "-1 -1\n";

/// A whole input, with its terminator.
pub fn input_of(cases: &[Case]) -> String {
    cases.iter().map(Case::to_string).collect::<String>() + TERMINATOR
}

/// `gen` must produce the same bytes for a seed in every release. So this reduces numbers to a
/// range itself, instead of using a crate whose method may change.
#[derive(Clone)]
pub struct Random(SplitMix64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }
}
