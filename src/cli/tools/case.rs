//! Cases of the judge format, as `gen` and `stress` make them.
//!
//! A seed's output is part of the interface, so the random numbers are defined here and not by a
//! crate that may change them.

use std::fmt;

/// The largest n in the statement.
pub const STATEMENT_SIDE: usize = 8;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Case {
    pub k: usize,
    pub rows: Vec<Vec<bool>>,
}

/// Cases that catch common mistakes, as k and the rows.
const TRAPS: [(usize, &[&str]); 6] = [
    // The most placements, and so the slowest search.
    (6, &["########"; 8]),
    // The answer is 1. A counter left from the last case, or its third row, gives more.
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
        let cells = |row: &&str| row.bytes().map(|cell| cell == b'#').collect();
        TRAPS.into_iter().map(move |(k, rows)| Self { k, rows: rows.iter().map(cells).collect() })
    }

    pub fn full(n: usize, k: usize) -> Self {
        Self { k, rows: vec![vec![true; n]; n] }
    }

    pub fn random(max_side: usize, random: &mut SplitMix64) -> Self {
        let n = 1 + random.below(max_side);
        let k = 1 + random.below(n);
        Self::with_density(n, k, 20 + random.below(81), random)
    }

    pub fn with_density(n: usize, k: usize, percent: usize, random: &mut SplitMix64) -> Self {
        let mut row = || (0..n).map(|_| random.below(100) < percent).collect();
        Self { k, rows: (0..n).map(|_| row()).collect() }
    }

    pub fn side(&self) -> usize {
        self.rows.len()
    }

    pub fn answer(&self) -> u64 {
        chess_count::count(&self.board(), self.side(), self.k)
    }

    fn board(&self) -> String {
        let mark = |&usable: &bool| if usable { '#' } else { '.' };
        self.rows.iter().flat_map(|row| row.iter().map(mark).chain(['\n'])).collect()
    }
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}\n{}", self.side(), self.k, self.board())
    }
}

pub const TERMINATOR: &str = "-1 -1\n";

/// A whole input, with its terminator.
pub fn input_of(cases: &[Case]) -> String {
    cases.iter().map(Case::to_string).collect::<String>() + TERMINATOR
}

/// The generator of Steele, Lea and Flood.
pub struct SplitMix64(pub u64);

impl SplitMix64 {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }
}
