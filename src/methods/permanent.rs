//! One r_k near the largest k, as a permanent whose zero terms are sieved out.
//!
//! Let s_i count the cells of row i in the columns S. For any constants c_i, the permanent of an
//! N×N board is Σ (−1)^(N−|S|)·Π (s_i − c_i) over all S. Each c_i is set to a common value of s_i,
//! so that nearly every term has a zero factor. Bit sets find the other terms, a thousand subsets
//! at a time. Cost: 2^N bits of sieving, and a product for each term left, in constant memory.
//!
//! An m×n board gets m − k full columns and n − k full rows, with holes where those cross. Then
//! N = m + n − k, and the permanent is r_k·(m − k)!·(n − k)!.

use num_bigint::BigUint;

use super::{Job, Numbers, Task, add_limbs, binomials, from_limbs};
use crate::arch::{Isa, LANES, Words, array_of};
use crate::error::BoardError;
use crate::grid::{Grid, bits};
use crate::meter::Meter;

/// The largest N. The sum wraps, and is exact as it is at most N!: 32! < 2^128 and 57! < 2^256.
const MAX_SIDE: usize = 57;
/// The lowest columns are sieved together, the next follow a Gray code within a chunk, and the
/// rest follow the chunk's number.
const SIEVE_COLUMNS: usize = 10;
const GRAY_COLUMNS: usize = 12;
/// Row sums come in blocks of this many bytes.
const BLOCK: usize = 32;

pub fn offer(task: &Task<'_>) -> Option<Job> {
    let (grid, k) = (task.grid, task.window.high);
    let side = (grid.rows() + grid.columns() - k).max(SIEVE_COLUMNS);
    if task.window.low != k || side > MAX_SIDE {
        return None;
    }
    let steps = 2f64.powi(side as i32) * side.div_ceil(BLOCK) as f64 / 2.0;
    let tables = 3000.0 * side as f64;
    task.job("sieved permanent", steps + tables, move |grid, _, meter| {
        let rows = padded(grid, k, side);
        let permanent = match side {
            ..=BLOCK => Sieve::<1, 2>::new(&rows).permanent(steps, meter)?,
            _ => Sieve::<2, 4>::new(&rows).permanent(steps, meter)?,
        };
        let paddings = (1..=grid.rows() - k).chain(1..=grid.columns() - k);
        let mut numbers: Numbers = vec![BigUint::ZERO; k];
        numbers.push(paddings.fold(permanent, |quotient, factor| quotient / factor));
        Ok(numbers)
    })
}

/// The square board for k rooks. A diagonal, which changes nothing, extends it to `side`.
fn padded(grid: &Grid, k: usize, side: usize) -> Vec<u64> {
    let (m, n) = (grid.rows(), grid.columns());
    let row = |i: usize| match i {
        _ if i < m => grid.first_word(i) | ((1 << (m - k)) - 1) << n,
        _ if i < m + n - k => (1 << n) - 1,
        _ => 1 << i,
    };
    (0..side).map(row).collect()
}

/// Chooses each c_i in turn to cancel the most subsets that earlier rows leave. Rows are taken as
/// independent among subsets of one size. Any choice gives the same permanent.
fn offsets(rows: &[u64]) -> Vec<i8> {
    let side = rows.len();
    let choose = binomials(side, side);
    // For each size, the share of subsets that is left.
    let mut left = vec![1.0f64; side + 1];
    let offset = |row: &u64| {
        let degree = row.count_ones() as usize;
        let with_sum = |sum: usize, size: usize| match size.checked_sub(sum) {
            Some(outside) => (choose[degree][sum] * choose[side - degree][outside]) as f64,
            None => 0.0,
        };
        let cancelled = |sum: usize| (0..=side).map(|w| left[w] * with_sum(sum, w)).sum::<f64>();
        let best = (0..=degree).max_by_key(|&sum| cancelled(sum).to_bits()).unwrap_or(0);
        for (size, share) in left.iter_mut().enumerate() {
            *share *= 1.0 - with_sum(best, size) / choose[side][size] as f64;
        }
        best as i8
    };
    rows.iter().map(offset).collect()
}

/// One bit for each subset of the sieve's columns.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Subsets([Words; (1 << SIEVE_COLUMNS) / (64 * LANES)]);

const ALL: Subsets = Subsets([[u64::MAX; LANES]; _]);

/// A byte for each row.
type Sums<const BLOCKS: usize> = [[i8; BLOCK]; BLOCKS];

struct Sieve<const BLOCKS: usize, const LIMBS: usize> {
    /// Each column, as 0s and 1s.
    columns: Vec<Sums<BLOCKS>>,
    /// −c_i, and 1 in the spare bytes.
    start: Sums<BLOCKS>,
    /// The row sums of each subset of the sieve's columns.
    inner: Vec<Sums<BLOCKS>>,
    /// `[i][s]` has the subsets in which row i does not sum to s. The last has all.
    avoiding: Vec<[Subsets; SIEVE_COLUMNS + 2]>,
}

impl<const BLOCKS: usize, const LIMBS: usize> Sieve<BLOCKS, LIMBS> {
    fn new(rows: &[u64]) -> Self {
        let sums_in = |subset: u64| -> Sums<BLOCKS> {
            let sum = |i: usize| rows.get(i).map_or(0, |row| (row & subset).count_ones() as i8);
            array_of(|block| array_of(|i| sum(block * BLOCK + i)))
        };
        let columns: Vec<Sums<BLOCKS>> = (0..rows.len()).map(|c| sums_in(1 << c)).collect();
        let mut start = [[1; BLOCK]; BLOCKS];
        start.as_flattened_mut().iter_mut().zip(offsets(rows)).for_each(|(sum, c)| *sum = -c);

        let mut inner = vec![sums_in(0); 1 << SIEVE_COLUMNS];
        let mut avoiding = vec![[ALL; SIEVE_COLUMNS + 2]; rows.len()];
        for subset in 0..inner.len() {
            if subset != 0 {
                let lowest = &columns[subset.trailing_zeros() as usize];
                inner[subset] = add(&inner[subset & (subset - 1)], lowest, 1);
            }
            for (sets, &sum) in avoiding.iter_mut().zip(inner[subset].as_flattened()) {
                sets[sum as usize].0.as_flattened_mut()[subset / 64] &= !(1 << (subset % 64));
            }
        }
        Self { columns, start, inner, avoiding }
    }

    fn permanent(&self, steps: f64, meter: &Meter<'_>) -> Result<BigUint, BoardError> {
        let outer = self.columns.len() - SIEVE_COLUMNS;
        let (gray, isa) = (outer.min(GRAY_COLUMNS), meter.isa());
        let work = |chunk: u64| {
            from_limbs(&isa.run(
                #[inline(always)]
                |isa| self.chunk(chunk << gray, gray, isa),
            ))
        };
        let sum: BigUint = meter.sum(1 << (outer - gray), steps, work, |a, b| a + b)?;
        Ok(sum % (BigUint::from(1u8) << (64 * LIMBS)))
    }

    /// The terms in which the columns above the sieve's are `fixed`, but for the lowest `gray`.
    #[inline(always)]
    fn chunk(&self, fixed: u64, gray: usize, isa: Isa) -> [u64; LIMBS] {
        let columns = &self.columns[SIEVE_COLUMNS..];
        let mut outer = bits(fixed).fold(self.start, |sums, c| add(&sums, &columns[c], 1));
        let mut total = [0u64; LIMBS];
        for step in 0..1usize << gray {
            if step != 0 {
                let column = step.trailing_zeros() as usize;
                let direction = if step >> column & 2 == 0 { 1 } else { -1 };
                outer = add(&outer, &columns[column], direction);
            }
            let mut left = ALL.0;
            for (sets, &sum) in self.avoiding.iter().zip(outer.as_flattened()) {
                let avoiding = &sets[usize::from(-sum as u8).min(SIEVE_COLUMNS + 1)].0;
                for (left, &avoiding) in left.iter_mut().zip(avoiding) {
                    *left = isa.and_words(*left, avoiding);
                }
            }
            let left = left.as_flattened_mut();

            // Each step of a Gray code changes the size of the subset by one.
            let parity = self.columns.len() + fixed.count_ones() as usize + step;
            // One loop takes the bits of all words, as a loop for each would be mispredicted.
            let mut words = (0..left.len()).fold(0, |set, i| set | u64::from(left[i] != 0) << i);
            while words != 0 {
                let word = words.trailing_zeros() as usize;
                let subset = 64 * word + left[word].trailing_zeros() as usize;
                left[word] &= left[word] - 1;
                words &= words - u64::from(left[word] == 0);
                let negative = (parity + subset.count_ones() as usize) % 2 == 1;
                add_product(&mut total, &add(&outer, &self.inner[subset], 1), negative, isa);
            }
        }
        total
    }
}

#[inline(always)]
fn add<const BLOCKS: usize>(a: &Sums<BLOCKS>, b: &Sums<BLOCKS>, times: i8) -> Sums<BLOCKS> {
    let mut sums = *a;
    sums.as_flattened_mut().iter_mut().zip(b.as_flattened()).for_each(|(a, b)| *a += times * b);
    sums
}

/// Adds ± the product of `factors`, in two's complement. Eight of them multiply to below 2^47.
#[inline(always)]
fn add_product<const BLOCKS: usize, const LIMBS: usize>(
    total: &mut [u64; LIMBS],
    factors: &Sums<BLOCKS>,
    negative: bool,
    isa: Isa,
) {
    let pair = |a: i64, b: i64| -> [u64; LIMBS] {
        let product = i128::from(a) * i128::from(b);
        array_of(|limb| (product >> (64 * limb).min(127)) as u64)
    };
    let mut product: [u64; LIMBS] = array_of(|limb| u64::from(limb == 0));
    for (index, &block) in factors.iter().enumerate() {
        let [a, b, c, d] = isa.multiply_down(block);
        let a = if negative && index == 0 { -a } else { a };
        product = wrapping_mul(product, wrapping_mul(pair(a, b), pair(c, d)));
    }
    add_limbs(total, &product, false);
}

#[inline(always)]
fn wrapping_mul<const LIMBS: usize>(a: [u64; LIMBS], b: [u64; LIMBS]) -> [u64; LIMBS] {
    let mut product = [0u64; LIMBS];
    for (shift, &a) in a.iter().enumerate() {
        let mut sum = 0u128;
        for (limb, &b) in product[shift..].iter_mut().zip(&b) {
            sum = u128::from(a) * u128::from(b) + u128::from(*limb) + (sum >> 64);
            *limb = sum as u64;
        }
    }
    product
}
