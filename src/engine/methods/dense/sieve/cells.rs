//! All the cell counts of a permanent, in one pass of the sieve.
//!
//! A row's factor is linear in its cells. So the count of the cell in row i and column j is the
//! sum, over the sets that contain j, of the term without row i's factor. That is 0 if another
//! factor is 0:
//!
//! ```text
//! for each set S of columns:
//!     if no factor is 0, credit every row; if exactly one is, credit that row
//!     crediting row i adds the product of the other factors to count[i][j], for each j in S
//! ```
//!
//! 1. A second mask tracks the subsets of the sieve columns with at most one zero factor.
//! 2. A credit goes to just two sums: that of its subset of the sieve columns, and a running total.
//!    The sums for the subsets are distributed among the sieve columns at the end. Any other column
//!    gets the growth of the running total while the Gray code has it in the set.
//! 3. All sums wrap at 128 bits. The permanent must fit, and then so does every usable cell's
//!    count.

use super::terms::{ALL, BLOCK, Group, SIEVE_COLUMNS, Sieve, Sums, product};
use crate::arch::{Simd, array_of, with_simd};
use crate::matrix::bits;
use crate::meter::Meter;
use crate::methods::dense::threads;
use crate::stop::Stop;

/// Chunks are longer than for a count, because finishing one takes longer.
const GRAY_COLUMNS: usize = 13;

/// Returns the count of each cell of the square with these rows, in row-major order.
pub fn counts(
    rows: &[u64],
    offsets: &[i8],
    steps: f64,
    meter: &Meter<'_>,
) -> Result<Vec<u128>, Stop> {
    match rows.len() {
        ..=BLOCK => sum(&Sieve::<1>::new(rows, offsets), steps, meter),
        _ => sum(&Sieve::<2>::new(rows, offsets), steps, meter),
    }
}

fn sum<const BLOCKS: usize>(
    sieve: &Sieve<BLOCKS>,
    steps: f64,
    meter: &Meter<'_>,
) -> Result<Vec<u128>, Stop> {
    let outer = sieve.side() - SIEVE_COLUMNS;
    let gray = outer.min(GRAY_COLUMNS);
    let isa = meter.isa();
    let work = |chunk: u64| {
        let mut credits = Credits::new(sieve.side());
        with_simd!(isa, |simd| sieve.for_each_group(
            chunk,
            gray,
            #[inline(always)]
            |group| credits.add_group(simd, sieve, group)
        ));
        credits.finish()
    };
    let halves = threads::sum(1 << (outer - gray), steps, meter, &work)?;
    Ok(halves
        .chunks(2)
        .map(|halves| (halves[0] as u128).wrapping_add((halves[1] as u128) << 64))
        .collect())
}

/// The sums of one chunk. Each is a run of one number for each row.
struct Credits {
    side: usize,
    by_subset: Vec<u128>,
    running: Vec<u128>,
    by_column: Vec<u128>,
    /// The latest group's columns.
    columns: u64,
}

impl Credits {
    fn new(side: usize) -> Self {
        Self {
            side,
            by_subset: vec![0; side << SIEVE_COLUMNS],
            running: vec![0; side],
            by_column: vec![0; side * side],
            columns: 0,
        }
    }

    #[inline(always)]
    fn add_group<const BLOCKS: usize>(
        &mut self,
        simd: impl Simd,
        sieve: &Sieve<BLOCKS>,
        group: &Group<BLOCKS>,
    ) {
        self.change_columns(group.columns);
        let mut no_zero = ALL;
        let mut one_zero = ALL;
        for avoiding in sieve.avoiding(group) {
            for ((no_zero, at_most_one), &avoiding) in
                no_zero.0.iter_mut().zip(&mut one_zero.0).zip(&avoiding.0)
            {
                *at_most_one = simd.or_words(simd.and_words(*at_most_one, avoiding), *no_zero);
                *no_zero = simd.and_words(*no_zero, avoiding);
            }
        }
        one_zero
            .0
            .as_flattened_mut()
            .iter_mut()
            .zip(no_zero.0.as_flattened())
            .for_each(|(one, none)| *one ^= none);

        sieve.for_each_term(
            group,
            one_zero,
            #[inline(always)]
            |subset, factors, is_negative| {
                self.credit_one_row(simd.narrow(), subset, *factors, is_negative)
            },
        );
        sieve.for_each_term(
            group,
            no_zero,
            #[inline(always)]
            |subset, factors, is_negative| {
                self.credit_every_row(simd.narrow(), subset, factors, is_negative)
            },
        );
    }

    #[inline(always)]
    fn credit_one_row<const BLOCKS: usize>(
        &mut self,
        simd: impl Simd,
        subset: usize,
        mut factors: Sums<BLOCKS>,
        is_negative: bool,
    ) {
        let zero_in = |block: usize| BLOCK * block + simd.first_zero(factors[block]);
        let row = if zero_in(0) < BLOCK { zero_in(0) } else { zero_in(BLOCKS - 1) };
        factors.as_flattened_mut().iter_mut().for_each(|factor| *factor |= i8::from(*factor == 0));
        let [low, high] = product::<BLOCKS, 2>(simd, &factors, is_negative);
        let term = u128::from(high) << 64 | u128::from(low);
        add(&mut self.by_subset[subset * self.side + row], term);
        add(&mut self.running[row], term);
    }

    /// The factors are multiplied in runs of eight. A row's credit is the product of the other
    /// runs, times its own run's product divided by its factor.
    #[inline(always)]
    fn credit_every_row<const BLOCKS: usize>(
        &mut self,
        simd: impl Simd,
        subset: usize,
        factors: &Sums<BLOCKS>,
        is_negative: bool,
    ) {
        let runs: [[i64; 4]; BLOCKS] = array_of(
            #[inline(always)]
            |block| simd.multiply_down(factors[block]),
        );
        let quotients: [[i64; BLOCK]; BLOCKS] = array_of(
            #[inline(always)]
            |block| simd.divide_out(runs[block], factors[block]),
        );
        let runs = runs.as_flattened();
        let mut others = [[1i128; 4]; BLOCKS];
        let others = others.as_flattened_mut();
        let mut before = if is_negative { -1i128 } else { 1 };
        let mut after = 1i128;
        for (index, &run) in runs.iter().enumerate() {
            others[index] = before;
            before = before.wrapping_mul(run.into());
        }
        for (index, &run) in runs.iter().enumerate().rev() {
            others[index] = others[index].wrapping_mul(after);
            after = after.wrapping_mul(run.into());
        }

        let sums =
            self.by_subset[subset * self.side..][..self.side].iter_mut().zip(&mut self.running);
        for (row, ((of_subset, running), &quotient)) in
            sums.zip(quotients.as_flattened()).enumerate()
        {
            let term = others[row / 8].wrapping_mul(quotient.into()) as u128;
            add(of_subset, term);
            add(running, term);
        }
    }

    /// A column that enters the set is charged the running total, and one that leaves is credited
    /// it.
    #[inline(never)]
    fn change_columns(&mut self, columns: u64) {
        for column in bits::of_word(columns ^ self.columns) {
            let sums = &mut self.by_column[(SIEVE_COLUMNS + column) * self.side..];
            let enters = columns >> column & 1 == 1;
            for (sum, &running) in sums.iter_mut().zip(&self.running) {
                add(sum, if enters { running.wrapping_neg() } else { running });
            }
        }
        self.columns = columns;
    }

    /// Returns each cell's sum, as its lower and its upper 64 bits.
    fn finish(mut self) -> Vec<i128> {
        self.change_columns(0);
        // Credit the highest sieve column with the subsets that contain it, and then drop it from
        // them.
        for column in (0..SIEVE_COLUMNS).rev() {
            let (without, with) = self.by_subset.split_at_mut(self.side << column);
            let sums = &mut self.by_column[column * self.side..][..self.side];
            for (without, with) in without.chunks_mut(self.side).zip(with.chunks(self.side)) {
                for ((sum, without), &with) in sums.iter_mut().zip(without).zip(with) {
                    add(sum, with);
                    add(without, with);
                }
            }
        }
        let sums = (0..self.side * self.side)
            .map(|cell| self.by_column[cell % self.side * self.side + cell / self.side]);
        sums.flat_map(|sum| [sum as u64, (sum >> 64) as u64]).map(i128::from).collect()
    }
}

#[inline(always)]
fn add(sum: &mut u128, term: u128) {
    *sum = sum.wrapping_add(term);
}
