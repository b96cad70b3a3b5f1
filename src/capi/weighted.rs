//! The C functions for matrices of integers.

use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;

use chess_count_engine::matrix::Weights;
use chess_count_engine::{BigInt, weighted_rook_number, weighted_rook_polynomial};

use super::counter::{MAX_SIDE, code_of};
use super::options::{chess_options, with_settings};
use super::read::{checked_sizes, non_negative};
use super::strings::{Number, format_rows, return_string};

/// Like chess_rook_number, for a matrix of integers. Each placement counts as the product of the
/// weights under its rooks, so the result may be negative. If k is the smaller of `rows` and
/// `columns`, it is the permanent.
///
/// Row i starts at weights + i*stride. The stride counts elements, not bytes, and 0 means
/// `columns`. For example, for int64_t a[10][10], pass &a[0][0] and a stride of 10.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_weighted_rook_number(
    weights: *const i64,
    rows: c_int,
    columns: c_int,
    stride: c_int,
    k: c_int,
    options: Option<&chess_options>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> c_int {
    return_string(out, || {
        // SAFETY: `weights` is NULL or what these sizes describe.
        let weights = unsafe { weights_at(weights, rows, columns, stride) }?;
        let k = non_negative(k)?;
        with_settings(options, |settings| {
            Ok(weighted_rook_number(&weights, k, settings).map_err(code_of)?.to_string())
        })
    })
}

/// Like chess_rook_polynomial, for a matrix as in chess_weighted_rook_number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chess_weighted_rook_polynomial(
    weights: *const i64,
    rows: c_int,
    columns: c_int,
    stride: c_int,
    options: Option<&chess_options>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> c_int {
    return_string(out, || {
        // SAFETY: `weights` is NULL or what these sizes describe.
        let weights = unsafe { weights_at(weights, rows, columns, stride) }?;
        with_settings(options, |settings| {
            let counts = weighted_rook_polynomial(&weights, settings).map_err(code_of)?;
            format_rows(&|_| counts.iter().map(Number::from).collect(), 1, settings)
        })
    })
}

/// # Safety
///
/// `start` must be NULL, or point to an array of these sizes.
unsafe fn weights_at(
    start: *const i64,
    rows: c_int,
    columns: c_int,
    stride: c_int,
) -> Result<Weights, c_int> {
    let [rows, columns, stride] =
        checked_sizes(start.is_null(), [rows, columns, stride], MAX_SIDE)?;
    let mut weight = |row: usize, column: usize| {
        // SAFETY: this is an element of the caller's array.
        BigInt::from(unsafe { *start.add(row * stride.max(columns) + column) })
    };
    Weights::from_fn(rows, columns, &mut weight).map_err(code_of)
}
