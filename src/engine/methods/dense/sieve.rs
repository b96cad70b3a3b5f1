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
//! 5. The total is allowed to wrap around. It is still exact, because a permanent is at most N!,
//!    and 32! < 2^128 and 57! < 2^256.

use num_bigint::BigUint;

use super::threads;
use crate::arch::{Isa, LANES, Simd, Words, array_of, with_simd};
use crate::matrix::bits;
use crate::meter::Meter;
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
/// [`SIEVE_COLUMNS`]. If `is_by_column`, returns instead for each column the sum of the terms whose
/// set contains it.
pub fn sums(
    rows: &[u64],
    offsets: &[i8],
    is_by_column: bool,
    steps: f64,
    meter: &Meter<'_>,
) -> Result<Vec<BigUint>, Stop> {
    debug_assert!((SIEVE_COLUMNS..=MAX_SQUARE_SIDE).contains(&rows.len()));
    match rows.len() {
        ..=BLOCK => Sieve::<1, 2>::new(rows, offsets).sums(is_by_column, steps, meter),
        _ => Sieve::<2, 4>::new(rows, offsets).sums(is_by_column, steps, meter),
    }
}

/// One bit for each set of the sieve's columns.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sets([Words; (1 << SIEVE_COLUMNS) / (64 * LANES)]);

const ALL: Sets = Sets([[u64::MAX; LANES]; _]);

/// A byte for each row.
type Sums<const BLOCKS: usize> = [[i8; BLOCK]; BLOCKS];

/// Keeps a load from straddling cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Aligned<T>(T);

struct Sieve<const BLOCKS: usize, const LIMBS: usize> {
    /// Each column, as 0s and 1s.
    columns: Vec<Sums<BLOCKS>>,
    /// −c_i, and 1 in the spare bytes.
    start: Sums<BLOCKS>,
    /// The row sums of each set of the sieve's columns.
    inner: Vec<Aligned<Sums<BLOCKS>>>,
    /// `[i][s]` has the subsets in which row i does not sum to s. The last entry has all subsets.
    avoiding: Vec<[Sets; SIEVE_COLUMNS + 2]>,
}

impl<const BLOCKS: usize, const LIMBS: usize> Sieve<BLOCKS, LIMBS> {
    fn new(rows: &[u64], offsets: &[i8]) -> Self {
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

    fn sums(
        &self,
        is_by_column: bool,
        steps: f64,
        meter: &Meter<'_>,
    ) -> Result<Vec<BigUint>, Stop> {
        let outer = self.columns.len() - SIEVE_COLUMNS;
        let (gray, isa) = (outer.min(GRAY_COLUMNS), meter.isa());
        let work = |chunk: u64| {
            let fixed = chunk << gray;
            let sums = if is_by_column {
                self.by_column(isa, fixed, gray)
            } else {
                vec![with_simd!(isa, |simd| self.chunk(simd, fixed, gray, |_, _, _| ()))]
            };
            sums.as_flattened().iter().map(|&limb| i128::from(limb)).collect()
        };
        let wrapped = |wide_limbs: &[i128]| {
            let (mut sum, mut carry) = ([0u64; LIMBS], 0);
            for (limb, wide) in sum.iter_mut().zip(wide_limbs) {
                (*limb, carry) = ((wide + carry) as u64, (wide + carry) >> 64);
            }
            limbs::to_big(&sum)
        };
        let sums = threads::sum(1 << (outer - gray), steps, meter, &work)?;
        Ok(sums.chunks(LIMBS).map(wrapped).collect())
    }

    /// One chunk's sums for each column, by way of those for each set.
    fn by_column(&self, isa: Isa, fixed: u64, gray: usize) -> Vec<[u64; LIMBS]> {
        // The sets of the sieve's columns, and then the steps of the Gray code.
        let mut by_set = vec![[0u64; LIMBS]; (1 << SIEVE_COLUMNS) + (1 << gray)];
        let sort = |set: usize, step: usize, term: &[u64; LIMBS]| {
            limbs::add(&mut by_set[set], term);
            limbs::add(&mut by_set[(1 << SIEVE_COLUMNS) + step], term);
        };
        let total = with_simd!(isa, |simd| self.chunk(simd, fixed, gray, sort));

        let mut sums = vec![[0u64; LIMBS]; self.columns.len()];
        let (inner, outer) = by_set.split_at(1 << SIEVE_COLUMNS);
        let of_step = |step: u64| (step ^ step >> 1) << SIEVE_COLUMNS;
        let sets = (0..).zip(inner).chain((0..1 << gray).map(of_step).zip(outer));
        for (set, sum) in sets.chain([(fixed << SIEVE_COLUMNS, &total)]) {
            bits::of_word(set).for_each(|column| _ = limbs::add(&mut sums[column], sum));
        }
        sums
    }

    /// The terms in which the columns above the sieve's are `fixed`, but for the lowest `gray`.
    /// `visit` gets each, after its set of the sieve's columns and its step of the Gray code.
    #[inline(always)]
    fn chunk(
        &self,
        simd: impl Simd,
        fixed: u64,
        gray: usize,
        mut visit: impl FnMut(usize, usize, &[u64; LIMBS]),
    ) -> [u64; LIMBS] {
        let columns = &self.columns[SIEVE_COLUMNS..];
        let mut outer = bits::of_word(fixed).fold(self.start, |sums, c| add(&sums, &columns[c], 1));
        let mut total = [0u64; LIMBS];
        for step in 0..1usize << gray {
            if step != 0 {
                let column = step.trailing_zeros() as usize;
                let direction = if step >> column & 2 == 0 { 1 } else { -1 };
                outer = add(&outer, &columns[column], direction);
            }
            let mut left = self.sets_left(simd, &outer);
            let left = left.0.as_flattened_mut();

            // Each step of a Gray code changes the size of the set by one.
            let parity = self.columns.len() + fixed.count_ones() as usize + step;
            // A single loop visits the set bits of all words, because one loop for each word would
            // be mispredicted.
            let mut words = (0..left.len()).fold(0, |set, i| set | u64::from(left[i] != 0) << i);
            while words != 0 {
                let word = words.trailing_zeros() as usize;
                let set = 64 * word + left[word].trailing_zeros() as usize;
                left[word] &= left[word] - 1;
                words &= words - u64::from(left[word] == 0);
                let is_negative = (parity + set.count_ones() as usize) % 2 == 1;
                let factors = add(&outer, &self.inner[set].0, 1);
                let term = product::<BLOCKS, LIMBS>(simd, &factors, is_negative);
                limbs::add(&mut total, &term);
                visit(set, step, &term);
            }
        }
        total
    }

    /// Returns the subsets of the sieve columns for which no row's factor is 0.
    #[inline(always)]
    fn sets_left(&self, simd: impl Simd, outer: &Sums<BLOCKS>) -> Sets {
        let mut left = ALL;
        for (by_sum, &sum) in self.avoiding.iter().zip(outer.as_flattened()) {
            // A positive sum can never become 0. It wraps here, and selects the last entry.
            let avoiding = &by_sum[usize::from(-sum as u8).min(SIEVE_COLUMNS + 1)];
            for (left, &avoiding) in left.0.iter_mut().zip(&avoiding.0) {
                *left = simd.and_words(*left, avoiding);
            }
        }
        left
    }
}

/// For each sum, returns the subsets of the sieve columns in which `row` has a different sum.
fn avoiding(row: u64) -> [Sets; SIEVE_COLUMNS + 2] {
    // The 64 subsets within one word, grouped by their sum. Each column doubles their number.
    let mut by_sum = [0u64; BIT_COLUMNS + 1];
    by_sum[0] = 1;
    for column in 0..BIT_COLUMNS {
        let (old, cell) = (by_sum, (row >> column & 1) as usize);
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
fn product<const BLOCKS: usize, const LIMBS: usize>(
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
