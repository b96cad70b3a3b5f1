//! The permanent of a small square, by Glynn's formula in machine words.
//!
//! ```text
//! for each choice of signs for the rows, with the last one +:
//!     total += Π signs · Π s_j, where s_j is the signed sum of column j
//! permanent = total / 2^(n−1)
//! ```
//!
//! The sums of several columns are first multiplied within one word, as far as a bound allows. Only
//! those words need long multiplication, whose cost grows with the square of their number.

use num_bigint::{BigInt, BigUint, Sign};

use super::digits::big;
use crate::arch::array_of;
use crate::num::limbs;

/// With more rows than this, vector code is faster, although it takes longer to start.
pub const MAX_SIDE: usize = 10;
/// With more words than this, `halves` is faster.
const MAX_WORDS: usize = 7;

/// Returns `None` if the weights are too large. Requires a square with from 1 to `MAX_SIDE` rows.
#[inline]
pub fn permanent(rows: &[&[i64]]) -> Option<BigInt> {
    // Each pair of a width and a number of words is compiled separately, so only some are.
    match rows.len() {
        ..=3 => with_fewest_words::<3>(rows, &[(1, sum::<3, 1>), (3, sum::<3, 3>)]),
        4 | 5 => with_fewest_words::<5>(rows, &[(5, sum::<5, 5>)]),
        6 => with_fewest_words::<6>(rows, &[(2, sum::<6, 2>), (3, sum::<6, 3>), (6, sum::<6, 6>)]),
        7 => with_fewest_words::<7>(
            rows,
            &[(2, sum::<7, 2>), (3, sum::<7, 3>), (4, sum::<7, 4>), (7, sum::<7, 7>)],
        ),
        8 => with_fewest_words::<8>(rows, &[(2, sum::<8, 2>), (3, sum::<8, 3>), (4, sum::<8, 4>)]),
        _ => with_fewest_words::<10>(
            rows,
            &[(2, sum::<10, 2>), (4, sum::<10, 4>), (5, sum::<10, 5>)],
        ),
    }
}

/// The sums of the positive terms and of the negative ones. The last word takes the carries.
type Totals = [[u64; MAX_WORDS + 1]; 2];
type Kernel<const WIDTH: usize> = fn(&[[i64; WIDTH]], &mut Totals);

/// Pads the rows to `WIDTH` columns, and runs the first kernel that has enough words.
#[inline(always)]
fn with_fewest_words<const WIDTH: usize>(
    rows: &[&[i64]],
    kernels: &[(usize, Kernel<WIDTH>)],
) -> Option<BigInt> {
    let n = rows.len();
    let mut matrix = [[0; WIDTH]; WIDTH];
    // No signed sum of a column exceeds its norm.
    let mut norms = [0u64; WIDTH];
    for (padded, row) in matrix.iter_mut().zip(rows) {
        *padded = array_of(|column| row.get(column).copied().unwrap_or(0));
        norms = array_of(|column| norms[column].saturating_add(padded[column].unsigned_abs()));
    }
    // The last row's sign is always +, so a padding column always sums to 1.
    for (column, weight) in matrix[n - 1].iter_mut().enumerate() {
        *weight |= i64::from(column >= n);
    }

    let fits = |words: usize| {
        (0..words).all(|word| {
            let mut bound = 1u64;
            let mut column = word;
            while column < WIDTH {
                bound = bound.saturating_mul(norms[column].max(1));
                column += words;
            }
            bound < 1 << 63
        })
    };
    let (_, kernel) = kernels.iter().find(|(words, _)| fits(*words))?;
    let mut totals = [[0; MAX_WORDS + 1]; 2];
    kernel(&matrix[..n], &mut totals);
    Some(difference(totals, n as u32 - 1))
}

/// Adds every term to the totals. Column j is multiplied into word j mod `WORDS`.
// A side that has only one kernel would otherwise get it inlined into the large caller.
#[inline(never)]
fn sum<const WIDTH: usize, const WORDS: usize>(rows: &[[i64; WIDTH]], totals: &mut Totals) {
    // What changing the sign of each row to minus, or back to plus, adds to the sums. Twice a weight
    // may wrap, but the new sum fits.
    let mut changes = [[[0; WIDTH]; 2]; WIDTH];
    let mut sums = [0i64; WIDTH];
    for (change, row) in changes.iter_mut().zip(rows) {
        sums = array_of(|column| sums[column] + row[column]);
        *change = [-2, 2].map(|times| array_of(|column| row[column].wrapping_mul(times)));
    }

    for step in 0..1usize << (rows.len() - 1) {
        // A Gray code changes the sign of one row in each step.
        if step != 0 {
            let row = step.trailing_zeros() as usize;
            let change = &changes[row][step >> (row + 1) & 1];
            sums = array_of(|column| sums[column].wrapping_add(change[column]));
        }
        let mut factors: [i64; WORDS] = array_of(|word| sums[word]);
        for column in WORDS..WIDTH {
            factors[column % WORDS] *= sums[column];
        }

        let mut product = [0; WORDS];
        product[0] = factors[0].unsigned_abs();
        for word in 1..WORDS {
            product[word] = limbs::multiply(&mut product[..word], factors[word].unsigned_abs());
        }
        let has_odd_minuses = factors.iter().fold(0, |signs, factor| signs ^ factor) < 0;
        let total = &mut totals[(step % 2) ^ usize::from(has_odd_minuses)];
        total[WORDS] += limbs::add(&mut total[..WORDS], &product);
    }
}

/// Returns the positive total minus the negative one, divided by 2^`shift`.
#[inline(always)]
fn difference([positive, negative]: Totals, shift: u32) -> BigInt {
    if let ([low, high, 0, 0, 0, 0, 0, 0], [minus_low, minus_high, 0, 0, 0, 0, 0, 0]) =
        (positive, negative)
        && (high | minus_high) >> 63 == 0
    {
        let join = |low: u64, high: u64| i128::from(high) << 64 | i128::from(low);
        return big((join(low, high) - join(minus_low, minus_high)) >> shift);
    }
    let (sign, mut larger, smaller) = match positive.iter().rev().lt(negative.iter().rev()) {
        true => (Sign::Minus, negative, positive),
        false => (Sign::Plus, positive, negative),
    };
    limbs::subtract(&mut larger, &smaller);
    let mut halves = [[0u32; 2]; MAX_WORDS + 1];
    for (word, pair) in halves.iter_mut().enumerate() {
        let above = larger.get(word + 1).copied().unwrap_or(0);
        let shifted = (u128::from(above) << 64 | u128::from(larger[word])) >> shift;
        *pair = [shifted as u32, (shifted >> 32) as u32];
    }
    let length = larger.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
    BigInt::from_biguint(sign, BigUint::from_slice(halves[..length].as_flattened()))
}
