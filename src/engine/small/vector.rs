//! The subset DP for one board up to 8×8, with one byte a state.
//!
//! ```text
//! ways[S] = 1 if S is empty           placements so far that use exactly the columns S
//! for each of the first five rows:    ways[S] += Σ ways[S − c], over its cells c in S
//! rest[S] = 1 if |S| = k              ways to bring such a placement up to k rooks
//! for each other row:                 rest[S] += Σ rest[S + c], over its cells c outside S
//! r_k = Σ ways[S] · rest[S]
//! ```
//!
//! 1. Using two sweeps keeps each state within a byte. `ways` is at most 5! = 120. `rest` is at
//!    most 7·6·5 = 210, except for the empty set with k = 3, which reaches 336 and is stored as two
//!    summands. The portable vectors assert these bounds.
//! 2. The lowest columns of S select the lane, so a rook in one of them is a shuffle. The other
//!    columns select the vector, so a rook there adds one vector to another.
//! 3. A hole selects a shuffle or a mask that produces 0, so nothing branches on the cells.
//! 4. Early rows skip the vectors whose sets are too large to be reached yet.
//! 5. The first row of `rest` comes from a table.

use crate::arch::Simd;

/// How many rows go into `ways`.
const FRONT_ROWS: usize = 5;

/// r_k of the n×n board, for k ≤ n ≤ 8.
#[inline(always)]
pub fn count<S: Simd>(simd: S, rows: [u8; 8], n: usize, k: usize) -> u32 {
    match n {
        0..=5 => SmallSide::<S, 5>(simd).count(rows, k),
        6 => SmallSide::<S, 6>(simd).count(rows, k),
        7 => SmallSide::<S, 7>(simd).count(rows, k),
        _ => SmallSide::<S, 8>(simd).count(rows, k),
    }
}

/// The DP for side `N`. Its loops have constant bounds, and unroll into register code.
#[derive(Clone, Copy)]
struct SmallSide<S, const N: usize>(S);

/// One byte for each subset. Only the first `SmallSide::VECTORS` are in use.
type Vectors<S> = [<S as Simd>::Bytes; 16];

impl<S: Simd, const N: usize> SmallSide<S, N> {
    const VECTORS: usize = 1 << N.saturating_sub(S::LANE_BITS);

    #[inline(always)]
    fn count(self, rows: [u8; 8], k: usize) -> u32 {
        let simd = self.0;
        let mut ways = self.load(&OF_SIZE.0[0]);
        ways = self.add_row(ways, rows[0], true, 0);
        ways = self.add_row(ways, rows[1], true, 1);
        ways = self.add_row(ways, rows[2], true, 2);
        ways = self.add_row(ways, rows[3], true, 3);
        ways = self.add_row(ways, rows[4], true, 4);

        let mut rest = self.load(&OF_SIZE.0[k]);
        let mut sums = simd.zero();
        if N > FRONT_ROWS {
            rest = self.first_of_rest(rest, rows[5], k);
        }
        if N > FRONT_ROWS + 1 {
            rest = self.add_row(rest, rows[6], false, N);
        }
        if N > FRONT_ROWS + 2 {
            // For the empty set, each column adds at most 7·6, and a vector has 6 columns at most.
            let within = self.within_vector(rest[0], rows[7], false);
            let across = self.add_across(simd.zero(), &rest, 0, rows[7], false, N);
            rest = self.add_row_from(1, rest, rows[7], false, N);
            rest[0] = within;
            sums = simd.add_products(sums, across, ways[0]);
        }
        // A product is at most 120·36, at |S| = 4 and k = 6.
        for vector in 0..Self::VECTORS {
            sums = simd.add_products(sums, rest[vector], ways[vector]);
        }
        simd.total(sums)
    }

    #[inline(always)]
    fn load(self, bytes: &[u8; 256]) -> Vectors<S> {
        let mut states = [self.0.zero(); 16];
        for vector in 0..Self::VECTORS {
            states[vector] = self.0.load(&bytes[vector << S::LANE_BITS..]);
        }
        states
    }

    /// Adds the first row to `rest` without shuffles: each set with |S| = k − 1 gains the row's
    /// number of free cells.
    #[inline(always)]
    fn first_of_rest(self, mut rest: Vectors<S>, row: u8, k: usize) -> Vectors<S> {
        let simd = self.0;
        let one_short = self.load(&ONE_SHORT.0[k]);
        for vector in 0..Self::VECTORS {
            let first = vector << S::LANE_BITS;
            let low = simd.load(&FREE.0[usize::from(row % 64)][first % 64..]);
            let high = ((row & !first as u8) >> 6).count_ones() as i32;
            let free = simd.add(low, simd.splat(high * 0x0101_0101));
            rest[vector] = simd.add(rest[vector], simd.and(free, one_short[vector]));
        }
        rest
    }

    /// Adds a row to `ways` if `up`, or else to `rest`. Subsets larger than `most` hold 0 so far.
    #[inline(always)]
    fn add_row(self, old: Vectors<S>, row: u8, up: bool, most: usize) -> Vectors<S> {
        self.add_row_from(0, old, row, up, most)
    }

    /// Like `add_row`, but leaves the vectors before `first` unchanged.
    #[inline(always)]
    fn add_row_from(
        self,
        first: usize,
        old: Vectors<S>,
        row: u8,
        up: bool,
        most: usize,
    ) -> Vectors<S> {
        let mut new = old;
        for vector in first..Self::VECTORS {
            if vector.count_ones() as usize <= most {
                new[vector] = self.within_vector(old[vector], row, up);
            }
            new[vector] = self.add_across(new[vector], &old, vector, row, up, most);
        }
        new
    }

    /// The terms for an empty row, and for a rook in a column that selects the lane.
    #[inline(always)]
    fn within_vector(self, old: S::Bytes, row: u8, up: bool) -> S::Bytes {
        let simd = self.0;
        let mut sum = old;
        for control in &SHUFFLES.0[usize::from(up)][usize::from(row & 15)] {
            sum = simd.add(sum, simd.shuffle(old, control));
        }
        for column in 4..S::LANE_BITS.min(N) {
            sum = simd.add(sum, simd.move_blocks(old, column, up, usable(row, column)));
        }
        sum
    }

    /// Adds the terms for a rook in a column that selects the vector.
    #[inline(always)]
    fn add_across(
        self,
        mut sum: S::Bytes,
        old: &Vectors<S>,
        vector: usize,
        row: u8,
        up: bool,
        most: usize,
    ) -> S::Bytes {
        for column in S::LANE_BITS..N {
            let source = vector ^ (1 << (column - S::LANE_BITS));
            if (source < vector) == up && source.count_ones() as usize <= most {
                sum = self.0.add_if(sum, old[source], usable(row, column));
            }
        }
        sum
    }
}

/// Returns −1 if `column`, from 4 to 7, is usable, and 0 otherwise. It reads a table, because
/// broadcasting from memory into a vector is free.
#[inline(always)]
fn usable(row: u8, column: usize) -> i32 {
    static MASKS: [[i32; 4]; 16] = {
        let mut masks = [[0; 4]; 16];
        let mut i = 0;
        while i < 64 {
            masks[i / 4][i % 4] = -((i as i32 / 4) >> (i % 4) & 1);
            i += 1;
        }
        masks
    };
    MASKS[usize::from(row >> 4)][column - 4]
}

#[repr(align(64))]
struct Aligned<T>(T);

/// `[k][S]` is 1 where |S| = k.
static OF_SIZE: Aligned<[[u8; 256]; 9]> = by_size(0, 1);
/// `[k][S]` is all ones where |S| = k − 1.
static ONE_SHORT: Aligned<[[u8; 256]; 9]> = by_size(1, u8::MAX);

const fn by_size(short: usize, value: u8) -> Aligned<[[u8; 256]; 9]> {
    let mut table = [[0; 256]; 9];
    let mut subset: usize = 0;
    while subset < 256 {
        if let k @ ..=8 = subset.count_ones() as usize + short {
            table[k][subset] = value;
        }
        subset += 1;
    }
    Aligned(table)
}

/// `[row][S]` counts the cells outside S, in the lowest six columns.
static FREE: Aligned<[[u8; 64]; 64]> = {
    let mut table = [[0; 64]; 64];
    let mut i: usize = 0;
    while i < 64 * 64 {
        table[i / 64][i % 64] = ((i / 64) & !(i % 64)).count_ones() as u8;
        i += 1;
    }
    Aligned(table)
};

/// `[up][row][column]` moves each state across one of the lowest four columns, or clears it if
/// the row has a hole there.
static SHUFFLES: Aligned<[[[[u8; 16]; 4]; 16]; 2]> = {
    let mut table = [[[[128; 16]; 4]; 16]; 2];
    let mut i = 0;
    while i < 16 * 4 * 16 {
        let (row, column) = (i / 64, i / 16 % 4);
        let lane = i % 16;
        if row >> column & 1 == 1 {
            table[lane >> column & 1][row][column][lane] = (lane ^ (1 << column)) as u8;
        }
        i += 1;
    }
    Aligned(table)
};

#[cfg(test)]
mod tests {
    use chess_count_core::internal::rook_numbers_up_to_12;

    use super::count;
    use crate::arch::Portable;

    /// Full boards produce the largest states, and irregular boards catch mixed-up columns.
    #[test]
    fn every_width_agrees_with_the_const_dp() {
        let patterns = (0..60u64).map(|i| !i.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(17));
        for (pattern, n) in patterns.flat_map(|pattern| (1..=8).map(move |n| (pattern, n))) {
            let mut rows = pattern.to_le_bytes().map(|row| row >> (8 - n));
            rows[n..].fill(0);
            let expected = rook_numbers_up_to_12(&rows.map(u16::from)[..n], n);
            for (k, &expected) in expected[..=n].iter().enumerate() {
                let counts = [
                    count(Portable::<16>, rows, n, k),
                    count(Portable::<32>, rows, n, k),
                    count(Portable::<64>, rows, n, k),
                ];
                assert_eq!(counts, [expected as u32; 3], "{rows:?}, k = {k}");
            }
        }
    }
}
