//! The row-by-row DP over column subsets.
//!
//! Let `ways[S]` count the placements on the rows so far that use exactly the columns `S`. A row
//! holds no rook or one, so it turns `ways[S]` into `ways[S] + Σ ways[S − c]`, over its usable
//! columns `c` in `S`. Then r_k is the sum of `ways[S]` over |S| = k. Cost: n²·2ⁿ⁻¹ additions.
//!
//! Several states share a `u64`, which speeds up the compiler's interpreter and the processor
//! alike. The lowest columns of `S` choose the lane, and the others choose the word.

/// The largest side. A little above it, one board trips the compiler's `long_running_const_eval`.
pub const MAX_SIDE: usize = 12;

/// r_0 to r_12 of the n×n board whose row `i` has the columns in the bit mask `rows[i]`.
///
/// # Panics
///
/// If there are more than [`MAX_SIDE`] rows.
pub const fn rook_numbers(rows: &[u16]) -> [u64; MAX_SIDE + 1] {
    // A state is at most n!. As 8! < 2^16 and 12! < 2^32, no lane carries into the next.
    match rows.len() {
        0..=4 => sweep::<4, 4>(rows),
        5..=6 => sweep::<16, 4>(rows),
        7..=8 => sweep::<64, 4>(rows),
        9..=10 => sweep::<512, 2>(rows),
        11..=MAX_SIDE => sweep::<2048, 2>(rows),
        _ => panic!("the board is too large for the const DP"),
    }
}

/// The DP over `WORDS`·`LANES` states. Never inlined, so that a small board's stack frame does not
/// hold a large board's tables.
#[inline(never)]
const fn sweep<const WORDS: usize, const LANES: usize>(rows: &[u16]) -> [u64; MAX_SIDE + 1] {
    let mut ways = [0u64; WORDS];
    ways[0] = 1;
    let mut i = 0;
    while i < rows.len() {
        add_row::<WORDS, LANES>(&mut ways, rows[i]);
        i += 1;
    }

    let lane_bits = 64 / LANES;
    let mut numbers = [0u64; MAX_SIDE + 1];
    let mut state = 0;
    while state < WORDS * LANES {
        let word = ways[state / LANES] >> (state % LANES * lane_bits);
        numbers[state.count_ones() as usize] += word & ((1 << lane_bits) - 1);
        state += 1;
    }
    numbers
}

/// Adds one row. Holes are masked and not branched on, since a processor cannot predict them.
#[inline(always)]
const fn add_row<const WORDS: usize, const LANES: usize>(ways: &mut [u64; WORDS], row: u16) {
    let old = *ways;

    // One column moves the lower half of a word up. With four lanes, another moves the even lanes.
    let halves = all_ones_if_usable(row, 0);
    let quarters = if LANES == 4 { all_ones_if_usable(row, 1) & 0xffff_0000_ffff_0000 } else { 0 };
    let mut word = 0;
    while word < WORDS {
        ways[word] += ((old[word] << 32) & halves) + ((old[word] << 16) & quarters);
        word += 1;
    }

    let mut bit = 0;
    while bit < WORDS.ilog2() {
        let usable = all_ones_if_usable(row, LANES.ilog2() + bit);
        let distance = 1 << bit;
        let mut block = 0;
        while block < WORDS {
            let mut word = block;
            while word < block + distance {
                ways[word + distance] += old[word] & usable;
                word += 1;
            }
            block += 2 * distance;
        }
        bit += 1;
    }
}

#[inline(always)]
const fn all_ones_if_usable(row: u16, column: u32) -> u64 {
    ((row as u64 >> column) & 1) * u64::MAX
}
