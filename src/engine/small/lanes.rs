//! The DP of `vector.rs` for 32 boards at once, all with the same k. Each byte of a vector belongs
//! to a different board.
//!
//! 1. Lanes never exchange bytes, so there are no shuffles.
//! 2. Subsets are stored by size, and a row touches only the sizes that can still reach k.
//! 3. `rest` is indexed by the free columns, so it follows the same recurrence as `ways`.
//! 4. The update for each size is fully unrolled, so every index is a constant.
//! 5. Within each size, the subsets of a smaller board come first, so such a board can return
//!    early.

use std::ops::Range;

use crate::arch::{Simd, array_of};
use crate::matrix::bits;

/// Smaller boards are padded to this side.
pub const LEAST_SIDE: usize = 5;

/// Wider vectors would leave more lanes empty when a run of boards ends.
pub const BOARDS: usize = 32;

/// One byte for each board.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct PerBoard(pub [u8; BOARDS]);

/// Indexed by `RANK`.
pub type BySize = [PerBoard; 256];

/// Where the subsets of each size start: the sums of C(8, size).
const STARTS: [usize; 10] = [0, 1, 9, 37, 93, 163, 219, 247, 255, 256];

/// `[n][size]` is C(n, size).
const SUBSETS: [[usize; 9]; 9] = {
    let mut counts = [[0; 9]; 9];
    let mut n = 0;
    while n <= 8 {
        let mut subset: usize = 0;
        while subset < 1 << n {
            counts[n][subset.count_ones() as usize] += 1;
            subset += 1;
        }
        n += 1;
    }
    counts
};

/// Each subset's index when they are sorted by size and then by value. Taking complements reverses
/// this order.
const RANK: [usize; 256] = {
    let mut ranks = [0; 256];
    let mut next = STARTS;
    let mut subset = 0usize;
    while subset < 256 {
        let size = subset.count_ones() as usize;
        ranks[subset] = next[size];
        next[size] += 1;
        subset += 1;
    }
    ranks
};

/// The subset of each rank.
const BY_RANK: [u8; 256] = {
    let mut subsets = [0; 256];
    let mut subset = 0;
    while subset < 256 {
        subsets[RANK[subset]] = subset as u8;
        subset += 1;
    }
    subsets
};

/// Returns r_k of each board, for k ≤ n. The boards fit within n×n, and n is at least
/// [`LEAST_SIDE`]. The tables are scratch space.
#[inline(never)]
pub fn count(
    simd: impl Simd,
    boards: &[u64; BOARDS],
    n: usize,
    k: usize,
    tables: [&mut BySize; 2],
) -> [u32; BOARDS] {
    simd.enable(
        #[inline(always)]
        || both_sweeps(simd, &simd.transpose_bytes(boards)[..n], k, tables),
    )
}

#[inline(always)]
fn both_sweeps(
    simd: impl Simd,
    rows: &[[u8; BOARDS]],
    k: usize,
    [ways, rest]: [&mut BySize; 2],
) -> [u32; BOARDS] {
    let n = rows.len();
    // For k = 3, three rows would take `rest` up to 336, which overflows a byte. Giving `ways` six
    // rows avoids that, and it stays within 6·5·4.
    let (front, back) = rows.split_at(if k == 3 { n.min(6) } else { 5 });
    let sizes = k.saturating_sub(back.len())..k.min(front.len()) + 1;
    sweep(simd, ways, n, front, 0, sizes.clone());
    sweep(simd, rest, n, back, n - k, n + 1 - sizes.end..n + 1 - sizes.start);

    let mut counts = [0u32; BOARDS];
    for size in sizes {
        let length = SUBSETS[n][size];
        let ways = &ways[STARTS[size]..][..length];
        let rest = &rest[STARTS[n - size]..][..length];
        // `ways` is at most 120, and a product at most 120·36, so fifteen fit 16 bits.
        for (ways, rest) in ways.chunks(15).zip(rest.rchunks(15)) {
            let pairs = ways.iter().zip(rest.iter().rev()).map(|(ways, rest)| [ways.0, rest.0]);
            let sums = simd.dot_by_lane(pairs);
            counts = array_of(|lane| counts[lane] + u32::from(sums[lane]));
        }
    }
    counts
}

/// Sets each subset of size `first` to 1, and adds the rows. Only the `wanted` sizes are valid
/// afterwards.
#[inline(always)]
fn sweep(
    simd: impl Simd,
    table: &mut BySize,
    n: usize,
    rows: &[[u8; BOARDS]],
    first: usize,
    wanted: Range<usize>,
) {
    for size in first..wanted.end {
        table[STARTS[size]..][..SUBSETS[n][size]].fill(PerBoard([u8::from(size == first); BOARDS]));
    }
    for (done, row) in rows.iter().enumerate() {
        let smallest = (wanted.start + done + 1).saturating_sub(rows.len()).max(first + 1);
        add_row(simd, table, n, row, smallest..wanted.end.min(first + done + 2));
    }
}

/// Never inlined, so that there is one copy of this long code and it stays in the instruction
/// cache.
#[inline(never)]
fn add_row<S: Simd>(
    simd: S,
    table: &mut BySize,
    n: usize,
    row: &[u8; BOARDS],
    sizes: Range<usize>,
) {
    simd.enable(
        #[inline(always)]
        || {
            let usable = simd.bit_masks(*row);
            for size in sizes.rev() {
                match size {
                    _ if S::IS_PORTABLE => {
                        for &subset in &BY_RANK[STARTS[size]..][..SUBSETS[n][size]] {
                            add_to_subset(simd, table, &usable, subset.into());
                        }
                    }
                    1 => add_to_size::<1>(simd, table, n, &usable),
                    2 => add_to_size::<2>(simd, table, n, &usable),
                    3 => add_to_size::<3>(simd, table, n, &usable),
                    4 => add_to_size::<4>(simd, table, n, &usable),
                    5 => add_to_size::<5>(simd, table, n, &usable),
                    6 => add_to_size::<6>(simd, table, n, &usable),
                    7 => add_to_size::<7>(simd, table, n, &usable),
                    _ => add_to_size::<8>(simd, table, n, &usable),
                }
            }
        },
    );
}

/// Repeats `body` with a constant from 0 to 15. The compiler would not unroll a loop with so long a
/// body.
macro_rules! sixteen_times {
    ($name:ident, $body:block) => {
        sixteen_times!($name, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($name:ident, $body:block, $($value:literal)*) => {
        $({ const $name: usize = $value; $body })*
    };
}

#[inline(always)]
fn add_to_size<const SIZE: u32>(
    simd: impl Simd,
    table: &mut BySize,
    n: usize,
    usable: &[[u8; BOARDS]; 8],
) {
    sixteen_times!(HIGH, {
        if const { HIGH.is_power_of_two() } && 16 * HIGH == 1 << n {
            return;
        }
        sixteen_times!(LOW, {
            const SUBSET: usize = 16 * HIGH + LOW;
            if const { SUBSET.count_ones() == SIZE } {
                add_to_subset(simd, table, usable, SUBSET);
            }
        });
    });
}

#[inline(always)]
fn add_to_subset(simd: impl Simd, table: &mut BySize, usable: &[[u8; BOARDS]; 8], subset: usize) {
    let mut sum = table[RANK[subset]].0;
    for column in bits::of_word(subset as u64) {
        sum = simd.add_where(sum, table[RANK[subset ^ 1 << column]].0, usable[column]);
    }
    table[RANK[subset]].0 = sum;
    // Stops the compiler from keeping states in registers for later subsets, which would push
    // `usable` out.
    std::hint::black_box(());
}
