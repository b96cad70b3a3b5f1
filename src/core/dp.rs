//! The row-by-row DP over column subsets.
//!
//! `ways[S]` counts the placements on the rows so far that use exactly the columns `S`. In plain
//! form, for rows given as bit masks:
//!
//! ```
//! let (rows, columns) = ([0b011, 0b110], 3);
//! let mut ways = vec![0u64; 1 << columns];
//! ways[0] = 1;
//! for row in rows {
//!     // Going down, each subset reads smaller ones that this row has not yet changed.
//!     for subset in (0..ways.len()).rev() {
//!         for column in (0..columns).filter(|column| (subset & row) >> column & 1 == 1) {
//!             ways[subset] += ways[subset - (1 << column)];
//!         }
//!     }
//! }
//! let of_two = (0..ways.len()).filter(|subset| subset.count_ones() == 2);
//! assert_eq!(of_two.map(|subset| ways[subset]).sum::<u64>(), 3);
//! ```
//!
//! The real code packs several states into each machine word. This file handles boards up to 8×8,
//! with a layout that is fast at run time. `blocks.rs` handles larger boards, with a layout that is
//! fast at compile time.

use crate::blocks;
use crate::sizes::{MAX_CONST_SIDE, RookNumbers};

/// Returns the rook numbers of the board whose row `i` has the usable columns in the bit mask
/// `rows[i]`. Requires `columns` ≤ `rows.len()` ≤ 16.
pub const fn rook_numbers(rows: &[u16], columns: usize) -> RookNumbers {
    // A state is at most rows!/(rows − columns)!, so it never overflows its share of a word: 8! <
    // 2^16, both 12! and 16!/8! < 2^32, and 16! < 2^64.
    match (rows.len(), columns) {
        (..=8, ..=4) => sweep::<4>(rows),
        (..=8, ..=6) => sweep::<16>(rows),
        (..=8, _) => sweep::<64>(rows),
        (_, ..=8) | (..=10, _) => blocks::sweep::<16, 2>(rows, columns),
        (..=12, _) => blocks::sweep::<64, 2>(rows, columns),
        (_, ..=13) => blocks::sweep::<256, 1>(rows, columns),
        _ => blocks::sweep::<2048, 1>(rows, columns),
    }
}

/// Runs the DP with four 16-bit states, or lanes, in each word. The lowest two columns of `S`
/// select the lane.
#[inline(never)]
const fn sweep<const WORDS: usize>(rows: &[u16]) -> RookNumbers {
    let mut ways = [0u64; WORDS];
    ways[0] = 1;
    let mut done = 0;
    while done < rows.len() {
        add_row(&mut ways, rows[done]);
        done += 1;
    }

    let (mut numbers, mut subset): (RookNumbers, usize) = ([0; MAX_CONST_SIDE + 1], 0);
    while subset < 4 * WORDS {
        numbers[subset.count_ones() as usize] += ways[subset / 4] >> (subset % 4 * 16) & 0xffff;
        subset += 1;
    }
    numbers
}

/// Uses masks for holes instead of branches, which the processor could not predict.
#[inline(always)]
const fn add_row<const WORDS: usize>(ways: &mut [u64; WORDS], row: u16) {
    let old = *ways;

    // A rook in column 0 moves the lower half of a word up. One in column 1 moves the even lanes
    // up.
    let halves = all_ones_if_usable(row, 0);
    let quarters = all_ones_if_usable(row, 1) & 0xffff_0000_ffff_0000;
    let mut word = 0;
    while word < WORDS {
        ways[word] += ((old[word] << 32) & halves) + ((old[word] << 16) & quarters);
        word += 1;
    }

    let mut bit = 0;
    while bit < WORDS.ilog2() {
        let (usable, distance) = (all_ones_if_usable(row, 2 + bit), 1 << bit);
        let mut start = 0;
        while start < WORDS {
            let mut word = start;
            while word < start + distance {
                ways[word + distance] += old[word] & usable;
                word += 1;
            }
            start += 2 * distance;
        }
        bit += 1;
    }
}

#[inline(always)]
const fn all_ones_if_usable(row: u16, column: u32) -> u64 {
    ((row as u64 >> column) & 1) * u64::MAX
}
