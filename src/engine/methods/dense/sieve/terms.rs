//! Sums the terms of a permanent that have no zero factor.
//!
//! ```text
//! for each set S of columns:
//!     if no row i has s_i = c_i:
//!         total += (−1)^(N − |S|) · Π (s_i − c_i)
//! ```
//!
//! 1. All 1024 subsets of the lowest ten columns, the *sieve columns*, are tested at once. For each
//!    row and sum, a table has a bit for each subset, which is set if the row's sum is different.
//!    The AND of one table entry for each row leaves the subsets with no zero factor.
//! 2. The next columns follow a Gray code, so one vector addition updates all the row sums.
//! 3. The work is divided into chunks, which threads share. A chunk's index gives the remaining
//!    columns.
//! 4. A product is computed as a tree of vector multiplications, from 32 bytes down to four words.
//! 5. The total is allowed to wrap around. It is still exact, because it has 128 bits only if the
//!    permanent certainly fits. Otherwise it has 256, and 57! < 2^256.

use num_bigint::BigUint;

use crate::arch::{LANES, Simd, Words, array_of, with_simd};
use crate::matrix::bits;
use crate::meter::Meter;
use crate::methods::dense::threads;
use crate::num::limbs;
use crate::stop::Stop;

pub const MAX_SQUARE_SIDE: usize = 57;
pub const SIEVE_COLUMNS: usize = 10;
const GRAY_COLUMNS: usize = 11;
/// Row sums come in blocks of this many bytes.
pub const BLOCK: usize = 32;
/// The columns that choose a bit within one word of a table.
const BIT_COLUMNS: usize = 6;

/// Returns the permanent of the square board with these rows, of which there are at least
/// [`SIEVE_COLUMNS`].
pub fn permanent(
    rows: &[u64],
    offsets: &[i8],
    steps: f64,
    meter: &Meter<'_>,
) -> Result<BigUint, Stop> {
    debug_assert!((SIEVE_COLUMNS..=MAX_SQUARE_SIDE).contains(&rows.len()));
    match rows.len() {
        ..=BLOCK => Sieve::<1>::new(rows, offsets).sum::<2>(steps, meter),
        _ if fits_two_limbs(rows) => Sieve::<2>::new(rows, offsets).sum::<2>(steps, meter),
        _ => Sieve::<2>::new(rows, offsets).sum::<4>(steps, meter),
    }
}

/// Whether the permanent is certainly below 2^128. It is at most N!, and 34! is below that. It is
/// also at most Π (d!)^(1/d) over the rows' degrees d (Brégman, 1973).
pub fn fits_two_limbs(rows: &[u64]) -> bool {
    let bits = |row: &u64| {
        let degree = row.count_ones().max(1);
        (1..=degree).map(f64::from).product::<f64>().log2() / f64::from(degree)
    };
    rows.len() <= 34 || rows.iter().map(bits).sum::<f64>() < 127.99
}

/// One bit for each set of the sieve's columns.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Sets(pub [Words; (1 << SIEVE_COLUMNS) / (64 * LANES)]);

pub const ALL: Sets = Sets([[u64::MAX; LANES]; _]);

/// A byte for each row.
pub type Sums<const BLOCKS: usize> = [[i8; BLOCK]; BLOCKS];

/// Keeps a load from straddling cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Aligned<T>(T);

/// The terms whose sets differ only in the sieve columns.
pub struct Group<const BLOCKS: usize> {
    /// The other columns of their sets, as a mask that starts above the sieve columns.
    pub columns: u64,
    /// The factors of the term that has no sieve column.
    sums: Sums<BLOCKS>,
}

pub struct Sieve<const BLOCKS: usize> {
    /// Each column, as 0s and 1s.
    columns: Vec<Sums<BLOCKS>>,
    /// −c_i, and 1 in the spare bytes.
    start: Sums<BLOCKS>,
    /// The row sums of each set of the sieve's columns.
    inner: Vec<Aligned<Sums<BLOCKS>>>,
    /// `[i][s]` has the subsets in which row i does not sum to s. The last entry has all subsets.
    avoiding: Vec<[Sets; SIEVE_COLUMNS + 2]>,
}

impl<const BLOCKS: usize> Sieve<BLOCKS> {
    pub fn new(rows: &[u64], offsets: &[i8]) -> Self {
        let mut columns: Vec<Sums<BLOCKS>> = vec![[[0; BLOCK]; BLOCKS]; rows.len()];
        for (i, &row) in rows.iter().enumerate() {
            bits::of_word(row).for_each(|column| columns[column].as_flattened_mut()[i] = 1);
        }
        let mut start = [[1; BLOCK]; BLOCKS];
        start.as_flattened_mut().iter_mut().zip(offsets).for_each(|(sum, c)| *sum = -c);

        let mut inner = vec![Aligned([[0; BLOCK]; BLOCKS]); 1 << SIEVE_COLUMNS];
        for (column, cells) in columns[..SIEVE_COLUMNS].iter().enumerate() {
            let (without, with) = inner.split_at_mut(1 << column);
            with.iter_mut()
                .zip(without)
                .for_each(|(with, without)| with.0 = add(&without.0, cells, 1));
        }
        Self { columns, start, inner, avoiding: rows.iter().map(|&row| avoiding(row)).collect() }
    }

    pub fn side(&self) -> usize {
        self.columns.len()
    }

    fn sum<const LIMBS: usize>(&self, steps: f64, meter: &Meter<'_>) -> Result<BigUint, Stop> {
        let outer = self.side() - SIEVE_COLUMNS;
        let gray = outer.min(GRAY_COLUMNS);
        let isa = meter.isa();
        let work = |chunk: u64| {
            with_simd!(isa, |simd| self.sum_chunk::<LIMBS>(simd, chunk, gray))
                .map(i128::from)
                .to_vec()
        };
        let wide_limbs = threads::sum(1 << (outer - gray), steps, meter, &work)?;
        let mut sum = [0u64; LIMBS];
        let mut carry = 0;
        for (limb, wide) in sum.iter_mut().zip(wide_limbs) {
            *limb = (wide + carry) as u64;
            carry = (wide + carry) >> 64;
        }
        Ok(limbs::to_big(&sum))
    }

    #[inline(always)]
    fn sum_chunk<const LIMBS: usize>(
        &self,
        simd: impl Simd,
        chunk: u64,
        gray: usize,
    ) -> [u64; LIMBS] {
        let mut total = [0u64; LIMBS];
        self.for_each_group(
            chunk,
            gray,
            #[inline(always)]
            |group| {
                let mut left = ALL;
                for avoiding in self.avoiding(group) {
                    for (left, &avoiding) in left.0.iter_mut().zip(&avoiding.0) {
                        *left = simd.and_words(*left, avoiding);
                    }
                }
                self.for_each_term(
                    group,
                    left,
                    #[inline(always)]
                    |_, factors, is_negative| {
                        limbs::add(
                            &mut total,
                            &product::<BLOCKS, LIMBS>(simd, factors, is_negative),
                        );
                    },
                );
            },
        );
        total
    }

    /// Returns the group that has this set of the columns above the sieve's.
    #[inline(never)]
    fn group(&self, columns: u64) -> Group<BLOCKS> {
        let mut sums = self.start;
        for column in bits::of_word(columns) {
            sums = add(&sums, &self.columns[SIEVE_COLUMNS + column], 1);
        }
        Group { columns, sums }
    }

    /// Visits the groups of a chunk. A Gray code runs through the lowest `gray` columns above the
    /// sieve's, and the chunk's index gives the others.
    #[inline(always)]
    pub fn for_each_group(&self, chunk: u64, gray: usize, mut visit: impl FnMut(&Group<BLOCKS>)) {
        let columns = &self.columns[SIEVE_COLUMNS..];
        let mut group = self.group(chunk << gray);
        for step in 0..1usize << gray {
            if step != 0 {
                let column = step.trailing_zeros() as usize;
                let direction = if step >> column & 2 == 0 { 1 } else { -1 };
                group.sums = add(&group.sums, &columns[column], direction);
                group.columns ^= 1 << column;
            }
            visit(&group);
        }
    }

    /// For each row, returns the subsets of the sieve columns for which its factor is not 0.
    #[inline(always)]
    pub fn avoiding(&self, group: &Group<BLOCKS>) -> impl Iterator<Item = &Sets> {
        // A positive sum can never become 0. It wraps here, and selects the last entry.
        let rows = self.avoiding.iter().zip(group.sums.as_flattened());
        rows.map(|(by_sum, &sum)| &by_sum[usize::from(-sum as u8).min(SIEVE_COLUMNS + 1)])
    }

    /// Visits some terms of a group, each with its subset of the sieve columns, its factors, and
    /// whether its sign is minus.
    #[inline(always)]
    pub fn for_each_term(
        &self,
        group: &Group<BLOCKS>,
        mut sets: Sets,
        mut visit: impl FnMut(usize, &Sums<BLOCKS>, bool),
    ) {
        let sets = sets.0.as_flattened_mut();
        let parity = self.side() + group.columns.count_ones() as usize;
        // A single loop visits the set bits of all words, because one loop for each word would be
        // mispredicted.
        let mut words = (0..sets.len()).fold(0, |set, i| set | u64::from(sets[i] != 0) << i);
        while words != 0 {
            let word = words.trailing_zeros() as usize;
            let set = 64 * word + sets[word].trailing_zeros() as usize;
            sets[word] &= sets[word] - 1;
            words &= words - u64::from(sets[word] == 0);
            let is_negative = (parity + set.count_ones() as usize) % 2 == 1;
            visit(set, &add(&group.sums, &self.inner[set].0, 1), is_negative);
        }
    }
}

/// For each sum, returns the subsets of the sieve columns in which `row` has a different sum.
fn avoiding(row: u64) -> [Sets; SIEVE_COLUMNS + 2] {
    // The 64 subsets within one word, grouped by their sum. Each column doubles their number.
    let mut by_sum = [0u64; BIT_COLUMNS + 1];
    by_sum[0] = 1;
    for column in 0..BIT_COLUMNS {
        let old = by_sum;
        let cell = (row >> column & 1) as usize;
        (0..=column).for_each(|sum| by_sum[sum + cell] |= old[sum] << (1 << column));
    }
    let mut avoiding = [ALL; SIEVE_COLUMNS + 2];
    for word in 0..1 << (SIEVE_COLUMNS - BIT_COLUMNS) {
        let of_word = (row >> BIT_COLUMNS & word as u64).count_ones() as usize;
        for (sets, with_sum) in avoiding[of_word..].iter_mut().zip(by_sum) {
            sets.0.as_flattened_mut()[word] = !with_sum;
        }
    }
    avoiding
}

#[inline(always)]
fn add<const BLOCKS: usize>(a: &Sums<BLOCKS>, b: &Sums<BLOCKS>, times: i8) -> Sums<BLOCKS> {
    let mut sums = *a;
    sums.as_flattened_mut().iter_mut().zip(b.as_flattened()).for_each(|(a, b)| *a += times * b);
    sums
}

/// ± the product of `factors`, in two's complement.
#[inline(always)]
pub fn product<const BLOCKS: usize, const LIMBS: usize>(
    simd: impl Simd,
    factors: &Sums<BLOCKS>,
    is_negative: bool,
) -> [u64; LIMBS] {
    let pair = |a: i64, b: i64| -> [u64; LIMBS] {
        let product = i128::from(a) * i128::from(b);
        array_of(|limb| (product >> (64 * limb).min(127)) as u64)
    };
    let mut product: [u64; LIMBS] = array_of(|limb| u64::from(limb == 0));
    for (index, &block) in factors.iter().enumerate() {
        let [a, b, c, d] = simd.multiply_down(block);
        // Eight factors of at most 57 multiply to below 2^47.
        debug_assert!([a, b, c, d].iter().all(|eight| eight.unsigned_abs() < 1 << 47));
        let a = if is_negative && index == 0 { -a } else { a };
        product = limbs::wrapping_mul(product, limbs::wrapping_mul(pair(a, b), pair(c, d)));
    }
    product
}
