//! The subset DP for sides 9 to 12, with 16 bits a state. Cost: about n²·2ⁿ⁻⁷ vector additions.
//!
//! ```text
//! ways = the DP over all rows but the last four, from 1 at the empty set
//! rest = the DP over those four, from 1 at every set of n − k columns
//! r_k  = Σ ways[S] · rest[all columns − S]
//! ```
//!
//! 1. Using two sweeps keeps the states within 16 bits: `ways` is at most 8!, and `rest` at most
//!    12·11·10·9.
//! 2. The lowest five columns of S select the lane in a block. A rook in one of them is added by
//!    loading from a slightly lower address, and masking to the lanes whose set has that column.
//! 3. Blocks are listed by the size of their sets, so a row visits only those that can still reach
//!    k.

use crate::arch::{Simd, array_of};
use crate::matrix::bits;

pub const MAX_MEDIUM_SIDE: usize = 12;
const BACK_ROWS: usize = 4;
const LANE_COLUMNS: usize = 5;
const LANES: usize = 1 << LANE_COLUMNS;

type Block = [u16; LANES];

/// A block of zeros, which masked loads may reach into, and then the states.
#[repr(align(64))]
struct Blocks<const BLOCKS: usize>([Block; BLOCKS]);

/// r_k of the square board with these rows, for k ≤ n. Requires 9 ≤ n ≤ 12.
#[inline(always)]
pub fn count(simd: impl Simd, rows: &[u16], k: usize) -> u64 {
    match rows.len() {
        9 => MediumSide::<9, 17>::count(simd, rows, k),
        10 => MediumSide::<10, 33>::count(simd, rows, k),
        11 => MediumSide::<11, 65>::count(simd, rows, k),
        _ => MediumSide::<12, 129>::count(simd, rows, k),
    }
}

struct MediumSide<const N: usize, const BLOCKS: usize>;

impl<const N: usize, const BLOCKS: usize> MediumSide<N, BLOCKS> {
    /// The blocks in order of how many columns they stand for, and where each size starts.
    const BY_SIZE: ([u8; BLOCKS], [usize; MAX_MEDIUM_SIDE + 2]) = {
        let mut blocks = [0; BLOCKS];
        let mut starts = [0; MAX_MEDIUM_SIDE + 2];
        let mut size = 0;
        while size <= MAX_MEDIUM_SIDE {
            let mut next = starts[size];
            let mut block = 0;
            while block < BLOCKS - 1 {
                if block.count_ones() as usize == size {
                    blocks[next] = block as u8;
                    next += 1;
                }
                block += 1;
            }
            size += 1;
            starts[size] = next;
        }
        (blocks, starts)
    };

    /// The blocks that hold a set of `smallest` to `largest` columns.
    #[inline(always)]
    fn blocks(smallest: usize, largest: usize) -> &'static [u8] {
        let (blocks, starts) = const { &Self::BY_SIZE };
        &blocks[starts[smallest.saturating_sub(LANE_COLUMNS)]..starts[largest + 1]]
    }

    #[inline(always)]
    fn count(simd: impl Simd, rows: &[u16], k: usize) -> u64 {
        let (front, back) = rows.split_at(N - BACK_ROWS);
        let smallest = k.saturating_sub(BACK_ROWS);
        let largest = k.min(front.len());
        let mut ways = Blocks([[0; LANES]; BLOCKS]);
        let mut rest = Blocks([[0; LANES]; BLOCKS]);
        Self::sweep(simd, &mut ways, front, 0, smallest, largest);
        Self::sweep(simd, &mut rest, back, N - k, N - largest, N - smallest);

        // A lane's share of r_k is greatest on the full 12×12 board, and below 2^32 there.
        let mut sums = [0u32; LANES];
        for &block in Self::blocks(smallest, largest) {
            let ways = &ways.0[1 + usize::from(block)];
            let rest = &rest.0[BLOCKS - 1 - usize::from(block)];
            sums = array_of(|lane| {
                sums[lane] + u32::from(ways[lane]) * u32::from(rest[LANES - 1 - lane])
            });
        }
        sums.iter().map(|&sum| u64::from(sum)).sum()
    }

    /// Sets each subset of size `first` to 1, and adds the rows. Only the sizes from `smallest` to
    /// `largest` are valid afterwards. The other table is 0 wherever this one is invalid.
    #[inline(always)]
    fn sweep(
        simd: impl Simd,
        table: &mut Blocks<BLOCKS>,
        rows: &[u16],
        first: usize,
        smallest: usize,
        largest: usize,
    ) {
        for &block in Self::blocks(first, first) {
            let in_lane = first as u16 - block.count_ones() as u16;
            table.0[1 + usize::from(block)] =
                array_of(|lane| u16::from(LANE_SIZES[lane] == in_lane));
        }
        for (done, &row) in rows.iter().enumerate() {
            let least = (smallest + done + 1).saturating_sub(rows.len()).max(first);
            for &block in Self::blocks(least, largest.min(first + done + 1)).iter().rev() {
                add_row(simd, &mut table.0, block.into(), row);
            }
        }
    }
}

#[inline(always)]
fn add_row(simd: impl Simd, table: &mut [Block], block: usize, row: u16) {
    let mut sum = table[1 + block];
    let around = table[block..block + 2].as_flattened();
    for (column, has_column) in HAS_COLUMN.iter().enumerate() {
        if row >> column & 1 == 1 {
            let lower = around[LANES - (1 << column)..].first_chunk().expect("it is in two blocks");
            sum = simd.add_shorts_where(sum, *lower, *has_column);
        }
    }
    // If the block's sets lack a column, add the block of zeros. A branch would be mispredicted.
    for column in bits::of_word(u64::from(row >> LANE_COLUMNS)) {
        // The `%` never changes the value, but lets the compiler drop a bounds check.
        let without = (block & !(1 << column)) % (table.len() - 1);
        let lower = &table[(1 + without) * usize::from(without != block)];
        sum = simd.add_shorts_where(sum, *lower, [u16::MAX; LANES]);
    }
    table[1 + block] = sum;
}

/// `[column][lane]` is all ones where the lane's set has the column.
static HAS_COLUMN: [Block; LANE_COLUMNS] = {
    let mut masks = [[0; LANES]; LANE_COLUMNS];
    let mut i = 0;
    while i < LANE_COLUMNS * LANES {
        masks[i / LANES][i % LANES] = ((i % LANES) >> (i / LANES) & 1) as u16 * u16::MAX;
        i += 1;
    }
    masks
};

const LANE_SIZES: Block = {
    let mut sizes = [0; LANES];
    let mut lane = 0;
    while lane < LANES {
        sizes[lane] = lane.count_ones() as u16;
        lane += 1;
    }
    sizes
};
