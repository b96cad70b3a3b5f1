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
//! This file handles boards up to 8×8, and `blocks.rs` handles larger ones. The code below differs
//! from the plain form in three ways:
//!
//! 1. A `u64` holds several states, called lanes, so one addition serves them all. The lowest
//!    columns of `S` select the lane. The next two select one of four words, called a group, and the
//!    remaining columns select the group.
//! 2. Each group adds itself to the groups above it, so a group that is still zero is skipped.
//! 3. All the rook numbers need lanes of 16 bits, since a state can reach 8!. For one k, lanes of 8
//!    bits are enough if the DP runs twice, as [`rook_number`] explains.
//!
//! The compiler's interpreter pays for every statement, including those that step a loop or check
//! an index. That is why a group is a tuple, and why macros write out the work on its words.

use crate::sizes::{MAX_CONST_SIDE, RookNumbers};

/// The most rows and columns that this file handles.
pub const MAX_SMALL_SIDE: usize = 8;
/// With this many rows, a state is at most 5! = 120.
const TOP_ROWS: usize = 5;

type Group = (u64, u64, u64, u64);
const ZEROS: Group = (0, 0, 0, 0);
/// The 256 states, with one byte for each.
type Bytes = [Group; 8];

/// The lower half of a word.
const LOWER_32: u64 = 0x0000_0000_ffff_ffff;
/// The lower half of each 32 bits.
const LOWER_16: u64 = 0x0000_ffff_0000_ffff;
/// The lower half of each 16 bits.
const LOWER_8: u64 = 0x00ff_00ff_00ff_00ff;

/// Returns r_k of the board whose row `i` has the usable columns in the bit mask `rows[i]`.
/// Requires at most 8 rows, columns and rooks.
///
/// It runs the DP twice, with one byte for each state. `top` is `ways` for the first five rows.
/// `bottom` takes the other rows, and starts with 1 for each set of 8 − k columns, which are those
/// that stay empty. So `bottom[S]` counts the ways to finish a placement that has all the columns
/// outside `S`.
pub const fn rook_number(rows: &[u16], columns: usize, k: usize) -> u64 {
    // A state of `bottom` is at most 7·6·5 = 210, except that of the full set when k is 3. Each cell
    // of the last row adds up to 7·6 to that one, so seven cells may be too many for a byte.
    let may_overflow = k == 3 && rows.len() == 8 && rows[7].count_ones() >= 7;
    // With few columns, the table is so small that running the DP once is faster.
    if may_overflow || columns <= 6 {
        return rook_numbers(rows, columns)[k];
    }
    let (top_rows, bottom_rows) =
        rows.split_at(if rows.len() < TOP_ROWS { rows.len() } else { TOP_ROWS });
    let mut top = OF_SIZE[0];
    let mut bottom = OF_SIZE[MAX_SMALL_SIDE - k];
    add_rows::<8, true>(&mut top, top_rows);
    add_rows::<8, true>(&mut bottom, bottom_rows);
    join(&top, &bottom)
}

/// Like [`rook_number`], for every k.
pub const fn rook_numbers(rows: &[u16], columns: usize) -> RookNumbers {
    match columns {
        ..=4 => sweep::<1>(rows),
        5..=6 => sweep::<4>(rows),
        _ => sweep::<16>(rows),
    }
}

/// Runs the DP with lanes of 16 bits. Then r_k is the sum of `ways[S]` over |S| = k.
#[inline(always)]
const fn sweep<const GROUPS: usize>(rows: &[u16]) -> RookNumbers {
    let mut ways = [ZEROS; GROUPS];
    ways[0].0 = 1;
    add_rows::<GROUPS, false>(&mut ways, rows);

    let mut numbers: RookNumbers = [0; MAX_CONST_SIDE + 1];
    let mut group = 0;
    while group < GROUPS {
        let (a, b, c, d) = ways[group];
        let size = group.count_ones() as usize;
        macro_rules! add_lanes {
            ($($word:ident at $size:expr),*) => {$(
                numbers[$size] += $word & 0xffff;
                numbers[$size + 1] += ($word >> 16 & 0xffff) + ($word >> 32 & 0xffff);
                numbers[$size + 2] += $word >> 48;
            )*};
        }
        add_lanes!(a at size, b at size + 1, c at size + 1, d at size + 2);
        group += 1;
    }
    numbers
}

#[inline(never)]
const fn add_rows<const GROUPS: usize, const HAS_BYTES: bool>(
    ways: &mut [Group; GROUPS],
    mut rows: &[u16],
) {
    while let [row, later @ ..] = rows {
        add_row::<GROUPS, HAS_BYTES>(ways, *row);
        rows = later;
    }
}

/// Lets each placement take one more rook, from this row.
#[inline(always)]
const fn add_row<const GROUPS: usize, const HAS_BYTES: bool>(ways: &mut [Group; GROUPS], row: u16) {
    // A hole gets a mask of zeros instead of a branch, which the processor could not predict.
    let mut unread = row as u64;
    macro_rules! next_mask {
        ($mask:expr) => {{
            let is_usable = unread & 1;
            unread /= 2;
            is_usable * $mask
        }};
    }
    let by_8_bits = if HAS_BYTES { next_mask!(LOWER_8) } else { 0 };
    let by_16_bits = next_mask!(LOWER_16);
    let by_32_bits = next_mask!(LOWER_32);
    let by_1_word = next_mask!(u64::MAX);
    let by_2_words = next_mask!(u64::MAX);
    let by_1_group = next_mask!(u64::MAX);
    let by_2_groups = next_mask!(u64::MAX);
    let by_4_groups = next_mask!(u64::MAX);
    let by_8_groups = unread * u64::MAX;

    // The rook's column says how far a state moves: within its word, its group, or the table.
    macro_rules! with_moved_lanes {
        ($word:ident) => {
            $word
                + (($word & by_8_bits) << 8u32)
                + (($word & by_16_bits) << 16u32)
                + (($word & by_32_bits) << 32u32)
        };
    }
    let mut group = GROUPS;
    while group > 0 {
        group -= 1;
        let (a, b, c, d) = ways[group];
        if a | b | c | d == 0 {
            continue;
        }
        ways[group] = (
            with_moved_lanes!(a),
            with_moved_lanes!(b) + (a & by_1_word),
            with_moved_lanes!(c) + (a & by_2_words),
            with_moved_lanes!(d) + (c & by_1_word) + (b & by_2_words),
        );
        macro_rules! move_groups {
            ($($distance:literal if $mask:ident),*) => {$(
                if GROUPS > $distance && group & $distance == 0 {
                    let larger = &mut ways[group | $distance];
                    larger.0 += a & $mask;
                    larger.1 += b & $mask;
                    larger.2 += c & $mask;
                    larger.3 += d & $mask;
                }
            )*};
        }
        move_groups!(1 if by_1_group, 2 if by_2_groups, 4 if by_4_groups, 8 if by_8_groups);
    }
}

/// Returns the sum of `top[S] · bottom[complement of S]`.
///
/// Taking complements reverses the order of the groups, the words and the lanes. When two words of
/// four 16-bit numbers are multiplied, bits 48 to 63 get the sum of each number times the opposite
/// one. No product here exceeds 120·36, so eight of them fit in 16 bits.
#[inline(always)]
const fn join(top: &Bytes, bottom: &Bytes) -> u64 {
    macro_rules! products {
        ($x:ident, $y:ident) => {{
            let even = ($x & LOWER_8) as u128 * ($y >> 8u32 & LOWER_8) as u128;
            let odd = ($x >> 8u32 & LOWER_8) as u128 * ($y & LOWER_8) as u128;
            (even + odd) as u64 >> 48u32
        }};
    }
    let mut sum = 0;
    let mut group = 0;
    while group < 8 {
        let (a, b, c, d) = top[group];
        if a | b | c | d != 0 {
            let (z, y, x, w) = bottom[7 - group];
            sum += products!(a, w) + products!(b, x) + products!(c, y) + products!(d, z);
        }
        group += 1;
    }
    sum
}

/// `OF_SIZE[size]` has 1 for each set of that many columns, and 0 for the others.
static OF_SIZE: [Bytes; MAX_SMALL_SIDE + 1] = {
    let mut tables = [[ZEROS; 8]; MAX_SMALL_SIDE + 1];
    let mut set: usize = 0;
    while set < 256 {
        let (a, b, c, d) = &mut tables[set.count_ones() as usize][set / 32];
        *[a, b, c, d][set / 8 % 4] |= 1 << (set % 8 * 8);
        set += 1;
    }
    tables
};
