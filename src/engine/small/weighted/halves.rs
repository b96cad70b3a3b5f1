//! The permanent of a square matrix of machine integers, up to 8×8.

use num_bigint::BigInt;

use super::MAX_SMALL_SIDE;
use crate::arch::array_of;

/// The columns beyond the matrix's side are 0.
type Row = [i64; MAX_SMALL_SIDE];

/// Long numbers are kept in digits of this size, so that 2^8 products of two add up within an
/// `i128`.
const DIGIT_BITS: u32 = 59;
const DIGIT_MASK: i64 = (1 << DIGIT_BITS) - 1;

/// Returns `None` unless n is from 1 to [`MAX_SMALL_SIDE`], and `weight` has every cell.
#[inline]
pub fn permanent(n: usize, weight: impl Fn(usize, usize) -> Option<i64>) -> Option<BigInt> {
    if !(1..=MAX_SMALL_SIDE).contains(&n) {
        return None;
    }
    let rows = &mut [[0; MAX_SMALL_SIDE]; MAX_SMALL_SIDE][..n];
    for (row, cells) in rows.iter_mut().enumerate() {
        for (column, cell) in cells[..n].iter_mut().enumerate() {
            *cell = weight(row, column)?;
        }
    }
    Some(of_rows(rows))
}

fn of_rows(rows: &[Row]) -> BigInt {
    let by_glynn = if rows.len() <= 4 { by_glynn::<4>(rows) } else { by_glynn::<8>(rows) };
    by_glynn.unwrap_or_else(|| by_subsets(rows))
}

/// Glynn's formula: the average, over the signs of the rows, of the product of those signs and of
/// the columns' signed sums. The matrix is padded to `WIDTH` columns, whose sums are 1.
///
/// Returns `None` unless the sums of columns j and j + 4 always multiply to less than a digit.
fn by_glynn<const WIDTH: usize>(rows: &[Row]) -> Option<BigInt> {
    let n = rows.len();
    let mut norms = [1u64; WIDTH];
    for row in rows {
        norms = array_of(|column| norms[column].saturating_add(row[column].unsigned_abs()));
    }
    let norm = |column: usize| norms.get(column).copied().unwrap_or(1);
    if (0..4).any(|column| norm(column).saturating_mul(norm(column + 4)) >= 1 << DIGIT_BITS) {
        return None;
    }

    let mut sums: [i64; WIDTH] = array_of(|column| (column >= n).into());
    // What changing the sign of each row to minus, or back to plus, adds to the sums.
    let mut changes = [[[0; WIDTH]; 2]; WIDTH];
    for (change, row) in changes.iter_mut().zip(rows) {
        sums = array_of(|column| sums[column] + row[column]);
        *change = [array_of(|column| -2 * row[column]), array_of(|column| 2 * row[column])];
    }

    let mut total = [0i128; 3];
    for step in 0..1usize << (n - 1) {
        // A Gray code changes the sign of one row in each step.
        if step != 0 {
            let row = step.trailing_zeros() as usize;
            let change = &changes[row][step >> (row + 1) & 1];
            sums = array_of(|column| sums[column] + change[column]);
        }
        let sign = if step % 2 == 0 { 1 } else { -1 };
        let [a, b, c, d, e, f, g, h] = array_of(|column| sums.get(column).copied().unwrap_or(1));
        let (left_low, left_high) = digits_of_product(sign * a * e, b * f);
        let (right_low, right_high) = digits_of_product(c * g, d * h);
        total[0] += left_low * right_low;
        total[1] += left_low * right_high + left_high * right_low;
        total[2] += left_high * right_high;
    }
    Some(from_digits(total, n - 1))
}

#[inline(always)]
fn digits_of_product(one: i64, other: i64) -> (i128, i128) {
    let product = i128::from(one) * i128::from(other);
    let low = product as i64 & DIGIT_MASK;
    let high = (product >> DIGIT_BITS) as i64;
    (low.into(), high.into())
}

/// Returns the number with these digits, lowest first, divided by 2^`shift`.
#[inline(always)]
fn from_digits([low, middle, high]: [i128; 3], shift: usize) -> BigInt {
    let append = |upper: i128, digit: i128| upper.checked_mul(1 << DIGIT_BITS)?.checked_add(digit);
    let Some(number) = append(high, middle).and_then(|upper| append(upper, low)) else {
        return ((((BigInt::from(high) << DIGIT_BITS) + middle) << DIGIT_BITS) + low) >> shift;
    };
    // A big integer is made faster from a single word.
    i64::try_from(number >> shift).map_or_else(|_| (number >> shift).into(), BigInt::from)
}

/// The subset DP, for weights of any size.
///
/// Only the highest digit of a number has a sign. A digit times the norm of a row is below 2^125,
/// so the carry can wait until a whole row has been added.
fn by_subsets(rows: &[Row]) -> BigInt {
    let n = rows.len();
    // The digits that the first rows need, for each number of rows. No sum exceeds the product of
    // their norms.
    let mut widths = [1; MAX_SMALL_SIDE + 1];
    let mut bound_bits = 0;
    for (row, width) in rows.iter().zip(&mut widths[1..]) {
        let norm: u128 = row.iter().map(|weight| u128::from(weight.unsigned_abs())).sum();
        bound_bits += u128::BITS - norm.leading_zeros();
        *width = (bound_bits / DIGIT_BITS) as usize + 1;
    }

    // For each digit and each set of columns, the permanent of those columns in the first rows.
    let mut ways = vec![0i64; widths[n] << n];
    ways[0] = 1;
    for set in 1..1usize << n {
        let size = set.count_ones() as usize;
        let mut carry = 0i128;
        for (digit, ways) in ways.chunks_exact_mut(1 << n).take(widths[size]).enumerate() {
            let mut columns = if digit < widths[size - 1] { set } else { 0 };
            while columns != 0 {
                let column = columns.trailing_zeros() as usize;
                carry += i128::from(ways[set ^ 1 << column]) * i128::from(rows[size - 1][column]);
                columns &= columns - 1;
            }
            ways[set] =
                if digit + 1 < widths[size] { carry as i64 & DIGIT_MASK } else { carry as i64 };
            carry >>= DIGIT_BITS;
        }
    }
    let digits = ways.iter().rev().step_by(1 << n);
    digits.fold(BigInt::ZERO, |upper, &digit| (upper << DIGIT_BITS) + digit)
}
