//! Counts on a matrix of machine integers, up to 12×12.
//!
//! The side decides how a permanent is computed: by the formulas in [`four`] and [`five`], by
//! [`glynn`] up to 10, and above that by the vector code in [`modular::permanent`]. Each has a limit
//! on the size of the weights. [`halves`] takes any that are larger.

mod digits;
mod five;
mod four;
mod glynn;
mod halves;
mod subsets;

use num_bigint::BigInt;

use super::{MAX_MEDIUM_SIDE, count_masks};
use crate::arch::Isa;
use crate::matrix::Integers;
use crate::methods::dense::modular;

/// Returns r_k of a small matrix of machine integers, if they are all 0 or 1, or if it is the
/// permanent of a square. k must be from 1 to the shorter side.
#[inline]
pub fn count(matrix: Integers<'_>, k: usize, isa: Isa) -> Option<BigInt> {
    let (m, n) = matrix.shape();
    if m.max(n) > MAX_MEDIUM_SIDE {
        return None;
    }
    let mut copy;
    let mut rows: [&[i64]; MAX_MEDIUM_SIDE] = [&[]; MAX_MEDIUM_SIDE];
    let rows = &mut rows[..m];
    match matrix {
        Integers::Words { row, .. } => {
            for (index, words) in rows.iter_mut().enumerate() {
                *words = row(index);
            }
        }
        Integers::Big(weights) => {
            copy = [[0; MAX_MEDIUM_SIDE]; MAX_MEDIUM_SIDE];
            for (index, (words, copy)) in rows.iter_mut().zip(&mut copy).enumerate() {
                for (column, weight) in weights.row(index) {
                    copy[column] = weight.try_into().ok()?;
                }
                *words = &copy[..n];
            }
        }
    }

    if let Some(masks) = masks_of(rows) {
        return Some(count_masks(&masks, m.max(n), k, isa).into());
    }
    if (m, n) != (k, k) {
        return None;
    }
    let permanent = match n {
        4 => four::permanent(rows),
        5 => five::permanent(rows).or_else(|| glynn::permanent(rows)),
        ..=glynn::MAX_SIDE => glynn::permanent(rows),
        _ => modular::permanent::of_words(rows, isa),
    };
    Some(permanent.unwrap_or_else(|| halves::permanent(rows)))
}

/// Returns each row as a bit mask, if every weight is 0 or 1.
#[inline(always)]
fn masks_of(rows: &[&[i64]]) -> Option<[u16; MAX_MEDIUM_SIDE]> {
    let mut masks = [0; MAX_MEDIUM_SIDE];
    for (mask, row) in masks.iter_mut().zip(rows) {
        let mut bits = 0u16;
        for &weight in *row {
            if weight & !1 != 0 {
                return None;
            }
            // This reverses the columns, which changes no count.
            bits = 2 * bits + weight as u16;
        }
        *mask = bits;
    }
    Some(masks)
}
