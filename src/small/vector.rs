//! The subset DP with one byte a state, swept from both ends of the board.
//!
//! `ways[S]` counts the placements on the first five rows that use exactly the columns `S`.
//! `rest[S]` counts the ways to bring them up to k rooks on the other rows: it starts as 1 where
//! |S| = k, and a row turns it into `rest[S] + Σ rest[S + c]`. Then r_k = Σ `ways[S]·rest[S]`.
//!
//! Bytes suffice. `ways` is at most 5! = 120. After three rows `rest` is at most 7·6·5 = 210,
//! except for the empty set with k = 3, which reaches 336 and is kept as two summands.
//!
//! The lowest columns of `S` choose the lane, and the others choose the vector.

use crate::arch::Bytes;

/// How many rows go into `ways`.
const FRONT_ROWS: usize = 5;

/// r_k of the n×n board, for k ≤ n ≤ 8.
#[inline(always)]
pub fn count<B: Bytes>(set: B, rows: [u8; 8], n: usize, k: usize) -> u32 {
    set.run(
        #[inline(always)]
        move || match n {
            0..=5 => Sweep::<B, 5>(set).count(rows, k),
            6 => Sweep::<B, 6>(set).count(rows, k),
            7 => Sweep::<B, 7>(set).count(rows, k),
            _ => Sweep::<B, 8>(set).count(rows, k),
        },
    )
}

/// The DP for side `N`. Its loops have constant bounds, and unroll into register code.
#[derive(Clone, Copy)]
struct Sweep<B, const N: usize>(B);

/// One byte for each subset. Only the first `Sweep::VECTORS` are in use.
type States<B> = [<B as Bytes>::Vector; 8];

impl<B: Bytes, const N: usize> Sweep<B, N> {
    const VECTORS: usize = 1 << N.saturating_sub(B::LANE_BITS);

    #[inline(always)]
    fn count(self, rows: [u8; 8], k: usize) -> u32 {
        let set = self.0;
        let mut ways = self.load(&OF_SIZE.0[0]);
        ways = self.add_row(ways, rows[0], true, 0);
        ways = self.add_row(ways, rows[1], true, 1);
        ways = self.add_row(ways, rows[2], true, 2);
        ways = self.add_row(ways, rows[3], true, 3);
        ways = self.add_row(ways, rows[4], true, 4);

        let mut rest = self.load(&OF_SIZE.0[k]);
        let mut sums = set.zero();
        if N > FRONT_ROWS {
            rest = self.first_of_rest(rest, rows[5], k);
        }
        if N > FRONT_ROWS + 1 {
            rest = self.add_row(rest, rows[6], false, N);
        }
        if N > FRONT_ROWS + 2 {
            // For the empty set, each column adds at most 7·6, and a vector has 6 columns at most.
            let within = self.within_vector(rest[0], rows[7], false);
            let across = self.add_across(set.zero(), &rest, 0, rows[7], false, N);
            rest = self.add_row(rest, rows[7], false, N);
            rest[0] = within;
            sums = set.add_products(sums, across, ways[0]);
        }
        // A product is at most 120·36, at |S| = 4 and k = 6.
        for vector in 0..Self::VECTORS {
            sums = set.add_products(sums, rest[vector], ways[vector]);
        }
        set.total(sums)
    }

    #[inline(always)]
    fn load(self, bytes: &[u8; 256]) -> States<B> {
        let mut states = [self.0.zero(); 8];
        for vector in 0..Self::VECTORS {
            states[vector] = self.0.load(&bytes[vector << B::LANE_BITS..]);
        }
        states
    }

    /// The first row of `rest` needs no shuffle: it adds its free cells where |S| = k − 1.
    #[inline(always)]
    fn first_of_rest(self, mut rest: States<B>, row: u8, k: usize) -> States<B> {
        let set = self.0;
        let one_short = self.load(&ONE_SHORT.0[k]);
        for vector in 0..Self::VECTORS {
            let first = vector << B::LANE_BITS;
            let low = set.load(&FREE.0[usize::from(row % 64)][first % 64..]);
            let high = ((row & !first as u8) >> 6).count_ones() as i32;
            let free = set.add(low, set.splat(high * 0x0101_0101));
            rest[vector] = set.add(rest[vector], set.and(free, one_short[vector]));
        }
        rest
    }

    /// Adds a row to `ways` if `up`, or else to `rest`. Subsets larger than `most` hold 0 so far.
    #[inline(always)]
    fn add_row(self, old: States<B>, row: u8, up: bool, most: usize) -> States<B> {
        let mut new = old;
        for vector in 0..Self::VECTORS {
            if vector.count_ones() as usize <= most {
                new[vector] = self.within_vector(old[vector], row, up);
            }
            new[vector] = self.add_across(new[vector], &old, vector, row, up, most);
        }
        new
    }

    /// The terms for an empty row, and for a rook in a column that chooses the lane.
    #[inline(always)]
    fn within_vector(self, old: B::Vector, row: u8, up: bool) -> B::Vector {
        let set = self.0;
        let mut sum = old;
        for control in &SHUFFLES.0[usize::from(up)][usize::from(row & 15)] {
            sum = set.add(sum, set.shuffle(old, control));
        }
        for column in 4..B::LANE_BITS.min(N) {
            sum = set.add(sum, set.move_blocks(old, column, up, usable(row, column)));
        }
        sum
    }

    /// Adds the terms for a rook in a column that chooses the vector.
    #[inline(always)]
    fn add_across(
        self,
        mut sum: B::Vector,
        old: &States<B>,
        vector: usize,
        row: u8,
        up: bool,
        most: usize,
    ) -> B::Vector {
        for column in B::LANE_BITS..N {
            let source = vector ^ (1 << (column - B::LANE_BITS));
            if (source < vector) == up && source.count_ones() as usize <= most {
                sum = self.0.add_if(sum, old[source], usable(row, column));
            }
        }
        sum
    }
}

/// −1 if `column`, from 4 to 7, is usable, or else 0. From memory, it reaches a vector for free.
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
        let (row, column, lane) = (i / 64, i / 16 % 4, i % 16);
        if row >> column & 1 == 1 {
            table[lane >> column & 1][row][column][lane] = (lane ^ (1 << column)) as u8;
        }
        i += 1;
    }
    Aligned(table)
};
