//! The two sweeps of `vector` for 32 boards with the same k, one board in each byte of a vector.
//!
//! 1. Lanes never exchange bytes, so there are no shuffles.
//! 2. Subsets are stored by size, and a row touches only the sizes that can still reach k.
//! 3. `rest` is indexed by the free columns, which gives it the recurrence of `ways`.
//! 4. Each size is straight-line code, with every index a constant.
//! 5. Each side from 5 to 8 has its own code. Its subsets come first within each size.

use std::ops::Range;

use crate::arch::{Simd, array_of};

/// Smaller boards take the code for this side.
pub const LEAST_SIDE: usize = 5;

/// Wider vectors would leave more lanes empty when a run of boards ends.
pub const BOARDS: usize = 32;

/// One byte for each board.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Lanes(pub [u8; BOARDS]);

/// Indexed by `RANK`.
pub type Ways = [Lanes; 256];

/// Where the subsets of each size start: the sums of C(8, size).
const STARTS: [usize; 10] = [0, 1, 9, 37, 93, 163, 219, 247, 255, 256];

/// `[n][size]` is C(n, size).
const SUBSETS: [[usize; 9]; 9] = {
    let (mut counts, mut n) = ([[0; 9]; 9], 0);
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

/// A subset's place in order of size, then of value. Complements come in the opposite order.
const RANK: [usize; 256] = {
    let (mut ranks, mut next, mut subset) = ([0; 256], STARTS, 0usize);
    while subset < 256 {
        let size = subset.count_ones() as usize;
        ranks[subset] = next[size];
        next[size] += 1;
        subset += 1;
    }
    ranks
};

/// r_k of each board, for k ≤ n. The boards are within n×n, and n is at least [`LEAST_SIDE`]. The
/// tables are scratch space.
#[inline(always)]
pub fn count(
    simd: impl Simd,
    boards: &[u64; BOARDS],
    n: usize,
    k: usize,
    tables: [&mut Ways; 2],
) -> [u32; BOARDS] {
    let rows = simd.bytes_by_place(boards);
    match n {
        5 => count_side::<5>(simd, &rows, k, tables),
        6 => count_side::<6>(simd, &rows, k, tables),
        7 => count_side::<7>(simd, &rows, k, tables),
        _ => count_side::<8>(simd, &rows, k, tables),
    }
}

#[inline(always)]
fn count_side<const N: usize>(
    simd: impl Simd,
    rows: &[[u8; BOARDS]; 8],
    k: usize,
    [ways, rest]: [&mut Ways; 2],
) -> [u32; BOARDS] {
    // With k = 3, `rest` would reach 336 on three rows. On six, `ways` stays within 6·5·4.
    let (front, back) = rows[..N].split_at(if k == 3 { N.min(6) } else { 5 });
    let sizes = k.saturating_sub(back.len())..k.min(front.len()) + 1;
    sweep::<N>(simd, ways, front, 0, sizes.clone());
    sweep::<N>(simd, rest, back, N - k, N + 1 - sizes.end..N + 1 - sizes.start);

    let mut counts = [0u32; BOARDS];
    for size in sizes {
        let length = SUBSETS[N][size];
        let (ways, rest) = (&ways[STARTS[size]..][..length], &rest[STARTS[N - size]..][..length]);
        // A product is at most 120·36, so fifteen fit 16 bits.
        for (ways, rest) in ways.chunks(15).zip(rest.rchunks(15)) {
            let mut sums = [0u16; BOARDS];
            for (ways, rest) in ways.iter().zip(rest.iter().rev()) {
                sums = simd.add_wide_products(sums, ways.0, rest.0);
            }
            counts = array_of(|lane| counts[lane] + u32::from(sums[lane]));
        }
    }
    counts
}

/// Starts from 1 for each subset of size `first`, and adds the rows. Only the `wanted` sizes end
/// up right.
#[inline(always)]
fn sweep<const N: usize>(
    simd: impl Simd,
    table: &mut Ways,
    rows: &[[u8; BOARDS]],
    first: usize,
    wanted: Range<usize>,
) {
    // Over all sizes, so that the loop unrolls and each fill has a constant length.
    for size in 0..N + 1 {
        if (first..wanted.end).contains(&size) {
            table[STARTS[size]..][..SUBSETS[N][size]]
                .fill(Lanes([u8::from(size == first); BOARDS]));
        }
    }
    for (done, row) in rows.iter().enumerate() {
        let smallest = (wanted.start + done + 1).saturating_sub(rows.len()).max(first + 1);
        add_row::<N>(simd, table, row, smallest..wanted.end.min(first + done + 2));
    }
}

/// There is one copy of this long code, so that it stays in the processor's caches.
#[inline(never)]
fn add_row<const N: usize>(
    simd: impl Simd,
    table: &mut Ways,
    row: &[u8; BOARDS],
    sizes: Range<usize>,
) {
    simd.enable(
        #[inline(always)]
        || {
            let usable = simd.bit_masks(*row);
            for size in sizes.rev() {
                match size {
                    1 => add_to_size::<N, 1>(simd, table, &usable),
                    2 => add_to_size::<N, 2>(simd, table, &usable),
                    3 => add_to_size::<N, 3>(simd, table, &usable),
                    4 => add_to_size::<N, 4>(simd, table, &usable),
                    5 => add_to_size::<N, 5>(simd, table, &usable),
                    6 => add_to_size::<N, 6>(simd, table, &usable),
                    7 => add_to_size::<N, 7>(simd, table, &usable),
                    _ => add_to_size::<N, 8>(simd, table, &usable),
                }
            }
        },
    );
}

/// Repeats `body` with a constant from 0 to 15, as the compiler unrolls no loop this long.
macro_rules! sixteen_times {
    ($name:ident, $body:block) => {
        sixteen_times!($name, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($name:ident, $body:block, $($value:literal)*) => {
        $({ const $name: usize = $value; $body })*
    };
}

#[inline(always)]
fn add_to_size<const N: usize, const SIZE: u32>(
    simd: impl Simd,
    table: &mut Ways,
    usable: &[[u8; BOARDS]; 8],
) {
    sixteen_times!(HIGH, {
        sixteen_times!(LOW, {
            const SUBSET: usize = 16 * HIGH + LOW;
            if const { SUBSET.count_ones() == SIZE && SUBSET < 1 << N } {
                add_to_subset::<SUBSET>(simd, table, usable);
            }
        });
    });
}

#[inline(always)]
fn add_to_subset<const SUBSET: usize>(
    simd: impl Simd,
    table: &mut Ways,
    usable: &[[u8; BOARDS]; 8],
) {
    let mut sum = table[RANK[SUBSET]].0;
    for (column, &usable) in usable.iter().enumerate() {
        if SUBSET >> column & 1 == 1 {
            sum = simd.add_where(sum, table[RANK[SUBSET ^ 1 << column]].0, usable);
        }
    }
    table[RANK[SUBSET]].0 = sum;
    // Keeps the compiler from holding states for later subsets, which would spill `usable`.
    std::hint::black_box(());
}
