//! The C functions for matrices of integers.

use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;

use chess_count_engine::matrix::Integers;
use chess_count_engine::{weighted_rook_number, weighted_rook_polynomial};

use super::counter::{MAX_SIDE, code_of};
use super::decimal::with_decimal;
use super::options::{chess_options, with_settings};
use super::read::{checked_sizes, non_negative};
use super::strings::{Number, copy, format_rows, return_copy, return_string};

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
    return_copy(out, || {
        // SAFETY: `weights` is NULL or what these sizes describe.
        let matrix = unsafe { Matrix::new(weights, rows, columns, stride) }?;
        let k = non_negative(k)?;
        let row = |index: usize| matrix.row(index);
        let words = Integers::Words { rows: matrix.rows, columns: matrix.columns, row: &row };
        let count = with_settings(options, |settings| weighted_rook_number(words, k, settings));
        with_decimal(&count.map_err(code_of)?, copy)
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
        let matrix = unsafe { Matrix::new(weights, rows, columns, stride) }?;
        let row = |index: usize| matrix.row(index);
        let words = Integers::Words { rows: matrix.rows, columns: matrix.columns, row: &row };
        let weights = words.to_weights().map_err(code_of)?;
        with_settings(options, |settings| {
            let counts = weighted_rook_polynomial(&weights, settings).map_err(code_of)?;
            format_rows(&|_| counts.iter().map(Number::from).collect(), 1, settings)
        })
    })
}

/// A caller's array of weights.
struct Matrix {
    start: *const i64,
    rows: usize,
    columns: usize,
    stride: usize,
}

impl Matrix {
    /// # Safety
    ///
    /// `start` must be NULL, or point to an array of these sizes that outlives the result.
    unsafe fn new(
        start: *const i64,
        rows: c_int,
        columns: c_int,
        stride: c_int,
    ) -> Result<Self, c_int> {
        let [rows, columns, stride] =
            checked_sizes(start.is_null(), [rows, columns, stride], MAX_SIDE)?;
        Ok(Self { start, rows, columns, stride: stride.max(columns) })
    }

    fn row(&self, index: usize) -> &[i64] {
        assert!(index < self.rows);
        // SAFETY: these elements are a row of the caller's array, without its padding.
        unsafe { std::slice::from_raw_parts(self.start.add(index * self.stride), self.columns) }
    }
}
