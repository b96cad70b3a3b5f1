//! The DP of `dp.rs` for boards larger than 8×8, arranged to be fast in the compiler's interpreter.
//!
//! The interpreter is slow, and gives up on a constant after two million loop iterations and
//! calls. Three things keep that number low:
//!
//! 1. The table is divided into blocks of sixteen words, and a block is updated without a loop. The
//!    lowest four columns of the subset `S` select the word.
//! 2. Each word holds two or four states, called lanes. The next one or two columns select the
//!    lane, and the remaining columns select the block.
//! 3. Holes are skipped. So are blocks whose subsets have more columns than there are rows so far.

use crate::dp;
use crate::sizes::{MAX_CONST_SIDE, RookNumbers};

/// A tuple, since the interpreter would check the bounds of an array at every access.
#[rustfmt::skip]
type Block = (
    u128, u128, u128, u128, u128, u128, u128, u128, u128, u128, u128, u128, u128, u128, u128, u128,
);
const ZEROS: Block = (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
const WORD_COLUMNS: usize = 4;

/// The lower half of a word.
const LOWER_64: u128 = u128::MAX / ((1 << 64) + 1);
/// The lower half of each 64 bits.
const LOWER_32: u128 = u128::MAX / ((1 << 32) + 1);

/// Returns the rook numbers of the board whose row `i` has the usable columns in the bit mask
/// `rows[i]`. Requires `columns` ≤ `rows.len()` ≤ 16.
///
/// A state is at most rows!/(rows − columns)!, so it never overflows its lane: both 12! and 16!/8!
/// are below 2³², and 16! is below 2⁶⁴.
pub const fn rook_numbers(rows: &[u16], columns: usize) -> RookNumbers {
    match (rows.len(), columns) {
        (..=12, _) | (_, ..=8) => rook_numbers_up_to_12(rows, columns),
        (_, ..=13) => sweep::<256, 1>(rows, columns),
        _ => sweep::<2048, 1>(rows, columns),
    }
}

/// Like `rook_numbers`, for at most 12 rows or at most 8 columns. A program that calls only this
/// has no code for the larger tables.
pub const fn rook_numbers_up_to_12(rows: &[u16], columns: usize) -> RookNumbers {
    match (rows.len(), columns) {
        (..=8, _) => dp::rook_numbers(rows, columns),
        (_, ..=10) => sweep::<16, 2>(rows, columns),
        _ => sweep::<64, 2>(rows, columns),
    }
}

/// Never inlined, so that a small board's stack frame does not hold a large board's table.
#[inline(never)]
const fn sweep<const BLOCKS: usize, const LANE_COLUMNS: usize>(
    rows: &[u16],
    columns: usize,
) -> RookNumbers {
    let blocks: usize = 1 << columns.saturating_sub(WORD_COLUMNS + LANE_COLUMNS);
    let mut ways: [Block; BLOCKS] = [ZEROS; BLOCKS];
    ways[0].0 = 1;
    let mut done = 0;
    while done < rows.len() {
        let mut block = blocks;
        while block > 0 {
            block -= 1;
            if block.count_ones() as usize <= done + 1 {
                add_row::<LANE_COLUMNS>(&mut ways, block, rows[done] as usize);
            }
        }
        done += 1;
    }
    sum_by_size::<LANE_COLUMNS>(&ways, columns)
}

/// Adds the listed words of one block to the listed words of another. `all` means all sixteen
/// words, which may be masked and shifted first.
macro_rules! add {
    ($sum:ident[all] += $($more:tt)*) => {
        add!($sum[0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] += $($more)*)
    };
    ($sum:ident[$($to:tt)*] += $more:ident[$($from:tt)*]) => { $($sum.$to += $more.$from;)* };
    ($sum:ident[$($to:tt)*] += $more:ident) => { $($sum.$to += $more.$to;)* };
    ($sum:ident[$($to:tt)*] += ($more:ident & $mask:expr) << $shift:expr) => {
        $($sum.$to += ($more.$to & $mask) << $shift;)*
    };
}

/// Updates one block for a row. It reads only that block and lower ones.
#[inline(always)]
const fn add_row<const LANE_COLUMNS: usize>(ways: &mut [Block], block: usize, row: usize) {
    let old = ways[block];
    let mut new = old;
    if row & 1 != 0 {
        add!(new[1 3 5 7 9 11 13 15] += old[0 2 4 6 8 10 12 14]);
    }
    if row & 2 != 0 {
        add!(new[2 3 6 7 10 11 14 15] += old[0 1 4 5 8 9 12 13]);
    }
    if row & 4 != 0 {
        add!(new[4 5 6 7 12 13 14 15] += old[0 1 2 3 8 9 10 11]);
    }
    if row & 8 != 0 {
        add!(new[8 9 10 11 12 13 14 15] += old[0 1 2 3 4 5 6 7]);
    }

    // A rook in a column that selects the lane moves a state to a higher lane of the same word.
    if row & 16 != 0 {
        add!(new[all] += (old & LOWER_64) << 64u32);
    }
    if LANE_COLUMNS > 1 && row & 32 != 0 {
        add!(new[all] += (old & LOWER_32) << 32u32);
    }

    let mut columns = block & (row >> (WORD_COLUMNS + LANE_COLUMNS));
    while columns != 0 {
        let others = columns & (columns - 1);
        let without = ways[block - (columns - others)];
        add!(new[all] += without);
        columns = others;
    }
    ways[block] = new;
}

/// r_k is the sum of `ways[S]` over |S| = k.
#[inline(always)]
const fn sum_by_size<const LANE_COLUMNS: usize>(ways: &[Block], columns: usize) -> RookNumbers {
    let lane_mask = u64::MAX >> (64 - (128 >> LANE_COLUMNS));
    let mut numbers: RookNumbers = [0; MAX_CONST_SIDE + 1];
    // The part of a subset above its lowest four columns.
    let mut upper: usize = 0;
    while upper << WORD_COLUMNS < 1 << columns {
        let block = ways[upper >> LANE_COLUMNS];
        let lane = upper % (1 << LANE_COLUMNS);
        let shift = (lane & 1) * 64 + (lane >> 1) * 32;
        macro_rules! sum {
            ($($word:tt)*) => { 0 $(+ ((block.$word >> shift) as u64 & lane_mask))* };
        }
        let size = upper.count_ones() as usize;
        numbers[size] += sum!(0);
        numbers[size + 1] += sum!(1 2 4 8);
        numbers[size + 2] += sum!(3 5 6 9 10 12);
        numbers[size + 3] += sum!(7 11 13 14);
        numbers[size + 4] += sum!(15);
        upper += 1;
    }
    numbers
}
