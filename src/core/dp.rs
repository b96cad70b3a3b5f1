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
//! The compiler's interpreter is slow, and stops a constant at two million loop turns and calls.
//! So the code below differs from that in three ways:
//!
//! 1. Sixteen words make a block, which straight-line code handles. The lowest four columns of `S`
//!    choose the word.
//! 2. A word holds two, four or eight states. The next columns choose that lane, and the rest
//!    choose the block.
//! 3. Holes are skipped, and so are blocks whose subsets are larger than the rows so far can fill.

/// The most rows, and the most columns. The table for this size takes 512 KiB.
pub const MAX_SIDE: usize = 16;

/// r_0 to r_16. The largest, r_13 of the full board, is below 2^51.
pub type RookNumbers = [u64; MAX_SIDE + 1];

type Word = u128;
/// A tuple, since the interpreter would check the bounds of an array at every access.
#[rustfmt::skip]
type Block = (
    Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word,
);
const ZEROS: Block = (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
const WORD_COLUMNS: usize = 4;

/// The lower of each two runs of 64, 32 and 16 bits.
const LOWER_64: Word = Word::MAX / ((1 << 64) + 1);
const LOWER_32: Word = Word::MAX / ((1 << 32) + 1);
const LOWER_16: Word = Word::MAX / ((1 << 16) + 1);

/// The rook numbers of the board whose row `i` has the columns in the bit mask `rows[i]`.
/// Needs `columns` ≤ `rows.len()` ≤ [`MAX_SIDE`].
pub const fn rook_numbers(rows: &[u16], columns: usize) -> RookNumbers {
    // A state is at most rows!/(rows − columns)!. No lane carries into the next, since 8! < 2^16,
    // 12! and 16!/8! < 2^32, and 16! < 2^64.
    match (rows.len(), columns) {
        (..=8, _) => sweep::<2, 3>(rows, columns),
        (_, ..=8) | (..=10, _) => sweep::<16, 2>(rows, columns),
        (..=12, _) => sweep::<64, 2>(rows, columns),
        (_, ..=13) => sweep::<256, 1>(rows, columns),
        _ => sweep::<2048, 1>(rows, columns),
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

/// Adds some words of one block to words of another. `all` stands for all sixteen, whose lanes may
/// be masked and moved up on the way.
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

/// Adds a row to one block, from that block and lower ones.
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

    // The columns that choose the lane move up the lower half of a word, of each half, and so on.
    if row & 16 != 0 {
        add!(new[all] += (old & LOWER_64) << 64u32);
    }
    if LANE_COLUMNS > 1 && row & 32 != 0 {
        add!(new[all] += (old & LOWER_32) << 32u32);
    }
    if LANE_COLUMNS > 2 && row & 64 != 0 {
        add!(new[all] += (old & LOWER_16) << 16u32);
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
    let mut numbers: RookNumbers = [0; MAX_SIDE + 1];
    // The part of a subset above its lowest four columns.
    let mut upper: usize = 0;
    while upper << WORD_COLUMNS < 1 << columns {
        let (block, lane) = (ways[upper >> LANE_COLUMNS], upper % (1 << LANE_COLUMNS));
        let shift = (lane & 1) * 64 + (lane >> 1 & 1) * 32 + (lane >> 2) * 16;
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
