//! Tables of the sets of up to six columns out of twelve.
//!
//! The sets of each size are in the order of their bit masks. So those within the first n columns
//! come first, and one table serves every side.

use crate::small::MAX_MEDIUM_SIDE;

pub const MAX_SIZE: usize = MAX_MEDIUM_SIDE / 2;

/// A column of a set, and the index of the set without it.
#[derive(Clone, Copy)]
pub struct Removal(u16);

impl Removal {
    /// Every column is below this.
    pub const COLUMNS: usize = 16;

    #[inline(always)]
    pub fn column(self) -> usize {
        usize::from(self.0) % Self::COLUMNS
    }

    #[inline(always)]
    pub fn rest(self) -> usize {
        usize::from(self.0) / Self::COLUMNS
    }
}

/// Returns the number of sets of this size within the first `columns`.
#[inline]
pub fn count(columns: usize, size: usize) -> usize {
    BINOMIALS[columns][size].into()
}

/// Returns `size` removals for each of those sets.
#[inline]
pub fn removals(columns: usize, size: usize) -> &'static [Removal] {
    &REMOVALS[STARTS[size]..][..size * count(columns, size)]
}

static BINOMIALS: [[u16; MAX_SIZE + 1]; MAX_MEDIUM_SIDE + 1] = {
    let mut table = [[0; MAX_SIZE + 1]; MAX_MEDIUM_SIDE + 1];
    let mut n = 0;
    while n <= MAX_MEDIUM_SIDE {
        table[n][0] = 1;
        let mut size = 1;
        while n > 0 && size <= MAX_SIZE {
            table[n][size] = table[n - 1][size - 1] + table[n - 1][size];
            size += 1;
        }
        n += 1;
    }
    table
};

/// Where each size starts in `REMOVALS`. The last entry is its length.
const STARTS: [usize; MAX_SIZE + 2] = {
    let mut starts = [0; MAX_SIZE + 2];
    let mut size = 1;
    while size <= MAX_SIZE {
        starts[size + 1] = starts[size] + size * BINOMIALS[MAX_MEDIUM_SIDE][size] as usize;
        size += 1;
    }
    starts
};

static REMOVALS: [Removal; STARTS[MAX_SIZE + 1]] = {
    let mut removals = [Removal(0); STARTS[MAX_SIZE + 1]];
    // Each set's index among those of its size, and how many of each size there have been.
    let mut indices = [0u16; 1 << MAX_MEDIUM_SIDE];
    let mut counts = [0u16; MAX_MEDIUM_SIDE + 1];
    let mut ends = STARTS;
    let mut set = 0usize;
    while set < 1 << MAX_MEDIUM_SIDE {
        let size = set.count_ones() as usize;
        indices[set] = counts[size];
        counts[size] += 1;
        let mut columns = if size <= MAX_SIZE { set } else { 0 };
        while columns != 0 {
            let column = columns.trailing_zeros() as u16;
            removals[ends[size]] =
                Removal(Removal::COLUMNS as u16 * indices[set ^ 1 << column] + column);
            ends[size] += 1;
            columns &= columns - 1;
        }
        set += 1;
    }
    removals
};
