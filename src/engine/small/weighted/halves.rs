//! The permanent of a small square with large weights, by Laplace's expansion.
//!
//! ```text
//! for the upper half of the rows, and for the lower half:
//!     for each of its rows, and each set S with as many columns as there are rows so far:
//!         minor[S] = Σ row[c]·minor[S − c], over the columns c in S
//! permanent = Σ upper[S]·lower[the other columns]
//! ```
//!
//! A *minor* here is the permanent of some rows and as many columns. This is the subset DP, run from
//! both ends so that its numbers are only half as long as the result. They have as many digits as a
//! bound on them needs, so it is exact.

use num_bigint::BigInt;

use super::digits::{DIGIT_BITS, DIGIT_MASK, MAX_DIGITS, from_digits, used_bits};
use super::subsets::{self, MAX_SIZE, Removal};
use crate::arch::array_of;

/// This many products of two digits fit an `i128`.
const MAX_PRODUCTS: usize = 31;

/// Requires from 1 to 12 rows, each with as many weights as there are rows.
pub fn permanent(rows: &[&[i64]]) -> BigInt {
    let (upper, lower) = rows.split_at(rows.len() / 2);
    let sets = subsets::count(rows.len(), upper.len());
    let upper = Half::new(upper);
    let lower = Half::new(lower);

    // There is room for the minors of both halves, and for those of a previous row.
    let room = sets * upper.width().max(lower.width());
    let mut memory = vec![0; 3 * room];
    let (upper_minors, rest) = memory.split_at_mut(room);
    let (lower_minors, spare) = rest.split_at_mut(room);
    upper.find_minors(rows.len(), upper_minors, spare);
    lower.find_minors(rows.len(), lower_minors, spare);

    let mut digits = [0; MAX_DIGITS];
    let upper_minors = &upper_minors[..sets * upper.width()];
    let lower_minors = &lower_minors[..sets * lower.width()];
    JOIN[lower.width() - 1](upper_minors, upper.width(), lower_minors, &mut digits);
    from_digits(&digits[..upper.width() + lower.width()])
}

struct Half<'a> {
    rows: &'a [&'a [i64]],
    /// The digits that a minor has, for each number of rows. A row adds at most one.
    widths: [usize; MAX_SIZE + 1],
}

impl<'a> Half<'a> {
    #[inline(always)]
    fn new(rows: &'a [&'a [i64]]) -> Self {
        /// A minor of k rows has k! terms, which adds this many bits.
        const FACTORIAL_BITS: [u32; MAX_SIZE] = [0, 1, 3, 5, 7, 10];
        let mut widths = [1; MAX_SIZE + 1];
        let mut bits = 0;
        for ((row, width), of_terms) in rows.iter().zip(&mut widths[1..]).zip(FACTORIAL_BITS) {
            // No weight exceeds 2^b in size, where b is the length of this number.
            let largest = used_bits(row) | 1;
            bits += largest.ilog2() + 1;
            *width = (bits + of_terms).div_ceil(DIGIT_BITS) as usize;
        }
        for size in (1..rows.len()).rev() {
            widths[size] = widths[size].max(widths[size + 1] - 1);
        }
        Self { rows, widths }
    }

    fn width(&self) -> usize {
        self.widths[self.rows.len()]
    }

    /// Fills `minors` with the permanent of these rows in each set of columns.
    #[inline(always)]
    fn find_minors(&self, columns: usize, minors: &mut [i64], spare: &mut [i64]) {
        // The two buffers take turns, and `minors` must be the last to be written.
        let (mut old, mut new) =
            if self.rows.len().is_multiple_of(2) { (spare, minors) } else { (minors, spare) };
        let Some(first) = self.rows.first() else {
            // A 1×1 matrix has no upper rows, and their permanent is 1.
            new[0] = 1;
            return;
        };
        if self.widths[1] == 1 {
            old.iter_mut().zip(*first).for_each(|(minor, &weight)| *minor = weight);
        } else {
            for (minor, &weight) in old.as_chunks_mut().0.iter_mut().zip(*first) {
                *minor = [weight & DIGIT_MASK, weight >> DIGIT_BITS];
            }
        }
        for size in 2..=self.rows.len() {
            let old_width = self.widths[size - 1];
            let grows = self.widths[size] > old_width;
            ADD_ROW[size - 2][old_width - 1](self.rows[size - 1], columns, old, grows, new);
            std::mem::swap(&mut old, &mut new);
        }
    }
}

/// Takes a row, the number of columns, the old minors, whether they gain a digit, and the new ones.
type AddRow = fn(&[i64], usize, &[i64], bool, &mut [i64]);

/// For each size of the new sets from 2, and each number of digits that the old minors can have.
static ADD_ROW: [&[AddRow]; MAX_SIZE - 1] = [
    &[add_row::<2, 1>, add_row::<2, 2>],
    &[add_row::<3, 1>, add_row::<3, 2>, add_row::<3, 3>],
    &[add_row::<4, 1>, add_row::<4, 2>, add_row::<4, 3>, add_row::<4, 4>],
    &[add_row::<5, 1>, add_row::<5, 2>, add_row::<5, 3>, add_row::<5, 4>, add_row::<5, 5>],
    &[
        add_row::<6, 1>,
        add_row::<6, 2>,
        add_row::<6, 3>,
        add_row::<6, 4>,
        add_row::<6, 5>,
        add_row::<6, 6>,
    ],
];

/// With constants for the size of a set and the old width, the loops over both are unrolled.
fn add_row<const SIZE: usize, const WIDTH: usize>(
    row: &[i64],
    columns: usize,
    old: &[i64],
    grows: bool,
    new: &mut [i64],
) {
    // Any column is within this array, so its bounds need no checks.
    let mut weights = [0; Removal::COLUMNS];
    weights[..columns].copy_from_slice(row);
    let sets = subsets::removals(columns, SIZE).as_chunks::<SIZE>().0;
    let old = old.as_chunks::<WIDTH>().0;
    let width = WIDTH + usize::from(grows);
    for (index, set) in sets.iter().enumerate() {
        let minor = &mut new[index * width..][..width];
        let terms: [(i64, &[i64; WIDTH]); SIZE] =
            array_of(|term| (weights[set[term].column()], &old[set[term].rest()]));
        // Six digits times weights are below 2^127, even with the carry.
        let mut sum = 0i128;
        for digit in 0..WIDTH {
            sum >>= DIGIT_BITS;
            for (weight, old) in terms {
                sum += i128::from(weight) * i128::from(old[digit]);
            }
            minor[digit] = sum as i64 & DIGIT_MASK;
        }
        minor[width - 1] = if grows { sum >> DIGIT_BITS } else { sum } as i64;
    }
}

/// Takes the upper minors and their width, the lower minors, and the digits to add the result to.
type Join = fn(&[i64], usize, &[i64], &mut [i128; MAX_DIGITS]);

/// For each width of the lower minors.
static JOIN: [Join; MAX_DIGITS / 2] =
    [join::<1>, join::<2>, join::<3>, join::<4>, join::<5>, join::<6>, join::<7>];

/// Multiplies each set's minor by that of its complement, which is as far from the list's other end.
fn join<const WIDTH: usize>(
    upper: &[i64],
    upper_width: usize,
    lower: &[i64],
    digits: &mut [i128; MAX_DIGITS],
) {
    let lower = lower.as_chunks::<WIDTH>().0;
    for i in 0..upper_width {
        let mut at = i;
        for chunk in lower.rchunks(MAX_PRODUCTS) {
            let mut sums = [0i128; WIDTH];
            for minor in chunk.iter().rev() {
                for (sum, &digit) in sums.iter_mut().zip(minor) {
                    *sum += i128::from(upper[at]) * i128::from(digit);
                }
                at += upper_width;
            }
            for (j, sum) in sums.into_iter().enumerate() {
                digits[i + j] += sum & i128::from(DIGIT_MASK);
                digits[i + j + 1] += sum >> DIGIT_BITS;
            }
        }
    }
}
